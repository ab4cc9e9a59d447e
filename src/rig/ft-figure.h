/* Turns and carries the whole figure, through whichever joints have the channels for it. */
#pragma once

#include "ft-clip.h"

typedef struct {
  int trunk;   /* The lowest joint that holds all of the body. */
  int turner;  /* FT_NO_JOINT if nothing can turn it. */
  int carrier; /* FT_NO_JOINT if nothing can carry it. */
} FtFigure;

FtFigure ft_figure_find(const FtClipInfo *info);

/* Applies `motion`, in the file's world, to the figure and to any props beside it, as far as their
 * channels allow. Values are not rounded. Unless NULL, `turned` flags the joints that it turns. */
void ft_figure_move(const FtFigure *self, const FtClipInfo *info, FtTransform motion, double *row,
                    guint8 *turned);

/* Where the body is and how it is turned, in the file's world. */
FtTransform ft_figure_get_place(const FtClipInfo *info, const double *row);
FtTransform ft_figure_read_place(const FtClip *clip, int frame);

/* The turn about the up axis that brings one orientation nearest another, in radians. */
double ft_figure_get_heading_change(const FtClipInfo *info, FtQuat from, FtQuat to);

/* The motion that turns the figure by `radians` and takes it from over one point to over another.
 */
FtTransform ft_figure_plan_move(const FtClipInfo *info, FtVec3 from, FtVec3 to, double radians);
