/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Slices: stretches of text that point into memory which they do not own.  */

#ifndef SESES_SUPPORT_SLICE_H
#define SESES_SUPPORT_SLICE_H

#include <stdbool.h>
#include <stddef.h>

#include "support/buffer.h"

struct slice
{
  const char *start;
  size_t length;
};

/* The tests of <ctype.h> depend on the locale, and the assembler's do not.  */

static inline bool
is_blank (char c)
{
  return c == ' ' || c == '\t' || c == '\r' || c == '\f' || c == '\v';
}

static inline bool
is_digit (char c)
{
  return c >= '0' && c <= '9';
}

static inline char
lower_case (char c)
{
  return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

static inline bool
is_name_character (char c)
{
  return (lower_case (c) >= 'a' && lower_case (c) <= 'z') || is_digit (c)
         || c == '_' || c == '.' || c == '$' || (c & 0x80);
}

static inline const char *
slice_end (struct slice text)
{
  return text.start + text.length;
}

static inline struct slice
slice_between (const char *start, const char *end)
{
  return (struct slice){ start, (size_t)(end - start) };
}

/* The byte at INDEX, or zero past the end.  */
static inline char
slice_at (struct slice text, size_t index)
{
  return index < text.length ? text.start[index] : '\0';
}

struct slice slice_of (const char *string);

/* TEXT without its first COUNT bytes and the blanks around the rest.  */
struct slice slice_after (struct slice text, size_t count);
struct slice slice_trim (struct slice text);

/* The name characters that TEXT starts with.  */
struct slice leading_name (struct slice text);

bool slices_equal (struct slice a, struct slice b);
bool slice_has_byte (struct slice text, char byte);

/* These ignore case in TEXT, and take their other argument in lower case.
   WORDS and PREFIXES are lists parted by single spaces.  */
bool slice_is (struct slice text, const char *word);
bool slice_is_any (struct slice text, const char *words);
bool slice_starts (struct slice text, const char *prefix);
bool slice_starts_any (struct slice text, const char *prefixes);
bool slice_contains (struct slice text, const char *part);

/* Take the first word off the list *WORDS, which must not be empty.  */
struct slice take_word (const char **words);

/* Whether TEXT is an integer literal, and if so its *VALUE.  */
bool slice_to_number (struct slice text, unsigned long long *value);

void buffer_add_slice (struct text_buffer *buffer, struct slice text);
struct slice buffer_slice (const struct text_buffer *buffer);

#endif
