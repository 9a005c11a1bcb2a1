/* SPDX-License-Identifier: 0BSD */
/* A memcmp for glibc in the poison modes, which glibc.sh puts ahead of the
   file that chooses among glibc's own versions.  Those are assembly, so they
   get a fence ahead of each branch on the data.  This one is compiled, and
   gets masks.  It includes no header, since that file must be the first to
   declare memcmp.  */

typedef char byte_vector __attribute__ ((vector_size (16)));

enum
{
  VECTOR_BYTES = 16,
  BLOCK_BYTES = 4 * VECTOR_BYTES,
  ALL_LANES = 0xffff
};

static inline byte_vector
equal_lanes (const unsigned char *a, const unsigned char *b, __SIZE_TYPE__ at)
{
  byte_vector left, right;
  __builtin_memcpy (&left, a + at, sizeof left);
  __builtin_memcpy (&right, b + at, sizeof right);
  return left == right;
}

static inline unsigned
unequal_bits (byte_vector lanes)
{
  return (unsigned)__builtin_ia32_pmovmskb128 (lanes) ^ ALL_LANES;
}

/* The last vector overlaps the one before it, so nothing is read past SIZE. */
static inline int
compare_vectors (const unsigned char *a, const unsigned char *b,
                 __SIZE_TYPE__ size)
{
  __SIZE_TYPE__ at = 0, last = size - VECTOR_BYTES;
  while (size - at > BLOCK_BYTES
         && !unequal_bits (equal_lanes (a, b, at)
                           & equal_lanes (a, b, at + VECTOR_BYTES)
                           & equal_lanes (a, b, at + 2 * VECTOR_BYTES)
                           & equal_lanes (a, b, at + 3 * VECTOR_BYTES)))
    at += BLOCK_BYTES;
  for (;; at += VECTOR_BYTES)
    {
      at = at < last ? at : last;
      unsigned bits = unequal_bits (equal_lanes (a, b, at));
      if (bits)
        return a[at + __builtin_ctz (bits)] - b[at + __builtin_ctz (bits)];
      if (at == last)
        return 0;
    }
}

/* The first and the last four of SIZE bytes, as a number that sorts as they
   do.  SIZE is from 4 to 8.  */
static inline __UINT64_TYPE__
sort_key (const unsigned char *bytes, __SIZE_TYPE__ size)
{
  __UINT32_TYPE__ head, tail;
  __builtin_memcpy (&head, bytes, sizeof head);
  __builtin_memcpy (&tail, bytes + size - sizeof tail, sizeof tail);
  return (__UINT64_TYPE__)__builtin_bswap32 (head) << 32
         | __builtin_bswap32 (tail);
}

static inline int
compare_words (const unsigned char *a, const unsigned char *b,
               __SIZE_TYPE__ size)
{
  __UINT64_TYPE__ left = sort_key (a, size), right = sort_key (b, size);
  return (left > right) - (left < right);
}

__attribute__ ((visibility ("hidden"))) int
__memcmp_compiled (const void *left, const void *right, __SIZE_TYPE__ size)
{
  const unsigned char *a = left, *b = right;
  if (size >= VECTOR_BYTES)
    return compare_vectors (a, b, size);
  if (size > 8)
    return 2 * compare_words (a, b, 8)
           + compare_words (a + size - 8, b + size - 8, 8);
  if (size >= 4)
    return compare_words (a, b, size);
  if (!size)
    return 0;
  return (a[0] << 16 | a[size / 2] << 8 | a[size - 1])
         - (b[0] << 16 | b[size / 2] << 8 | b[size - 1]);
}
