/* SPDX-License-Identifier: GPL-3.0-or-later */
/* zstd's part of the driver: it compresses a log, at one level for each of its
   match finders, and decompresses it.  */

#include <stdlib.h>

#include <zstd.h>

#include "../driver.h"

enum
{
  LOG_BYTES = 256 * 1024
};

static const char fixture[] = "zstd.log";

struct session
{
  ZSTD_CCtx *compressor;
  ZSTD_DCtx *decompressor;
  uint8_t *plain;
  uint8_t *packed;
  size_t plain_length;
  size_t packed_length;
};

void
prepare_fixtures (void)
{
  save_fixture (fixture, sample_log (LOG_BYTES), LOG_BYTES);
}

/* A frame ends with a checksum of its contents, which zstd verifies.  */
static void
compress (void *state, struct bytes *result)
{
  struct session *session = state;
  session->packed_length
      = ZSTD_compress2 (session->compressor, session->packed,
                        ZSTD_compressBound (session->plain_length),
                        session->plain, session->plain_length);
  REQUIRE (!ZSTD_isError (session->packed_length));
  set_result (result, session->packed_length << 8
                          | session->packed[session->packed_length / 2]);
}

static void
decompress (void *state, struct bytes *result)
{
  struct session *session = state;
  size_t length = ZSTD_decompressDCtx (session->decompressor, session->plain,
                                       session->plain_length, session->packed,
                                       session->packed_length);
  REQUIRE (length == session->plain_length);
  set_result (result, length << 8 | session->plain[length / 2]);
}

static void *
set_up (const struct operation *operation)
{
  struct session *session = allocate (sizeof *session);
  session->compressor = ZSTD_createCCtx ();
  session->decompressor = ZSTD_createDCtx ();
  REQUIRE (session->compressor && session->decompressor);
  ZSTD_CCtx_setParameter (session->compressor, ZSTD_c_compressionLevel,
                          atoi (operation->algorithm));
  ZSTD_CCtx_setParameter (session->compressor, ZSTD_c_checksumFlag, 1);

  size_t length;
  session->plain = load_fixture (fixture, &length);
  REQUIRE (operation->size <= length);
  session->plain_length = operation->size;
  session->packed = allocate (ZSTD_compressBound (operation->size));

  /* This makes the frame, and lets zstd allocate its tables.  */
  struct bytes unused;
  compress (session, &unused);
  decompress (session, &unused);
  return session;
}

#define AT_LEVEL(step, level, bytes)                                          \
  {                                                                           \
    "zstd-" #step "-" #level, set_up, step, #level, bytes                     \
  }

static const struct operation zstd_operations[] = {
  AT_LEVEL (compress, 1, LOG_BYTES),
  AT_LEVEL (compress, 3, LOG_BYTES),
  AT_LEVEL (compress, 7, LOG_BYTES / 2),
  AT_LEVEL (compress, 12, LOG_BYTES / 8),
  AT_LEVEL (compress, 16, LOG_BYTES / 16),
  AT_LEVEL (decompress, 1, LOG_BYTES),
  AT_LEVEL (decompress, 7, LOG_BYTES),
  { 0 },
};

const struct operation *const operation_tables[] = { zstd_operations, NULL };
