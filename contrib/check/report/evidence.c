/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeps the list of the files that were judged, and the level that each meets
   as a whole.  */

#include "report/evidence.h"

#include <stdlib.h>

char *
member_name (const Evidence *evidence, size_t archive, const char *path)
{
  return archive == NO_FILE
             ? copy_string (path)
             : format_string ("%s(%s)", evidence->files.items[archive].name,
                              path);
}

size_t
add_file (Evidence *evidence, const char *path, size_t archive)
{
  CheckedFile file = { .name = member_name (evidence, archive, path),
                       .path = copy_string (path),
                       .archive = archive };
  PUSH (evidence->files, file);
  return evidence->files.count - 1;
}

void
add_note (FileNotes *notes, const char *file, const char *message)
{
  PUSH (*notes, (FileNote){ copy_string (file), copy_string (message) });
}

/* A return in one function may be predicted to a call in any other, so the
   whole is only as strong as its weakest part.  */
static void
fold (Outcome *whole, Outcome part)
{
  if (part.passes)
    whole->level
        = whole->passes ? level_meet (whole->level, part.level) : part.level;
  whole->passes += part.passes;
  whole->passes_without_cfi += part.passes_without_cfi;
  whole->conditional += part.conditional;
  whole->guessed += part.guessed;
  whole->guesses |= part.guesses;
  whole->exempt += part.exempt;
  whole->functions += part.functions;
  whole->open += part.open;
  whole->kinds |= part.kinds;
  whole->new_findings += part.new_findings;
  whole->debug_files += part.debug_files;
  whole->errors += part.errors;
  whole->exempt_files += part.exempt_files;
  for (Fact fact = 0; fact < FACTS; fact++)
    whole->facts.count[fact] += part.facts.count[fact];
}

void
add_outcome (Evidence *evidence, size_t file, Outcome part)
{
  for (; file != NO_FILE; file = evidence->files.items[file].archive)
    fold (&evidence->files.items[file].outcome, part);
  fold (&evidence->outcome, part);
}

const char *
level_met (const Outcome *outcome)
{
  return outcome->open || outcome->errors || !outcome->passes
                 || outcome->level == LEVEL_NONE
             ? NULL
             : level_name (outcome->level);
}

size_t
count_unchecked_libraries (const Evidence *evidence)
{
  size_t count = 0;
  FOR_EACH (library, evidence->libraries)
    count += library->checked_as == NO_FILE;
  return count;
}

Statements
protection_of_whole (const Evidence *evidence)
{
  const Outcome *outcome = &evidence->outcome;
  Facts facts = outcome->facts;
  facts.count[FACT_BARE_RETURNS] = outcome->passes_without_cfi;
  facts.count[FACT_GUESSED] = outcome->guessed;
  facts.count[FACT_EXEMPT] = outcome->exempt + outcome->exempt_files;
  facts.count[FACT_UNCHECKED_LIBRARIES] = count_unchecked_libraries (evidence);
  return state_protection (level_met (outcome) ? outcome->level : LEVEL_NONE,
                           &facts);
}

void
notes_free (FileNotes *notes)
{
  FOR_EACH (note, *notes)
    {
      free (note->file);
      free (note->message);
    }
  free (notes->items);
}

static void
file_free (CheckedFile *file)
{
  FOR_EACH (site, file->sites)
    {
      free (site->name);
      free (site->section);
    }
  free (file->sites.items);
  free (file->name);
  free (file->path);
  free (file->origin);
  free (file->debug_name);
  linkage_free (&file->linkage);
}

void
evidence_free (Evidence *evidence)
{
  FOR_EACH (option, evidence->options)
    free (*option);
  FOR_EACH (file, evidence->files)
    file_free (file);
  free (evidence->options.items);
  free (evidence->allowlists.items);
  free (evidence->files.items);
  free (evidence->libraries.items);
  notes_free (&evidence->skipped);
  notes_free (&evidence->errors);
}
