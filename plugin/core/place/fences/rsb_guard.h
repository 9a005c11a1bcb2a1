/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds how far each path has come towards what `seses_rsb_guard' promises:
   a call, and after it a barrier, which waits until the call has retired.  */

#ifndef SESES_CORE_PLACE_FENCES_RSB_GUARD_H
#define SESES_CORE_PLACE_FENCES_RSB_GUARD_H

#include "core/facts.h"

/* What an instruction does for the guard.  */
enum guard_step
{
  STEP_NONE,
  STEP_CALL,
  STEP_BARRIER,
  STEP_ENTER_GUEST /* The VM exit that follows undoes all progress.  */
};

/* From worst to best; where paths join, the worst counts.  */
enum guard_progress
{
  PROGRESS_LEFT_GUEST,
  PROGRESS_NO_CALL,
  PROGRESS_NO_BARRIER,
  PROGRESS_COVERED,
  PROGRESS_UNREACHED
};

/* Return the progress on arrival at each of the COUNT INSNS, which do STEPS.
   Release it with free.  The time is linear in COUNT.  */
enum guard_progress *find_guard_progress (const struct insn_facts *insns,
                                          const enum guard_step *steps,
                                          size_t count);

/* Why an exit with PROGRESS gets a guard or does not.  */
const char *guard_progress_text (enum guard_progress progress);

#endif
