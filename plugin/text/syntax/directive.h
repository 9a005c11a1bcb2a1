/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What each directive of GNU as means for hardening.  */

#ifndef SESES_TEXT_SYNTAX_DIRECTIVE_H
#define SESES_TEXT_SYNTAX_DIRECTIVE_H

#include "support/names.h"
#include "text/syntax/lexer.h"

enum directive
{
  DIRECTIVE_NONE,     /* The statement is no directive.  */
  DIRECTIVE_UNKNOWN,  /* It may do anything.  */
  DIRECTIVE_HARMLESS, /* It emits nothing here and takes no address.  */
  DIRECTIVE_CFI,
  DIRECTIVE_GLOBAL,
  DIRECTIVE_TYPE,
  DIRECTIVE_SIZE,
  DIRECTIVE_SET,
  DIRECTIVE_MARK,  /* It sets one of the symbols that seses reads.  */
  DIRECTIVE_RELOC, /* It takes addresses and emits nothing.  */
  DIRECTIVE_SYNTAX,
  DIRECTIVE_SECTION,
  DIRECTIVE_ALIGN,
  DIRECTIVE_NOPS,
  DIRECTIVE_END,
  DIRECTIVE_INCLUDE,

  /* These emit bytes.  */
  DIRECTIVE_INTEGERS,
  DIRECTIVE_FILL,
  /* Strings and floating-point numbers, which are hardly ever code.  */
  DIRECTIVE_STRING,
  DIRECTIVE_OTHER_BYTES,

  /* These decide what is assembled, and how often.  */
  DIRECTIVE_IF,
  DIRECTIVE_ELSE,
  DIRECTIVE_ENDIF,
  DIRECTIVE_REPEAT,
  DIRECTIVE_ENDR,

  DIRECTIVE_MACRO,
  DIRECTIVE_ENDM,
  DIRECTIVE_EXITM,
  DIRECTIVE_PURGEM,
  DIRECTIVE_MACRO_SYNTAX
};

struct name_table directive_table (void);

/* What STATEMENT is, by the names in TABLE.  */
enum directive find_directive (const struct name_table *table,
                               const struct statement *statement);

bool emits_bytes (enum directive directive);
bool steers_assembly (enum directive directive);
bool opens_block (enum directive directive);
bool closes_block (enum directive directive);

/* The size of each integer that the directive NAME emits.  */
size_t integer_size (struct slice name);

#endif
