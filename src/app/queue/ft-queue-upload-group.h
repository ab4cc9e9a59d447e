/* The queue's settings for Second Life. It emits "changed" when one is edited. */
#pragma once

#include "ft-recipe.h"

#include <adwaita.h>

#define FT_TYPE_QUEUE_UPLOAD_GROUP (ft_queue_upload_group_get_type())
G_DECLARE_FINAL_TYPE(FtQueueUploadGroup, ft_queue_upload_group, FT, QUEUE_UPLOAD_GROUP,
                     AdwPreferencesGroup)

void ft_queue_upload_group_fill(FtQueueUploadGroup *self, const FtRecipe *recipe);

/* Puts its settings into a recipe, and shows the rows that the recipe's format has a use for. */
void ft_queue_upload_group_read(FtQueueUploadGroup *self, FtRecipe **recipe);
