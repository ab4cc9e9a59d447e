/* Whether a result floats, sinks or slides on its avatar, by how much and why. Immutable. Lengths
 * are metres at the avatar's size, and frames are the result's. */
#pragma once

#include "ft-analysis.h"
#include "ft-result.h"
#include "ft-stretch.h"

typedef struct {
  const char *code;   /* As `check` prints it; a static string. */
  char *message;      /* Translated. */
  int first, last;    /* −1 where frames do not apply. */
  gboolean is_advice; /* Worth saying, but no failure. */
} FtProblem;

typedef struct {
  FtResult *result;
  FtAnalysis *analysis;
  FtFloorKind kind;
  double tolerance;
  double worst_float, worst_sink; /* 0 or more. Flights and brief excursions do not count. */
  GArray *stretches;              /* Of FtStretch, in order of time. */

  /* The worst fault. Without one, worst_frame is −1 and the rest 0. */
  int worst_frame;
  gboolean is_slight;
  /* Its three causes, which add up to it; one that works against it is negative. */
  double from_size;   /* The avatar is not the size that the result fits. */
  double from_offset; /* The recipe's offset. */
  double from_source; /* The clip itself, on any avatar. */
  double made_for;    /* A size that the source seems made for, which explains it; or 0. */

  double slide_speed; /* Metres a second. */
  gboolean slides;

  GArray *problems;  /* Of FtProblem; none is mere advice. */
  char *headline;    /* "Sinks 626 mm" */
  char *explanation; /* A sentence or two. */
} FtVerdict;

/* A negative tolerance means the default for the avatar. NULL only when cancelled. */
FtVerdict *ft_verdict_new(FtResult *result, double tolerance_mm, GCancellable *cancellable);

/* The same, but it takes `ground` and `contacts` as they are given, unless they are NULL. */
FtVerdict *ft_verdict_new_given(FtResult *result, FtGround *ground, FtContacts *contacts,
                                double tolerance_mm, GCancellable *cancellable);
void ft_verdict_unref(FtVerdict *self);

/* Whether it floats, sinks or both. */
gboolean ft_verdict_has_fault(const FtVerdict *self);

/* Whether it was scaled for one size of avatar, and is judged on another. */
gboolean ft_verdict_is_for_another_size(const FtVerdict *self);

/* "grounded", "floats", "sinks", "floats-and-sinks" or "no-floor". */
const char *ft_floor_kind_get_name(FtFloorKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtVerdict, ft_verdict_unref)
