/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lends the text library the real assembler, has it harden the source, and
   prints the gaps that it finds at the user's own lines.  */

#include "as/harden.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "as/complain.h"
#include "as/run/decode.h"
#include "as/source/flatten.h"
#include "as/source/source.h"
#include "text/file.h"

struct gap_printer
{
  const struct command *command;
  struct line_map map;
  struct text_buffer messages;
  bool has_failed;

  /* A macro or a repeat puts many statements on one line.  */
  struct location last_location;
  enum gap_kind last_kind;
};

static void
print_gap (void *listener, enum gap_kind kind, size_t line,
           enum gap_action action)
{
  struct gap_printer *printer = listener;
  struct location location = locate (&printer->map, line);
  if (action == GAPS_WARN && printer->command->has_no_warnings)
    action = GAPS_NOTE;
  else if (action == GAPS_WARN && printer->command->has_fatal_warnings)
    action = GAPS_ERROR;
  bool is_repeated
      = kind == printer->last_kind
        && location.line == printer->last_location.line
        && slices_equal (location.file, printer->last_location.file);
  printer->last_location = location;
  printer->last_kind = kind;
  printer->has_failed |= action == GAPS_ERROR;
  if (is_repeated || action == GAPS_IGNORE)
    return;

  struct text_buffer file = { 0 };
  append_unescaped (&file, location.file);
  buffer_printf (
      &printer->messages, "%s:%zu: %s: seses: gap: %s; %s\n",
      buffer_text (&file), location.line,
      action == GAPS_ERROR  ? "error"
      : action == GAPS_NOTE ? "note"
                            : "warning",
      gap_cause (kind),
      kind == GAP_ENCODED_BYTES
          ? "write the instruction by name; if this is data, declare its "
            "label with '.type NAME, @object'"
          : gap_cure (kind));
  buffer_free (&file);
}

static struct dialect
starting_dialect (const struct command *command, const struct object *original)
{
  struct dialect dialect = { .register_prefix = true,
                             .has_harden_sls = command->hardens_sls,
                             .is_64_bit = is_64_bit_code (original) };
  const struct words *options = &command->for_every_run;
  for (size_t i = 0; i < options->count; i++)
    {
      struct slice option = slice_of (options->at[i]);
      if (slice_starts (option, "--msyntax="))
        dialect.intel = slice_is (option, "--msyntax=intel");
      dialect.register_prefix &= !slice_is (option, "--mnaked-reg");
    }
  return dialect;
}

struct prober
{
  const struct assembler *assembler;
  struct object object; /* That the probes point into.  */
  struct probe *probes;
  size_t count;
};

static void
collect_probe (void *visitor, const struct object_symbol *symbol)
{
  struct prober *prober = visitor;
  if (strncmp (symbol->name, PROBE_STEM, strlen (PROBE_STEM)))
    return;
  size_t index = strtoul (symbol->name + strlen (PROBE_STEM), NULL, 10);
  if (index < prober->count)
    prober->probes[index]
        = (struct probe){ symbol->bytes, symbol->is_executable };
}

static bool
assemble_probes (void *self, struct slice text, struct probe *probes,
                 size_t count)
{
  struct prober *prober = self;
  close_object (&prober->object);
  *prober
      = (struct prober){ prober->assembler, { { 0 }, NULL }, probes, count };
  if (!assemble_trial (prober->assembler, text, &prober->object.image))
    return false;
  open_object (&prober->object);
  visit_symbols (&prober->object, collect_probe, prober);
  return true;
}

static void
harden_or_fail (const struct asm_file *file, struct text_buffer *out,
                struct tally *tally)
{
  if (!harden_file (file, out, tally))
    fail ("cannot match the machine code to the source; a section may be "
          "executable without an 'x' where it is first named%s",
          file->is_from_plugin ? ", or the plugin is of another version" : "");
}

bool
harden_source (const struct assembler *assembler, struct slice written,
               struct text_buffer *source, bool is_from_plugin,
               struct text_buffer *out, struct tally *tally)
{
  struct object original = { 0 };
  assemble_original (assembler, written, &original.image);
  open_object (&original);
  bool is_flat = flatten (assembler, &original, source);

  struct prober prober = { .assembler = assembler };
  const struct assembler_hooks hooks
      = { assemble_probes, disassemble, &prober };
  struct gap_printer printer = { .command = assembler->command,
                                 .map = map_lines (buffer_slice (source)) };
  bool has_bound = false;
  struct asm_file file
      = { .text = buffer_slice (source),
          .dialect = starting_dialect (assembler->command, &original),
          .address_bytes = address_bytes (&original),
          .options = &assembler->command->options,
          .is_from_plugin = is_from_plugin,
          .assembler = is_flat ? &hooks : NULL,
          .has_bound = &has_bound,
          .on_gap = print_gap,
          .listener = &printer };
  harden_or_fail (&file, out, tally);

  /* Code that has outgrown a bound keeps its size instead.  */
  if (has_bound && !keeps_bounds (assembler, buffer_slice (out)))
    {
      buffer_free (out);
      buffer_free (&printer.messages);
      printer = (struct gap_printer){ .command = printer.command,
                                      .map = printer.map };
      *tally = (struct tally){ 0 };
      file.has_bound = NULL;
      harden_or_fail (&file, out, tally);
    }
  fputs (buffer_text (&printer.messages), stderr);

  buffer_free (&printer.messages);
  free (printer.map.markers);
  close_object (&prober.object);
  close_object (&original);
  return !printer.has_failed;
}
