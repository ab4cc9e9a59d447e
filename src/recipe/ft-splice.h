/* Where joined clips lie on the timeline, and the entries of a recipe that name their frames. */
#pragma once

#include "ft-entries.h"
#include "ft-recipe.h"

/* The timeline counts the source's frames, and goes on counting through what is joined on. Zeroed,
 * or NULL, it has no joins. Clips past the most count as part of the last. */
typedef struct {
  int n_clips;
  struct {
    int start; /* On the timeline. */
    int own;   /* The clip's own frame there, at the source's rate. */
  } clips[FT_MAX_SPLICES];
} FtSplice;

/* From the addresses that an entry has to the frames that are shown; FALSE if none is. */
gboolean ft_splice_place(const FtSplice *self, FtRun *frames);
FtRun ft_splice_address(const FtSplice *self, FtRun frames);

/* "rotate", "move" and "contact", then NULL. */
extern const char *const ft_addressed_settings[];

/* Those entries of such a setting that name a joined clip, or those that do not; NULL for none. */
GVariant *ft_recipe_select_joined(const FtRecipe *self, const char *setting, gboolean are_joined);

/* Each takes the clip's corrections and contacts along. `index` is into "append". */
void ft_recipe_remove_joined(FtRecipe **recipe, int index);
void ft_recipe_remove_all_joined(FtRecipe **recipe);
void ft_recipe_raise_joined(FtRecipe **recipe, int index);
