# run slh: --level=slh
# also linked
# The forms that spare a wait: forks, masks within a check, and an index for a
# tag.
	.include "macros.inc"
	.include "poison.inc"

	.macro fork first, second, target, ones=.Lones(%rip)
	mov	%r11, %rcx
	cmov\first \ones, %rcx
	cmov\second \ones, %r11
	test	%r11, %r11
	je	\target
	.endm

	.macro use_poison
	mov	(%rsp), %rax
	or	%r11, %rax
	incb	(%rax)
	.endm

	start	forks
	cmp	(%rdi), %eax
	fork	b, ae, 1f
	mov	%rcx, %r11
	use_poison
1:	use_poison
	done

	start	forks_on_one_condition
	cmp	(%rdi), %eax
	fork	b, b, 1f		#! unsafe-condition
	mov	%rcx, %r11
1:	done

	start	forks_with_half_the_ones
	cmp	(%rdi), %eax
	fork	b, ae, 1f, .Lhalf(%rip)	#! unsafe-condition
	mov	%rcx, %r11
1:	done

	start	forks_a_stale_poison
	jz	2f
2:	cmp	(%rdi), %eax
	fork	b, ae, 1f		#! unsafe-condition
	mov	%rcx, %r11
1:	done

	start	enters_the_end_of_a_fork
	jz	2f
	update	z
	cmp	(%rdi), %eax
	fork	b, ae, 1f
2:	mov	%rcx, %r11
	or	%r11, %rdi		#! stray-poison
1:	done

function masks_within_a_check
	check
	cmovne	.Lones(%rip), %rdi
	mov	8(%rdi), %rax
	incb	(%rax)
	incb	(%rsi)			#! unsafe-address
	done

function masks_on_the_wrong_flags
	check
	cmove	.Lones(%rip), %rdi
	incb	(%rdi)			#! unsafe-address
	done

function enters_the_masks_of_a_check
	check
1:	cmovne	.Lones(%rip), %rdi	#! stray-poison
	lfence
	dec	%ecx
	jnz	1b
	done

# A table of two cases.  BETWEEN comes between its load and its tag.
	.macro switch name, between=nop, tag=%rdi
	start	\name
	lea	.L\name(%rip), %rdx
	movslq	(%rdx,%rdi,4), %rax
	or	%r11, %rax
	\between
	add	%rdx, %rax
	or	\tag, %r11
	.endm

	.macro cases name, first, second
	.pushsection .rodata
.L\name: .long	\first - .L\name, \second - .L\name
	.popsection
	.endm

	.macro case index
	sub	$\index, %r11
	update	ne
	.endm

	switch	by_index
	jmp	*%rax
	cases	by_index, 1f, 2f
1:	case	0
	use_poison
	done
2:	case	1
	use_poison
	done

	switch	checks_another_index
	jmp	*%rax			#! no-poison
	cases	checks_another_index, 1f, 2f
1:	case	1
	or	%r11, %rdi		#! stray-poison
	done
2:	done

	switch	two_entries_for_one_check
	jmp	*%rax			#! no-poison
	cases	two_entries_for_one_check, 1f, 1f
1:	case	0
	or	%r11, %rdi		#! stray-poison
	done

	switch	tags_another_register, tag=%rsi
	jmp	*%rax			#! no-poison
	cases	tags_another_register, 1f, 2f
1:	case	0
	done
2:	done

	switch	changes_its_index, "inc %rdi"
	jmp	*%rax			#! no-poison
	cases	changes_its_index, 1f, 2f
1:	case	0
	done
2:	done

	switch	falls_into_a_case
	jmp	*%rax
	cases	falls_into_a_case, 1f, 2f
1:	case	0
2:	case	1
	or	%r11, %rdi		#! stray-poison
	done

	switch	checks_its_index_late
	jmp	*%rax
	cases	checks_its_index_late, 1f, 2f
1:	lfence
	case	1
	or	%r11, %rdi		#! stray-poison
2:	done
