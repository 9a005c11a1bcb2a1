/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Freezes the code between an address and the places that are counted from it.
 */

#ifndef SESES_TEXT_LAYOUT_REACH_H
#define SESES_TEXT_LAYOUT_REACH_H

#include "text/layout/freeze.h"

/* What the code does with a place such as `label + 8'.  */
enum reach_purpose
{
  /* It jumps there, so a guard may stand there, as at any label.  */
  REACH_JUMPED_TO,
  /* It names the instruction there, so no guard may take that place.  */
  REACH_NAMED,
  /* It uses the place only as the end of the code before it.  */
  REACH_MEASURED
};

struct reach
{
  struct item *item;

  /* The statement that names the item, or NO_INDEX for a return address.  */
  size_t label;

  /* The address is the item's own first byte, behind any guards, as `.' is. */
  bool is_own_address;

  /* The instruction that takes the address, or null.  */
  const struct item *user;
  enum reach_purpose purpose;

  /* The places lie from LOW to HIGH bytes away, as in struct fate.  */
  int32_t low, high;
  uint32_t stride;
};

void freeze_reach (struct freezer *freezer, const struct reach *reach);

/* The item after the last that has bytes in the routine of ITEM.  */
size_t end_of_routine (const struct listing *listing, const struct item *item);

#endif
