/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Puts a check at each target of an indirect jump that placement has asked
   for.  It stands in place if all ways there bring the same tag.  Otherwise
   the tables are sent to stubs, behind the jump that first uses each: one for
   the jumps that hand over the address, and one for each index.  */

#include "gcc/poison/tables.h"

#include "gcc/poison/emit.h"
#include "gcc/rtl/insert.h"

/* The tag of the entries that have no index for one.  */
static const int by_address = -1;

/* The ways from tables to one target.  */
struct arrivals
{
  bool exist;
  int tag; /* Unless they differ.  */
  bool differ;
  rtx_code_label *address_stub;
};

/* Call VISIT with the jump, the entry, its target and its tag, for each entry
   of a table whose target has a check.  */
template <typename visitor>
static void
for_each_entry (const listing &listing, const placement *placements,
                visitor visit)
{
  for (size_t jump = 0; jump < listing.poison.length (); jump++)
    {
      rtx_jump_table_data *table;
      if (!listing.poison[jump].is_table_jump
          || !tablejump_p (listing.entries[jump].first, NULL, &table))
        continue;
      bool is_indexed = placements[jump].poison.handover == HANDOVER_INDEX;
      for (int i = 0; i < GET_NUM_ELEM (table->get_labels ()); i++)
        {
          rtx &entry = RTVEC_ELT (table->get_labels (), i);
          size_t target = index_at (listing, label_ref_label (entry));
          if (target != NO_TARGET
              && placements[target].poison.landing != LANDING_NONE)
            visit (jump, entry, target, is_indexed ? i : by_address);
        }
    }
}

static void
emit_check (const listing &listing, size_t target, int tag)
{
  if (tag == by_address)
    emit_landing (listing, target);
  else
    emit_case_check (listing, tag);
}

static rtx_code_label *
insert_stub (const listing &listing, size_t jump, rtx entry, size_t target,
             int tag)
{
  rtx_code_label *stub = gen_label_rtx ();
  start_sequence ();
  emit_label (stub);
  emit_check (listing, target, tag);
  emit_jump_to (label_ref_label (entry));
  emit_trap ();
  insert_sequence (listing.entries[jump + 1].lead,
                   listing.entries[jump].first);
  return stub;
}

void
insert_landings (const listing &listing, const placement *placements)
{
  auto_vec<arrivals> ways;
  ways.safe_grow_cleared (listing.poison.length ());
  for_each_entry (listing, placements,
                  [&] (size_t, rtx, size_t target, int tag) {
                    arrivals &way = ways[target];
                    way.differ |= way.exist && way.tag != tag;
                    way.exist = true;
                    way.tag = tag;
                  });
  auto is_in_place = [&] (size_t target) {
    return placements[target].poison.landing == LANDING_IN_PLACE
           && !ways[target].differ;
  };

  for_each_entry (listing, placements,
                  [&] (size_t jump, rtx &entry, size_t target, int tag) {
                    if (is_in_place (target))
                      return;
                    rtx_code_label *stub
                        = tag == by_address ? ways[target].address_stub : NULL;
                    if (!stub)
                      stub = insert_stub (listing, jump, entry, target, tag);
                    if (tag == by_address)
                      ways[target].address_stub = stub;
                    LABEL_NUSES (stub)++;
                    entry = gen_rtx_LABEL_REF (Pmode, stub);
                  });
  for (size_t i = 0; i < ways.length (); i++)
    if (is_in_place (i))
      {
        start_sequence ();
        emit_check (listing, i, ways[i].exist ? ways[i].tag : by_address);
        insert_sequence (listing.entries[i].first, listing.entries[i].first);
      }
}
