/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Spells fences, masks and registers in AT&T or Intel syntax.  */

#include "core/output/spelling.h"

void
spell_fence (struct text_buffer *out, const struct dialect *dialect,
             enum fence_reason reason)
{
  buffer_puts (out, "lfence");
  if (dialect->verbose)
    buffer_printf (out, "\t# seses: %s: %s", fence_reason_name (reason),
                   fence_reason_text (reason));
}

void
spell_narrow_register (struct text_buffer *out, const struct dialect *dialect,
                       enum cell cell, unsigned width)
{
  static const char *const words[]
      = { "ax", "cx", "dx", "bx", "sp", "bp", "si", "di" };
  static const char *const bytes[]
      = { "al", "cl", "dl", "bl", "spl", "bpl", "sil", "dil" };
  if (dialect->register_prefix)
    buffer_puts (out, "%");
  if (cell >= CELL_R8)
    buffer_printf (out, "r%d%s", (int)cell,
                   width == 1   ? "b"
                   : width == 2 ? "w"
                   : width == 4 ? "d"
                                : "");
  else
    {
      buffer_puts (out, width == 8 ? "r" : width == 4 ? "e" : "");
      buffer_puts (out, width == 1 ? bytes[cell] : words[cell]);
    }
}

void
spell_register (struct text_buffer *out, const struct dialect *dialect,
                enum cell cell)
{
  spell_narrow_register (out, dialect, cell, dialect->is_64_bit ? 8 : 4);
}

void
spell_mask (struct text_buffer *out, const struct dialect *dialect,
            enum condition wrong_edge, enum cell cell)
{
  buffer_puts (out, "cmov");
  buffer_puts (out, condition_suffix (wrong_edge));
  buffer_puts (out, "\t");
  spell_register (out, dialect, dialect->intel ? cell : CELL_RSP);
  buffer_puts (out, ", ");
  spell_register (out, dialect, dialect->intel ? CELL_RSP : cell);
  if (dialect->verbose)
    buffer_puts (out, "\t# seses: mask: takes effect only if mispredicted");
}

void
spell_return_touch (struct text_buffer *out, const struct dialect *dialect)
{
  if (dialect->intel)
    buffer_puts (out,
                 dialect->is_64_bit ? "shl\tQWORD PTR [" : "shl\tDWORD PTR [");
  else
    buffer_puts (out, dialect->is_64_bit ? "shlq\t$0, (" : "shll\t$0, (");
  spell_register (out, dialect, CELL_RSP);
  buffer_puts (out, dialect->intel ? "], 0" : ")");
}

/* Linux 6.14 moved these notes into one section.  Each version of objtool
   skips the sections that it does not know, so both forms are written.  */
void
spell_objtool_note (struct text_buffer *out, enum objtool_note note,
                    const char *place)
{
  buffer_printf (out,
                 "\t.pushsection\t.discard.%s\n\t.long\t%s\n\t.popsection\n"
                 "\t.pushsection\t.discard.annotate_insn,\"M\",@progbits,8\n"
                 "\t.long\t%s-., %d\n\t.popsection\n",
                 note == NOTE_CALL_WITHIN_FUNCTION ? "intra_function_calls"
                 : note == NOTE_NEEDS_NO_RETPOLINE ? "retpoline_safe"
                                                   : "noendbr",
                 place, place, note);
}
