/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What harden_fragment makes of small texts.  */

#include "text/fragment.h"
#include "text/syntax/lexer.h"
#include "unit.h"

enum setting
{
  LVI = LEVEL_LVI,
  FLOW = LEVEL_FLOW,
  FULL = LEVEL_FULL,
  LEVEL_BITS = 3,
  BY_GCC = 1 << 2,
  INTEL = 1 << 3,
  M32 = 1 << 4,
  SAFE_ENTRY = 1 << 5,
  SAFE_EXIT = 1 << 6,
  AFTER_LFENCE = 1 << 7
};

struct example
{
  unsigned settings;
  const char *text;

  /* The statements that come out, with F for lfence and L for a new label, and
     then each gap as !KIND@LINE.  Null if nothing changes.  */
  const char *expected;
};

static const struct example examples[] = {
  /* What touches no memory costs nothing.  */
  { FULL, "mulq %rcx; bswap %rax; rdtsc; rep; nop", NULL },
  { LVI | SAFE_ENTRY, "mov (%rdi),%rax; mov (%rax),%rcx; mov 8(%rdi),%rbx",
    "mov (%rdi),%rax; F; mov (%rax),%rcx; mov 8(%rdi),%rbx" },
  { FULL, "lock; incl (%rdi); {vex} vpdpbusd (%rsi),%xmm1,%xmm2",
    "F; lock; incl (%rdi); F; {vex} vpdpbusd (%rsi),%xmm1,%xmm2" },
  { LVI | SAFE_ENTRY | SAFE_EXIT, "mov (%rdi),%rax", "mov (%rdi),%rax; F" },
  { LVI | SAFE_ENTRY, "mov (%rdi),%rsp", "mov (%rdi),%rsp; F" },
  { LVI, "frobnicate", "F; L:; frobnicate; L:; F; !7@0" },
  { LVI, "wbinvd", "F; wbinvd; F" },
  { LVI | SAFE_ENTRY, "syscall; mov (%rbx),%eax",
    "syscall; F; mov (%rbx),%eax" },

  /* Returns and indirect branches.  */
  { LVI | BY_GCC, "rep ret", "shlq $0, (%rsp); F; rep ret; int3" },
  { LVI | M32 | INTEL, "ret 8", "shl DWORD PTR [esp], 0; F; ret 8; int3" },
  { LVI, ".intel_syntax noprefix; ret; .att_syntax",
    ".intel_syntax noprefix; shl QWORD PTR [rsp], 0; F; ret; int3; "
    ".att_syntax" },
  { LVI | SAFE_ENTRY, "notrack jmp *%rax", "F; notrack jmp *%rax; int3" },
  { LVI | AFTER_LFENCE, "call *%rax", NULL },
  { LVI | AFTER_LFENCE, ".p2align 4; call *%rax", NULL },
  { LVI | AFTER_LFENCE, ".p2align 4; jmp *%rax",
    ".p2align 4; F; jmp *%rax; int3" },
  { LVI | BY_GCC, "call *f@GOTPCREL(%rip)",
    "movq f@GOTPCREL(%rip), %r11; F; call *%r11" },
  { LVI | BY_GCC | INTEL, "jmp [QWORD PTR f@GOTPCREL[rip]]",
    "mov r11, [QWORD PTR f@GOTPCREL[rip]]; F; jmp r11; int3" },
  { LVI, "nop\ncall *f@GOTPCREL(%rip)",
    "nop; F; L:; call *f@GOTPCREL(%rip); L:; !2@1" },
  { 0, "call *(%rax)", "F; L:; call *(%rax); L:; !2@0" },

  /* What is run past.  */
  { LVI, "jmp .L9; ud2", NULL },
  { LVI, "jmp .L9; lfence", NULL },
  { LVI, "jmp .L9; .balign 8; int3", "jmp .L9; int3; .balign 8; int3" },
  { LVI, "jmp .L9; inc %eax", "jmp .L9; F; inc %eax" },
  { LVI | SAFE_ENTRY, "mov (%rdi),%rbx; call .L9; mov (%rbx),%eax",
    "mov (%rdi),%rbx; call .L9; F; mov (%rbx),%eax" },
  { 0, "jmp .L9", NULL },

  /* Other fused instructions.  */
  { LVI | SAFE_ENTRY, "divq (%rdi)", "L:; divq (%rdi); L:; !4@0" },
  { LVI | SAFE_ENTRY, "divl (%rdi); mov %eax,%r8d",
    "mov (%rdi), %r8d; F; divl %r8d; mov %eax,%r8d" },
  { LVI | SAFE_ENTRY, "divl (%rdi); add %eax,%r8d",
    "L:; divl (%rdi); L:; add %eax,%r8d; !4@0" },
  { LVI | SAFE_ENTRY, "divq (%rdi); cmpxchg16b (%rsi); mov $0,%ecx",
    "L:; divq (%rdi); L:; cmpxchg16b (%rsi); mov $0,%ecx; !4@0" },
  { FLOW, "repne\nscasb", "F; jrcxz L; L:; F; scasb; F; loopne L; L:" },
  { LVI | M32, "repz cmpsb", "F; jecxz L; L:; cmpsb; F; loope L; L:" },

  /* What must stay together.  */
  { FULL | BY_GCC,
    "data16 leaq x@tlsgd(%rip),%rdi\n.value 0x6666\nrex64\ncall "
    "__tls_get_addr@PLT",
    "F; data16 leaq x@tlsgd(%rip),%rdi; .value 0x6666; rex64; call "
    "__tls_get_addr@PLT" },
  { LVI | BY_GCC | SAFE_EXIT,
    "leaq x@tlsld(%rip),%rdi\ncall __tls_get_addr@PLT",
    "F; leaq x@tlsld(%rip),%rdi; call __tls_get_addr@PLT; F" },
  { LVI | BY_GCC | SAFE_ENTRY, "call *x@TLSCALL(%rax)",
    "L:; call *x@TLSCALL(%rax); L:; !3@0" },
  { FLOW | BY_GCC | M32 | SAFE_EXIT,
    "call __x86.get_pc_thunk.ax\naddl $_GLOBAL_OFFSET_TABLE_,%eax",
    "call __x86.get_pc_thunk.ax; addl $_GLOBAL_OFFSET_TABLE_,%eax; F" },
  { LVI | BY_GCC | SAFE_EXIT, "endbr64\nnop\nnop", "endbr64; nop; nop; F" },
  { FULL, "nop; lock", "nop; F; lock" },
  { FULL, "call 1f; int3; 1:", NULL },
  { FULL | BY_GCC | SAFE_EXIT, "ret\nint3", "shlq $0, (%rsp); F; ret; int3" },
  { FULL, "1: mov (%rdi),%eax; .section __ex_table; .long 1b-.; .previous",
    "F; L:; 1:; mov (%rdi),%eax; .section __ex_table; .long 1b-.; .previous" },

  /* Loops.  */
  { FLOW | SAFE_ENTRY, "1: add (%rsi),%rax; dec %ecx; jnz 1b",
    "1:; jmp L; int3; L:; cmove %rsp, %rcx; cmove %rsp, %rsi; L:; add "
    "(%rsi),%rax; "
    "dec %ecx; jnz L" },
  { LVI | SAFE_ENTRY, "1: nop; loop 1b",
    "1:; nop; loop L; jmp L; int3; L:; jmp 1b; int3; L:" },
  { LVI | SAFE_ENTRY, "jz 1b", "jne L; F; jmp 1b; int3; L:" },

  /* Bytes, and distances in bytes.  */
  { LVI, ".byte 0x8b,0x47,0x08", "F; L:; .byte 0x8b,0x47,0x08; L:; F; !1@0" },
  { FULL, ".byte 0x0f,0x01,0xd0; .pushsection .data; .byte 1; .popsection",
    NULL },
  { LVI, ".byte 0x3e; incl (%rdi)", "F; .byte 0x3e; incl (%rdi)" },
  { LVI, "jmp 1f; .byte 1,2; 1:", "jmp 1f; int3; L:; .byte 1,2; L:; 1:" },
  { LVI, ".byte 0xeb,2; mov (%rax),%eax",
    "F; L:; .byte 0xeb,2; L:; mov (%rax),%eax; L:; F; !1@0" },
  { FLOW | SAFE_ENTRY, "call 1f; .long 5; 1: pop %rax",
    "call 1f; L:; L:; .long 5; L:; 1:; pop %rax" },
  { LVI, ".balign 16,0xc3", "F; L:; .balign 16,0xc3; L:; F; !1@0" },
  { LVI, ".balign 16,0x90; .p2align 4,,10; jmp .L9; .balign 16,0",
    ".balign 16,0x90; .p2align 4,,10; jmp .L9; int3; .balign 16,0" },
  { LVI, "lretq $8", "F; L:; lretq $8; L:; !2@0" },
  { LVI, "ljmp *a$b", "F; L:; ljmp *a$b; L:; !2@0" },
  { LVI | M32, "ljmp $8,$f", "F; ljmp $8,$f" },
  { LVI, "jmp .+3; int3; nop", "jmp .+3; L:; int3; L:; nop" },
  { LVI, "jmp .+4; mov (%rax),%eax",
    "F; L:; jmp .+4; L:; mov (%rax),%eax; L:; !6@0" },
  { LVI, ".code16; ret; .code64",
    ".code16; L:; L:; ret; L:; .code64; L:; !7@0" },
  { LVI, ".data; ret; .text", ".data; ret; .text; !6@0" },

  /* Macros, repeats and conditions.  */
  { FULL, ".macro m a,b=%rax\nmov (\\a),\\b\n.endm\nm %rdi\nm b=%rcx, a=%rsi",
    ".macro m a,b=%rax; mov (\\a),\\b; .endm; F; mov (%rdi),%rax; F; mov "
    "(%rsi),%rcx" },
  { LVI, ".macro m\n.exitm\n.endm\nm",
    ".macro m; .exitm; .endm; F; L:; m; L:; F; !7@3" },
  { LVI | SAFE_ENTRY, ".rept 2; mov (%rax),%rax; .endr",
    ".rept 2; F; mov (%rax),%rax; .endr" },
  { LVI | SAFE_ENTRY, ".irp op,ret; \\op; .endr",
    "L:; .irp op,ret; F; \\op; F; .endr; L:; !7@0" },
  { LVI, ".data; .macro m; .ascii \"\n\"; .endm\nm\n.text",
    ".data; .macro m; .ascii \"\n\"; .endm; m; .text; !7@2" },
  { LVI, ".rept 2; ret", ".rept 2; ret; !7@0" },
  { LVI, ".if 0; .macro pause; ret; .endm; .endif; pause",
    ".if 0; .macro pause; ret; .endm; .endif; F; L:; pause; L:; F; !7@0" },
  { LVI, "1: push (%rax); jmp f; int3; .fill 1b+8-.",
    "F; 1:; push (%rax); jmp f; int3; L:; .fill 1b+8-.; L:" },
  { LVI, "1: pop %rax; push (%rax); jmp f; .fill 1b+8-.",
    "F; 1:; pop %rax; L:; push (%rax); jmp f; L:; L:; .fill 1b+8-.; L:; "
    "!6@0" },
  { LVI,
    "1: incl (%rax); 2: jmp f; 3: nop; 4: .data; .skip (2b-1b)-(4b-3b); .text",
    "F; 1:; incl (%rax); 2:; jmp f; int3; 3:; nop; 4:; .data; .skip "
    "(2b-1b)-(4b-3b); .text" },
  { LVI, "p = %rax\nmov (p),p", "p = %rax; F; L:; mov (p),p; L:; F; !7@1" },
};

static void
note_gap (void *listener, enum gap_kind kind, size_t line)
{
  buffer_printf (listener, "; !%d@%zu", kind, line);
}

static void
abridge (struct slice text, struct text_buffer *out)
{
  for (size_t i = 0; i < text.length; i++)
    if (slice_starts (slice_after (text, i), ".lseses")
        && !is_blank (text.start[i]))
      {
        buffer_puts (out, "L");
        i += leading_name (slice_after (text, i)).length - 1;
      }
    else
      buffer_append (out, text.start[i] == '\t' ? " " : text.start + i, 1);
}

static void
summarize (struct slice text, struct text_buffer *out)
{
  struct lexer lexer = { text, 0 };
  for (struct statement statement; next_statement (&lexer, &statement);)
    {
      buffer_puts (out, out->length ? "; " : "");
      abridge (slice_is (statement.text, "lfence") ? slice_of ("F")
                                                   : statement.text,
               out);
    }
}

static void
harden (unsigned settings, const char *text, struct text_buffer *out,
        struct text_buffer *gaps)
{
  struct asm_context *context = asm_context_new (
      &(struct dialect){ .intel = settings & INTEL,
                         .register_prefix = !(settings & INTEL),
                         .is_64_bit = !(settings & M32) });
  struct text_buffer lines = { 0 }, record = { 0 };
  buffer_printf (&lines, "%s\n", text);
  struct fragment fragment = {
    .text = lines.bytes,
    .length = lines.length,
    .policy
    = { .mode = { .base = settings & LEVEL_BITS }, .cfi = true, .mask = true },
    .entry_unsafe = settings & SAFE_ENTRY ? 0 : ALL_BUT_RSP,
    .exit_safe = settings & SAFE_EXIT ? CELL_BIT (CELL_RAX) : 0,
    .follows_lfence = settings & AFTER_LFENCE,
    .author = settings & BY_GCC ? BY_COMPILER : BY_ASM_STATEMENT,
    .frequency = 1,
    .recorder = recorder_new (8, 0),
    .on_gap = note_gap,
    .listener = gaps,
  };
  fragment.range = record_begin (fragment.recorder, ".text", &record);
  harden_fragment (context, &fragment, out, &(struct tally){ 0 });
  record_end (fragment.range, &(struct record_claim){ 0 }, &record);
  recorder_free (fragment.recorder);
  buffer_free (&lines);
  buffer_free (&record);
  asm_context_free (context);
}

static void
check_example (const struct example *example)
{
  struct text_buffer out = { 0 }, gaps = { 0 }, found = { 0 }, same = { 0 };
  harden (example->settings, example->text, &out, &gaps);
  summarize (buffer_slice (&out), &found);
  buffer_puts (&found, buffer_text (&gaps));
  summarize (slice_of (example->text), &same);
  CHECK_STR (buffer_text (&found),
             example->expected ? example->expected : buffer_text (&same));
  buffer_free (&out);
  buffer_free (&gaps);
  buffer_free (&found);
  buffer_free (&same);
}

static void
check_layout (unsigned settings, const char *text, const char *expected)
{
  struct text_buffer out = { 0 };
  harden (settings, text, &out, NULL);
  CHECK_STR (buffer_text (&out), expected);
  buffer_free (&out);
}

int
main (void)
{
  for (size_t i = 0; i < sizeof examples / sizeof *examples; i++)
    check_example (&examples[i]);

  /* The user's statements keep their lines; GCC's get lines of their own.  */
  check_layout (FULL, "\tpush %rax # a\n\tpop %rax",
                "\tlfence; push %rax # a\n\tlfence; pop %rax\n");
  check_layout (FULL | BY_GCC, "\tpush %rax # a\n\tpop %rax",
                "\tlfence\n\tpush %rax # a\n\tlfence\n\tpop %rax\n");
  return unit_summary ();
}
