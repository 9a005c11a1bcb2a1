/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC calls the hooks here at the start of the file, at the end of each
   function and at the end of all code.  The filter calls back with the gaps
   that it finds, which become diagnostics and rows of the report.  */

#include "gcc/output/hooks.h"

#include "gcc/gaps/assembler.h"
#include "gcc/gaps/diagnostic.h"
#include "gcc/output/report.h"
#include "gcc/output/stream.h"
#include "gcc/output/toplevel_asm.h"
#include "gcc/output/trailer.h"
#include "gcc/settings.h"
#include "gcc/output/store_bypass.h"

static void (*target_file_start) ();
static void (*target_function_epilogue) (FILE *);
static void (*target_code_end) ();

static void
start_file ()
{
  fputs (HARDENED_MARK "\n", asm_out_file);
  target_file_start ();
}

static void
end_function (FILE *file)
{
  target_function_epilogue (file);
  if (end_filtered_function (file))
    {
      const function_plan &plan = finish_plan ();
      add_symbol_row (current_function_decl, plan);
      note_store_bypass_need (current_function_decl, plan.claim.policy);
    }
  else
    error ("seses: the code of %qD bypassed the hardening filter; another "
           "plugin may have replaced the assembly stream",
           current_function_decl);
}

/* Only data follows the last code, and debug information is long, so the
   filter gives way to a quicker check.  */
static void
end_code ()
{
  print_store_bypass_code ();
  expect_shared_thunks ();
  target_code_end ();
  start_trailer ();
}

void
hook_output ()
{
  target_file_start = targetm.asm_out.file_start;
  target_function_epilogue = targetm.asm_out.function_epilogue;
  target_code_end = targetm.asm_out.code_end;
  targetm.asm_out.file_start = start_file;
  targetm.asm_out.function_epilogue = end_function;
  targetm.asm_out.code_end = end_code;
}

static void
report_function_gap (gap_kind kind, uint64_t origin, const char *statement)
{
  report_gap (kind, origin, statement,
              settings_of (current_function_decl).gaps);
}

/* A variable in an executable section may be code written as bytes.  */
static bool
report_executable_variable (record_claim *claim)
{
  tree decl = last_assemble_variable_decl;
  unit_settings settings = settings_of (decl);
  if (!decl || !is_promising (&settings.policy))
    return false;
  function_plan plan = {};
  plan.claim.policy = settings.policy;
  plan.tally.gaps = 1;
  add_symbol_row (decl, plan);
  report_gap (GAP_ENCODED_BYTES, DECL_SOURCE_LOCATION (decl), NULL,
              settings.gaps);
  *claim = plan.claim;
  return true;
}

static void
allow_deferral_of_asm (fragment *fragment, uint64_t origin, bool is_toplevel)
{
  if (is_toplevel)
    allow_toplevel_deferral (fragment, origin);
  else
    allow_deferral (fragment, settings_of (current_function_decl).gaps);
}

void
start_filtering ()
{
  static const filter_host host = {
    current_plan,     report_function_gap,        report_toplevel_gap,
    add_toplevel_row, report_executable_variable, allow_deferral_of_asm
  };

  /* The whole-program analysis of LTO writes no assembly.  */
  if (asm_out_file)
    start_filtered_stream (&host);
}
