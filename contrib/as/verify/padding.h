/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Makes the assembler list the padding that it adds.  */

#ifndef SESES_AS_VERIFY_PADDING_H
#define SESES_AS_VERIFY_PADDING_H

#include "support/slice.h"

/* Each entry has the address of some padding and its size, in 4 bytes each. */
#define PADDING_SECTION_NAME ".seses.padding"

/* Append SOURCE to OUT, with added directives that fill that section.  */
void list_padding (struct slice source, struct text_buffer *out);

#endif
