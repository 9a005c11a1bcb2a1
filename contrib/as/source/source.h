/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Source text that says where its lines come from, by the line markers of the
   C preprocessor.  The assembler reads those too, so its messages and its
   debug information keep the user's file names and line numbers.  */

#ifndef SESES_AS_SOURCE_SOURCE_H
#define SESES_AS_SOURCE_SOURCE_H

#include "support/slice.h"

struct location
{
  struct slice file; /* As between the quotes of a marker.  */
  size_t line;
};

struct line_marker
{
  /* The first line of the text that the marker covers, counted from 0.  */
  size_t line;
  struct location location;
};

struct line_map
{
  struct line_marker *markers;
  size_t count;
  size_t capacity;
};

struct slice without_byte_order_mark (struct slice contents);

/* Append CONTENTS, which are those of the file NAME, to SOURCE.  */
void append_source (struct text_buffer *source, const char *name,
                    struct slice contents);

void append_marker (struct text_buffer *source, struct location location);

/* Append TEXT so that the assembler reads the same bytes between quotes.  */
void append_escaped (struct text_buffer *out, struct slice text);

/* Append the bytes that TEXT, from between quotes, stands for.  */
void append_unescaped (struct text_buffer *out, struct slice text);

/* SOURCE must outlive the map, whose markers are released with free.  */
struct line_map map_lines (struct slice source);
struct location locate (const struct line_map *map, size_t line);

#endif
