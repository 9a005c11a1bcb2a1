/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the node that starts at a byte of code.  Bytes are numbered as by
   byte_index in program.h.  */

#ifndef CHECK_STARTS_H
#define CHECK_STARTS_H

#include "support.h"

#define STARTS_PER_WORD 32

/* Nodes and edges are numbered from 1, so that 0 can mean none.  */
typedef uint32_t NodeId, EdgeId;

typedef struct
{
  uint32_t bits;   /* One for each byte; it is set where a node starts.  */
  uint32_t before; /* How many are set in the earlier words.  */
} StartWord;

typedef struct
{
  StartWord *words;
  size_t word_count;
  NodeId *nodes; /* In the order of their addresses.  */
} StartIndex;

StartIndex starts_new (size_t code_size);
void starts_free (StartIndex *starts);

/* First mark every start, then number them, and then set the node of each.  */
void mark_start (StartIndex *starts, size_t byte);
void number_starts (StartIndex *starts);
void set_node_of_byte (StartIndex *starts, size_t byte, NodeId id);

static inline bool
is_start (const StartIndex *starts, size_t byte)
{
  return starts->words[byte / STARTS_PER_WORD].bits >> byte % STARTS_PER_WORD
         & 1;
}

/* Zero if none starts there.  */
NodeId node_of_byte (const StartIndex *starts, size_t byte);

#endif
