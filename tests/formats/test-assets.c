#include "ft-test.h"

static FtAsset *
read_asset(GBytes *bytes)
{
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(bytes);
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  FtAsset *asset = ft_asset_read(stream, NULL, "f", warnings, NULL, NULL);

  ck_assert_ptr_nonnull(asset);
  return asset;
}

START_TEST(a_reader_gives_what_its_file_states_and_no_guess)
{
  gboolean is_anim = _i == 1;
  const char *format = is_anim ? "anim" : "bvh";
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  g_autoptr(GBytes) bytes = ft_test_write(walk, format);
  g_autoptr(FtAsset) asset = read_asset(bytes);

  ck_assert_int_eq(asset->takes->len, 1);
  ck_assert_ptr_null(ft_clip_get_info(g_array_index(asset->takes, FtTake, 0).rows)->roles);
  ck_assert_double_eq(asset->stated.metres_per_unit, is_anim ? 0.0254 : 0);
  ck_assert_int_eq(asset->stated.states_up, is_anim);
  ck_assert_int_eq(asset->stated.states_reference, is_anim);
  ck_assert_int_eq(asset->upload_settings != NULL, is_anim);
}
END_TEST

/* The sample is in inches, with Y up and a reference frame. */
START_TEST(detection_fills_in_only_what_is_not_stated)
{
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  g_autoptr(GBytes) bytes = ft_test_write(walk, "bvh");
  g_autoptr(FtAsset) asset = read_asset(bytes);

  asset->stated = (FtStated){.metres_per_unit = _i == 0 ? 0.5 : 0,
                             .states_up = _i == 1,
                             .up = FT_UP_MINUS_X,
                             .states_reference = _i == 2};

  g_autoptr(FtClip) clip = ft_asset_new_clip(asset, 0, NULL, NULL, NULL);
  const FtClipInfo *info = ft_clip_get_info(clip);

  ck_assert_double_eq(info->metres_per_unit, _i == 0 ? 0.5 : 0.0254);
  ck_assert_int_eq(info->up, _i == 1 ? FT_UP_MINUS_X : FT_UP_Y);
  ck_assert_int_eq(info->has_reference, _i != 2);
}
END_TEST

START_TEST(stated_bones_overrule_the_names)
{
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  g_autoptr(GBytes) bytes = ft_test_write(walk, "bvh");
  g_autoptr(FtAsset) asset = read_asset(bytes);
  int right_shin = ft_skeleton_find_joint(ft_clip_get_info(walk)->skeleton, "rShin");

  asset->stated.states_bones = TRUE;
  for (FtBone bone = 0; bone < FT_N_BONES; bone++)
    asset->stated.joints[bone] =
        ft_roles_get(ft_clip_get_info(walk)->roles, bone,
                     ft_bone_get_side(bone) == FT_LEFT ? FT_RIGHT : FT_LEFT);
  asset->stated.joints[FT_BONE_NECK] = FT_NO_JOINT;

  g_autoptr(FtClip) clip = ft_asset_new_clip(asset, 0, NULL, NULL, NULL);
  const FtRoles *roles = ft_clip_get_info(clip)->roles;

  ck_assert(roles->is_human && right_shin != FT_NO_JOINT);
  ck_assert_int_eq(ft_roles_get(roles, FT_BONE_SHIN, FT_LEFT), right_shin);
  ck_assert_int_eq(roles->sides[right_shin], FT_LEFT);
  ck_assert_int_eq(roles->joints[FT_BONE_NECK], FT_NO_JOINT);
}
END_TEST

static const struct {
  const char *format, *name;
  gboolean opens;
} namings[] = {
    {"anim", "a.anim", TRUE}, {"anim", "a.bvh", TRUE},     {"anim", "-", TRUE},
    {"bvh", "a.txt", TRUE},   {"bvh", "a.ANIMATN", FALSE}, {"bvh", "a.glb", FALSE},
    {"glb", "a.bvh", TRUE},   {"fbx", "a.dae", TRUE},
};

START_TEST(a_signature_counts_for_more_than_an_ending)
{
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  g_autoptr(GBytes) bytes = ft_test_write(walk, namings[_i].format);
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(bytes);
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(FtClip) clip = ft_clip_read(stream, namings[_i].name, warnings, NULL, NULL);

  ck_assert_int_eq(clip != NULL, namings[_i].opens);
}
END_TEST

START_TEST(only_formats_that_are_read_have_input_endings)
{
  g_auto(GStrv) endings = ft_format_list_input_endings();
  g_autofree char *list = g_strjoinv(" ", endings);

  ck_assert_str_eq(list, "bvh anim animatn fbx glb gltf vrm vrma dae npy");
  ck_assert_ptr_eq(ft_format_for_input("a.b/Walk.BVH"), ft_format_find("bvh"));
  ck_assert_ptr_eq(ft_format_for_input("sit.animatn"), ft_format_find("anim"));
  ck_assert_ptr_null(ft_format_for_input("walk.csv"));
  ck_assert_ptr_null(ft_format_for_input("bvh"));
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, a_reader_gives_what_its_file_states_and_no_guess, 0, 2);
  tcase_add_loop_test(tests, detection_fills_in_only_what_is_not_stated, 0, 3);
  tcase_add_test(tests, stated_bones_overrule_the_names);
  tcase_add_loop_test(tests, a_signature_counts_for_more_than_an_ending, 0, G_N_ELEMENTS(namings));
  tcase_add_test(tests, only_formats_that_are_read_have_input_endings);
}
