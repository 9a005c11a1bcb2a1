/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads and describes the KEY=VALUE arguments of the plugin, which seses-as
   shares.  */

#include "core/options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "core/choice.h"
#include "support/memory.h"
#include "support/slice.h"

enum key
{
  KEY_MODE,
  KEY_CFI,
  KEY_MASK,
  KEY_ARGUMENTS,
  KEY_TUNE,
  KEY_GAPS,
  KEY_REPORT,
  KEY_RSB_DEPTH,
  KEY_SCRATCH,
  KEY_KERNEL,
  KEY_FREESTANDING,
  KEY_STORE_BYPASS,
  KEY_HELP,
  KEY_VERSION
};

enum
{
  DEFAULT_RSB_DEPTH = 32,
  MAX_RSB_DEPTH = 1024
};

static const struct choice keys[] = {
  { "mode", KEY_MODE, "=MODE              where fences go; see below" },
  { "cfi", KEY_CFI,
    "=on|off             harden returns and indirect branches (on)" },
  { "mask", KEY_MASK,
    "=on|off            in flow, use cmov where it is cheaper (on)" },
  { "tune", KEY_TUNE,
    "=on|off|flow       tell GCC's optimizers what fences cost (on)" },
  { "gaps", KEY_GAPS,
    "=ACTION            warn (the default), error, note or ignore" },
  { "report", KEY_REPORT, "=FILE            append a CSV row per function" },
  { "rsb-depth", KEY_RSB_DEPTH, "=N            calls in seses_rsb_fill (32)" },
  { "arguments", KEY_ARGUMENTS,
    "=any|safe     safe: for callees that do not fence them (any)" },
  { "scratch", KEY_SCRATCH,
    "=REG            a register that seses-as may use in .s files" },
  { "kernel", KEY_KERNEL,
    "=auto|on|off     the code is a kernel or hypervisor (auto)" },
  { "freestanding", KEY_FREESTANDING,
    "=auto|on|off  the code is no process: an enclave, say (auto)" },
  { "store-bypass", KEY_STORE_BYPASS,
    "=disable|allow  what slh code does as it starts (disable)" },
  { "help", KEY_HELP, "                   print this text" },
  { "version", KEY_VERSION, "                print the version" },
  { NULL, 0, NULL },
};

static const struct choice switches[]
    = { { "on", true, NULL }, { "off", false, NULL }, { NULL, 0, NULL } };

static const struct choice argument_kinds[]
    = { { "any", false, NULL }, { "safe", true, NULL }, { NULL, 0, NULL } };

static const struct choice store_bypass_actions[] = {
  { "disable", false, NULL }, { "allow", true, NULL }, { NULL, 0, NULL }
};

static const struct choice tunings[] = { { "on", TUNE_ON, NULL },
                                         { "off", TUNE_OFF, NULL },
                                         { "flow", TUNE_FLOW, NULL },
                                         { NULL, 0, NULL } };

static const struct choice gap_actions[] = { { "warn", GAPS_WARN, NULL },
                                             { "error", GAPS_ERROR, NULL },
                                             { "ignore", GAPS_IGNORE, NULL },
                                             { "note", GAPS_NOTE, NULL },
                                             { NULL, 0, NULL } };

static const struct choice auto_switches[] = { { "auto", SWITCH_AUTO, NULL },
                                               { "on", SWITCH_ON, NULL },
                                               { "off", SWITCH_OFF, NULL },
                                               { NULL, 0, NULL } };

static const struct choice scratch_registers[] = {
  { "rax", CELL_RAX, NULL }, { "rbx", CELL_RBX, NULL },
  { "rcx", CELL_RCX, NULL }, { "rdx", CELL_RDX, NULL },
  { "rsi", CELL_RSI, NULL }, { "rdi", CELL_RDI, NULL },
  { "r8", 8, NULL },         { "r9", 9, NULL },
  { "r10", 10, NULL },       { "r11", 11, NULL },
  { "r12", 12, NULL },       { "r13", 13, NULL },
  { "r14", 14, NULL },       { "r15", 15, NULL },
  { "eax", CELL_RAX, NULL }, { "ebx", CELL_RBX, NULL },
  { "ecx", CELL_RCX, NULL }, { "edx", CELL_RDX, NULL },
  { "esi", CELL_RSI, NULL }, { "edi", CELL_RDI, NULL },
  { NULL, 0, NULL },
};

struct seses_options
default_options (void)
{
  return (struct seses_options){
    .policy = { .mode = { .base = LEVEL_FULL }, .cfi = true, .mask = true },
    .gaps = GAPS_WARN,
    .tune = TUNE_ON,
    .rsb_depth = DEFAULT_RSB_DEPTH,
  };
}

static bool
set_rsb_depth (struct seses_options *options, const char *value,
               struct text_buffer *error)
{
  char *end;
  unsigned long depth = strtoul (value, &end, 10);
  if (!isdigit ((unsigned char)*value) || *end || depth < 1
      || depth > MAX_RSB_DEPTH)
    {
      buffer_printf (error,
                     "rsb-depth must be a whole number from 1 to %d, not '%s'",
                     MAX_RSB_DEPTH, value);
      return false;
    }
  options->rsb_depth = (unsigned)depth;
  return true;
}

static bool
set_scratch (struct seses_options *options, const char *value,
             struct text_buffer *error)
{
  value += *value == '%';
  const struct choice *reg = choose (scratch_registers, "scratch register",
                                     value, strlen (value), error);
  if (reg)
    options->scratch = CELL_BIT (reg->value);
  return reg != NULL;
}

static bool
is_on (enum auto_switch setting, bool has_sign)
{
  return setting == SWITCH_AUTO ? has_sign : setting == SWITCH_ON;
}

static void
settle_environment (struct seses_options *options)
{
  struct policy *policy = &options->policy;
  unsigned signs = options->kernel_signs;
  policy->is_kernel = is_on (options->kernel, signs & SIGN_OF_KERNEL);
  policy->is_freestanding
      = policy->is_kernel
        || is_on (options->freestanding, signs & SIGN_OF_FREESTANDING);
  policy->kernel_name = !policy->is_kernel      ? OTHER_KERNEL
                        : signs & SIGN_OF_LINUX ? LINUX_KERNEL
                        : signs & SIGN_OF_XEN   ? XEN_KERNEL
                                                : OTHER_KERNEL;
  policy->is_in_poison_kernel
      = policy->is_kernel && is_poison_level (policy->mode.base);
}

static const struct choice *
words_for (enum key key)
{
  switch (key)
    {
    case KEY_GAPS:
      return gap_actions;
    case KEY_TUNE:
      return tunings;
    case KEY_KERNEL:
    case KEY_FREESTANDING:
      return auto_switches;
    case KEY_ARGUMENTS:
      return argument_kinds;
    case KEY_STORE_BYPASS:
      return store_bypass_actions;
    default:
      return switches;
    }
}

/* Set an option whose VALUE is one of a few words.  */
static bool
set_word (struct seses_options *options, const struct choice *key,
          const char *value, struct text_buffer *error)
{
  const struct choice *words = words_for (key->value);
  struct text_buffer what = { 0 };
  buffer_printf (&what, "%s value", key->name);
  const struct choice *word
      = choose (words, buffer_text (&what), value, strlen (value), error);
  buffer_free (&what);
  if (!word)
    return false;

  if (key->value == KEY_GAPS)
    {
      options->gaps = word->value;
      options->has_chosen_gaps = true;
    }
  else if (key->value == KEY_KERNEL)
    options->kernel = word->value;
  else if (key->value == KEY_FREESTANDING)
    options->freestanding = word->value;
  else if (key->value == KEY_TUNE)
    options->tune = word->value;
  else if (key->value == KEY_ARGUMENTS)
    options->policy.has_safe_arguments = word->value;
  else if (key->value == KEY_STORE_BYPASS)
    options->policy.allows_store_bypass = word->value;
  else if (key->value == KEY_CFI)
    options->policy.cfi = word->value;
  else
    options->policy.mask = word->value;
  settle_environment (options);
  return true;
}

bool
set_option (struct seses_options *options, const char *key, const char *value,
            struct text_buffer *error)
{
  const struct choice *known
      = choose (keys, "argument", key, strlen (key), error);
  if (!known)
    return false;

  bool takes_value = known->help[0] == '=';
  if (takes_value ? !value || !*value : value != NULL)
    {
      if (takes_value)
        buffer_printf (error, "argument '%s' needs a value, as in '%s%.*s'",
                       key, key, (int)strcspn (known->help, " "), known->help);
      else
        buffer_printf (error, "argument '%s' takes no value", key);
      return false;
    }

  switch (known->value)
    {
    case KEY_MODE:
      return parse_mode (value, &options->policy.mode, error);
    case KEY_RSB_DEPTH:
      return set_rsb_depth (options, value, error);
    case KEY_SCRATCH:
      return set_scratch (options, value, error);
    case KEY_REPORT:
      options->report = value;
      return true;
    case KEY_HELP:
      options->help = true;
      return true;
    case KEY_VERSION:
      options->version = true;
      return true;
    default:
      return set_word (options, known, value, error);
    }
}

bool
apply_setting (struct seses_options *options, const char *setting,
               struct text_buffer *error)
{
  size_t length = strcspn (setting, "=");
  char *key = copy_text (setting, length);
  bool is_valid = set_option (
      options, key, setting[length] ? setting + length + 1 : NULL, error);
  free (key);
  return is_valid;
}

static bool
defines (const char *definition, const char *macro)
{
  size_t length = strcspn (definition, "=");
  return length == strlen (macro) && !strncmp (definition, macro, length);
}

static void
set_sign (struct seses_options *options, unsigned sign, bool is_set)
{
  options->kernel_signs
      = (options->kernel_signs & ~sign) | (is_set ? sign : 0);
}

/* The names only choose a default.  No guarantee rests on them.  Xen 4.17
   builds its 32-bit code with __OBJECT_LABEL__, and without __XEN__.  */
void
note_compiler_option (struct seses_options *options, const char *option,
                      const char *next)
{
  if (!strncmp (option, "-D", 2) || !strncmp (option, "-U", 2))
    {
      const char *macro = option[2] || !next ? option + 2 : next;
      if (defines (macro, "__KERNEL__"))
        set_sign (options, SIGN_OF_LINUX, option[1] == 'D');
      else if (defines (macro, "__XEN__")
               || defines (macro, "__OBJECT_LABEL__"))
        set_sign (options, SIGN_OF_XEN, option[1] == 'D');
    }
  else if (!strncmp (option, "-mcmodel=", strlen ("-mcmodel=")))
    set_sign (options, SIGN_OF_CODE_MODEL,
              !strcmp (option, "-mcmodel=kernel"));
  else if (!strcmp (option, "-ffreestanding")
           || !strcmp (option, "-fno-hosted"))
    set_sign (options, SIGN_OF_FREESTANDING, true);
  else if (!strcmp (option, "-fhosted")
           || !strcmp (option, "-fno-freestanding"))
    set_sign (options, SIGN_OF_FREESTANDING, false);
  else if (slice_is_any (slice_of (option), "-m16 -m32 -mx32 -m64"))
    set_sign (options, SIGN_OF_NARROW_CODE, strcmp (option, "-m64"));
}

void
settle_options (struct seses_options *options)
{
  struct policy *policy = &options->policy;
  settle_environment (options);
  if (!policy->is_kernel)
    return;

  /* Kernels build with -Werror, and none is free of gaps.  */
  if (!options->has_chosen_gaps)
    options->gaps = GAPS_NOTE;

  /* One command builds a 64-bit kernel and its 32-bit start-up code, which has
     no register for a poison.  `flow' covers both poison levels.  */
  if (policy->is_in_poison_kernel
      && (options->kernel_signs & SIGN_OF_NARROW_CODE))
    {
      policy->mode.base = LEVEL_FLOW;
      policy->is_in_poison_kernel = false;
    }
}

void
print_settings (const struct policy *policy, enum gap_action gaps,
                struct text_buffer *out)
{
  buffer_puts (out, "mode=");
  print_mode (policy->mode, out);
  buffer_printf (out, ":cfi=%s:mask=%s", policy->cfi ? "on" : "off",
                 policy->mask ? "on" : "off");
  for (const struct choice *action = gap_actions; action->name; action++)
    if ((enum gap_action)action->value == gaps)
      buffer_printf (out, ":gaps=%s", action->name);
  if (policy->has_safe_arguments)
    buffer_puts (out, ":arguments=safe");
  if (policy->is_kernel)
    buffer_puts (out, ":kernel=on");
  else if (policy->is_freestanding)
    buffer_puts (out, ":freestanding=on");
  if (policy->allows_store_bypass)
    buffer_puts (out, ":store-bypass=allow");
}

bool
set_options (struct seses_options *options, char *items,
             struct text_buffer *error)
{
  for (char *value; (value = strsep (&items, ":"));)
    {
      const char *key = strsep (&value, "=");
      if (!set_option (options, key, value, error))
        return false;
    }
  return true;
}

void
print_help (struct text_buffer *out)
{
  buffer_puts (out, "seses hardens x86 code against speculative execution.\n\n"
                    "Arguments, each after -fplugin-arg-seses-:\n");
  for (const struct choice *key = keys; key->name; key++)
    buffer_printf (out, "  %s%s\n", key->name, key->help);
  buffer_puts (out, "\nModes:\n");
  print_mode_help (out);
  buffer_puts (out,
               "\nThe last six reproduce published measurements, and combine "
               "with commas.\nThose marked UNSOUND guarantee nothing.  See "
               "seses(7).\n");
}
