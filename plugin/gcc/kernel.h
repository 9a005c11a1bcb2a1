/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the compiler does differently for a kernel.  */

#ifndef SESES_GCC_KERNEL_H
#define SESES_GCC_KERNEL_H

#include "gcc/compat.h"

/* Keep GCC from making tail calls in a kernel whose returns are hardened.  */
void restrict_tail_calls ();

/* Return false after reporting an option that a kernel cannot have.  */
bool check_kernel_options ();

#endif
