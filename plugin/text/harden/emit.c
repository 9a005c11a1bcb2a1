/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writes in assembly text what the core has placed: guards, the stubs that
   core/place/common/stubs.h describes, and string loops.  New code runs with
   the unwind state of the place where it stands.  */

#include "text/harden/emit.h"

#include <string.h>

#include "support/memory.h"
#include "text/harden/emit_split.h"

enum
{
  FIRST_NUMERIC_LABEL = 735350000 /* Beyond any that people write.  */
};

static struct own_label
new_label (const struct cursor *cursor)
{
  return (struct own_label){ recorder_new_label (
                                 cursor->emitter->listing->fragment->recorder),
                             cursor->is_in_block };
}

/* SUFFIX is `f', `b' or `:'.  */
static void
write_label (const struct cursor *cursor, struct own_label label, char suffix)
{
  if (label.is_numeric)
    buffer_printf (cursor->out, "%lu%c\n", FIRST_NUMERIC_LABEL + label.number,
                   suffix);
  else
    buffer_printf (cursor->out, ".Lseses%lu%s\n", label.number,
                   suffix == ':' ? ":" : "");
}

/* This goes after each jump that is added.  */
static void
write_trap (const struct cursor *cursor)
{
  if (traps_own_jumps (&cursor->emitter->listing->fragment->policy,
                       &cursor->dialect))
    buffer_puts (cursor->out, "\t" TRAP "\n");
}

static void
write_jump (const struct cursor *cursor, const char *mnemonic,
            struct own_label label, char direction)
{
  buffer_printf (cursor->out, "\t%s\t", mnemonic);
  write_label (cursor, label, direction);
  if (!strcmp (mnemonic, "jmp"))
    write_trap (cursor);
}

static void
write_line (const struct cursor *cursor, const char *start, struct slice rest)
{
  buffer_puts (cursor->out, "\t");
  buffer_puts (cursor->out, start);
  buffer_add_slice (cursor->out, rest);
  buffer_puts (cursor->out, "\n");
}

static void
write_guard (const struct cursor *cursor, const struct edge_guard *guard,
             enum condition wrong_edge)
{
  for (enum cell cell = 0; cell < CELL_CARRY; cell++)
    if (guard->masks & CELL_BIT (cell))
      {
        buffer_puts (cursor->out, "\t");
        spell_mask (cursor->out, &cursor->dialect, wrong_edge, cell);
        buffer_puts (cursor->out, "\n");
      }
  write_fence (cursor, guard->fence);
}

static void
write_taken_guard (const struct cursor *cursor, size_t branch)
{
  write_guard (cursor, &cursor->emitter->placements[branch].taken,
               negated_condition (cursor->emitter->insns[branch].condition));
}

void
label_guards (struct listing *listing)
{
  for (size_t i = 0; i < listing->item_count; i++)
    if (listing->items[i].labels.is_redirected)
      {
        struct item *target
            = code_at (listing, listing->items[i].target_label);
        if (!target->labels.has_guard_label)
          target->labels.guard_label
              = recorder_new_label (listing->fragment->recorder);
        target->labels.has_guard_label = true;
      }
}

void
label_stubs (struct emitter *emitter)
{
  emitter->stubs = allocate (emitter->count, sizeof *emitter->stubs);
  for (size_t i = 0; i < emitter->count; i++)
    if (has_stub_at_target (&emitter->placements[i]))
      {
        struct cursor cursor = cursor_at (emitter, emitter->items[i].first);
        emitter->stubs[emitter->insns[i].target]
            = (struct stub_label){ true, i, new_label (&cursor) };
      }
}

/* The stub stands after the labels of its target, so every other way there
   jumps over it.  */
static void
write_stub (const struct cursor *cursor, const struct stub_label *stub)
{
  bool has_others
      = cursor->emitter->placements[stub->branch].stub == STUB_BEFORE_TARGET;
  struct own_label past = new_label (cursor);
  if (has_others)
    write_jump (cursor, "jmp", past, 'f');
  write_label (cursor, stub->label, ':');
  write_taken_guard (cursor, stub->branch);
  if (has_others)
    write_label (cursor, past, ':');
}

/* Write the labels that lead to the guards of ITEM.  The check that seses-as
   makes of its own work lets a table name a guard only where it finds a label
   .Lseses_entryN, which says that this was meant.  Likewise it takes a label
   .Lseses_apartN for a guard to part a site from a call or store.  */
static void
write_entry_labels (const struct cursor *cursor, const struct item *item)
{
  const struct listing *listing = cursor->emitter->listing;
  bool is_meant = item->is_entered
                  || (item->layout.is_measured_to
                      && item->instruction.facts.entry_unsafe);
  for (size_t i = item->lead; i < item->first;
       i = listing->statements[i].next_in_part)
    {
      const struct listed_statement *label = &listing->statements[i];
      if (!label->is_label || (label->uses & USE_SITE))
        continue;
      is_meant |= (label->uses & (USE_ENTRY | USE_ENDS_RANGE))
                  && !(label->uses & USE_FUNCTION);
      if (i > item->guard_slot && (label->uses & USE_ENTRY)
          && !item->layout.is_frozen)
        {
          cursor->emitter->edits[i].drops_statement = true;
          buffer_add_slice (cursor->out, label->source.text);
          buffer_puts (cursor->out, "\n");
        }
    }
  if (is_meant && listing->machine_code)
    buffer_printf (cursor->out, ".Lseses_entry%lu:\n",
                   new_label (cursor).number);
  if (item->labels.leaves_previous && !cursor->is_in_block
      && (listing->machine_code || owns_local_labels (listing))
      && listing->fragment->author != BY_COMPILER)
    buffer_printf (cursor->out, ".Lseses_apart%lu:\n",
                   new_label (cursor).number);
  if (item->labels.has_guard_label)
    write_label (cursor, (struct own_label){ item->labels.guard_label, false },
                 ':');
}

void
emit_bound (const struct emitter *emitter, size_t index)
{
  const struct item *item = &emitter->items[index];
  if (!item->layout.bounded_element)
    return;
  struct slice name
      = emitter->listing->statements[item->layout.bounded_element - 1]
            .source.name;
  buffer_printf (&emitter->edits[item->padding_slot].lines,
                 "\t.org\t%.*s + %llu, 0xcc\n", (int)name.length, name.start,
                 item->alignment);
}

void
emit_before (const struct emitter *emitter, size_t index)
{
  struct cursor cursor = cursor_at (emitter, emitter->items[index].guard_slot);
  const struct placement *placement = &emitter->placements[index];
  write_entry_labels (&cursor, &emitter->items[index]);
  if (emitter->stubs[index].exists)
    write_stub (&cursor, &emitter->stubs[index]);
  write_fence (&cursor, placement->before);
  if (placement->inside == FENCE_RETURN)
    write_return_guards (&cursor);
}

static void
write_retargeted (const struct cursor *cursor, const struct item *item,
                  struct own_label label, char direction)
{
  buffer_puts (cursor->out, "\t");
  buffer_add_slice (cursor->out, ahead_of_operand (cursor->emitter, item));
  write_label (cursor, label, direction);
}

static struct own_label
guard_label_of_target (const struct listing *listing, const struct item *jump)
{
  return (struct own_label){
    code_at (listing, jump->target_label)->labels.guard_label, false
  };
}

static void
write_detour (const struct emitter *emitter, size_t index)
{
  const struct item *item = &emitter->items[index];
  enum condition condition = emitter->insns[index].condition;
  struct cursor cursor = cursor_in_place_of (emitter, item);
  struct own_label past = new_label (&cursor);
  if (condition != CONDITION_OTHER)
    {
      buffer_printf (cursor.out, "\tj%s\t",
                     condition_suffix (negated_condition (condition)));
      write_label (&cursor, past, 'f');
    }
  else
    {
      struct own_label taken = new_label (&cursor);
      write_retargeted (&cursor, item, taken, 'f');
      write_jump (&cursor, "jmp", past, 'f');
      write_label (&cursor, taken, ':');
    }
  write_taken_guard (&cursor, index);
  if (item->labels.is_redirected)
    write_jump (&cursor, "jmp", guard_label_of_target (emitter->listing, item),
                'f');
  else
    {
      write_line (&cursor, "jmp\t", item->instruction.operand);
      write_trap (&cursor);
    }
  write_label (&cursor, past, ':');
}

/* loope counts and tests just as repe does, and leaves the flags alone.  */
static void
write_string_loop (const struct emitter *emitter, size_t index)
{
  const struct item *item = &emitter->items[index];
  unsigned prefixes = item->instruction.prefixes;
  for (size_t i = item->first; i < item->end; i++)
    emitter->edits[i].drops_statement = true;
  struct cursor cursor = cursor_in_place_of (emitter, item);
  bool is_narrow = cursor.dialect.is_64_bit && prefixes & PREFIX_ADDRESS_SIZE;
  struct own_label head = new_label (&cursor), past = new_label (&cursor);

  write_jump (&cursor,
              cursor.dialect.is_64_bit && !is_narrow ? "jrcxz" : "jecxz", past,
              'f');
  write_label (&cursor, head, ':');
  write_fence (&cursor, emitter->placements[index].each_round);
  write_line (&cursor, is_narrow ? "addr32 " : "", item->instruction.body);
  write_fence (&cursor, emitter->placements[index].inside);
  buffer_puts (cursor.out, is_narrow ? "\taddr32" : "");
  write_jump (&cursor, prefixes & PREFIX_REPE ? "loope" : "loopne", head, 'b');
  write_label (&cursor, past, ':');
}

void
emit_in_place (const struct emitter *emitter, size_t index)
{
  const struct item *item = &emitter->items[index];
  const struct placement *placement = &emitter->placements[index];
  const struct insn_facts *insn = &emitter->insns[index];
  const struct policy *policy = &emitter->listing->fragment->policy;
  bool is_split
      = (insn->traits & INSN_SPLITS) && placement->inside != FENCE_NONE;
  bool code_grows = policy->cfi || policy->mode.base != LEVEL_NONE;
  if (is_split && (insn->traits & INSN_REPEATS))
    write_string_loop (emitter, index);
  else if (!item->instruction.operand.length)
    return;
  else if (is_split)
    emit_split (emitter, index);
  else if (has_stub_at_target (placement))
    {
      struct cursor cursor = cursor_in_place_of (emitter, item);
      write_retargeted (&cursor, item, emitter->stubs[insn->target].label,
                        insn->target <= index ? 'b' : 'f');
    }
  else if (placement->stub == STUB_BESIDE_BRANCH
           || ((insn->traits & INSN_SHORT_RANGE) && code_grows))
    write_detour (emitter, index);
  else if (item->labels.is_redirected)
    {
      struct cursor cursor = cursor_in_place_of (emitter, item);
      write_retargeted (&cursor, item,
                        guard_label_of_target (emitter->listing, item), 'f');
    }
}

/* The .cfi directives after an instruction tell what it did, so they stay next
   to it.  */
void
emit_after (const struct emitter *emitter, size_t index)
{
  const struct edge_guard *guard = &emitter->placements[index].next;
  size_t slot = emitter->items[index].end;
  if (emitter->placements[index].traps)
    buffer_puts (&emitter->edits[slot].lines, "\t" TRAP "\n");
  if (!has_code (guard))
    return;
  const struct listed_statement *statements = emitter->listing->statements;
  while (statements[slot].directive == DIRECTIVE_CFI
         && !slice_is (statements[slot].source.name, ".cfi_endproc"))
    slot++;
  struct cursor cursor = cursor_at (emitter, slot);
  write_guard (&cursor, guard, emitter->insns[index].condition);
}
