/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Puts a finding into words and places for the format.  */

#include "report/view.h"

#include <stdlib.h>

#define LONGEST_INSTRUCTION 15
#define LISTING_SIZE (2 * LISTING_REACH + 1)

Place
locate (const Program *program, uint64_t address)
{
  const Section *section = section_at (&program->image, address);
  if (!section)
    section = function_at (program, address)->section;
  return (Place){ .section = section->name,
                  .address
                  = shown_address (&program->image, section, address) };
}

static Place
describe_place (Reporter *reporter, uint64_t address, bool with_instruction)
{
  Image *image = &reporter->program->image;
  Place place = locate (reporter->program, address);
  const SourceLine *line = source_line (&reporter->lines, image, address);
  if (line)
    {
      place.source = format_string ("%s:%d", line->file, line->line);
      place.directory = line->directory;
    }
  if (with_instruction
      && (node_at (reporter->program, address)
          || byte_kind_at (reporter->program, address) == BYTE_REPLACEMENT))
    place.instruction = disassemble (image, address);
  return place;
}

static void
place_free (Place *place)
{
  free (place->source);
  free (place->instruction);
}

const char *
gap_of (const Program *program, const Finding *finding)
{
  if (finding->kind == FINDING_REPORTED_GAP)
    return gap_name (finding->gap);
  const Span *gap = gap_at (&program->record, finding->address);
  if (!gap && finding->replacement)
    gap = gap_at (&program->record, finding->replacement);
  return gap ? gap_name (gap->kind) : NULL;
}

/* A waiver of a rule holds in a patch site too.  */
const Waiver *
waiver_of (const FunctionView *view, const Finding *finding)
{
  const Waiver *waiver = view->waivers.by_kind[finding->kind];
  return waiver || finding->kind != FINDING_PATCH_SITE
             ? waiver
             : view->waivers.by_kind[finding->rule];
}

/* Fills PATH from its end, since the steps are linked backwards.  */
static void
describe_path (Reporter *reporter, Cause cause, Place *path, FindingView *view)
{
  uint32_t next = cause.last_step;
  for (; next && view->path_length < LONGEST_PATH; view->path_length++)
    {
      const CauseStep *step = &reporter->program->steps.items[next - 1];
      path[LONGEST_PATH - 1 - view->path_length]
          = describe_place (reporter, step->address, true);
      next = step->previous;
    }
  view->path = path + LONGEST_PATH - view->path_length;
  view->is_path_cut = next != 0;
}

/* The start of the instruction that ends at ADDRESS, or else ADDRESS.  */
static uint64_t
step_back (const Program *program, const Function *function, uint64_t address)
{
  for (unsigned length = 1;
       length <= LONGEST_INSTRUCTION && length <= address - function->address;
       length++)
    if (node (program, node_at (program, address - length))->insn.length
        == length)
      return address - length;
  return address;
}

static size_t
describe_listing (Reporter *reporter, uint64_t address, Place *listing)
{
  const Program *program = reporter->program;
  const Function *function = function_at (program, address);
  uint64_t next = address;
  for (int i = 0; i < LISTING_REACH; i++)
    next = step_back (program, function, next);
  size_t count = 0;
  for (int after = 0; after <= LISTING_REACH && count < LISTING_SIZE
                      && next < function->end && node_at (program, next);
       after += next > address)
    {
      listing[count++] = describe_place (reporter, next, true);
      next = insn_end (&node (program, node_at (program, next))->insn);
    }
  return count;
}

void
report_finding (Reporter *reporter, const FunctionView *function,
                const Finding *finding, const Mark *mark)
{
  const Program *program = reporter->program;
  const Format *format = reporter->report->format;
  Place path[LONGEST_PATH], listing[LISTING_SIZE];
  FindingView view = {
    .kind = finding->kind,
    .rule = finding->rule,
    .place = describe_place (reporter,
                             finding->replacement ? finding->replacement
                                                  : finding->address,
                             !is_about_function (finding->kind)),
    .cause = finding->cause.kind,
    .gap = gap_of (program, finding),
    .waiver = waiver_of (function, finding),
    .fingerprint = *mark->fingerprint.text ? mark->fingerprint.text : NULL,
    .is_known = mark->is_known,
    .alike = mark->alike,
    .listing = listing,
  };
  if (format->shows_listings && view.place.instruction
      && !finding->replacement)
    view.listing_length
        = describe_listing (reporter, finding->address, listing);
  if (finding->replacement)
    view.site = describe_place (reporter, finding->address, false);
  if (view.cause != CAUSE_NONE)
    {
      view.cause_place
          = describe_place (reporter, finding->cause.address, true);
      if (finding->regno != REGNO_PATH)
        view.operand
            = register_name (finding->regno, program->image.long_mode);
      if (format->shows_paths)
        describe_path (reporter, finding->cause, path, &view);
    }
  format->finding (reporter->report, function, &view);
  for (size_t i = 0; i < view.path_length; i++)
    place_free (&path[LONGEST_PATH - 1 - i]);
  for (size_t i = 0; i < view.listing_length; i++)
    place_free (&listing[i]);
  place_free (&view.place);
  place_free (&view.site);
  place_free (&view.cause_place);
  free (view.operand);
}
