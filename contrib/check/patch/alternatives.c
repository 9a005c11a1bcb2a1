/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tables of alternatives.  An entry is the address of a site, that of its
   replacement, perhaps a word that names a feature, and the two lengths.  Xen
   counts the nops that fill the site in a third length.

   The layout is the one whose lengths make the replacements lie end to end.
   That does not depend on any instruction, so one that is unknown spoils only
   its own site.  */

#include "patch/patch.h"
#include "patch/tables.h"

#include <stdlib.h>
#include <string.h>

static const struct
{
  unsigned feature_size;
  bool has_fill_length;
} orders[] = { { 2, false }, { 0, false }, { 2, true }, { 4, false },
               { 1, false }, { 0, true },  { 4, true } };

/* One entry or replacement of this many may be odd.  */
#define ENTRIES_PER_ODD_ONE 4

#define LONGEST_FIXUP 16

static bool
holds_whole_instructions (const Program *program, uint64_t address,
                          uint64_t end)
{
  Insn insn;
  while (address < end && decode_at (program, address, &insn))
    address = insn_end (&insn);
  return address == end;
}

static bool
is_named_function (const Function *function)
{
  return function->symbol && function->symbol->type != STT_NOTYPE;
}

/* A function with no size runs on over whatever the linker puts behind it.  */
static bool
lies_apart (const Program *program, const Variant *variant)
{
  const Function *home = function_at (program, variant->other);
  bool is_empty = variant->other == variant->other_end;
  if (!home || (is_empty && variant->other == home->address))
    return is_empty;
  if (home == function_at (program, variant->address)
      || variant->other_end - home->section->address > home->section->size)
    return false;
  return !is_named_function (home)
         || (!home->symbol->size && variant->other != home->address);
}

static bool
starts_claim (const Program *program, uint64_t address)
{
  const Claim *claim = claim_at (&program->record, address);
  return claim && claim->address == address;
}

/* With no relocations, a list of functions reads as sites that have empty
   replacements.  The record would have marked such a site.  */
static bool
lists_functions (const Program *program, const Variant *variant)
{
  return variant->kind == VARIANT_NOPS && !program->record.is_kernel
         && starts_claim (program, variant->address)
         && (!variant->other || starts_claim (program, variant->other))
         && !patch_site_at (&program->record, variant->address);
}

/* A linked kernel marks its one table, and other data is then no table.  */
static bool
lies_outside_marked_table (const Image *image, uint64_t place)
{
  return image->alternatives_end
         && (place < image->alternatives || place >= image->alternatives_end);
}

static bool
read_alternative (const Program *program, Cursor *cursor, Layout layout,
                  Entry *entry)
{
  const Image *image = &program->image;
  Variant *variant = &entry->variant;
  if (lies_outside_marked_table (image, entry->place))
    return false;
  variant->address = read_address (image, cursor, layout);
  variant->other = read_address (image, cursor, layout);
  uint64_t numbers = cursor->address;
  read_block (cursor, orders[layout.fields].feature_size);
  unsigned size = read_unsigned (cursor, 1);
  unsigned other_size = read_unsigned (cursor, 1);
  if (orders[layout.fields].has_fill_length)
    size += read_unsigned (cursor, 1);
  variant->end = variant->address + size;
  variant->other_end = variant->other + other_size;
  variant->kind = other_size ? VARIANT_REPLACEMENT : VARIANT_NOPS;

  const Section *section = code_section_at (image, variant->address);
  if (other_size > size || !section
      || variant->end - section->address > section->size
      || !lies_apart (program, variant) || lists_functions (program, variant)
      || holds_relocation (image, numbers, cursor->address))
    return false;
  entry->is_sound
      = holds_whole_instructions (program, variant->address, variant->end)
        && holds_whole_instructions (program, variant->other,
                                     variant->other_end);
  return true;
}

static bool
is_recorded (const Program *program, const Variant *variant)
{
  const Span *span = replacement_at (&program->record, variant->other);
  return is_recorded_site (program, variant)
         && (variant->kind == VARIANT_NOPS
             || (span && span->end == variant->other_end));
}

/* True if what lies at ADDRESS cannot go on from the code before it.  */
static bool
is_seam (const Program *program, uint64_t address)
{
  const Function *function = function_at (program, address);
  Insn insn;
  return !function || function->address == address
         || !byte_at (function, address)
         || (decode_at (program, address, &insn)
             && (insn.kind == INSN_NOP || insn.kind == INSN_BREAKPOINT));
}

typedef struct
{
  size_t replacements;
  size_t adjoining; /* Those that end at another, or at a seam.  */
} Tiling;

/* Replacements lie end to end, unlike the fixups of an exception table when
   the next entry is misread as lengths.  */
static Tiling
measure_tiling (const Program *program, const Run *run)
{
  VECTOR (uint64_t) starts = { 0 };
  Tiling tiling = { 0 };
  FOR_EACH (entry, run->entries)
    PUSH (starts, entry->variant.other);
  SORT (starts);
  FOR_EACH (entry, run->entries)
    if (entry->variant.kind == VARIANT_REPLACEMENT)
      {
        uint64_t end = entry->variant.other_end;
        size_t count = COUNT_UP_TO (starts, end);
        tiling.replacements++;
        tiling.adjoining += (count && starts.items[count - 1] == end)
                            || is_seam (program, end);
      }
  free (starts.items);
  return tiling;
}

/* A wrong layout may read every length as 0, which confirms nothing.  */
static size_t
count_stated (const Program *program, const Run *run)
{
  if (!run->stands_alone && run->entries.count < CONVINCING_ENTRIES)
    return 0;
  Tiling tiling = measure_tiling (program, run);
  return tiling.adjoining == tiling.replacements ? tiling.adjoining : 0;
}

/* The address of an empty replacement is that of whatever the linker has put
   next, which unlike a fixup does not jump back into the site's function.  */
static bool
leads_back (const Program *program, const Variant *variant)
{
  const Function *stretch = function_at (program, variant->other);
  Insn insn = { .address = variant->other };
  if (!stretch || is_named_function (stretch))
    return false;
  for (int i = 0; i < LONGEST_FIXUP && !ends_path (&insn); i++)
    if (insn_end (&insn) >= stretch->end
        || !decode_at (program, insn_end (&insn), &insn))
      return false;
  return insn.kind == INSN_JUMP
         && function_at (program, insn.target)
                == function_at (program, variant->address);
}

/* Without a record, the replacements may be all of a nameless stretch.  */
static bool
fills_stretch (const Program *program, const Run *run)
{
  const Variant *first = &run->entries.items[0].variant;
  const Variant *last = &run->entries.items[run->entries.count - 1].variant;
  const Function *stretch = function_at (program, first->other);
  return stretch && !stretch->is_declared && stretch->address == first->other
         && stretch->end == last->other_end
         && !claim_at (&program->record, first->address);
}

static bool
is_table (const Program *program, const Run *run)
{
  size_t count = run->entries.count, recorded = 0, bytes = 0;
  FOR_EACH (entry, run->entries)
    {
      recorded += is_recorded (program, &entry->variant);
      bytes += entry->variant.end - entry->variant.address;
    }
  if (bytes && run->stands_alone && run->stated_count)
    return true;
  if (!bytes || (count - run->sound_count) * ENTRIES_PER_ODD_ONE > count)
    return false;
  if (2 * recorded > count)
    return true;
  if (!run->stands_alone && count < CONVINCING_ENTRIES
      && !fills_stretch (program, run))
    return false;
  Tiling tiling = measure_tiling (program, run);
  if (!tiling.replacements)
    return run->stands_alone
           && !leads_back (program, &run->entries.items[0].variant);
  return (tiling.replacements - tiling.adjoining) * ENTRIES_PER_ODD_ONE
         <= tiling.replacements;
}

static void
take_alternatives (Program *program, const Run *run)
{
  FOR_EACH (entry, run->entries)
    {
      Variant variant = entry->variant;
      explain_entry (program, entry);
      if (!entry->is_sound)
        variant.kind = VARIANT_UNREADABLE;
      if (variant.address < variant.end)
        PUSH (program->patches.variants, variant);
      if (entry->variant.kind == VARIANT_REPLACEMENT)
        memset (program->byte_kinds
                    + byte_index (function_at (program, variant.other),
                                  variant.other),
                BYTE_REPLACEMENT, variant.other_end - variant.other);
    }
}

/* The kernel patches whatever lies from START up to END.  Where no layout has
   explained that, each function that a word leads into may be patched.  */
static void
report_unread_entries (Program *program, uint64_t start, uint64_t end)
{
  const Layout form = { .width = 4, .is_relative = true };
  const unsigned pair = 2 * form.width;
  for (uint64_t place = start; place < end && end - place >= pair; place++)
    {
      Cursor cursor = cursor_at (&program->image, place);
      uint64_t site = read_address (&program->image, &cursor, form);
      if (cursor.overrun)
        return;
      if (!is_table_field (program, place, pair)
          && function_at (program, site))
        add_finding (program, function_at (program, site), site,
                     FINDING_UNKNOWN_TABLE);
    }
}

static bool
is_table_section (const Section *section)
{
  return strcmp (section->name, ".altinstructions") == 0;
}

void
find_alternatives (Program *program)
{
  const Image *image = &program->image;
  find_tables (program, &(Shape){ COUNT_OF (orders), true, read_alternative,
                                  is_table, take_alternatives, count_stated });
  FOR_EACH (mapped, image->mapped)
    if (is_table_section (mapped->section))
      report_unread_entries (program, mapped->section->address,
                             mapped->section->address + mapped->section->size);
  /* A linker script may have moved the table into another section.  */
  const Section *home = section_at (image, image->alternatives);
  if (!home || !is_table_section (home)
      || image->alternatives_end > home->address + home->size)
    report_unread_entries (program, image->alternatives,
                           image->alternatives_end);
}
