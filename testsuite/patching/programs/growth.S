/* Variants that need a fence inside them grow, and still work once patched.  */

#include "sites.inc"

	.text
function chase
	alternative "mov (%rdi), %rax", "mov (%rdi), %rax; mov (%rax), %rax"
	ret
end chase

function retpoline
	alternative "call 1f; int3; 1: mov %rsi, (%rsp); ret", "jmp *%rsi"
	int3
end retpoline

function main
	push	$7
	push	%rsp
	push	%rsp
	mov	%rsp, %rdi
	lea	chase(%rip), %rsi
	call	retpoline
	cmp	(%rsp), %rax
	jne	.Lwrong
	call	boot
	lea	8(%rsp), %rdi
	lea	chase(%rip), %rsi
	call	retpoline
	sub	$7, %eax
	add	$24, %rsp
	ret
.Lwrong: ud2
end main
	.section .note.GNU-stack, "", @progbits
