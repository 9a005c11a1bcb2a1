/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Unwind information, as the .cfi directives that made it.  */

#ifndef SESES_LIFT_FRAMES_H
#define SESES_LIFT_FRAMES_H

#include "lift/object.h"

/* Hand the contents of .eh_frame to the places that they describe, and leave
   the section out.  */
void lift_frames (struct object *object);

#endif
