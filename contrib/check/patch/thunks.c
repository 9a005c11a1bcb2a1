/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A kernel that needs no thunk rewrites each branch to one into what it stands
   for, and the thunk's own fences are then gone.  The names are GCC's
   interface for such thunks.  Those that GCC writes itself are not patched:
   the file defines them, and has no table of their callers.  */

#include "patch/thunks.h"

#include "elf/symtab.h"

#include <string.h>

#define RETURN_THUNK "__x86_return_thunk"
#define INDIRECT_THUNK "__x86_indirect_thunk"

#define REX_B 0x41

/* ud1 %esp, %ecx, behind a jump or a return.  */
static const uint8_t stub_signature[] = { 0x0f, 0xb9, 0xcc };
#define STUB_BODY (STUB_SIZE - sizeof stub_signature)

void
stand_in (const Program *program, Insn *insn, const uint8_t *bytes,
          size_t size)
{
  uint8_t copy[ZYDIS_MAX_INSTRUCTION_LENGTH], length = insn->length;
  Section section = { .address = insn->address, .size = size, .bytes = copy };
  memcpy (copy, bytes, size);
  decode (program->pool, &program->image, &section, insn->address, insn);
  insn->length = length;
}

bool
is_static_call_stub (const Function *function)
{
  if (!function || !function->is_declared)
    return false;
  uint64_t size = function->end - function->address;
  if (function->symbol && function->symbol->size
      && function->symbol->size < size)
    size = function->symbol->size;
  return size == STUB_SIZE
         && memcmp (function->section->bytes
                        + (function->address - function->section->address)
                        + STUB_BODY,
                    stub_signature, sizeof stub_signature)
                == 0;
}

/* In a linked file the name may have a version, as in __fentry__@GLIBC.  */
static bool
is_tracer_name (const char *name)
{
  return name
         && (strcmp (name, "__fentry__") == 0
             || starts_with (name, "__fentry__@"));
}

bool
is_tracer (const Image *image, uint64_t address)
{
  for (size_t i = COUNT_UP_TO (image->symbols, address);
       i && image->symbols.items[i - 1].address == address; i--)
    if (is_tracer_name (image->symbols.items[i - 1].name))
      return true;
  return is_tracer_name (external_name (image, address));
}

bool
calls_tracer (const Program *program, const Insn *insn)
{
  return insn->kind == INSN_CALL && is_tracer (&program->image, insn->target);
}

/* The number of the register in a suffix such as "_rax", or OPERAND_NONE.  */
static unsigned
register_in (const char *suffix, bool long_mode)
{
  ZydisRegisterClass class = long_mode ? ZYDIS_REGCLASS_GPR64
                                       : ZYDIS_REGCLASS_GPR32;
  for (unsigned regno = 0; *suffix == '_' && regno < (long_mode ? 16 : 8);
       regno++)
    if (strcmp (suffix + 1,
                ZydisRegisterGetString (ZydisRegisterEncode (class, regno)))
        == 0)
      return regno;
  return OPERAND_NONE;
}

static void
note_symbol (Program *program, const Symbol *symbol, bool is_external)
{
  bool returns = starts_with (symbol->name, RETURN_THUNK);
  if (!returns && !starts_with (symbol->name, INDIRECT_THUNK))
    return;
  const char *suffix
      = symbol->name + strlen (returns ? RETURN_THUNK : INDIRECT_THUNK);
  unsigned regno = register_in (suffix, program->image.long_mode);
  if (returns && !*suffix)
    program->patches.return_thunk = symbol->address;
  else if (regno == OPERAND_NONE)
    return;
  PUSH (program->patches.thunks,
        (Thunk){ symbol->address, regno, is_external });
}

void
find_thunks (Program *program)
{
  FOR_EACH (symbol, program->image.imports)
    note_symbol (program, symbol, true);
  FOR_EACH (symbol, program->image.symbols)
    note_symbol (program, symbol, false);
  SORT (program->patches.thunks);
}

const Thunk *
thunk_of (const Program *program, const Insn *insn)
{
  const Patches *patches = &program->patches;
  size_t count = COUNT_UP_TO (patches->thunks, insn->target);
  return count && (is_direct_jump (insn) || insn->kind == INSN_CALL)
                 && patches->thunks.items[count - 1].address == insn->target
             ? &patches->thunks.items[count - 1]
             : NULL;
}

void
see_through_thunk (Program *program, NodeId id)
{
  Insn *insn = &node (program, id)->insn;
  const Thunk *thunk = thunk_of (program, insn);
  if (!thunk || !(thunk->is_external || program->patches.lists_thunk_branches))
    return;
  program->patches.thunk_branch_count++;
  if (insn->kind == INSN_BRANCH)
    {
      /* No fence can stand between this jump and what it stands for.  */
      const Function *function = function_of (program, id);
      if (function->level != LEVEL_NONE && function->cfi)
        add_finding (program, function, insn->address,
                     thunk->regno == OPERAND_NONE ? FINDING_UNFENCED_RETURN
                                                  : FINDING_UNFENCED_INDIRECT);
      Effects effects = *effects_of (insn);
      if (thunk->regno != OPERAND_NONE)
        effects.operands |= REG_BIT (thunk->regno);
      set_effects (program, id, effects);
    }
  else if (thunk->regno != OPERAND_NONE)
    {
      uint8_t bytes[]
          = { REX_B, 0xff, (is_call (insn) ? 0xd0 : 0xe0) + thunk->regno % 8 };
      bool is_low = thunk->regno < 8;
      stand_in (program, insn, bytes + is_low, sizeof bytes - is_low);
    }
  else if (insn->kind == INSN_JUMP)
    stand_in (program, insn, (const uint8_t[]){ 0xc3 }, 1);
}
