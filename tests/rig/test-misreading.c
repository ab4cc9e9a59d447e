#include "ft-misreading.h"
#include "ft-root-position.h"
#include "ft-test.h"

static FtClip *
load_fault(const char *name)
{
  g_autofree char *relative = g_strconcat("tests/data/faults/", name, NULL);
  g_autofree char *path = ft_test_path(relative);

  return ft_test_load(path);
}

static FtMisreading
find_with(FtClip *clip, const FtClipInfo *info)
{
  g_autoptr(FtClip) view = ft_clip_new_view(clip, info, NULL, NULL, 0);

  return ft_misreading_find(view);
}

START_TEST(a_wrong_up_axis_is_named)
{
  g_autoptr(FtClip) clip = load_fault("root-adds-offset.bvh");
  FtClipInfo info = *ft_clip_get_info(clip);

  info.up = _i;

  FtMisreading found = find_with(clip, &info);

  ck_assert_int_eq(found.kind, _i == FT_UP_Y ? FT_MISREAD_NOTHING : FT_MISREAD_UP);
  ck_assert_int_eq(found.up, FT_UP_Y);
  ck_assert(found.root_adds);
}
END_TEST

static const double wrong_units[] = {1, 0.1, 0.0254, 0.001};

START_TEST(a_wrong_unit_is_named)
{
  g_autoptr(FtClip) clip = ft_test_person(&(FtTestPerson){.metres_per_unit = 0.01, .up = FT_UP_Y});
  FtClipInfo info = *ft_clip_get_info(clip);

  info.metres_per_unit = wrong_units[_i];

  FtMisreading found = find_with(clip, &info);

  ck_assert_int_eq(found.kind, FT_MISREAD_UNIT);
  ck_assert_double_eq(found.metres_per_unit, 0.01);
  ft_assert_near(found.height / (170 * wrong_units[_i]), 1, 0.1);
}
END_TEST

START_TEST(a_small_figure_of_known_size_is_not_misread)
{
  g_autoptr(FtClip) clip = ft_test_person(&(FtTestPerson){.metres_per_unit = 0.1, .up = FT_UP_Y});
  FtClipInfo info = *ft_clip_get_info(clip);

  info.metres_per_unit = 0.01;
  ck_assert_int_eq(find_with(clip, &info).kind, FT_MISREAD_UNIT);
  info.made_for = 0.1;
  ck_assert_int_eq(find_with(clip, &info).kind, FT_MISREAD_NOTHING);
  info.skeleton_size = 0.1;
  ck_assert_int_eq(find_with(clip, &info).kind, FT_MISREAD_NOTHING);
}
END_TEST

START_TEST(a_wrong_root_position_is_named)
{
  g_autoptr(FtClip) adding = load_fault("root-adds-offset.bvh");
  g_autoptr(FtClip) sunk = ft_root_read_as(adding, FALSE);
  g_autoptr(FtClip) absolute = ft_root_respell(adding, ft_clip_get_info(sunk)->skeleton);
  g_autoptr(FtClip) lifted = ft_root_read_as(absolute, TRUE);

  ck_assert_int_eq(ft_misreading_find(sunk).kind, FT_MISREAD_ROOT);
  ck_assert(ft_misreading_find(sunk).root_adds);
  ck_assert_int_eq(ft_misreading_find(absolute).kind, FT_MISREAD_NOTHING);
  ck_assert_int_eq(ft_misreading_find(lifted).kind, FT_MISREAD_ROOT);
  ck_assert(!ft_misreading_find(lifted).root_adds);
}
END_TEST

START_TEST(no_real_clip_is_misread_as_it_opens)
{
  static const char *const folders[] = {"corpus", "floor", "floor/vrm", "second-life", "overlays"};
  g_autofree char *folder = ft_test_shared_path(folders[_i / 2]);
  g_autoptr(GPtrArray) paths = ft_test_list_files(folder, _i % 2 == 0 ? ".bvh" : ".anim");

  for (guint i = 0; i < paths->len; i++) {
    g_autoptr(FtClip) clip = ft_test_load(paths->pdata[i]);

    ck_assert_msg(ft_misreading_find(clip).kind == FT_MISREAD_NOTHING, "%s",
                  (const char *)paths->pdata[i]);
  }
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, a_wrong_up_axis_is_named, FT_UP_X, FT_UP_MINUS_Z + 1);
  tcase_add_loop_test(tests, a_wrong_unit_is_named, 0, G_N_ELEMENTS(wrong_units));
  tcase_add_test(tests, a_small_figure_of_known_size_is_not_misread);
  tcase_add_test(tests, a_wrong_root_position_is_named);
  if (ft_test_have_shared("corpus"))
    tcase_add_loop_test(tests, no_real_clip_is_misread_as_it_opens, 0, 10);
}
