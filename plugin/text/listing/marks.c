/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads the marks in a text.  */

#include "text/listing/marks.h"

#include <string.h>

#define MARK_STEM ".lseses_"

/* The name that STATEMENT sets, and its *VALUE.  */
static struct slice
name_of (const struct statement *statement, struct slice *value)
{
  *value = statement->arguments;
  return statement->kind == STATEMENT_DIRECTIVE ? take_argument (value)
                                                : statement->name;
}

static struct slice
word_of (const struct statement *statement, struct slice *value)
{
  return slice_after (name_of (statement, value), strlen (MARK_STEM));
}

bool
is_mark (const struct statement *statement)
{
  struct slice value;
  return slice_starts (name_of (statement, &value), MARK_STEM);
}

static const char *
set_switch (bool *is_on, struct slice value)
{
  if (!slice_is_any (value, "0 1"))
    return "this mark takes 1 to begin a stretch, and 0 to end it";
  *is_on = slice_is (value, "1");
  return NULL;
}

static const char *
set_scratch (cell_set *scratch, struct slice value,
             const struct dialect *dialect)
{
  bool is_end = slice_is (value, "0");
  struct machine_register reg = token_register (take_token (&value), dialect);
  *scratch = reg.cell & SCRATCH_CELLS;
  return is_end || (*scratch && !value.length)
             ? NULL
             : ".Lseses_scratch takes a general register other than the stack "
               "and frame pointers, or 0";
}

static const char *
set_rsb_span (struct marks *marks, unsigned kind, struct slice value)
{
  bool begins;
  const char *problem = set_switch (&begins, value);
  if (problem)
    return problem;
  if (marks->rsb_span != (begins ? 0 : kind))
    return "the marks of an RSB sequence come in pairs, and do not nest";
  if (begins)
    marks->was_fenced_by_hand = marks->is_fenced_by_hand;
  marks->is_fenced_by_hand = begins || marks->was_fenced_by_hand;
  marks->rsb_span = begins ? kind : 0;
  return NULL;
}

const char *
obey_mark (const struct listed_statement *statement, struct marks *marks)
{
  struct slice value, word = word_of (&statement->source, &value);
  if (slice_is (word, "fenced"))
    return set_switch (&marks->is_fenced_by_hand, value);
  if (slice_is (word, "known_gap"))
    return set_switch (&marks->is_known_gap, value);
  if (slice_is (word, "rsb_fill"))
    return set_rsb_span (marks, SPAN_RSB_FILL, value);
  if (slice_is (word, "rsb_guard"))
    return set_rsb_span (marks, SPAN_RSB_GUARD, value);
  if (slice_is (word, "scratch"))
    return set_scratch (&marks->scratch, value, &statement->dialect);
  return slice_is_any (word, "site entry")
             ? NULL
             : "unknown mark; the marks are .Lseses_ and site, entry, fenced, "
               "known_gap, scratch, rsb_fill or rsb_guard";
}

unsigned
use_declared_by_mark (const struct listed_statement *statement,
                      struct slice *label)
{
  struct slice word = word_of (&statement->source, label);
  return slice_is (word, "site")    ? USE_DECLARED_SITE
         : slice_is (word, "entry") ? USE_DECLARED_ENTRY
                                    : 0;
}
