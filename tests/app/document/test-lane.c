#include "ft-lane.h"
#include "ft-test.h"

/* Longer than a lane leaves a run to finish. */
#define SLOW_MICROSECONDS (200 * G_TIME_SPAN_MILLISECOND)

static int n_runs;
static GAsyncQueue *permits;

static void
set_up(void)
{
  n_runs = 0;
  permits = g_async_queue_new();
}

static void
tear_down(void)
{
  g_async_queue_unref(permits);
}

/* Each run lasts until the test lets it end. */
static gpointer
echo(gpointer input, GCancellable *cancellable, GError **error)
{
  g_atomic_int_inc(&n_runs);
  g_async_queue_pop(permits);
  return g_strdup(input);
}

static void
append(gpointer owner, gpointer output, const GError *error)
{
  g_string_append(owner, output);
  g_free(output);
}

static void
permit(int n)
{
  for (int i = 0; i < n; i++)
    g_async_queue_push(permits, &n_runs);
}

static void
finish(FtLane *lane)
{
  while (ft_lane_is_busy(lane))
    g_main_context_iteration(NULL, TRUE);
}

static void
run_slowly(FtLane *lane, const char *input)
{
  ft_lane_submit(lane, g_strdup(input));
  g_usleep(SLOW_MICROSECONDS);
  permit(1);
  finish(lane);
}

static const struct {
  FtLaneManner manner;
  const char *delivered;
  int n_runs;
} drags[] = {
    /* However slow its runs, the picture gets each that was started. */
    {FT_LANE_KEEPS_UP, "abd", 3},
    {FT_LANE_GIVES_WAY, "ad", 3},
    {FT_LANE_CAN_WAIT, "ad", 2},
};

START_TEST(a_drag_gets_what_the_manner_promises)
{
  const FtLaneWork work = {echo, append, g_free, g_free, drags[_i].manner};
  g_autoptr(GString) delivered = g_string_new(NULL);
  FtLane *lane = ft_lane_new(&work, delivered);

  run_slowly(lane, "a");
  ft_lane_submit(lane, g_strdup("b"));
  g_usleep(SLOW_MICROSECONDS);
  ft_lane_submit(lane, g_strdup("c"));
  ft_lane_submit(lane, g_strdup("d"));
  permit(3);
  finish(lane);

  ck_assert_str_eq(delivered->str, drags[_i].delivered);
  ck_assert_int_eq(g_atomic_int_get(&n_runs), drags[_i].n_runs);
  ft_lane_free(lane);
}
END_TEST

START_TEST(cancelling_drops_an_input_that_waits_for_a_pause)
{
  const FtLaneWork work = {echo, append, g_free, g_free, FT_LANE_CAN_WAIT};
  g_autoptr(GString) delivered = g_string_new(NULL);
  FtLane *lane = ft_lane_new(&work, delivered);

  run_slowly(lane, "a");
  ft_lane_submit(lane, g_strdup("b"));
  ft_lane_cancel(lane);
  ck_assert(!ft_lane_is_busy(lane));
  run_slowly(lane, "c");

  ck_assert_str_eq(delivered->str, "ac");
  ft_lane_free(lane);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_checked_fixture(tests, set_up, tear_down);
  tcase_add_loop_test(tests, a_drag_gets_what_the_manner_promises, 0, G_N_ELEMENTS(drags));
  tcase_add_test(tests, cancelling_drops_an_input_that_waits_for_a_pause);
}
