/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds every operand and argument that names a place in the text, in whatever
   section it stands, and what the declarations say of each label.  */

#include "text/read/read.h"

#include "support/memory.h"
#include "text/listing/marks.h"
#include "text/listing/symbols.h"

/* The reference that is being read.  */
struct scanner
{
  struct listing *listing;
  size_t statement;
  enum reference_kind kind;
  unsigned use; /* Of the place that it adds.  */
};

static void
add_reference (void *self, const struct sum *sum)
{
  const struct scanner *scanner = self;
  struct listing *listing = scanner->listing;
  if (!names_place (sum))
    return;
  if (sum->added != NO_INDEX && sum->added != scanner->statement)
    listing->statements[sum->added].uses |= scanner->use;
  listing->references
      = reserve (listing->references, &listing->reference_capacity,
                 listing->reference_count + 1, sizeof *listing->references);
  listing->references[listing->reference_count++] = (struct reference){
    .kind = scanner->kind, .statement = scanner->statement, .sum = *sum
  };
}

static struct sum
resolve (void *self, struct token token)
{
  const struct scanner *scanner = self;
  struct listing *listing = scanner->listing;
  if (!owns_local_labels (listing) && !slice_is (token.text, ".")
      && find_definition (listing, scanner->statement, token) == NO_INDEX)
    {
      listing->outside_names = reserve (
          listing->outside_names, &listing->outside_name_capacity,
          listing->outside_name_count + 1, sizeof *listing->outside_names);
      listing->outside_names[listing->outside_name_count++]
          = (struct outside_name){ scanner->statement, token,
                                   scanner->kind == REFERENCE_TRANSFER };
    }
  return value_of_name (listing, scanner->statement, token);
}

static struct sum
scan_expression (struct scanner *scanner, struct slice text)
{
  const struct sum_reader reader
      = { &scanner->listing->statements[scanner->statement].dialect, resolve,
          add_reference, scanner };
  return read_sum (&reader, text);
}

static void
scan_arguments (struct scanner scanner, struct slice arguments)
{
  while (arguments.length)
    {
      struct sum sum = scan_expression (&scanner, take_argument (&arguments));

      /* 8(%rip) counts from the next statement.  */
      if ((sum.traits & SUM_RIP) && sum.added == NO_INDEX
          && !(sum.traits & SUM_OUTSIDE_SYMBOL))
        sum.added = scanner.statement + 1;
      add_reference (&scanner, &sum);
    }
}

static void
scan_instruction (struct listing *listing, size_t index)
{
  const struct listed_statement *statement = &listing->statements[index];
  if (!statement->source.arguments.length)
    return;
  struct instruction instruction;
  read_instruction (&listing->context->mnemonics, &statement->dialect,
                    statement->source.text, 0, &instruction);
  if (is_direct_transfer (&instruction.facts))
    scan_arguments ((struct scanner){ listing, index, REFERENCE_TRANSFER,
                                      instruction.facts.control == CONTROL_CALL
                                          ? USE_CALLED
                                          : USE_JUMPED_TO },
                    instruction.operand);
  else
    scan_arguments ((struct scanner){ listing, index, REFERENCE_OPERAND,
                                      USE_ADDRESS_TAKEN },
                    slice_after (instruction.body,
                                 leading_name (instruction.body).length));
}

/* Say USE of the name TOKEN, and of the label that it is another name for.
   Return false if the text does not define it.  */
static bool
declare (struct listing *listing, size_t index, struct token token,
         unsigned use)
{
  size_t definition = find_definition (listing, index, token);
  if (definition == NO_INDEX)
    return false;
  listing->statements[definition].uses |= use;
  struct sum value = value_of_name (listing, index, token);
  if (value.added != NO_INDEX && value.subtracted == NO_INDEX
      && !value.constant && !value.traits)
    listing->statements[value.added].uses |= use;
  return true;
}

static struct token
name_token (struct slice name)
{
  return (struct token){ TOKEN_NAME, unquoted (name) };
}

static void
declare_type (struct listing *listing, size_t index, struct slice arguments)
{
  struct token name = take_token (&arguments);
  if (slice_contains (arguments, "func"))
    declare (listing, index, name, USE_FUNCTION);
  else if (slice_contains (arguments, "object"))
    declare (listing, index, name, USE_OBJECT);
}

static void
scan_size (struct listing *listing, size_t index, struct slice arguments)
{
  struct sum start = value_of_name (listing, index,
                                    name_token (take_argument (&arguments)));
  struct sum size = evaluate (listing, index, arguments);
  if (start.added == NO_INDEX || size.traits)
    return;

  /* A size that is a number names the place so many bytes on.  */
  if (!names_place (&size))
    size.added = start.added;
  add_reference (&(struct scanner){ listing, index, REFERENCE_SIZE, 0 },
                 &size);
}

/* A name that is set has no effect until it is used, and each use sees through
   it.  Only other code would use it unseen.  */
static void
scan_definition (struct listing *listing, size_t index)
{
  struct listed_statement *statement = &listing->statements[index];
  struct scanner scanner = { listing, index, REFERENCE_ALIAS, 0 };
  struct slice text;
  struct token name = { TOKEN_NAME, defined_name (statement, &text) };
  struct sum value = scan_expression (&scanner, text);
  add_reference (&scanner, &value);
  statement->is_label = value.added == index && value.subtracted == NO_INDEX;

  /* Evaluating in the order of the text keeps `n = n + 1' from recursing.  */
  value_of_name (listing, index + 1, name);
}

static void
scan_mark (struct listing *listing, size_t index)
{
  struct listed_statement *statement = &listing->statements[index];
  struct slice label;
  unsigned use = use_declared_by_mark (statement, &label);
  if (use
      && (!declare (listing, index, take_token (&label), use) || label.length))
    statement->error = "this mark must name a label of the same text";
}

static void
scan_statement (struct listing *listing, size_t index)
{
  const struct listed_statement *statement = &listing->statements[index];
  enum directive directive = statement->directive;
  struct slice arguments = statement->source.arguments;
  struct scanner scanner
      = { listing, index, REFERENCE_DATA, USE_ADDRESS_TAKEN };
  if (statement->is_label)
    return;
  if (statement->source.kind == STATEMENT_INSTRUCTION)
    scan_instruction (listing, index);
  else if (directive == DIRECTIVE_MARK)
    scan_mark (listing, index);
  else if (directive == DIRECTIVE_SET)
    scan_definition (listing, index);
  else if (directive == DIRECTIVE_TYPE)
    declare_type (listing, index, arguments);
  else if (directive == DIRECTIVE_SIZE)
    scan_size (listing, index, arguments);
  else if (directive == DIRECTIVE_GLOBAL)
    while (arguments.length)
      declare (
          listing, index, name_token (take_argument (&arguments)),
          USE_EXPORTED | USE_VISIBLE
              | (slice_is (statement->source.name, ".weak") ? USE_WEAK : 0));
  else if (listing->parts[statement->part].use == SECTION_DEBUG)
    return;
  else if (directive == DIRECTIVE_FILL || directive == DIRECTIVE_NOPS
           || steers_assembly (directive))
    scan_arguments ((struct scanner){ listing, index, REFERENCE_LAYOUT, 0 },
                    arguments);
  else if (directive == DIRECTIVE_RELOC || directive == DIRECTIVE_UNKNOWN
           || (emits_bytes (directive) && directive != DIRECTIVE_STRING))
    scan_arguments (scanner, arguments);
}

void
find_references (struct listing *listing)
{
  for (size_t i = 0; i < listing->statement_count; i++)
    {
      listing->statements[i].first_reference = listing->reference_count;
      scan_statement (listing, i);
    }
}
