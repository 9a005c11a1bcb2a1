/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the addresses of code that data holds.

   Relocations tell which words are addresses.  A linked file has none for
   distances, and an executable at a fixed address has none at all, so there
   each object of data is tried in each form.  Numbers that hit the code by
   chance mostly fall inside an instruction, and addresses do not.  That is a
   guess, and a function whose labels the record states does without it.  */

#include "indirect/resolver.h"

#include <stdlib.h>
#include <string.h>

/* The labels that it takes to believe numbers in ordinary data, where they
   lead into functions that have a record.  */
#define CONVINCING_LABELS 3

/* In a section with a name of its own, one of this many may miss.  */
#define HITS_PER_MISS 4

/* Among distances, one of this many nonzero words must hit, unless the object
 * has only a few.  */
#define WORDS_PER_HIT 4
#define SMALL_OBJECT 16

#define SMALL_CONSTANT 8
#define ALIGNED_PER_MISALIGNED 32

/* A way to read the words of an object of data.  */
typedef enum
{
  FORM_ADDRESS,
  FORM_FROM_GOT,
  FORM_FROM_PLACE,
  FORM_FROM_START /* Of the object, as in a jump table.  */
} Form;

typedef struct
{
  Resolver *resolver;
  const Section *section;
  uint64_t start, end;
  uint64_t fault_site; /* The place of the last one.  */
  VECTOR (Pointer) candidates;
} Scan;

typedef struct
{
  size_t hits, labels, misses;
} Score;

static bool
is_explained (const Resolver *resolver, uint64_t place)
{
  return HAS_ADDRESS (resolver->explained, place);
}

/* Before the record had sites, the first of each pair in Linux's exception
   table was taken for one.  */
static bool
is_old_fault_site (Scan *scan, const Pointer *pointer)
{
  const Program *program = scan->resolver->program;
  const Claim *claim = claim_at (&program->record, pointer->value);
  if (strcmp (scan->section->name, "__ex_table") != 0
      || (claim && claim->format > 1))
    return false;
  uint64_t distance = pointer->address - scan->fault_site;
  if (scan->fault_site && distance && distance <= program->image.pointer_size)
    {
      scan->fault_site = 0;
      return false;
    }
  scan->fault_site = pointer->address;
  return true;
}

static bool
is_read_by_loader (const Section *section)
{
  unsigned type = section->header.sh_type;
  return type == SHT_INIT_ARRAY || type == SHT_FINI_ARRAY
         || type == SHT_PREINIT_ARRAY || type == SHT_DYNAMIC;
}

/* Linux lists the immediates that it fills in as it boots, in tables with
   names of their own.  No rule depends on the value of an immediate that is
   moved into a register or shifts one.  */
static bool
names_runtime_constant (const Scan *scan, uint64_t address)
{
  const Program *program = scan->resolver->program;
  if (!program->record.is_kernel || is_ordinary (scan->section)
      || byte_kind_at (program, address) != BYTE_INSTRUCTION)
    return false;
  uint64_t start = address;
  while (!node_at (program, start))
    start--;
  const Insn *insn
      = &node (program, original_of (program, node_at (program, start)))->insn;
  return insn->kind == INSN_PLAIN && !effects_of (insn)->accesses_memory
         && insn->operation->to != REGNO_R11
         && starts_immediate (&program->image, insn, address);
}

static void
hold_pointer (Scan *scan, const Pointer *pointer, Certainty certainty)
{
  Program *program = scan->resolver->program;
  NodeId id = node_at (program, pointer->value);
  if (is_old_fault_site (scan, pointer)
      || (!id && names_runtime_constant (scan, pointer->value)))
    return;
  if (id && is_read_by_loader (scan->section))
    mark_entry (program, id, ENTRY_FUNCTION);
  hold_address (scan->resolver, pointer->value, certainty);
}

/* The value of a distance in FORM, given its value from its own place.  */
static uint64_t
rebased (const Scan *scan, const Pointer *distance, Form form)
{
  return form == FORM_FROM_START
             ? distance->value - (distance->address - scan->start)
             : distance->value;
}

static Score
score (const Scan *scan, Form form)
{
  const Program *program = scan->resolver->program;
  Score result = { 0 };
  const Node *last_label = NULL;
  bool has_two_labels = false;
  FOR_EACH (candidate, scan->candidates)
    {
      uint64_t address = rebased (scan, candidate, form);
      const Node *target = node (program, node_at (program, address));
      if (node_at (program, address))
        {
          result.hits++;
          if (target->entry == ENTRY_FUNCTION || target->is_padding)
            continue;
          result.labels++;
          has_two_labels |= last_label && target != last_label;
          last_label = target;
        }
      else if (names_runtime_constant (scan, address))
        result.hits++;
      else if (byte_kind_at (program, address) == BYTE_INSTRUCTION)
        result.misses += !is_site (&program->record, address);
    }

  /* A field that is the same in each element of an array is one chance.  */
  if (result.labels && !has_two_labels)
    result.labels = 1;
  return result;
}

/* Nothing can measure from the start of an object without naming it.  */
static bool
is_named (const Scan *scan)
{
  return HAS_ADDRESS (scan->resolver->boundaries, scan->start);
}

/* Relocations say that these are distances, but not from where.  */
static void
hold_distances (Scan *scan)
{
  const Program *program = scan->resolver->program;
  Score from_place = score (scan, FORM_FROM_PLACE);
  Score from_start = score (scan, FORM_FROM_START);
  Form best
      = from_start.hits > from_place.hits ? FORM_FROM_START : FORM_FROM_PLACE;
  FOR_EACH (candidate, scan->candidates)
    {
      uint64_t address = rebased (scan, candidate, best);
      hold_pointer (scan, &(Pointer){ candidate->address, address },
                    HELD_SURELY);
      if (from_start.hits == from_place.hits && !from_start.misses
          && is_named (scan) && candidate->address != scan->start
          && !claim_at (&program->record, address))
        hold_address (scan->resolver,
                      rebased (scan, candidate, FORM_FROM_START), HELD_SURELY);
    }
}

static bool
is_noisy (const Scan *scan, unsigned width)
{
  return is_ordinary (scan->section) || width < 4;
}

/* Whether PLACE lies in the midst of an aligned pointer into the top 2 GiB,
   where Linux lies.  Those end in bytes of all ones, so a word from there
   reads as a short distance.  */
static bool
lies_within_pointer (const Program *program, uint64_t place)
{
  const Image *image = &program->image;
  uint64_t offset = place % image->pointer_size;
  if (!program->record.is_kernel || !image->long_mode || offset % 4 == 0)
    return false;
  Cursor cursor = cursor_at (image, place - offset);
  int64_t pointer = read_signed (&cursor, image->pointer_size);
  return !cursor.overrun && pointer < 0 && pointer >= INT32_MIN;
}

/* Makes a candidate of each word that leads into the code.  Returns the
   number of nonzero words.  */
static size_t
collect_words (Scan *scan, Form form, unsigned width, uint64_t first)
{
  const Program *program = scan->resolver->program;
  const Image *image = &program->image;
  /* Entries of other tables may be packed.  */
  unsigned step = is_noisy (scan, width) ? width : 1;
  size_t words = 0;
  scan->candidates.count = 0;
  for (uint64_t place = first; place + width <= scan->end; place += step)
    {
      Cursor cursor = section_cursor (scan->section);
      read_block (&cursor, place - cursor.address);
      Pointer word = { place, form == FORM_ADDRESS && width == 4
                                  ? read_unsigned (&cursor, width)
                                  : read_signed (&cursor, width) };
      if (!word.value)
        continue;
      words++;
      /* A constant such as -1 among the code leads to the code beside it.  */
      if (form == FORM_FROM_PLACE
          && word.value + SMALL_CONSTANT <= 2 * SMALL_CONSTANT)
        continue;
      /* Zeros and the mask 0xffff after them read as a distance of -64 KiB. */
      if (form == FORM_FROM_PLACE && word.value == (uint64_t)-0x10000
          && (place - scan->start) % width
          && !believes_number (program, place + word.value, NULL))
        continue;
      if (form != FORM_ADDRESS)
        word.value += form == FORM_FROM_GOT ? image->got : place;
      word.value = wrap_address (image, word.value);
      if (code_section_at (image, rebased (scan, &word, form))
          && !is_explained (scan->resolver, place)
          && !is_table_field (program, place, width)
          && !lies_within_pointer (program, place))
        PUSH (scan->candidates, word);
    }
  return words * step / width;
}

/* If nearly all hits are aligned, so are the table's entries.  A word across
   two of their fields is then chance, unless more speaks for it.  */
static void
drop_misaligned (Scan *scan, Form form, unsigned width)
{
  const Program *program = scan->resolver->program;
  size_t hits[2] = { 0 }, kept = 0;
  FOR_EACH (candidate, scan->candidates)
    if (node_at (program, rebased (scan, candidate, form)))
      hits[(candidate->address - scan->start) % width != 0]++;
  if (hits[0] < ALIGNED_PER_MISALIGNED * hits[1])
    return;
  FOR_EACH (candidate, scan->candidates)
    if ((candidate->address - scan->start) % width == 0
        || !node_at (program, rebased (scan, candidate, form))
        || believes_number (program, rebased (scan, candidate, form), NULL))
      scan->candidates.items[kept++] = *candidate;
  scan->candidates.count = kept;
}

/* Holds the words of the object that are believed to be of FORM.  Returns
   true if there was no sign against that form.  */
static bool
guess_form (Scan *scan, Form form, unsigned width, uint64_t first)
{
  Program *program = scan->resolver->program;
  size_t words = collect_words (scan, form, width, first);
  if (!is_noisy (scan, width))
    drop_misaligned (scan, form, width);
  Score found = score (scan, form);
  bool is_pointer
      = form <= FORM_FROM_GOT && width == program->image.pointer_size;
  bool is_dense = found.hits * WORDS_PER_HIT >= words;
  bool fits = is_noisy (scan, width)
                  ? !found.misses
                        && (is_pointer || is_dense || words <= SMALL_OBJECT)
                  : found.hits >= HITS_PER_MISS * found.misses;
  bool is_table = fits && found.labels >= CONVINCING_LABELS && is_dense;
  bool convinces = is_table || (fits && !is_noisy (scan, width));
  FOR_EACH (candidate, scan->candidates)
    {
      Pointer word = { candidate->address, rebased (scan, candidate, form) };
      bool is_wide_pointer = is_pointer && width == 8 && form == FORM_ADDRESS;
      bool is_believed = believes_number (program, word.value, NULL);
      /* A whole table outweighs the record, and a whole pointer casts doubt on
         it.  */
      if (is_ruled_out (program, word.value)
          && !(is_table && !found.misses && width >= 4))
        {
          if (is_wide_pointer && fits && node_at (program, word.value)
              && !reads_as_text (word.value))
            note_guess (program, function_at (program, word.value),
                        GUESS_ADDRESSES);
        }
      /* A narrow word hits some entry by chance, as "\0A" in UTF-16 does one
         at 0x410000.  */
      else if (!is_pointer && !convinces
               && is_stated_local (program, word.value))
        {
          if (fits && is_believed)
            note_guess (program, function_at (program, word.value),
                        GUESS_ADDRESSES);
        }
      else if (node_at (program, word.value)
                   ? convinces || (fits && is_believed)
                   : is_wide_pointer && is_believed
                         && scan->candidates.count == words)
        hold_pointer (scan, &word, HELD_SURELY);
      else if (is_wide_pointer || (is_pointer && (fits || found.hits > 1)))
        hold_pointer (scan, &word, HELD_MAYBE);
    }
  return convinces && found.labels;
}

static void
guess_addresses (Scan *scan, unsigned width)
{
  const Image *image = &scan->resolver->program->image;
  uint64_t aligned = scan->start + -scan->start % width;
  guess_form (scan, FORM_ADDRESS, width, scan->start);
  if (aligned != scan->start && is_ordinary (scan->section))
    guess_form (scan, FORM_ADDRESS, width, aligned);
  if (image->got && !image->long_mode)
    guess_form (scan, FORM_FROM_GOT, width, aligned);
}

static void
guess_in_object (Scan *scan)
{
  const Image *image = &scan->resolver->program->image;
  /* The assembler works out a distance within one section by itself.  */
  if (!image->has_all_relocations || scan->section->is_code)
    if (!guess_form (scan, FORM_FROM_PLACE, 4, scan->start) && is_named (scan))
      guess_form (scan, FORM_FROM_START, 4, scan->start);
  if (image->has_all_relocations)
    return;
  if (!is_ordinary (scan->section))
    guess_form (scan, FORM_FROM_PLACE, 2, scan->start);
  if (image->type == ET_EXEC)
    for (unsigned width = 4; width <= image->pointer_size; width *= 2)
      guess_addresses (scan, width);
  else if (image->got && !image->long_mode)
    guess_form (scan, FORM_FROM_GOT, 4, scan->start + -scan->start % 4);
}

/* Makes candidates of those of the COUNT POINTERS that lie in the object.  */
static void
collect_relocated (Scan *scan, const Pointer *pointers, size_t count)
{
  scan->candidates.count = 0;
  size_t i = scan->start ? count_up_to (pointers, count, sizeof *pointers,
                                        scan->start - 1)
                         : 0;
  for (; i < count && pointers[i].address < scan->end; i++)
    if (!is_explained (scan->resolver, pointers[i].address)
        && !is_table_field (scan->resolver->program, pointers[i].address, 1))
      PUSH (scan->candidates, pointers[i]);
}

static void
scan_object (Scan *scan)
{
  const Image *image = &scan->resolver->program->image;
  collect_relocated (scan, image->pointers.items, image->pointers.count);
  FOR_EACH (pointer, scan->candidates)
    hold_pointer (scan, pointer, HELD_SURELY);
  collect_relocated (scan, image->distances.items, image->distances.count);
  hold_distances (scan);
  if (scan->section->header.sh_type == SHT_PROGBITS
      || (is_read_by_loader (scan->section)
          && scan->section->header.sh_type != SHT_DYNAMIC))
    guess_in_object (scan);
}

/* No relocation tells of a distance within one section either.  */
static void
note_guessed_addresses (Program *program)
{
  const Section *section = NULL;
  bool is_guessed = false;
  FOR_EACH (function, program->functions)
    {
      if (function->section != section)
        {
          section = function->section;
          is_guessed = !program->image.has_all_relocations
                       || memchr (program->byte_kinds + section->code_offset,
                                  BYTE_DATA, section->size);
        }
      if (is_guessed && !is_hinted (function))
        note_guess (program, function, GUESS_ADDRESSES);
    }
}

void
hold_stored_addresses (Resolver *resolver)
{
  Program *program = resolver->program;
  note_guessed_addresses (program);
  Scan scan = { .resolver = resolver };
  FOR_EACH (mapped, program->image.mapped)
    {
      const Section *section = scan.section = mapped->section;
      uint64_t end = section->address + section->size;
      if (is_unwind_table (section))
        continue;
      for (scan.start = section->address; scan.start < end;
           scan.start = scan.end)
        {
          scan.end = next_boundary (resolver, scan.start);
          if (!section->is_code
              || byte_kind_at (program, scan.start) == BYTE_DATA)
            scan_object (&scan);
        }
    }
  free (scan.candidates.items);
}
