#include "ft-pipeline.h"

/* A piece's text and its values fit a core's own cache together. */
#define PIECE_BYTES ((gsize)128 << 10)
#define PIECES_BEFORE_HELP 8
/* Past this, take() and give() set the pace. */
#define MAX_THREADS 8
/* So that a thread can go on while a slower one holds up the order. */
#define EXTRA_PIECES 2

typedef struct {
  gpointer piece;
  gboolean is_done;
} Slot;

typedef struct {
  const FtPipeline *pipeline;
  gpointer data;
  int n_cores;
  GThreadPool *helpers; /* NULL until one is wanted. */

  GMutex lock; /* For all below. */
  GCond changed;
  GQueue taken; /* Slots, oldest first. */
  GQueue spare;
  int n_taken;
  int n_threads;
  gboolean is_taking, is_giving;
  gboolean is_exhausted, is_stopped;
} Run;

static int configured_threads;
static gsize configured_bytes;
static int n_busy_threads; /* In all pipelines. Atomic. */

void
ft_pipeline_configure(int n_threads, gsize piece_bytes)
{
  configured_threads = n_threads;
  configured_bytes = piece_bytes;
}

gsize
ft_pipeline_get_piece_bytes(void)
{
  return configured_bytes > 0 ? configured_bytes : PIECE_BYTES;
}

static Slot *
get_spare_slot(Run *self)
{
  Slot *slot = g_queue_pop_head(&self->spare);

  if (slot == NULL) {
    slot = g_new(Slot, 1);
    slot->piece = g_malloc0(self->pipeline->piece_size);
  }
  slot->is_done = FALSE;
  return slot;
}

static void
take_and_work(Run *self)
{
  Slot *slot = get_spare_slot(self);

  self->is_taking = TRUE;
  g_mutex_unlock(&self->lock);
  gboolean has_piece = self->pipeline->take(slot->piece, self->data);
  g_mutex_lock(&self->lock);
  self->is_taking = FALSE;
  self->is_exhausted = !has_piece;
  g_queue_push_tail(has_piece ? &self->taken : &self->spare, slot);
  g_cond_broadcast(&self->changed);
  if (!has_piece)
    return;

  self->n_taken++;
  g_mutex_unlock(&self->lock);
  self->pipeline->work(slot->piece, self->data);
  g_mutex_lock(&self->lock);
  slot->is_done = TRUE;
}

static void
give(Run *self, Slot *slot)
{
  self->is_giving = TRUE;
  g_mutex_unlock(&self->lock);
  gboolean goes_on = self->pipeline->give(slot->piece, self->data);
  g_mutex_lock(&self->lock);
  self->is_giving = FALSE;
  self->is_stopped = !goes_on;
  /* At the head, since it is the one still in the cache. */
  g_queue_push_head(&self->spare, g_queue_pop_head(&self->taken));
  g_cond_broadcast(&self->changed);
}

/* Does or awaits one thing, with the lock held before and after. FALSE when the job is over. */
static gboolean
step(Run *self)
{
  Slot *oldest = g_queue_peek_head(&self->taken);

  if (self->is_stopped || (self->is_exhausted && oldest == NULL))
    return FALSE;
  if (oldest != NULL && oldest->is_done && !self->is_giving)
    give(self, oldest);
  else if (!self->is_exhausted && !self->is_taking &&
           (int)self->taken.length < self->n_threads + EXTRA_PIECES)
    take_and_work(self);
  else
    g_cond_wait(&self->changed, &self->lock);
  return TRUE;
}

static void
help(gpointer run, gpointer unused)
{
  Run *self = run;

  g_mutex_lock(&self->lock);
  /* A helper makes way for another pipeline's own thread. */
  while (g_atomic_int_get(&n_busy_threads) <= self->n_cores && step(self))
    continue;
  self->n_threads--;
  g_atomic_int_add(&n_busy_threads, -1);
  g_cond_broadcast(&self->changed);
  g_mutex_unlock(&self->lock);
}

static gboolean
needs_help(const Run *self)
{
  int n_pieces = self->pipeline->n_pieces;

  return n_pieces > 0 ? self->n_threads < n_pieces - self->n_taken
                      : self->n_taken >= PIECES_BEFORE_HELP;
}

static void
recruit(Run *self)
{
  while (needs_help(self) && !self->is_exhausted && !self->is_stopped &&
         self->n_threads < MAX_THREADS && g_atomic_int_get(&n_busy_threads) < self->n_cores) {
    if (self->helpers == NULL)
      self->helpers = g_thread_pool_new(help, NULL, MAX_THREADS, FALSE, NULL);
    self->n_threads++;
    g_atomic_int_inc(&n_busy_threads);
    /* If no thread can be had, the job only takes longer. */
    g_thread_pool_push(self->helpers, self, NULL);
  }
}

static void
free_slots(const Run *self, GQueue *slots)
{
  for (Slot *slot; (slot = g_queue_pop_head(slots)) != NULL; g_free(slot)) {
    self->pipeline->clear(slot->piece);
    g_free(slot->piece);
  }
}

void
ft_pipeline_run(const FtPipeline *pipeline, gpointer data)
{
  Run self = {.pipeline = pipeline, .data = data, .n_threads = 1};

  self.n_cores = configured_threads > 0 ? configured_threads : (int)g_get_num_processors();
  g_mutex_init(&self.lock);
  g_cond_init(&self.changed);
  g_atomic_int_inc(&n_busy_threads);

  g_mutex_lock(&self.lock);
  do
    recruit(&self);
  while (step(&self));
  g_mutex_unlock(&self.lock);

  if (self.helpers != NULL)
    g_thread_pool_free(self.helpers, TRUE, TRUE);
  /* This thread, and any helper that never started. */
  g_atomic_int_add(&n_busy_threads, -self.n_threads);
  free_slots(&self, &self.taken);
  free_slots(&self, &self.spare);
  g_cond_clear(&self.changed);
  g_mutex_clear(&self.lock);
}
