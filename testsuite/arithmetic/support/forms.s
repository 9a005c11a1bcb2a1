# Slow arithmetic from memory.  Each routine reads the 32 bytes at %rsi, and
# writes its result to %rdi.
	.macro	routine name
	.globl	\name
	.type	\name, @function
\name:
	.endm

	.text
routine	roots
	movups	(%rsi), %xmm1
	sqrtsd	16(%rsi), %xmm1
	sqrtpd	16(%rsi), %xmm2
	movups	%xmm1, (%rdi)
	movups	%xmm2, 16(%rdi)
	ret

routine	quotients
	vmovupd	(%rsi), %ymm1
	vdivpd	.Ltwos(%rip), %ymm1, %ymm2
	vdivsd	8(%rsi), %xmm1, %xmm3
	vsqrtsd	24(%rsi), %xmm3, %xmm4
	vaddpd	%ymm2, %ymm4, %ymm4
	vmovupd	%ymm4, (%rdi)
	vzeroupper
	ret

routine	bits
	mov	$-3, %rax
	pdep	(%rsi), %rax, %rdx
	pext	12(%rsi), %eax, %eax
	mov	%rax, (%rdi)
	mov	%rdx, 8(%rdi)
	mov	$0, %ecx
	ret

# Each register that may be borrowed is live, and so is the red zone.
routine	borrowers
	movups	(%rsi), %xmm0
	movups	16(%rsi), %xmm1
	movups	%xmm1, -24(%rsp)
	divsd	.Ltwos(%rip), %xmm0
	divpd	-24(%rsp), %xmm1
	sqrtss	-20(%rsp), %xmm1
	.intel_syntax noprefix
	divss	xmm0, dword ptr [rsp-20]
	.att_syntax
	addpd	-24(%rsp), %xmm0
	movups	%xmm0, (%rdi)
	movups	%xmm1, 16(%rdi)
	ret

	.intel_syntax noprefix
routine	intel
	vmovupd	ymm1, [rsi]
	vdivpd	ymm0, ymm1, ymmword ptr [rsi]
	vsqrtss	xmm2, xmm0, dword ptr [rsi+4]
	vmovupd	[rdi], ymm2
	vzeroupper
	ret
	.att_syntax

	.section .rodata
.Ltwos:	.double	2, 2, 2, 2
