/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finding tables of sites by the shape of their entries.  */

#ifndef CHECK_PATCH_TABLES_H
#define CHECK_PATCH_TABLES_H

#include "graph/program.h"

/* How the entries of a table are written.  */
typedef struct
{
  unsigned width;   /* Of an address.  */
  bool is_relative; /* Each address counts from the place that holds it.  */
  /* The order of the fields, as a number below Shape's `field_orders'.  */
  unsigned fields;
  unsigned stride;
} Layout;

typedef struct
{
  Variant variant;
  uint64_t place;
  unsigned size; /* Of the fields that the shape knows.  */
  bool is_sound; /* The code at the site agrees with the entry.  */
} Entry;

typedef struct
{
  VECTOR (Entry) entries;
  Layout layout;
  size_t sound_count;
  size_t stated_count; /* See Shape.  */
  /* The run fills a whole section of its own, or all that lies between two
     symbols of the linker script.  */
  bool stands_alone;
} Run;

typedef struct
{
  unsigned field_orders;
  bool is_pair; /* An entry begins with two addresses of code.  */
  /* Reads the entry at the cursor.  False if it cannot be one.  */
  bool (*read) (const Program *program, Cursor *cursor, Layout layout,
                Entry *entry);
  bool (*is_table) (const Program *program, const Run *run);
  void (*take) (Program *program, const Run *run);
  /* Counts the entries whose lengths the rest of the file confirms, whether or
     not their code decodes.  The layout with the highest count is chosen.
     This may be null.  */
  size_t (*count_stated) (const Program *program, const Run *run);
} Shape;

/* So many sound entries in a row cannot be chance, wherever they lie.  */
#define CONVINCING_ENTRIES 8

/* Hands each table of the shape to its TAKE.  */
void find_tables (Program *program, const Shape *shape);

uint64_t read_address (const Image *image, Cursor *cursor, Layout layout);

/* Notes that the entry's fields name code, and do not lead to it.  */
void explain_entry (Program *program, const Entry *entry);

/* True if the record has a site just where the variant's is.  */
bool is_recorded_site (const Program *program, const Variant *variant);

#endif
