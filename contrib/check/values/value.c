/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Union and arithmetic of abstract values.  Whatever a term cannot express
   becomes a flag, so a result never has fewer cases than the machine's.  */

#include "values/value.h"

#include "elf/symtab.h"

#include <string.h>

#define LARGEST_SCALE 64

#define COMPARE(a, b)                                                         \
  if ((a) != (b))                                                             \
  return (a) < (b) ? -1 : 1

int
compare_terms (const Term *a, const Term *b)
{
  COMPARE (a->base, b->base);
  COMPARE (a->table, b->table);
  COMPARE (a->kind, b->kind);
  COMPARE (a->traits, b->traits);
  COMPARE (a->width, b->width);
  COMPARE (a->scale, b->scale);
  COMPARE (a->bias, b->bias);
  return 0;
}

/* True if the term is, or is made from, an address of code.  Data among the
   code counts, since a jump there has to be reported.  */
static bool
is_about_code (const Program *program, const Term *term)
{
  if (term->kind == TERM_ENTRY)
    return term->traits & TERM_HAS_BASE;
  if (term->kind == TERM_ADDRESS || term->kind == TERM_INDEXED)
    return code_section_at (&program->image, term->base);
  return term->kind == TERM_RETURN;
}

bool
is_label_plus_entry (const Program *program, const Term *term)
{
  if (term->kind != TERM_ENTRY || !(term->traits & TERM_HAS_BASE))
    return false;
  NodeId label = node_at (program, term->base);
  return label && function_of (program, label)->claim;
}

/* The flags that stand for a term which is given up.  */
static unsigned
flags_for (const Program *program, const Term *term)
{
  bool is_whole = term->kind == TERM_ENTRY ? !term->base && term->scale == 1
                                           : term->kind != TERM_INDEXED;
  if (!is_about_code (program, term))
    return is_whole ? VALUE_UNKNOWN : VALUE_COMPUTED | VALUE_SUMMED;
  bool is_held
      = (term->kind == TERM_RETURN && !term->base)
        || term->traits & TERM_IS_RETURN
        || (term->kind == TERM_ADDRESS && node_at (program, term->base)
            && (!(term->traits & (TERM_IS_COMPUTED | TERM_IS_OWN))
                || states_label (&program->record.hints, term->base)));
  return is_held ? VALUE_UNKNOWN | VALUE_LOST_CODE : VALUE_ALTERED;
}

/* Numbers and places on the stack are followed only while they are certain,
   or each counter of a loop would take several rounds.  */
static bool
must_be_alone (const Term *term)
{
  return term->kind == TERM_NUMBER || term->kind == TERM_STACK;
}

static void
add_flags (Value *value, unsigned flags)
{
  value->flags |= flags;
  if (flags & ~VALUE_PAST_CALL && value->count && must_be_alone (value->terms))
    {
      value->count = 0;
      value->flags |= VALUE_UNKNOWN;
    }
}

static bool
has_term (const Value *value, const Term *term)
{
  FOR_EACH_TERM (old, value)
  if (compare_terms (old, term) == 0)
    return true;
  return false;
}

static void
add_term (const Program *program, Value *value, Term term)
{
  if (has_term (value, &term))
    return;
  if (value->count && must_be_alone (value->terms))
    add_flags (value, VALUE_UNKNOWN);
  if (value->count == MAX_TERMS
      || (must_be_alone (&term)
          && (value->count || value->flags & ~VALUE_PAST_CALL)))
    add_flags (value, flags_for (program, &term));
  else
    value->terms[value->count++] = term;
}

bool
value_join (const Program *program, Value *value, const Value *other)
{
  unsigned flags = value->flags, count = value->count, mask = value->mask;
  if (mask != other->mask)
    value->mask = 0;
  add_flags (value, other->flags);
  FOR_EACH_TERM (term, other)
  if (value->count < MAX_TERMS || !is_label_plus_entry (program, term))
    add_term (program, value, *term);
  else if (!has_term (value, term))
    add_flags (value, VALUE_UNKNOWN | VALUE_LOST_CODE);
  return value->flags != flags || value->count != count || value->mask != mask;
}

/* The flags of a result that was computed from a value with FLAGS.  */
static unsigned
flags_after_arithmetic (unsigned flags)
{
  return (flags & (VALUE_PAST_CALL | VALUE_SUMMED))
         | (flags & (VALUE_ALTERED | VALUE_LOST_CODE) ? VALUE_ALTERED : 0);
}

static unsigned
flags_for_altered (const Program *program, const Term *term)
{
  return VALUE_COMPUTED | (is_about_code (program, term) ? VALUE_ALTERED : 0);
}

Value
value_altered (const Program *program, const Value *value)
{
  unsigned flags = VALUE_COMPUTED | flags_after_arithmetic (value->flags);
  FOR_EACH_TERM (term, value)
  flags |= flags_for_altered (program, term);
  return value_of_flags (flags);
}

/* False if the product is no term.  */
static bool
multiply (Term *term, int scale)
{
  int product = term->scale * scale;
  if (scale == 1 || term->kind == TERM_UNKNOWN)
    return true;
  if (term->kind == TERM_ENTRY)
    {
      if (term->traits & TERM_HAS_BASE || product > LARGEST_SCALE
          || product < -LARGEST_SCALE)
        return false;
      term->scale = product;
    }
  else if (term->kind != TERM_NUMBER)
    return false;
  term->base *= scale;
  return true;
}

static bool
add_to_entry (const Program *program, Term *entry, const Term *other)
{
  const Image *image = &program->image;
  bool is_displaced = entry->traits & TERM_IS_COMPUTED;
  if (entry->traits & TERM_HAS_BASE)
    return false;
  entry->traits = (entry->traits & TERM_IS_SIGNED) | TERM_HAS_BASE;
  if (other->kind == TERM_INDEXED && other->base == entry->table)
    {
      entry->traits |= TERM_IS_SELF_RELATIVE;
      return true;
    }
  /* In "add -84(%eax,%edi,4), %eax" the lowest case is folded into the
     address, and the table lies at its base as usual.  */
  if (is_displaced && !entry->base && other->base != image->got
      && section_at (image, other->base)
      && byte_kind_at (program, other->base) != BYTE_INSTRUCTION)
    {
      entry->table = other->base;
      entry->bias = 0;
    }
  entry->base += other->base;
  return other->kind == TERM_ADDRESS;
}

static void
note_displacement (const Program *program, Term *term, uint64_t amount)
{
  const Image *image = &program->image;
  uint64_t bias = wrap_address (image, term->bias - amount);
  bool is_got = term->base == image->got;
  if (!is_got && !(term->traits & TERM_IS_COMPUTED)
      && byte_kind_at (program, term->base) != BYTE_INSTRUCTION)
    term->traits |= TERM_IS_FROM_DATA;
  if (!(term->traits & TERM_IS_COMPUTED) && is_entry (program, term->base))
    term->traits |= TERM_IS_FROM_ENTRY;
  if (term->kind == TERM_ADDRESS)
    term->traits &= ~(TERM_IS_OWN | TERM_IS_RETURN);
  term->traits |= TERM_IS_COMPUTED;
  term->bias
      = term->traits & TERM_IS_FROM_DATA && bias <= UINT16_MAX ? bias : 0;
}

/* Adds OTHER, whose kind is no later, to *SUM.  False if that is no term.  */
static bool
add_ordered (const Program *program, Term *sum, const Term *other)
{
  if (other->kind == TERM_NUMBER)
    {
      /* "b + (a - b)" is just the address a that the code named.  */
      if (sum->kind == TERM_ADDRESS && other->table
          && sum->base + other->base == other->table)
        *sum = (Term){ .kind = TERM_ADDRESS,
                       .base = sum->base,
                       .traits = sum->traits & TERM_IS_GUESS };
      else if (other->base
               && (sum->kind == TERM_ADDRESS || sum->kind == TERM_INDEXED))
        note_displacement (program, sum, other->base);
      sum->base += other->base;
      return sum->kind != TERM_UNKNOWN;
    }
  if (sum->kind == TERM_UNKNOWN && other->kind == TERM_ADDRESS)
    {
      *sum = *other;
      sum->kind = TERM_INDEXED;
      return true;
    }
  if (sum->kind == TERM_INDEXED)
    return other->kind == TERM_UNKNOWN;
  return sum->kind == TERM_ENTRY && add_to_entry (program, sum, other);
}

/* *SUM = A + SCALE * B.  False if that is no term.  */
static bool
add_terms (const Program *program, Term *sum, Term a, Term b, int scale)
{
  if (scale == -1 && a.kind == TERM_ADDRESS && b.kind == TERM_ADDRESS)
    {
      *sum = (Term){ .kind = TERM_NUMBER, .base = a.base - b.base };
      if (!(a.traits & ~TERM_IS_GUESS))
        sum->table = a.base;
      return true;
    }
  if (!multiply (&b, scale))
    return false;
  /* An entry that is added to a place in another table is just an index.  */
  if (a.kind == TERM_INDEXED && b.kind == TERM_ENTRY && a.base != b.table
      && !(b.traits & TERM_HAS_BASE))
    b = (Term){ .kind = TERM_UNKNOWN };
  *sum = a.kind > b.kind ? a : b;
  if (!add_ordered (program, sum, a.kind > b.kind ? &b : &a))
    return false;
  if (scale == -1 && sum->kind == TERM_INDEXED)
    sum->traits |= TERM_IS_DISTANCE;
  return true;
}

static void
wrap (const Program *program, Term *term, unsigned size)
{
  /* A frame may be larger than 2 GiB.  */
  if (term->kind == TERM_STACK && size < 8)
    term->base = (int32_t)term->base;
  else if (size == 4 && term->kind == TERM_NUMBER)
    term->base = (uint32_t)term->base;
  else if (size == 4 && term->kind == TERM_ENTRY && term->width == 4)
    term->traits |= TERM_IS_SIGNED;
  if (term->kind != TERM_STACK)
    term->base = wrap_address (&program->image, term->base);
}

/* Where two switches share their code, each entry meets its own table and
   not the other one.  */
static bool
is_other_table (const Program *program, const Term *entry, const Term *base,
                const Value *bases)
{
  if (entry->kind != TERM_ENTRY || base->kind != TERM_ADDRESS
      || base->base == entry->table
      || code_section_at (&program->image, base->base))
    return false;
  FOR_EACH_TERM (term, bases)
  if (term->kind == TERM_ADDRESS && term->base == entry->table)
    return true;
  return false;
}

/* The terms of VALUE, and one more for its flags.  Returns their number.  */
static unsigned
list_cases (const Value *value, Term cases[MAX_TERMS + 1])
{
  unsigned count = 0;
  FOR_EACH_TERM (term, value)
  cases[count++] = *term;
  if (value->flags & ~VALUE_PAST_CALL)
    cases[count++] = (Term){ .kind = TERM_UNKNOWN };
  return count;
}

static bool
is_masked_index (const Value *index, const Value *base)
{
  return index->mask && !index->count && sole_term (base, TERM_ADDRESS);
}

Value
value_add (const Program *program, const Value *a, const Value *b, int scale,
           unsigned size)
{
  Value result = value_of_flags (flags_after_arithmetic (a->flags | b->flags)
                                 & ~VALUE_SUMMED);
  Term left[MAX_TERMS + 1], right[MAX_TERMS + 1], sum;
  unsigned lefts = list_cases (a, left), rights = list_cases (b, right);
  for (const Term *x = left; x < left + lefts; x++)
    for (const Term *y = right; y < right + rights; y++)
      if (is_other_table (program, x, y, b)
          || is_other_table (program, y, x, a))
        continue;
      else if (add_terms (program, &sum, *x, *y, scale))
        {
          wrap (program, &sum, size);
          add_term (program, &result, sum);
        }
      else
        add_flags (&result, VALUE_SUMMED | flags_for_altered (program, x)
                                | flags_for_altered (program, y));
  if (scale == 1 && is_masked_index (a, b))
    result.mask = a->mask;
  else if (scale == 1 && is_masked_index (b, a))
    result.mask = b->mask;
  return result;
}

/* False if the low SIZE bytes of the term, extended, are no term.  */
static bool
extend (const Program *program, Term *term, unsigned size, bool is_signed)
{
  unsigned shift = 64 - 8 * size;
  if (term->kind == TERM_NUMBER)
    {
      term->base <<= shift;
      term->base = is_signed ? (uint64_t)((int64_t)term->base >> shift)
                             : term->base >> shift;
      return true;
    }
  if (term->kind == TERM_STACK || term->kind == TERM_RETURN)
    return size >= program->image.pointer_size;
  if (term->kind != TERM_ENTRY || term->base || term->scale != 1
      || term->traits & TERM_HAS_BASE)
    return size >= 4;
  if (size == term->width)
    term->traits
        = (term->traits & ~TERM_IS_SIGNED) | (is_signed ? TERM_IS_SIGNED : 0);
  return size >= term->width;
}

Value
value_extended (const Program *program, const Value *value, unsigned size,
                bool is_signed)
{
  if (size >= 8 || !size || (!value->count && !(size == 1 && is_signed)))
    return *value;
  Value result = value_of_flags (value->flags);
  FOR_EACH_TERM (term, value)
  {
    Term extended = *term;
    if (extend (program, &extended, size, is_signed))
      add_term (program, &result, extended);
    else
      add_flags (&result, flags_for_altered (program, term));
  }
  return result;
}

/* The loader makes these read-only once it has relocated them.  */
bool
is_constant (const Section *section)
{
  return !(section->header.sh_flags & SHF_WRITE)
         || starts_with (section->name, ".got")
         || starts_with (section->name, ".data.rel.ro");
}

bool
holds_constant_table (const Program *program, uint64_t address)
{
  const Section *section = section_at (&program->image, address);
  return is_constant (section)
         || (program->record.is_kernel && !strcmp (section->name, ".rodata"));
}

static void
load_at (const Program *program, Value *result, uint64_t place, unsigned size)
{
  const Image *image = &program->image;
  Cursor cursor = cursor_at (image, place);
  Term term = { .kind = TERM_NUMBER, .base = read_unsigned (&cursor, size) };
  if (size >= 4 && code_section_at (image, term.base))
    {
      if (holds_pointer (image, place, 1, term.base))
        term.kind = TERM_ADDRESS;
      else if (image->type == ET_EXEC)
        term = (Term){ .base = term.base,
                       .kind = TERM_ADDRESS,
                       .traits = TERM_IS_GUESS };
    }
  else if (size >= image->pointer_size && term.base
           && (section_at (image, term.base)
               || is_external (image, term.base)))
    term.kind = TERM_ADDRESS;

  if (cursor.overrun || !is_constant (section_at (image, place)))
    add_flags (result, VALUE_UNKNOWN);
  if (!cursor.overrun)
    add_term (program, result, term);
}

Value
value_loaded (const Program *program, const Value *address, unsigned size)
{
  Value result = value_of_flags (address->flags & VALUE_PAST_CALL);
  if (address->flags & ~VALUE_PAST_CALL)
    add_flags (&result, VALUE_UNKNOWN);
  FOR_EACH_TERM (term, address)
  {
    bool is_table
        = term->kind == TERM_INDEXED
          || (term->kind == TERM_ENTRY && term->traits & TERM_HAS_BASE);
    if (term->kind == TERM_ADDRESS && !(term->traits & TERM_IS_STALE))
      load_at (program, &result, term->base, size);
    else if (is_table)
      add_term (program, &result,
                (Term){ 0, term->base, TERM_ENTRY,
                        term->traits & TERM_IS_COMPUTED, size, 1,
                        term->bias });
    else
      add_flags (&result, VALUE_UNKNOWN);
  }
  return result;
}
