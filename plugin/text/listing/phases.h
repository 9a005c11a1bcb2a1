/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What each phase of hardening learns about an item.  A phase fills in its own
   structure, which starts as zeros, and the later phases read it.  */

#ifndef SESES_TEXT_LISTING_PHASES_H
#define SESES_TEXT_LISTING_PHASES_H

#include <stdint.h>

#include "core/place/common/placement.h"

/* From bytes/ and read/, for an item that is written as bytes.  */
struct item_bytes
{
  /* The bytes hold a jump with this distance from their start: 5 for
     `.byte 0xeb, 3'.  */
  bool has_encoded_reach;
  long long encoded_reach;

  /* They may hold a jump, and its distance is not known.  */
  bool may_jump_anywhere;

  /* Set on the first item of a routine if any of its bytes may jump.  */
  bool holds_jumping_bytes;

  /* They end inside an instruction, which takes in this many of the bytes that
     follow: 1 for `.byte 0xa8', the opcode of `test $imm8, %al'.  */
  size_t overlap;

  /* They may be code or data, and so are left alone.  */
  bool may_be_data;
};

enum fate_trait
{
  FATE_JUMPED_TO = 1 << 0,
  FATE_JUMPED_PAST = 1 << 1, /* A jump goes to the address plus an offset.  */
  FATE_ESCAPES = 1 << 2,     /* It is stored, or passed to other code.  */
  FATE_COMPARED = 1 << 3,
  FATE_ACCESSED = 1 << 4,   /* The bytes there are read or written.  */
  FATE_RUN_AS_DATA = 1 << 5 /* A jump goes to the table that holds it.  */
};

#define FAR_BELOW INT32_MIN
#define FAR_ABOVE INT32_MAX

/* What becomes of an address of code when the program runs.  */
struct fate
{
  unsigned traits;

  /* How far from the address it is used; FAR_BELOW or FAR_ABOVE if there is no
     known bound.  `base + 8 * (n & 3)' is 0 to 24 with a stride of 8.  */
  int32_t low, high;
  uint32_t stride;
};

/* From addresses/, which follows each address of code.  */
struct item_flow
{
  /* For an indirect jump: the items that it can go to, as a range of the
     listing's `targets'.  The range is empty unless all of them are known.  */
  size_t first_target, target_count;

  /* If the jump goes through one table, that table's label plus one.  */
  size_t table;

  /* It is an indirect jump or a return whose target varies by arithmetic, or
     lies past a call in code that is hardened elsewhere.  */
  bool is_computed_jump;

  /* For a local call: what becomes of the address that it pushes.  */
  struct fate return_fate;
};

enum patch_role
{
  NOT_PATCHED,
  IN_SITE,
  IN_REPLACEMENT
};

/* A way around a site that has no room for its fence.  */
enum detour
{
  NO_DETOUR,
  DETOUR_TO_RETURN,
  DETOUR_UNTIL_PATCHED
};

/* From patching/, for code that a kernel rewrites as it runs.  */
struct item_patch
{
  enum patch_role role;
  size_t variant; /* The first item of its site or replacement.  */
  bool is_fill;   /* It is a nop that makes room for a longer variant.  */

  /* It starts a variant, which overlaps another or whose end is in doubt.  */
  bool is_tangled;

  /* It is `jmp __x86_return_thunk', and has been read as `ret'.  */
  bool names_return_thunk;
  enum detour detour;

  /* Its variant is padded to the longest by the assembler, and so may grow. */
  bool is_elastic;

  /* The guards that go ahead of it inside such a variant: a fence, the return
     sequence, and the statement that they precede, which is 0 for none.  */
  enum fence_reason variant_fence;
  bool has_variant_return;
  size_t variant_slot;
};

/* From layout/, which finds the distances in bytes that code depends on.  The
   later phases may freeze more, and never less.  */
struct item_layout
{
  bool is_frozen;  /* No byte may be added between it and the item before.  */
  bool keeps_size; /* It may not be rewritten, nor have a guard after it.  */

  /* It is the end of a frozen stretch, so the padding ahead of it is frozen
     too.  */
  bool is_measured_to;

  /* Its routine has a fixed size, as with `.size f, 8'.  */
  bool is_in_stub;

  /* Its routine is padded, so that the kernel can write other code there.  */
  bool has_room_for_patch;

  /* If it follows an element of an array of stubs, that element's label plus
     one.  The element may grow only up to the alignment of this item.  */
  size_t bounded_element;
};

/* From harden/labels.c, which decides on which side of each label the guards
   go.  They go ahead of a site, and behind any other label.  */
struct item_labels
{
  bool has_site;
  size_t site_slot;   /* The first label that is a site.  */
  unsigned site_span; /* The kind of span that records the site, or 0.  */

  /* A table or other code may rely on the site's label naming exactly this
     instruction.  */
  bool is_named_exactly;

  /* Its guards may stand between the previous item and the site's label.  */
  bool leaves_previous;

  /* It jumps to a site, and is sent to the guards ahead of that instead.  */
  bool is_redirected;

  /* Such a jump comes to this item's guards, by a label with this number.  */
  bool has_guard_label;
  unsigned long guard_label;

  /* It jumps to a label of another asm statement, which does not treat that
     label as an entry.  */
  bool leaves_unseen;
};

#endif
