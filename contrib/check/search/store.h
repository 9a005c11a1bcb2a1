/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The files that have been read from disk, each of them once.  */

#ifndef CHECK_STORE_H
#define CHECK_STORE_H

#include "search/tree.h"
#include "unpack/unpack.h"

/* Starts as all zero, but for the options.  */
typedef struct
{
  Unpacking unpacking;
  TreeNode *sysroot; /* Null for this machine's own root.  */
  Items items;
  void *by_inode; /* For tsearch.  */
} Store;

/* The file at PATH on this machine, whatever it is.  */
Item *store_read (Store *store, const char *path);

/* The plain file at PATH in the tree at ROOT, or on this machine if that is
   null.  Null if there is none.  */
Item *store_find (Store *store, TreeNode *root, const char *path);

/* Resolves the links in PATH, a path on this machine.  Once the path has
   entered the sysroot, links are resolved inside that.  Returns null if it
   leads to nothing.  The caller frees the result.  */
char *store_resolve (const Store *store, const char *path);

/* The directory of the file at PATH on this machine, as a path from the
   sysroot.  Null if it lies outside.  The caller frees it.  */
char *store_directory_of (const Store *store, const char *path);

void store_free (Store *store);

#endif
