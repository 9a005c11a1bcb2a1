/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What one instruction does to the addresses in registers and on the stack. */

#ifndef SESES_TEXT_ADDRESSES_STEP_H
#define SESES_TEXT_ADDRESSES_STEP_H

#include "text/addresses/sources.h"
#include "text/addresses/state.h"

struct step
{
  struct sources *sources;
  const struct item *item;
  struct state *state;
  struct merger merger;

  /* The states no longer change, so this pass records what happens to each
     value.  */
  bool is_final;
};

/* Apply the item of STEP to its state.  For an indirect jump or call, and for
   a return, the result is where that goes.  A call pushes nothing here.  */
struct value take_step (const struct step *step);

void push_value (const struct step *step, struct value value);

/* Note that TRAITS happen to VALUE, if STEP is final.  */
void note_fate (const struct step *step, struct value value, unsigned traits);

/* The same for a value that goes where this text cannot follow it.  */
void note_escape (const struct step *step, struct value value);

#endif
