/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The filter over everything that GCC prints.  It passes on what the RTL pass
   has dealt with, hardens what RTL hides, and writes the record.  */

#ifndef SESES_GCC_OUTPUT_FILTER_H
#define SESES_GCC_OUTPUT_FILTER_H

#include <stdio.h>

#include "text/fragment.h"

/* The plugin talks to the filter through these lines in GCC's output.  No
   assembler knows them, so a build fails if the filter is ever bypassed.  */
#define MARK_OWN ".seses_own " /* Followed by a fence or mask, to pass on. */
#define MARK_BEGIN ".seses_begin " /* Followed by the number of a piece.  */
#define MARK_END ".seses_end"
#define MARK_COLD ".seses_cold" /* The cold part of the function is next.  */

enum piece_kind
{
  PIECE_INSN,
  PIECE_DESCRIBED_ASM, /* The RTL pass had its facts, so it goes out as is.  */
  PIECE_ASM,
  PIECE_TEXT /* GCC printed it with no insn.  */
};

/* A stretch of the output, with what the RTL pass assumed around it.  */
struct piece
{
  enum piece_kind kind;
  struct policy policy;
  cell_set entry_unsafe;
  cell_set exit_safe;
  cell_set overwritten;
  bool follows_lfence;
  bool traps; /* It is a jump or a return that a trap must follow.  */
  bool may_access;
  bool is_call;
  bool has_own_thunks;
  unsigned hint; /* The kind of span that the record gives it, or 0.  */
  /* The table that it jumps through, unless its count is 0.  */
  struct record_table table;
  unsigned table_label;
  float frequency;
  uint64_t origin; /* Passed back to the host with each gap.  */
};

struct function_plan
{
  struct record_claim claim;
  bool is_placed;   /* The RTL pass has seen it.  */
  bool is_profiled; /* The RTL pass has allowed for the call of mcount.  */
  unsigned trampolines;
  uint64_t location;
  struct tally tally;

  /* The numbers of GCC's labels whose addresses are held.  */
  const unsigned *held_labels;
  size_t held_label_count;
};

/* Compares two entries of `held_labels', for qsort.  */
int compare_label_numbers (const void *left, const void *right);

struct filter_host
{
  /* The function being printed, or null.  */
  struct function_plan *(*current_function) (void);

  /* These are called for each gap: the first inside a function, and the second
     outside.  STATEMENT is the line of assembly at fault, or null.  The LENGTH
     bytes of TEXT are the asm up to the end of that line.  */
  void (*on_gap) (enum gap_kind kind, uint64_t origin, const char *statement);
  void (*on_toplevel_gap) (enum gap_kind kind, uint64_t origin,
                           const char *statement, const char *text,
                           size_t length);

  /* Called for each asm statement outside a function.  */
  void (*on_toplevel_asm) (const struct piece *piece,
                           const struct tally *tally);

  /* The variable being printed lies in an executable section.  Return whether
     that is a gap, and if so fill in CLAIM.  */
  bool (*on_executable_variable) (struct record_claim *claim);

  /* Fill in what FRAGMENT, an asm statement at ORIGIN, needs in order to be
     left to seses-as.  This may be null.  */
  void (*allow_deferral) (struct fragment *fragment, uint64_t origin,
                          bool is_toplevel);
};

struct filter;

struct filter *filter_new (FILE *out, const struct dialect *dialect,
                           unsigned address_bytes,
                           const struct filter_host *host);

/* Write out what is pending and release FILTER.  */
void filter_finish (struct filter *filter);

const struct asm_context *filter_context (const struct filter *filter);

/* The assembler has been given text that the filter has not seen.  */
void filter_defer_all (struct filter *filter);

/* The number that MARK_BEGIN takes for PIECE.  */
size_t filter_add_piece (struct filter *filter, const struct piece *piece);

/* Take LENGTH more BYTES, which INSN printed if it is not null.  */
void filter_write (struct filter *filter, const char *bytes, size_t length,
                   const struct piece *insn);

/* GCC has printed the last instruction of a function.  Return false if the
   filter did not see the function begin.  */
bool filter_end_function (struct filter *filter);

#endif
