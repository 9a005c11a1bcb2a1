/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writes the code that detours.c has planned.  */

#include "text/harden/emit_detours.h"

#include <string.h>

#include "text/layout/freeze.h"

static void
add_counted_fence (struct text_buffer *out, const struct dialect *dialect,
                   enum fence_reason reason, struct tally *tally)
{
  write_fence (&(struct cursor){ .out = out, .dialect = *dialect }, reason);
  tally->fences[reason]++;
}

static void
add_counted_return_guards (struct text_buffer *out,
                           const struct dialect *dialect, struct tally *tally)
{
  write_return_guards (&(struct cursor){ .out = out, .dialect = *dialect });
  tally->fences[FENCE_RETURN]++;
}

static void
write_return (const struct emitter *emitter, const struct item *stub,
              struct dialect dialect, struct tally *tally)
{
  const struct listing *listing = emitter->listing;
  unsigned long label = recorder_new_label (listing->fragment->recorder);
  struct edit *jump = &emitter->edits[stub->first];
  jump->drops_statement = true;
  buffer_printf (&jump->lines, "\t{disp32} jmp .Lseses%lu\n", label);
  for (int i = 1; !stub->patch.names_return_thunk && i < LONG_JUMP_BYTES; i++)
    emitter->edits[stub[i].first].drops_statement = true;

  struct text_buffer *out
      = &emitter->edits[part_of (listing, stub)->end_slot].lines;
  buffer_printf (out, ".Lseses%lu:\n", label);
  add_counted_return_guards (out, &dialect, tally);
  buffer_puts (out, "\t");
  buffer_add_slice (out, listing->statements[stub->first].source.text);
  buffer_puts (out, "\n");
  if (stops_straight_lines (&listing->fragment->policy)
      || !stub->patch.names_return_thunk)
    buffer_puts (out, "\t" TRAP "\n");
}

/* In code that may not be instrumented, objtool allows an indirect call only
   if a relocation in it names an entry of pv_ops, whose targets it then
   checks.  A relocation that changes no byte will do.  Like that of the site's
   own call, it counts from the end of a field of four bytes.  */
static void
name_paravirtual_call (struct slice variable, const char *label,
                       struct text_buffer *out)
{
  const char *base = memrchr (variable.start, '(', variable.length);
  struct slice entry = slice_between (variable.start, base);
  if (slice_contains (entry, "pv_ops") && !slice_has_byte (entry, '@'))
    buffer_printf (out, "\t.reloc\t%s, R_X86_64_NONE, %.*s - 4\n", label,
                   (int)entry.length, entry.start);
}

/* Tell objtool of the next call what it knows of the site's own: that it needs
   no retpoline, and which VARIABLE it goes through.  */
static void
describe_next_call (const struct emitter *emitter, struct slice variable,
                    struct text_buffer *out)
{
  const struct fragment *fragment = emitter->listing->fragment;
  if (fragment->policy.kernel_name != LINUX_KERNEL)
    return;
  struct text_buffer label = { 0 };
  buffer_printf (&label, ".Lseses%lu",
                 recorder_new_label (fragment->recorder));
  spell_objtool_note (out, NOTE_NEEDS_NO_RETPOLINE, buffer_text (&label));
  name_paravirtual_call (variable, buffer_text (&label), out);
  buffer_printf (out, "%s:\n", buffer_text (&label));
  buffer_free (&label);
}

/* The last fence stands ahead of the site's labels, and so outside it.  */
static void
write_bypass (const struct emitter *emitter, const struct item *site,
              struct dialect dialect, struct tally *tally)
{
  struct recorder *recorder = emitter->listing->fragment->recorder;
  unsigned long patched = recorder_new_label (recorder);
  unsigned long start = recorder_new_label (recorder);
  unsigned long end = recorder_new_label (recorder);
  struct slice variable = site->instruction.operand;
  struct text_buffer scratch = { 0 };
  spell_register (&scratch, &dialect, site->instruction.scratch);

  struct text_buffer *out = &emitter->edits[site->guard_slot].lines;
  if (rules_of (emitter->listing->fragment->policy.mode.base)->fences_accesses)
    add_counted_fence (out, &dialect, FENCE_ACCESS, tally);
  buffer_printf (out, "\tcmpb\t$0xff, .Lseses%lu(%%rip)\n", start);
  add_counted_fence (out, &dialect, FENCE_INDIRECT, tally);
  buffer_printf (out, "\tjne\t.Lseses%lu\n", patched);
  add_counted_fence (out, &dialect, FENCE_INDIRECT, tally);
  buffer_printf (out, "\tmovq\t%.*s, %s\n", (int)variable.length,
                 variable.start, buffer_text (&scratch));
  add_counted_fence (out, &dialect, FENCE_INDIRECT, tally);
  describe_next_call (emitter, variable, out);
  buffer_printf (
      out, "\tcall\t*%s\n\tjmp\t.Lseses%lu\n%s.Lseses%lu:\n",
      buffer_text (&scratch), end,
      traps_own_jumps (&emitter->listing->fragment->policy, &dialect)
          ? "\t" TRAP "\n"
          : "",
      patched);
  add_counted_fence (out, &dialect, FENCE_INDIRECT, tally);
  buffer_printf (out, ".Lseses%lu:\n", start);
  buffer_free (&scratch);

  const struct item *last = site;
  while (last[1].patch.role == IN_SITE
         && last[1].patch.variant == site->patch.variant)
    last++;
  buffer_printf (&emitter->edits[last->end].lines, ".Lseses%lu:\n", end);
}

void
emit_detour (const struct emitter *emitter, size_t index, struct tally *tally)
{
  const struct item *item = &emitter->items[index];
  struct dialect dialect = emitter->listing->statements[item->first].dialect;
  dialect.verbose &= !emitter->keeps_lines;
  if (item->patch.detour == DETOUR_TO_RETURN)
    write_return (emitter, item, dialect, tally);
  else if (item->patch.detour == DETOUR_UNTIL_PATCHED)
    write_bypass (emitter, item, dialect, tally);
}

/* The label tells seses-as that the table means to name these guards.  */
void
emit_within_variant (const struct emitter *emitter, size_t index,
                     struct tally *tally)
{
  const struct listing *listing = emitter->listing;
  const struct item *item = &emitter->items[index];
  if (item->patch.variant_fence == FENCE_NONE
      && !item->patch.has_variant_return)
    return;
  struct dialect dialect = listing->statements[item->first].dialect;
  struct text_buffer *out = &emitter->edits[item->patch.variant_slot].lines;
  dialect.verbose = false;
  if (item == &listing->items[item->patch.variant])
    buffer_printf (out, ".Lseses_entry%lu:\n",
                   recorder_new_label (listing->fragment->recorder));
  if (item->patch.variant_fence != FENCE_NONE)
    add_counted_fence (out, &dialect, item->patch.variant_fence, tally);
  if (item->patch.has_variant_return)
    add_counted_return_guards (out, &dialect, tally);
}
