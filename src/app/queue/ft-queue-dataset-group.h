/* The queue's controls for a dataset. It emits "changed". */
#pragma once

#include "ft-queue-dataset.h"

#include <adwaita.h>

#define FT_TYPE_QUEUE_DATASET_GROUP (ft_queue_dataset_group_get_type())
G_DECLARE_FINAL_TYPE(FtQueueDatasetGroup, ft_queue_dataset_group, FT, QUEUE_DATASET_GROUP,
                     AdwPreferencesGroup)

/* NULL while a field is wrong, which the group then explains. It lasts until the next call. */
const FtQueueTarget *ft_queue_dataset_group_read(FtQueueDatasetGroup *self);

/* Its fields, among the queue's others. */
void ft_queue_dataset_group_store(FtQueueDatasetGroup *self, GVariantDict *memory);
void ft_queue_dataset_group_recall(FtQueueDatasetGroup *self, GVariantDict *memory);
