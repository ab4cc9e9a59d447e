#include "ft-blocks.h"

#define MOST_TREADS 64

/* In legs. */
#define SAME_LEVEL 0.06
#define SAME_RUNG 0.1 /* Nobody stands on two things that are so close above each other. */
#define THINNEST 0.04
#define SLOPE_MARGIN 0.7

/* A tread is as wide as one foot needs, but a stair is for both. */
#define STAIR_WIDTHS 1.7
/* The share of a tread's length that a rung has. */
#define RUNG_SHARE 0.5

static FtVec3
get_sideways(FtVec3 forward)
{
  return ft_vec3(forward.z, 0, -forward.x);
}

/* Seen from above. */
static gboolean
covers(const FtBlock *block, FtVec3 point)
{
  FtVec3 off = ft_vec3_level(ft_vec3_sub(point, block->centre));
  FtVec3 along = ft_vec3_level(block->along), across = ft_vec3_level(block->across);

  return fabs(ft_vec3_dot(off, along)) <= ft_vec3_dot(along, along) &&
         fabs(ft_vec3_dot(off, across)) <= ft_vec3_dot(across, across);
}

FtVec3
ft_analysis_sample_belt(const FtAnalysis *analysis, double frame)
{
  double at = CLAMP(frame - analysis->first_frame, 0, analysis->n_frames);

  return ft_vec3_lerp(ft_analysis_get_belt(analysis, (int)at),
                      ft_analysis_get_belt(analysis, (int)at + 1), at - floor(at));
}

/* Copies those nearest in time, to where the belt has taken them. Returns how many. */
static int
select_treads(const FtAnalysis *analysis, double frame, FtTread treads[MOST_TREADS])
{
  const FtGround *ground = analysis->ground;
  int n = MIN(ground->n_treads, MOST_TREADS);
  int now = 0;

  for (int end = ground->n_treads; now < end;) {
    int middle = (now + end) / 2;

    if (ground->treads[middle].frames.last < frame)
      now = middle + 1;
    else
      end = middle;
  }
  for (int i = 0; i < n; i++) {
    treads[i] = ground->treads[CLAMP(now - n / 2, 0, ground->n_treads - n) + i];
    treads[i].centre = ft_vec3_add(
        treads[i].centre, ft_vec3_sub(ft_analysis_sample_belt(analysis, frame),
                                      ft_analysis_sample_belt(analysis, treads[i].frames.first)));
  }
  return n;
}

/* Feet turn out, and land left and right by turns. Stairs lie square across the way between them,
 * and reach from one to the next. `row` is three stands in a row, of which `tread` is one. */
static FtBlock
square_up(const FtTread *tread, const FtTread *const row[3])
{
  FtVec3 way = ft_vec3_level(ft_vec3_sub(row[2]->centre, row[0]->centre));
  double stride = ft_vec3_length(way) / 2;
  gboolean is_in_line = stride > 0.4 * tread->length && stride < 3 * tread->length;
  FtVec3 facing = ft_vec3_add(row[1]->forward, ft_vec3_lerp(row[0]->forward, row[2]->forward, 0.5));
  FtVec3 forward = ft_vec3_normalize(is_in_line                   ? way
                                     : ft_vec3_length(facing) > 1 ? facing
                                                                  : tread->forward);
  FtVec3 sideways = get_sideways(forward);
  FtVec3 middle =
      ft_vec3_lerp(row[1]->centre, ft_vec3_lerp(row[0]->centre, row[2]->centre, 0.5), 0.5);
  double aside = ft_vec3_dot(ft_vec3_sub(middle, tread->centre), sideways);
  double length = is_in_line ? fmax(1.02 * stride, 0.6 * tread->length) : tread->length;

  return (FtBlock){ft_vec3_add_scaled(tread->centre, sideways,
                                      CLAMP(aside, -tread->width / 2, tread->width / 2)),
                   ft_vec3_scale(forward, length / 2),
                   ft_vec3_scale(sideways, STAIR_WIDTHS * tread->width / 2), INFINITY};
}

static FtBlock
make_step(const FtTread *treads, int n, int i)
{
  int reach = n >= 3;
  const FtTread *middle = &treads[CLAMP(i, reach, n - 1 - reach)];

  return square_up(&treads[i], (const FtTread *[]){middle - reach, middle, middle + reach});
}

/* Lengthens `*half`, one of a block's own, and moves the block's centre so as to reach `point`. */
static void
stretch_to(FtVec3 *centre, FtVec3 *half, FtVec3 point, double margin)
{
  FtVec3 unit = ft_vec3_normalize(*half);
  double at = ft_vec3_dot(ft_vec3_sub(point, *centre), unit);
  double low = fmin(-ft_vec3_length(*half), at - margin);
  double high = fmax(ft_vec3_length(*half), at + margin);

  *centre = ft_vec3_add_scaled(*centre, unit, (low + high) / 2);
  *half = ft_vec3_scale(unit, (high - low) / 2);
}

/* Stands at one height and within a pace of each other are on one thing. */
static gboolean
merge(GArray *blocks, const FtTread *tread, double leg)
{
  for (guint i = 0; i < blocks->len; i++) {
    FtBlock *block = &g_array_index(blocks, FtBlock, i);
    FtBlock near = *block;
    double rise = fabs(block->centre.y - tread->centre.y);

    near.along = ft_vec3_add_scaled(near.along, ft_vec3_normalize(near.along), 0.8 * leg);
    near.across = ft_vec3_add_scaled(near.across, ft_vec3_normalize(near.across), 0.4 * leg);
    if ((rise < SAME_LEVEL * leg && covers(&near, tread->centre)) ||
        (rise < SAME_RUNG * leg && covers(block, tread->centre))) {
      stretch_to(&block->centre, &block->along, tread->centre, 0.3 * tread->length);
      stretch_to(&block->centre, &block->across, tread->centre, 0.3 * tread->width);
      return TRUE;
    }
  }
  return FALSE;
}

/* Stands above one another are on rungs or shelves, which cannot reach down to the floor. */
static void
hollow_out(FtBlock *block, const FtTread *treads, int n, double leg)
{
  for (int i = 0; i < n; i++) {
    double rise = treads[i].centre.y - block->centre.y;
    gboolean is_small = ft_vec3_length(block->along) < 0.7 * treads[i].length;

    if ((is_small ? fabs(rise) : -rise) > SAME_RUNG * leg && covers(block, treads[i].centre)) {
      block->thickness = THINNEST * leg;
      block->along = ft_vec3_scale(block->along, is_small ? RUNG_SHARE : 1);
      return;
    }
  }
}

void
ft_blocks_add_steps(GArray *blocks, const FtAnalysis *analysis, double frame)
{
  FtTread treads[MOST_TREADS];
  int n = select_treads(analysis, frame, treads);
  double leg = ft_stage_get_leg_length(analysis->stage);
  double floor = analysis->ground->height;
  double bottom = floor;

  for (int i = 0; i < n; i++) {
    if (treads[i].centre.y < floor - SAME_LEVEL * leg)
      bottom = fmin(bottom, treads[i].centre.y - THINNEST * leg);
  }
  /* The floor itself is a step only to stairs that lead down from it. */
  for (int i = 0; i < n; i++) {
    FtBlock step = make_step(treads, n, i);

    step.bottom = bottom;
    if (step.centre.y > bottom + THINNEST * leg / 2 && !merge(blocks, &treads[i], leg))
      g_array_append_val(blocks, step);
  }
  for (guint i = 0; i < blocks->len; i++)
    hollow_out(&g_array_index(blocks, FtBlock, i), treads, n, leg);
}

/* A ramp that is never trodden below the floor ends where it meets it. */
static void
stand_on_floor(FtBlock *ramp, double lowest_print, double leg)
{
  double foot = ramp->centre.y - ramp->along.y;
  double buried = lowest_print > -SAME_LEVEL * leg ? CLAMP(-foot / ramp->along.y / 2, 0, 0.9) : 0;

  ramp->centre = ft_vec3_add_scaled(ramp->centre, ramp->along, buried);
  ramp->along = ft_vec3_scale(ramp->along, 1 - buried);
  ramp->bottom = fmin(ramp->centre.y - ramp->along.y, 0);
  ramp->thickness = INFINITY;
}

void
ft_blocks_add_slope(GArray *blocks, const FtAnalysis *analysis, const FtGround *plane,
                    gboolean is_solid)
{
  if (analysis->n_footprints == 0 || ft_vec3_length(plane->slope) == 0)
    return;

  double leg = ft_stage_get_leg_length(analysis->stage);
  double margin = SLOPE_MARGIN * leg;
  double lowest = INFINITY;
  FtVec3 uphill = ft_vec3_scale(ft_vec3_normalize(plane->slope), margin);
  FtBlock block = {analysis->footprints->start, uphill, get_sideways(uphill), THINNEST * leg / 4,
                   -INFINITY};

  for (int i = 0; i < analysis->n_footprints; i++) {
    FtVec3 print = analysis->footprints[i].start;

    stretch_to(&block.centre, &block.along, print, 1.5 * margin);
    stretch_to(&block.centre, &block.across, print, margin);
    lowest = fmin(lowest, ft_ground_get_height(plane, print));
  }
  block.centre.y = ft_ground_get_height(plane, block.centre);
  block.along.y = ft_vec3_dot(plane->slope, block.along);
  if (is_solid)
    stand_on_floor(&block, lowest, leg);
  g_array_append_val(blocks, block);
}

double
ft_blocks_get_height(const GArray *blocks, FtVec3 point, double slack)
{
  for (guint i = 0; i < blocks->len; i++) {
    const FtBlock *block = &g_array_index(blocks, FtBlock, i);

    if (fabs(block->centre.y - point.y) < slack && covers(block, point))
      return block->centre.y;
  }
  return point.y;
}
