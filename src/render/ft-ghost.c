#include "ft-ghost.h"

#include "ft-corrections.h"

#include <glib/gi18n.h>

#define N_SAMPLES 12
/* In heights of the figure. */
#define VISIBLE 0.012
#define GAP 0.1
/* Of the picture's half width: how far out the ghost may stand, before it steps back instead. */
#define FURTHEST_OUT 0.62
/* How many times as much floor the shadows may take, which blurs the figure's own. */
#define MOST_SHADOW 2
/* Without perspective a larger ghost cannot step back, and would be only a pair of legs. */
#define MOST_FLAT_SIZE 1.5

static gboolean
poses_differ(const FtStage *figure, const FtStage *ghost, double frame)
{
  const FtRoles *own = figure->rig->roles, *other = ghost->rig->roles;
  g_autofree FtTransform *a = ft_stage_new_pose(figure);
  g_autofree FtTransform *b = ft_stage_new_pose(ghost);
  gboolean is_one_rig = own->n_joints == other->n_joints;

  ft_stage_read_pose(figure, frame, a);
  ft_stage_read_pose(ghost, ft_clip_frame_to_source(figure->clip, frame), b);

  FtVec3 shift = ft_vec3_flatten(ft_vec3_sub(a[own->hips].position, b[other->hips].position),
                                 ft_vec3(0, 1, 0));

  for (int j = 0; j < own->n_joints && is_one_rig; j++) {
    if (own->parts[j] != FT_PART_HELPER &&
        ft_vec3_distance(a[j].position, ft_vec3_add(b[j].position, shift)) >
            VISIBLE * ft_stage_get_height(figure))
      return TRUE;
  }
  return !is_one_rig;
}

gboolean
ft_ghost_differs(const FtResult *result, const FtStage *figure, const FtStage *ghost)
{
  /* The samples could miss a correction of a few frames. */
  for (const char *const *setting = ft_correction_settings; *setting != NULL; setting++) {
    if (ft_recipe_get(result->recipe, *setting) != NULL)
      return TRUE;
  }
  /* The source has nothing to show beside a joined clip. */
  double last = MAX(figure->n_frames - 1, 0);

  if (result->splice.n_clips > 0)
    last = CLAMP(ft_clip_frame_from_source(figure->clip, result->splice.clips[0].start - 1) -
                     figure->first_frame,
                 0, last) /
           2;
  /* Not the very last, which a lower frame rate may put past the end of the trim. */
  for (int i = 0; i < N_SAMPLES; i++) {
    if (poses_differ(figure, ghost, figure->first_frame + floor(i * last / N_SAMPLES)))
      return TRUE;
  }
  return FALSE;
}

void
ft_scene_add_ghost(FtScene *scene, const FtShot *shot, FtVec3 spot)
{
  const FtActor *ghost = &shot->ghost;
  const FtFraming *own = &shot->figure.framing;
  g_autofree FtTransform *pose = ft_stage_new_pose(ghost->stage);
  double to_eye = shot->camera.yaw + own->facing;
  FtVec3 right = ft_vec3(scene->lens.right[0], 0, scene->lens.right[2]);
  FtVec3 towards = ft_vec3(-right.z, 0, right.x);
  double half_width = scene->fitted_height * scene->width / MAX(scene->height, 1) / 2;
  double beside = ft_framing_get_reach(&ghost->framing, to_eye + G_PI_2) + GAP * own->size +
                  ft_framing_get_reach(own, to_eye - G_PI_2);
  double behind = ft_framing_get_reach(&ghost->framing, to_eye) + GAP * own->size +
                  ft_framing_get_reach(own, to_eye + G_PI);
  double out = fmin(beside, FURTHEST_OUT * half_width);
  double back = behind * sqrt(1 - pow(out / fmax(beside, DBL_MIN), 2));

  if (shot->camera.view != FT_VIEW_ORBIT && ghost->framing.size > MOST_FLAT_SIZE * own->size)
    return;
  spot = ft_vec3_add_scaled(ft_vec3_add_scaled(spot, right, -out), towards, -back);

  /* It keeps to the figure's side, though its longer strides would carry it away. */
  FtVec3 shift = ft_vec3_flatten(ft_vec3_sub(spot, ft_framing_follow(ghost->stage, ghost->frame)),
                                 ft_vec3(0, 1, 0));

  ft_stage_read_pose(ghost->stage, ghost->frame, pose);
  ft_scene_add_flesh(scene, FT_LAYER_GHOST, ghost->stage, pose, shift);
  scene->reach = CLAMP((hypot(out, back) + 0.7 * ghost->framing.size) / scene->unit, scene->reach,
                       MOST_SHADOW * scene->reach);
  scene->n_ghost_capsules = scene->layers[FT_LAYER_GHOST]->len;
  /* It has no steps of its own, so on a climb its name goes along under its feet. */
  spot.y = scene->blocks->len > 0 ? ft_stage_get_clearance(ghost->stage, pose) : 0;
  ft_scene_add_label(
      scene, ft_vec3_add_scaled(spot, towards, 0.5 * ft_framing_get_reach(&ghost->framing, to_eye)),
      _("Source"), (FtLabel){.y = 16, .anchor = 0.5, .colour = scene->palette->text});
}
