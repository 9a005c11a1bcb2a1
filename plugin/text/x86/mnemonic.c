/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The table of mnemonics: how each treats its operands, and which registers it
   uses without naming them.  */

#include "text/x86/mnemonic.h"

#define AX CELL_BIT (CELL_RAX)
#define CX CELL_BIT (CELL_RCX)
#define DX CELL_BIT (CELL_RDX)
#define BX CELL_BIT (CELL_RBX)
#define SP CELL_BIT (CELL_RSP)
#define BP CELL_BIT (CELL_RBP)
#define SI CELL_BIT (CELL_RSI)
#define DI CELL_BIT (CELL_RDI)
#define CF CELL_BIT (CELL_CARRY)
#define OF CELL_BIT (CELL_OVERFLOW)
#define ZF CELL_BIT (CELL_ZERO)
#define SF CELL_BIT (CELL_SIGN)
#define X87 CELL_BIT (CELL_X87)
#define XMM0 CELL_BIT (CELL_VECTOR)
#define OTHER CELL_BIT (CELL_OTHER)
#define FLAGS FLAG_CELLS
#define SAVED_STATE (VECTOR_CELLS | X87 | CELL_BIT (CELL_OPMASK) | OTHER)

#define INVARIANT INSN_DATA_INVARIANT
#define LOADS INSN_LOADS
#define ACCESSES (LOADS | INSN_STORES)

struct family
{
  const char *names;
  struct mnemonic mnemonic;
};

/* A flag that an instruction leaves undefined may keep its value, so it is in
   `may_write'.  */
static const struct family families[] = {
  { "mov movabs movbe movnti movdiri movsx movsxd movzx movsbw movsbl movsbq "
    "movswl movswq movslq movzb movzw rorx sarx shlx shrx",
    { .form = FORM_WRITE, .traits = INVARIANT } },
  { "pdep pext", { .form = FORM_WRITE } },
  { "lea", { .form = FORM_ADDRESS, .traits = INVARIANT } },
  { "not bswap crc32", { .form = FORM_UPDATE, .traits = INVARIANT } },
  { "add and neg or",
    { .form = FORM_UPDATE, .writes = FLAGS, .traits = INVARIANT } },
  { "sub xor",
    { .form = FORM_UPDATE,
      .writes = FLAGS,
      .traits = INVARIANT,
      .quirks = QUIRK_ZEROES } },
  { "adc sbb",
    { .form = FORM_UPDATE,
      .reads = CF,
      .writes = FLAGS,
      .traits = INVARIANT } },
  { "adcx",
    { .form = FORM_UPDATE, .reads = CF, .writes = CF, .traits = INVARIANT } },
  { "adox",
    { .form = FORM_UPDATE, .reads = OF, .writes = OF, .traits = INVARIANT } },
  { "inc dec",
    { .form = FORM_UPDATE, .writes = FLAGS & ~CF, .traits = INVARIANT } },
  { "cmp test", { .form = FORM_READ, .writes = FLAGS, .traits = INVARIANT } },
  { "sal sar shl shr rol ror bsf bsr",
    { .form = FORM_UPDATE, .may_write = FLAGS, .traits = INVARIANT } },
  { "shld shrd",
    { .form = FORM_UPDATE,
      .reads = CX,
      .may_write = FLAGS,
      .traits = INVARIANT } },
  { "rcl rcr", { .form = FORM_UPDATE, .reads = CF, .may_write = FLAGS } },
  { "andn bextr blsi blsmsk blsr bzhi popcnt",
    { .form = FORM_WRITE, .may_write = FLAGS, .traits = INVARIANT } },
  /* Older processors run these as bsr and bsf.  */
  { "lzcnt tzcnt",
    { .form = FORM_UPDATE, .may_write = FLAGS, .traits = INVARIANT } },
  { "bt",
    { .form = FORM_READ,
      .writes = CF,
      .may_write = OF | SF,
      .traits = INVARIANT,
      .quirks = QUIRK_BIT_OFFSET } },
  { "btc btr bts",
    { .form = FORM_UPDATE,
      .writes = CF,
      .may_write = OF | SF,
      .traits = INVARIANT,
      .quirks = QUIRK_BIT_OFFSET } },
  { "mul",
    { .form = FORM_READ,
      .reads = AX,
      .writes = AX | DX,
      .may_write = FLAGS,
      .traits = INVARIANT,
      .quirks = QUIRK_SIZED } },
  { "imul",
    { .form = FORM_MULTIPLY, .may_write = FLAGS, .traits = INVARIANT } },
  { "mulx", { .form = FORM_EXCHANGE, .reads = DX, .traits = INVARIANT } },
  { "div idiv",
    { .form = FORM_DIVIDE,
      .may_write = AX | DX | FLAGS,
      .sensitive = AX | DX,
      .traits = INSN_FORGEABLE } },
  { "xchg", { .form = FORM_EXCHANGE } },
  { "xadd", { .form = FORM_EXCHANGE, .writes = FLAGS } },
  { "cmpxchg",
    { .form = FORM_UPDATE, .reads = AX, .writes = FLAGS, .may_write = AX } },
  { "cmpxchg8b cmpxchg16b",
    { .form = FORM_UPDATE,
      .reads = AX | BX | CX | DX,
      .may_write = AX | DX | ZF } },
  { "cbw cbtw cwde cwtl cdqe cltq",
    { .form = FORM_READ, .reads = AX, .writes = AX, .traits = INVARIANT } },
  { "cwd cwtd cdq cltd cqo cqto",
    { .form = FORM_READ, .reads = AX, .may_write = DX, .traits = INVARIANT } },
  { "clc stc", { .form = FORM_READ, .writes = CF } },
  { "cmc", { .form = FORM_READ, .may_write = CF } },
  /* It alone reads the adjust flag, which most instructions leave undefined.
   */
  { "lahf", { .form = FORM_READ, .may_write = AX, .traits = INSN_FORGEABLE } },
  { "sahf", { .form = FORM_READ, .reads = AX, .may_write = FLAGS } },

  { "push", { .form = FORM_READ, .sensitive = SP, .traits = INSN_STORES } },
  { "pushf pushfd pusha pushad",
    { .form = FORM_READ, .sensitive = SP, .traits = INSN_STORES } },
  { "pop", { .form = FORM_WRITE, .sensitive = SP, .traits = LOADS } },
  { "popf popfd",
    { .form = FORM_READ,
      .writes = FLAGS,
      .may_write = OTHER,
      .sensitive = SP,
      .traits = LOADS } },
  { "leave",
    { .form = FORM_READ,
      .writes = BP,
      .sensitive = SP | BP,
      .traits = LOADS } },

  { "movs movsd",
    { .form = FORM_STRING, .sensitive = SI | DI, .traits = ACCESSES } },
  { "stos stosd",
    { .form = FORM_STRING, .sensitive = DI, .traits = INSN_STORES } },
  { "lods lodsd",
    { .form = FORM_STRING,
      .may_write = AX,
      .sensitive = SI,
      .traits = LOADS } },
  { "ins insd outs outsd",
    { .form = FORM_STRING, .sensitive = SI | DI | DX, .traits = ACCESSES } },
  { "cmps cmpsd",
    { .form = FORM_STRING_TEST,
      .may_write = FLAGS,
      .sensitive = SI | DI,
      .traits = LOADS } },
  { "scas scasd",
    { .form = FORM_STRING_TEST,
      .may_write = FLAGS,
      .sensitive = DI,
      .traits = LOADS } },
  { "xlat",
    { .form = FORM_IGNORE,
      .may_write = AX,
      .sensitive = AX | BX,
      .traits = LOADS } },

  { "nop pause mfence sfence ud1 ud2 ud2a hlt cld std cli sti clac stac",
    { .form = FORM_IGNORE } },
  { "endbr32 endbr64", { .form = FORM_IGNORE, .traits = INSN_PINNED } },
  { "lfence", { .form = FORM_IGNORE, .traits = INSN_BARRIER | INSN_LFENCE } },
  { "serialize", { .form = FORM_IGNORE, .traits = INSN_BARRIER } },
  { "cpuid",
    { .form = FORM_IGNORE,
      .writes = AX | BX | CX | DX,
      .traits = INSN_BARRIER } },
  { "rdtsc", { .form = FORM_READ, .reads = OTHER, .writes = AX | DX } },
  { "rdtscp", { .form = FORM_READ, .reads = OTHER, .writes = AX | CX | DX } },
  { "xgetbv rdpkru",
    { .form = FORM_READ, .reads = CX | OTHER, .writes = AX | DX } },
  /* The number of a counter, MSR or port is an address to the microcode.  */
  { "rdpmc",
    { .form = FORM_READ,
      .reads = OTHER,
      .writes = AX | DX,
      .sensitive = CX } },
  { "rdmsr",
    { .form = FORM_READ,
      .writes = AX | DX,
      .sensitive = CX,
      .traits = LOADS } },
  { "rdpid rdfsbase rdgsbase rdsspd rdsspq",
    { .form = FORM_UPDATE, .reads = OTHER } },
  { "rdrand rdseed",
    { .form = FORM_WRITE, .writes = FLAGS, .traits = INSN_FORGEABLE } },
  { "xtest", { .form = FORM_READ, .reads = OTHER, .writes = FLAGS } },
  { "in",
    { .form = FORM_IGNORE,
      .may_write = AX,
      .sensitive = DX,
      .traits = LOADS } },
  { "out", { .form = FORM_IGNORE, .sensitive = AX | DX } },
  { "prefetch prefetchw prefetchwt1 prefetchnta prefetcht0 prefetcht1 "
    "prefetcht2 clflush clflushopt clwb cldemote",
    { .form = FORM_TOUCH, .traits = ACCESSES } },
  /* The kernel returns with any register changed, and by a predicted path.  */
  { "syscall int int1 int3 into",
    { .form = FORM_IGNORE,
      .may_write = ALL_BUT_RSP,
      .sensitive = SP,
      .traits = ACCESSES | INSN_OPAQUE } },

  { "emms femms wait", { .form = FORM_IGNORE, .may_write = X87 } },
  { "vzeroall vzeroupper", { .form = FORM_IGNORE } },
  { "ldmxcsr vldmxcsr",
    { .form = FORM_READ, .may_write = OTHER, .traits = INSN_LOADS_MXCSR } },
  { "stmxcsr vstmxcsr fxsave fxsave64", { .form = FORM_WRITE } },
  { "xsave xsave64 xsavec xsavec64 xsaveopt xsaveopt64",
    { .form = FORM_UPDATE, .sensitive = AX | DX } },
  { "fxrstor fxrstor64",
    { .form = FORM_READ,
      .may_write = SAVED_STATE,
      .traits = INSN_LOADS_MXCSR } },
  { "xrstor xrstor64 xrstors xrstors64",
    { .form = FORM_READ,
      .may_write = SAVED_STATE,
      .sensitive = AX | DX,
      .traits = INSN_LOADS_MXCSR } },

  { "jmp", { .form = FORM_JUMP } },
  { "call", { .form = FORM_CALL } },
  { "ret retn", { .form = FORM_RETURN } },
  { "jcxz jecxz jrcxz", { .form = FORM_SHORT_BRANCH, .sensitive = CX } },
  { "loop", { .form = FORM_SHORT_BRANCH, .may_write = CX, .sensitive = CX } },
  { "loope loopz loopne loopnz",
    { .form = FORM_SHORT_BRANCH, .may_write = CX, .sensitive = CX | ZF } },
  { "xbegin",
    { .form = FORM_BRANCH, .may_write = AX, .traits = INSN_FORGEABLE } },
  { "ljmp lcall lret retf", { .form = FORM_FAR } },
  { "iret iretd uiret sysret sysretd sysexit sysexitd rsm",
    { .form = FORM_STOP } },
  { "lock rep repe repz repne repnz notrack bnd xacquire xrelease data16 "
    "data32 addr16 addr32 cs ds es fs gs ss ht hnt rex rex64",
    { .form = FORM_PREFIX } },
};

struct name_table
mnemonic_table (void)
{
  struct name_table table = { .ignores_case = true };
  for (size_t i = 0; i < sizeof families / sizeof *families; i++)
    names_set_all (&table, families[i].names, i);
  return table;
}

cell_set
condition_cells (enum condition condition)
{
  static const cell_set by_pair[]
      = { OF, CF, ZF, CF | ZF, SF, SF, SF | OF, SF | OF | ZF, FLAGS };
  return by_pair[condition / 2];
}

/* The condition that follows STEM in NAME.  */
static enum condition
condition_after (struct slice name, const char *stem)
{
  struct slice suffix = slice_after (name, slice_of (stem).length);
  return slice_starts (name, stem)
             ? condition_from_suffix (suffix.start, suffix.length)
             : CONDITION_OTHER;
}

static struct mnemonic
find_exactly (const struct name_table *table, struct slice name,
              enum condition *condition)
{
  size_t index = names_get (table, name);
  if (index != NO_INDEX)
    return families[index].mnemonic;

  enum condition found;
  if ((found = condition_after (name, "j")) != CONDITION_OTHER)
    {
      *condition = found;
      return (struct mnemonic){ .form = FORM_BRANCH,
                                .sensitive = condition_cells (found) };
    }
  if ((found = condition_after (name, "cmov")) != CONDITION_OTHER)
    return (struct mnemonic){ .form = FORM_UPDATE,
                              .reads = condition_cells (found),
                              .traits = INVARIANT };
  if ((found = condition_after (name, "set")) != CONDITION_OTHER)
    return (struct mnemonic){ .form = FORM_WRITE,
                              .reads = condition_cells (found),
                              .traits = INVARIANT };
  return (struct mnemonic){ .form = FORM_UNKNOWN };
}

static struct mnemonic
x87_mnemonic (struct slice name)
{
  struct mnemonic mnemonic = {
    .form = FORM_READ, .reads = X87, .may_write = X87, .traits = INSN_FORGEABLE
  };
  if (slice_starts_any (name, "fst fnst fist fbstp fsave fnsave"))
    mnemonic.form = FORM_WRITE;
  if (slice_starts_any (name, "fstsw fnstsw"))
    mnemonic.may_write |= AX;
  if (slice_starts_any (name, "fcomi fucomi fcompi fucompi"))
    mnemonic.may_write |= FLAGS;
  return mnemonic;
}

struct mnemonic
find_mnemonic (const struct name_table *table, struct slice name,
               enum condition *condition)
{
  *condition = CONDITION_OTHER;
  struct mnemonic mnemonic = find_exactly (table, name, condition);
  if (mnemonic.form != FORM_UNKNOWN || name.length < 2)
    return mnemonic;

  struct slice stem = { name.start, name.length - 1 };
  if (slice_is_any (slice_after (name, stem.length), "b w l q"))
    mnemonic = find_exactly (table, stem, condition);
  if (mnemonic.form != FORM_UNKNOWN)
    return mnemonic;
  if (slice_starts (name, "rex"))
    mnemonic.form = FORM_PREFIX;
  else if (slice_starts_any (name,
                             "f2xm1 fabs fadd fbld fbstp fchs fclex fcmov "
                             "fcom fcos fdecstp fdiv ffree fiadd ficom fidiv "
                             "fild fimul fincstp finit fist fisub fld fmul "
                             "fnclex fninit fnop fnsave fnst fpatan fprem "
                             "fptan frndint frstor fsave fscale fsin fsqrt "
                             "fst fsub ftst fucom fwait fxam fxch fxtract "
                             "fyl2x"))
    mnemonic = x87_mnemonic (name);
  return mnemonic;
}

bool
is_slow_arithmetic (struct slice name)
{
  switch (lower_case (slice_at (name, 0)))
    {
    case 'f':
      return slice_starts_any (name, "fdiv fidiv fsqrt fprem fsin fcos fptan "
                                     "fpatan f2xm1 fyl2x fscale fxtract "
                                     "frndint fbld fbstp");
    case 'p':
      return slice_is_any (name, "pdep pdepl pdepq pext pextl pextq");
    case 'v':
      return slice_starts_any (name, "vdiv vsqrt");
    default:
      return slice_starts_any (name, "divs divp sqrt");
    }
}

/* There are too many vector instructions to name, and they are regular enough
   for rules.  NAME has lost the `v' of AVX.  */

static bool
is_integer_or_move (struct slice name)
{
  return !slice_starts_any (name, "pf pi2f")
         && slice_starts_any (name, "p k mov aes sha gf2p8 and or xor shuf "
                                    "unpck blend broadcast insert extr align "
                                    "lddqu maskmov mpsadbw test");
}

static bool
is_floating_point (struct slice name)
{
  return slice_starts_any (name, "add sub mul div sqrt rsqrt rcp min max cmp "
                                 "comi ucomi cvt round hadd hsub dp pf pi2f");
}

struct mnemonic
find_vector_mnemonic (struct slice name)
{
  bool is_avx = slice_starts (name, "v");
  name = slice_after (name, is_avx);

  /* These use blocks of registers, or registers that they do not name.  */
  if (slice_starts_any (name, "4f p4dp aesencwide aesdecwide aesenc128kl "
                              "aesenc256kl aesdec128kl aesdec256kl")
      || !(is_avx || is_integer_or_move (name) || is_floating_point (name)))
    return (struct mnemonic){ .form = FORM_UNKNOWN };

  struct mnemonic mnemonic
      = { .form = FORM_WRITE,
          .traits = is_integer_or_move (name) ? 0 : INSN_FORGEABLE };
  if (slice_is (name, "ptest")
      || slice_starts_any (name, "comi ucomi comx ucomx test kortest ktest"))
    {
      mnemonic.form = FORM_READ;
      mnemonic.may_write = FLAGS;
    }
  else if (slice_starts_any (name, "pcmpestr pcmpistr"))
    {
      mnemonic.form = FORM_READ;
      mnemonic.reads = AX | DX;
      mnemonic.may_write = CX | XMM0 | FLAGS;
    }
  else if (slice_starts_any (name, "blendv pblendv sha256rnds2"))
    mnemonic.reads = XMM0;
  else if (slice_starts_any (name, "maskmovq maskmovdqu"))
    mnemonic = (struct mnemonic){ .form = FORM_TOUCH,
                                  .sensitive = DI,
                                  .traits = ACCESSES };
  else if (slice_contains (name, "maskmov"))
    mnemonic.quirks = QUIRK_MASKED;
  else if (slice_contains (name, "gather") || slice_contains (name, "scatter"))
    mnemonic = (struct mnemonic){ .form = FORM_EXCHANGE,
                                  .may_write = CELL_BIT (CELL_OPMASK),
                                  .quirks = QUIRK_MASKED };
  return mnemonic;
}
