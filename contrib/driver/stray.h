/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds a setting that wrong quoting has joined to another word, where GCC
   would ignore it.  */

#ifndef SESES_DRIVER_STRAY_H
#define SESES_DRIVER_STRAY_H

#include "common/words.h"

/* Whether WORD, which is no option of the driver's, looks as if it held one.
 */
bool may_hide_setting (const char *word);

/* Exit with an error if WORD hides a setting that is not also among SETTINGS.
   Those are the ones that the command gives properly, each as KEY=VALUE.  */
void refuse_hidden_setting (const char *word, const struct words *settings);

#endif
