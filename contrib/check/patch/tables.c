/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A table of sites says neither where it is nor how it is laid out, and a
   linker script may have put it among other data.  So at each place where one
   can begin, every layout is tried, and the one that explains most wins.  */

#include "patch/tables.h"

#include <stdlib.h>
#include <string.h>

/* The bytes that an entry may have beyond the fields of its shape.  */
#define LONGEST_TAIL 20

/* An empty replacement may lie this far behind the code, by alignment.  */
#define CODE_SLACK 4096

typedef struct
{
  Program *program;
  const Shape *shape;
  const Section *section;
  uint64_t start, end; /* Of the stretch between two marks.  */
  bool can_stand_alone;
  uint64_t code_start, code_size; /* From the first code to the last.  */
  Run run, best;
} Search;

static const Layout forms[] = { { .width = 4, .is_relative = true },
                                { .width = 8 },
                                { .width = 4 },
                                { .width = 8, .is_relative = true } };

uint64_t
read_address (const Image *image, Cursor *cursor, Layout layout)
{
  uint64_t base = layout.is_relative ? cursor->address : 0;
  return wrap_address (image, base + read_signed (cursor, layout.width));
}

void
explain_entry (Program *program, const Entry *entry)
{
  PUSH (program->patches.fields,
        (Span){ entry->place, entry->place + entry->size, 0 });
}

bool
is_recorded_site (const Program *program, const Variant *variant)
{
  const Span *span = patch_site_at (&program->record, variant->address);
  return span && span->end == variant->end;
}

static Cursor
cursor_in (const Search *search, uint64_t place)
{
  const Section *section = search->section;
  return (Cursor){ section->bytes + (place - section->address),
                   search->end - place, place, false };
}

static bool
read_entry (const Search *search, uint64_t place, Layout layout, Entry *entry)
{
  Cursor cursor = cursor_in (search, place);
  *entry = (Entry){ .place = place };
  if (is_table_field (search->program, place, layout.width)
      || !search->shape->read (search->program, &cursor, layout, entry))
    return false;
  entry->size = cursor.address - place;
  return !cursor.overrun;
}

/* Two unsound entries in a row end a run, so that chance does not carry it
   far.  One that may stand alone goes on to its end.  */
static void
read_run (Search *search, Entry first, Layout layout)
{
  Run *run = &search->run;
  Entry entry = first;
  uint64_t place = first.place;
  run->entries.count = run->sound_count = 0;
  run->layout = layout;
  bool may_stand_alone = search->can_stand_alone && place == search->start;
  do
    {
      if (!entry.is_sound && !may_stand_alone && run->entries.count
          && !run->entries.items[run->entries.count - 1].is_sound)
        break;
      PUSH (run->entries, entry);
      run->sound_count += entry.is_sound;
      place += layout.stride;
    }
  while (place < search->end && read_entry (search, place, layout, &entry));
  run->stands_alone = may_stand_alone && place >= search->end;
  run->stated_count = search->shape->count_stated && run->entries.count
                          ? search->shape->count_stated (search->program, run)
                          : 0;
}

static uint64_t
count_replaced (const Run *run)
{
  uint64_t bytes = 0;
  FOR_EACH (entry, run->entries)
    if (entry->variant.kind == VARIANT_REPLACEMENT)
      bytes += entry->variant.other_end - entry->variant.other;
  return bytes;
}

static bool
is_better (const Run *run, const Run *best)
{
  if (run->stated_count != best->stated_count)
    return run->stated_count > best->stated_count;
  if (run->sound_count != best->sound_count)
    return run->sound_count > best->sound_count;
  if (run->stands_alone != best->stands_alone)
    return run->stands_alone;
  return count_replaced (run) > count_replaced (best);
}

/* Returns the end of the longest run that is convincing but no table.  */
static uint64_t
try_strides (Search *search, Entry first, Layout layout)
{
  uint64_t end = first.place;
  for (layout.stride = first.size; layout.stride <= first.size + LONGEST_TAIL;
       layout.stride++)
    {
      Run *run = &search->run, kept = search->best;
      read_run (search, first, layout);
      if (!(run->sound_count + run->stated_count)
          || !is_better (run, &search->best))
        continue;
      if (search->shape->is_table (search->program, run))
        {
          search->best = *run;
          *run = kept;
        }
      else if (run->entries.count >= CONVINCING_ENTRIES
               && run->entries.items[run->entries.count - 1].place > end)
        end = run->entries.items[run->entries.count - 1].place;
    }
  return end;
}

/* Most words of most files end here.  */
static bool
may_begin_table (const Search *search, uint64_t place, Layout form)
{
  const Program *program = search->program;
  Cursor cursor = cursor_in (search, place);
  uint64_t site = read_address (&program->image, &cursor, form);
  if (site - search->code_start >= search->code_size)
    return false;
  if (place == search->start && search->can_stand_alone)
    return true;
  if (!search->shape->is_pair)
    return patch_site_at (&program->record, site);
  return read_address (&program->image, &cursor, form) - search->code_start
         < search->code_size + CODE_SLACK;
}

/* Returns the next place to try.  */
static uint64_t
try_place (Search *search, uint64_t place)
{
  const Shape *shape = search->shape;
  Run *best = &search->best;
  uint64_t next = place + 1;
  Entry first;
  best->entries.count = best->sound_count = best->stated_count = 0;
  for (const Layout *form = forms; form < forms + COUNT_OF (forms); form++)
    if (may_begin_table (search, place, *form))
      for (Layout layout = *form; layout.fields < shape->field_orders;
           layout.fields++)
        if (read_entry (search, place, layout, &first))
          {
            uint64_t end = try_strides (search, first, layout);
            next = end > next ? end : next;
          }
  if (!best->entries.count)
    return next;
  shape->take (search->program, best);
  const Entry *last = &best->entries.items[best->entries.count - 1];
  return last->place + last->size;
}

static uint64_t
next_of (const Pointer *pointers, size_t count, uint64_t place)
{
  size_t below = count_up_to (pointers, count, sizeof *pointers, place - 1);
  return below < count ? pointers[below].address : UINT64_MAX;
}

/* The first place from PLACE on that can hold an address of code.  */
static uint64_t
next_candidate (const Search *search, uint64_t place)
{
  const Image *image = &search->program->image;
  if (!search->shape->is_pair && !search->program->record.patch_sites.count
      && place != search->start)
    return search->end;
  if (!image->has_all_relocations)
    return place;
  uint64_t pointer
      = next_of (image->pointers.items, image->pointers.count, place);
  uint64_t distance
      = next_of (image->distances.items, image->distances.count, place);
  return pointer < distance ? pointer : distance;
}

static void
search_section (Search *search, const Section *section)
{
  const Image *image = &search->program->image;
  uint64_t limit = section->address + section->size;
  search->section = section;
  for (search->start = section->address; search->start < limit;
       search->start = search->end)
    {
      size_t count = COUNT_UP_TO (image->marks, search->start);
      bool ends_at_mark
          = count < image->marks.count && image->marks.items[count] <= limit;
      search->end = ends_at_mark ? image->marks.items[count] : limit;
      search->can_stand_alone
          = !is_ordinary (section)
            || (ends_at_mark && count
                && image->marks.items[count - 1] == search->start);
      uint64_t place = search->start;
      while ((place = next_candidate (search, place)) < search->end)
        place = try_place (search, place);
    }
}

/* Compilers list the room of -fpatchable-function-entry with one address for
   each function.  Two of those must not be read as a site and its target.  */
static bool
may_hold_tables (const Section *section)
{
  return section->header.sh_type == SHT_PROGBITS && !section->is_code
         && !is_unwind_table (section)
         && strcmp (section->name, "__patchable_function_entries") != 0;
}

void
find_tables (Program *program, const Shape *shape)
{
  Search search = { .program = program, .shape = shape };
  if (!program->functions.count)
    return;
  search.code_start = program->functions.items[0].address;
  search.code_size = program->functions.items[program->functions.count - 1].end
                     - search.code_start;

  Patches *patches = &program->patches;
  FOR_EACH (mapped, program->image.mapped)
    if (may_hold_tables (mapped->section))
      search_section (&search, mapped->section);
  SORT (patches->fields);
  SORT (patches->variants);
  patches->sorted_fields = patches->fields.count;
  patches->sorted_variants = patches->variants.count;
  free (search.run.entries.items);
  free (search.best.entries.items);
}
