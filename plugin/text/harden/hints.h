/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writes into the record what the text shows of its control flow and the
   machine code does not.  */

#ifndef SESES_TEXT_HARDEN_HINTS_H
#define SESES_TEXT_HARDEN_HINTS_H

#include "text/harden/spans.h"

/* The labels of ITEM.  This goes ahead of its guards.  */
void hint_at_labels (const struct span_writer *writer,
                     const struct item *item);

/* Its own jump or call.  This goes ahead of any code that follows it.  */
void hint_at_transfer (const struct span_writer *writer,
                       const struct item *item);

#endif
