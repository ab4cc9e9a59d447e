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

static FtContacts *
lengthen(const FtAnalysis *analysis, int frames)
{
  FtContacts *contacts = ft_contacts_ref(analysis->contacts);

  for (int i = 0; i < analysis->n_footprints; i++) {
    const FtFootprint *print = &analysis->footprints[i];
    g_autoptr(FtContacts) old = contacts;
    g_autoptr(FtContacts) lifted =
        ft_contacts_correct(old, print->side, (FtRun){print->first, print->last}, FALSE);

    contacts = ft_contacts_correct(lifted, print->side,
                                   (FtRun){print->first - frames, print->last + frames}, TRUE);
  }
  return contacts;
}

/* In metres. */
static double
measure_gap(const FtStage *stage, FtClip *other)
{
  g_autoptr(FtStage) beside = ft_stage_new_plain(other);
  g_autofree FtTransform *a = ft_stage_new_pose(stage);
  g_autofree FtTransform *b = ft_stage_new_pose(beside);
  int ankle = ft_roles_get(stage->rig->roles, FT_BONE_FOOT, FT_LEFT);
  double sum = 0;

  for (int k = 0; k < stage->n_frames; k++) {
    ft_stage_read_pose(stage, stage->first_frame + k, a);
    ft_stage_read_pose(beside, stage->first_frame + k, b);
    sum += ft_vec3_distance(a[ankle].position, b[ankle].position);
  }
  return sum / stage->n_frames;
}

START_TEST(two_frames_more_or_less_at_each_end_change_little)
{
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  g_autoptr(FtClip) sliding =
      ft_clip_new_view(walk, ft_clip_get_info(walk), read_stretched_row, NULL, 0);
  g_autoptr(FtStage) stage = ft_stage_new_plain(sliding);
  g_autoptr(FtAnalysis) analysis = ft_analysis_new(stage, NULL);
  g_autoptr(FtContacts) wrong = lengthen(analysis, _i == 0 ? -2 : 2);
  g_autoptr(FtClip) right = ft_hold_feet(stage, NULL, NULL, NULL, NULL);
  g_autoptr(FtClip) given = ft_hold_feet(stage, NULL, wrong, NULL, NULL);
  g_autoptr(FtStage) locked = ft_stage_new_plain(right);

  ck_assert_double_gt(measure_gap(locked, sliding), 0.02);
  ck_assert_double_lt(measure_gap(locked, given), 0.006);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, two_frames_more_or_less_at_each_end_change_little, 0, 2);
}
