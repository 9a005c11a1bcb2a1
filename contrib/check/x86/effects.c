/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Zydis lists the operands, hidden ones included.  This file turns them into
   registers and adds what Zydis 4.0 leaves out.  */

#include "x86/effects.h"

#include "x86/system.h"

static const struct
{
  ZydisAccessedFlagsMask bit;
  const char *name;
} flags[] = { { ZYDIS_CPUFLAG_CF, "CF" }, { ZYDIS_CPUFLAG_PF, "PF" },
              { ZYDIS_CPUFLAG_AF, "AF" }, { ZYDIS_CPUFLAG_ZF, "ZF" },
              { ZYDIS_CPUFLAG_SF, "SF" }, { ZYDIS_CPUFLAG_OF, "OF" } };

char *
register_name (unsigned regno, bool long_mode)
{
  if (regno < REGNO_VECTOR)
    return format_string (
        "%%%s",
        ZydisRegisterGetString (ZydisRegisterEncode (
            long_mode ? ZYDIS_REGCLASS_GPR64 : ZYDIS_REGCLASS_GPR32, regno)));
  if (regno < REGNO_OPMASK)
    return format_string ("%%xmm%u", regno - REGNO_VECTOR);
  if (regno < REGNO_FLAG)
    return format_string ("%%k%u", regno - REGNO_OPMASK);
  return format_string (
      "%s", regno < REGNO_X87 ? flags[regno - REGNO_FLAG].name : "%st");
}

static RegSet
flag_bits (ZydisAccessedFlagsMask mask)
{
  RegSet regs = 0;
  for (unsigned i = 0; mask && i < COUNT_OF (flags); i++)
    if (mask & flags[i].bit)
      regs |= REG_BIT (REGNO_FLAG + i);
  return regs;
}

static RegSet
operand_bit (const Decoded *decoded, unsigned index)
{
  const ZydisDecodedOperand *operand = &decoded->operands[index];
  return index < decoded->info.operand_count
                 && operand->type == ZYDIS_OPERAND_TYPE_REGISTER
             ? register_bit (operand->reg.value)
             : 0;
}

/* True if the mnemonic, less the "v" of AVX, starts with one of STEMS.  */
static bool
has_stem (const Decoded *decoded, const char *const *stems)
{
  const char *name = ZydisMnemonicGetString (decoded->info.mnemonic);
  name += *name == 'v';
  for (; *stems; stems++)
    if (**stems == *name && starts_with (name, *stems))
      return true;
  return false;
}

static bool
is_string_operation (const Decoded *decoded)
{
  ZydisInstructionCategory category = decoded->info.meta.category;
  return category == ZYDIS_CATEGORY_STRINGOP
         || category == ZYDIS_CATEGORY_IOSTRINGOP
         || category == ZYDIS_CATEGORY_PADLOCK;
}

/* A pointer or count that is only stepped stays as safe as it was.  */
static bool
is_stepped (const Decoded *decoded, const ZydisDecodedOperand *operand,
            RegSet reg)
{
  RegSet stepped = REG_BIT (REGNO_SP);
  if (is_string_operation (decoded))
    stepped |= REG_BIT (REGNO_SI) | REG_BIT (REGNO_DI) | REG_BIT (REGNO_CX);
  return operand->visibility == ZYDIS_OPERAND_VISIBILITY_HIDDEN
         && (reg & stepped);
}

static bool
replaces_all (const Decoded *decoded, const ZydisDecodedOperand *operand,
              RegSet reg)
{
  if (!(operand->actions & ZYDIS_OPERAND_ACTION_WRITE)
      || reg == REG_BIT (REGNO_X87))
    return false;
  if (reg & GENERAL_REGS)
    return operand->size >= 32;
  return operand->size >= 128
         || decoded->info.encoding != ZYDIS_INSTRUCTION_ENCODING_LEGACY;
}

static Halves
upper_half (ZydisRegister reg)
{
  return ZydisRegisterGetClass (reg) == ZYDIS_REGCLASS_XMM
             ? 0
             : halves_of (register_bit (reg));
}

static void
add_register (Effects *effects, const Decoded *decoded,
              const ZydisDecodedOperand *operand)
{
  RegSet reg = register_bit (operand->reg.value);
  bool unused_opmask = operand->encoding == ZYDIS_OPERAND_ENCODING_MASK
                       && operand->reg.value == ZYDIS_REGISTER_K0;
  if (!reg || unused_opmask || is_stepped (decoded, operand, reg))
    return;
  if (operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ)
    effects->inputs |= reg;
  if (operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE)
    effects->results |= reg;
  if (replaces_all (decoded, operand, reg))
    effects->replaced |= reg;
  if (operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ)
    effects->upper_inputs |= upper_half (operand->reg.value);
}

/* The register that decides which bytes of MEMORY are touched, if any.  */
static RegSet
access_mask (const Decoded *decoded, const ZydisDecodedOperand *memory)
{
  static const char *const masked_moves[] = { "maskmov", "pmaskmov", NULL };
  ZydisRegister opmask = decoded->info.avx.mask.reg;
  if (decoded->info.encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX)
    return opmask == ZYDIS_REGISTER_K0 ? 0 : register_bit (opmask);
  if (memory->mem.type == ZYDIS_MEMOP_TYPE_VSIB)
    return operand_bit (decoded, 2);
  return has_stem (decoded, masked_moves) ? operand_bit (decoded, 1) : 0;
}

static void
add_memory (Effects *effects, const Decoded *decoded,
            const ZydisDecodedOperand *operand)
{
  RegSet regs
      = register_bit (operand->mem.base) | register_bit (operand->mem.index);
  if (operand->mem.type == ZYDIS_MEMOP_TYPE_AGEN)
    {
      effects->inputs |= regs;
      return;
    }
  effects->address |= regs;
  effects->accesses_memory = true;
  if (operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ
      || operand->mem.type == ZYDIS_MEMOP_TYPE_MIB)
    effects->sources |= SOURCE_LOAD;
  if (operand->mem.type == ZYDIS_MEMOP_TYPE_VSIB)
    effects->upper_inputs |= upper_half (operand->mem.index);
  effects->address |= access_mask (decoded, operand);
}

/* A shift by zero leaves the flags alone.  */
static bool
may_keep_flags (const Decoded *decoded)
{
  const ZydisDecodedInstruction *info = &decoded->info;
  if (info->meta.category != ZYDIS_CATEGORY_SHIFT
      && info->meta.category != ZYDIS_CATEGORY_ROTATE)
    return false;
  const ZydisDecodedOperand *count
      = &decoded->operands[info->operand_count_visible - 1];
  return count->type != ZYDIS_OPERAND_TYPE_IMMEDIATE
         || count->imm.value.u % (info->operand_width == 64 ? 64 : 32) == 0;
}

/* An undefined flag may be the old one or a new one.  */
static void
add_flags (Effects *effects, const Decoded *decoded)
{
  const ZydisAccessedFlags *accessed = decoded->info.cpu_flags;
  if (!accessed)
    return;
  RegSet defined
      = flag_bits (accessed->modified | accessed->set_0 | accessed->set_1);
  effects->inputs |= flag_bits (accessed->tested);
  effects->results |= defined | flag_bits (accessed->undefined);
  if (!may_keep_flags (decoded))
    effects->replaced |= defined;
}

/* The register that both sources name, if they do.  */
static RegSet
repeated_source (const Decoded *decoded)
{
  unsigned count = decoded->info.operand_count_visible;
  if (count < 2)
    return 0;
  const ZydisDecodedOperand *last = &decoded->operands[count - 1];
  RegSet reg = operand_bit (decoded, count - 1);
  return reg && reg == operand_bit (decoded, count - 2)
                 && last->reg.value == last[-1].reg.value
             ? reg
             : 0;
}

/* The registers that are read, yet have no bearing on the result.  */
static RegSet
idle_inputs (const Decoded *decoded)
{
  static const char *const cancelling[]
      = { "xor",    "sbb",    "andn", "pxor",  "pandn", "psub",
          "pcmpeq", "pcmpgt", "kxor", "kxnor", NULL };
  const ZydisDecodedInstruction *info = &decoded->info;
  const ZydisDecodedOperand *second = &decoded->operands[1];
  switch (info->mnemonic)
    {
    case ZYDIS_MNEMONIC_SUB:
    case ZYDIS_MNEMONIC_CMP:
      return repeated_source (decoded);
    case ZYDIS_MNEMONIC_AND:
    case ZYDIS_MNEMONIC_OR:
      return second->type == ZYDIS_OPERAND_TYPE_IMMEDIATE
                     && info->raw.imm[0].value.s
                            == (info->mnemonic == ZYDIS_MNEMONIC_OR ? -1 : 0)
                 ? operand_bit (decoded, 0)
                 : 0;
    case ZYDIS_MNEMONIC_VPTERNLOGD:
    case ZYDIS_MNEMONIC_VPTERNLOGQ:
      return (uint8_t)(info->raw.imm[0].value.u + 1) <= 1
                 ? REG_RANGE (REGNO_VECTOR, 32)
                 : 0;
    default:
      {
        RegSet reg = repeated_source (decoded);
        return reg && has_stem (decoded, cancelling) ? reg : 0;
      }
    }
}

/* Whatever is not known to move bits or work on integers counts.  */
static bool
is_floating_arithmetic (const Decoded *decoded, const Effects *effects)
{
  static const char *const x87_moves[]
      = { "fld",     "fst",    "fnst",   "fxch",  "fchs", "fabs",
          "ffree",   "fnop",   "fwait",  "fcmov", "fxam", "fincstp",
          "fdecstp", "fninit", "fnclex", NULL };
  static const char *const vector_moves[]
      = { "p",       "mov",       "and",       "or",       "xor",
          "shuf",    "unpck",     "blend",     "insert",   "extr",
          "test",    "broadcast", "align",     "compress", "expand",
          "aes",     "sha",       "gf2p8",     "mpsadbw",  "dbpsadbw",
          "maskmov", "scatter",   "encodekey", "fpclass",  NULL };
  switch (decoded->info.meta.category)
    {
    case ZYDIS_CATEGORY_X87_ALU:
      return !has_stem (decoded, x87_moves);
    case ZYDIS_CATEGORY_AMD3DNOW:
      return true;
    default:
      return (effects->inputs | effects->results)
                 & REG_RANGE (REGNO_VECTOR, 32)
             && !has_stem (decoded, vector_moves);
    }
}

static bool
is_tracked (const ZydisDecodedOperand *operand)
{
  return operand->type != ZYDIS_OPERAND_TYPE_REGISTER
         || register_bit (operand->reg.value) & GENERAL_REGS
         || ZydisRegisterGetClass (operand->reg.value) == ZYDIS_REGCLASS_FLAGS;
}

static bool
is_integer_arithmetic (const Decoded *decoded, const Effects *effects)
{
  for (unsigned i = 0; i < decoded->info.operand_count; i++)
    if (!is_tracked (&decoded->operands[i]))
      return false;
  switch (decoded->info.meta.category)
    {
    case ZYDIS_CATEGORY_BINARY:
    case ZYDIS_CATEGORY_BITBYTE:
    case ZYDIS_CATEGORY_BMI1:
    case ZYDIS_CATEGORY_BMI2:
    case ZYDIS_CATEGORY_CONVERT:
    case ZYDIS_CATEGORY_DATAXFER:
    case ZYDIS_CATEGORY_LOGICAL:
    case ZYDIS_CATEGORY_LZCNT:
    case ZYDIS_CATEGORY_ROTATE:
    case ZYDIS_CATEGORY_SHIFT:
    case ZYDIS_CATEGORY_SSE: /* crc32 and popcnt.  */
    case ZYDIS_CATEGORY_TBM:
      return !effects->sources && !effects->accesses_memory;
    default:
      return decoded->info.mnemonic == ZYDIS_MNEMONIC_LEA;
    }
}

static void
add_hidden_access (Effects *effects, RegSet address)
{
  effects->address |= address;
  effects->accesses_memory = true;
}

static void
add_loaded (Effects *effects, RegSet results)
{
  effects->results |= results;
  effects->sources |= SOURCE_LOAD;
}

static void
add_hidden_addresses (Effects *effects, const Decoded *decoded)
{
  switch (decoded->info.mnemonic)
    {
    case ZYDIS_MNEMONIC_XLAT:
    case ZYDIS_MNEMONIC_MONITOR:
    case ZYDIS_MNEMONIC_MONITORX:
    case ZYDIS_MNEMONIC_CLZERO:
    case ZYDIS_MNEMONIC_VMLOAD:
    case ZYDIS_MNEMONIC_VMSAVE:
    case ZYDIS_MNEMONIC_VMRUN:
      add_hidden_access (effects, REG_BIT (REGNO_AX));
      break;
    case ZYDIS_MNEMONIC_UMONITOR:
    case ZYDIS_MNEMONIC_ENQCMD:
    case ZYDIS_MNEMONIC_ENQCMDS:
    case ZYDIS_MNEMONIC_INCSSPD:
    case ZYDIS_MNEMONIC_INCSSPQ:
    case ZYDIS_MNEMONIC_SAVEPREVSSP:
      add_hidden_access (effects, operand_bit (decoded, 0));
      break;
    case ZYDIS_MNEMONIC_BT:
    case ZYDIS_MNEMONIC_BTC:
    case ZYDIS_MNEMONIC_BTR:
    case ZYDIS_MNEMONIC_BTS:
      /* The bit number reaches beyond the operand.  */
      if (effects->accesses_memory)
        effects->address |= operand_bit (decoded, 1);
      break;
    case ZYDIS_MNEMONIC_WRFSBASE:
    case ZYDIS_MNEMONIC_WRGSBASE:
      /* Segment bases count as safe, so they must be set from safe values.  */
      effects->address |= effects->inputs;
      break;
    default:
      break;
    }
}

static void
correct_results (Effects *effects, const Decoded *decoded)
{
  switch (decoded->info.mnemonic)
    {
    case ZYDIS_MNEMONIC_LEAVE:
      /* %rsp comes from %rbp, which must be safe as the address.  */
      effects->replaced |= REG_BIT (REGNO_SP);
      break;
    case ZYDIS_MNEMONIC_ENTER:
      effects->inputs = REG_BIT (REGNO_SP);
      if (decoded->operands[1].imm.value.u)
        effects->address |= REG_BIT (REGNO_BP);
      break;
    case ZYDIS_MNEMONIC_BSF:
    case ZYDIS_MNEMONIC_BSR:
    case ZYDIS_MNEMONIC_RDSSPD:
    case ZYDIS_MNEMONIC_RDSSPQ:
      /* These may leave their destination as it was.  */
      effects->replaced &= FLAG_REGS;
      break;
    case ZYDIS_MNEMONIC_VP2INTERSECTD:
    case ZYDIS_MNEMONIC_VP2INTERSECTQ:
      /* The result is an aligned pair of opmasks.  */
      effects->results = REG_RANGE (first_regno (effects->results) & ~1u, 2);
      break;
    case ZYDIS_MNEMONIC_VZEROUPPER:
      effects->upper_replaced = (Halves)~0u;
      break;
    case ZYDIS_MNEMONIC_VZEROALL:
      effects->replaced = REG_RANGE (REGNO_VECTOR, 16);
      break;
    case ZYDIS_MNEMONIC_FXRSTOR:
    case ZYDIS_MNEMONIC_FXRSTOR64:
    case ZYDIS_MNEMONIC_XRSTOR:
    case ZYDIS_MNEMONIC_XRSTOR64:
    case ZYDIS_MNEMONIC_XRSTORS:
    case ZYDIS_MNEMONIC_XRSTORS64:
      add_loaded (effects, REG_RANGE (REGNO_VECTOR, 40) | REG_BIT (REGNO_X87));
      effects->loads_mxcsr = true;
      break;
    case ZYDIS_MNEMONIC_LDMXCSR:
    case ZYDIS_MNEMONIC_VLDMXCSR:
      effects->loads_mxcsr = true;
      break;
    default:
      break;
    }
}

static bool
is_slow_arithmetic (const Decoded *decoded)
{
  static const char *const stems[]
      = { "divs",    "divp",    "sqrt",  "fdiv",   "fidiv", "fsqrt", "fprem",
          "fsin",    "fcos",    "fptan", "fpatan", "f2xm1", "fyl2x", "fscale",
          "fxtract", "frndint", "fbld",  "fbstp",  NULL };
  return decoded->info.mnemonic == ZYDIS_MNEMONIC_PDEP
         || decoded->info.mnemonic == ZYDIS_MNEMONIC_PEXT
         || has_stem (decoded, stems);
}

static void
add_transmitted_operands (Effects *effects, const Decoded *decoded)
{
  const ZydisDecodedInstruction *info = &decoded->info;
  ZydisInstructionCategory category = info->meta.category;
  if (info->mnemonic == ZYDIS_MNEMONIC_DIV
      || info->mnemonic == ZYDIS_MNEMONIC_IDIV)
    {
      effects->operands = effects->inputs;
      effects->is_fused = effects->accesses_memory;
      effects->sources |= SOURCE_ARITHMETIC;
      effects->divides = true;
    }
  else if (is_slow_arithmetic (decoded))
    {
      effects->is_slow = true;
      effects->is_slow_load = effects->sources & SOURCE_LOAD;
    }
  else if (category == ZYDIS_CATEGORY_COND_BR)
    effects->operands = effects->inputs;
  else if (category == ZYDIS_CATEGORY_CALL
           || info->mnemonic == ZYDIS_MNEMONIC_JMP)
    {
      effects->operands = operand_bit (decoded, 0);
      effects->is_fused
          = decoded->operands[0].type == ZYDIS_OPERAND_TYPE_MEMORY;
    }
  else if (is_string_operation (decoded)
           && info->attributes
                  & (ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE
                     | ZYDIS_ATTRIB_HAS_REPNE))
    {
      effects->operands = REG_BIT (REGNO_CX);
      /* cmps and scas decide from what they load whether to go on.  */
      effects->is_fused = effects->results & FLAG_REGS;
    }
}

static void
add_system_effects (Effects *effects, const Decoded *decoded)
{
  SystemEffects system = system_effects (&decoded->info, decoded->operands);
  effects->inputs |= system.hidden_inputs;
  effects->results |= system.hidden_results;
  if (system.has_sensitive_inputs)
    effects->operands |= effects->inputs & GENERAL_REGS;
  if (system.is_source && effects->results)
    effects->sources |= SOURCE_LOAD;
  effects->is_system = system.has_sensitive_inputs;
}

Effects
decode_effects (const Decoded *decoded)
{
  Effects effects = { 0 };
  const ZydisDecodedInstruction *info = &decoded->info;
  for (unsigned i = 0; i < info->operand_count; i++)
    {
      const ZydisDecodedOperand *operand = &decoded->operands[i];
      if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER)
        add_register (&effects, decoded, operand);
      else if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY)
        add_memory (&effects, decoded, operand);
    }
  add_flags (&effects, decoded);
  if (info->meta.category == ZYDIS_CATEGORY_X87_ALU)
    {
      effects.inputs |= REG_BIT (REGNO_X87);
      effects.results |= REG_BIT (REGNO_X87);
    }
  if (is_floating_arithmetic (decoded, &effects))
    effects.sources |= SOURCE_ARITHMETIC;
  effects.inputs &= ~idle_inputs (decoded);
  add_hidden_addresses (&effects, decoded);
  correct_results (&effects, decoded);
  add_transmitted_operands (&effects, decoded);
  add_system_effects (&effects, decoded);
  effects.is_arithmetic = is_integer_arithmetic (decoded, &effects);
  effects.upper_inputs &= halves_of (effects.inputs | effects.address);
  if (info->encoding != ZYDIS_INSTRUCTION_ENCODING_LEGACY)
    effects.upper_replaced |= halves_of (effects.replaced);
  return effects;
}
