/* Raising and lowering the hips until the body rests on the ground. */
#pragma once

#include "ft-contacts.h"
#include "ft-ground.h"

#include <gio/gio.h>

/* The stage's clip, grounded; NULL only when cancelled. Flights are kept, but for any in which
 * `contacts`, which may be NULL, have a foot planted. */
FtClip *ft_keep_on_ground(const FtStage *stage, const FtGround *ground, const FtContacts *contacts,
                          GCancellable *cancellable, GError **error);
