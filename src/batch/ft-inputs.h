/* From the files and folders that a person names to the clips in them. */
#pragma once

#include "ft-clip.h"
#include "ft-recipe.h"
#include "ft-warnings.h"

#include <gio/gio.h>

typedef struct FtTakes FtTakes;

/* Immutable once handed to a batch. */
typedef struct {
  GFile *file;
  GInputStream *stream; /* If set, it is read instead of `file`. */
  char *name;           /* What messages call it. */
  char *place;          /* Its path in the tree that an output folder mirrors, with "/". */
  char *id;             /* The same for every path to one file; NULL if that is unknown. */
  GError *error;        /* Set for a folder that cannot be read or that holds no clips. */

  gboolean is_whole; /* In a root: an array is one input, however many takes it has. */
  FtTakes *takes;    /* Set for one take of such an array, which `cut` then names. */
  int take;

  /* The rest is for one cut of a project, whose file is `file`. */
  char *cut; /* Its name; NULL if the project has none. In a root, the only one that is wanted. */
  FtRecipe *recipe;
  GFile *source;
  FtClip *clip;
  FtWarnings *warnings;
} FtInput;

/* A file or folder to start from. */
FtInput *ft_input_new(GFile *file, const char *name);
FtInput *ft_input_ref(FtInput *self);
void ft_input_unref(FtInput *self);
GPtrArray *ft_inputs_new(void);

/* As ft_clip_load(). It fails with the input's own error, if that has one. */
FtClip *ft_input_load(const FtInput *self, FtWarnings *warnings, GCancellable *cancellable,
                      GError **error);

/* Has a recipe name the take that the input is, if it is one. */
void ft_input_choose_take(const FtInput *self, FtRecipe **recipe);

/* Remembers where in one output folder each folder went. */
GHashTable *ft_places_new(void);

/* Keeps each file of `roots`, whatever its name, but replaces a project with its cuts, an array
 * with its takes, and each folder with the clips below it in the order of their paths. Hidden
 * entries and `skipped`, which may be NULL, are left out. Of several folders, each keeps its own
 * name in its clips' places.
 *
 * `places` is for roots that arrive in turns, and otherwise NULL. A folder keeps the place that it
 * had before. A new one gets a subfolder of its own unless it is the first thing to arrive. */
GPtrArray *ft_inputs_find(const GPtrArray *roots, GHashTable *places, GFile *skipped,
                          GCancellable *cancellable);

/* As FtInput's `id`. */
char *ft_file_query_id(GFile *file);

/* Whether both exist and are one file, also through links. */
gboolean ft_files_are_one(GFile *a, GFile *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtInput, ft_input_unref)
