/* What is wrong with a result on its avatar, by how much and why. Immutable. Lengths are metres at
 * the avatar's size, and frames are the result's. */
#pragma once

#include "ft-misreading.h"
#include "ft-result.h"
#include "ft-seating.h"
#include "ft-stretch.h"

typedef struct {
  const char *code;   /* As `check` prints it; a static string. */
  char *message;      /* Translated. */
  int first, last;    /* −1 where frames do not apply. */
  gboolean is_advice; /* Worth saying, but no failure. */
  GArray *stretches;  /* Of FtRun: the parts of those frames that have it. May be NULL. */
} FtProblem;

/* In the order in which they are blamed, and mended. */
typedef enum {
  FT_CAUSE_NONE,
  FT_CAUSE_MISREADING,
  FT_CAUSE_MADE_FOR,
  FT_CAUSE_HEIGHT,
  FT_CAUSE_SIZE,
  FT_CAUSE_NOT_FINITE,
  FT_CAUSE_GLITCH,
  FT_CAUSE_JITTER,
  FT_CAUSE_TILT,
  FT_CAUSE_HIPS_LEFT_OUT,
  FT_CAUSE_SEAT,
  FT_CAUSE_PINNED_HIPS,
  FT_CAUSE_CLIP,
} FtCause;

typedef struct {
  FtResult *result;
  FtAnalysis *analysis;

  FtFloorKind kind;
  double worst_float, worst_sink; /* 0 or more. Flights and brief excursions do not count. */
  FtSteadiness steadiness;
  /* Unless it is strict, the tolerance is for a steady offset, which our guess at the flesh may
   * explain, and whatever varies about that offset has limits of its own. */
  double tolerance;
  gboolean is_strict;
  gboolean is_uncertain; /* It passes only by that doubt. */
  GArray *stretches;     /* Of FtStretch, in order of time. */

  /* The worst floating or sinking. Without any, worst_frame is −1 and the rest 0. */
  int worst_frame;
  gboolean is_slight;
  /* Its three parts, which add up to it; one that works against it is negative. */
  double from_size;   /* The avatar is not the size that the result fits. */
  double from_offset; /* The recipe's offset. */
  double from_source; /* The clip itself, on any avatar. */
  double made_for;    /* A size that the source seems made for, which explains it; or 0. */

  gboolean is_overlay; /* See ft_sl_is_overlay(). It never floats or sinks. */
  gboolean has_seat;   /* Then floating and sinking are about that, and the feet. */
  FtSeating seating;

  FtMisreading misreading;
  GArray *held;     /* Of FtRun: where the file has NaN or infinity. */
  GArray *glitches; /* Of FtRun. */
  double jitter;    /* Degrees. */
  gboolean jitters;
  gboolean is_tilted; /* By analysis->tilt, and enough to matter. */
  double slide_speed; /* Metres a second. */
  gboolean slides;
  FtCause cause; /* The first that there is. A slide is none. */

  GArray *problems;  /* Of FtProblem, one for each code. */
  char *headline;    /* "Sinks 626 mm" */
  char *explanation; /* The cause, in a sentence. */
} FtVerdict;

/* A negative tolerance means the default for the avatar. NULL only when cancelled. */
FtVerdict *ft_verdict_new(FtResult *result, double tolerance_mm, GCancellable *cancellable);

/* The same, but it takes `ground` as it is given, unless that is NULL. */
FtVerdict *ft_verdict_new_given(FtResult *result, FtGround *ground, double tolerance_mm,
                                GCancellable *cancellable);
void ft_verdict_unref(FtVerdict *self);

/* Whether it floats, sinks or both. */
gboolean ft_verdict_has_fault(const FtVerdict *self);

/* Whether any of its problems is more than advice. */
gboolean ft_verdict_has_problem(const FtVerdict *self);

/* Of FtRun, if the cause lies in certain frames; else NULL. */
const GArray *ft_verdict_get_blamed_frames(const FtVerdict *self);

/* Whether its travel fits one size of avatar, and it is judged on another. */
gboolean ft_verdict_is_for_another_size(const FtVerdict *self);

/* How far the seat flesh is above the seat. */
double ft_verdict_get_seat_gap(const FtVerdict *self);

/* Whether it floats with its hips well down, as a sit on a chair does without the chair. */
gboolean ft_verdict_lacks_seat(const FtVerdict *self);

/* Whether it walks on the spot, on hips that `recover-travel` could set free. */
gboolean ft_verdict_walks_pinned(const FtVerdict *self);

/* "grounded", "floats", "sinks", "floats-and-sinks" or "no-floor". */
const char *ft_floor_kind_get_name(FtFloorKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtVerdict, ft_verdict_unref)
