/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The shared libraries that the checked files need.  */

#ifndef CHECK_NEEDED_H
#define CHECK_NEEDED_H

#include "search/catalog.h"

typedef struct
{
  bool follows;           /* Libraries that were not named are looked for.  */
  const char *users_path; /* Searched as the loader would LD_LIBRARY_PATH.  */

  /* The rest starts as all zero.  */
  Catalog *catalog;
  size_t done; /* The needs of all files before this index are listed.  */
  VECTOR (size_t) loaded_by; /* For each file, its first user or NO_FILE.  */
  VECTOR (size_t) shared;    /* The shared objects that the user named.  */
  Strings system, image_system;
  const TreeNode *image; /* The image that IMAGE_SYSTEM belongs to.  */
} Finder;

/* Lists in the evidence what the files that are new since the last call need.
   Their linkage must have been read.  This may add files to the catalog.  */
void find_needed (Finder *finder, Catalog *catalog);
void finder_free (Finder *finder);

#endif
