/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The passes that prepare a function for hardening, and their common form.  */

#ifndef SESES_GCC_RTL_PASS_H
#define SESES_GCC_RTL_PASS_H

#include "gcc/compat.h"

/* Keeps divisors in registers, before register allocation.  */
void register_division_pass (const char *plugin_name);

/* Makes the calls of dynamic TLS direct, before register allocation.  */
void register_tls_pass (const char *plugin_name);

/* Makes the targets of indirect jumps plain to seses-check.  Register these
   ahead of the hardening pass.  */
void register_jump_passes (const char *plugin_name);

/* An RTL pass that calls a plain function.  */
class function_pass : public rtl_opt_pass
{
public:
  function_pass (const char *name, void (*run) ())
      : rtl_opt_pass (
          { RTL_PASS, name, OPTGROUP_NONE, TV_PLUGIN_RUN, 0, 0, 0, 0, 0 }, g),
        m_run (run)
  {
  }

  unsigned
  execute (function *) override
  {
    m_run ();
    return 0;
  }

  void
  insert_before (const char *plugin_name, const char *reference)
  {
    register_pass_info info = { this, reference, 1, PASS_POS_INSERT_BEFORE };
    register_callback (plugin_name, PLUGIN_PASS_MANAGER_SETUP, NULL, &info);
  }

private:
  void (*m_run) ();
};

#endif
