/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC runs seses-ld in place of collect2, as link.specs tells it to.  It links
   as GCC would have, but with hardened start files and helpers.  If the result
   has a PLT, it links once more with a hardened stub for each entry, and leads
   the entries there.  */

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/process.h"
#include "driver/support.h"
#include "link/command.h"
#include "link/lto-wrapper.h"
#include "link/stubs.h"
#include "link/system.h"

/* A file whose stubs are not hardened yet, which an error must not leave.  */
static const char *unfinished;

static void
remove_unfinished (void)
{
  if (unfinished)
    unlink (unfinished);
}

/* collect2 goes by the variable, and the linker's plugin by the option.  */
static void
intercept_lto_wrapper (struct words *arguments)
{
  const char *wrapper = getenv ("COLLECT_LTO_WRAPPER");
  if (!wrapper)
    return;
  const char *ours = installed_file ("seses-lto-wrapper");
  for (size_t i = 0; i < arguments->count; i++)
    if (!strcmp (arguments->at[i], join ("-plugin-opt=", wrapper)))
      arguments->at[i] = join ("-plugin-opt=", ours);
  setenv (WRAPPER_VARIABLE, wrapper, true);
  setenv (STORE_VARIABLE, path_of_file (memory_file ()), true);
  setenv ("COLLECT_LTO_WRAPPER", ours, true);
}

/* A run for --version writes nothing, and an old file may have the name.  */
static bool
was_written (const char *path, const struct stat *old)
{
  struct stat new;
  return stat (path, &new) == 0 && S_ISREG (new.st_mode)
         && (new.st_ino != old->st_ino
             || new.st_ctim.tv_sec != old->st_ctim.tv_sec
             || new.st_ctim.tv_nsec != old->st_ctim.tv_nsec);
}

/* Return the path of the object.  */
static char *
assemble_stubs (const struct plt *plt, const struct policy *policy)
{
  struct text_buffer text = { 0 };
  print_stubs (plt, policy, &text);
  int source = memory_file ();
  write_all (source, text.bytes, text.length);
  char *object = path_of_file (memory_file ());
  char *command[]
      = { COMPILER, "-m64", "-c", "-xassembler", path_of_file (source),
          "-o",     object, NULL };

  /* GCC would take the link's folders for the user's, and so run seses-as.  */
  char *folders = join (getenv ("COMPILER_PATH"), "");
  unsetenv ("COMPILER_PATH");
  if (run_program (command, STDERR_FILENO, STDERR_FILENO) != EXIT_SUCCESS)
    fail ("cannot assemble the stubs");
  setenv ("COMPILER_PATH", folders, true);
  return object;
}

/* The stubs come first, since the start files end some tables.  The first run
   has given the warnings, and the dependencies that a build tool can find.  */
static const char *
link_with_stubs (const struct link_command *command, const struct plt *plt,
                 int out)
{
  const struct policy *policy = &command->options.policy;
  struct words linker = { 0 };
  add_word (&linker, assemble_stubs (plt, policy));
  add_word (&linker, "--undefined=" STUBS_SYMBOL);
  add_words (&linker, &command->arguments);
  if (command->writes_dependencies)
    add_word (&linker,
              join ("--dependency-file=", path_of_file (memory_file ())));

  int errors = memory_file ();
  struct output output;
  if (run_linker (command, &linker, out, errors) != EXIT_SUCCESS
      || !open_output (&output, command->output))
    {
      if (command->options.gaps != GAPS_IGNORE)
        copy_file (errors, STDERR_FILENO);
      return "the link fails once the stubs are added";
    }
  const char *obstacle = connect_stubs (&output, plt, policy);
  close_output (&output);
  return obstacle;
}

static void
report_gap (const struct link_command *command, const char *obstacle)
{
#define MESSAGE "seses: gap: the PLT of '%s' is not hardened: %s"
  enum gap_action action = command->options.gaps;
  if (action == GAPS_ERROR)
    fail (MESSAGE, command->output, obstacle);
  if (action != GAPS_IGNORE)
    fprintf (stderr, "seses-ld: %s: " MESSAGE "\n",
             action == GAPS_NOTE ? "note" : "warning", command->output,
             obstacle);
}

/* OUT has what the linker printed, such as a map.  Return the file that has
   the same for the final output.  */
static int
harden_plt (const struct link_command *command, int out)
{
  struct output output;
  struct plt plt;
  if (!open_output (&output, command->output))
    return out;
  bool is_known = read_plt (&plt, &output, (struct stretch){ 0 });
  if (is_known && !plt.count)
    remove_plt (&output, &plt);
  close_output (&output);
  if (!is_known)
    report_gap (command, "the linker gave it a form that is not known");
  if (!is_known || !plt.count)
    return out;

  int second_out = memory_file ();
  const char *obstacle = link_with_stubs (command, &plt, second_out);
  if (!obstacle)
    return second_out;
  report_gap (command, obstacle);
  if (run_linker (command, &command->arguments, second_out, second_out)
      != EXIT_SUCCESS)
    fail ("cannot link '%s' again", command->output);
  return out;
}

int
main (int argc, char **argv)
{
  struct link_command command;
  read_link_command (&command, argv + (argc > 0));
  const struct policy *policy = &command.options.policy;
  if (!is_promising (policy) || policy->is_kernel)
    return run_linker (&command, &command.arguments, STDOUT_FILENO,
                       STDERR_FILENO);

  command.arguments = with_hardened_copies (&command.arguments, policy);
  intercept_lto_wrapper (&command.arguments);

  /* While the old file is open, a new one cannot get its number.  */
  struct stat old = { 0 };
  int old_file = open (command.output, O_PATH | O_CLOEXEC);
  fstat (old_file, &old);
  int out = memory_file ();
  int status = run_linker (&command, &command.arguments, out, STDERR_FILENO);
  if (status == EXIT_SUCCESS && was_written (command.output, &old))
    {
      unfinished = command.output;
      atexit (remove_unfinished);
      out = harden_plt (&command, out);
      unfinished = NULL;
    }
  close (old_file);
  copy_file (out, STDOUT_FILENO);
  return status;
}
