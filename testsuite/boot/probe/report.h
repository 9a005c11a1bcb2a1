/* SPDX-License-Identifier: 0BSD */
/* How a probe tells its results.  Include the kernel's printk first.  */

#ifndef SESES_BOOT_REPORT_H
#define SESES_BOOT_REPORT_H

static inline void
report (const char *name, bool is_right)
{
  printk ("seses: %s: %s\n", name, is_right ? "ok" : "WRONG");
}

/* In tracers.c, for Linux.  */
void probe_hooks (void);

#endif
