/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turns a distance in bytes into a stretch of items.  Without machine code the
   sizes of items are the least that they can be, so the stretch is too long
   and never too short.  */

#include "text/layout/reach.h"

static size_t
index_of (const struct listing *listing, const struct item *item)
{
  return (size_t)(item - listing->items);
}

/* The first item of PART that starts at ADDRESS or later, or else its last. */
static size_t
item_at (const struct listing *listing, const struct part *part,
         long long address)
{
  size_t low = part->first_item, high = part->end_item - 1;
  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      if (listing->items[middle].address < address)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* The item that holds the byte at ADDRESS, or else the nearest.  */
static size_t
item_over (const struct listing *listing, const struct part *part,
           long long address)
{
  size_t item = item_at (listing, part, address);
  return item
         - (item > part->first_item && listing->items[item].address > address);
}

size_t
end_of_routine (const struct listing *listing, const struct item *item)
{
  return item->routine_end
         - (item->routine_end == part_of (listing, item)->end_item);
}

struct extent
{
  size_t first, end;
};

/* Stubs of one size may each be a routine of their own.  They go on for as
   long as each starts STRIDE bytes after the last.  */
static struct extent
extent_of_stubs (const struct listing *listing, const struct item *base,
                 uint32_t stride)
{
  const struct item *items = listing->items;
  const struct part *part = part_of (listing, base);
  if (!listing->machine_code || stride <= 1)
    return (struct extent){ part->first_item, part->end_item - 1 };
  size_t first = base->routine, last = first;
  while (first > part->first_item
         && items[first].address - items[items[first - 1].routine].address
                == stride)
    first = items[first - 1].routine;
  while (items[last].routine_end < part->end_item
         && items[items[last].routine_end].address - items[last].address
                == stride)
    last = items[last].routine_end;
  return (struct extent){ first, end_of_routine (listing, &items[last]) };
}

/* What arithmetic with no known bound can reach: the routine that it starts
   in. From the edge of a routine, it may just as well mean the neighbors.  */
static struct extent
unbounded_extent (const struct listing *listing, const struct reach *reach)
{
  const struct item *base = reach->item;
  const struct part *part = part_of (listing, base);
  struct extent extent = { base->routine, end_of_routine (listing, base) };
  bool is_at_edge = listing->items[base->routine].address == base->address
                    && reach->label != NO_INDEX;
  if (!is_at_edge || (reach->user && reach->user->routine == base->routine))
    return extent;

  /* The label may be the end of the routine before.  */
  extent = extent_of_stubs (listing, base, reach->stride);
  if (base->routine > part->first_item && extent.first == base->routine
      && !(listing->statements[reach->label].uses
           & (USE_FUNCTION | USE_EXPORTED)))
    extent.first = listing->items[base->routine - 1].routine;
  return extent;
}

/* The items that hold a byte between the address and the places.  */
static struct extent
extent_of (const struct listing *listing, const struct reach *reach)
{
  const struct part *part = part_of (listing, reach->item);
  long long address = reach->item->address;
  size_t base = index_of (listing, reach->item);
  struct extent extent = { base, base }, far = extent;
  if (reach->low == FAR_BELOW || reach->high == FAR_ABOVE)
    far = unbounded_extent (listing, reach);
  if (reach->low < 0)
    extent.first = reach->low == FAR_BELOW
                       ? far.first
                       : item_over (listing, part, address + reach->low);
  if (reach->high > 0)
    extent.end = reach->high == FAR_ABOVE
                     ? far.end
                     : item_at (listing, part, address + reach->high);
  return extent;
}

/* No guard may come between the address and the bytes that it counts to.  */
static void
hold_base (struct listing *listing, const struct reach *reach)
{
  struct listed_statement *label
      = reach->label == NO_INDEX ? NULL : &listing->statements[reach->label];
  bool counts_on = reach->high > 0, counts_back = reach->low < 0;
  reach->item->layout.is_measured_to |= counts_back;
  if (reach->is_own_address)
    reach->item->layout.is_frozen |= counts_back;
  else if (label && label->is_label)
    label->uses |= (counts_on ? USE_MEASURED_FROM : 0)
                   | (counts_back ? USE_MEASURED_TO : 0);
  else
    reach->item->layout.is_frozen |= counts_on;
}

/* No reading of the text knows what the middle of an instruction does.  */
static void
check_target (struct listing *listing, const struct reach *reach,
              int32_t offset)
{
  long long address = reach->item->address + offset;
  struct item *item = &listing->items[item_over (
      listing, part_of (listing, reach->item), address)];
  if (item->kind == ITEM_INSTRUCTION && address > item->address
      && address < item->address + (long long)item->size)
    set_gap (item, GAP_FIXED_LAYOUT);
}

static void
enter_reach (struct freezer *freezer, const struct reach *reach,
             struct extent extent)
{
  struct listing *listing = freezer->listing;
  size_t base = index_of (listing, reach->item);
  bool is_single = listing->machine_code && reach->low == reach->high;
  size_t first = extent.first + (reach->low > 0 && extent.end > base);
  size_t end = extent.end + (reach->high >= 0 && reach->high != FAR_ABOVE);
  if (is_single && reach->low > 0)
    first = extent.end;
  else if (is_single)
    end = first + 1;
  enter_between (freezer, first, end);

  /* A jump back would land behind the guards of the first item.  */
  listing->items[extent.first].layout.is_frozen |= reach->low < 0;
  if (reach->stride)
    report_between (freezer, extent.first, extent.end);
  else if (listing->machine_code)
    {
      check_target (listing, reach, reach->low);
      check_target (listing, reach, reach->high);
    }
}

void
freeze_reach (struct freezer *freezer, const struct reach *reach)
{
  struct listing *listing = freezer->listing;
  struct extent extent = extent_of (listing, reach);
  struct item *last = &listing->items[extent.end];
  bool ends_at_last = reach->high >= 0 && reach->high != FAR_ABOVE
                      && last->address <= reach->item->address + reach->high;
  freeze_between (freezer, extent.first, extent.end);
  hold_base (listing, reach);
  last->layout.is_measured_to |= ends_at_last;
  if (reach->purpose == REACH_JUMPED_TO)
    enter_reach (freezer, reach, extent);
  else if (reach->purpose == REACH_NAMED && ends_at_last
           && last->kind != ITEM_PLACE)
    last->layout.is_frozen = true;
}
