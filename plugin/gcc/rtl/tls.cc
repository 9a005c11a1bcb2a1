/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Under -fno-plt, GCC finds a thread-local variable with

     lea   x@tlsgd(%rip), %rdi
     call  *__tls_get_addr@GOTPCREL(%rip)

   The linker may rewrite the two as one, so the call cannot be split to make
   room for a fence.  This pass has GCC write a direct call instead, which
   needs none.  An executable loses the call at the link, and a shared library
   gets a hardened stub, or in 32-bit code contrib/install/tls.c.

   GCC reads the flag as it allocates registers, since i386 wants %ebx for the
   direct form, and again as it prints.  Every other call has its form by then,
   so the flag can be on from there to the end of the function.  */

#include "gcc/rtl/pass.h"

#include "gcc/options.h"
#include "gcc/settings.h"

static bool is_plt_turned_on;

static bool
is_tls_call (const rtx_insn *insn)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, PATTERN (insn), ALL)
    if (*iter && GET_CODE (*iter) == UNSPEC
        && (XINT (*iter, 1) == UNSPEC_TLS_GD
            || XINT (*iter, 1) == UNSPEC_TLS_LD_BASE))
      return true;
  return false;
}

static void
turn_plt_on ()
{
  if (flag_plt || !flag_pic || !hardens (policy_of (current_function_decl)))
    return;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn) && is_tls_call (insn))
      {
        is_plt_turned_on = true;
        flag_plt = 1;
        return;
      }
}

static void
turn_plt_off (void *, void *)
{
  if (is_plt_turned_on)
    flag_plt = 0;
  is_plt_turned_on = false;
}

void
register_tls_pass (const char *plugin_name)
{
  (new function_pass ("seses_tls", turn_plt_on))
      ->insert_before (plugin_name, "ira");
  register_callback (plugin_name, PLUGIN_ALL_PASSES_END, turn_plt_off, NULL);
}
