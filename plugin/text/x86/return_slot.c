/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Only the usual spellings count, since one that is missed costs no more than
   a second sequence.  */

#include "text/x86/return_slot.h"

/* Whether TEXT has the same tokens as PATTERN.  */
static bool
reads_as (struct slice text, const char *pattern)
{
  struct slice rest = slice_of (pattern);
  for (;;)
    {
      struct token a = take_token (&text), b = take_token (&rest);
      if (a.kind != b.kind || a.text.length != b.text.length)
        return false;
      if (a.kind == TOKEN_END)
        return true;
      for (size_t i = 0; i < a.text.length; i++)
        if (lower_case (a.text.start[i]) != b.text.start[i])
          return false;
    }
}

static bool
is_whole_slot (const struct operand *operand, char suffix,
               const struct dialect *dialect)
{
  if (operand->address != CELL_BIT (CELL_RSP))
    return false;
  if (dialect->intel)
    return !suffix
           && reads_as (operand->text, dialect->is_64_bit ? "qword ptr [rsp]"
                                                          : "dword ptr [esp]");
  return suffix == (dialect->is_64_bit ? 'q' : 'l')
         && reads_as (operand->text, dialect->is_64_bit ? "(%rsp)" : "(%esp)");
}

static bool
is_zero (const struct operand *operand)
{
  unsigned long long value;
  return operand->kind == OPERAND_IMMEDIATE
         && slice_to_number (
             slice_after (operand->text, slice_at (operand->text, 0) == '$'),
             &value)
         && value == 0;
}

unsigned
return_slot_traits (struct slice name, const struct operands *operands,
                    const struct dialect *dialect)
{
  char suffix = lower_case (slice_end (name)[-1]);
  if (slice_is_any (name, "shl sal or not"))
    suffix = '\0';
  name.length -= suffix != '\0';
  if (!operands->count || !is_whole_slot (&operands->at[0], suffix, dialect))
    return 0;
  if (operands->count == 1)
    return slice_is (name, "not") ? INSN_INVERTS_RETURN : 0;
  return operands->count == 2 && slice_is_any (name, "shl sal or")
                 && is_zero (&operands->at[1])
             ? INSN_TOUCHES_RETURN
             : 0;
}
