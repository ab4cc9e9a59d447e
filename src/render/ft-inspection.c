#include "ft-inspection.h"

/* Either side of the playhead. */
#define PATH_SECONDS 0.8
#define PATH_DOTS_PER_SECOND 30
#define N_SKINS 2
#define SKIN_SECONDS 0.1

/* In pixels: a click this near a joint means it rather than its bone, or than a finger. */
#define JOINT_PULL 8
#define LEAST_SLACK 10

FtVec3
ft_scene_project(const FtScene *scene, FtVec3 point)
{
  FtVec3 at = ft_vec3_scale(ft_vec3_sub(point, scene->origin), 1 / scene->unit);
  vec4 seen = {(float)at.x, (float)at.y, (float)at.z, 1};
  FtVec3 to_eye = ft_vec3(scene->lens.to_eye[0], scene->lens.to_eye[1], scene->lens.to_eye[2]);

  glm_mat4_mulv((vec4 *)scene->lens.view_projection, seen, seen);
  return ft_vec3((0.5 + 0.5 * seen[0] / seen[3]) * scene->width,
                 (0.5 - 0.5 * seen[1] / seen[3]) * scene->height, -ft_vec3_dot(at, to_eye));
}

void
ft_scene_get_pixel_steps(const FtScene *scene, FtVec3 point, FtVec3 steps[2])
{
  const FtLens *lens = &scene->lens;
  FtVec3 right = ft_vec3(lens->right[0], lens->right[1], lens->right[2]);
  FtVec3 down = ft_vec3_cross(right, ft_vec3(lens->to_eye[0], lens->to_eye[1], lens->to_eye[2]));
  double pixels = ft_scene_project(scene, ft_vec3_add_scaled(point, right, scene->unit)).x -
                  ft_scene_project(scene, point).x;
  double size = pixels > 0 ? scene->unit / pixels : 0;

  steps[0] = ft_vec3_scale(right, size);
  steps[1] = ft_vec3_scale(down, size);
}

static void
add_dot(FtScene *scene, FtVec3 at, double radius, FtColour colour)
{
  ft_scene_add_capsule(scene, FT_LAYER_GUIDES, at, radius, at, radius, colour);
}

/* The dots are evenly spaced in time, so their spacing shows the joint's speed. */
static void
add_path(FtScene *scene, const FtActor *actor, int joint, double pixel)
{
  g_autofree FtTransform *pose = ft_stage_new_pose(actor->stage);
  double rate = ft_clip_get_rate(actor->stage->clip);
  double stride = rate > PATH_DOTS_PER_SECOND ? round(rate / PATH_DOTS_PER_SECOND) : 1;
  int reach = (int)ceil(PATH_SECONDS * rate / stride);
  double first = actor->stage->first_frame;
  FtVec3 before = ft_vec3(0, 0, 0);

  for (int i = -reach; i <= reach; i++) {
    double frame = first + stride * (round((actor->frame - first) / stride) + i);
    FtVec3 shift = ft_framing_read_pose(actor->stage, frame, pose);
    FtVec3 at = ft_vec3_add(pose[joint].position, shift);
    FtColour colour = ft_colour_fade(scene->palette->selected, 1 - pow(i / (reach + 1.0), 2));

    if (i > -reach)
      ft_scene_add_capsule(scene, FT_LAYER_GUIDES, before, 0.8 * pixel, at, 0.8 * pixel,
                           ft_colour_fade(colour, 0.7));
    add_dot(scene, at, 2 * pixel, colour);
    before = at;
  }
}

void
ft_scene_mark_joint(FtScene *scene, const FtActor *actor, int joint, const char *name)
{
  g_autofree FtTransform *pose = ft_stage_new_pose(actor->stage);
  FtVec3 steps[2];

  ft_stage_read_pose(actor->stage, actor->frame, pose);
  ft_scene_get_pixel_steps(scene, pose[joint].position, steps);

  double pixel = ft_vec3_length(steps[0]);

  add_path(scene, actor, joint, pixel);
  add_dot(scene, pose[joint].position, 8 * pixel, (FtColour){1, 1, 1, 1});
  add_dot(scene, pose[joint].position, 6 * pixel, scene->palette->selected);
  ft_scene_add_label(
      scene, pose[joint].position, name,
      (FtLabel){.x = 12, .y = -20, .colour = scene->palette->selected, .is_badge = TRUE});
}

void
ft_scene_add_onion_skin(FtScene *scene, const FtActor *actor)
{
  const FtStage *stage = actor->stage;
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  double stride = fmax(round(SKIN_SECONDS * ft_clip_get_rate(stage->clip)), 1);
  GArray *layer = scene->layers[FT_LAYER_GHOST];

  for (int i = -N_SKINS; i <= N_SKINS; i++) {
    double frame = actor->frame + i * stride;
    gboolean plays =
        frame >= stage->first_frame && frame <= stage->first_frame + stage->n_frames - 1;
    guint first = layer->len;

    if (i == 0 || !(plays || ft_clip_get_info(stage->clip)->is_cycle))
      continue;
    ft_scene_add_flesh(scene, FT_LAYER_GHOST, stage, pose,
                       ft_framing_read_pose(stage, frame, pose));
    for (guint c = first; c < layer->len; c++)
      g_array_index(layer, FtSceneCapsule, c).colour = ft_colour_fade(
          i < 0 ? scene->palette->ghost : ft_colour_fade(scene->palette->selected, 0.4),
          1.3 / abs(i));
  }
}

typedef struct {
  const FtScene *scene;
  const FtStage *stage;
  const FtTransform *pose;
  FtVec3 pixel;
  double slack;
  double least;
  int joint;
} Pick;

/* Weighs the line from a joint to `end`, or the joint itself. */
static void
consider(Pick *self, int joint, FtVec3 end, double pull)
{
  FtPart part = self->stage->rig->roles->parts[joint];

  if (part == FT_PART_HELPER || self->stage->drivers[joint].joint == FT_NO_JOINT)
    return;

  FtVec3 from = ft_scene_project(self->scene, self->pose[joint].position);
  FtVec3 along = ft_vec3_sub(ft_scene_project(self->scene, end), from);
  FtVec3 off = ft_vec3_sub(self->pixel, from);
  double t = (off.x * along.x + off.y * along.y) / (along.x * along.x + along.y * along.y + 1e-9);
  FtVec3 nearest = ft_vec3_add_scaled(from, along, CLAMP(t, 0, 1));
  double distance = hypot(self->pixel.x - nearest.x, self->pixel.y - nearest.y);
  /* Where limbs overlap, the one in front wins. */
  double cost = distance - pull + (part == FT_PART_BODY ? 0 : 2 * JOINT_PULL) + 40 * nearest.z;

  if (distance < self->slack && cost < self->least) {
    self->least = cost;
    self->joint = joint;
  }
}

static Pick
pick_in(const FtScene *scene, const FtStage *stage, const FtTransform *pose, double x, double y,
        double slack)
{
  const FtSkeleton *skeleton = stage->rig->skeleton;
  double height = ft_stage_get_height(stage) / scene->unit / scene->lens.visible_height;
  Pick self = {scene,
               stage,
               pose,
               ft_vec3(x, y, 0),
               fmax(slack * height * scene->height, LEAST_SLACK),
               INFINITY,
               FT_NO_JOINT};

  for (int j = 0; j < skeleton->n_joints; j++) {
    consider(&self, j, pose[j].position, JOINT_PULL);
    if (skeleton->joints[j].parent != FT_NO_JOINT && stage->rig->roles->parts[j] == FT_PART_BODY)
      consider(&self, skeleton->joints[j].parent, pose[j].position, 0);
  }
  /* The flesh of a head, hand or foot reaches past the last joint. */
  for (int ball = 0; ball < stage->shape->n_balls; ball++)
    consider(&self, stage->shape->balls[ball].joints[0],
             ft_stage_get_ball_centre(stage, pose, ball), -JOINT_PULL);
  return self;
}

int
ft_scene_pick_joint(const FtScene *scene, const FtActor *actor, double x, double y, double slack)
{
  g_autofree FtTransform *pose = ft_stage_new_pose(actor->stage);

  ft_actor_read_pose(actor, pose);
  return pick_in(scene, actor->stage, pose, x, y, slack).joint;
}

gboolean
ft_scene_picks_companion(const FtScene *scene, const FtActor *figure, const FtCompanion *companion,
                         double x, double y, double slack)
{
  g_autofree FtTransform *own = ft_stage_new_pose(figure->stage);
  g_autofree FtTransform *other = ft_stage_new_pose(companion->actor.stage);

  ft_actor_read_pose(figure, own);
  ft_companion_read_pose(companion, other);
  return pick_in(scene, companion->actor.stage, other, x, y, slack).least <
         pick_in(scene, figure->stage, own, x, y, slack).least;
}
