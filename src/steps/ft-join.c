/* Plays more clips after the first. Each is given the first one's skeleton and rate, and put where
 * that has got to; the two overlap for as long as the cross-fade lasts. */
#include "ft-memory.h"
#include "ft-overlap.h"
#include "ft-reacher.h"
#include "ft-retarget.h"
#include "ft-root-position.h"
#include "ft-step.h"

#include <glib/gi18n.h>

typedef struct {
  FtClip *clip, *next;
  FtOverlap overlap;
  FtFigure figure;
  FtTransform motion;
  FtVec3 *gaps; /* By joint: the turn from one clip to the other in the last row. */
  FtReacher legs[2];
  FtTransform *feet[2]; /* By FtSide and row of the overlap. */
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
fit(FtClip *whole, FtJoinedClip entry, FtClip *clip, const FtEdit *edit, GError **error)
{
  if (ft_clip_get_n_motion_frames(whole) == 0) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY, _("it has no frames"));
    return NULL;
  }

  g_autoptr(FtClip) timed = ft_settle_rate(whole, edit->recipe);
  g_autoptr(FtClip) next = ft_trim_between(timed, entry.start, entry.end, edit->warnings, error);

  if (next == NULL)
    return NULL;

  g_autoptr(FtClip) fitted =
      is_same_rig(ft_clip_get_info(next)->skeleton, ft_clip_get_info(clip)->skeleton)
          ? adopt(next, ft_clip_get_info(clip)->skeleton, edit)
          : ft_retarget(next, edit->source, &(FtRetargetOptions){.whole = whole}, edit->cancellable,
                        error);

  return fitted != NULL ? ft_resample(fitted, ft_clip_get_rate(clip), FALSE, error) : NULL;
}

static FtTransform
read_foot(const Join *self, FtSide side, gboolean is_next, int k)
{
  const FtClip *clip = is_next ? self->next : self->clip;
  g_autofree double *row = ft_clip_new_row(clip);

  ft_clip_read_pose_row(clip, k + (is_next ? self->overlap.next_start : self->overlap.start), row);

  FtTransform foot =
      ft_row_get_world(ft_clip_get_info(clip)->skeleton, row, self->legs[side].limb.end);

  return is_next ? ft_transform_multiply(&self->motion, foot) : foot;
}

static FtVec3
read_step(const Join *self, FtSide side, gboolean is_next, int k)
{
  return ft_vec3_sub(read_foot(self, side, is_next, k).position,
                     read_foot(self, side, is_next, k - 1).position);
}

/* A foot goes over from one clip to the other while it is moving in both, and so does not skid. */
static FtTransform *
plan_foot(const Join *self, FtSide side)
{
  int length = self->overlap.length;
  g_autofree double *shares = g_new0(double, length + 1);
  FtTransform *path = g_new(FtTransform, length + 1);
  double least = 1e-4 / ft_clip_get_info(self->clip)->metres_per_unit / length;

  for (int k = 1; k <= length; k++) {
    double step = fmin(ft_vec3_length(read_step(self, side, FALSE, k)),
                       ft_vec3_length(read_step(self, side, TRUE, k)));

    shares[k] = shares[k - 1] +
                (step + least) * (ft_ease((double)k / length) - ft_ease((k - 1.0) / length));
  }
  for (int k = 0; k <= length; k++) {
    FtTransform from = read_foot(self, side, FALSE, k), to = read_foot(self, side, TRUE, k);
    double share = shares[k] / shares[length];

    path[k] = (FtTransform){ft_vec3_lerp(from.position, to.position, share),
                            ft_quat_slerp(from.rotation, to.rotation, share)};
  }
  return path;
}

/* The foot that is stood on blends its steps over the floor rather than its places, and so goes no
 * further than in either clip. The next clip is then put where that leaves it. */
static void
plan_feet(Join *self)
{
  FtSide side = self->overlap.foot;
  FtVec3 up = ft_up_get_vector(ft_clip_get_info(self->clip)->up);
  FtTransform *path = self->feet[side] = plan_foot(self, side);
  FtVec3 place = path->position, miss = ft_vec3(0, 0, 0);

  for (int k = 1; k <= self->overlap.length; k++) {
    place = ft_vec3_add(place, ft_vec3_lerp(read_step(self, side, FALSE, k),
                                            read_step(self, side, TRUE, k),
                                            ft_ease((k - 0.5) / self->overlap.length)));
    miss = ft_vec3_flatten(ft_vec3_sub(place, path[k].position), up);
    path[k].position = ft_vec3_add(path[k].position, miss);
  }
  self->motion.position = ft_vec3_add(self->motion.position, miss);
  self->feet[1 - side] = plan_foot(self, 1 - side);
}

static void
place_feet(const Join *self, int k, double *row)
{
  FtSide foot = self->overlap.foot;

  ft_plant_feet(self->legs, &self->figure, ft_clip_get_info(self->clip),
                (FtTransform[]){self->feet[FT_LEFT][k], self->feet[FT_RIGHT][k]},
                (double[]){foot == FT_LEFT, foot == FT_RIGHT}, row);
}

/* Moves `row` back towards `old`. Each joint keeps to the way round that it started on, or it would
 * pop where the two clips pass half a turn apart. */
static void
fade(const Join *self, double *row, const double *old, double t)
{
  const FtSkeleton *skeleton = ft_clip_get_info(self->clip)->skeleton;
  g_autofree double *next = g_memdup2(row, skeleton->n_columns * sizeof *row);
  double share = 1 - ft_ease(t);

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

  ft_clip_read_row(self->next, self->overlap.next_start + k, given);
  memcpy(posed, given, skeleton->n_columns * sizeof *row);
  ft_figure_move(&self->figure, info, self->motion, posed, NULL);
  if (k < self->overlap.length) {
    ft_clip_read_row(self->clip, self->overlap.start + k, row);
    fade(self, posed, row, (double)k / self->overlap.length);
    if (self->overlap.foot != FT_CENTRE)
      place_feet(self, k, posed);
  }
  memcpy(row, posed, skeleton->n_columns * sizeof *row);
  ft_row_run_on(skeleton, row, row - skeleton->n_columns);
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
    if (frame <= self->overlap.start)
      ft_clip_read_row(self->clip, frame, rows + frame * width);
    else
      write_row(self, frame - self->overlap.start, rows + frame * width, given, posed);
  }
  return ft_clip_new_stored(info, g_steal_pointer(&rows));
}

/* `next` counts as begun once nothing of `clip` shows. */
static void
note_splice(FtSplice *splice, const FtClip *clip, const FtClip *next, const FtOverlap *overlap)
{
  double own = ft_clip_frame_to_source(next, overlap->next_start + overlap->length + 1);

  if (splice->n_clips == FT_MAX_SPLICES)
    return;
  splice->clips[splice->n_clips].start =
      (int)ft_clip_frame_to_source(clip, overlap->start + overlap->length) + 1;
  splice->clips[splice->n_clips++].own =
      (int)fmin(round(own / ft_clip_get_info(next)->source_step), FT_JOINED_FRAMES);
}

static FtClip *
join(FtClip *clip, FtClip *next, const FtEdit *edit, GError **error)
{
  FtClipInfo info = *ft_clip_get_info(clip);
  FtOverlap overlap = ft_overlap_find(clip, next, ft_recipe_get_number(edit->recipe, "blend"),
                                      ft_lock_feet_can_apply(clip, edit, NULL));
  double n_frames = (double)overlap.start + ft_clip_get_info(next)->n_frames - overlap.next_start;

  if (n_frames * info.skeleton->n_columns > FT_MAX_VALUES) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_LIMIT,
                        _("the result has more values than the limit of 300 million"));
    return NULL;
  }

  Join self = {clip,
               next,
               overlap,
               ft_figure_find(&info),
               ft_overlap_align(&overlap, clip, next),
               g_new0(FtVec3, info.skeleton->n_joints)};

  if (overlap.foot != FT_CENTRE) {
    for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++)
      self.legs[side] = ft_reacher_find(clip, ft_roles_get_leg(info.roles, side));
    plan_feet(&self);
  }
  info.n_frames = (int)n_frames;
  note_splice(&edit->notes->splice, clip, next, &overlap);

  FtClip *joined = store(&self, &info, edit->cancellable, error);

  g_free(self.gaps);
  g_free(self.feet[FT_LEFT]);
  g_free(self.feet[FT_RIGHT]);
  return joined;
}

FtClip *
ft_step_join(FtClip *clip, const FtEdit *edit, GError **error)
{
  const GPtrArray *others = ft_recipe_get_loaded(edit->recipe, "append");
  g_autoptr(FtClip) joined = ft_clip_ref(clip);

  if (ft_clip_get_info(clip)->n_frames == 0) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                        _("there are no frames to join a clip on to"));
    return NULL;
  }
  for (int i = 0; i < (int)others->len; i++) {
    FtJoinedClip entry = ft_joined_clip_get(ft_recipe_get(edit->recipe, "append"), i);
    g_autoptr(FtClip) before = g_steal_pointer(&joined);
    g_autoptr(FtClip) next = fit(others->pdata[i], entry, before, edit, error);

    joined = next != NULL ? join(before, next, edit, error) : NULL;
    if (joined == NULL) {
      g_prefix_error(error, _("cannot join %s: "), entry.path);
      return NULL;
    }
  }
  return g_steal_pointer(&joined);
}
