# Filler that nothing reaches shows that the size matters.
	.globl	answer
	.type	answer, @function
answer:
	mov     $42, %eax
	ret
	.size   answer, . - answer
	.globl  stub
	.type   stub, @function
stub:	ret                                     # gap: patched at run time
	int3
	nop
	nop
	.size   stub, . - stub
