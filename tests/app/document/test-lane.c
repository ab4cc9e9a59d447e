#include "ft-lane.h"
#include "ft-test.h"

/* Longer than a lane leaves a run to finish. */
#define SLOW_MICROSECONDS (200 * G_TIME_SPAN_MILLISECOND)

static int n_runs;

static gpointer
echo_slowly(gpointer input, GCancellable *cancellable, GError **error)
{
  g_atomic_int_inc(&n_runs);
  g_usleep(SLOW_MICROSECONDS);
  return g_strdup(input);
}

static void
append(gpointer owner, gpointer output, const GError *error)
{
  g_string_append(owner, output);
  g_free(output);
}

static void
finish(FtLane *lane)
{
  while (ft_lane_is_busy(lane))
    g_main_context_iteration(NULL, TRUE);
}

START_TEST(slow_work_that_can_wait_is_not_started_during_a_drag)
{
  const FtLaneWork work = {echo_slowly, append, g_free, g_free, .can_wait = _i};
  g_autoptr(GString) delivered = g_string_new(NULL);
  FtLane *lane = ft_lane_new(&work, delivered);

  n_runs = 0;
  ft_lane_submit(lane, g_strdup("a"));
  finish(lane);
  ft_lane_submit(lane, g_strdup("b"));
  g_usleep(SLOW_MICROSECONDS);
  ft_lane_submit(lane, g_strdup("c"));
  ft_lane_submit(lane, g_strdup("d"));
  finish(lane);

  ck_assert_str_eq(delivered->str, "ad");
  /* Work that cannot wait also starts on “b”, and is cancelled. */
  ck_assert_int_eq(g_atomic_int_get(&n_runs), work.can_wait ? 2 : 3);
  ft_lane_free(lane);
}
END_TEST

START_TEST(cancelling_drops_an_input_that_waits_for_a_pause)
{
  const FtLaneWork work = {echo_slowly, append, g_free, g_free, .can_wait = TRUE};
  g_autoptr(GString) delivered = g_string_new(NULL);
  FtLane *lane = ft_lane_new(&work, delivered);

  ft_lane_submit(lane, g_strdup("a"));
  finish(lane);
  ft_lane_submit(lane, g_strdup("b"));
  ft_lane_cancel(lane);
  ck_assert(!ft_lane_is_busy(lane));
  ft_lane_submit(lane, g_strdup("c"));
  finish(lane);

  ck_assert_str_eq(delivered->str, "ac");
  ft_lane_free(lane);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, slow_work_that_can_wait_is_not_started_during_a_drag, 0, 2);
  tcase_add_test(tests, cancelling_drops_an_input_that_waits_for_a_pause);
}
