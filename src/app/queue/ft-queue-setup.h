/* The queue's side panel: preset, scales, format, folder and names. It keeps the queue set up with
 * what it shows, and takes the queue's preset away while a field is wrong. */
#pragma once

#include "ft-queue.h"

#include <adwaita.h>

#define FT_TYPE_QUEUE_SETUP (ft_queue_setup_get_type())
G_DECLARE_FINAL_TYPE(FtQueueSetup, ft_queue_setup, FT, QUEUE_SETUP, AdwBin)

void ft_queue_setup_set_queue(FtQueueSetup *self, FtQueue *queue);

/* Lists the presets again, and chooses the one called `chosen` unless that is NULL. */
void ft_queue_setup_list_presets(FtQueueSetup *self, const char *chosen);

/* Offers the open document's recipe, which may be NULL, beside the presets. The queue never takes
 * it unasked. */
void ft_queue_setup_offer_recipe(FtQueueSetup *self, FtRecipe *recipe);

/* NULL while a field is wrong. */
const FtPreset *ft_queue_setup_get_preset(FtQueueSetup *self);

/* NULL until there is one. A folder that was not `is_chosen` gives way to the next. */
GFile *ft_queue_setup_get_folder(FtQueueSetup *self);
void ft_queue_setup_set_folder(FtQueueSetup *self, GFile *folder, gboolean is_chosen);

void ft_queue_setup_allow_replacing(FtQueueSetup *self);
