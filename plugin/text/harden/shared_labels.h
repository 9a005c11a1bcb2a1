/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Carries what is known of labels from one asm statement to the next.  */

#ifndef SESES_TEXT_HARDEN_SHARED_LABELS_H
#define SESES_TEXT_HARDEN_SHARED_LABELS_H

#include "text/listing/listing.h"

/* Give the labels of LISTING the uses that earlier statements made of them. */
void recall_shared_labels (struct listing *listing);

/* Check each label that LISTING uses against the earlier statement that
   defined it, and remember LISTING's own labels for later statements.  */
void share_labels (struct listing *listing);

#endif
