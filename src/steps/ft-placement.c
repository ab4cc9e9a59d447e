/* Where the figure starts and which way it faces, and walking on the spot. */
#include "ft-curve.h"
#include "ft-figure.h"
#include "ft-step.h"

#include <glib/gi18n.h>

/* Long enough to leave the sway of a stride, short enough to follow a corner. */
#define PATH_SECONDS 0.45

typedef struct {
  FtFigure figure;
  FtQuat turn;
  int n_shifts; /* One for all motion frames, or one each. */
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
  int k = frame - ft_clip_get_first_motion_frame(base);

  ft_clip_read_row(base, frame, row);
  if (k < 0)
    return;

  g_autofree double *original = g_memdup2(row, info->skeleton->n_columns * sizeof *row);
  FtTransform motion = {self->shifts[MIN(k, self->n_shifts - 1)], self->turn};

  ft_figure_move(&self->figure, info, motion, row, NULL);
  ft_row_round_changes(info->skeleton, row, original);
}

static gsize
size_for(int n_shifts)
{
  return sizeof(Placement) + n_shifts * sizeof(FtVec3);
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
  g_autofree Placement *self = g_malloc(size_for(1));
  g_autofree double *row = ft_clip_new_row(clip);

  *self = (Placement){ft_figure_find(info), motion.rotation, 1};
  self->shifts[0] = motion.position;
  ft_figure_move(&self->figure, info, motion, row, edit->notes->turned);
  return ft_clip_new_view(clip, info, read_row, self, size_for(1));
}

/* Leaves the course that one coordinate keeps, counted from where that starts. */
static void
find_path(double *curve, int n, double sigma, gboolean cyclic)
{
  g_autofree double *rest = g_new0(double, n);
  double pace = (curve[n - 1] - curve[0]) / (n - 1);

  for (int k = 0; k < n; k++)
    rest[k] = curve[k] -= pace * k;
  ft_curve_smooth(curve, n, sigma, cyclic);
  /* A blur cuts corners; blurring what it missed puts them back. */
  for (int k = 0; k < n; k++)
    rest[k] -= curve[k];
  ft_curve_smooth(rest, n, sigma, cyclic);
  for (int k = n - 1; k >= 0; k--)
    curve[k] += rest[k] + pace * k - curve[0] - rest[0];
}

FtClip *
ft_step_in_place(FtClip *clip, const FtEdit *edit, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  int n = ft_clip_get_n_motion_frames(clip);

  if (n < 2)
    return ft_clip_ref(clip);

  g_autofree Placement *self = g_malloc0(size_for(n));
  g_autofree double *curve = g_new0(double, n);

  *self = (Placement){ft_figure_find(info), FT_QUAT_IDENTITY, n};
  for (int k = 0; k < n; k++) {
    if (g_cancellable_set_error_if_cancelled(edit->cancellable, error))
      return NULL;
    self->shifts[k] = ft_figure_read_place(clip, ft_clip_get_first_motion_frame(clip) + k).position;
  }
  for (FtAxis axis = FT_X; axis <= FT_Z; axis++) {
    for (int k = 0; k < n; k++)
      curve[k] = axis != info->up % 3 ? -self->shifts[k].at[axis] : 0;
    find_path(curve, n, PATH_SECONDS * ft_clip_get_rate(clip), info->is_cycle);
    for (int k = 0; k < n; k++)
      self->shifts[k].at[axis] = curve[k];
  }
  return ft_clip_new_view(clip, info, read_row, self, size_for(n));
}
