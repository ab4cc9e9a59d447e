/* Where the joints of a judged body go, at a rate of one's choosing. */
#pragma once

#include "ft-positions.h"
#include "ft-verdict.h"

/* In metres with Y up, and on straight lines between the clip's frames. Props, dummy joints and the
 * like are left out. `toes` gets the two feet's last joints, or FT_NO_JOINT. It has no frames if it
 * was cancelled, or would be too long. */
FtPositions ft_joint_paths_find(const FtVerdict *verdict, double rate, int toes[2],
                                GCancellable *cancellable);
