/* When each foot is planted. */
#pragma once

#include "ft-analysis.h"
#include "ft-trace.h"

/* The longest that a foot touches the floor before it is firm, and after. */
#define FT_TOUCHING_SECONDS 0.05

/* How the foot that bears the weight moves, as a rule. In a sound clip it does not; but one with
 * the wrong stride, or none, has contacts too, and they are the ones worth finding. */
typedef struct {
  const FtTrace *trace; /* With its feet levelled; see ft_footing_level_feet(). */
  const FtAnalysis *analysis;
} FtGait;

/* Also gives the analysis its drag, or its belt if it has one. */
FtGait ft_gait_learn(const FtTrace *trace, FtAnalysis *analysis);

FtContacts *ft_gait_find_contacts(const FtGait *self);

/* These are in metres a second, over the belt. */
FtVec3 ft_gait_get_slide(const FtGait *self, const FtPath *point, int k);
FtVec3 ft_gait_get_usual_slide(const FtGait *self, int k);

/* How far a point's velocity is from the usual. */
double ft_gait_get_stray_speed(const FtGait *self, const FtPath *point, int k);

/* Whether a point is down and at rest. A contact also takes in the landing and the push off. */
gboolean ft_gait_is_firm(const FtGait *self, const FtPath *point, int k);
