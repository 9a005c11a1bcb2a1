/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the numbers in an instruction stand for.  */

#ifndef CHECK_CONSTANTS_H
#define CHECK_CONSTANTS_H

#include "values/value.h"

/* ADDRESS, as INSN names it.  */
Term address_term (const Insn *insn, uint64_t address, unsigned traits);

Term term_for_immediate (const Program *program, const Insn *insn);
Term term_for_displacement (const Program *program, const Insn *insn);

#endif
