/* Plays a second clip after the first. It is given the first one's skeleton and rate, and put where
 * that has got to; the two overlap for as long as the cross-fade lasts. */
#include "ft-figure.h"
#include "ft-memory.h"
#include "ft-retarget.h"
#include "ft-root-position.h"
#include "ft-step.h"

#include <glib/gi18n.h>

typedef struct {
  FtClip *clip, *next;
  int start;   /* The frame of `clip` on which the first motion frame of `next` falls. */
  int overlap; /* In steps from frame to frame. */
  FtFigure figure;
  FtTransform motion;
  FtVec3 *gaps; /* By joint: the turn from one clip to the other in the last row. */
} Join;

static gboolean
is_same_rig(const FtSkeleton *a, const FtSkeleton *b)
{
  gboolean is_same = a->n_joints == b->n_joints && a->positions_add == b->positions_add;

  for (int j = 0; is_same && j < a->n_joints; j++) {
    const FtJoint *x = &a->joints[j], *y = &b->joints[j];

    is_same = g_str_equal(x->name, y->name) && x->parent == y->parent &&
              (x->parent == FT_NO_JOINT || ft_vec3_distance(x->offset, y->offset) == 0) &&
              ft_quat_angle_between(x->rest, y->rest) < 1e-9 && x->n_channels == y->n_channels &&
              memcmp(x->channels, y->channels, x->n_channels * sizeof *x->channels) == 0;
  }
  return is_same;
}

/* Each file has its own way to count its root's position, unless the user has said which. */
static FtClip *
adopt(FtClip *next, FtSkeleton *skeleton, const FtEdit *edit)
{
  g_autoptr(FtClip) read = ft_recipe_get(edit->recipe, "root-position") != NULL
                               ? ft_root_read_as(next, skeleton->root_adds)
                               : ft_clip_ref(next);

  return ft_root_respell(read, skeleton);
}

static FtClip *
fit(FtClip *next, FtClip *clip, const FtEdit *edit, GError **error)
{
  if (ft_clip_get_n_motion_frames(next) == 0) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY, _("it has no frames"));
    return NULL;
  }

  g_autoptr(FtClip) fitted =
      is_same_rig(ft_clip_get_info(next)->skeleton, ft_clip_get_info(clip)->skeleton)
          ? adopt(next, ft_clip_get_info(clip)->skeleton, edit)
          : ft_retarget(next, edit->source, NULL, edit->cancellable, error);

  return fitted != NULL ? ft_resample(fitted, ft_clip_get_rate(clip), FALSE, error) : NULL;
}

/* Matching the middle of the cross-fade shares any difference in pace between its two ends. */
static FtTransform
align(const Join *self)
{
  const FtClipInfo *info = ft_clip_get_info(self->clip);
  int middle = self->overlap / 2;
  FtTransform to = ft_figure_read_place(self->clip, self->start + middle);
  g_autofree double *row = ft_clip_new_row(self->next);

  ft_clip_read_row(self->next, ft_clip_get_first_motion_frame(self->next) + middle, row);

  FtTransform from = ft_figure_get_place(info, row);

  return ft_figure_plan_move(info, from.position, to.position,
                             ft_figure_get_heading_change(info, from.rotation, to.rotation));
}

/* Moves `row` back towards `old`. Each joint keeps to the way round that it started on, or it would
 * pop where the two clips pass half a turn apart. */
static void
fade(const Join *self, double *row, const double *old, double t)
{
  const FtSkeleton *skeleton = ft_clip_get_info(self->clip)->skeleton;
  g_autofree double *next = g_memdup2(row, skeleton->n_columns * sizeof *row);
  double share = 1 - t * t * (3 - 2 * t);

  ft_row_blend(skeleton, row, old, share);
  for (int j = 0; j < skeleton->n_joints; j++) {
    FtQuat from = ft_row_get_rotation(skeleton, next, j);
    FtVec3 near = ft_quat_to_vector(
        ft_quat_multiply(ft_row_get_rotation(skeleton, old, j), ft_quat_invert(from)));
    FtVec3 far = ft_vec3_add_scaled(near, ft_vec3_normalize(near), -2 * G_PI);
    FtVec3 *gap = &self->gaps[j];

    *gap = ft_vec3_distance(far, *gap) < ft_vec3_distance(near, *gap) ? far : near;
    ft_row_set_rotation(skeleton, row, j,
                        ft_quat_multiply(ft_quat_from_vector(ft_vec3_scale(*gap, share)), from));
  }
}

/* Writes the `k`-th row after the start, with the angles nearest those of the row before it. */
static void
write_row(const Join *self, int k, double *row, double *given, double *posed)
{
  const FtClipInfo *info = ft_clip_get_info(self->clip);
  const FtSkeleton *skeleton = info->skeleton;

  ft_clip_read_row(self->next, ft_clip_get_first_motion_frame(self->next) + k, given);
  memcpy(posed, given, skeleton->n_columns * sizeof *row);
  ft_figure_move(&self->figure, info, self->motion, posed, NULL);
  if (k < self->overlap) {
    ft_clip_read_row(self->clip, self->start + k, row);
    fade(self, posed, row, (double)k / self->overlap);
  }
  memcpy(row, posed, skeleton->n_columns * sizeof *row);
  for (int j = 0; j < skeleton->n_joints; j++) {
    const FtJoint *joint = &skeleton->joints[j];

    for (int i = 0; i < joint->order.n_axes; i++)
      row[joint->rotation_columns[i]] = row[joint->rotation_columns[i] - skeleton->n_columns];
    ft_row_set_rotation(skeleton, row, j, ft_row_get_rotation(skeleton, posed, j));
  }
  ft_row_round_changes(skeleton, row, given);
}

static FtClip *
store(const Join *self, const FtClipInfo *info, GCancellable *cancellable, GError **error)
{
  gsize width = info->skeleton->n_columns;
  g_autofree double *rows = ft_allocate(info->n_frames * width, sizeof *rows, error);
  g_autofree double *given = ft_clip_new_row(self->clip);
  g_autofree double *posed = ft_clip_new_row(self->clip);

  if (rows == NULL)
    return NULL;
  for (int frame = 0; frame < info->n_frames; frame++) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return NULL;
    if (frame <= self->start)
      ft_clip_read_row(self->clip, frame, rows + frame * width);
    else
      write_row(self, frame - self->start, rows + frame * width, given, posed);
  }
  return ft_clip_new_stored(info, g_steal_pointer(&rows));
}

static FtClip *
join(FtClip *clip, FtClip *other, const FtEdit *edit, GError **error)
{
  FtClipInfo info = *ft_clip_get_info(clip);
  g_autoptr(FtClip) next = fit(other, clip, edit, error);

  if (next == NULL)
    return NULL;

  int n_next = ft_clip_get_n_motion_frames(next);
  int most = MIN(ft_clip_get_n_motion_frames(clip), n_next) - 1;
  int overlap =
      (int)fmin(round(ft_recipe_get_number(edit->recipe, "blend") * ft_clip_get_rate(clip)), most);
  Join self = {clip, next, info.n_frames - 1 - overlap, overlap, ft_figure_find(&info)};

  if (((double)self.start + n_next) * info.skeleton->n_columns > FT_MAX_VALUES) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_LIMIT,
                        _("the result has more values than the limit of 300 million"));
    return NULL;
  }

  g_autofree FtVec3 *gaps = g_new0(FtVec3, info.skeleton->n_joints);

  self.gaps = gaps;
  self.motion = align(&self);
  info.n_frames = self.start + n_next;
  return store(&self, &info, edit->cancellable, error);
}

FtClip *
ft_step_join(FtClip *clip, const FtEdit *edit, GError **error)
{
  FtClip *other = ft_recipe_get_loaded(edit->recipe, "append");

  if (ft_clip_get_info(clip)->n_frames == 0) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                        _("there are no frames to join a clip on to"));
    return NULL;
  }

  FtClip *joined = join(clip, other, edit, error);

  g_prefix_error(error, _("cannot join %s: "), ft_recipe_get_string(edit->recipe, "append"));
  return joined;
}
