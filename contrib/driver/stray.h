/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds a setting that has become part of another word.  */

#ifndef SESES_DRIVER_STRAY_H
#define SESES_DRIVER_STRAY_H

#include "common/words.h"

/* Whether WORD, which is no option of the driver's, looks as if it held one.
 */
bool may_hide_setting (const char *word);

/* Exit with an error if such a WORD hides what is not among the SETTINGS that
   the command gives, each as KEY=VALUE.  */
void refuse_hidden_setting (const char *word, const struct words *settings);

#endif
