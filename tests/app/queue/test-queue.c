#include "ft-queue-text.h"
#include "ft-recipe-files.h"
#include "ft-step.h"
#include "ft-test.h"

#include <glib/gstdio.h>

#include <string.h>

#define N_CLIPS 12

static GApplication *application;
static FtQueue *queue;
static const FtQueueStatus *status;

static void
wait_until_idle(void)
{
  while (status->is_searching || status->is_converting)
    g_main_context_iteration(NULL, TRUE);
}

/* The outputs go beside the inputs. */
static void
set_up(const char *dataset_name)
{
  g_autoptr(FtPreset) preset = ft_preset_new();
  g_autoptr(GFile) folder = g_file_new_for_path(ft_test_get_scratch());
  FtQueueTarget dataset = {FT_DATASET_OPTIONS_INIT, (char *)dataset_name};

  ck_assert(ft_preset_set(preset, "name", "{name}.out", NULL));
  ft_queue_set_up(queue, preset, dataset_name != NULL ? &dataset : NULL, folder, FALSE);
}

static void
list_clips(void)
{
  g_autofree char *path = ft_test_path("data/samples/walk.bvh");
  g_autoptr(GFile) walk = g_file_new_for_path(path);
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_object_unref);

  application = g_application_new(NULL, G_APPLICATION_NON_UNIQUE);
  queue = ft_queue_new(application);
  status = ft_queue_get_status(queue);
  for (int i = 0; i < N_CLIPS; i++) {
    g_autofree char *name = g_strdup_printf("%d.bvh", i);
    g_autoptr(GFile) file = g_file_new_build_filename(ft_test_get_scratch(), name, NULL);

    ck_assert(g_file_copy(walk, file, 0, NULL, NULL, NULL, NULL));
    g_ptr_array_add(files, g_steal_pointer(&file));
  }
  /* All at once: a queue that is cancelled while it still searches cannot be resumed. */
  ft_queue_add(queue, (GFile **)files->pdata, N_CLIPS);
  wait_until_idle();
}

static void
free_queue(void)
{
  g_clear_object(&queue);
  g_clear_object(&application);
}

static guint
count_outputs(void)
{
  g_autoptr(GPtrArray) files = ft_test_list_files(ft_test_get_scratch(), "");

  return files->len - N_CLIPS;
}

START_TEST(cancelling_and_resuming_writes_each_clip_once)
{
  set_up(NULL);
  ft_queue_start(queue);
  while (status->n_done == 0)
    g_main_context_iteration(NULL, TRUE);
  ft_queue_cancel(queue);
  wait_until_idle();
  ck_assert_int_eq(count_outputs(), status->n_done);
  if (status->can_resume)
    ft_queue_start(queue);
  wait_until_idle();
  ck_assert(status->n_done == N_CLIPS && count_outputs() == N_CLIPS);
}
END_TEST

START_TEST(a_dataset_is_written_after_a_cancelled_start)
{
  set_up("set.npz");
  ft_queue_start(queue);
  ft_queue_cancel(queue);
  wait_until_idle();
  ck_assert_int_eq(count_outputs(), 0);
  ft_queue_start(queue);
  wait_until_idle();
  ck_assert_str_eq(status->outcome->headline, "12 clips in set.npz");
}
END_TEST

START_TEST(rows_that_cannot_be_written_say_why)
{
  const char *cause = ft_test_forbid_writing(_i);

  set_up(NULL);
  ft_queue_start(queue);
  wait_until_idle();
  ft_test_allow_writing();

  g_autoptr(FtQueueItem) item = g_list_model_get_item(ft_queue_get_items(queue), 0);
  g_autofree char *text = ft_queue_describe_item(item);

  ck_assert(status->n_failed == N_CLIPS && count_outputs() == 0);
  ck_assert_msg(strstr(text, cause) != NULL, "%s", text);
}
END_TEST

START_TEST(a_dataset_that_cannot_be_written_says_why)
{
  const char *cause = ft_test_forbid_writing(_i);

  set_up("set.npz");
  ft_queue_start(queue);
  wait_until_idle();
  ft_test_allow_writing();
  ck_assert(!status->outcome->is_written && count_outputs() == 0);
  ck_assert_msg(strstr(status->outcome->details, cause) != NULL, "%s", status->outcome->details);
}
END_TEST

static void
write_joined(const char *path, int n_frames)
{
  g_autofree char *sample = ft_test_path("data/samples/walk.bvh");
  g_autoptr(FtClip) walk = ft_test_load(sample);
  g_autoptr(FtClip) start = ft_trim_new(walk, 1, n_frames);
  g_autofree char *text = ft_test_clip_to_text(start);

  ck_assert(g_file_set_contents(path, text, -1, NULL));
}

static int
convert_and_count_frames(void)
{
  g_autofree char *path = g_build_filename(ft_test_get_scratch(), "0.out.bvh", NULL);

  ft_queue_start(queue);
  wait_until_idle();
  ck_assert_int_eq(status->n_done, N_CLIPS);

  g_autoptr(FtClip) clip = ft_test_load(path);

  return ft_clip_get_info(clip)->n_frames;
}

START_TEST(a_joined_clip_is_read_again_for_each_run)
{
  g_autoptr(FtPreset) preset = ft_preset_new();
  g_autoptr(GFile) folder = g_file_new_for_path(ft_test_get_scratch());
  g_autofree char *joined = g_build_filename(ft_test_get_scratch(), "joined.bvh", NULL);

  write_joined(joined, 20);
  ck_assert(ft_preset_set(preset, "name", "{name}.out", NULL));
  ck_assert(ft_preset_set(preset, "append", joined, NULL));
  /* As in a recipe that comes from an editor. */
  ck_assert(ft_recipe_load_files(&preset->recipe, NULL, NULL));
  ft_queue_set_up(queue, preset, NULL, folder, TRUE);

  int n_before = convert_and_count_frames();

  write_joined(joined, 27);
  ck_assert_int_eq(convert_and_count_frames(), n_before + 7);
  ck_assert_int_eq(g_remove(joined), 0);
  ft_queue_start(queue);
  wait_until_idle();
  ck_assert_int_eq(status->n_failed, N_CLIPS);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_checked_fixture(tests, list_clips, free_queue);
  tcase_add_test(tests, cancelling_and_resuming_writes_each_clip_once);
  tcase_add_test(tests, a_joined_clip_is_read_again_for_each_run);
  tcase_add_test(tests, a_dataset_is_written_after_a_cancelled_start);
  tcase_add_loop_test(tests, rows_that_cannot_be_written_say_why, 0, ft_test_n_obstacles);
  tcase_add_loop_test(tests, a_dataset_that_cannot_be_written_says_why, 0, ft_test_n_obstacles);
}
