# run lvi: --level=lvi
# run flow: --level=flow
# Rules 6 to 9: calls, the edges of jumps, the frame pointer and masks.
	.include "macros.inc"

function after_a_call
	lfence
	call	elsewhere
	incb	(%rsp)
	incb	(%rbx)			#! flow: unsafe-address
	done

function both_edges
	lfence
	jz	1f
	incb	(%rdi)			#! flow: unsafe-address
	done
1:	incb	(%rdi)			#! flow: unsafe-address
	lfence
	jmp	1f
1:	incb	(%rdi)
	done

function frame_pointer
	mov	%rsp, %rbp
	lfence
	jz	1f
1:	incb	(%rbp)
	call	elsewhere
	incb	(%rbp)			#! flow: unsafe-address
	lfence
	jz	1f
1:	incb	(%rbp)
	done

function frame_pointer_on_one_path
	mov	%rsp, %rbp
	lfence
	jz	1f
	lea	8(%rdi), %rbp
1:	lfence
	jz	1f
1:	incb	(%rbp)			#! flow: unsafe-address
	done

function counted_loop
	lfence
	jmp	2f
	.p2align 5
1:	cmove	%rsp, %rsi
	cmovz	%rsp, %rdx
2:	add	(%rsi), %rax
	add	$8, %rsi
	cmp	%rdx, %rsi
	jne	1b
	.p2align 5
	cmovne	%rsp, %rdi
	mov	%rax, (%rdi)		#! flow: unsafe-address
	done

function mask_after_padding
	lfence
	jb	1f
	.p2align 5
	cmovb	%rsp, %rdi
	mov	%rax, (%rdi)
1:	done

function bad_masks
	lfence
	jb	1f
	cmovae	%rsp, %rdi
	incb	(%rdi)			#! flow: unsafe-address
	lfence
	jb	1f
	cmovb	%esp, %edi
	incb	(%rdi)			#! flow: unsafe-address
	lfence
	jb	1f
	cmovb	%rax, %rdi
	incb	(%rdi)			#! flow: unsafe-address
	lfence
	jb	1f
	mov	%rax, %rbx
	cmovb	%rsp, %rdi
	incb	(%rdi)			#! flow: unsafe-address
	lfence
	mov	(%rsi), %rdi
	jb	1f
	cmovb	%rsp, %rdi
	incb	(%rdi)			#! unsafe-address
1:	done

function mask_needs_safe_stack_pointer
	lfence
	mov	(%rsi), %rsp
	jb	1f
	cmovb	%rsp, %rdi
	incb	(%rdi)			#! unsafe-address
1:	done

function mask_belongs_to_its_edge
	lfence
	jb	1f
	lfence
	jo	1f
	done
1:	cmovae	%rsp, %rdi
	incb	(%rdi)			#! flow: unsafe-address
	done

function mask_out_of_line
	lfence
	jb	2f
	lfence
1:	incb	(%rdi)
	done
2:	cmovae	%rsp, %rdi
	jmp	1b

function call_for_own_address
	call	1f
1:	incb	(%rdi)			#! unsafe-address
	done

function local_subroutine
	lfence
	mov	(%rdi), %rdi
	call	1f
	incb	(%rdi)			#! flow: unsafe-address
	done
1:	incb	(%rdi)			#! unsafe-address
	shlq	$0, (%rsp)
	lfence
	ret

function unit_of_rsb_fill
	call	1f
	int3
1:	incb	(%rdi)			#! unsafe-address
	done

function hot
	lfence
	mov	(%rdi), %rdi
	jmp	hot.cold
	.size	hot, . - hot
function hot.cold
	incb	(%rsi)
	incb	(%rdi)			#! unsafe-address
	done

function hot_parts
	lfence
	jmp	after_a_call.cold
	lfence
	jmp	after_padding.cold
	lfence
	jmp	after_a_branch.cold
	lfence
	jmp	after_a_trap.cold
function calls_last
	call	elsewhere
function after_a_call.cold
	incb	(%rdi)			#! flow: unsafe-address
	done
function loads_last
	lfence
	mov	(%rdi), %rdi
	.size	loads_last, . - loads_last
	.nops	5
function after_padding.cold
	incb	(%rdi)			#! unsafe-address
	done
function branches_to_its_end.cold
	lfence
	mov	(%rdi), %rdi
	jz	1f
	done
1:
function after_a_branch.cold
	incb	(%rdi)			#! unsafe-address
	done
	.size	after_a_branch.cold, . - after_a_branch.cold
	.nops	5
function after_a_trap.cold
	incb	(%rdi)
	done

function reached_by_nothing
	lfence
	iretq
	incb	(%rdi)			#! unsafe-address
	done

function resumed_after_trap
	lfence
	mov	(%rsi), %rsi
	ud2
	incb	(%rdi)
	incb	(%rsi)			#! unsafe-address
	lfence
1:	incb	(%rdi)
	ud2
	jmp	1b

function label_for_another_function
	lea	1f(%rip), %rax
	lfence
1:	incb	(%rdi)			#! unsafe-address
	done

function distance_between_labels
	lea	1f(%rip), %rax
	lea	2f(%rip), %rbx
	add	%rdi, %rax
	lfence
	jmp	*%rax			#! unknown-target
1:	lfence
2:	incb	(%rdi)			#! flow: unsafe-address
	done

function large_model_tail_call
	nop
1:	lfence
	movabs	$_GLOBAL_OFFSET_TABLE_ - 1b, %r11
	lea	1b(%rip), %rax
	add	%r11, %rax
	add	%rdi, %rax
	lfence
	jmp	*%rax

function ends_without_return
	lfence
	jz	1f
	call	abort
1:	.size	ends_without_return, . - ends_without_return
