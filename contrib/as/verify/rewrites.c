/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Recognizes the two rewrites that replace an instruction with several:

       call *8(%rdi)                      repe cmpsb
   ---------------------              ----------------------
       mov  8(%rdi), %r11                 jrcxz 2f
       lfence                         1:  lfence
       call *%r11                         cmpsb
                                          lfence
                                          loope 1b
                                      2:

   The left one also serves jmp, div and idiv.  That its scratch register is
   free is the hardener's finding or the user's word, and is not checked.  A
   division may save that register below the red zone instead.  Other slow
   arithmetic is split likewise: through its destination, or through a vector
   register that it saves.  */

#include "as/verify/cursor.h"

bool
skip_guards (const struct cursor *cursor, struct insn *insn)
{
  while (decode_insn (insn->section, insn->end, cursor->bits, insn))
    if (insn->role != ROLE_FENCE && insn->role != ROLE_PADDING)
      return true;
  return false;
}

static ZydisRegister
whole_register (ZydisRegister reg)
{
  return ZydisRegisterGetLargestEnclosing (ZYDIS_MACHINE_MODE_LONG_64, reg);
}

static bool
is_high_byte (ZydisRegister reg)
{
  return reg >= ZYDIS_REGISTER_AH && reg <= ZYDIS_REGISTER_BH;
}

/* Whether ORIGINAL uses the register SCRATCH besides its operand, as a call
   does %rsp and a division %rax.  */
static bool
uses_implicitly (const struct insn *original, ZydisRegister scratch)
{
  for (unsigned i = 1; i < original->info.operand_count; i++)
    if (original->operands[i].type == ZYDIS_OPERAND_TYPE_REGISTER
        && whole_register (original->operands[i].reg.value) == scratch)
      return true;
  return scratch == ZYDIS_REGISTER_RSP;
}

static int64_t
end_of_split (const struct cursor *cursor, const struct insn *original,
              const struct insn *load)
{
  const ZydisDecodedOperand *memory = &original->operands[0];
  struct insn use = *load;
  if (memory->type != ZYDIS_OPERAND_TYPE_MEMORY
      || (load->info.mnemonic != ZYDIS_MNEMONIC_MOV
          && load->info.mnemonic != ZYDIS_MNEMONIC_MOVZX)
      || load->operands[0].type != ZYDIS_OPERAND_TYPE_REGISTER
      || !operands_match (memory, &load->operands[1])
      || !skip_guards (cursor, &use)
      || use.info.mnemonic != original->info.mnemonic
      || use.info.meta.branch_type != original->info.meta.branch_type
      || (use.info.attributes ^ original->info.attributes)
             & ZYDIS_ATTRIB_HAS_NOTRACK
      || use.operands[0].type != ZYDIS_OPERAND_TYPE_REGISTER
      || use.operands[0].size != memory->size)
    return 0;
  ZydisRegister loaded = load->operands[0].reg.value;
  ZydisRegister used = use.operands[0].reg.value;
  return whole_register (loaded) == whole_register (used)
                 && is_high_byte (loaded) == is_high_byte (used)
                 && !uses_implicitly (original, whole_register (used))
             ? use.end
             : 0;
}

/* The move that loads the last operand of INSN, if that may be split off.  */
static ZydisMnemonic
load_for (const struct insn *insn)
{
  switch (insn->info.mnemonic)
    {
    case ZYDIS_MNEMONIC_PDEP:
    case ZYDIS_MNEMONIC_PEXT:
      return ZYDIS_MNEMONIC_MOV;
    case ZYDIS_MNEMONIC_SQRTSD:
      return ZYDIS_MNEMONIC_MOVLPD;
    case ZYDIS_MNEMONIC_DIVSS:
    case ZYDIS_MNEMONIC_SQRTSS:
      return ZYDIS_MNEMONIC_MOVSS;
    case ZYDIS_MNEMONIC_DIVSD:
      return ZYDIS_MNEMONIC_MOVSD;
    case ZYDIS_MNEMONIC_DIVPS:
    case ZYDIS_MNEMONIC_DIVPD:
    case ZYDIS_MNEMONIC_SQRTPS:
    case ZYDIS_MNEMONIC_SQRTPD:
      return ZYDIS_MNEMONIC_MOVAPS;
    case ZYDIS_MNEMONIC_VDIVSH:
    case ZYDIS_MNEMONIC_VSQRTSH:
      return ZYDIS_MNEMONIC_VMOVSH;
    case ZYDIS_MNEMONIC_VDIVSS:
    case ZYDIS_MNEMONIC_VSQRTSS:
      return ZYDIS_MNEMONIC_VMOVSS;
    case ZYDIS_MNEMONIC_VDIVSD:
    case ZYDIS_MNEMONIC_VSQRTSD:
      return ZYDIS_MNEMONIC_VMOVSD;
    case ZYDIS_MNEMONIC_VDIVPH:
    case ZYDIS_MNEMONIC_VDIVPS:
    case ZYDIS_MNEMONIC_VDIVPD:
    case ZYDIS_MNEMONIC_VSQRTPH:
    case ZYDIS_MNEMONIC_VSQRTPS:
    case ZYDIS_MNEMONIC_VSQRTPD:
      return ZYDIS_MNEMONIC_VMOVUPS;
    default:
      return ZYDIS_MNEMONIC_INVALID;
    }
}

static const ZydisDecodedOperand *
last_operand (const struct insn *insn)
{
  return &insn->operands[insn->info.operand_count_visible - 1];
}

static bool
is_masked (const struct insn *insn)
{
  return insn->info.avx.mask.mode > ZYDIS_MASK_MODE_DISABLED;
}

/* The load of sqrtsd keeps the half that sqrtsd does.  */
static bool
reads_destination (const struct insn *insn)
{
  return insn->info.encoding == ZYDIS_INSTRUCTION_ENCODING_LEGACY
         && insn->info.mnemonic != ZYDIS_MNEMONIC_SQRTSD
         && insn->info.mnemonic != ZYDIS_MNEMONIC_SQRTPS
         && insn->info.mnemonic != ZYDIS_MNEMONIC_SQRTPD;
}

static int64_t
end_of_arithmetic (const struct cursor *cursor, const struct insn *original,
                   const struct insn *load)
{
  const ZydisDecodedOperand *memory = last_operand (original);
  const ZydisDecodedOperand *scratch = &load->operands[0];
  struct insn use = *load;
  if (load->info.mnemonic != load_for (original)
      || memory->type != ZYDIS_OPERAND_TYPE_MEMORY
      || scratch->type != ZYDIS_OPERAND_TYPE_REGISTER
      || !operands_match (memory, last_operand (load))
      || !skip_guards (cursor, &use)
      || use.info.mnemonic != original->info.mnemonic
      || use.info.operand_count != original->info.operand_count
      || !operands_match (scratch, last_operand (&use)) || is_masked (original)
      || is_masked (load) || is_masked (&use) || use.info.avx.has_sae
      || scratch->reg.value == ZYDIS_REGISTER_RSP)
    return 0;
  for (unsigned i = 0; &original->operands[i] < memory; i++)
    if (!operands_match (&original->operands[i], &use.operands[i])
        || ((i || reads_destination (original))
            && operands_match (&original->operands[i], scratch)))
      return 0;
  return use.end;
}

static bool
steps_stack (const struct insn *insn, int64_t bytes)
{
  const ZydisDecodedOperand *to = &insn->operands[0], *from = to + 1;
  return insn->info.mnemonic == ZYDIS_MNEMONIC_LEA
         && to->size == insn->info.stack_width
         && whole_register (to->reg.value) == ZYDIS_REGISTER_RSP
         && from->mem.base == to->reg.value
         && from->mem.index == ZYDIS_REGISTER_NONE
         && from->mem.disp.value == bytes;
}

/* Whether INSN is a push or pop, as MNEMONIC says, of all that LOAD changes.
 */
static bool
saves_scratch (const struct insn *insn, ZydisMnemonic mnemonic,
               const struct insn *load)
{
  return insn->info.mnemonic == mnemonic
         && insn->operands[0].type == ZYDIS_OPERAND_TYPE_REGISTER
         && insn->operands[0].size == insn->info.stack_width
         && whole_register (insn->operands[0].reg.value)
                == whole_register (load->operands[0].reg.value);
}

static int64_t
end_of_spill (const struct cursor *cursor, const struct insn *original,
              struct insn *first)
{
  int64_t red_zone = cursor->bits == 64 ? 128 : 0;
  struct insn push = *first;
  if (red_zone
      && !(steps_stack (first, -red_zone) && skip_guards (cursor, &push)))
    return 0;
  struct insn load = push, pop = push;
  if (!skip_guards (cursor, &load)
      || !(pop.end = end_of_split (cursor, original, &load))
      || !saves_scratch (&push, ZYDIS_MNEMONIC_PUSH, &load)
      || !skip_guards (cursor, &pop)
      || !saves_scratch (&pop, ZYDIS_MNEMONIC_POP, &load)
      || (red_zone
          && !(skip_guards (cursor, &pop) && steps_stack (&pop, red_zone))))
    return 0;
  ZydisDecodedOperandMem *memory = &load.operands[1].mem;
  if (whole_register (memory->base) == ZYDIS_REGISTER_RSP)
    memory->disp.value -= red_zone + cursor->bits / 8;
  *first = load;
  return pop.end;
}

/* Whether INSN moves the register that LOAD changes to the top of the stack,
   if MEMORY is 0, or back from there.  */
static bool
saves_vector (const struct insn *insn, unsigned memory,
              const struct insn *load)
{
  const ZydisDecodedOperand *slot = &insn->operands[memory];
  return insn->info.mnemonic == ZYDIS_MNEMONIC_MOVUPS
         && operands_match (&insn->operands[!memory], &load->operands[0])
         && slot->type == ZYDIS_OPERAND_TYPE_MEMORY
         && whole_register (slot->mem.base) == ZYDIS_REGISTER_RSP
         && slot->mem.index == ZYDIS_REGISTER_NONE && !slot->mem.disp.value;
}

static int64_t
end_of_vector_spill (const struct cursor *cursor, const struct insn *original,
                     struct insn *first)
{
  int64_t step = (cursor->bits == 64 ? 128 : 0) + 16;
  struct insn save = *first, load, restore;
  if (!steps_stack (first, -step) || !skip_guards (cursor, &save))
    return 0;
  load = restore = save;
  if (!skip_guards (cursor, &load) || !saves_vector (&save, 0, &load)
      || !(restore.end = end_of_arithmetic (cursor, original, &load))
      || !skip_guards (cursor, &restore) || !saves_vector (&restore, 1, &load)
      || !skip_guards (cursor, &restore) || !steps_stack (&restore, step))
    return 0;
  ZydisDecodedOperandMem *memory = &load.operands[1].mem;
  if (whole_register (memory->base) == ZYDIS_REGISTER_RSP)
    memory->disp.value -= step;
  *first = load;
  return restore.end;
}

static bool
has_same_memory (const struct insn *repeated, const struct insn *single)
{
  return repeated->info.mnemonic == single->info.mnemonic
         && repeated->info.address_width == single->info.address_width
         && operands_match (&repeated->operands[0], &single->operands[0])
         && operands_match (&repeated->operands[1], &single->operands[1]);
}

static int64_t
end_of_string_loop (const struct cursor *cursor, const struct insn *original,
                    const struct insn *test)
{
  const ZydisInstructionAttributes repeats
      = ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE;
  unsigned width = original->info.address_width;
  struct insn body = *test;
  if (test->info.mnemonic
          != (width == 64 ? ZYDIS_MNEMONIC_JRCXZ : ZYDIS_MNEMONIC_JECXZ)
      || !skip_guards (cursor, &body) || body.info.attributes & repeats
      || !has_same_memory (original, &body))
    return 0;
  struct insn loop = body;
  ZydisMnemonic expected = original->info.attributes & ZYDIS_ATTRIB_HAS_REPE
                               ? ZYDIS_MNEMONIC_LOOPE
                               : ZYDIS_MNEMONIC_LOOPNE;
  return skip_guards (cursor, &loop) && loop.info.mnemonic == expected
                 && loop.info.address_width == width
                 && relative_target (&loop) == test->end
                 && relative_target (test) == loop.end
             ? loop.end
             : 0;
}

int64_t
end_of_rewrite (const struct cursor *cursor, const struct insn *original,
                struct insn *first)
{
  switch (original->info.mnemonic)
    {
    case ZYDIS_MNEMONIC_CALL:
    case ZYDIS_MNEMONIC_JMP:
      return end_of_split (cursor, original, first);
    case ZYDIS_MNEMONIC_DIV:
    case ZYDIS_MNEMONIC_IDIV:
      return first->info.mnemonic == ZYDIS_MNEMONIC_LEA
                     || first->info.mnemonic == ZYDIS_MNEMONIC_PUSH
                 ? end_of_spill (cursor, original, first)
                 : end_of_split (cursor, original, first);
    default:
      if (load_for (original) != ZYDIS_MNEMONIC_INVALID)
        return first->info.mnemonic == ZYDIS_MNEMONIC_LEA
                   ? end_of_vector_spill (cursor, original, first)
                   : end_of_arithmetic (cursor, original, first);
      return original->info.attributes
                     & (ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE)
                 ? end_of_string_loop (cursor, original, first)
                 : 0;
    }
}
