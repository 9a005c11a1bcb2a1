/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tells an address from a plain number, by the relocations if there are
   any.  */

#include "values/constants.h"

#include "elf/symtab.h"

#define END_BRANCH_LENGTH 4

#define LARGEST_BIAS 256

Term
address_term (const Insn *insn, uint64_t address, unsigned traits)
{
  if (address == insn->address || address == insn_end (insn))
    traits |= TERM_IS_OWN;
  return (Term){ .kind = TERM_ADDRESS, .base = address, .traits = traits };
}

static Term
term_for_constant (const Program *program, const Insn *insn, uint64_t constant,
                   bool is_wide)
{
  const Image *image = &program->image;
  uint64_t address = wrap_address (image, constant);
  Term number = { .kind = TERM_NUMBER, .base = constant };
  if (!is_wide)
    return number;
  const Section *section = section_at (image, address);
  if (!section || !section->is_code)
    return (section && (image->type != ET_DYN || image->has_text_relocations))
                   || (image->type == ET_REL && is_external (image, address))
               ? address_term (insn, address, 0)
               : number;
  if (holds_pointer (image, insn->address, insn->length, address))
    return address_term (insn, address, 0);
  return image->type == ET_EXEC && !image->has_all_relocations
             ? address_term (insn, address, TERM_IS_GUESS)
             : number;
}

Term
term_for_immediate (const Program *program, const Insn *insn)
{
  return term_for_constant (program, insn, insn->operation->immediate,
                            insn->operation->has_wide_immediate);
}

/* True if only an endbr64 lies between ADDRESS and the instruction.  */
static bool
is_just_before (const Program *program, const Insn *insn, uint64_t address)
{
  if (insn->address - address != END_BRANCH_LENGTH)
    return false;
  return node (program, node_at (program, address))->insn.kind
         == INSN_END_BRANCH;
}

/* "lea table-8(%rip)" may lead into the code that happens to lie ahead of the
   table.  In an object the relocation tells.  In a linked file it is taken to
   be so just ahead of data, inside another function that has a record.  */
static bool
is_biased_data (const Program *program, const Insn *insn, uint64_t address)
{
  const Image *image = &program->image;
  const Function *function = function_at (program, address);
  if (!function || function == function_at (program, insn->address))
    return false;
  if (image->type == ET_REL)
    return function->section != code_section_at (image, insn->address)
           && COUNT_UP_TO (image->distances, insn->address)
                  == COUNT_UP_TO (image->distances, insn_end (insn) - 1);
  const Section *behind = section_at (image, address + LARGEST_BIAS);
  return behind && !behind->is_code && function->claim
         && !is_entry (program, address);
}

Term
term_for_displacement (const Program *program, const Insn *insn)
{
  const Operation *operation = insn->operation;
  if (operation->base == OPERAND_RIP)
    {
      uint64_t address
          = wrap_address (&program->image, operation->displacement);
      return address_term (
          insn, address,
          is_just_before (program, insn, address)   ? TERM_IS_OWN
          : is_biased_data (program, insn, address) ? TERM_IS_FROM_DATA
                                                    : 0);
    }
  return term_for_constant (program, insn, operation->displacement,
                            operation->has_wide_displacement);
}
