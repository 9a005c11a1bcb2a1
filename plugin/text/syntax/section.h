/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Follows the assembler from section to section.  */

#ifndef SESES_TEXT_SYNTAX_SECTION_H
#define SESES_TEXT_SYNTAX_SECTION_H

#include "support/names.h"
#include "text/syntax/lexer.h"

enum section_use
{
  SECTION_DATA,
  SECTION_CODE,

  /* Data that the running program cannot read, such as annotations for a tool.
     No jump goes to an address in it.  */
  SECTION_UNLOADED,

  /* DWARF or stabs, which describe code by ranges.  A guard rightly falls into
     the range of the instruction that it serves.  */
  SECTION_DEBUG
};

/* Each subsection counts as a section, since control cannot be followed from
   one into the next.  */
struct section
{
  char *key;  /* Differs between any two subsections.  */
  char *name; /* The same in all the subsections of a section.  */
  enum section_use use;
};

struct section_pair
{
  size_t current;
  size_t previous;
};

struct sections
{
  struct section *all;
  size_t count, capacity;
  struct name_table by_key;

  struct section_pair now;
  struct section_pair *stack;
  size_t depth, stack_capacity;
};

/* Start in .text.  */
void sections_init (struct sections *sections);
void sections_free (struct sections *sections);

/* Obey STATEMENT, a DIRECTIVE_SECTION.  */
void switch_section (struct sections *sections,
                     const struct statement *statement);

const struct section *current_section (const struct sections *sections);

#endif
