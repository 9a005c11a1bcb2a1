/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The RSB sequences that assembly claims by its marks.  */

#ifndef SESES_TEXT_HARDEN_RSB_CLAIMS_H
#define SESES_TEXT_HARDEN_RSB_CLAIMS_H

#include "text/harden/spans.h"

/* Give each claim in PART its span, for seses-check to verify.  */
void record_rsb_claims (const struct span_writer *writer,
                        const struct part *part);

#endif
