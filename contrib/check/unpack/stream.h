/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Bytes that are read once, in order: those of a file, of a member of an
   archive, or of what another stream holds compressed.  */

#ifndef CHECK_STREAM_H
#define CHECK_STREAM_H

#include "describe/digest.h"

#include <archive.h>
#include <nettle/sha2.h>
#include <stdio.h>

/* Enough to tell any kind of file by.  */
#define HEAD_SIZE 0x8010

/* What one file on disk may still unpack to.  */
typedef struct
{
  uint64_t limit, left;
} Budget;

typedef struct Stream Stream;

struct Stream
{
  uint64_t offset;   /* Of the next byte.  */
  uint64_t data_end; /* Only zeros have been read from here on.  */
  bool has_failed;
  Error error;

  /* The first bytes, and zeros after them.  Reading still starts with these.
   */
  char head[HEAD_SIZE + 1];
  size_t head_size;

  /* The rest is private.  */
  ssize_t (*fill) (Stream *stream, char *bytes, size_t size);
  Stream *source;
  Budget *budget;
  FILE *file;
  struct archive *archive;
  struct z_stream_s *inflater;
  bool owns_archive, is_between_parts, is_hashed, has_ended;
  struct sha256_ctx hash;
  char block[1 << 15]; /* The block that libarchive or zlib is reading.  */
};

/* Opening cannot fail, but the stream may have.  */
Stream *open_file_stream (FILE *file, Budget *budget);

/* FILTER is one of libarchive's ARCHIVE_FILTER_ codes.  */
Stream *open_decompressed (Stream *source, int filter);

/* The current member of ARCHIVE, which reads from SOURCE.  */
Stream *open_member (Stream *source, struct archive *archive);
void stream_close (Stream *stream);

/* Less than SIZE only at the end, or on failure.  */
size_t stream_read (Stream *stream, void *bytes, size_t size);

/* Reads on to the end, where the checksums are.  False on failure.  */
bool stream_drain (Stream *stream);

/* Call the first before anything is read, and the second at the end.  */
void stream_begin_digest (Stream *stream);
Digest stream_digest (Stream *stream);

/* These return false.  The first failure is the one that is kept.  */
bool stream_fail (Stream *stream, const char *format, ...)
    __attribute__ ((format (printf, 2, 3)));
bool fail_as_damaged (Stream *stream, const char *detail);
bool fail_over_limit (Stream *stream, const char *what, uint64_t limit);

/* Fails at once if SIZE more bytes cannot be unpacked.  */
bool check_budget (Stream *stream, uint64_t size);

/* Has ARCHIVE, whose formats have been chosen, read from SOURCE.  */
bool read_archive_from (struct archive *archive, Stream *source);
struct archive *new_archive (void);

#endif
