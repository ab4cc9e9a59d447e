/* Where the figure starts and which way it faces. */
#include "ft-placement.h"

#include "ft-figure.h"
#include "ft-grounding.h"
#include "ft-step.h"

#include <glib/gi18n.h>

typedef struct {
  FtFigure figure;
  FtQuat turn;
  int first_frame;
  int n_shifts;
  FtVec3 shifts[];
} Placement;

gboolean
ft_travel_can_apply(FtClip *clip, const FtEdit *edit, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);

  if (ft_figure_find(info).carrier != FT_NO_JOINT)
    return TRUE;
  g_set_error(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
              _("the hips, “%s”, lack the position channels to move the figure by"),
              info->skeleton->joints[info->roles->hips].label);
  return FALSE;
}

gboolean
ft_turn_can_apply(FtClip *clip, const FtEdit *edit, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);

  if (ft_figure_find(info).turner != FT_NO_JOINT)
    return TRUE;
  g_set_error(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
              _("the hips, “%s”, lack the rotation channels to turn the figure by"),
              info->skeleton->joints[info->roles->hips].label);
  return FALSE;
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Placement *self = data;
  const FtClipInfo *info = ft_clip_get_info(base);
  int k = frame - self->first_frame;

  ft_clip_read_row(base, frame, row);
  if (k < 0)
    return;

  g_autofree double *original = g_memdup2(row, info->skeleton->n_columns * sizeof *row);
  FtTransform motion = {self->shifts[MIN(k, self->n_shifts - 1)], self->turn};

  ft_figure_move(&self->figure, info, motion, row, NULL);
  ft_row_round_changes(info->skeleton, row, original);
}

FtClip *
ft_placement_new_from(FtClip *clip, int first_frame, FtQuat turn, const FtVec3 *shifts,
                      int n_shifts)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  gsize size = sizeof(Placement) + n_shifts * sizeof *shifts;
  g_autofree Placement *self = g_malloc(size);

  *self = (Placement){ft_figure_find(info), turn, first_frame, n_shifts};
  memcpy(self->shifts, shifts, n_shifts * sizeof *shifts);
  return ft_clip_new_view(clip, info, read_row, self, size);
}

FtClip *
ft_placement_new(FtClip *clip, FtQuat turn, const FtVec3 *shifts, int n_shifts)
{
  return ft_placement_new_from(clip, ft_clip_get_first_motion_frame(clip), turn, shifts, n_shifts);
}

/* Where a clip that is centred or in place starts. */
static FtVec3
find_spot(const FtClip *clip, const FtEdit *edit)
{
  if (!ft_recipe_get_flag(edit->recipe, "centre") && edit->avatar.body->counts_from_frame_0 &&
      ft_clip_get_info(clip)->has_reference)
    return ft_figure_read_place(clip, 0).position;
  return ft_vec3(0, 0, 0);
}

FtClip *
ft_step_place(FtClip *clip, const FtEdit *edit, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  /* In place is centred here, so that an offset still counts. */
  gboolean centres =
      ft_recipe_get_flag(edit->recipe, "centre") || ft_recipe_get_flag(edit->recipe, "in-place");
  double degrees = remainder(ft_recipe_get_number(edit->recipe, "turn"), 360);

  if ((!centres && degrees == 0) || info->n_frames == 0)
    return ft_clip_ref(clip);

  int first = ft_clip_get_first_motion_frame(clip);
  FtVec3 origin = ft_vec3(0, 0, 0);
  FtTransform motion = ft_figure_plan_move(
      info, centres ? ft_figure_read_place(clip, first).position : origin,
      centres ? find_spot(clip, edit) : origin, degrees * FT_RADIANS_PER_DEGREE);
  FtFigure figure = ft_figure_find(info);
  g_autofree double *row = ft_clip_new_row(clip);

  if (degrees == 0)
    ft_keep_shifts_grounded(clip, edit, &motion.position, 1);
  ft_figure_move(&figure, info, motion, row, edit->notes->turned);
  return ft_placement_new(clip, motion.rotation, &motion.position, 1);
}
