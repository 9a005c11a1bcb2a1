/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How assembly text is split, and how single lines and asm statements are
   sized up.  */

#include <stdlib.h>

#include "support/memory.h"
#include "text/fragment.h"
#include "text/syntax/lexer.h"
#include "unit.h"

#define CELL(name) CELL_BIT (CELL_##name)

static const struct dialect att
    = { .register_prefix = true, .is_64_bit = true };
static const struct dialect intel = { .intel = true, .is_64_bit = true };

/* EXPECTED has each statement as its kind, its line, and its text.  */
static void
check_split (const char *text, const char *expected)
{
  char *blanked = copy_text (text, strlen (text));
  blank_comments (blanked, strlen (text));
  struct text_buffer found = { 0 };
  struct lexer lexer = { { blanked, strlen (text) }, 0 };
  for (struct statement statement; next_statement (&lexer, &statement);)
    buffer_printf (&found, "%c%zu<%.*s>", "LADI"[statement.kind],
                   statement.line, (int)statement.text.length,
                   statement.text.start);
  CHECK_STR (buffer_text (&found), expected);
  buffer_free (&found);
  free (blanked);
}

static void
test_statements (void)
{
  check_split ("a: 1 : nop; ret\r\n\n.text",
               "L0<a:>L0<1 :>I0<nop>I0<ret>D2<.text>");
  check_split ("nop # ; ret\n/ ret\nx: / ret\nnop; // ret",
               "I0<nop>L2<x:>I3<nop>");
  check_split ("nop /* ; ret\n ret */ hlt", "I0<nop>I1<hlt>");
  check_split ("mov $8/2,/**/%eax", "I0<mov $8/2,    %eax>");
  check_split (".ascii \"; # /* \\\"\"; ret",
               "D0<.ascii \"; # /* \\\"\">I0<ret>");
  check_split ("mov $';, %al; mov $'#', %bl; mov $'\", %cl; ret",
               "I0<mov $';, %al>I0<mov $'#', %bl>I0<mov $'\", %cl>I0<ret>");
  check_split ("\"a b;\": n = 4; m==5", "L0<\"a b;\":>A0<n = 4>A0<m==5>");
  check_split ("mov %fs:8/2, %eax", "I0<mov %fs:8/2, %eax>");
}

static void
check_lines (const struct dialect *dialect, enum line_kind kind,
             const char *const *lines)
{
  struct asm_context *context = asm_context_new (dialect);
  for (; *lines; lines++)
    CHECK_MSG (classify_line (context, *lines, strlen (*lines)) == kind,
               "`%s' is not of kind %d", *lines, kind);
  asm_context_free (context);
}

#define LINES(...) ((const char *const[]){ __VA_ARGS__, NULL })

static void
test_line_kinds (void)
{
  check_lines (&att, LINE_NO_CODE,
               LINES ("", "# ret", "\t.cfi_restore 3", "\t.p2align 4,,10",
                      "\t.loc 1 2 3"));
  check_lines (&att, LINE_LABEL, LINES (".L3:", "f:\t# comment"));
  check_lines (&att, LINE_PLAIN,
               LINES ("\tmovq\t(%rdi), %rax", "\tcall\tf@PLT", "\tjne\t.L3",
                      "\tdivq\t%rcx", "\trep stosq", "\tlock addl\t$1, (%rdi)",
                      "\tmulsd\t(%rdi), %xmm0", "\tdivsd\t%xmm1, %xmm0"));
  check_lines (&att, LINE_OTHER,
               LINES ("\tdivsd\t(%rdi), %xmm0", "\tvsqrtps\tx, %ymm0",
                      "\tpext\t(%rdi), %eax, %eax", "\tfidivl\t(%rdi)"));
  check_lines (&att, LINE_OTHER,
               LINES ("\tret", "\trep ret", "\tret\t$8", "\tcall\t*%rax",
                      "\tnotrack jmp\t*%rax", "\tjmp\t*.L4(,%rdi,8)",
                      "\tidivl\t4(%rdi)", "\trepz cmpsb", "\trex64",
                      "\t.value\t0x6666", "\tnop; nop", "1:\tcall\tmcount"));
  check_lines (&intel, LINE_PLAIN, LINES ("\tcall\tf", "\tdiv\trcx"));
  check_lines (&intel, LINE_OTHER,
               LINES ("\tcall\trax", "\tjmp\t[QWORD PTR f@GOTPCREL[rip]]",
                      "\tdiv\tDWORD PTR x[rip]"));
}

static const char *
section_after (struct asm_context *context, const char *line)
{
  asm_context_follow (context, line, strlen (line));
  return asm_context_section (context);
}

static void
test_sections (void)
{
  struct asm_context *context = asm_context_new (&att);
  CHECK_STR (section_after (context, ".section .rodata"), ".rodata");
  CHECK_INT (classify_line (context, ".long 1", 7), LINE_NO_CODE);
  CHECK_STR (section_after (context, ".pushsection \"x\",\"ax\""), "x");
  CHECK_INT (classify_line (context, ".long 1", 7), LINE_OTHER);
  CHECK_STR (section_after (context, ".popsection; .previous"), ".text");
  CHECK_STR (
      section_after (context, ".section .text.f,\"axG\",@progbits,f,comdat"),
      ".text.f,f,comdat");
  CHECK_STR (section_after (context, ".section y,\"ax?\""), "y,f,comdat");
  CHECK_STR (section_after (context, ".section x"), "x");
  CHECK_INT (classify_line (context, ".long 1", 7), LINE_OTHER);
  asm_context_free (context);
}

static struct asm_description
describe_at (enum level level, const struct dialect *dialect, const char *text)
{
  struct asm_context *context = asm_context_new (dialect);
  struct asm_description description;
  describe_asm (context, text, &(struct policy){ .mode = { .base = level } },
                &description);
  asm_context_free (context);
  return description;
}

static struct asm_description
describe (const struct dialect *dialect, const char *text)
{
  return describe_at (LEVEL_FULL, dialect, text);
}

static void
test_guards_ahead (void)
{
  for (const char *const *text
       = LINES ("mov (%rdi),%rax; nop", "add %rax,(%rdi); adc $0,%rdx",
                "lea 8(%rdi),%rsi; mov (%rsi),%rax");
       *text; text++)
    CHECK_MSG (describe_at (LEVEL_FLOW, &att, *text).is_simple,
               "`%s' is not simple", *text);
  for (const char *const *text
       = LINES ("mov (%rdi),%rax; mov (%rax),%rax",
                "add (%rdi),%rax; adc $0,%rsi; mov %rax,(%rsi)",
                "mov (%rdi),%rcx; div %rcx", "mov (%rdi),%rax; lfence",
                "ldmxcsr (%rdi); addsd %xmm0,%xmm1", "mov (%rdi),%rsp; nop");
       *text; text++)
    CHECK_MSG (!describe_at (LEVEL_FLOW, &att, *text).is_simple,
               "`%s' is simple", *text);
}

static void
test_descriptions (void)
{
  for (const char *const *text
       = LINES ("", "# note", "mulq %rcx", "bswap %eax", "rdtsc", "rep; nop",
                "cpuid", "syscall", "addq %rsi,%rax; adcq $0,%rdx",
                "lock; xaddl %eax,(%rdi)", "inb %dx,%al", "fnstcw (%rsp)");
       *text; text++)
    CHECK_MSG (describe (&att, *text).is_simple, "`%s' is not simple", *text);
  for (const char *const *text
       = LINES ("1: nop", "ret", "frobnicate %rax", ".byte 0x90",
                "divq (%rdi)", "repe cmpsb", "mov (%rdi),%rax; nop", "lock");
       *text; text++)
    CHECK_MSG (!describe (&att, *text).is_simple, "`%s' is simple", *text);
  CHECK (describe (&att, "nop; lock").ends_with_prefix);
  CHECK (describe (&att, ".byte 0x66").ends_with_prefix);

  struct asm_description load
      = describe (&intel, "add al, BYTE PTR [rdi+rsi*4]");
  CHECK (load.insns[0].sensitive == (CELL (RDI) | CELL (RSI)));
  CHECK (load.insns[0].written == (CELL (RAX) | FLAG_CELLS));
  CHECK (load.insns[0].kept == CELL (RAX));
  CHECK (load.insns[0].traits & INSN_LOADS);
  CHECK (describe (&att, "xorl %eax, %eax").insns[0].inputs == 0);
  CHECK (describe (&att, "xorb %ah, %al").insns[0].inputs == CELL (RAX));
  CHECK (describe (&att, "leaq 8(%rdi), %rax").insns[0].sensitive == 0);
}

int
main (void)
{
  test_statements ();
  test_line_kinds ();
  test_sections ();
  test_descriptions ();
  test_guards_ahead ();
  return unit_summary ();
}
