/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Counts what was placed, and appends those counts to a CSV file that
   several compilers may be writing at once.  */

#include "core/output/report.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/place/common/cost.h"
#include "support/memory.h"

static void
tally_fence (struct tally *tally, enum fence_reason reason, float frequency)
{
  if (reason == FENCE_NONE)
    return;
  tally->fences[reason]++;
  tally->cost += frequency * FENCE_CYCLES;
}

static void
tally_edge (struct tally *tally, const struct edge_guard *guard,
            float frequency)
{
  tally_fence (tally, guard->fence, frequency);
  unsigned masks = count_cells (guard->masks | guard->poison_masks);
  tally->masks += masks;
  tally->updates += guard->updates;
  tally->cost += frequency * MASK_CYCLES * (float)(masks + guard->updates);
}

static void
tally_poison (struct tally *tally, const struct poison_placement *poison,
              float frequency)
{
  unsigned masks = count_cells (poison->masks)
                   + count_cells (poison->check_masks) + poison->unfolds
                   + poison->forks;
  unsigned updates = poison->forks ? 2 : 0;
  unsigned handovers = (poison->handover > HANDOVER_POISON)
                       + (poison->check != CHECK_NONE)
                       + (poison->landing != LANDING_NONE);
  tally->masks += masks;
  tally->updates += updates;
  tally->handovers += handovers;
  tally->cost += frequency
                 * (MASK_CYCLES * (float)(masks + updates)
                    + HANDOVER_CYCLES * (float)handovers);
}

void
tally_placements (struct tally *tally, const struct code *code,
                  const struct placement *placements)
{
  for (size_t i = 0; i < code->count; i++)
    {
      const struct insn_facts *insn = &code->insns[i];
      tally->instructions += !(insn->traits & (INSN_PHANTOM | INSN_COUNTED));
      tally_fence (tally, placements[i].before, insn->frequency);
      tally_fence (tally, placements[i].inside, insn->frequency);
      tally_fence (tally, placements[i].each_round, insn->frequency);
      tally_edge (tally, &placements[i].next, next_frequency (insn));
      tally_edge (tally, &placements[i].taken, insn->taken_frequency);
      tally_poison (tally, &placements[i].poison, insn->frequency);
    }
}

void
report_add (struct report *report, const char *file, const char *function,
            const struct policy *policy, const struct tally *tally)
{
  report->rows = reserve (report->rows, &report->capacity, report->count + 1,
                          sizeof *report->rows);
  report->rows[report->count++]
      = (struct report_row){ copy_text (file, strlen (file)),
                             copy_text (function, strlen (function)), *policy,
                             *tally };
}

/* Append TEXT so that a spreadsheet reads it as one cell of text.  */
static void
print_text_cell (struct text_buffer *out, const char *text)
{
  bool is_quoted = strpbrk (text, ",\"\r\n") != NULL;
  if (is_quoted)
    buffer_puts (out, "\"");
  if (*text && strchr ("=+-@\t\r", *text))
    buffer_puts (out, "'");
  for (; *text; text++)
    {
      if (*text == '"')
        buffer_puts (out, "\"");
      buffer_append (out, text, 1);
    }
  buffer_puts (out, is_quoted ? "\"" : "");
}

enum column
{
  /* The column of the fences with one reason has that reason's number.  */
  COLUMN_FILE = FENCE_REASON_COUNT,
  COLUMN_FUNCTION,
  COLUMN_MODE,
  COLUMN_INSTRUCTIONS,
  COLUMN_FENCES,
  COLUMN_MASKS,
  COLUMN_GAPS,
  COLUMN_CFI,
  COLUMN_RANK,
  COLUMN_COST,
  COLUMN_UPDATES,
  COLUMN_HANDOVERS,
  COLUMN_END
};

/* Users' scripts count on this order, so a new column goes last.  */
static const struct
{
  unsigned column;
  const char *name;
} columns[] = {
  { COLUMN_FILE, "file" },
  { COLUMN_FUNCTION, "function" },
  { COLUMN_MODE, "mode" },
  { COLUMN_INSTRUCTIONS, "instructions" },
  { COLUMN_FENCES, "fences" },
  { FENCE_ACCESS, "fences_access" },
  { FENCE_BRANCH, "fences_branch" },
  { FENCE_LOAD, "fences_load" },
  { FENCE_ENTRY, "fences_entry" },
  { FENCE_CALL, "fences_call" },
  { FENCE_EDGE, "fences_edge" },
  { FENCE_RETURN, "fences_return" },
  { FENCE_INDIRECT, "fences_indirect" },
  { FENCE_RSB, "fences_rsb" },
  { COLUMN_MASKS, "masks" },
  { COLUMN_GAPS, "gaps" },
  { COLUMN_CFI, "cfi" },
  { COLUMN_RANK, "rank" },
  { COLUMN_COST, "cost" },
  { COLUMN_UPDATES, "updates" },
  { COLUMN_HANDOVERS, "handovers" },
};

#define COLUMN_COUNT (sizeof columns / sizeof *columns)

_Static_assert(COLUMN_COUNT == COLUMN_END - 1,
               "each column and fence reason needs a row in `columns'");

static void
print_header (struct text_buffer *out)
{
  for (size_t i = 0; i < COLUMN_COUNT; i++)
    buffer_printf (out, "%s%c", columns[i].name,
                   i + 1 < COLUMN_COUNT ? ',' : '\n');
}

static unsigned long
count_in (const struct tally *tally, unsigned column)
{
  unsigned long fences = 0;
  switch (column)
    {
    case COLUMN_INSTRUCTIONS:
      return tally->instructions;
    case COLUMN_MASKS:
      return tally->masks;
    case COLUMN_UPDATES:
      return tally->updates;
    case COLUMN_HANDOVERS:
      return tally->handovers;
    case COLUMN_GAPS:
      return tally->gaps;
    case COLUMN_FENCES:
      for (int reason = FENCE_NONE + 1; reason < FENCE_REASON_COUNT; reason++)
        fences += tally->fences[reason];
      return fences;
    default:
      return tally->fences[column];
    }
}

static void
print_cell (struct text_buffer *out, const struct report_row *row, size_t rank,
            unsigned column)
{
  struct text_buffer mode = { 0 };
  switch (column)
    {
    case COLUMN_FILE:
      print_text_cell (out, row->file);
      break;
    case COLUMN_FUNCTION:
      print_text_cell (out, row->function);
      break;
    case COLUMN_MODE:
      print_mode (row->policy.mode, &mode);
      print_text_cell (out, buffer_text (&mode));
      buffer_free (&mode);
      break;
    case COLUMN_CFI:
      buffer_puts (out, row->policy.cfi ? "on" : "off");
      break;
    case COLUMN_RANK:
      buffer_printf (out, "%zu", rank);
      break;
    case COLUMN_COST:
      buffer_printf (out, "%.0f", row->tally.cost);
      break;
    default:
      buffer_printf (out, "%lu", count_in (&row->tally, column));
    }
}

static void
print_row (struct text_buffer *out, const struct report_row *row, size_t rank)
{
  for (size_t i = 0; i < COLUMN_COUNT; i++)
    {
      print_cell (out, row, rank, columns[i].column);
      buffer_puts (out, i + 1 < COLUMN_COUNT ? "," : "\n");
    }
}

static int
costliest_first (const void *first, const void *second)
{
  const struct report_row *a = first;
  const struct report_row *b = second;
  if (a->tally.cost != b->tally.cost)
    return a->tally.cost > b->tally.cost ? -1 : 1;
  return strcmp (a->function, b->function);
}

static bool
write_whole (int descriptor, const struct text_buffer *text)
{
  for (size_t done = 0; done < text->length;)
    {
      ssize_t written
          = write (descriptor, text->bytes + done, text->length - done);
      if (written < 0 && errno != EINTR)
        return false;
      if (written > 0)
        done += (size_t)written;
    }
  return true;
}

/* The lock makes the header, the rows and the undoing of a failed write one
   step.  Without locks, the single write to an O_APPEND file still keeps rows
   whole.  */
static bool
append_rows (const struct report *report, int descriptor)
{
  while (flock (descriptor, LOCK_EX) != 0 && errno == EINTR)
    continue;
  struct stat status;
  if (fstat (descriptor, &status) != 0)
    return false;

  struct text_buffer text = { 0 };
  if (status.st_size == 0)
    print_header (&text);
  for (size_t i = 0; i < report->count; i++)
    print_row (&text, &report->rows[i], i + 1);
  bool is_written = write_whole (descriptor, &text);
  int cause = errno;
  if (!is_written && S_ISREG (status.st_mode)
      && ftruncate (descriptor, status.st_size) != 0)
    cause = errno;
  buffer_free (&text);
  errno = cause;
  return is_written;
}

bool
report_append_to (struct report *report, const char *path)
{
  if (report->count)
    qsort (report->rows, report->count, sizeof *report->rows, costliest_first);
  int descriptor
      = open (path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor < 0)
    return false;
  bool is_written = append_rows (report, descriptor);
  return close (descriptor) == 0 && is_written;
}

void
report_free (struct report *report)
{
  for (size_t i = 0; i < report->count; i++)
    {
      free (report->rows[i].file);
      free (report->rows[i].function);
    }
  free (report->rows);
  *report = (struct report){ 0 };
}
