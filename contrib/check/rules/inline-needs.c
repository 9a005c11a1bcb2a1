/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The linker keeps the first copy of an inline function, whatever its mode.
   Each object lists the level that it needs, by a digest of the function's
   symbol.  doc/record.md has the format.  */

#include "rules/inline-needs.h"

#include "elf/store-bypass.h"
#include "elf/symtab.h"

#include <nettle/md5.h>
#include <stdlib.h>
#include <string.h>

typedef struct
{
  uint8_t digest[14];
  uint8_t level, cfi;
} Need;

typedef VECTOR (Need) Needs;

static int
compare_digests (const void *a, const void *b)
{
  return memcmp (a, b, sizeof ((Need *)a)->digest);
}

/* A level from a later release counts as the strongest.  */
static Needs
read_needs (const Image *image)
{
  Needs needs = { 0 };
  for (size_t i = 1; i < image->sections.count; i++)
    {
      if (strcmp (image->sections.items[i].name, ".seses.inline_needs") != 0)
        continue;
      const Elf_Data *data = section_data (image, i);
      size_t count = data && data->d_buf ? data->d_size / sizeof (Need) : 0;
      for (size_t n = 0; n < count; n++)
        {
          Need need = ((const Need *)data->d_buf)[n];
          if (need.level >= LEVEL_COUNT)
            need.level = LEVEL_FULL;
          PUSH (needs, need);
        }
    }
  if (needs.count)
    qsort (needs.items, needs.count, sizeof (Need), compare_digests);

  size_t kept = 0;
  FOR_EACH (need, needs)
    if (kept && compare_digests (need, &needs.items[kept - 1]) == 0)
      {
        Need *same = &needs.items[kept - 1];
        same->level = level_join (same->level, need->level);
        same->cfi |= need->cfi;
      }
    else
      needs.items[kept++] = *need;
  needs.count = kept;
  return needs;
}

static const Need *
find_need (const Needs *needs, const Symbol *symbol)
{
  if (!needs->count)
    return NULL;
  struct md5_ctx context;
  uint8_t digest[MD5_DIGEST_SIZE];
  md5_init (&context);
  md5_update (&context, strcspn (symbol->name, "@"),
              (const uint8_t *)symbol->name);
  md5_digest (&context, sizeof digest, digest);
  return bsearch (digest, needs->items, needs->count, sizeof (Need),
                  compare_digests);
}

static bool
meets (const Claim *claim, const Need *need)
{
  return level_covers (claim->level, need->level)
         && (claim->flags & CLAIM_CFI || !need->cfi);
}

/* A copy with no record has a finding already.  */
void
report_weaker_copies (Program *program)
{
  Needs needs = read_needs (&program->image);
  FOR_EACH (symbol, program->image.symbols)
    {
      const Need *need = find_need (&needs, symbol);
      const Claim *claim = claim_at (&program->record, symbol->address);
      if (need && claim && !meets (claim, need))
        add_finding (program, function_at (program, symbol->address),
                     symbol->address, FINDING_WEAKER_COPY);
    }
  free (needs.items);
}

size_t
count_replaceable_copies (const Program *program)
{
  const Image *image = &program->image;
  if (image->type != ET_DYN || is_program (image))
    return 0;
  Needs needs = read_needs (image);
  size_t count = 0;
  const Symbol *last = NULL;
  FOR_EACH (symbol, image->symbols)
    if (symbol->is_exported && (!last || last->address != symbol->address)
        && find_need (&needs, symbol))
      {
        last = symbol;
        count++;
      }
  free (needs.items);
  return count;
}

size_t
count_unseen_copies (const Program *program)
{
  if (find_symtab (&program->image))
    return 0;
  Claim weakest = { .level = LEVEL_FULL, .flags = CLAIM_CFI };
  FOR_EACH (claim, program->record.claims)
    {
      weakest.level = level_meet (weakest.level, claim->level);
      weakest.flags &= claim->flags;
    }
  Needs needs = read_needs (&program->image);
  size_t count = 0;
  FOR_EACH (need, needs)
    count += !meets (&weakest, need);
  free (needs.items);
  return count;
}
