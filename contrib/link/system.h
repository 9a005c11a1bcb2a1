/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hardened copies in place of the system's start files, libgcc.a and
   libc_nonshared.a.  */

#ifndef SESES_LINK_SYSTEM_H
#define SESES_LINK_SYSTEM_H

#include "common/words.h"
#include "core/options.h"

/* Return the linker's ARGUMENTS with the copies that serve POLICY.  */
struct words with_hardened_copies (const struct words *arguments,
                                   const struct policy *policy);

#endif
