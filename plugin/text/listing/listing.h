/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Assembly text as a list of instructions, with their facts and labels.
   read/read.h says how it is filled in.  */

#ifndef SESES_TEXT_LISTING_LISTING_H
#define SESES_TEXT_LISTING_LISTING_H

#include "text/listing/context.h"
#include "text/listing/phases.h"
#include "text/x86/expression.h"
#include "text/x86/instruction.h"

/* What is known of the place that a statement names.  */
enum place_use
{
  /* These come from directives, such as .globl and .type.  */
  USE_EXPORTED = 1 << 0,
  USE_VISIBLE = 1 << 1, /* Other text could name it, if not other files.  */
  USE_FUNCTION = 1 << 2,
  USE_OBJECT = 1 << 3,
  USE_DECLARED_ENTRY = 1 << 4,
  USE_DECLARED_SITE = 1 << 5,
  USE_WEAK = 1 << 22,

  /* These come from the instructions that name the label.  */
  USE_JUMPED_TO = 1 << 6,
  USE_CALLED = 1 << 7,
  USE_ADDRESS_TAKEN = 1 << 8,

  /* These come from following the label's address through the program.  */
  /* A jump that cannot be redirected comes here, such as an indirect one.  */
  USE_ENTERED = 1 << 9,
  /* Its address is stored where any code may compare it, or jump to it.  */
  USE_HELD = 1 << 10,
  /* Its address is stored only in sections that are not loaded.  */
  USE_NOTED = 1 << 11,
  USE_ENDS_RANGE = 1 << 12,
  /* The distance from it to some later place matters, as in `label + 8'.  */
  USE_MEASURED_FROM = 1 << 13,
  /* The distance to it from some earlier place matters, as in `label - 8'.  */
  USE_MEASURED_TO = 1 << 14,

  /* It marks the start or the end of a patch site or a replacement.  */
  USE_PATCHED = 1 << 17,

  /* The program can read a distance such as `label - other'.  */
  USE_IN_DISTANCE = 1 << 18,
  USE_BOUNDS_RANGE = 1 << 19, /* That distance spans several instructions.  */
  /* A table, such as that of exceptions, shows that it names exactly one
     instruction.  */
  USE_ONE_INSTRUCTION = 1 << 20,

  /* The store directly before it writes its address.  */
  USE_ANNOUNCED = 1 << 21,

  /* The conclusion that is drawn from all of the above.  */
  USE_SITE = 1 << 15, /* A site: guards go ahead of the label.  */
  /* An entry: guards go after the label.  */
  USE_ENTRY = 1 << 16
};

/* What the author has said of the statements from here on.  */
struct marks
{
  bool is_fenced_by_hand;
  bool is_known_gap;
  cell_set scratch; /* One register, or none.  */

  /* The kind of span of the RSB sequence that is open, or 0.  Such a sequence
     counts as fenced by hand, whatever held before it.  */
  unsigned rsb_span;
  bool was_fenced_by_hand;
};

struct listed_statement
{
  struct statement source;
  enum directive directive;

  /* The state of the assembler ahead of the statement.  */
  struct dialect dialect;
  bool is_16_bit;
  struct marks marks;
  size_t part;
  unsigned depth; /* How deeply it is nested in .if and .rept blocks.  */

  /* It could expand to anything, like a macro that was not seen.  */
  bool is_unreadable;

  /* It gives a name to the place where it stands, or to one nearby, as
     `there = . + 4' does.  */
  bool is_label;
  unsigned uses;

  /* Why the assembler must refuse it, or null.  */
  const char *error;

  size_t next_in_part;
  size_t end_of_bytes; /* The first statement from here on that emits none.  */
  /* Its references run from this one up to the first of the next
     statement.  */
  size_t first_reference;
  /* The item that holds the statement, or else the next item in its part.  */
  size_t item;
};

/* All that the text puts into one section.  */
struct part
{
  size_t section;
  enum section_use use;
  size_t first_statement;
  size_t last_statement;
  size_t end_slot; /* The last place where the section is current.  */
  size_t first_item;
  size_t end_item;
  bool has_blocks; /* Conditions or repeats decide what is in it.  */
};

enum reference_kind
{
  REFERENCE_TRANSFER, /* The target of a direct jump or call.  */
  REFERENCE_OPERAND,  /* Any other operand.  */
  REFERENCE_DATA,     /* An entry of a table, or a relocation.  */
  REFERENCE_LAYOUT,   /* A count or a condition that the assembler obeys.  */
  REFERENCE_ALIAS,    /* The value of a name that other code may use.  */
  REFERENCE_SIZE /* From the start of a symbol to the end of its .size.  */
};

/* One operand or argument that names a place in the text.  */
struct reference
{
  enum reference_kind kind;
  size_t statement;

  /* The places in this sum are indices of statements: that of a label, or
     `statement' itself for `.'.  */
  struct sum sum;
  struct fate fate;

  bool is_for_patch; /* It only tells where a variant is, or how long.  */
};

/* A name that an asm statement uses and does not define.  */
struct outside_name
{
  size_t statement;
  struct token token;
  bool is_transfer;
};

enum item_kind
{
  ITEM_INSTRUCTION,
  ITEM_DATA,
  ITEM_PLACE /* The end of a part, or the edge of a block.  */
};

/* How control gets to an item from the one before it.  */
enum fall
{
  FALLS_NEVER,
  /* The previous item is a call or a system call, which may or may not
     return.  */
  FALLS_FROM_CALL,
  FALLS_SURELY
};

/* One entry of a table of patches: the first item of the site, and the items
   of its replacement, which may be none.  */
struct patch
{
  size_t site;
  size_t first, end;
};

/* What placement sees as one instruction.  */
struct item
{
  enum item_kind kind;
  struct instruction instruction;

  /* The item's own statements are those from `first' up to `end'.  The
     statements of the same part from `lead' up to `first' are its labels, and
     directives that emit only padding.  */
  size_t lead;
  size_t first;
  size_t end;

  size_t guard_slot;   /* Its guards go ahead of this statement.  */
  size_t padding_slot; /* The first padding ahead of it, or NO_INDEX.  */
  size_t last_padding; /* Labels ahead of this one do not name it.  */

  /* The alignment that the directives ahead of it ask for.  */
  unsigned long long alignment;

  /* The size and the address, in bytes.  Without machine code, each size is a
     lower bound.  Only the difference between two addresses in one part means
     anything.  */
  size_t size;
  long long address;

  enum fall fall;
  bool has_label;
  /* The uses of all its labels, as far as directives and instructions show
     them.  */
  unsigned label_uses;
  bool starts_routine;
  bool ends_size;              /* The .size of a symbol ends ahead of it.  */
  size_t routine, routine_end; /* The items of the routine that holds it.  */

  /* The label that a direct jump or call names, or NO_INDEX.  */
  size_t target_label;

  /* Control can arrive here by an address that is not one of its labels, as
     with `.quad 1b + 4'.  */
  bool is_entered;

  /* It follows a prefix that stands on its own, and the fence that it needs
     has gone ahead of that prefix.  */
  bool is_covered;

  struct item_bytes bytes;
  struct item_flow flow;
  struct item_patch patch;
  struct item_layout layout;
  struct item_labels labels;
};

struct machine_code;
struct symbol_table;

/* A slot is the place ahead of the statement of the same index.  One more
   statement, an empty one, stands for the end of the text.  */
struct listing
{
  struct asm_context *context;
  const struct fragment *fragment;
  struct machine_code *machine_code; /* Or null.  */

  /* It starts or ends inside a block, a definition, a comment or a string.  */
  bool is_partial;

  struct slice text;
  char *blanked; /* TEXT without comments, which the statements point into. */
  struct text_buffer expanded;

  struct listed_statement *statements;
  size_t statement_count, statement_capacity;

  /* The first is the section that the text starts in.  */
  struct part *parts;
  size_t part_count, part_capacity;

  struct symbol_table *symbols;
  struct reference *references;
  size_t reference_count, reference_capacity;
  struct outside_name *outside_names;
  size_t outside_name_count, outside_name_capacity;

  struct item *items;
  size_t item_count, item_capacity;
  size_t *targets;
  size_t target_count, target_capacity;
  struct patch *patches;
  size_t patch_count, patch_capacity;
};

/* Whether no code outside the text can name its local labels.  */
static inline bool
owns_local_labels (const struct listing *listing)
{
  return listing->fragment->author != BY_ASM_STATEMENT;
}

static inline const struct part *
part_of (const struct listing *listing, const struct item *item)
{
  return &listing->parts[listing->statements[item->first].part];
}

/* The item at the place that STATEMENT names, or null if that is NO_INDEX, is
   data, or lies in no code section.  */
static inline struct item *
code_at (const struct listing *listing, size_t statement)
{
  size_t item
      = statement == NO_INDEX ? NO_INDEX : listing->statements[statement].item;
  return item != NO_INDEX && listing->items[item].kind != ITEM_DATA
             ? &listing->items[item]
             : NULL;
}

/* The item whose own text holds REFERENCE, or null.  */
static inline struct item *
user_of (const struct listing *listing, const struct reference *reference)
{
  struct item *item = code_at (listing, reference->statement);
  return item && item->kind == ITEM_INSTRUCTION
                 && reference->statement >= item->first
             ? item
             : NULL;
}

static inline bool
is_trap (const struct item *item)
{
  return slice_is_any (item->instruction.body, "int3 ud2 hlt");
}

/* Whether ITEM is the call that opens a kernel's function, for its tracer.  */
static inline bool
calls_tracer (const struct listing *listing, const struct item *item)
{
  return listing->fragment->policy.is_kernel
         && item->instruction.facts.control == CONTROL_CALL
         && slice_is (item->instruction.operand, "__fentry__");
}

static inline void
enter_item (struct item *item)
{
  item->is_entered = true;
  item->instruction.facts.entry_unsafe = ALL_BUT_RSP;
}

/* The first cause that is found is the one that is reported.  */
static inline void
set_gap (struct item *item, enum gap_kind gap)
{
  if (item->instruction.gap == NO_GAP)
    item->instruction.gap = gap;
}

void listing_free (struct listing *listing);

/* Whether the text may have changed the assembler in ways that were not seen.
 */
bool has_unread_text (const struct listing *listing);

/* The first two steps of reading, which a probe of machine code needs too.  */
void read_statements (struct listing *listing);
void find_symbols (struct listing *listing);

#endif
