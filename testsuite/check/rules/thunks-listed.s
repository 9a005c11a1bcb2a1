# run flow: --level=flow
# run full: --level=full
# also linked
# So may a branch to a thunk of the file's own, if a table lists such branches.
	.include "patch.inc"

function bare_return
	listed	.returns, jmp __x86_return_thunk	#! unfenced-return

function fenced_return
	shlq	$0, (%rsp)
	lfence
	listed	.returns, jmp __x86_return_thunk

function calls
	lfence
	listed	.retpolines, call __x86_indirect_thunk_rax
	listed	.retpolines, call __x86_indirect_thunk_rax	#! unsafe-target
	done

function __x86_return_thunk
	return

function __x86_indirect_thunk_rax
	lfence
	jmp	*%rax
