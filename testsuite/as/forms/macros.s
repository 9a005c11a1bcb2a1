# Macros: nested, recursive, with defaults, keywords, varargs and strings.  The C
# preprocessor may part a parameter from its backslash.
	.globl	answer
	.type	answer, @function
	.macro  load from, to=%rdi
	mov     (\ from), \to
	.endm
	.macro  visit count
	.if     \count == 0
	.exitm
	.endif
	add     8(%rdi), %rax
	load    from=%rdi
	visit   "(\count - 1)"
	.endm
	.macro  run insn:vararg
	\insn
	.endm
	.macro  leave_if condition, text
	j\condition\() .Lout\@
	.pushsection .rodata
	.asciz  "\text; #\n"
	.byte   '"', ';'
	.popsection
	ud2
.Lout\@: run ret
	.endm
answer:
	run     xor %eax, %eax
	visit   3
	test    %rdi, %rdi
	leave_if z, done
