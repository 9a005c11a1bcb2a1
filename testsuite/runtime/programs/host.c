/* What only a dynamic glibc has.  Prints one line for each part that works.  It
   takes the module to load, and the folder that all libraries must be in.  */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <iconv.h>
#include <link.h>
#include <locale.h>
#include <nss.h>
#include <pthread.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define TRY(part) printf ("%s %s\n", #part, part () ? "works" : "FAILS")

static const char *module, *folder;

int from_host (int n) { return 10 * n; }

static int
modules (void)
{
  void *handle = dlopen (module, RTLD_LAZY);
  int (*compute) (const char *) = handle ? dlsym (handle, "compute") : NULL;
  return compute && compute ("2") == 161 && compute ("4") == 42;
}

/* The service `compat' is a module, where `files' is built in.  */
static int
users (void)
{
  __nss_configure_lookup ("passwd", "compat");
  const struct passwd *user = getpwuid (0);
  return user && !strcmp (user->pw_name, "root");
}

static int
character_sets (void)
{
  char from[] = "\xe6\x97\xa5", to[4] = "", *in = from, *out = to;
  size_t left = 3, room = 3;
  iconv_t converter = iconv_open ("EUC-JP", "UTF-8");
  return converter != (iconv_t)-1 && !iconv (converter, &in, &left, &out, &room)
	 && !strcmp (to, "\xc6\xfc") && setlocale (LC_ALL, "C.UTF-8");
}

static void mark (void *flag) { *(int *)flag = 1; }

static void *
wait_for_ever (void *flag)
{
  pthread_cleanup_push (mark, flag);
  for (;;)
    pause ();
  pthread_cleanup_pop (0);
}

static int
cancellation (void)
{
  int was_cleaned = 0;
  pthread_t thread;
  void *result;
  return !pthread_create (&thread, NULL, wait_for_ever, &was_cleaned)
	 && !pthread_cancel (thread) && !pthread_join (thread, &result)
	 && result == PTHREAD_CANCELED && was_cleaned;
}

static int
fortification (void)
{
  int status;
  fflush (stdout);
  if (!fork ())
    {
      char small[4];
      _exit (!strcpy (small, folder) || puts (small));
    }
  return wait (&status) > 0 && WIFSIGNALED (status) && WTERMSIG (status) == SIGABRT;
}

static int
clocks (void)
{
  struct timespec now;
  return !clock_gettime (CLOCK_REALTIME, &now) && labs (time (NULL) - now.tv_sec) < 600;
}

static int
is_foreign (struct dl_phdr_info *file, size_t size, void *unused)
{
  return file->dlpi_name[0] == '/' && strncmp (file->dlpi_name, folder, strlen (folder));
}

static int origins (void) { return !dl_iterate_phdr (is_foreign, NULL); }

int
main (int count, char **words)
{
  module = words[1];
  folder = words[2];
  TRY (modules);
  TRY (users);
  TRY (character_sets);
  TRY (cancellation);
  TRY (fortification);
  TRY (clocks);
  TRY (origins);
}
