/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the addresses of code that instructions name.  */

#include "indirect/resolver.h"
#include "values/constants.h"

static void
hold_named (Resolver *resolver, NodeId id, Term term)
{
  Program *program = resolver->program;
  NodeId label = node_at (program, term.base);
  if (term.kind != TERM_ADDRESS || !label || term.traits & TERM_IS_FROM_DATA)
    return;
  /* Compiled code cannot name such a function, so a constant such as the mask
     0x410000 equals its address by chance.  */
  if (term.traits & TERM_IS_GUESS && is_stated_local (program, term.base)
      && has_property (function_of (program, id), HINT_COMPILED))
    note_guess (program, function_at (program, term.base), GUESS_ADDRESSES);
  else if (node (program, label)->entry == ENTRY_FUNCTION
           || (!(term.traits & TERM_IS_OWN)
               && (!(term.traits & TERM_IS_GUESS)
                   || believes_number (program, term.base,
                                       function_of (program, id)))
               && !is_got_anchor (&program->image, term.base)))
    hold_address (resolver, term.base, HELD_SURELY);
}

/* A distance from the GOT, where the register with the GOT may be lost.  */
static void
hold_from_got (Resolver *resolver, NodeId id, int64_t number)
{
  const Program *program = resolver->program;
  const Image *image = &program->image;
  const Insn *insn = &node (program, id)->insn;
  uint64_t address = wrap_address (image, image->got + number);
  if (!image->got || !node_at (program, address))
    return;
  if (holds_pointer (image, insn->address, insn->length, address))
    hold_address (resolver, address, HELD_SURELY);
  else if (!image->has_all_relocations
           && (!image->long_mode || insn->length >= MOVABS_LENGTH)
           && (function_at (program, address) == function_of (program, id)
                   ? !is_ruled_out (program, address)
                   : node (program, node_at (program, address))->entry
                         == ENTRY_FUNCTION))
    hold_address (resolver, address,
                  is_entry (program, address) || is_got_anchor (image, address)
                      ? HELD_MAYBE
                      : HELD_SURELY);
}

/* An address inside an instruction is often that of data nearby with a bias,
   so it counts only where jumps.c sees it used.  */
void
hold_named_addresses (Resolver *resolver)
{
  const Program *program = resolver->program;
  FOR_EACH_NODE (id, program)
    {
      const Insn *insn = &node (program, id)->insn;
      const Operation *operation = insn->operation;
      if (insn->kind == INSN_NOP || operation->opcode == OP_COMPARE
          || operation->opcode == OP_TEST || insn->kind == INSN_TAG_ADDRESS
          || insn->kind == INSN_CHECK_ADDRESS)
        continue;
      if (operation->opcode == OP_LEA && operation->has_wide_displacement)
        {
          hold_named (resolver, id, term_for_displacement (program, insn));
          if (operation->base != OPERAND_RIP)
            hold_from_got (resolver, id, operation->displacement);
        }
      if (operation->has_wide_immediate)
        {
          hold_named (resolver, id, term_for_immediate (program, insn));
          hold_from_got (resolver, id, operation->immediate);
        }
    }
}
