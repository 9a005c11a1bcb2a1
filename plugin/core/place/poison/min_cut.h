/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A cheap cut of a flow network, in time that is linear in its size.  */

#ifndef SESES_CORE_PLACE_POISON_MIN_CUT_H
#define SESES_CORE_PLACE_POISON_MIN_CUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t node_index;
typedef uint32_t arc_index;

enum
{
  SOURCE_NODE,
  SINK_NODE
};

#define UNCUTTABLE (INT64_MAX / 2)

struct network
{
  struct network_node *nodes;
  size_t node_count;
  size_t node_capacity;
  struct network_arc *arcs;
  size_t arc_count;
  size_t arc_capacity;
};

struct network new_network (void);
void free_network (struct network *network);

/* Add COUNT nodes, and return the first.  */
node_index add_nodes (struct network *network, size_t count);

/* No arc into the sink may be UNCUTTABLE.  */
arc_index add_arc (struct network *network, node_index from, node_index to,
                   int64_t cost);

/* Find the cheapest cut.  Of several, take the one nearest the source.  If the
   search takes too long, the paths that remain are cut at their last arc.  */
void cut_network (struct network *network);

bool is_arc_cut (const struct network *network, arc_index arc);

#endif
