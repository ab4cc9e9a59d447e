/* A model of the BVH uploader's key-frame optimiser, faults included. */
#include "ft-sl-keys.h"
#include "ft-sl-uploader.h"

#define POSITION_THRESHOLD (0.03 * FT_SL_METRES_PER_INCH)
#define TURN_THRESHOLD 0.01

static void
choose_positions(const FtSlKey *keys, int n_keys, gboolean *kept)
{
  for (int i = 1, anchor = 0; i < n_keys - 1; i++) {
    FtVec3 guess =
        ft_vec3_lerp(keys[i + 1].position, keys[anchor].position, 1.0 / (i + 1 - anchor));

    if (ft_vec3_distance(guess, keys[i].position) >= POSITION_THRESHOLD) {
      kept[i] = TRUE;
      anchor = i;
    }
  }
}

static void
choose_rotations(const FtSlKey *keys, int n_keys, int depth, gboolean *kept)
{
  double threshold = TURN_THRESHOLD / fmax(0.33 * depth, 1);
  double worst = 0;
  int after_worst = 0;

  for (int i = 1, anchor = 0; i < n_keys - 1; i++) {
    FtQuat guess =
        ft_sl_blend_rotations(keys[i + 1].rotation, keys[anchor].rotation, 1.0 / (i + 1 - anchor));
    double miss = ft_sl_measure_turn(guess, keys[i].rotation);

    if (miss >= threshold || (i == n_keys - 2 && i - anchor > 1)) {
      kept[i] = TRUE;
      kept[after_worst] = TRUE;
      anchor = i;
      worst = 0;
    } else if (miss > worst) {
      worst = miss;
      after_worst = i + 1;
    }
  }
}

static void
optimise_curve(GArray *array, FtSlCurve curve, int depth, double duration)
{
  FtSlKey *keys = (FtSlKey *)array->data;
  int n_keys = (int)array->len;
  guint n_kept = 0;

  if (n_keys == 0)
    return;

  g_autofree gboolean *kept = g_new0(gboolean, n_keys);

  kept[0] = kept[n_keys - 1] = TRUE;
  if (curve == FT_SL_POSITIONS)
    choose_positions(keys, n_keys, kept);
  else
    choose_rotations(keys, n_keys, depth, kept);
  for (int i = 0; i < n_keys; i++) {
    if (kept[i])
      keys[n_kept++] = ft_sl_key_quantise(&keys[i], curve, duration);
  }
  g_array_set_size(array, n_kept);
}

FtSlAnimation *
ft_sl_optimise(const FtSlSurvey *survey)
{
  FtSlAnimation *animation = ft_sl_survey_read_keys(survey);
  guint n_done = 0;

  for (int j = 0; j < survey->n_joints; j++) {
    if (!survey->joints[j].is_keyed)
      continue;

    FtSlTrack *track = ft_sl_animation_get_track(animation, n_done++);

    for (FtSlCurve curve = 0; curve < FT_SL_N_CURVES; curve++)
      optimise_curve(track->keys[curve], curve, survey->joints[j].depth, animation->duration);
  }
  return animation;
}
