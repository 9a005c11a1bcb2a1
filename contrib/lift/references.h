/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Spelling instructions and data so that they lead to the same places once
   the code has grown.  */

#ifndef SESES_LIFT_REFERENCES_H
#define SESES_LIFT_REFERENCES_H

#include "lift/object.h"
#include "support/buffer.h"

/* The label of a place that is named, by its section and offset.  */
#define LABEL_FORMAT ".Lat%zu_%zu"

/* Append to OUT the statement for the instruction or the data at OFFSET in
   SECTION, and return its size.  This marks the places that it names.  */
size_t spell_statement (const struct object *object, size_t section,
                        size_t offset, struct text_buffer *out);

#endif
