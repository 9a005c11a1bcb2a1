/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Puts the variants of each site into the graph.  The fork takes the place of
   the site's first instruction, so whatever leads to the site leads to all of
   them.  A replacement gets nodes for each site that it serves, and only as
   far as control can go in it.  */

#include "elf/symtab.h"
#include "patch/patch.h"
#include "patch/thunks.h"

#include <stdlib.h>

typedef struct
{
  Program *program;
  const Variant *variant;
  NodeId fork;
  NodeId last; /* The latest node of the site, or else its original.  */
  /* For each offset in the replacement, and for its end.  */
  NodeId nodes[UINT8_MAX + 1];
  VECTOR (NodeId) pending;
} Builder;

static NodeId
add_patch_node (Builder *builder, Insn insn)
{
  Program *program = builder->program;
  uint64_t site = builder->variant->address;
  NodeId id = add_node (program, function_at (program, site), insn);
  node (program, id)->is_patched_in = true;
  PUSH (program->patches.nodes,
        (PatchNode){ .site = site, .sibling = builder->last });
  return builder->last = id;
}

/* A nop that ends where the site does, and so goes on as the original
   does.  */
static NodeId
add_fill (Builder *builder)
{
  Insn fill = { .address = builder->variant->end - 1, .length = 1 };
  stand_in (builder->program, &fill, (const uint8_t[]){ 0x90 }, 1);
  return add_patch_node (builder, fill);
}

/* An instruction with the given opcode that is as long as the site.  */
static NodeId
add_whole (Builder *builder, uint8_t opcode, uint64_t target)
{
  const Variant *variant = builder->variant;
  Insn insn = { .address = variant->address,
                .length = variant->end - variant->address };
  stand_in (builder->program, &insn, (const uint8_t[]){ opcode, 0, 0, 0, 0 },
            5);
  insn.target = target;
  return add_patch_node (builder, insn);
}

static void
cannot_tell (const Builder *builder, FindingKind kind)
{
  uint64_t site = builder->variant->address;
  add_finding (builder->program, function_at (builder->program, site), site,
               kind);
}

static bool
is_in_replacement (const Variant *variant, uint64_t address)
{
  return address >= variant->other && address <= variant->other_end;
}

static NodeId
node_in_replacement (Builder *builder, uint64_t address)
{
  const Variant *variant = builder->variant;
  NodeId *slot = &builder->nodes[address - variant->other], known = *slot;
  Insn insn;
  if (known)
    return known;
  if (address == variant->other_end)
    return *slot = add_fill (builder);
  if (!decode_at (builder->program, address, &insn)
      || insn_end (&insn) > variant->other_end)
    {
      cannot_tell (builder, FINDING_UNDECODABLE);
      return 0;
    }
  *slot = add_patch_node (builder, insn);
  node (builder->program, *slot)->is_replacement = true;
  PUSH (builder->pending, *slot);
  return *slot;
}

static bool
can_be_followed (const Builder *builder, uint64_t target)
{
  const Program *program = builder->program;
  const Function *callee = function_at (program, target);
  /* An entry that does not decode has a finding of its own.  */
  if (callee && callee->address == target && callee->has_code)
    return true;
  return node_at (program, target) || is_external (&program->image, target)
         || target == function_at (program, builder->variant->address)->end;
}

/* Returns true if the node is a call that the kernel fills in.  That is a call
   of itself in Xen.  In Linux it is any direct call that replaces one through
   memory: the flag ALT_FLAG_DIRECT_CALL makes it a call of what that memory
   then holds, or nops.  */
static bool
follow (Builder *builder, NodeId id)
{
  Program *program = builder->program;
  see_through_thunk (program, id);
  const Insn insn = node (program, id)->insn;
  const Insn *original
      = &node (program, node_at (program, builder->variant->address))->insn;
  bool is_blank = insn.kind == INSN_CALL
                  && (insn.target == insn.address
                      || (insn.address == builder->variant->other
                          && calls_through_variable (original)));
  NodeId next = 0, target = 0;
  if (is_blank)
    node (program, id)->insn.target = 0;
  else if (!is_direct_jump (&insn) && insn.kind != INSN_CALL)
    {
      if (insn.kind == INSN_FAR)
        cannot_tell (builder, FINDING_UNKNOWN_TARGET);
    }
  else if (is_in_replacement (builder->variant, insn.target))
    target = node_in_replacement (builder, insn.target);
  else if (!can_be_followed (builder, insn.target))
    cannot_tell (builder, FINDING_UNKNOWN_TARGET);
  patch_node (program, id)->target = target;
  if (!ends_path (&insn) && !is_rsb_unit (program, id))
    next = node_in_replacement (builder, insn_end (&insn));
  patch_node (program, id)->next = next;
  return is_blank;
}

static void
add_way_in (Builder *builder, NodeId first)
{
  if (first)
    add_edge (builder->program, builder->fork, first, EDGE_NEXT, 0);
}

static void
add_replacement (Builder *builder)
{
  const Variant *variant = builder->variant;
  bool may_be_nops = false;
  for (uint64_t i = 0; i <= variant->other_end - variant->other; i++)
    builder->nodes[i] = 0;
  add_way_in (builder, node_in_replacement (builder, variant->other));
  while (builder->pending.count)
    may_be_nops |= follow (builder, POP (builder->pending));
  if (may_be_nops)
    add_way_in (builder, add_fill (builder));
}

static void
add_variant (Builder *builder)
{
  const Variant *variant = builder->variant;
  switch (variant->kind)
    {
    case VARIANT_ORIGINAL:
      break;
    case VARIANT_REPLACEMENT:
      add_replacement (builder);
      break;
    case VARIANT_NOPS:
      add_way_in (builder, add_fill (builder));
      break;
    case VARIANT_JUMP:
      add_way_in (builder, add_whole (builder, 0xe9, variant->other));
      break;
    case VARIANT_CALL:
      add_way_in (builder, add_whole (builder, 0xe8, 0));
      break;
    case VARIANT_RETURN:
      add_way_in (builder, add_whole (builder, 0xc3, 0));
      break;
    case VARIANT_UNREADABLE:
      cannot_tell (builder, FINDING_UNDECODABLE);
      break;
    }
}

/* A site in a replacement is patched before or after the copy is made, and
   which cannot be seen.  */
static void
report_lost_site (Builder *builder)
{
  const Program *program = builder->program;
  uint64_t site = builder->variant->address;
  ByteKind kind = byte_kind_at (program, site);
  /* Bytes that do not decode have a finding of their own.  */
  if (kind != BYTE_UNEXPLAINED && builder->variant->kind != VARIANT_ORIGINAL)
    cannot_tell (builder, kind == BYTE_REPLACEMENT ? FINDING_UNKNOWN_TARGET
                                                   : FINDING_UNDECODABLE);
}

static void
add_site (Builder *builder, const Variant *first, const Variant *end)
{
  Program *program = builder->program;
  const Function *function = function_at (program, first->address);
  NodeId original = builder->last = node_at (program, first->address);
  builder->variant = first;
  program->patches.site_count++;
  if (!original)
    {
      report_lost_site (builder);
      return;
    }
  if (first->kind == VARIANT_ORIGINAL && first + 1 == end)
    return;

  builder->fork = add_patch_node (
      builder, (Insn){ .address = first->address, .kind = INSN_NOP });
  builder->last = original;
  add_way_in (builder, original);
  for (; builder->variant < end; builder->variant++)
    add_variant (builder);
  patch_node (program, builder->fork)->sibling = builder->last;
  patch_node (program, builder->fork)->original = original;
  set_node_of_byte (&program->starts, byte_index (function, first->address),
                    builder->fork);
  program->functions.items[function - program->functions.items].has_code
      = true;
}

void
add_variants (Program *program)
{
  Patches *patches = &program->patches;
  Builder builder = { .program = program };
  const Variant *variants = patches->variants.items;
  patches->first_node = program->nodes.count;
  for (size_t first = 0, end; first < patches->variants.count; first = end)
    {
      end = COUNT_UP_TO (patches->variants, variants[first].address);
      add_site (&builder, variants + first, variants + end);
    }
  free (builder.pending.items);
}
