# run lvi: --level=lvi
# The operands of system, enclave, virtualisation and masked instructions.
	.include "macros.inc"

# Runs INSTRUCTION with only REGISTER unsafe.
	.macro with register, instruction:vararg
	lfence
	mov	(%rsp), %\register
	\instruction
	.endm

function enclave
	with	rbx, nop
	enclu				#! unsafe-operand
	with	rdx, nop
	encls				#! unsafe-operand
	with	rcx, nop
	enclv				#! unsafe-operand
	with	rsi, enclu
	incb	(%r12)			#! unsafe-address
	lfence
	encls
	incb	(%rsi)
	jz	1f			#! unsafe-condition
1:	done

function hypercalls
	with	rax, vmcall
	incb	(%rbx)			#! unsafe-address
	with	rax, vmmcall
	incb	(%r9)			#! unsafe-address
	with	rcx, tdcall
	incb	(%r15)			#! unsafe-address
	with	rdi, syscall
	incb	(%rbx)
	done

function privileged
	with	rdx, nop
	wrmsr				#! unsafe-operand
	with	rcx, nop
	rdmsr				#! unsafe-operand
	lfence
	rdmsr
	incb	(%rax)			#! unsafe-address
	with	rax, nop
	mov	%rax, %cr3		#! unsafe-operand
	mov	%eax, %fs		#! unsafe-operand
	invlpga				#! unsafe-operand
	pvalidate			#! unsafe-operand
	with	rcx, nop
	vmfunc				#! unsafe-operand
	invpcid	(%rsp), %rcx		#! unsafe-operand
	with	rdx, nop
	out	%al, %dx		#! unsafe-operand
	xsave	(%rsp)			#! unsafe-operand
	getsec				#! unsafe-operand
	lfence
	vmread	%rax, %rbx
	incb	(%rbx)			#! unsafe-address
	with	rdx, nop
	repz; rdpru			#! unsafe-operand
	with	r8, nop
	seamops				#! unsafe-operand
	with	rdi, nop
	llwpcb	%rdi			#! unsafe-operand
	with	rcx, nop
	sysretq				#! unsafe-operand

function harmless
	rdtsc
	incb	(%rax)
	xgetbv
	xor	%ecx, %ecx
	rdpmc
	incb	(%rdx)
	mov	%cr2, %rbx
	incb	(%rbx)
	done

function masks
	lfence
	vmovdqu	(%rsi), %ymm1
	kmovw	(%rsi), %k1
	vpmaskmovd %ymm0, %ymm1, (%rdi)	#! unsafe-address
	vpmaskmovd %ymm1, %ymm0, (%rdi)
	vmaskmovps (%rdi), %ymm1, %ymm2	#! unsafe-address
	maskmovdqu %xmm1, %xmm0		#! unsafe-address
	maskmovdqu %xmm0, %xmm1
	vmovdqu8 %zmm0, (%rdi){%k1}	#! unsafe-address
	vpaddd	(%rdi), %zmm0, %zmm3{%k1}	#! unsafe-address
	vpcompressd %zmm0, (%rdi){%k1}	#! unsafe-address
	vpaddd	%zmm0, %zmm0, %zmm3{%k1}
	vpaddd	(%rdi), %zmm0, %zmm3{%k2}
	done
