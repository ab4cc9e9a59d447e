#include "ft-test-recipe.h"

typedef enum { SIT, ANIM, PERSON } Source;

static const struct {
  const char *recipe;
  const char *format, *body;
  const char *warning;
  double size;
  Source source;
  FtResizeMode resize;
} rows[] = {
    {"", "bvh", "second-life", NULL, 1, SIT, FT_RESIZE_HIPS},
    {"scale=0.3 format=glb", "glb", "second-life", NULL, 0.3, SIT, FT_RESIZE_HIPS},
    {"scale=0.5 made-for=0.3", "bvh", "second-life", NULL, 0.15, SIT, FT_RESIZE_HIPS},
    {"scale=0.5 avatar=2 resize=whole", "bvh", "second-life", NULL, 2, SIT, FT_RESIZE_WHOLE},
    {"body=file", "bvh", "file", NULL, 1, SIT, FT_RESIZE_WHOLE},
    {"unit=cm", "bvh", "file", NULL, 1, SIT, FT_RESIZE_WHOLE},
    {"unit=cm format=anim", "anim", "second-life", NULL, 1, SIT, FT_RESIZE_HIPS},
    {"body=file format=anim", "anim", "second-life", "body-ignored", 1, SIT, FT_RESIZE_HIPS},
    {"format=csv trim=5:50 fps=10", "csv", "file", NULL, 1, SIT, FT_RESIZE_WHOLE},
    {"format=csv scale=0.3", "csv", "second-life", NULL, 0.3, SIT, FT_RESIZE_HIPS},
    {"", "anim", "second-life", NULL, 1, ANIM, FT_RESIZE_HIPS},
    {"unit=cm format=glb", "glb", "second-life", NULL, 1, ANIM, FT_RESIZE_HIPS},
    {"body=file format=glb", "glb", "file", NULL, 1, ANIM, FT_RESIZE_WHOLE},
    {"scale=2", "bvh", "file", NULL, 2, PERSON, FT_RESIZE_WHOLE},
    {"format=anim", "anim", "file", NULL, 1, PERSON, FT_RESIZE_WHOLE},
    {"body=second-life", "bvh", "file", "body-ignored", 1, PERSON, FT_RESIZE_WHOLE},
    {"retarget=second-life format=usda", "usda", "second-life", NULL, 1, PERSON, FT_RESIZE_HIPS},
};

static FtClip *
load(Source source)
{
  if (source == PERSON)
    return ft_test_person(&(FtTestPerson){.metres_per_unit = 0.01, .up = FT_UP_Y});

  g_autoptr(FtClip) sit = ft_test_load_sample("ground-sit.bvh");
  g_autoptr(GBytes) bytes = ft_test_write(sit, source == ANIM ? "anim" : "bvh");
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(bytes);
  g_autoptr(FtWarnings) warnings = ft_warnings_new();

  return ft_clip_read(stream, "sit", warnings, NULL, NULL);
}

START_TEST(format_body_size_and_resize_follow_from_the_recipe)
{
  g_autoptr(FtClip) source = load(rows[_i].source);
  g_autoptr(GError) error = NULL;
  g_autoptr(FtResult) result = ft_test_try_recipe(source, rows[_i].recipe, &error);

  ft_assert_no_error(error);
  ck_assert_str_eq(result->destination.format->name, rows[_i].format);
  ck_assert_str_eq(result->avatar.body->name, rows[_i].body);
  ck_assert_int_eq(result->destination.resize, rows[_i].resize);
  ft_assert_near(result->avatar.size, rows[_i].size, 1e-12);
  ck_assert_pstr_eq(result->warnings->len > 0 ? result->warnings->at[0].code : NULL,
                    rows[_i].warning);
}
END_TEST

START_TEST(an_unedited_csv_is_the_skeleton_whoever_it_was_made_for)
{
  g_autoptr(FtClip) sit = ft_test_load_sample("ground-sit.bvh");
  g_autoptr(FtClip) petite = ft_test_apply_recipe(sit, "scale=0.3");
  g_autoptr(FtResult) plain = ft_test_try_recipe(petite, "format=csv", NULL);
  g_autoptr(FtResult) edited = ft_test_try_recipe(petite, "format=csv mirror", NULL);
  g_autoptr(FtClip) output = ft_result_get_output(plain);

  ft_test_assert_same_rows(output, petite, 0);
  ft_assert_near(edited->avatar.size, 0.3, 1e-12);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, format_body_size_and_resize_follow_from_the_recipe, 0,
                      G_N_ELEMENTS(rows));
  tcase_add_test(tests, an_unedited_csv_is_the_skeleton_whoever_it_was_made_for);
}
