/* The rest of a routine with a site is hardened as usual, and no jump in a
   site passes over a fence.  */

#include "sites.inc"

	.text
function follow
	alternative "jmp follow_once", ""
	mov	(%rdi), %rax
	mov	(%rax), %rax
	ret
end follow

function follow_once
	mov	(%rdi), %rax
	ret
end follow_once

function skips
	mov	(%rdi), %rdi
	alternative "jmp 1f", "add $8, %rdi"
1:	mov	(%rdi), %rax
	ret
end skips

/* A fault site directly behind an alternative is no jump label.  */
function stores
	alternative "", "clc"
2:	movq	$5, (%rdi)
	alternative "", "clc"
3:	movq	$6, 8(%rdi)
	ret
4:	alternative "", "clc"
	ret
end stores
	.pushsection faults, "a"
	.long	2b - ., 4b - ., 1
	.long	3b - ., 4b - ., 1
	.popsection

function main
	sub	$24, %rsp
	mov	%rsp, 16(%rsp)
	mov	%rsp, %rdi
	call	stores
	lea	16(%rsp), %rdi
	call	skips
	cmp	$5, %rax
	jne	.Lwrong
	call	boot
	lea	16(%rsp), %rdi
	call	skips
	cmp	$6, %rax
	jne	.Lwrong
	lea	16(%rsp), %rdi
	call	follow
	sub	$5, %eax
	add	$24, %rsp
	ret
.Lwrong: ud2
end main
	.section .note.GNU-stack, "", @progbits
