/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A table does not say how long it is.  Unless the record does, it runs at
   least up to the next place that an instruction, a relocation or a symbol
   names, and those places are the boundaries.  */

#include "indirect/resolver.h"

static void
add_boundary (Resolver *resolver, uint64_t address)
{
  const Image *image = &resolver->program->image;
  address = wrap_address (image, address);
  if (section_at (image, address)
      && byte_kind_at (resolver->program, address) != BYTE_INSTRUCTION)
    PUSH (resolver->boundaries, address);
}

/* Only 32-bit code and the large code model use offsets from the GOT.  */
static void
add_number (Resolver *resolver, const Insn *insn, int64_t number)
{
  const Image *image = &resolver->program->image;
  if (image->type != ET_DYN)
    add_boundary (resolver, number);
  /* 32-bit code adds a distance to its own address.  */
  if (!image->long_mode && insn->operation->opcode == OP_ADD)
    add_boundary (resolver, insn->address + number);
  if (image->got && (!image->long_mode || insn->length >= MOVABS_LENGTH))
    add_boundary (resolver, image->got + number);
}

void
find_boundaries (Resolver *resolver)
{
  const Program *program = resolver->program;
  FOR_EACH (start, program->image.data_starts)
    add_boundary (resolver, *start);
  FOR_EACH (stated, resolver->stated)
    add_boundary (resolver, stated->key);
  FOR_EACH_NODE (id, program)
    {
      const Insn *insn = &node (program, id)->insn;
      const Operation *operation = insn->operation;
      if (insn->kind == INSN_NOP)
        continue;
      if (operation->base == OPERAND_RIP)
        add_boundary (resolver, operation->displacement);
      else if (operation->has_wide_displacement)
        add_number (resolver, insn, operation->displacement);
      if (operation->has_wide_immediate)
        add_number (resolver, insn, operation->immediate);
    }

  SORT (resolver->boundaries);
}

uint64_t
next_boundary (const Resolver *resolver, uint64_t address)
{
  const Program *program = resolver->program;
  const Section *section = section_at (&program->image, address);
  uint64_t end = section->address + section->size;
  size_t count = COUNT_UP_TO (resolver->boundaries, address);
  if (count < resolver->boundaries.count
      && resolver->boundaries.items[count] < end)
    end = resolver->boundaries.items[count];
  if (!section->is_code)
    return end;
  const ByteKind *kinds = program->byte_kinds + section->code_offset;
  uint64_t next = address + 1;
  while (next < end
         && kinds[next - section->address]
                == kinds[address - section->address])
    next++;
  return next;
}
