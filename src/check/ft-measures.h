/* The figures that papers on generated motion report. Unlike the verdict, they know only joints and
 * a floor at height 0, and are taken at 20 frames a second. */
#pragma once

#include "ft-verdict.h"

typedef enum {
  FT_MEASURE_PENETRATE,
  FT_MEASURE_FLOAT,
  FT_MEASURE_SKATE,
  FT_MEASURE_SKATING_RATIO,
  FT_MEASURE_JERK,
  FT_MEASURE_MEAN_JERK,
  FT_N_MEASURES,
} FtMeasure;

typedef struct {
  const char *key;   /* In JSON and CSV. */
  const char *title; /* To be translated, as is the next. */
  const char *unit;  /* Or NULL. */
} FtMeasureName;

extern const FtMeasureName ft_measure_names[FT_N_MEASURES];

/* One is NaN if the clip has too few frames for it, or no feet. */
typedef struct {
  double at[FT_N_MEASURES];
} FtMeasures;

/* Of the verdict's avatar; or of the file's own positions, if it has those and they are unedited.
 */
FtMeasures ft_measures_take(const FtVerdict *verdict, GCancellable *cancellable);

/* "3.21 mm", in the user's language. */
char *ft_measure_print(FtMeasure measure, double value);
