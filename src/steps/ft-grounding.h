/* Bringing a body to the ground. */
#pragma once

#include "ft-analysis.h"
#include "ft-step.h"

/* See ft_analysis_new_heights(). NULL only when cancelled. */
FtAnalysis *ft_edit_measure_heights(FtClip *clip, const FtEdit *edit, GError **error);

/* The move of the clip's hips that raises the avatar by a metre. */
FtVec3 ft_grounding_get_rise(const FtStage *stage);

/* The stage's clip, with the avatar raised by metres for each frame. It changes `lift`. */
FtClip *ft_raise_body(const FtStage *stage, double *lift);

/* The analysed clip, with its hips raised and lowered until it rests on the ground. */
FtClip *ft_keep_on_ground(const FtAnalysis *analysis);

/* The analysed clip, which is nearly on the ground, brought as near as a skin is judged. */
FtClip *ft_settle(const FtAnalysis *analysis);

/* `grounded`, which is the analysed clip kept on the ground, with its legs bent to bring buried
 * feet up to it. NULL only when cancelled. */
FtClip *ft_unbury_feet(FtClip *grounded, const FtAnalysis *analysis, GCancellable *cancellable);

/* Second Life tilts the motion as far as frame 0 leans. Where the recipe has grounded the clip for
 * that, this makes shifts over the file's floor level on the stage too. */
void ft_keep_shifts_grounded(FtClip *clip, const FtEdit *edit, FtVec3 *shifts, int n);

/* The analysed clip, which has a tilt, turned so that this becomes the floor. */
FtClip *ft_level(const FtAnalysis *analysis, FtNotes *notes);
