/* Tells a jump from hovering. Only the shape of the motion counts, never its height, so a clip has
 * the same flights wherever its floor is. */
#pragma once

#include "ft-contacts.h"
#include "ft-trace.h"

/* In leg lengths a second squared: a scale model falls as slowly as it is small. */
#define FT_GRAVITY (9.81 / 0.85)
/* In leg lengths: the highest that a foot is found to be planted. */
#define FT_PLANTED_HEIGHT 0.06

/* A flag for each frame of the trace. `contacts`, which may be NULL, overrule a flight if they have
 * a foot planted at its top. */
guint8 *ft_flights_find(const FtTrace *trace, const FtContacts *contacts);
