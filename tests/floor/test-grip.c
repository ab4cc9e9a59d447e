/* Foot lock, given contacts that are too long or too short. */
#include "ft-analysis.h"
#include "ft-hold-feet.h"
#include "ft-test-recipe.h"

static void
read_stretched_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  ft_clip_read_row(base, frame, row);
  row[ft_clip_get_info(base)->skeleton->joints[0].position_columns[FT_Z]] *= 1.15;
}

static FtClip *
lengthen_contacts(FtClip *clip, int frames)
{
  g_autoptr(FtStage) stage = ft_stage_new_plain(clip);
  g_autoptr(FtAnalysis) analysis = ft_analysis_new(stage, NULL);
  gsize n_marks = 2 * (gsize)analysis->n_footprints;
  FtContactMark *marks = g_new(FtContactMark, n_marks);
  FtClipInfo info = *ft_clip_get_info(clip);

  for (gsize i = 0; i < n_marks; i += 2) {
    const FtFootprint *print = &analysis->footprints[i / 2];

    marks[i] = (FtContactMark){print->side, FALSE, {print->first, print->last}};
    marks[i + 1] =
        (FtContactMark){print->side, TRUE, {print->first - frames, print->last + frames}};
  }

  g_autoptr(GBytes) bytes = g_bytes_new_take(marks, n_marks * sizeof *marks);

  info.contact_marks = bytes;
  return ft_clip_new_view(clip, &info, NULL, NULL, 0);
}

/* In inches. */
static FtVec3
find_ankle(const FtClip *clip, int frame)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree double *row = ft_clip_new_row(clip);

  ft_clip_read_row(clip, frame, row);
  return ft_row_get_world(info->skeleton, row, ft_roles_get(info->roles, FT_BONE_FOOT, FT_LEFT))
      .position;
}

static double
get_step(const FtClip *clip, int frame)
{
  return fabs(find_ankle(clip, frame).z - find_ankle(clip, frame - 1).z);
}

START_TEST(two_frames_more_or_less_at_each_end_do_no_harm)
{
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  g_autoptr(FtClip) sliding =
      ft_clip_new_view(walk, ft_clip_get_info(walk), read_stretched_row, NULL, 0);
  g_autoptr(FtClip) wrong = lengthen_contacts(sliding, _i == 0 ? -2 : 2);
  g_autoptr(FtStage) stage = ft_stage_new_plain(wrong);
  g_autoptr(FtClip) locked = ft_hold_feet(stage, NULL, NULL, NULL);
  double before = 0, after = 0;

  for (int frame = 2; frame < ft_clip_get_info(walk)->n_frames; frame++) {
    gboolean is_flat = get_step(walk, frame) < 0.01;

    before += is_flat * get_step(sliding, frame);
    after += is_flat * get_step(locked, frame);
    /* Half of what a stride has gained, and no part of a swing. */
    ck_assert_double_lt(ft_vec3_distance(find_ankle(locked, frame), find_ankle(sliding, frame)), 4);
  }
  ck_assert_double_gt(before, 4);
  ck_assert_double_lt(after, 0.15 * before);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, two_frames_more_or_less_at_each_end_do_no_harm, 0, 2);
}
