/* A recipe plus what to write: sizes and names. */
#pragma once

#include "ft-format.h"
#include "ft-recipe.h"

#define FT_PRESET_VERSION 1
#define FT_PRESET_ENDING ".preset"

typedef struct {
  FtRecipe *recipe; /* Without a scale; see ft_preset_get_recipe(). */
  GArray *scales;   /* Doubles, one for each output of a clip. Never empty. */
  char *pattern;    /* See ft-name-pattern.h; NULL keeps each clip's name. */
  FtRig2dView view;
  gboolean combines; /* See ft-combine.h. */
  char *path;        /* The file that it was read from, or NULL. */
  GHashTable
      *given; /* The settings that options name, if only to turn them off. Copies share it. */
  char *cut;  /* The only one of a project's that is wanted, or NULL. It is not saved. */
  gboolean wants_one_take; /* Of an array of several, and not each in turn. Nor is this. */
} FtPreset;

/* One that changes nothing. */
FtPreset *ft_preset_new(void);

/* Without its take, its partner, its sit position and all that names frames, which suit one clip
 * only. A trimmed loop becomes a search for one. */
FtRecipe *ft_recipe_for_other_clips(FtRecipe *recipe);

/* A document's recipe, made fit for other clips and sizes: it loses its trim, and an avatar size
 * that only repeats the scale. The pattern says what the recipe does. */
FtPreset *ft_preset_new_for_recipe(FtRecipe *recipe);
FtPreset *ft_preset_copy(const FtPreset *self);
void ft_preset_free(FtPreset *self);

/* The whole recipe for one of the scales. */
FtRecipe *ft_preset_get_recipe(const FtPreset *self, guint scale_index);

/* The same laid over `base`, which may be NULL: a project's own recipe. Lists add to its. */
FtRecipe *ft_preset_lay_over(const FtPreset *self, guint scale_index, FtRecipe *base);

/* The keys of a preset's file, which are also options: the settings, then "name", "view" and
 * "combine". NULL past the last. */
const char *ft_preset_get_key(guint index);

/* Reads a key's value as people type it; "scale" takes a list. After an error, which does not name
 * the key, the preset is as it was. */
gboolean ft_preset_set(FtPreset *self, const char *key, const char *text, GError **error);

/* Text that ft_preset_set() reads back, or NULL for a key that is at its default. */
char *ft_preset_print(const FtPreset *self, const char *key);

/* A file name for what `recipe` makes of the file called `source_name`, and never that name itself:
 * "sit_petite-0.30.bvh". `size` is the one that the result fits. */
char *ft_preset_suggest_name(const char *source_name, FtRecipe *recipe, double size,
                             const FtFormat *format);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtPreset, ft_preset_free)
