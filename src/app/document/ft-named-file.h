/* A file that a recipe names: its last good version, read again whenever it changes. */
#pragma once

#include "ft-lane.h"
#include "ft-recipe-files.h"
#include "ft-watch.h"

typedef struct FtNamedFile FtNamedFile;

/* There is another version or state. `before` is what `holder` was, if that has changed. */
typedef void (*FtNamedFileChanged)(gpointer owner, FtNamedFile *file, const FtRecipe *before);

struct FtNamedFile {
  const FtFileSetting *setting;
  char *name;       /* For people. */
  FtRecipe *holder; /* Only this setting, and the file's content once that has been read. */
  /* In step until it has been read, since the recipe's failure then tells what is wrong. */
  FtDiskState state;
  char *problem;    /* Why it is FT_DISK_UNREADABLE, starting with the path. */
  gboolean is_used; /* For the owner. */

  /* Private. */
  FtWatch *watches; /* One for each of its paths. */
  GStrv paths;
  FtLane *reading;
  FtNamedFileChanged changed;
  gpointer owner;
};

/* For the file that `recipe` names in `setting`. */
FtNamedFile *ft_named_file_new(const FtFileSetting *setting, const FtRecipe *recipe,
                               FtNamedFileChanged changed, gpointer owner);
void ft_named_file_free(FtNamedFile *self);

gboolean ft_named_file_is_in(const FtNamedFile *self, const FtRecipe *recipe);

/* Takes the content that `recipe` holds, unless it has some already. */
void ft_named_file_adopt(FtNamedFile *self, const FtRecipe *recipe);

/* Makes a recipe that names the file hold this version of it. */
void ft_named_file_supply(const FtNamedFile *self, FtRecipe **recipe);

/* Looks for a change soon. */
void ft_named_file_check(FtNamedFile *self);

/* Reads it now, and takes it even if it is incomplete. */
void ft_named_file_reload(FtNamedFile *self);

/* A lane that takes a recipe, and delivers an equal one that holds its files. */
FtLane *ft_named_files_new_lane(void (*deliver)(gpointer owner, gpointer recipe,
                                                const GError *error),
                                gpointer owner);
