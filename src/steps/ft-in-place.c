/* Keeps the figure on its spot. A walk loses its path, and its feet then push a belt along; so that
 * comes after foot lock. Anything else loses only its drift, before, and its feet stay planted. */
#include "ft-curve.h"
#include "ft-figure.h"
#include "ft-grounding.h"
#include "ft-hold-feet.h"
#include "ft-placement.h"
#include "ft-travel.h"

#define JITTER_SECONDS 0.1

/* Three curves of the motion frames, in the file's world. The height's stays 0. */
typedef struct {
  int n;
  double *at[3];
} Course;

static void
clear_course(Course *self)
{
  g_free(self->at[0]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Course, clear_course)

static FtVec3
get_point(const Course *self, int k)
{
  return ft_vec3(self->at[FT_X][k], self->at[FT_Y][k], self->at[FT_Z][k]);
}

/* Of a joint, or with FT_NO_JOINT of the whole figure. Cancelling leaves it unfinished. */
static Course
follow(const FtClip *clip, int joint, GCancellable *cancellable)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  gsize n = ft_clip_get_n_motion_frames(clip);
  double *room = g_new0(double, 3 * n);
  Course self = {(int)n, {room, room + n, room + 2 * n}};
  g_autofree double *row = ft_clip_new_row(clip);

  for (int k = 0; k < self.n && !g_cancellable_is_cancelled(cancellable); k++) {
    ft_clip_read_pose_row(clip, ft_clip_get_first_motion_frame(clip) + k, row);

    FtTransform place = joint != FT_NO_JOINT ? ft_row_get_world(info->skeleton, row, joint)
                                             : ft_figure_get_place(info, row);

    for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
      self.at[axis][k] = axis != info->up % 3 ? place.position.at[axis] : 0;
  }
  return self;
}

static Course
find_path(const FtClip *clip, GCancellable *cancellable)
{
  Course self = follow(clip, FT_NO_JOINT, cancellable);

  for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
    ft_travel_find_path(self.at[axis], self.n, ft_clip_get_rate(clip),
                        ft_clip_get_info(clip)->is_cycle);
  return self;
}

static gboolean
is_locomotion(FtClip *clip, const Course *path, const FtAvatar *avatar)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autoptr(FtStage) stage = ft_stage_new(clip, avatar);

  return ft_travel_is_sustained(path->at[(info->up + 1) % 3], path->at[(info->up + 2) % 3], path->n,
                                ft_clip_get_rate(clip),
                                ft_stage_get_leg_length(stage) / info->metres_per_unit);
}

/* Adds how far a foot has gone by each frame, and returns how far that is in all. */
static double
add_distance(const FtClip *clip, int foot, double *distance, GCancellable *cancellable)
{
  g_auto(Course) course = follow(clip, foot, cancellable);
  double sum = 0;

  for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
    ft_curve_smooth(course.at[axis], course.n, JITTER_SECONDS * ft_clip_get_rate(clip), FALSE);
  for (int k = 1; k < course.n; k++) {
    sum += ft_vec3_distance(get_point(&course, k), get_point(&course, k - 1));
    distance[k] += sum;
  }
  return sum;
}

/* The shifts that take `drift` back. They keep pace with the feet, so that a figure which stands
 * still is left still, and go no further than either foot did: to sit down is not to drift. */
static FtVec3 *
plan_return(const FtClip *clip, FtVec3 drift, GCancellable *cancellable)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  int n = ft_clip_get_n_motion_frames(clip);
  g_autofree double *distance = g_new0(double, n);
  FtVec3 *shifts = g_new0(FtVec3, n);
  double length = ft_vec3_length(drift);

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    int foot = ft_roles_get(info->roles, FT_BONE_FOOT, side);

    length = fmin(length, add_distance(clip, foot, distance, cancellable));
  }
  ft_travel_find_path(distance, n, ft_clip_get_rate(clip), info->is_cycle);
  for (int k = 0; k < n && distance[n - 1] > 0; k++)
    shifts[k] = ft_vec3_scale(ft_vec3_normalize(drift), -length * distance[k] / distance[n - 1]);
  return shifts;
}

static void
note_speed(const FtClip *clip, const FtVec3 *shifts, int n, const FtEdit *edit)
{
  double length = 0;

  for (int k = 1; k < n; k++)
    length += ft_vec3_distance(shifts[k], shifts[k - 1]);
  edit->notes->removed_speed =
      length * ft_clip_get_info(clip)->metres_per_unit / ft_clip_get_duration(clip);
}

FtClip *
ft_step_remove_drift(FtClip *clip, const FtEdit *edit, GError **error)
{
  if (ft_clip_get_n_motion_frames(clip) < 2)
    return ft_clip_ref(clip);

  g_auto(Course) path = find_path(clip, edit->cancellable);

  if (g_cancellable_set_error_if_cancelled(edit->cancellable, error))
    return NULL;
  if (is_locomotion(clip, &path, &edit->avatar))
    return ft_clip_ref(clip);

  g_autofree FtVec3 *shifts = plan_return(clip, get_point(&path, path.n - 1), edit->cancellable);
  g_autoptr(FtClip) shifted = ft_placement_new(clip, FT_QUAT_IDENTITY, shifts, path.n);

  if (g_cancellable_set_error_if_cancelled(edit->cancellable, error))
    return NULL;
  edit->notes->is_in_place = TRUE;
  note_speed(clip, shifts, path.n, edit);
  if (!ft_lock_feet_can_apply(clip, edit, NULL))
    return g_steal_pointer(&shifted);
  return ft_hold_feet_against(clip, shifted, shifts, edit, error);
}

FtClip *
ft_step_remove_path(FtClip *clip, const FtEdit *edit, GError **error)
{
  if (edit->notes->is_in_place || ft_clip_get_n_motion_frames(clip) < 2)
    return ft_clip_ref(clip);

  g_auto(Course) path = find_path(clip, edit->cancellable);
  g_autofree FtVec3 *shifts = g_new(FtVec3, path.n);

  if (g_cancellable_set_error_if_cancelled(edit->cancellable, error))
    return NULL;
  for (int k = 0; k < path.n; k++)
    shifts[k] = ft_vec3_scale(get_point(&path, k), -1);
  note_speed(clip, shifts, path.n, edit);
  ft_keep_shifts_grounded(clip, edit, shifts, path.n);
  return ft_placement_new(clip, FT_QUAT_IDENTITY, shifts, path.n);
}
