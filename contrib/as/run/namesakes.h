/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The record has one section for each section of code, and all have the same
   name.  GNU as searches sections of one name linearly, so thousands of them
   take quadratic time. seses-as therefore adds a number to each name for the
   assembler, and takes it off again in the object.  */

#ifndef SESES_AS_RUN_NAMESAKES_H
#define SESES_AS_RUN_NAMESAKES_H

#include "support/slice.h"

/* If SOURCE has so many sections of the record that numbering saves time,
   append it to OUT with those numbered, and return true.  */
bool number_record_sections (struct slice source, struct text_buffer *out);

/* Take the numbers off again in the object at PATH, or end the program.  */
void unnumber_record_sections (const char *path);

#endif
