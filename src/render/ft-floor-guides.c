#include "ft-floor-guides.h"

#include <glib/gi18n.h>

/* How long a footmark lasts after the foot has left. */
#define MARK_SECONDS 2.5
#define MAX_LAPS 5

static double
metres_per_pixel(const FtScene *scene)
{
  return scene->lens.visible_height * scene->unit / MAX(scene->height, 1);
}

/* One print where the foot landed and, if it slid, a smear up to where it has got to. */
static void
add_footmark(FtScene *scene, const FtAnalysis *analysis, const FtFootprint *print, double frame,
             double strength, FtVec3 shift)
{
  const FtStage *stage = analysis->stage;
  double leg = stage->shape->leg_length * stage->scale;
  int now = (int)fmin(frame, print->last) - analysis->first_frame;
  FtVec3 slip = analysis->slips[print->side][now];
  FtColour colour = scene->palette->sides[print->side];
  FtVec3 start = ft_vec3_add(print->start, shift);
  FtVec3 heel = ft_vec3_add_scaled(start, print->heading, -0.08 * leg);
  FtVec3 toe = ft_vec3_add_scaled(start, print->heading, 0.09 * leg);
  int n_prints = (int)CLAMP(ft_vec3_length(slip) / (0.012 * leg), 1, 24);

  for (int i = 0; i < n_prints; i++) {
    double along = n_prints > 1 ? i / (n_prints - 1.0) : 0;

    ft_scene_add_capsule(scene, FT_LAYER_MARKS, ft_vec3_add_scaled(heel, slip, along), 0.042 * leg,
                         ft_vec3_add_scaled(toe, slip, along), 0.052 * leg,
                         ft_colour_fade(colour, 0.4 * strength / pow(n_prints, 0.7)));
  }
}

/* `frame` is one of the analysed clip's. */
static void
add_footmarks(FtScene *scene, const FtAnalysis *analysis, double frame, FtVec3 shift)
{
  double lifetime = MARK_SECONDS * ft_clip_get_rate(analysis->stage->clip);

  for (int i = 0; i < analysis->n_footprints; i++) {
    const FtFootprint *print = &analysis->footprints[i];
    double age = fmax(frame - print->last, 0) / lifetime;

    if (frame >= print->first && age < 1)
      add_footmark(scene, analysis, print, frame, 1 - age * age, shift);
  }
}

/* How far the floor under a walk on the spot has moved by a frame, or between two. */
static FtVec3
get_belt(const FtAnalysis *analysis, double frame)
{
  double at = CLAMP(frame - analysis->first_frame, 0, analysis->n_frames);

  return ft_vec3_lerp(ft_analysis_get_belt(analysis, (int)at),
                      ft_analysis_get_belt(analysis, (int)at + 1), at - floor(at));
}

/* Under a walk on the spot the marks slip away behind. Those of the last laps are still there. */
static void
add_trail(FtScene *scene, const FtAnalysis *analysis, double frame, const FtActor *figure,
          const FtTransform *pose)
{
  const FtStage *stage = analysis->stage;
  g_autofree FtTransform *analysed = ft_stage_new_pose(stage);
  FtVec3 travel = ft_vec3_sub(ft_framing_get_travel(stage),
                              ft_analysis_get_belt(analysis, analysis->n_frames - 1));

  ft_stage_read_pose(stage, frame, analysed);

  FtVec3 shift = ft_vec3_sub(pose[figure->stage->rig->roles->joints[FT_BONE_PELVIS]].position,
                             analysed[stage->rig->roles->joints[FT_BONE_PELVIS]].position);

  shift = ft_vec3_add(ft_vec3(shift.x, 0, shift.z), get_belt(analysis, frame));
  for (int lap = 0; lap <= MIN(figure->laps, MAX_LAPS); lap++)
    add_footmarks(scene, analysis, frame + lap * (stage->n_frames - 1.0),
                  ft_vec3_add_scaled(shift, travel, -lap));
}

static void
add_measuring_line(FtScene *scene, FtVec3 point)
{
  FtColour colour = point.y > 0 ? scene->palette->floating : scene->palette->sinking;
  FtVec3 on_floor = ft_vec3(point.x, 0, point.z);
  double pixel = metres_per_pixel(scene);
  FtVec3 tick = ft_vec3(7 * pixel * scene->lens.right[0], 0, 7 * pixel * scene->lens.right[2]);
  g_autofree char *length = ft_format_length(fabs(point.y));
  g_autofree char *text = g_strconcat(point.y > 0 ? "↑ " : "↓ ", length, NULL);

  /* A pale rim first keeps the line clear against flesh of its own colour. */
  for (int is_core = 0; is_core < 2; is_core++) {
    FtColour ink = is_core ? colour : scene->palette->sky_bottom;
    double radius = (is_core ? 1 : 2.2) * pixel;

    ft_scene_add_capsule(scene, FT_LAYER_GUIDES, point, radius, on_floor, radius, ink);
    for (int end = 0; end < 2; end++) {
      FtVec3 at = end == 0 ? point : on_floor;

      ft_scene_add_capsule(scene, FT_LAYER_GUIDES, ft_vec3_sub(at, tick), radius,
                           ft_vec3_add(at, tick), radius, ink);
    }
  }

  /* Beside a line that is long enough, and under one that is not. */
  FtLabel label = {.x = 10, .colour = colour, .is_badge = TRUE};

  if (fabs(point.y) < 60 * pixel)
    label = (FtLabel){
        .y = 26 + fabs(point.y) / pixel / 2, .anchor = 0.5, .colour = colour, .is_badge = TRUE};
  ft_scene_add_label(scene, ft_vec3_lerp(point, on_floor, 0.5), text, label);
}

static gboolean
is_faulty(const FtVerdict *verdict, FtFloorKind kind, double frame)
{
  for (guint i = 0; i < verdict->stretches->len; i++) {
    const FtStretch *stretch = &g_array_index(verdict->stretches, FtStretch, i);

    if (stretch->kind == kind && frame > stretch->first - 1 && frame < stretch->last + 1)
      return TRUE;
  }
  return FALSE;
}

static void
add_ruler(FtScene *scene)
{
  double spacing = scene->cell;
  double half = scene->lens.visible_height * scene->unit / 2;
  double middle = scene->lens.target[1] * scene->unit;
  FtVec3 at = ft_vec3_add_scaled(
      scene->origin, ft_vec3(scene->lens.target[0], 0, scene->lens.target[2]), scene->unit);
  double top = middle + half - 30 * metres_per_pixel(scene);

  for (int i = 0; i < 24; i++) {
    at.y = (ceil((middle - half) / spacing) + i) * spacing + 0.0;
    if (at.y > top)
      break;

    g_autofree char *text = at.y == 0 ? g_strdup(_("Floor")) : ft_format_length(at.y);

    ft_scene_add_label(
        scene, at, text,
        (FtLabel){.x = 2 - scene->width / 2.0, .y = -9, .colour = scene->palette->text});
  }
}

void
ft_scene_add_floor_guides(FtScene *scene, const FtShot *shot, const FtTransform *pose)
{
  const FtStage *stage = shot->figure.stage;
  const FtVerdict *verdict = shot->verdict;

  scene->sunk_below = -1e6 * scene->unit;
  if (scene->edge_on)
    add_ruler(scene);
  if (verdict == NULL || verdict->kind == FT_NO_FLOOR)
    return;

  const FtAnalysis *analysis = verdict->analysis;
  double frame = ft_clip_frame_from_source(
      analysis->stage->clip, ft_clip_frame_to_source(stage->clip, shot->figure.frame));
  int lowest = 0;
  double clearance = ft_stage_get_clearance(stage, pose, &lowest);
  FtVec3 point = ft_stage_get_ball_centre(stage, pose, lowest);
  gboolean sinks = clearance < -verdict->tolerance;

  /* A sole that dips within the tolerance is not worth a warning colour. */
  point.y = clearance;
  if (sinks)
    scene->sunk_below = 0;
  /* While a resize is dragged, the verdict may be of another size. */
  if (!scene->edge_on && fabs(log(analysis->stage->avatar.size / stage->avatar.size)) < 0.05)
    add_trail(scene, analysis, frame + 1e-6, &shot->figure, pose);
  if (shot->camera.view != FT_VIEW_TOP &&
      (sinks ? is_faulty(verdict, FT_SINKS, frame)
             : clearance > verdict->tolerance && is_faulty(verdict, FT_FLOATS, frame)))
    add_measuring_line(scene, point);
}
