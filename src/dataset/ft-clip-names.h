/* What a dataset calls a folder's clips, and which of them a person's patterns name. */
#pragma once

#include "ft-dataset-options.h"
#include "ft-inputs.h"

/* Each input's path below the folder, without the ending; then the same for their mirror images. No
 * two are alike. */
char **ft_inputs_name_clips(const GPtrArray *inputs);

/* What a person may call a clip, the fullest first: with or without its folders and its ending. */
char **ft_input_list_spellings(const FtInput *input);

/* macOS spells é in a file's name as two characters, and a table pasted from the web has no-break
 * spaces. Takes `text`. */
char *ft_clip_name_normalise(char *text);

/* Those that the options' patterns let through, and any folder that could not be read. */
GPtrArray *ft_inputs_select(const GPtrArray *inputs, const FtDatasetOptions *options);

/* The first of `patterns`, which may be NULL, that matches no input; or NULL. */
const char *ft_inputs_find_idle_pattern(const GPtrArray *inputs, char **patterns);
