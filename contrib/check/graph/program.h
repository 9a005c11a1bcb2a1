/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One ELF file, its functions and its control-flow graph.

   The graph has a node for every instruction in the file.  A jump into the
   middle of another function, such as a cold part, is an edge like any other.
   A jump to an entry needs none, since an entry assumes the worst.  */

#ifndef CHECK_PROGRAM_H
#define CHECK_PROGRAM_H

#include "elf/record.h"
#include "elf/unwind.h"
#include "graph/finding.h"
#include "graph/guess.h"
#include "graph/patches.h"
#include "graph/starts.h"
#include "x86/decode.h"

typedef enum
{
  CFI_AS_RECORDED,
  CFI_ON,
  CFI_OFF
} CfiRequirement;

typedef struct Peers Peers;

/* What the user asks of every function.  */
typedef struct
{
  bool has_level;
  Level level;
  CfiRequirement cfi;
  const Peers *peers; /* The other files of the run, or null.  */
} Requirement;

typedef struct
{
  uint64_t address, end;
  const Section *section;
  const Symbol *symbol; /* Null if it has no name.  */
  const Claim *claim;   /* Null if it has no record.  */
  Level level;          /* What it is held to.  */
  bool cfi;
  /* False for code that merely lies between other functions.  */
  bool is_declared;
  bool is_cold;   /* A part that was split off from a function.  */
  bool is_global; /* A symbol that is not local names it.  */
  bool has_code;
  bool is_load_fenced; /* In the style of GNU as; see rules/needs.c.  */
  RegSet needs;        /* The registers that it takes for safe on entry.  */
  /* Other files can call it, and must then make NEEDS safe.  */
  bool has_outside_callers;
  uint16_t may_write; /* The general registers that a call of it may change. */
  Guesses guesses;    /* The guesses that its verdict rests on.  */
} Function;

/* How control can reach a node other than by its edges.  */
typedef enum __attribute__ ((packed))
{
  ENTRY_NONE,
  ENTRY_INDIRECT, /* By an indirect jump in another function.  */
  ENTRY_UNKNOWN,
  ENTRY_LANDING_PAD,
  ENTRY_FUNCTION
} EntryKind;

typedef struct
{
  Insn insn;
  uint32_t function;
  EdgeId first_out, first_in;
  EntryKind entry;
  /* Most edges are an EDGE_NEXT from node N to node N + 1.  To save memory,
     such an edge is in no list.  Node N has `runs_on' set instead, and node N
     + 1 has `is_run_into'.  */
  bool runs_on : 1, is_run_into : 1;
  bool is_padding : 1; /* Harmless if nothing is known to reach it.  */
  /* One of a run of masks, which an edge with `masked' skips over.  */
  bool is_bypassed : 1;
  bool is_held : 1; /* An entry whose address the file holds.  */
  /* The same, and not merely by a number that could match by chance.  */
  bool is_surely_held : 1;
  bool is_called : 1; /* An entry that another function or file names.  */
  bool is_local : 1;  /* An entry whose callers are all known.  */
  /* These five are for an indirect jump, call or return.  */
  bool is_judged : 1;
  bool has_stated_table : 1;
  bool stays_inside : 1;    /* It goes through a table, and only to labels.  */
  bool may_be_in_frame : 1; /* %rsp may not be as at the entry.  */
  bool returns : 1;         /* It goes only to the return address.  */
  bool is_patched_in : 1;   /* It has a PatchNode.  */
  bool is_replacement : 1;  /* Its address is not where it runs.  */
  bool is_reached : 1;
} Node;

typedef enum __attribute__ ((packed))
{
  EDGE_NEXT,
  EDGE_JUMP,      /* Direct and unconditional, or a call to a local label.  */
  EDGE_PREDICTED, /* Of a conditional or indirect jump.  */
  EDGE_RETURN,    /* From a call to the instruction after it.  */
  EDGE_UNWIND     /* To a landing pad.  */
} EdgeKind;

typedef struct
{
  NodeId from, to;
  EdgeId next_out, next_in;
  uint16_t masked; /* The general registers that its masks cover.  */
  EdgeKind kind;
  bool falls_off;      /* It leads off the end of a function.  */
  bool is_foreign : 1; /* %rsp may be an untrusted caller's.  */
} Edge;

typedef enum __attribute__ ((packed))
{
  BYTE_UNEXPLAINED,
  BYTE_INSTRUCTION,
  BYTE_PADDING,
  BYTE_DATA,
  BYTE_REPLACEMENT, /* Instructions that run only at a patch site.  */
  BYTE_OTHER_SIZE,  /* Only while instructions are being found.  */
  BYTE_KINDS
} ByteKind;

/* See calls/summary.h.  */
typedef struct
{
  uint64_t address;
  RegSet needs;         /* Safe on entry.  */
  RegSet leaves_unsafe; /* On return.  */
} Summary;

typedef struct
{
  Image image;
  Record record;
  Unwind unwind;
  Patches patches;
  VECTOR (Function) functions; /* By address; they cover all the code.  */
  Pool *pool;
  VECTOR (Node) nodes;
  /* Direct control flow reaches the nodes before this one.  A linear sweep
     found the rest.  */
  NodeId first_swept;
  VECTOR (Edge) edges;        /* All edges except those of `runs_on'.  */
  VECTOR (Summary) summaries; /* Those that are not empty, by address.  */
  Summary held;               /* Of all functions whose address is held.  */
  /* Some call goes to a function that GNU as has fenced.  */
  bool has_load_fenced_callee;
  StartIndex starts;
  ByteKind *byte_kinds;      /* For each byte of code.  */
  VECTOR (Finding) findings; /* By address, once the check is done.  */
  VECTOR (CauseStep) steps;  /* From their causes to the findings.  */
  /* Loads that rely on a fault at a masked address (rule P5).  */
  size_t masked_loads;
  /* Branches that have a barrier in place of a tag (rule P6).  */
  size_t untagged_branches;
  /* Computed targets that are assumed to be entries or held labels.  */
  size_t computed_targets;
  /* Calls that data follows, and that the record says never return.  */
  size_t calls_before_data;
} Program;

/* Reads the ELF file in BYTES, which must be aligned and outlive the program.
   The graph is empty as yet.  Call program_free whatever the result.  */
bool program_open (Program *program, char *bytes, size_t size, Error *error);
void program_free (Program *program);

/* Null outside the code.  */
Function *function_at (const Program *program, uint64_t address);
NodeId node_at (const Program *program, uint64_t address);

/* False if there is no instruction at ADDRESS.  It makes no node.  */
bool decode_at (const Program *program, uint64_t address, Insn *insn);

/* BYTE_UNEXPLAINED outside the code.  */
ByteKind byte_kind_at (const Program *program, uint64_t address);

/* The general registers that a callee may change, which include all that take
 arguments.  */
RegSet scratch_registers (const Program *program);

/* The first node of FUNCTION at or after ADDRESS.  */
NodeId next_node (const Program *program, const Function *function,
                  uint64_t address);

/* The node of FUNCTION to visit after ID.  */
NodeId node_after (const Program *program, const Function *function,
                   NodeId id);

/* The first instruction of the site if the node is its fork; or else ID.  */
NodeId original_of (const Program *program, NodeId id);

/* True if any of the SIZE bytes at PLACE is a field of a table of sites.  */
bool is_table_field (const Program *program, uint64_t place, unsigned size);

/* An INSN with no operation gets one that does nothing.  */
NodeId add_node (Program *program, const Function *function, Insn insn);
void set_effects (Program *program, NodeId id, Effects effects);
void add_edge (Program *program, NodeId from, NodeId to, EdgeKind kind,
               uint16_t masked);
void add_fall_off (Program *program, NodeId from, NodeId to, EdgeKind kind);

/* The edge out of the node, or into it, if it has just one.  If not, an edge
   from node 0.  */
Edge only_edge_out (const Program *program, NodeId id);
Edge only_edge_in (const Program *program, NodeId id);

void mark_entry (Program *program, NodeId id, EntryKind entry);
Finding *add_finding (Program *program, const Function *function,
                      uint64_t address, FindingKind kind);

void note_guess (Program *program, const Function *function, Guess guess);

/* True if control can go on to the next instruction of the function.  */
bool falls_through (const Program *program, NodeId id);

/* The node that control falls through to, if there is one.  */
NodeId successor (const Program *program, NodeId id);

/* True if the node is a call that data follows, and the record states that it
   does not return there.  indirect/returns.c holds the callee to that.  */
bool is_call_before_data (const Program *program, NodeId id);

/* True if the node is the call of "call 1f; int3; 1:".  */
bool is_rsb_unit (const Program *program, NodeId id);

/* The node that a direct jump or call leads to, if there is one.  */
bool has_direct_target (const Program *program, NodeId id);
NodeId direct_target (const Program *program, NodeId id);

/* True of the entry of a function, here or in another file.  */
bool is_entry (const Program *program, uint64_t address);

/* True if the direct jump, or the lack of one, takes control from the node
   to the entry of a function.  */
bool is_tail_call (const Program *program, NodeId id);

static inline Node *
node (const Program *program, NodeId id)
{
  return &program->nodes.items[id];
}

static inline PatchNode *
patch_node (const Program *program, NodeId id)
{
  return &program->patches.nodes.items[id - program->patches.first_node];
}

static inline const Function *
function_of (const Program *program, NodeId id)
{
  return &program->functions.items[node (program, id)->function];
}

static inline uint8_t
byte_at (const Function *function, uint64_t address)
{
  return function->section->bytes[address - function->section->address];
}

static inline const LevelRules *
rules_of (const Function *function)
{
  return level_rules (function->level);
}

static inline bool
uses_poison (const Function *function)
{
  return rules_of (function)->guards & GUARD_POISON;
}

/* True if it is held to a poison level, or was built for one.  */
static inline bool
may_keep_poison (const Function *function)
{
  return uses_poison (function)
         || (function->claim && claims_poison (function->claim));
}

static inline bool
has_property (const Function *function, unsigned property)
{
  return function->claim && function->claim->properties & property;
}

/* True if the record lists the labels of FUNCTION whose addresses are held. */
static inline bool
is_hinted (const Function *function)
{
  return has_property (function, HINT_LABELS);
}

/* True if the record makes the claim FLAG for the entry of FUNCTION.  */
static inline bool
claims (const Function *function, unsigned flag)
{
  const Claim *claim = function->claim;
  return claim && claim->flags & flag && claim->address == function->address
         && !function->is_cold;
}

/* True if the function has fenced returns, or was built with them.  Its
   callers may rely on those fences even where --cfi=off leaves them
   unchecked.  */
static inline bool
is_built_with_cfi (const Function *function)
{
  return function->cfi
         || (function->claim && function->claim->flags & CLAIM_CFI);
}

/* Where ADDRESS in FUNCTION is in the arrays over all bytes of code.  */
static inline size_t
byte_index (const Function *function, uint64_t address)
{
  return function->section->code_offset + address - function->section->address;
}

#define FOR_EACH_NODE(id, program)                                            \
  for (NodeId id = 1; id < (program)->nodes.count; id++)

#define FOR_EACH_NODE_OF(id, program, function)                               \
  for (NodeId id = next_node (program, function, (function)->address); id;    \
       id = node_after (program, function, id))

/* The edge that `runs_on' stands for.  It heads the list out of FROM, and the
   list into FROM + 1.  */
static inline Edge
edge_to_next (const Program *program, NodeId from)
{
  return (Edge){ from, from + 1, node (program, from)->first_out,
                 node (program, from + 1)->first_in, .kind = EDGE_NEXT };
}

static inline Edge
first_edge_out (const Program *program, NodeId id)
{
  return node (program, id)->runs_on
             ? edge_to_next (program, id)
             : program->edges.items[node (program, id)->first_out];
}

static inline Edge
first_edge_in (const Program *program, NodeId id)
{
  return node (program, id)->is_run_into
             ? edge_to_next (program, id - 1)
             : program->edges.items[node (program, id)->first_in];
}

/* EDGE points to a copy, which lasts for one round of the loop.  */
#define FOR_EACH_EDGE_OUT(edge, program, id)                                  \
  for (Edge edge[1] = { first_edge_out (program, id) }; edge->from;           \
       *edge = (program)->edges.items[edge->next_out])

#define FOR_EACH_EDGE_IN(edge, program, id)                                   \
  for (Edge edge[1] = { first_edge_in (program, id) }; edge->from;            \
       *edge = (program)->edges.items[edge->next_in])

#endif
