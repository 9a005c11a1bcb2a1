/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads what it can of .byte and its like with no disassembler: prefixes, a
   few well-known instructions, and signs of a jump or of data.  */

#include "text/bytes/bytes.h"

#include <string.h>

enum
{
  NOP = 0x90
};

struct bytes
{
  unsigned char at[MAX_INSTRUCTION_BYTES];
  size_t count;
};

/* Return false unless STATEMENT emits constants, and no more of them than an
   instruction holds.  */
static bool
read_bytes (const struct listed_statement *statement, struct bytes *bytes)
{
  if (statement->directive != DIRECTIVE_INTEGERS)
    return false;
  size_t size = integer_size (statement->source.name);
  bytes->count = 0;
  for (struct slice rest = statement->source.arguments; rest.length;)
    {
      unsigned long long value;
      if (!slice_to_number (take_argument (&rest), &value)
          || bytes->count + size > MAX_INSTRUCTION_BYTES)
        return false;
      for (size_t i = 0; i < size; i++)
        bytes->at[bytes->count++] = (unsigned char)(value >> 8 * i);
    }
  return true;
}

static unsigned
prefix_of_byte (unsigned char byte, bool is_64_bit)
{
  switch (byte)
    {
    case 0x26:
    case 0x2e:
    case 0x36:
    case 0x3e:
    case 0xf0:
      return PREFIX_PRESENT;
    case 0x64:
    case 0x65:
      return PREFIX_PRESENT | PREFIX_SEGMENT;
    case 0x66:
      return PREFIX_PRESENT | PREFIX_RESHAPES;
    case 0x67:
      return PREFIX_PRESENT | PREFIX_ADDRESS_SIZE;
    case 0xf2:
      return PREFIX_PRESENT | PREFIX_REPNE;
    case 0xf3:
      return PREFIX_PRESENT | PREFIX_REPE;
    default:
      return is_64_bit && (byte & 0xf0) == 0x40
                 ? PREFIX_PRESENT | PREFIX_RESHAPES
                 : 0;
    }
}

unsigned
encoded_prefixes (const struct listed_statement *statement)
{
  struct bytes bytes;
  if (!read_bytes (statement, &bytes))
    return 0;
  unsigned prefixes = 0;
  for (size_t i = 0; i < bytes.count; i++)
    {
      unsigned prefix
          = prefix_of_byte (bytes.at[i], statement->dialect.is_64_bit);
      if (!prefix)
        return 0;
      prefixes |= prefix;
    }
  return prefixes;
}

#define ENCODING(bytes, text)                                                 \
  {                                                                           \
    bytes, sizeof bytes - 1, text                                             \
  }

/* What GCC prints as bytes, and what programs do for old assemblers.  */
static const struct
{
  const char *bytes;
  size_t count;
  const char *text;
} known[] = {
  ENCODING ("\x48\x8d\xa4\x24\x00\x00\x00\x00", "nop"),
  ENCODING ("\xf3\x90", "pause"),
  ENCODING ("\x0f\x0b", "ud2"),
  ENCODING ("\xcc", "int3"),
  ENCODING ("\xcc\xcc\xcc\xcc", "int3"),
  ENCODING ("\x0f\x31", "rdtsc"),
  ENCODING ("\x0f\xa2", "cpuid"),
  ENCODING ("\x0f\x01\xca", "clac"),
  ENCODING ("\x0f\x01\xcb", "stac"),
  ENCODING ("\x0f\x01\xd0", "xgetbv"),
  ENCODING ("\x0f\x01\xf9", "rdtscp"),
  ENCODING ("\x0f\x01\xe8", "serialize"),
  ENCODING ("\x0f\xae\xe8", "lfence"),
  ENCODING ("\xf3\x0f\x1e\xfa", "endbr64"),
  ENCODING ("\xf3\x0f\x1e\xfb", "endbr32"),

  /* Zydis 4.0 lacks these, so each has the text of one that acts alike: lkgs,
     wrmsrns, erets and eretu.  */
  ENCODING ("\xf2\x0f\x00\xf7", "lldt %di"),
  ENCODING ("\x0f\x01\xc6", "wrmsr"),
  ENCODING ("\xf2\x0f\x01\xca", "iretq"),
  ENCODING ("\xf3\x0f\x01\xca", "iretq"),
};

/* .skip COUNT, VALUE or .fill COUNT, 1, VALUE.  */
static bool
fills_with_nops (const struct listed_statement *statement)
{
  struct slice rest = statement->source.arguments;
  take_argument (&rest);
  bool has_bytes = slice_is (statement->source.name, ".fill")
                       ? slice_is (take_argument (&rest), "1")
                       : slice_is_any (statement->source.name, ".skip .space");
  unsigned long long value;
  return has_bytes && slice_to_number (rest, &value) && value == NOP;
}

const char *
encoded_instruction (const struct listed_statement *statement)
{
  struct bytes bytes;
  if (!read_bytes (statement, &bytes))
    return fills_with_nops (statement) ? "nop" : NULL;
  for (size_t i = 0; i < sizeof known / sizeof *known; i++)
    if (known[i].count == bytes.count
        && !memcmp (known[i].bytes, bytes.at, bytes.count))
      return known[i].text;
  return NULL;
}

/* The length of the nop that BYTES start with, which may be more than they
   hold so far, or 0 if they start with anything else.  */
static size_t
nop_length (const struct bytes *bytes)
{
  size_t at = 0;
  while (at < bytes->count && (bytes->at[at] == 0x66 || bytes->at[at] == 0x2e))
    at++;
  const unsigned char *rest = bytes->at + at;
  size_t count = bytes->count - at;
  if (count && rest[0] == NOP)
    return at + 1;
  if ((count && rest[0] != 0x0f) || (count > 1 && rest[1] != 0x1f))
    return 0;
  if (count < 3)
    return bytes->count + 1;

  /* The manuals' nops have these five values of ModRM.  */
  switch (rest[2])
    {
    case 0x00:
      return at + 3;
    case 0x40:
      return at + 4;
    case 0x44:
      return at + 5;
    case 0x80:
      return at + 7;
    case 0x84:
      return at + 8;
    default:
      return 0;
    }
}

size_t
end_of_nops (const struct listing *listing, size_t first)
{
  struct bytes nop = { .count = 0 };
  for (size_t i = first; listing->statements[i].directive == DIRECTIVE_INTEGERS
                         && !listing->statements[i].is_16_bit;
       i++)
    {
      const struct statement *statement = &listing->statements[i].source;
      size_t size = integer_size (statement->name);
      for (struct slice rest = statement->arguments; rest.length;)
        {
          unsigned long long value;
          if (!slice_to_number (take_argument (&rest), &value))
            return first;
          for (size_t j = 0; j < size; j++)
            {
              nop.at[nop.count++] = (unsigned char)(value >> 8 * j);
              size_t length = nop_length (&nop);
              if (!length || length > MAX_INSTRUCTION_BYTES)
                return first;
              nop.count %= length;
            }
        }
      if (!nop.count)
        return statement->arguments.length ? i + 1 : first;
    }
  return first;
}

static bool
is_jump_opcode (unsigned char byte, unsigned char previous)
{
  if (previous == 0x0f)
    return (byte & 0xf0) == 0x80;
  return (byte & 0xf0) == 0x70 || (byte & 0xfc) == 0xe0 || byte == 0xe8
         || byte == 0xe9 || byte == 0xeb || (previous == 0xc7 && byte == 0xf8);
}

bool
may_encode_jump (const struct listed_statement *statement)
{
  struct bytes bytes;
  if (!read_bytes (statement, &bytes))
    return true;

  /* A lone byte may take the next instruction for its operand.  A last byte
     has no displacement after it, unless another statement brings one.  */
  size_t checked = bytes.count - !emits_bytes (statement[1].directive);
  for (size_t i = 0; i < checked && i < bytes.count; i++)
    if (is_jump_opcode (bytes.at[i], i ? bytes.at[i - 1] : 0))
      return true;
  return bytes.count == 1;
}

bool
is_surely_data (const struct listed_statement *statement)
{
  struct slice arguments = statement->source.arguments;
  if (statement->directive != DIRECTIVE_INTEGERS)
    return statement->directive == DIRECTIVE_STRING
           && !slice_contains (arguments, "\\x");

  /* No instruction starts with an address.  */
  enum token_kind first = take_token (&arguments).kind;
  return integer_size (statement->source.name) >= 4
         && (first == TOKEN_NAME || first == TOKEN_NUMERIC_LABEL);
}
