	.text
	.globl	say
	.type	say, @function
say:	jmp	puts@PLT
	.size	say, . - say
	.section .note.GNU-stack, "", @progbits
