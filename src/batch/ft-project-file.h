/* A project and its source, as a .footing file holds them. Recovery files have the same form. */
#pragma once

#include "ft-facts.h"
#include "ft-project.h"
#include "ft-warnings.h"

#define FT_PROJECT_VERSION 1
#define FT_PROJECT_ENDING ".footing"

/* The code of the warning that the source is not what the project was made from. */
#define FT_SOURCE_CHANGED "source-changed"

typedef struct {
  FtProject *project;
  GFile *source;
  char *checksum; /* Of the source, or NULL. */
  FtFacts facts;

  /* Only for recovery. */
  FtStamp stamp; /* Of the source. */
  GFile *home;   /* The project's own file, or NULL. */
} FtProjectFile;

FtProjectFile *ft_project_file_new(FtProject *project, GFile *source);
void ft_project_file_free(FtProjectFile *self);

/* Going by its name. */
gboolean ft_file_is_project(GFile *file);

/* Paths count from `folder`. Without one they are whole, as for recovery. */
char *ft_project_file_print(const FtProjectFile *self, const char *folder);
FtProjectFile *ft_project_file_parse(const char *text, const char *folder, GError **error);

/* Errors start with `name`. A save is atomic. */
FtProjectFile *ft_project_file_load(GFile *file, const char *name, GError **error);
gboolean ft_project_file_save(const FtProjectFile *self, GFile *file, const char *name,
                              GError **error);

/* Notes what the source holds now, and how it was read as `clip`. It reads the whole file. */
void ft_project_file_note_source(FtProjectFile *self, const FtClip *clip);

/* `clip`, just read from the source, as it was read then; or else with a warning that it has
 * changed. That does not name the project. */
FtClip *ft_project_file_recall_source(const FtProjectFile *self, FtClip *clip,
                                      FtWarnings *warnings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtProjectFile, ft_project_file_free)
