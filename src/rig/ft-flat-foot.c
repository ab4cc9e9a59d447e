#include "ft-flat-foot.h"

#include "ft-compare.h"

#define MAX_SAMPLES 120
#define MIN_PLANTED 3
/* Heights are shares of the shin's length. */
#define STEP_HEIGHT 0.1
#define HEEL_DOWN_HEIGHT 0.03
#define UPRIGHT_COSINE 0.94

typedef struct {
  double height; /* Of the ankle. */
  gboolean is_upright;
  FtFlatFoot foot;
} Sample;

static Sample
take_sample(const FtClipInfo *info, const FtRoles *roles, FtSide side, const double *row)
{
  FtVec3 up = ft_up_get_vector(info->up);
  int toes = ft_roles_get(roles, FT_BONE_TOES, side);
  FtTransform knee = ft_row_get_world(info->skeleton, row, ft_roles_get(roles, FT_BONE_SHIN, side));
  FtTransform ankle =
      ft_row_get_world(info->skeleton, row, ft_roles_get(roles, FT_BONE_FOOT, side));
  FtVec3 shin = ft_vec3_sub(knee.position, ankle.position);

  return (Sample){
      ft_vec3_dot(ankle.position, up) / fmax(ft_vec3_length(shin), G_MINFLOAT),
      ft_vec3_dot(ft_vec3_normalize(shin), up) > UPRIGHT_COSINE,
      {ft_quat_rotate(ft_quat_invert(ankle.rotation), ft_vec3_scale(up, -1)),
       toes != FT_NO_JOINT ? ft_row_get_rotation(info->skeleton, row, toes) : FT_QUAT_IDENTITY},
  };
}

static int
compare_heights(const void *a, const void *b, gpointer data)
{
  return ft_compare(((const Sample *)a)->height, ((const Sample *)b)->height);
}

/* The one that is nearest all the others, which a few heel strikes cannot sway. */
static const Sample *
find_typical(const Sample *samples, int n_samples)
{
  const Sample *typical = samples;
  double least = INFINITY;

  for (int i = 0; i < n_samples; i++) {
    double sum = 0;

    for (int k = 0; k < n_samples; k++)
      sum += ft_vec3_distance(samples[i].foot.down, samples[k].foot.down);
    if (sum < least) {
      typical = &samples[i];
      least = sum;
    }
  }
  return typical;
}

gboolean
ft_flat_foot_observe(const FtClip *clip, const FtRoles *roles, FtSide side, FtFlatFoot *flat)
{
  int n_samples = MIN(ft_clip_get_n_motion_frames(clip), MAX_SAMPLES);
  g_autofree double *row = ft_clip_new_row(clip);
  Sample samples[MAX_SAMPLES];
  int n_planted = 0;

  if (n_samples < MIN_PLANTED || !ft_roles_have_pair(roles, FT_BONE_SHIN, FT_BONE_FOOT))
    return FALSE;
  for (int i = 0; i < n_samples; i++) {
    ft_clip_read_row(clip, ft_clip_get_sample_frame(clip, i, n_samples), row);
    samples[i] = take_sample(ft_clip_get_info(clip), roles, side, row);
  }
  /* Unlike qsort(), it leaves equals in one order on every system. */
  g_qsort_with_data(samples, n_samples, sizeof *samples, compare_heights, NULL);

  double ground = samples[n_samples / 10].height;

  if (samples[n_samples - 1].height < ground + STEP_HEIGHT)
    return FALSE;
  for (int i = 0; i < n_samples && samples[i].height < ground + HEEL_DOWN_HEIGHT; i++) {
    if (samples[i].is_upright)
      samples[n_planted++] = samples[i];
  }
  if (n_planted >= MIN_PLANTED)
    *flat = find_typical(samples, n_planted)->foot;
  return n_planted >= MIN_PLANTED;
}
