/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Says in words what was judged, what to do about it, and what it comes to. */

#include "format/summary.h"

#include "format/wording.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define ITEMS_SHOWN 10
#define LINE_WIDTH 79

void
print_between (FILE *out, const char *before, const char *text,
               const char *after)
{
  if (!text)
    return;
  fputs (before, out);
  print_text (out, text);
  fputs (after, out);
}

/* Counts one more item of a list that only --verbose shows whole.  */
static bool
is_shown (const Report *report, size_t *count)
{
  return ++*count <= ITEMS_SHOWN || report->verbose;
}

static void
end_list (FILE *out, const Report *report, size_t count, const char *items)
{
  if (count > ITEMS_SHOWN && !report->verbose)
    fprintf (out, "  and %zu more %s; --verbose shows all\n",
             count - ITEMS_SHOWN, items);
}

static void
print_unused_waivers (FILE *out, const Allowlist *allowlist)
{
  FOR_EACH (waiver, *allowlist)
    if (!waiver->uses)
      {
        print_text (out, waiver->file);
        fprintf (out, ":%u: unused allowlist entry: ", waiver->line);
        print_text (out, waiver->pattern);
        if (asks_only (waiver, CONDITION_FILE)
            && !matches_any_name (waiver->pattern))
          fputs (WHOLE_FILE_HINT, out);
        fputc ('\n', out);
      }
}

static void
print_advice (FILE *out, const Totals *totals)
{
  if (totals->plt_sections)
    fputs ("The linker's PLT stubs jump through memory.  Link with seses-gcc, "
           "which hardens\nthem on x86-64; or compile with -fno-plt and link "
           "with -Wl,-z,now.\n",
           out);
  if (totals->start_up_functions)
    fputs ("The system's start-up (crt) code is not hardened, nor is libgcc.  "
           "Link with\nseses-gcc, which has hardened copies for x86-64, or "
           "exempt it with --allow.\n",
           out);
  if (totals->unrecorded_functions)
    fputs ("Code with no record did not go through the plugin or seses-as, or "
           "has lost its\nrecord since.  Rebuild the sources that are named "
           "above, static libraries too;\n-g names them all.  --level checks "
           "code that another tool has hardened.\n",
           out);
  if (totals->files_without_record)
    fprintf (out,
             "%zu file%s no record at all.  Rebuild %s, or give --level for "
             "another tool's\nhardening.  After eu-strip (as in rpm) name the "
             "debug file too; llvm-strip "
             "needs\n--keep-section=.gnu.build.attributes_seses.\n",
             totals->files_without_record,
             totals->files_without_record == 1 ? " has" : "s have",
             totals->files_without_record == 1 ? "it" : "them");
}

static void
print_file (FILE *out, const Report *report, const CheckedFile *file)
{
  print_between (out, "File ", file->name, ": SHA-256 ");
  fputs (file->digest.hex, out);
  print_between (out, ", build id ", file->linkage.build_id, "");
  if (report->evidence.files.count > 1)
    print_between (out, "; meets ", level_met (&file->outcome), "");
  fputc ('\n', out);
  if (!file->is_needed || report->verbose)
    print_between (out, "  with the debug file ", file->debug_name, "\n");
}

static void
print_files (FILE *out, const Report *report)
{
  const Evidence *evidence = &report->evidence;
  fputs ("Checked by seses-check " PACKAGE_VERSION " with", out);
  FOR_EACH (option, evidence->options)
    print_between (out, " ", *option, "");
  fputs (evidence->options.count ? "\n" : " no options\n", out);
  FOR_EACH (list, evidence->allowlists)
    {
      print_between (out, "Allowlist ", list->name, ": SHA-256 ");
      fprintf (out, "%s\n", list->digest.hex);
    }
  if (evidence->baseline.name)
    {
      print_between (out, "Baseline ", evidence->baseline.name, ": SHA-256 ");
      fprintf (out, "%s\n", evidence->baseline.digest.hex);
    }
  FOR_EACH (file, evidence->files)
    if (!file->is_inside || report->verbose)
      print_file (out, report, file);

  size_t count = 0;
  FOR_EACH (note, evidence->skipped)
    if (is_shown (report, &count))
      {
        print_between (out, "Skipped ", note->file, ": ");
        print_between (out, "", note->message, "\n");
      }
  end_list (out, report, count, "skipped");
}

static void
print_libraries (FILE *out, const Report *report)
{
  const Evidence *evidence = &report->evidence;
  size_t count = 0;
  FOR_EACH (library, evidence->libraries)
    if (library->checked_as == NO_FILE && is_shown (report, &count))
      {
        print_between (out, "Not checked: ", library->name, ", needed by ");
        print_between (out, "", evidence->files.items[library->needed_by].name,
                       "\n");
      }
  end_list (out, report, count, "needs");
}

static void
print_sites (FILE *out, const Report *report)
{
  size_t count = 0;
  FOR_EACH (file, report->evidence.files)
    FOR_EACH (site, file->sites)
      if (is_shown (report, &count))
        {
          print_between (out, "Site ", site->name, " at ");
          print_between (out, "", file->name, ":");
          print_text (out, site->section);
          fprintf (out, ":0x%" PRIx64 ": no entry, as %s\n", site->address,
                   site->is_assumed ? "seses assumed" : "the source declares");
        }
  end_list (out, report, count, "sites");
}

static void
print_passes (FILE *out, const Report *report)
{
  const Totals *totals = &report->totals;
  const char *separator = "Passed at level ";
  for (int level = LEVEL_COUNT - 1; level >= LEVEL_NONE; level--)
    if (totals->passes[level])
      {
        fprintf (out, "%s%s: %zu", separator, level_name (level),
                 totals->passes[level]);
        separator = ", ";
      }
  if (report->evidence.outcome.passes_without_cfi)
    fprintf (out, "; %zu with cfi=off, so their returns are not fenced",
             report->evidence.outcome.passes_without_cfi);
  if (totals->verdicts[VERDICT_PASS])
    fputs (".\n", out);
}

/* A line breaks only between statements, so that each can be searched for.  */
static void
print_protection (FILE *out, const Evidence *evidence)
{
  Statements statements = protection_of_whole (evidence);
  for (Heading heading = 0; heading < HEADINGS; heading++)
    {
      size_t column = 0;
      FOR_EACH (statement, statements)
        {
          if (statement->heading != heading)
            continue;
          if (!column)
            column = fprintf (out, "%s:", heading_title (heading));
          else if (column + strlen (statement->text) + 3 > LINE_WIDTH)
            column = fprintf (out, ";\n ") - 2;
          else
            column += fprintf (out, ";");
          column += fprintf (out, " %s", statement->text);
        }
      if (column)
        fputs (".\n", out);
      else if (heading == PROTECTED_FROM)
        fputs ("Protected from: nothing that this check has shown.\n", out);
    }
  statements_free (&statements);
}

/* No kernel passes whole, so its statement of protection would not tell.  */
static void
print_kernel_cover (FILE *out, const Facts *facts)
{
  size_t unsafe = facts->count[FACT_UNSAFE_LANDINGS];
  size_t untracked = facts->count[FACT_UNTRACKED_BRANCHES];
  bool lacks_landings = facts->count[FACT_UNFIT_FOR_IBT];
  fprintf (out, "Spectre v2 in a kernel: IBT %s its indirect branches (%zu)",
           lacks_landings || unsafe || untracked ? "does not cover" : "covers",
           facts->count[FACT_INDIRECT_BRANCHES]);
  if (lacks_landings)
    fputs (", since a file has no endbr64.\n", out);
  else if (unsafe || untracked)
    fprintf (out, ": %zu unsafe landing%s, %zu with notrack.\n", unsafe,
             plural (unsafe), untracked);
  else
    fputs (", where the CPU has IBT.\n", out);
}

/* Frees TEXT, which may be null.  */
static void
print_line (FILE *out, char *text)
{
  print_between (out, "", text, "\n");
  free (text);
}

void
print_summary (FILE *out, const Report *report)
{
  const Totals *totals = &report->totals;
  if (has_only_errors (report))
    return;
  print_unused_waivers (out, &report->allowlist);
  print_advice (out, totals);
  print_files (out, report);
  print_libraries (out, report);
  print_sites (out, report);
  fprintf (out,
           "Executable bytes: %zu in instructions, %zu padding, %zu data, "
           "%zu unexplained.\n",
           totals->bytes[BYTE_INSTRUCTION], totals->bytes[BYTE_PADDING],
           totals->bytes[BYTE_DATA], totals->bytes[BYTE_UNEXPLAINED]);
  if (totals->patch_sites || totals->thunk_branches)
    fprintf (out,
             "Patched at run time: %zu site%s, and %zu branch%s to a thunk.\n",
             totals->patch_sites, plural (totals->patch_sites),
             totals->thunk_branches, totals->thunk_branches == 1 ? "" : "es");
  if (totals->has_kernel)
    print_kernel_cover (out, &report->evidence.outcome.facts);
  print_passes (out, report);
  print_line (out, word_guesses (&report->evidence.outcome));
  size_t findings = totals->findings - (report->verbose ? 0 : totals->folded);
  if (findings)
    fprintf (out, "%zu finding%s, %zu in reported gaps.\n", findings,
             plural (findings), totals->findings_in_gaps);
  print_line (out, word_baseline (report));
  if (count_functions (totals))
    print_line (out, word_whole (report));
  print_protection (out, &report->evidence);
  print_line (out, word_counts (report));
}
