/* SPDX-License-Identifier: GPL-3.0-or-later */
/* .eh_frame counts bytes of code, and so cannot be copied.  This knows what
   GCC writes for functions with no exception handler.  */

#include "lift/frames.h"

#include <stdint.h>
#include <string.h>

#include "driver/support.h"
#include "support/buffer.h"

enum
{
  DATA_FACTOR = -8,
  ADVANCE = 0x40, /* These three have an operand in their low six bits.  */
  OFFSET = 0x80,
  RESTORE = 0xc0,
  NOP = 0x00,
  ADVANCE_1 = 0x02,
  ADVANCE_2,
  ADVANCE_4,
  UNDEFINED = 0x07,
  REMEMBER_STATE = 0x0a,
  RESTORE_STATE,
  DEF_CFA,
  DEF_CFA_REGISTER,
  DEF_CFA_OFFSET
};

/* What .cfi_startproc puts in a CIE behind its length: no identifier, the
   augmentation, the factors, the return column, and the frame at an entry.  */
static const char usual_cie[]
    = "\0\0\0\0\1zR\0\1\x78\x10\1\x1b\x0c\x07\x08\x90\x01";

struct reader
{
  const unsigned char *at, *end;
};

static _Noreturn void
refuse (void)
{
  fail (".eh_frame has an entry that is not supported");
}

static uint32_t
read_fixed (struct reader *reader, size_t size)
{
  uint32_t value = 0;
  if ((size_t)(reader->end - reader->at) < size)
    refuse ();
  memcpy (&value, reader->at, size);
  reader->at += size;
  return value;
}

static int
read_uleb128 (struct reader *reader)
{
  for (int value = 0, shift = 0; shift < 28; shift += 7)
    {
      int byte = read_fixed (reader, 1);
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80)
        return value;
    }
  refuse ();
}

/* Append the directive of the next instruction to OUT, or return how far that
   advances.  */
static size_t
lift_instruction (struct reader *reader, struct text_buffer *out)
{
  int byte = read_fixed (reader, 1), low = byte & 0x3f;
  switch (byte == low ? byte : byte - low)
    {
    case ADVANCE:
      return low;
    case ADVANCE_1:
    case ADVANCE_2:
    case ADVANCE_4:
      return read_fixed (reader, 1u << (byte - ADVANCE_1));
    case NOP:
      break;
    case OFFSET:
      buffer_printf (out, ".cfi_offset %d, %d\n", low,
                     read_uleb128 (reader) * DATA_FACTOR);
      break;
    case RESTORE:
      buffer_printf (out, ".cfi_restore %d\n", low);
      break;
    case UNDEFINED:
      buffer_printf (out, ".cfi_undefined %d\n", read_uleb128 (reader));
      break;
    case REMEMBER_STATE:
      buffer_puts (out, ".cfi_remember_state\n");
      break;
    case RESTORE_STATE:
      buffer_puts (out, ".cfi_restore_state\n");
      break;
    case DEF_CFA:
      buffer_printf (out, ".cfi_def_cfa %d", read_uleb128 (reader));
      buffer_printf (out, ", %d\n", read_uleb128 (reader));
      break;
    case DEF_CFA_REGISTER:
      buffer_printf (out, ".cfi_def_cfa_register %d\n", read_uleb128 (reader));
      break;
    case DEF_CFA_OFFSET:
      buffer_printf (out, ".cfi_def_cfa_offset %d\n", read_uleb128 (reader));
      break;
    default:
      refuse ();
    }
  return 0;
}

static void
add_directives (struct place *place, const char *lines)
{
  if (*lines)
    place->frame_directives
        = join (place->frame_directives ? place->frame_directives : "", lines);
}

/* Take the next entry off *REST, and return what follows its length.  */
static struct reader
take_entry (struct reader *rest)
{
  size_t length = read_fixed (rest, 4);
  if (length > (size_t)(rest->end - rest->at))
    refuse ();
  rest->at += length;
  return (struct reader){ rest->at - length, rest->at };
}

/* The instructions that the CIE at OFFSET has beyond the usual ones.  */
static struct reader
read_cie (const struct section *table, size_t offset)
{
  if (offset >= table->header->sh_size)
    refuse ();
  struct reader rest
      = { table->bytes + offset, table->bytes + table->header->sh_size };
  struct reader cie = take_entry (&rest);
  for (size_t i = 0; i < sizeof usual_cie - 1; i++)
    if (read_fixed (&cie, 1) != (unsigned char)usual_cie[i])
      refuse ();
  return cie;
}

static void
lift_entry (const struct object *object, const struct section *table,
            struct reader entry)
{
  size_t position = entry.at - table->bytes;
  size_t distance = read_fixed (&entry, 4);
  if (!distance)
    return;
  const Elf64_Rela *start = table->places[position + 4].relocation;
  read_fixed (&entry, 4);
  size_t size = read_fixed (&entry, 4);
  if (!start || read_fixed (&entry, 1))
    refuse ();
  size_t section = symbol_of (object, start)->st_shndx;
  size_t offset = symbol_of (object, start)->st_value + start->r_addend;
  size_t end = offset + size;

  /* An empty frame would end ahead of its start.  */
  if (!size)
    return;
  place_at (object, section, end)->ends_frame = true;
  add_directives (place_at (object, section, offset), ".cfi_startproc\n");
  struct reader parts[] = { read_cie (table, position - distance), entry };
  for (struct reader *part = parts; part < parts + 2; part++)
    while (part->at < part->end && offset < end)
      {
        struct text_buffer line = { 0 };
        offset += lift_instruction (part, &line);
        add_directives (place_at (object, section, offset),
                        buffer_text (&line));
        buffer_free (&line);
      }
}

void
lift_frames (struct object *object)
{
  for (size_t i = 0; i < object->section_count; i++)
    {
      struct section *table = &object->sections[i];

      /* That of crtend.o is only the zero that ends the table.  */
      if (strcmp (table->name, ".eh_frame") || table->header->sh_size <= 4)
        continue;
      struct reader rest
          = { table->bytes, table->bytes + table->header->sh_size };
      while (rest.at < rest.end)
        lift_entry (object, table, take_entry (&rest));
      table->places = NULL;
    }
}
