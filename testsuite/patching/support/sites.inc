/* Sites in the shapes that kernels use, under names that no kernel does.  */

	.macro	alternative old, new
.Lsite\@: \old
.Lfill\@: .skip	-((.Lnew_end\@ - .Lnew\@) - (.Lfill\@ - .Lsite\@) > 0) * ((.Lnew_end\@ - .Lnew\@) - (.Lfill\@ - .Lsite\@)), 0x90
.Lend\@: .pushsection swaps, "a"
	.long	.Lsite\@ - ., .Lnew\@ - .
	.short	1
	.byte	.Lend\@ - .Lsite\@, .Lnew_end\@ - .Lnew\@
	.section swapped_in, "ax"
.Lnew\@: \new
.Lnew_end\@: .popsection
	.endm

	.macro	jump_label target
.Lsite\@: .byte	0x0f, 0x1f, 0x44, 0x00, 0x00
	.pushsection switches, "a"
	.long	.Lsite\@ - ., \target - .
	.popsection
	.endm

	.macro	function name
	.globl	\name
	.type	\name, @function
\name:
	.endm

	.macro	end name
	.size	\name, . - \name
	.endm
