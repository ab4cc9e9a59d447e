/* Finds a skin's lowest vertex without placing them all. The vertices that each bind mostly carries
 * are in a tree of boxes, and a box is opened only if something in it could be the lowest yet. */
#pragma once

#include "ft-model.h"

/* The height that a bind gives a vertex: along · position + offset. */
typedef struct {
  FtVec3 along;
  double offset;
} FtGauge;

typedef struct {
  const FtGauge *gauges; /* By bind. */
  double slack;          /* By how much the answer may miss. */
  double least;          /* So far. */
  guint vertex;          /* Whose that is. */
} FtSkinSearch;

/* Among the vertices that these binds mostly carry. The first search of a model builds its trees.
 */
void ft_skin_search(FtSkinSearch *search, const FtModel *model, const int *binds, int n_binds);

/* Whether a bind is the heaviest of any vertex. */
gboolean ft_skin_bind_leads(const FtModel *model, int bind);

/* The diagonal of the box round those vertices, in the model's world. */
double ft_skin_measure_bind(const FtModel *model, int bind);
