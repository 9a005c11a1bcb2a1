/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An address of code that the file holds is a possible target, unless the
   record says that it is a site.  */

#include "indirect/resolver.h"

#include <ctype.h>

/* Without symbols or a record, a cold part looks like any function.  */
static bool
may_be_cold (const Function *function)
{
  return function->is_cold || (!function->symbol && !function->claim);
}

bool
may_belong_together (const Function *a, const Function *b)
{
  return a && b && (a == b || may_be_cold (a) || may_be_cold (b));
}

NodeId
add_dispatcher (Program *program, const Function *function)
{
  NodeId id = add_node (program, function, (Insn){ .kind = INSN_NOP });
  node (program, id)->is_padding = true;
  return id;
}

void
report_node (Program *program, NodeId id, FindingKind kind)
{
  add_finding (program, function_of (program, id),
               node (program, id)->insn.address, kind);
}

void
link_once (Program *program, NodeId from, NodeId to)
{
  FOR_EACH_EDGE_OUT (edge, program, from)
    if (edge->to == to)
      return;
  add_edge (program, from, to, EDGE_PREDICTED, 0);
}

bool
leaves_by_jump (const Program *program, NodeId id)
{
  return node (program, id)->insn.kind == INSN_INDIRECT_JUMP
             ? !node (program, id)->stays_inside
             : is_tail_call (program, id);
}

void
assume_plain_target (Program *program, const Function *user, bool is_stated)
{
  if (is_stated)
    program->computed_targets++;
  else
    note_guess (program, user, GUESS_TARGET);
}

/* Three letters and a zero lie in the code of any large executable.  */
bool
reads_as_text (uint64_t number)
{
  return number >> 24 == 0 && isprint (number & 0xff)
         && isprint (number >> 8 & 0xff) && isprint (number >> 16);
}

/* In a large executable many numbers hit the code by chance.  The producer of
   a function with a record saw each of its labels, so there chance is the
   better explanation, unless something else speaks for the address.  */
bool
believes_number (const Program *program, uint64_t address,
                 const Function *holder)
{
  const Function *function = function_at (program, address);
  if (!function)
    return false;
  return function == holder || states_label (&program->record.hints, address)
         || HAS_ADDRESS (program->image.symbols, address)
         || (!function->claim && !reads_as_text (address));
}

bool
is_stated_local (const Program *program, uint64_t address)
{
  const Function *function = function_at (program, address);
  return function->address == address && has_property (function, HINT_LOCAL);
}

bool
is_ruled_out (const Program *program, uint64_t address)
{
  const Function *function = function_at (program, address);
  return is_hinted (function) && !is_entry (program, address)
         && !believes_number (program, address, NULL);
}

void
hold_address (Resolver *resolver, uint64_t address, Certainty certainty)
{
  Program *program = resolver->program;
  NodeId id = node_at (program, address);
  if (node (program, id)->entry == ENTRY_FUNCTION)
    {
      node (program, id)->is_held = true;
      node (program, id)->is_surely_held |= certainty == HELD_SURELY;
    }
  else if (is_site (&program->record, address))
    return;
  else if (id)
    PUSH (resolver->labels, (Label){ id, certainty });
  else if (certainty == HELD_SURELY
           && byte_kind_at (program, address) == BYTE_INSTRUCTION)
    {
      while (!node_at (program, address))
        address--;
      add_finding (program, function_at (program, address), address,
                   FINDING_INSIDE_INSTRUCTION);
    }
}

bool
hold_picked_entries (Resolver *resolver, const Term *term, unsigned mask)
{
  const Program *program = resolver->program;
  if (term->kind != TERM_INDEXED || !mask)
    return false;
  for (unsigned index = 0; index <= mask; index++)
    if (!(index & ~mask)
        && node (program, node_at (program, term->base + index))->entry
               != ENTRY_FUNCTION)
      return false;
  for (unsigned index = 0; index <= mask; index++)
    if (!(index & ~mask))
      hold_address (resolver, term->base + index, HELD_SURELY);
  return true;
}
