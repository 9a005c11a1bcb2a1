# run flow: --level=flow
# run full: --level=full
# also linked
# With no such table a thunk is a function like any other.
	.include "patch.inc"

function plain_return
	jmp	__x86_return_thunk

function fenced_return
	shlq	$0, (%rsp)
	lfence
	jmp	__x86_return_thunk

function __x86_return_thunk
	ret				#! unfenced-return
