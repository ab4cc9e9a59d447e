/* A clip that was saved opens as it was shown, whatever it is called. */
#include "documents.h"
#include "ft-record.h"

static GFile *
in_scratch(const char *name)
{
  return g_file_new_build_filename(ft_test_get_scratch(), name, NULL);
}

static gboolean
save_as(FtDocument *document, GFile *file, GError **error)
{
  g_autoptr(GAsyncResult) result = NULL;

  ft_document_save_async(document, file, ft_format_for_path(g_file_peek_path(file)), FT_RIG2D_FRONT,
                         FALSE, keep_result_cb, &result);

  g_autoptr(FtWarnings) warnings = ft_document_save_finish(document, wait_for(&result), error);

  return warnings != NULL;
}

static const struct {
  const char *name, *resize;
} saves[] = {{"small.bvh", "hips"},
             {"small.bvh", "whole"},
             {"small.anim", "hips"},
             {"sit_giant-2.00.bvh", "hips"}};

START_TEST(a_resized_clip_reopens_at_its_size_even_when_renamed)
{
  g_autoptr(FtDocument) document = open_sit();
  g_autoptr(GFile) file = in_scratch(saves[_i].name);
  g_autofree char *other_name = g_strconcat("copy of ", saves[_i].name, NULL);
  g_autoptr(GFile) renamed = in_scratch(other_name);
  double full_height = ft_stage_get_height(ft_document_get_evaluation(document)->stage);

  set_scale(document, 1.0 / 3, FALSE);
  set_text(document, "resize", saves[_i].resize);
  ck_assert(save_as(document, file, NULL));
  ck_assert(g_file_move(file, renamed, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));

  g_autoptr(FtDocument) reopened = open_file(renamed);

  wait_for_verdict(reopened);
  ck_assert_int_eq(ft_document_get_verdict(reopened)->kind, FT_GROUNDED);
  ft_assert_near(ft_stage_get_height(ft_document_get_evaluation(reopened)->stage), full_height / 3,
                 1e-6);
  ck_assert(ft_recipe_is_empty(ft_document_get_recipe(reopened)));
  ck_assert(!ft_document_is_modified(reopened));
}
END_TEST

START_TEST(a_record_lapses_when_the_file_is_changed)
{
  g_autoptr(FtDocument) document = open_sit();
  g_autoptr(GFile) file = in_scratch("small.bvh");

  set_scale(document, 0.3, FALSE);
  ck_assert(save_as(document, file, NULL));

  g_autoptr(FtClip) clip = ft_clip_load(file, "small.bvh", NULL, NULL, NULL);
  g_autoptr(FtClip) before = ft_record_recall(file, clip);
  g_autoptr(GFileOutputStream) end = g_file_append_to(file, G_FILE_CREATE_NONE, NULL, NULL);

  ft_assert_near(ft_clip_get_info(before)->made_for, 0.3, 1e-9);
  ck_assert(g_output_stream_write_all(G_OUTPUT_STREAM(end), "\n", 1, NULL, NULL, NULL));

  g_autoptr(FtClip) after = ft_record_recall(file, clip);

  ft_assert_near(ft_clip_get_info(after)->made_for, 1, 1e-9);
}
END_TEST

START_TEST(a_resize_that_changes_nothing_leaves_its_source_at_full_size)
{
  g_autoptr(FtDocument) document = open_sit();
  g_autoptr(GFile) still = in_scratch("still.bvh");
  g_autoptr(GFile) small = in_scratch("small.bvh");

  set_text(document, "trim", "1:1");
  set_text(document, "reference", "none");
  ck_assert(save_as(document, still, NULL));

  g_autoptr(FtDocument) pose = open_file(still);

  set_scale(pose, 0.3, FALSE);
  ck_assert(save_as(pose, small, NULL));

  g_autoptr(FtDocument) again = open_file(still);

  ck_assert_double_eq(ft_document_get_evaluation(again)->result->avatar.size, 1);
}
END_TEST

START_TEST(a_joined_clip_is_not_saved_over)
{
  g_autoptr(FtDocument) document = open_sit();
  g_autoptr(GFile) joined = in_scratch("joined.bvh");
  g_autoptr(GError) error = NULL;

  ck_assert(save_as(document, joined, NULL));

  FtStamp before = ft_file_get_stamp(joined);

  set_text(document, "append", g_file_peek_path(joined));
  ck_assert(!save_as(document, joined, &error));
  ck_assert_str_eq(error->message, "joined.bvh: it is one of the sources");
  ck_assert(ft_stamp_equal(ft_file_get_stamp(joined), before));
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, a_resized_clip_reopens_at_its_size_even_when_renamed, 0,
                      G_N_ELEMENTS(saves));
  tcase_add_test(tests, a_record_lapses_when_the_file_is_changed);
  tcase_add_test(tests, a_resize_that_changes_nothing_leaves_its_source_at_full_size);
  tcase_add_test(tests, a_joined_clip_is_not_saved_over);
}
