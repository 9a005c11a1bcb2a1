# SPDX-License-Identifier: 0BSD
# Disables speculative store bypass as a program starts or a library is loaded.
# The plugin hardens this text and adds it to each object that has hosted code
# in a poison mode, and the linker keeps one copy.  doc/store-bypass.md says
# what it does.
#
# It may run before the C library is ready, or with none, so it calls nothing.
# It leaves %rsp alone, and so needs no unwind information.

	.pushsection .text.__seses_store_bypass, "axG", @progbits, __seses_store_bypass, comdat

# The constructor.  musl passes it no arguments, so it finds the environment.
	.weakref .Lssb_environ, __environ
	.weak	__seses_store_bypass
	.hidden	__seses_store_bypass
	.type	__seses_store_bypass, @function
__seses_store_bypass:
.Lssb_constructor:
	endbr64
	movq	.Lssb_environ@GOTPCREL(%rip), %rdx
	testq	%rdx, %rdx
	jz	1f
	movq	(%rdx), %rdx
1:	jmp	.Lssb_disable
	.size	__seses_store_bypass, . - __seses_store_bypass

# For .preinit_array, whose functions get the environment as a third argument.
	.weak	__seses_store_bypass_early
	.hidden	__seses_store_bypass_early
	.type	__seses_store_bypass_early, @function
__seses_store_bypass_early:
.Lssb_disable:
	endbr64
	cmpb	$0, .Lssb_has_run(%rip)
	jne	.Lssb_return
	movb	$1, .Lssb_has_run(%rip)
	movq	%rdx, %r9

	# prctl (PR_GET_SPECULATION_CTRL, PR_SPEC_STORE_BYPASS, 0, 0, 0)
	movl	$52, %edi
	xorl	%esi, %esi
	xorl	%edx, %edx
	xorl	%r10d, %r10d
	xorl	%r8d, %r8d
	movl	$157, %eax
	syscall
	testl	$~4, %eax		# Not affected, or disabled for all.
	jz	.Lssb_return
	js	1f
	movl	%eax, .Lssb_former_state(%rip)
	movl	$53, %edi		# PR_SET_SPECULATION_CTRL
	movl	$4, %edx		# PR_SPEC_DISABLE
	movl	$157, %eax
	syscall
1:	movl	%eax, .Lssb_error(%rip)

	# Count the threads as seses_is_only_thread_ in <seses.h> does.
	leaq	.Lssb_tasks(%rip), %rdi
	leaq	.Lssb_stat(%rip), %rsi
	movl	$4, %eax		# stat
	syscall
	testl	%eax, %eax
	jnz	1f
	movl	.Lssb_stat+16(%rip), %eax	# st_nlink
	subl	$3, %eax
	jmp	2f
1:	movl	$0x10000, %edi		# CLONE_THREAD
	movl	$272, %eax		# unshare
	syscall
2:	testl	%eax, %eax
	jnz	.Lssb_has_threads
	cmpl	$0, .Lssb_error(%rip)
	je	.Lssb_return
	jmp	.Lssb_seek_way_out

	# A shared library has a dynamic section with no DT_DEBUG.
	.weak	_DYNAMIC
	.hidden	_DYNAMIC
.Lssb_has_threads:
	leaq	_DYNAMIC(%rip), %rdi
	testq	%rdi, %rdi
	jz	.Lssb_seek_way_out
1:	movq	(%rdi), %rax
	addq	$16, %rdi
	cmpq	$21, %rax
	je	.Lssb_seek_way_out
	testq	%rax, %rax
	jnz	1b
	movb	$1, .Lssb_goes_on(%rip)
	testb	$12, .Lssb_former_state(%rip)	# The host has seen to it.
	jnz	.Lssb_return

.Lssb_seek_way_out:
	testq	%r9, %r9
	jz	.Lssb_complain
1:	movq	(%r9), %rdi
	addq	$8, %r9
	testq	%rdi, %rdi
	jz	.Lssb_complain
	leaq	.Lssb_way_out(%rip), %rsi
2:	movzbl	(%rsi), %eax
	cmpb	%al, (%rdi)
	jne	1b
	incq	%rsi
	incq	%rdi
	testl	%eax, %eax
	jnz	2b

	# The environment is not to be trusted if the real and effective IDs
	# differ, or if the process cannot dump core, as with file capabilities.
	movl	$102, %eax		# getuid
	syscall
	movl	%eax, %r9d
	movl	$107, %eax		# geteuid
	syscall
	cmpl	%eax, %r9d
	jne	.Lssb_complain
	movl	$104, %eax		# getgid
	syscall
	movl	%eax, %r9d
	movl	$108, %eax		# getegid
	syscall
	cmpl	%eax, %r9d
	jne	.Lssb_complain
	movl	$3, %edi		# PR_GET_DUMPABLE
	movl	$157, %eax
	syscall
	testl	$~2, %eax		# 1, or a sandbox forbids all of prctl.
	jnz	.Lssb_return

.Lssb_complain:
	leaq	.Lssb_warning(%rip), %rsi
	cmpb	$0, .Lssb_goes_on(%rip)
	jne	1f
	movl	.Lssb_error(%rip), %eax
	leaq	.Lssb_threads(%rip), %rsi
	testl	%eax, %eax
	jz	1f
	leaq	.Lssb_no_control(%rip), %rsi
	cmpl	$-6, %eax		# ENXIO
	je	1f
	leaq	.Lssb_refused(%rip), %rsi
1:	xorl	%edx, %edx
2:	incl	%edx
	cmpb	$10, -1(%rsi,%rdx)
	jne	2b
	movl	$2, %edi
	movl	$1, %eax		# write
	syscall
	cmpb	$0, .Lssb_goes_on(%rip)
	jne	.Lssb_return
	movl	$127, %edi		# As from the dynamic loader.
	movl	$231, %eax		# exit_group
	syscall
	ud2
.Lssb_return:
	ret
	.size	__seses_store_bypass_early, . - __seses_store_bypass_early
	.popsection

	.pushsection .rodata.__seses_store_bypass, "aG", @progbits, __seses_store_bypass, comdat
.Lssb_tasks:
	.string	"/proc/self/task"
.Lssb_way_out:
	.string	"SESES_ALLOW_STORE_BYPASS=1"
.Lssb_no_control:
	.ascii	"seses: cannot disable store bypass: the kernel or the CPU offers no control of it"
	.ascii	"; to run without that protection, set SESES_ALLOW_STORE_BYPASS=1 (ignored under setuid)\n"
.Lssb_refused:
	.ascii	"seses: cannot disable store bypass: the kernel or a sandbox refused prctl"
	.ascii	"; to run without that protection, set SESES_ALLOW_STORE_BYPASS=1 (ignored under setuid)\n"
.Lssb_threads:
	.ascii	"seses: cannot disable store bypass: other threads are running, or cannot be counted"
	.ascii	"; to run without that protection, set SESES_ALLOW_STORE_BYPASS=1 (ignored under setuid)\n"
.Lssb_warning:
	.ascii	"seses: warning: a library cannot disable store bypass in threads that are already running"
	.ascii	"; load it with LD_PRELOAD, or set SESES_ALLOW_STORE_BYPASS=1 to accept that\n"
	.popsection

	.pushsection .bss.__seses_store_bypass, "awG", @nobits, __seses_store_bypass, comdat
	.balign	8
.Lssb_stat:
	.zero	144
.Lssb_former_state:
	.zero	4
.Lssb_error:
	.zero	4
.Lssb_has_run:
	.zero	1
.Lssb_goes_on:
	.zero	1
	.popsection

	.pushsection .init_array.00000, "awG", @init_array, __seses_store_bypass, comdat
	.balign	8
	.quad	.Lssb_constructor
	.popsection

# This tells seses-check of the constructor.
	.pushsection .note.seses.store_bypass, "aG", @note, __seses_store_bypass, comdat
	.balign	4
	.long	6, 4, 1
	.string	"seses"
	.balign	4
	.long	.Lssb_constructor - .
	.popsection
