/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A function is inlined only into one whose policy covers its own.  GCC makes
   it an error to refuse an always_inline function, so that one is let in, and
   the caller takes on its mode when the body is really copied.  */

#include "gcc/inlining.h"

#include "gcc/attributes.h"
#include "gcc/settings.h"

static bool (*target_can_inline) (tree, tree);

bool
policy_covers (const policy &outer, const policy &inner)
{
  return mode_covers (outer.mode, inner.mode) && (outer.cfi || !inner.cfi)
         && (inner.mask || !outer.mask)
         && (outer.has_safe_arguments || !inner.has_safe_arguments)
         && (outer.is_kernel || !inner.is_kernel)
         && (outer.is_freestanding || !inner.is_freestanding)
         && (inner.allows_store_bypass || !outer.allows_store_bypass);
}

static bool
can_inline (tree caller, tree callee)
{
  return target_can_inline (caller, callee)
         && (policy_covers (policy_of (caller), policy_of (callee))
             || lookup_attribute ("always_inline", DECL_ATTRIBUTES (callee)));
}

/* An intrinsic is part of whichever function uses it.  */
static bool
has_own_mode (tree function)
{
  return !DECL_IN_SYSTEM_HEADER (function) || has_mode_attribute (function);
}

/* GCC has no event for inlining.  But each inlined call has a node of its own
   in the call graph, which is removed right after the body has been copied
   into the current function.  When dead code is removed instead, `inlined_to'
   may have been freed already, so it is only compared.  */
static void
raise_mode_of_caller (cgraph_node *removed, void *)
{
  tree caller = current_function_decl;
  if (!caller || !removed->inlined_to
      || removed->inlined_to != cgraph_node::get (caller)
      || !has_own_mode (removed->decl))
    return;
  hardening_mode outer = policy_of (caller).mode;
  hardening_mode inner = policy_of (removed->decl).mode;
  if (!mode_covers (outer, inner))
    add_mode_attribute (caller, covering_mode (outer, inner));
}

/* Not earlier, since a precompiled header replaces the symbol table.  */
static void
watch_inlined_calls (void *, void *)
{
  symtab->add_cgraph_removal_hook (raise_mode_of_caller, NULL);
}

void
guard_inlining (const char *plugin_name)
{
  target_can_inline = targetm.target_option.can_inline_p;
  targetm.target_option.can_inline_p = can_inline;
  register_callback (plugin_name, PLUGIN_ALL_IPA_PASSES_START,
                     watch_inlined_calls, NULL);
}
