/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads the statement as it will be read once it is printed, in a copy of the
   assembler's state.  */

#include "text/kernel_asm.h"

#include "text/harden/harden.h"
#include "text/read/read.h"

bool
keeps_context (const struct asm_context *context, struct slice text)
{
  int depth = 0;
  struct lexer lexer = { text, 0 };
  for (struct statement statement;
       depth >= 0 && next_statement (&lexer, &statement);)
    {
      enum directive directive = statement_directive (context, &statement);
      if (uses_macro (&context->macros, &statement))
        return false;
      if (slice_is_any (statement.name, ".pushsection .popsection"))
        depth += slice_is (statement.name, ".pushsection") ? 1 : -1;
      else if (directive != DIRECTIVE_NONE && !emits_bytes (directive)
               && directive != DIRECTIVE_ALIGN && directive != DIRECTIVE_NOPS)
        return false;
    }
  return depth == 0;
}

static bool
runs_other_code (const struct listing *listing)
{
  for (size_t i = 0; i < listing->item_count; i++)
    {
      const struct insn_facts *facts = &listing->items[i].instruction.facts;
      if (facts->control == CONTROL_CALL
          || (facts->traits & (INSN_INDIRECT | INSN_OPAQUE)))
        return true;
    }
  return has_unread_text (listing);
}

/* Whatever comes to an entry may have anything in the poison's register.  The
   place behind a jump is one if the kernel may patch that jump into a nop.  */
static bool
has_entry (const struct listing *listing)
{
  for (size_t i = 0; i < listing->parts[0].end_item; i++)
    {
      const struct item *item = &listing->items[i];
      if (item->instruction.facts.entry_unsafe
          && (item->has_label || item->is_entered
              || (i && item->fall == FALLS_NEVER)))
        return true;
    }
  return false;
}

bool
spares_poison (const struct asm_context *context, struct slice text,
               const struct policy *policy)
{
  struct asm_context trial = begin_trial (context);
  struct text_buffer unused = { 0 };
  struct fragment fragment = { .text = text.start,
                               .length = text.length,
                               .policy = *policy,
                               .author = BY_ASM_STATEMENT,
                               .recorder = recorder_new (8, 0) };
  fragment.range = record_begin (fragment.recorder, ".text", &unused);
  struct listing listing = { .context = &trial, .fragment = &fragment };
  read_listing (&listing);
  bool is_spared = !runs_other_code (&listing);
  if (is_spared)
    {
      plan_hardening (&listing);
      is_spared = !has_entry (&listing);
    }
  listing_free (&listing);
  record_end (fragment.range, &(struct record_claim){ .policy = *policy },
              &unused);
  recorder_free (fragment.recorder);
  buffer_free (&unused);
  end_trial (&trial);
  return is_spared;
}
