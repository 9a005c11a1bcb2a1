/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writes the hardening record, as assembler directives.  doc/record.md has
   the format.  */

#ifndef SESES_CORE_OUTPUT_RECORD_H
#define SESES_CORE_OUTPUT_RECORD_H

#include "core/options.h"
#include "core/output/gap.h"
#include "support/slice.h"

/* The name is chosen for gold, which ignores SHF_LINK_ORDER. gold allows a
   reference to discarded code only from debug sections, which strip removes,
   and from sections whose names start with .gnu.build.attributes.  */
#define RECORD_SECTION ".gnu.build.attributes_seses"

/* A kernel's linker script and tools complain of any section that they do not
   know.  Linux and Xen both know this one, which DWARF 5 has retired and GCC
   writes only for -gpubnames.  */
#define KERNEL_RECORD_SECTION ".debug_pubtypes"

/* The first line of assembly that has been hardened as a whole.  */
#define HARDENED_MARK "# seses: hardened"

enum record_flag
{
  RECORD_CFI = 1 << 0,
  RECORD_RSB_FILL = 1 << 1,
  RECORD_RSB_FILL_CONDITIONAL = 1 << 2,
  RECORD_RSB_GUARD = 1 << 3,
  RECORD_COLD_PART = 1 << 4,
  RECORD_SAFE_ARGUMENTS = 1 << 5
};

/* The record stores each of these as a name, and not as a bit.  */
enum record_property
{
  PROPERTY_POISON = 1 << 0, /* %r11 holds the poison.  */
  /* Every exit leaves a tag or all ones in %r11.  */
  PROPERTY_HANDOVER = 1 << 1,
  PROPERTY_ARITHMETIC = 1 << 2,    /* Rule 5 covers slow arithmetic.  */
  PROPERTY_STRAIGHT_LINE = 1 << 3, /* Nothing runs on past a jump.  */
  PROPERTY_FREESTANDING = 1 << 4,  /* No address is taken to be unmapped.  */
  HINT_LABELS = 1 << 5,   /* A span marks each label whose address is held.  */
  HINT_COMPILED = 1 << 6, /* A compiler made its control flow.  */
  HINT_LOCAL = 1 << 7     /* Only direct calls reach it.  */
};

/* The kinds of span, apart from those of enum gap_kind.  */
#define SPAN_DATA 0
#define SPAN_OTHER_SIZE 128
#define SPAN_DECLARED_SITE 129
#define SPAN_ASSUMED_SITE 130
#define SPAN_FENCED_BY_HAND 131
#define SPAN_PATCH_SITE 132
#define SPAN_REPLACEMENT 133
#define SPAN_RSB_FILL 134
#define SPAN_RSB_GUARD 135
#define SPAN_HELD_LABEL 136
#define SPAN_ROUTINE 137
#define SPAN_TAIL_CALL 138
#define SPAN_NO_RETURN 139
#define SPAN_LABELS_IN_DOUBT 140

/* What each entry of a table is added to.  */
enum table_form
{
  TABLE_OF_ADDRESSES,
  TABLE_FROM_START,
  TABLE_FROM_GOT
};

struct record_table
{
  unsigned count;
  unsigned width; /* Of an entry, in bytes.  */
  enum table_form form;
};

struct record_claim
{
  struct policy policy;
  unsigned flags; /* Those that follow from the policy are added later.  */
  unsigned rsb_depth;
  unsigned properties;
};

/* One per output file.  */
struct recorder;

/* A stretch of one section whose entry is still being written.  Several may
   be open at a time.  */
struct record_range;

/* Its labels are numbered from FIRST_LABEL on.  */
struct recorder *recorder_new (unsigned address_bytes,
                               unsigned long first_label);
void recorder_free (struct recorder *recorder);

/* A number for which `.Lseses<number>' is a fresh label.  */
unsigned long recorder_new_label (struct recorder *recorder);

/* Each of the following appends whole lines to OUT, and must be called where
   the assembler is in the range's section and outside any macro or loop.  */

/* SECTION is text that differs between any two sections of the file, and has a
   comma if the section is in a group.  */
struct record_range *record_begin (struct recorder *recorder,
                                   const char *section,
                                   struct text_buffer *out);
void record_begin_span (struct record_range *range, unsigned kind,
                        struct text_buffer *out);
void record_end_span (struct record_range *range, struct text_buffer *out);

/* Begin and end a span that may overlap others.  Pass what the first function
   returns to the second, as START.  */
unsigned long record_begin_overlay (struct record_range *range,
                                    struct text_buffer *out);
void record_end_overlay (struct record_range *range, unsigned long start,
                         unsigned kind, struct text_buffer *out);

/* Say that the jump just written, with its trap if it has one, goes through
   the table NAME.  */
void record_table_jump (struct record_range *range,
                        const struct record_table *table, struct slice name,
                        struct text_buffer *out);

/* Say that the range may have held labels that no span states.  */
void record_labels_in_doubt (struct record_range *range);

/* Add an empty span here.  */
void record_place (struct record_range *range, unsigned kind,
                   struct text_buffer *out);

/* Say whether the code from here on is of another size than the file's, as
   after .code16.  Nothing else would tell a reader how to decode it.  */
void record_code_size (struct record_range *range, bool is_other,
                       struct text_buffer *out);

/* Write the entry and release RANGE.  */
void record_end (struct record_range *range, const struct record_claim *claim,
                 struct text_buffer *out);

/* Keep RANGE open, so that seses-as can add the spans that it finds in a
   deferred asm statement.  Return the number that record_resume takes.  */
unsigned long record_leave_open (struct record_range *range);
struct record_range *record_resume (struct recorder *recorder,
                                    unsigned long number);

/* Whether LABEL ends the spans of an open entry, and if so its *NUMBER.  */
bool is_end_of_spans (struct slice label, unsigned long *number);

/* Write the spans of a resumed RANGE, ahead of that label, and release it.  */
void record_end_resumed (struct record_range *range, struct text_buffer *out);

#endif
