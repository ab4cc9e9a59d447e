#include "ft-terrain.h"

#include "ft-blocks.h"

/* In legs: how far a print may be from the step that it is drawn on. */
#define PRINT_SLACK 0.1

static FtVec3
get_hips(const FtStage *stage, const FtTransform *pose)
{
  return pose[stage->rig->roles->joints[FT_BONE_PELVIS]].position;
}

static gboolean
slopes(const FtGround *ground)
{
  return ft_vec3_length(ground->slope) > 0;
}

FtTerrain
ft_terrain_find(const FtShot *shot, const FtTransform *pose)
{
  const FtAnalysis *analysis = shot->verdict->analysis;
  const FtStage *stage = shot->figure.stage;
  g_autofree FtTransform *analysed = ft_stage_new_pose(analysis->stage);
  FtTerrain self = {
      analysis,
      ft_clip_frame_from_source(analysis->stage->clip,
                                ft_clip_frame_to_source(stage->clip, shot->figure.frame)),
      ft_stage_get_leg_length(stage) / ft_stage_get_leg_length(analysis->stage),
      .on = shot->verdict->is_tilted ? analysis->tilt : analysis->ground,
      .blocks = g_array_new(FALSE, FALSE, sizeof(FtBlock)),
  };

  ft_stage_read_pose(analysis->stage, self.frame, analysed);
  self.shift =
      ft_vec3_add_scaled(get_hips(stage, pose), get_hips(analysis->stage, analysed), -self.growth);
  self.shift.y = 0;
  self.base = self.growth * ft_curve_sample(analysis->base, analysis->n_frames,
                                            self.frame - analysis->first_frame);
  if (slopes(self.on))
    ft_blocks_add_slope(self.blocks, analysis, self.on, self.on == analysis->ground);
  else
    ft_blocks_add_steps(self.blocks, analysis, self.frame);
  return self;
}

void
ft_terrain_clear(FtTerrain *self)
{
  g_array_unref(self->blocks);
}

static FtVec3
place(const FtTerrain *self, FtVec3 point)
{
  return ft_vec3_add_scaled(self->shift, point, self->growth);
}

FtVec3
ft_terrain_lay(const FtTerrain *self, FtVec3 point)
{
  double slack = PRINT_SLACK * ft_stage_get_leg_length(self->analysis->stage);

  point.y = self->on->n_treads > 0 ? ft_blocks_get_height(self->blocks, point, slack)
                                   : ft_ground_get_height(self->on, point);
  return place(self, point);
}

void
ft_terrain_get_plane(const FtTerrain *self, const FtGround *ground, const FtScene *scene,
                     vec3 plane)
{
  FtVec3 origin = ft_vec3_scale(ft_vec3_sub(scene->origin, self->shift), 1 / self->growth);
  double height = slopes(ground) ? self->growth * ft_ground_get_height(ground, origin) : self->base;

  plane[0] = (float)ground->slope.x;
  plane[1] = (float)ground->slope.z;
  plane[2] = (float)(height / scene->unit);
}

static void
to_scene(const FtScene *scene, FtVec3 vector, double length, float out[4])
{
  for (int axis = 0; axis < 3; axis++)
    out[axis] = (float)(vector.at[axis] / scene->unit);
  out[3] = (float)CLAMP(length / scene->unit, -1e6, 1e6);
}

void
ft_scene_add_terrain(FtScene *scene, const FtTerrain *terrain)
{
  gboolean is_askew = terrain->on != terrain->analysis->ground;
  double growth = terrain->growth;

  ft_terrain_get_plane(terrain, terrain->on, scene, scene->underfoot);
  for (guint i = 0; i < terrain->blocks->len; i++) {
    const FtBlock *block = &g_array_index(terrain->blocks, FtBlock, i);
    FtSceneBlock drawn = {.colour = is_askew ? ft_colour_fade(scene->palette->flawed, 0.2)
                                             : scene->palette->step};

    to_scene(scene, ft_vec3_sub(place(terrain, block->centre), scene->origin), 0, drawn.centre);
    to_scene(scene, ft_vec3_scale(block->along, growth), growth * block->thickness, drawn.along);
    to_scene(scene, ft_vec3_scale(block->across, growth), growth * block->bottom - scene->origin.y,
             drawn.across);
    g_array_append_val(scene->blocks, drawn);
  }
}
