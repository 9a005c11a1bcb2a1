/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the parts of this folder share.  They run in this order:

     stated.c      the tables and labels that the record states
     boundaries.c  where objects of data begin
     jumps.c       where each jump, call and return goes with its value,
                   using table.c for the entries of tables
     escapes.c     the addresses of code that leave the registers
     operands.c    the addresses of code in instructions
     pointers.c    the addresses of code in data
     returns.c     where each direct call comes back
     labels.c      edges and entries for the addresses that are held  */

#ifndef CHECK_RESOLVER_H
#define CHECK_RESOLVER_H

#include "values/machine.h"

/* No shorter instruction has a constant of 64 bits.  */
#define MOVABS_LENGTH 10

typedef struct
{
  Term term; /* Which entries, and what is added to them.  */
  const Function *user;
  NodeId dispatcher; /* With an edge to each label; made on first use.  */
  uint64_t end;      /* Of the entries read so far.  */
  bool has_code, has_labels, has_functions;
  bool has_data_target, has_unknown_target;
  bool is_called_through, is_passed_on;
  bool is_stated; /* The record gives its size.  */
  /* An entry leads to a label that the record does not state, or is taken for
     a case that cannot happen.  */
  bool has_unstated_target;
} Table;

typedef struct
{
  uint64_t key;
  Table *table;
} TableKey;

typedef struct Returns Returns;

/* How sure it is that a number is meant as an address.  */
typedef enum
{
  /* Only a jump in the same function, or in its cold part, may go there.  */
  HELD_MAYBE,
  HELD_SURELY
} Certainty;

typedef struct
{
  NodeId id;
  Certainty certainty;
} Label;

/* An indirect jump or call that may go elsewhere than its edges say.  */
typedef enum
{
  /* To any held label of its function or that function's cold part.  */
  JUMP_TO_LABELS,
  JUMP_BY_POINTERS, /* The same, through a table whose size is not known.  */
  /* Taken for a function pointer, unless the function has held labels.  */
  JUMP_COMPUTED,
  JUMP_BEHIND_EPILOGUE /* A tail call, which goes to no label.  */
} JumpKind;

typedef struct
{
  NodeId id;
  JumpKind kind;
} OpenJump;

/* A node that uses a label plus an unknown amount.  */
typedef struct
{
  NodeId id;
  uint64_t label;
  bool is_target; /* It goes there, and does not just pass it on.  */
} LabelSum;

typedef struct
{
  Program *program;
  VECTOR (uint64_t) boundaries; /* Sorted.  */
  void *table_tree;             /* For tsearch.  */
  VECTOR (Table *) tables;
  VECTOR (TableKey) stated;       /* By the address of the table.  */
  VECTOR (TableKey) stated_jumps; /* By the node of the jump.  */
  Returns *returns;               /* For each function.  */
  uint64_t entry_budget;       /* The table entries that may still be read.  */
  VECTOR (uint64_t) explained; /* The places of entries that have edges.  */
  VECTOR (Label) labels;
  VECTOR (OpenJump) open_jumps;
  VECTOR (LabelSum) label_sums;
  VECTOR (NodeId)
  /* Nodes that store the address of data that lies among the code.  */
  data_stores;
  VECTOR (uint64_t) subtracted; /* Labels that code takes distances from.  */
} Resolver;

/* stated.c */
void link_stated_tables (Resolver *resolver);
void hold_stated_labels (Resolver *resolver);

/* The table that the node goes through if its target is TERM.  */
Table *table_of_jump (Resolver *resolver, NodeId id, const Term *term);

/* boundaries.c */
void find_boundaries (Resolver *resolver);

/* The first boundary above ADDRESS, or the end of its section or of the data
   that it lies in among the code.  */
uint64_t next_boundary (const Resolver *resolver, uint64_t address);

/* hold.c: notes that the file holds ADDRESS.  */
void hold_address (Resolver *resolver, uint64_t address, Certainty certainty);

/* MASK bounds the index of TERM.  If every address that TERM can then be is a
   function's entry, notes those as held and returns true.  */
bool hold_picked_entries (Resolver *resolver, const Term *term, unsigned mask);

/* USER computes a pointer, which is assumed to lead to an entry or a held
   label.  That counts as a guess unless IS_STATED says that the record lists
   the held labels.  */
void assume_plain_target (Program *program, const Function *user,
                          bool is_stated);

void report_node (Program *program, NodeId id, FindingKind kind);

/* Adds the edge of an indirect jump, unless it has that one.  */
void link_once (Program *program, NodeId from, NodeId to);

/* True if the node is a jump that may be a tail call.  */
bool leaves_by_jump (const Program *program, NodeId id);

bool reads_as_text (uint64_t number);

/* True if a bare number in HOLDER, which may be null, is taken for an
   address.  */
bool believes_number (const Program *program, uint64_t address,
                      const Function *holder);

/* True if the record says that nothing holds ADDRESS, a function's entry.  */
bool is_stated_local (const Program *program, uint64_t address);

/* True if ADDRESS lies inside a function whose record lists its labels, and
   lacks this one.  */
bool is_ruled_out (const Program *program, uint64_t address);

/* True if the two may be one function, or a function and its cold part.  */
bool may_belong_together (const Function *a, const Function *b);

/* A node with no instruction, through which jumps share their targets.  That
   keeps the number of edges linear.  */
NodeId add_dispatcher (Program *program, const Function *function);

/* table.c */
Table *find_table (Resolver *resolver, const Term *term, const Function *user);

/* True if A and B compute a target from a table's entry in the same way, even
   if their tables differ.  */
bool reads_alike (const Image *image, const Term *a, const Term *b);

/* The stated table that ADDRESS lies in, and that of TERM; or null.  */
Table *table_around (const Resolver *resolver, uint64_t address);
Table *stated_table (const Resolver *resolver, const Term *term);

/* The table of COUNT entries that TERM reads, or null if that is none.  */
Table *read_stated_table (Resolver *resolver, const Term *term, uint32_t count,
                          const Function *user);

/* Where the entry at PLACE leads.  Zero if there is none, or if it cannot be
   an address.  */
uint64_t read_entry (const Program *program, const Term *term, uint64_t place);

/* Gives the jump its edges to the labels of TABLE.  */
void link_table_once (Resolver *resolver, NodeId jump, Table *table);
void finish_tables (Resolver *resolver);
void free_tables (Resolver *resolver);

/* True if the entries are whole addresses or distances from the GOT.  */
bool is_pointer_table (const Program *program, const Term *term);

/* jumps.c */
void resolve_jumps (Resolver *resolver);

/* escapes.c */
void judge_escapes (Resolver *resolver, NodeId id, const Machine *machine);
void report_label_sums (Resolver *resolver);

/* returns.c. note_return says that the node jumps to TERM, which is a return
   address.  It returns false if that address cannot be followed.  */
void begin_returns (Resolver *resolver);
bool note_return (Resolver *resolver, NodeId id, const Term *term);
void link_returns (Resolver *resolver);

/* operands.c */
void hold_named_addresses (Resolver *resolver);

/* pointers.c */
void hold_stored_addresses (Resolver *resolver);

/* labels.c */
void link_labels (Resolver *resolver);

#endif
