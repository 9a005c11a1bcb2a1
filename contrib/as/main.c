/* SPDX-License-Identifier: GPL-3.0-or-later */
/* seses-as hardens assembly and passes it to the GNU assembler.

   It assembles the source as it stands, for the assembler's own messages; has
   the assembler expand the macros (flatten.c); has the text library harden the
   result (harden.c); and assembles that.  */

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "as/complain.h"
#include "as/files.h"
#include "as/harden.h"
#include "as/run/search.h"
#include "as/source/include.h"
#include "as/source/source.h"
#include "as/verify/verify.h"
#include "core/output/record.h"
#include "support/memory.h"
#include "text/file.h"
#include "text/syntax/lexer.h"

struct inputs
{
  struct text_buffer *texts; /* One for each input, less a byte order mark.  */
  size_t count;
  size_t size; /* Of them all.  */
  struct text_buffer standard_input;
  bool has_standard_input;
  bool has_byte_order_mark; /* Which the assembler would not take.  */
  bool has_open_last_line;
  bool has_pipe; /* Or another named file that cannot be read twice.  */
  size_t hardened_count;
  bool has_deferred_asm;
};

static const char *
input_name (const char *path)
{
  return strcmp (path, STANDARD_INPUT) ? path : "{standard input}";
}

static bool
is_hardened (struct slice contents)
{
  char after = slice_at (contents, strlen (HARDENED_MARK));
  return slice_starts (contents, HARDENED_MARK)
         && (after == '\n' || after == '\r');
}

static void
read_input (const char *path, struct inputs *inputs)
{
  struct text_buffer contents = { 0 };
  if (!read_source (path, inputs->size, &contents))
    fail ("cannot read %s: %s", input_name (path), strerror (errno));
  inputs->size += contents.length;
  if (!strcmp (path, STANDARD_INPUT))
    {
      inputs->has_standard_input = true;
      buffer_add_slice (&inputs->standard_input, buffer_slice (&contents));
    }
  else
    inputs->has_pipe |= !is_same_file (path, path);
  struct slice text = without_byte_order_mark (buffer_slice (&contents));
  inputs->has_open_last_line |= text.length && slice_end (text)[-1] != '\n';
  inputs->has_byte_order_mark |= text.length != contents.length;
  inputs->hardened_count += is_hardened (text);
  inputs->has_deferred_asm |= is_hardened (text) && has_deferred_asm (text);
  accept_deferred_asm (text, &inputs->texts[inputs->count++]);
  buffer_free (&contents);
}

/* Join the INPUTS into one SOURCE with line markers.  A file that comes with
   the plugin's output, as by -Wa,macros.inc, is marked as if that had deferred
   it. */
static void
join_inputs (const struct command *command, const struct inputs *inputs,
             struct text_buffer *source)
{
  for (size_t i = 0; i < inputs->count; i++)
    {
      struct slice text = buffer_slice (&inputs->texts[i]);
      bool is_marked = inputs->hardened_count && !is_hardened (text);
      if (is_marked)
        begin_deferred_file (&command->options, source);
      append_source (source, input_name (command->inputs.at[i]), text);
      if (is_marked)
        end_deferred_asm (source);
    }
}

/* Null for standard output.  */
static const char *
output_path (const struct command *command)
{
  if (!command->writes_source)
    return object_path (command);
  return command->output && strcmp (command->output, "-") ? command->output
                                                          : NULL;
}

static void
claim_output (const struct command *command)
{
  const char *output = output_path (command),
             *report = command->options.report;
  for (size_t i = 0; i < command->inputs.count; i++)
    if (output && is_same_file (command->inputs.at[i], output))
      fail ("%s is both an input and the output", output);
    else if (report && is_same_file (command->inputs.at[i], report))
      fail ("%s is both an input and the report", report);
  if (output && report
      && (!strcmp (output, report) || is_same_file (output, report)))
    fail ("%s is both the output and the report", report);
  remove_on_failure (output);
}

/* GCC hands over a temporary file, which names the user's in its first marker
   or .file directive.  */
static void
append_source_name (const struct command *command, const struct inputs *inputs,
                    struct text_buffer *name)
{
  size_t last = inputs->count - 1;
  struct slice text = buffer_slice (&inputs->texts[last]);
  if (is_hardened (text))
    text = slice_after (text, strlen (HARDENED_MARK "\n"));
  else if (!slice_starts (text, "# ") || !is_digit (slice_at (text, 2)))
    text.length = 0;
  size_t start = text.length ? strcspn (text.start, "\"\n") : 0;
  if (slice_at (text, start) != '"')
    buffer_puts (name, input_name (command->inputs.at[0]));
  else
    {
      text = slice_after (text, start);
      append_unescaped (
          name, unquoted ((struct slice){ text.start, quoted_length (text) }));
    }
}

static void
write_report (const struct command *command, const struct inputs *inputs,
              const struct tally *tally)
{
  struct report report = { 0 };
  struct text_buffer name = { 0 };
  append_source_name (command, inputs, &name);
  report_add (&report, buffer_text (&name),
              inputs->hardened_count ? "(deferred asm)" : "(assembly)",
              &command->options.policy, tally);
  buffer_free (&name);
  if (!report_append_to (&report, command->options.report))
    fail ("cannot write %s: %s", command->options.report, strerror (errno));
  report_free (&report);
}

/* Joining the inputs ends their last lines, and so would hide the warning that
   a file with CR line ends is all one comment.  */
static void
warn_of_open_lines (const struct assembler *assembler, struct command *command,
                    const struct inputs *inputs)
{
  if (!inputs->has_open_last_line || inputs->has_byte_order_mark
      || inputs->has_pipe || inputs->hardened_count)
    return;
  show_messages (assembler, buffer_slice (&inputs->standard_input));
  add_word (&command->for_first_run, "--no-warn");
}

static void
harden_inputs (const struct assembler *assembler, struct command *command,
               const struct inputs *inputs)
{
  struct text_buffer original = { 0 }, source = { 0 }, hardened = { 0 };
  struct tally tally = { 0 };
  if (command->replaces_fences && is_promising (&command->options.policy))
    fail ("the assembler would replace each fence with other code; remove "
          "-mfence-as-lock-add=yes");
  join_inputs (command, inputs, &original);

  /* This refuses a file that is too large, before the assembler reads it.  */
  inline_includes (buffer_slice (&original), &command->include_folders,
                   &source);
  warn_of_open_lines (assembler, command, inputs);
  if (!harden_source (assembler, buffer_slice (&original), &source,
                      inputs->hardened_count, &hardened, &tally))
    fail_quietly ();
  const char *object = command->writes_source ? NULL : output_path (command);
  if (object)
    assemble_hardened (assembler, buffer_slice (&hardened), object);
  verify_hardening (assembler, buffer_slice (&original),
                    buffer_slice (&hardened), object);
  if (!object && !inputs->hardened_count)
    buffer_puts (&hardened, FENCE_TEST);
  if (!object)
    write_file (output_path (command), buffer_slice (&hardened));
  if (command->options.report)
    write_report (command, inputs, &tally);
  buffer_free (&source);
  buffer_free (&original);
  buffer_free (&hardened);
}

static void
pass_on_inputs (const struct assembler *assembler, const struct inputs *inputs)
{
  const struct command *command = assembler->command;
  struct text_buffer source = { 0 };
  if (command->writes_source)
    {
      for (size_t i = 0; i < inputs->count; i++)
        buffer_add_slice (&source, buffer_slice (&inputs->texts[i]));
      write_file (output_path (command), buffer_slice (&source));
    }
  else if (inputs->has_byte_order_mark)
    {
      struct text_buffer unused = { 0 };
      join_inputs (command, inputs, &source);
      assemble_original (assembler, buffer_slice (&source), &unused);
      assemble_hardened (assembler, buffer_slice (&source),
                         output_path (command));
      buffer_free (&unused);
    }
  else
    hand_over (assembler,
               inputs->has_standard_input ? &inputs->standard_input : NULL);
  buffer_free (&source);
}

static void
obey (struct command *command)
{
  bool is_nested = is_run_by_seses_as ();
  struct assembler assembler = find_assembler (command);
  if (is_nested || command->asks_assembler)
    hand_over (&assembler, NULL);

  claim_output (command);
  struct inputs inputs
      = { .texts = allocate (command->inputs.count, sizeof *inputs.texts) };
  for (size_t i = 0; i < command->inputs.count; i++)
    read_input (command->inputs.at[i], &inputs);

  if (inputs.hardened_count < inputs.count || inputs.has_deferred_asm)
    harden_inputs (&assembler, command, &inputs);
  else
    pass_on_inputs (&assembler, &inputs);
  for (size_t i = 0; i < inputs.count; i++)
    buffer_free (&inputs.texts[i]);
  free (inputs.texts);
  buffer_free (&inputs.standard_input);
  free (assembler.path);
}

int
main (int argc, char **argv)
{
  struct command command;
  read_command (&command, argc, argv);
  if (command.options.help)
    print_usage ();
  else if (command.options.version)
    puts ("seses-as " PACKAGE_VERSION);
  else
    obey (&command);
  command_free (&command);
  return EXIT_SUCCESS;
}
