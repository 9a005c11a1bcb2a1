# run slh: --level=slh
# Rule P6 on the less usual ways out of a function.
	.include "macros.inc"
	.include "poison.inc"

start through_a_mixed_table
	lea	.Lmixed(%rip), %rcx
	mov	(%rcx,%rsi,8), %rcx
	or	%r11, %rcx
	test	%edi, %edi
	jz	.Lown
	jmp	*%rcx			#! no-poison
.Lown:	done

start from_a_frame
	test	%edi, %edi
	jz	1f
	lea	1f(%rip), %rax
	push	%rax
	jmp	*%rsi			#! no-poison
1:	done

# Both targets check the tag, so each knows if the jump was meant for the other.
start switch_to_an_entry
	lea	.Lcases(%rip), %rcx
	movslq	(%rcx,%rsi,4), %rax
	or	%r11, %rax
	add	%rcx, %rax
	or	%rax, %r11
	jmp	*%rax
.Lcase:	done

function entry_that_takes_no_tag
	xor	%r11d, %r11d
	mov	(%rsp), %rax
	or	%r11, %rax
	incb	(%rax)			#! unsafe-address
	done

start into_padding
	test	%edi, %edi
	jz	1f			#! no-poison
	done
	.size	into_padding, . - into_padding
	nop
1:	nop

function checks
	check
	mov	(%rsp), %rax
	or	%r11, %rax
	incb	(%rax)
	done

# A mask with 0 leaves the target as it is.
start constant_entry
	movslq	.Lconstant(%rip), %rax
	or	%r11, %rax
	lea	.Lconstant(%rip), %rcx
	add	%rcx, %rax
	or	%rax, %r11
	jmp	*%rax
.Lonly:	done

	.section .rodata
.Lcases:	.long	.Lcase - .Lcases, entry_that_takes_no_tag - .Lcases
	.long	0x7fffffff
.Lconstant:	.long	.Lonly - .Lconstant
	.section .data.rel.ro, "aw"
.Lmixed:	.quad	.Lown, checks
