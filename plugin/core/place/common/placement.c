/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Names the reasons for a fence, and says which rules a policy has.  */

#include "core/place/common/placement.h"

static const struct
{
  const char *name;
  const char *text;
} reasons[FENCE_REASON_COUNT] = {
  [FENCE_ACCESS] = { "access", "before a memory access" },
  [FENCE_BRANCH] = { "branch", "before a branch" },
  [FENCE_LOAD] = { "load", "a loaded value would be transmitted" },
  [FENCE_ENTRY] = { "entry", "a value from the entry would be transmitted" },
  [FENCE_CALL] = { "call", "a value would be transmitted after a call" },
  [FENCE_EDGE] = { "edge", "a value would be transmitted after a branch" },
  [FENCE_RETURN] = { "return", "the return address is loaded" },
  [FENCE_INDIRECT] = { "indirect", "before an indirect call or jump" },
  [FENCE_RSB] = { "rsb", "ends a return stack buffer sequence" },
};

const char *
fence_reason_name (enum fence_reason reason)
{
  return reasons[reason].name;
}

const char *
fence_reason_text (enum fence_reason reason)
{
  return reasons[reason].text;
}

/* A kernel has sites with no room for more code, so one that is built with
   fences does without the rule.  */
bool
hands_over (const struct policy *policy)
{
  enum level level = guaranteed_level (policy->mode);
  return is_poison_level (level)
         || (level != LEVEL_NONE
             && (!policy->is_kernel || policy->is_in_poison_kernel));
}

bool
needs_only_safe_target (const struct policy *policy,
                        const struct insn_facts *insn)
{
  return (insn->traits & INSN_GOES_TO_ENTRY)
         && (rules_of (guaranteed_level (policy->mode))->liberties
             & LIBERTY_TARGETS);
}
