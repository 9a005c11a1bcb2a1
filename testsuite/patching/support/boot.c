/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Built without the plugin.  It stops where a kernel would.  */

#include "boot.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum
{
  CALL = 0xe8,
  JUMP = 0xe9,
  BRANCH_BYTES = 5,
  LONGEST_FUNCTION = 100
};

struct __attribute__ ((packed)) swap
{
  int32_t site, replacement;
  uint16_t feature;
  uint8_t size, replacement_size;
};

struct jump_label
{
  int32_t site, target;
};

extern const struct swap __start_swaps[] __attribute__ ((weak));
extern const struct swap __stop_swaps[] __attribute__ ((weak));
extern const struct jump_label __start_switches[] __attribute__ ((weak));
extern const struct jump_label __stop_switches[] __attribute__ ((weak));
void __x86_return_thunk (void);

__asm__(".globl __x86_return_thunk; __x86_return_thunk: ret");

/* The place that the distance at FIELD leads to.  */
static uint8_t *
place_at (const void *field)
{
  int32_t distance;
  memcpy (&distance, field, sizeof distance);
  return (uint8_t *)field + distance;
}

static uint8_t *
target_of (const uint8_t *branch)
{
  return place_at (branch + 1) + 4;
}

static uint8_t *
writable (const void *code)
{
  uintptr_t size = (uintptr_t)sysconf (_SC_PAGESIZE);
  assert (mprotect ((void *)((uintptr_t)code & -size), 2 * size,
                    PROT_READ | PROT_WRITE | PROT_EXEC)
          == 0);
  return (uint8_t *)code;
}

static void
write_branch (uint8_t *site, uint8_t opcode, const uint8_t *target)
{
  int32_t distance = (int32_t)(target - site - BRANCH_BYTES);
  site[0] = opcode;
  memcpy (site + 1, &distance, sizeof distance);
}

static void
apply_swap (const struct swap *swap)
{
  uint8_t *site = writable (place_at (swap));
  const uint8_t *code = place_at ((const int32_t *)(const void *)swap + 1);
  bool is_branch = swap->replacement_size == BRANCH_BYTES
                   && (code[0] == CALL || code[0] == JUMP);
  const uint8_t *target = is_branch ? target_of (code) : NULL;
  if (target == code)
    {
      assert (site[0] == 0xff && site[1] == 0x15);
      memcpy (&target, target_of (site + 1), sizeof target);
    }
  assert (swap->replacement_size <= swap->size);
  memset (site, 0x90, swap->size);
  memcpy (site, code, swap->replacement_size);
  if (is_branch)
    write_branch (site, code[0], target);
}

void
boot (void)
{
  for (const struct swap *swap = __start_swaps; swap != __stop_swaps; swap++)
    apply_swap (swap);
  for (const struct jump_label *label = __start_switches;
       label != __stop_switches; label++)
    {
      uint8_t *site = writable (place_at (&label->site));
      assert (memcmp (site, "\x0f\x1f\x44\x00\x00", BRANCH_BYTES) == 0);
      write_branch (site, JUMP, place_at (&label->target));
    }
}

bool
drop_return_thunk (const void *function)
{
  static const char sequence[] = "\x48\xc1\x24\x24\x00\x0f\xae\xe8";
  static const char tag[] = "\x4c\x0b\x1c\x24\x4c\x89\x1c\x24";
  for (uint8_t *at = writable (function);
       at < (uint8_t *)function + LONGEST_FUNCTION; at++)
    if (*at == JUMP && target_of (at) == (uint8_t *)__x86_return_thunk)
      {
        memcpy (at, "\xc3\xcc\xcc\xcc\xcc", BRANCH_BYTES);
        return !memcmp (at - (sizeof sequence - 1), sequence,
                        sizeof sequence - 1)
               || !memcmp (at - (sizeof tag - 1), tag, sizeof tag - 1);
      }
  return false;
}

void
update_stub (const void *stub, const void *target)
{
  uint8_t *site = writable (stub);
  assert (site[0] == JUMP && !memcmp (site + BRANCH_BYTES, "\x0f\xb9\xcc", 3));
  write_branch (site, JUMP, target);
}
