/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Replaces each .include with the file that it names.  */

#include "as/source/include.h"

#include <stdlib.h>

#include "as/complain.h"
#include "as/files.h"
#include "as/source/source.h"
#include "support/memory.h"
#include "text/syntax/lexer.h"

/* The chain of files that are being included.  */
struct inclusion
{
  const char *path;
  const struct inclusion *outer;
};

/* A guard against being included twice acts only once the file is read.  */
static bool
is_open_twice (const struct inclusion *inclusion, const char *path)
{
  size_t count = 0;
  for (; inclusion; inclusion = inclusion->outer)
    count += is_same_file (inclusion->path, path);
  return count >= 2;
}

/* Set PATH and CONTENTS to those of the file that NAME stands for.  The source
   has EARLIER bytes so far.  */
static bool
find_included (struct slice name, const struct words *folders, size_t earlier,
               struct text_buffer *path, struct text_buffer *contents)
{
  if (slice_has_byte (name, '\\') || slice_is (name, STANDARD_INPUT))
    return false;
  for (size_t i = 0; i <= folders->count; i++)
    {
      buffer_clear (path);
      if (i)
        buffer_printf (path, "%s/", folders->at[i - 1]);
      buffer_add_slice (path, name);
      if (read_source (buffer_text (path), earlier, contents))
        return true;
    }
  return false;
}

static void inline_within (struct slice source, const struct words *folders,
                           const struct inclusion *outer,
                           struct text_buffer *out);

static bool
append_included (struct slice name, const struct words *folders,
                 const struct inclusion *outer, struct text_buffer *out)
{
  struct text_buffer path = { 0 }, contents = { 0 }, source = { 0 };
  bool is_found = find_included (name, folders, out->length, &path, &contents)
                  && !is_open_twice (outer, path.bytes);
  if (is_found)
    {
      buffer_puts (out, "\n");
      append_source (&source, path.bytes, buffer_slice (&contents));
      inline_within (buffer_slice (&source), folders,
                     &(struct inclusion){ path.bytes, outer }, out);
    }
  buffer_free (&path);
  buffer_free (&contents);
  buffer_free (&source);
  return is_found;
}

static void
inline_within (struct slice source, const struct words *folders,
               const struct inclusion *outer, struct text_buffer *out)
{
  char *blanked = copy_text (source.start, source.length);
  blank_comments (blanked, source.length);
  struct line_map map = map_lines (source);
  struct lexer lexer = { { blanked, source.length }, 0 };
  const char *copied = source.start;
  for (struct statement statement; next_statement (&lexer, &statement);)
    {
      if (statement.kind != STATEMENT_DIRECTIVE
          || !slice_is (statement.name, ".include"))
        continue;
      const char *start = source.start + (statement.text.start - blanked);
      buffer_add_slice (out, slice_between (copied, start));
      copied = start;
      if (append_included (unquoted (statement.arguments), folders, outer,
                           out))
        {
          append_marker (out, locate (&map, statement.line));
          copied += statement.text.length;
        }
    }
  buffer_add_slice (out, slice_between (copied, slice_end (source)));
  free (map.markers);
  free (blanked);
}

void
inline_includes (struct slice source, const struct words *folders,
                 struct text_buffer *out)
{
  inline_within (source, folders, NULL, out);
}
