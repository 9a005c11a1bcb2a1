/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The plugin alone has no say in the link, so the code of store_bypass.s goes
   into the object.  That happens as the object's code is printed, which under
   LTO is at the link.  */

#include "gcc/output/store_bypass.h"

#include "gcc/output/toplevel_asm.h"

static const char code[] = ""
#include "plugin/gcc/output/store_bypass.inc"
    ;

/* This runs before the constructors of shared libraries, which may start
   threads.  Only a program may have it.  */
static const char early_entry[]
    = "\t.pushsection .preinit_array, \"aw\", @preinit_array\n"
      "\t.balign\t8\n"
      "\t.quad\t__seses_store_bypass_early\n"
      "\t.popsection\n";

static bool is_needed, is_in_program;

void
note_store_bypass_need (tree function, const policy &policy)
{
  is_needed |= disables_store_bypass (&policy);
  is_in_program |= !flag_shlib && TREE_PUBLIC (function)
                   && id_equal (DECL_ASSEMBLER_NAME (function), "main");
}

void
print_store_bypass_code ()
{
  if (!is_needed || seen_error ())
    return;
  bool is_intel = ASSEMBLER_DIALECT == ASM_INTEL;
  char *text = concat (is_intel ? "\t.att_syntax prefix\n" : "", code,
                       is_in_program ? early_entry : "",
                       is_intel ? "\t.intel_syntax noprefix\n" : "", NULL);

  /* It runs while store bypass is still enabled, and the copy that the linker
     keeps serves every object.  So it is in `full'.  */
  print_own_asm (text, default_options ().policy);
  free (text);
}
