/* Gives a .anim a constraint that holds the pelvis over the ground. Its offset is in the pelvis's
 * own radii, so it fits every size of avatar; on the one that the clip is for, it changes nothing.
 */
#include "ft-curve.h"
#include "ft-sl-constraints.h"
#include "ft-sl-left-out.h"
#include "ft-step.h"

#include <glib/gi18n.h>

#define N_SAMPLES 300
/* On a full-size avatar: the rise and fall that may be flattened. */
#define STEADY_METRES 0.03
#define EASE_SECONDS 0.2
/* Past the end of any animation. */
#define NEVER_SECONDS (2 * FT_SL_MAX_SECONDS)

gboolean
ft_stay_on_ground_can_apply(FtClip *clip, const FtEdit *edit, GError **error)
{
  if (ft_recipe_get(edit->recipe, "seat") != NULL) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                        _("it has a seat, and so cannot stay on the ground"));
    return FALSE;
  }
  if (!ft_sl_leaves_height(clip) && !ft_sl_is_overlay(clip))
    return TRUE;
  g_set_error_literal(
      error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
      _("it leaves the hips or legs to other animations, so it cannot hold the body on "
        "the ground"));
  return FALSE;
}

typedef struct {
  const FtStage *stage;
  const FtSlAnimation *table;
  int n;
} Samples;

static double
get_time(const Samples *self, int i)
{
  return self->table->duration * i / MAX(self->n - 1, 1);
}

static void
read_pose(const Samples *self, int i, FtTransform *pose)
{
  const FtStage *stage = self->stage;

  ft_stage_read_pose(stage, stage->first_frame + i * (stage->n_frames - 1.0) / MAX(self->n - 1, 1),
                     pose);
}

/* The samples that are played for longest: the loop, or else all. */
static FtRun
find_lasting(const Samples *self)
{
  const FtSlAnimation *table = self->table;
  double per_second = table->duration > 0 ? (self->n - 1) / table->duration : 0;

  if (!table->loops)
    return (FtRun){0, self->n - 1};

  int first = (int)CLAMP(round(table->loop_in * per_second), 0, self->n - 1);

  return (FtRun){first, (int)CLAMP(round(table->loop_out * per_second), first, self->n - 1)};
}

/* Of those, the one in which the pelvis is at its median height. */
static int
find_typical(const Samples *self, FtRun lasting, FtTransform *pose)
{
  double heights[N_SAMPLES] = {0};
  int best = lasting.first;

  for (int i = lasting.first; i <= lasting.last; i++) {
    read_pose(self, i, pose);
    heights[i] = pose->position.y;
  }

  double median = ft_curve_get_quantile(heights, lasting, 0.5);

  for (int i = lasting.first; i <= lasting.last; i++)
    best = fabs(heights[i] - median) < fabs(heights[best] - median) ? i : best;
  return best;
}

/* The last sample from `from` on, either way, in which the point is still at the ground. */
static int
follow(const Samples *self, const FtSlConstraint *constraint, int from, int step, FtTransform *pose)
{
  for (int i = from + step; i >= 0 && i < self->n; from = i, i += step) {
    read_pose(self, i, pose);
    if (fabs(ft_sl_constraint_get_point(constraint, FT_SL_SOURCE, self->stage, pose).y) >
        STEADY_METRES * self->stage->avatar.size)
      break;
  }
  return from;
}

static FtSlConstraint
make_constraint(const Samples *self, FtWarnings *warnings)
{
  g_autofree FtTransform *pose = ft_stage_new_pose(self->stage);
  FtRun lasting = find_lasting(self);
  int typical = find_typical(self, lasting, pose);

  read_pose(self, typical, pose);

  FtSlConstraint constraint = ft_sl_constraint_for_ground(self->stage, pose);
  FtRun held = {follow(self, &constraint, typical, -1, pose),
                follow(self, &constraint, typical, 1, pose)};
  double start = get_time(self, held.first), end = get_time(self, held.last);
  double stop = held.last < self->n - 1 ? end : NEVER_SECONDS;

  constraint.times[0] = (float)fmax(start - EASE_SECONDS, 0);
  constraint.times[1] = (float)start;
  constraint.times[2] = (float)stop;
  constraint.times[3] = (float)(stop + EASE_SECONDS);
  if (held.first > lasting.first || held.last < lasting.last)
    ft_warn(warnings, "stays-in-part",
            _("the hips rise and fall, so it stays on the ground only from %.2f to %.2f s"), start,
            end);
  return constraint;
}

FtClip *
ft_step_stay_on_ground(FtClip *clip, const FtEdit *edit, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  FtAvatar avatar = edit->avatar;

  if (ft_sl_table_of(clip) == NULL || !edit->destination->format->holds_upload_settings ||
      info->n_frames == 0)
    return ft_clip_ref(clip);
  avatar.size = ft_recipe_get_saved_size(edit->recipe, info->made_for);

  g_autoptr(FtSlAnimation) table = ft_sl_animation_new_outline(ft_sl_table_of(clip));
  g_autoptr(FtStage) stage = ft_stage_new(clip, &avatar);

  if (!ft_sl_animation_is_constrained(table))
    g_array_set_size(table->constraints, 0);
  for (guint i = table->constraints->len; i-- > 0;) {
    if (ft_sl_constraint_grounds_pelvis(ft_sl_animation_get_constraint(table, i)))
      g_array_remove_index(table->constraints, i);
  }
  if (table->constraints->len == FT_SL_MAX_CONSTRAINTS) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_LIMIT,
                        _("it has 10 constraints already, and Second Life would ignore 11"));
    return NULL;
  }

  FtSlConstraint added =
      make_constraint(&(Samples){stage, table, MIN(stage->n_frames, N_SAMPLES)}, edit->warnings);

  /* The last is applied first, and the others then reach from there. */
  g_array_append_val(table->constraints, added);
  return ft_sl_animation_attach(table, clip);
}
