/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Summaries across the files of one run, by the names of symbols.  A call to
   an undefined symbol is held to every definition among those files.  */

#ifndef CHECK_PEERS_H
#define CHECK_PEERS_H

#include "calls/summary.h"

/* Starts as all zero.  */
struct Peers
{
  void *names; /* For tsearch.  */
  unsigned round;
  unsigned last_change; /* The last round in which any summary grew.  */
  unsigned held_change; /* The same for HELD.  */
  Summary held;         /* Of all functions whose address is held.  */
  /* The kinds of code that the files have.  Summaries are needed only where
     kinds are mixed.  */
  bool has_poison, has_other_levels;
  bool has_fenced_returns, has_load_fenced_callee;
};

/* Takes note of a file that has only been opened.  True if it has to be
   checked in this round, and then passed to peers_publish.  */
bool peers_wants (Peers *peers, const Program *program,
                  const Requirement *required);
void peers_publish (Peers *peers, const Program *program);

/* Call after each round over all files.  True if another is needed.  */
bool peers_next_round (Peers *peers);
void peers_free (Peers *peers);

/* Gives the program the summaries of the symbols that it leaves undefined, and
   tells it which of its own functions the others name.  */
void peers_import (const Peers *peers, Program *program);

#endif
