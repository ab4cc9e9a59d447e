/* Where a body stands over a whole clip, and how it leans there. */
#pragma once

#include "ft-stance.h"

/* The most frames that are looked at. */
#define FT_SURVEY_SAMPLES 240

typedef struct {
  int k;
  FtSide side;
  gboolean is_middle; /* Of its stance, when the sole is flat. */
} FtSoleSample;

/* The line along which the feet spread most, and the line across it. */
typedef struct {
  FtVec3 mean;
  FtVec3 axes[2];
  gboolean is_known[2];
  FtVec3 slope;
  double variance, misfit; /* Of the heights, before and after the slope is taken out. */
} FtPlaneFit;

typedef struct {
  FtVec3 balance; /* The slope that would have the centre of mass straight over the feet. */
  FtVec3 soles;
} FtLean;

typedef struct {
  GArray *stances, *samples;
  FtPlaneFit fit;
  FtLean lean;
} FtSurvey;

/* Takes `stances`, which were found over `slope`. */
FtSurvey ft_survey_take(const FtTrace *trace, GArray *stances, FtVec3 slope);
void ft_survey_clear(FtSurvey *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FtSurvey, ft_survey_clear)
