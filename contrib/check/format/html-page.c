/* SPDX-License-Identifier: GPL-3.0-or-later */
/* All of the page but its findings.  */

#include "format/html-page.h"

#include "format/html-writer.h"
#include "format/wording.h"

#include <stdlib.h>

#define NOTES_SHOWN 200

static const char style[]
    = ":root{color-scheme:light dark;--line:#8885;--soft:#8881;--good:#1a7f37;"
      "--bad:#cf222e;--warn:#9a6700}\n"
      "@media(prefers-color-scheme:dark){:root{--good:#56d364;--bad:#ff7b72;"
      "--warn:#e3b341}}\n"
      "body{font:15px/1.5 system-ui,sans-serif;max-width:68rem;margin:0 auto;"
      "padding:1rem 1.5rem 3rem;overflow-wrap:anywhere}\n"
      "h2{margin-top:2.2rem;border-bottom:1px solid var(--line)}\n"
      "h4{margin:1.2rem 0 .3rem}p{margin:.4rem 0}\n"
      "nav a{margin-right:1rem;display:inline-block}\n"
      "table{border-collapse:collapse;width:100%}\n"
      "th,td{text-align:left;vertical-align:top;padding:.35rem .8rem .35rem 0;"
      "border-bottom:1px solid var(--line)}th{white-space:nowrap}\n"
      "code,pre{font:13px/1.45 ui-monospace,monospace;unicode-bidi:isolate}\n"
      "pre{background:var(--soft);padding:.5rem .7rem;margin:.4rem 0;"
      "overflow-x:auto}\n"
      "h3 code,h4 code{font-size:1em;font-weight:inherit}details{margin:.7rem "
      "0}\n"
      "small{display:block;opacity:.8}mark{background:#f804;color:inherit}\n"
      ".good{color:var(--good)}.bad{color:var(--bad)}.warn{color:var(--warn)}"
      "\n"
      ".whole{font-size:1.25rem;font-weight:600}\n"
      ".columns{display:flex;flex-wrap:wrap;gap:0 2rem}\n"
      ".columns>div{flex:1 1 16rem}ul{padding-left:1.2rem}\n"
      ".finding{border-left:3px solid var(--bad);padding-left:.9rem;"
      "margin:.7rem 0;break-inside:avoid}\n"
      ".finding.waived{border-color:var(--warn)}\n";

static const char *
class_of (const Outcome *outcome)
{
  return outcome->open || outcome->errors ? "bad"
         : level_met (outcome) && !outcome->exempt && !outcome->exempt_files
             ? "good"
             : "warn";
}

static void
put_digest (FILE *out, const char *title, const Digest *digest)
{
  if (*digest->hex)
    put (out, "<small>@ <code>@</code></small>", title, digest->hex);
}

static void
print_file (const Report *report, const CheckedFile *file)
{
  FILE *out = report->out;
  put (out, "<tr><td><code><b>@</b></code>", file->name);
  put_digest (out, "SHA-256", &file->digest);
  if (file->linkage.build_id)
    put (out, "<small>Build id <code>@</code></small>",
         file->linkage.build_id);
  if (file->debug_name)
    {
      put (out, "<small>Debug file <code>@</code></small>", file->debug_name);
      put_digest (out, "Its SHA-256", &file->debug_digest);
    }
  put (out, "</td><td class=@>", class_of (&file->outcome));
  put_once (out, "@",
            file->outcome.errors && !file->outcome.functions
                ? copy_string ("could not be read")
                : word_answer (report, file));
  fputs ("</td></tr>\n", out);
}

static void
print_files (const Report *report)
{
  fputs (
      "<h2 id=files>Files</h2>\n<table><tr><th style=\"width:62%\">File</th>"
      "<th>Level</th></tr>\n",
      report->out);
  FOR_EACH (file, report->evidence.files)
    if (report->verbose || !file->is_inside
        || !is_in_library (&report->evidence, file))
      print_file (report, file);
  fputs ("</table>\n", report->out);
}

static void
print_notes (const Report *report, const char *title, const FileNotes *notes,
             bool is_open)
{
  FILE *out = report->out;
  if (!notes->count)
    return;
  size_t count = report->verbose || notes->count < NOTES_SHOWN ? notes->count
                                                               : NOTES_SHOWN;
  fprintf (out, "<details%s><summary>%s: %zu</summary><ul>\n",
           is_open ? " open" : "", title, notes->count);
  for (size_t i = 0; i < count; i++)
    put (out, "<li><code>@</code>: <bdi>@</bdi></li>\n", notes->items[i].file,
         notes->items[i].message);
  if (count < notes->count)
    fprintf (out, "<li>and %zu more; <code>--verbose</code> shows all</li>\n",
             notes->count - count);
  fputs ("</ul></details>\n", out);
}

/* What the verdict does not cover, or takes on trust.  */
static void
print_exclusions (const Report *report)
{
  const Evidence *evidence = &report->evidence;
  FileNotes libraries = { 0 }, sites = { 0 };
  FOR_EACH (library, evidence->libraries)
    if (library->checked_as == NO_FILE)
      {
        char *text = format_string ("needs %s", library->name);
        add_note (&libraries, evidence->files.items[library->needed_by].name,
                  text);
        free (text);
      }
  FOR_EACH (file, evidence->files)
    FOR_EACH (site, file->sites)
      {
        char *text = format_string ("%s is no entry, as %s", site->name,
                                    site->is_assumed ? "seses assumed"
                                                     : "the source declares");
        add_note (&sites, file->name, text);
        free (text);
      }
  print_notes (report, "Errors", &evidence->errors, true);
  print_notes (report, "Libraries that were not checked", &libraries, true);
  print_notes (report, "Sites", &sites, false);
  print_notes (report, "Skipped", &evidence->skipped, false);
  notes_free (&libraries);
  notes_free (&sites);
}

static void
print_waivers (const Report *report)
{
  FILE *out = report->out;
  fputs ("<h2 id=waivers>Waivers</h2>\n", out);
  if (!report->allowlist.count)
    {
      fputs ("<p>None.</p>\n", out);
      return;
    }
  fputs ("<table><tr><th>Waiver</th><th "
         "style=\"width:40%\">Reason</th><th>Uses</th></tr>\n",
         out);
  FOR_EACH (waiver, report->allowlist)
    {
      fputs ("<tr><td><code>", out);
      for (Condition condition = 0; condition < CONDITIONS; condition++)
        if (waiver->conditions[condition])
          put (out, "@@ ", condition_name (condition),
               waiver->conditions[condition]);
      put (out, "<b>@</b></code><small>@", waiver->pattern, waiver->file);
      fprintf (out, ":%u</small></td>", waiver->line);
      put (out, "<td>@</td>", waiver->reason);
      fprintf (out, "<td>%zu</td></tr>\n", waiver->uses);
    }
  fputs ("</table>\n", out);
}

static void
print_settings (FILE *out, const char *title, const SettingsFile *file)
{
  put (out, "<p>@ <code>@</code>", title, file->name);
  put_digest (out, "SHA-256", &file->digest);
  fputs ("</p>\n", out);
}

void
html_head (Report *report)
{
  FILE *out = report->out;
  const Evidence *evidence = &report->evidence;
  fprintf (
      out,
      "<!DOCTYPE html>\n<html lang=en><head><meta charset=utf-8>\n"
      "<meta http-equiv=Content-Security-Policy content=\"default-src "
      "'none'; style-src 'unsafe-inline'\">\n"
      "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
      "<title>Hardening report</title>\n<style>\n%s</style></head><body>\n"
      "<h1>Hardening report</h1>\n",
      style);
  put (out, "<p class=\"whole @\">", class_of (&evidence->outcome));
  put_once (out, "@</p>\n", word_whole (report));
  put_once (out, "<p>@</p>\n", word_counts (report));
  put_once (out, "<p class=warn>@</p>\n", word_guesses (&evidence->outcome));
  put_once (out, "<p>@</p>\n", word_baseline (report));
  fputs ("<nav><a href=#files>Files</a> <a href=#waivers>Waivers</a> "
         "<a href=#findings>Findings</a> "
         "<a href=#protection>Protection and assumptions</a></nav>\n"
         "<h2>The check</h2>\n<p><code>seses-check",
         out);
  FOR_EACH (option, evidence->options)
    put (out, " @", *option);
  fputs ("</code>, version " PACKAGE_VERSION "</p>\n", out);
  FOR_EACH (list, evidence->allowlists)
    print_settings (out, "Allowlist", list);
  if (evidence->baseline.name)
    print_settings (out, "Baseline", &evidence->baseline);
  print_files (report);
  print_exclusions (report);
  print_waivers (report);
}

static void
print_protection (FILE *out, const Evidence *evidence)
{
  Statements statements = protection_of_whole (evidence);
  fputs ("<h2 id=protection>Protection and assumptions</h2>\n", out);
  if (!statements.count)
    fputs ("<p>Protected from: nothing that this check has shown, since the "
           "whole meets no level.</p>\n",
           out);
  fputs ("<div class=columns>", out);
  for (Heading heading = 0; statements.count && heading < HEADINGS; heading++)
    {
      put (out, "<div><h4>@</h4><ul>\n", heading_title (heading));
      FOR_EACH (statement, statements)
        if (statement->heading == heading)
          put (out, "<li>@</li>\n", statement->text);
      fputs ("</ul></div>", out);
    }
  fputs ("</div>\n", out);
  statements_free (&statements);
}

void
html_foot (Report *report)
{
  print_protection (report->out, &report->evidence);
  fputs ("</body></html>\n", report->out);
}
