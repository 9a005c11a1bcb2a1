/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Puts included files in the place of their .include directives.  */

#ifndef SESES_AS_SOURCE_INCLUDE_H
#define SESES_AS_SOURCE_INCLUDE_H

#include "common/words.h"

/* Append SOURCE to OUT with the files that it includes, which are looked for
   in the current folder and then in FOLDERS.  A directive stays if its file is
   missing or keeps including itself: a condition may yet skip it.  */
void inline_includes (struct slice source, const struct words *folders,
                      struct text_buffer *out);

#endif
