/* The model of the BVH uploader, against what the viewer's own loader made of the same files. */
#include "ft-anim.h"
#include "ft-sl-keys.h"
#include "ft-sl-uploader.h"
#include "ft-test.h"

static const char *const names[] = {"avastar_hug", "avastar_lay", "avastar_neck_6channel",
                                    "linden_dance1", "qavimator_ground_sit"};

static FtSlAnimation *
load_viewers(const char *name)
{
  g_autofree char *folder = ft_test_shared_path("second-life/uploader-output");
  g_autofree char *path = g_strdup_printf("%s/%s.anim", folder, name);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, NULL);

  return ft_anim_parse(G_INPUT_STREAM(stream), name, NULL, NULL, NULL);
}

/* The viewer's time codes run a little low, which in a quick turn would look like an error. */
static void
snap_to_frames(GArray *keys, double frame_time)
{
  for (guint i = 0; i < keys->len; i++) {
    double *time = &g_array_index(keys, FtSlKey, i).time;

    *time = round(*time / frame_time) * frame_time;
  }
}

/* Degrees between each of `a`'s keys and what `b` plays then. */
static double
find_worst_turn(const FtSlTrack *a, const FtSlTrack *b)
{
  double worst = 0;

  for (guint i = 0; i < a->keys[FT_SL_ROTATIONS]->len; i++) {
    const FtSlKey *key = &g_array_index(a->keys[FT_SL_ROTATIONS], FtSlKey, i);
    FtSlKey other = ft_sl_keys_sample(b->keys[FT_SL_ROTATIONS], FT_SL_ROTATIONS, key->time);

    /* Near a half turn, the file's 16 bits hold little. */
    if (key->rotation.w > 0.2)
      worst = fmax(worst, ft_sl_key_distance(key, &other, FT_SL_ROTATIONS));
  }
  return worst;
}

START_TEST(matches_the_viewer)
{
  g_autofree char *relative = g_strdup_printf("second-life/%s.bvh", names[_i]);
  g_autoptr(FtClip) clip = ft_test_load_shared(relative);
  g_autoptr(FtSlSurvey) survey = ft_sl_survey_new(clip, FT_SL_VIA_BVH, NULL, NULL);
  g_autoptr(FtSlAnimation) ours = ft_sl_optimise(survey);
  g_autoptr(FtSlAnimation) theirs = load_viewers(names[_i]);

  ck_assert_float_eq((float)ours->duration, (float)theirs->duration);
  ck_assert_uint_eq(ours->tracks->len, theirs->tracks->len);
  for (guint t = 0; t < ours->tracks->len; t++) {
    const FtSlTrack *a = ft_sl_animation_get_track(ours, t);
    const FtSlTrack *b = ft_sl_animation_get_track(theirs, t);
    const GArray *positions = a->keys[FT_SL_POSITIONS];

    ck_assert_str_eq(a->name, b->name);
    ck_assert_uint_eq(positions->len, b->keys[FT_SL_POSITIONS]->len);
    for (guint i = 0; i < positions->len; i++) {
      const FtSlKey *mine = &g_array_index(positions, FtSlKey, i);
      const FtSlKey *other = &g_array_index(b->keys[FT_SL_POSITIONS], FtSlKey, i);

      ft_assert_near(mine->time, other->time, 2.5 * ours->duration / FT_SL_MAX_CODE);
      ft_assert_vec3_near(mine->position, other->position, 0.00044);
    }
    snap_to_frames(a->keys[FT_SL_ROTATIONS], survey->frame_time);
    snap_to_frames(b->keys[FT_SL_ROTATIONS], survey->frame_time);
    ft_assert_near(find_worst_turn(a, b), 0, 0.024);
    ft_assert_near(find_worst_turn(b, a), 0, 0.024);
  }
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  if (ft_test_have_shared("second-life/uploader-output"))
    tcase_add_loop_test(tests, matches_the_viewer, 0, G_N_ELEMENTS(names));
}
