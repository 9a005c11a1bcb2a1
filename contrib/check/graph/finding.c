/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The name and message of each kind of finding and of cause.  */

#include "graph/finding.h"

#include <string.h>

static const struct
{
  const char *name, *message;
} kinds[] = {
  [FINDING_UNSAFE_ADDRESS]
  = { "unsafe-address", "an unsafe register forms an address" },
  [FINDING_UNSAFE_CONDITION]
  = { "unsafe-condition", "a jump has an unsafe condition" },
  [FINDING_UNSAFE_TARGET]
  = { "unsafe-target", "an indirect branch has an unsafe target" },
  [FINDING_UNSAFE_COUNT]
  = { "unsafe-count", "a string instruction has an unsafe count" },
  [FINDING_UNSAFE_DIVISION]
  = { "unsafe-division", "a division has an unsafe input" },
  [FINDING_UNSAFE_ARITHMETIC]
  = { "unsafe-arithmetic", "slow arithmetic has an unsafe input" },
  [FINDING_UNSAFE_STACK]
  = { "unsafe-stack", "control leaves with an unsafe stack pointer" },
  [FINDING_UNSAFE_OPERAND]
  = { "unsafe-operand", "a system instruction has an unsafe input" },
  [FINDING_UNSAFE_ARGUMENT]
  = { "unsafe-argument",
      "a call passes an unsafe register to code that does not fence it" },
  [FINDING_MASK_AT_RETURN]
  = { "mask-at-return",
      "a mask may aim this store at the return address of a bare return" },
  [FINDING_NOT_EXECUTABLE]
  = { "not-executable",
      "it lies outside the executable sections, and is not checked" },
  [FINDING_NO_POISON]
  = { "no-poison", "control passes on without the poison being handed over" },
  [FINDING_STRAY_POISON]
  = { "stray-poison",
      "the poison is read where it may not be 0 on a path that really runs" },
  [FINDING_UNSAFE_MXCSR]
  = { "unsafe-mxcsr", "MXCSR has been loaded, and no barrier has run since" },
  [FINDING_LOW_ADDRESSES]
  = { "low-addresses", "a masked load counts on the lowest and highest 4 KiB "
                       "being unmapped, and the file lies there" },
  [FINDING_OLD_POISON]
  = { "old-poison",
      "seses 1.1.0 built it, whose poison is not sound; rebuild it" },
  [FINDING_FUSED] = { "fused", "one instruction loads and transmits a value" },
  [FINDING_UNFENCED_ACCESS]
  = { "unfenced-access", "a memory access has no barrier before it" },
  [FINDING_UNFENCED_BRANCH]
  = { "unfenced-branch", "a conditional jump has no barrier before it" },
  [FINDING_UNFENCED_INDIRECT]
  = { "unfenced-indirect",
      "an indirect branch has no lfence directly before it" },
  [FINDING_UNFENCED_RETURN] = { "unfenced-return", "a return is not fenced" },
  [FINDING_STRAIGHT_LINE]
  = { "straight-line", "no trap or barrier follows a jump or return" },
  [FINDING_PATCH_SITE]
  = { "patch-site", "a variant of a patch site breaks a rule" },
  [FINDING_NO_RSB_FILL]
  = { "no-rsb-fill", "the RSB fill that the record claims has not run here" },
  [FINDING_NO_RSB_GUARD]
  = { "no-rsb-guard",
      "the RSB guard that the record claims has not run here" },
  [FINDING_REPORTED_GAP]
  = { "reported-gap",
      "the record reports a gap with no instructions to check" },
  [FINDING_WEAKER_COPY]
  = { "weaker-copy",
      "this copy of an inline function serves code of a stronger mode too" },
  [FINDING_NO_RECORD] = { "no-record", "it has no hardening record" },
  [FINDING_NO_GUARANTEE]
  = { "no-guarantee", "it was built in a mode that guarantees nothing" },
  [FINDING_UNDECODABLE]
  = { "undecodable", "these bytes are neither instructions nor known data" },
  [FINDING_RUNS_INTO_DATA]
  = { "runs-into-data", "control reaches bytes that are declared as data" },
  [FINDING_UNKNOWN_TARGET]
  = { "unknown-target", "a branch goes where it cannot be followed" },
  [FINDING_INSIDE_INSTRUCTION]
  = { "inside-instruction",
      "the file holds an address that lies inside this instruction" },
  [FINDING_UNKNOWN_TABLE]
  = { "unknown-table", "the table .altinstructions names this place in an "
                       "entry that cannot be read" },
};

const char *
finding_name (FindingKind kind)
{
  return kinds[kind].name;
}

bool
find_finding_kind (const char *name, size_t length, FindingKind *kind)
{
  for (*kind = 0; *kind < count_finding_kinds (); ++*kind)
    if (strlen (finding_name (*kind)) == length
        && starts_with (name, finding_name (*kind)))
      return true;
  return false;
}

const char *
finding_message (FindingKind kind)
{
  return kinds[kind].message;
}

unsigned
count_finding_kinds (void)
{
  _Static_assert(COUNT_OF (kinds) <= 64, "a set of kinds is one word");
  return COUNT_OF (kinds);
}

const char *
cause_name (CauseKind kind)
{
  static const char *const names[] = { [CAUSE_NONE] = "",
                                       [CAUSE_ENTRY] = "entry",
                                       [CAUSE_LANDING_PAD] = "landing pad",
                                       [CAUSE_OUTSIDE] = "unknown predecessor",
                                       [CAUSE_LOAD] = "load",
                                       [CAUSE_ARITHMETIC] = "arithmetic",
                                       [CAUSE_ACCESS] = "access",
                                       [CAUSE_BRANCH] = "branch",
                                       [CAUSE_CALL] = "call" };
  return names[kind];
}
