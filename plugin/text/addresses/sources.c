/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Gives each reference to code an origin, and each table the union of those
   that it holds.  */

#include "text/addresses/sources.h"

#include <stdlib.h>

#include "support/memory.h"

static bool
is_distance (const struct sum *sum)
{
  return sum->subtracted != NO_INDEX || (sum->traits & SUM_GOT_OFFSET);
}

static size_t
base_of (const struct listing *listing, const struct sum *sum)
{
  const struct item *base = code_at (listing, sum->subtracted);
  return base ? (size_t)(base - listing->items) : NO_INDEX;
}

/* Data among the code gets a leaf only from a table, to show a jump there.  */
static void
make_leaf (struct sources *sources, size_t index)
{
  const struct listing *listing = sources->listing;
  const struct reference *reference = &listing->references[index];
  size_t place = reference->sum.added;
  if (place == NO_INDEX || listing->statements[place].item == NO_INDEX
      || !(reference->kind == REFERENCE_DATA
           || (reference->kind == REFERENCE_OPERAND
               && code_at (listing, place))))
    return;
  origin_id leaf = sources->leaves[index]
      = new_origin (&sources->origins, listing->statements[place].item);
  sources->origins.all[leaf].base = base_of (listing, &reference->sum);

  /* A table can be reached in ways that are not followed, as through another.
   */
  size_t part = listing->statements[reference->statement].part;
  if (reference->kind == REFERENCE_DATA && !is_distance (&reference->sum)
      && listing->parts[part].use != SECTION_UNLOADED)
    add_input (&sources->origins, sources->escaped, leaf);
}

static void
add_entries (struct sources *sources, struct table *table, size_t statement)
{
  const struct listing *listing = sources->listing;
  for (size_t i = listing->statements[statement].first_reference;
       i < listing->statements[statement + 1].first_reference; i++)
    if (sources->leaves[i] != NO_ORIGIN)
      {
        if (table->origin == NO_ORIGIN)
          table->origin = new_origin (&sources->origins, NO_INDEX);
        add_input (&sources->origins, table->origin, sources->leaves[i]);
        table->kinds |= is_distance (&listing->references[i].sum)
                            ? VALUE_DISTANCE_TABLE
                            : VALUE_TABLE;
        sources->origins.all[table->origin].base
            = sources->origins.all[sources->leaves[i]].base;
      }
}

/* Give TABLE to the labels from FIRST up to END.  Data among the code has an
   origin even with no entry, to show a jump to the data itself.  */
static void
close_table (struct sources *sources, struct table table, size_t first,
             size_t end)
{
  const struct listing *listing = sources->listing;
  for (size_t i = first; i != end; i = listing->statements[i].next_in_part)
    if (listing->statements[i].is_label && !code_at (listing, i))
      {
        if (listing->statements[i].item != NO_INDEX && !table.origin)
          table.origin = new_origin (&sources->origins, NO_INDEX);
        sources->tables[i] = table;
        if (table.kinds)
          sources->origins.all[table.origin].table = i + 1;
      }
}

static void
find_tables (struct sources *sources, const struct part *part)
{
  const struct listing *listing = sources->listing;
  struct table table = { NO_ORIGIN, 0 };
  size_t first = part->first_statement;
  bool has_bytes = false;
  for (size_t i = first; i != NO_INDEX;
       i = listing->statements[i].next_in_part)
    {
      const struct listed_statement *statement = &listing->statements[i];
      if (has_bytes && (statement->is_label || code_at (listing, i)))
        {
          close_table (sources, table, first, i);
          table = (struct table){ NO_ORIGIN, 0 };
          first = i;
          has_bytes = false;
        }
      if (emits_bytes (statement->directive) && !code_at (listing, i))
        {
          has_bytes = true;
          add_entries (sources, &table, i);
        }
    }
  close_table (sources, table, first, NO_INDEX);
}

void
find_sources (struct sources *sources)
{
  const struct listing *listing = sources->listing;
  sources->leaves = allocate (listing->reference_count, sizeof (origin_id));
  sources->tables = allocate (listing->statement_count, sizeof (struct table));
  sources->escaped = new_origin (&sources->origins, NO_INDEX);
  for (size_t i = 0; i < listing->reference_count; i++)
    make_leaf (sources, i);
  for (size_t i = 0; i < listing->part_count; i++)
    find_tables (sources, &listing->parts[i]);
}

void
sources_free (struct sources *sources)
{
  origins_free (&sources->origins);
  free (sources->leaves);
  free (sources->tables);
}

/* A pointer to data that holds no address of code.  Added to the base that it
   counts from, it makes that base a pointer too.  */
static struct value
plain_pointer (void)
{
  return address_value (VALUE_TABLE, NO_ORIGIN);
}

struct value
value_of_reference (const struct sources *sources, size_t index)
{
  const struct sum *sum = &sources->listing->references[index].sum;
  if (sum->added == NO_INDEX)
    return sum->traits & SUM_OUTSIDE_SYMBOL ? plain_pointer ()
                                            : unknown_value ();
  if (sources->leaves[index] != NO_ORIGIN)
    return address_value (is_distance (sum) ? VALUE_DISTANCE : VALUE_CODE,
                          sources->leaves[index]);

  struct table table = sources->tables[sum->added];
  if (table.origin != NO_ORIGIN)
    return address_value (table.kinds ? table.kinds : VALUE_TABLE,
                          table.origin);
  return code_at (sources->listing, sum->subtracted) ? plain_pointer ()
                                                     : unknown_value ();
}

struct value
value_of_sum (const struct sources *sources, size_t statement,
              const struct sum *sum)
{
  const struct listing *listing = sources->listing;
  if (sum->traits & SUM_GOT_ITSELF)
    return plain_pointer ();
  if (!names_place (sum) && !sum->traits)
    return constant_value (sum->constant);

  size_t added = sum->added == NO_INDEX && (sum->traits & SUM_RIP)
                         && !(sum->traits & SUM_OUTSIDE_SYMBOL)
                     ? statement + 1
                     : sum->added;
  for (size_t i = listing->statements[statement].first_reference;
       i < listing->statements[statement + 1].first_reference; i++)
    if (listing->references[i].sum.added == added
        && listing->references[i].sum.subtracted == sum->subtracted)
      return value_of_reference (sources, i);
  return unknown_value ();
}
