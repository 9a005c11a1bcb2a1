/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fills in the operands of an asm statement as GCC will when it prints it, so
   that the pass can read the text ahead of that time.  */

#include "gcc/rtl/asm_text.h"

#include "gcc/rtl/facts.h"

/* The body of INSN if it is an asm statement with no operands, or null.  */
static rtx
basic_asm (const rtx_insn *insn)
{
  rtx body = PATTERN (insn);
  if (GET_CODE (body) == PARALLEL)
    body = XVECEXP (body, 0, 0);
  return GET_CODE (body) == ASM_INPUT ? body : NULL_RTX;
}

bool
is_asm_statement (const rtx_insn *insn)
{
  return basic_asm (insn) || extract_asm_operands (PATTERN (insn));
}

location_t
asm_location (rtx_insn *insn)
{
  if (rtx body = basic_asm (insn))
    return ASM_INPUT_SOURCE_LOCATION (body);
  return ASM_OPERANDS_SOURCE_LOCATION (extract_asm_operands (PATTERN (insn)));
}

cell_set
overwritten_by_asm (const rtx_insn *insn)
{
  cell_set cells = 0;
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    if (GENERAL_REGNO_P (regno) && !global_regs[regno]
        && reg_set_p (regno_reg_rtx[regno], PATTERN (insn))
        && !reg_referenced_p (regno_reg_rtx[regno], PATTERN (insn)))
      cells |= cell_of (regno);
  return cells;
}

/* Print OPERAND as `%<MODIFIER>N' would, without defining any symbol.  */
static void
print_asm_operand (FILE *stream, rtx operand, int modifier)
{
  if (modifier == 'l' || LABEL_P (operand) || GET_CODE (operand) == LABEL_REF)
    fputs (".Llabel", stream);
  else if (modifier == 'a')
    targetm.asm_out.print_operand_address (stream, VOIDmode, operand);
  else if (modifier == 'n' || (modifier == 'c' && CONSTANT_P (operand)))
    output_addr_const (stream, operand);
  else
    targetm.asm_out.print_operand (stream, operand, modifier);
}

/* Print the escape that follows a `%' at TEXT.  Return the end of it, or null
   if it is malformed.  */
static const char *
print_escape (FILE *stream, const char *text, const vec<rtx> &operands)
{
  if (*text && strchr ("%{|}", *text))
    fputc (*text, stream);
  else if (*text == '=')
    fputc ('0', stream);
  else if (ISALNUM (*text))
    {
      int modifier = ISALPHA (*text) ? *text++ : 0;
      char *end;
      unsigned long number = strtoul (text, &end, 10);
      if (!ISDIGIT (*text) || number >= operands.length ())
        return NULL;
      print_asm_operand (stream, operands[number], modifier);
      return end;
    }
  else if (*text && targetm.asm_out.print_operand_punct_valid_p (*text))
    targetm.asm_out.print_operand (stream, NULL_RTX, *text);
  else
    return NULL;
  return text + 1;
}

/* Print TEXT, taking from each {att|intel} the dialect in force.  */
static bool
print_template (FILE *stream, const char *text, const vec<rtx> &operands)
{
  int alternative = -1;
  while (text && *text)
    {
      char c = *text++;
      bool is_shown = alternative < 0 || alternative == ASSEMBLER_DIALECT;
      if (c == '{')
        alternative = 0;
      else if (alternative >= 0 && (c == '|' || c == '}'))
        alternative = c == '|' ? alternative + 1 : -1;
      else if (!is_shown)
        text += c == '%' && *text;
      else if (c == '%')
        text = print_escape (stream, text, operands);
      else
        fputc (c, stream);
    }
  return text != NULL;
}

bool
expand_asm_text (rtx_insn *insn, text_buffer *out)
{
  if (rtx body = basic_asm (insn))
    {
      buffer_puts (out, XSTR (body, 0));
      return true;
    }

  int count = asm_noperands (PATTERN (insn));
  if (count < 0)
    return false;
  auto_vec<rtx, 32> operands;
  operands.safe_grow_cleared (count);
  const char *text = decode_asm_operands (PATTERN (insn), operands.address (),
                                          NULL, NULL, NULL, NULL);
  if (!*text)
    return true;

  char *bytes = NULL;
  size_t length = 0;
  FILE *stream = open_memstream (&bytes, &length);
  if (!stream)
    return false;
  /* This makes a bad operand the user's error, and not an internal one.  */
  this_is_asm_operands = insn;
  int known_errors = errorcount;
  bool is_valid = print_template (stream, text, operands);
  this_is_asm_operands = NULL;
  /* GCC would report the same operand again.  */
  if (errorcount > known_errors)
    ASM_OPERANDS_TEMPLATE (extract_asm_operands (PATTERN (insn))) = "";
  fclose (stream);
  buffer_append (out, bytes, length);
  free (bytes);
  return is_valid;
}
