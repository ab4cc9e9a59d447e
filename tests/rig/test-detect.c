#include "ft-detect.h"
#include "ft-test.h"

static const double units[] = {1, 0.1, 0.0254 / 0.45, 0.0254, 0.01, 0.001};
static const FtUp ups[] = {FT_UP_Y, FT_UP_Z, FT_UP_MINUS_Y};

START_TEST(unit_up_axis_and_soles_follow_the_body)
{
  for (size_t i = 0; i < G_N_ELEMENTS(ups); i++) {
    g_autoptr(FtClip) clip =
        ft_test_person(&(FtTestPerson){.metres_per_unit = units[_i], .up = ups[i]});
    const FtClipInfo *info = ft_clip_get_info(clip);
    FtQuat to_y = ft_up_get_turn_to_y(ups[i]);

    ck_assert_double_eq(info->metres_per_unit, units[_i]);
    ck_assert_int_eq(info->up, ups[i]);
    for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
      ft_assert_vec3_near(ft_quat_rotate(to_y, info->soles[side].down), ft_vec3(0, -1, 0), 1e-9);
      ft_assert_vec3_near(ft_quat_rotate(to_y, info->soles[side].forward), ft_vec3(0, 0, 1), 1e-9);
    }
  }
}
END_TEST

START_TEST(z_up_turns_as_the_engines_expect)
{
  ft_assert_vec3_near(ft_quat_rotate(ft_up_get_turn_to_y(FT_UP_Z), ft_vec3(1, 2, 3)),
                      ft_vec3(1, 3, -2), 1e-12);
}
END_TEST

static const struct {
  const char *root;
  const char *angles;
  gboolean has_reference;
} openings[] = {
    {"Base", "0 40 41 42 43 44", TRUE},
    {"Base", "15 60 61 62 63 64", TRUE},
    {"Base", "0 40", TRUE},
    {"Base", "0", FALSE},
    {"Base", "20 60", FALSE},
    {"Base", "0 0 0 0", FALSE},
    {"Base", "0 10 20 30 40 50", FALSE},
    {"Base", "0 10 20 28 30 30 30 30 30 30 30 30", FALSE},
    {"Base", "179 -179 -178 -177", FALSE},
    /* Second Life never plays frame 0, however smoothly the motion leaves it. */
    {"hip", "0 1 2 3", TRUE},
    {"hip", "20 21 22 23", FALSE},
};

START_TEST(a_reference_frame_is_one_that_the_motion_leaps_from)
{
  g_autofree char *rows = g_strdelimit(g_strdup(openings[_i].angles), " ", '\n');
  g_autofree char *text = g_strdup_printf(
      "HIERARCHY\nROOT %s { OFFSET 0 0 0 CHANNELS 1 Zrotation }\nMOTION\nFrame Time: 0.1\n%s\n",
      openings[_i].root, rows);
  g_autoptr(FtClip) clip = ft_test_clip_from_text(text);

  ck_assert_msg(ft_clip_get_info(clip)->has_reference == openings[_i].has_reference, "%s",
                openings[_i].angles);
}
END_TEST

static const double rates[][2] = {
    {0.008333, 120},          {0.00833333, 120},        {0.01667, 60},      {0.033333, 30},
    {0.033367, 1 / 0.033367}, {0.008342, 1 / 0.008342}, {0.033, 1 / 0.033}, {4, 0.25},
};

START_TEST(only_a_rounded_frame_time_means_a_whole_rate)
{
  g_autoptr(FtSkeleton) skeleton = ft_skeleton_new();
  g_autoptr(FtClip) clip =
      ft_clip_new_stored(&(FtClipInfo){.skeleton = skeleton, .frame_time = rates[_i][0]}, NULL);

  ck_assert_double_eq(ft_clip_get_rate(clip), rates[_i][1]);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, unit_up_axis_and_soles_follow_the_body, 0, G_N_ELEMENTS(units));
  tcase_add_test(tests, z_up_turns_as_the_engines_expect);
  tcase_add_loop_test(tests, a_reference_frame_is_one_that_the_motion_leaps_from, 0,
                      G_N_ELEMENTS(openings));
  tcase_add_loop_test(tests, only_a_rounded_frame_time_means_a_whole_rate, 0, G_N_ELEMENTS(rates));
}
