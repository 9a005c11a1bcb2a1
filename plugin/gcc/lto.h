/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Carries a unit's settings inside its LTO object to the link, which is where
   its code is generated and hardened.  */

#ifndef SESES_GCC_LTO_H
#define SESES_GCC_LTO_H

#include "gcc/compat.h"

/* The settings that stay with a unit's code.  */
struct unit_settings
{
  struct policy policy;
  gap_action gaps;
};

/* Store the settings whenever GCC writes an LTO object.  PREPARE runs first,
   and may add to the unit.  */
void hook_lto_output (void (*prepare) ());

/* The settings of the unit that DECL comes from.  At an LTO link these are the
   stored ones, made stricter by the link's arguments.  Otherwise they are the
   command line's.  */
unit_settings unit_settings_of (tree decl);

/* Give TO the stored settings of FROM, if that has any.  */
void copy_stored_settings (tree from, tree to);

/* Store POLICY in place of the one that DECL has.  */
void store_policy (tree decl, const policy &policy);

/* The unit that a top-level asm comes from.  */
struct asm_origin
{
  const char *file;
  unit_settings settings;
};

/* Return the origin of the top-level asm at *TEXT, and advance *TEXT past the
   comment that stores it, if there is one.  */
asm_origin take_asm_origin (const char **text);

/* Whether TEXT is the top-level asm that fails a link without the plugin.  */
bool is_link_guard (const char *text);

/* The weakest policy that covers both A and B.  */
policy covering_policy (const policy &a, const policy &b);

#endif
