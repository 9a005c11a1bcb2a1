/* SPDX-License-Identifier: 0BSD */
/* The first process of Linux's defconfig.  It loads the probe, and then works
   on files, processes and loopback sockets, and checks each result.  */

#include <fcntl.h>
#include <net/if.h>
#include <netinet/in.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum
{
  FILES = 500,
  FILE_BYTES = 16384,
  PROCESSES = 100,
  MESSAGES = 1000,
  MESSAGE_BYTES = 1000,
  PORT = 7000
};

/* count.c writes down its sums at this nop.  */
static void
mark (void)
{
  __asm__ volatile(".byte 0x0f, 0x1f, 0x80, 0x5e, 0x5e, 0x5e, 0x5e");
}

static bool
writes_and_reads (int number)
{
  static char written[FILE_BYTES], found[FILE_BYTES];
  char path[32];
  snprintf (path, sizeof path, "/tmp/%d", number);
  memset (written, number, sizeof written);
  int file = open (path, O_RDWR | O_CREAT | O_EXCL, 0600);
  return write (file, written, sizeof written) == sizeof written
         && (number % 50 || fsync (file) == 0)
         && pread (file, found, sizeof found, 0) == sizeof found
         && !memcmp (written, found, sizeof found) && close (file) == 0
         && unlink (path) == 0;
}

static bool
works_on_files (void)
{
  int done = 0;
  while (done < FILES && writes_and_reads (done))
    done++;
  return done == FILES;
}

static bool
has_ended_with (pid_t child, int code)
{
  int status;
  return child > 0 && waitpid (child, &status, 0) == child
         && WIFEXITED (status) && WEXITSTATUS (status) == code;
}

/* Each child runs this program again, which then returns its argument count.
 */
static bool
works_on_processes (void)
{
  for (int i = 0; i < PROCESSES; i++)
    {
      pid_t child = fork ();
      if (!child)
        _exit (execl ("/init", "child", "one", "two", NULL));
      if (!has_ended_with (child, 3))
        return false;
    }
  return true;
}

static bool
raises_loopback (int any_socket)
{
  struct ifreq request = { .ifr_name = "lo", .ifr_flags = IFF_UP };
  return ioctl (any_socket, SIOCSIFFLAGS, &request) == 0;
}

static _Noreturn void
echo (int listener)
{
  char message[MESSAGE_BYTES];
  int peer = accept (listener, NULL, NULL);
  while (recv (peer, message, sizeof message, MSG_WAITALL) == sizeof message)
    send (peer, message, sizeof message, 0);
  _exit (0);
}

static bool
comes_back (int peer, int number)
{
  char sent[MESSAGE_BYTES], received[MESSAGE_BYTES];
  memset (sent, number, sizeof sent);
  return send (peer, sent, sizeof sent, 0) == sizeof sent
         && recv (peer, received, sizeof received, MSG_WAITALL)
                == sizeof received
         && !memcmp (sent, received, sizeof sent);
}

static bool
works_on_sockets (void)
{
  struct sockaddr_in address = { .sin_family = AF_INET,
                                 .sin_port = htons (PORT),
                                 .sin_addr.s_addr = htonl (INADDR_LOOPBACK) };
  int listener = socket (AF_INET, SOCK_STREAM, 0);
  if (!raises_loopback (listener)
      || bind (listener, (struct sockaddr *)&address, sizeof address)
      || listen (listener, 1))
    return false;
  pid_t server = fork ();
  if (!server)
    echo (listener);
  int peer = socket (AF_INET, SOCK_STREAM, 0), done = 0;
  if (connect (peer, (struct sockaddr *)&address, sizeof address) == 0)
    while (done < MESSAGES && comes_back (peer, done))
      done++;
  close (peer);
  return done == MESSAGES && has_ended_with (server, 0);
}

int
main (int count, char **arguments)
{
  (void)arguments;
  if (getpid () != 1)
    return count;
  if (syscall (SYS_finit_module, open ("/probe.ko", O_RDONLY), "", 0) != 0)
    return 1;

  mark ();
  bool files = works_on_files ();
  mark ();
  bool processes = works_on_processes ();
  mark ();
  bool sockets = works_on_sockets ();
  mark ();
  printf ("seses: files: %s\nseses: processes: %s\nseses: sockets: %s\n"
          "seses: workload done\n",
          files ? "ok" : "WRONG", processes ? "ok" : "WRONG",
          sockets ? "ok" : "WRONG");
  fflush (stdout);
  for (;;)
    pause ();
}
