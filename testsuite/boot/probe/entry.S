/* SPDX-License-Identifier: 0BSD */
/* The shape of a VM exit in Linux, which picks the fill or the guard at boot. */

#include <linux/linkage.h>

#include <asm/alternative.h>
#include <asm/cpufeatures.h>

#include <seses-rsb-asm.h>

	.text
SYM_FUNC_START(leave_guest)
	mov	%rdi, %rax
	ALTERNATIVE_2 "jmp .Lcovered", \
		"seses_rsb_fill", X86_FEATURE_LWP, \
		"seses_rsb_guard", X86_FEATURE_ALWAYS
.Lcovered:
	RET
SYM_FUNC_END(leave_guest)
