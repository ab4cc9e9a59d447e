#include "ft-scene.h"

#include "ft-floor-guides.h"
#include "ft-ghost.h"
#include "ft-world-guides.h"

/* Room around the figures, for the controls that float over the picture. */
#define MARGIN 1.36
/* In figures' sizes. A floor this far off is out of sight. */
#define FURTHEST_FLOOR 500

/* How far from its hips the figure gets, as the camera sees it. */
typedef struct {
  double left, right, near, far;
} Room;

void
ft_actor_read_pose(const FtActor *self, FtTransform *pose)
{
  ft_stage_read_pose(self->stage, self->frame, pose);
  ft_sl_mix_pose(&self->mix, self->stage, pose);
}

static Room
measure_room(const FtShot *shot)
{
  const FtFraming *framing = &shot->figure.framing;
  double to_eye = shot->camera.yaw + framing->facing;

  return (Room){ft_framing_get_reach(framing, to_eye - G_PI_2),
                ft_framing_get_reach(framing, to_eye + G_PI_2),
                ft_framing_get_reach(framing, to_eye),
                ft_framing_get_reach(framing, to_eye + G_PI)};
}

void
ft_scene_place(const FtScene *self, FtVec3 point, double radius, float out[4])
{
  for (int axis = 0; axis < 3; axis++)
    out[axis] = (float)((point.at[axis] - self->origin.at[axis]) / self->unit);
  out[3] = (float)(radius / self->unit);
}

void
ft_scene_add_capsule(FtScene *self, FtLayer layer, FtVec3 from, double from_radius, FtVec3 to,
                     double to_radius, FtColour colour)
{
  FtSceneCapsule capsule = {.colour = colour};

  ft_scene_place(self, from, from_radius, capsule.from);
  ft_scene_place(self, to, to_radius, capsule.to);
  g_array_append_val(self->layers[layer], capsule);
}

void
ft_scene_add_label(FtScene *self, FtVec3 at, const char *text, FtLabel label)
{
  vec4 point;

  ft_scene_place(self, at, self->unit, point);
  glm_mat4_mulv(self->lens.view_projection, point, point);
  if (!(fabsf(point[0]) < point[3] && fabsf(point[1]) < point[3]))
    return;
  label.x += (0.5 + 0.5 * point[0] / point[3]) * self->width;
  label.y += (0.5 - 0.5 * point[1] / point[3]) * self->height;
  g_strlcpy(label.text, text, sizeof label.text);
  g_array_append_val(self->labels, label);
}

/* Each bone has a pale rim, so that it shows on any colour. */
static void
add_skeleton(FtScene *self, const FtStage *stage, const FtTransform *pose)
{
  const FtRoles *roles = stage->rig->roles;
  double width = 0.0045 * ft_stage_get_height(stage);

  for (int is_core = FALSE; is_core <= TRUE; is_core++) {
    for (int j = 0; j < stage->rig->skeleton->n_joints; j++) {
      int parent = stage->rig->skeleton->joints[j].parent;
      double radius = width * (roles->parts[j] == FT_PART_BODY ? 1 : 0.45) * (is_core ? 1 : 1.5);

      if (parent == FT_NO_JOINT || roles->parts[j] == FT_PART_HELPER ||
          roles->parts[parent] == FT_PART_HELPER ||
          (roles->parts[j] != FT_PART_BODY && stage->drivers[j].joint == FT_NO_JOINT))
        continue;

      FtColour colour = is_core ? self->palette->sides[roles->sides[j]] : self->palette->sky_bottom;

      ft_scene_add_capsule(self, FT_LAYER_GUIDES, pose[parent].position, 1.3 * radius,
                           pose[j].position, 0.6 * radius, colour);
    }
  }
}

/* Flat cut-outs with a rim and a pin each, laid down from back to front around the hips. */
static void
add_flat_rig(FtScene *self, const FtShot *shot, const FtTransform *pose)
{
  const FtRig2d *rig = shot->flat_rig;
  g_autofree FtRig2dSegment *segments = g_new(FtRig2dSegment, rig->n_bones);
  g_autofree int *by_order = g_new0(int, rig->n_bones);
  FtVec2 root = ft_rig2d_project(rig, (int)round(shot->figure.frame), segments);
  FtVec3 right = ft_vec3(self->lens.right[0], 0, self->lens.right[2]);
  FtVec3 hips = pose[shot->figure.stage->rig->roles->joints[FT_BONE_PELVIS]].position;
  double size = ft_stage_get_growth(shot->figure.stage);
  double width = 0.026 * shot->figure.framing.size;

  for (int bone = 0; bone < rig->n_bones; bone++)
    by_order[segments[bone].order] = bone;
  for (int i = 0; i < rig->n_bones; i++) {
    const FtRig2dSegment *segment = &segments[by_order[i]];
    FtVec3 from = ft_vec3_add_scaled(hips, right, size * (segment->start.x - root.x));
    FtVec3 to = ft_vec3_add_scaled(hips, right, size * (segment->end.x - root.x));
    FtColour rim = self->palette->sky_bottom;

    from.y += size * (segment->start.y - root.y);
    to.y += size * (segment->end.y - root.y);
    ft_scene_add_capsule(self, FT_LAYER_GUIDES, from, 1.12 * width, to, 0.72 * width, rim);
    ft_scene_add_capsule(self, FT_LAYER_GUIDES, from, width, to, 0.6 * width,
                         self->palette->sides[rig->bones[by_order[i]].side]);
    ft_scene_add_capsule(self, FT_LAYER_GUIDES, from, 0.25 * width, from, 0.25 * width, rim);
  }
}

/* The heights to keep in the picture: the floor and all that the figure reaches, unless that would
 * make it a speck. Then the camera stays with the figure. They count from the origin, which leaves
 * the floor if floats could not tell head from feet. */
static void
choose_heights(FtScene *self, const FtShot *shot, double followed, double *bottom, double *top)
{
  const FtFraming *figure = &shot->figure.framing;
  double size = figure->size;

  *bottom = fmin(figure->bottom, 0);
  *top = fmax(figure->top, 0);
  /* A framing that is still on its way from before an edit may be far from the figure. */
  if (*top - *bottom > 5 * size || followed > *top + size || followed < *bottom - size) {
    self->origin.y = followed - CLAMP(followed, -FURTHEST_FLOOR * size, FURTHEST_FLOOR * size);
    *bottom = followed - self->origin.y - size;
    *top = followed - self->origin.y + size;
  }
  *top = fmax(*top, *bottom + 0.5 * size);
}

/* 1, 2 or 5 times a power of ten. */
static double
round_spacing(double spacing)
{
  double power = pow(10, floor(log10(spacing)));

  return power * (spacing >= 4 * power ? 5 : spacing >= 1.6 * power ? 2 : 1);
}

/* The share of the picture's height to leave above figures that reach sideways under the covered
 * corner. It comes on gradually, so that resizing the window makes nothing jump. */
static double
measure_headroom(const FtShot *shot, double half_width)
{
  double height = MAX(shot->height, 1);
  double overlap = shot->covered_width - (shot->width / 2.0 - half_width * height);

  return CLAMP(overlap / 60, 0, 1) * fmin(shot->covered_height / height + 0.02, 0.45);
}

static void
aim(FtScene *self, const FtShot *shot, double followed, double half_width, double depth)
{
  double aspect = (double)MAX(shot->width, 1) / MAX(shot->height, 1);
  double facing = shot->figure.framing.facing;
  double pitch = shot->camera.pitch;
  double bottom = 0, top = 0;

  choose_heights(self, shot, followed, &bottom, &top);
  self->unit = top - bottom;

  /* Looking down, what is near the camera hangs below the feet. */
  double overhang = depth * sin(pitch);
  double tall = fmax(self->unit * cos(pitch) + overhang, 2 * overhang + 0.3 * self->unit);
  double fitted =
      fmax(MARGIN * tall,
           (2.4 * half_width + 0.4 * depth * (shot->camera.view == FT_VIEW_ORBIT)) / aspect);
  double target = bottom + 0.5 * (self->unit - overhang * cos(pitch));

  double headroom = measure_headroom(shot, half_width / fitted);
  double legroom = (1 - 1 / MARGIN) / 2;
  FtCamera camera = shot->camera;

  fitted = fmax(fitted, tall / (1 - headroom - legroom));
  self->fitted_height = fitted;
  camera.pan_y += fmax(headroom - (1 - tall / fitted) / 2, 0) / camera.zoom;
  ft_camera_get_lens(&camera, facing, target / self->unit, fitted / self->unit, aspect,
                     &self->lens);
  self->edge_on = shot->camera.view == FT_VIEW_FRONT || shot->camera.view == FT_VIEW_SIDE;
  self->cell = round_spacing(self->edge_on ? self->lens.visible_height * self->unit / 9
                                           : fmax(self->unit, half_width) / 9);
  self->reach = 0.8 + 1.3 * fmax(half_width, depth) / self->unit;
  glm_vec3_normalize_to((vec3){sinf((float)facing - 0.35F), 1.7F, cosf((float)facing - 0.35F)},
                        self->to_sun);
}

static FtScene *
compose(const FtShot *shot)
{
  /* cglm's matrices need more alignment than malloc promises. */
  FtScene *self = g_aligned_alloc0(1, sizeof *self, MAX(G_ALIGNOF(FtScene), sizeof(gpointer)));
  const FtActor *figure = &shot->figure;
  g_autofree FtTransform *pose = ft_stage_new_pose(figure->stage);
  FtVec3 followed = ft_framing_follow(figure->stage, figure->frame);
  Room own = measure_room(shot);
  double half_width = (own.left + own.right) / 2;
  double to_middle = own.right - half_width;

  self->palette = shot->palette;
  self->width = shot->width;
  self->height = shot->height;
  self->blocks = g_array_new(FALSE, FALSE, sizeof(FtSceneBlock));
  self->labels = g_array_new(FALSE, FALSE, sizeof(FtLabel));
  for (int layer = 0; layer < FT_N_LAYERS; layer++)
    self->layers[layer] = g_array_new(FALSE, FALSE, sizeof(FtSceneCapsule));

  aim(self, shot, followed.y, half_width, fmax(own.near, own.far));

  FtVec3 right = ft_vec3(self->lens.right[0], 0, self->lens.right[2]);

  self->origin =
      ft_vec3_add_scaled(ft_vec3(followed.x, self->origin.y, followed.z), right, to_middle);
  self->carried = ft_vec3_scale(ft_framing_get_travel(figure->stage), figure->laps);
  ft_actor_read_pose(figure, pose);
  if (shot->flat_rig != NULL)
    add_flat_rig(self, shot, pose);
  else if (figure->stage->cover != NULL)
    ft_scene_add_skin(self, figure->stage, pose);
  else
    ft_scene_add_flesh(self, FT_LAYER_FIGURE, figure->stage, pose, ft_vec3(0, 0, 0));
  if (shot->shows_skeleton && shot->flat_rig == NULL)
    add_skeleton(self, figure->stage, pose);
  if (shot->companion.actor.stage != NULL && shot->flat_rig == NULL)
    ft_scene_add_companion(self, &shot->companion);
  ft_scene_add_floor_guides(self, shot, pose);
  ft_scene_add_furniture(self, shot, pose);
  ft_scene_add_constraints(self, figure, pose);
  if (shot->ghost.stage != NULL)
    ft_scene_add_ghost(self, shot, ft_vec3_add_scaled(self->origin, right, -to_middle));
  return self;
}

FtScene *
ft_scene_new(const FtShot *shot)
{
  FtShot turned = *shot;

  /* Seen from near the front, one of a couple would hide the other. */
  if (shot->companion.actor.stage != NULL && shot->camera.view == FT_VIEW_ORBIT)
    turned.figure.framing.facing += G_PI / 4;
  return compose(&turned);
}

void
ft_scene_free(FtScene *self)
{
  for (int layer = 0; layer < FT_N_LAYERS; layer++)
    g_array_unref(self->layers[layer]);
  g_array_unref(self->blocks);
  g_array_unref(self->labels);
  g_clear_pointer(&self->model, ft_model_unref);
  g_free(self->binds);
  g_free(self->dims);
  g_aligned_free(self);
}
