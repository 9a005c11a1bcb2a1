/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A call, jump or division through memory loads and transmits at once.  It is
   split in two, with a fence between, where a register is free to hold the
   value: one that is dead on every path onward, or that the user has given up.
   An integer division comes back, so it can also borrow one.  Other slow
   arithmetic may have its own destination to spare, and that of SSE can borrow
   a vector register.  */

#include <stdlib.h>

#include "support/memory.h"
#include "text/harden/harden.h"
#include "text/harden/liveness.h"
#include "text/harden/spill.h"
#include "text/listing/symbols.h"

/* The ABI lets a call of another object's function clobber %r11, as the PLT
   does.  Handwritten code is held to that only if it has no use for %r11.  */
static bool
is_r11_unused (const struct listing *listing)
{
  if (listing->fragment->author != BY_HAND_IN_FILE)
    return listing->fragment->author == BY_COMPILER;
  for (size_t i = 0; i < listing->item_count; i++)
    {
      const struct insn_facts *facts = &listing->items[i].instruction.facts;
      if (facts->inputs != ALL_CELLS && facts->written != ALL_BUT_RSP
          && (facts->inputs | facts->written | facts->sensitive)
                 & CELL_BIT (CELL_R11))
        return false;
    }
  return !slice_contains (
      slice_between (listing->blanked,
                     listing->blanked + listing->text.length),
      "r11");
}

static bool
is_slow_from_memory (const struct instruction *instruction)
{
  return instruction->gap == GAP_DIVISION_FROM_MEMORY
         && is_slow_arithmetic (mnemonic_name (instruction->body));
}

static bool
can_be_split (const struct item *item)
{
  const struct instruction *instruction = &item->instruction;
  if (!instruction->operand.length || item->layout.keeps_size
      || item->layout.is_frozen || item->labels.is_named_exactly)
    return false;
  if (instruction->gap == GAP_DIVISION_FROM_MEMORY)
    return (instruction->operand_size || is_slow_from_memory (instruction))
           && instruction->form != FORM_UNKNOWN && !instruction->prefixes
           && item->end == item->first + 1;

  /* notrack and bnd stay with the branch.  Any other prefix is the load's.  */
  return instruction->gap == GAP_BRANCH_THROUGH_MEMORY
         && (instruction->facts.traits & INSN_INDIRECT)
         && !(instruction->prefixes & ~(PREFIX_PRESENT | PREFIX_REPNE));
}

/* The registers that could hold the operand of ITEM.  */
static cell_set
usable_registers (const struct listing *listing, const struct item *item)
{
  const struct instruction *instruction = &item->instruction;
  cell_set usable = SCRATCH_CELLS;
  if (!listing->statements[item->first].dialect.is_64_bit)
    usable
        &= CELL_BIT (instruction->operand_size == 1 ? CELL_RSP : CELL_R8) - 1;
  if (is_slow_from_memory (instruction))
    usable &= ~instruction->facts.inputs;
  else if (instruction->gap == GAP_DIVISION_FROM_MEMORY)
    usable &= ~(CELL_BIT (CELL_RAX) | CELL_BIT (CELL_RDX));
  return usable;
}

static void
split (struct instruction *instruction, cell_set free)
{
  instruction->rewrite = instruction->gap == GAP_DIVISION_FROM_MEMORY
                             ? REWRITE_SPLIT_DIVISION
                             : REWRITE_SPLIT_BRANCH;
  instruction->gap = NO_GAP;
  instruction->scratch = (enum cell)__builtin_ctzll (free);
  if (instruction->rewrite == REWRITE_SPLIT_DIVISION)
    instruction->facts.written |= CELL_BIT (instruction->scratch);
}

static bool
has_watched_label (const struct listing *listing, const struct item *item)
{
  for (size_t i = item->lead; i < item->first;
       i = listing->statements[i].next_in_part)
    if (listing->statements[i].uses & USE_BOUNDS_RANGE)
      return true;
  return item->labels.site_span != 0;
}

/* Between two labels that the program can see, a handler may stop the code at
   any instruction and resume it elsewhere, with every register as it was.  A
   kernel's sites are single instructions.  */
static bool *
find_watched (const struct listing *listing)
{
  bool *is_watched = allocate (listing->item_count, sizeof *is_watched);
  size_t last = NO_INDEX;
  for (size_t i = 0;
       i < listing->item_count && !listing->fragment->policy.is_kernel; i++)
    {
      const struct item *item = &listing->items[i];
      if (has_watched_label (listing, item))
        {
          while (last < i)
            is_watched[last++] = true;
          last = i;
        }
      else if (item->starts_routine)
        last = NO_INDEX;
    }
  return is_watched;
}

/* For each item, whether it bears a name that is kept from the PLT.  */
static bool *
find_hidden (const struct listing *listing)
{
  bool *is_hidden = allocate (listing->item_count, sizeof *is_hidden);
  for (size_t i = 0; i < listing->statement_count; i++)
    {
      const struct statement *statement = &listing->statements[i].source;
      if (!slice_is_any (statement->name, ".hidden .internal"))
        continue;
      for (struct slice names = statement->arguments; names.length;)
        {
          const struct item *item = code_at (
              listing, evaluate (listing, i, take_argument (&names)).added);
          if (item)
            is_hidden[item - listing->items] = true;
        }
    }
  return is_hidden;
}

/* What is worked out once a text turns out to have a fused instruction.  */
struct splitter
{
  const struct listing *listing;
  cell_set *maybe_live, *surely_live;
  bool *is_watched, *is_hidden;
  enum spill *spills;
  bool is_r11_unused;
  cell_set unused_clobbers;
};

/* What an asm statement gives up and never names holds nothing, unless one
   call leaves it for another.  */
static cell_set
find_unused_clobbers (const struct listing *listing)
{
  cell_set unused = listing->fragment->overwritten;
  size_t calls = 0;
  for (size_t i = 0; i < listing->item_count; i++)
    {
      const struct item *item = &listing->items[i];
      const struct insn_facts *facts = &item->instruction.facts;
      calls += facts->control == CONTROL_CALL;
      if (item->kind == ITEM_INSTRUCTION)
        unused &= ~(facts->written | facts->inputs);
      if (item->has_label || item->target_label != NO_INDEX)
        return 0;
    }
  return calls <= 1 ? unused : 0;
}

static struct splitter
new_splitter (const struct listing *listing)
{
  return (
      struct splitter){ .listing = listing,
                        .maybe_live = find_live_registers (listing, ALL_CELLS),
                        .surely_live = find_live_registers (listing, 0),
                        .is_watched = find_watched (listing),
                        .is_hidden = find_hidden (listing),
                        .spills = find_spills (listing),
                        .is_r11_unused = is_r11_unused (listing),
                        .unused_clobbers = find_unused_clobbers (listing) };
}

/* Whether ITEM is the jump of a stub that dispatches to a function:

       add:    mov  functions@GOTPCREL(%rip), %rax
               jmp  *8(%rax)

   Callers reach the stub through the PLT, so they pass nothing in %r11.  A
   stub that changes no register may have promised to keep them all.  */
static bool
is_dispatch (const struct splitter *splitter, const struct item *item)
{
  const struct listing *listing = splitter->listing;
  const struct item *first = &listing->items[item->routine];
  const unsigned uses = USE_EXPORTED | USE_VISIBLE | USE_FUNCTION;
  if ((first->label_uses & ~USE_WEAK) != uses
      || splitter->is_hidden[item->routine]
      || item != first + 1 + slice_starts (first->instruction.body, "endbr")
      || item->has_label || listing->fragment->policy.is_kernel
      || item->instruction.facts.control != CONTROL_JUMP)
    return false;
  const struct instruction *load = &item[-1].instruction;
  struct sum table
      = evaluate (listing, item[-1].end - 1,
                  slice_after (load->body, leading_name (load->body).length));
  return (table.traits & SUM_OUTSIDE_SYMBOL) && !names_place (&table)
         && (load->form == FORM_ADDRESS || (table.traits & SUM_GOT_SLOT))
         && !(load->facts.traits & INSN_SWITCHES_STACK)
         && (load->facts.written & item->instruction.facts.sensitive);
}

/* A register that is seen to be read later is not taken, whoever offers.  */
static cell_set
free_registers (const struct splitter *splitter, size_t index)
{
  const struct listing *listing = splitter->listing;
  const struct item *item = &listing->items[index];
  cell_set usable = usable_registers (listing, item);
  cell_set marked = listing->statements[item->first].marks.scratch;
  cell_set offered = (marked ? marked : listing->fragment->scratch)
                     & ~splitter->surely_live[index];
  if (splitter->is_r11_unused
      && item->instruction.gap == GAP_BRANCH_THROUGH_MEMORY
      && (slice_contains (item->instruction.operand, "@gotpcrel")
          || (!offered && is_dispatch (splitter, item))))
    offered = CELL_BIT (CELL_R11);
  cell_set dead = ~splitter->maybe_live[index] | splitter->unused_clobbers;
  if ((usable & offered) || splitter->is_watched[index])
    return usable & offered;
  return usable & dead;
}

/* A segment's name would have to stay ahead of what is added to an operand on
   the stack.  */
static void
split_by_spilling (const struct splitter *splitter, size_t index,
                   struct instruction *instruction, enum cell borrowed)
{
  bool is_on_stack = instruction->facts.sensitive & CELL_BIT (CELL_RSP);
  if (instruction->gap != GAP_DIVISION_FROM_MEMORY
      || splitter->spills[index] == SPILL_NONE || splitter->is_watched[index]
      || (is_on_stack && slice_has_byte (instruction->operand, ':')))
    return;
  split (instruction, CELL_BIT (borrowed));
  instruction->spill = splitter->spills[index];
  instruction->is_on_stack = is_on_stack;
  instruction->facts.sensitive |= CELL_BIT (CELL_RSP);
}

/* The move that loads the operand of NAME into a borrowed register.  These
   read their destination, and no move of SSE changes the upper half of a %ymm.
 */
static const char *
borrowing_load_for (struct slice name)
{
  return slice_is_any (name, "divss sqrtss")  ? "movss"
         : slice_is (name, "divsd")           ? "movsd"
         : slice_is_any (name, "divps divpd") ? "movaps"
                                              : NULL;
}

static void
split_by_borrowing (const struct splitter *splitter, size_t index,
                    struct item *item, cell_set destination)
{
  struct instruction *instruction = &item->instruction;
  bool takes_second = destination == CELL_BIT (CELL_VECTOR);
  const char *name = takes_second ? "%xmm1" : "%xmm0";
  split_by_spilling (splitter, index, instruction, CELL_VECTOR + takes_second);
  if (!instruction->spill)
    return;
  instruction->load = borrowing_load_for (leading_name (instruction->body));
  instruction->destination = slice_of (
      name
      + !splitter->listing->statements[item->first].dialect.register_prefix);
}

/* The move that loads the operand of NAME, and changes nothing in a register
   that NAME would not overwrite.  */
static const char *
load_for (struct slice name)
{
  static const struct
  {
    const char *names, *load;
  } loads[]
      = { { "pdep pdepl pdepq pext pextl pextq", "mov" },
          { "sqrtsd", "movlpd" },
          { "sqrtps sqrtpd", "movaps" },
          { "vdivsh vsqrtsh", "vmovsh" },
          { "vdivss vsqrtss", "vmovss" },
          { "vdivsd vsqrtsd", "vmovsd" },
          { "vdivph vdivps vdivpd vsqrtph vsqrtps vsqrtpd", "vmovups" } };
  for (size_t i = 0; i < sizeof loads / sizeof *loads; i++)
    if (slice_is_any (name, loads[i].names))
      return loads[i].load;
  return NULL;
}

/* A mask may keep part of the destination and hide a fault, and a broadcast
   needs another load.  No other vector register can be shown to be free.  */
static void
split_slow_arithmetic (const struct splitter *splitter, size_t index,
                       struct item *item)
{
  struct instruction *instruction = &item->instruction;
  struct slice body = instruction->body;
  const char *load = load_for (leading_name (body));
  if ((!load && !borrowing_load_for (leading_name (body)))
      || slice_has_byte (body, '{') || slice_contains (body, "bcst"))
    return;
  struct operands operands;
  parse_operands (slice_after (body, leading_name (body).length),
                  &splitter->listing->statements[item->first].dialect,
                  &operands);
  const struct operand *destination = &operands.at[0];
  instruction->operand_size = destination->reg.width;
  if (!load)
    split_by_borrowing (splitter, index, item, destination->reg.cell);
  else if (destination->reg.cell && !splitter->is_watched[index]
           && (operands.count == 2
               || destination->reg.cell != operands.at[1].reg.cell))
    {
      split (instruction, destination->reg.cell);
      instruction->load = load;
      instruction->destination = destination->text;
    }
  else if (destination->reg.class == REGISTER_GENERAL
           && free_registers (splitter, index))
    split (instruction, free_registers (splitter, index));
}

/* With no LVI, what is loaded directly behind a barrier is the true value.  So
   a poison level needs no split.  */
static void
settle_by_barrier (const struct listing *listing, struct item *item)
{
  struct instruction *instruction = &item->instruction;
  bool is_fused = instruction->gap == GAP_DIVISION_FROM_MEMORY
                  || (instruction->gap == GAP_BRANCH_THROUGH_MEMORY
                      && (instruction->facts.traits & INSN_INDIRECT));
  if (!is_fused
      || !is_poison_level (guaranteed_level (listing->fragment->policy.mode)))
    return;
  instruction->gap = NO_GAP;
  instruction->facts.traits |= INSN_WANTS_LFENCE;
}

void
split_fused_instructions (struct listing *listing)
{
  struct splitter splitter = { 0 };
  for (size_t i = 0; i < listing->item_count; i++)
    {
      struct item *item = &listing->items[i];
      if (is_slow_from_memory (&item->instruction))
        settle_by_barrier (listing, item);
      if (!can_be_split (item)
          || listing->statements[item->first].marks.is_fenced_by_hand)
        continue;
      if (!splitter.listing)
        splitter = new_splitter (listing);
      cell_set registers = free_registers (&splitter, i);
      if (is_slow_from_memory (&item->instruction))
        split_slow_arithmetic (&splitter, i, item);
      else if (registers)
        split (&item->instruction, registers);
      else
        split_by_spilling (&splitter, i, &item->instruction, CELL_RCX);
    }
  for (size_t i = 0; i < listing->item_count; i++)
    settle_by_barrier (listing, &listing->items[i]);
  free (splitter.maybe_live);
  free (splitter.surely_live);
  free (splitter.is_watched);
  free (splitter.is_hidden);
  free (splitter.spills);
}
