/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Only the assembler knows all its rules for macros and expressions, so it
   does the expanding.  Each statement gets a companion that logs it to a
   section of its own:

        .macro  load to                 .macro  load to
        mov     (%rsi), \to                     .pushsection .seses.trace
        .endm                                   .long   1
                                                .ascii  "mov (%rsi), \to"
                                                .popsection
                                                mov     (%rsi), \to
                                        .endm

   After assembly that section lists the statements that counted, in order and
   with their arguments filled in.  The end of each macro is logged too: an
   argument can hold several statements, and those that follow the use of
   another macro must wait until that has been listed.  */

#include "as/source/flatten.h"

#include <stdlib.h>
#include <string.h>

#include "as/source/source.h"
#include "support/memory.h"
#include "text/syntax/directive.h"
#include "text/syntax/lexer.h"

#define TRACE_SECTION ".seses.trace"

/* Stand-ins in the log, for a double quote and for the end of an entry.  */
#define QUOTE "\002\376\003"
#define END_OF_ENTRY "\002\377\003"

struct traced
{
  struct statement statement;
  bool is_in_macro;
  bool is_in_body; /* Of a macro or a repeat, where its text may change.  */
};

/* What is left of an entry whose text has used a macro.  */
struct remainder
{
  struct text_buffer text;
  size_t done;
};

struct flattener
{
  struct name_table directives;
  struct traced *traced;
  size_t count, capacity;
  struct line_map map;

  /* While the log is read: the names of macros and of labels so far, whose
     text is in KEPT, and the user's line that is being assembled.  */
  struct name_table macros, labels;
  struct words kept;
  struct location location, next_written;
  bool is_at_assertion; /* The entry at hand opens a block of errors alone.  */
  struct remainder
      *remainders; /* One for each macro that is being expanded.  */
  size_t depth, remainder_capacity;
  struct text_buffer flat;
};

static bool
is_structure (enum directive directive)
{
  return steers_assembly (directive) || directive >= DIRECTIVE_MACRO;
}

/* Return whether the statements of TEXT have any structure.  */
static bool
list_statements (struct flattener *flattener, struct slice text)
{
  bool has_structure = false;
  size_t macros = 0, repeats = 0;
  struct lexer lexer = { text, 0 };
  for (struct statement statement; next_statement (&lexer, &statement);)
    {
      flattener->traced
          = reserve (flattener->traced, &flattener->capacity,
                     flattener->count + 1, sizeof (struct traced));
      flattener->traced[flattener->count++]
          = (struct traced){ statement, macros > 0, macros + repeats > 0 };

      enum directive directive
          = find_directive (&flattener->directives, &statement);
      has_structure |= is_structure (directive);
      macros += directive == DIRECTIVE_MACRO;
      macros -= directive == DIRECTIVE_ENDM && macros;
      repeats += directive == DIRECTIVE_REPEAT;
      repeats -= directive == DIRECTIVE_ENDR && repeats;
    }
  return has_structure;
}

/* Append TEXT as the inside of a string.  Its backslashes stay as they are,
   since they may name parameters.  The assembler drops a blank behind one, as
   the C preprocessor may put there, but would not do so in a string.  */
static void
append_template (struct text_buffer *out, struct slice text)
{
  while (text.length)
    {
      struct slice piece = { text.start, quoted_length (text) };
      text = slice_between (slice_end (piece), slice_end (text));
      if (piece.start[0] == '\\')
        text = slice_trim (text);
      if (piece.start[0] == '\'')
        append_escaped (out, piece);
      else if (piece.start[0] != '"')
        buffer_add_slice (out, piece);
      else
        {
          append_escaped (out, slice_of (QUOTE));
          buffer_add_slice (out, unquoted (piece));
          append_escaped (out, slice_of (QUOTE));
        }
    }
}

static bool
needs_entry (const struct flattener *flattener,
             const struct statement *statement)
{
  enum directive directive
      = find_directive (&flattener->directives, statement);
  if (!is_structure (directive))
    return !slice_is (statement->name, "local")
           || statement->kind != STATEMENT_INSTRUCTION;
  return opens_block (directive)
         || (directive >= DIRECTIVE_MACRO && directive <= DIRECTIVE_PURGEM);
}

/* These take strings, and their names say enough.  */
static bool
logs_name_alone (const struct flattener *flattener,
                 const struct statement *statement)
{
  return opens_block (find_directive (&flattener->directives, statement))
         && !slice_is_any (statement->name,
                           ".if .ifeq .ifne .ifge .ifgt .ifle .iflt .rept");
}

static void
write_tracing_source (const struct flattener *flattener,
                      struct text_buffer *out)
{
  for (size_t i = 0; i < flattener->count; i++)
    {
      const struct traced *traced = &flattener->traced[i];
      const struct statement *statement = &traced->statement;
      if (needs_entry (flattener, statement))
        {
          buffer_printf (
              out, " .pushsection " TRACE_SECTION "\n .long %zu\n .ascii \"",
              i);
          if (traced->is_in_body)
            append_template (out, logs_name_alone (flattener, statement)
                                      ? statement->name
                                      : statement->text);
          append_escaped (out, slice_of (END_OF_ENTRY));
          buffer_puts (out, "\"\n .popsection\n");
        }
      buffer_puts (out, " ");
      buffer_add_slice (out, statement->text);
      buffer_puts (out, "\n");
    }
}

/* Undo append_template.  The assembler has read the escapes in strings.  */
static void
restore_text (struct slice logged, struct text_buffer *out)
{
  for (bool in_string = false;; in_string = !in_string)
    {
      const char *quote
          = memmem (logged.start, logged.length, QUOTE, strlen (QUOTE));
      struct slice piece
          = slice_between (logged.start, quote ? quote : slice_end (logged));
      if (in_string)
        append_escaped (out, piece);
      else
        buffer_add_slice (out, piece);
      if (!quote)
        return;
      buffer_puts (out, "\"");
      logged = slice_between (quote + strlen (QUOTE), slice_end (logged));
    }
}

static void
remember (struct flattener *flattener, struct name_table *table,
          struct slice name, size_t value)
{
  char *copy = copy_text (name.start, name.length);
  add_word (&flattener->kept, copy);
  free (copy);
  names_set (table, slice_of (flattener->kept.at[flattener->kept.count - 1]),
             value);
}

static void
start_line (struct flattener *flattener)
{
  struct location *next = &flattener->next_written;
  if (next->line != flattener->location.line
      || !slices_equal (next->file, flattener->location.file))
    append_marker (&flattener->flat, flattener->location);
  *next = flattener->location;
  next->line++;
}

static bool
measures_code (const struct flattener *flattener, struct slice expression)
{
  for (struct token token;
       (token = take_token (&expression)).kind != TOKEN_END;)
    if (token.kind == TOKEN_NUMERIC_LABEL || slice_is (token.text, ".")
        || (token.kind == TOKEN_NAME
            && names_get (&flattener->labels, token.text) != NO_INDEX))
      return true;
  return false;
}

/* The comparison with 0 that makes the condition of STATEMENT true, if that
   is a bound on some number.  Otherwise null.  */
static const char *
bound_in (const struct statement *statement)
{
  static const char *const tests[][2] = {
    { ".ifgt", ">" }, { ".ifge", ">=" }, { ".iflt", "<" }, { ".ifle", "<=" }
  };
  for (size_t i = 0; i < sizeof tests / sizeof *tests; i++)
    if (slice_is (statement->name, tests[i][0]))
      return tests[i][1];
  return slice_is_any (statement->name, ".if .ifne")
                 && (slice_has_byte (statement->arguments, '<')
                     || slice_has_byte (statement->arguments, '>'))
             ? "!="
             : NULL;
}

/* A condition on distances says that they matter, and a fill of no bytes keeps
   saying so.  That of an assertion turns negative if the bound is passed.  */
static void
write_condition (struct flattener *flattener,
                 const struct statement *statement)
{
  const char *test = flattener->is_at_assertion ? bound_in (statement) : NULL;
  start_line (flattener);
  buffer_puts (&flattener->flat, test ? "\t.fill\t((" : "\t.fill\t0 * (");
  buffer_add_slice (&flattener->flat, statement->arguments);
  if (test)
    buffer_printf (&flattener->flat, ") %s 0) != 0\n", test);
  else
    buffer_puts (&flattener->flat, ")\n");
}

/* Return whether STATEMENT uses a macro.  */
static bool
write_statement (struct flattener *flattener,
                 const struct statement *statement)
{
  enum directive directive
      = find_directive (&flattener->directives, statement);
  struct slice arguments = statement->arguments;
  bool is_label = statement->kind == STATEMENT_LABEL;
  if (directive == DIRECTIVE_MACRO)
    remember (flattener, &flattener->macros, leading_name (arguments), 0);
  while (directive == DIRECTIVE_PURGEM && arguments.length)
    remember (flattener, &flattener->macros, take_argument (&arguments),
              NO_INDEX);
  if (is_label)
    remember (flattener, &flattener->labels, statement->name, 0);

  if (opens_block (directive) && !logs_name_alone (flattener, statement)
      && measures_code (flattener, arguments))
    write_condition (flattener, statement);
  bool is_use = !is_label && statement->kind != STATEMENT_ASSIGNMENT
                && names_get (&flattener->macros, statement->name) != NO_INDEX;
  if (is_use || is_structure (directive))
    return is_use;
  start_line (flattener);
  buffer_puts (&flattener->flat, is_label ? "" : "\t");
  buffer_add_slice (&flattener->flat, statement->text);
  buffer_puts (&flattener->flat, "\n");
  return false;
}

/* Write the statements of REST up to the first use of a macro, and keep what
   is left until that macro ends.  */
static void
write_remainder (struct flattener *flattener, struct remainder rest)
{
  struct slice text = buffer_slice (&rest.text);
  struct lexer lexer
      = { slice_between (text.start + rest.done, slice_end (text)), 0 };
  for (struct statement statement; next_statement (&lexer, &statement);)
    if (write_statement (flattener, &statement))
      {
        rest.done = (size_t)(lexer.rest.start - text.start);
        flattener->remainders
            = reserve (flattener->remainders, &flattener->remainder_capacity,
                       flattener->depth + 1, sizeof rest);
        flattener->remainders[flattener->depth++] = rest;
        return;
      }
  buffer_free (&rest.text);
}

static bool
opens_assertion (const struct flattener *flattener,
                 const struct traced *traced)
{
  const struct traced *end = flattener->traced + flattener->count;
  const struct traced *next = traced + 1;
  while (next < end
         && slice_is_any (next->statement.name, ".error .err .abort"))
    next++;
  return next > traced + 1 && next < end
         && slice_is (next->statement.name, ".endif");
}

/* A statement of a macro counts for the line that uses the macro.  */
static void
write_entry (struct flattener *flattener, const struct traced *traced,
             struct slice logged)
{
  if (!traced->is_in_macro)
    flattener->location = locate (&flattener->map, traced->statement.line);
  enum directive directive
      = find_directive (&flattener->directives, &traced->statement);
  struct remainder rest = { 0 };
  flattener->is_at_assertion
      = directive == DIRECTIVE_IF && opens_assertion (flattener, traced);
  if (directive == DIRECTIVE_ENDM || directive == DIRECTIVE_EXITM)
    rest = flattener->depth ? flattener->remainders[--flattener->depth] : rest;
  else if (traced->is_in_body)
    restore_text (logged, &rest.text);
  else
    buffer_add_slice (&rest.text, traced->statement.text);
  write_remainder (flattener, rest);
}

static bool
read_log (struct flattener *flattener, struct slice log)
{
  enum
  {
    INDEX_BYTES = 4
  };
  while (log.length > INDEX_BYTES)
    {
      size_t index = 0;
      for (size_t i = INDEX_BYTES; i-- > 0;)
        index = index << 8 | (unsigned char)log.start[i];
      const char *text = log.start + INDEX_BYTES;
      const char *end = memmem (text, log.length - INDEX_BYTES, END_OF_ENTRY,
                                strlen (END_OF_ENTRY));
      if (!end || index >= flattener->count)
        return false;
      write_entry (flattener, &flattener->traced[index],
                   slice_between (text, end));
      log = slice_between (end + strlen (END_OF_ENTRY), slice_end (log));
    }
  return true;
}

static bool
assemble_object (const struct assembler *assembler,
                 const struct text_buffer *source, struct object *object)
{
  if (!assemble_trial (assembler, buffer_slice (source), &object->image))
    return false;
  open_object (object);
  return true;
}

static bool
expand (struct flattener *flattener, const struct assembler *assembler,
        const struct object *original)
{
  struct text_buffer tracing = { 0 };
  struct object log = { 0 }, result = { 0 };
  write_tracing_source (flattener, &tracing);
  bool is_faithful
      = assemble_object (assembler, &tracing, &log)
        && read_log (flattener, section_named (&log, TRACE_SECTION))
        && assemble_object (assembler, &flattener->flat, &result)
        && objects_match (original, &result);
  close_object (&log);
  close_object (&result);
  buffer_free (&tracing);
  return is_faithful;
}

bool
flatten (const struct assembler *assembler, const struct object *original,
         struct text_buffer *source)
{
  struct text_buffer whole = *source;
  char *blanked = copy_text (buffer_text (&whole), whole.length);
  blank_comments (blanked, whole.length);

  struct flattener flattener = { .directives = directive_table (),
                                 .map = map_lines (buffer_slice (&whole)),
                                 .macros.ignores_case = true };
  bool has_structure
      = list_statements (&flattener, (struct slice){ blanked, whole.length });
  bool is_expanded = has_structure && expand (&flattener, assembler, original);
  *source = is_expanded ? flattener.flat : whole;
  buffer_free (is_expanded ? &whole : &flattener.flat);

  names_free (&flattener.directives);
  names_free (&flattener.macros);
  names_free (&flattener.labels);
  words_free (&flattener.kept);
  while (flattener.depth)
    buffer_free (&flattener.remainders[--flattener.depth].text);
  free (flattener.remainders);
  free (flattener.traced);
  free (flattener.map.markers);
  free (blanked);
  return is_expanded || !has_structure;
}
