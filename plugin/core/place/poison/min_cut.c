/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sends flow along shortest paths, from one arc of the source at a time.  The
   networks here are long and thin, so each search stays near its start.  A
   search that fails has found nodes that will never reach the sink again.  No
   later one enters them, and in the end they are the source's side.  */

#include "core/place/poison/min_cut.h"

#include <stdlib.h>

#include "support/memory.h"

#define NO_ARC UINT32_MAX

enum
{
  STEPS_PER_ARC = 64
};

struct network_node
{
  arc_index first_arc;
  arc_index reached_by;
  uint32_t search; /* The last one that came here.  */
  bool is_cut_off;
};

/* Arcs come in pairs, so flipping the low bit of an index gives the reverse.
 */
struct network_arc
{
  int64_t room;
  node_index head;
  arc_index next;
};

struct search
{
  struct network *network;
  node_index *queue;
  size_t queued;
  uint32_t number;
  size_t steps;
};

struct network
new_network (void)
{
  struct network network = { 0 };
  add_nodes (&network, 2);
  return network;
}

void
free_network (struct network *network)
{
  free (network->nodes);
  free (network->arcs);
}

node_index
add_nodes (struct network *network, size_t count)
{
  node_index first = (node_index)network->node_count;
  network->nodes = reserve (network->nodes, &network->node_capacity,
                            first + count, sizeof *network->nodes);
  while (count--)
    network->nodes[network->node_count++]
        = (struct network_node){ .first_arc = NO_ARC };
  return first;
}

static void
add_half (struct network *network, node_index from, node_index to,
          int64_t room)
{
  network->arcs[network->arc_count]
      = (struct network_arc){ room, to, network->nodes[from].first_arc };
  network->nodes[from].first_arc = (arc_index)network->arc_count++;
}

arc_index
add_arc (struct network *network, node_index from, node_index to, int64_t cost)
{
  network->arcs = reserve (network->arcs, &network->arc_capacity,
                           network->arc_count + 2, sizeof *network->arcs);
  add_half (network, from, to, cost);
  add_half (network, to, from, 0);
  return (arc_index)network->arc_count - 2;
}

static void
follow (struct search *search, arc_index index)
{
  const struct network_arc *arc = &search->network->arcs[index];
  struct network_node *head = &search->network->nodes[arc->head];
  search->steps++;
  if (!arc->room || head->is_cut_off || head->search == search->number)
    return;
  head->search = search->number;
  head->reached_by = index;
  if (arc->head != SINK_NODE)
    search->queue[search->queued++] = arc->head;
}

/* Search from START, an arc of the source.  Return whether flow can be sent.
 */
static bool
finds_path (struct search *search, arc_index start)
{
  struct network *network = search->network;
  bool has_time = search->steps < STEPS_PER_ARC * network->arc_count;
  search->number++;
  search->queued = 0;
  follow (search, start);
  for (size_t i = 0; i < search->queued; i++)
    {
      for (arc_index arc = network->nodes[search->queue[i]].first_arc;
           arc != NO_ARC; arc = network->arcs[arc].next)
        follow (search, arc);
      if (has_time && network->nodes[SINK_NODE].search == search->number)
        return true;
    }
  for (size_t i = 0; i < search->queued; i++)
    network->nodes[search->queue[i]].is_cut_off = true;
  return false;
}

static node_index
tail_of (const struct network *network, arc_index arc)
{
  return network->arcs[arc ^ 1].head;
}

static void
send_flow (struct network *network)
{
  int64_t flow = UNCUTTABLE;
  for (node_index at = SINK_NODE; at != SOURCE_NODE;)
    {
      arc_index arc = network->nodes[at].reached_by;
      if (network->arcs[arc].room < flow)
        flow = network->arcs[arc].room;
      at = tail_of (network, arc);
    }
  for (node_index at = SINK_NODE; at != SOURCE_NODE;)
    {
      arc_index arc = network->nodes[at].reached_by;
      network->arcs[arc].room -= flow;
      network->arcs[arc ^ 1].room += flow;
      at = tail_of (network, arc);
    }
}

void
cut_network (struct network *network)
{
  struct search search
      = { .network = network,
          .queue = allocate (network->node_count, sizeof (node_index)) };
  network->nodes[SOURCE_NODE].is_cut_off = true;
  for (arc_index arc = network->nodes[SOURCE_NODE].first_arc; arc != NO_ARC;
       arc = network->arcs[arc].next)
    while (finds_path (&search, arc))
      send_flow (network);
  free (search.queue);
}

bool
is_arc_cut (const struct network *network, arc_index arc)
{
  return network->nodes[tail_of (network, arc)].is_cut_off
         && !network->nodes[network->arcs[arc].head].is_cut_off;
}
