/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the plugin asks of the text library: what a line of GCC's output is,
   what an asm statement does, and the hardening of either.  */

#include "text/fragment.h"

#include <stdlib.h>
#include <string.h>

#include "support/memory.h"
#include "text/bytes/bytes.h"
#include "text/defer.h"
#include "text/harden/harden.h"
#include "text/kernel_asm.h"
#include "text/read/read.h"
#include "text/x86/known.h"
#include "text/x86/thunk.h"

static enum line_kind
classify_directive (const struct asm_context *context,
                    const struct statement *statement)
{
  if (current_section (&context->sections)->use != SECTION_CODE)
    return LINE_NO_CODE;
  enum directive directive = statement_directive (context, statement);
  return emits_bytes (directive) || directive == DIRECTIVE_UNKNOWN
                 || steers_assembly (directive)
             ? LINE_OTHER
             : LINE_NO_CODE;
}

/* Whether INSTRUCTION needs no more than fences around it.  */
static bool
stands_alone (const struct instruction *instruction)
{
  return instruction->form != FORM_PREFIX && instruction->form != FORM_FAR
         && instruction->rewrite == REWRITE_NONE && instruction->gap == NO_GAP
         && instruction->facts.control != CONTROL_RETURN
         && !(instruction->facts.traits & INSN_INDIRECT);
}

/* No prefix, transfer of control or integer division starts with such a
   letter.  */
static bool
is_plain_initial (char letter)
{
  return letter == 'm' || letter == 'p' || letter == 'v' || letter == 't';
}

static enum line_kind
classify_instruction (const struct asm_context *context,
                      const struct statement *statement)
{
  if (!is_slow_arithmetic (mnemonic_name (statement->text))
      && (is_plain_initial (lower_case (statement->text.start[0]))
          || leading_form (&context->mnemonics, statement->text)
                 < FORM_DIVIDE))
    return LINE_PLAIN;
  struct instruction instruction;
  read_instruction (&context->mnemonics, &context->dialect, statement->text, 0,
                    &instruction);
  return stands_alone (&instruction) && !returns_by_thunk (&instruction)
             ? LINE_PLAIN
             : LINE_OTHER;
}

static enum line_kind
classify_statement (const struct asm_context *context,
                    const struct statement *statement)
{
  if (uses_macro (&context->macros, statement))
    return LINE_OTHER;
  switch (statement->kind)
    {
    case STATEMENT_LABEL:
      return LINE_LABEL;
    case STATEMENT_INSTRUCTION:
      return classify_instruction (context, statement);
    default:
      return classify_directive (context, statement);
    }
}

/* Whether LINE, which GCC printed, surely holds one instruction and no more.
   Most do, and these need no lexer.  */
static bool
is_lone_instruction (const char *line, size_t length)
{
  return length > 1 && line[0] == '\t' && line[1] >= 'a' && line[1] <= 'z'
         && !memchr (line, ';', length) && !memchr (line, ':', length)
         && !memchr (line, '=', length);
}

enum line_kind
classify_line (const struct asm_context *context, const char *line,
               size_t length)
{
  if (!context->macros.count && is_lone_instruction (line, length)
      && is_plain_initial (line[1])
      && !is_slow_arithmetic (
          mnemonic_name ((struct slice){ line + 1, length - 1 })))
    return LINE_PLAIN;
  struct lexer lexer = { { line, length }, 0 };
  enum line_kind kind = LINE_NO_CODE;
  for (struct statement statement; next_statement (&lexer, &statement);)
    {
      enum line_kind next = classify_statement (context, &statement);
      if (kind != LINE_NO_CODE && next >= LINE_PLAIN)
        return LINE_OTHER;
      if (next > kind)
        kind = next;
    }
  return kind;
}

void
asm_context_follow (struct asm_context *context, const char *line,
                    size_t length)
{
  if (is_lone_instruction (line, length))
    {
      context->pending_prefixes = 0;
      return;
    }
  struct lexer lexer = { { line, length }, 0 };
  for (struct statement statement; next_statement (&lexer, &statement);)
    if (statement.kind == STATEMENT_DIRECTIVE)
      obey_directive (context, &statement,
                      statement_directive (context, &statement));
    else if (statement.kind == STATEMENT_INSTRUCTION)
      context->pending_prefixes = 0;
}

static bool
is_described_fully (const struct instruction *instruction)
{
  return instruction->form != FORM_UNKNOWN && stands_alone (instruction)
         && instruction->facts.control == CONTROL_NEXT
         && !slice_contains (instruction->body, "@tls");
}

/* Whether POLICY may want a guard among the instructions of DESCRIPTION.  If
   every sensitive operand follows from what the text is given, guards ahead of
   it are enough.  */
static bool
needs_inner_guard (const struct asm_description *description,
                   const struct policy *policy)
{
  bool fences_accesses = rules_of (policy->mode.base)->fences_accesses;
  unsigned refused = INSN_BARRIER | INSN_OPAQUE | INSN_LOADS_MXCSR
                     | INSN_SWITCHES_STACK | INSN_WANTS_LFENCE
                     | (fences_accesses ? INSN_LOADS | INSN_STORES : 0);
  cell_set unsafe = 0;
  for (size_t i = 0; i < description->count; i++)
    {
      const struct insn_facts *facts = &description->insns[i];
      if ((facts->traits & refused)
          || (facts->sensitive & (fences_accesses ? ALL_CELLS : unsafe)))
        return true;
      if ((facts->traits & (INSN_LOADS | INSN_FORGEABLE))
          || (facts->inputs & unsafe))
        unsafe |= facts->written;
    }
  return false;
}

/* Return false if the facts that are added to DESCRIPTION leave something out.
 */
static bool
describe_statement (const struct asm_context *context,
                    const struct statement *statement, unsigned *prefixes,
                    struct asm_description *description)
{
  if (statement->kind != STATEMENT_INSTRUCTION
      || uses_macro (&context->macros, statement))
    {
      struct listed_statement bytes
          = { .source = *statement,
              .directive = statement_directive (context, statement),
              .dialect = context->dialect };
      if (emits_bytes (bytes.directive))
        *prefixes = encoded_prefixes (&bytes);
      return false;
    }
  struct instruction instruction;
  read_instruction (&context->mnemonics, &context->dialect, statement->text,
                    *prefixes, &instruction);
  *prefixes = instruction.form == FORM_PREFIX ? instruction.prefixes : 0;
  if (*prefixes)
    return true;
  if (description->count == MAX_DESCRIBED_INSNS)
    return false;
  description->insns[description->count++] = instruction.facts;
  return is_described_fully (&instruction)
         && is_known_mnemonic (&context->mnemonics, instruction.body)
         && !uses_register_alias (context, statement->arguments);
}

void
describe_asm (const struct asm_context *context, const char *text,
              const struct policy *policy, struct asm_description *description)
{
  size_t length = strlen (text);
  char *blanked = copy_text (text, length);

  /* A simple text is followed line by line, so no comment may span lines.  */
  bool is_simple = blank_comments (blanked, length) && !strstr (text, "/*")
                   && !context->is_16_bit;
  description->count = 0;
  unsigned prefixes = 0;
  struct lexer lexer = { { blanked, length }, 0 };
  struct slice plain = { blanked, length };
  description->keeps_context
      = is_simple && policy->is_kernel && keeps_context (context, plain);
  for (struct statement statement; next_statement (&lexer, &statement);)
    is_simple
        &= describe_statement (context, &statement, &prefixes, description);
  bool is_sparing = !is_simple && description->keeps_context
                    && is_poison_level (policy->mode.base)
                    && spares_poison (context, plain, policy);
  free (blanked);

  description->runs_straight
      = (is_simple || is_sparing) && !prefixes && !context->defers_all;
  if (description->count > 1 && needs_inner_guard (description, policy))
    is_simple = false;
  description->ends_with_prefix = prefixes != 0;
  description->is_simple
      = is_simple && !prefixes && !(context->defers_all && description->count);
}

void
harden_fragment (struct asm_context *context, const struct fragment *fragment,
                 struct text_buffer *out, struct tally *tally)
{
  struct listing listing = { .context = context, .fragment = fragment };
  bool has_prefix = context->pending_prefixes;
  read_listing (&listing);
  plan_hardening (&listing);
  if (!has_prefix && is_deferred (&listing))
    write_deferred (&listing, out);
  else
    rewrite_listing (&listing, out, tally);
  listing_free (&listing);
}
