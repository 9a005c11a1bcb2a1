/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The stage for the poison levels, slh and slh-strong.  */

#ifndef CHECK_POISON_H
#define CHECK_POISON_H

#include "poison/sequences.h"

/* Finds where the poison is current.  Reports each exit of a function that
   does not hand the poison over, and each read of %r11 where it may not be 0.
   It also rewrites effects, so that the other rules need not know of the
   poison: a mask gets no inputs, and a load through a masked address stops
   being a source.  */
void check_poison (Program *program);

#endif
