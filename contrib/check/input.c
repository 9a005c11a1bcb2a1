/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Goes over the files several times.  The first pass reads which libraries
   they need.  A call may lead into a later file, so the summaries of all come
   next, in as many rounds as they take.  The last pass checks and reports, and
   it alone tells what is wrong with a file.  */

#include "input.h"

#include "check.h"
#include "elf/load.h"
#include "elf/symtab.h"
#include "pipeline.h"
#include "report/judge.h"
#include "search/debug.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* About what the graph takes.  */
#define MEMORY_PER_CODE_BYTE 22

typedef enum
{
  PASS_SURVEY,
  PASS_SUMMARIZE,
  PASS_CHECK
} PassKind;

typedef struct
{
  Session *session;
  Peers *peers;
  PassKind kind;
} Pass;

/* One file in one pass.  */
typedef struct
{
  Contents contents, debug;
  Digest digest, debug_digest;
  Program program;
  Linkage linkage;
  bool is_open;
  Error error;
} Job;

/* Fedora leaves the names of functions in a stripped file, as a small debug
   file that is compressed into the section .gnu_debugdata.  */
static bool
load_embedded_symbols (const Image *image, Contents *contents)
{
  for (size_t i = 0; i < image->sections.count; i++)
    {
      const Elf_Data *data
          = strcmp (image->sections.items[i].name, ".gnu_debugdata") == 0
                ? section_data (image, i)
                : NULL;
      if (!data || !data->d_buf || !data->d_size)
        continue;
      Item *item = unpack_contents (&(Unpacking){ 0 }, "",
                                    (Contents){ data->d_buf, data->d_size });
      Error ignored;
      bool ok = item->kind == ITEM_COMPRESSED
                && item->members.items[0]->kind == ITEM_DEBUG
                && load_item (item->members.items[0], contents, &ignored);
      item_free (item);
      return ok;
    }
  return false;
}

/* eu-strip, which rpm runs, moves the record into the debug file.  */
static bool
recover_record (Program *program, Error *error)
{
  if (program->record.claims.count || program->image.type == ET_REL)
    return true;
  record_free (&program->record);
  program->record = (Record){ 0 };
  return record_read (&program->record, program->image.debug, error);
}

static bool
add_debug_file (const Pass *pass, const Input *input, Job *job)
{
  Image *image = &job->program.image;
  Error error;
  if (!input->debug_file
      && (pass->session->ignores_debug_files || find_symtab (image)
          || !load_embedded_symbols (image, &job->debug)))
    return true;
  if (job->debug.bytes || load_item (input->debug_file, &job->debug, &error))
    {
      if (pass->kind == PASS_CHECK)
        job->debug_digest = digest_of (job->debug);
      if (image_add_debug_file (image, job->debug.bytes, job->debug.size,
                                &error)
          && recover_record (&job->program, &error))
        return true;
    }
  return fail (&job->error, "its debug file: %s", error.message);
}

/* The digest is of the very bytes that are checked, and comes first because
   libelf may write to them.  */
static void *
work (void *context, size_t index)
{
  const Pass *pass = context;
  const Input *input = &pass->session->catalog.inputs.items[index];
  if (!input->item)
    return NULL;
  Job *job = allocate_zeroed (1, sizeof *job);
  if (!load_item (input->item, &job->contents, &job->error))
    return job;
  if (pass->kind == PASS_CHECK)
    job->digest = digest_of (job->contents);
  errno = 0;
  job->is_open
      = program_open (&job->program, job->contents.bytes, job->contents.size,
                      &job->error)
        && linkage_read (&job->linkage, &job->program.image, &job->error)
        && add_debug_file (pass, input, job);
  if (!job->is_open)
    exit_if_library_ran_out ();
  else if (pass->kind == PASS_CHECK)
    program_check (&job->program, &pass->session->required);
  return job;
}

static void
take_result (const Pass *pass, size_t index, Job *job)
{
  Report *report = pass->session->catalog.report;
  CheckedFile *file = &report->evidence.files.items[index];
  if (pass->kind == PASS_SURVEY)
    {
      file->linkage = job->linkage;
      job->linkage = (Linkage){ 0 };
      pass->session->applies_rules
          |= is_held_to_rules (&job->program, &pass->session->required);
    }
  if (pass->kind != PASS_CHECK)
    {
      if (job->is_open)
        program_summarize (&job->program, pass->peers,
                           &pass->session->required);
      return;
    }
  file->digest = job->digest;
  file->debug_digest = job->debug_digest;
  if (job->is_open)
    report_program (report, index, &job->program, &pass->session->required);
  else
    report_unchecked (report, index, job->error.message);
}

static void
finish (void *context, size_t index, void *result)
{
  const Pass *pass = context;
  const Catalog *catalog = &pass->session->catalog;
  Job *job = result;
  report_progress (catalog->report,
                   pass->kind == PASS_CHECK ? "Checking" : "Following calls",
                   index + 1, catalog->inputs.count);
  if (!job)
    return;
  take_result (pass, index, job);
  program_free (&job->program);
  linkage_free (&job->linkage);
  free (job->contents.bytes);
  free (job->debug.bytes);
  free (job);
}

static uint64_t
weigh (void *context, size_t index)
{
  const Pass *pass = context;
  const Input *input = &pass->session->catalog.inputs.items[index];
  if (!input->item)
    return 0;
  return input->item->outline.code_size * MEMORY_PER_CODE_BYTE
         + 2 * input->item->size
         + (input->debug_file ? input->debug_file->size : 0);
}

static void
run_pass (Session *session, Peers *peers, PassKind kind, size_t first)
{
  Pass pass = { session, peers, kind };
  run_pipeline (&(Pipeline){ &pass, weigh, work, finish }, first,
                session->catalog.inputs.count);
}

void
check_catalog (Session *session)
{
  Catalog *catalog = &session->catalog;
  Peers peers = { 0 };
  session->required.peers = &peers;
  while (session->finder.done < catalog->inputs.count)
    {
      if (!session->ignores_debug_files)
        find_debug_files (catalog, session->finder.done);
      run_pass (session, &peers, PASS_SURVEY, session->finder.done);
      find_needed (&session->finder, catalog);
    }
  report_unused_debug_files (catalog);
  while (session->applies_rules && peers_next_round (&peers))
    run_pass (session, &peers, PASS_SUMMARIZE, 0);
  run_pass (session, &peers, PASS_CHECK, 0);
  session->required.peers = NULL;
  peers_free (&peers);
}

void
session_free (Session *session)
{
  finder_free (&session->finder);
  catalog_free (&session->catalog);
}
