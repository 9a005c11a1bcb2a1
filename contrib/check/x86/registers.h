/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The registers and flags that can be unsafe, one bit each.  */

#ifndef CHECK_REGISTERS_H
#define CHECK_REGISTERS_H

#include "support.h"

#include <Zydis/Zydis.h>

typedef uint64_t RegSet;

enum
{
  /* The sixteen general registers come first, in encoding order.  */
  REGNO_AX,
  REGNO_CX,
  REGNO_DX,
  REGNO_BX,
  REGNO_SP,
  REGNO_BP,
  REGNO_SI,
  REGNO_DI,
  REGNO_R11 = 11,
  REGNO_VECTOR = 16,
  REGNO_OPMASK = REGNO_VECTOR + 32,
  REGNO_FLAG = REGNO_OPMASK + 8, /* CF, PF, AF, ZF, SF, OF.  */
  /* The x87 stack and status; MMX, tile and bound registers share it.  */
  REGNO_X87 = REGNO_FLAG + 6,
  /* Not a register: unsafe once anything that rule 10 lists has run since
     the last barrier.  */
  REGNO_PATH
};

#define REG_BIT(index) ((RegSet)1 << (index))
#define REG_RANGE(first, count) ((REG_BIT (count) - 1) << (first))
#define GENERAL_REGS REG_RANGE (0, 16)
#define FLAG_REGS REG_RANGE (REGNO_FLAG, 6)
#define ALL_BUT_SP (~REG_BIT (REGNO_SP))

/* One bit for each vector register that SSE can name.  */
typedef uint16_t Halves;

static inline Halves
halves_of (RegSet regs)
{
  return (Halves)(regs >> REGNO_VECTOR);
}

/* REGS must not be empty.  */
static inline unsigned
first_regno (RegSet regs)
{
  return __builtin_ctzll (regs);
}

/* Empty for a register that is not tracked.  */
RegSet register_bit (ZydisRegister reg);

#endif
