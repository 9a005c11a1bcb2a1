/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Follows the directives that change how the assembler reads later lines.  */

#include "text/listing/context.h"

#include <stdlib.h>

#include "support/memory.h"
#include "text/x86/mnemonic.h"
#include "text/x86/operand.h"

struct asm_context *
asm_context_new (const struct dialect *dialect)
{
  struct asm_context *context = allocate (1, sizeof *context);
  context->dialect = *dialect;
  context->is_64_bit_file = dialect->is_64_bit;
  sections_init (&context->sections);
  context->macros.by_name.ignores_case = true;
  context->directives = directive_table ();
  context->mnemonics = mnemonic_table ();
  return context;
}

/* Enter NAME into a TABLE that outlives the text.  */
static void
keep_name (struct name_table *table, struct slice name, size_t value)
{
  if (names_get (table, name) == NO_INDEX)
    name.start = copy_text (name.start, name.length);
  names_set (table, name, value);
}

static void
free_kept_names (struct name_table *table)
{
  for (size_t i = 0; i < table->capacity; i++)
    free ((char *)table->entries[i].name.start);
  names_free (table);
}

void
share_label (struct asm_context *context, struct slice name, size_t bits)
{
  keep_name (&context->shared_labels, name, bits);
}

void
asm_context_free (struct asm_context *context)
{
  sections_free (&context->sections);
  macros_free (&context->macros);
  free_kept_names (&context->register_aliases);
  free_kept_names (&context->shared_labels);
  names_free (&context->directives);
  names_free (&context->mnemonics);
  free (context);
}

struct asm_context
begin_trial (const struct asm_context *context)
{
  struct asm_context trial = *context;
  trial.sections = (struct sections){ 0 };
  sections_init (&trial.sections);
  trial.shared_labels = (struct name_table){ 0 };
  trial.pending_prefixes = 0;
  return trial;
}

void
end_trial (struct asm_context *trial)
{
  sections_free (&trial->sections);
  free_kept_names (&trial->shared_labels);
}

void
asm_context_defer_all (struct asm_context *context)
{
  context->defers_all = true;
}

const char *
asm_context_section (const struct asm_context *context)
{
  return current_section (&context->sections)->name;
}

enum directive
statement_directive (const struct asm_context *context,
                     const struct statement *statement)
{
  if (statement->kind == STATEMENT_ASSIGNMENT)
    return slice_is (statement->name, ".") ? DIRECTIVE_FILL : DIRECTIVE_SET;
  return find_directive (&context->directives, statement);
}

static void
switch_syntax (struct asm_context *context, const struct statement *statement)
{
  if (slice_starts (statement->name, ".code"))
    {
      context->dialect.is_64_bit = slice_is (statement->name, ".code64");
      context->is_16_bit = slice_starts (statement->name, ".code16");
      return;
    }
  context->dialect.intel = slice_is (statement->name, ".intel_syntax");
  context->dialect.register_prefix
      = !slice_is (statement->arguments, "noprefix");
}

bool
uses_register_alias (const struct asm_context *context, struct slice operands)
{
  if (!context->register_aliases.count)
    return false;
  for (struct token token; (token = take_token (&operands)).kind != TOKEN_END;)
    if (names_get (&context->register_aliases, token.text) != NO_INDEX)
      return true;
  return false;
}

static void
note_register_alias (struct asm_context *context,
                     const struct statement *statement)
{
  struct slice name = statement->name, value = statement->arguments;
  if (statement->kind == STATEMENT_DIRECTIVE)
    name = take_argument (&value);
  bool is_register
      = uses_register_alias (context, value)
        || token_register (take_token (&value), &context->dialect).class
               != REGISTER_NONE;
  if (is_register)
    keep_name (&context->register_aliases, name, 0);
}

void
obey_directive (struct asm_context *context, const struct statement *statement,
                enum directive directive)
{
  if (directive == DIRECTIVE_SECTION)
    switch_section (&context->sections, statement);
  else if (directive == DIRECTIVE_SYNTAX)
    switch_syntax (context, statement);
  else if (directive == DIRECTIVE_SET)
    note_register_alias (context, statement);
}
