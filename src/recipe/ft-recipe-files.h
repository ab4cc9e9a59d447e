/* The files that a recipe names. They are read once and then travel with the recipe, through any
 * change to its other settings, so that steps do no I/O. */
#pragma once

#include "ft-joint-map.h"
#include "ft-recipe.h"

#include <gio/gio.h>

/* The "retarget" setting's one value that is not a path. */
#define FT_TARGET_SECOND_LIFE "second-life"

/* Replaces `*recipe` with an equal one that holds its files; see ft_recipe_get_loaded(). It costs
 * nothing if they are all there. Errors start with the file's path. */
gboolean ft_recipe_load_files(FtRecipe **recipe, GCancellable *cancellable, GError **error);

/* Makes relative paths count from `folder`. */
void ft_recipe_resolve_paths(FtRecipe **recipe, const char *folder);

gboolean ft_recipe_targets_second_life(const FtRecipe *recipe);

/* The "map" file, which must be loaded, with the "match" setting laid over it. */
FtJointMap *ft_recipe_new_joint_map(const FtRecipe *recipe, GError **error);
