#include "ft-recipe-files.h"
#include "ft-result.h"
#include "ft-sl-body.h"
#include "ft-test.h"

#include <glib/gstdio.h>

START_TEST(files_are_read_once_and_follow_the_recipe)
{
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  g_autofree char *path = g_build_filename(ft_test_get_scratch(), "target.bvh", NULL);
  g_autofree char *text = ft_test_clip_to_text(walk);
  g_autoptr(FtRecipe) recipe = ft_recipe_new();
  g_autoptr(GError) error = NULL;

  ck_assert(g_file_set_contents(path, text, -1, NULL));
  ft_recipe_set_string(&recipe, "retarget", path);
  ck_assert(ft_recipe_load_files(&recipe, NULL, NULL));
  g_remove(path);
  ft_recipe_set_number(&recipe, "scale", 0.5);

  g_autoptr(FtResult) result = ft_result_new(walk, recipe, NULL, &error);

  ft_assert_no_error(error);
  ft_recipe_set_string(&recipe, "retarget", path);
  ck_assert(!ft_recipe_load_files(&recipe, NULL, NULL));
}
END_TEST

/* The direction on the floor from the pelvis's first place to its last. */
static FtVec3
measure_travel(FtClip *clip, const FtAvatar *avatar)
{
  g_autoptr(FtStage) stage = ft_stage_new(clip, avatar);
  g_autofree FtTransform *first = ft_stage_new_pose(stage);
  g_autofree FtTransform *last = ft_stage_new_pose(stage);
  int pelvis = stage->rig->roles->joints[FT_BONE_PELVIS];

  ft_stage_read_pose(stage, stage->first_frame, first);
  ft_stage_read_pose(stage, G_MAXINT, last);
  return ft_vec3_normalize(ft_vec3_flatten(
      ft_vec3_sub(last[pelvis].position, first[pelvis].position), ft_vec3(0, 1, 0)));
}

START_TEST(the_source_is_shown_walking_the_way_that_the_result_does)
{
  g_autoptr(FtClip) walk = ft_test_load_shared("corpus/zup-metres-walk.bvh");
  g_autoptr(FtRecipe) recipe = ft_recipe_new();

  ft_recipe_set_string(&recipe, "retarget", FT_TARGET_SECOND_LIFE);
  ft_recipe_set_flag(&recipe, "add-reference", TRUE);

  g_autoptr(FtResult) result = ft_result_new(walk, recipe, NULL, NULL);

  ck_assert_ptr_eq(result->avatar.body, &ft_sl_body);
  ck_assert_int_eq(result->destination.resize, FT_RESIZE_HIPS);
  ck_assert_ptr_eq(result->source_avatar.body, &ft_file_body);
  ft_assert_near(measure_travel(walk, &(FtAvatar){&ft_file_body, 1}).z, -1, 0.05);
  ft_assert_near(measure_travel(result->clip, &result->avatar).z, 1, 0.05);
  ft_assert_near(measure_travel(result->source, &result->source_avatar).z, 1, 0.05);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, files_are_read_once_and_follow_the_recipe);
  if (ft_test_have_shared("corpus/zup-metres-walk.bvh"))
    tcase_add_test(tests, the_source_is_shown_walking_the_way_that_the_result_does);
}
