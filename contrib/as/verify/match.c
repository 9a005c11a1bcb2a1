/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Walks a code section of both objects side by side, and pairs each
   instruction of the original with its like in the hardened one.  All that may
   lie between them there is guards, direct jumps and padding.  Where those
   lead is left to flow.c, so the walk needs to know nothing of stubs.  */

#include "as/verify/cursor.h"

#include <string.h>

#include "support/memory.h"

static const unsigned char lfence[] = { 0x0f, 0xae, 0xe8 };

static _Noreturn void
mismatch_here (const struct cursor *cursor, const char *what, const char *name)
{
  mismatch (cursor->pair->section[ORIGINAL], cursor->at[ORIGINAL], what, name);
}

/* The place that the FIELD of INSN gives as a distance VALUE from its end.  */
static struct place
relative_place (const struct cursor *cursor, const struct insn *insn,
                unsigned field, int64_t value)
{
  const struct relocation *relocation = relocation_in (insn, field);
  if (!relocation)
    return (struct place){ cursor->index, insn->end + value, "" };
  struct place place = relocation->target;
  place.offset += insn->end - relocation->offset;
  return place;
}

static struct place
branch_target (const struct cursor *cursor, const struct insn *insn)
{
  return relative_place (cursor, insn, insn->info.raw.imm[0].offset,
                         insn->info.raw.imm[0].value.s);
}

static struct step *
add_insn (struct cursor *cursor, enum side side, const struct insn *insn)
{
  struct step *step
      = add_step (cursor, side, insn->role, insn->end - insn->offset);
  step->condition = condition_of_insn (insn);
  step->falls_through = can_fall_through (insn);
  step->is_call = insn->info.mnemonic == ZYDIS_MNEMONIC_CALL;
  step->owns_next_label = owns_next_label (insn);
  step->has_target = is_direct_branch (insn);
  if (step->has_target)
    step->target = branch_target (cursor, insn);
  return step;
}

/* A load from the GOT has a type that tells the linker how it may relax it. */
static unsigned
plain_type (const struct cursor *cursor, unsigned type)
{
  if (!cursor->comparison->image[ORIGINAL].is_64_bit)
    return type == R_386_GOT32X ? R_386_GOT32 : type;
  return type == R_X86_64_GOTPCRELX || type == R_X86_64_REX_GOTPCRELX
             ? R_X86_64_GOTPCREL
             : type;
}

static bool
relocations_match (const struct cursor *cursor, const struct insn insn[SIDES])
{
  const struct relocation *first[SIDES] = { NULL };
  size_t count[SIDES] = { 0 };
  for (enum side side = 0; side < SIDES; side++)
    {
      const struct section *section = insn[side].section;
      size_t index = first_relocation (section, insn[side].offset);
      count[side] = first_relocation (section, insn[side].end) - index;
      first[side] = count[side] ? &section->relocations[index] : NULL;
    }
  if (count[ORIGINAL] != count[HARDENED])
    return false;
  for (size_t i = 0; i < count[ORIGINAL]; i++)
    if (plain_type (cursor, first[ORIGINAL][i].type)
            != plain_type (cursor, first[HARDENED][i].type)
        || strcmp (first[ORIGINAL][i].target.symbol,
                   first[HARDENED][i].target.symbol))
      return false;
  return true;
}

static void
add_operand (const struct cursor *cursor, struct operand_pair operand)
{
  struct comparison *comparison = cursor->comparison;
  operand.section = cursor->index;
  operand.offset = cursor->at[ORIGINAL];
  comparison->operands
      = reserve (comparison->operands, &comparison->operand_capacity,
                 comparison->operand_count + 1, sizeof operand);
  comparison->operands[comparison->operand_count++] = operand;
}

/* Note a field of the two instructions, with its offset in each of them and
   its VALUE.  An offset of 0 means that the encoding has left it out.  */
static void
note_field (const struct cursor *cursor, const struct insn insn[SIDES],
            const unsigned field[SIDES], const int64_t value[SIDES],
            bool is_relative)
{
  struct operand_pair operand = { .kind = OPERAND_CONSTANT };
  for (enum side side = 0; side < SIDES; side++)
    {
      const struct relocation *relocation
          = field[side] ? relocation_in (&insn[side], field[side]) : NULL;
      operand.relocation[side] = relocation;
      operand.value[side]
          = is_relative ? relative_place (cursor, &insn[side], field[side],
                                          value[side])
                        : (struct place){ NO_SECTION, value[side], "" };
    }
  if (!operand.relocation[ORIGINAL] != !operand.relocation[HARDENED])
    mismatch_here (cursor, "a relocation has moved to another operand", NULL);
  if (is_relative)
    operand.kind = OPERAND_ADDRESS;
  else if (operand.relocation[ORIGINAL])
    operand.kind = OPERAND_RELOCATED;
  else if (value[ORIGINAL] == value[HARDENED])
    return;
  add_operand (cursor, operand);
}

static void
note_operands (const struct cursor *cursor, const struct insn insn[SIDES])
{
  const ZydisDecodedInstructionRaw *a = &insn[ORIGINAL].info.raw,
                                   *b = &insn[HARDENED].info.raw;
  int64_t displacement[SIDES] = { 0 };
  bool is_rip_relative = false;
  for (enum side side = 0; side < SIDES; side++)
    for (unsigned i = 0; i < insn[side].info.operand_count_visible; i++)
      if (insn[side].operands[i].type == ZYDIS_OPERAND_TYPE_MEMORY)
        {
          const ZydisDecodedOperandMem *memory = &insn[side].operands[i].mem;
          displacement[side] = memory->disp.value;
          is_rip_relative = memory->base == ZYDIS_REGISTER_RIP
                            || memory->base == ZYDIS_REGISTER_EIP;
        }
  note_field (cursor, insn, (unsigned[]){ a->disp.offset, b->disp.offset },
              displacement, is_rip_relative);
  for (unsigned i = 0; i < 2 && !a->imm[i].is_relative; i++)
    note_field (cursor, insn,
                (unsigned[]){ a->imm[i].offset, b->imm[i].offset },
                (int64_t[]){ a->imm[i].value.s, b->imm[i].value.s }, false);
}

static bool
is_inverted (const struct insn insn[SIDES])
{
  int condition = condition_of_insn (&insn[ORIGINAL]);
  return insn[ORIGINAL].role == ROLE_CODE && insn[HARDENED].role == ROLE_CODE
         && condition != NO_CONDITION
         && condition_of_insn (&insn[HARDENED]) == (condition ^ 1);
}

/* A conditional branch or a jump may hand its target to an added jump, and
   with it the relocation.  */
static bool
match_insns (struct cursor *cursor, const struct insn insn[SIDES])
{
  bool is_same = insns_match (&insn[ORIGINAL], &insn[HARDENED]);
  bool may_hand_over
      = insn[ORIGINAL].info.meta.category == ZYDIS_CATEGORY_COND_BR
        || (insn[HARDENED].role == ROLE_JUMP
            && insn[HARDENED].info.raw.imm[0].size == 32
            && !relocation_in (&insn[HARDENED],
                               insn[HARDENED].info.raw.imm[0].offset));
  if (is_same ? !may_hand_over && !relocations_match (cursor, insn)
              : !is_inverted (insn))
    return false;
  if (insn[ORIGINAL].role == ROLE_CODE)
    note_operands (cursor, insn);
  add_insn (cursor, ORIGINAL, &insn[ORIGINAL]);
  add_insn (cursor, HARDENED, &insn[HARDENED])->is_inverted = !is_same;
  pair_last_steps (cursor);
  return true;
}

static bool
match_rewrite (struct cursor *cursor, const struct insn first[SIDES])
{
  struct insn insn[SIDES] = { first[ORIGINAL], first[HARDENED] };
  int64_t end = end_of_rewrite (cursor, &insn[ORIGINAL], &insn[HARDENED]);
  if (!end || !relocations_match (cursor, insn))
    return false;
  if (!is_direct_branch (&insn[HARDENED]))
    note_operands (cursor, insn);
  const struct step *original = add_insn (cursor, ORIGINAL, &insn[ORIGINAL]);
  struct step *hardened
      = add_step (cursor, HARDENED, ROLE_CODE, end - cursor->at[HARDENED]);
  hardened->falls_through = original->falls_through;
  pair_last_steps (cursor);
  return true;
}

/* The `ret' of a stub may have become a jump to a whole return sequence.  */
static bool
match_moved_return (struct cursor *cursor, const struct insn insn[SIDES])
{
  if (insn[ORIGINAL].info.mnemonic != ZYDIS_MNEMONIC_RET
      || insn[ORIGINAL].info.length != 1 || insn[HARDENED].role != ROLE_JUMP
      || count_relocations (insn[HARDENED].section, insn[HARDENED].offset,
                            insn[HARDENED].info.length)
      || !end_of_return_sequence (cursor, relative_target (&insn[HARDENED]))
      || insn[HARDENED].info.raw.imm[0].size != 32)
    return false;
  struct insn filler;
  if (!decode_insn (insn[ORIGINAL].section, insn[ORIGINAL].end, cursor->bits,
                    &filler)
      || filler.role != ROLE_PADDING)
    return false;
  cursor->moved_returns++;
  add_insn (cursor, ORIGINAL, &insn[ORIGINAL]);
  add_step (cursor, HARDENED, ROLE_CODE, insn[HARDENED].info.length)
      ->falls_through
      = false;
  pair_last_steps (cursor);
  return true;
}

/* That sequence stands where the original has nothing.  */
static bool
skip_moved_return (struct cursor *cursor)
{
  int64_t at = cursor->at[HARDENED], end = end_of_return_sequence (cursor, at);
  if (!cursor->moved_returns || !end)
    return false;
  cursor->moved_returns--;
  add_step (cursor, HARDENED, ROLE_PADDING, end - at);
  return true;
}

static bool
add_data (struct cursor *cursor, int64_t size)
{
  if (!size)
    return false;
  for (enum side side = 0; side < SIDES; side++)
    add_step (cursor, side, ROLE_DATA, size);
  pair_last_steps (cursor);
  return true;
}

/* An instruction that Zydis does not know has an unknown length.  The hardener
   puts a fence after it, so its bytes must be equal up to there.  */
static bool
match_unknown (struct cursor *cursor)
{
  const struct section *const *section = cursor->pair->section;
  const unsigned char *a = section[ORIGINAL]->bytes + cursor->at[ORIGINAL];
  const unsigned char *b = section[HARDENED]->bytes + cursor->at[HARDENED];
  int64_t room = cursor->limit[HARDENED] - cursor->at[HARDENED], size = 0;
  while (size < room && cursor->at[ORIGINAL] + size < cursor->limit[ORIGINAL]
         && a[size] == b[size]
         && (room - size < (int64_t)sizeof lfence
             || memcmp (b + size, lfence, sizeof lfence)))
    size++;
  return add_data (cursor, size);
}

/* Whether the byte SKIP bytes ahead on SIDE has MARK, and lies before the
 * limit.
 */
static bool
is_marked (const struct cursor *cursor, enum side side, int64_t skip,
           enum mark mark)
{
  int64_t at = cursor->at[side] + skip;
  return at < cursor->limit[side]
         && cursor->pair->section[side]->marks[at] & mark;
}

static bool
skip_padding (struct cursor *cursor, enum side side)
{
  int64_t size = 0;
  while (is_marked (cursor, side, size, MARK_PADDING))
    size++;
  if (size)
    add_step (cursor, side, ROLE_PADDING, size);
  return size > 0;
}

/* Data may hold distances, so distances.c compares its bytes later.  */
static bool
match_data (struct cursor *cursor)
{
  int64_t size = 0;
  while (is_marked (cursor, HARDENED, size, MARK_DATA)
         && cursor->at[ORIGINAL] + size < cursor->limit[ORIGINAL]
         && !is_marked (cursor, HARDENED, size, MARK_PADDING)
         && !is_marked (cursor, ORIGINAL, size, MARK_PADDING))
    size++;
  return add_data (cursor, size);
}

/* Take the next step of one side or both.  Return false if nothing fits.  */
static bool
match_next (struct cursor *cursor)
{
  const struct section *const *section = cursor->pair->section;
  unsigned marks = section[HARDENED]->marks[cursor->at[HARDENED]];
  bool is_64_bit = cursor->comparison->image[ORIGINAL].is_64_bit;
  if (marks & MARK_OTHER_SIZE)
    cursor->bits = marks & MARK_UNREAD ? 16 : is_64_bit ? 32 : 64;
  else
    cursor->bits = is_64_bit ? 64 : 32;
  if (skip_padding (cursor, ORIGINAL) || skip_padding (cursor, HARDENED)
      || match_data (cursor))
    return true;

  struct insn insn[SIDES] = { { 0 } };
  bool has[SIDES] = { false };
  for (enum side side = 0; side < SIDES; side++)
    has[side] = cursor->at[side] < cursor->limit[side]
                && decode_insn (section[side], cursor->at[side], cursor->bits,
                                &insn[side]);
  if (has[ORIGINAL] && has[HARDENED]
      && (match_insns (cursor, insn) || match_rewrite (cursor, insn)
          || match_moved_return (cursor, insn)))
    return true;
  if (!has[ORIGINAL] && has[HARDENED] && skip_moved_return (cursor))
    return true;

  int64_t end = has[HARDENED] ? end_of_bypass (cursor, &insn[HARDENED]) : 0;
  if (end)
    {
      add_step (cursor, HARDENED, ROLE_FENCE, end - cursor->at[HARDENED]);
      return true;
    }

  /* Options such as -malign-branch make the assembler add nops unasked.  */
  if (has[ORIGINAL] && insn[ORIGINAL].role == ROLE_PADDING)
    add_insn (cursor, ORIGINAL, &insn[ORIGINAL]);
  else if (has[HARDENED] && insn[HARDENED].role != ROLE_CODE)
    add_insn (cursor, HARDENED, &insn[HARDENED]);
  else
    return !has[ORIGINAL] && match_unknown (cursor);
  return true;
}

/* Move the limits past the labels that both sides have reached.  A label may
   lie inside an instruction, but then equally far from its end in both.  */
static void
pass_anchors (struct cursor *cursor)
{
  const struct section_pair *pair = cursor->pair;
  for (; cursor->anchor < pair->anchor_count; cursor->anchor++)
    {
      const struct anchor *anchor = &pair->anchors[cursor->anchor];
      int64_t past[SIDES] = { 0 };
      for (enum side side = 0; side < SIDES; side++)
        {
          cursor->limit[side] = anchor->offset[side];
          past[side] = cursor->at[side] - anchor->offset[side];
        }
      if (past[ORIGINAL] < 0 || past[HARDENED] < 0)
        return;
      if (past[ORIGINAL] != past[HARDENED])
        mismatch (pair->section[ORIGINAL], anchor->offset[ORIGINAL],
                  "the label '%s' is on another instruction", anchor->name);
    }
  for (enum side side = 0; side < SIDES; side++)
    cursor->limit[side] = pair->section[side]->size;
}

static _Noreturn void
explain_mismatch (const struct cursor *cursor)
{
  bool is_waiting = cursor->at[ORIGINAL] >= cursor->limit[ORIGINAL]
                    || cursor->at[HARDENED] >= cursor->limit[HARDENED];
  if (is_waiting && cursor->anchor < cursor->pair->anchor_count)
    mismatch_here (cursor, "the label '%s' is on another instruction",
                   cursor->pair->anchors[cursor->anchor].name);
  mismatch_here (cursor, "an instruction has been added, lost or changed",
                 NULL);
}

void
match_section (struct comparison *comparison, size_t index)
{
  struct cursor cursor = { .comparison = comparison,
                           .index = index,
                           .pair = &comparison->pairs[index] };
  for (pass_anchors (&cursor); cursor.at[ORIGINAL] < cursor.limit[ORIGINAL]
                               || cursor.at[HARDENED] < cursor.limit[HARDENED];
       pass_anchors (&cursor))
    if (!match_next (&cursor))
      explain_mismatch (&cursor);
}
