/* SPDX-License-Identifier: 0BSD */
/* Linked into a second image of Xen, and run once that has patched itself.  */

#include <xen/init.h>
#include <xen/lib.h>
#include <xen/sched.h>

#include <asm/alternative.h>
#include <asm/uaccess.h>

/* QEMU emulates no CPU with this.  */
#define ABSENT_FEATURE X86_FEATURE_LWP
#include "probe.h"

enum
{
  CALL_OPCODE = 0xe8,
  CALL_BYTES = 5
};

static void __init
probe_faults (void)
{
  const void *unmapped = (const void *)0x7f0000000000;
  const void *not_canonical = (const void *)0x123456789abcdef0;
  static const char mapped[40];
  unsigned long word;
  char block[sizeof mapped];
  report ("fault recovery",
          copy_from_unsafe (&word, unmapped, sizeof word) != 0
              && copy_from_unsafe (&word, not_canonical, sizeof word) != 0
              && copy_from_unsafe (block, unmapped, sizeof block) != 0
              && copy_from_unsafe (block, mapped, sizeof block) == 0);
}

static const unsigned char *cf_check
return_address (void)
{
  return __builtin_return_address (0);
}

static const unsigned char *(*__initdata hook) (void) = return_address;

/* Xen's form of a static call: at boot, a call through HOOK becomes direct. */
static void __init
probe_static_call (void)
{
  const unsigned char *after = alternative_call (hook);
  report ("static call", after[-CALL_BYTES] == CALL_OPCODE);
}

static int __init cf_check
probe (void)
{
  probe_faults ();
  probe_static_call ();
  local_irq_disable ();
  probe_fill ();
  local_irq_enable ();
  return 0;
}
__initcall (probe);
