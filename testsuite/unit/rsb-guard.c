/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The path analysis behind seses_rsb_guard.  */

#include <ctype.h>
#include <stdlib.h>

#include "support/memory.h"
#include "core/place/fences/rsb_guard.h"
#include "unit.h"

/* Code is spelled with a character per instruction:

     c call   f barrier   v VM entry   . other   r return
     e other, and an entry             t other, and the target of a table
     i indirect jump                   0-9 branch to that index
     A-J jump to index 0-9  */
static struct insn_facts
facts_of (char letter)
{
  struct insn_facts insn = { .target = NO_TARGET };
  if (isdigit (letter) || isupper (letter))
    {
      insn.control = isdigit (letter) ? CONTROL_BRANCH : CONTROL_JUMP;
      insn.target = letter - (isdigit (letter) ? '0' : 'A');
    }
  else if (letter == 'i')
    {
      insn.control = CONTROL_JUMP;
      insn.traits = INSN_INDIRECT;
    }
  else if (letter == 'r')
    insn.control = CONTROL_RETURN;
  else if (letter == 't')
    insn.traits = INSN_TABLE_TARGET;
  else if (letter == 'e')
    insn.entry_unsafe = ALL_BUT_RSP;
  return insn;
}

static enum guard_progress
progress_at_end (const char *code)
{
  size_t count = strlen (code);
  struct insn_facts *insns = allocate (count, sizeof *insns);
  enum guard_step *steps = allocate (count, sizeof *steps);
  for (size_t i = 0; i < count; i++)
    {
      insns[i] = facts_of (code[i]);
      steps[i] = code[i] == 'c'   ? STEP_CALL
                 : code[i] == 'f' ? STEP_BARRIER
                 : code[i] == 'v' ? STEP_ENTER_GUEST
                                  : STEP_NONE;
    }
  enum guard_progress *progress = find_guard_progress (insns, steps, count);
  enum guard_progress last = progress[count - 1];
  free (progress);
  free (steps);
  free (insns);
  return last;
}

static const struct
{
  const char *code;
  enum guard_progress expected;
} cases[] = {
  { "r", PROGRESS_NO_CALL },
  { "fr", PROGRESS_NO_CALL },
  { "cr", PROGRESS_NO_BARRIER },
  { "fcr", PROGRESS_NO_BARRIER },
  { "c.f.r", PROGRESS_COVERED },
  { "cfcr", PROGRESS_COVERED },
  { "rr", PROGRESS_UNREACHED },

  /* Under a condition, and on both of its sides.  */
  { "c3fr", PROGRESS_NO_BARRIER },
  { "2cfr", PROGRESS_NO_CALL },
  { "c4fFfr", PROGRESS_COVERED },
  { "3rrcfr", PROGRESS_COVERED },

  /* A loop that may not run, one that must, and one that needs two turns.  */
  { "c4f2r", PROGRESS_NO_BARRIER },
  { "cf1r", PROGRESS_COVERED },
  { "fc0r", PROGRESS_NO_BARRIER },

  /* A VM exit, also one that only a back edge leads from.  */
  { "cfvr", PROGRESS_LEFT_GUEST },
  { "cvfr", PROGRESS_LEFT_GUEST },
  { "vcfr", PROGRESS_COVERED },
  { "cf5vCr", PROGRESS_LEFT_GUEST },

  /* Landing pads and jump tables.  */
  { "cfer", PROGRESS_NO_CALL },
  { "cfitr", PROGRESS_COVERED },
  { "citftr", PROGRESS_NO_BARRIER },
  { "2icfitr", PROGRESS_NO_CALL },
};

int
main (void)
{
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    {
      enum guard_progress progress = progress_at_end (cases[i].code);
      CHECK_MSG (progress == cases[i].expected, "%s: %s", cases[i].code,
                 guard_progress_text (progress));
    }
  return unit_summary ();
}
