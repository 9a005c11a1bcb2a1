/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Holds the table of mnemonics to what Zydis says of random instructions, as
   Zydis spells them in either syntax.  The table may say more, never less.  */

#include <Zydis/Zydis.h>
#include <stdlib.h>

#include "text/x86/instruction.h"
#include "text/x86/known.h"
#include "unit.h"

enum
{
  TRIES = 400000,
  MOST_SHOWN = 40
};

struct sample
{
  ZydisDecodedInstruction insn;
  ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
};

static cell_set
cell_of (ZydisRegister reg)
{
  ZydisRegister whole
      = ZydisRegisterGetLargestEnclosing (ZYDIS_MACHINE_MODE_LONG_64, reg);
  switch (ZydisRegisterGetClass (whole ? whole : reg))
    {
    case ZYDIS_REGCLASS_GPR64:
      return CELL_BIT (ZydisRegisterGetId (whole));
    case ZYDIS_REGCLASS_ZMM:
      return CELL_BIT (CELL_VECTOR + ZydisRegisterGetId (whole) % 16);
    case ZYDIS_REGCLASS_X87:
    case ZYDIS_REGCLASS_MMX:
      return CELL_BIT (CELL_X87);
    case ZYDIS_REGCLASS_MASK:
      return CELL_BIT (CELL_OPMASK);
    default:
      return 0;
    }
}

static cell_set
flag_cells (ZydisAccessedFlagsMask flags)
{
  return (flags & ZYDIS_CPUFLAG_CF ? CELL_BIT (CELL_CARRY) : 0)
         | (flags & ZYDIS_CPUFLAG_OF ? CELL_BIT (CELL_OVERFLOW) : 0)
         | (flags & ZYDIS_CPUFLAG_ZF ? CELL_BIT (CELL_ZERO) : 0)
         | (flags & (ZYDIS_CPUFLAG_SF | ZYDIS_CPUFLAG_PF)
                ? CELL_BIT (CELL_SIGN)
                : 0);
}

static void
add_operand (struct insn_facts *facts, const ZydisDecodedOperand *operand)
{
  bool reads = operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ;
  if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY)
    {
      cell_set address
          = cell_of (operand->mem.base) | cell_of (operand->mem.index);
      if (operand->mem.type == ZYDIS_MEMOP_TYPE_AGEN)
        facts->inputs |= address;
      else
        {
          facts->sensitive |= address;
          facts->traits |= reads ? INSN_LOADS : INSN_STORES;
        }
    }
  if (operand->type != ZYDIS_OPERAND_TYPE_REGISTER
      || (operand->encoding == ZYDIS_OPERAND_ENCODING_MASK
          && operand->reg.value == ZYDIS_REGISTER_K0))
    return;
  cell_set cell = cell_of (operand->reg.value);
  facts->inputs |= reads ? cell : 0;
  if (operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE)
    facts->written |= cell;
  if (operand->actions & ZYDIS_OPERAND_ACTION_CONDWRITE || operand->size < 32)
    facts->kept |= cell & facts->written;
}

static struct insn_facts
zydis_facts (const struct sample *sample)
{
  struct insn_facts facts = empty_facts ();
  for (int i = 0; i < sample->insn.operand_count; i++)
    add_operand (&facts, &sample->operands[i]);
  const ZydisAccessedFlags *flags = sample->insn.cpu_flags;
  cell_set defined
      = flag_cells (flags->modified | flags->set_0 | flags->set_1);
  facts.inputs |= flag_cells (flags->tested);
  facts.written |= defined | flag_cells (flags->undefined);
  facts.kept |= flag_cells (flags->undefined) & ~defined;
  return facts;
}

static bool
transfers_control (const ZydisDecodedInstruction *insn)
{
  return insn->meta.branch_type != ZYDIS_BRANCH_TYPE_NONE
         || insn->mnemonic == ZYDIS_MNEMONIC_XBEGIN;
}

static bool
is_zeroing (const struct sample *sample)
{
  return (sample->insn.mnemonic == ZYDIS_MNEMONIC_XOR
          || sample->insn.mnemonic == ZYDIS_MNEMONIC_SUB)
         && sample->operands[0].reg.value == sample->operands[1].reg.value;
}

/* What INSTRUCTION leaves out of SAMPLE, or null.  */
static const char *
find_omission (const struct sample *sample,
               const struct instruction *instruction)
{
  const struct insn_facts *ours = &instruction->facts;
  struct insn_facts theirs = zydis_facts (sample);
  if (transfers_control (&sample->insn))
    {
      if (ours->control == CONTROL_NEXT && instruction->gap == NO_GAP)
        return "the transfer of control";
      theirs.traits &= sample->operands[0].type == ZYDIS_OPERAND_TYPE_MEMORY
                               && sample->insn.operand_count_visible
                           ? INSN_LOADS
                           : 0;
      theirs.sensitive
          = (theirs.sensitive | theirs.inputs) & ~CELL_BIT (CELL_RSP);
      theirs.written = 0;
    }
  /* These name an operand in memory that they never reach.  */
  if (sample->insn.meta.category == ZYDIS_CATEGORY_WIDENOP
      || sample->insn.mnemonic == ZYDIS_MNEMONIC_NOP
      || sample->insn.mnemonic == ZYDIS_MNEMONIC_UD1
      || ours->traits & INSN_BARRIER)
    return NULL;

  /* A register that is sensitive is safe, and stays so when it is stepped.  */
  cell_set stepped
      = ours->sensitive & ~ours->written & (theirs.inputs | theirs.kept);
  cell_set results = theirs.written & ~stepped;
  if (theirs.sensitive & ~ours->sensitive)
    return "a sensitive register";
  if (theirs.traits && !(ours->traits & (INSN_LOADS | INSN_STORES)))
    return "the access";
  if (results & ~ours->written)
    return "a result";
  if (ours->written & ~theirs.written & ~(ours->kept | ours->inputs)
      && !transfers_control (&sample->insn))
    return "that a register is left alone";
  /* A register that seems unread may be taken to split a division.  */
  cell_set unread = theirs.inputs & (CELL_BIT (CELL_R16) - 1)
                    & ~(ours->inputs | ours->sensitive | ours->kept);
  if (unread && names_all_reads (instruction) && !is_zeroing (sample))
    return "a register that it reads";
  if (!results || ours->traits & rules_of (LEVEL_LVI)->sources
      || is_zeroing (sample))
    return NULL;
  if (theirs.traits & INSN_LOADS)
    return "the load";
  if (theirs.kept & ~(ours->kept | ours->inputs))
    return "that a register may keep its value";
  return theirs.inputs & ~(ours->inputs | ours->sensitive | ours->kept)
             ? "an input"
             : NULL;
}

/* Random bytes behind one of the openings that lead to each opcode map.  */
static bool
draw_sample (const ZydisDecoder *decoder, struct sample *sample)
{
  static const char *const openings[] = {
    "",         "\x48",         "\x66",         "\xf3",         "\x0f",
    "\x48\x0f", "\x66\x0f",     "\xf2\x0f",     "\xf3\x0f",     "\xf3\x48\x0f",
    "\x0f\x38", "\x66\x0f\x38", "\xf3\x0f\x38", "\xf2\x0f\x38", "\x66\x0f\x3a",
    "\x0f\x01", "\x0f\x0f",     "\xc5",         "\xc4\xe2",     "\xc4\xe3",
    "\xc4\xe1", "\x62\xf1",     "\x62\xf2",     "\x62\xf3",     "\x62\xf5",
    "\x62\xf6", "\x8f"
  };
  unsigned char bytes[ZYDIS_MAX_INSTRUCTION_LENGTH];
  for (size_t i = 0; i < sizeof bytes; i++)
    bytes[i] = (unsigned char)random ();
  const char *opening
      = openings[(size_t)random () % (sizeof openings / sizeof *openings)];
  memcpy (bytes, opening, strlen (opening));
  if (ZYAN_FAILED (ZydisDecoderDecodeFull (decoder, bytes, sizeof bytes,
                                           &sample->insn, sample->operands)))
    return false;

  /* No assembler knows the instructions of Knights Corner.  */
  return strncmp (ZydisISAExtGetString (sample->insn.meta.isa_ext), "KNC", 3);
}

/* Zydis has a few names that the assembler lacks.  */
static bool
is_known_to_us (const struct name_table *mnemonics, struct slice text)
{
  struct slice name = leading_name (text);
  return is_known_mnemonic (mnemonics, text) || slice_has_byte (name, '_')
         || slice_is_any (name, "fstpnce pfcpit1 pfsqrt salc");
}

static void
compare (ZydisMachineMode mode, bool is_intel)
{
  struct dialect dialect = { .intel = is_intel,
                             .register_prefix = !is_intel,
                             .is_64_bit = mode == ZYDIS_MACHINE_MODE_LONG_64 };
  ZydisDecoder decoder;
  ZydisDecoderInit (&decoder, mode,
                    dialect.is_64_bit ? ZYDIS_STACK_WIDTH_64
                                      : ZYDIS_STACK_WIDTH_32);
  ZydisFormatter formatter;
  ZydisFormatterInit (&formatter, is_intel ? ZYDIS_FORMATTER_STYLE_INTEL
                                           : ZYDIS_FORMATTER_STYLE_ATT);
  struct name_table mnemonics = mnemonic_table ();
  bool is_shown[ZYDIS_MNEMONIC_MAX_VALUE + 1] = { false };
  size_t understood = 0, omissions = 0;
  for (int i = 0; i < TRIES; i++)
    {
      struct sample sample;
      char text[256];
      if (!draw_sample (&decoder, &sample))
        continue;

      /* Zydis does not spell these as the assembler does.  */
      if (sample.insn.meta.branch_type == ZYDIS_BRANCH_TYPE_FAR
          || (!is_intel && transfers_control (&sample.insn)))
        continue;
      ZydisFormatterFormatInstruction (
          &formatter, &sample.insn, sample.operands,
          sample.insn.operand_count_visible, text, sizeof text,
          ZYDIS_RUNTIME_ADDRESS_NONE, NULL);
      struct instruction instruction;
      read_instruction (&mnemonics, &dialect, slice_of (text), 0,
                        &instruction);
      understood += instruction.form != FORM_UNKNOWN;
      const char *omission = find_omission (&sample, &instruction);
      if (is_intel && !is_known_to_us (&mnemonics, instruction.body))
        omission = "that it is an instruction at all";
      if (omission && !is_shown[sample.insn.mnemonic]
          && omissions++ < MOST_SHOWN)
        CHECK_MSG (false, "`%s' leaves out %s", text, omission);
      is_shown[sample.insn.mnemonic] |= omission != NULL;
    }
  CHECK_INT ((long long)omissions, 0);
  CHECK (understood > TRIES / 4);
  names_free (&mnemonics);
}

int
main (void)
{
  compare (ZYDIS_MACHINE_MODE_LONG_64, true);
  compare (ZYDIS_MACHINE_MODE_LONG_64, false);
  compare (ZYDIS_MACHINE_MODE_LEGACY_32, true);
  return unit_summary ();
}
