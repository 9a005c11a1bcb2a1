/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decides what the plugin defers, and writes and reads the marks around it. */

#include "text/defer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/memory.h"
#include "text/file.h"

#define MARK_NAME ".Lseses_deferred"
#define MARK_START "\t.set\t\"" MARK_NAME
#define MESSAGE "\t\"seses: gap: this asm was left to seses-as"

/* The frequency travels as a whole number.  */
#define FREQUENCY_UNITS 1024.0f

static bool
holds_only_strings (const struct listing *listing)
{
  for (size_t i = 0; i + 1 < listing->statement_count; i++)
    if (listing->statements[i].directive != DIRECTIVE_STRING)
      return false;
  return true;
}

/* Machine code also gives exact sizes, and so freezes less.  */
static bool
needs_machine_code (const struct listing *listing)
{
  for (size_t i = 0; i < listing->item_count; i++)
    {
      const struct item *item = &listing->items[i];
      const struct listed_statement *statement
          = &listing->statements[item->first];
      if (!statement->marks.is_fenced_by_hand
          && (item->instruction.gap == GAP_ENCODED_BYTES
              || item->layout.keeps_size
              || (item->labels.site_span && statement->depth)))
        return true;
    }
  return false;
}

bool
is_deferred (const struct listing *listing)
{
  const struct fragment *fragment = listing->fragment;
  const struct asm_context *context = listing->context;
  if (!fragment->deferral || fragment->author != BY_ASM_STATEMENT
      || context->pending_prefixes || listing->statement_count == 1)
    return false;
  if (context->defers_all)
    return true;
  if (!has_unread_text (listing) && !needs_machine_code (listing))
    return false;
  enum deferral deferral = fragment->deferral ();
  return deferral == DEFER_ANYTHING
         || (deferral == DEFER_STRINGS && holds_only_strings (listing));
}

static void
write_beginning (const struct fragment *fragment, struct text_buffer *out)
{
  buffer_puts (out, MARK_START " ");
  print_settings (&fragment->policy, fragment->gaps, out);
  buffer_printf (
      out, " %d %llx %llx %d %llu %lu %llx\", 1\n", (int)fragment->author,
      (unsigned long long)fragment->entry_unsafe,
      (unsigned long long)fragment->exit_safe, fragment->follows_lfence,
      (unsigned long long)(fragment->frequency * FREQUENCY_UNITS),
      fragment->range ? record_leave_open (fragment->range) + 1 : 0,
      (unsigned long long)fragment->overwritten);
}

void
begin_deferred_file (const struct seses_options *options,
                     struct text_buffer *out)
{
  write_beginning (&(struct fragment){ .policy = options->policy,
                                       .gaps = options->gaps,
                                       .author = BY_HAND_IN_FILE,
                                       .frequency = 1 },
                   out);
}

void
end_deferred_asm (struct text_buffer *out)
{
  buffer_puts (out, MARK_START "\", 0\n");
}

/* A mark inside the definition of a macro would become part of it.  */
static void
count_definitions (const struct listing *listing)
{
  struct asm_context *context = listing->context;
  struct lexer lexer = { { listing->blanked, listing->text.length }, 0 };
  for (struct statement statement; next_statement (&lexer, &statement);)
    {
      enum directive directive = statement_directive (context, &statement);
      context->open_definitions += directive == DIRECTIVE_MACRO;
      context->open_definitions
          -= directive == DIRECTIVE_ENDM && context->open_definitions;
    }
}

static void
write_line_marker (const char *file_name, struct text_buffer *out)
{
  buffer_puts (out, "# 1 \"");
  for (; *file_name; file_name++)
    buffer_printf (out, strchr ("\"\\\n", *file_name) ? "\\%03o" : "%c",
                   *file_name);
  buffer_puts (out, "\"\n");
}

/* seses-as will not see the jumps and calls that come from the rest of the
 * unit. */
static void
declare_entries (const struct listing *listing, struct text_buffer *out)
{
  for (size_t i = 0; i < listing->statement_count && !listing->is_partial; i++)
    {
      const struct listed_statement *label = &listing->statements[i];
      unsigned wanted = USE_VISIBLE | USE_ENTERED | USE_ENTRY;
      if (label->source.kind == STATEMENT_LABEL && !label->depth
          && (label->uses & wanted) == wanted && !listing->expanded.length)
        buffer_printf (out, "\t.set\t.Lseses_entry, %.*s\n",
                       (int)label->source.text.length - 1,
                       label->source.text.start);
    }
}

void
write_deferred (const struct listing *listing, struct text_buffer *out)
{
  const struct fragment *fragment = listing->fragment;
  struct asm_context *context = listing->context;
  if (!context->open_definitions)
    {
      write_beginning (fragment, out);
      if (fragment->file_name)
        write_line_marker (fragment->file_name, out);
      if (fragment->gaps != GAPS_IGNORE && is_promising (&fragment->policy))
        buffer_printf (out, "\t%s" MESSAGE ", which is not assembling it\"\n",
                       fragment->gaps == GAPS_ERROR ? ".error" : ".warning");
    }
  buffer_append (out, fragment->text, fragment->length);
  declare_entries (listing, out);
  count_definitions (listing);
  if (!context->open_definitions)
    end_deferred_asm (out);
  context->defers_all |= has_unread_text (listing);
}

bool
has_deferred_asm (struct slice text)
{
  return memmem (text.start, text.length, MARK_START, strlen (MARK_START));
}

void
accept_deferred_asm (struct slice text, struct text_buffer *out)
{
  for (const char *found;
       (found = memmem (text.start, text.length, MESSAGE, strlen (MESSAGE)));)
    {
      const char *start
          = memrchr (text.start, '\n', (size_t)(found - text.start));
      const char *end
          = memchr (found, '\n', (size_t)(slice_end (text) - found));
      buffer_add_slice (
          out, slice_between (text.start, start ? start + 1 : text.start));
      text = slice_between (end ? end : slice_end (text), slice_end (text));
    }
  buffer_add_slice (out, text);
}

static bool
read_beginning (char *words, struct fragment *fragment, unsigned long *range)
{
  struct seses_options options = default_options ();
  struct text_buffer error = { 0 };
  bool has_settings = set_options (&options, strsep (&words, " "), &error);
  buffer_free (&error);

  unsigned author, follows_lfence;
  unsigned long long unsafe, safe, frequency, overwritten = 0;
  if (!has_settings || !words
      || sscanf (words, "%u %llx %llx %u %llu %lu %llx", &author, &unsafe,
                 &safe, &follows_lfence, &frequency, range, &overwritten)
             < 6
      || author > BY_HAND_IN_FILE)
    return false;
  fragment->policy = options.policy;
  fragment->gaps = options.gaps;
  fragment->author = author;
  fragment->entry_unsafe = unsafe;
  fragment->exit_safe = safe;
  fragment->follows_lfence = follows_lfence;
  fragment->overwritten = overwritten;
  fragment->frequency = (float)frequency / FREQUENCY_UNITS;
  return true;
}

enum deferral_mark
read_deferral_mark (const struct statement *statement,
                    struct fragment *fragment, unsigned long *range)
{
  size_t length = strlen (MARK_NAME);
  if (slice_at (statement->arguments, 0) != '"'
      || !slice_is (statement->name, ".set"))
    return MARKS_NOTHING;
  struct slice arguments = statement->arguments;
  struct slice name = unquoted (take_argument (&arguments));
  if (name.length < length || memcmp (name.start, MARK_NAME, length))
    return MARKS_NOTHING;
  if (name.length == length)
    return MARKS_END;

  name = slice_after (name, length);
  char *words = copy_text (name.start, name.length);
  bool is_read = read_beginning (words, fragment, range);
  free (words);
  return is_read ? MARKS_BEGINNING : MARKS_NONSENSE;
}
