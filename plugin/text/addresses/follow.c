/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A forward dataflow analysis.  Each block has a state at its head, which only
   grows, and each value in it changes a bounded number of times, so the time
   is linear.  Once the states have settled, one more pass notes the fates.

   Two kinds of hub stand in for edges that would be too many.  All indirect
   jumps of a routine lead to one, and that to each label there whose address
   is taken.  All returns of code that hangs together lead to one, and that to
   the instruction after each call of that code.  */

#include "text/addresses/follow.h"

#include <stdlib.h>

#include "support/memory.h"
#include "text/addresses/step.h"

/* An item, or a hub.  The hubs of item I are nodes COUNT + I and 2 * COUNT +
 * I. */
struct node
{
  struct meeting *meeting; /* Null until a path comes to it.  */
  bool is_head;
  bool is_pending;
  bool jumps_past;           /* It goes to an address that was added to.  */
  bool steps_foreign_return; /* Said of the first item of a group.  */
  size_t group; /* For a union-find of the items that hang together.  */

  /* The items that a hub leads to, as a list through `next_of_hub'.  */
  size_t first_of_hub, next_of_hub[2];

  origin_id merged;
  origin_id return_address; /* At an entry, the union of all.  */
  origin_id outside_caller; /* Its part for the callers in other texts.  */
  origin_id after_call;     /* At a call, the leaf for the next item.  */
};

enum hub
{
  JUMP_HUB,
  RETURN_HUB
};

struct follower
{
  struct sources sources;
  struct listing *listing;
  struct node *nodes;
  size_t *pending; /* A ring, with room for every node.  */
  size_t pending_start, pending_count;
  bool is_final;
  bool has_computed_jump; /* To a sum of numbers that nothing is known of.  */
};

/* The registers in which other code would look for what it is given.  */
#define ARGUMENTS_64                                                          \
  (CELL_BIT (CELL_RDI) | CELL_BIT (CELL_RSI) | CELL_BIT (CELL_RDX)            \
   | CELL_BIT (CELL_RCX) | CELL_BIT (CELL_R8) | CELL_BIT (CELL_R8 + 1))
#define ARGUMENTS_32                                                          \
  (CELL_BIT (CELL_RAX) | CELL_BIT (CELL_RDX) | CELL_BIT (CELL_RCX))

static size_t
node_count (const struct follower *follower)
{
  return 3 * follower->listing->item_count;
}

static size_t
group_of (const struct follower *follower, size_t item)
{
  struct node *nodes = follower->nodes;
  while (nodes[item].group != item)
    item = nodes[item].group = nodes[nodes[item].group].group;
  return item;
}

static size_t
hub_of (const struct follower *follower, enum hub hub, size_t item)
{
  size_t count = follower->listing->item_count;
  return hub == JUMP_HUB ? count + follower->listing->items[item].routine
                         : 2 * count + group_of (follower, item);
}

/* The item that the direct jump or call ITEM goes to, or NO_INDEX.  */
static size_t
target_of (const struct listing *listing, const struct item *item)
{
  return item->target_label == NO_INDEX
             ? NO_INDEX
             : listing->statements[item->target_label].item;
}

static bool
runs_on (const struct listing *listing, size_t index)
{
  const struct item *item = &listing->items[index];
  return index + 1 < item->routine_end
         && falls_through (&item->instruction.facts);
}

/* `call 1f; 1:' pushes an address and calls nothing.  */
static bool
is_local_call (const struct listing *listing, size_t index)
{
  const struct item *item = &listing->items[index];
  size_t target = target_of (listing, item);
  return item->instruction.facts.control == CONTROL_CALL && target != NO_INDEX
         && (target != index + 1 || listing->items[target].starts_routine);
}

static void
flow (struct follower *follower, size_t to, const struct state *state)
{
  struct node *node = &follower->nodes[to];
  if (follower->is_final)
    return;
  if (!node->meeting)
    node->meeting = allocate (1, sizeof *node->meeting);
  if (!meet (&follower->sources.origins, node->meeting, state)
      || node->is_pending)
    return;
  node->is_pending = true;
  follower->pending[(follower->pending_start + follower->pending_count++)
                    % node_count (follower)]
      = to;
}

static origin_id
return_address_at (struct follower *follower, size_t entry)
{
  struct node *node = &follower->nodes[entry];
  if (node->return_address == NO_ORIGIN)
    node->return_address = new_origin (&follower->sources.origins, NO_INDEX);
  return node->return_address;
}

static void
let_arguments_escape (const struct step *step)
{
  const struct listing *listing = step->sources->listing;
  cell_set cells = listing->statements[step->item->first].dialect.is_64_bit
                       ? ARGUMENTS_64
                       : ARGUMENTS_32;
  for (; cells; cells &= cells - 1)
    note_escape (step, step->state->values[__builtin_ctzll (cells)]);
  if (step->is_final)
    note_escape (step, anything_on_stack (step->merger, step->state));
}

/* Control goes to the address TARGET.  */
static void
jump_to (struct follower *follower, const struct step *step, struct item *item,
         struct value target)
{
  struct origins *origins = &follower->sources.origins;
  if (!follower->is_final)
    return;
  bool is_past = (target.kinds & VALUE_CODE) && is_displaced (target);
  note_fate (step, target, FATE_JUMPED_TO | (is_past ? FATE_JUMPED_PAST : 0));
  size_t index = (size_t)(item - follower->listing->items);
  follower->nodes[index].jumps_past = is_past;
  item->flow.is_computed_jump = is_past && target.low != target.high;
  if (target.kinds & VALUE_POINTER)
    spread_fate (origins, target.origin,
                 (struct fate){ .traits = FATE_RUN_AS_DATA });
  const struct node *hub
      = &follower->nodes[hub_of (follower, JUMP_HUB, index)];
  bool jumps = item->instruction.facts.control == CONTROL_JUMP;
  if (target.kinds & VALUE_COMPUTED)
    {
      follower->has_computed_jump = true;
      item->flow.is_computed_jump |= jumps && hub->first_of_hub != NO_INDEX;
    }
  if (jumps && target.kinds == VALUE_CODE && !is_past)
    item->flow.table = origins->all[target.origin].table;

  size_t first = follower->listing->target_count;
  if (item->instruction.facts.control != CONTROL_RETURN
      && (target.kinds & ~VALUE_DERIVED) == VALUE_CODE && !is_past
      && list_leaves (origins, target.origin, follower->listing))
    {
      item->flow.first_target = first;
      item->flow.target_count = follower->listing->target_count - first;
    }
}

static void
enter_callee (struct follower *follower, const struct step *step,
              size_t callee)
{
  struct state entry = entry_state (return_address_at (follower, callee));
  for (int i = 0; i < OTHER_SLOTS; i++)
    if (i != CELL_RSP && !(step->state->values[i].kinds & VALUE_STACK))
      entry.values[i] = step->state->values[i];
  entry.values[OTHER_SLOTS] = anything_on_stack (step->merger, step->state);
  flow (follower, callee, &entry);
}

/* Control comes back to the item at INDEX with the addresses that the callee's
   HUB holds.  The rest of STATE is the caller's own.  */
static void
come_back (struct follower *follower, size_t hub, size_t index,
           struct state state)
{
  const struct meeting *returned = follower->nodes[hub].meeting;
  for (int i = 0; returned && i < OTHER_SLOTS; i++)
    if (is_followed (returned->state.values[i]) && i != CELL_RSP)
      state.values[i] = returned->state.values[i];
  flow (follower, index, &state);
}

static void
take_call (struct follower *follower, const struct step *step, size_t index)
{
  const struct listing *listing = follower->listing;
  size_t target = target_of (listing, step->item);
  struct value *values = step->state->values;
  if (is_local_call (listing, index))
    enter_callee (follower, step, target);
  else if (target != NO_INDEX)
    {
      push_value (
          step, address_value (VALUE_CODE, follower->nodes[index].after_call));
      return;
    }
  else
    {
      let_arguments_escape (step);
      values[CELL_RAX] = unknown_value ();
    }

  /* The callee may have kept a register, or not.  */
  for (int i = 0; i < OTHER_REGISTERS; i++)
    if (!(values[i].kinds & VALUE_STACK))
      values[i] = either (step->merger, values[i], unknown_value ());
  if (is_local_call (listing, index) && runs_on (listing, index))
    come_back (follower, hub_of (follower, RETURN_HUB, target), index + 1,
               *step->state);
}

/* Whether the state at the indirect jump ITEM flows on to all its targets.  */
static bool
stays_in_routine (const struct listing *listing, const struct item *item)
{
  for (size_t i = 0; i < item->flow.target_count; i++)
    {
      const struct item *target
          = &listing->items[listing->targets[item->flow.first_target + i]];
      if (target->routine != item->routine || target->starts_routine)
        return false;
    }
  return item->flow.target_count > 0;
}

static void
take_transfer (struct follower *follower, const struct step *step,
               size_t index, struct value destination)
{
  struct item *item = &follower->listing->items[index];
  const struct insn_facts *facts = &item->instruction.facts;
  size_t target = target_of (follower->listing, item);
  if (facts->control == CONTROL_RETURN || (facts->traits & INSN_INDIRECT))
    jump_to (follower, step, item, destination);
  if (facts->control == CONTROL_CALL)
    take_call (follower, step, index);
  else if (target != NO_INDEX)
    flow (follower, target, step->state);
  else if (facts->control == CONTROL_RETURN || facts->control == CONTROL_STOP)
    note_escape (step, step->state->values[CELL_RAX]);
  else if (!stays_in_routine (follower->listing, item))
    let_arguments_escape (step);

  bool is_indirect_jump
      = facts->control == CONTROL_JUMP && (facts->traits & INSN_INDIRECT);
  if (is_indirect_jump)
    flow (follower, hub_of (follower, JUMP_HUB, index), step->state);
  if (is_indirect_jump || facts->control == CONTROL_RETURN)
    flow (follower, hub_of (follower, RETURN_HUB, index), step->state);
}

/* What an asm statement leaves in registers may be its outputs.  */
static void
fall_off (const struct step *step)
{
  for (int i = 0; i < OTHER_REGISTERS; i++)
    note_escape (step, step->state->values[i]);
  note_escape (step, anything_on_stack (step->merger, step->state));
}

static void
run_block (struct follower *follower, size_t head)
{
  const struct listing *listing = follower->listing;
  struct state state = follower->nodes[head].meeting->state;
  for (size_t i = head;; i++)
    {
      const struct item *item = &listing->items[i];
      const struct step step
          = { &follower->sources,
              item,
              &state,
              { &follower->sources.origins, &follower->nodes[i].merged },
              follower->is_final };
      struct value destination = take_step (&step);
      if (item->instruction.facts.control != CONTROL_NEXT)
        take_transfer (follower, &step, i, destination);
      if (i + 1 == part_of (listing, item)->end_item)
        fall_off (&step);
      if (!runs_on (listing, i))
        return;
      if (follower->nodes[i + 1].is_head)
        {
          flow (follower, i + 1, &state);
          return;
        }
    }
}

static void
run_hub (struct follower *follower, size_t index)
{
  const struct node *nodes = follower->nodes;
  enum hub hub
      = index < 2 * follower->listing->item_count ? JUMP_HUB : RETURN_HUB;
  for (size_t i = nodes[index].first_of_hub; i != NO_INDEX;
       i = nodes[i].next_of_hub[hub])
    if (hub == JUMP_HUB)
      flow (follower, i, &nodes[index].meeting->state);
    else if (nodes[i].meeting)
      come_back (follower, index, i, nodes[i].meeting->state);
}

static void
settle (struct follower *follower)
{
  while (follower->pending_count)
    {
      size_t index = follower->pending[follower->pending_start];
      follower->pending_start
          = (follower->pending_start + 1) % node_count (follower);
      follower->pending_count--;
      follower->nodes[index].is_pending = false;
      if (index < follower->listing->item_count)
        run_block (follower, index);
      else
        run_hub (follower, index);
    }
}

static void
add_to_hub (const struct follower *follower, enum hub hub, size_t of,
            size_t item)
{
  struct node *head = &follower->nodes[hub_of (follower, hub, of)];
  follower->nodes[item].next_of_hub[hub] = head->first_of_hub;
  head->first_of_hub = item;
}

static void
find_heads_and_groups (struct follower *follower)
{
  const struct listing *listing = follower->listing;
  struct node *nodes = follower->nodes;
  for (size_t i = 0; i < node_count (follower); i++)
    nodes[i] = (struct node){ .group = i, .first_of_hub = NO_INDEX };
  for (size_t i = 0; i < listing->item_count; i++)
    {
      const struct item *item = &listing->items[i];
      size_t target = target_of (listing, item);
      nodes[i].is_head = item->starts_routine || item->has_label
                         || !runs_on (listing, i - 1)
                         || is_local_call (listing, i - 1);
      if (runs_on (listing, i))
        nodes[group_of (follower, i + 1)].group = group_of (follower, i);
      if (target != NO_INDEX
          && item->instruction.facts.control != CONTROL_CALL)
        nodes[group_of (follower, target)].group = group_of (follower, i);
    }
}

static void
link_hubs (struct follower *follower)
{
  const struct listing *listing = follower->listing;
  struct origins *origins = &follower->sources.origins;
  for (size_t i = 0; i < listing->item_count; i++)
    {
      const struct item *item = &listing->items[i];
      size_t target = target_of (listing, item);
      if ((item->label_uses & USE_ADDRESS_TAKEN) && !item->starts_routine)
        add_to_hub (follower, JUMP_HUB, i, i);
      if (item->instruction.facts.control != CONTROL_CALL
          || target == NO_INDEX)
        continue;
      origin_id leaf = follower->nodes[i].after_call
          = new_origin (origins, i + 1);
      add_input (origins, return_address_at (follower, target), leaf);
      if (is_local_call (listing, i) && runs_on (listing, i))
        add_to_hub (follower, RETURN_HUB, target, i + 1);
    }
}

static bool
is_open_to_others (const struct listing *listing, const struct item *item)
{
  return (item->label_uses & USE_EXPORTED)
         || ((item->label_uses & USE_VISIBLE) && !owns_local_labels (listing))
         || ((item->label_uses & USE_ADDRESS_TAKEN) && item->starts_routine);
}

/* Start a path at the item at INDEX, as a call from other code would.  */
static void
enter_from_outside (struct follower *follower, size_t index)
{
  const struct item *item = &follower->listing->items[index];
  struct node *node = &follower->nodes[index];
  origin_id return_address = NO_ORIGIN;
  if (is_open_to_others (follower->listing, item) && item->fall == FALLS_NEVER)
    {
      return_address = return_address_at (follower, index);
      node->outside_caller = new_origin (&follower->sources.origins, NO_INDEX);
      add_input (&follower->sources.origins, return_address,
                 node->outside_caller);
    }
  struct state state = entry_state (return_address);

  /* A name inside a routine shares the frame of the code around it.  */
  if (node->meeting && !return_address)
    {
      state = node->meeting->state;
      for (int i = 0; i < OTHER_REGISTERS; i++)
        if (!(state.values[i].kinds & VALUE_STACK))
          state.values[i] = unknown_value ();
    }
  flow (follower, index, &state);
  settle (follower);
}

static void
note_fates (struct follower *follower)
{
  struct listing *listing = follower->listing;
  struct sources *sources = &follower->sources;
  follower->is_final = true;
  for (size_t i = 0; i < listing->item_count; i++)
    if (follower->nodes[i].is_head)
      run_block (follower, i);
  if (follower->has_computed_jump)
    spread_fate (&sources->origins, sources->escaped,
                 (struct fate){ FATE_JUMPED_TO | FATE_JUMPED_PAST, FAR_BELOW,
                                FAR_ABOVE, 1 });

  const struct origin *all = sources->origins.all;
  for (size_t i = 0; i < listing->reference_count; i++)
    if (sources->leaves[i] != NO_ORIGIN)
      {
        unsigned known = listing->references[i].fate.traits;
        listing->references[i].fate = all[sources->leaves[i]].fate;
        listing->references[i].fate.traits |= known;
      }
  for (size_t i = 0; i < listing->statement_count; i++)
    if (listing->statements[i].item != NO_INDEX
        && (all[sources->tables[i].origin].fate.traits & FATE_RUN_AS_DATA))
      listing->statements[i].uses |= USE_ENTERED;
  for (size_t i = 0; i < listing->item_count; i++)
    {
      const struct node *node = &follower->nodes[i];
      listing->items[i].flow.return_fate = all[node->after_call].fate;
      if (all[node->outside_caller].fate.traits & FATE_JUMPED_PAST)
        follower->nodes[group_of (follower, i)].steps_foreign_return = true;
    }
  for (size_t i = 0; i < listing->item_count; i++)
    listing->items[i].flow.is_computed_jump
        |= follower->nodes[i].jumps_past
           && follower->nodes[group_of (follower, i)].steps_foreign_return;
}

void
follow_addresses (struct listing *listing)
{
  struct follower follower
      = { .sources.listing = listing, .listing = listing };
  size_t count = listing->item_count;
  follower.nodes = allocate (node_count (&follower), sizeof *follower.nodes);
  follower.pending = allocate (node_count (&follower), sizeof (size_t));
  find_sources (&follower.sources);
  find_heads_and_groups (&follower);
  link_hubs (&follower);

  for (size_t i = 0; i < count; i++)
    if (is_open_to_others (listing, &listing->items[i]) || i == 0)
      enter_from_outside (&follower, i);
  for (size_t i = 0; i < count; i++)
    if (follower.nodes[i].is_head && !follower.nodes[i].meeting)
      enter_from_outside (&follower, i);
  note_fates (&follower);

  for (size_t i = 0; i < node_count (&follower); i++)
    free (follower.nodes[i].meeting);
  free (follower.nodes);
  free (follower.pending);
  sources_free (&follower.sources);
}
