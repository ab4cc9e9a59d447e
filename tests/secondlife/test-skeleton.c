#include "ft-sl-skeleton.h"
#include "ft-test.h"

START_TEST(a_bone_is_found_by_each_of_its_names)
{
  for (int i = 0; i < FT_SL_N_BONES; i++) {
    ck_assert_int_lt(ft_sl_bones[i].parent, i);
    ck_assert_int_eq(ft_sl_find_bone(ft_sl_bones[i].name), i);
  }
  ck_assert_str_eq(ft_sl_bones[ft_sl_find_bone("lShin")].name, "mKneeLeft");
  ck_assert_str_eq(ft_sl_bones[ft_sl_find_bone("avatar_mChest")].name, "mChest");
  ck_assert_int_eq(ft_sl_find_bone("Hips"), FT_NO_JOINT);
}
END_TEST

START_TEST(the_body_is_a_person_standing_on_the_floor)
{
  const FtClip *body = ft_sl_get_rig();
  const FtClipInfo *info = ft_clip_get_info(body);
  FtVec3 foot = ft_test_get_position(body, 0, "mFootLeft");

  ck_assert(info->roles->is_human && info->up == FT_UP_Y && info->metres_per_unit == 1);
  ck_assert_int_eq(ft_roles_get(info->roles, FT_BONE_FOOT, FT_LEFT), ft_sl_find_bone("mAnkleLeft"));
  ck_assert_int_eq(ft_roles_get(info->roles, FT_BONE_UPPER_ARM, FT_RIGHT),
                   ft_sl_find_bone("mShoulderRight"));
  ck_assert_int_eq(info->roles->parts[ft_sl_find_bone("mTail3")], FT_PART_APPENDAGE);
  ck_assert_int_eq(info->roles->parts[ft_sl_find_bone("mHandRing2Left")], FT_PART_FINGER);
  ft_assert_near(foot.y, 0, 0.001);
  /* Facing +Z, its left is +X. */
  ck_assert(foot.x > 0 && ft_test_get_position(body, 0, "mToeLeft").z > foot.z);
}
END_TEST

static gboolean
matches(const char *names, double metres_per_unit)
{
  g_autoptr(FtClip) clip =
      ft_test_person(&(FtTestPerson){names, "l", "r", metres_per_unit, FT_UP_Y});

  return ft_sl_clip_matches(clip);
}

START_TEST(a_clip_matches_by_its_names_and_its_inches)
{
  const char *poser = "hip,chest,neck,head,$Collar,$Shldr,$ForeArm,$Hand,$Thigh,$Shin,$Foot,$Toe";

  ck_assert(matches(poser, 0.0254));
  ck_assert(!matches(poser, 0.01));
  ck_assert(!matches(NULL, 0.0254));
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, a_bone_is_found_by_each_of_its_names);
  tcase_add_test(tests, the_body_is_a_person_standing_on_the_floor);
  tcase_add_test(tests, a_clip_matches_by_its_names_and_its_inches);
}
