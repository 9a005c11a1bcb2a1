/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sorts the lines that GCC prints.  Those of a plain insn pass.  Those of an
   asm statement, of an insn that prints more than its facts said, or of no
   insn at all are gathered and hardened as text.  */

#include "gcc/output/filter.h"

#include <stdlib.h>
#include <string.h>

#include "gcc/output/hints.h"
#include "support/memory.h"

/* The lines of one piece, held back until it is known to have ended.  */
struct group
{
  const struct piece *owner; /* Null if there is no group.  */
  struct piece piece;
  struct text_buffer text;
  bool is_marked; /* Runs to MARK_END.  */
  unsigned instructions;
  bool is_suspect;

  /* The line of the last gap, from which the next is sought.  */
  size_t gap_line;
  size_t gap_offset;
};

struct filter
{
  FILE *out;
  struct filter_host host;
  struct asm_context *context;
  struct recorder *recorder;
  bool is_for_m16;

  struct piece *pieces;
  size_t piece_count;
  size_t piece_capacity;

  struct text_buffer partial_line;
  struct text_buffer output;
  struct group group;

  enum expectation expectation;
  struct record_range *variable; /* One in an executable section.  */
  struct record_claim variable_claim;
  struct function_plan *function;
  struct record_range *range;
  const char *range_section;
  bool is_cold;
  bool has_printed_insn;

  /* The asm at this origin has left the function's section, and none has yet
     come back.  */
  bool is_astray;
  uint64_t stray_origin;
};

struct filter *
filter_new (FILE *out, const struct dialect *dialect, unsigned address_bytes,
            const struct filter_host *host)
{
  struct filter *filter = allocate (1, sizeof *filter);
  filter->out = out;
  filter->host = *host;
  filter->context = asm_context_new (dialect);
  filter->recorder = recorder_new (address_bytes, 0);
  filter->is_for_m16 = dialect->is_for_m16;
  return filter;
}

const struct asm_context *
filter_context (const struct filter *filter)
{
  return filter->context;
}

void
filter_defer_all (struct filter *filter)
{
  asm_context_defer_all (filter->context);
}

size_t
filter_add_piece (struct filter *filter, const struct piece *piece)
{
  filter->pieces = reserve (filter->pieces, &filter->piece_capacity,
                            filter->piece_count + 1, sizeof *piece);
  filter->pieces[filter->piece_count] = *piece;
  return filter->piece_count++;
}

static void
pass_line (struct filter *filter, struct line line)
{
  asm_context_follow (filter->context, line.text, line.length);
  buffer_append (&filter->output, line.text, line.length);
}

static struct line
seek_line (struct group *group, size_t number)
{
  const char *start = group->text.bytes, *end = start + group->text.length;
  if (number < group->gap_line)
    group->gap_line = group->gap_offset = 0;
  for (; group->gap_line < number; group->gap_line++)
    group->gap_offset += line_at (start + group->gap_offset, end).length;
  return line_at (start + group->gap_offset, end);
}

static void
forward_gap (void *listener, enum gap_kind kind, size_t line_number)
{
  struct filter *filter = listener;
  struct group *group = &filter->group;
  struct line line = seek_line (group, line_number);
  char *statement = copy_text (line.text, line.length);
  if (filter->function)
    filter->host.on_gap (kind, group->piece.origin, statement);
  else
    filter->host.on_toplevel_gap (kind, group->piece.origin, statement,
                                  group->text.bytes,
                                  group->gap_offset + line.length);
  free (statement);
}

static bool
is_in_range_section (const struct filter *filter)
{
  return filter->range
         && strcmp (asm_context_section (filter->context),
                    filter->range_section)
                == 0;
}

static void
harden_group (struct filter *filter)
{
  const struct piece *piece = &filter->group.piece;
  struct fragment fragment = {
    .text = buffer_text (&filter->group.text),
    .length = filter->group.text.length,
    .policy = piece->policy,
    .entry_unsafe = piece->entry_unsafe,
    .exit_safe = piece->exit_safe,
    .follows_lfence = piece->follows_lfence,
    .overwritten = piece->overwritten,
    .author = piece->kind == PIECE_ASM ? BY_ASM_STATEMENT : BY_COMPILER,
    .has_own_thunks = piece->has_own_thunks,
    .is_one_insn = piece->kind == PIECE_INSN,
    .frequency = piece->frequency,
    .recorder = filter->recorder,
    .range = filter->range,
    .on_gap = forward_gap,
    .listener = filter,
  };
  struct tally own = { 0 };
  struct tally *tally = filter->function ? &filter->function->tally : &own;
  if (piece->kind == PIECE_ASM && filter->host.allow_deferral)
    filter->host.allow_deferral (&fragment, piece->origin, !filter->function);
  bool was_in_range_section = is_in_range_section (filter);
  harden_fragment (filter->context, &fragment, &filter->output, tally);
  if (piece->kind == PIECE_ASM && was_in_range_section)
    filter->stray_origin = piece->origin;
  if (piece->kind == PIECE_ASM)
    filter->is_astray = (was_in_range_section || filter->is_astray)
                        && !is_in_range_section (filter);
  if (!filter->function)
    filter->host.on_toplevel_asm (piece, &own);
}

/* GCC is about to print code.  If an asm has left the function's section, that
   code will not lie where the RTL pass saw it.  */
static void
check_section (struct filter *filter)
{
  if (filter->is_astray && is_promising (&filter->function->claim.policy))
    {
      filter->function->tally.gaps++;
      filter->host.on_gap (GAP_UNREADABLE_ASSEMBLY, filter->stray_origin,
                           NULL);
    }
  filter->is_astray = false;
}

/* The RTL pass read the asm before the statements ahead of it were printed,
   and a macro among those may have given it another meaning.  */
static void
confirm_description (struct filter *filter)
{
  struct group *group = &filter->group;
  struct asm_description description;
  describe_asm (filter->context, buffer_text (&group->text),
                &group->piece.policy, &description);
  if (description.is_simple)
    return;
  group->piece.kind = PIECE_ASM;
  group->piece.exit_safe = ALL_CELLS;
}

/* Text gets its traps as it is hardened, unless it is held to no level.  A
   second instruction there is the trap of -mharden-sls.  */
static bool
lacks_trap (const struct group *group, bool is_understood)
{
  return group->piece.traps && group->instructions == 1
         && (is_understood || !stops_straight_lines (&group->piece.policy));
}

static void
end_group (struct filter *filter)
{
  struct group *group = &filter->group;
  if (!group->owner)
    return;
  if (group->piece.kind == PIECE_DESCRIBED_ASM)
    confirm_description (filter);
  bool is_understood = group->piece.kind == PIECE_DESCRIBED_ASM
                       || (group->piece.kind == PIECE_INSN
                           && group->instructions <= 1 && !group->is_suspect);
  if (group->is_marked)
    buffer_puts (&filter->output, "#APP\n");
  if (!is_understood)
    harden_group (filter);
  else
    for (size_t done = 0; done < group->text.length;)
      {
        struct line line = line_at (group->text.bytes + done,
                                    group->text.bytes + group->text.length);
        pass_line (filter, line);
        done += line.length;
      }
  if (lacks_trap (group, is_understood))
    buffer_puts (&filter->output, "\t" TRAP "\n");
  if (group->is_marked)
    buffer_puts (&filter->output, "#NO_APP\n");
  if (has_hint (&group->piece) && is_in_range_section (filter))
    hint_at_piece (filter->range, &group->piece, &filter->output);
  buffer_clear (&group->text);
  *group = (struct group){ .text = group->text };
}

static void
begin_variable (struct filter *filter)
{
  if (!filter->host.on_executable_variable (&filter->variable_claim))
    return;
  filter->variable
      = record_begin (filter->recorder, asm_context_section (filter->context),
                      &filter->output);
  record_begin_span (filter->variable, GAP_ENCODED_BYTES, &filter->output);
}

static void
end_variable (struct filter *filter)
{
  if (!filter->variable)
    return;
  record_end_span (filter->variable, &filter->output);
  record_end (filter->variable, &filter->variable_claim, &filter->output);
  filter->variable = NULL;
}

static void
begin_group (struct filter *filter, const struct piece *piece)
{
  end_variable (filter);
  end_group (filter);
  filter->group.piece = *piece;
  filter->group.owner = piece;
}

/* Begin a group for code that no insn printed: a call of mcount, or a thunk,
   which has the level of its target.  So only at a poison level can it reach a
   check.  */
static void
begin_text_group (struct filter *filter)
{
  const struct function_plan *function = filter->function;
  bool is_foreseen = !filter->has_printed_insn || function->is_profiled;
  end_group (filter);
  filter->group.piece = (struct piece){
    .kind = PIECE_TEXT,
    .policy = function->claim.policy,
    .entry_unsafe = is_poison_level (function->claim.policy.mode.base)
                        ? ALL_BUT_RSP
                        : ALL_BUT_RSP & ~POISON_CELL,
    .exit_safe = is_foreseen ? CELL_BIT (CELL_RSP) : ALL_CELLS,
    .frequency = 1,
    .origin = function->location,
  };
  filter->group.owner = &filter->group.piece;
}

static void
begin_range (struct filter *filter)
{
  if (!filter->function)
    filter->function = filter->host.current_function ();
  if (!filter->function)
    return;
  filter->range_section = asm_context_section (filter->context);
  filter->range = record_begin (filter->recorder, filter->range_section,
                                &filter->output);
  record_code_size (filter->range, filter->is_for_m16, &filter->output);
  for (unsigned i = 0; !filter->is_cold && i < filter->function->trampolines;
       i++)
    {
      record_begin_span (filter->range, GAP_TRAMPOLINE, &filter->output);
      record_end_span (filter->range, &filter->output);
    }
}

static void
end_range (struct filter *filter)
{
  end_group (filter);
  check_section (filter);
  struct record_claim claim = filter->function->claim;
  claim.properties |= HINT_COMPILED;
  if (filter->is_cold)
    claim.flags |= RECORD_COLD_PART;
  record_end (filter->range, &claim, &filter->output);
  filter->range = NULL;
}

/* Take a line that lies in no function, and watch for code to begin.  */
static void
take_outer_line (struct filter *filter, struct line line)
{
  enum expectation expected = filter->expectation;
  enum line_kind kind
      = expected != EXPECT_NOTHING || filter->variable
            ? classify_line (filter->context, line.text, line.length)
            : LINE_NO_CODE;
  bool begins_function
      = expected == EXPECT_FUNCTION_LABEL && kind == LINE_LABEL;
  if (kind != LINE_OTHER)
    end_variable (filter);

  if (after_word (line, ".type"))
    filter->expectation = expectation_of_type (line);
  else if (expected == EXPECT_VARIABLE_LABEL && kind == LINE_LABEL)
    filter->expectation = EXPECT_VARIABLE_DATA;
  else if (begins_function || expected == EXPECT_VARIABLE_DATA)
    filter->expectation = EXPECT_NOTHING;

  if (begins_function)
    begin_range (filter);
  else if (expected == EXPECT_VARIABLE_DATA && kind == LINE_OTHER)
    begin_variable (filter);
  pass_line (filter, line);
  if (begins_function && filter->function && !filter->function->is_placed)
    begin_text_group (filter);
}

/* Take a line of a function that the RTL pass has seen.  */
static void
take_inner_line (struct filter *filter, struct line line,
                 const struct piece *insn)
{
  struct group *group = &filter->group;
  enum line_kind kind
      = classify_line (filter->context, line.text, line.length);
  bool is_code = kind == LINE_PLAIN || kind == LINE_OTHER;
  bool in_text = group->owner && group->piece.kind == PIECE_TEXT;
  if (insn && insn != group->owner)
    begin_group (filter, insn);
  else if (!insn && is_code && !in_text)
    begin_text_group (filter);
  else if (!insn && (!in_text || kind == LINE_LABEL))
    end_group (filter);

  if (!group->owner)
    {
      if (kind == LINE_LABEL && is_in_range_section (filter))
        hint_at_label (filter->range, filter->function, line, &filter->output);
      pass_line (filter, line);
      return;
    }
  buffer_append (&group->text, line.text, line.length);
  if (insn && is_code)
    {
      check_section (filter);
      filter->has_printed_insn = true;
      group->instructions++;
      group->is_suspect
          |= kind == LINE_OTHER || contradicts_facts (line, insn);
    }
}

/* Act on LINE and return true if it is one of the plugin's marks.  */
static bool
take_mark (struct filter *filter, struct line line)
{
  const char *rest;
  if ((rest = after_word (line, MARK_OWN)))
    {
      end_group (filter);
      check_section (filter);
      buffer_puts (&filter->output, "\t");
      buffer_append (&filter->output, rest,
                     line.length - (size_t)(rest - line.text));
    }
  else if ((rest = after_word (line, MARK_BEGIN))
           && strtoul (rest, NULL, 10) < filter->piece_count)
    {
      begin_group (filter, &filter->pieces[strtoul (rest, NULL, 10)]);
      filter->group.is_marked = true;
    }
  else if (filter->range && after_word (line, MARK_COLD))
    {
      end_range (filter);
      filter->is_cold = true;
    }
  else
    return false;
  return true;
}

static void
take_line (struct filter *filter, struct line line, const struct piece *insn)
{
  struct group *group = &filter->group;

  /* The marks are asm statements to GCC, so it brackets far more than the
     user's asm.  */
  if (after_word (line, "#APP\n") || after_word (line, "#NO_APP\n"))
    {
      if (group->is_marked && line.text[0] == '\t')
        buffer_append (&group->text, line.text, line.length);
    }
  else if (group->is_marked && after_word (line, MARK_END))
    end_group (filter);
  else if (group->is_marked
           || (filter->function && !filter->function->is_placed))
    buffer_append (&group->text, line.text, line.length);
  else if (after_word (line, ".seses_") && take_mark (filter, line))
    return;
  else if (filter->range)
    take_inner_line (filter, line, insn);
  else
    take_outer_line (filter, line);
}

static void
flush_output (struct filter *filter)
{
  fwrite (buffer_text (&filter->output), 1, filter->output.length,
          filter->out);
  buffer_clear (&filter->output);
}

void
filter_write (struct filter *filter, const char *bytes, size_t length,
              const struct piece *insn)
{
  struct text_buffer *partial = &filter->partial_line;
  for (const char *end = bytes + length; bytes < end;)
    {
      struct line line = line_at (bytes, end);
      bytes += line.length;
      if (partial->length || bytes[-1] != '\n')
        {
          buffer_append (partial, line.text, line.length);
          line = (struct line){ partial->bytes, partial->length };
        }
      if (bytes[-1] != '\n')
        break;
      take_line (filter, line, insn);
      buffer_clear (partial);
    }
  if (filter->output.length >= BUFSIZ)
    flush_output (filter);
}

bool
filter_end_function (struct filter *filter)
{
  if (!filter->range)
    return false;
  end_range (filter);
  filter->function = NULL;
  filter->is_cold = filter->has_printed_insn = false;
  return true;
}

void
filter_finish (struct filter *filter)
{
  end_group (filter);
  end_variable (filter);
  buffer_puts (&filter->output, buffer_text (&filter->partial_line));
  flush_output (filter);
  buffer_free (&filter->output);
  buffer_free (&filter->partial_line);
  buffer_free (&filter->group.text);
  free (filter->pieces);
  recorder_free (filter->recorder);
  asm_context_free (filter->context);
  free (filter);
}
