# run lvi: --level=lvi
# also linked
# What a table holds can be reached in other ways than the likeliest.
	.include "macros.inc"

function direct_caller
	lfence
	call	right_behind
	done

# Its table could as well mean a case that cannot happen.
function ends_where_its_table_leads
	lfence
	lea	.Lhandlers(%rip), %rcx
	mov	(%rcx,%rsi,8), %rcx
	lfence
	mov	(%rdi), %rdi
	jmp	*%rcx
function right_behind
	incb	(%rdi)			#! unsafe-address
	done

function pointer_beside_a_table
	lfence
	test	%eax, %eax
	js	1f
	lea	.Lcases(%rip), %rcx
	mov	(%rcx,%rsi,8), %rcx
	lfence
	jmp	*%rcx
1:	pop	%rdi
	lfence
	mov	(%rdi), %rdi
	push	%rdi
	jmp	*%r8
.Lcase:	incb	(%rdi)			#! unsafe-address
	done

# The jump may leave with a deeper stack than it came with.
function table_of_a_label_and_a_function
	push	%rbx
	lfence
	lea	.Lmixed(%rip), %rcx
	mov	(%rcx,%rsi,8), %rcx
	lfence
	inc	%eax
	jmp	*%rcx			#! unfenced-indirect
.Lown:	done

function stepped_by_a_string_instruction
	lea	1f(%rip), %rsi
	lodsb
	lfence
	jmp	*%rsi			#! unknown-target
1:	lfence
	done

function jumps_ahead_of_a_local_function
	lfence
	test	%eax, %eax
	js	1f
	call	behind_padding
	done
1:	mov	(%rdi), %rdi
	jmp	2f
	done
	.size	jumps_ahead_of_a_local_function, . - jumps_ahead_of_a_local_function
	nop
2:	nop
function behind_padding
	incb	(%rdi)			#! unsafe-address
	done

	.section .data.rel.ro, "aw"
.Lhandlers:	.quad	right_behind
.Lcases:	.quad	.Lcase
.Lmixed:	.quad	.Lown, direct_caller
