#pragma once

#include "ft-document-couple.h"
#include "ft-lane.h"

/* One state of the history, and the name of the edit that led to it. */
typedef struct {
  FtProject *project;
  char *name;
} FtHistoryStep;

struct _FtDocument {
  GObject parent_instance;

  GFile *file;
  char *name;
  FtWarnings *warnings;
  FtStamp stamp;

  GQueue saves; /* Their GTasks. Only the first runs, so that the last is what the file holds. */
  GFile *saved_file;
  FtStamp saved_stamp;
  FtProject *saved_project;
  gboolean saves_project;
  gboolean has_other_source;
  FtRecipe *exported_recipe; /* Of the last file that could be opened again, or NULL. */
  FtRecipe *unedited_recipe;
  gboolean is_only_copy;      /* The source has gone, and nothing was saved since. */
  gboolean saved_is_outdated; /* It was made from the source as it was before a reload. */

  FtWatch watch;
  FtLane *reloading;
  FtStamp accepted; /* The version on disk that needs no reloading. */
  FtDiskState disk_state;
  char *disk_problem;
  GPtrArray *named_files;

  GArray *history; /* Never empty. */
  guint present;
  gboolean step_is_open; /* Whether a continuing edit may replace the present recipe. */

  gboolean as_uploaded;
  gboolean is_on_partner;
  struct {
    FtRecipe *recipe, *couple; /* The one, as last made from the other. */
  } partners;

  FtLane *drafting, *finishing, *judging, *fixing;
  gboolean fix_continues;   /* The fix that is being sought belongs to the last undo step. */
  guint serial;             /* Counts the requests to evaluate. */
  guint finished_serial;    /* The last with an exact answer. */
  FtEvaluation *evaluation; /* The first avatar's, as is `exact`. */
  FtEvaluation *exact;      /* The latest that was no draft. */
  char *problem;
  FtEvaluation *judged; /* What those below are of. */
  FtVerdict *verdict, *companion_verdict;
  FtClearance *clearance, *source_clearance;
};

/* Changes the source, and leaves the history and the telling of it to the caller. */
void ft_document_set_source(FtDocument *self, const FtSource *source);

/* Starts afresh, unmodified and with no history. */
void ft_document_replace(FtDocument *self, const FtSource *source, FtProject *project,
                         FtRecipe *unedited_recipe);
void ft_document_mark_saved(FtDocument *self, GFile *file, FtProject *project);

static inline FtHistoryStep *
ft_document_get_step(FtDocument *self, guint index)
{
  return &g_array_index(self->history, FtHistoryStep, index);
}

void ft_document_init_lanes(FtDocument *self);
void ft_document_clear_lanes(FtDocument *self);
void ft_document_cancel_lanes(FtDocument *self);
void ft_document_evaluate(FtDocument *self);
void ft_document_start_fix(FtDocument *self, gboolean continues);

/* For one of another source, so all that the lanes are doing is dropped. */
void ft_document_set_evaluation(FtDocument *self, FtEvaluation *evaluation);

/* For the avatar that has just been chosen. */
void ft_document_judge_again(FtDocument *self);

/* Goes back to the first avatar if the partner has gone. */
void ft_document_keep_choice_valid(FtDocument *self);
void ft_document_clear_couple(FtDocument *self);

void ft_document_init_watch(FtDocument *self);
void ft_document_clear_watch(FtDocument *self);

/* From now on, reloads any version of the file but this one. */
void ft_document_watch(FtDocument *self, FtStamp accepted);
void ft_document_stop_watching(FtDocument *self);

/* Call when the present recipe has changed, or `loaded` (which may be NULL) has read its files.
 * It watches them, and has the present recipe hold the last good version of each. */
void ft_document_follow_named_files(FtDocument *self, const FtRecipe *loaded);
void ft_document_forget_named_files(FtDocument *self);
