/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An entry of the PLT has no room for a guard, so it becomes a jump to a stub
   that has.  In `flow', the entry of puts changes like this:

     puts@plt:  jmp  *SLOT(%rip)        puts@plt:   jmp     puts@stub
                                        puts@stub:  mov     SLOT(%rip), %r11
                                                    lfence
                                                    jmp     *%r11

   Each entry, slot and relocation stays where the linker put it.  So symbols
   bind, and addresses compare, just as they would have.

   Only the linker knows which entries there will be, and where.  So the stubs
   are assembled with blanks, which are filled in once they are linked.  */

#include "link/stubs.h"

#include <search.h>
#include <stdint.h>
#include <string.h>

#include "core/output/record.h"
#include "driver/support.h"

/* It follows the code, and finds it in a file with no symbols.  */
#define END_MARK "seses stubs end."

/* Numbers that stand in the last four bytes of an instruction.  The distance
   between two places in the PLT is never as large.  */
#define ENTRY_BLANK 0x5e5e5e01
#define SLOT_BLANK 0x5e5e5e02
#define RELOCATION_BLANK 0x5e5e5e03
#define MODULE_BLANK 0x5e5e5e04

#define TEXT_OF(number) #number
#define TEXT(blank) TEXT_OF (blank)
#define AT(blank) TEXT (blank) "(%rip)"

enum
{
  TRAP = 0xcc,
  JUMP = 0xe9,
  JUMP_SIZE = 5,
  END_BRANCH_SIZE = 4,
  MARK_SIZE = sizeof END_MARK - 1,
  LAZY_ENTRY_SIZE = 16,
  LAZY_HEAD_SIZE = 48
};

struct form
{
  const char *code;
  size_t size;
  unsigned properties;
};

/* A target in %r11 behind a barrier is its own tag (rule P6).  */
#define FENCED_JUMP "mov " AT (SLOT_BLANK) ", %r11; lfence; jmp *%r11"

static const struct form fenced_form = { FENCED_JUMP, 16, 0 };
static const struct form full_form = { "lfence; " FENCED_JUMP, 32, 0 };

/* The caller's tag names the entry.  The stub checks that, and hands the
   poison on with no fence.  Lazy binding changes %r10 too.  */
static const struct form poison_form = {
  "lea " AT (ENTRY_BLANK) ", %r10; sub %r10, %r11; mov $-1, %r10\n"
                          "je 1f; lfence; xor %r11d, %r11d\n"
                          "1: cmovne %r10, %r11\n"
                          "mov " AT (SLOT_BLANK) ", %r10; or %r11, %r10\n"
                                                 "or %r10, %r11; jmp *%r10",
  48, PROPERTY_POISON
};

/* The dynamic loader takes the relocation and the module from the stack.  */
static const char lazy_entry[]
    = "mov $" TEXT (RELOCATION_BLANK) ", %r11d; jmp .Llazy_head";
static const char lazy_head[]
    = ".Llazy_head: lfence; push %r11; .cfi_adjust_cfa_offset 8\n"
      "lfence; push " AT (MODULE_BLANK) "; .cfi_adjust_cfa_offset 8\n"
                                        "lfence; " FENCED_JUMP;

static const struct form *
form_for (const struct policy *policy)
{
  if (rules_of (policy->mode.base)->fences_accesses)
    return &full_form;
  return is_poison_level (policy->mode.base) && policy->mask
                 && !policy->has_safe_arguments
             ? &poison_form
             : &fenced_form;
}

/* gdb steps through a section of the first name.  But a PLT with endbr64 may
   have one already, which GNU ld will not share.  */
static const char *
section_for (const struct plt *plt)
{
  return plt->entries[0].has_end_branch ? ".plt.seses" : ".plt.sec";
}

static size_t
lazy_size (const struct plt *plt)
{
  size_t size = 0;
  for (size_t i = 0; i < plt->count; i++)
    size += plt->entries[i].is_lazy * LAZY_ENTRY_SIZE;
  return size ? size + LAZY_HEAD_SIZE : 0;
}

struct printer
{
  struct text_buffer *out;
  struct recorder *recorder;
  const struct policy *policy;
  void *names; /* A tsearch tree of those that are taken.  */
};

static int
compare_names (const void *a, const void *b)
{
  return strcmp (a, b);
}

/* One name may have an entry for each of its versions.  */
static const char *
unique_name (struct printer *printer, const char *name, size_t number)
{
  for (const char *at = name; *at; at++)
    if (!is_name_character (*at))
      name = "";
  if (*name && !tfind (name, &printer->names, compare_names))
    return *(char **)tsearch (name, &printer->names, compare_names);
  struct text_buffer numbered = { 0 };
  buffer_printf (&numbered, "%s-%zu", name, number);
  return numbered.bytes;
}

static struct record_range *
begin_function (struct printer *printer, const char *name, const char *kind)
{
  buffer_printf (printer->out, ".type \"%s@%s\", @function\n\"%s@%s\":\n",
                 name, kind, name, kind);
  return record_begin (printer->recorder, "", printer->out);
}

static void
end_function (struct printer *printer, struct record_range *range,
              const char *name, const char *kind, unsigned properties)
{
  buffer_printf (printer->out, ".size \"%s@%s\", . - \"%s@%s\"\n", name, kind,
                 name, kind);
  struct record_claim claim = { *printer->policy, .properties = properties };
  record_end (range, &claim, printer->out);
}

/* Traps fill the rest of SIZE bytes.  */
static void
print_code (struct printer *printer, const char *code, size_t size)
{
  buffer_printf (printer->out, "0: %s; int3\n.org 0b + %zu, %d\n", code, size,
                 TRAP);
}

/* The entry's symbol and claim are empty, until they are moved there.  */
static void
print_stub (struct printer *printer, const char *name)
{
  const struct form *form = form_for (printer->policy);
  end_function (printer, begin_function (printer, name, "plt"), name, "plt",
                0);
  struct record_range *range = begin_function (printer, name, "stub");
  print_code (printer, form->code, form->size);
  end_function (printer, range, name, "stub", form->properties);
}

static void
print_lazy_binding (struct printer *printer, const struct plt *plt)
{
  struct record_range *range = begin_function (printer, "lazy", "binding");
  for (size_t i = 0; i < plt->count; i++)
    if (plt->entries[i].is_lazy)
      print_code (printer,
                  plt->entries[i].has_end_branch
                      ? join ("endbr64; ", lazy_entry)
                      : lazy_entry,
                  LAZY_ENTRY_SIZE);
  print_code (printer, lazy_head, LAZY_HEAD_SIZE);
  end_function (printer, range, "lazy", "binding", 0);
}

void
print_stubs (const struct plt *plt, const struct policy *policy,
             struct text_buffer *out)
{
  struct printer printer = { out, recorder_new (8, 0), policy, NULL };
  buffer_printf (out,
                 HARDENED_MARK "\n"
                               ".file \"seses-stubs\"\n"
                               ".section %s, \"ax\", @progbits\n"
                               ".balign 16\n"
                               ".globl " STUBS_SYMBOL "\n"
                               ".hidden " STUBS_SYMBOL "\n" STUBS_SYMBOL ":\n"
                               ".cfi_startproc\n",
                 section_for (plt));
  for (size_t i = 0; i < plt->count; i++)
    print_stub (&printer, unique_name (&printer, plt->entries[i].name, i));
  if (lazy_size (plt))
    print_lazy_binding (&printer, plt);

  /* Without its notes, one object would make the whole file's stack
     executable, and turn off indirect branch tracking and the shadow stack. */
  buffer_printf (out,
                 ".cfi_endproc\n"
                 ".ascii \"" END_MARK "\"\n"
                 ".section .note.GNU-stack, \"\", @progbits\n"
                 ".section .note.gnu.property, \"a\", @note\n"
                 ".balign 8\n"
                 ".long 4, 16, %d\n"
                 ".string \"GNU\"\n"
                 ".long %u, 4, %u, 0\n",
                 NT_GNU_PROPERTY_TYPE_0, GNU_PROPERTY_X86_FEATURE_1_AND,
                 GNU_PROPERTY_X86_FEATURE_1_IBT
                     | GNU_PROPERTY_X86_FEATURE_1_SHSTK);
  recorder_free (printer.recorder);
}

struct connector
{
  const struct output *output;
  struct plt plt;
  struct stretch ours;
  size_t stub_size;
  bool is_out_of_reach;
};

static struct stretch
find_stubs (const struct output *output, size_t size)
{
  FOR_EACH_SECTION (section, output)
  {
    const char *bytes = contents (output, section);
    const char *mark
        = section->sh_flags & SHF_EXECINSTR && bytes && section->sh_size > size
              ? memmem (bytes + size, section->sh_size - size, END_MARK,
                        MARK_SIZE)
              : NULL;
    if (mark)
      return (struct stretch){ section->sh_addr + (mark - bytes) - size,
                               size + MARK_SIZE };
  }
  return (struct stretch){ 0 };
}

/* Store the distance to TARGET in the field that ends at END.  */
static void
put_distance (struct connector *connector, Elf64_Addr end, Elf64_Addr target)
{
  int32_t distance = target - end;
  connector->is_out_of_reach |= end + distance != target;
  memcpy (bytes_at (connector->output, end - sizeof distance, sizeof distance),
          &distance, sizeof distance);
}

/* Fill BLANK in the SIZE bytes of code at ADDRESS, if they have it.  */
static void
fill (struct connector *connector, Elf64_Addr address, size_t size,
      uint32_t blank, Elf64_Addr value)
{
  unsigned char *code = bytes_at (connector->output, address, size);
  unsigned char *field = memmem (code, size, &blank, sizeof blank);
  if (field && blank == RELOCATION_BLANK)
    memcpy (field, &(uint32_t){ value }, sizeof blank);
  else if (field)
    put_distance (connector, address + (field - code) + sizeof blank, value);
}

/* An entry's jump and the trap behind it are no longer than what was there. */
static size_t
entry_size (const struct plt_entry *entry)
{
  return entry->has_end_branch * END_BRANCH_SIZE + JUMP_SIZE + 1;
}

static void
connect_entry (struct connector *connector, const struct plt_entry *entry,
               Elf64_Addr stub)
{
  unsigned char *code
      = bytes_at (connector->output, entry->address, entry_size (entry));
  if (entry->has_end_branch)
    code = mempcpy (code, "\xf3\x0f\x1e\xfa", END_BRANCH_SIZE);
  *code = JUMP;
  put_distance (connector, entry->address + entry_size (entry) - 1, stub);
  fill (connector, stub, connector->stub_size, ENTRY_BLANK, entry->address);
  fill (connector, stub, connector->stub_size, SLOT_BLANK, entry->slot);
}

/* Until it is bound, a slot holds the address of its lazy entry.  */
static void
connect_lazy_binding (struct connector *connector, Elf64_Addr address)
{
  const struct plt *plt = &connector->plt;
  for (const struct plt_entry *entry = plt->entries;
       entry < plt->entries + plt->count; entry++)
    if (entry->is_lazy)
      {
        fill (connector, address, LAZY_ENTRY_SIZE, RELOCATION_BLANK,
              entry->relocation);
        void *slot = bytes_at (connector->output, entry->slot, sizeof address);
        if (slot)
          memcpy (slot, &address, sizeof address);
        connector->is_out_of_reach |= !slot;
        address += LAZY_ENTRY_SIZE;
      }
  fill (connector, address, LAZY_HEAD_SIZE, SLOT_BLANK, plt->got + 16);
  fill (connector, address, LAZY_HEAD_SIZE, MODULE_BLANK, plt->got + 8);
}

/* The entry whose stub starts at ADDRESS, or null.  */
static const struct plt_entry *
entry_of_stub (const struct connector *connector, Elf64_Addr address)
{
  size_t offset = address - connector->ours.address;
  size_t number = offset / connector->stub_size;
  return offset % connector->stub_size == 0 && number < connector->plt.count
             ? &connector->plt.entries[number]
             : NULL;
}

static void
move_symbols (const struct connector *connector, const Elf64_Shdr *table)
{
  const struct output *output = connector->output;
  Elf64_Sym *symbols = contents (output, table);
  for (size_t i = 0; i < table->sh_size / sizeof *symbols; i++)
    {
      Elf64_Sym *symbol = &symbols[i];
      const struct plt_entry *entry
          = entry_of_stub (connector, symbol->st_value);
      if (!entry || symbol->st_size
          || ELF64_ST_TYPE (symbol->st_info) != STT_FUNC)
        continue;
      size_t home = section_at (output, entry->address) - output->sections;
      if (home >= SHN_LORESERVE)
        continue;
      symbol->st_value = entry->address;
      symbol->st_size = entry_size (entry);
      symbol->st_shndx = home;
    }
}

/* doc/record.md has the format.  */
static void
move_claims (const struct connector *connector, const Elf64_Shdr *record)
{
  struct __attribute__ ((packed)) claim
  {
    uint32_t length;
    uint8_t format, level, flags, address_size;
    uint64_t address;
    uint32_t size;
  };
  unsigned char *bytes = contents (connector->output, record);
  for (size_t at = 0; at + sizeof (struct claim) <= record->sh_size;)
    {
      struct claim *claim = (struct claim *)(bytes + at);
      const struct plt_entry *entry
          = entry_of_stub (connector, claim->address);
      if (entry && !claim->size)
        {
          claim->address = entry->address;
          claim->size = entry_size (entry);
        }
      at += claim->length ? claim->length : record->sh_size;
    }
}

static void
move_names (const struct connector *connector)
{
  const struct output *output = connector->output;
  FOR_EACH_SECTION (section, output)
  if (!contents (output, section))
    continue;
  else if (section->sh_type == SHT_SYMTAB)
    move_symbols (connector, section);
  else if (!strcmp (string_at (output, output->names, section->sh_name),
                    RECORD_SECTION))
    move_claims (connector, section);
}

static void
fill_with_traps (const struct output *output, struct stretch code)
{
  memset (bytes_at (output, code.address, code.size), TRAP, code.size);
}

void
remove_plt (const struct output *output, const struct plt *plt)
{
  for (size_t i = 0; i < plt->code_count; i++)
    fill_with_traps (output, plt->code[i]);
}

const char *
connect_stubs (const struct output *output, const struct plt *planned,
               const struct policy *policy)
{
  struct connector connector
      = { output, .stub_size = form_for (policy)->size };
  const struct plt *plt = &connector.plt;
  size_t stubs_size = planned->count * connector.stub_size;
  struct stretch ours = find_stubs (output, stubs_size + lazy_size (planned));
  connector.ours = ours;
  if (!ours.size)
    return join ("the link discards the section ", section_for (planned));
  if (!read_plt (&connector.plt, output, ours) || !plts_match (planned, plt))
    return "a second run of the linker made other stubs than the first";

  remove_plt (output, plt);
  fill_with_traps (
      output,
      (struct stretch){ ours.address + ours.size - MARK_SIZE, MARK_SIZE });
  for (size_t i = 0; i < plt->count; i++)
    connect_entry (&connector, &plt->entries[i],
                   ours.address + i * connector.stub_size);
  if (lazy_size (plt))
    connect_lazy_binding (&connector, ours.address + stubs_size);
  move_names (&connector);
  return connector.is_out_of_reach
             ? "the stubs cannot reach the PLT or the GOT"
             : NULL;
}
