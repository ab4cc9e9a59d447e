#include "ft-floor-guides.h"

#include "ft-blocks.h"
#include "ft-terrain.h"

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
add_footmark(FtScene *scene, const FtTerrain *terrain, const FtFootprint *print, double frame,
             double strength, FtVec3 shift)
{
  const FtAnalysis *analysis = terrain->analysis;
  double leg = terrain->growth * ft_stage_get_leg_length(analysis->stage);
  int now = (int)fmin(frame, print->last) - analysis->first_frame;
  FtVec3 slip = analysis->slips[print->side][now];
  FtColour colour = scene->palette->sides[print->side];
  FtVec3 heading = print->heading;
  int n_prints = (int)CLAMP(ft_vec3_length(slip) / (0.012 * leg), 1, 24);

  heading.y = ft_vec3_dot(terrain->on->slope, heading);
  for (int i = 0; i < n_prints; i++) {
    double along = n_prints > 1 ? i / (n_prints - 1.0) : 0;
    FtVec3 middle =
        ft_terrain_lay(terrain, ft_vec3_add_scaled(ft_vec3_add(print->start, shift), slip, along));

    ft_scene_add_capsule(scene, FT_LAYER_MARKS, ft_vec3_add_scaled(middle, heading, -0.08 * leg),
                         0.042 * leg, ft_vec3_add_scaled(middle, heading, 0.09 * leg), 0.052 * leg,
                         ft_colour_fade(colour, 0.4 * strength / pow(n_prints, 0.7)));
  }
}

/* `frame` is one of the analysed clip's. */
static void
add_footmarks(FtScene *scene, const FtTerrain *terrain, double frame, FtVec3 shift)
{
  const FtAnalysis *analysis = terrain->analysis;
  double lifetime = MARK_SECONDS * ft_clip_get_rate(analysis->stage->clip);

  for (int i = 0; i < analysis->n_footprints; i++) {
    const FtFootprint *print = &analysis->footprints[i];
    double age = fmax(frame - print->last, 0) / lifetime;

    if (frame >= print->first && age < 1)
      add_footmark(scene, terrain, print, frame, 1 - age * age, shift);
  }
}

/* Under a walk on the spot the marks slip away behind. Those of the last laps are still there,
 * unless the ground starts again with each. */
static void
add_trail(FtScene *scene, const FtTerrain *terrain, int laps)
{
  const FtAnalysis *analysis = terrain->analysis;
  FtVec3 travel = ft_vec3_sub(ft_framing_get_travel(analysis->stage),
                              ft_analysis_get_belt(analysis, analysis->n_frames - 1));
  FtVec3 belt = ft_analysis_sample_belt(analysis, terrain->frame);

  for (int lap = 0; lap <= (terrain->blocks->len > 0 ? 0 : MIN(laps, MAX_LAPS)); lap++)
    add_footmarks(scene, terrain, terrain->frame + 1e-6 + lap * (analysis->n_frames - 1.0),
                  ft_vec3_add_scaled(belt, travel, -lap));
}

/* From `point` to the ground, which is `clearance` below it. */
static void
add_measuring_line(FtScene *scene, FtVec3 point, double clearance)
{
  FtColour colour = clearance > 0 ? scene->palette->floating : scene->palette->sinking;
  FtVec3 on_floor = ft_vec3(point.x, point.y - clearance, point.z);
  double pixel = metres_per_pixel(scene);
  FtVec3 tick = ft_vec3(7 * pixel * scene->lens.right[0], 0, 7 * pixel * scene->lens.right[2]);
  g_autofree char *length = ft_format_length(fabs(clearance));
  g_autofree char *text = g_strconcat(clearance > 0 ? "↑ " : "↓ ", length, NULL);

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

  if (fabs(clearance) < 60 * pixel)
    label = (FtLabel){
        .y = 26 + fabs(clearance) / pixel / 2, .anchor = 0.5, .colour = colour, .is_badge = TRUE};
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

/* How deep flesh may be without the warning colour. What the verdict has passed takes none, but an
 * edit that it has yet to judge shows at once. */
static double
get_harmless_depth(const FtVerdict *verdict, const FtTerrain *terrain, double least)
{
  const FtAnalysis *analysis = verdict->analysis;
  double judged = ft_curve_sample(analysis->clearance, analysis->n_frames,
                                  terrain->frame - analysis->first_frame);

  if (is_faulty(verdict, FT_SINKS, terrain->frame))
    return least;
  return terrain->growth * (verdict->tolerance + fmax(-judged, 0));
}

static void
add_fault(FtScene *scene, const FtShot *shot, const FtTerrain *terrain, const FtTransform *pose)
{
  const FtStage *stage = shot->figure.stage;
  const FtVerdict *verdict = shot->verdict;
  double least = fmin(verdict->tolerance, ft_stage_get_tolerance(stage));
  FtVec3 point = ft_stage_find_lowest(stage, pose);
  double clearance = point.y - terrain->base;

  if (-clearance > get_harmless_depth(verdict, terrain, least))
    ft_terrain_get_plane(terrain, verdict->analysis->ground, scene, scene->sunk_below);
  /* A sitter floats, though its feet may reach the floor. */
  if (fabs(clearance) <= least && ft_stage_can_sit(stage) &&
      verdict->analysis->on_body[CLAMP((int)terrain->frame - verdict->analysis->first_frame, 0,
                                       verdict->analysis->n_frames - 1)]) {
    point = ft_stage_get_seat_flesh(stage, pose);
    clearance = fmin(point.y - terrain->base, verdict->worst_float);
    point.y = terrain->base + clearance;
  }
  if (shot->camera.view != FT_VIEW_TOP && fabs(clearance) > least &&
      is_faulty(verdict, clearance > 0 ? FT_FLOATS : FT_SINKS, terrain->frame))
    add_measuring_line(scene, point, clearance);
}

static void
add_seat_faults(FtScene *scene, const FtShot *shot, const FtTransform *pose)
{
  const FtStage *stage = shot->figure.stage;
  const FtVerdict *verdict = shot->verdict;
  FtSide lower = verdict->seating.soles[FT_RIGHT] < verdict->seating.soles[FT_LEFT];

  if (!ft_stage_can_sit(stage) || stage->avatar.seat == 0 || shot->camera.view == FT_VIEW_TOP ||
      !(is_faulty(verdict, FT_FLOATS, shot->figure.frame) ||
        is_faulty(verdict, FT_SINKS, shot->figure.frame)))
    return;

  FtVec3 flesh = ft_stage_get_seat_flesh(stage, pose), sole = ft_stage_get_sole(stage, pose, lower);

  if (fabs(ft_verdict_get_seat_gap(verdict)) > verdict->tolerance)
    add_measuring_line(scene, flesh, flesh.y - stage->avatar.seat);
  else
    add_measuring_line(scene, sole, sole.y);
  if (sole.y < -verdict->tolerance)
    scene->sunk_below[2] = 0;
}

void
ft_scene_add_floor_guides(FtScene *scene, const FtShot *shot, const FtTransform *pose)
{
  const FtVerdict *verdict = shot->verdict;

  scene->sunk_below[2] = -1e6F;
  if (scene->edge_on)
    add_ruler(scene);
  /* A reference pose is not judged, and may be anywhere. */
  if (verdict == NULL || verdict->kind == FT_NO_FLOOR || verdict->analysis->n_frames == 0 ||
      shot->figure.frame < shot->figure.stage->first_frame)
    return;
  /* The verdict is of the clip alone, whose legs these need not be. */
  if (shot->figure.mix.base > FT_SL_OVER_STAND && verdict->result->destination.is_upload)
    return;
  if (verdict->has_seat) {
    add_seat_faults(scene, shot, pose);
    return;
  }

  g_auto(FtTerrain) terrain = ft_terrain_find(shot, pose);

  ft_scene_add_terrain(scene, &terrain);
  add_fault(scene, shot, &terrain, pose);
  /* While a resize is dragged, the verdict may be of another size. */
  if (!scene->edge_on && fabs(log(terrain.growth)) < 0.05)
    add_trail(scene, &terrain, shot->figure.laps);
}
