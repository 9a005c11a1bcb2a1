/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Checks the attribute seses ("MODE"), and works out a function's mode from
   its declarations and from the function around it.  */

#include "gcc/attributes.h"

#include "gcc/options.h"

static const char mode_attribute[] = "seses";
static const char known_gap_attribute[] = "seses_known_gap";

void
add_string_attribute (tree decl, const char *name, const char *value)
{
  tree string = build_string (strlen (value) + 1, value);
  DECL_ATTRIBUTES (decl)
      = tree_cons (get_identifier (name), build_tree_list (NULL_TREE, string),
                   DECL_ATTRIBUTES (decl));
}

/* The C++ front end checks the attributes of a template only when it is
   instantiated.  Until then the argument may be anything, and reads as "".  */
const char *
string_of_attribute (tree attribute)
{
  tree arguments = TREE_VALUE (attribute);
  return arguments && TREE_CODE (TREE_VALUE (arguments)) == STRING_CST
             ? TREE_STRING_POINTER (TREE_VALUE (arguments))
             : "";
}

bool
has_mode_attribute (tree function)
{
  return lookup_attribute (mode_attribute, DECL_ATTRIBUTES (function));
}

void
add_mode_attribute (tree function, hardening_mode mode)
{
  text_buffer text = {};
  print_mode (mode, &text);
  add_string_attribute (function, mode_attribute, buffer_text (&text));
  buffer_free (&text);
}

/* The mode that ATTRIBUTE names.  In a template that has not been checked yet
   it may name none, and then the default mode stands in.  */
static hardening_mode
mode_named_by (tree attribute)
{
  hardening_mode mode = default_options ().policy.mode;
  text_buffer problem = {};
  if (!parse_mode (string_of_attribute (attribute), &mode, &problem)
      && in_lto_p)
    fatal_error (UNKNOWN_LOCATION,
                 "seses: an LTO object needs a newer plugin: %s",
                 buffer_text (&problem));
  buffer_free (&problem);
  return mode;
}

hardening_mode
mode_of (tree decl, hardening_mode unit_mode)
{
  tree at = lookup_attribute (mode_attribute, DECL_ATTRIBUTES (decl));
  if (!at)
    {
      /* A lambda or nested function is part of the function around it.  */
      tree outer = decl_function_context (decl);
      return outer ? covering_mode (unit_mode, mode_of (outer, unit_mode))
                   : unit_mode;
    }

  /* Declarations that disagree get a mode that covers them all.  */
  hardening_mode mode = mode_named_by (at);
  while ((at = lookup_attribute (mode_attribute, TREE_CHAIN (at))))
    mode = covering_mode (mode, mode_named_by (at));
  return mode;
}

void
make_inherited_mode_explicit (tree function)
{
  hardening_mode unit_mode = arguments ().policy.mode;
  hardening_mode mode = mode_of (function, unit_mode);
  if (!mode_covers (unit_mode, mode) && !has_mode_attribute (function))
    add_mode_attribute (function, mode);
}

static bool
is_valid_mode_attribute (tree node, tree name, tree argument)
{
  if (TREE_CODE (node) != FUNCTION_DECL)
    {
      error ("%qE attribute applies only to functions", name);
      return false;
    }
  if (TREE_CODE (argument) != STRING_CST)
    {
      error ("%qE attribute needs a mode in quotes, as in %<seses(\"flow\")%>",
             name);
      return false;
    }
  hardening_mode mode;
  text_buffer problem = {};
  const policy &unit = arguments ().policy;
  bool is_valid = parse_mode (TREE_STRING_POINTER (argument), &mode, &problem);
  if (!is_valid)
    error ("seses: %s", buffer_text (&problem));
  else if (unit.is_kernel && !unit.is_in_poison_kernel
           && is_poison_level (mode.base))
    {
      error ("seses: a kernel that is built with fences hands no poison to a "
             "function in mode %qs; build all of the kernel in that mode",
             TREE_STRING_POINTER (argument));
      is_valid = false;
    }
  buffer_free (&problem);
  return is_valid;
}

static tree
handle_mode_attribute (tree *node, tree name, tree operands, int,
                       bool *no_add_attrs)
{
  TREE_VALUE (operands)
      = tree_strip_any_location_wrapper (TREE_VALUE (operands));
  *no_add_attrs
      = !is_valid_mode_attribute (*node, name, TREE_VALUE (operands));
  /* With mode=none and cfi=off, nothing has needed this so far.  */
  if (!hardens (arguments ().policy))
    restrict_code_generation ();
  return NULL_TREE;
}

/* A gap is reported where it is printed, so the code has to stay in its
 * function. */
static tree
handle_known_gap_attribute (tree *node, tree name, tree, int,
                            bool *no_add_attrs)
{
  if (TREE_CODE (*node) == FUNCTION_DECL)
    DECL_UNINLINABLE (*node)
        |= !lookup_attribute ("always_inline", DECL_ATTRIBUTES (*node));
  else if (!VAR_P (*node))
    {
      error ("%qE attribute applies only to functions and variables", name);
      *no_add_attrs = true;
    }
  return NULL_TREE;
}

bool
has_known_gap (tree decl)
{
  return lookup_attribute (known_gap_attribute, DECL_ATTRIBUTES (decl));
}

void
register_attributes_of_settings ()
{
  static const attribute_spec spec
      = { mode_attribute,        1,   1, true, false, false, false,
          handle_mode_attribute, NULL };
  static const attribute_spec known_gap_spec
      = { known_gap_attribute,        0,   0, true, false, false, false,
          handle_known_gap_attribute, NULL };
  register_attribute (&spec);
  register_attribute (&known_gap_spec);
}
