/* The timeline's picture of a whole clip: clearance, faulty stretches, glitches and contacts. */
#pragma once

#include "ft-curves.h"
#include "ft-label.h"
#include "ft-verdict.h"

/* Under the graph, for the two feet. */
#define FT_GRAPH_CONTACTS_HEIGHT 24

/* The source frames at the left and right edges. */
typedef struct {
  double first, last;
} FtFrameSpan;

typedef struct {
  const FtVerdict *verdict;
  const FtAnalysis *source;
  FtFrameSpan span;
  const FtPalette *palette;
  int width, height;
  const FtCurves *curves; /* Drawn in place of the clearance, unless NULL. */
} FtGraph;

void ft_graph_draw(const FtGraph *self, cairo_t *cr, PangoLayout *layout);

static inline double
ft_frame_span_get_fraction(const FtFrameSpan *self, double frame)
{
  return (frame - self->first) / (self->last - self->first);
}
