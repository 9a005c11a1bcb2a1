/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writes into the record what the text shows of its control flow and the
   machine code does not.  */

#ifndef SESES_TEXT_HARDEN_HINTS_H
#define SESES_TEXT_HARDEN_HINTS_H

#include "text/harden/spans.h"

/* Write the hints about the labels of ITEM.  Call this before its guards are
   written.  */
void hint_at_labels (const struct span_writer *writer,
                     const struct item *item);

/* Write the hint about the jump or call of ITEM.  Call this before any code
   that follows the item is written.  */
void hint_at_transfer (const struct span_writer *writer,
                       const struct item *item);

#endif
