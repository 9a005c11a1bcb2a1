/* SPDX-License-Identifier: 0BSD */
/* The RSB fill and the RSB guard as macros of the GNU assembler, in AT&T
   syntax.  They keep every register but the flags, and the red zone.

     seses_rsb_fill  [depth=32,] [bits=64,] [shadow_stack=1,] [cfi=0,] [objtool=0]
     seses_rsb_guard             [bits=64,] [shadow_stack=1,] [cfi=0,] [objtool=0]

   Nothing can be added inside an alternative, so one sequence serves every
   mode, with all the fences that `full' needs.  doc/rsb.md has the rest.  */

.ifndef .Lrsb_is_included
.set .Lrsb_is_included, 1

/* <seses-rsb-asm.h> sets these defaults from the compiler's macros.  */
.ifndef .Lrsb_bits
.set .Lrsb_bits, 64
.endif
.ifndef .Lrsb_objtool
.set .Lrsb_objtool, 0
.endif

.macro seses_rsb_stack_grew bytes, cfi
	.if \cfi
	.cfi_adjust_cfa_offset \bytes
	.endif
.endm

/* The int3 stops a return that is predicted from here.  It also keeps the
   displacement from being zero, which CPUs do not count as a call.  */
.macro seses_rsb_entry word, cfi, objtool
	call	.Lrsb_next\@
	int3
.Lrsb_next\@:
	seses_rsb_stack_grew \word, \cfi
	.if \objtool
	.pushsection .discard.intra_function_calls
	.long	.Lrsb_next\@ - 6
	.popsection
	.pushsection .discard.annotate_insn, "M", @progbits, 8
	.long	.Lrsb_next\@ - 6 - ., 7
	.popsection
	.endif
.endm

/* Without a shadow stack rdssp is a no-op, but incssp faults.

   objtool wants two variants of an alternative to agree on the stack wherever
   both start an instruction.  These sizes keep the guard's clear of the
   fill's calls.  */
.macro seses_rsb_drop_shadow count, ax, sp, suffix
	lfence
	mov	%\ax, (%\sp)
	xor	%eax, %eax
	rdssp\suffix %\ax
	test	%\ax, %\ax
	lfence
	jz	.Lrsb_dropped\@
	lfence
	mov	$\count, %al
	incssp\suffix %\ax
.Lrsb_dropped\@:
	lfence
	mov	(%\sp), %\ax
.endm

/* The first step is there even without a red zone: Xen and Linux take a
   replacement that starts with a call for one that they must relocate.  */
.macro seses_rsb_code count, word, ax, sp, suffix, shadow_stack, cfi, objtool
	lea	-128(%\sp), %\sp
	seses_rsb_stack_grew 128, \cfi
	.rept \count
	seses_rsb_entry \word, \cfi, \objtool
	.endr
	.if \shadow_stack
	seses_rsb_drop_shadow \count, \ax, \sp, \suffix
	.endif
	lea	128+\count*\word(%\sp), %\sp
	seses_rsb_stack_grew -(128+\count*\word), \cfi
	lfence
.endm

.macro seses_rsb_claim kind, count, bits, shadow_stack, cfi, objtool
	.set	.Lseses_rsb_\kind, 1
	.if \bits == 64
	seses_rsb_code \count, 8, rax, rsp, q, \shadow_stack, \cfi, \objtool
	.elseif \bits == 32
	seses_rsb_code \count, 4, eax, esp, d, \shadow_stack, \cfi, \objtool
	.else
	.error	"seses_rsb_\kind: bits must be 32 or 64"
	.endif
	.set	.Lseses_rsb_\kind, 0
.endm

/* No return comes between them, so fills of 32 entries add up.  */
.macro seses_rsb_fill depth=32, bits=.Lrsb_bits, shadow_stack=1, cfi=0, objtool=.Lrsb_objtool
	.if (\depth) < 1 || (\depth) > 1024
	.error	"seses_rsb_fill: depth must be from 1 to 1024"
	.else
	.rept ((\depth) + 31) >> 5
	seses_rsb_claim fill, 32, \bits, \shadow_stack, \cfi, \objtool
	.endr
	.endif
.endm

.macro seses_rsb_guard bits=.Lrsb_bits, shadow_stack=1, cfi=0, objtool=.Lrsb_objtool
	seses_rsb_claim guard, 1, \bits, \shadow_stack, \cfi, \objtool
.endm

.endif
