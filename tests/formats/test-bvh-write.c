#include "ft-test.h"

START_TEST(the_layout_is_canonical)
{
  g_autoptr(FtClip) clip = ft_test_clip_from_text(
      "\ufeffhierarchy\r\nroot A b {\r\noffset +1. .50 -0\r\nchannels 2 zrotation XSCALE\r\n"
      "end site tip { offset 1 0 0 }\r\njoint caf\xe9 { offset 0 2e0 0 }\r\n"
      "End Site { OFFSET 3 0 0 } }\r\n\r\nmotion\r\nFRAMES: 9\r\nFRAME TIME: .0083333\r\n\t1,5  1");
  g_autofree char *text = ft_test_clip_to_text(clip);

  ck_assert_str_eq(text, "HIERARCHY\nROOT A b\n{\n\tOFFSET 1 0.5 0\n\tCHANNELS 2 Zrotation Xscale\n"
                         "\tEnd Site\n\t{\n\t\tOFFSET 1 0 0\n\t}\n"
                         "\tJOINT caf\xe9\n\t{\n\t\tOFFSET 0 2 0\n\t\tCHANNELS 0\n\t}\n"
                         "\tEnd Site\n\t{\n\t\tOFFSET 3 0 0\n\t}\n}\n"
                         "MOTION\nFrames: 1\nFrame Time: 0.0083333\n1.5 1\n");
}
END_TEST

static void
assert_same_skeleton(const FtSkeleton *a, const FtSkeleton *b)
{
  ck_assert(a->n_joints == b->n_joints && a->n_tips == b->n_tips);
  for (int j = 0; j < a->n_joints; j++) {
    ck_assert_str_eq(a->joints[j].name, b->joints[j].name);
    ck_assert_int_eq(a->joints[j].parent, b->joints[j].parent);
    ck_assert_mem_eq(a->joints[j].channels, b->joints[j].channels, sizeof a->joints[j].channels);
    ft_assert_vec3_near(a->joints[j].offset, b->joints[j].offset, 0);
  }
  for (int t = 0; t < a->n_tips; t++) {
    ck_assert_int_eq(a->tips[t].joint, b->tips[t].joint);
    ft_assert_vec3_near(a->tips[t].offset, b->tips[t].offset, 0);
  }
}

START_TEST(any_clip_comes_back_exactly)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(_i);
  /* The larger ones fill the writer's buffer several times. */
  g_autoptr(FtClip) clip = ft_test_random_clip(rand, 1 + 20 * _i, 50 * _i);
  g_autofree char *text = ft_test_clip_to_text(clip);
  g_autoptr(FtClip) again = ft_test_clip_from_text(text);

  ft_test_assert_same_rows(clip, again, 0);
  assert_same_skeleton(ft_clip_get_info(clip)->skeleton, ft_clip_get_info(again)->skeleton);
  ck_assert_double_eq(ft_clip_get_info(again)->frame_time, 1.0 / 30);
}
END_TEST

START_TEST(every_format_reports_a_stream_that_fills_up)
{
  g_autoptr(FtClip) clip = ft_test_load_sample("walk.bvh");

  for (const FtFormat *format = ft_formats; format->name != NULL; format++) {
    char room[100];
    g_autoptr(GOutputStream) stream = g_memory_output_stream_new(room, sizeof room, NULL, NULL);
    g_autoptr(GError) error = NULL;

    ck_assert_msg(!format->write(clip, NULL, stream, NULL, &error), "%s", format->name);
    ck_assert(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE));
  }
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, the_layout_is_canonical);
  tcase_add_loop_test(tests, any_clip_comes_back_exactly, 0, 5);
  tcase_add_test(tests, every_format_reports_a_stream_that_fills_up);
}
