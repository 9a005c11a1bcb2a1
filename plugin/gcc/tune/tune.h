/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Steers GCC towards code that needs fewer fences.  Nothing here bears on the
   guarantee: placement comes later, on whatever code results.  */

#ifndef SESES_GCC_TUNE_TUNE_H
#define SESES_GCC_TUNE_TUNE_H

#include "gcc/compat.h"

void register_tuning (const char *plugin_name);

/* Whether FUNCTION is tuned at all.  */
bool is_tuned (tree function);

/* Whether it is tuned for a mode whose fences depend on where a value came
   from.  In `full' they do not, so most tuning would only add code.  */
bool is_tuned_for_dataflow (tree function);

/* Whether it is tuned for a mode that has masks where others have fences.  */
bool is_tuned_for_poison (tree function);

/* Whether the current function is tuned for dataflow, and not cold.  */
bool tunes_function ();

/* Each file of this folder adds its passes.  */
void register_condition_pass (const char *plugin_name);
void register_inlining_pass (const char *plugin_name);
void register_select_passes (const char *plugin_name);
void register_loop_passes (const char *plugin_name);
void register_if_conversion_pass (const char *plugin_name);
void register_spill_cost_passes (const char *plugin_name);
void register_compare_pass (const char *plugin_name);
void register_widening_pass (const char *plugin_name);

/* Insert PASS after or before the first run of GCC's pass REFERENCE.  */
void insert_pass (const char *plugin_name, opt_pass *pass,
                  pass_positioning_ops position, const char *reference);

/* A GIMPLE pass that calls RUN if APPLIES.  RUN returns TODO flags.  */
opt_pass *new_gimple_pass (const char *name, bool (*applies) (),
                           unsigned (*run) ());

#endif
