# run lvi: --level=lvi
# run flow: --level=flow
# also linked
# The sites that have no replacement.
	.include "patch.inc"

function callee
	return

function nop_may_jump
	jump_label ".nops 5", .Lyes
	done
	lfence
.Lyes:	incb	(%rdi)			#! unsafe-address
	done

function jump_may_fall_through
	jump_label "jmp .Laway", .Laway
	incb	(%rdi)			#! unsafe-address
.Laway:	done

function neither_way_is_predicted
	lfence
	jump_label ".nops 2", .Ltarget
	incb	(%rdi)
	done
.Ltarget:
	incb	(%rdi)
	done

function call_may_be_a_nop
	nop
	static_call call callee
	incb	(%rdi)			#! unsafe-address
	call	callee
	incb	(%rdi)			#! flow: unsafe-address
	done

function tail_call_may_return
	static_call jmp callee		#! patch-site

function fenced_tail_call
	shlq	$0, (%rsp)
	lfence
	static_call jmp callee

function call_with_a_length
	lfence
	sized_call call *key(%rip)	#! patch-site
	lfence
	mov	(%rdi), %rdi
	lfence
	mov	(%rdi), %rsi
	sized_call call *%rdi; nop
	incb	(%rsi)			#! unsafe-address
	done

function stub_that_jumps
	{disp32} jmp callee
	ud1	%esp, %ecx
	.size	stub_that_jumps, 8

function stub_that_returns
	ret				#! patch-site
	int3
	.nops	3
	ud1	%esp, %ecx
	.size	stub_that_returns, 8

# These tables only look like lists of sites.
function just_a_jump
	jmp	callee

function switch
	lfence
	lea	.Lcases(%rip), %rax
	mov	(%rax,%rdi,8), %rax
	lfence
	jmp	*%rax
.Lone:	jmp	callee
.Ltwo:	jmp	just_a_jump

	.section .constructors, "a"
	.long	just_a_jump - .
	.section .cases, "aw"
.Lcases: .quad	.Lone, .Ltwo
