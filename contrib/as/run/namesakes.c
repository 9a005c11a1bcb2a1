/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each section takes the number of the label that ties it to its code.  Ending
   the name again takes one byte in the object's table of names.  */

#include "as/run/namesakes.h"

#include <string.h>
#include <sys/stat.h>

#include "as/files.h"
#include "as/run/object.h"
#include "core/output/record.h"

#define SEPARATOR "~"

enum
{
  FEW_SECTIONS = 256
};

static const char *
find (struct slice text, const char *part)
{
  return memmem (text.start, text.length, part, strlen (part));
}

static bool
ends_with (struct slice text, const char *end)
{
  return text.length >= strlen (end)
         && !memcmp (slice_end (text) - strlen (end), end, strlen (end));
}

/* The end of the first name of a record's section in SOURCE, or null.  */
static const char *
find_end_of_name (struct slice source)
{
  for (const char *at; (at = find (source, ",\"o"));)
    {
      struct slice before = slice_between (source.start, at);
      if (ends_with (before, RECORD_SECTION)
          || ends_with (before, KERNEL_RECORD_SECTION))
        return at;
      source = slice_between (at + 1, slice_end (source));
    }
  return NULL;
}

bool
number_record_sections (struct slice source, struct text_buffer *out)
{
  size_t count = 0;
  for (const char *at; (at = find_end_of_name (source)); count++)
    {
      buffer_add_slice (out, slice_between (source.start, at));
      source = slice_between (at, slice_end (source));
      const char *label = find (source, ".Lseses");
      if (!label)
        break;
      buffer_puts (out, SEPARATOR);
      buffer_add_slice (
          out, leading_name (slice_between (label, slice_end (source))));
    }
  buffer_add_slice (out, source);
  return count > FEW_SECTIONS;
}

void
unnumber_record_sections (const char *path)
{
  struct stat status;
  struct object object = { 0 };
  if (stat (path, &status) || !S_ISREG (status.st_mode)
      || !read_file (path, &object.image))
    return;
  open_object (&object);
  struct slice names = section_named (&object, ".shstrtab");
  for (const char *at; (at = find (names, SEPARATOR ".Lseses"));)
    {
      object.image.bytes[at - object.image.bytes] = '\0';
      names = slice_between (at, slice_end (names));
    }
  write_file (path, buffer_slice (&object.image));
  close_object (&object);
}
