/* Two avatars on one playhead, and where sitters go on their furniture. */
#pragma once

#include "ft-partner.h"

/* The partner's result for `lead`, whose recipe names one. With `fixes`, Fix is run on it. Its
 * errors and warnings say that they are the partner's. */
FtResult *ft_couple_new_partner(const FtResult *lead, gboolean fixes, FtWarnings *warnings,
                                GCancellable *cancellable, GError **error);

/* Puts "partner: " in front of an error. */
void ft_couple_blame_partner(GError **error);

/* Whether it has a seat or a partner, and is played by an avatar that can be sat on furniture. */
gboolean ft_result_has_sit_position(const FtResult *result);

/* The move of its sit position that keeps it where its source was: on the same seat, or else with
 * its feet on the same floor. In metres along Second Life's axes. It looks at a bounded number of
 * frames. */
FtVec3 ft_result_get_sit_change(const FtResult *result);

/* "410 mm down, 445 mm back" */
char *ft_sit_change_describe(FtVec3 change);

/* A line of AVsitter's AVpos for each avatar, counted from the "avpos" setting. `partner` may be
 * NULL. `name` is the pose's, unless that setting has one. */
GStrv ft_couple_list_avpos(const FtResult *lead, const FtResult *partner, const char *name);
