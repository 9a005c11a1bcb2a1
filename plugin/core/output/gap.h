/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Gaps: code that cannot be hardened, and is reported instead.  */

#ifndef SESES_CORE_OUTPUT_GAP_H
#define SESES_CORE_OUTPUT_GAP_H

/* Records store these numbers, so a new kind goes last.  */
enum gap_kind
{
  GAP_ENCODED_BYTES = 1,
  GAP_BRANCH_THROUGH_MEMORY,
  GAP_TLS_CALL,
  GAP_DIVISION_FROM_MEMORY,
  GAP_TRAMPOLINE,
  GAP_FIXED_LAYOUT,
  GAP_UNREADABLE_ASSEMBLY,
  GAP_UNHARDENED_FILE,
  GAP_PATCH_SITE,
  GAP_OTHER_SIZE,
  GAP_KIND_END
};

const char *gap_cause (enum gap_kind kind);
const char *gap_cure (enum gap_kind kind);

#endif
