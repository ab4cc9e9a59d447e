/* What Second Life will make of the file that Footing would save, known before paying to upload
 * it. Immutable. */
#pragma once

#include "ft-sl-playback.h"
#include "ft-sl-survey.h"
#include "ft-verdict.h"

/* A change to one setting, as it is typed. */
typedef struct {
  const char *label; /* For a button; translated. NULL if there is no fix. */
  const char *setting;
  char *value; /* NULL turns a flag on. */
} FtRemedy;

typedef struct {
  FtProblem problem;
  const char *title; /* A few words; translated. */
  FtRemedy remedy;
  gboolean is_urgent; /* Advice that is given even to those who only save. */
} FtFinding;

typedef struct {
  FtResult *result;
  FtSlRoute route;
  GArray *findings;    /* Of FtFinding: those that spoil the upload, then advice. */
  GPtrArray *left_out; /* The bones that match frame 0, which other animations keep control of. */
  int n_keyed, n_constraints;
  double duration;

  /* What other residents will see, which is for showing and measuring, never for saving. It is
   * NULL, and the rest 0, if the upload would be refused. */
  FtResult *uploaded;
  gsize size;
  FtSlDifference loss;   /* From `result` to `uploaded`. */
  double suggested_rate; /* The best for the BVH uploader, up to 45; 0 if there is none. */
} FtPreflight;

/* Whether the result is meant for Second Life, by its format, its body or the recipe's word. */
gboolean ft_preflight_applies(const FtResult *result);

/* Reads the whole clip, so it belongs on a worker thread. NULL only when cancelled. */
FtPreflight *ft_preflight_new(FtResult *result, GCancellable *cancellable);
void ft_preflight_unref(FtPreflight *self);

/* Just the `uploaded` result. If the upload would be refused, the error says why. */
FtResult *ft_preflight_as_uploaded(FtResult *result, GCancellable *cancellable, GError **error);

/* At little more than the cost of reading the clip, it finds all that would spoil the upload, but
 * may lack advice, `uploaded` and what follows that. A loop is always looked into. */
FtPreflight *ft_preflight_new_quick(FtResult *result, GCancellable *cancellable);

/* Adds those findings. They do not name the file. */
void ft_preflight_warn(FtResult *result, FtWarnings *warnings, GCancellable *cancellable);

/* Whether any finding is more than advice. */
gboolean ft_preflight_has_problem(const FtPreflight *self);

/* In millimetres or metres, with as many digits as matter. */
char *ft_describe_length(double mm);

/* Replaces `*recipe`, as its setters do. */
void ft_remedy_apply(const FtRemedy *self, FtRecipe **recipe);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtPreflight, ft_preflight_unref)
