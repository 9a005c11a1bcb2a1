/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The worklist of a search that visits each instruction at most once.  */

#ifndef SESES_CORE_PLACE_COMMON_WORKLIST_H
#define SESES_CORE_PLACE_COMMON_WORKLIST_H

#include <stdbool.h>
#include <stdlib.h>

#include "support/memory.h"

struct worklist
{
  size_t size;
  bool *was_added; /* For each instruction.  */
  size_t *pending;
  size_t pending_count;
};

/* An empty list, for code of SIZE instructions.  */
static inline struct worklist
new_worklist (size_t size)
{
  return (struct worklist){ size, allocate (size, sizeof (bool)),
                            allocate (size, sizeof (size_t)), 0 };
}

/* Add INDEX, unless it was added before or lies past the end of the code.  */
static inline void
worklist_add (struct worklist *list, size_t index)
{
  if (index >= list->size || list->was_added[index])
    return;
  list->was_added[index] = true;
  list->pending[list->pending_count++] = index;
}

static inline size_t
worklist_take (struct worklist *list)
{
  return list->pending[--list->pending_count];
}

/* Return was_added, which the caller must free, and release the rest.  */
static inline bool *
worklist_finish (struct worklist *list)
{
  free (list->pending);
  return list->was_added;
}

#endif
