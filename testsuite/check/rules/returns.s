# run on: --level=lvi
# run off: --level=lvi --cfi=off
# The forms of returns and indirect branches.
	.include "macros.inc"

function bare
	ret				#! on: unfenced-return
function fence_alone
	lfence
	ret				#! on: unfenced-return
function shift_alone
	lfence
	shlq	$0, (%rsp)
	ret				#! on: unfenced-return
function wrong_slot
	shlq	$0, 8(%rsp)
	lfence
	ret				#! on: unfenced-return
function interrupted
	shlq	$0, (%rsp)
	lfence
	pop	%rax
	ret				#! on: unfenced-return
function entered_halfway
	lfence
	jz	1f
	shlq	$0, (%rsp)
1:	lfence
	ret				#! on: unfenced-return

function standard
	shlq	$0, (%rsp)
	lfence
	ret
	int3
function with_prefix
	shlq	$0, (%rsp)
	lfence
	rep ret
function popping
	shlq	$0, (%rsp)
	lfence
	ret	$8
function gnu_as_or
	orq	$0, (%rsp)
	lfence
	ret
function gnu_as_not
	notq	(%rsp)
	notq	(%rsp)
	lfence
	ret
function clang
	pop	%rcx
	lfence
	jmp	*%rcx
function interrupt_handler
	iretq

function retpoline
	call	2f
1:	pause
	lfence
	jmp	1b
2:	mov	%rax, (%rsp)
	shlq	$0, (%rsp)
	lfence
	ret

function indirect
	call	*%rax			#! unsafe-target
	lfence
	mov	%rsi, %rdi
	call	*%rax
	incb	(%rax)			#! off: unsafe-address
	lfence
	call	*%rax
	lfence
	notrack jmp *%rax

function half_of_the_slot
	shll	$0, (%rsp)
	lfence
	ret				#! on: unfenced-return
function half_of_the_address
	shlq	$0, (%esp)
	lfence
	ret				#! on: unfenced-return
function inverted_once
	notq	(%rsp)
	lfence
	ret				#! on: unfenced-return
function inverted_and_shifted
	notq	(%rsp)
	shlq	$0, (%rsp)
	lfence
	ret				#! on: unfenced-return
function far
	shlq	$0, (%rsp)
	lfence
	lretq				#! on: unfenced-return
function narrow
	shlq	$0, (%rsp)
	lfence
	retw				#! on: unfenced-return
