/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads items from machine code.  The disassembler spells the bytes out in
   full, and the reader of text takes it from there, so an instruction has the
   same facts however it was written.  */

#include "text/bytes/machine_code.h"

#include "text/listing/symbols.h"

enum
{
  /* How far bytes are decoded to see whether they are a routine.  */
  MOST_INSNS_TRIED = 256
};

struct decoded
{
  /* Its `operand' is empty, and its `body' set only for a string loop.  */
  struct instruction instruction;
  size_t size;
  long long reach;
};

static bool
decode_at (const struct listing *listing, size_t statement, struct slice bytes,
           struct decoded *decoded)
{
  const struct listed_statement *listed = &listing->statements[statement];
  struct disassembly read;
  if (listed->is_16_bit
      || !listing->machine_code->assembler->disassemble (&listed->dialect,
                                                         bytes, &read))
    return false;

  unsigned prefixes
      = (read.has_address_size_prefix ? PREFIX_PRESENT | PREFIX_ADDRESS_SIZE
                                      : 0)
        | (read.has_segment_prefix ? PREFIX_PRESENT | PREFIX_SEGMENT : 0);
  struct dialect spelled
      = { .intel = true, .is_64_bit = listed->dialect.is_64_bit };
  struct instruction *instruction = &decoded->instruction;
  read_instruction (&listing->context->mnemonics, &spelled,
                    slice_of (read.text), prefixes, instruction);
  instruction->operand = slice_of ("");
  instruction->body = slice_of (
      instruction->rewrite == REWRITE_STRING_LOOP ? read.string_test : "");
  decoded->size = read.size;
  decoded->reach = read.reach;
  return true;
}

static struct slice
past (struct slice bytes, size_t count)
{
  return slice_between (bytes.start + count, slice_end (bytes));
}

static void
fix_reach (struct item *item, const struct decoded *decoded)
{
  bool is_transfer = is_direct_transfer (&decoded->instruction.facts);
  item->bytes.has_encoded_reach
      = is_transfer || decoded->reach != (long long)decoded->size;
  item->bytes.encoded_reach = decoded->reach;
}

static bool
is_bare_name (struct slice operand)
{
  for (struct token token; (token = take_token (&operand)).kind != TOKEN_END;)
    if (token.kind == TOKEN_PUNCTUATION || token.kind == TOKEN_NUMBER)
      return false;
  return true;
}

void
review_instruction (const struct listing *listing, struct item *item)
{
  const struct machine_code *code = listing->machine_code;
  struct slice bytes = probed_bytes (code, item->first, item->end);
  struct instruction written = item->instruction;
  struct decoded decoded;
  if (!decode_at (listing, item->first, bytes, &decoded)
      || decoded.size != bytes.length || written.form == FORM_PREFIX
      || written.form == FORM_FAR)
    return;

  item->instruction = decoded.instruction;
  if (decoded.instruction.rewrite != REWRITE_STRING_LOOP)
    item->instruction.body = written.body;
  item->instruction.operand = written.operand;

  /* The disassembler leaves out the size of a sole operand.  */
  if (written.operand_size)
    item->instruction.operand_size = written.operand_size;
  item->instruction.facts.traits |= written.facts.traits & INSN_INVERTS_RETURN;

  /* A segment is part of the operand unless it was written as a prefix.  */
  if (decoded.instruction.rewrite != REWRITE_STRING_LOOP
      && decoded.instruction.gap != NO_GAP)
    item->instruction.prefixes = written.prefixes;
  if (is_direct_transfer (&decoded.instruction.facts)
      && (!written.operand.length || !is_bare_name (written.operand)))
    fix_reach (item, &decoded);
}

static bool
is_constant (const struct listed_statement *statement)
{
  struct slice text = statement->source.arguments;
  if (statement->directive == DIRECTIVE_STRING)
    return true;
  for (struct token token; (token = take_token (&text)).kind != TOKEN_END;)
    if (token.kind != TOKEN_PUNCTUATION && token.kind != TOKEN_NUMBER)
      return false;
  return statement->directive == DIRECTIVE_INTEGERS
         || slice_is_any (statement->source.name, ".fill .skip .space .octa");
}

/* Write the instructions of ITEM one to a statement.  */
static bool
separate (const struct listing *listing, const struct item *item)
{
  struct machine_code *code = listing->machine_code;
  for (size_t i = item->first; i < item->end; i++)
    if (!code->separations || !is_constant (&listing->statements[i]))
      return false;
  for (size_t i = item->first; i < item->end; i++)
    code->separations[i].drops_statement = true;
  code->has_separated = true;

  struct text_buffer *lines = &code->separations[item->first].lines;
  struct decoded decoded;
  for (struct slice bytes = probed_bytes (code, item->first, item->end);
       decode_at (listing, item->first, bytes, &decoded);
       bytes = past (bytes, decoded.size))
    {
      for (size_t i = 0; i < decoded.size; i++)
        buffer_printf (lines, "%s0x%02x", i ? "," : "\t.byte\t",
                       (unsigned char)bytes.start[i]);
      buffer_puts (lines, "\n");
    }
  return true;
}

/* Whether ITEM is `.byte 0xe9; .long name - (. + 4)', and the name lies
   outside the text.  Its displacement is still 0, and does not mean the next
   byte.  */
static bool
is_left_to_linker (const struct listing *listing, const struct item *item,
                   const struct decoded *decoded)
{
  const struct listed_statement *last = &listing->statements[item->end - 1];
  if (!is_direct_transfer (&decoded->instruction.facts)
      || decoded->reach != (long long)decoded->size
      || last->directive != DIRECTIVE_INTEGERS)
    return false;
  struct sum sum = evaluate (listing, item->end - 1, last->source.arguments);
  return (sum.traits & SUM_OUTSIDE_SYMBOL) && sum.added == NO_INDEX;
}

/* Decode until an instruction ends where a statement does.  */
bool
decode_item (const struct listing *listing, struct item *result)
{
  const struct machine_code *code = listing->machine_code;
  struct item item = *result;
  struct decoded decoded = { .instruction = item.instruction };
  size_t size = 0, count = 0;
  while (size != probed_bytes (code, item.first, item.end).length)
    if (size < probed_bytes (code, item.first, item.end).length)
      {
        if (!decode_at (listing, item.first,
                        past (code->probes[item.first].bytes, size), &decoded))
          return false;
        size += decoded.size;
        count++;
      }
    else if (!emits_bytes (listing->statements[item.end++].directive))
      return false;

  if (count > 1 && !separate (listing, &item))
    return false;
  item.instruction = decoded.instruction;
  if (!is_left_to_linker (listing, &item, &decoded))
    fix_reach (&item, &decoded);
  *result = item;
  return true;
}

bool
is_one_instruction (const struct listing *listing, size_t statement)
{
  struct slice bytes
      = probed_bytes (listing->machine_code, statement,
                      listing->statements[statement].end_of_bytes);
  struct decoded decoded;
  return decode_at (listing, statement, bytes, &decoded)
         && decoded.size == bytes.length;
}

size_t
bytes_taken_in (const struct listing *listing, const struct item *item)
{
  const struct machine_code *code = listing->machine_code;
  size_t own = probed_bytes (code, item->first, item->end).length, size = 0;
  for (struct decoded decoded; size < own; size += decoded.size)
    if (!decode_at (listing, item->first,
                    past (code->probes[item->first].bytes, size), &decoded))
      return 0;
  return size - own;
}

/* A table of constants soon fails to decode, or holds an instruction that no
   routine would; a routine gets to a return or a jump.  */
bool
looks_like_code (const struct listing *listing, size_t statement)
{
  const struct machine_code *code = listing->machine_code;
  size_t end = listing->statements[statement].end_of_bytes;
  struct slice bytes = probed_bytes (code, statement, end);
  struct decoded decoded;
  for (int count = 0; count < MOST_INSNS_TRIED; count++)
    {
      if (!decode_at (listing, statement, bytes, &decoded)
          || decoded.instruction.form == FORM_UNKNOWN)
        return false;
      bytes = past (bytes, decoded.size);
      enum control control = decoded.instruction.facts.control;
      if (!bytes.length)
        return control == CONTROL_RETURN || control == CONTROL_JUMP;
    }
  return false;
}
