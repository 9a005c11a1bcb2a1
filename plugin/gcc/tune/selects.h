/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the short branches that tuning turns into conditional moves.  */

#ifndef SESES_GCC_TUNE_SELECTS_H
#define SESES_GCC_TUNE_SELECTS_H

#include "gcc/compat.h"

class select_finder
{
public:
  /* For the current function, as it is now.  */
  select_finder ();

  /* Whether the branch that ends BLOCK will become a conditional move.  */
  bool is_select (basic_block block) const;

private:
  /* The SSA names that an address or a divisor is computed from.  */
  mutable auto_sbitmap m_transmitted;
};

#endif
