# run slh: --level=slh
# run strong: --level=slh-strong
# also linked
# Rules P1, P2, P4, P5 and P7: the poison within one function.
	.include "macros.inc"
	.include "poison.inc"

function entry
	read
	or	%r11, %rdi
	incb	(%rdi)
	incb	(%rsi)			#! unsafe-address
	done

function never_read
	or	%r11, %rdi
	incb	(%rdi)			#! unsafe-address
	sar	$63, %r11
	or	%r11, %rdi
	incb	(%rdi)			#! unsafe-address
	mov	%rsp, %r11
	sar	$62, %r11
	or	%r11, %rdi
	incb	(%rdi)			#! unsafe-address
	xor	%r11d, %r11d
	or	%r11, %rdi
	incb	(%rdi)			#! unsafe-address
	done

	start	bounds_check
	cmp	%rdx, %rcx
	jae	1f
	update	ae
	movzbl	(%rsi,%rcx), %eax	#! strong: unsafe-address
	or	%r11, %rax
	or	%r11, %rdi
	mov	(%rdi,%rax,4), %eax
	done
1:	update	b
	mov	(%rsp), %rax
	or	%r11, %rax
	jz	1f
1:	done

	.macro after_edge name, instructions:vararg
	start	\name
	jae	9f
	.irp	instruction, \instructions
	\instruction
	.endr
	mov	(%rsp), %rax
	or	%r11, %rax
	.endm

	after_edge no_update, nop
	incb	(%rax)			#! unsafe-address
	done
	after_edge inverted, "update b"
	incb	(%rax)			#! unsafe-address
	done
	after_edge other_flags, "inc %ebx", "update ae"
	incb	(%rax)			#! unsafe-address
	done
	after_edge not_all_ones, "cmovae .Lhalf(%rip), %r11"
	incb	(%rax)			#! unsafe-address
	done
	after_edge writable_ones, "cmovae writable(%rip), %r11"
	incb	(%rax)			#! unsafe-address
	done
	after_edge narrow_update, "cmovae .Lones(%rip), %r11d"
	incb	(%rax)			#! unsafe-address
	done
	after_edge overwritten, "update ae", "mov $0, %r11d"
	incb	(%rax)			#! unsafe-address
	done
	after_edge read_again, "update ae", read
	incb	(%rax)			#! unsafe-address
	done
	after_edge ones_in_a_register, "mov $-1, %r10", "cmovae %r10, %r11"
	incb	(%rax)
	done
	after_edge barrier, lfence
	incb	(%rax)
	done
	after_edge zeroed_behind_a_barrier, lfence, "xor %r11d, %r11d"
	incb	(%rax)
9:	done

	start	two_jumps
	jne	1f
	jp	1f			#! strong: unsafe-condition
	update	ne
	mov	(%rsp), %rax
	update	p
	or	%r11, %rax
	incb	(%rax)
1:	done

	start	one_path_of_two
	jz	1f
	update	z
	nop
1:	mov	(%rsp), %rax
	or	%r11, %rax
	incb	(%rax)			#! unsafe-address
	done

	start	jump_to_the_next_instruction
	jz	1f
1:	update	z
	mov	(%rsp), %rax
	or	%r11, %rax
	incb	(%rax)			#! unsafe-address
	done

	start	masked_addresses
	jz	1f
	update	z
	or	%r11, %rdi
	mov	8(%rdi), %rax
	incb	(%rax)
	mov	0x10000(%rdi), %rax
	incb	(%rax)			#! unsafe-address
	mov	%fs:(%rdi), %rax
	incb	(%rax)			#! unsafe-address
	mov	(%edi), %rax
	incb	(%rax)			#! unsafe-address
	mov	(%rsp,%rdi), %rax
	incb	(%rax)			#! unsafe-address
	or	%r11d, %esi
	mov	(%rsi), %rax
	incb	(%rax)			#! unsafe-address
	or	%r11, %rbx
	jz	1f
	update	z
	mov	(%rdi), %rax		#! strong: unsafe-address
	incb	(%rax)			#! unsafe-address
1:	done

	start	masked_ahead_of_a_barrier
	or	%r11, %rdi
	lfence
	mov	(%rdi), %rax
	incb	(%rax)
	done

	start	frame_pointer
	mov	%rsp, %rbp
	or	%r11, %rbp
	jz	1f
	incb	(%rbp)
	or	%r11, %rbp
	jz	1f			#! strong: unsafe-condition
	incb	(%rbp)			#! strong: unsafe-address
1:	done

	start	arithmetic_is_no_source
	div	%rcx
	cvttsd2si %xmm0, %rsi
	incb	(%rax,%rsi)
	done

	start	switch
	lea	.Ltable(%rip), %rdx
	movslq	(%rdx,%rdi,4), %rax
	or	%r11, %rax
	add	%rdx, %rax
	jmp	*%rax
1:	endbr64
	lea	1b(%rip), %rcx
	cmp	%rcx, %rax
	update	ne
	mov	(%rsp), %rsi
	or	%r11, %rsi
	incb	(%rsi)
	done
2:	lea	2b(%rip), %rcx
	cmp	%rcx, %rdx
	update	ne
	mov	(%rsp), %rsi
	or	%r11, %rsi
	incb	(%rsi)			#! unsafe-address
	done
3:	mov	(%rsp), %rsi
	or	%r11, %rsi
	incb	(%rsi)			#! unsafe-address
	done
	.section .rodata
.Ltable: .long	1b - .Ltable, 2b - .Ltable, 3b - .Ltable
	.data
writable: .quad	-1
