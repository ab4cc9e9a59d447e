/* Which of a folder's clips go into a dataset, and under what name and label. */
#pragma once

#include "ft-dataset-options.h"
#include "ft-inputs.h"

/* Its path below the folder, without the ending. */
char *ft_input_get_clip_name(const FtInput *input);

/* Those that the options' patterns let through, and any folder that could not be read. */
GPtrArray *ft_inputs_select(const GPtrArray *inputs, const FtDatasetOptions *options);

typedef struct FtLabels FtLabels;

/* A table of clips and classes. `inputs` tell a heading from a row. Errors start with the path. */
FtLabels *ft_labels_load(const char *path, const GPtrArray *inputs, GError **error);
void ft_labels_free(FtLabels *self);

gboolean ft_labels_find(const FtLabels *self, const FtInput *input, gint64 *label, GError **error);

/* By label, if the classes are words; empty if they are whole numbers, which stand as they are. */
const GPtrArray *ft_labels_get_classes(const FtLabels *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtLabels, ft_labels_free)
