/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What each finding means and how to be rid of it, for readers who have the
   report and not the manual.  doc/findings.md adds an example of each.  */

#include "format/help.h"

#include <stdlib.h>

#define REBUILD "Rebuild the code with the plugin or seses-as, or "
#define FENCE_THE_CAUSE                                                       \
  REBUILD "put lfence after the load or branch that is named as the cause."

Help
finding_help (FindingKind kind)
{
  switch (kind)
    {
    case FINDING_UNSAFE_ADDRESS:
      return (Help){ "A value that may be forged or stale forms an address, "
                     "so the cache can reveal it.",
                     FENCE_THE_CAUSE };
    case FINDING_UNSAFE_CONDITION:
      return (Help){ "A value that may be forged or stale decides a jump, so "
                     "the code that is fetched can reveal it.",
                     FENCE_THE_CAUSE };
    case FINDING_UNSAFE_TARGET:
      return (Help){ "A value that may be forged or stale is the target of a "
                     "jump or call, so it can steer execution.",
                     FENCE_THE_CAUSE };
    case FINDING_UNSAFE_COUNT:
      return (Help){ "A value that may be forged or stale is the count of a "
                     "rep instruction, so its accesses can reveal it.",
                     FENCE_THE_CAUSE };
    case FINDING_UNSAFE_DIVISION:
      return (Help){ "A value that may be forged or stale enters a division, "
                     "whose time can reveal it.",
                     FENCE_THE_CAUSE };
    case FINDING_UNSAFE_ARITHMETIC:
      return (Help){ "A value that may be forged or stale enters a "
                     "floating-point division, a square root, a long x87 "
                     "operation, pdep or pext, whose time can reveal it.",
                     FENCE_THE_CAUSE };
    case FINDING_UNSAFE_STACK:
      return (Help){ "The stack pointer may be forged or stale at a call, "
                     "tail call or return, and the next function trusts it.",
                     FENCE_THE_CAUSE };
    case FINDING_UNSAFE_OPERAND:
      return (Help){ "A value that may be forged or stale is an input of a "
                     "system instruction, which may use it as an address.",
                     FENCE_THE_CAUSE };
    case FINDING_UNSAFE_ARGUMENT:
      return (
          Help){ "The callee only fences after its own loads, as code from "
                 "GNU as does, and uses this register as it comes.",
                 "Build the caller with -fplugin-arg-seses-arguments=safe, or "
                 "put lfence before the call." };
    case FINDING_MASK_AT_RETURN:
      return (
          Help){ "On the wrong path a mask turns this address into one on the "
                 "stack, and a bare return may then use what is stored there.",
                 "Rebuild the code with this version of seses, with cfi=on or "
                 "with mask=off." };
    case FINDING_NOT_EXECUTABLE:
      return (Help){
        "A function lies in a section that is not marked executable, so its "
        "bytes were not checked.",
        "Give the section the flags \"ax\", or the symbol the type @object."
      };
    case FINDING_NO_POISON:
      return (Help){
        "Code at level slh or slh-strong learns from its callers and callees "
        "whether the path is a wrong one, and here it is not told.",
        "Rebuild this code with the current seses, in any mode with a "
        "guarantee, or put lfence before the call, jump or return."
      };
    case FINDING_STRAY_POISON:
      return (
          Help){ "A mask or a tag reads %r11, and a path that really runs "
                 "can get here without having set it to 0.  The program "
                 "may compute a wrong result.",
                 "Find the tool that changed the code after the compiler, "
                 "or the jump that enters the function behind its check." };
    case FINDING_UNSAFE_MXCSR:
      return (Help){ "The rounding mode has been loaded, perhaps on a wrong "
                     "path, and floating-point arithmetic can reveal it.",
                     REBUILD "put lfence after the instruction that loads "
                             "MXCSR." };
    case FINDING_LOW_ADDRESSES:
      return (
          Help){ "On a wrong path this load goes to an address near 0, and "
                 "is meant to fault.  Here it would read the program's "
                 "own memory.",
                 "Link at a higher address, or compile with "
                 "-ffreestanding or freestanding=on." };
    case FINDING_OLD_POISON:
      return (Help){ "seses 1.1.0 built this function in mode slh or "
                     "slh-strong.  Such code can compute wrong results and "
                     "lose its poison, and its passes were not sound.",
                     "Rebuild it with seses 1.2.0 or later." };
    case FINDING_FUSED:
      return (Help){ "One instruction loads a value and transmits it, so no "
                     "fence fits in between.",
                     "Load into a register first, or write a loop in place of "
                     "rep cmps or rep scas.  For PLT stubs, link with "
                     "seses-gcc, or compile with -fno-plt and link with -z "
                     "now." };
    case FINDING_UNFENCED_ACCESS:
      return (Help){ "The level full lets no memory access run "
                     "speculatively, and this one can.",
                     REBUILD "put lfence before the access." };
    case FINDING_UNFENCED_BRANCH:
      return (Help){ "The level full lets no conditional jump run "
                     "speculatively, and this one can.",
                     REBUILD "put lfence before the jump." };
    case FINDING_UNFENCED_INDIRECT:
      return (Help){ "With cfi=on an indirect jump or call must have lfence "
                     "directly before it.",
                     REBUILD "put lfence there." };
    case FINDING_UNFENCED_RETURN:
      return (Help){ "A bare ret loads its target and jumps to it at once, so "
                     "the target can be injected.",
                     REBUILD "write shl $0, (%rsp); lfence; ret." };
    case FINDING_STRAIGHT_LINE:
      return (Help){ "Some CPUs run on past a jump or a return, into code "
                     "that does not expect it.",
                     REBUILD "put int3 directly behind the instruction." };
    case FINDING_PATCH_SITE:
      return (Help){ "This code is rewritten at run time, and one of the "
                     "forms that it can take breaks a rule of the level.",
                     "Put lfence ahead of the site.  If the load and its use "
                     "are in one variant, put it into that variant in the "
                     "source, or review the site and exempt it." };
    case FINDING_NO_RSB_FILL:
      return (Help){ "The record claims a fill of the return stack buffer, "
                     "and a path gets here without all of it.",
                     "Find the tool that changed the code after the "
                     "compiler." };
    case FINDING_NO_RSB_GUARD:
      return (Help){ "The record claims a guard of the return stack buffer, "
                     "and a path leaves here without a call and a barrier.",
                     "Find the tool that changed the code after the "
                     "compiler." };
    case FINDING_REPORTED_GAP:
      return (Help){ "The record reports a gap with no instructions to check, "
                     "such as a stack trampoline.",
                     "Follow the warning that the compiler gave." };
    case FINDING_WEAKER_COPY:
      return (Help){ "The linker kept this copy of an inline function, and an "
                     "object of a stronger mode reaches it by a pointer, a "
                     "virtual table or its name.",
                     "Link the stronger objects first, link with -flto, or "
                     "give the function the seses attribute." };
    case FINDING_NO_RECORD:
      return (Help){ "Nothing claims a level for this function: it did not go "
                     "through the plugin or seses-as, or its record was "
                     "removed.",
                     "Rebuild it, give --level, or exempt it.  Keep the "
                     "section .gnu.build.attributes_seses when you link and "
                     "strip." };
    case FINDING_NO_GUARANTEE:
      return (Help){ "The function was built in mode none or in an "
                     "experimental mode.",
                     "Build it in a mode with a guarantee, such as flow." };
    case FINDING_UNDECODABLE:
      return (Help){ "These bytes are undeclared data, code of another size, "
                     "or an instruction that the checker does not know.",
                     "Move data to .rodata or give it .type NAME, @object.  "
                     "Review other code, and exempt it." };
    case FINDING_RUNS_INTO_DATA:
      return (Help){
        "Control or an exported name reaches zeros, or bytes that the record "
        "or a symbol declares as data, and they were not checked.",
        "End the path before them, with ud2 if need be."
      };
    case FINDING_UNKNOWN_TARGET:
      return (Help){ "The checker cannot tell where this branch goes, so a "
                     "path may be unchecked.",
                     "Jump through a table of labels, or review the function "
                     "and exempt it." };
    case FINDING_UNKNOWN_TABLE:
      return (Help){ "The kernel's table of alternatives names this place, in "
                     "a layout that the checker does not know.  So what may "
                     "be patched in here was not checked.",
                     "Review the site and exempt the function, or report the "
                     "kernel's version." };
    case FINDING_INSIDE_INSTRUCTION:
      return (Help){ "The file holds an address inside this instruction. What "
                     "runs from there was not checked.",
                     "Name the start of an instruction, or review the "
                     "function and exempt it." };
    }
  abort ();
}
