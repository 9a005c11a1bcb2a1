/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decides where the guard of each taken edge stands.

   Only that edge may run the guard.  If the branch is the one way to its
   target, the guard opens the target.  Otherwise the branch is sent to a stub,
   a few instructions that hold the guard and lead on to the target:

     STUB_BEFORE_TARGET         STUB_OUT_OF_LINE           STUB_BESIDE_BRANCH

             jmp   .L3                  jne   .L9                  je    .L9
     .L9:    GUARD                      ...                        GUARD
     .L3:    ...                        ret                        jmp   .L3
             jne   .L9          .L9:    GUARD              .L9:    ...
                                        jmp   .L3

   The first costs a loop no jump on the way round, but each target has room
   for only one, which its hottest branch gets.

   Branches with the same condition and target share a stub that only updates
   the poison.  Nor need such a stub be jumped over: one instruction makes its
   condition false, and control slides through.  */

#ifndef SESES_CORE_PLACE_COMMON_STUBS_H
#define SESES_CORE_PLACE_COMMON_STUBS_H

#include "core/place/common/placer.h"

/* Whether one edge alone leads to the instruction at TARGET, so that its guard
   needs no stub.  */
bool has_one_way_in (const struct placer *placer, size_t target);

/* What it costs to have any guard on the taken edge of the branch at INDEX,
   where a byte is worth CYCLES_PER_BYTE.  */
float stub_cost (const struct placer *placer, size_t index,
                 float cycles_per_byte);

/* Set `stub' and `stub_home' in each placement, once the guards are chosen. */
void plan_stubs (const struct placer *placer);

#endif
