/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads a table by the references in its statements.  */

#include "text/addresses/tables.h"

/* The form of the entry SUM in the table at LABEL.  Return false if it has
   none of those that the record knows.  */
static bool
find_form (const struct listing *listing, const struct sum *sum, size_t label,
           enum table_form *form)
{
  bool is_distance = sum->subtracted != NO_INDEX;
  *form = is_distance                    ? TABLE_FROM_START
          : sum->traits & SUM_GOT_OFFSET ? TABLE_FROM_GOT
                                         : TABLE_OF_ADDRESSES;
  return code_at (listing, sum->added) && !sum->constant
         && !(sum->traits & ~(unsigned)SUM_GOT_OFFSET)
         && (!is_distance || sum->subtracted == label);
}

static bool
add_entries (const struct listing *listing, size_t index, size_t label,
             struct record_table *table)
{
  const struct listed_statement *statement = &listing->statements[index];
  size_t next = statement->first_reference;
  if (statement->directive != DIRECTIVE_INTEGERS)
    return false;
  unsigned width = (unsigned)integer_size (statement->source.name);
  for (struct slice rest = statement->source.arguments; rest.length; next++)
    {
      enum table_form form;
      take_argument (&rest);
      if (next == statement[1].first_reference
          || !find_form (listing, &listing->references[next].sum, label, &form)
          || (table->count && (form != table->form || width != table->width)))
        return false;
      *table = (struct record_table){ table->count + 1, width, form };
    }
  return next == statement[1].first_reference;
}

bool
describe_table (const struct listing *listing, size_t label,
                struct record_table *table)
{
  const struct listed_statement *statements = listing->statements;
  const struct statement *source = &statements[label].source;
  *table = (struct record_table){ 0 };
  if (source->kind != STATEMENT_LABEL || is_digit (slice_at (source->name, 0))
      || slice_at (source->text, 0) == '"'
      || (statements[label].uses & USE_EXPORTED))
    return false;
  for (size_t i = statements[label].next_in_part;
       i != NO_INDEX && !statements[i].is_label
       && statements[i].source.kind != STATEMENT_INSTRUCTION;
       i = statements[i].next_in_part)
    if (statements[i].depth
        || (emits_bytes (statements[i].directive)
            && !add_entries (listing, i, label, table)))
      return false;
  return table->count;
}
