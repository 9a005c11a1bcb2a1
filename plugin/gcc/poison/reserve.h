/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which functions keep a poison, and the register for it.  */

#ifndef SESES_GCC_POISON_RESERVE_H
#define SESES_GCC_POISON_RESERVE_H

#include "gcc/compat.h"

/* Keeps %r11 from the register allocator.  */
void register_reserve_pass (const char *plugin_name);

/* Report an error if MODE needs what the target or the options rule out.  */
void refuse_unfit_target (hardening_mode mode, location_t location);

/* Whether the current function is of a poison level, and of a kind that can
   keep a poison.  Any other meets the level with fences.  */
bool can_keep_poison ();

/* Whether the user has left REGNO to the compiler, and calls may change it. */
bool is_free_for_poison (unsigned regno);

#endif
