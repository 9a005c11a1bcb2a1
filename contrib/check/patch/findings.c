/* SPDX-License-Identifier: GPL-3.0-or-later */
/* No fence can be put into a site, so a rule that is broken there is a finding
   of another kind, with another cure.  */

#include "patch/patch.h"

#include "patch/bypass.h"

#include <stdlib.h>

typedef VECTOR (Span) Spans;

/* A finding is filed under its function and its address, and that of a
   replacement may be the same for several sites.  */
typedef struct
{
  uint64_t address, site;
  uint32_t function;
} Copy;

typedef VECTOR (Copy) Copies;

/* The sites by address, with those that overlap made one.  */
static Spans
list_sites (const Program *program)
{
  Spans sites = { 0 };
  FOR_EACH (variant, program->patches.variants)
    {
      Span *last = sites.count ? &sites.items[sites.count - 1] : NULL;
      if (!last || last->end <= variant->address)
        PUSH (sites, (Span){ variant->address, variant->end, 0 });
      else if (last->end < variant->end)
        last->end = variant->end;
    }
  return sites;
}

static const Span *
site_around (const Spans *sites, uint64_t address)
{
  size_t count = COUNT_UP_TO (*sites, address);
  return count && address < sites->items[count - 1].end
             ? &sites->items[count - 1]
             : NULL;
}

/* In another variant such a jump lands on other code.  */
static void
report_jumps_inside (Program *program, const Spans *sites)
{
  FOR_EACH (edge, program->edges)
    {
      const Node *from = node (program, edge->from);
      const Node *to = node (program, edge->to);
      if (!is_direct_jump (&from->insn) || to->is_patched_in || edge->masked
          || from->insn.target != to->insn.address)
        continue;
      const Span *site = site_around (sites, to->insn.address);
      if (site && site->address != to->insn.address
          && site != site_around (sites, from->insn.address))
        add_finding (program, function_of (program, edge->from),
                     from->insn.address, FINDING_UNKNOWN_TARGET);
    }
}

static Copies
list_copies (const Program *program)
{
  const Patches *patches = &program->patches;
  Copies copies = { 0 };
  for (size_t i = 0; i < patches->nodes.count; i++)
    {
      const Node *copy = node (program, patches->first_node + i);
      if (copy->is_replacement)
        PUSH (copies, (Copy){ copy->insn.address, patches->nodes.items[i].site,
                              copy->function });
    }
  SORT (copies);
  return copies;
}

static void
move_to_site (const Copies *copies, Finding *finding)
{
  for (size_t i = COUNT_UP_TO (*copies, finding->address);
       i && copies->items[i - 1].address == finding->address; i--)
    if (copies->items[i - 1].function == finding->function)
      {
        finding->replacement = finding->address;
        finding->address = copies->items[i - 1].site;
        return;
      }
}

static void
drop_bypassed (Program *program)
{
  size_t kept = 0;
  FOR_EACH (finding, program->findings)
    if (finding->rule != FINDING_FUSED || finding->replacement
        || !is_original_bypassed (program, finding->address))
      program->findings.items[kept++] = *finding;
  program->findings.count = kept;
}

void
report_patch_sites (Program *program)
{
  if (!program->patches.variants.count)
    return;
  Spans sites = list_sites (program);
  Copies copies = list_copies (program);
  report_jumps_inside (program, &sites);
  FOR_EACH (finding, program->findings)
    {
      move_to_site (&copies, finding);
      if (is_about_instruction (finding->kind)
          && site_around (&sites, finding->address))
        {
          finding->rule = finding->kind;
          finding->kind = FINDING_PATCH_SITE;
        }
    }
  drop_bypassed (program);
  free (sites.items);
  free (copies.items);
}
