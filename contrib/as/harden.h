/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From the user's source to hardened source.  */

#ifndef SESES_AS_HARDEN_H
#define SESES_AS_HARDEN_H

#include "as/run/assembler.h"
#include "core/output/report.h"

/* Append the hardened SOURCE to OUT, count it in TALLY and report its gaps.
   WRITTEN is the user's text, and SOURCE is that text with its included files
   inlined; SOURCE is changed on the way.  If it IS_FROM_PLUGIN, only the asm
   that the plugin deferred is hardened.  Return false if a gap was an error.
 */
bool harden_source (const struct assembler *assembler, struct slice written,
                    struct text_buffer *source, bool is_from_plugin,
                    struct text_buffer *out, struct tally *tally);

#endif
