/* What the queue's window says. All of it is plain text, not markup. */
#pragma once

#include "ft-queue.h"

/* A row's second line: its output, or the cause of its failure. May be empty. */
char *ft_queue_describe_item(FtQueueItem *item);

/* A likely mistake that the row should point out, or NULL. */
char *ft_queue_hint_item(FtQueueItem *item);
char *ft_queue_warn_of_item(FtQueueItem *item);

/* The verdict's explanation and any warnings, or NULL. */
char *ft_queue_detail_item(FtQueueItem *item);

/* "12 converted · 2 float or sink · 1 failed" */
char *ft_queue_describe_status(const FtQueueStatus *status);

/* What dropping these on the queue would do. */
char *ft_queue_describe_drop(const FtQueueStatus *status, GListModel *files);

/* What Fix did to it, or NULL. */
char *ft_queue_tell_of_fix(FtQueueItem *item);
