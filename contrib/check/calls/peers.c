/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The first round only collects names, which is cheap.  Unless one file uses a
   function of another whose summary may not be empty, that is all.  Each later
   round checks the files that use a summary which has grown, since a function
   passes on what its callees need and leave.  */

#include "calls/peers.h"

#include "elf/symtab.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct
{
  char *name;
  Summary summary;
  unsigned last_change;
  bool is_imported, is_held;
  bool may_need, may_leave; /* As far as the first round can tell.  */
} Peer;

static int
compare_names (const void *a, const void *b)
{
  return strcmp (((const Peer *)a)->name, ((const Peer *)b)->name);
}

static Peer *
find_peer (const Peers *peers, const char *name)
{
  Peer key = { .name = (char *)name };
  Peer **found = name ? tfind (&key, &peers->names, compare_names) : NULL;
  return found ? *found : NULL;
}

static Peer *
add_peer (Peers *peers, const char *name)
{
  Peer *peer = find_peer (peers, name);
  if (peer)
    return peer;
  peer = allocate_zeroed (1, sizeof *peer);
  peer->name = copy_string (name);
  if (!tsearch (peer, &peers->names, compare_names))
    out_of_memory ();
  return peer;
}

static bool
has_lfence (const Image *image)
{
  FOR_EACH (mapped, image->mapped)
    if (mapped->section->is_code
        && memmem (mapped->section->bytes, mapped->section->size,
                   "\x0f\xae\xe8", 3))
      return true;
  return false;
}

/* A file with no code but tail calls may have no fence, and gets its turn
   when a summary that it uses grows.  */
static void
collect_names (Peers *peers, const Program *program,
               const Requirement *required)
{
  const Image *image = &program->image;
  bool is_fenced = has_lfence (image), has_bare_returns = false;
  FOR_EACH (claim, program->record.claims)
    if (claims_poison (claim))
      peers->has_poison = true;
    else
      {
        peers->has_other_levels = true;
        if (claim->flags & CLAIM_CFI)
          peers->has_fenced_returns = true;
        else
          has_bare_returns = true;
      }
  has_bare_returns &= required->cfi != CFI_ON;
  if (is_fenced && !program->record.claims.count)
    peers->has_fenced_returns = peers->has_other_levels = true;

  FOR_EACH (import, image->imports)
    add_peer (peers, import->name)->is_imported = true;
  FOR_EACH (address, image->held_imports)
    if (external_name (image, *address))
      add_peer (peers, external_name (image, *address))->is_held = true;
  FOR_EACH (symbol, image->symbols)
    {
      bool may_need
          = is_fenced && !claim_at (&program->record, symbol->address);
      if (!symbol->is_exported || !(may_need || has_bare_returns))
        continue;
      Peer *peer = add_peer (peers, symbol->name);
      peer->may_need |= may_need;
      peer->may_leave |= has_bare_returns;
    }
}

static bool
may_have_summary (const Peers *peers, const Peer *peer)
{
  return peer && peer->is_imported
         && (peer->may_need || (peer->may_leave && peers->has_fenced_returns));
}

bool
peers_wants (Peers *peers, const Program *program, const Requirement *required)
{
  if (!peers->round)
    {
      collect_names (peers, program, required);
      return false;
    }
  if (peers->held_change && peers->held_change + 1 >= peers->round)
    return true;
  /* Any pointer in the other files may lead to a check in this one.  */
  FOR_EACH (claim, program->record.claims)
    if (peers->round == 1 && peers->has_other_levels && claims_poison (claim))
      return true;
  FOR_EACH (symbol, program->image.symbols)
    if (peers->round == 1 && symbol->is_exported
        && may_have_summary (peers, find_peer (peers, symbol->name)))
      return true;
  FOR_EACH (import, program->image.imports)
    {
      const Peer *peer = find_peer (peers, import->name);
      if (peer && peer->last_change && peer->last_change + 1 >= peers->round)
        return true;
    }
  return false;
}

static void
add_held (Peers *peers, Summary summary)
{
  if (summary_join (&peers->held, summary))
    peers->last_change = peers->held_change = peers->round;
}

void
peers_publish (Peers *peers, const Program *program)
{
  add_held (peers, program->held);
  peers->has_load_fenced_callee |= program->has_load_fenced_callee;
  FOR_EACH (symbol, program->image.symbols)
    {
      Peer *peer
          = symbol->is_exported ? find_peer (peers, symbol->name) : NULL;
      Summary summary = symbol->type == STT_GNU_IFUNC
                            ? program->held
                            : summary_at (program, symbol->address);
      if (!peer || !peer->is_imported
          || !summary_join (&peer->summary, summary))
        continue;
      peers->last_change = peer->last_change = peers->round;
      if (peer->is_held)
        add_held (peers, summary);
    }
}

static void
look_for_summary (const void *item, VISIT visit, void *context)
{
  Peers *peers = context;
  (void)visit;
  if (may_have_summary (peers, *(const Peer *const *)item))
    peers->last_change = 1;
}

bool
peers_next_round (Peers *peers)
{
  if (peers->round++)
    return peers->last_change + 1 == peers->round;
  twalk_r (peers->names, look_for_summary, peers);
  bool is_needed
      = peers->last_change || (peers->has_poison && peers->has_other_levels);
  peers->last_change = 0;
  return is_needed;
}

static void
free_peer (void *peer)
{
  free (((Peer *)peer)->name);
  free (peer);
}

void
peers_free (Peers *peers)
{
  tdestroy (peers->names, free_peer);
}

void
peers_import (const Peers *peers, Program *program)
{
  program->held = peers->held;
  program->has_load_fenced_callee = peers->has_load_fenced_callee;
  FOR_EACH (import, program->image.imports)
    {
      const Peer *peer = find_peer (peers, import->name);
      if (peer && peer->last_change)
        PUSH (program->summaries,
              (Summary){ import->address, peer->summary.needs,
                         peer->summary.leaves_unsafe });
    }
  SORT (program->summaries);
  FOR_EACH (symbol, program->image.symbols)
    {
      const Peer *peer
          = symbol->is_exported ? find_peer (peers, symbol->name) : NULL;
      NodeId id = node_at (program, symbol->address);
      if (!peer || !peer->is_imported || !id)
        continue;
      node (program, id)->is_called = true;
      /* Another file jumps there, even if the record says it is a site.  */
      if (!peer->is_held)
        mark_entry (program, id, ENTRY_FUNCTION);
    }
}
