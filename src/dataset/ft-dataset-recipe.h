/* What a dataset makes of the recipe that it is given. */
#pragma once

#include "ft-batch.h"
#include "ft-dataset-options.h"

/* The preset whose results are stored. */
FtPreset *ft_dataset_preset_new(const FtPreset *given);

/* Whether the recipe of any job is about the floor. */
gboolean ft_batch_seeks_floor(const FtBatch *batch);

/* FALSE, with FT_ERROR_USAGE, if the recipe and the options contradict each other. */
gboolean ft_dataset_recipe_check(const FtRecipe *recipe, const FtDatasetOptions *options,
                                 GError **error);
