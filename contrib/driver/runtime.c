/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Checks that a runtime suits the command, and points GCC at it.  The rest is
   in the runtime's own specs file, which is one of contrib/runtime.  */

#include "driver/runtime.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "driver/response.h"
#include "driver/support.h"

/* What the file `manifest' says.  doc/runtime.md has its format.  */
struct manifest
{
  struct seses_options options;
  const char *gcc;
  const char *prefix; /* The place that it is bound to, or null.  */
  bool is_glibc;
  bool has_version; /* Only seses 1.1.0 wrote none.  */
  bool has_mode;
  bool has_cxx;
};

static void
read_line (struct manifest *manifest, const char *line, const char *folder)
{
  const char *setting = after (line, "argument=");
  struct text_buffer error = { 0 };
  if (setting && !apply_setting (&manifest->options, setting, &error))
    fail ("the runtime '%s' is not for this version of seses: %s", folder,
          buffer_text (&error));
  manifest->has_mode |= after (line, "argument=mode=") != NULL;
  manifest->has_version |= after (line, "seses=") != NULL;
  manifest->has_cxx |= after (line, "languages=") && strstr (line, "c++");
  manifest->is_glibc |= !strcmp (line, "libc=glibc");
  if (after (line, "prefix="))
    manifest->prefix = after (line, "prefix=");
  if (after (line, "gcc="))
    manifest->gcc = after (line, "gcc=");
}

static struct manifest
read_manifest (const char *folder)
{
  struct manifest manifest = { .options = default_options () };
  size_t size;
  char *text = read_regular_file (join (folder, "/manifest"), &size);
  for (const char *line; (line = strsep (&text, "\r\n"));)
    read_line (&manifest, line, folder);
  if (!manifest.gcc || !manifest.has_mode)
    fail ("'%s' is not a runtime; build one with seses-runtime", folder);
  return manifest;
}

static void
describe (const struct policy *policy, struct text_buffer *out)
{
  buffer_puts (out, "mode=");
  print_mode (policy->mode, out);
  buffer_puts (out, policy->cfi ? "" : ", cfi=off");
  buffer_puts (out, policy->mask ? "" : ", mask=off");
}

/* Masks rest on an assumption, which a program may decline.  */
static bool
policy_covers (const struct policy *outer, const struct policy *inner)
{
  bool has_masks
      = outer->mask && rules_of (outer->mode.base)->guards & GUARD_MASK;
  return mode_covers (outer->mode, inner->mode) && (outer->cfi || !inner->cfi)
         && (inner->mask || !has_masks);
}

/* Why a runtime that is strong enough cannot call code that keeps a poison, as
   it does main and each callback; or null if it can.  */
static const char *
obstacle_to_poison (const struct manifest *manifest)
{
  if (!manifest->has_version)
    return "was built by seses 1.1.0, and so does not hand over to";
  if (manifest->options.policy.mode.base == LEVEL_LVI)
    return "counts on fenced returns, which are lacking in";
  return NULL;
}

static void
check_strength (const struct manifest *manifest, const struct command *command)
{
  const struct policy *theirs = &manifest->options.policy;
  const struct policy *ours = &command->options.policy;
  bool is_covered = policy_covers (theirs, ours);
  const char *obstacle = is_poison_level (ours->mode.base)
                             ? obstacle_to_poison (manifest)
                             : NULL;
  if (is_covered && !obstacle)
    return;
  struct text_buffer built = { 0 }, wanted = { 0 };
  describe (theirs, &built);
  describe (ours, &wanted);
  if (is_covered)
    fail ("the runtime '%s' (%s) %s the code of this command (%s); give the "
          "runtime's mode, or build a runtime in this one with seses-runtime",
          command->runtime, buffer_text (&built), obstacle,
          buffer_text (&wanted));
  fail ("the runtime '%s' (%s) is weaker than this command (%s); give the "
        "runtime's settings as --seses-KEY=VALUE, or build a stronger one "
        "with seses-runtime",
        command->runtime, buffer_text (&built), buffer_text (&wanted));
}

static void
check_requests (const struct manifest *manifest, const struct command *command)
{
  unsigned requests = command->requests;
  if (requests & (ASKS_I386 | ASKS_X32))
    fail ("the runtime is for x86-64 alone; drop -m16, -m32 or -mx32");
  if (requests & ASKS_SHARED && !(requests & ASKS_NO_LINK)
      && !manifest->is_glibc)
    fail ("the runtime is static, and cannot serve -shared; build a static "
          "library, as with configure's --disable-shared, or a runtime with "
          "--libc=glibc");
  if (requests & ASKS_SYSROOT)
    fail ("--seses-runtime names a sysroot already; drop --sysroot");
}

/* glibc finds its modules by a path that it was built with.  */
static void
check_place (const struct manifest *manifest, const char *folder)
{
  char *home = manifest->prefix ? realpath (manifest->prefix, NULL) : NULL;
  if (manifest->prefix && (!home || strcmp (home, folder)))
    fail ("the runtime '%s' works only in '%s'; put it there, or build one "
          "for this place with seses-runtime",
          folder, manifest->prefix);
  free (home);
}

/* Whether the linker gets a word that holds PART.  */
static bool
tells_linker (const struct command *command, const char *part)
{
  for (size_t i = 0; i < command->for_linker.count; i++)
    {
      const char *word = command->for_linker.at[i];
      char *text = read_response_file (word);
      bool has_part = strstr (text ? text : word, part) != NULL;
      free (text);
      if (has_part)
        return true;
    }
  return false;
}

/* A static PIE relocates itself, with code that only GCC's -static-pie links
   in.  Before musl 1.2.4 that code skips packed relocations, and no version
   reads Android's.  Packing only saves space, so it is taken back.  */
static void
keep_relocations_working (struct command *command)
{
  unsigned requests = command->requests;
  if (requests & ASKS_NO_LINK || command->lacks_value)
    return;
  if (requests & ASKS_STATIC && requests & ASKS_STATIC_PIE)
    fail ("-static with -static-pie makes a program that does not relocate "
          "itself; give one of them");
  bool is_pie = requests & ASKS_STATIC_PIE
                || (requests & ASKS_PIE && !(requests & ASKS_STATIC));
  for (size_t i = 0; i < command->for_linker.count && !is_pie; i++)
    if (is_among (command->for_linker.at[i],
                  "-pie --pie -pic-executable --pic-executable"))
      fail ("the linker's %s makes a program that does not relocate itself; "
            "give GCC -static-pie",
            command->for_linker.at[i]);
  if (is_pie && tells_linker (command, "pack-relative-relocs"))
    add_word (&command->for_gcc, "-Wl,-z,nopack-relative-relocs");
  if (is_pie && tells_linker (command, "-pack-dyn-relocs"))
    add_word (&command->for_gcc, "-Wl,--pack-dyn-relocs=none");
}

struct policy
add_runtime_flags (struct words *flags, struct command *command, bool is_cxx)
{
  /* Build systems keep the paths that GCC prints, and use them elsewhere.  */
  char *folder = realpath (command->runtime, NULL);
  if (!folder)
    fail ("cannot open the runtime '%s': %s", command->runtime,
          strerror (errno));

  struct manifest manifest = read_manifest (command->runtime);
  if (atoi (manifest.gcc) != GCC_MAJOR)
    fail ("the runtime '%s' is for GCC %s, and this is GCC %d; build it again",
          command->runtime, manifest.gcc, GCC_MAJOR);
  if (is_cxx && !manifest.has_cxx)
    fail ("the runtime '%s' has no C++; build one without --languages=c",
          command->runtime);
  if (is_poison_level (manifest.options.policy.mode.base)
      && !manifest.has_version)
    fail ("the runtime '%s' was built by seses 1.1.0, whose slh and "
          "slh-strong were not sound; remove it, and build it again with "
          "seses-runtime",
          command->runtime);
  check_strength (&manifest, command);
  check_requests (&manifest, command);
  check_place (&manifest, folder);
  if (!manifest.is_glibc)
    {
      keep_relocations_working (command);

      /* It comes first, and so its headers come before musl's.  */
      add_word (flags,
                join ("-specs=", installed_file ("support/fortify.specs")));
    }
  add_word (flags, join ("--sysroot=", folder));
  add_word (flags, join ("-B", join (folder, "/lib/")));
  add_word (flags, join ("-specs=", join (folder, "/lib/runtime.specs")));
  free (folder);
  return manifest.options.policy;
}
