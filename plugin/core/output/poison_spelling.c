/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Spells the sequences of doc/guarantees.md that keep and use the poison, in
   AT&T or Intel syntax.  */

#include "core/output/poison_spelling.h"

_Static_assert(POISON_REGISTER == 11 && ONES_REGISTER == 10,
               "the sequences name these registers");

#define ONES_CONSTANT ".Lseses_ones"

static void
put (const struct poison_speller *speller, const char *att, const char *intel)
{
  buffer_puts (speller->out, speller->dialect.intel ? intel : att);
}

/* An instruction on the low WIDTH bytes of two registers.  */
static void
put_operation (const struct poison_speller *speller, const char *mnemonic,
               enum cell source, enum cell destination, unsigned width)
{
  const struct dialect *dialect = &speller->dialect;
  buffer_printf (speller->out, "%s\t", mnemonic);
  spell_narrow_register (speller->out, dialect,
                         dialect->intel ? destination : source, width);
  buffer_puts (speller->out, ", ");
  spell_narrow_register (speller->out, dialect,
                         dialect->intel ? source : destination, width);
  buffer_puts (speller->out, "\n");
}

static void
put_address (const struct poison_speller *speller, enum cell cell,
             const char *name)
{
  struct text_buffer *out = speller->out;
  buffer_puts (out, "lea\t");
  if (!speller->dialect.intel)
    buffer_printf (out, "%s(%%rip), ", name);
  spell_register (out, &speller->dialect, cell);
  if (speller->dialect.intel)
    buffer_printf (out, ", %s[rip]", name);
  buffer_puts (out, "\n");
}

void
spell_ones_constant (const struct poison_speller *speller)
{
  buffer_puts (speller->out, ".pushsection .rodata.cst8,\"aM\",@progbits,8\n"
                             ".balign 8\n" ONES_CONSTANT ":\n"
                             ".quad -1\n"
                             ".popsection\n");
}

void
spell_zero (const struct poison_speller *speller, bool keeps_flags)
{
  if (keeps_flags)
    put (speller, "mov\t$0, %r11d\n", "mov\tr11d, 0\n");
  else
    put_operation (speller, "xor", POISON_REGISTER, POISON_REGISTER, 4);
}

void
spell_ones (const struct poison_speller *speller, bool keeps_flags)
{
  buffer_puts (speller->out, keeps_flags ? "mov" : "or");
  put (speller, "\t$-1, %r10\n", "\tr10, -1\n");
}

static void
put_ones_if (const struct poison_speller *speller, enum condition condition,
             enum cell cell)
{
  buffer_printf (speller->out, "cmov%s", condition_suffix (condition));
  if (speller->has_ones_register)
    {
      put_operation (speller, "", ONES_REGISTER, cell, 8);
      return;
    }
  put (speller, "\t" ONES_CONSTANT "(%rip), ", "\t");
  spell_register (speller->out, &speller->dialect, cell);
  put (speller, "\n", ", QWORD PTR " ONES_CONSTANT "[rip]\n");
}

void
spell_update (const struct poison_speller *speller, enum condition wrong_edge)
{
  put_ones_if (speller, wrong_edge, POISON_REGISTER);
}

/* Only the path that really runs must get past the update unpoisoned.  There
   %rsp is not 0, and the poison is.  */
void
spell_slide (const struct poison_speller *speller, enum condition condition)
{
  switch (condition)
    {
    case CONDITION_E:
    case CONDITION_BE:
      put_operation (speller, "test", CELL_RSP, CELL_RSP, 8);
      break;
    case CONDITION_AE:
      buffer_puts (speller->out, "stc\n");
      break;
    case CONDITION_LE:
    case CONDITION_P:
      put (speller, "cmp\t$-1, %r11\n", "cmp\tr11, -1\n");
      break;
    case CONDITION_GE:
    case CONDITION_NS:
      put (speller, "cmp\t$1, %r11\n", "cmp\tr11, 1\n");
      break;
    default:
      put_operation (speller, "cmp", CELL_RAX, CELL_RAX, 4);
    }
}

void
spell_poison_masks (const struct poison_speller *speller, cell_set cells)
{
  for (; cells; cells &= cells - 1)
    put_operation (speller, "or", POISON_REGISTER,
                   (enum cell)__builtin_ctzll (cells), 8);
}

void
spell_fork (const struct poison_speller *speller, enum condition condition,
            enum cell scratch)
{
  put_operation (speller, "mov", POISON_REGISTER, scratch, 8);
  put_ones_if (speller, condition, scratch);
  spell_update (speller, negated_condition (condition));
  put_operation (speller, "test", POISON_REGISTER, POISON_REGISTER, 8);
}

void
spell_fork_end (const struct poison_speller *speller, enum cell scratch)
{
  put_operation (speller, "mov", scratch, POISON_REGISTER, 8);
}

void
spell_all_ones (const struct poison_speller *speller)
{
  put (speller, "or\t$-1, %r11\n", "or\tr11, -1\n");
}

/* The store keeps a wrong path from returning to an address that it wrote.  On
   the real path it changes nothing, which suits a shadow stack.  */
void
spell_return_tag (const struct poison_speller *speller)
{
  put (speller, "or\t(%rsp), %r11\nmov\t%r11, (%rsp)\n",
       "or\tr11, QWORD PTR [rsp]\nmov\tQWORD PTR [rsp], r11\n");
}

void
spell_register_tag (const struct poison_speller *speller, enum cell target)
{
  put_operation (speller, "or", target, POISON_REGISTER, 8);
}

/* This has the relocation of the call, so it leads wherever the call does, and
   leaves lazy binding and the function's address as they were.  */
void
spell_symbol_tag (const struct poison_speller *speller, const char *symbol,
                  enum cell scratch)
{
  struct text_buffer name = { 0 };
  buffer_printf (&name, "%s@PLT", symbol);
  put_address (speller, scratch, buffer_text (&name));
  spell_register_tag (speller, scratch);
  buffer_free (&name);
}

/* Unless the flags say that the register is 0, make it so behind a fence.  */
static void
put_fence_on_mismatch (const struct poison_speller *speller, unsigned label)
{
  buffer_printf (speller->out, "je\t.Lseses_checked%u\nlfence\n", label);
  spell_zero (speller, false);
  buffer_printf (speller->out, ".Lseses_checked%u:\n", label);
}

void
spell_tag_check (const struct poison_speller *speller, enum cell scratch,
                 bool has_ones, unsigned lead, unsigned label)
{
  struct text_buffer name = { 0 };
  buffer_printf (&name, ".Lseses_here%u", label);
  buffer_printf (speller->out, "%s:\n", buffer_text (&name));
  if (lead)
    buffer_printf (&name, "-%u", lead);
  put_address (speller, scratch, buffer_text (&name));
  buffer_free (&name);
  if (speller->has_ones_register && scratch != ONES_REGISTER && !has_ones)
    spell_ones (speller, false);
  put_operation (speller, "sub", scratch, POISON_REGISTER, 8);
  if (speller->has_ones_register && scratch == ONES_REGISTER)
    spell_ones (speller, true);
  put_fence_on_mismatch (speller, label);
  spell_update (speller, CONDITION_NE);
}

static void
put_with_number (const struct poison_speller *speller, const char *mnemonic,
                 long number)
{
  buffer_printf (speller->out,
                 speller->dialect.intel ? "%s\tr11, %ld\n"
                                        : "%s\t$%ld, %%r11\n",
                 mnemonic, number);
}

void
spell_kernel_tag (const struct poison_speller *speller)
{
  put_with_number (speller, "or", KERNEL_TAG);
}

void
spell_kernel_check (const struct poison_speller *speller, unsigned label)
{
  put_with_number (speller, "sub", KERNEL_TAG);
  spell_ones (speller, true);
  put_fence_on_mismatch (speller, label);
  spell_update (speller, CONDITION_NE);
}

void
spell_check_masks (const struct poison_speller *speller, cell_set cells)
{
  for (; cells; cells &= cells - 1)
    put_ones_if (speller, CONDITION_NE, (enum cell)__builtin_ctzll (cells));
}

void
spell_index_check (const struct poison_speller *speller, unsigned index)
{
  put_with_number (speller, "sub", index);
  spell_update (speller, CONDITION_NE);
}

/* Callers pass 0 or all ones, so a mispredicted jump leaves all ones.  */
void
spell_poison_check (const struct poison_speller *speller, unsigned label)
{
  put_operation (speller, "test", POISON_REGISTER, POISON_REGISTER, 8);
  put_fence_on_mismatch (speller, label);
}
