/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a file does about speculative store bypass; see doc/store-bypass.md. */

#ifndef CHECK_STORE_BYPASS_H
#define CHECK_STORE_BYPASS_H

#include "elf/image.h"

typedef enum
{
  /* A program with no constructor that disables it.  */
  BYPASS_LEFT_BY_PROGRAM,
  BYPASS_LEFT_BY_PART, /* A library or an object with no such constructor.  */
  BYPASS_DISABLED_BY_PROGRAM,
  BYPASS_DISABLED_BY_LIBRARY,
  BYPASS_DISABLED_BY_OBJECT
} StoreBypass;

StoreBypass find_store_bypass (const Image *image);

/* True if a linked file is no shared library.  */
bool is_program (const Image *image);

#endif
