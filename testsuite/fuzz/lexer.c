/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A libFuzzer target for all that reads assembly text.  The first byte of the
   input picks the settings, and the rest is the text.  */

#include <stdlib.h>

#include "support/memory.h"
#include "text/fragment.h"

int LLVMFuzzerTestOneInput (const unsigned char *data, size_t size);

static size_t
count_lines (const char *text, size_t length)
{
  size_t lines = 0;
  for (size_t i = 0; i < length; i++)
    lines += text[i] == '\n';
  return lines;
}

static void
check_gap (void *listener, enum gap_kind kind, size_t line)
{
  const struct fragment *fragment = listener;
  if (kind < GAP_ENCODED_BYTES || kind >= GAP_KIND_END
      || line > count_lines (fragment->text, fragment->length))
    abort ();
}

static enum deferral
defer_anything (void)
{
  return DEFER_ANYTHING;
}

static void
harden (struct asm_context *context, unsigned settings, const char *text,
        size_t length)
{
  struct fragment fragment = {
    .text = text,
    .length = length,
    .policy
    = { .mode = { .base = settings & 3 }, .cfi = settings & 4, .mask = true },
    .entry_unsafe = ALL_BUT_RSP,
    .exit_safe = CELL_BIT (CELL_RAX),
    .follows_lfence = length & 1,
    .author = settings & 8 ? BY_COMPILER
              : length & 2 ? BY_HAND_IN_FILE
                           : BY_ASM_STATEMENT,
    .scratch = length & 4 ? CELL_BIT (CELL_R11) : 0,
    .deferral = length % 7 ? NULL : defer_anything,
    .frequency = 1,
    .recorder = recorder_new (8, 0),
    .on_gap = check_gap,
    .listener = &fragment,
  };
  struct text_buffer out = { 0 };
  if (settings & 16)
    fragment.range = record_begin (fragment.recorder,
                                   asm_context_section (context), &out);
  harden_fragment (context, &fragment, &out, &(struct tally){ 0 });
  if (fragment.range)
    record_end (fragment.range,
                &(struct record_claim){ .policy = fragment.policy }, &out);
  buffer_free (&out);
  recorder_free (fragment.recorder);
}

int
LLVMFuzzerTestOneInput (const unsigned char *data, size_t size)
{
  if (!size)
    return 0;
  unsigned settings = data[0];
  size_t length = size - 1;
  char *text = copy_text ((const char *)data + 1, length);
  struct asm_context *context = asm_context_new (
      &(struct dialect){ .intel = settings & 32,
                         .register_prefix = !(settings & 32),
                         .is_64_bit = !(settings & 128) });
  struct asm_description description;
  const struct policy policy
      = { .mode = { .base = settings & 1 ? LEVEL_FULL : LEVEL_FLOW } };
  describe_asm (context, text, &policy, &description);
  classify_line (context, text, length);

  /* The second time, the context is as the first has left it.  */
  harden (context, settings, text, length);
  harden (context, settings, text, length);
  asm_context_follow (context, text, length);
  asm_context_free (context);
  free (text);
  return 0;
}
