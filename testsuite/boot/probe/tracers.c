/* SPDX-License-Identifier: 0BSD */
/* The part of the probe that hooks a hardened function.  A hook runs between a
   call and the check of its tag, or takes the place of the return address.  */

#include <linux/ftrace.h>
#include <linux/kprobes.h>
#include <linux/module.h>

#include "report.h"

static int hits;
static long value = 40;
static long *pointers[] = { NULL, &value };

/* In a poison mode the loaded pointer is masked, so a stray poison would show.
 */
long seses_hooked (int index);

__attribute__ ((noipa, used)) long
seses_hooked (int index)
{
  return *pointers[index] + 2;
}

static bool __maybe_unused
is_hooked_once (void)
{
  hits = 0;
  return seses_hooked (1) == 42 && hits == 1;
}

#ifdef CONFIG_FUNCTION_TRACER
static void notrace
trace (unsigned long place, unsigned long caller, struct ftrace_ops *tracer,
       struct ftrace_regs *registers)
{
  hits++;
}

static void
probe_tracer (void)
{
  static struct ftrace_ops tracer = { .func = trace };
  report ("tracer",
          !ftrace_set_filter_ip (&tracer, (unsigned long)seses_hooked, 0, 0)
              && !register_ftrace_function (&tracer) && is_hooked_once ()
              && !unregister_ftrace_function (&tracer));
}
#endif

#ifdef CONFIG_KPROBES
static int
on_entry (struct kprobe *probe, struct pt_regs *registers)
{
  hits++;
  return 0;
}

static int
on_return (struct kretprobe_instance *call, struct pt_regs *registers)
{
  hits += regs_return_value (registers) == 42;
  return 0;
}

static void
probe_kprobes (void)
{
  static struct kprobe entry
      = { .symbol_name = "seses_hooked", .pre_handler = on_entry };
  static struct kretprobe exit
      = { .kp.symbol_name = "seses_hooked", .handler = on_return };
  report ("kprobe", !register_kprobe (&entry) && is_hooked_once ());
  unregister_kprobe (&entry);
  report ("kretprobe", !register_kretprobe (&exit) && is_hooked_once ());
  unregister_kretprobe (&exit);
}
#endif

void
probe_hooks (void)
{
#ifdef CONFIG_FUNCTION_TRACER
  probe_tracer ();
#endif
#ifdef CONFIG_KPROBES
  probe_kprobes ();
#endif
}
