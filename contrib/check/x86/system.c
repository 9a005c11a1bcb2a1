/* SPDX-License-Identifier: GPL-3.0-or-later */
/* System instructions run microcode that may use any input as an address or
   an index, and may load its results.  So every input is sensitive and every
   result a source, but for the exceptions listed here.  */

#include "x86/system.h"

#define AX REG_BIT (REGNO_AX)
#define CX REG_BIT (REGNO_CX)
#define DX REG_BIT (REGNO_DX)
#define BX REG_BIT (REGNO_BX)

static bool
writes_system_register (const ZydisDecodedInstruction *info,
                        const ZydisDecodedOperand *first)
{
  if (info->mnemonic != ZYDIS_MNEMONIC_MOV
      || first->type != ZYDIS_OPERAND_TYPE_REGISTER)
    return false;
  ZydisRegisterClass class = ZydisRegisterGetClass (first->reg.value);
  return class == ZYDIS_REGCLASS_SEGMENT || class == ZYDIS_REGCLASS_CONTROL
         || class == ZYDIS_REGCLASS_DEBUG;
}

static bool
is_system_instruction (const ZydisDecodedInstruction *info)
{
  switch (info->meta.category)
    {
    case ZYDIS_CATEGORY_HRESET:
    case ZYDIS_CATEGORY_IO:
    case ZYDIS_CATEGORY_IOSTRINGOP:
    case ZYDIS_CATEGORY_PADLOCK:
    case ZYDIS_CATEGORY_PCONFIG:
    case ZYDIS_CATEGORY_PKU:
    case ZYDIS_CATEGORY_PT:
    case ZYDIS_CATEGORY_RDPRU:
    case ZYDIS_CATEGORY_SGX:
    case ZYDIS_CATEGORY_SYSRET:
    case ZYDIS_CATEGORY_SYSTEM:
    case ZYDIS_CATEGORY_UINTR:
    case ZYDIS_CATEGORY_VTX:
    case ZYDIS_CATEGORY_WAITPKG:
    case ZYDIS_CATEGORY_XSAVE:
    case ZYDIS_CATEGORY_XSAVEOPT:
      return true;
    case ZYDIS_CATEGORY_DATAXFER:
    case ZYDIS_CATEGORY_CET:
      return false;
    default:
      return info->attributes & ZYDIS_ATTRIB_IS_PRIVILEGED;
    }
}

/* New system instructions are made by putting a prefix on an old one of the
   group 0f 01, as rmpquery is from rdpru.  Zydis ignores a prefix that it does
   not know, and names the old one.  */
static bool
is_newer_than_decoder (const ZydisDecodedInstruction *info)
{
  if (info->opcode_map != ZYDIS_OPCODE_MAP_0F || info->opcode != 1
      || info->raw.modrm.mod != 3)
    return false;
  for (unsigned i = 0; i < info->raw.prefix_count; i++)
    if ((info->raw.prefixes[i].value | 1) == 0xf3
        && info->raw.prefixes[i].type != ZYDIS_PREFIX_TYPE_MANDATORY)
      return true;
  return false;
}

SystemEffects
system_effects (const ZydisDecodedInstruction *info,
                const ZydisDecodedOperand *operands)
{
  SystemEffects usual = { .has_sensitive_inputs = true, .is_source = true };
  SystemEffects unknown = usual;
  unknown.hidden_inputs = GENERAL_REGS;
  unknown.hidden_results = (GENERAL_REGS & ALL_BUT_SP) | FLAG_REGS;

  /* vmmcall with a prefix is vmgexit, which is a hypercall too.  */
  if (is_newer_than_decoder (info) && info->mnemonic != ZYDIS_MNEMONIC_VMMCALL)
    return unknown;
  switch (info->mnemonic)
    {
    /* Other code runs, and has to distrust its inputs like any entry.  A
       kernel returns one register; a hypervisor or guest may change all.  */
    case ZYDIS_MNEMONIC_INT:
    case ZYDIS_MNEMONIC_SYSCALL:
    case ZYDIS_MNEMONIC_SYSENTER:
      return (SystemEffects){ .hidden_results = AX, .is_source = true };
    case ZYDIS_MNEMONIC_SEAMCALL:
    case ZYDIS_MNEMONIC_SEAMRET:
    case ZYDIS_MNEMONIC_TDCALL:
    case ZYDIS_MNEMONIC_VMCALL:
    case ZYDIS_MNEMONIC_VMLAUNCH:
    case ZYDIS_MNEMONIC_VMMCALL:
    case ZYDIS_MNEMONIC_VMRESUME:
      return (SystemEffects){ .hidden_results = ALL_BUT_SP,
                              .is_source = true };
    /* One leaf of enclu enters an enclave.  */
    case ZYDIS_MNEMONIC_ENCLU:
    case ZYDIS_MNEMONIC_VMRUN:
      usual.hidden_results = ALL_BUT_SP;
      return usual;

    /* The leaf in %eax gives the other three their meaning.  */
    case ZYDIS_MNEMONIC_ENCLS:
    case ZYDIS_MNEMONIC_ENCLV:
    case ZYDIS_MNEMONIC_GETSEC:
      usual.hidden_inputs = AX | CX | DX | BX;
      usual.hidden_results = usual.hidden_inputs | FLAG_REGS;
      return usual;
    case ZYDIS_MNEMONIC_VMFUNC:
      usual.hidden_inputs = CX;
      return usual;
    case ZYDIS_MNEMONIC_MWAITX:
      usual.hidden_inputs = BX;
      return usual;
    case ZYDIS_MNEMONIC_MONITORX:
      return usual;
    case ZYDIS_MNEMONIC_SLWPCB:
      return (SystemEffects){ .is_source = true };
    case ZYDIS_MNEMONIC_SEAMOPS:
      return unknown;

    /* Lightweight profiling reads and writes memory.  Zydis takes the first
       operand of these for a result.  */
    case ZYDIS_MNEMONIC_LLWPCB:
    case ZYDIS_MNEMONIC_LWPINS:
    case ZYDIS_MNEMONIC_LWPVAL:
      usual.hidden_inputs = register_bit (operands[0].reg.value);
      return usual;

      /* %ecx chooses between two registers at most.  */
    case ZYDIS_MNEMONIC_RDPKRU:
    case ZYDIS_MNEMONIC_XGETBV:
      return (SystemEffects){ 0 };

    /* These only copy a register of the CPU, or tell the time.  */
    case ZYDIS_MNEMONIC_RDPMC:
    case ZYDIS_MNEMONIC_RDPRU:
    case ZYDIS_MNEMONIC_RDTSC:
    case ZYDIS_MNEMONIC_RDTSCP:
    case ZYDIS_MNEMONIC_SLDT:
    case ZYDIS_MNEMONIC_SMSW:
    case ZYDIS_MNEMONIC_STR:
    case ZYDIS_MNEMONIC_TESTUI:
    case ZYDIS_MNEMONIC_TPAUSE:
    case ZYDIS_MNEMONIC_UMWAIT:
      return (SystemEffects){ .has_sensitive_inputs = true };

    default:
      return is_system_instruction (info)
                     || writes_system_register (info, operands)
                 ? usual
                 : (SystemEffects){ 0 };
    }
}
