# run on: --level=flow
# run off: --level=flow --cfi=off
# run full: --level=full
# A branch to a thunk that the object does not define may be rewritten.
	.include "macros.inc"

function bare_return
	jmp	__x86_return_thunk	#! on: unfenced-return #! full: unfenced-return

function fenced_return
	shlq	$0, (%rsp)
	lfence
	jmp	__x86_return_thunk

function conditional_return
	lfence
	jz	__x86_return_thunk	#! on: unfenced-return #! full: unfenced-return
	done

function fenced_calls
	lfence
	call	__x86_indirect_thunk_rax
	lfence
	cs call	__x86_indirect_thunk_r11
	lfence
	jmp	__x86_indirect_thunk_rdx

function unsafe_target
	lfence
	mov	(%rdi), %r11
	cs call	__x86_indirect_thunk_r11	#! unsafe-target
	done

function unsafe_tail_call
	jmp	__x86_indirect_thunk_rsi	#! unsafe-target

function another_name
	jmp	__x86_indirect_thunk_array
