/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writes a fused instruction as a load, a fence and the rest.  */

#ifndef SESES_TEXT_HARDEN_EMIT_SPLIT_H
#define SESES_TEXT_HARDEN_EMIT_SPLIT_H

#include "text/harden/cursor.h"

/* Replace item INDEX, for which split.c has found a register.  */
void emit_split (const struct emitter *emitter, size_t index);

#endif
