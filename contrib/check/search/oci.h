/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Container images, in the OCI layout or as "docker save" writes them.  */

#ifndef CHECK_OCI_H
#define CHECK_OCI_H

#include "search/store.h"

typedef struct
{
  char *name;      /* Its tag, or the start of its digest.  */
  bool is_foreign; /* It is for another kind of machine.  */
  Items layers;    /* The lowest first.  */
} ContainerImage;

typedef struct
{
  VECTOR (ContainerImage) images;
  Digest digest; /* Of the file that lists them.  */
} Layout;

/* Finds the images in the tree at ROOT, and none if it is no such layout.
   Call layout_free whatever the result.  */
bool read_layout (Layout *layout, Store *store, TreeNode *root, Error *error);
void layout_free (Layout *layout);

/* Why ITEM, which is not an ITEM_PACKAGE, cannot be a layer.  */
const char *reason_not_layer (const Item *item);

#endif
