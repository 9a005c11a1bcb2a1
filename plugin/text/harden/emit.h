/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writes what the core has placed into the text of one part.  */

#ifndef SESES_TEXT_HARDEN_EMIT_H
#define SESES_TEXT_HARDEN_EMIT_H

#include "text/harden/cursor.h"

/* Give a label to the guards of each item that a jump is redirected to.  */
void label_guards (struct listing *listing);

/* Set the stubs of EMITTER, to be released with free.  */
void label_stubs (struct emitter *emitter);

/* If item INDEX follows an element of an array of stubs, write an assertion
   that fails if the element has grown beyond the array's stride.  */
void emit_bound (const struct emitter *emitter, size_t index);

/* Write all that goes ahead of item INDEX, in its place, and after it.  */
void emit_before (const struct emitter *emitter, size_t index);
void emit_in_place (const struct emitter *emitter, size_t index);
void emit_after (const struct emitter *emitter, size_t index);

#endif
