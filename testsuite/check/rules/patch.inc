# Patch sites in the forms that kernels use.
	.include "macros.inc"

	.set	feature_size, 2
	.set	has_fill_length, 0

	.macro	address symbol
	.long	\symbol - .
	.endm

	.macro	replacement site, text
	.pushsection .replacements, "ax"
.Lnew\@: \text
.Lnew_end\@:
	.section .alternatives, "a"
	address	.Lsite\site
	address	.Lnew\@
	.fill	feature_size, 1, 0x41
	.if	has_fill_length
	.byte	.Lfill\site - .Lsite\site, .Lnew_end\@ - .Lnew\@
	.byte	.Lend\site - .Lfill\site, 0
	.else
	.byte	.Lend\site - .Lsite\site, .Lnew_end\@ - .Lnew\@
	.endif
	.popsection
	.endm

# The site has room for any replacement of these tests.
	.macro	alternative old, new, newer, room=24
.Lsite\@: \old
.Lfill\@: .fill	\room, 1, 0x90
.Lend\@:
	replacement \@, "\new"
	.ifnb	\newer
	replacement \@, "\newer"
	.endif
	.endm

	.macro	jump_label text, target
.Lsite\@: \text
	.pushsection .jump_labels, "aw"
	.long	.Lsite\@ - ., \target - .
	.quad	key - .
	.popsection
	.endm

	.macro	static_call text:vararg
.Lsite\@: \text
	.pushsection .static_calls, "aw"
	.long	.Lsite\@ - ., key - .
	.popsection
	.endm

	.macro	listed section, text:vararg
.Lsite\@: \text
	.pushsection \section, "a"
	.long	.Lsite\@ - .
	.popsection
	.endm

	.macro	sized_call text:vararg
.Lsite\@: \text
.Lend\@:
	.pushsection .sized_calls, "aw"
	.balign	8
	.quad	.Lsite\@
	.byte	7, .Lend\@ - .Lsite\@
	.short	1
	.balign	8
	.popsection
	.endm

	.macro	return
	shlq	$0, (%rsp)
	lfence
	ret
	.endm

	.data
key:	.quad	0
	.text
