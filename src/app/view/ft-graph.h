/* The timeline's picture of a verdict: clearance, faulty stretches, glitches and contacts. Each is
 * drawn from the top of the plot. */
#pragma once

#include "ft-plot.h"
#include "ft-verdict.h"

typedef struct {
  const FtVerdict *verdict;
  const FtClearance *result, *source;
  double height;
  FtRange passes;
} FtGraph;

/* The heights that the verdict lets pass. It reads each stretch, so keep the answer. */
FtRange ft_graph_find_passing_range(const FtVerdict *verdict);

void ft_graph_draw(const FtGraph *self, const FtPlot *plot);
void ft_graph_draw_glitches(const FtGraph *self, const FtPlot *plot);
void ft_graph_draw_contacts(const FtGraph *self, const FtPlot *plot, FtSide side, double y,
                            double height);
