/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What was judged, and how: enough for an auditor to tie a report to the files
   that were shipped, and to repeat the check.  */

#ifndef CHECK_EVIDENCE_H
#define CHECK_EVIDENCE_H

#include "describe/digest.h"
#include "elf/linkage.h"
#include "report/allow.h"
#include "report/protection.h"

/* The verdicts of many functions, folded into one.  */
typedef struct
{
  Level level; /* The level that all the passes meet, if there are any.  */
  size_t functions, passes, passes_without_cfi, exempt;
  size_t conditional;  /* Exported passes that need safe arguments.  */
  size_t guessed;      /* Passes that rest on a guess.  */
  Guesses guesses;     /* Of those passes.  */
  size_t open;         /* The functions that neither pass nor are exempt.  */
  KindSet kinds;       /* Of their findings that are not waived.  */
  size_t new_findings; /* Those of them that no baseline has.  */
  size_t debug_files;
  size_t errors;       /* Files that could not be read.  */
  size_t exempt_files; /* Files that cannot be checked, and are waived.  */
  Facts facts;
} Outcome;

/* A label that was not taken for an entry, on the word of the record.  */
typedef struct
{
  char *name, *section;
  uint64_t address;
  bool is_assumed; /* By seses, and not declared in the source.  */
} Site;

#define NO_FILE SIZE_MAX

typedef enum
{
  FILE_CODE,
  FILE_LIBRARY, /* Made by ar.  */
  FILE_PACKAGE, /* Or any other archive, or an image.  */
  FILE_WRAPPER  /* A compressed file, or one that cannot be checked.  */
} FileKind;

typedef struct
{
  FileKind kind;
  char *name; /* A member is called archive(path).  */
  char *path;
  size_t size;
  Digest digest;
  size_t archive; /* The place in the list of its archive, or NO_FILE.  */
  bool is_inside; /* Its bytes are part of that archive's.  */
  bool is_needed; /* It is checked only because another file needs it.  */
  bool has_record;
  bool is_unhardened; /* It has no record, and no level was given for it.  */
  /* For such a file, its source file, if it names exactly one.  */
  char *origin;
  char *debug_name; /* Of its separate debug file, or null.  */
  Digest debug_digest;
  Linkage linkage;
  Outcome outcome;
  VECTOR (Site) sites;
} CheckedFile;

typedef struct
{
  const char *name;
  size_t needed_by;
  size_t checked_as; /* NO_FILE if it was not checked.  */
} Library;

typedef struct
{
  const char *name;
  size_t size;
  Digest digest;
} SettingsFile;

typedef struct
{
  char *file, *message;
} FileNote;

typedef VECTOR (FileNote) FileNotes;

typedef struct
{
  VECTOR (char *) options; /* In their long forms.  */
  VECTOR (SettingsFile) allowlists;
  SettingsFile baseline;      /* Its name is null if there is none.  */
  VECTOR (CheckedFile) files; /* Each archive ahead of its members.  */
  VECTOR (Library) libraries;
  FileNotes skipped; /* What a directory holds besides code.  */
  FileNotes errors;
  Outcome outcome; /* Of all the files together.  */
} Evidence;

/* Returns the place of the new file in the list.  */
size_t add_file (Evidence *evidence, const char *path, size_t archive);

/* What the file at PATH in ARCHIVE, which may be NO_FILE, is called.  The
   caller frees it.  */
char *member_name (const Evidence *evidence, size_t archive, const char *path);
void add_note (FileNotes *notes, const char *file, const char *message);
void notes_free (FileNotes *notes);

/* Folds PART into the outcomes of FILE, which may be NO_FILE, of its archive,
   and of the whole.  */
void add_outcome (Evidence *evidence, size_t file, Outcome part);

/* The level that OUTCOME meets as a whole, or null.  */
const char *level_met (const Outcome *outcome);

/* What the files are protected from together, and what that assumes.  */
Statements protection_of_whole (const Evidence *evidence);

size_t count_unchecked_libraries (const Evidence *evidence);
void evidence_free (Evidence *evidence);

#endif
