/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads the tables that jumps and calls go through.

   Unless the record states its size, every entry up to the next boundary
   counts, whatever lies between and wherever in the code it leads.  An entry
   that leads outside the code is a hole, or data behind the table.  A boundary
   may also lie inside a table, and an index may be negative, so entries beyond
   either end count too for as long as they lead to instructions.  */

#include "elf/symtab.h"
#include "indirect/resolver.h"

#include <search.h>
#include <stdlib.h>

typedef enum
{
  TARGET_NONE,
  TARGET_LABEL,
  TARGET_FUNCTION, /* Its entry, here or in another file.  */
  TARGET_DATA,
  TARGET_UNKNOWN
} TargetKind;

bool
is_pointer_table (const Program *program, const Term *term)
{
  if (term->scale != 1 || term->traits & TERM_IS_SELF_RELATIVE)
    return false;
  return term->traits & TERM_HAS_BASE ? term->base == program->image.got
                                      : !term->base;
}

uint64_t
read_entry (const Program *program, const Term *term, uint64_t place)
{
  const Image *image = &program->image;
  Cursor cursor = cursor_at (image, place);
  uint64_t entry = term->traits & TERM_IS_SIGNED
                       ? read_signed (&cursor, term->width)
                       : read_unsigned (&cursor, term->width);
  if (cursor.overrun
      || (!(term->traits & TERM_HAS_BASE) && image->type != ET_EXEC
          && !holds_pointer (image, place, 1, wrap_address (image, entry))))
    return 0;
  if (term->traits & TERM_IS_SELF_RELATIVE)
    entry += place;
  return wrap_address (image, term->base + term->scale * entry);
}

/* Compilers send a case that cannot happen to the very end of the function.
   If another one starts there, the table may as well mean that.  */
static bool
is_impossible_case (const Program *program, const Table *table,
                    uint64_t address)
{
  const Function *before = function_at (program, address - 1);
  const Function *after = function_at (program, address);
  if (!may_belong_together (before, table->user) || before->end != address
      || is_entry (program, address))
    return false;
  if (!table->user->claim)
    return !node_at (program, address)
           && byte_kind_at (program, address) != BYTE_DATA;
  return before == table->user || !may_belong_together (after, table->user)
         || !node_at (program, address);
}

static TargetKind
classify (const Program *program, const Table *table, uint64_t place,
          uint64_t address)
{
  const Image *image = &program->image;
  NodeId id = node_at (program, address);
  if (!address)
    return TARGET_NONE;
  if (is_impossible_case (program, table, address))
    return TARGET_NONE;
  if (node (program, id)->entry == ENTRY_FUNCTION
      || is_external (image, address))
    return TARGET_FUNCTION;
  if (id)
    return TARGET_LABEL;
  /* What lies below the place that the code names is most likely another
   object.  */
  if (place < table->term.table + table->term.bias)
    return TARGET_NONE;

  /* A zero in a table among the code leads to the table itself.  And pointers
     may lie in structures, beside numbers.  */
  if (!code_section_at (image, address) || address == table->term.table
      || address == place
      || (is_pointer_table (program, &table->term)
          && !holds_pointer (image, place, 1, address)
          && !believes_number (program, address, NULL)))
    return TARGET_NONE;
  return byte_kind_at (program, address) == BYTE_INSTRUCTION ? TARGET_UNKNOWN
                                                             : TARGET_DATA;
}

#define FOR_EACH_ENTRY(place, table)                                          \
  for (uint64_t place = (table)->term.table; place < (table)->end;            \
       place += (table)->term.width)

/* Takes in COUNT entries.  Returns true if each leads to an instruction.  */
static bool
survey_entries (Resolver *resolver, Table *table, uint64_t count)
{
  const Program *program = resolver->program;
  const Term *term = &table->term;
  bool is_whole = true;
  if (count > resolver->entry_budget)
    {
      table->has_unknown_target = true;
      return false;
    }
  resolver->entry_budget -= count;
  table->end += count * term->width;
  FOR_EACH_ENTRY (place, table)
  {
    uint64_t address = read_entry (program, term, place);
    TargetKind kind = classify (program, table, place, address);
    bool is_impossible = is_impossible_case (program, table, address);
    table->has_code |= kind != TARGET_NONE || is_impossible;
    table->has_labels |= kind == TARGET_LABEL;
    table->has_functions |= kind == TARGET_FUNCTION;
    table->has_data_target |= kind == TARGET_DATA;
    table->has_unknown_target |= kind == TARGET_UNKNOWN;
    /* Behind a table of a function with hints may lie anything.  */
    bool counts = table->is_stated || !is_hinted (table->user)
                  || place == term->table + term->bias;
    const Function *owner = function_at (program, address);
    bool is_unstated = kind == TARGET_LABEL && !table->is_stated
                       && !states_label (&program->record.hints, address)
                       && may_belong_together (owner, table->user)
                       && is_hinted (owner) == is_hinted (table->user);
    table->has_unstated_target |= counts && (is_impossible || is_unstated);
    is_whole
        &= kind == TARGET_LABEL || kind == TARGET_FUNCTION || is_impossible;
  }
  return is_whole;
}

static void
survey (Resolver *resolver, Table *table)
{
  const Program *program = resolver->program;
  const Term *term = &table->term;
  uint64_t named = term->table + term->bias;
  table->end = term->table;
  if (!section_at (&program->image, named)
      || byte_kind_at (program, named) == BYTE_INSTRUCTION)
    return;
  uint64_t size = next_boundary (resolver, named) - term->table;
  survey_entries (resolver, table,
                  size < term->width ? 1 : size / term->width);
}

Table *
read_stated_table (Resolver *resolver, const Term *term, uint32_t count,
                   const Function *user)
{
  const Image *image = &resolver->program->image;
  Table table = { *term, user, .end = term->table, .is_stated = true };
  if (!count || cursor_at (image, term->table).left / term->width < count
      || !holds_constant_table (resolver->program, term->table)
      || !survey_entries (resolver, &table, count))
    return NULL;
  PUSH (resolver->tables, duplicate (&table, sizeof table));
  return resolver->tables.items[resolver->tables.count - 1];
}

bool
reads_alike (const Image *image, const Term *a, const Term *b)
{
  unsigned traits = TERM_HAS_BASE | TERM_IS_SELF_RELATIVE;
  if (a->width < image->pointer_size)
    traits |= TERM_IS_SIGNED;
  return a->base == b->base && a->width == b->width && a->scale == b->scale
         && !((a->traits ^ b->traits) & traits);
}

Table *
table_around (const Resolver *resolver, uint64_t address)
{
  size_t count = COUNT_UP_TO (resolver->stated, address);
  Table *table = count ? resolver->stated.items[count - 1].table : NULL;
  return table && address < table->end ? table : NULL;
}

Table *
stated_table (const Resolver *resolver, const Term *term)
{
  Table *table = table_around (resolver, term->table);
  return table && table->term.table == term->table
                 && reads_alike (&resolver->program->image, term, &table->term)
             ? table
             : NULL;
}

static int
compare_tables (const void *a, const void *b)
{
  return compare_terms (&((const Table *)a)->term, &((const Table *)b)->term);
}

Table *
find_table (Resolver *resolver, const Term *term, const Function *user)
{
  Table key = { *term, .user = user }, *stated = stated_table (resolver, term);
  if (stated)
    return stated;
  Table **found = tfind (&key, &resolver->table_tree, compare_tables);
  if (found)
    return *found;
  Table *table = duplicate (&key, sizeof key);
  if (!tsearch (table, &resolver->table_tree, compare_tables))
    out_of_memory ();
  PUSH (resolver->tables, table);
  survey (resolver, table);
  return table;
}

/* Compilers fold the lowest case into the address of a table of pointers, so
   what is read may be a neighbour.  Its labels are left to pointers.c.  */
static void
link_entry (Resolver *resolver, const Table *table, uint64_t place)
{
  Program *program = resolver->program;
  uint64_t address = read_entry (program, &table->term, place);
  TargetKind kind = classify (program, table, place, address);
  if (is_pointer_table (program, &table->term) && !table->is_stated
      && (kind == TARGET_LABEL
              ? !may_belong_together (function_at (program, address),
                                      table->user)
              : !is_impossible_case (program, table, address)))
    return;
  PUSH (resolver->explained, place);
  if (kind == TARGET_LABEL)
    add_edge (program, table->dispatcher, node_at (program, address),
              EDGE_NEXT, 0);
  else if (kind == TARGET_FUNCTION)
    hold_address (resolver, address, HELD_SURELY);
}

void
link_table_once (Resolver *resolver, NodeId jump, Table *table)
{
  if (!table->has_code)
    return;
  if (!table->dispatcher)
    {
      table->dispatcher = add_dispatcher (resolver->program, table->user);
      node (resolver->program, table->dispatcher)->insn.target
          = table->term.table;
      FOR_EACH_ENTRY (place, table)
      link_entry (resolver, table, place);
    }
  link_once (resolver->program, jump, table->dispatcher);
}

/* The entries are targets of jumps that are out of sight.  */
static void
hold_entries (Resolver *resolver, const Table *table)
{
  FOR_EACH_ENTRY (place, table)
  {
    uint64_t address = read_entry (resolver->program, &table->term, place);
    if (classify (resolver->program, table, place, address) == TARGET_NONE)
      continue;
    hold_address (resolver, address, HELD_SURELY);
    PUSH (resolver->explained, place);
  }
}

/* Whether TABLE, whose entries compiled code adds to an address and passes on,
   is likely to be no table of labels.  Linux has a table of all its symbols,
   to print their names.  It adds those entries to its first address, and
   subtracts them from its last, which leads into the middle of instructions.
 */
static bool
holds_plain_numbers (const Program *program, const Table *table)
{
  return !table->is_stated && !table->is_called_through
         && has_property (table->user, HINT_COMPILED)
         && (table->has_unknown_target
             || (program->record.is_kernel
                 && is_entry (program, table->term.base)));
}

static bool
is_explained (const Resolver *resolver, size_t count, uint64_t place)
{
  return lists_address (resolver->explained.items, count, sizeof place, place);
}

/* Goes on from PLACE by STEP bytes.  The first SORTED explained places belong
   to the tables as they were first read.  */
static void
read_beyond (Resolver *resolver, const Table *table, uint64_t place, int step,
             size_t sorted)
{
  const Program *program = resolver->program;
  const Section *section
      = section_at (&program->image, table->term.table + table->term.bias);
  for (;
       resolver->entry_budget && section_at (&program->image, place) == section
       && !is_explained (resolver, sorted, place)
       && (!section->is_code || byte_kind_at (program, place) == BYTE_DATA);
       place += step, resolver->entry_budget--)
    {
      Cursor cursor = cursor_at (&program->image, place);
      uint64_t address = read_entry (program, &table->term, place);
      const Function *function = function_at (program, address);
      if (!read_unsigned (&cursor, table->term.width))
        continue;
      if (!node_at (program, address)
          || (function != table->user && function->claim
              && !may_belong_together (function, table->user)))
        return;
      /* The record's size is wrong only if more labels follow that it does not
         account for.  Code with no record, like a PLT entry, is not its.  */
      if (table->is_stated
          && (!function->claim || is_entry (program, address)
              || states_label (&program->record.hints, address)))
        return;
      link_entry (resolver, table, place);
    }
}

void
finish_tables (Resolver *resolver)
{
  Program *program = resolver->program;
  FOR_EACH (item, resolver->tables)
    {
      const Table *table = *item;
      if (is_pointer_table (program, &table->term)
          || !(table->is_called_through
               || (table->is_passed_on && !table->dispatcher)))
        continue;
      if (holds_plain_numbers (program, table))
        note_guess (program, table->user, GUESS_TARGET);
      else
        hold_entries (resolver, table);
    }

  /* Any narrow number leads somewhere near, so there only the boundaries can
     tell.  */
  SORT (resolver->explained);
  size_t sorted = resolver->explained.count;
  FOR_EACH (item, resolver->tables)
    {
      const Table *table = *item;
      int width = table->term.width;
      if (!table->dispatcher || width < 4
          || code_section_at (&program->image, table->term.base))
        continue;
      read_beyond (resolver, table, table->end, width, sorted);
      read_beyond (resolver, table, table->term.table - width, -width, sorted);
    }
  SORT (resolver->explained);
}

static void
keep (void *table)
{
  (void)table;
}

void
free_tables (Resolver *resolver)
{
  tdestroy (resolver->table_tree, keep);
  FOR_EACH (table, resolver->tables)
    free (*table);
  free (resolver->tables.items);
}
