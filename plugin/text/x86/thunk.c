/* SPDX-License-Identifier: GPL-3.0-or-later */
/* On a CPU that needs no thunk, a kernel rewrites `jmp __x86_return_thunk'
   into `ret', and `call __x86_indirect_thunk_rax' into `call *%rax'.  Guards
   in the thunk are then passed by, so they have to stand ahead of the jump.
   The names are those that GCC gives.  */

#include "text/x86/thunk.h"

#define RETURN_THUNK "__x86_return_thunk"

#define BRANCHES(reg)                                                         \
  {                                                                           \
#reg, "call *%" #reg, "jmp *%" #reg                                       \
  }

/* A slice of an instruction has to outlive the listing.  */
static const struct
{
  const char *reg, *call, *jump;
} branches[] = {
  BRANCHES (rax), BRANCHES (rcx), BRANCHES (rdx), BRANCHES (rbx),
  BRANCHES (rbp), BRANCHES (rsi), BRANCHES (rdi), BRANCHES (r8),
  BRANCHES (r9),  BRANCHES (r10), BRANCHES (r11), BRANCHES (r12),
  BRANCHES (r13), BRANCHES (r14), BRANCHES (r15), BRANCHES (eax),
  BRANCHES (ecx), BRANCHES (edx), BRANCHES (ebx), BRANCHES (ebp),
  BRANCHES (esi), BRANCHES (edi),
};

/* The symbol that a direct transfer goes to, with or without @PLT.  */
static struct slice
target_name (const struct instruction *instruction)
{
  struct slice rest = instruction->operand;
  if (!is_direct_transfer (&instruction->facts))
    return slice_of ("");
  struct token name = take_token (&rest), next = take_token (&rest);
  if (next.kind == TOKEN_RELOCATION)
    next = take_token (&rest);
  return next.kind == TOKEN_END ? name.text : slice_of ("");
}

bool
names_return_thunk (const struct instruction *instruction)
{
  return instruction->facts.control != CONTROL_CALL
         && slice_is (target_name (instruction), RETURN_THUNK);
}

bool
returns_by_thunk (const struct instruction *instruction)
{
  return names_return_thunk (instruction)
         || slice_starts (target_name (instruction), RETURN_THUNK "_");
}

/* The text that a transfer to NAME stands for, or null.  */
static const char *
indirect_branch_for (struct slice name, bool is_call)
{
  static const char *const stems[]
      = { "__x86_indirect_thunk_", RETURN_THUNK "_" };
  for (size_t i = 0; i < sizeof stems / sizeof *stems; i++)
    for (size_t j = 0; slice_starts (name, stems[i])
                       && j < sizeof branches / sizeof *branches;
         j++)
      if (slice_is (slice_after (name, slice_of (stems[i]).length),
                    branches[j].reg))
        return is_call ? branches[j].call : branches[j].jump;
  return NULL;
}

void
see_through_thunk (const struct name_table *mnemonics,
                   const struct dialect *dialect, bool cfi,
                   struct instruction *instruction)
{
  enum control control = instruction->facts.control;
  const char *text = names_return_thunk (instruction)
                         ? "ret"
                         : indirect_branch_for (target_name (instruction),
                                                control == CONTROL_CALL);
  if (!text)
    return;

  /* A guard on the taken edge would make it another kind of site.  */
  if (control == CONTROL_BRANCH)
    {
      instruction->gap = GAP_PATCH_SITE;
      return;
    }
  const struct dialect spelled = { .is_64_bit = dialect->is_64_bit };
  read_instruction (mnemonics, &spelled, slice_of (text), 0, instruction);
  instruction->operand = slice_of ("");
  if (cfi && (instruction->facts.traits & INSN_INDIRECT))
    instruction->facts.traits |= INSN_WANTS_LFENCE;
}
