/* Puts flesh and skins into a scene. */
#include "ft-scene.h"

#define DIMMING 0.85

/* Returns the middle of two balls, and sets `sweep` to the way from there to the first. */
static FtVec3
span_balls(const FtScene *self, const FtStage *stage, const FtTransform *pose, int ball, int twin,
           float sweep[4])
{
  FtVec3 centre = ft_stage_get_ball_centre(stage, pose, ball);
  FtVec3 middle = ft_vec3_lerp(centre, ft_stage_get_ball_centre(stage, pose, twin), 0.5);

  for (int axis = 0; axis < 3; axis++)
    sweep[axis] = (float)((centre.at[axis] - middle.at[axis]) / self->unit);
  return middle;
}

/* `colours` are by FtSide. */
static FtColour
paint(const FtScene *self, FtLayer layer, const FtStage *stage, const FtCapsule *capsule,
      const FtColour *colours)
{
  if (layer == FT_LAYER_GHOST)
    return self->palette->ghost;
  if (capsule->is_sole)
    return self->palette->shoe;
  return ft_colour_mix(colours[capsule->side], self->palette->left_out,
                       stage->drivers[capsule->joint].is_left_out ? DIMMING : 0);
}

static void
add_capsule(FtScene *self, FtLayer layer, const FtStage *stage, const FtTransform *pose, int index,
            FtVec3 shift, const FtColour *colours)
{
  const FtCapsule *capsule = &stage->shape->capsules[index];
  const FtCapsule *twin = &stage->shape->capsules[capsule->twin];
  FtSceneCapsule drawn = {.colour = paint(self, layer, stage, capsule, colours)};

  if (capsule->twin < index)
    return;

  FtVec3 from = span_balls(self, stage, pose, capsule->from, twin->from, drawn.from_sweep);
  FtVec3 to = span_balls(self, stage, pose, capsule->to, twin->to, drawn.to_sweep);

  ft_scene_place(self, ft_vec3_add(from, shift), ft_stage_get_ball_radius(stage, capsule->from),
                 drawn.from);
  ft_scene_place(self, ft_vec3_add(to, shift), ft_stage_get_ball_radius(stage, capsule->to),
                 drawn.to);
  g_array_append_val(self->layers[layer], drawn);
}

void
ft_scene_add_flesh(FtScene *self, FtLayer layer, const FtStage *stage, const FtTransform *pose,
                   FtVec3 shift)
{
  for (int i = 0; i < stage->shape->n_capsules; i++)
    add_capsule(self, layer, stage, pose, i, shift, self->palette->sides);
}

void
ft_companion_read_pose(const FtCompanion *self, FtTransform *pose)
{
  ft_actor_read_pose(&self->actor, pose);
  for (int j = 0; j < self->actor.stage->rig->skeleton->n_joints; j++)
    pose[j] = ft_transform_multiply(&self->place, pose[j]);
}

void
ft_scene_add_companion(FtScene *self, const FtCompanion *companion)
{
  const FtStage *stage = companion->actor.stage;
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  FtColour colour = self->palette->companion;

  ft_companion_read_pose(companion, pose);
  for (int i = 0; i < stage->shape->n_capsules; i++)
    add_capsule(self, FT_LAYER_FIGURE, stage, pose, i, ft_vec3(0, 0, 0),
                (FtColour[]){colour, colour, colour});
}

/* A skin has bones, such as those of its face, that few clips know of. They go with their limb. */
static gboolean
is_dimmed(const FtStage *stage, int joint)
{
  while (joint != FT_NO_JOINT && stage->drivers[joint].joint == FT_NO_JOINT &&
         stage->rig->roles->parts[joint] != FT_PART_BODY)
    joint = stage->rig->skeleton->joints[joint].parent;
  return joint != FT_NO_JOINT && stage->drivers[joint].is_left_out;
}

void
ft_scene_add_skin(FtScene *self, const FtStage *stage, const FtTransform *pose)
{
  const FtCover *cover = stage->cover;
  FtAffine from_stage = ft_affine_from_scale(1 / self->unit);

  from_stage.origin = ft_vec3_scale(self->origin, -1 / self->unit);
  self->model = ft_model_ref(cover->model);
  self->binds = ft_cover_place_binds(cover, pose);
  self->dims = g_new0(guint8, cover->n_binds);
  for (int i = 0; i < cover->n_binds; i++) {
    self->binds[i] = ft_affine_multiply(from_stage, self->binds[i]);
    self->dims[i] = is_dimmed(stage, cover->binds[i].joint);
  }
  /* A skin has no shoes of ours, so their soles are drawn under it. */
  for (int i = 0; i < stage->shape->n_capsules; i++) {
    if (stage->shape->capsules[i].is_sole)
      add_capsule(self, FT_LAYER_FIGURE, stage, pose, i, ft_vec3(0, 0, 0), NULL);
  }
}
