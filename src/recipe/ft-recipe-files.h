/* The files that a recipe names. They are read once and then travel with the recipe, through any
 * change to its other settings, so that steps do no I/O. */
#pragma once

#include "ft-joint-map.h"
#include "ft-recipe.h"

#include <gio/gio.h>

/* The "retarget" setting's one value that is not a path. */
#define FT_TARGET_SECOND_LIFE "second-life"

/* A setting whose text may be a path. */
typedef struct {
  const char *name;
  gpointer (*load)(const char *const *paths, GCancellable *cancellable, GError **error);
  GDestroyNotify free;
  /* The one from a path; NULL for a setting whose files are never seen half written. */
  const FtClip *(*get_clip)(gconstpointer content, int index);
} FtFileSetting;

/* Ends with a row that has no name. */
extern const FtFileSetting ft_file_settings[];

/* NULL if the recipe names no file there. Most settings name one. */
GStrv ft_recipe_list_paths(const FtRecipe *recipe, const FtFileSetting *setting);

/* Puts one in place of each of those. */
void ft_recipe_set_paths(FtRecipe **recipe, const FtFileSetting *setting, const char *const *paths);

/* One for all of them, which has a size of −1 if any is missing. */
FtStamp ft_paths_get_stamp(const char *const *paths);

/* Replaces `*recipe` with an equal one that holds its files; see ft_recipe_get_loaded(). It costs
 * nothing if they are all there. Errors start with the file's path. */
gboolean ft_recipe_load_files(FtRecipe **recipe, GCancellable *cancellable, GError **error);
gboolean ft_recipe_holds_files(const FtRecipe *recipe);

/* Lets go of the content of files that have changed or gone, so that they are read again. */
void ft_recipe_drop_stale_files(FtRecipe **recipe);

/* Whether `a` and `b` hold different readings of a file, which ft_recipe_equal() overlooks. */
gboolean ft_recipe_files_differ(const FtRecipe *a, const FtRecipe *b);

/* Makes relative paths count from `folder`. */
void ft_recipe_resolve_paths(FtRecipe **recipe, const char *folder);

/* These need the recipe to hold its files. A character is a target, unless it is a mesh body: that
 * makes Second Life the target, and is worn there. */
gboolean ft_recipe_targets_second_life(const FtRecipe *recipe);
FtClip *ft_recipe_get_target(const FtRecipe *recipe);
const FtSkin *ft_recipe_get_mesh_body(const FtRecipe *recipe);

/* Takes `setting`, which is "retarget" or "character", from `choice`, and drops the other unless
 * the two go together. */
void ft_recipe_change_target(FtRecipe **recipe, const char *setting, const FtRecipe *choice);

/* The "map" file, which must be loaded, with the "match" setting laid over it. */
FtJointMap *ft_recipe_new_joint_map(const FtRecipe *recipe, GError **error);
