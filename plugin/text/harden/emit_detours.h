/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The code of the detours around sites.  */

#ifndef SESES_TEXT_HARDEN_EMIT_DETOURS_H
#define SESES_TEXT_HARDEN_EMIT_DETOURS_H

#include "text/harden/emit.h"

/* Write the detour of item INDEX, if it has one, behind its guards.  */
void emit_detour (const struct emitter *emitter, size_t index,
                  struct tally *tally);

/* Write the guards that item INDEX has inside an elastic variant.  */
void emit_within_variant (const struct emitter *emitter, size_t index,
                          struct tally *tally);

#endif
