/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report for people: a line for each file, then what does not pass, and
   then the summary.  Unless it is verbose it says each thing once: findings
   with one cause are one entry, and so are functions that fail for how they
   were built.  */

#include "format/formats.h"
#include "format/summary.h"
#include "format/wording.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define FINDINGS_SHOWN 5 /* Of a function.  */
#define ENTRIES_SHOWN 20 /* Of a file, or of a static library.  */
#define NAMES_SHOWN 8    /* Of a group, or of what one waiver exempts.  */

/* Functions of one source whose only finding is about all their code.  */
typedef struct
{
  FindingKind kind;
  char *origin, *names;
  const char *mode;
  Place place; /* Of the first.  */
  size_t count;
} Group;

typedef struct
{
  const CheckedFile *unit; /* The file or library that the counts are of.  */
  size_t entries, left_out;
  Group groups[ENTRIES_SHOWN]; /* Of the file in hand.  */
  size_t group_count;
  size_t *exempted;       /* For each waiver, in the file in hand.  */
  bool is_printed;        /* The function in hand.  */
  size_t covered;         /* Its findings that have been told of.  */
  const char *first_kind; /* Of the findings that were printed, or null.  */
} State;

static void
print_place (FILE *out, const Place *place)
{
  print_text (out, place->section);
  fprintf (out, ":0x%" PRIx64, place->address);
  print_between (out, " (", place->source, ")");
}

static void
print_kind (Report *report, FindingKind kind)
{
  State *state = report->state;
  fprintf (report->out, "%s [%s]\n", finding_message (kind),
           finding_name (kind));
  if (!state->first_kind)
    state->first_kind = finding_name (kind);
}

static void
print_cause (FILE *out, const FindingView *finding)
{
  if (finding->operand)
    fprintf (out, "      %s is unsafe since", finding->operand);
  else
    fputs ("      no barrier since", out);
  fprintf (out, " the %s at ", cause_name (finding->cause));
  print_place (out, &finding->cause_place);
  if (finding->cause >= CAUSE_LOAD)
    print_between (out, ": ", finding->cause_place.instruction, "");
  fputc ('\n', out);
}

static void
print_finding (Report *report, const FunctionView *function,
               const FindingView *finding)
{
  FILE *out = report->out;
  fputs ("  ", out);
  print_place (out, &finding->place);
  fputs (": ", out);
  print_kind (report, finding->kind);
  print_between (out, "      ", finding->place.instruction, "\n");
  if (finding->site.section)
    {
      fputs ("      it is patched in at ", out);
      print_place (out, &finding->site);
      fputc ('\n', out);
    }
  if (finding->kind == FINDING_PATCH_SITE)
    {
      fputs ("      ", out);
      print_kind (report, finding->rule);
    }
  if (finding->kind == FINDING_NO_RECORD)
    print_between (out, "      it comes from ", function->origin, "\n");
  if (finding->cause != CAUSE_NONE)
    print_cause (out, finding);
  if (finding->alike)
    fprintf (out, "      and %zu more of this kind, with the same cause\n",
             finding->alike);
  ((State *)report->state)->covered += 1 + finding->alike;
  if (finding->is_known)
    fputs ("      it is in the baseline\n", out);
  print_between (
      out, "      reported as a gap when it was built: ", finding->gap, "\n");
  if (finding->waiver && finding->waiver != function->waiver)
    print_between (out, "      waived: ", finding->waiver->reason, "\n");
}

static void
print_lapse (FILE *out, const FunctionView *function)
{
  const Waiver *waiver = function->waivers.lapsed;
  Condition unmet = function->waivers.unmet;
  print_between (out, "  the waiver at ", waiver->file, "");
  fprintf (out, ":%u ", waiver->line);
  if (unmet == CONDITION_CODE)
    fprintf (out, "has lapsed; the code is now code=%s\n", function->code);
  else
    {
      fprintf (out, "is only for %s", condition_name (unmet));
      print_between (out, "", waiver->conditions[unmet], "\n");
    }
}

static void
begin (Report *report)
{
  State *state = report->state = allocate_zeroed (1, sizeof *state);
  state->exempted = allocate_zeroed (report->allowlist.count, sizeof (size_t));
}

static void
end_unit (Report *report)
{
  State *state = report->state;
  if (state->left_out)
    {
      print_between (report->out, "", state->unit->name, ": ");
      fprintf (report->out, "and %zu more function%s; --verbose shows all\n",
               state->left_out, plural (state->left_out));
    }
  state->entries = state->left_out = 0;
}

/* A system's library that is held to a level would fill many screens.  */
static bool
gets_one_example (const CheckedFile *file)
{
  return file->is_needed && !file->has_record;
}

/* Asks for room for an entry of FILE, which tells of FUNCTIONS.  */
static bool
take_entry (Report *report, const CheckedFile *file, size_t functions)
{
  State *state = report->state;
  if (is_in_library (&report->evidence, file))
    file = &report->evidence.files.items[file->archive];
  if (file != state->unit)
    end_unit (report);
  state->unit = file;
  if (state->entries++ < (gets_one_example (file) ? 1 : ENTRIES_SHOWN))
    return true;
  state->left_out += functions;
  return false;
}

static bool
is_same_text (const char *a, const char *b)
{
  return a && b ? strcmp (a, b) == 0 : a == b;
}

static void
add_to_group (Report *report, const FunctionView *function, FindingKind kind)
{
  State *state = report->state;
  Group *group = state->groups, *end = group + state->group_count;
  while (group < end
         && !(group->kind == kind
              && is_same_text (group->origin, function->origin)
              && is_same_text (group->mode, function->mode)))
    group++;
  if (group == end)
    {
      if (!take_entry (report, function->file, 1))
        return;
      *group = (Group){ kind,
                        copy_string (function->origin),
                        NULL,
                        function->mode,
                        function->place,
                        0 };
      state->group_count++;
    }
  if (group->count++ < NAMES_SHOWN)
    append_text (&group->names, "%s%s", group->names ? ", " : "",
                 function->name);
}

static void
print_group (Report *report, const CheckedFile *file, const Group *group)
{
  FILE *out = report->out;
  print_between (out, "", file->name, ": ");
  print_text (out, group->names);
  if (group->count > NAMES_SHOWN)
    fprintf (out, " and %zu more", group->count - NAMES_SHOWN);
  fprintf (out, ": %s", verdict_name (VERDICT_FAIL));
  if (!is_same_text (group->mode, level_name (LEVEL_NONE)))
    print_between (out, " (mode ", group->mode, ")");
  fputs ("\n  ", out);
  print_place (out, &group->place);
  if (group->count > 1)
    fprintf (out, " and %zu more", group->count - 1);
  fputs (": ", out);
  print_kind (report, group->kind);
  print_between (out, "      it comes from ", group->origin, "\n");
}

/* How many of the functions that WAIVER exempts in a file are named.  */
static size_t
names_shown (const Waiver *waiver)
{
  return matches_any_name (waiver->pattern)
                 && asks_only (waiver, CONDITION_FILE)
             ? 0
             : NAMES_SHOWN;
}

/* False if the short report leaves the function out, or tells of it later.  */
static bool
gets_own_entry (Report *report, const FunctionView *function)
{
  State *state = report->state;
  const Waiver *waiver = function->waiver;
  if (waiver)
    return state->exempted[waiver - report->allowlist.items]++
           < names_shown (waiver);
  if (!function->new_count
      || (function->is_folded
          && (!function->waivers.lapsed || function->file->is_needed)))
    return false;
  KindSet open = function->waivers.open;
  if (function->finding_count == 1 && !function->waivers.lapsed
      && open
             & (KIND_BIT (FINDING_NO_RECORD)
                | KIND_BIT (FINDING_NO_GUARANTEE)))
    {
      add_to_group (report, function, __builtin_ctzll (open));
      return false;
    }
  return take_entry (report, function->file, 1);
}

static size_t
begin_function (Report *report, const FunctionView *function)
{
  FILE *out = report->out;
  State *state = report->state;
  state->covered = 0;
  state->is_printed = report->verbose || gets_own_entry (report, function);
  if (!state->is_printed)
    return 0;
  char *verdict = word_verdict (function);
  print_between (out, "", function->file->name, ": ");
  print_between (out, "", function->name, ": ");
  print_between (out, "", verdict, "\n");
  free (verdict);
  return report->verbose                     ? function->finding_count
         : gets_one_example (function->file) ? 1
                                             : FINDINGS_SHOWN;
}

static void
end_function (Report *report, const FunctionView *function)
{
  FILE *out = report->out;
  const State *state = report->state;
  if (!state->is_printed)
    return;
  if (!report->verbose && function->open_count && !function->is_folded)
    {
      if (function->new_count > state->covered)
        fprintf (out, "  and %zu more; --verbose shows all\n",
                 function->new_count - state->covered);
      if (function->open_count > function->new_count)
        fprintf (out, "  and %zu in the baseline\n",
                 function->open_count - function->new_count);
      if (function->finding_count > function->open_count)
        fprintf (out, "  and %zu waived\n",
                 function->finding_count - function->open_count);
    }
  if (function->waivers.lapsed)
    print_lapse (out, function);
}

static void
print_answer (FILE *out, const Report *report, const CheckedFile *file)
{
  char *answer = word_answer (report, file);
  print_between (out, "", file->name, ": ");
  print_between (out, "", answer, "\n");
  free (answer);
}

static void
print_exempted (Report *report, const CheckedFile *file)
{
  size_t *count = ((State *)report->state)->exempted;
  FOR_EACH (waiver, report->allowlist)
    {
      size_t shown = names_shown (waiver);
      if (*count > shown)
        {
          print_between (report->out, "", file->name, ": ");
          fprintf (report->out, "%zu%s function%s", *count - shown,
                   shown ? " more" : "", plural (*count - shown));
          print_between (report->out, ": exempt: ", waiver->reason, "\n");
        }
      *count++ = 0;
    }
}

static void
end_file (Report *report, const CheckedFile *file, const FindingView *finding)
{
  State *state = report->state;
  for (Group *group = state->groups; state->group_count;
       state->group_count--, group++)
    {
      print_group (report, file, group);
      free (group->origin);
      free (group->names);
    }
  print_exempted (report, file);
  /* Any other file has its line at the top.  */
  if (finding && !finding->is_known && !has_answer (report, file)
      && take_entry (report, file, file->outcome.open))
    print_answer (report->out, report, file);
}

static void
end (Report *report)
{
  State *state = report->state;
  end_unit (report);
  print_between (report->out,
                 "For a finding's meaning and cure: seses-check --explain=",
                 state->first_kind, "\n");
  print_summary (report->out, report);
  free (state->exempted);
  free (state);
}

static void
head (Report *report)
{
  if (has_only_errors (report))
    return;
  FOR_EACH (file, report->evidence.files)
    if (has_answer (report, file))
      print_answer (report->out, report, file);
  FOR_EACH (error, report->evidence.errors)
    {
      print_between (report->out, "", error->file, ": error: ");
      print_between (report->out, "", error->message, "\n");
    }
}

const Format text_format = { .begin = begin,
                             .begin_function = begin_function,
                             .finding = print_finding,
                             .end_function = end_function,
                             .end_file = end_file,
                             .end = end,
                             .head = head,
                             .hides_digests = true,
                             .skips_waived = true,
                             .skips_known = true,
                             .folds_unhardened = true,
                             .groups_causes = true };
