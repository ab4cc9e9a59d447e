/* The keys of a preset that the queue has controls for, as the "queue-setup" preference holds them.
 */
#pragma once

#include "ft-preset.h"

void ft_queue_memory_store(GVariantDict *memory, const FtPreset *preset);

/* Over the values that `preset` has. One that no longer reads is left out. */
void ft_queue_memory_recall(GVariantDict *memory, FtPreset *preset);
