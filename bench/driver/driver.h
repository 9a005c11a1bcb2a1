/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A driver runs one operation of a library a given number of times.  main.c
   is the part that all drivers share; each folder adds a library's part.  */

#ifndef SESES_BENCH_DRIVER_H
#define SESES_BENCH_DRIVER_H

#include <stdalign.h>
#include <stddef.h>
#include <stdint.h>

#define MAX_BYTES 8448

struct bytes
{
  alignas (64) uint8_t data[MAX_BYTES];
  size_t length;
};

struct operation
{
  const char *name;

  /* Return the state that STEP works on.  */
  void *(*set_up) (const struct operation *operation);

  /* Do the work once.  RESULT must be the same in every build.  */
  void (*step) (void *state, struct bytes *result);

  /* For SET_UP: which algorithm, and on how much.  */
  const void *algorithm;
  size_t size;
};

/* The library's tables of operations.  A null name ends a table, and a null
   pointer ends the list.  */
extern const struct operation *const operation_tables[];

/* Save the inputs that would take too long to compute at each start.  */
void prepare_fixtures (void);

/* Fixtures are files in the current directory.  */
void save_fixture (const char *name, const void *data, size_t length);
uint8_t *load_fixture (const char *name, size_t *length);

/* Zeroed and aligned memory that lasts until the driver exits.  */
void *allocate (size_t size);

/* The same bytes in every run, with no visible pattern.  */
void fill_reproducibly (void *buffer, size_t length);

/* LENGTH bytes of a web server's log, the same in every run.  They last until
   the driver exits.  */
const char *sample_log (size_t length);

/* Make the one number VALUE the result of a step.  */
void set_result (struct bytes *result, uint64_t value);

__attribute__ ((noreturn)) void fail (const char *problem,
                                      const char *subject);

#define REQUIRE(condition)                                                    \
  ((condition) ? (void)0 : fail ("this does not hold", #condition))

#endif
