/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each of these is a system instruction, as its stand-in is.  So its inputs
   are sensitive, and its results are sources.  The encodings are those of
   Intel's manual.  */

#include "x86/recent.h"

#include <string.h>

#define MODRM_REG 0x38
#define LKGS_REG 0x30
#define LLDT_REG 0x10

/* A prefix that changes nothing makes up the length.  Zydis reads rdpru with
   f2 ahead of it as a newer instruction that may use any register.  */
static const struct
{
  const char *mnemonic, *bytes, *stand_in;
} fixed[] = {
  { "wrmsrns", "\x0f\x01\xc6", "\x2e\x0f\x30" },
  { "pbndkb", "\x0f\x01\xc7", "\x0f\x01\xcf" },
  { "rdmsrlist", "\xf2\x0f\x01\xc6", "\xf2\x0f\x01\xfd" },
  { "wrmsrlist", "\xf3\x0f\x01\xc6", "\xf2\x0f\x01\xfd" },
  { "erets", "\xf2\x0f\x01\xca", "\x2e\x2e\x48\xcf" },
  { "eretu", "\xf3\x0f\x01\xca", "\x2e\x2e\x48\xcf" },
};

/* lkgs is f2 0f 00 /6, and takes the operand that lldt does.  */
static bool
is_lkgs (const uint8_t *bytes, size_t size, uint8_t *stand_in)
{
  size_t opcode = 1 + (size > 1 && (bytes[1] & 0xf0) == 0x40);
  if (size < opcode + 3 || bytes[0] != 0xf2 || bytes[opcode] != 0x0f
      || bytes[opcode + 1] || (bytes[opcode + 2] & MODRM_REG) != LKGS_REG)
    return false;
  memcpy (stand_in, bytes,
          size < ZYDIS_MAX_INSTRUCTION_LENGTH ? size
                                              : ZYDIS_MAX_INSTRUCTION_LENGTH);
  stand_in[opcode + 2] ^= LKGS_REG ^ LLDT_REG;
  return true;
}

const char *
find_stand_in (const uint8_t *bytes, size_t size,
               uint8_t stand_in[ZYDIS_MAX_INSTRUCTION_LENGTH])
{
  for (size_t i = 0; size && i < COUNT_OF (fixed); i++)
    {
      if (bytes[0] != (uint8_t)fixed[i].bytes[0])
        continue;
      size_t length = strlen (fixed[i].bytes);
      if (length <= size && !memcmp (bytes, fixed[i].bytes, length))
        {
          memcpy (stand_in, fixed[i].stand_in, length);
          return fixed[i].mnemonic;
        }
    }
  return is_lkgs (bytes, size, stand_in) ? "lkgs" : NULL;
}
