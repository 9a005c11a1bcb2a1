/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Prints the labels that delimit ranges and spans of code, and the record
   entries that refer to them.  */

#include "core/output/record.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "support/memory.h"

enum
{
  FORMAT_VERSION = 3,
  FIXED_BYTES = 18, /* Of an entry, less its address, spans and strings.  */
  SPAN_BYTES = 9,
  TABLE_BYTES = 10,  /* Of a row of TABLES_PROPERTY, less its address.  */
  PROPERTY_BYTES = 4 /* Of one with no data, less its name.  */
};

/* By the numbers of their bits.  */
static const char *const property_names[]
    = { "poison",       "handover",    "arithmetic",    "straight-line",
        "freestanding", "hint-labels", "hint-compiled", "hint-local" };

#define TABLES_PROPERTY "hint-tables"

/* The label that ties entries to a code section.  The assembler makes a record
   section per label, so all ranges of a section share their first one.  */
struct anchor
{
  char *section;
  unsigned long label;
};

struct recorder
{
  unsigned address_bytes;
  unsigned long labels;
  void *anchors; /* A tsearch tree.  */
};

struct record_range
{
  struct recorder *recorder;
  unsigned long anchor;
  bool is_grouped;
  unsigned long start;
  struct text_buffer spans;
  size_t span_count;
  struct text_buffer tables;
  size_t table_count;
  unsigned long open_span;
  unsigned open_span_kind;
  bool is_other_size;
  unsigned long other_size_start;
  bool is_open_ended; /* seses-as will add spans.  */
};

struct recorder *
recorder_new (unsigned address_bytes, unsigned long first_label)
{
  struct recorder *recorder = allocate (1, sizeof *recorder);
  recorder->address_bytes = address_bytes;
  recorder->labels = first_label;
  return recorder;
}

static void
free_anchor (void *anchor)
{
  free (((struct anchor *)anchor)->section);
  free (anchor);
}

void
recorder_free (struct recorder *recorder)
{
  tdestroy (recorder->anchors, free_anchor);
  free (recorder);
}

unsigned long
recorder_new_label (struct recorder *recorder)
{
  return recorder->labels++;
}

static unsigned long
label_here (struct recorder *recorder, struct text_buffer *out)
{
  unsigned long label = recorder_new_label (recorder);
  buffer_printf (out, ".Lseses%lu:\n", label);
  return label;
}

static int
compare_anchors (const void *a, const void *b)
{
  return strcmp (((const struct anchor *)a)->section,
                 ((const struct anchor *)b)->section);
}

/* The anchor of SECTION, which becomes LABEL if it has none yet.  */
static unsigned long
anchor_of (struct recorder *recorder, const char *section, unsigned long label)
{
  struct anchor *anchor = allocate (1, sizeof *anchor);
  *anchor = (struct anchor){ copy_text (section, strlen (section)), label };
  struct anchor **found
      = tsearch (anchor, &recorder->anchors, compare_anchors);
  if (found && *found == anchor)
    return label;
  free_anchor (anchor);
  return found ? (*found)->label : label;
}

struct record_range *
record_begin (struct recorder *recorder, const char *section,
              struct text_buffer *out)
{
  struct record_range *range = allocate (1, sizeof *range);
  range->recorder = recorder;
  range->start = label_here (recorder, out);
  range->anchor = anchor_of (recorder, section, range->start);
  range->is_grouped = strchr (section, ',') != NULL;
  return range;
}

void
record_begin_span (struct record_range *range, unsigned kind,
                   struct text_buffer *out)
{
  range->open_span = label_here (range->recorder, out);
  range->open_span_kind = kind;
}

/* Add a span between the labels START and END.  */
static void
add_span (struct record_range *range, unsigned long start, unsigned long end,
          unsigned kind)
{
  buffer_printf (&range->spans,
                 "\t.long\t.Lseses%lu-.Lseses%lu, .Lseses%lu-.Lseses%lu\n"
                 "\t.byte\t%u\n",
                 start, range->start, end, start, kind);
  range->span_count++;
}

void
record_end_span (struct record_range *range, struct text_buffer *out)
{
  add_span (range, range->open_span, label_here (range->recorder, out),
            range->open_span_kind);
}

unsigned long
record_begin_overlay (struct record_range *range, struct text_buffer *out)
{
  return label_here (range->recorder, out);
}

void
record_end_overlay (struct record_range *range, unsigned long start,
                    unsigned kind, struct text_buffer *out)
{
  add_span (range, start, label_here (range->recorder, out), kind);
}

static const char *
address_directive (const struct record_range *range)
{
  return range->recorder->address_bytes == 8 ? ".quad" : ".long";
}

void
record_table_jump (struct record_range *range,
                   const struct record_table *table, struct slice name,
                   struct text_buffer *out)
{
  buffer_printf (&range->tables,
                 "\t.long\t.Lseses%lu-.Lseses%lu, %u\n"
                 "\t.byte\t%u, %u\n\t%s\t%.*s\n",
                 label_here (range->recorder, out), range->start, table->count,
                 table->width, (unsigned)table->form,
                 address_directive (range), (int)name.length, name.start);
  range->table_count++;
}

void
record_labels_in_doubt (struct record_range *range)
{
  add_span (range, range->start, range->start, SPAN_LABELS_IN_DOUBT);
}

void
record_place (struct record_range *range, unsigned kind,
              struct text_buffer *out)
{
  unsigned long label = label_here (range->recorder, out);
  add_span (range, label, label, kind);
}

unsigned long
record_leave_open (struct record_range *range)
{
  range->is_open_ended = true;
  return range->start;
}

struct record_range *
record_resume (struct recorder *recorder, unsigned long number)
{
  struct record_range *range = allocate (1, sizeof *range);
  range->recorder = recorder;
  range->start = number;
  return range;
}

bool
is_end_of_spans (struct slice label, unsigned long *number)
{
  char *end;
  if (!slice_starts (label, ".lseses") || !is_digit (slice_at (label, 7)))
    return false;
  *number = strtoul (label.start + 7, &end, 10);
  return slice_is (slice_between (end, slice_end (label)), "_end");
}

void
record_end_resumed (struct record_range *range, struct text_buffer *out)
{
  buffer_puts (out, buffer_text (&range->spans));
  buffer_free (&range->spans);
  free (range);
}

void
record_code_size (struct record_range *range, bool is_other,
                  struct text_buffer *out)
{
  if (is_other && !range->is_other_size)
    range->other_size_start = label_here (range->recorder, out);
  else if (!is_other && range->is_other_size)
    add_span (range, range->other_size_start,
              label_here (range->recorder, out), SPAN_OTHER_SIZE);
  range->is_other_size = is_other;
}

/* The flag `o' ties the section to that of the anchor.  It joins the group of
   COMDAT code, and otherwise gets a group of its own, since that keeps ld -r
   from merging it with the records of other code.

   Xen links its 32-bit boot code by a script that allows no section for a
   record.  There the flag `e' has the linker leave the record out.  */
static void
enter_record_section (const struct record_range *range,
                      const struct policy *policy, struct text_buffer *out)
{
  bool is_left_out = policy->kernel_name == XEN_KERNEL
                     && range->recorder->address_bytes == 4;
  buffer_printf (out, "\t.pushsection\t%s,\"%so%c\",@progbits,.Lseses%lu",
                 policy->is_kernel ? KERNEL_RECORD_SECTION : RECORD_SECTION,
                 is_left_out ? "e" : "", range->is_grouped ? '?' : 'G',
                 range->anchor);
  if (!range->is_grouped)
    buffer_printf (out, ",.Lseses_group%lu", range->anchor);
  buffer_puts (out, "\n");
  if (!range->is_grouped && range->anchor == range->start)
    buffer_printf (out, ".Lseses_group%lu:\n", range->anchor);
}

/* Return the number of bytes that they assemble to.  */
static size_t
print_properties (unsigned properties, struct text_buffer *out)
{
  size_t length = 0;
  for (; properties; properties &= properties - 1)
    {
      const char *name = property_names[__builtin_ctz (properties)];
      buffer_printf (out, "\t.string\t\"%s\"\n\t.long\t0\n", name);
      length += strlen (name) + 1 + PROPERTY_BYTES;
    }
  return length;
}

/* The same for the property that lists the tables.  */
static size_t
print_tables (const struct record_range *range, struct text_buffer *out)
{
  size_t size
      = range->table_count * (TABLE_BYTES + range->recorder->address_bytes);
  if (!size)
    return 0;
  buffer_printf (out, "\t.string\t\"" TABLES_PROPERTY "\"\n\t.long\t%zu\n%s",
                 size, buffer_text (&range->tables));
  return sizeof TABLES_PROPERTY + PROPERTY_BYTES + size;
}

void
record_end (struct record_range *range, const struct record_claim *claim,
            struct text_buffer *out)
{
  record_code_size (range, false, out);
  unsigned address_bytes = range->recorder->address_bytes;
  unsigned long end = label_here (range->recorder, out);
  struct text_buffer mode = { 0 };
  print_mode (claim->policy.mode, &mode);
  struct text_buffer properties = { 0 };
  unsigned claimed = claim->properties | HINT_LABELS;
  if (guaranteed_level (claim->policy.mode) != LEVEL_NONE)
    claimed |= PROPERTY_ARITHMETIC;
  if (stops_straight_lines (&claim->policy))
    claimed |= PROPERTY_STRAIGHT_LINE;
  if (claimed & PROPERTY_POISON && claim->policy.is_freestanding)
    claimed |= PROPERTY_FREESTANDING;
  size_t fixed_length = FIXED_BYTES + address_bytes + mode.length + 1
                        + sizeof PACKAGE_VERSION
                        + print_properties (claimed, &properties);
  fixed_length += print_tables (range, &properties);

  /* The assembler counts the spans of an entry that seses-as adds to.  */
  struct text_buffer count = { 0 };
  if (range->is_open_ended)
    buffer_printf (&count, "(.Lseses%lu_end-.Lseses%lu_spans)/%d",
                   range->start, range->start, SPAN_BYTES);
  else
    buffer_printf (&count, "%zu", range->span_count);

  enter_record_section (range, &claim->policy, out);
  buffer_printf (
      out, "\t.long\t%zu+%s*%d\n\t.byte\t%d, %d, %u, %u\n", fixed_length,
      buffer_text (&count), SPAN_BYTES, FORMAT_VERSION,
      (int)guaranteed_level (claim->policy.mode),
      claim->flags | (claim->policy.cfi ? RECORD_CFI : 0)
          | (claim->policy.has_safe_arguments ? RECORD_SAFE_ARGUMENTS : 0),
      address_bytes);
  buffer_printf (out, "\t%s\t.Lseses%lu\n\t.long\t.Lseses%lu-.Lseses%lu\n",
                 address_directive (range), range->start, end, range->start);
  buffer_printf (out, "\t.value\t%u\n\t.long\t%s\n", claim->rsb_depth,
                 buffer_text (&count));
  if (range->is_open_ended)
    buffer_printf (out, ".Lseses%lu_spans:\n", range->start);
  buffer_puts (out, buffer_text (&range->spans));
  if (range->is_open_ended)
    buffer_printf (out, ".Lseses%lu_end:\n", range->start);
  buffer_printf (out, "\t.string\t\"%s\", \"%s\"\n%s\t.popsection\n",
                 buffer_text (&mode), PACKAGE_VERSION,
                 buffer_text (&properties));

  buffer_free (&properties);
  buffer_free (&count);
  buffer_free (&mode);
  buffer_free (&range->tables);
  buffer_free (&range->spans);
  free (range);
}
