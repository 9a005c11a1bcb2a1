/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Interprets the few instructions that move addresses or add to them.  Any
   other is taken, by its facts, to derive all that it writes from all that it
   reads.  */

#include "text/addresses/step.h"

#include "text/listing/symbols.h"

/* An instruction with its operands, the destination first.  */
struct operation
{
  const struct step *step;
  size_t statement;
  struct operands operands;
};

void
note_fate (const struct step *step, struct value value, unsigned traits)
{
  if (step->is_final && (value.kinds & VALUE_CODE))
    spread_fate (&step->sources->origins, value.origin,
                 (struct fate){ traits, value.low, value.high, value.stride });
}

/* Note TRAITS of the addresses in VALUE as they are, and not of its range.  */
static void
note_use (const struct step *step, struct value value, unsigned traits)
{
  if (step->is_final)
    spread_fate (&step->sources->origins, value.origin,
                 (struct fate){ .traits = traits });
}

void
note_escape (const struct step *step, struct value value)
{
  if (!step->is_final || !(value.kinds & VALUE_CODE))
    return;
  add_input (&step->sources->origins, step->sources->escaped, value.origin);
  if (value.kinds & VALUE_STEPPED)
    note_fate (step, value, FATE_ESCAPES);
  else
    note_use (step, value, FATE_ESCAPES);
}

static size_t
index_of (cell_set cell)
{
  size_t index = (size_t)__builtin_ctzll (cell);
  return index < OTHER_REGISTERS ? index : OTHER_REGISTERS;
}

static void
set_register (const struct step *step, size_t index, struct value value)
{
  struct value *reg = &step->state->values[index];
  if (index == OTHER_REGISTERS)
    value = is_followed (value) ? either (step->merger, *reg, value) : *reg;
  else if (index == CELL_RSP && value.kinds != VALUE_STACK)
    value = derived_from (address_value (VALUE_STACK, NO_ORIGIN));
  *reg = value;
}

/* A loop that copies or sums the code has no bounds, and works however the
   code grows.  An access at a known distance does not.  */
static void
note_access (const struct step *step, struct value address)
{
  if (address.low != FAR_BELOW && address.high != FAR_ABOVE)
    note_fate (step, address, FATE_ACCESSED);
}

static struct value
load (const struct step *step, struct value address)
{
  note_access (step, address);
  struct value value = { 0 };
  bool has_entries = step->sources->origins.all[address.origin].first_input;
  if ((address.kinds & VALUE_POINTER) && address.origin && has_entries)
    value = address_value (
        (address.kinds & VALUE_TABLE ? VALUE_CODE : 0)
            | (address.kinds & VALUE_DISTANCE_TABLE ? VALUE_DISTANCE : 0),
        address.origin);
  if (address.kinds & VALUE_STACK)
    value = either (step->merger, value,
                    load_from_stack (step->merger, step->state, address));
  if (!value.kinds || (address.kinds & ~(VALUE_POINTER | VALUE_STACK)))
    value = either (step->merger, value, unknown_value ());
  return value;
}

static void
store (const struct step *step, struct value address, struct value value)
{
  note_access (step, address);
  if (address.kinds & VALUE_STACK)
    store_on_stack (step->merger, step->state, address, value);
  if (address.kinds != VALUE_STACK)
    note_escape (step, value);
}

static struct sum
sum_at (const struct operation *operation, size_t index)
{
  return evaluate (operation->step->sources->listing, operation->statement,
                   operation->operands.at[index].text);
}

/* A distance is completed by its base before an index is added.  */
static struct value
address_in (const struct operation *operation, const struct sum *sum)
{
  const struct step *step = operation->step;
  struct value address
      = value_of_sum (step->sources, operation->statement, sum);
  bool is_constant = is_exact (address, VALUE_NUMBER);
  struct value terms[MAX_SUM_REGISTERS];
  for (unsigned i = 0; i < sum->register_count; i++)
    terms[i]
        = product_of (step->state->values[index_of (sum->registers[i].cell)],
                      sum->registers[i].scale);
  if (sum->register_count == 2 && (is_constant || terms[1].origin))
    {
      struct value first = terms[1];
      terms[1] = terms[0];
      terms[0] = first;
    }
  for (unsigned i = 0; i < sum->register_count; i++)
    address = i == 0 && is_constant && !sum->constant
                  ? terms[0]
                  : sum_of (step->merger, address, terms[i]);
  return sum->traits & SUM_SEGMENT ? unknown_value () : address;
}

static struct value
address_at (const struct operation *operation, size_t index)
{
  struct sum sum = sum_at (operation, index);
  return sum.traits & SUM_GOT_SLOT ? unknown_value ()
                                   : address_in (operation, &sum);
}

static struct value
read_operand (const struct operation *operation, size_t index)
{
  const struct step *step = operation->step;
  const struct operand *operand = &operation->operands.at[index];
  if (operand->kind == OPERAND_REGISTER)
    {
      if (!operand->reg.cell)
        return unknown_value ();
      struct value value = step->state->values[index_of (operand->reg.cell)];
      bool is_narrow
          = operand->reg.class == REGISTER_GENERAL && operand->reg.width < 4;
      return is_narrow ? derived_from (value) : value;
    }
  struct sum sum = sum_at (operation, index);
  if (operand->kind == OPERAND_IMMEDIATE || (sum.traits & SUM_GOT_SLOT))
    return value_of_sum (step->sources, operation->statement, &sum);
  return load (step, address_in (operation, &sum));
}

static void
write_operand (const struct operation *operation, size_t index,
               struct value value)
{
  const struct step *step = operation->step;
  const struct operand *operand = &operation->operands.at[index];
  if (is_memory (operand))
    store (step, address_at (operation, index), value);
  if (operand->kind != OPERAND_REGISTER || !operand->reg.cell)
    return;
  size_t reg = index_of (operand->reg.cell);
  if (operand->reg.class == REGISTER_GENERAL && operand->reg.width < 4)
    value = derived_from (
        either (step->merger, step->state->values[reg], value));
  set_register (step, reg,
                operand->reg.width == 4 ? truncated (value) : value);
}

static void
move_stack_pointer (const struct step *step, int words)
{
  const struct listing *listing = step->sources->listing;
  int size = listing->statements[step->item->first].dialect.is_64_bit ? 8 : 4;
  struct value *rsp = &step->state->values[CELL_RSP];
  *rsp = sum_of (step->merger, *rsp, constant_value (words * size));
}

void
push_value (const struct step *step, struct value value)
{
  move_stack_pointer (step, -1);
  store (step, step->state->values[CELL_RSP], value);
}

static struct value
pop_value (const struct step *step)
{
  struct value value = load (step, step->state->values[CELL_RSP]);
  store (step, step->state->values[CELL_RSP], unknown_value ());
  move_stack_pointer (step, 1);
  return value;
}

/* Whether NAME is one of STEMS, with or without a suffix for its size.  */
static bool
is_named (struct slice name, const char *stems)
{
  struct slice stem = { name.start, name.length - 1 };
  return slice_is_any (name, stems)
         || (slice_is_any (slice_after (name, stem.length), "b w l q")
             && slice_is_any (stem, stems));
}

static bool
step_stack (const struct operation *operation, struct slice name)
{
  const struct step *step = operation->step;
  size_t count = operation->operands.count;
  if (count == 1 && is_named (name, "push"))
    push_value (step, read_operand (operation, 0));
  else if (count == 1 && is_named (name, "pop"))
    write_operand (operation, 0, pop_value (step));
  else if (is_named (name, "pushf pushfd"))
    push_value (step, unknown_value ());
  else if (is_named (name, "popf popfd"))
    pop_value (step);
  else if (is_named (name, "leave"))
    {
      set_register (step, CELL_RSP, step->state->values[CELL_RBP]);
      set_register (step, CELL_RBP, pop_value (step));
    }
  else
    return false;
  return true;
}

/* The new value of the first of two operands, or that of no path.  */
static struct value
compute (const struct operation *operation, struct slice name)
{
  struct merger merger = operation->step->merger;
  const struct operand *at = operation->operands.at;
  if (is_named (name, "lea"))
    return address_at (operation, 1);
  if (is_named (name, "mov movabs movsl movsxd movd vmovd vmovq"))
    return read_operand (operation, 1);
  if (slice_starts_any (name, "movz movsb movsw movsx"))
    {
      /* A table of distances may have narrow entries.  */
      struct value value = read_operand (operation, 1);
      return value.kinds & VALUE_DISTANCE ? value : unknown_value ();
    }
  if (!is_named (name, "add sub and xor shl sal imul")
      && !slice_starts (name, "cmov"))
    return (struct value){ 0 };

  struct value old = read_operand (operation, 0);
  struct value other = read_operand (operation, 1);
  bool is_constant = is_exact (other, VALUE_NUMBER);
  if (is_named (name, "xor sub") && at[0].reg.cell
      && at[0].reg.cell == at[1].reg.cell)
    return constant_value (0);
  if (is_named (name, "add"))
    return sum_of (merger, old, other);
  if (is_named (name, "sub"))
    return difference_of (merger, old, other);
  if (slice_starts (name, "cmov"))
    return either (merger, old, other);
  if (is_constant && is_named (name, "and"))
    return masked_by (old, other.low);
  if (is_constant && is_named (name, "imul"))
    return product_of (old, other.low);
  if (is_constant && is_named (name, "shl sal") && (uint32_t)other.low < 31)
    return product_of (old, 1ll << other.low);
  return (struct value){ 0 };
}

static struct value
compute_any (const struct operation *operation, struct slice name)
{
  size_t count = operation->operands.count;
  if (count == 2)
    return compute (operation, name);
  if (count == 1 && is_named (name, "inc dec"))
    return sum_of (operation->step->merger, read_operand (operation, 0),
                   constant_value (is_named (name, "inc") ? 1 : -1));
  if (count == 1 && is_named (name, "neg"))
    return product_of (read_operand (operation, 0), -1);
  if (count == 3 && is_named (name, "imul")
      && is_exact (read_operand (operation, 2), VALUE_NUMBER))
    return product_of (read_operand (operation, 1),
                       read_operand (operation, 2).low);
  return (struct value){ 0 };
}

/* Return false if the instruction is none of those that are interpreted.  */
static bool
interpret (const struct operation *operation, struct slice name)
{
  const struct step *step = operation->step;
  size_t count = operation->operands.count;
  if (step_stack (operation, name) || slice_is_any (name, "cltq cdqe"))
    return true;
  if (count == 2 && is_named (name, "cmp xchg"))
    {
      struct value first = read_operand (operation, 0);
      struct value second = read_operand (operation, 1);
      if (is_named (name, "cmp"))
        note_use (step, either (step->merger, first, second), FATE_COMPARED);
      else
        {
          write_operand (operation, 0, second);
          write_operand (operation, 1, first);
        }
      return true;
    }

  /* The shl of a return sequence changes nothing.  */
  if (count == 2 && is_named (name, "or xor shl")
      && is_exact (read_operand (operation, 1), VALUE_NUMBER)
      && !read_operand (operation, 1).low)
    return true;
  struct value result = compute_any (operation, name);
  if (result.kinds)
    write_operand (operation, 0, result);
  return result.kinds != 0;
}

/* All that the instruction reads.  With no operands to go by, that is also
   what it names, and what the stack and the tables that it points to hold.  */
static struct value
read_everything (const struct operation *operation, bool has_operands)
{
  const struct step *step = operation->step;
  const struct listing *listing = step->sources->listing;
  const struct insn_facts *facts = &step->item->instruction.facts;
  struct value value = unknown_value ();
  cell_set cells = (facts->inputs | facts->kept) & ~FLAG_CELLS;
  if (facts->control != CONTROL_NEXT)
    cells |= facts->sensitive;
  for (cells &= ALL_BUT_RSP; cells; cells &= cells - 1)
    value
        = either (step->merger, value, step->state->values[index_of (cells)]);
  for (size_t i = 0; has_operands && i < operation->operands.count; i++)
    if (operation->operands.at[i].kind != OPERAND_REGISTER)
      value = either (step->merger, value, read_operand (operation, i));
  if (has_operands)
    return value;

  for (size_t i = listing->statements[step->item->first].first_reference;
       i < listing->statements[step->item->end].first_reference; i++)
    value
        = either (step->merger, value, value_of_reference (step->sources, i));
  if (!(facts->traits & INSN_LOADS))
    return value;
  for (cells = facts->sensitive & GENERAL_CELLS; cells; cells &= cells - 1)
    value = either (step->merger, value,
                    load (step, step->state->values[index_of (cells)]));
  return either (step->merger, value, load (step, value));
}

static void
step_by_facts (const struct operation *operation, bool has_operands)
{
  const struct step *step = operation->step;
  const struct insn_facts *facts = &step->item->instruction.facts;
  struct value inputs = read_everything (operation, has_operands);
  if (facts->traits & INSN_OPAQUE)
    {
      /* Such as a system call: each register may stay or become anything.  */
      for (size_t i = 0; i < OTHER_REGISTERS; i++)
        if (i != CELL_RSP)
          {
            note_escape (step, step->state->values[i]);
            set_register (step, i,
                          either (step->merger, step->state->values[i],
                                  unknown_value ()));
          }
      return;
    }

  struct value result
      = either (step->merger, derived_from (inputs), unknown_value ());
  result.kinds &= ~(unsigned)VALUE_STACK;
  if (has_operands && operation->operands.count
      && (facts->traits & INSN_STORES)
      && is_memory (&operation->operands.at[0]))
    write_operand (operation, 0, result);
  if (facts->traits & INSN_STORES)
    note_escape (step, inputs);
  for (cell_set cells = facts->written & ~FLAG_CELLS; cells;
       cells &= cells - 1)
    set_register (step, index_of (cells), result);

  /* A push or pop that was written as bytes has moved %rsp.  */
  if (!has_operands && (facts->sensitive & CELL_BIT (CELL_RSP)))
    {
      if (facts->traits & INSN_STORES)
        store_on_stack (step->merger, step->state, unknown_value (), inputs);
      set_register (step, CELL_RSP, unknown_value ());
    }
}

static bool
inverts_return (const struct item *item)
{
  return item->instruction.facts.traits & INSN_INVERTS_RETURN;
}

/* Whether ITEM is one of just two `not (%rsp)', which undo each other.  */
static bool
is_undone (const struct listing *listing, const struct item *item)
{
  if (!inverts_return (item))
    return false;
  const struct item *first
      = item - (item > listing->items && inverts_return (item - 1));
  return inverts_return (first + 1) && !first[1].has_label
         && !inverts_return (first + 2)
         && !(first > listing->items && inverts_return (first - 1));
}

struct value
take_step (const struct step *step)
{
  const struct listing *listing = step->sources->listing;
  const struct instruction *instruction = &step->item->instruction;
  const struct insn_facts *facts = &instruction->facts;
  if (facts->control == CONTROL_RETURN)
    return pop_value (step);
  if (step->item->kind != ITEM_INSTRUCTION || instruction->form == FORM_PREFIX
      || is_direct_transfer (facts) || is_undone (listing, step->item))
    return unknown_value ();

  struct operation operation
      = { .step = step, .statement = step->item->end - 1 };
  const struct listed_statement *statement
      = &listing->statements[operation.statement];
  struct slice name = leading_name (instruction->body);
  struct slice rest = slice_after (instruction->body, name.length);
  bool has_operands
      = name.length && statement->source.kind == STATEMENT_INSTRUCTION
        && !uses_register_alias (listing->context, rest)
        && parse_operands (rest, &statement->dialect, &operation.operands);
  if (facts->traits & INSN_INDIRECT)
    return has_operands && operation.operands.count
               ? read_operand (&operation, 0)
               : read_everything (&operation, false);
  if (!has_operands || !interpret (&operation, name))
    step_by_facts (&operation, has_operands);
  return unknown_value ();
}
