/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads the hints of doc/record.md off the insns.  */

#include "gcc/rtl/hints.h"

#include "gcc/rtl/asm_text.h"

bool
never_returns (rtx_insn *insn)
{
  if (!CALL_P (insn) || SIBLING_CALL_P (insn))
    return false;
  const rtx_insn *next = next_nonnote_nondebug_insn (insn);
  return next && BARRIER_P (next);
}

/* As ix86_output_addr_vec_elt and ix86_output_addr_diff_elt print it.  */
static record_table
describe_table (rtx_jump_table_data *data)
{
  record_table table = {};
  table.count = GET_NUM_ELEM (data->get_labels ());
  table.width = GET_MODE_SIZE (data->get_data_mode ());
  table.form = GET_CODE (PATTERN (data)) == ADDR_VEC ? TABLE_OF_ADDRESSES
               : TARGET_64BIT                        ? TABLE_FROM_START
                                                     : TABLE_FROM_GOT;
  return table;
}

void
add_hint (piece &piece, rtx_insn *insn)
{
  rtx_insn *label;
  rtx_jump_table_data *data;
  if (tablejump_p (insn, &label, &data))
    {
      piece.table = describe_table (data);
      piece.table_label = CODE_LABEL_NUMBER (label);
    }
  else if (never_returns (insn))
    piece.hint = SPAN_NO_RETURN;
  else if (CALL_P (insn) && SIBLING_CALL_P (insn)
           && !SYMBOL_REF_P (XEXP (XEXP (get_call_rtx_from (insn), 0), 0)))
    piece.hint = SPAN_TAIL_CALL;
}

/* An asm may put any label that it is given into a table.  */
static void
add_labels_of_asm (vec<unsigned> &numbers, const rtx_insn *insn)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, PATTERN (insn), ALL)
    if (*iter && GET_CODE (*iter) == LABEL_REF
        && !LABEL_REF_NONLOCAL_P (*iter))
      numbers.safe_push (CODE_LABEL_NUMBER (label_ref_label (*iter)));
}

void
add_held_labels (function_plan &plan)
{
  static vec<unsigned> numbers;
  numbers.truncate (0);
  for (unsigned i = 0; i < vec_safe_length (forced_labels); i++)
    numbers.safe_push (CODE_LABEL_NUMBER ((*forced_labels)[i]));
  for (rtx_insn_list *handler = nonlocal_goto_handler_labels; handler;
       handler = handler->next ())
    numbers.safe_push (CODE_LABEL_NUMBER (handler->insn ()));
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (JUMP_P (insn) && is_asm_statement (insn))
      add_labels_of_asm (numbers, insn);
  numbers.qsort (compare_label_numbers);
  plan.held_labels = numbers.address ();
  plan.held_label_count = numbers.length ();
}
