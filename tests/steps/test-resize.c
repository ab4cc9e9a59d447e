#include "ft-sl-body.h"
#include "ft-test-recipe.h"

static const char sit[] = "ROOT hip { OFFSET 0 0 0 CHANNELS 3 Zrotation Yposition Xposition }\n"
                          "MOTION\nFrames: 3\nFrame Time: 0.1\n"
                          "0 43.528519 3\n10.123456789 32 6\n20 2 12\n";

START_TEST(hips_mode_scales_about_frame_0_and_finds_channels_by_name)
{
  g_autoptr(FtClip) source = ft_test_clip_from_text(sit);
  g_autoptr(FtClip) clip = ft_test_apply_recipe(source, "scale=1/3");
  g_autofree char *text = ft_test_clip_to_text(clip);

  ck_assert(g_str_has_suffix(text, "\n0 43.528519 3\n10.123456789 39.685679 4\n20 29.685679 6\n"));
}
END_TEST

START_TEST(the_pivot_is_the_results_own_frame_0)
{
  g_autoptr(FtClip) source = ft_test_clip_from_text(sit);
  g_autoptr(FtClip) clip = ft_test_apply_recipe(source, "scale=0.5 reference=none trim=1:");

  ft_assert_vec3_near(ft_test_get_position(clip, 0, "hip"), ft_vec3(6, 32, 0), 0);
  ft_assert_vec3_near(ft_test_get_position(clip, 1, "hip"), ft_vec3(9, 17, 0), 0);
}
END_TEST

START_TEST(hips_mode_finds_the_travel_below_a_still_root)
{
  g_autoptr(FtClip) source = ft_test_load_case("dummy-root.bvh");
  g_autoptr(FtClip) clip = ft_test_apply_recipe(source, "scale=0.5 resize=hips");

  ft_assert_vec3_near(ft_test_get_position(clip, 2, "Hips"), ft_vec3(2, 91, 5), 1e-9);
}
END_TEST

static void
assert_is_scale_model(FtClip *source, const char *recipe, double scale)
{
  g_autoptr(FtClip) clip = ft_test_apply_recipe(source, recipe);
  const FtClipInfo *before = ft_clip_get_info(source), *after = ft_clip_get_info(clip);

  ck_assert_double_eq(after->metres_per_unit, before->metres_per_unit);
  for (int j = 0; j < before->skeleton->n_joints; j++) {
    const char *name = before->skeleton->joints[j].label;

    for (int frame = 0; frame < before->n_frames; frame++)
      ft_assert_vec3_near(ft_test_get_position(clip, frame, name),
                          ft_vec3_scale(ft_test_get_position(source, frame, name), scale),
                          1e-4 * scale);
  }
  for (int t = 0; t < before->skeleton->n_tips; t++)
    ft_assert_vec3_near(after->skeleton->tips[t].offset,
                        ft_vec3_scale(before->skeleton->tips[t].offset, scale), 1e-4 * scale);
}

START_TEST(whole_mode_makes_a_scale_model)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  g_autoptr(FtClip) random = ft_test_random_clip(rand, 25, 4);
  g_autoptr(FtClip) adding = ft_test_load_case("six-channels-add.bvh");

  assert_is_scale_model(random, "scale=0.3", 0.3);
  assert_is_scale_model(random, "scale=1000", 1000);
  assert_is_scale_model(random, "scale=0.001", 0.001);
  assert_is_scale_model(adding, "scale=0.3", 0.3);
}
END_TEST

static const struct {
  const char *recipe;
  FtResizeMode mode;
  const FtBody *body;
  double size;
} defaults[] = {
    {"scale=0.3", FT_RESIZE_HIPS, &ft_sl_body, 0.3},
    {"scale=0.5 made-for=0.5", FT_RESIZE_HIPS, &ft_sl_body, 0.25},
    {"scale=0.3 avatar=2", FT_RESIZE_HIPS, &ft_sl_body, 2},
    {"scale=0.3 body=file", FT_RESIZE_WHOLE, &ft_file_body, 0.3},
    {"scale=0.3 unit=cm", FT_RESIZE_WHOLE, &ft_file_body, 0.3},
};

START_TEST(mode_and_avatar_follow_the_body)
{
  g_autoptr(FtClip) source = ft_test_load_sample("ground-sit.bvh");
  g_autoptr(FtResult) result = ft_test_try_recipe(source, defaults[_i].recipe, NULL);

  ck_assert_int_eq(result->destination.resize, defaults[_i].mode);
  ck_assert_ptr_eq(result->avatar.body, defaults[_i].body);
  ck_assert_double_eq(result->avatar.size, defaults[_i].size);
}
END_TEST

START_TEST(hips_that_cannot_travel_draw_a_warning)
{
  g_autoptr(FtClip) source = ft_test_person(&(FtTestPerson){.metres_per_unit = 1, .up = FT_UP_Y});
  g_autoptr(FtResult) result = ft_test_try_recipe(source, "scale=0.3 resize=hips", NULL);

  ck_assert_uint_eq(result->warnings->len, 1);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, hips_mode_scales_about_frame_0_and_finds_channels_by_name);
  tcase_add_test(tests, the_pivot_is_the_results_own_frame_0);
  tcase_add_test(tests, hips_mode_finds_the_travel_below_a_still_root);
  tcase_add_test(tests, whole_mode_makes_a_scale_model);
  tcase_add_loop_test(tests, mode_and_avatar_follow_the_body, 0, G_N_ELEMENTS(defaults));
  tcase_add_test(tests, hips_that_cannot_travel_draw_a_warning);
}
