/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads the hardening record, and sorts its claims and spans by address.  */

#include "elf/record.h"

#include "elf/relocate.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define RECORD_SECTION ".gnu.build.attributes_seses"
/* The linker scripts of kernels keep this one, and warn of any other.  */
#define KERNEL_SECTION ".debug_pubtypes"
#define NEWEST_FORMAT 3
#define SPAN_SIZE 9

static bool
damaged (Error *error)
{
  return fail (error, "the hardening record is damaged");
}

/* gold gives a discarded function its offset in its section as address, which
   in a small position-independent file can be that of live code.  */
static bool
piled_up (Error *error)
{
  return fail (
      error, "the linker left records of discarded code on top of live code; "
             "compile with -ffunction-sections, or link with GNU ld");
}

/* False if the span is of another kind.  An empty one says nothing.  */
static bool
read_kernel_span (Record *record, Span span)
{
  if (span.kind < SPAN_PATCH_SITE || span.kind > SPAN_RSB_GUARD)
    return false;
  if (span.kind == SPAN_RSB_FILL || span.kind == SPAN_RSB_GUARD)
    PUSH (record->rsb_sequences, span);
  else if (span.address == span.end)
    return true;
  else if (span.kind == SPAN_PATCH_SITE)
    PUSH (record->patch_sites, span);
  else
    PUSH (record->replacements, span);
  return true;
}

/* False if the span is of another kind.  */
static bool
read_hint (Record *record, Claim *claim, uint64_t offset, unsigned kind)
{
  if (claim->format < FORMAT_WITH_PROPERTIES || kind < SPAN_HELD_LABEL
      || kind > SPAN_LABELS_IN_DOUBT)
    return false;
  if (kind == SPAN_LABELS_IN_DOUBT)
    claim->properties &= ~HINT_LABELS;
  else
    add_hint (&record->hints, kind, claim->address + offset, claim->end);
  return true;
}

static bool
read_spans (Record *record, Claim *claim, Cursor spans)
{
  uint64_t range = claim->end - claim->address;
  while (spans.left)
    {
      uint64_t offset = read_unsigned (&spans, 4);
      uint64_t size = read_unsigned (&spans, 4);
      unsigned kind = read_unsigned (&spans, 1);
      if (offset + size > range)
        return false;
      if (read_hint (record, claim, offset, kind))
        continue;
      /* An empty span at the very end still belongs to this range.  */
      uint64_t address = claim->address + offset - (offset == range);
      Span span = { address, address + size, kind };
      if (claim->format > 1 && read_kernel_span (record, span))
        continue;
      if (kind == SPAN_DATA)
        PUSH (record->data, span);
      else if (kind == SPAN_OTHER_SIZE)
        PUSH (record->other_size, span);
      else if (claim->format > 1 && kind == SPAN_HAND_FENCED)
        PUSH (record->hand_fenced, span);
      else if (claim->format > 1
               && (kind == SPAN_SITE_DECLARED || kind == SPAN_SITE_ASSUMED))
        {
          /* A site at the very end says nothing of the code behind it.  */
          if (offset < range)
            PUSH (record->sites, (Span){ address, address, kind });
        }
      else if (size)
        PUSH (record->gaps, span);
      else
        PUSH (record->empty_gaps, span);
    }
  return true;
}

/* By the numbers of their bits.  */
static const char *const property_names[]
    = { "poison",       "handover",    "arithmetic",    "straight-line",
        "freestanding", "hint-labels", "hint-compiled", "hint-local" };

/* A property that this release does not know may change what the rest means,
   unless its name says that it is only a hint.  *TABLES gets the data of
   hint-tables.  */
static bool
read_properties (Claim *claim, Cursor entry, Cursor *tables, Error *error)
{
  while (entry.left)
    {
      const char *name = read_string (&entry);
      Cursor data = read_block (&entry, read_unsigned (&entry, 4));
      if (entry.overrun)
        return damaged (error);
      if (strcmp (name, "hint-tables") == 0)
        *tables = data;
      size_t i = 0;
      while (i < COUNT_OF (property_names) && strcmp (name, property_names[i]))
        i++;
      if (i < COUNT_OF (property_names))
        claim->properties |= 1u << i;
      else if (!starts_with (name, "hint-"))
        return fail (error,
                     "the hardening record has the property '%.40s', which "
                     "this seses-check does not know; use the one that came "
                     "with the plugin",
                     name);
    }
  return true;
}

static bool
read_entry (Record *record, const Image *image, Cursor entry, Error *error)
{
  unsigned version = read_unsigned (&entry, 1);
  if (entry.overrun)
    return damaged (error);
  if (version < 1 || version > NEWEST_FORMAT)
    return fail (
        error,
        "the hardening record has format %u, and this seses-check "
        "reads formats 1 to %u; use the one that came with the plugin",
        version, NEWEST_FORMAT);

  Claim claim = { .format = version };
  unsigned level = read_unsigned (&entry, 1);
  claim.flags = read_unsigned (&entry, 1);
  unsigned address_size = read_unsigned (&entry, 1);
  if (level >= LEVEL_COUNT || (address_size != 4 && address_size != 8))
    return damaged (error);
  claim.level = level;
  claim.address = read_unsigned (&entry, address_size);
  uint64_t size = read_unsigned (&entry, 4);
  claim.end = claim.address + size;
  claim.rsb_depth = read_unsigned (&entry, 2);
  Cursor spans = read_block (&entry, SPAN_SIZE * read_unsigned (&entry, 4));
  claim.mode = read_string (&entry);
  claim.version = read_string (&entry);
  if (entry.overrun)
    return damaged (error);
  Cursor tables = { 0 };
  if (version >= FORMAT_WITH_PROPERTIES
      && !read_properties (&claim, entry, &tables, error))
    return false;

  /* Entries of discarded code point outside the code.  */
  const Section *section = code_section_at (image, claim.address);
  record->has_discarded_entries |= !section && image->type != ET_REL;
  if (!section || size == 0)
    return true;
  if (size > section->address + section->size - claim.address
      || !read_spans (record, &claim, spans)
      || !read_table_jumps (&record->hints, claim.address, size, address_size,
                            tables))
    return record->has_discarded_entries ? piled_up (error) : damaged (error);
  PUSH (record->claims, claim);
  return true;
}

/* Folding identical code leaves several claims for one range.  The code is
   held to a level that covers them all.  Returns false if ranges overlap in
   any other way.  */
static bool
separate_claims (Record *record)
{
  size_t kept = 0;
  bool is_tidy = true;
  SORT (record->claims);
  FOR_EACH (claim, record->claims)
    {
      Claim *last = kept ? &record->claims.items[kept - 1] : NULL;
      if (last && last->end > claim->address
          && (last->address != claim->address || last->end != claim->end))
        is_tidy = false;
      if (last && last->address == claim->address)
        {
          Level level = level_join (last->level, claim->level);
          if (!level_covers (last->level, claim->level))
            *last = *claim;
          last->level = level;
          continue;
        }
      if (last && last->end > claim->address)
        last->end = claim->address;
      record->claims.items[kept++] = *claim;
    }
  record->claims.count = kept;
  return is_tidy;
}

static void
separate_gaps (Record *record)
{
  size_t kept = 0;
  uint64_t end = 0;
  SORT (record->gaps);
  FOR_EACH (gap, record->gaps)
    if (gap->end > end)
      {
        if (gap->address < end)
          gap->address = end;
        end = gap->end;
        record->gaps.items[kept++] = *gap;
      }
  record->gaps.count = kept;
}

static bool
has_shape_of_entry (Cursor cursor)
{
  Cursor entry = read_block (&cursor, read_unsigned (&cursor, 4) - 4);
  read_block (&entry, 3);
  unsigned address_size = read_unsigned (&entry, 1);
  read_block (&entry, address_size + 6);
  read_block (&entry, SPAN_SIZE * read_unsigned (&entry, 4));
  const char *mode = read_string (&entry), *version = read_string (&entry);
  return (address_size == 4 || address_size == 8) && !entry.overrun && *mode
         && isdigit ((unsigned char)*version);
}

/* Under its kernel name the record may lie among units of DWARF, whose
   lengths leave themselves out.  */
static bool
read_section (Record *record, const Image *image, const Section *section,
              Error *error)
{
  bool may_be_dwarf = strcmp (section->name, KERNEL_SECTION) == 0;
  if (!may_be_dwarf && strcmp (section->name, RECORD_SECTION) != 0)
    return true;
  for (Cursor cursor = section_cursor (section); cursor.left;)
    {
      bool is_dwarf = may_be_dwarf && !has_shape_of_entry (cursor);
      record->is_kernel |= may_be_dwarf && !is_dwarf;
      uint64_t length = read_unsigned (&cursor, 4);
      if (is_dwarf)
        read_block (&cursor, length == UINT32_MAX ? read_unsigned (&cursor, 8)
                                                  : length);
      else if (!read_entry (record, image, read_block (&cursor, length - 4),
                            error))
        return false;
    }
  return true;
}

static bool
read_sections (Record *record, Image *image, Error *error)
{
  if (!load_unmapped (image, RECORD_SECTION, error)
      || !load_unmapped (image, KERNEL_SECTION, error))
    return false;
  FOR_EACH (section, image->sections)
    if (!read_section (record, image, section, error))
      return false;
  return true;
}

bool
record_read (Record *record, Image *image, Error *error)
{
  if (!read_sections (record, image, error))
    return false;
  if (!separate_claims (record) && record->has_discarded_entries)
    return piled_up (error);
  separate_gaps (record);
  SORT (record->sites);
  SORT (record->rsb_sequences);
  SORT (record->patch_sites);
  SORT (record->replacements);
  sort_hints (&record->hints);
  return true;
}

void
record_free (Record *record)
{
  free (record->claims.items);
  free (record->data.items);
  free (record->other_size.items);
  free (record->gaps.items);
  free (record->sites.items);
  free (record->hand_fenced.items);
  free (record->patch_sites.items);
  free (record->replacements.items);
  free (record->rsb_sequences.items);
  free (record->empty_gaps.items);
  hints_free (&record->hints);
}

const Claim *
claim_at (const Record *record, uint64_t address)
{
  size_t count = COUNT_UP_TO (record->claims, address);
  const Claim *claim = count ? &record->claims.items[count - 1] : NULL;
  return claim && address < claim->end ? claim : NULL;
}

const Span *
gap_at (const Record *record, uint64_t address)
{
  size_t count = COUNT_UP_TO (record->gaps, address);
  const Span *gap = count ? &record->gaps.items[count - 1] : NULL;
  return gap && address < gap->end ? gap : NULL;
}

bool
is_site (const Record *record, uint64_t address)
{
  return HAS_ADDRESS (record->sites, address);
}

static const Span *
span_from (const Span *spans, size_t count, uint64_t address)
{
  size_t below = count_up_to (spans, count, sizeof *spans, address);
  return below && spans[below - 1].address == address ? &spans[below - 1]
                                                      : NULL;
}

const Span *
patch_site_at (const Record *record, uint64_t address)
{
  return span_from (record->patch_sites.items, record->patch_sites.count,
                    address);
}

const Span *
replacement_at (const Record *record, uint64_t address)
{
  return span_from (record->replacements.items, record->replacements.count,
                    address);
}

const char *
gap_name (unsigned kind)
{
  static const char *const names[] = { "data",
                                       "code written as bytes",
                                       "branch through memory",
                                       "TLS call through memory",
                                       "division from memory",
                                       "stack trampoline",
                                       "layout-dependent code",
                                       "unreadable assembly",
                                       "unhardened assembly file",
                                       "patch site",
                                       "code of another size" };
  return kind < COUNT_OF (names) ? names[kind] : "other";
}
