/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decides what one item is: an instruction with its prefixes, a sequence that
   the linker rewrites, data, or bytes that cannot be read.  */

#include "text/read/recognize.h"

#include "text/bytes/bytes.h"
#include "text/bytes/machine_code.h"
#include "text/listing/symbols.h"
#include "text/x86/known.h"
#include "text/x86/thunk.h"

struct item
new_item (enum item_kind kind, size_t first, size_t end)
{
  struct item item = { .kind = kind,
                       .instruction = { .facts = empty_facts (),
                                        .body = slice_of (""),
                                        .operand = slice_of ("") },
                       .first = first,
                       .end = end,
                       .size = kind != ITEM_PLACE,
                       .target_label = NO_INDEX };
  if (kind != ITEM_INSTRUCTION)
    item.instruction.facts.traits = INSN_PHANTOM;
  return item;
}

struct item
opaque_item (size_t first, size_t end, enum gap_kind gap)
{
  struct item item = new_item (ITEM_INSTRUCTION, first, end);
  item.instruction.facts = opaque_facts ();
  item.instruction.gap = gap;
  return item;
}

const struct item *
previous_item (const struct item_finder *finder)
{
  const struct listing *listing = finder->listing;
  return listing->item_count > finder->part->first_item
             ? &listing->items[listing->item_count - 1]
             : NULL;
}

static bool
is_instruction (const struct listed_statement *statement)
{
  return statement->source.kind == STATEMENT_INSTRUCTION
         && !statement->is_unreadable;
}

/* Read the instruction at FIRST with the statements that are its prefixes.  If
   none follows them, the item is of FORM_PREFIX.  */
static struct item
read_prefixed (const struct listing *listing, size_t first, unsigned prefixes)
{
  struct item item = new_item (ITEM_INSTRUCTION, first, first);
  item.instruction.form = FORM_PREFIX;
  item.instruction.prefixes = prefixes;
  for (; item.instruction.form == FORM_PREFIX; item.end++)
    {
      const struct listed_statement *next = &listing->statements[item.end];
      unsigned encoded = encoded_prefixes (next);
      if (is_instruction (next))
        read_instruction (&listing->context->mnemonics, &next->dialect,
                          next->source.text, item.instruction.prefixes,
                          &item.instruction);
      else if (encoded)
        item.instruction.prefixes |= encoded;
      else
        break;
    }
  return item;
}

static bool
has_relocation (struct slice text, const char *names)
{
  if (!slice_has_byte (text, '@'))
    return false;
  for (struct token token; (token = take_token (&text)).kind != TOKEN_END;)
    if (token.kind == TOKEN_RELOCATION && slice_is_any (token.text, names))
      return true;
  return false;
}

/* The linker rewrites a dynamic TLS access from its lea to its call as a
   whole, perhaps into loads.  So it is one item, a source rather than a call.
 */
static void
extend_over_tls_call (const struct listing *listing, struct item *item)
{
  enum
  {
    MOST_AFTER_LEA = 3 /* In the large code model.  */
  };
  struct insn_facts facts = opaque_facts ();
  facts.written = facts.kept = ALL_BUT_RSP;
  facts.sensitive = CELL_BIT (CELL_RSP) | item->instruction.facts.inputs;

  size_t end = item->end;
  for (int count = 0; count < MOST_AFTER_LEA; count++)
    {
      struct item next = read_prefixed (listing, end, 0);
      const struct insn_facts *step = &next.instruction.facts;
      end = next.end;
      if (step->control == CONTROL_CALL)
        {
          item->end = end;
          item->instruction = (struct instruction){
            .facts = facts,
            .body = slice_of (""),
            .operand = slice_of (""),
            .gap = step->traits & INSN_INDIRECT ? GAP_TLS_CALL : NO_GAP
          };
          return;
        }
      if (step->control != CONTROL_NEXT)
        return;
    }
}

static bool
counts_from_itself (const struct listing *listing, size_t statement)
{
  for (size_t i = listing->statements[statement].first_reference;
       i < listing->statements[statement + 1].first_reference; i++)
    if (listing->references[i].sum.subtracted == statement)
      return true;
  return false;
}

static void
follow_relocations (const struct item_finder *finder, struct item *item)
{
  const struct listing *listing = finder->listing;
  struct instruction *instruction = &item->instruction;
  struct slice body = instruction->body;
  const struct item *previous = previous_item (finder);

  if (has_relocation (body, "tlsgd tlsld tlsldm"))
    extend_over_tls_call (listing, item);
  else if (has_relocation (body, "tlscall"))
    {
      *instruction = opaque_item (0, 0, GAP_TLS_CALL).instruction;
      instruction->facts.written = instruction->facts.kept = ALL_BUT_RSP;
    }
  else if (has_relocation (body, "tlsdesc"))
    {
      instruction->facts.sensitive |= instruction->facts.inputs;
      instruction->facts.traits |= INSN_LOADS;
    }
  /* The GOT's address, or a distance from `.', is relative to this very place,
     which a call to the PC thunk has just returned.  */
  else if (previous && previous->instruction.facts.control == CONTROL_CALL
           && !finder->has_label && !instruction->facts.sensitive
           && (slice_contains (body, "_global_offset_table_")
               || counts_from_itself (listing, item->end - 1)))
    instruction->facts.traits |= INSN_PINNED;
}

/* After a return or a jump, and in the `call 1f; int3; 1:' that fills the
   return stack buffer, int3 is there to stop speculation and is never run.  */
static bool
is_speculation_trap (const struct item_finder *finder, const struct item *item)
{
  const struct item *previous = previous_item (finder);
  const struct statement *next
      = &finder->listing->statements[item->end].source;
  return slice_is (item->instruction.body, "int3") && !finder->has_label
         && previous
         && (finder->reachability == REACHED_NEVER
             || (previous->instruction.facts.control == CONTROL_CALL
                 && next->kind == STATEMENT_LABEL));
}

void
make_speculation_trap (struct item *item, bool ends_path)
{
  item->instruction.facts.sensitive = 0;
  item->instruction.facts.traits = INSN_OPAQUE | INSN_PINNED;
  if (ends_path)
    item->instruction.facts.control = CONTROL_STOP;
}

/* A nop at an entry or after an instruction is there to be patched, by the
   program or by the linker, and must stay there.  */
static bool
is_patchable_nop (const struct item_finder *finder, const struct item *item)
{
  const struct item *previous = previous_item (finder);
  return slice_starts (item->instruction.body, "nop")
         && (!previous || (finder->label_uses & USE_FUNCTION)
             || (!finder->has_label
                 && previous->instruction.facts.control != CONTROL_BRANCH));
}

struct item
recognize_instruction (const struct item_finder *finder, size_t index)
{
  const struct listing *listing = finder->listing;
  struct item item = read_prefixed (listing, index, finder->prefixes);
  struct instruction *instruction = &item.instruction;
  if (is_direct_transfer (&instruction->facts))
    item.size = instruction->facts.control == CONTROL_CALL ? 5 : 2;

  /* A name that is no instruction may be a macro from -Wa or an .include.  */
  if (!listing->machine_code && listing->fragment->author != BY_COMPILER
      && instruction->body.length
      && !is_known_mnemonic (&listing->context->mnemonics, instruction->body))
    *instruction = opaque_item (0, 0, GAP_UNREADABLE_ASSEMBLY).instruction;

  /* Whatever the prefix turns out to belong to can have no fence of its own.
   */
  if (instruction->form == FORM_PREFIX)
    {
      instruction->facts.sensitive = ALL_CELLS;
      instruction->facts.traits = INSN_STORES;
    }
  if (listing->machine_code)
    review_instruction (listing, &item);
  follow_relocations (finder, &item);
  item.patch.names_return_thunk = names_return_thunk (instruction);
  if (!listing->fragment->has_own_thunks
      && (listing->fragment->author != BY_COMPILER
          || returns_by_thunk (instruction)))
    see_through_thunk (&listing->context->mnemonics,
                       &listing->statements[index].dialect,
                       listing->fragment->policy.cfi, instruction);
  if (is_patchable_nop (finder, &item))
    instruction->facts.traits |= INSN_PINNED;
  if (is_speculation_trap (finder, &item))
    make_speculation_trap (&item, finder->reachability == REACHED_NEVER);
  return item;
}

struct item
recognize_nops (const struct item_finder *finder, size_t index)
{
  struct item item = new_item (ITEM_INSTRUCTION, index, index + 1);
  item.instruction.form = FORM_IGNORE;
  item.instruction.body = slice_of ("nop");
  item.size = 0;
  if (is_patchable_nop (finder, &item))
    item.instruction.facts.traits |= INSN_PINNED;
  return item;
}

static bool
names_other_part (const struct listing *listing, size_t index, size_t part)
{
  const struct listed_statement *statement = &listing->statements[index];
  for (size_t i = statement->first_reference; i < statement[1].first_reference;
       i++)
    {
      size_t place = listing->references[i].sum.added;
      if (place != NO_INDEX && listing->statements[place].part != part)
        return true;
    }
  return false;
}

/* Xen works out the count in a symbol first.  */
bool
is_patch_fill (const struct listing *listing, size_t index)
{
  const struct listed_statement *statement = &listing->statements[index];
  if (statement->directive != DIRECTIVE_NOPS
      && !(statement->directive == DIRECTIVE_FILL
           && encoded_instruction (statement)))
    return false;
  struct slice count = statement->source.arguments;
  for (struct token token; (token = take_token (&count)).kind != TOKEN_END;)
    {
      size_t definition = token.kind == TOKEN_NAME
                              ? find_definition (listing, index, token)
                              : NO_INDEX;
      if (definition != NO_INDEX
          && names_other_part (listing, definition, statement->part))
        return true;
    }
  return names_other_part (listing, index, statement->part);
}

/* Control runs through it and on, at least once it has been patched.  */
struct item
recognize_patch_fill (const struct item_finder *finder, size_t index)
{
  struct item item = recognize_nops (finder, index);
  item.patch.is_fill = true;
  return item;
}

static size_t
end_of_bytes (const struct listing *listing, size_t index)
{
  return listing->statements[index].end_of_bytes;
}

/* `call 1f; DATA; 1: pop' takes the address of DATA.  */
static bool
is_called_over (const struct listing *listing, size_t index)
{
  const struct listed_statement *label
      = &listing->statements[end_of_bytes (listing, index)];
  while (label->directive == DIRECTIVE_ALIGN)
    label++;
  return label->is_label && (label->uses & USE_CALLED)
         && !(label->uses & USE_VISIBLE)
         && slice_starts (label[1].source.name, "pop");
}

static bool
is_data (const struct item_finder *finder, size_t index)
{
  const struct listing *listing = finder->listing;
  if (finder->reachability >= REACHED_AT_TABLE
      || finder->reachability == REACHED_BY_EXPORT)
    return false;
  if (is_surely_data (&listing->statements[index]))
    return true;
  if (finder->reachability == REACHED_FROM_CALL)
    return is_called_over (listing, index);
  if (is_instruction (&listing->statements[end_of_bytes (listing, index)]))
    return false;
  return finder->reachability == REACHED_NEVER
         || (listing->machine_code && !looks_like_code (listing, index));
}

static struct item
data_item (const struct listing *listing, size_t index)
{
  struct item item
      = new_item (ITEM_DATA, index, end_of_bytes (listing, index));
  item.instruction.facts.control = CONTROL_STOP;
  item.instruction.facts.traits |= INSN_PINNED;
  return item;
}

static struct item
undecoded_item (const struct item_finder *finder, size_t index)
{
  const struct listing *listing = finder->listing;
  struct item item
      = opaque_item (index, end_of_bytes (listing, index), GAP_ENCODED_BYTES);

  /* The bytes may be data after all, which must stay where it is expected and
     have no fence added at its end.  */
  item.layout.is_frozen = item.bytes.may_be_data
      = finder->reachability != REACHED_SURELY;

  /* GCC writes bytes where their exact place matters, as for ms_hook_prologue.
   */
  item.layout.is_frozen |= listing->fragment->author == BY_COMPILER;
  if (item.bytes.may_be_data)
    item.instruction.facts.written = ALL_BUT_RSP;
  const struct item *previous = previous_item (finder);
  bool is_run = finder->reachability >= REACHED_FROM_CALL
                && !(finder->reachability == REACHED_AT_TABLE && previous
                     && previous->bytes.may_be_data);
  for (size_t i = item.first; i < item.end; i++)
    item.bytes.may_jump_anywhere
        |= is_run && may_encode_jump (&listing->statements[i]);
  bool is_routine
      = finder->label_uses & (USE_FUNCTION | USE_CALLED | USE_JUMPED_TO);
  if ((is_run || is_routine) && listing->machine_code)
    item.bytes.overlap = bytes_taken_in (listing, &item);
  else if (item.bytes.may_jump_anywhere)
    item.bytes.overlap = MAX_INSTRUCTION_BYTES - 1;
  return item;
}

/* Whether the bytes at INDEX may as well be data as code.  A callee may take
   its arguments from the words after the call.  */
static bool
is_in_doubt (const struct item_finder *finder, size_t index)
{
  const struct listing *listing = finder->listing;
  const struct listed_statement *statement = &listing->statements[index];
  enum reachability reachability = finder->reachability;
  bool precedes_instruction
      = is_instruction (&listing->statements[end_of_bytes (listing, index)]);
  size_t end_of_known = encoded_instruction (statement)
                            ? index + 1
                            : end_of_nops (listing, index);
  if (reachability == REACHED_FROM_CALL)
    return end_of_known == index
           && !slice_is (statement->source.name, ".byte");
  if (reachability == REACHED_NEVER || reachability == REACHED_SURELY)
    return false;

  /* No guard can come inside one instruction, whatever its bytes really are.
   */
  if (finder->fall == FALLS_SURELY && !(finder->label_uses & USE_OBJECT)
      && !is_surely_data (statement) && listing->machine_code
      && is_one_instruction (listing, index))
    return false;
  if (end_of_known > index
      && (finder->fall != FALLS_NEVER
          || end_of_bytes (listing, index) == end_of_known)
      && !(previous_item (finder)
           && previous_item (finder)->bytes.may_be_data))
    return false;
  return !precedes_instruction || is_surely_data (statement);
}

struct item
recognize_bytes (const struct item_finder *finder, size_t index)
{
  const struct listing *listing = finder->listing;
  const struct listed_statement *statement = &listing->statements[index];
  if (is_data (finder, index))
    return data_item (listing, index);
  if (is_in_doubt (finder, index))
    return undecoded_item (finder, index);
  size_t end = finder->prefixes ? index : end_of_nops (listing, index);
  if (end > index)
    {
      struct item nops = recognize_nops (finder, index);
      nops.end = end;
      nops.size = 1;
      return nops;
    }
  if (encoded_prefixes (statement)
      && read_prefixed (listing, index, 0).instruction.form != FORM_PREFIX)
    return recognize_instruction (finder, index);

  struct item item = new_item (ITEM_INSTRUCTION, index, index + 1);
  const char *known = encoded_instruction (statement);
  if (listing->machine_code && decode_item (listing, &item))
    return item;
  if (known)
    {
      read_instruction (&listing->context->mnemonics, &statement->dialect,
                        slice_of (known), finder->prefixes, &item.instruction);
      if (is_patchable_nop (finder, &item))
        item.instruction.facts.traits |= INSN_PINNED;
      return item;
    }
  return encoded_prefixes (statement)
                 && end_of_bytes (listing, index) == index + 1
             ? recognize_instruction (finder, index)
             : undecoded_item (finder, index);
}
