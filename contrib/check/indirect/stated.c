/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Gives the graph the tables and labels that the record states.

   A table is believed if it is read-only and each of its entries leads to an
   instruction.  Its jump then has an edge to each.  That takes nothing away:
   jumps.c still follows the value that the jump goes to, and any case of it
   that is no entry of this table is judged as if there were no hint.  */

#include "elf/symtab.h"
#include "indirect/resolver.h"

#include <stdlib.h>

/* A trap of one byte may lie between the jump and END.  */
static NodeId
find_jump (const Program *program, uint64_t end)
{
  for (unsigned back = 2; back <= ZYDIS_MAX_INSTRUCTION_LENGTH + 1; back++)
    {
      NodeId id = node_at (program, end - back);
      const Insn *insn = &node (program, id)->insn;
      if (insn->kind == INSN_INDIRECT_JUMP && end - insn_end (insn) <= 1)
        return id;
    }
  return 0;
}

static Term
term_of (const Image *image, const TableJump *row)
{
  Term term = {
    .kind = TERM_ENTRY, .table = row->table, .width = row->width, .scale = 1
  };
  if (row->form != TABLE_OF_ADDRESSES)
    {
      term.base = row->form == TABLE_FROM_GOT ? image->got : row->table;
      term.traits = TERM_HAS_BASE | TERM_IS_SIGNED;
    }
  return term;
}

/* A compiler may fold the lowest case into the address of a table.  What lies
   at that address is then anything but a label that no table states.  */
Table *
table_of_jump (Resolver *resolver, NodeId id, const Term *term)
{
  const Program *program = resolver->program;
  size_t count = COUNT_UP_TO (resolver->stated_jumps, id);
  Table *table = node (program, id)->has_stated_table
                     ? resolver->stated_jumps.items[count - 1].table
                     : NULL;
  if (!table || !reads_alike (&program->image, term, &table->term)
      || (table->term.table - term->table) % term->width)
    return find_table (resolver, term, function_of (program, id));

  uint64_t first = read_entry (program, term, term->table);
  bool is_another
      = !table_around (resolver, term->table) && node_at (program, first)
        && !is_entry (program, first)
        && function_at (program, first) == function_of (program, id)
        && !states_label (&program->record.hints, first);
  Table *named = stated_table (resolver, term);
  if (named && named != table)
    link_table_once (resolver, id, named);
  return is_another ? find_table (resolver, term, function_of (program, id))
                    : table;
}

/* Other files can take a label out of a table that they can name.  */
static void
mark_exported_tables (Resolver *resolver)
{
  const Image *image = &resolver->program->image;
  size_t symbols
      = find_symtab (image) ? find_symtab (image) : image->symbol_table;
  size_t count = count_symbols (image, symbols);
  for (size_t i = 1; i < count && resolver->stated.count; i++)
    {
      GElf_Sym symbol;
      const Section *home;
      Table *table = read_symbol (image, symbols, i, &symbol, &home) && home
                             && GELF_ST_BIND (symbol.st_info) != STB_LOCAL
                             && symbol.st_value < home->address + home->size
                         ? table_around (resolver, symbol.st_value)
                         : NULL;
      if (table)
        table->is_passed_on = true;
    }
}

typedef struct
{
  uint64_t table;
  const TableJump *row;
} Use;

/* Several jumps may share a table, but two tables share no byte.  */
static Table *
table_for (Resolver *resolver, const TableJump *row, const Function *user)
{
  Term term = term_of (&resolver->program->image, row);
  uint64_t end = row->table + (uint64_t)row->count * row->width;
  if (table_around (resolver, row->table))
    {
      Table *known = stated_table (resolver, &term);
      return known && known->end == end ? known : NULL;
    }
  Table *table = read_stated_table (resolver, &term, row->count, user);
  if (table)
    PUSH (resolver->stated, (TableKey){ row->table, table });
  return table;
}

void
link_stated_tables (Resolver *resolver)
{
  Program *program = resolver->program;
  VECTOR (Use) uses = { 0 };
  FOR_EACH (row, program->record.hints.table_jumps)
    PUSH (uses, (Use){ row->table, row });
  SORT (uses);
  FOR_EACH (use, uses)
    {
      NodeId jump = find_jump (program, use->row->end);
      Table *table
          = jump && !node (program, jump)->has_stated_table
                ? table_for (resolver, use->row, function_of (program, jump))
                : NULL;
      if (!table)
        continue;
      node (program, jump)->has_stated_table = true;
      PUSH (resolver->stated_jumps, (TableKey){ jump, table });
      link_table_once (resolver, jump, table);
    }
  SORT (resolver->stated_jumps);
  mark_exported_tables (resolver);
  free (uses.items);
}

void
hold_stated_labels (Resolver *resolver)
{
  const Program *program = resolver->program;
  FOR_EACH (label, program->record.hints.labels)
    if (node_at (program, *label))
      hold_address (resolver, *label, HELD_SURELY);
}
