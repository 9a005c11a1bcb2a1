/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Symbols, unwind entries, the record and the entry point each declare where
   functions lie. The code is cut at every start that they give.  What lies
   beyond all their ends becomes an undeclared function, so that no byte is
   left out.  */

#include "graph/stages.h"

#include <stdlib.h>
#include <string.h>

typedef struct
{
  uint64_t address, size; /* The size is zero if unknown.  */
  const Symbol *symbol;
  bool is_frame;
} Start;

typedef VECTOR (Start) Starts;

static bool
names_function (const Symbol *symbol)
{
  return symbol->type == STT_FUNC || symbol->type == STT_GNU_IFUNC
         || (symbol->type != STT_OBJECT && symbol->binding != STB_LOCAL);
}

static uint64_t
larger (uint64_t a, uint64_t b)
{
  return a > b ? a : b;
}

/* A routine may begin with a site, so one counts only inside a routine.  END
   is where the sized symbols before this one end.  */
static bool
names_site (const Program *program, const Symbol *symbol, uint64_t end)
{
  const Claim *claim = claim_at (&program->record, symbol->address);
  if (!claim || claim->address == symbol->address
      || !is_site (&program->record, symbol->address))
    return false;
  return symbol->type == STT_NOTYPE || symbol->address < end;
}

/* Linux's objtool gives the nops ahead of each function a symbol of their own.
   They are padding all the same, and run into the function.  So are those at
   which a linker script marks the start of a stretch of code.  */
static bool
names_padding (const Program *program, const Symbol *symbol)
{
  const Image *image = &program->image;
  size_t next = COUNT_UP_TO (image->symbols, symbol->address);
  if (next == image->symbols.count)
    return false;
  bool is_mark = program->record.is_kernel && image->type != ET_REL
                 && symbol->type == STT_NOTYPE
                 && (!claim_at (&program->record, symbol->address)
                     || image->symbols.items[next].type == STT_FUNC);
  if (!is_mark && !starts_with (symbol->name, "__pfx_"))
    return false;
  uint64_t address = symbol->address, end = image->symbols.items[next].address;
  Insn insn;
  while (address < end && decode_at (program, address, &insn)
         && insn.kind == INSN_NOP)
    address = insn_end (&insn);
  return address == end;
}

static Starts
collect_starts (const Program *program)
{
  Starts starts = { 0 };
  uint64_t end = 0; /* Of the symbols so far.  */
  FOR_EACH (symbol, program->image.symbols)
    if (names_function (symbol) && !names_site (program, symbol, end)
        && !names_padding (program, symbol))
      {
        PUSH (starts, (Start){ symbol->address, symbol->size, symbol, false });
        end = larger (end, symbol->address + symbol->size);
      }
  FOR_EACH (claim, program->record.claims)
    PUSH (starts, (Start){ .address = claim->address,
                           .size = claim->end - claim->address });
  FOR_EACH (routine, program->record.hints.routines)
    PUSH (starts, (Start){ .address = *routine });
  /* A routine may have several unwind entries, and without its symbol only the
     hints tell.  */
  FOR_EACH (frame, program->unwind.frames)
    {
      const Claim *claim = claim_at (&program->record, frame->address);
      if (!claim || !(claim->properties & HINT_LABELS))
        PUSH (starts, (Start){ frame->address, frame->size, NULL, true });
    }
  const Image *image = &program->image;
  if (image->type != ET_REL && code_section_at (image, image->entry))
    PUSH (starts, (Start){ .address = image->entry });
  SORT (starts);
  return starts;
}

/* Higher for the alias that users know a function by.  The plugin gives an
   inline function a second name, with its mode.  */
static int
rank (const Symbol *symbol)
{
  if (!symbol)
    return 0;
  return 1 + (symbol->binding != STB_LOCAL) + 2 * (symbol->type != STT_NOTYPE)
         + 4 * (symbol->size != 0) + 8 * !strstr (symbol->name, ".seses_");
}

static void
add_function (Program *program, const Section *section, uint64_t address,
              uint64_t end, const Symbol *symbol, bool is_declared)
{
  if (address < end)
    PUSH (program->functions, (Function){ address, end, section, symbol,
                                          .is_declared = is_declared });
}

typedef struct
{
  const Start *next, *last;
  uint64_t declared_end; /* The furthest end that any start has given.  */
  uint64_t symbol_end;   /* The same, among symbols.  */
} Splitter;

/* Takes the starts at ADDRESS, and returns the best name among them.  */
static const Symbol *
take_starts (Splitter *splitter, uint64_t address, uint64_t limit)
{
  const Symbol *best = NULL;
  for (; splitter->next < splitter->last; splitter->next++)
    {
      const Start *start = splitter->next;
      /* One function can have several unwind entries.  */
      if (start->address != address
          && !(start->is_frame && start->address < splitter->symbol_end))
        break;
      uint64_t end = start->size < limit - start->address
                         ? start->address + start->size
                         : limit;
      splitter->declared_end = larger (splitter->declared_end, end);
      if (start->symbol)
        splitter->symbol_end = larger (splitter->symbol_end, end);
      if (rank (start->symbol) > rank (best))
        best = start->symbol;
    }
  return best;
}

static uint64_t
next_cut (const Splitter *splitter, uint64_t limit)
{
  return splitter->next < splitter->last && splitter->next->address < limit
             ? splitter->next->address
             : limit;
}

static void
split_section (Program *program, const Section *section, Splitter *splitter)
{
  uint64_t limit = section->address + section->size;
  uint64_t address = next_cut (splitter, limit);
  add_function (program, section, section->address, address, NULL, false);
  while (address < limit)
    {
      const Symbol *symbol = take_starts (splitter, address, limit);
      uint64_t cut = next_cut (splitter, limit), end = splitter->declared_end;
      if (end <= address || end > cut)
        end = cut;
      add_function (program, section, address, end, symbol, true);
      add_function (program, section, end, cut, NULL, false);
      address = cut;
    }
}

static bool
has_cold_name (const Symbol *symbol)
{
  const char *suffix = symbol ? strstr (symbol->name, ".cold") : NULL;
  return suffix && symbol->binding == STB_LOCAL
         && (suffix[5] == '\0' || suffix[5] == '.');
}

static void
apply_claim (Function *function, const Claim *claim,
             const Requirement *required)
{
  function->claim = claim;
  function->is_cold
      = claim ? claim->flags & CLAIM_COLD : has_cold_name (function->symbol);
  /* Code that does without poison keeps the promise of a poison level by its
   own rules.  */
  if (required->has_level && claim
      && level_rules (required->level)->guards & GUARD_POISON
      && level_covers (claim->level, required->level))
    function->level = claim->level;
  else if (required->has_level)
    function->level = required->level;
  else if (claim)
    function->level = claim->level;
  if (required->cfi == CFI_AS_RECORDED && claim)
    function->cfi = claim->flags & CLAIM_CFI;
  else
    function->cfi = required->cfi != CFI_OFF;
}

static void
mark_data (Program *program, uint64_t address, uint64_t end)
{
  if (address < end)
    memset (program->byte_kinds
                + byte_index (function_at (program, address), address),
            BYTE_DATA, end - address);
}

/* An object with no size runs up to the next symbol or function.  */
static void
mark_objects (Program *program)
{
  const Image *image = &program->image;
  FOR_EACH (symbol, image->symbols)
    if (symbol->type == STT_OBJECT)
      {
        uint64_t end = function_at (program, symbol->address)->end;
        size_t next = COUNT_UP_TO (image->symbols, symbol->address);
        if (symbol->size && symbol->size < end - symbol->address)
          end = symbol->address + symbol->size;
        else if (!symbol->size && next < image->symbols.count
                 && image->symbols.items[next].address < end)
          end = image->symbols.items[next].address;
        mark_data (program, symbol->address, end);
      }
}

void
find_functions (Program *program, const Requirement *required)
{
  Starts starts = collect_starts (program);
  Splitter splitter = { starts.items, starts.items, 0, 0 };
  if (starts.count)
    splitter.last += starts.count;
  FOR_EACH (mapped, program->image.mapped)
    if (mapped->section->is_code)
      split_section (program, mapped->section, &splitter);
  free (starts.items);

  FOR_EACH (function, program->functions)
    apply_claim (function, claim_at (&program->record, function->address),
                 required);
  FOR_EACH (symbol, program->image.symbols)
    {
      Function *function = function_at (program, symbol->address);
      function->is_global |= symbol->address == function->address
                             && symbol->binding != STB_LOCAL;
    }
  Function *first = function_at (program, program->image.entry);
  if (first && program->image.type != ET_REL)
    first->is_global = true;
  FOR_EACH (span, program->record.data)
    mark_data (program, span->address, span->end);
  mark_objects (program);
}

static void
add_misplaced (Program *program, const Section *section, uint64_t address,
               const Symbol *symbol)
{
  uint64_t room = section_at (&program->image, address) == section
                      ? section->address + section->size - address
                      : 0;
  uint64_t size
      = symbol && symbol->size && symbol->size <= room ? symbol->size : 1;
  add_function (program, section, address, address + size, symbol, true);
  add_finding (program,
               &program->functions.items[program->functions.count - 1],
               address, FINDING_NOT_EXECUTABLE);
}

void
report_misplaced_functions (Program *program)
{
  const Image *image = &program->image;
  const Section *home = section_at (image, image->entry);
  bool lacks_entry
      = image->type != ET_REL && image->entry && home && !home->is_code;
  size_t count = program->functions.count;
  uint64_t end = 0;
  FOR_EACH (item, image->misplaced)
    if (item->symbol.address >= end && item->symbol.address < UINT64_MAX)
      {
        const Symbol *symbol = &item->symbol;
        add_misplaced (program, item->section, symbol->address, symbol);
        end = program->functions.items[program->functions.count - 1].end;
        lacks_entry &= image->entry < symbol->address || image->entry >= end;
      }
  if (lacks_entry)
    add_misplaced (program, home, image->entry, NULL);
  if (count == program->functions.count)
    return;

  SORT (program->functions);
  FOR_EACH_NODE (id, program)
    if (node (program, id)->insn.length)
      node (program, id)->function
          = function_at (program, node (program, id)->insn.address)
            - program->functions.items;
  FOR_EACH (finding, program->findings)
    finding->function
        = function_at (program, finding->address) - program->functions.items;
}
