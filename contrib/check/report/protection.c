/* SPDX-License-Identifier: GPL-3.0-or-later */
/* doc/guarantees.md in two tables: the facts that are counted in each file,
   and the statements that every format picks from by those and by the level of
   the whole.  */

#include "report/protection.h"

#include "elf/store-bypass.h"
#include "rules/inline-needs.h"
#include "rules/landings.h"

#include <stdlib.h>
#include <string.h>

static size_t
count_assumed_sites (const Program *program)
{
  size_t count = 0;
  FOR_EACH (site, program->record.sites)
    count += site->kind == SPAN_SITE_ASSUMED;
  return count;
}

static size_t
count_unconfirmed_labels (const Program *program)
{
  FOR_EACH (function, program->functions)
    if (is_hinted (function))
      return !program->image.has_all_relocations;
  return 0;
}

static size_t
count_computed_targets (const Program *program)
{
  return program->computed_targets;
}

static size_t
count_calls_before_data (const Program *program)
{
  return program->calls_before_data;
}

static size_t
count_data_in_code (const Program *program)
{
  size_t count = 0;
  for (size_t i = 0; i < program->image.code_size; i++)
    count += program->byte_kinds[i] == BYTE_DATA;
  return count;
}

/* No register that the rules track gets what these load.  */
static size_t
count_system_loads (const Program *program)
{
  size_t count = 0;
  FOR_EACH_NODE (id, program)
    {
      const Insn *insn = &node (program, id)->insn;
      const Effects *effects = effects_of (insn);
      const Insn *next
          = &node (program, node_at (program, insn_end (insn)))->insn;
      count += effects->is_system
                   ? effects->accesses_memory && !insn->operation->stores
                   : insn->operation->opcode == OP_POP
                         && insn->operation->to == OPERAND_NONE
                         && !is_barrier (next);
    }
  return count;
}

static size_t
count_masked_loads (const Program *program)
{
  return program->masked_loads;
}

static size_t
count_untagged_branches (const Program *program)
{
  return program->untagged_branches;
}

static size_t
count_without_arithmetic (const Program *program)
{
  size_t count = 0;
  FOR_EACH (function, program->functions)
    count
        += function->has_code && !has_property (function, PROPERTY_ARITHMETIC);
  return count;
}

/* A file that leaves store bypass alone counts only if that matters to it.  */
static bool
treats_store_bypass (const Program *program, StoreBypass treatment)
{
  bool matters = treatment >= BYPASS_DISABLED_BY_PROGRAM;
  FOR_EACH (function, program->functions)
    matters |= (level_rules (function->level)->guards & GUARD_POISON) != 0;
  return matters && find_store_bypass (&program->image) == treatment;
}

#define BYPASS_COUNTER(name, treatment)                                       \
  static size_t name (const Program *program)                                 \
  {                                                                           \
    return treats_store_bypass (program, BYPASS_##treatment);                 \
  }

BYPASS_COUNTER (count_bypass_programs, DISABLED_BY_PROGRAM)
BYPASS_COUNTER (count_bypass_libraries, DISABLED_BY_LIBRARY)
BYPASS_COUNTER (count_bypass_objects, DISABLED_BY_OBJECT)
BYPASS_COUNTER (count_bypass_left_programs, LEFT_BY_PROGRAM)
BYPASS_COUNTER (count_bypass_left_parts, LEFT_BY_PART)

static size_t
count_without_straight_line (const Program *program)
{
  size_t count = 0;
  FOR_EACH (function, program->functions)
    count += function->has_code
             && !has_property (function, PROPERTY_STRAIGHT_LINE);
  return count;
}

/* A C library finds the functions of the vDSO by their names.  */
static size_t
count_vdso_users (const Program *program)
{
  static const char prefix[] = "__vdso_";
  FOR_EACH (mapped, program->image.mapped)
    if (mapped->section->bytes
        && memmem (mapped->section->bytes, mapped->section->size, prefix,
                   sizeof prefix - 1))
      return 1;
  return 0;
}

/* A fact with no row comes from the verdicts; see protection_of_whole.  */
static const struct
{
  const char *key;
  size_t (*count) (const Program *program);
} counters[FACTS] = {
  [FACT_ASSUMED_SITES] = { "assumed_sites", count_assumed_sites },
  [FACT_UNCONFIRMED_LABELS]
  = { "unconfirmed_labels", count_unconfirmed_labels },
  [FACT_COMPUTED_TARGETS] = { "computed_targets", count_computed_targets },
  [FACT_CALLS_BEFORE_DATA] = { "calls_before_data", count_calls_before_data },
  [FACT_DATA_IN_CODE] = { "data_in_code", count_data_in_code },
  [FACT_SYSTEM_LOADS] = { "system_loads", count_system_loads },
  [FACT_BYPASS_PROGRAMS] = { "store_bypass_programs", count_bypass_programs },
  [FACT_BYPASS_LIBRARIES]
  = { "store_bypass_libraries", count_bypass_libraries },
  [FACT_BYPASS_OBJECTS] = { "store_bypass_objects", count_bypass_objects },
  [FACT_BYPASS_LEFT_PROGRAMS]
  = { "store_bypass_left_programs", count_bypass_left_programs },
  [FACT_BYPASS_LEFT_PARTS]
  = { "store_bypass_left_parts", count_bypass_left_parts },
  [FACT_REPLACEABLE_COPIES]
  = { "replaceable_copies", count_replaceable_copies },
  [FACT_UNSEEN_COPIES] = { "unseen_copies", count_unseen_copies },
  [FACT_MASKED_LOADS] = { "masked_loads", count_masked_loads },
  [FACT_WITHOUT_ARITHMETIC]
  = { "without_arithmetic", count_without_arithmetic },
  [FACT_UNTAGGED_BRANCHES] = { "untagged_branches", count_untagged_branches },
  [FACT_INDIRECT_BRANCHES] = { "indirect_branches", count_indirect_branches },
  [FACT_UNTRACKED_BRANCHES] = { "notrack_branches", count_untracked_branches },
  [FACT_UNSAFE_LANDINGS] = { "unsafe_landings", count_unsafe_landings },
  [FACT_UNFIT_FOR_IBT] = { "unmarked_for_ibt", count_unmarked_for_ibt },
  [FACT_WITHOUT_STRAIGHT_LINE]
  = { "without_straight_line", count_without_straight_line },
  [FACT_VDSO_USERS] = { "vdso_users", count_vdso_users },
};

#define AT(level) (1u << LEVEL_##level)
#define POISON (AT (SLH) | AT (SLH_STRONG))
#define FENCES (AT (LVI) | AT (FLOW) | AT (FULL))
#define STRONG (AT (SLH_STRONG) | AT (FLOW) | AT (FULL))
#define ANY (POISON | FENCES)

#define IF(fact) ((uint64_t)1 << FACT_##fact)

/* Code that may hold anything.  */
#define IF_UNKNOWN_CODE (IF (EXEMPT) | IF (UNCHECKED_LIBRARIES))

/* Code whose return sites may not meet rule 7.  */
#define IF_WEAK_RETURNS (IF (BARE_RETURNS) | IF_UNKNOWN_CODE)

/* Any one of these lets a mispredicted branch get past IBT.  */
#define IF_NO_IBT                                                             \
  (IF (UNTRACKED_BRANCHES) | IF (UNSAFE_LANDINGS) | IF (UNFIT_FOR_IBT))

typedef struct
{
  Heading heading;
  unsigned levels; /* At which it holds.  */
  const char *id;
  const char *text; /* "#" stands for the sum of the facts in WITH.  */
  uint64_t with;    /* If any are given, one of these facts must be counted. */
  uint64_t without; /* None of these may be.  */
} Row;

#define ROW(heading_, levels_, id_, ...)                                      \
  {                                                                           \
    .heading = heading_, .levels = levels_, .id = id_, .text = __VA_ARGS__    \
  }

static const Row rows[] = {
  ROW (PROTECTED_FROM, STRONG, "spectre-v1", "Spectre v1 on any secret"),
  ROW (PROTECTED_FROM, ANY & ~STRONG, "spectre-v1-loaded",
       "Spectre v1 gadgets that load the secret speculatively"),
  ROW (PROTECTED_FROM, FENCES, "lvi", "Load Value Injection",
       .without = IF (BARE_RETURNS)),
  ROW (PROTECTED_FROM, FENCES, "lvi-but-returns",
       "Load Value Injection, except into return addresses",
       .with = IF (BARE_RETURNS)),
  ROW (PROTECTED_FROM, FENCES, "store-bypass", "store bypass (Spectre v4)"),
  ROW (PROTECTED_FROM, POISON, "store-bypass",
       "store bypass, which the program disables as it starts, or it stops",
       .with = IF (BYPASS_PROGRAMS), .without = IF (BYPASS_LEFT_PROGRAMS)),
  ROW (PROTECTED_FROM, ANY, "arithmetic",
       "such leaks by the timing of slow arithmetic (division, square root, "
       "long x87 operations, pdep, pext)",
       .without = IF (WITHOUT_ARITHMETIC)),
  ROW (PROTECTED_FROM, STRONG, "returns", "mispredicted returns",
       .without = IF_WEAK_RETURNS),
  ROW (PROTECTED_FROM, ANY, "straight-line", "straight-line speculation",
       .without = IF (WITHOUT_STRAIGHT_LINE) | IF (CALLS_BEFORE_DATA)),
  ROW (PROTECTED_FROM, POISON, "low-addresses",
       "a host that maps the low addresses, since no load counts on a fault",
       .without = IF (MASKED_LOADS) | IF_UNKNOWN_CODE),
  ROW (PROTECTED_FROM, ANY, "spectre-v2-retpolines",
       "Spectre v2, since no indirect call or jump is left",
       .without = IF (INDIRECT_BRANCHES) | IF_UNKNOWN_CODE),
  ROW (PROTECTED_FROM, ANY, "spectre-v2-ibt",
       "Spectre v2, where the CPU and the system enforce IBT",
       .with = IF (INDIRECT_BRANCHES), .without = IF_NO_IBT | IF_UNKNOWN_CODE),

  ROW (NOT_PROTECTED_FROM, ANY & ~STRONG, "spectre-v1",
       "Spectre v1 on a secret that is already in a register"),
  ROW (NOT_PROTECTED_FROM, POISON, "lvi", "Load Value Injection"),
  ROW (NOT_PROTECTED_FROM, POISON, "store-bypass",
       "store bypass, in programs that run no code of seses to disable it (#)",
       .with = IF (BYPASS_LEFT_PROGRAMS)),
  ROW (NOT_PROTECTED_FROM, POISON, "store-bypass-threads",
       "store bypass, in threads that started before the library that "
       "disables it",
       .with = IF (BYPASS_LIBRARIES), .without = IF (BYPASS_PROGRAMS)),
  ROW (NOT_PROTECTED_FROM, ANY & ~STRONG, "returns", "mispredicted returns"),
  ROW (NOT_PROTECTED_FROM, STRONG, "returns", "mispredicted returns",
       .with = IF_WEAK_RETURNS),
  ROW (NOT_PROTECTED_FROM, ANY, "spectre-v2", "Spectre v2",
       .with = IF (OPEN_BRANCHES) | IF_UNKNOWN_CODE),
  ROW (NOT_PROTECTED_FROM, ANY, "straight-line",
       "straight-line speculation, in functions that do not claim it (#)",
       .with = IF (WITHOUT_STRAIGHT_LINE)),
  ROW (NOT_PROTECTED_FROM, ANY, "straight-line-data",
       "straight-line speculation into the data that follows a call (#)",
       .with = IF (CALLS_BEFORE_DATA)),
  ROW (NOT_PROTECTED_FROM, ANY, "system-loads",
       "leaks of a selector, descriptor or direction flag that an instruction "
       "loads from memory (#)",
       .with = IF (SYSTEM_LOADS)),
  ROW (NOT_PROTECTED_FROM, ANY, "arithmetic",
       "the timing of slow arithmetic, in functions that do not claim it (#)",
       .with = IF (WITHOUT_ARITHMETIC)),
  ROW (NOT_PROTECTED_FROM, ANY, "vdso",
       "leaks in the vDSO, which is the kernel's code and was not checked",
       .with = IF (VDSO_USERS)),
  ROW (NOT_PROTECTED_FROM, ANY, "other-arithmetic",
       "the timing of other arithmetic, as on subnormal numbers"),
  ROW (NOT_PROTECTED_FROM, ANY, "sampling", "data sampling (MDS, L1TF)"),
  ROW (NOT_PROTECTED_FROM, ANY, "ordinary-run", "leaks of the ordinary run"),

  ROW (ASSUMES, ANY, "all-code", "all the code that runs is hardened"),
  ROW (ASSUMES, ANY, "lfence", "lfence stops speculation"),
  ROW (ASSUMES, ANY, "returns", "a return is predicted to follow a call"),
  ROW (ASSUMES, ANY, "stack", "stack addresses are public"),
  ROW (ASSUMES, ANY & ~AT (LVI), "cmov", "cmov is not predicted"),
  ROW (ASSUMES, AT (LVI) | AT (FLOW), "faults", "a fault diverts no control"),
  ROW (ASSUMES, POISON, "no-lvi", "the CPU has no LVI"),
  ROW (ASSUMES, POISON, "store-bypass",
       "store bypass is disabled, which these files do not see to",
       .without
       = IF (BYPASS_PROGRAMS) | IF (BYPASS_LIBRARIES) | IF (BYPASS_OBJECTS)),
  ROW (ASSUMES, POISON, "store-bypass-constructor",
       "start files run the objects' constructor, which disables store bypass",
       .with = IF (BYPASS_OBJECTS), .without = IF (BYPASS_PROGRAMS)),
  ROW (ASSUMES, POISON, "store-bypass-allowed",
       "SESES_ALLOW_STORE_BYPASS is not set",
       .with
       = IF (BYPASS_PROGRAMS) | IF (BYPASS_LIBRARIES) | IF (BYPASS_OBJECTS)),
  ROW (ASSUMES, POISON, "unmapped",
       "the lowest and highest 4 KiB of addresses are unmapped",
       .with = IF (MASKED_LOADS)),
  ROW (ASSUMES, POISON, "untagged",
       "no return or indirect branch without a tag (#) is mispredicted to the "
       "address in %r11",
       .with = IF (UNTAGGED_BRANCHES)),
  ROW (ASSUMES, POISON, "no-forwarding",
       "a load that faults yields no data, and a store that faults is not "
       "forwarded"),
  ROW (ASSUMES, ANY, "replaceable-copies",
       "no other module replaces the exported inline functions (#) with "
       "weaker copies",
       .with = IF (REPLACEABLE_COPIES)),
  ROW (ASSUMES, ANY, "unseen-copies",
       "the linker kept strong copies of inline functions (#) whose symbols "
       "are stripped",
       .with = IF (UNSEEN_COPIES)),
  ROW (ASSUMES, ANY, "sites", "nothing jumps to the assumed sites (#)",
       .with = IF (ASSUMED_SITES)),
  ROW (ASSUMES, ANY, "guesses",
       "the checker has guessed right, where a pass rests on that (#)",
       .with = IF (GUESSED)),
  ROW (ASSUMES, ANY, "labels",
       "the record lists each label that data points to, in files that have "
       "no relocations to confirm it (#)",
       .with = IF (UNCONFIRMED_LABELS)),
  ROW (ASSUMES, ANY, "computed-targets",
       "computed pointers (#) lead to entries, or to labels whose addresses "
       "are held",
       .with = IF (COMPUTED_TARGETS)),
  ROW (ASSUMES, ANY, "no-return",
       "no call returns into the data behind it (#)",
       .with = IF (CALLS_BEFORE_DATA)),
  ROW (ASSUMES, ANY, "data",
       "no pointer leads control into the data among the code",
       .with = IF (DATA_IN_CODE)),
};

Facts
count_facts (const Program *program)
{
  Facts facts = { { 0 } };
  for (Fact fact = 0; fact < FACTS; fact++)
    if (counters[fact].count)
      facts.count[fact] = counters[fact].count (program);
  return facts;
}

const char *
fact_key (Fact fact)
{
  return counters[fact].key;
}

static size_t
sum_of (const Facts *facts, uint64_t set)
{
  size_t sum = 0;
  for (; set; set &= set - 1)
    sum += facts->count[__builtin_ctzll (set)];
  return sum;
}

static char *
fill_in (const char *text, size_t number)
{
  const char *mark = strchr (text, '#');
  return mark ? format_string ("%.*s%zu%s", (int)(mark - text), text, number,
                               mark + 1)
              : copy_string (text);
}

const char *
branch_cover (const Facts *facts)
{
  if (!sum_of (facts, IF_NO_IBT))
    return "IBT";
  return facts->count[FACT_INDIRECT_BRANCHES] ? "none" : "retpolines";
}

Statements
state_protection (Level level, const Facts *counted)
{
  Facts all = *counted;
  const Facts *facts = &all;
  if (sum_of (facts, IF_NO_IBT))
    all.count[FACT_OPEN_BRANCHES] = all.count[FACT_INDIRECT_BRANCHES];
  Statements statements = { 0 };
  for (const Row *row = rows; row < rows + COUNT_OF (rows); row++)
    {
      size_t sum = sum_of (facts, row->with);
      if (row->levels >> level & 1 && (sum || !row->with)
          && !sum_of (facts, row->without))
        PUSH (statements,
              (Statement){ row->heading, row->id, fill_in (row->text, sum) });
    }
  return statements;
}

void
statements_free (Statements *statements)
{
  FOR_EACH (statement, *statements)
    free (statement->text);
  free (statements->items);
}

static const struct
{
  const char *title, *key;
} headings[] = {
  [PROTECTED_FROM] = { "Protected from", "protected_from" },
  [NOT_PROTECTED_FROM] = { "Not protected from", "not_protected_from" },
  [ASSUMES] = { "This assumes that", "assumes" },
};

const char *
heading_title (Heading heading)
{
  return headings[heading].title;
}

const char *
heading_key (Heading heading)
{
  return headings[heading].key;
}
