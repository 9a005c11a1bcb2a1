/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The options that the plugin and seses-as share.  */

#ifndef SESES_CORE_OPTIONS_H
#define SESES_CORE_OPTIONS_H

#include <stdbool.h>

#include "core/mode.h"
#include "support/buffer.h"

/* The kernels whose build tools ask something of the hardened code.  */
enum kernel_name
{
  OTHER_KERNEL,
  LINUX_KERNEL,
  XEN_KERNEL
};

/* What placement is asked for.  */
struct policy
{
  struct hardening_mode mode;
  bool cfi;
  bool mask;

  /* Calls pass only safe registers, for callees that do not fence their entry.
   */
  bool has_safe_arguments;

  /* The code may be patched as it runs; see doc/kernels.md.  */
  bool is_kernel;

  /* The code does not run as a process of Linux: it is a kernel, an enclave or
     firmware.  Nothing may be assumed of system calls or of what is mapped. */
  bool is_freestanding;

  /* The user gave store-bypass=allow.  */
  bool allows_store_bypass;

  /* These follow from the unit's other options, and no object stores them.  */
  enum kernel_name kernel_name;
  bool is_in_poison_kernel; /* A kernel whose own mode is a poison mode.  */
};

/* Whether code under POLICY brings along the start-up code that disables store
   bypass.  */
static inline bool
disables_store_bypass (const struct policy *policy)
{
  return is_poison_level (policy->mode.base) && !policy->is_freestanding
         && !policy->allows_store_bypass;
}

/* Whether code under POLICY has a trap behind each jump and return, against
   straight-line speculation.  A kernel does not: it has its own setting for
   that, and objtool holds the code to it.  */
static inline bool
stops_straight_lines (const struct policy *policy)
{
  return guaranteed_level (policy->mode) != LEVEL_NONE && !policy->is_kernel;
}

/* Whether POLICY guarantees anything, and so can have gaps.  */
static inline bool
is_promising (const struct policy *policy)
{
  return policy->cfi || guaranteed_level (policy->mode) != LEVEL_NONE;
}

enum gap_action
{
  GAPS_WARN,
  GAPS_ERROR,
  GAPS_IGNORE,
  GAPS_NOTE /* Unlike a warning, -Werror does not make it fatal.  */
};

/* A setting that follows the compiler's own options, unless it is given.  */
enum auto_switch
{
  SWITCH_AUTO,
  SWITCH_ON,
  SWITCH_OFF
};

/* What the compiler's own options say that the code is for.  */
enum kernel_sign
{
  SIGN_OF_CODE_MODEL = 1 << 0,
  SIGN_OF_LINUX = 1 << 1,
  SIGN_OF_XEN = 1 << 2,
  SIGN_OF_KERNEL = SIGN_OF_CODE_MODEL | SIGN_OF_LINUX | SIGN_OF_XEN,
  SIGN_OF_FREESTANDING = 1 << 3,
  SIGN_OF_NARROW_CODE = 1 << 4 /* Its pointers have fewer than 64 bits.  */
};

enum tuning
{
  TUNE_OFF,
  TUNE_ON,  /* For the mode in force.  */
  TUNE_FLOW /* As for `flow', whatever the mode: to measure tuning alone.  */
};

struct seses_options
{
  struct policy policy;
  enum gap_action gaps;
  bool has_chosen_gaps;
  enum auto_switch kernel, freestanding;
  unsigned kernel_signs;
  enum tuning tune;
  unsigned rsb_depth;
  const char *report; /* Null for none.  */

  /* A register that is free at each call, jump and division through memory in
     an assembly file, or the empty set.  Only seses-as uses it.  */
  cell_set scratch;

  bool help;
  bool version;
};

struct seses_options default_options (void);

/* Apply KEY=VALUE to OPTIONS, or append to ERROR what is wrong and return
   false.  VALUE is null if there was no `='; it must outlive OPTIONS.  */
bool set_option (struct seses_options *options, const char *key,
                 const char *value, struct text_buffer *error);

/* The same for a SETTING that is KEY or KEY=VALUE.  */
bool apply_setting (struct seses_options *options, const char *setting,
                    struct text_buffer *error);

/* Note whether the compiler's OPTION is a sign of a kernel, or of other
   freestanding code.  NEXT is the word after it, or null.  */
void note_compiler_option (struct seses_options *options, const char *option,
                           const char *next);

/* Once all is read, settle the defaults that depend on other options.  */
void settle_options (struct seses_options *options);

/* Append POLICY and GAPS to OUT as KEY=VALUE items parted by colons.  */
void print_settings (const struct policy *policy, enum gap_action gaps,
                     struct text_buffer *out);

/* Apply such ITEMS to OPTIONS, as set_option does.  ITEMS is cut up.  */
bool set_options (struct seses_options *options, char *items,
                  struct text_buffer *error);

/* The registers that can be scratch: %rsp and %rbp locate the frame.  */
#define SCRATCH_CELLS                                                         \
  ((CELL_BIT (CELL_R16) - 1) & ~(CELL_BIT (CELL_RSP) | CELL_BIT (CELL_RBP)))

/* Append to OUT the plugin's help.  */
void print_help (struct text_buffer *out);

#endif
