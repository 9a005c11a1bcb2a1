# run lvi: --level=lvi
# run flow: --level=flow
# also linked
# Every variant of an alternative is checked in its site.
	.include "patch.inc"

function barrier_patched_out
	lfence
	mov	(%rdi), %rax
	alternative "lfence", ""
	mov	(%rax), %eax		#! unsafe-address
	done

function barrier_patched_in
	alternative "", "lfence"
	mov	(%rdi), %eax		#! unsafe-address
	done

function barrier_in_each
	alternative "lfence", "cpuid", "nop; lfence"
	mov	(%rdi), %eax
	done

function barrier_in_all_but_one
	alternative "lfence", "lfence", "nop"
	mov	(%rdi), %eax		#! unsafe-address
	done

function fenced_ahead
	lfence
	alternative "prefetcht0 (%rdi)", "prefetchw (%rdi)"
	return

function only_the_replacement_needs_it
	alternative "", "prefetchw (%rdi)"	#! patch-site
	done

function only_the_original_needs_it
	alternative "incb (%rdi)", ""	#! patch-site
	done

function replacement_loads
	lfence
	alternative "xor %eax, %eax", "mov (%rdi), %rax"
	incb	(%rax)			#! unsafe-address
	done

function load_and_use_in_one_variant
	lfence
	alternative "", "mov (%rdi), %rax; incb (%rax)"	#! patch-site
	done

function load_and_use_in_two_variants
	lfence
	alternative "mov (%rdi), %rax", "incb (%rax)"
	done

function replacement_jumps_over_the_fence
	alternative "", "jmp .Lbehind"
	lfence
.Lbehind:
	incb	(%rdi)			#! unsafe-address
	done

function jump_patched_out
	alternative "jmp 1f", ""
	incb	(%rdi)			#! unsafe-address
1:	done

function jumps_in_each
	alternative "jmp .Lone", "jmp .Lother"
.Lone:	done
.Lother:
	lfence
	incb	(%rdi)
	done

function loop_in_replacement
	lfence
	alternative "", "1: dec %ecx; jnz 1b"	#! flow: patch-site
	done

function jump_to_end_of_replacement
	lfence
	alternative "", "test %ecx, %ecx; jz 1f; lfence; 1:"
	incb	(%rdi)			#! flow: unsafe-address
	done

function mask_patched_out
	lfence
	test	%ecx, %ecx
	jz	1f
	alternative "cmovz %rsp, %rdi", ""
	incb	(%rdi)			#! flow: unsafe-address
1:	done

function return_in_replacement
	alternative "", "ret"		#! patch-site
	done

function fenced_return_in_replacement
	alternative "", "return"
	done

function call_in_each
	alternative "call fenced_ahead", "call barrier_in_each"
	incb	(%rdi)			#! flow: unsafe-address
	done

function call_filled_in_at_boot
	alternative "call fenced_ahead", "call ."
	incb	(%rdi)			#! unsafe-address
	done

function indirect_call_in_replacement
	lfence
	alternative "", "call *%rax"
	mov	(%rsp), %rax
	alternative "", "call *%rax"	#! patch-site
	done

function stack_switched_in_replacement
	lfence
	alternative "", "mov (%rdi), %rsp"
	call	fenced_ahead		#! unsafe-stack
	done

function jump_into_a_site
	jmp	.Linside		#! unknown-target
	alternative "nop; .Linside: nop", "xor %eax, %eax"
	done

function jump_to_a_site
	lfence
	jmp	1f
	done
1:	alternative "", "mov (%rdi), %rax; incb (%rax)"	#! patch-site
	done
