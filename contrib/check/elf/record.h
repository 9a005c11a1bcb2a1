/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The hardening record, as doc/record.md defines it.  */

#ifndef CHECK_RECORD_H
#define CHECK_RECORD_H

#include "elf/hints.h"
#include "elf/image.h"
#include "level.h"

enum
{
  CLAIM_CFI = 1,
  CLAIM_RSB_FILL = 2,
  CLAIM_RSB_FILL_OPTIONAL = 4,
  CLAIM_RSB_GUARD = 8,
  CLAIM_COLD = 16,
  CLAIM_SAFE_ARGUMENTS = 32
};

/* The first format that has properties, and a sound poison.  */
#define FORMAT_WITH_PROPERTIES 3

enum
{
  PROPERTY_POISON = 1,     /* %r11 holds the poison.  */
  PROPERTY_HANDOVER = 2,   /* Every exit leaves a tag or all ones in %r11.  */
  PROPERTY_ARITHMETIC = 4, /* Rule 5 covers slow arithmetic.  */
  PROPERTY_STRAIGHT_LINE = 8, /* Nothing runs on past a jump.  */
  PROPERTY_FREESTANDING = 16, /* No address is taken to be unmapped.  */
  HINT_LABELS = 32,   /* The hints list each label whose address is held.  */
  HINT_COMPILED = 64, /* A compiler made its control flow.  */
  HINT_LOCAL = 128    /* Only direct calls reach it.  */
};

/* The kinds of span that are no gap.  */
enum
{
  SPAN_DATA = 0,
  SPAN_OTHER_SIZE = 128,
  SPAN_SITE_DECLARED = 129, /* The source says that this label is a site.  */
  /* seses took this label for a site, so as not to change what the code
     does.  */
  SPAN_SITE_ASSUMED = 130,
  SPAN_HAND_FENCED = 131,
  SPAN_PATCH_SITE = 132,
  SPAN_REPLACEMENT = 133,
  SPAN_RSB_FILL = 134,
  SPAN_RSB_GUARD = 135
};

/* What the producer claims for one range of code.  */
typedef struct
{
  uint64_t address, end;
  Level level;
  unsigned format; /* Of its entry in the record.  */
  unsigned flags, properties, rsb_depth;
  const char *mode, *version;
} Claim;

static inline bool
claims_poison (const Claim *claim)
{
  return level_rules (claim->level)->guards & GUARD_POISON;
}

typedef struct
{
  uint64_t address, end;
  unsigned kind;
} Span;

typedef struct
{
  VECTOR (Claim) claims; /* By address, and disjoint.  */
  VECTOR (Span) data;
  VECTOR (Span) other_size; /* Code that is not of the file's size.  */
  VECTOR (Span) gaps;       /* By address, and disjoint.  */
  VECTOR (Span) empty_gaps; /* Gaps outside the object's own code.  */
  VECTOR (Span) sites;      /* By address.  */
  VECTOR (Span) hand_fenced;
  VECTOR (Span) patch_sites, replacements, rsb_sequences; /* By address.  */
  Hints hints;
  bool has_discarded_entries;
  bool is_kernel; /* It has entries under the name that kernels use.  */
} Record;

bool record_read (Record *record, Image *image, Error *error);
void record_free (Record *record);

const Claim *claim_at (const Record *record, uint64_t address);
const Span *gap_at (const Record *record, uint64_t address);

/* True if the record says that a label at ADDRESS only names its
   instruction, and is no entry.  */
bool is_site (const Record *record, uint64_t address);

/* The span of that kind which begins at ADDRESS, or null.  */
const Span *patch_site_at (const Record *record, uint64_t address);
const Span *replacement_at (const Record *record, uint64_t address);

const char *gap_name (unsigned kind);

#endif
