/* A second avatar. Its clip is put on the frames of the first's source, so that one timeline and
 * one trim serve both, and its result is given the first's length, loop and eases. */
#pragma once

#include "ft-result.h"

/* The clip that the recipe of `lead` names, on the frames of its source. One that is shorter goes
 * round its own loop, or holds its last pose. */
FtClip *ft_partner_new_source(const FtResult *lead, FtWarnings *warnings, GError **error);

FtRecipe *ft_partner_new_recipe(const FtResult *lead);

/* What is shown and saved, of the result that those two give. */
FtResult *ft_partner_conform(const FtResult *partner, const FtResult *lead, GError **error);

/* The "partner-distance" setting; without it, one that allows for clips that start a step forward.
 */
double ft_partner_get_distance(const FtResult *lead, const FtResult *partner);

/* Where the partner's stage lies on the lead's. The spacing goes with their mean size. */
FtTransform ft_partner_get_place(const FtResult *lead, const FtResult *partner);
