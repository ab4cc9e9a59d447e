#include "ft-world-guides.h"

#include "ft-sl-constraints.h"
#include "ft-sl-left-out.h"
#include "ft-terrain.h"

/* A seat is as deep as it is wide. In legs, and in its own heights for a sitter who is too small.
 */
#define WIDTH_IN_LEGS 0.56
#define WIDTH_IN_HEIGHTS 0.9
#define SLAB_SHARE 0.08
/* Of the way from the hips to the knee. */
#define FRONT_EDGE 0.6

static void
add_block(FtScene *scene, FtVec3 top, FtVec3 forward, double side, double thickness)
{
  FtSceneBlock block = {.colour = scene->palette->step};
  FtVec3 along = ft_vec3_scale(forward, side / 2);

  ft_scene_place(scene, top, 0, block.centre);
  ft_scene_place(scene, ft_vec3_add(scene->origin, along), thickness, block.along);
  ft_scene_place(scene, ft_vec3_add(scene->origin, ft_vec3(along.z, 0, -along.x)), -scene->origin.y,
                 block.across);
  g_array_append_val(scene->blocks, block);
}

/* `hips` is on its top. */
static void
add_stool(FtScene *scene, const FtStage *stage, FtVec3 hips, FtVec3 forward, double knee)
{
  double width =
      fmax(WIDTH_IN_LEGS * ft_stage_get_leg_length(stage), WIDTH_IN_HEIGHTS * fmin(hips.y, 0.5));
  double slab = fmin(SLAB_SHARE * width, hips.y);
  FtVec3 centre = ft_vec3_add_scaled(
      hips, forward, CLAMP(FRONT_EDGE * knee, 0.12 * width, 0.7 * width) - width / 2);
  FtVec3 left = ft_vec3(forward.z, 0, -forward.x);

  for (int corner = 0; corner < 4 && hips.y > slab; corner++) {
    FtVec3 top = ft_vec3_add_scaled(centre, forward, (corner & 1 ? 0.42 : -0.42) * width);

    top = ft_vec3_add_scaled(top, left, (corner & 2 ? 0.42 : -0.42) * width);
    top.y -= slab;
    add_block(scene, top, forward, slab, top.y);
  }
  add_block(scene, centre, forward, width, slab);
}

static void
add_base_seat(FtScene *scene, const FtStage *stage)
{
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);

  ft_sl_base_read_pose(FT_SL_OVER_SIT, 0, stage, pose);
  add_stool(scene, stage, ft_stage_get_seat_flesh(stage, pose), ft_vec3(0, 0, 1),
            ft_stage_get_leg_length(stage) / 2);
}

static void
add_companion_seat(FtScene *scene, const FtCompanion *companion)
{
  if (companion->verdict == NULL || !companion->verdict->has_seat)
    return;

  const FtSeating *seating = &companion->verdict->seating;
  FtVec3 hips =
      ft_vec3(seating->place.x, companion->verdict->result->avatar.seat, seating->place.z);

  add_stool(scene, companion->actor.stage,
            ft_vec3_add(companion->place.position, ft_quat_rotate(companion->place.rotation, hips)),
            ft_quat_rotate(companion->place.rotation, seating->forward), seating->knee);
}

void
ft_scene_add_furniture(FtScene *scene, const FtShot *shot, const FtTransform *pose)
{
  const FtStage *stage = shot->figure.stage;
  const FtVerdict *verdict = shot->verdict;

  add_companion_seat(scene, &shot->companion);
  if (verdict == NULL || !verdict->has_seat || stage->avatar.seat == 0) {
    if (shot->figure.mix.base == FT_SL_OVER_SIT && ft_sl_table_of(stage->clip) != NULL)
      add_base_seat(scene, stage);
    return;
  }

  g_auto(FtTerrain) terrain = ft_terrain_find(shot, pose);
  FtVec3 hips = ft_terrain_lay(&terrain, verdict->seating.place);

  hips.y = stage->avatar.seat;
  add_stool(scene, stage, hips, verdict->seating.forward, terrain.growth * verdict->seating.knee);
}

void
ft_scene_add_constraints(FtScene *scene, const FtActor *actor, const FtTransform *pose)
{
  const FtStage *stage = actor->stage;
  const FtSlAnimation *animation = ft_sl_animation_of(stage->clip);
  double radius = 0.009 * ft_stage_get_height(stage);

  if (stage->avatar.body->amend == NULL || !ft_sl_animation_is_constrained(animation))
    return;
  for (guint i = 0; i < animation->constraints->len; i++) {
    const FtSlConstraint *constraint = ft_sl_animation_get_constraint(animation, i);
    double weight = ft_sl_constraint_get_weight(
        constraint, ft_sl_animation_get_time(animation, stage->clip, actor->frame));

    if (weight == 0 || !ft_sl_constraint_is_sound(constraint, animation))
      continue;

    FtVec3 point = ft_sl_constraint_get_point(constraint, FT_SL_SOURCE, stage, pose);

    ft_scene_add_capsule(scene, FT_LAYER_GUIDES, point, 1.4 * radius, point, 1.4 * radius,
                         ft_colour_fade(scene->palette->sky_bottom, weight));
    ft_scene_add_capsule(scene, FT_LAYER_GUIDES, point, radius, point, radius,
                         ft_colour_fade(scene->palette->floating, weight));
  }
}
