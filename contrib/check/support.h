/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Memory, growing arrays and error messages.  */

#ifndef CHECK_SUPPORT_H
#define CHECK_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum
{
  EXIT_FINDINGS = 1,
  EXIT_TROUBLE = 2
};

#define COUNT_OF(array) (sizeof (array) / sizeof *(array))

#define UTF8_BOM "\xef\xbb\xbf"

void out_of_memory (void) __attribute__ ((noreturn));

/* A library that runs out of memory fails as it would on a damaged file. Clear
   errno before using one, and call this if it fails.  After a success errno
   tells nothing: malloc may have found memory at the second try.  */
void exit_if_library_ran_out (void);

/* These end the program when memory runs out.  */
void *allocate_zeroed (size_t count, size_t size);
void *duplicate (const void *bytes, size_t size);
char *copy_string (const char *text); /* Null for null.  */
char *format_string (const char *format, ...)
    __attribute__ ((format (printf, 1, 2)));
/* Adds to *TEXT, which may be null.  */
void append_text (char **text, const char *format, ...)
    __attribute__ ((format (printf, 2, 3)));
void *make_room (void *items, size_t count, size_t *capacity, size_t size);

#define VECTOR(type)                                                          \
  struct                                                                      \
  {                                                                           \
    type *items;                                                              \
    size_t count, capacity;                                                   \
  }

#define PUSH(vector, ...)                                                     \
  ((vector).items = make_room ((vector).items, (vector).count,                \
                               &(vector).capacity, sizeof *(vector).items),   \
   (vector).items[(vector).count++] = (__VA_ARGS__))

#define POP(vector) ((vector).items[--(vector).count])

#define FOR_EACH(item, vector)                                                \
  for (__typeof__ (*(vector).items) *item = (vector).items;                   \
       item && item < (vector).items + (vector).count; item++)

/* SORT and COUNT_UP_TO are for items whose first member is a uint64_t
   address.  */
#define SORT(vector)                                                          \
  sort_by_address ((vector).items, (vector).count, sizeof *(vector).items)

/* The number of items of a sorted vector at or below ADDRESS.  */
#define COUNT_UP_TO(vector, address)                                          \
  count_up_to ((vector).items, (vector).count, sizeof *(vector).items, address)

/* True if a sorted vector has an item at ADDRESS.  */
#define HAS_ADDRESS(vector, address)                                          \
  lists_address ((vector).items, (vector).count, sizeof *(vector).items,      \
                 address)

bool lists_address (const void *items, size_t count, size_t size,
                    uint64_t address);

/* Items with the same address keep their order.  */
void sort_by_address (void *items, size_t count, size_t size);
size_t count_up_to (const void *items, size_t count, size_t size,
                    uint64_t address);

bool starts_with (const char *text, const char *prefix);

/* These make PATH absolute and remove "." and "..", without looking at the
   disk.  A relative PATH starts at the current directory for absolute_path,
   and at the root for rooted_path.  The caller frees the result.  */
char *absolute_path (const char *path);
char *rooted_path (const char *path);

typedef struct
{
  char message[256];
} Error;

/* Sets the message and returns false.  */
bool fail (Error *error, const char *format, ...)
    __attribute__ ((format (printf, 2, 3)));

/* The contents of a file, with a zero byte after them.  */
typedef struct
{
  char *bytes;
  size_t size;
} Contents;

bool read_file (const char *path, Contents *contents, Error *error);

#endif
