/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How seses-ld tells seses-lto-wrapper its job: by two variables.  */

#ifndef SESES_LINK_LTO_WRAPPER_H
#define SESES_LINK_LTO_WRAPPER_H

#define WRAPPER_VARIABLE "SESES_LD_LTO_WRAPPER" /* The path of GCC's own.  */
#define STORE_VARIABLE "SESES_LD_LTO_STORE"     /* That of an empty file.  */

#endif
