/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tells the functions that tuning may reshape ahead of GCC's if-conversion
   from those that it must leave as they are.  */

#ifndef SESES_GCC_TUNE_CONDITIONS_H
#define SESES_GCC_TUNE_CONDITIONS_H

#include "gcc/compat.h"

/* Whether each condition in the body of FUNCTION, before inlining, is settled:
   it is a branch whatever GCC does, or selects.cc makes it a move.  */
bool has_settled_conditions (tree function);

/* Note that FUNCTION, and all that GCC has inlined into it, has only settled
   conditions.  */
void allow_reshaping (tree function);

/* Whether allow_reshaping has been called for the current function.  */
bool may_reshape_function ();

/* For a function that may not be reshaped: set in BLOCKS exactly the blocks
   from which control can reach a condition that is not settled.  */
void find_paths_to_open_conditions (sbitmap blocks);

/* Give FUNCTION the attribute NAME, which has no argument.  */
void add_flag (tree function, const char *name);

#endif
