/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reduces a decoded instruction to one of a few operations on two
   operands.  */

#include "x86/operation.h"

static uint8_t
general_register (ZydisRegister reg)
{
  RegSet bit = register_bit (reg) & GENERAL_REGS;
  return bit && (reg < ZYDIS_REGISTER_AH || reg > ZYDIS_REGISTER_BH)
             ? first_regno (bit)
             : OPERAND_NONE;
}

static uint8_t
read_operand (Operation *operation, const ZydisDecodedOperand *operand,
              uint64_t end)
{
  if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER)
    return general_register (operand->reg.value);
  if (operand->type == ZYDIS_OPERAND_TYPE_IMMEDIATE
      && !operand->imm.is_relative)
    {
      operation->immediate = operand->imm.value.s;
      return OPERAND_IMMEDIATE;
    }
  if (operand->type != ZYDIS_OPERAND_TYPE_MEMORY)
    return OPERAND_NONE;

  operation->base = general_register (operand->mem.base);
  operation->index = general_register (operand->mem.index);
  operation->scale = operand->mem.scale;
  operation->displacement = operand->mem.disp.value;
  operation->has_segment = operand->mem.segment == ZYDIS_REGISTER_FS
                           || operand->mem.segment == ZYDIS_REGISTER_GS;
  if (ZydisRegisterGetClass (operand->mem.base) == ZYDIS_REGCLASS_IP)
    {
      operation->base = OPERAND_RIP;
      operation->displacement = end + operand->mem.disp.value;
    }
  return OPERAND_MEMORY;
}

static Opcode
opcode_of (const Decoded *decoded)
{
  const ZydisDecodedOperand *second = &decoded->operands[1];
  bool has_zero = decoded->info.operand_count_visible > 1
                  && second->type == ZYDIS_OPERAND_TYPE_IMMEDIATE
                  && !second->imm.value.u;
  switch (decoded->info.mnemonic)
    {
    case ZYDIS_MNEMONIC_MOV:
    case ZYDIS_MNEMONIC_MOVZX:
      return OP_MOVE;
    case ZYDIS_MNEMONIC_MOVSX:
    case ZYDIS_MNEMONIC_MOVSXD:
    case ZYDIS_MNEMONIC_CWDE:
    case ZYDIS_MNEMONIC_CDQE:
      return OP_MOVE_SIGNED;
    case ZYDIS_MNEMONIC_MOVQ:
    case ZYDIS_MNEMONIC_VMOVQ:
    case ZYDIS_MNEMONIC_MOVAPS:
    case ZYDIS_MNEMONIC_VMOVAPS:
    case ZYDIS_MNEMONIC_MOVDQA:
    case ZYDIS_MNEMONIC_VMOVDQA:
    case ZYDIS_MNEMONIC_MOVHPS:
    case ZYDIS_MNEMONIC_VMOVHPS:
    case ZYDIS_MNEMONIC_MOVHLPS:
    case ZYDIS_MNEMONIC_VMOVHLPS:
    case ZYDIS_MNEMONIC_PUNPCKLQDQ:
    case ZYDIS_MNEMONIC_VPUNPCKLQDQ:
    case ZYDIS_MNEMONIC_PINSRQ:
    case ZYDIS_MNEMONIC_VPINSRQ:
    case ZYDIS_MNEMONIC_PEXTRQ:
    case ZYDIS_MNEMONIC_VPEXTRQ:
      return OP_MOVE_WORDS;
    case ZYDIS_MNEMONIC_XCHG:
      return OP_EXCHANGE;
    case ZYDIS_MNEMONIC_LEA:
      return OP_LEA;
    case ZYDIS_MNEMONIC_ADD:
    case ZYDIS_MNEMONIC_INC:
      return OP_ADD;
    case ZYDIS_MNEMONIC_SUB:
    case ZYDIS_MNEMONIC_DEC:
      return OP_SUBTRACT;
    case ZYDIS_MNEMONIC_CMP:
      return OP_COMPARE;
    case ZYDIS_MNEMONIC_TEST:
      return OP_TEST;
    case ZYDIS_MNEMONIC_AND:
      return OP_AND;
    case ZYDIS_MNEMONIC_OR:
      return has_zero ? OP_TEST : OP_OR;
    case ZYDIS_MNEMONIC_XOR:
      return OP_XOR;
    case ZYDIS_MNEMONIC_STC:
      return OP_SET_CARRY;
    case ZYDIS_MNEMONIC_SAR:
      return second->type == ZYDIS_OPERAND_TYPE_IMMEDIATE
                     && second->imm.value.u == 63
                     && decoded->info.operand_width == 64
                 ? OP_SPREAD_SIGN
                 : OP_OTHER;
    case ZYDIS_MNEMONIC_SHL:
      return has_zero ? OP_TEST : OP_OTHER;
    case ZYDIS_MNEMONIC_LEAVE:
      return OP_LEAVE;
    case ZYDIS_MNEMONIC_ENTER:
    case ZYDIS_MNEMONIC_PUSHA:
    case ZYDIS_MNEMONIC_PUSHAD:
    case ZYDIS_MNEMONIC_POPA:
    case ZYDIS_MNEMONIC_POPAD:
      return OP_OTHER_STACK;
    default:
      break;
    }
  switch (decoded->info.meta.category)
    {
    case ZYDIS_CATEGORY_CMOV:
      return OP_SELECT;
    case ZYDIS_CATEGORY_PUSH:
      return OP_PUSH;
    case ZYDIS_CATEGORY_POP:
      return OP_POP;
    default:
      return OP_OTHER;
    }
}

static uint8_t
size_of (const ZydisDecodedOperand *operand)
{
  return operand->size / 8 < UINT8_MAX ? operand->size / 8 : UINT8_MAX;
}

Operation
decode_operation (const Decoded *decoded, uint64_t end)
{
  const ZydisDecodedInstruction *info = &decoded->info;
  const ZydisDecodedOperand *operands = decoded->operands;
  Operation result
      = { .opcode = opcode_of (decoded),
          .to = OPERAND_NONE,
          .from = OPERAND_NONE,
          .base = OPERAND_NONE,
          .index = OPERAND_NONE,
          .has_wide_immediate
          = info->raw.imm[0].size >= 32 && !info->raw.imm[0].is_relative,
          .has_narrow_address = info->address_width != info->stack_width,
          .has_wide_displacement = info->raw.disp.size >= 32 };
  for (unsigned i = 0; i < info->operand_count; i++)
    result.stores |= operands[i].type == ZYDIS_OPERAND_TYPE_MEMORY
                     && operands[i].actions & ZYDIS_OPERAND_ACTION_MASK_WRITE;

  /* cltq has only hidden operands.  */
  unsigned count
      = result.opcode == OP_MOVE_SIGNED ? 2 : info->operand_count_visible;
  bool only_reads = result.opcode == OP_PUSH
                    || info->meta.category == ZYDIS_CATEGORY_CALL
                    || info->mnemonic == ZYDIS_MNEMONIC_JMP;
  if (count && !only_reads)
    {
      result.to = read_operand (&result, &operands[0], end);
      result.to_size = size_of (&operands[0]);
    }
  for (unsigned i = !only_reads; i < count && result.from != OPERAND_MEMORY;
       i++)
    {
      result.from = read_operand (&result, &operands[i], end);
      result.from_size = size_of (&operands[i]);
    }

  if (result.opcode == OP_PUSH || result.opcode == OP_POP)
    result.to_size = result.from_size = info->operand_width / 8;
  else if (count == 1
           && (result.opcode == OP_ADD || result.opcode == OP_SUBTRACT))
    {
      /* inc and dec */
      result.from = OPERAND_IMMEDIATE;
      result.immediate = 1;
    }
  if (result.from == OPERAND_IMMEDIATE)
    result.from_size = result.to_size;
  return result;
}
