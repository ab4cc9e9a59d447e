#include "ft-pipeline.h"
#include "ft-test.h"

#define N_THREADS 4

/* Squares the numbers below n_pieces. */
typedef struct {
  int n_pieces;
  int stop_at;
  gboolean insists_on_help;
  GThread *caller;
  int n_taken, n_given, n_helped; /* Atomic. */
  int most_in_hand;
  gboolean is_out_of_order;
} Job;

typedef struct {
  int number;
  int *square; /* On the heap, so that a piece which is not cleared is a leak. */
} Piece;

static gboolean
take(gpointer data, gpointer job)
{
  Piece *piece = data;
  Job *self = job;

  piece->number = g_atomic_int_get(&self->n_taken);
  self->most_in_hand = MAX(self->most_in_hand, piece->number - g_atomic_int_get(&self->n_given));
  return g_atomic_int_add(&self->n_taken, 1) < self->n_pieces;
}

static void
work(gpointer data, gconstpointer job)
{
  Piece *piece = data;
  Job *self = (Job *)job;

  if (g_thread_self() != self->caller)
    g_atomic_int_inc(&self->n_helped);
  while (self->insists_on_help && piece->number > 20 && g_atomic_int_get(&self->n_helped) == 0)
    g_usleep(100);
  if (piece->number % 7 == 0)
    g_usleep(200);
  piece->square = g_renew(int, piece->square, 1);
  *piece->square = piece->number * piece->number;
}

static gboolean
give(gpointer data, gpointer job)
{
  const Piece *piece = data;
  Job *self = job;
  int expected = g_atomic_int_add(&self->n_given, 1);

  self->is_out_of_order |= *piece->square != expected * expected;
  return expected + 1 != self->stop_at;
}

static void
clear(gpointer data)
{
  g_free(((Piece *)data)->square);
}

static void
run(Job *job)
{
  job->caller = g_thread_self();
  ft_pipeline_run(&(FtPipeline){sizeof(Piece), take, work, give, clear}, job);
  ck_assert(!job->is_out_of_order);
  ck_assert_int_le(job->most_in_hand, N_THREADS + 2);
}

START_TEST(a_long_job_is_shared_and_stays_in_order)
{
  ft_pipeline_configure(N_THREADS, 0);
  /* More times than there are cores, in case a run leaves one counted as busy. */
  for (int i = 0; i <= N_THREADS; i++) {
    Job job = {300, .insists_on_help = TRUE};

    run(&job);
    ck_assert_int_eq(job.n_given, 300);
  }
}
END_TEST

START_TEST(a_short_job_stays_on_its_own_thread)
{
  Job job = {_i};

  ft_pipeline_configure(N_THREADS, 0);
  run(&job);
  ck_assert_int_eq(job.n_given, _i);
  ck_assert_int_eq(job.n_helped, 0);
}
END_TEST

START_TEST(nothing_is_given_after_a_stop)
{
  ft_pipeline_configure(N_THREADS, 0);
  for (int stop_at = 1; stop_at < 40; stop_at++) {
    Job job = {G_MAXINT, stop_at};

    run(&job);
    ck_assert_int_eq(job.n_given, stop_at);
  }
}
END_TEST

static gboolean
run_instead_of_taking(gpointer piece, gpointer job)
{
  run(job);
  return FALSE;
}

START_TEST(no_thread_starts_while_every_core_is_busy)
{
  Job job = {300};

  /* The outer pipeline counts for one core, and the inner for the other. */
  ft_pipeline_configure(2, 0);
  ft_pipeline_run(&(FtPipeline){sizeof(Piece), run_instead_of_taking, work, give, clear}, &job);
  ck_assert_int_eq(job.n_given, 300);
  ck_assert_int_eq(job.n_helped, 0);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, a_long_job_is_shared_and_stays_in_order);
  tcase_add_loop_test(tests, a_short_job_stays_on_its_own_thread, 0, 9);
  tcase_add_test(tests, nothing_is_given_after_a_stop);
  tcase_add_test(tests, no_thread_starts_while_every_core_is_busy);
}
