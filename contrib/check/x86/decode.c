/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decodes an instruction with Zydis, and sorts it into one of the kinds that
 * the graph and the rules tell apart.  */

#include "x86/decode.h"

#include "x86/recent.h"

#include <string.h>

#define CONDITION_BITS 0x0f
#define OPERAND_SIZE_PREFIX 0x66

/* Zydis also knows the first Xeon Phi, whose encodings are invalid or mean
   something else on every other CPU.  */
static bool
is_for_xeon_phi (const Decoded *decoded)
{
  ZydisISAExt extension = decoded->info.meta.isa_ext;
  return extension == ZYDIS_ISA_EXT_KNC || extension == ZYDIS_ISA_EXT_KNCE
         || extension == ZYDIS_ISA_EXT_KNCV;
}

static bool
decode_bytes (const Image *image, const Section *section, const uint8_t *bytes,
              uint64_t address, Decoded *decoded)
{
  ZydisDecoder decoder;
  if (image->long_mode)
    ZydisDecoderInit (&decoder, ZYDIS_MACHINE_MODE_LONG_64,
                      ZYDIS_STACK_WIDTH_64);
  else
    ZydisDecoderInit (&decoder, ZYDIS_MACHINE_MODE_LEGACY_32,
                      ZYDIS_STACK_WIDTH_32);
  uint64_t offset = address - section->address, size = section->size - offset;
  uint8_t stand_in[ZYDIS_MAX_INSTRUCTION_LENGTH] = { 0 };
  decoded->recent_mnemonic
      = image->long_mode ? find_stand_in (bytes + offset, size, stand_in)
                         : NULL;
  return ZYAN_SUCCESS (ZydisDecoderDecodeFull (
             &decoder, decoded->recent_mnemonic ? stand_in : bytes + offset,
             size, &decoded->info, decoded->operands))
         && !is_for_xeon_phi (decoded);
}

static bool
is_register (const ZydisDecodedOperand *operand, unsigned regno)
{
  return operand->type == ZYDIS_OPERAND_TYPE_REGISTER && operand->size >= 32
         && register_bit (operand->reg.value) == REG_BIT (regno);
}

/* True of (BASE), with nothing added.  */
static bool
is_plain_address (const ZydisDecodedOperand *operand, RegSet base)
{
  return operand->type == ZYDIS_OPERAND_TYPE_MEMORY
         && register_bit (operand->mem.base) == base
         && operand->mem.index == ZYDIS_REGISTER_NONE
         && operand->mem.disp.value == 0
         && operand->mem.segment != ZYDIS_REGISTER_FS
         && operand->mem.segment != ZYDIS_REGISTER_GS;
}

static bool
is_full_width (const Decoded *decoded)
{
  return decoded->info.operand_width == decoded->info.stack_width;
}

/* Assemblers pad 32-bit code with moves of a register to itself.  */
static bool
is_self_move (const Decoded *decoded)
{
  const ZydisDecodedOperand *to = &decoded->operands[0], *from = to + 1;
  if (to->type != ZYDIS_OPERAND_TYPE_REGISTER || !is_full_width (decoded))
    return false;
  if (decoded->info.mnemonic == ZYDIS_MNEMONIC_LEA)
    return from->mem.base == to->reg.value
           && is_plain_address (from, register_bit (to->reg.value));
  return from->type == ZYDIS_OPERAND_TYPE_REGISTER
         && from->reg.value == to->reg.value;
}

/* GNU as can also rewrite the slot with "or $0" or with "not" twice.  */
static bool
touches_return_slot (const Decoded *decoded)
{
  const ZydisDecodedOperand *slot = &decoded->operands[0], *amount = slot + 1;
  return is_plain_address (slot, REG_BIT (REGNO_SP))
         && slot->size == decoded->info.stack_width
         && decoded->info.address_width == decoded->info.stack_width
         && (decoded->info.mnemonic == ZYDIS_MNEMONIC_NOT
             || (amount->type == ZYDIS_OPERAND_TYPE_IMMEDIATE
                 && amount->imm.value.u == 0));
}

/* Intel ignores the prefix on a jump or return in 64-bit code; AMD cuts the
   target to 16 bits.  */
static bool
has_16_bit_prefix (const Decoded *decoded)
{
  for (unsigned i = 0; i < decoded->info.raw.prefix_count; i++)
    if (decoded->info.raw.prefixes[i].value == OPERAND_SIZE_PREFIX)
      return !decoded->info.raw.rex.W;
  return false;
}

static InsnKind
transfer_kind (const Decoded *decoded, InsnKind direct, InsnKind indirect)
{
  switch (decoded->operands[0].type)
    {
    case ZYDIS_OPERAND_TYPE_IMMEDIATE:
      return direct;
    case ZYDIS_OPERAND_TYPE_POINTER:
      return INSN_FAR;
    default:
      return indirect;
    }
}

static InsnKind
kind_by_category (const Decoded *decoded)
{
  switch (decoded->info.meta.category)
    {
    case ZYDIS_CATEGORY_COND_BR:
      /* Zydis files xend here too.  */
      return decoded->info.operand_count_visible ? INSN_BRANCH : INSN_PLAIN;
    case ZYDIS_CATEGORY_CMOV:
      return is_register (&decoded->operands[1], REGNO_SP)
                     && is_full_width (decoded)
                 ? INSN_MASK
                 : INSN_PLAIN;
    case ZYDIS_CATEGORY_RET:
    case ZYDIS_CATEGORY_SYSRET:
      return INSN_EXIT;
    case ZYDIS_CATEGORY_PUSH:
      return INSN_PUSH;
    default:
      return INSN_PLAIN;
    }
}

static InsnKind
kind_of (const Decoded *decoded)
{
  const ZydisDecodedOperand *first = &decoded->operands[0];
  switch (decoded->info.mnemonic)
    {
    case ZYDIS_MNEMONIC_NOP:
      return INSN_NOP;
    case ZYDIS_MNEMONIC_ENDBR32:
    case ZYDIS_MNEMONIC_ENDBR64:
      return INSN_END_BRANCH;
    case ZYDIS_MNEMONIC_LFENCE:
      return INSN_LFENCE;
    case ZYDIS_MNEMONIC_CPUID:
    case ZYDIS_MNEMONIC_SERIALIZE:
      return INSN_SERIALIZING;
    case ZYDIS_MNEMONIC_MOV:
      if (is_register (first, REGNO_BP) && is_register (first + 1, REGNO_SP))
        return INSN_SET_FRAME;
      return is_self_move (decoded) ? INSN_NOP : INSN_PLAIN;
    case ZYDIS_MNEMONIC_ENTER:
      return INSN_SET_FRAME;
    case ZYDIS_MNEMONIC_LEAVE:
      return INSN_POP_FRAME;
    case ZYDIS_MNEMONIC_POP:
      return is_register (first, REGNO_BP) ? INSN_POP_FRAME : INSN_POP;
    case ZYDIS_MNEMONIC_LEA:
      return is_self_move (decoded) ? INSN_NOP : INSN_PLAIN;
    case ZYDIS_MNEMONIC_SHL:
    case ZYDIS_MNEMONIC_OR:
      return touches_return_slot (decoded) ? INSN_TOUCH_SLOT : INSN_PLAIN;
    case ZYDIS_MNEMONIC_NOT:
      return touches_return_slot (decoded) ? INSN_INVERT_SLOT : INSN_PLAIN;
    case ZYDIS_MNEMONIC_JMP:
      return transfer_kind (decoded, INSN_JUMP, INSN_INDIRECT_JUMP);
    case ZYDIS_MNEMONIC_CALL:
      return transfer_kind (decoded, INSN_CALL, INSN_INDIRECT_CALL);
    case ZYDIS_MNEMONIC_RET:
      return decoded->info.meta.branch_type == ZYDIS_BRANCH_TYPE_NEAR
                     && !has_16_bit_prefix (decoded)
                 ? INSN_RETURN
                 : INSN_ODD_RETURN;
    case ZYDIS_MNEMONIC_UIRET:
      return INSN_EXIT;
    case ZYDIS_MNEMONIC_UD0:
    case ZYDIS_MNEMONIC_UD1:
    case ZYDIS_MNEMONIC_UD2:
      return INSN_TRAP;
    case ZYDIS_MNEMONIC_INT3:
      return INSN_BREAKPOINT;
    case ZYDIS_MNEMONIC_HLT:
      return INSN_HALT;
    case ZYDIS_MNEMONIC_VMLAUNCH:
    case ZYDIS_MNEMONIC_VMRESUME:
    case ZYDIS_MNEMONIC_VMRUN:
      return INSN_VM_ENTRY;
    case ZYDIS_MNEMONIC_WRMSR:
      return INSN_WRMSR;
    default:
      return kind_by_category (decoded);
    }
}

/* Jcc is 7x or 0F 8x, and CMOVcc is 0F 4x.  */
static uint8_t
condition_of (const Decoded *decoded, InsnKind kind)
{
  unsigned row = decoded->info.opcode & ~CONDITION_BITS;
  return decoded->info.meta.category == ZYDIS_CATEGORY_CMOV
                 || (kind == INSN_BRANCH && (row == 0x70 || row == 0x80))
             ? decoded->info.opcode & CONDITION_BITS
             : NO_CONDITION;
}

static void
read_target (const Image *image, const Decoded *decoded, Insn *insn)
{
  for (unsigned i = 0; i < decoded->info.operand_count_visible; i++)
    {
      const ZydisDecodedOperand *operand = &decoded->operands[i];
      if (operand->type == ZYDIS_OPERAND_TYPE_IMMEDIATE
          && operand->imm.is_relative)
        insn->target = insn_end (insn) + operand->imm.value.u;
    }
  insn->target = wrap_address (image, insn->target);
}

bool
decode (Pool *pool, const Image *image, const Section *section,
        uint64_t address, Insn *insn)
{
  Decoded decoded;
  if (!decode_bytes (image, section, section->bytes, address, &decoded))
    return false;
  InsnKind kind = kind_of (&decoded);
  *insn = (Insn){ .address = address,
                  .kind = kind,
                  .length = decoded.info.length,
                  .condition = condition_of (&decoded, kind) };
  Effects effects = { 0 };
  if (kind != INSN_NOP && kind != INSN_TRAP)
    effects = decode_effects (&decoded);
  /* iret needs no sequence, and so does not count as an access.  */
  if (kind == INSN_EXIT)
    effects = (Effects){ .address = REG_BIT (REGNO_SP),
                         .operands = effects.operands,
                         .is_system = true };
  insn->operation
      = pooled (pool, decode_operation (&decoded, insn_end (insn)), effects);
  read_target (image, &decoded, insn);

  return !((is_direct_jump (insn) || kind == INSN_CALL)
           && has_16_bit_prefix (&decoded));
}

static bool
constant_step (const Decoded *decoded, int64_t *change)
{
  const ZydisDecodedOperand *amount = &decoded->operands[1];
  if (decoded->info.mnemonic == ZYDIS_MNEMONIC_LEA)
    {
      *change = amount->mem.disp.value;
      return register_bit (amount->mem.base) == REG_BIT (REGNO_SP)
             && amount->mem.index == ZYDIS_REGISTER_NONE;
    }
  if (decoded->info.mnemonic != ZYDIS_MNEMONIC_ADD
      || amount->type != ZYDIS_OPERAND_TYPE_IMMEDIATE)
    return false;
  *change = amount->imm.value.s;
  return true;
}

bool
starts_immediate (const Image *image, const Insn *insn, uint64_t address)
{
  const Section *section = code_section_at (image, insn->address);
  Decoded decoded;
  return decode_bytes (image, section, section->bytes, insn->address, &decoded)
         && decoded.info.raw.imm[0].size
         && !decoded.info.raw.imm[0].is_relative
         && insn->address + decoded.info.raw.imm[0].offset == address;
}

bool
stack_change (const Image *image, uint64_t address, int64_t *change)
{
  const Section *section = code_section_at (image, address);
  Decoded decoded;
  if (!section
      || !decode_bytes (image, section, section->bytes, address, &decoded))
    return false;
  Effects effects = decode_effects (&decoded);
  if ((effects.results | effects.replaced) & REG_BIT (REGNO_SP))
    return constant_step (&decoded, change);

  ZydisInstructionCategory category = decoded.info.meta.category;
  int slots = (category == ZYDIS_CATEGORY_POP)
              - (category == ZYDIS_CATEGORY_PUSH)
              - (category == ZYDIS_CATEGORY_CALL);
  *change = slots * (decoded.info.operand_width / 8);
  return true;
}

char *
disassemble (const Image *image, uint64_t address)
{
  static const ZydisFormatterProperty unset[]
      = { ZYDIS_FORMATTER_PROP_HEX_UPPERCASE,
          ZYDIS_FORMATTER_PROP_ADDR_PADDING_ABSOLUTE,
          ZYDIS_FORMATTER_PROP_DISP_PADDING,
          ZYDIS_FORMATTER_PROP_IMM_PADDING };
  const Section *section = code_section_at (image, address);
  Decoded decoded;
  if (!section
      || !decode_bytes (image, section, section->original, address, &decoded))
    return NULL;

  ZydisFormatter formatter;
  ZydisFormatterInit (&formatter, ZYDIS_FORMATTER_STYLE_ATT);
  for (size_t i = 0; i < COUNT_OF (unset); i++)
    ZydisFormatterSetProperty (&formatter, unset[i], 0);
  ZydisFormatterSetProperty (&formatter,
                             ZYDIS_FORMATTER_PROP_FORCE_RELATIVE_RIPREL, 1);
  char text[256];
  if (!ZYAN_SUCCESS (ZydisFormatterFormatInstruction (
          &formatter, &decoded.info, decoded.operands,
          decoded.info.operand_count_visible, text, sizeof text,
          shown_address (image, section, address), NULL)))
    return NULL;
  if (!decoded.recent_mnemonic)
    return format_string ("%s", text);
  const char *operands = strchr (text, ' ');
  return format_string ("%s%s", decoded.recent_mnemonic,
                        operands ? operands : "");
}
