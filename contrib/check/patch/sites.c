/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The sites that have no replacement: jump labels, calls with a length, listed
   branches and the stubs of static calls.  A table of labels to jump to can
   look like any of these tables, but nothing else leads to its labels.  */

#include "elf/symtab.h"
#include "patch/patch.h"
#include "patch/tables.h"
#include "patch/thunks.h"

#define LFENCE_LENGTH 3

static const Insn *
insn_at (const Program *program, uint64_t address)
{
  return &node (program, node_at (program, address))->insn;
}

static bool
starts_function (const Program *program, uint64_t address)
{
  const Function *function = function_at (program, address);
  return function && function->address == address && !function->is_cold
         && function->symbol;
}

static bool
has_variants (const Program *program, uint64_t address)
{
  const Patches *patches = &program->patches;
  size_t count
      = count_up_to (patches->variants.items, patches->sorted_variants,
                     sizeof (Variant), address);
  return count && patches->variants.items[count - 1].address == address;
}

/* Reads the address of the site, and takes its first instruction for all of
   it.  */
static const Insn *
read_site (const Program *program, Cursor *cursor, Layout layout, Entry *entry)
{
  entry->variant.address = read_address (&program->image, cursor, layout);
  const Insn *insn = insn_at (program, entry->variant.address);
  entry->variant.end = insn_end (insn);
  return insn;
}

static bool
is_in_replacement (const Program *program, const Entry *entry)
{
  return byte_kind_at (program, entry->variant.address) == BYTE_REPLACEMENT;
}

/* Bytes that do not decode have a finding of their own.  An entry for a site
   among them can be of any kind, and spoils no other entry.  */
static bool
is_undecoded (const Program *program, const Entry *entry)
{
  return function_at (program, entry->variant.address)
         && byte_kind_at (program, entry->variant.address) == BYTE_UNEXPLAINED;
}

static bool
has_reached_site (const Program *program, const Run *run)
{
  FOR_EACH (entry, run->entries)
    if (entry->is_sound
        && node_at (program, entry->variant.address) < program->first_swept)
      return true;
  return false;
}

static bool
is_all_recorded (const Program *program, const Run *run)
{
  FOR_EACH (entry, run->entries)
    if (!is_recorded_site (program, &entry->variant)
        || has_variants (program, entry->variant.address))
      return false;
  return true;
}

/* -mrecord-return and -mrecord-mcount list nops, and two of those look like a
   site and its target.  The record would have named such a site.  */
static bool
is_list_of_nops (const Program *program, const Run *run)
{
  FOR_EACH (entry, run->entries)
    {
      const Insn *site = insn_at (program, entry->variant.address);
      const Insn *next = insn_at (program, entry->variant.other);
      if (site->kind != INSN_NOP || next->kind != INSN_NOP
          || site->length != next->length
          || !claim_at (&program->record, site->address)
          || is_recorded_site (program, &entry->variant))
        return false;
    }
  return true;
}

static bool
is_table (const Program *program, const Run *run)
{
  if (is_list_of_nops (program, run))
    return false;
  bool is_long
      = run->layout.is_relative && run->entries.count >= CONVINCING_ENTRIES;
  return is_all_recorded (program, run)
         || ((run->stands_alone || is_long)
             && has_reached_site (program, run));
}

static bool
read_jump_label (const Program *program, Cursor *cursor, Layout layout,
                 Entry *entry)
{
  const Insn *insn = read_site (program, cursor, layout, entry);
  Variant *variant = &entry->variant;
  variant->other = read_address (&program->image, cursor, layout);
  variant->kind = insn->kind == INSN_NOP ? VARIANT_JUMP : VARIANT_NOPS;
  entry->is_sound = !is_undecoded (program, entry);
  if (!entry->is_sound)
    return function_at (program, variant->other);
  if (insn->kind == INSN_JUMP)
    return insn->target == variant->other;

  /* A jump takes two bytes at least.  Pointers to functions that begin with a
     nop are no sites.  */
  return insn->kind == INSN_NOP && insn->length > 1
         && !starts_function (program, variant->other)
         && (node_at (program, variant->other)
             || variant->other == function_at (program, insn->address)->end);
}

static void
take_jump_labels (Program *program, const Run *run)
{
  FOR_EACH (entry, run->entries)
    {
      if (!entry->is_sound)
        continue;
      explain_entry (program, entry);
      PUSH (program->patches.variants, entry->variant);
    }
}

/* The length may come after a byte that says which call it is.  */
static bool
read_sized_call (const Program *program, Cursor *cursor, Layout layout,
                 Entry *entry)
{
  const Insn *insn = read_site (program, cursor, layout, entry);
  read_block (cursor, !layout.fields);
  uint64_t end = insn->address + read_unsigned (cursor, 1);
  entry->variant.end = end;
  entry->is_sound = insn->kind == INSN_INDIRECT_CALL
                    || is_recorded_site (program, &entry->variant);
  if (holds_relocation (&program->image, entry->place + layout.width,
                        cursor->address))
    return false;
  if (is_in_replacement (program, entry) || is_undecoded (program, entry))
    return true;
  while (insn->length && insn_end (insn) < end)
    insn = insn_at (program, insn_end (insn));
  /* An alternative for the same site may begin with anything.  */
  entry->is_sound |= has_variants (program, entry->variant.address);
  return insn->length && insn_end (insn) == end;
}

/* Only the call through a pointer tells this table from other lists.  */
static bool
is_table_of_calls (const Program *program, const Run *run)
{
  bool has_call = false;
  FOR_EACH (entry, run->entries)
    has_call |= insn_at (program, entry->variant.address)->kind
                == INSN_INDIRECT_CALL;
  return is_all_recorded (program, run)
         || (has_call && run->stands_alone && has_reached_site (program, run));
}

static void
take_sized_calls (Program *program, const Run *run)
{
  FOR_EACH (entry, run->entries)
    {
      Variant variant = entry->variant;
      explain_entry (program, entry);
      variant.kind = VARIANT_CALL;
      PUSH (program->patches.variants, variant);
      variant.kind = VARIANT_NOPS;
      PUSH (program->patches.variants, variant);
    }
}

static bool
leaves_function (const Program *program, const Insn *insn)
{
  return is_external (&program->image, insn->target)
         || starts_function (program, insn->target);
}

static bool
is_plain_call (const Program *program, const Insn *insn)
{
  return (insn->kind == INSN_CALL || is_direct_jump (insn))
         && leaves_function (program, insn) && !thunk_of (program, insn);
}

/* A build tool may have turned a listed call into a nop already.  */
static bool
read_listed_branch (const Program *program, Cursor *cursor, Layout layout,
                    Entry *entry)
{
  const Insn *insn = read_site (program, cursor, layout, entry);
  Cursor rest = *cursor;
  uint64_t next = read_address (&program->image, &rest, layout);
  entry->is_sound = !is_undecoded (program, entry);
  /* With the address of a label behind it, it is a site that may fault.  */
  if (layout.stride > layout.width && !rest.overrun && node_at (program, next)
      && !starts_function (program, next))
    return false;
  return is_plain_call (program, insn) || thunk_of (program, insn)
         || calls_through_variable (insn) || insn->kind == INSN_NOP
         || is_in_replacement (program, entry) || !entry->is_sound;
}

/* Pointers to functions are no sites, whatever those begin with.  */
static bool
is_list (const Program *program, const Run *run)
{
  /* The first entry was read before the stride was known.  */
  Entry first;
  Cursor cursor = cursor_at (&program->image, run->entries.items[0].place);
  if (!run->stands_alone || !has_reached_site (program, run)
      || !read_listed_branch (program, &cursor, run->layout, &first))
    return false;
  FOR_EACH (entry, run->entries)
    {
      const Insn *insn = insn_at (program, entry->variant.address);
      if (entry->is_sound
          && (!starts_function (program, insn->address)
              || thunk_of (program, insn)
              || is_static_call_stub (function_at (program, insn->target))
              || calls_tracer (program, insn)))
        return true;
    }
  return false;
}

static void
take_list (Program *program, const Run *run)
{
  Patches *patches = &program->patches;
  FOR_EACH (entry, run->entries)
    {
      const Insn *insn = insn_at (program, entry->variant.address);
      patches->lists_thunk_branches |= thunk_of (program, insn) != NULL;
    }
  FOR_EACH (entry, run->entries)
    {
      Variant variant = entry->variant;
      const Insn *insn = insn_at (program, variant.address);
      /* Without a kernel's record, a site may be a label too, unless that
         would lose it the fence before it.  */
      bool is_call_site
          = is_plain_call (program, insn) || calls_through_variable (insn);
      if ((patches->thunks.count || is_call_site)
          && (program->record.is_kernel
              || insn_at (program, variant.address - LFENCE_LENGTH)->kind
                     == INSN_LFENCE)
          && !starts_function (program, variant.address))
        explain_entry (program, entry);
      if (calls_through_variable (insn))
        {
          variant.kind = VARIANT_CALL;
          PUSH (patches->variants, variant);
        }
      if (!is_call_site)
        continue;
      variant.kind = insn->kind == INSN_JUMP ? VARIANT_RETURN : VARIANT_NOPS;
      PUSH (patches->variants, variant);
    }
}

/* What the record calls a site may lose all its code, even if the table that
   says what it gets instead cannot be found.  */
static void
add_recorded_sites (Program *program)
{
  FOR_EACH (span, program->record.patch_sites)
    if (!has_variants (program, span->address)
        && !is_static_call_stub (function_at (program, span->address))
        && byte_kind_at (program, span->address) != BYTE_REPLACEMENT)
      PUSH (program->patches.variants,
            (Variant){ span->address, span->end, VARIANT_NOPS, 0, 0 });
  FOR_EACH (span, program->record.replacements)
    if (byte_kind_at (program, span->address) != BYTE_REPLACEMENT)
      add_finding (program, function_at (program, span->address),
                   span->address, FINDING_UNKNOWN_TARGET);
}

void
find_patch_sites (Program *program)
{
  Patches *patches = &program->patches;
  find_thunks (program);
  find_tables (program, &(Shape){ 1, true, read_jump_label, is_table,
                                  take_jump_labels, NULL });
  find_tables (program, &(Shape){ 2, false, read_sized_call, is_table_of_calls,
                                  take_sized_calls, NULL });
  find_tables (program, &(Shape){ 1, false, read_listed_branch, is_list,
                                  take_list, NULL });
  add_recorded_sites (program);
  FOR_EACH (function, program->functions)
    if (is_static_call_stub (function))
      PUSH (patches->variants,
            (Variant){ function->address, function->address + STUB_SIZE,
                       VARIANT_ORIGINAL, 0, 0 });
  SORT (patches->variants);
  if (patches->thunks.count)
    FOR_EACH_NODE (id, program)
      see_through_thunk (program, id);
}
