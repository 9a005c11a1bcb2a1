/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Zydis spells each instruction, in Intel syntax.  Two marks serve only to
   give back the same bytes: {disp32} on a long jump, and a comment on padding.
 */

#include "lift/references.h"

#include <Zydis/Zydis.h>
#include <string.h>

#include "driver/support.h"

static void
put_label (const struct object *object, size_t section, size_t offset,
           struct text_buffer *out)
{
  place_at (object, section, offset)->is_named = true;
  buffer_printf (out, LABEL_FORMAT, section, offset);
}

/* Append the place that lies EXCESS bytes beyond what RELOCATION names.  */
static void
put_target (const struct object *object, const Elf64_Rela *relocation,
            long excess, struct text_buffer *out)
{
  const Elf64_Sym *symbol = symbol_of (object, relocation);
  long offset = relocation->r_addend + excess;
  bool is_in_code = symbol->st_shndx < object->section_count
                    && is_code (&object->sections[symbol->st_shndx]);
  if (ELF64_ST_TYPE (symbol->st_info) != STT_SECTION)
    buffer_puts (out, object->strings + symbol->st_name);
  else if (is_in_code
           || (size_t)offset
                  <= object->sections[symbol->st_shndx].header->sh_size)
    {
      put_label (object, symbol->st_shndx, offset, out);
      return;
    }
  else
    put_label (object, symbol->st_shndx, 0, out);

  switch (ELF64_R_TYPE (relocation->r_info))
    {
    case R_X86_64_PLT32:
      buffer_puts (out, "@PLT");
      break;
    case R_X86_64_GOTPCREL:
    case R_X86_64_GOTPCRELX:
    case R_X86_64_REX_GOTPCRELX:
      buffer_puts (out, "@GOTPCREL");
      break;
    }
  if (offset && is_in_code)
    fail ("something refers to an offset from a function");
  if (offset)
    buffer_printf (out, "%+ld", offset);
}

static bool
is_relative (const Elf64_Rela *relocation)
{
  switch (ELF64_R_TYPE (relocation->r_info))
    {
    case R_X86_64_64:
    case R_X86_64_32:
    case R_X86_64_32S:
      return false;
    case R_X86_64_PC32:
    case R_X86_64_PLT32:
    case R_X86_64_GOTPCREL:
    case R_X86_64_GOTPCRELX:
    case R_X86_64_REX_GOTPCRELX:
      return true;
    default:
      fail ("relocations of type %u are not supported",
            (unsigned)ELF64_R_TYPE (relocation->r_info));
    }
}

/* A jump table holds distances from its start, which is the nearest place that
   the code names.  */
static size_t
spell_data (const struct object *object, size_t section, size_t offset,
            struct text_buffer *out)
{
  const struct section *data = &object->sections[section];
  const Elf64_Rela *relocation = data->places[offset].relocation;
  if (!relocation)
    {
      buffer_printf (out, ".byte %d", data->bytes ? data->bytes[offset] : 0);
      return 1;
    }
  bool is_wide = ELF64_R_TYPE (relocation->r_info) == R_X86_64_64;
  size_t table = offset;
  while (is_relative (relocation) && !data->places[table].is_named)
    if (table < 4 || !data->places[table -= 4].relocation)
      fail ("%s holds a distance that is in no table", data->name);
  buffer_puts (out, is_wide ? ".quad " : ".long ");
  put_target (object, relocation, table - offset, out);
  if (is_relative (relocation))
    {
      buffer_printf (out, " - " LABEL_FORMAT "; .set .Lseses_entry, ", section,
                     table);
      put_target (object, relocation, table - offset, out);
    }
  return is_wide ? 8 : 4;
}

struct instruction
{
  const struct object *object;
  size_t section, offset;
  ZydisDecodedInstruction info;
  char text[128];
};

static const Elf64_Rela *
relocation_in (const struct instruction *insn, size_t field)
{
  return field ? place_at (insn->object, insn->section, insn->offset + field)
                     ->relocation
               : NULL;
}

/* Append where the FIELD leads, which holds DISTANCE from the instruction's
   end.  */
static void
put_relative (const struct instruction *insn, size_t field, long distance,
              struct text_buffer *out)
{
  const Elf64_Rela *relocation = relocation_in (insn, field);
  size_t length = insn->info.length;
  if (!relocation)
    put_label (insn->object, insn->section, insn->offset + length + distance,
               out);
  else if (is_relative (relocation))
    put_target (insn->object, relocation, length - field, out);
  else
    fail ("a relative operand has an absolute relocation");
}

/* Zydis writes st1 for st(1).  */
static void
put_plain (const char *text, struct text_buffer *out)
{
  for (const char *at = text; *at; at++)
    buffer_printf (
        out, at - text > 3 && !strncmp (at - 3, " st", 3) ? "(%c)" : "%c",
        *at);
}

static void
decode (struct instruction *insn, const struct section *code)
{
  ZydisDecoder decoder;
  ZydisFormatter formatter;
  ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
  ZydisDecoderInit (&decoder, ZYDIS_MACHINE_MODE_LONG_64,
                    ZYDIS_STACK_WIDTH_64);
  ZydisFormatterInit (&formatter, ZYDIS_FORMATTER_STYLE_INTEL);
  ZydisFormatterSetProperty (&formatter, ZYDIS_FORMATTER_PROP_FORCE_SIZE,
                             true);
  if (ZYAN_FAILED (ZydisDecoderDecodeFull (
          &decoder, code->bytes + insn->offset,
          code->header->sh_size - insn->offset, &insn->info, operands))
      || ZYAN_FAILED (ZydisFormatterFormatInstruction (
          &formatter, &insn->info, operands, insn->info.operand_count_visible,
          insn->text, sizeof insn->text, ZYDIS_RUNTIME_ADDRESS_NONE, NULL)))
    fail ("%s holds bytes that are no instruction", code->name);
  code->places[insn->offset].starts_instruction = true;
}

static size_t
spell_instruction (struct instruction *insn, struct text_buffer *out)
{
  const struct section *code = &insn->object->sections[insn->section];
  decode (insn, code);
  const ZydisDecodedInstruction *info = &insn->info;
  const char *text = insn->text, *memory = strstr (text, "[rip");
  const char *last_operand = strrchr (text, ' ');
  const Elf64_Rela *constant = relocation_in (insn, info->raw.imm[0].offset);
  if (info->raw.imm[0].is_relative)
    {
      if (info->raw.imm[0].size == 32 && info->mnemonic != ZYDIS_MNEMONIC_CALL)
        buffer_puts (out, "{disp32} ");
      buffer_append (out, text, last_operand + 1 - text);
      put_relative (insn, info->raw.imm[0].offset, info->raw.imm[0].value.s,
                    out);
    }
  else if (memory && !constant)
    {
      buffer_printf (out, "%.*s[rip + ", (int)(memory - text), text);
      put_relative (insn, info->raw.disp.offset, info->raw.disp.value, out);
      buffer_puts (out, strchr (memory, ']'));
    }
  else if (memory || relocation_in (insn, info->raw.disp.offset)
           || (constant && is_relative (constant)))
    fail ("the relocation of '%s' is not supported", text);
  else if (constant)
    {
      buffer_printf (out, "%.*s offset ", (int)(last_operand - text), text);
      put_target (insn->object, constant, 0, out);
    }
  else if (info->mnemonic != ZYDIS_MNEMONIC_NOP)
    put_plain (text, out);
  else
    {
      for (size_t i = 0; i < info->length; i++)
        buffer_printf (out, ".byte %d; ", code->bytes[insn->offset + i]);
      buffer_puts (out, "# padding");
    }
  return info->length;
}

size_t
spell_statement (const struct object *object, size_t section, size_t offset,
                 struct text_buffer *out)
{
  struct instruction insn
      = { .object = object, .section = section, .offset = offset };
  return is_code (&object->sections[section])
             ? spell_instruction (&insn, out)
             : spell_data (object, section, offset, out);
}
