/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Judges the value that each indirect jump, call and return goes to, and the
   addresses of code that leave the registers.

   A value is understood if each of its cases is a known address, an entry of
   a table, or a pointer that came whole from elsewhere.  Anything else is a
   finding.  One case that is understood does not excuse the others.  */

#include "indirect/resolver.h"
#include "values/solver.h"

#define EPILOGUE_LIMIT 64

static void
report (Program *program, NodeId id, FindingKind kind)
{
  add_finding (program, function_of (program, id),
               node (program, id)->insn.address, kind);
}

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
link_once (Program *program, NodeId from, NodeId to)
{
  FOR_EACH_EDGE_OUT (edge, program, from)
    if (edge->to == to)
      return;
  add_edge (program, from, to, EDGE_PREDICTED, 0);
}

static void
extend (void *context, NodeId id, const Machine *machine)
{
  Resolver *resolver = context;
  Program *program = resolver->program;
  Value target = target_of (program, machine, id);
  FOR_EACH_TERM (term, &target)
  if (term->kind == TERM_ENTRY)
    {
      Table *table = find_table (resolver, term, function_of (program, id));
      if (table->has_code)
        link_once (program, id, table_dispatcher (resolver, table));
    }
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
  bool is_from_got, reaches_data, is_unknown;
} Verdict;

static void
judge_address (Resolver *resolver, NodeId id, const Term *term,
               const Value *target, Verdict *verdict)
{
  Program *program = resolver->program;
  NodeId label = node_at (program, term->base);
  bool calls = is_call (&node (program, id)->insn);
  if (term->traits & TERM_IS_RETURN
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
  const Program *program = resolver->program;
  const Function *user = function_of (program, id);
  Table *table = find_table (resolver, term, user);
  bool holds_pointers = is_pointer_table (program, term);
  bool is_own_base = term->base == term->table && term->traits & TERM_HAS_BASE;
  table->is_called_through |= is_call (&node (program, id)->insn);
  verdict->reaches_data |= table->has_data_target;
  verdict->is_unknown |= table->has_unknown_target;
  verdict->uses_pointer_table |= holds_pointers;
  verdict->reaches_labels |= !is_own_base;
  verdict->may_leave
      |= !table->has_labels || (table->has_functions && !holds_pointers);
  verdict->is_switch |= table->has_code && (is_own_base || holds_pointers);
  if (holds_pointers)
    return;

  /* The program could write any distance into the table.  */
  const Section *section
      = section_at (&program->image, term->table + term->bias);
  verdict->is_computed |= !table->has_code;
  verdict->is_unknown |= table->has_code && !user->claim
                         && section->header.sh_flags & SHF_WRITE
                         && !starts_with (section->name, ".data.rel.ro");
}

/* If all that TERM can be, by the MASK of its index, are entries, holds them
   and returns true.  */
static bool
hold_picked_entries (Resolver *resolver, const Term *term, unsigned mask)
{
  const Program *program = resolver->program;
  if (term->kind != TERM_INDEXED || !mask)
    return false;
  for (unsigned index = 0; index <= mask; index++)
    if (!(index & ~mask)
        && node (program, node_at (program, term->base + index))->entry
               != ENTRY_FUNCTION)
      return false;
  for (unsigned index = 0; index <= mask; index++)
    if (!(index & ~mask))
      hold_address (resolver, term->base + index, HELD_SURELY);
  return true;
}

static Verdict
judge_cases (Resolver *resolver, NodeId id, const Value *target)
{
  const Image *image = &resolver->program->image;
  Verdict verdict = { .is_computed = target->flags & VALUE_COMPUTED,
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
      PUSH (resolver->label_sums, (LabelSum){ id, term->base });
      is_pointer = true;
    }
  /* The large code model finds a function by its distance from the GOT.  */
  else if (term->kind == TERM_INDEXED && term->base == image->got
           && image->long_mode)
    verdict.is_from_got = true;
  else if (term->kind == TERM_INDEXED)
    verdict.is_computed = true;
  else if (term->kind == TERM_NUMBER)
    is_pointer = true;
  else
    verdict.may_leave = true;

  /* The path from a call that never returns into the next case of a switch
     brings registers that mean nothing.  */
  if (verdict.is_switch && target->flags & VALUE_PAST_CALL)
    verdict.is_computed = verdict.is_from_got = is_pointer = false;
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

static void
judge_target (Resolver *resolver, NodeId id, const Machine *machine)
{
  Program *program = resolver->program;
  Value target = target_of (program, machine, id);
  Verdict verdict = judge_cases (resolver, id, &target);
  Node *current = node (program, id);
  bool jumps = current->insn.kind == INSN_INDIRECT_JUMP;
  bool is_claimed = function_of (program, id)->claim;
  if (is_indirect (&current->insn))
    note_sole_target (program, id, &target);
  current->stays_inside
      = !verdict.may_leave && (current->stays_inside || !current->is_judged);
  current->returns = sole_term (&target, TERM_RETURN)
                     && (current->returns || !current->is_judged);
  current->may_be_in_frame |= !machine_is_at_entry_depth (machine);
  current->is_judged = true;

  /* A pointer that is set only on the paths that call it holds leftovers on
     the others.  */
  if (is_call (&current->insn)
      && (target.flags & VALUE_UNKNOWN
          || (target.count && target.terms[0].kind == TERM_ADDRESS)))
    verdict.is_computed = false;

  /* Compiled code may compute a pointer to a function, and call it.  */
  bool may_be_call = (is_claimed || !verdict.is_computed)
                     && (!jumps || machine_is_at_entry_depth (machine));
  verdict.is_computed |= verdict.is_from_got;
  if (verdict.reaches_data)
    report (program, id, FINDING_RUNS_INTO_DATA);
  else if (verdict.is_unknown || (verdict.is_computed && !may_be_call))
    report (program, id, FINDING_UNKNOWN_TARGET);
  else if (verdict.is_computed && jumps)
    PUSH (resolver->open_jumps, (OpenJump){ id, JUMP_COMPUTED });

  if (!jumps || (is_claimed && follows_epilogue (program, id)))
    return;
  if (verdict.uses_pointer_table)
    PUSH (resolver->open_jumps, (OpenJump){ id, JUMP_BY_POINTERS });
  else if (verdict.reaches_labels)
    PUSH (resolver->open_jumps, (OpenJump){ id, JUMP_TO_LABELS });
}

/* How a value leaves the registers.  */
typedef enum
{
  ESCAPE_LEFT_BEHIND, /* In a register that the callee or caller should not
                         read.  */
  ESCAPE_PASSED,
  ESCAPE_STORED
} Escape;

static void
escape_term (Resolver *resolver, NodeId id, const Term *term, Escape how)
{
  Program *program = resolver->program;
  const Function *user = function_of (program, id);
  if (term->kind == TERM_ENTRY && term->traits & TERM_HAS_BASE
      && (term->base == term->table || node_at (program, term->base)
          || term->traits & TERM_IS_SELF_RELATIVE))
    find_table (resolver, term, user)->is_passed_on = true;
  if (term->kind == TERM_ADDRESS && how == ESCAPE_STORED && !user->claim
      && !(term->traits & TERM_IS_GUESS)
      && byte_kind_at (program, term->base) == BYTE_DATA)
    PUSH (resolver->data_stores, id);
  if ((term->kind != TERM_ADDRESS && term->kind != TERM_INDEXED)
      || byte_kind_at (program, term->base) != BYTE_INSTRUCTION
      || term->traits & TERM_IS_FROM_DATA
      || (term->traits & TERM_IS_DISTANCE && user->claim)
      || (term->traits & TERM_IS_GUESS
          && !believes_number (program, term->base, user)))
    return;

  NodeId label = node_at (program, term->base);
  if (term->traits & TERM_IS_OWN
      && (term->kind == TERM_ADDRESS || how != ESCAPE_STORED))
    {
      /* Code takes its own address to say where it is.  */
      if (how == ESCAPE_STORED)
        hold_address (resolver, term->base, HELD_MAYBE);
    }
  else if (term->kind == TERM_ADDRESS)
    {
      if (label || how != ESCAPE_LEFT_BEHIND)
        hold_address (resolver, term->base, HELD_SURELY);
    }
  /* C may point into the bytes of a function, but not jump there.  */
  else if (how != ESCAPE_LEFT_BEHIND && !(term->traits & TERM_IS_GUESS)
           && !is_site (&program->record, term->base)
           && !(user->claim && node (program, label)->entry == ENTRY_FUNCTION))
    PUSH (resolver->label_sums, (LabelSum){ id, term->base });
}

/* Beside other cases, a sum with the address of a function comes from a path
   on which the register means something else, as with a variable that is not
   set there.  */
static bool
is_leftover (const Program *program, NodeId id, const Value *value,
             const Term *term)
{
  if (!(value->flags & (VALUE_UNKNOWN | VALUE_COMPUTED)))
    return false;
  if (term->kind == TERM_INDEXED)
    return term->traits & TERM_IS_FROM_ENTRY || is_entry (program, term->base);
  return term->traits & TERM_IS_FROM_ENTRY && function_of (program, id)->claim;
}

static void
escape (Resolver *resolver, NodeId id, const Value *value, Escape how)
{
  FOR_EACH_TERM (term, value)
  if (!is_leftover (resolver->program, id, value, term)
      && !hold_picked_entries (resolver, term, value->mask))
    escape_term (resolver, id, term, how);
}

static void
escape_registers (Resolver *resolver, NodeId id, const Machine *machine,
                  RegSet passed)
{
  for (unsigned i = 0; i < COUNT_OF (machine->registers); i++)
    escape (resolver, id, &machine->registers[i],
            passed & REG_BIT (i) ? ESCAPE_PASSED : ESCAPE_LEFT_BEHIND);
}

/* What the node puts into memory or into a register that is not followed.  */
static void
escape_stored (Resolver *resolver, NodeId id, const Machine *machine)
{
  const Program *program = resolver->program;
  const Insn *insn = &node (program, id)->insn;
  const Operation *operation = insn->operation;
  Value value;
  if (operation->opcode == OP_ADD || operation->opcode == OP_SUBTRACT)
    {
      if (!operation->stores)
        return;
      value = machine_result (program, machine, id);
    }
  else if (operation->stores
           || effects_of (insn)->results & ~GENERAL_REGS & ~FLAG_REGS)
    value = machine_source (program, machine, id);
  else
    return;
  escape (resolver, id, &value, ESCAPE_STORED);
}

/* Threaded code keeps "&&label - &&base", and later adds the base again.  */
static void
note_subtraction (Resolver *resolver, NodeId id, const Machine *machine)
{
  const Program *program = resolver->program;
  if (node (program, id)->insn.operation->opcode != OP_SUBTRACT
      || !function_of (program, id)->claim)
    return;
  Value amount = machine_source (program, machine, id);
  const Term *term = sole_term (&amount, TERM_ADDRESS);
  if (term && function_at (program, term->base) == function_of (program, id)
      && !is_entry (program, term->base))
    PUSH (resolver->subtracted, term->base);
}

/* GCC lets all computed gotos of a function share one jump, where their cases
   may be more than a value has room for.  */
static void
hold_label_tables (Resolver *resolver, NodeId id, const Machine *machine)
{
  const Program *program = resolver->program;
  Opcode opcode = node (program, id)->insn.operation->opcode;
  if (opcode != OP_ADD && opcode != OP_SUBTRACT && opcode != OP_LEA)
    return;
  Value sum = machine_result (program, machine, id);
  FOR_EACH_TERM (term, &sum)
  if (is_label_plus_entry (program, term))
    escape_term (resolver, id, term, ESCAPE_STORED);
}

static void
inspect (void *context, NodeId id, const Machine *machine)
{
  Resolver *resolver = context;
  Program *program = resolver->program;
  const Insn *insn = &node (program, id)->insn;
  RegSet results = REG_BIT (REGNO_AX) | REG_BIT (REGNO_DX);
  if (!insn->length)
    return;
  note_subtraction (resolver, id, machine);
  hold_label_tables (resolver, id, machine);
  if (is_indirect (insn) || insn->kind == INSN_RETURN)
    judge_target (resolver, id, machine);

  if (is_return (insn))
    escape_registers (resolver, id, machine, results);
  else if (is_call (insn))
    escape_registers (resolver, id, machine, scratch_registers (program));
  else if (insn->kind == INSN_INDIRECT_JUMP ? !node (program, id)->stays_inside
                                            : is_tail_call (program, id))
    {
      escape_registers (resolver, id, machine, scratch_registers (program));
      /* The callee returns to whatever is on top of the stack.  */
      const Slot *top = machine_top (machine);
      if (top && top->value.flags & VALUE_ALTERED
          && machine_is_at_entry_depth (machine))
        report (program, id, FINDING_UNKNOWN_TARGET);
    }
  else if (insn->kind != INSN_NOP)
    escape_stored (resolver, id, machine);
}

void
resolve_jumps (Resolver *resolver)
{
  solve_values (resolver->program,
                &(ValueClient){ extend, inspect, resolver });
  SORT (resolver->subtracted);
  FOR_EACH (sum, resolver->label_sums)
    {
      size_t count = COUNT_UP_TO (resolver->subtracted, sum->label);
      if (!count || resolver->subtracted.items[count - 1] != sum->label)
        report (resolver->program, sum->id, FINDING_UNKNOWN_TARGET);
    }
}
