/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The directories in which the dynamic loader looks for a shared library.  */

#ifndef CHECK_LOADER_H
#define CHECK_LOADER_H

#include "search/store.h"

/* Adds the directories in LIST, which is separated by colons and may be null.
   $ORIGIN is replaced by ORIGIN.  If ORIGIN is null, entries with $ORIGIN are
   left out.  */
void add_directories (Strings *directories, const char *list,
                      const char *origin);

/* Adds those of /etc/ld.so.conf and the loader's own, for the tree at ROOT or,
   if that is null, for this machine.  */
void add_system_directories (Strings *directories, Store *store,
                             TreeNode *root);

/* The paths at which the loader tries for NAME, in their order.  */
Strings paths_to_try (const Strings *directories, const char *name,
                      const char *origin);

#endif
