/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A kernel may rewrite a tail call into a bare `ret', as Linux does with a
   static call whose target is null.  A plain call becomes a no-op instead, and
   the hardened return behind it stays.  */

#include "gcc/kernel.h"

#include "gcc/settings.h"

static bool (*target_allows_tail_call) (tree, tree);

static bool
allows_tail_call (tree callee, tree call)
{
  policy policy = policy_of (current_function_decl);
  return !(policy.is_kernel && policy.cfi)
         && target_allows_tail_call (callee, call);
}

void
restrict_tail_calls ()
{
  target_allows_tail_call = targetm.function_ok_for_sibcall;
  targetm.function_ok_for_sibcall = allows_tail_call;
}

bool
check_kernel_options ()
{
  /* The value 2 is -ggnu-pubnames, which has sections of its own.  */
  if (!arguments ().policy.is_kernel || debug_generate_pub_sections != 1)
    return true;
  error ("seses: %<-gpubnames%> writes the section that holds the record of a "
         "kernel; remove it, or use %<-ggnu-pubnames%>");
  return false;
}
