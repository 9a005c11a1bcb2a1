/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A plugin for QEMU 7 and 8.  It counts the instructions and the fences that
   the kernel runs, and writes both sums to the file of its argument `output='
   whenever a program runs the mark of probe/workload.c.  */

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* Debian has no package with QEMU's header.  */
struct block;
struct instruction;
typedef void callback (unsigned cpu, void *data);
void qemu_plugin_register_vcpu_tb_trans_cb (uint64_t plugin,
                                            void (*) (uint64_t,
                                                      struct block *));
void qemu_plugin_register_vcpu_insn_exec_cb (struct instruction *, callback *,
                                             int flags, void *data);
void qemu_plugin_register_vcpu_insn_exec_inline (struct instruction *,
                                                 int operation, void *sum,
                                                 uint64_t amount);
size_t qemu_plugin_tb_n_insns (const struct block *);
struct instruction *qemu_plugin_tb_get_insn (const struct block *, size_t);
const void *qemu_plugin_insn_data (const struct instruction *);
size_t qemu_plugin_insn_size (const struct instruction *);
uint64_t qemu_plugin_insn_vaddr (const struct instruction *);
int qemu_plugin_install (uint64_t plugin, const void *info, int count,
                         char **arguments);

int qemu_plugin_version = 1;

enum
{
  ADD = 0,
  READS_NO_REGISTER = 0
};

#define LFENCE "\x0f\xae\xe8"
#define MARK "\x0f\x1f\x80\x5e\x5e\x5e\x5e"

static uint64_t instructions, fences;
static FILE *sums;

static bool
has_bytes (const struct instruction *instruction, const char *bytes)
{
  size_t size = strlen (bytes);
  return qemu_plugin_insn_size (instruction) == size
         && !memcmp (qemu_plugin_insn_data (instruction), bytes, size);
}

static void
write_sums (unsigned cpu, void *data)
{
  (void)cpu, (void)data;
  fprintf (sums, "%" PRIu64 " %" PRIu64 "\n", instructions, fences);
  fflush (sums);
}

static void
watch_block (uint64_t plugin, struct block *block)
{
  (void)plugin;
  for (size_t i = 0; i < qemu_plugin_tb_n_insns (block); i++)
    {
      struct instruction *next = qemu_plugin_tb_get_insn (block, i);
      bool is_in_kernel = qemu_plugin_insn_vaddr (next) >> 63;
      if (is_in_kernel)
        qemu_plugin_register_vcpu_insn_exec_inline (next, ADD, &instructions,
                                                    1);
      if (is_in_kernel && has_bytes (next, LFENCE))
        qemu_plugin_register_vcpu_insn_exec_inline (next, ADD, &fences, 1);
      if (!is_in_kernel && has_bytes (next, MARK))
        qemu_plugin_register_vcpu_insn_exec_cb (next, write_sums,
                                                READS_NO_REGISTER, NULL);
    }
}

int
qemu_plugin_install (uint64_t plugin, const void *info, int count,
                     char **arguments)
{
  (void)info;
  if (count != 1 || strncmp (arguments[0], "output=", strlen ("output="))
      || !(sums = fopen (arguments[0] + strlen ("output="), "w")))
    return 1;
  qemu_plugin_register_vcpu_tb_trans_cb (plugin, watch_block);
  return 0;
}
