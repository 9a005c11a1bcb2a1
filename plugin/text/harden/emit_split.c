/* SPDX-License-Identifier: GPL-3.0-or-later */
/* `divq (%rdi)' becomes `mov (%rdi), %rcx; lfence; div %rcx'.  A register that
   is borrowed is saved below the red zone meanwhile, with .cfi directives to
   match.  */

#include "text/harden/emit_split.h"

#include "text/harden/spill.h"

/* The scratch register of INSTRUCTION, as wide as the operand that it holds.
 */
static void
write_scratch (const struct cursor *cursor,
               const struct instruction *instruction)
{
  if (instruction->load)
    buffer_add_slice (cursor->out, instruction->destination);
  else if (instruction->rewrite == REWRITE_SPLIT_DIVISION)
    spell_narrow_register (cursor->out, &cursor->dialect, instruction->scratch,
                           instruction->operand_size);
  else
    spell_register (cursor->out, &cursor->dialect, instruction->scratch);
}

static int
word_size (const struct cursor *cursor)
{
  return cursor->dialect.is_64_bit ? 8 : 4;
}

static int
red_zone (const struct cursor *cursor)
{
  return cursor->dialect.is_64_bit ? RED_ZONE_BYTES : 0;
}

static void
write_frame_growth (const struct cursor *cursor,
                    const struct instruction *instruction, int bytes)
{
  if (instruction->spill == SPILL_MOVES_FRAME)
    buffer_printf (cursor->out, "\t.cfi_adjust_cfa_offset %d\n", bytes);
}

/* Move %rsp by BYTES, and keep the flags.  */
static void
write_stack_step (const struct cursor *cursor,
                  const struct instruction *instruction, int bytes)
{
  const char *rsp = (cursor->dialect.is_64_bit ? "%rsp" : "%esp")
                    + !cursor->dialect.register_prefix;
  if (!bytes)
    return;
  if (cursor->dialect.intel)
    buffer_printf (cursor->out, "\tlea\t%s, [%s%+d]\n", rsp, rsp, bytes);
  else
    buffer_printf (cursor->out, "\tlea\t%d(%s), %s\n", bytes, rsp, rsp);
  write_frame_growth (cursor, instruction, -bytes);
}

/* Rule 10 wants this between two accesses.  */
static void
write_access_fence (const struct cursor *cursor)
{
  const struct emitter *emitter = cursor->emitter;
  if (!rules_of (emitter->listing->fragment->policy.mode.base)
           ->fences_accesses)
    return;
  write_fence (cursor, FENCE_ACCESS);
  emitter->tally->fences[FENCE_ACCESS]++;
}

/* How far %rsp steps, besides any push: a vector is stored behind the step. */
static int
spill_step (const struct cursor *cursor, const struct instruction *instruction)
{
  return red_zone (cursor) + (instruction->load ? SSE_REGISTER_BYTES : 0);
}

static void
write_vector_spill (const struct cursor *cursor,
                    const struct instruction *instruction, bool is_store)
{
  struct text_buffer slot = { 0 };
  buffer_puts (&slot, cursor->dialect.intel ? "[" : "(");
  spell_register (&slot, &cursor->dialect, CELL_RSP);
  buffer_puts (&slot, cursor->dialect.intel ? "]" : ")");
  struct slice operands[] = { buffer_slice (&slot), instruction->destination };
  bool is_register_first = is_store != cursor->dialect.intel;
  buffer_puts (cursor->out, "\tmovups\t");
  buffer_add_slice (cursor->out, operands[is_register_first]);
  buffer_puts (cursor->out, ", ");
  buffer_add_slice (cursor->out, operands[!is_register_first]);
  buffer_puts (cursor->out, "\n");
  buffer_free (&slot);
}

static void
write_push_or_pop (const struct cursor *cursor,
                   const struct instruction *instruction, bool is_push)
{
  if (instruction->load)
    {
      write_vector_spill (cursor, instruction, is_push);
      return;
    }
  buffer_puts (cursor->out, is_push ? "\tpush\t" : "\tpop\t");
  spell_register (cursor->out, &cursor->dialect, instruction->scratch);
  buffer_puts (cursor->out, "\n");
  write_frame_growth (cursor, instruction,
                      is_push ? word_size (cursor) : -word_size (cursor));
}

/* The operand of INSTRUCTION, where it lies once any spill has been made.  */
static void
write_operand (const struct cursor *cursor,
               const struct instruction *instruction)
{
  struct slice operand = instruction->operand;
  int shift = spill_step (cursor, instruction)
              + (instruction->load ? 0 : word_size (cursor));
  bool has_offset = slice_at (operand, 0) != '('
                    || slice_has_byte (slice_after (operand, 1), '(');
  if (instruction->is_on_stack && !cursor->dialect.intel)
    buffer_printf (cursor->out, "%d%s", shift, has_offset ? "+" : "");
  buffer_add_slice (cursor->out, operand);
  if (instruction->is_on_stack && cursor->dialect.intel)
    buffer_printf (cursor->out, "+%d", shift);
}

void
emit_split (const struct emitter *emitter, size_t index)
{
  const struct item *item = &emitter->items[index];
  const struct instruction *instruction = &item->instruction;
  struct cursor load = cursor_at (emitter, item->first);
  bool is_branch = instruction->rewrite == REWRITE_SPLIT_BRANCH;
  if (instruction->spill)
    {
      write_stack_step (&load, instruction, -spill_step (&load, instruction));
      write_push_or_pop (&load, instruction, true);
      write_access_fence (&load);
    }
  bool has_suffix = is_branch && !load.dialect.intel && load.dialect.is_64_bit;
  buffer_printf (load.out, "\t%s%s\t",
                 instruction->load ? instruction->load : "mov",
                 has_suffix ? "q" : "");
  if (!load.dialect.intel)
    {
      write_operand (&load, instruction);
      buffer_puts (load.out, ", ");
    }
  write_scratch (&load, instruction);
  if (load.dialect.intel)
    {
      buffer_puts (load.out, ", ");
      write_operand (&load, instruction);
    }
  buffer_puts (load.out, "\n");
  write_fence (&load, emitter->placements[index].inside);

  struct cursor use = cursor_in_place_of (emitter, item);
  buffer_puts (use.out, "\t");
  buffer_add_slice (use.out, ahead_of_operand (emitter, item));
  write_scratch (&use, instruction);
  buffer_add_slice (use.out, slice_between (slice_end (instruction->operand),
                                            slice_end (instruction->body)));
  buffer_puts (use.out, "\n");
  if (instruction->spill)
    {
      write_access_fence (&use);
      write_push_or_pop (&use, instruction, false);
      write_stack_step (&use, instruction, spill_step (&use, instruction));
    }
}
