/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A bit for each byte, and an array that the count of the bits ahead of one
   leads into.  */

#include "graph/starts.h"

#include <stdlib.h>

StartIndex
starts_new (size_t code_size)
{
  size_t count = code_size / STARTS_PER_WORD + 1;
  return (StartIndex){ allocate_zeroed (count, sizeof (StartWord)), count,
                       NULL };
}

void
starts_free (StartIndex *starts)
{
  free (starts->words);
  free (starts->nodes);
}

static uint32_t
bit_of (size_t byte)
{
  return UINT32_C (1) << byte % STARTS_PER_WORD;
}

void
mark_start (StartIndex *starts, size_t byte)
{
  starts->words[byte / STARTS_PER_WORD].bits |= bit_of (byte);
}

void
number_starts (StartIndex *starts)
{
  uint32_t count = 0;
  for (size_t i = 0; i < starts->word_count; i++)
    {
      starts->words[i].before = count;
      count += __builtin_popcount (starts->words[i].bits);
    }
  starts->nodes = allocate_zeroed (count, sizeof (NodeId));
}

static NodeId *
place_of (const StartIndex *starts, size_t byte)
{
  const StartWord *word = &starts->words[byte / STARTS_PER_WORD];
  return starts->nodes + word->before
         + __builtin_popcount (word->bits & (bit_of (byte) - 1));
}

void
set_node_of_byte (StartIndex *starts, size_t byte, NodeId id)
{
  *place_of (starts, byte) = id;
}

NodeId
node_of_byte (const StartIndex *starts, size_t byte)
{
  return is_start (starts, byte) ? *place_of (starts, byte) : 0;
}
