/* Presets by name and as key files. The user's own live in their configuration folder. */
#pragma once

#include "ft-preset.h"

/* A built-in preset, one of the user's, or else the file at that path. Errors start with `name`. */
FtPreset *ft_preset_load(const char *name, GError **error);

/* The built-in names, then the user's in alphabetical order. */
char **ft_preset_list_names(void);

/* What a window calls it: translated words for a built-in preset, and otherwise `name`. */
const char *ft_preset_get_title(const char *name);

/* FALSE, with FT_ERROR_VALUE, if the user cannot have a preset of this name. */
gboolean ft_preset_check_name(const char *name, GError **error);

/* Where the user's preset of this name is or would be. */
char *ft_preset_get_path(const char *name);

/* Replaces any of the user's presets of that name. */
gboolean ft_preset_save(const FtPreset *self, const char *name, GError **error);
