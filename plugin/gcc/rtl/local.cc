/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC's call graph knows most ways into a function.  This adds those that it
   leaves out: the text of an asm, a second declaration of the same symbol, the
   symbol for the start of a section, and whatever replaces or hooks a function
   when the program runs.  */

#include "gcc/rtl/local.h"

#include "gimple.h"
#include "gimple-iterator.h"

#include "gcc/settings.h"

/* An attribute goes along with clones and into LTO objects.  No source can
   spell this one.  */
static const char named_in_asm[] = "seses named in asm";

static void
note_name (const char *start, size_t length)
{
  char *name = copy_text (start, length);
  tree identifier = maybe_get_identifier (name);
  free (name);
  cgraph_node *node
      = identifier ? cgraph_node::get_for_asmname (identifier) : NULL;
  if (node && node->definition
      && !lookup_attribute (named_in_asm, DECL_ATTRIBUTES (node->decl)))
    DECL_ATTRIBUTES (node->decl)
        = tree_cons (get_identifier (named_in_asm), NULL_TREE,
                     DECL_ATTRIBUTES (node->decl));
}

static void
note_names (const char *text)
{
  while (*text)
    {
      size_t length = 0;
      while (ISIDNUM (text[length]) || text[length] == '.'
             || (text[length] & 0x80) || (length && text[length] == '$'))
        length++;
      if (length)
        note_name (text, length);
      text += length ? length : 1;
    }
}

static void
note_names_in_body (function *body)
{
  basic_block block;
  FOR_EACH_BB_FN (block, body)
    for (gimple_stmt_iterator at = gsi_start_bb (block); !gsi_end_p (at);
         gsi_next (&at))
      if (gasm *statement = dyn_cast<gasm *> (gsi_stmt (at)))
        note_names (gimple_asm_string (statement));
}

static void
note_all_names (void *, void *)
{
  if (in_lto_p)
    return;
  for (asm_node *node = symtab->first_asm_symbol (); node;
       node = next_toplevel_asm (node))
    note_names (toplevel_asm_text (node));
  for (cgraph_node *node = symtab->first_function_with_gimple_body (); node;
       node = symtab->next_function_with_gimple_body (node))
    if (function *body = DECL_STRUCT_FUNCTION (node->decl))
      if (body->cfg)
        note_names_in_body (body);
}

void
watch_names_in_asm (const char *plugin_name)
{
  register_callback (plugin_name, PLUGIN_ALL_IPA_PASSES_START, note_all_names,
                     NULL);
}

static bool
has_namesake (cgraph_node *node)
{
  for (symtab_node *other
       = symtab_node::get_for_asmname (DECL_ASSEMBLER_NAME (node->decl));
       other; other = other->next_sharing_asm_name)
    if (other->decl != node->decl)
      return true;
  return false;
}

static bool
is_alike (tree function, tree other)
{
  const policy one = policy_of (function), two = policy_of (other);
  return one.mode.base == two.mode.base && one.cfi == two.cfi;
}

/* Such a function cannot put a poison in %r11 for its callees.  */
static bool
must_keep_all_registers (tree function)
{
  tree attributes = TYPE_ATTRIBUTES (TREE_TYPE (function));
  return lookup_attribute ("no_caller_saved_registers", attributes)
         || lookup_attribute ("interrupt", attributes);
}

/* A thunk is printed as text.  */
static bool
has_only_like_callers (cgraph_node *node)
{
  for (cgraph_edge *call = node->callers; call; call = call->next_caller)
    {
      cgraph_node *caller
          = call->caller->inlined_to ? call->caller->inlined_to : call->caller;
      if (caller->thunk || caller->in_other_partition
          || must_keep_all_registers (caller->decl)
          || !is_alike (caller->decl, node->decl))
        return false;
    }
  return is_alike (current_function_decl, node->decl);
}

/* -fipa-ra is off wherever GCC knows that a function may be replaced.  */
static bool
may_be_hooked (tree decl)
{
  for (const char *name : { "noipa", "patchable_function_entry", "naked",
                            "ms_hook_prologue", "section", named_in_asm })
    if (lookup_attribute (name, DECL_ATTRIBUTES (decl)))
      return true;
  return !opt_for_fn (decl, flag_ipa_ra) || flag_patchable_function_entry
         || profile_flag || policy_of (decl).is_kernel;
}

bool
is_local_function (cgraph_node *node)
{
  tree decl = node->decl;
  return node->local && node->only_called_directly_p () && !TREE_PUBLIC (decl)
         && !node->has_aliases_p () && !node->used_from_other_partition
         && !may_be_hooked (decl) && !flag_force_indirect_call
         && !has_large_code_model () && !has_namesake (node)
         && has_only_like_callers (node);
}
