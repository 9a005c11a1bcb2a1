/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the instructions: first those that direct control flow reaches, then
   the stretches left between them.  A stretch is taken as code if it decodes
   from end to end.  */

#include "elf/symtab.h"
#include "graph/stages.h"

#include <stdlib.h>
#include <string.h>

typedef struct
{
  Program *program;
  VECTOR (uint64_t) pending;
} Explorer;

static ByteKind *
kinds_at (const Program *program, const Function *function, uint64_t address)
{
  return program->byte_kinds + byte_index (function, address);
}

static bool
has_node (const Program *program, const Function *function, uint64_t address)
{
  return is_start (&program->starts, byte_index (function, address));
}

static bool
is_data (const Program *program, uint64_t address)
{
  const Function *function = function_at (program, address);
  return function && *kinds_at (program, function, address) == BYTE_DATA;
}

static void
cannot_tell (Program *program, Function *function, uint64_t address,
             FindingKind kind)
{
  function->has_code = true;
  add_finding (program, function, address, kind);
}

/* The end of a cold part, or of a section, is such a place too.  */
static bool
is_end_of_function (const Program *program, uint64_t address)
{
  const Function *before = function_at (program, address - 1);
  return before && before->end == address && before->is_declared;
}

static void
follow_target (Explorer *explorer, Function *function, NodeId id)
{
  Program *program = explorer->program;
  const Insn *insn = &node (program, id)->insn;
  if (has_direct_target (program, id))
    {
      if (function_at (program, insn->target))
        PUSH (explorer->pending, insn->target);
      else if (!is_external (&program->image, insn->target)
               && !is_end_of_function (program, insn->target))
        cannot_tell (program, function, insn->address, FINDING_UNKNOWN_TARGET);
    }
  else if (insn->kind == INSN_FAR)
    cannot_tell (program, function, insn->address, FINDING_UNKNOWN_TARGET);
}

/* Makes the node at ADDRESS, or says why it cannot.  */
static NodeId
make_node (Program *program, Function *function, uint64_t address)
{
  Insn insn;
  ByteKind *kinds = kinds_at (program, function, address);
  if (*kinds == BYTE_OTHER_SIZE)
    return 0;
  /* What a replacement does in its own place is not checked.  */
  if (*kinds == BYTE_REPLACEMENT)
    {
      cannot_tell (program, function, address, FINDING_UNKNOWN_TARGET);
      return 0;
    }
  bool decoded = decode_at (program, address, &insn);
  if (memchr (kinds, BYTE_DATA, decoded ? insn.length : 1))
    cannot_tell (program, function, address, FINDING_RUNS_INTO_DATA);
  else if (!decoded || insn_end (&insn) > function->end)
    cannot_tell (program, function, address, FINDING_UNDECODABLE);
  else
    {
      memset (kinds, BYTE_INSTRUCTION, insn.length);
      mark_start (&program->starts, byte_index (function, address));
      return add_node (program, function, insn);
    }
  return 0;
}

static void
explore_line (Explorer *explorer, uint64_t address)
{
  Program *program = explorer->program;
  Function *function = function_at (program, address);
  while (!has_node (program, function, address))
    {
      NodeId id = make_node (program, function, address);
      if (!id)
        return;
      follow_target (explorer, function, id);
      if (!falls_through (program, id))
        return;
      address = insn_end (&node (program, id)->insn);
    }
}

static void
explore (Explorer *explorer, uint64_t address)
{
  PUSH (explorer->pending, address);
  while (explorer->pending.count)
    explore_line (explorer, POP (explorer->pending));
}

/* The length of the run of zeros at ADDRESS if it is padding.  A single zero
   before the end is the start of an instruction, unless it aligns what follows
   data.  */
static uint64_t
zero_padding (const Program *program, const Function *function,
              uint64_t address, uint64_t end)
{
  uint64_t next = address;
  while (next < end && byte_at (function, next) == 0)
    next++;
  bool aligns
      = next % 4 == 0 && next > address && is_data (program, address - 1);
  return aligns || next == end || next - address > 1 ? next - address : 0;
}

/* Goes through a stretch that nothing is known to reach.  Without an
   explorer it only tries whether it decodes.  Returns how far it got.  */
static uint64_t
sweep (Program *program, const Function *function, uint64_t address,
       uint64_t end, Explorer *explorer)
{
  while (address < end)
    {
      Insn insn;
      uint64_t zeros = zero_padding (program, function, address, end);
      if (zeros)
        {
          if (explorer && !has_node (program, function, address))
            memset (kinds_at (program, function, address), BYTE_PADDING,
                    zeros);
          address += zeros;
        }
      else if (!decode_at (program, address, &insn) || insn_end (&insn) > end)
        break;
      else
        {
          /* Padding does not run on into the zeros or data after it.  */
          uint64_t next = insn_end (&insn);
          if (explorer && !has_node (program, function, address))
            {
              if (insn.kind == INSN_NOP || insn.kind == INSN_BREAKPOINT)
                make_node (program, function_at (program, address), address);
              else
                explore (explorer, address);
            }
          address = next;
        }
    }
  return address;
}

static void
explain_rest (Explorer *explorer, Function *function)
{
  Program *program = explorer->program;
  uint64_t address = function->address;
  while (address < function->end)
    {
      uint64_t end = address;
      while (end < function->end
             && *kinds_at (program, function, end) == BYTE_UNEXPLAINED)
        end++;
      if (sweep (program, function, address, end, NULL) == end)
        sweep (program, function, address, end, explorer);
      else
        cannot_tell (program, function, address, FINDING_UNDECODABLE);
      address = end + 1;
    }
}

/* Assemblers begin long padding with a jump over the rest.  */
static bool
jumps_over_padding (const Program *program, const Insn *jump)
{
  if (jump->kind != INSN_JUMP || jump->target <= insn_end (jump))
    return false;
  uint64_t address = insn_end (jump);
  while (address < jump->target)
    {
      const Insn *insn = &node (program, node_at (program, address))->insn;
      if (insn->kind != INSN_NOP)
        return false;
      address = insn_end (insn);
    }
  return address == jump->target;
}

/* A linker script names the end of a stretch of code, where traps begin.  */
static bool
marks_fill (const Program *program, const Function *function)
{
  return function->symbol->type == STT_NOTYPE && !function->symbol->size
         && !function->claim
         && node (program, node_at (program, function->address))->insn.kind
                == INSN_BREAKPOINT;
}

/* Nodes from FIRST on were found by the sweeps.  */
static void
mark_padding (Program *program, NodeId first)
{
  FOR_EACH_NODE (id, program)
    {
      Node *current = node (program, id);
      Function *function = &program->functions.items[current->function];
      const Insn *insn = &current->insn;
      current->is_padding = insn->kind == INSN_NOP
                            || insn->kind == INSN_BREAKPOINT
                            || jumps_over_padding (program, insn);
      if (current->is_padding && id >= first)
        memset (kinds_at (program, function, insn->address), BYTE_PADDING,
                insn->length);
      else if (!current->is_padding
               || (function->symbol && !marks_fill (program, function)))
        function->has_code = true;
    }
}

/* True if the symbol table too says that the function's name is one of
   data.  */
static bool
is_exported_object (const Program *program, const Function *function)
{
  const Image *image = &program->image;
  for (size_t i = COUNT_UP_TO (image->symbols, function->address);
       i && image->symbols.items[i - 1].address == function->address; i--)
    if (image->symbols.items[i - 1].type == STT_OBJECT
        && image->symbols.items[i - 1].binding != STB_LOCAL)
      return true;
  return false;
}

/* A range of the record may begin with data.  But the record is only a claim,
   and cannot turn what a symbol exports into data.  */
static bool
starts_with_code (const Program *program, const Function *function)
{
  if (byte_kind_at (program, function->address) == BYTE_REPLACEMENT)
    return false;
  if (function->symbol
      && (function->symbol->type != STT_NOTYPE
          || !is_exported_object (program, function)))
    return true;
  return function->is_declared && !is_data (program, function->address);
}

/* Turn the bytes of kind FROM in the spans of another code size into TO.  */
static void
relabel_other_sizes (Program *program, ByteKind from, ByteKind to)
{
  FOR_EACH (span, program->record.other_size)
    for (uint64_t address = span->address; address < span->end; address++)
      {
        ByteKind *kind
            = kinds_at (program, function_at (program, address), address);
        if (*kind == from)
          *kind = to;
      }
}

/* 16-bit code would decode, but as something else.  */
static void
report_other_sizes (Program *program)
{
  FOR_EACH (function, program->functions)
    {
      const ByteKind *kinds = kinds_at (program, function, function->address);
      const ByteKind *first
          = memchr (kinds, BYTE_OTHER_SIZE, function->end - function->address);
      if (!first)
        continue;
      /* A gap begins behind the guards of its first instruction.  */
      uint64_t start = function->address + (first - kinds), at = start;
      while (at < function->end && !gap_at (&program->record, at)
             && kinds[at - function->address] == BYTE_OTHER_SIZE)
        at++;
      bool is_in_gap = at < function->end
                       && kinds[at - function->address] == BYTE_OTHER_SIZE;
      cannot_tell (program, function, is_in_gap ? at : start,
                   FINDING_UNDECODABLE);
    }
}

void
find_instructions (Program *program)
{
  Explorer explorer = { .program = program };
  relabel_other_sizes (program, BYTE_UNEXPLAINED, BYTE_OTHER_SIZE);
  report_other_sizes (program);
  FOR_EACH (function, program->functions)
    if (starts_with_code (program, function))
      explore (&explorer, function->address);
  FOR_EACH (site, program->unwind.call_sites)
    if (function_at (program, site->landing_pad))
      explore (&explorer, site->landing_pad);
    else if (function_at (program, site->address)
             && !is_end_of_function (program, site->landing_pad))
      cannot_tell (program, function_at (program, site->address),
                   site->address, FINDING_UNKNOWN_TARGET);

  program->first_swept = program->nodes.count;
  FOR_EACH (function, program->functions)
    explain_rest (&explorer, function);
  number_starts (&program->starts);
  FOR_EACH_NODE (id, program)
    set_node_of_byte (&program->starts,
                      byte_index (function_of (program, id),
                                  node (program, id)->insn.address),
                      id);
  mark_padding (program, program->first_swept);
  relabel_other_sizes (program, BYTE_OTHER_SIZE, BYTE_UNEXPLAINED);
  free (explorer.pending.items);
}
