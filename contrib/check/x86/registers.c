/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Maps the registers of Zydis to those that are tracked.  */

#include "x86/registers.h"

RegSet
register_bit (ZydisRegister reg)
{
  switch (ZydisRegisterGetClass (reg))
    {
    case ZYDIS_REGCLASS_GPR8:
      return register_bit (
          ZydisRegisterGetLargestEnclosing (ZYDIS_MACHINE_MODE_LONG_64, reg));
    case ZYDIS_REGCLASS_GPR16:
    case ZYDIS_REGCLASS_GPR32:
    case ZYDIS_REGCLASS_GPR64:
      return REG_BIT (ZydisRegisterGetId (reg));
    case ZYDIS_REGCLASS_XMM:
    case ZYDIS_REGCLASS_YMM:
    case ZYDIS_REGCLASS_ZMM:
      return REG_BIT (REGNO_VECTOR + ZydisRegisterGetId (reg));
    case ZYDIS_REGCLASS_MASK:
      return REG_BIT (REGNO_OPMASK + ZydisRegisterGetId (reg));
    case ZYDIS_REGCLASS_X87:
    case ZYDIS_REGCLASS_MMX:
    case ZYDIS_REGCLASS_TMM:
    case ZYDIS_REGCLASS_BOUND:
      return REG_BIT (REGNO_X87);
    default:
      return 0;
    }
}
