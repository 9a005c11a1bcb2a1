/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where %rsp may be what an untrusted caller has chosen.  */

#ifndef SESES_CORE_PLACE_COMMON_FOREIGN_STACK_H
#define SESES_CORE_PLACE_COMMON_FOREIGN_STACK_H

#include "core/place/common/placer.h"

/* Return, to be released with free, whether each instruction runs on such a
   stack.  */
bool *find_foreign_stack (const struct placer *placer);

#endif
