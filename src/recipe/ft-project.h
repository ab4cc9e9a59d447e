/* All the edits of one take: a recipe, and its cuts. A cut is a named range, which has its own
 * value of each setting that `is_of_cut`, and its own corrections to the clips that it joins on.
 * Immutable. */
#pragma once

#include "ft-recipe.h"

/* In place of a cut's index. The whole take has its own values too. */
#define FT_WHOLE_TAKE (-1)

#define FT_MAX_CUTS 1000
#define FT_MAX_CUT_NAME 60 /* Characters. */

typedef struct {
  char *name;
  FtRecipe *own; /* Only its own settings, and without their files. */
} FtCut;

typedef struct {
  FtRecipe *recipe; /* The whole of the current one's. */
  int current;
  FtRecipe *whole_take; /* As a cut's `own`. */
  int n_cuts;
  FtCut cuts[];
} FtProject;

/* With no cuts. */
FtProject *ft_project_new(FtRecipe *recipe);
FtProject *ft_project_ref(FtProject *self);
void ft_project_unref(FtProject *self);

/* A new reference to the whole of one's. */
FtRecipe *ft_project_get_recipe(const FtProject *self, int cut);

/* Each replaces `*project` with a changed copy, as a recipe's setters do. */
void ft_project_set_recipe(FtProject **project, FtRecipe *recipe);
void ft_project_choose_cut(FtProject **project, int cut);
void ft_project_remove_cut(FtProject **project, int cut);

/* These need a name that passes ft_project_check_name(). A new cut comes last, takes its own
 * settings from `recipe`, and is chosen. */
void ft_project_add_cut(FtProject **project, const char *name, const FtRecipe *recipe);
void ft_project_rename_cut(FtProject **project, int cut, const char *name);

/* Whether a cut, or with `n_cuts` a new one, may be called so. Each name will be a file's, on any
 * system. */
gboolean ft_project_check_name(const FtProject *self, int cut, const char *name, GError **error);

/* "STEM 1", or with the first number that no cut has. */
char *ft_project_suggest_name(const FtProject *self, const char *stem);

/* The one with this name in any case, or FT_WHOLE_TAKE. */
int ft_project_find_cut(const FtProject *self, const char *name);

/* Whichever is current. */
gboolean ft_project_equal(const FtProject *a, const FtProject *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtProject, ft_project_unref)
