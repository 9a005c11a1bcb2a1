/* SPDX-License-Identifier: 0BSD */
/* A module that tries what hardening could break in Linux.  */

#include <linux/jump_label.h>
#include <linux/module.h>
#include <linux/stacktrace.h>
#include <linux/static_call.h>
#include <linux/uaccess.h>

#include <asm/alternative.h>

/* QEMU emulates no CPU with this.  */
#define ABSENT_FEATURE X86_FEATURE_LWP
#include "probe.h"

/* In entry.S.  It returns its argument.  */
long leave_guest (long value);

static noinline bool
recovers_in_module (const long *address)
{
  long word;
  __get_kernel_nofault (&word, address, long, recovered);
  return false;
recovered:
  return true;
}

/* Between them these use the tables of C and assembly, and of alternatives. */
static void
probe_faults (void)
{
  char __user *unmapped = (char __user *)PAGE_SIZE;
  const long *guard_page = (const long *)VMALLOC_END;
  char block[200];
  report ("fault recovery",
          get_user (block[0], unmapped) == -EFAULT
              && put_user (0, unmapped) == -EFAULT
              && copy_from_user (block, unmapped, sizeof block) == sizeof block
              && copy_to_user (unmapped, block, sizeof block) == sizeof block
              && clear_user (unmapped, sizeof block) == sizeof block
              && strncpy_from_user (block, unmapped, sizeof block) == -EFAULT
              && copy_from_kernel_nofault (block, guard_page, 8) == -EFAULT
              && recovers_in_module (guard_page));
}

static int last_target;

static void
first_target (void)
{
  last_target = 1;
}

static void
second_target (void)
{
  last_target = 2;
}

DEFINE_STATIC_CALL (seses_hook, first_target);

/* Unhardened, this would be a tail call.  */
static noinline void
call_hook (void)
{
  static_call_cond (seses_hook) ();
}

static int
target_after_update (void (*target) (void))
{
  static_call_update (seses_hook, target);
  last_target = 0;
  call_hook ();
  return last_target;
}

static void
probe_static_call (void)
{
  report ("static call", target_after_update (second_target) == 2
                             && target_after_update (NULL) == 0
                             && target_after_update (first_target) == 1);
}

static DEFINE_STATIC_KEY_FALSE (key);

static noinline bool
is_key_on (void)
{
  return static_branch_unlikely (&key);
}

static void
probe_jump_label (void)
{
  bool was_on = is_key_on ();
  static_branch_enable (&key);
  report ("jump label", !was_on && is_key_on ());
}

/* The unwinder finds the caller only if objtool understood this function.  */
static __attribute__ ((seses_rsb_fill, seses_rsb_guard)) bool
finds_caller (void)
{
  unsigned long trace[4];
  unsigned count = stack_trace_save (trace, ARRAY_SIZE (trace), 0);
  return count >= 2 && trace[1] == _RET_IP_;
}

static int __init
probe (void)
{
  probe_faults ();
  probe_static_call ();
  probe_jump_label ();
  probe_hooks ();
  report ("unwinding", finds_caller ());
  report ("RSB macros in assembly", leave_guest (12345) == 12345);
  local_irq_disable ();
  probe_fill ();
  local_irq_enable ();
  printk ("seses: done\n");
  return 0;
}
module_init (probe);
MODULE_LICENSE ("Dual BSD/GPL");
