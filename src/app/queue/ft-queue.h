/* The application's conversion queue. It lists what is added until it is started, and from then on
 * converts each addition at once. The application keeps running while it is busy.
 *
 * Signals, none with arguments:
 *   changed   the status has changed
 *   finished  the last job has ended, and not by being cancelled */
#pragma once

#include "ft-queue-dataset.h"
#include "ft-queue-item.h"

typedef struct {
  guint n_items;
  guint n_done;
  guint n_failed;
  guint n_problems;
  guint n_off_floor, n_flawed, n_unfit; /* Of those done. */
  guint n_existing;                     /* Of those failed: only an existing file was in the way. */
  gboolean is_searching;
  gboolean is_converting;
  gboolean is_started; /* Additions convert at once. */
  gboolean can_start;
  gboolean can_resume;     /* Starting would go on from where it was cancelled. */
  FtQueueOutcome *outcome; /* Of the dataset that the rows went into, or NULL. */
} FtQueueStatus;

#define FT_TYPE_QUEUE (ft_queue_get_type())
G_DECLARE_FINAL_TYPE(FtQueue, ft_queue, FT, QUEUE, GObject)

FtQueue *ft_queue_new(GApplication *application);

/* Of FtQueueItem. */
GListModel *ft_queue_get_items(FtQueue *self);
const FtQueueStatus *ft_queue_get_status(FtQueue *self);

/* For what has not been started yet. While `preset` or `folder` is NULL, additions wait.
 * They also wait while there is a `dataset`, which is made in one go from all that is listed. */
void ft_queue_set_up(FtQueue *self, const FtPreset *preset, const FtQueueTarget *dataset,
                     GFile *folder, gboolean replaces);

void ft_queue_add(FtQueue *self, GFile **files, int n_files);

/* Resumes if it can, and otherwise converts afresh everything that was added. */
void ft_queue_start(FtQueue *self);
void ft_queue_cancel(FtQueue *self);

/* Only when it is neither searching nor converting. */
void ft_queue_clear(FtQueue *self);
