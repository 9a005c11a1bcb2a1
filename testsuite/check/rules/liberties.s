# What needs no guard: constants across an edge, a call with a safe target, and
# the arguments of a function whose callers are all in sight.
# run flow: --level=flow
# run off: --level=flow --cfi=off
# run full: --level=full
	.include "macros.inc"

	.macro	exported name
	.globl	\name
	function \name
	.endm

exported counter
	xor	%ecx, %ecx
	lea	table(%rip), %rdx
1:	incb	(%rdx,%rcx)		#! off: unsafe-address #! full: unfenced-access
	inc	%rcx
	cmp	$16, %rcx
	jne	1b			#! off: unsafe-condition #! full: unfenced-branch
	done

exported mixed_with_an_argument
	lfence
	lea	8(%rdi), %rdx
	jz	1f
1:	incb	(%rdx)			#! unsafe-address
	done

exported constant_on_one_path
	lfence
	lea	table(%rip), %rdx
	jz	1f
	mov	%rdi, %rdx
1:	lfence
	jz	1f
1:	incb	(%rdx)			#! unsafe-address
	done

exported half_constant
	lfence
	mov	$1, %di
	jz	1f
1:	incb	(%rdi)			#! unsafe-address
	done

exported chosen_by_a_secret
	xor	%ecx, %ecx
	test	%rdi, %rdi
	setz	%cl
	lfence
	jz	1f
1:	incb	(%rcx)			#! unsafe-address
	done

exported carried_into
	xor	%ecx, %ecx
	cmp	%rsi, %rdi
	adc	$0, %ecx
	lfence
	jz	1f
1:	incb	(%rcx)			#! unsafe-address
	done

exported counted_by_the_clock
	rdtsc
	lfence
	jz	1f
1:	incb	(%rax)			#! unsafe-address
	done

exported kept_over_a_call
	lea	table(%rip), %rbx
	call	counter
	incb	(%rbx)			#! unsafe-address
	done

exported safe_target
	lfence
	mov	(%rsi), %rsi
	call	*%rdi			#! full: unfenced-indirect
	done

function trusts_all
	incb	(%rdi)			#! off: unsafe-address #! full: unfenced-access
	done

function trusts_one_too_many
	incb	(%rdi)			#! unsafe-address
	done

function trusts_a_jump
	incb	(%rdi)			#! unsafe-address
	done

function is_held
	incb	(%rdi)			#! unsafe-address
	done

exported is_exported
	incb	(%rdi)			#! unsafe-address
	done

exported calls_them
	.irp	callee, trusts_all, trusts_one_too_many, trusts_a_jump, is_held, is_exported, is_run_into
	lfence
	call	\callee
	.endr
	lfence
	jz	trusts_a_jump
	call	trusts_one_too_many

function is_run_into
	incb	(%rdi)			#! unsafe-address
	done

	.data
table:	.quad	is_held, 0
