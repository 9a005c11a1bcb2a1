/* Functions of assembly that use each form of the macros.  */

#include <seses-rsb-asm.h>

.macro function name, body:vararg
	.globl	\name
	.type	\name, @function
\name:
	.cfi_startproc
	\body
	ret
	.cfi_endproc
	.size	\name, . - \name
.endm

	.text
	function filled, seses_rsb_fill cfi=1
	function filled_deeply, seses_rsb_fill depth=33, cfi=1
	function guarded, seses_rsb_guard cfi=1
	function guarded_briefly, seses_rsb_guard shadow_stack=0, cfi=1

	.section .note.GNU-stack, "", @progbits
