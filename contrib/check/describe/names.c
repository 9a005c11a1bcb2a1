/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Demangles symbols, and names code that has none.  */

#include "describe/names.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

/* Or libiberty declares it again, in conflict with the C library.  */
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>

/* Substitutions can make a short name expand without bound.  */
#define LONGEST_NAME 65536

typedef struct
{
  VECTOR (char) text;
  jmp_buf too_long;
} Demangling;

static void
append_piece (const char *piece, size_t length, void *context)
{
  Demangling *demangling = context;
  if (demangling->text.count + length > LONGEST_NAME)
    longjmp (demangling->too_long, 1);
  for (size_t i = 0; i < length; i++)
    PUSH (demangling->text, piece[i]);
}

static bool
try_demangling (Demangling *demangling, const char *name, int options)
{
  if (setjmp (demangling->too_long))
    return false;
  return cplus_demangle_v3_callback (name, options, append_piece, demangling);
}

char *
demangle (const char *name, bool with_parameters)
{
  Demangling demangling = { .text = { 0 } };
  if (try_demangling (&demangling, name,
                      with_parameters ? DMGL_PARAMS | DMGL_ANSI : 0))
    {
      PUSH (demangling.text, '\0');
      return demangling.text.items;
    }
  free (demangling.text.items);
  return format_string ("%s", name);
}

/* Start-up code keeps its usual names in a stripped file, so that one
   allowlist serves before and after.  */
static const char *
own_name (const Program *program, const Function *function)
{
  const Section *section = function->section;
  if (function->symbol)
    return function->symbol->name;
  if (function->address == program->image.entry && !function->claim)
    return "_start";
  if (function->address != section->address)
    return NULL;
  if (strcmp (section->name, ".init") == 0)
    return "_init";
  return strcmp (section->name, ".fini") == 0 ? "_fini" : NULL;
}

static char *
name_by_offset (const char *base, uint64_t offset)
{
  char *name = demangle (base, true);
  if (!offset)
    return name;
  char *longer = format_string ("%s+0x%" PRIx64, name, offset);
  free (name);
  return longer;
}

char *
function_name (const Program *program, const Function *function)
{
  if (own_name (program, function))
    return demangle (own_name (program, function), true);

  /* A plain label will do, even after padding.  */
  const Image *image = &program->image;
  size_t count = COUNT_UP_TO (image->symbols, function->address - 1);
  if (count < image->symbols.count
      && image->symbols.items[count].address < function->end)
    return demangle (image->symbols.items[count].name, true);

  const Section *section = function->section;
  const Function *before = function - (function->address > section->address);
  if (!function->is_declared && own_name (program, before))
    return name_by_offset (own_name (program, before),
                           function->address - before->address);
  return name_by_offset (section->name, function->address - section->address);
}

char *
site_name (const Program *program, uint64_t address)
{
  const Image *image = &program->image;
  size_t count = COUNT_UP_TO (image->symbols, address);
  if (count && image->symbols.items[count - 1].address == address)
    return demangle (image->symbols.items[count - 1].name, true);
  const Function *function = function_at (program, address);
  char *base = function_name (program, function);
  char *name = name_by_offset (base, address - function->address);
  free (base);
  return name;
}

uint64_t
end_of_code (const Program *program, const Function *function)
{
  uint64_t end = function->end;
  while (function->section->is_code && end > function->address
         && program->byte_kinds[byte_index (function, end - 1)]
                == BYTE_PADDING)
    end--;
  return end;
}
