/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Findings that come from what the record claims, or fails to claim, and not
   from an instruction.  */

#include "rules/stages.h"

#include "rules/inline-needs.h"

#include <string.h>

/* Without a level there is nothing to hold a function to.  */
void
report_unclaimed (Program *program)
{
  size_t kept = 0;
  FOR_EACH (finding, program->findings)
    if (program->functions.items[finding->function].claim)
      program->findings.items[kept++] = *finding;
  program->findings.count = kept;

  FOR_EACH (function, program->functions)
    if (function->has_code && function->level == LEVEL_NONE)
      add_finding (program, function, function->address,
                   function->claim ? FINDING_NO_GUARANTEE : FINDING_NO_RECORD);
  report_weaker_copies (program);
}

static bool
has_old_poison (const Function *function)
{
  const Claim *claim = function->claim;
  return uses_poison (function) && claim && claims_poison (claim)
         && claim->format < FORMAT_WITH_PROPERTIES;
}

/* Such code was built for other rules, so what it breaks of these says
   nothing.  */
void
report_old_poison (Program *program)
{
  size_t kept = 0;
  FOR_EACH (finding, program->findings)
    if (!has_old_poison (&program->functions.items[finding->function]))
      program->findings.items[kept++] = *finding;
  program->findings.count = kept;

  FOR_EACH (function, program->functions)
    if (function->has_code && has_old_poison (function))
      add_finding (program, function, function->address, FINDING_OLD_POISON);
}

static void
report_gap (Program *program, const Span *gap)
{
  Finding *finding = add_finding (program, function_at (program, gap->address),
                                  gap->address, FINDING_REPORTED_GAP);
  finding->gap = gap->kind;
}

/* A gap whose instructions were checked needs no finding of its own.  */
void
report_unchecked_gaps (Program *program)
{
  FOR_EACH (gap, program->record.empty_gaps)
    report_gap (program, gap);
  FOR_EACH (gap, program->record.gaps)
    {
      size_t first
          = byte_index (function_at (program, gap->address), gap->address);
      if (memchr (program->byte_kinds + first, BYTE_DATA,
                  gap->end - gap->address))
        report_gap (program, gap);
    }
}
