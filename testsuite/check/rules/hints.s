# run recorded:
# also linked
# The hints of the record.  A true one spares a guess, and a false one hides
# nothing that the code shows.
	.include "macros.inc"

	.macro return
	shlq	$0, (%rsp)
	lfence
	ret
	.endm

# Goes to an entry of TABLE with %rsi safe, or to the pointer in %rdx with %rsi
# freshly loaded.
	.macro switch_or_leave table, end
	lfence
	test	%ecx, %ecx
	jz	1f
	mov	(%rsi), %rsi
	jmp	*%rdx
1:	lea	\table(%rip), %rax
	mov	(%rax,%rdi,8), %rax
	lfence
	jmp	*%rax
\end:
	.endm

# Goes to an entry of TABLE with %rsi freshly loaded.
	.macro unsafe_switch table, end
	lfence
	lea	\table(%rip), %rcx
	movslq	(%rcx,%rdi,4), %rax
	add	%rcx, %rax
	lfence
	mov	(%rsi), %rsi
	jmp	*%rax
\end:
	.endm

function table_of_its_jump_alone
	switch_or_leave .Lprivate, .Lprivate_jump
.Lprivate_case:
	incb	(%rsi)
	done

function table_that_is_exported
	switch_or_leave .Lshared, .Lshared_jump
.Lshared_case:
	incb	(%rsi)			#! unsafe-address
	done

function table_that_can_be_written
	switch_or_leave .Lwritable, .Lwritable_jump
.Lwritable_case:
	incb	(%rsi)			#! unsafe-address
	done

function table_that_gives_an_entry_away
	lea	.Lcopied(%rip), %rax
	lfence
	mov	(%rax,%rdi,8), %rax
	mov	%rax, (%r8)
	switch_or_leave .Lcopied, .Lcopied_jump
.Lcopied_case:
	incb	(%rsi)			#! unsafe-address
	done

function table_stated_too_short
	unsafe_switch .Lshort, .Lshort_jump
.Lfirst:
	lfence
.Lleft_out:
	incb	(%rsi)			#! unsafe-address
	done

function another_table_stated
	unsafe_switch .Lreal, .Lreal_jump
.Ldecoy_case:
	lfence
.Lreal_case:
	incb	(%rsi)			#! unsafe-address
	done

# The rest of the table still gets its edges, and so no unknown predecessor.
function constant_entry
	lfence
	movslq	.Lconstant(%rip), %rax
	lea	.Lconstant(%rip), %rcx
	add	%rcx, %rax
	lfence
	jmp	*%rax
.Lconstant_jump:
.Ltaken:
	done
.Lnot_taken:
	incb	(%rsi)
	done

function label_that_one_word_holds
	lfence
.Lheld:	incb	(%rdi)			#! unsafe-address
	done

function guarded_pointer
	lfence
	mov	(%rdi), %rdx
	rol	$17, %rdx
	xor	%fs:48, %rdx
	mov	8(%rdi), %rsp
	lfence
	jmp	*%rdx

function sum_beside_a_label
	push	%rbx
	lfence
	mov	(%rdi), %rdx
	add	%rsi, %rdx
	lfence
	jmp	*%rdx			#! unknown-target
.Lno_tail_call:
.Lbeside:
	done

function entry_plus_anything
	lea	guarded_pointer(%rip), %rdi
	add	%rsi, %rdi
	call	stops			#! unknown-target
	done

function data_behind_calls
	lfence
	test	%edi, %edi
	jz	1f
	js	2f
	call	stops
.Lword1:
	.long	-1
1:	call	comes_back		#! runs-into-data
.Lword2:
	.long	-1
2:	call	steps_over
.Lword3:
	.long	-1
.Lbehind:
	incb	(%rdi)			#! unsafe-address
	call	steps_too_far
.Lword4:
	.long	-1
.Lword4_end:
	inc	%rax
	done

function stops
	done

function comes_back
	jmp	returns

function steps_over
	addq	$4, (%rsp)
	return

function steps_too_far
	addq	$5, (%rsp)
	shlq	$0, (%rsp)
	lfence
	ret				#! unknown-target

function returns
	return
.Lend:

	.macro table_hints start
	table_hint \start, .Lprivate_jump, .Lprivate, 1, 8, 0
	table_hint \start, .Lshared_jump, .Lshared, 1, 8, 0
	table_hint \start, .Lwritable_jump, .Lwritable, 1, 8, 0
	table_hint \start, .Lcopied_jump, .Lcopied, 1, 8, 0
	table_hint \start, .Lshort_jump, .Lshort, 1, 4, 1
	table_hint \start, .Lreal_jump, .Ldecoy, 1, 4, 1
	table_hint \start, .Lconstant_jump, .Lconstant, 2, 4, 1
	.endm

	.set	record_format, 3
	.set	has_hints, 2
	record	table_of_its_jump_alone, data_behind_calls, 1, 1, 0, test, .Lheld, .Lheld, 136, .Lbeside, .Lbeside, 136, .Lno_tail_call, .Lno_tail_call, 138
	.set	has_hints, 1
	record	data_behind_calls, .Lend, 1, 1, 0, test, .Lword1, .Lword1+4, 0, .Lword1, .Lword1, 139, .Lword2, .Lword2+4, 0, .Lword2, .Lword2, 139, .Lword3, .Lbehind, 0, .Lword3, .Lword3, 139, .Lword4, .Lword4_end, 0, .Lword4, .Lword4, 139

	.section .rodata
.Lshort:	.long	.Lfirst - .Lshort, .Lleft_out - .Lshort
.Ldecoy:	.long	.Ldecoy_case - .Ldecoy
.Lconstant:	.long	.Ltaken - .Lconstant, .Lnot_taken - .Lconstant
.Lreal:		.long	.Lreal_case - .Lreal
	.byte	1
	.long	.Lheld - .

	.section .data.rel.ro, "aw"
.Lprivate:	.quad	.Lprivate_case
.Lcopied:	.quad	.Lcopied_case
	.globl	shared
shared:
.Lshared:	.quad	.Lshared_case

	.data
.Lwritable:	.quad	.Lwritable_case
