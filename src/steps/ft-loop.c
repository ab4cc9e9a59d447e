/* Makes the last pose the first again. The difference is spread evenly over the clip, and then the
 * frames near the seam are eased so that speed carries across it. */
#include "ft-analysis.h"
#include "ft-clean-up.h"
#include "ft-figure.h"
#include "ft-rows.h"

#include <glib/gi18n.h>

#define EASE_SECONDS 0.2
/* Less travel than this share of the body's height is the drift of an idle, and is closed too. */
#define LEAST_TRAVEL 0.1
/* A turn of more degrees than this was probably meant. */
#define MOST_VEER 30

typedef struct {
  int last;
  double ease_frames;
  double *goal; /* The row that the last must become. */
  guint8 *is_angle;
} Seam;

gboolean
ft_loop_can_apply(FtClip *clip, const FtEdit *edit, GError **error)
{
  if (ft_clip_get_n_motion_frames(clip) > 0)
    return TRUE;
  g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY, _("there are no frames to loop"));
  return FALSE;
}

/* The shape that eases the seam: nothing at either end, and sloping away from both. */
static double
get_ease(const Seam *self, int k)
{
  int from_seam = MIN(k, self->last - k);

  return from_seam * pow(fmax(1 - from_seam / self->ease_frames, 0), 2);
}

/* How much of that shape makes the acceleration at the seam the mean of its neighbours'. `steps`
 * are the changes over the last two frames and the first two. */
static double
get_ease_amount(const Seam *self, const double steps[4])
{
  double at_seam = steps[2] - steps[1];
  double beside = (steps[1] - steps[0] + steps[3] - steps[2]) / 2;

  return (beside - at_seam) / (4 * get_ease(self, 1) - get_ease(self, 2));
}

static gboolean
can_ease(const Seam *self)
{
  return self->last >= 4;
}

static void
close_curve(double *curve, int column, gpointer data)
{
  const Seam *self = data;
  int last = self->last;
  double gap = self->goal[column] - curve[last];

  if (self->is_angle[column])
    gap = remainder(gap, 360);
  for (int k = 1; k <= last; k++)
    curve[k] += gap * k / last;
  if (!can_ease(self))
    return;

  double steps[] = {curve[last - 1] - curve[last - 2], curve[last] - curve[last - 1],
                    curve[1] - curve[0], curve[2] - curve[1]};
  double amount = get_ease_amount(self, steps);

  for (int k = 1; k < last; k++)
    curve[k] += amount * get_ease(self, k);
}

/* The turn from one frame to another, in the parent's frame. */
static FtVec3
get_turn(const FtRows *rows, int joint, int from, int to)
{
  return ft_quat_to_vector(ft_quat_multiply(
      ft_row_get_rotation(rows->skeleton, ft_rows_at(rows, to), joint),
      ft_quat_invert(ft_row_get_rotation(rows->skeleton, ft_rows_at(rows, from), joint))));
}

static void
add_turn(FtRows *rows, int joint, int k, FtVec3 turn)
{
  double *row = ft_rows_at(rows, k);

  if (ft_vec3_length(turn) > 1e-12)
    ft_row_set_rotation(rows->skeleton, row, joint,
                        ft_quat_multiply(ft_quat_from_vector(turn),
                                         ft_row_get_rotation(rows->skeleton, row, joint)));
}

static void
close_rotation(const Seam *self, FtRows *rows, int joint)
{
  int last = self->last;
  FtVec3 gap = get_turn(rows, joint, last, 0);
  FtVec3 amount;

  for (int k = 1; k <= last; k++)
    add_turn(rows, joint, k, ft_vec3_scale(gap, (double)k / last));
  if (!can_ease(self))
    return;

  FtVec3 steps[] = {get_turn(rows, joint, last - 2, last - 1),
                    get_turn(rows, joint, last - 1, last), get_turn(rows, joint, 0, 1),
                    get_turn(rows, joint, 1, 2)};

  for (int i = 0; i < 3; i++)
    amount.at[i] = get_ease_amount(
        self, (double[]){steps[0].at[i], steps[1].at[i], steps[2].at[i], steps[3].at[i]});
  for (int k = 1; k < last; k++)
    add_turn(rows, joint, k, ft_vec3_scale(amount, get_ease(self, k)));
}

static gboolean
can_straighten(const FtFigure *figure)
{
  return figure->turner != FT_NO_JOINT && figure->carrier != FT_NO_JOINT;
}

double
ft_loop_get_lost_turn(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  FtFigure figure = ft_figure_find(info);

  if (ft_clip_get_n_motion_frames(clip) < 2 || !can_straighten(&figure))
    return 0;

  FtQuat start = ft_figure_read_place(clip, ft_clip_get_first_motion_frame(clip)).rotation;
  FtQuat end = ft_figure_read_place(clip, info->n_frames - 1).rotation;
  double degrees = fabs(ft_figure_get_heading_change(info, start, end)) / FT_RADIANS_PER_DEGREE;

  return degrees > MOST_VEER ? degrees : 0;
}

/* Turns the figure back to its first heading and bends its path to match, so that a walk which
 * veers goes straight instead of crabwise. */
static void
straighten(FtRows *rows, const FtFigure *figure)
{
  const FtClipInfo *info = ft_clip_get_info(rows->clip);
  int last = rows->n - 1;
  FtTransform start = ft_figure_get_place(info, ft_rows_at(rows, 0));
  FtTransform end = ft_figure_get_place(info, ft_rows_at(rows, last));
  double turn = ft_figure_get_heading_change(info, end.rotation, start.rotation) / last;
  FtVec3 was = start.position;
  FtVec3 now = start.position;

  for (int k = 1; k <= last && fabs(turn) > 1e-12; k++) {
    FtTransform step = ft_figure_plan_move(info, was, now, turn * (k - 0.5));

    was = ft_figure_get_place(info, ft_rows_at(rows, k)).position;
    now = ft_transform_point(&step, was);
    ft_figure_move(figure, info, ft_figure_plan_move(info, was, now, turn * k), ft_rows_at(rows, k),
                   NULL);
  }
}

/* How much higher any stairs or ramp take it, in the clip's own world. */
static FtVec3
find_climb(FtStage *stage, GCancellable *cancellable)
{
  g_autoptr(FtAnalysis) analysis = ft_analysis_new_heights(stage, cancellable);

  if (analysis == NULL || analysis->n_frames == 0 || !ft_analysis_climbs(analysis))
    return ft_vec3(0, 0, 0);
  return ft_stage_shift_to_clip(
      stage, ft_vec3(0, analysis->base[analysis->n_frames - 1] - analysis->base[0], 0));
}

/* The first row, carried as far as the clip travels. */
static double *
find_goal(const FtRows *rows, const FtFigure *figure, const FtEdit *edit)
{
  const FtClipInfo *info = ft_clip_get_info(rows->clip);
  g_autoptr(FtStage) stage = ft_stage_new(rows->clip, &edit->avatar);
  const FtSkeleton *skeleton = rows->skeleton;
  const double *last = ft_rows_at(rows, rows->n - 1);
  double *goal =
      memcpy(ft_clip_new_row(rows->clip), ft_rows_at(rows, 0), skeleton->n_columns * sizeof *goal);
  FtVec3 start = ft_figure_get_place(info, goal).position;
  FtVec3 travel = ft_vec3_add(
      ft_figure_plan_move(info, start, ft_figure_get_place(info, last).position, 0).position,
      find_climb(stage, edit->cancellable));

  if (figure->carrier == FT_NO_JOINT ||
      ft_vec3_length(travel) * info->metres_per_unit <= LEAST_TRAVEL * ft_stage_get_height(stage))
    return goal;

  /* A root above the hips keeps its own share of the travel. */
  for (int j = figure->carrier; (j = skeleton->joints[j].parent) != FT_NO_JOINT;)
    ft_row_set_position(skeleton, goal, j, ft_row_get_position(skeleton, last, j));
  travel = ft_vec3_sub(ft_vec3_add(start, travel), ft_figure_get_place(info, goal).position);
  ft_figure_move(figure, info, (FtTransform){travel, FT_QUAT_IDENTITY}, goal, NULL);
  return goal;
}

static void
close_seam(FtRows *rows, const FtEdit *edit)
{
  const FtSkeleton *skeleton = rows->skeleton;
  FtFigure figure = ft_figure_find(ft_clip_get_info(rows->clip));

  if (can_straighten(&figure))
    straighten(rows, &figure);

  g_autofree double *goal = find_goal(rows, &figure, edit);
  g_autofree guint8 *is_angle = g_new0(guint8, skeleton->n_columns + 1);
  double ease_frames = fmin(fmax(EASE_SECONDS * ft_clip_get_rate(rows->clip), 2), rows->n / 2.0);
  Seam self = {rows->n - 1, ease_frames, goal, is_angle};

  for (int j = 0; j < skeleton->n_joints; j++) {
    for (int i = 0; i < skeleton->joints[j].order.n_axes; i++)
      is_angle[skeleton->joints[j].rotation_columns[i]] = TRUE;
    if (!g_cancellable_is_cancelled(edit->cancellable) && ft_rows_turn_freely(rows, j))
      close_rotation(&self, rows, j);
  }
  ft_rows_change_curves(rows, close_curve, &self);
}

FtClip *
ft_step_loop(FtClip *clip, const FtEdit *edit, GError **error)
{
  FtClipInfo info = *ft_clip_get_info(clip);
  g_autoptr(FtRows) rows = ft_rows_new(clip, edit->cancellable, error);
  double lost_turn = ft_loop_get_lost_turn(clip);

  if (rows == NULL)
    return NULL;
  if (lost_turn > 0)
    ft_warn(edit->warnings, "loop-straightened", _("closing the loop takes out a turn of %.0f°"),
            lost_turn);
  info.is_cycle = rows->n > 1;
  if (info.is_cycle)
    close_seam(rows, edit);
  return ft_rows_finish(rows, &info, edit, error);
}
