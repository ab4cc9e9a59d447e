#include "ft-overlap.h"

#include "ft-figure.h"

/* Of each clip, so much at most is given up: a stride of a slow walk, and half of what it has. */
#define SEARCH_SECONDS 1.4
#define MOST_CANDIDATES 120
/* Lengths are in legs. */
#define COST_OF_A_SECOND 0.03
#define MEETING 0.004

/* The hips, then each ankle and each toe by FtSide. */
enum { HIPS, ANKLES, TOES = ANKLES + 2, N_POINTS = TOES + 2 };

typedef struct {
  FtQuat rotation;
  FtVec3 points[N_POINTS];
  double paths[2]; /* How far each foot has gone since the first that was read. */
} Moment;

static Moment
read_moment(const FtClip *clip, int frame)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree double *row = ft_clip_new_row(clip);

  ft_clip_read_pose_row(clip, frame, row);

  FtTransform place = ft_figure_get_place(info, row);
  Moment self = {place.rotation, {place.position}};

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    FtLimb leg = ft_roles_get_leg(info->roles, side);

    self.points[ANKLES + side] = ft_row_get_world(info->skeleton, row, leg.end).position;
    self.points[TOES + side] =
        ft_row_get_world(info->skeleton, row, ft_limb_get_last(leg)).position;
  }
  return self;
}

static Moment *
read_moments(const FtClip *clip, int first, int n)
{
  Moment *all = g_new0(Moment, n);

  for (int k = 0; k < n; k++) {
    all[k] = read_moment(clip, first + k);
    for (FtSide side = FT_LEFT; side <= FT_RIGHT && k > 0; side++)
      all[k].paths[side] =
          all[k - 1].paths[side] +
          ft_vec3_distance(all[k].points[ANKLES + side], all[k - 1].points[ANKLES + side]);
  }
  return all;
}

static FtVec3
get_anchor(const Moment *self, FtSide foot)
{
  return foot == FT_CENTRE
             ? self->points[HIPS]
             : ft_vec3_lerp(self->points[ANKLES + foot], self->points[TOES + foot], 0.5);
}

static FtTransform
align(const FtClipInfo *info, const Moment *to, const Moment *from, FtSide foot)
{
  return ft_figure_plan_move(info, get_anchor(from, foot), get_anchor(to, foot),
                             ft_figure_get_heading_change(info, from->rotation, to->rotation));
}

/* Matching the middle of the cross-fade shares any difference in pace between its two ends. */
FtTransform
ft_overlap_align(const FtOverlap *self, const FtClip *clip, const FtClip *next)
{
  Moment to = read_moment(clip, self->start + self->length / 2);
  Moment from = read_moment(next, self->next_start + self->length / 2);

  return align(ft_clip_get_info(clip), &to, &from, self->foot);
}

/* How far apart the two are, and how far the foot that they share moves in either. */
static double
judge(const FtClipInfo *info, const Moment *a, const Moment *b, int length, FtSide *foot)
{
  double own[2], other[2], squares = 0;

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    own[side] = a[length].paths[side] - a->paths[side];
    other[side] = b[length].paths[side] - b->paths[side];
  }
  *foot = own[FT_RIGHT] + other[FT_RIGHT] < own[FT_LEFT] + other[FT_LEFT] ? FT_RIGHT : FT_LEFT;

  FtTransform motion = align(info, a + length / 2, b + length / 2, *foot);
  double shared = own[*foot] + other[*foot];
  double least = fmin(own[FT_LEFT], own[FT_RIGHT]) + fmin(other[FT_LEFT], other[FT_RIGHT]);

  for (int i = 0; i <= 2; i++) {
    for (int p = 0; p < N_POINTS; p++)
      squares += pow(ft_vec3_distance(a[i * length / 2].points[p],
                                      ft_transform_point(&motion, b[i * length / 2].points[p])),
                     2);
  }
  return sqrt(squares / (3 * N_POINTS)) + 2 * (shared - least) + 0.1 * shared;
}

static void
search(FtOverlap *self, const FtClip *clip, const FtClip *next, double leg)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  double rate = ft_clip_get_rate(clip), least = INFINITY;
  int most_cut =
      (int)fmin(SEARCH_SECONDS * rate, (ft_clip_get_n_motion_frames(clip) - self->length) / 2.0);
  int most_skipped =
      (int)fmin(SEARCH_SECONDS * rate, (ft_clip_get_n_motion_frames(next) - self->length) / 2.0);
  int stride = 1 + MAX(most_cut, most_skipped) / MOST_CANDIDATES;
  g_autofree Moment *ends = read_moments(clip, self->start - most_cut, most_cut + self->length + 1);
  g_autofree Moment *starts = read_moments(next, self->next_start, most_skipped + self->length + 1);
  const FtOverlap plain = *self;

  for (int cut = 0; cut <= most_cut; cut += stride) {
    for (int skipped = 0; skipped <= most_skipped; skipped += stride) {
      FtSide foot = FT_CENTRE;
      double cost =
          judge(info, ends + most_cut - cut, starts + skipped, plain.length, &foot) / leg +
          COST_OF_A_SECOND * (cut + skipped) / rate;

      if (cost < least) {
        least = cost;
        *self = (FtOverlap){plain.start - cut, plain.next_start + skipped, plain.length, foot};
      }
    }
  }
}

/* Whether the second starts in the pose that the first ends in, as a loop's next lap does. */
static gboolean
meet(const FtOverlap *touch, const FtClip *clip, const FtClip *next, const FtTransform *end,
     double slack)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree FtTransform *start = g_new(FtTransform, info->skeleton->n_joints);
  FtTransform motion = ft_overlap_align(touch, clip, next);

  ft_clip_read_world(next, touch->next_start, start);
  for (int j = 0; j < info->skeleton->n_joints; j++) {
    if (info->roles->parts[j] != FT_PART_HELPER &&
        ft_vec3_distance(end[j].position, ft_transform_point(&motion, start[j].position)) > slack)
      return FALSE;
  }
  return TRUE;
}

FtOverlap
ft_overlap_find(const FtClip *clip, const FtClip *next, double seconds, gboolean has_feet)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  int most = MIN(ft_clip_get_n_motion_frames(clip), ft_clip_get_n_motion_frames(next)) - 1;
  int length = (int)fmin(round(seconds * ft_clip_get_rate(clip)), most);
  const FtOverlap touch = {info->n_frames - 1, ft_clip_get_first_motion_frame(next), 0, FT_CENTRE};
  FtOverlap self = {touch.start - length, touch.next_start, length, FT_CENTRE};

  if (length == 0 || !has_feet)
    return self;

  g_autofree FtTransform *end = g_new(FtTransform, info->skeleton->n_joints);

  ft_clip_read_world(clip, touch.start, end);

  double leg = ft_limb_get_length(ft_roles_get_leg(info->roles, FT_LEFT), end);

  if (meet(&touch, clip, next, end, MEETING * leg))
    return touch;
  search(&self, clip, next, leg);
  return self;
}
