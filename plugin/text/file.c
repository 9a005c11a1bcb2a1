/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Takes a file through the steps of a listing, with the machine code of each
   statement at hand.  Handwritten assembly is one stretch.  In the plugin's
   output each deferred asm is one, and the text between them stays as it is.
 */

#include "text/file.h"

#include <stdlib.h>

#include "support/memory.h"
#include "text/bytes/machine_code.h"
#include "text/defer.h"
#include "text/harden/harden.h"
#include "text/read/read.h"

enum
{
  /* Beyond the labels that the plugin has made in the same file.  */
  FIRST_DEFERRED_LABEL = 500000000
};

struct stretch
{
  struct fragment fragment;
  unsigned long range; /* As read_deferral_mark sets it.  */
  size_t first_statement, end_statement;
  size_t first_line;
};

struct resumed_range
{
  unsigned long number;
  struct record_range *range;
};

/* One walk through the text.  */
struct walk
{
  const struct asm_file *file;
  struct slice text;
  char *blanked;
  struct stretch *stretches;
  size_t stretch_count, stretch_capacity;
  struct probe *probes;
  struct machine_code code;
  const struct stretch *current;

  struct asm_context *context;
  struct recorder *recorder;
  struct resumed_range *open_ranges; /* A function's, and its cold part's.  */
  size_t open_range_count, open_range_capacity;
};

static const char *
place_in_text (const struct walk *walk, const char *in_blanked)
{
  return walk->text.start + (in_blanked - walk->blanked);
}

static void
forward_gap (void *listener, enum gap_kind kind, size_t line)
{
  const struct walk *walk = listener;
  walk->file->on_gap (walk->file->listener, kind,
                      walk->current->first_line + line,
                      walk->current->fragment.gaps);
}

static void
add_stretch (struct walk *walk, struct stretch stretch, const char *end,
             size_t end_statement)
{
  stretch.fragment.length = (size_t)(end - stretch.fragment.text);
  stretch.end_statement = end_statement;
  if (stretch.fragment.author == BY_HAND_IN_FILE)
    stretch.fragment.scratch = walk->file->options->scratch;
  stretch.fragment.on_gap = forward_gap;
  stretch.fragment.listener = walk;
  walk->stretches = reserve (walk->stretches, &walk->stretch_capacity,
                             walk->stretch_count + 1, sizeof stretch);
  walk->stretches[walk->stretch_count++] = stretch;
}

/* A condition may have dropped an end and the next beginning, but never just
   one of them.  Return false if the marks make no sense.  */
static bool
find_deferred_stretches (struct walk *walk)
{
  struct stretch open = { 0 };
  struct lexer lexer = { { walk->blanked, walk->text.length }, 0 };
  size_t index = 0;
  for (struct statement statement; next_statement (&lexer, &statement);
       index++)
    {
      struct stretch next
          = { .first_statement = index + 1, .first_line = statement.line };
      enum deferral_mark mark
          = read_deferral_mark (&statement, &next.fragment, &next.range);
      if (mark == MARKS_NOTHING)
        continue;
      if (mark == MARKS_NONSENSE
          || (mark == MARKS_END) != (open.fragment.text != NULL))
        return false;
      if (mark == MARKS_END)
        add_stretch (walk, open, place_in_text (walk, statement.text.start),
                     index);
      else
        next.fragment.text = place_in_text (walk, slice_end (statement.text));

      /* The mark has only what an object stores.  The rest follows from the
         compiler's options, which the assembler has too.  */
      const struct policy *unit = &walk->file->options->policy;
      next.fragment.policy.kernel_name = unit->kernel_name;
      next.fragment.policy.is_in_poison_kernel |= unit->is_in_poison_kernel;
      open = next;
    }
  return !open.fragment.text;
}

static bool
read_machine_code (struct walk *walk)
{
  const struct fragment whole = { .text = walk->text.start,
                                  .length = walk->text.length,
                                  .author = BY_HAND_IN_FILE };
  struct listing listing = { .context = asm_context_new (&walk->file->dialect),
                             .fragment = &whole,
                             .machine_code = &walk->code };
  read_statements (&listing);
  bool *is_wanted = allocate (listing.statement_count, sizeof *is_wanted);
  bool is_whole = true;
  for (size_t i = 0; i < walk->stretch_count; i++)
    {
      const struct stretch *stretch = &walk->stretches[i];
      is_whole &= stretch->end_statement == NO_INDEX
                  || stretch->end_statement < listing.statement_count;
      for (size_t j = stretch->first_statement;
           j <= stretch->end_statement && j < listing.statement_count; j++)
        is_wanted[j] = true;
    }
  walk->probes = is_whole ? probe_statements (&listing, is_wanted) : NULL;
  free (is_wanted);
  listing_free (&listing);
  asm_context_free (listing.context);
  return walk->probes != NULL;
}

static bool
start_walk (struct walk *walk, const struct asm_file *file, struct slice text)
{
  *walk = (struct walk){ .file = file,
                         .text = text,
                         .blanked = copy_text (text.start, text.length),
                         .code = { .assembler = file->assembler,
                                   .has_bound = file->has_bound } };
  blank_comments (walk->blanked, text.length);
  if (!file->is_from_plugin)
    add_stretch (
        walk,
        (struct stretch){ .fragment = { .text = text.start,
                                        .policy = file->options->policy,
                                        .gaps = file->options->gaps,
                                        .author = BY_HAND_IN_FILE,
                                        .frequency = 1 } },
        slice_end (text), NO_INDEX);
  return (!file->is_from_plugin || find_deferred_stretches (walk))
         && (!file->assembler || read_machine_code (walk));
}

static void
end_walk (struct walk *walk)
{
  free (walk->blanked);
  free (walk->stretches);
  free (walk->probes);
  free (walk->open_ranges);
}

static size_t
find_open_range (const struct walk *walk, unsigned long number)
{
  size_t i = walk->open_range_count;
  while (i-- > 0 && walk->open_ranges[i].number != number)
    continue;
  return i;
}

static struct record_range *
resume_range (struct walk *walk, unsigned long number)
{
  if (find_open_range (walk, number) == NO_INDEX)
    {
      walk->open_ranges
          = reserve (walk->open_ranges, &walk->open_range_capacity,
                     walk->open_range_count + 1, sizeof *walk->open_ranges);
      walk->open_ranges[walk->open_range_count++]
          = (struct resumed_range){ number,
                                    record_resume (walk->recorder, number) };
    }
  return walk->open_ranges[find_open_range (walk, number)].range;
}

/* Copy the plugin's own text from START to END.  With a recorder, which is the
   last walk, drop the marks and add the spans that have been found.  */
static void
pass_between (struct walk *walk, const char *start, const char *end,
              struct text_buffer *out)
{
  struct lexer lexer = {
    { walk->blanked + (start - walk->text.start), (size_t)(end - start) }, 0
  };
  for (struct statement statement; next_statement (&lexer, &statement);)
    {
      unsigned long number;
      size_t open = NO_INDEX;
      if (statement.kind == STATEMENT_LABEL
          && is_end_of_spans (statement.name, &number))
        open = find_open_range (walk, number);
      bool is_mark = walk->recorder
                     && read_deferral_mark (&statement,
                                            &(struct fragment){ 0 }, &number);
      obey_directive (walk->context, &statement,
                      statement_directive (walk->context, &statement));
      if (!is_mark && open == NO_INDEX)
        continue;
      buffer_add_slice (
          out,
          slice_between (start, place_in_text (walk, statement.text.start)));
      start = place_in_text (walk, is_mark ? slice_end (statement.text)
                                           : statement.text.start);
      if (open == NO_INDEX)
        continue;
      record_end_resumed (walk->open_ranges[open].range, out);
      walk->open_ranges[open] = walk->open_ranges[--walk->open_range_count];
    }
  buffer_add_slice (out, slice_between (start, end));
}

/* Give each instruction that is written as bytes a statement of its own, so
   that a fence can go between any two.  */
static void
separate_instructions (struct walk *walk, struct listing *listing,
                       struct text_buffer *out)
{
  read_statements (listing);
  walk->code.separations = edits_new (listing);
  find_symbols (listing);
  find_references (listing);
  find_items (listing);
  apply_edits (listing, walk->code.separations, true, out);
  walk->code.separations = NULL;
}

/* Append the text to OUT with each stretch hardened and counted in TALLY, or
   if that is null, with its instructions separated.  */
static void
take_stretches (struct walk *walk, struct text_buffer *out,
                struct tally *tally)
{
  const char *copied = walk->text.start;
  walk->context = asm_context_new (&walk->file->dialect);
  for (size_t i = 0; i < walk->stretch_count; i++)
    {
      const struct stretch *stretch = walk->current = &walk->stretches[i];
      struct fragment fragment = stretch->fragment;
      pass_between (walk, copied, fragment.text, out);
      copied = fragment.text + fragment.length;
      fragment.recorder = walk->recorder;
      if (stretch->range)
        fragment.range = resume_range (walk, stretch->range - 1);
      if (walk->probes)
        walk->code.probes = walk->probes + stretch->first_statement;
      struct listing listing
          = { .context = walk->context,
              .fragment = &fragment,
              .machine_code = walk->probes ? &walk->code : NULL };
      if (tally)
        {
          read_listing (&listing);
          plan_hardening (&listing);
          rewrite_listing (&listing, out, tally);
        }
      else
        separate_instructions (walk, &listing, out);
      listing_free (&listing);
    }
  pass_between (walk, copied, slice_end (walk->text), out);
  while (walk->open_range_count)
    {
      struct text_buffer unused = { 0 };
      record_end_resumed (walk->open_ranges[--walk->open_range_count].range,
                          &unused);
      buffer_free (&unused);
    }
  asm_context_free (walk->context);
}

bool
harden_file (const struct asm_file *file, struct text_buffer *out,
             struct tally *tally)
{
  struct walk walk;
  struct text_buffer separated = { 0 };
  bool is_read = start_walk (&walk, file, file->text);
  if (is_read && file->assembler)
    take_stretches (&walk, &separated, NULL);
  if (walk.code.has_separated)
    {
      end_walk (&walk);
      is_read = start_walk (&walk, file, buffer_slice (&separated));
    }
  if (is_read)
    {
      walk.recorder
          = recorder_new (file->address_bytes,
                          file->is_from_plugin ? FIRST_DEFERRED_LABEL : 0);
      buffer_puts (out, HARDENED_MARK "\n");
      take_stretches (&walk, out, tally);
      recorder_free (walk.recorder);
    }
  end_walk (&walk);
  buffer_free (&separated);
  return is_read;
}
