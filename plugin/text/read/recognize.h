/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Recognizes the item that starts at a statement of a code section.  */

#ifndef SESES_TEXT_READ_RECOGNIZE_H
#define SESES_TEXT_READ_RECOGNIZE_H

#include "text/listing/listing.h"

/* Whether control gets to the statement at hand.  */
enum reachability
{
  REACHED_NEVER,
  REACHED_PERHAPS,
  REACHED_BY_EXPORT, /* Its label is exported, and other files may call it.  */
  /* It follows a call or a trap, which may or may not return.  */
  REACHED_FROM_CALL,
  /* Control seems to fall into it, but its label is used as that of data.  */
  REACHED_AT_TABLE,
  REACHED_SURELY
};

/* What has been seen since the last item of a part.  */
struct item_finder
{
  struct listing *listing;
  struct part *part;
  enum reachability reachability;
  cell_set entry_unsafe;
  enum fall fall;
  size_t lead;
  unsigned label_uses; /* Of all its labels so far.  */
  bool has_label;
  bool is_frozen;
  unsigned long long alignment;
  size_t padding_slot, last_padding;
  unsigned prefixes;
};

/* Make an item of the statements from FIRST up to END.  That of new_item has
   no effect.  That of opaque_item may do anything except jump.  */
struct item new_item (enum item_kind kind, size_t first, size_t end);
struct item opaque_item (size_t first, size_t end, enum gap_kind gap);

/* Make ITEM an int3 that only stops speculation, and so needs no guard.  */
void make_speculation_trap (struct item *item, bool ends_path);

/* The last item of the part so far, or null.  */
const struct item *previous_item (const struct item_finder *finder);

/* The item at statement INDEX, which is an instruction or emits bytes.  */
struct item recognize_instruction (const struct item_finder *finder,
                                   size_t index);
struct item recognize_bytes (const struct item_finder *finder, size_t index);
struct item recognize_nops (const struct item_finder *finder, size_t index);

/* Whether statement INDEX is nops whose count depends on code in another
   section; and the item for such a statement.  */
bool is_patch_fill (const struct listing *listing, size_t index);
struct item recognize_patch_fill (const struct item_finder *finder,
                                  size_t index);

#endif
