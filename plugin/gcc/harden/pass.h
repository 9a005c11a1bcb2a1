/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The pass that hardens each function, after register allocation.  */

#ifndef SESES_GCC_HARDEN_PASS_H
#define SESES_GCC_HARDEN_PASS_H

void register_hardening_pass (const char *plugin_name);

#endif
