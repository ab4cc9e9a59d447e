#include "ft-harmonise.h"

#include "ft-dataset-axes.h"
#include "ft-dataset-frame.h"
#include "ft-error.h"

#include <glib/gi18n.h>

#define SAME_RATE_HERTZ 0.01

static const char *
describe(const char *from, const char *to)
{
  g_autofree char *text = g_strconcat(from, "→", to, NULL);

  return g_intern_string(text);
}

static gboolean
resample(FtDatasetClip *self, double fps, FtChanges *changes, GError **error)
{
  double n_frames = ceil(((self->n_frames - 1) * self->frame_time + 1e-12) / (1 / fps));
  char from[G_ASCII_DTOSTR_BUF_SIZE], to[G_ASCII_DTOSTR_BUF_SIZE];

  if (n_frames * 3 * (self->tree->n_joints + 1) > FT_MAX_VALUES) {
    g_set_error(error, FT_ERROR, FT_ERROR_LIMIT,
                _("at %g fps the result has more values than the limit of 300 million"), fps);
    return FALSE;
  }
  changes->made[FT_CHANGE_RESAMPLE] =
      describe(g_ascii_formatd(from, sizeof from, "%.4g", 1 / self->frame_time),
               g_ascii_formatd(to, sizeof to, "%.4g", fps));
  self->is_resampled = self->n_frames > 1;
  self->n_frames = (int)n_frames;
  self->frame_time = 1 / fps;
  return TRUE;
}

static FtQuat
get_turn(FtDirection from, FtDirection to)
{
  if (ft_directions_are_parallel(from, to))
    return ft_quat_from_axis_angle(ft_vec3_along((from + 1) % 3, 1), G_PI);
  return ft_quat_between(ft_up_get_vector(from), ft_up_get_vector(to));
}

/* Turns the rest pose; the motion stays where it is, unless `change` is of the world. */
static void
turn(FtDatasetClip *self, FtChange change, FtDirection from, FtDirection to, FtChanges *changes)
{
  if (from == to)
    return;

  FtQuat rotation = get_turn(from, to);

  for (int n = 0; n < self->tree->n_nodes; n++)
    self->tree->nodes[n].offset = ft_turn_squarely(rotation, self->tree->nodes[n].offset);
  ft_node_tree_update_rest(self->tree);
  self->bone_turn = ft_quat_multiply(rotation, self->bone_turn);
  self->is_turned = TRUE;
  if (change == FT_CHANGE_WORLD_UP) {
    self->world_turn = ft_quat_multiply(rotation, self->world_turn);
    self->up = to;
  }
  changes->made[change] = describe(ft_direction_names[from], ft_direction_names[to]);
}

static gboolean
turn_rest_up(FtDatasetClip *self, FtDirection target, FtChanges *changes, GError **error)
{
  if (target == FT_NO_DIRECTION)
    return TRUE;

  FtDirection own = ft_dataset_clip_get_rest_up(self);

  if (own == FT_NO_DIRECTION) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                        _("the bones have no length, so the rest pose has no up axis to turn"));
    return FALSE;
  }
  turn(self, FT_CHANGE_REST_UP, own, target, changes);
  return TRUE;
}

static gboolean
turn_rest_forward(FtDatasetClip *self, FtDirection target, FtChanges *changes, GError **error)
{
  if (target == FT_NO_DIRECTION)
    return TRUE;

  FtDirection up = ft_dataset_clip_get_world_up(self);

  if (ft_directions_are_parallel(target, up)) {
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("the rest pose cannot face %s, as %s is up"),
                ft_direction_names[target], ft_direction_names[up]);
    return FALSE;
  }
  turn(self, FT_CHANGE_REST_FORWARD, ft_dataset_clip_get_rest_forward(self), target, changes);
  return TRUE;
}

static void
reorder(FtDatasetClip *self, int order, FtChanges *changes)
{
  for (int j = 0; j < self->tree->n_joints; j++) {
    if (self->tree->orders[j] != order && changes->made[FT_CHANGE_EULER_ORDER] == NULL)
      changes->made[FT_CHANGE_EULER_ORDER] = describe("", ft_order_names[order]);
    self->tree->orders[j] = order;
  }
}

gboolean
ft_dataset_clip_harmonise(FtDatasetClip *self, const FtDatasetOptions *options, FtChanges *changes,
                          GError **error)
{
  const FtTargets *targets = &options->targets;
  gboolean is_near = fabs(1 / self->frame_time - targets->fps) <= SAME_RATE_HERTZ;

  if (targets->fps > 0 && !(options->harmonises && is_near) &&
      !resample(self, targets->fps, changes, error))
    return FALSE;
  if (targets->world_up != FT_NO_DIRECTION)
    turn(self, FT_CHANGE_WORLD_UP, ft_dataset_clip_get_world_up(self), targets->world_up, changes);

  /* The two orders give different rest poses, and pybvh-ml has both. */
  if (!options->harmonises)
    return turn_rest_forward(self, targets->rest_forward, changes, error) &&
           turn_rest_up(self, targets->rest_up, changes, error);
  if (targets->euler_order != FT_NO_ORDER)
    reorder(self, targets->euler_order, changes);
  return turn_rest_up(self, targets->rest_up, changes, error) &&
         turn_rest_forward(self, targets->rest_forward, changes, error);
}

void
ft_dataset_clip_take_offsets(FtDatasetClip *self, const FtNodeTree *other, gboolean has_floor,
                             FtChanges *changes)
{
  self->own_offsets = has_floor ? g_new(FtVec3, self->tree->n_nodes) : NULL;
  for (int n = 0; n < self->tree->n_nodes; n++) {
    if (has_floor)
      self->own_offsets[n] = self->tree->nodes[n].offset;
    self->tree->nodes[n].offset = other->nodes[n].offset;
  }
  ft_node_tree_update_rest(self->tree);
  changes->made[FT_CHANGE_RETARGET] = "applied";
}
