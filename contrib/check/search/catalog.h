/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The list of what a run has to check.  */

#ifndef CHECK_CATALOG_H
#define CHECK_CATALOG_H

#include "report/report.h"
#include "search/store.h"

/* Where a file lies.  */
typedef struct
{
  size_t archive;   /* In the evidence, or NO_FILE.  */
  TreeNode *tree;   /* Of its package or image, or null on disk.  */
  bool is_in_image; /* Then nothing outside that tree serves it.  */
} Home;

#define ON_DISK ((Home){ .archive = NO_FILE })

typedef struct
{
  const Item *item; /* Null unless it is an ELF file to check.  */
  Home home;
  const TreeNode *node; /* Its place in that tree, or null.  */
  const Item *debug_file;
} Input;

typedef struct
{
  const Item *item;
  char *name;
  bool is_named; /* On the command line.  */
  bool is_used;
} DebugFile;

typedef struct
{
  Report *report;
  Store store;
  VECTOR (Input) inputs; /* One for each file of the evidence.  */
  VECTOR (DebugFile) debug_files;
  VECTOR (TreeNode *) trees;
  bool has_code;
} Catalog;

/* Lists ITEM, which lies on disk, and all the code in it.  What cannot be
   checked goes into the report.  */
void catalog_add (Catalog *catalog, Item *item, const char *name);

/* The same for a file that the user has named.  A debug file must then belong
   to some checked file.  */
void catalog_add_named (Catalog *catalog, Item *item, const char *name);

/* Lists the image that LAYERS make, the lowest first.  Its files count as
   members of IMAGE in the evidence, or if that is NO_FILE, of their layers. */
void catalog_add_image (Catalog *catalog, Items layers, size_t image);

/* The same for the layers at PATHS.  */
void catalog_add_layers (Catalog *catalog, char *const *paths);

/* Lists the images that the directory at PATH holds.  False if it has none. */
bool catalog_add_layout (Catalog *catalog, const char *path);

/* The file at PATH, which the user has named.  Null after an error.  */
Item *catalog_read (Catalog *catalog, const char *path);

void catalog_free (Catalog *catalog);

#endif
