/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Judges the value that each indirect jump, call and return goes to.

   A value is understood if each of its cases is a known address, an entry of
   a table, or a pointer that came whole from elsewhere.  Anything else is a
   finding.  One case that is understood does not excuse the others.  */

#include "elf/symtab.h"
#include "indirect/resolver.h"
#include "values/solver.h"

#define EPILOGUE_LIMIT 64

/* Where the node goes.  A return usually goes back, which needs no edge.  */
static Value
target_of (const Program *program, const Machine *machine, NodeId id)
{
  if (is_indirect (&node (program, id)->insn))
    return machine_source (program, machine, id);
  /* A 32-bit callee may have popped its arguments, unseen.  */
  const Slot *top = machine_top (machine);
  if (!top
      || (top->is_older_than_call && !program->image.long_mode
          && !machine_is_at_entry_depth (machine)))
    return value_of_term ((Term){ .kind = TERM_RETURN });
  return top->value;
}

static void
extend (void *context, NodeId id, const Machine *machine)
{
  Resolver *resolver = context;
  Program *program = resolver->program;
  Value target = target_of (program, machine, id);
  FOR_EACH_TERM (term, &target)
  if (term->kind == TERM_ENTRY)
    link_table_once (resolver, id, table_of_jump (resolver, id, term));
  else if (term->kind == TERM_ADDRESS && !(term->traits & TERM_IS_RETURN))
    {
      NodeId label = node_at (program, term->base);
      if (label && node (program, label)->entry != ENTRY_FUNCTION)
        link_once (program, id, label);
    }
}

/* What the cases of a target add up to.  */
typedef struct
{
  bool reaches_labels; /* Any that its family holds.  */
  bool uses_pointer_table;
  bool is_switch;   /* One case is a table in the form that compilers use.  */
  bool may_leave;   /* The function.  */
  bool is_computed; /* From numbers and data that are unknown.  */
  bool is_sum;      /* And not only by xor and the like.  */
  bool is_from_got, reaches_data, is_unknown;
} Verdict;

static void
judge_address (Resolver *resolver, NodeId id, const Term *term,
               const Value *target, Verdict *verdict)
{
  Program *program = resolver->program;
  NodeId label = node_at (program, term->base);
  bool calls = is_call (&node (program, id)->insn);
  bool is_data = byte_kind_at (program, term->base) == BYTE_DATA;
  if ((term->traits & TERM_IS_RETURN && !is_data)
      || is_external (&program->image, term->base)
      || node (program, label)->entry == ENTRY_FUNCTION)
    verdict->may_leave = true;
  else if (label && calls)
    {
      mark_entry (program, label, ENTRY_FUNCTION);
      node (program, label)->is_held = true;
    }
  else if (label)
    verdict->reaches_labels = verdict->may_leave = true;
  else if (byte_kind_at (program, term->base) == BYTE_INSTRUCTION)
    verdict->is_unknown = true;
  else if (code_section_at (&program->image, term->base))
    verdict->reaches_data = true;
  /* A variable may start out with anything, and be set before its use.  */
  else if (sole_term (target, TERM_ADDRESS))
    verdict->is_unknown = true;
}

static void
judge_table (Resolver *resolver, NodeId id, const Term *term, Verdict *verdict)
{
  Program *program = resolver->program;
  const Function *user = function_of (program, id);
  Table *table = table_of_jump (resolver, id, term);
  bool holds_pointers = is_pointer_table (program, term);
  bool is_own_base = term->base == term->table && term->traits & TERM_HAS_BASE;
  table->is_called_through |= is_call (&node (program, id)->insn);
  verdict->reaches_data |= table->has_data_target;
  verdict->is_unknown |= table->has_unknown_target;
  verdict->may_leave |= !table->has_labels || table->has_functions;
  verdict->is_switch |= table->has_code && (is_own_base || holds_pointers);
  if (table->has_unstated_target && !is_call (&node (program, id)->insn))
    note_guess (program, user, GUESS_TABLE);
  if (table->is_stated)
    return;

  /* Whatever its size, it has none but the labels that the record states.  */
  verdict->reaches_labels |= !is_own_base || is_hinted (user);
  verdict->uses_pointer_table |= holds_pointers;
  if (holds_pointers)
    return;
  if (!table->has_code)
    {
      verdict->is_computed = verdict->is_sum = true;
      verdict->is_unknown |= code_section_at (&program->image, term->base)
                             && term->traits & TERM_HAS_BASE;
    }
  /* The program could write any distance into the table.  */
  else if (!is_constant (
               section_at (&program->image, term->table + term->bias)))
    {
      verdict->is_unknown |= !user->claim;
      assume_plain_target (program, user, has_property (user, HINT_COMPILED));
    }
}

static Verdict
judge_cases (Resolver *resolver, NodeId id, const Value *target)
{
  Program *program = resolver->program;
  const Image *image = &program->image;
  const Function *user = function_of (program, id);
  Verdict verdict = { .is_computed = target->flags & VALUE_COMPUTED,
                      .is_sum = target->flags & VALUE_SUMMED,
                      .is_unknown = target->flags & VALUE_ALTERED };
  bool is_pointer = target->flags & (VALUE_UNKNOWN | VALUE_COMPUTED);
  FOR_EACH_TERM (term, target)
  if (term->kind == TERM_ADDRESS)
    judge_address (resolver, id, term, target, &verdict);
  else if (term->kind == TERM_ENTRY)
    judge_table (resolver, id, term, &verdict);
  else if (hold_picked_entries (resolver, term, target->mask))
    verdict.may_leave = true;
  else if (term->kind == TERM_INDEXED && code_section_at (image, term->base))
    {
      PUSH (resolver->label_sums, (LabelSum){ id, term->base, true });
      is_pointer = true;
    }
  /* The large code model finds a function by its distance from the GOT.  */
  else if (term->kind == TERM_INDEXED && term->base == image->got
           && image->long_mode)
    verdict.is_from_got = true;
  else if (term->kind == TERM_INDEXED)
    verdict.is_computed = verdict.is_sum = true;
  else if (term->kind == TERM_NUMBER)
    is_pointer = true;
  else
    {
      verdict.may_leave = true;
      verdict.is_unknown
          |= term->kind == TERM_RETURN && !note_return (resolver, id, term);
    }

  /* The path from a call that never returns into the next case of a switch
     brings registers that mean nothing.  The plugin leaves no such path.  */
  if (verdict.is_switch && target->flags & VALUE_PAST_CALL
      && (verdict.is_computed || verdict.is_from_got
          || (is_pointer && !is_hinted (user))))
    {
      verdict.is_computed = verdict.is_from_got = is_pointer = false;
      note_guess (program, user, GUESS_NO_RETURN);
    }
  verdict.reaches_labels |= is_pointer;
  verdict.may_leave |= is_pointer;
  return verdict;
}

/* A jump behind an epilogue is a tail call, in compiled code.  */
static bool
follows_epilogue (const Program *program, NodeId id)
{
  bool popped = false;
  for (int i = 0; i < EPILOGUE_LIMIT; i++)
    {
      Edge edge = only_edge_in (program, id);
      if (!edge.from || edge.kind != EDGE_NEXT)
        break;
      id = edge.from;
      /* -Oz loads a constant with push and pop.  */
      if (node (program, id)->insn.kind == INSN_PUSH)
        return false;
      popped |= node (program, id)->insn.kind == INSN_POP_FRAME;
    }
  return popped;
}

/* Notes the target of an indirect jump or call, if it has only one.  */
static void
note_sole_target (Program *program, NodeId id, const Value *target)
{
  Node *current = node (program, id);
  const Term *term = sole_term (target, TERM_ADDRESS);
  bool agrees
      = !current->is_judged || (term && current->insn.target == term->base);
  current->insn.target = term && agrees ? term->base : 0;
}

/* True if the record says so, and the stack is as that requires.  */
static bool
is_stated_tail_call (const Program *program, NodeId id, const Machine *machine)
{
  return states_tail_call (&program->record.hints,
                           insn_end (&node (program, id)->insn))
         && machine_is_at_entry_depth (machine);
}

/* Code may compute a pointer to a function, or guard one as longjmp does.  But
   where a jump could go to a label, a sum could as well go just beside it.
   False if the node is a finding in any case.  */
static bool
judge_computed (Resolver *resolver, NodeId id, const Machine *machine,
                const Value *target, const Verdict *verdict)
{
  Program *program = resolver->program;
  const Node *current = node (program, id);
  const Function *user = function_of (program, id);
  bool jumps = current->insn.kind == INSN_INDIRECT_JUMP;
  bool is_stated = is_hinted (user);

  /* A pointer that is set only on the paths that call it holds leftovers on
     the others.  */
  bool is_partly_plain
      = is_call (&current->insn)
        && (target->flags & VALUE_UNKNOWN
            || (target->count && target->terms[0].kind == TERM_ADDRESS));
  if (current->has_stated_table
      || (!user->claim && verdict->is_computed && !is_partly_plain)
      || (!is_stated && jumps && !machine_is_at_entry_depth (machine)))
    return false;
  assume_plain_target (program, user, is_stated);
  if (jumps && (verdict->is_sum || !is_stated)
      && !is_stated_tail_call (program, id, machine))
    PUSH (resolver->open_jumps, (OpenJump){ id, JUMP_COMPUTED });
  return true;
}

static void
judge_target (Resolver *resolver, NodeId id, const Machine *machine)
{
  Program *program = resolver->program;
  Value target = target_of (program, machine, id);
  Verdict verdict = judge_cases (resolver, id, &target);
  Node *current = node (program, id);
  const Function *user = function_of (program, id);
  if (is_indirect (&current->insn))
    note_sole_target (program, id, &target);
  current->stays_inside
      = !verdict.may_leave && (current->stays_inside || !current->is_judged);
  current->returns = sole_term (&target, TERM_RETURN)
                     && (current->returns || !current->is_judged);
  current->may_be_in_frame |= !machine_is_at_entry_depth (machine);
  current->is_judged = true;

  if (verdict.reaches_data)
    report_node (program, id, FINDING_RUNS_INTO_DATA);
  else if (verdict.is_unknown
           || ((verdict.is_computed || verdict.is_from_got)
               && !judge_computed (resolver, id, machine, &target, &verdict)))
    report_node (program, id, FINDING_UNKNOWN_TARGET);

  if (current->insn.kind != INSN_INDIRECT_JUMP || !verdict.reaches_labels)
    return;
  JumpKind kind
      = verdict.uses_pointer_table ? JUMP_BY_POINTERS : JUMP_TO_LABELS;
  if (user->claim && follows_epilogue (program, id))
    {
      if (is_stated_tail_call (program, id, machine))
        return;
      if (!is_hinted (user))
        kind = JUMP_BEHIND_EPILOGUE;
    }
  PUSH (resolver->open_jumps, (OpenJump){ id, kind });
}

/* The callee of a tail call returns to whatever is on top of the stack.  */
static bool
has_altered_return (const Machine *machine)
{
  const Slot *top = machine_top (machine);
  if (!top || !machine_is_at_entry_depth (machine))
    return false;
  FOR_EACH_TERM (term, &top->value)
  if (term->kind == TERM_RETURN && term->base)
    return true;
  return top->value.flags & VALUE_ALTERED;
}

static void
inspect (void *context, NodeId id, const Machine *machine)
{
  Resolver *resolver = context;
  Program *program = resolver->program;
  const Insn *insn = &node (program, id)->insn;
  if (!insn->length)
    return;
  if (guesses_got (program, machine, id))
    note_guess (program, function_of (program, id), GUESS_TABLE);
  if (is_indirect (insn) || insn->kind == INSN_RETURN)
    judge_target (resolver, id, machine);
  judge_escapes (resolver, id, machine);
  if (leaves_by_jump (program, id) && !node (program, id)->returns
      && has_altered_return (machine))
    report_node (program, id, FINDING_UNKNOWN_TARGET);
}

void
resolve_jumps (Resolver *resolver)
{
  solve_values (resolver->program,
                &(ValueClient){ extend, inspect, resolver });
}
