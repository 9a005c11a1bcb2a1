/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Chooses the registers that a local function leaves to its callers: its
   needs, which are safe at its entry and sensitive at each call of it.  */

#ifndef SESES_CORE_PLACE_NEEDS_H
#define SESES_CORE_PLACE_NEEDS_H

#include "core/place/place.h"

/* A function that is reached only by direct calls and jumps which are hardened
   along with it.  */
struct local_function
{
  size_t entry;
  size_t end;
  cell_set arguments; /* The registers to choose from.  */
  cell_set needs;
};

/* Whether code of POLICY may have needs at all.  */
bool may_have_needs (const struct policy *policy);

/* Set the needs of the COUNT FUNCTIONS of CODE.  The caller must then put
   those needs into the facts of the entries and of the calls.  */
void choose_needs (const struct code *code, const struct policy *policy,
                   struct local_function *functions, size_t count);

#endif
