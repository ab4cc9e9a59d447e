#include "ft-lead-in.h"

#define DEGREE FT_RADIANS_PER_DEGREE
/* In seconds: how long the pose may be held, and how long the blend may take. */
#define LONGEST_HOLD 0.21
#define LONGEST_BLEND 0.175
#define MOST_BEATS 64
/* In a T-pose the wrists are this share of their greatest distance apart. */
#define SPREAD 0.97
#define STILL (0.1 * DEGREE)
/* Both arms swing at least this far, and then at under this share of the pace. */
#define LEAST_SWING (40 * DEGREE)
#define SLOWED 0.25

typedef struct {
  FtVec3 reach[2]; /* From shoulder to wrist, by side. */
  gboolean is_spread;
} Arms;

/* The reach is as the chest sees it, so that a turn of the whole body is no swing. */
static Arms
read_arms(const FtClip *clip, int frame)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree FtTransform *world = g_new(FtTransform, info->skeleton->n_joints);
  FtLimb left = ft_roles_get_arm(info->roles, FT_LEFT);
  FtLimb right = ft_roles_get_arm(info->roles, FT_RIGHT);
  int fork = ft_roles_get_arm_fork(info->roles, info->skeleton);

  ft_clip_read_world(clip, frame, world);

  FtQuat undo = fork != FT_NO_JOINT ? ft_quat_invert(world[fork].rotation) : FT_QUAT_IDENTITY;
  double widest = ft_limb_get_length(left, world) + ft_limb_get_length(right, world) +
                  ft_vec3_distance(world[left.upper].position, world[right.upper].position);

  return (Arms){{ft_quat_rotate(undo, ft_pose_get_direction(world, left.upper, left.end)),
                 ft_quat_rotate(undo, ft_pose_get_direction(world, right.upper, right.end))},
                ft_vec3_distance(world[left.end].position, world[right.end].position) >
                    SPREAD * widest};
}

static double
get_swing(const Arms *from, const Arms *to, FtSide side)
{
  return acos(CLAMP(ft_vec3_dot(from->reach[side], to->reach[side]), -1, 1));
}

static double
get_larger_swing(const Arms *from, const Arms *to)
{
  return fmax(get_swing(from, to, FT_LEFT), get_swing(from, to, FT_RIGHT));
}

/* Whether the arms swing down in `width` steps from `arms`, and then all but stop. */
static gboolean
is_blend(const Arms *arms, int width)
{
  const Arms *end = arms + width;
  double swing = fmin(get_swing(arms, end, FT_LEFT), get_swing(arms, end, FT_RIGHT));

  return swing > LEAST_SWING && get_larger_swing(end, end + 1) < SLOWED * swing / width &&
         get_larger_swing(end, end + width) < SLOWED * swing;
}

static int
count_beats(const FtBeats *beats, double seconds)
{
  return (int)CLAMP(seconds / beats->seconds, 1, MOST_BEATS);
}

int
ft_lead_in_count_beats(const FtClip *clip, const FtBeats *beats, gboolean at_end)
{
  int most_held = count_beats(beats, LONGEST_HOLD), widest = count_beats(beats, LONGEST_BLEND);
  int n = MIN(most_held + 2 * widest, beats->n), held = 0;
  Arms arms[3 * MOST_BEATS];

  if (n == 0 || !ft_roles_have_arms(ft_clip_get_info(clip)->roles))
    return 0;
  for (int i = 0; i < n; i++) {
    arms[i] = read_arms(clip, ft_beats_get_frame(beats, at_end ? beats->n - 1 - i : i));
    if (!arms[0].is_spread)
      return 0;
  }
  while (held + 1 < MIN(most_held, n) && get_larger_swing(arms, arms + held + 1) < STILL)
    held++;
  for (int width = 1; width <= widest && held + 2 * width < n; width++) {
    if (is_blend(arms + held, width))
      return held + width;
  }
  return 0;
}
