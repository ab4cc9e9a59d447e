/* Which frames the timeline shows, and where. */
#include "ft-timeline-private.h"

#define FEWEST_FRAMES 8

int
ft_timeline_get_graph_width(FtTimeline *self)
{
  return MAX(gtk_widget_get_width(GTK_WIDGET(self)) - 2 * (int)GUTTER, 1);
}

FtFrameSpan
ft_timeline_get_whole_span(FtTimeline *self)
{
  FtRun extent = ft_items_get_extent(self->document);

  return (FtFrameSpan){extent.first, MAX(extent.last, extent.first + 1)};
}

/* The clip may have changed its length since. */
static FtFrameSpan
fit(FtTimeline *self, FtFrameSpan span)
{
  FtFrameSpan whole = ft_timeline_get_whole_span(self);
  double length = fmin(fmax(span.last - span.first, FEWEST_FRAMES), whole.last - whole.first);
  double first = CLAMP((span.first + span.last - length) / 2, whole.first, whole.last - length);

  return (FtFrameSpan){first, first + length};
}

FtFrameSpan
ft_timeline_get_span(FtTimeline *self)
{
  return self->is_zoomed ? fit(self, self->view) : ft_timeline_get_whole_span(self);
}

void
ft_timeline_set_span(FtTimeline *self, FtFrameSpan span)
{
  FtFrameSpan whole = ft_timeline_get_whole_span(self);

  self->view = fit(self, span);
  self->is_zoomed = self->view.last - self->view.first < whole.last - whole.first - 1e-6;
  ft_timeline_forget_picture(self);
}

float
ft_timeline_x_of(FtTimeline *self, double frame)
{
  FtFrameSpan span = ft_timeline_get_span(self);
  double fraction = (frame - span.first) / (span.last - span.first);

  return GUTTER + roundf((float)(CLAMP(fraction, -1, 2) * ft_timeline_get_graph_width(self)));
}

double
ft_timeline_frame_at(FtTimeline *self, double x)
{
  FtFrameSpan span = ft_timeline_get_span(self);

  return span.first + (x - GUTTER) / ft_timeline_get_graph_width(self) * (span.last - span.first);
}

void
ft_timeline_find_handles(FtTimeline *self, float edges[2])
{
  const FtClip *source = ft_document_get_evaluation(self->document)->result->source;
  int first = 0, last = 0;

  ft_document_get_trim(self->document, &first, &last);
  edges[0] = ft_timeline_x_of(self, first);
  edges[1] = ft_timeline_x_of(self, ft_clip_get_n_motion_frames(source) > 1 ? last : first + 1);
}

void
ft_timeline_find_edges(FtTimeline *self, FtItem item, float edges[2])
{
  FtFrameSpan whole = ft_timeline_get_whole_span(self);
  double margin = ft_item_is_contact(item) ? 0.5 : 0;

  edges[0] = ft_timeline_x_of(self, fmax(item.frames.first - margin, whole.first));
  edges[1] = ft_timeline_x_of(self, fmin(item.frames.last + margin, whole.last));
}

void
ft_timeline_zoom(FtTimeline *self, double factor, double about_frame)
{
  FtFrameSpan span = ft_timeline_get_span(self);
  double pivot = CLAMP(about_frame, span.first, span.last);

  factor = fmin(factor, fmax((span.last - span.first) / FEWEST_FRAMES, 1));
  ft_timeline_set_span(self, (FtFrameSpan){pivot - (pivot - span.first) / factor,
                                           pivot + (span.last - pivot) / factor});
}

void
ft_timeline_pan(FtTimeline *self, double pixels)
{
  double right = GUTTER + (float)ft_timeline_get_graph_width(self);

  ft_timeline_set_span(self, (FtFrameSpan){ft_timeline_frame_at(self, GUTTER + pixels),
                                           ft_timeline_frame_at(self, right + pixels)});
}

void
ft_timeline_zoom_to(FtTimeline *self, FtRun frames, double share)
{
  double margin = (frames.last - frames.first) * (1 / share - 1) / 2;

  ft_timeline_set_span(self, (FtFrameSpan){frames.first - margin, frames.last + margin});
}

/* A page at a time, since a picture that slides cannot be read. */
void
ft_timeline_follow_playhead(FtTimeline *self)
{
  FtFrameSpan span = ft_timeline_get_span(self);
  double frame = ft_playback_get_source_frame(self->playback), length = span.last - span.first;
  gboolean goes_back =
      ft_playback_get_playing(self->playback)
          ? ft_clip_get_info(ft_document_get_evaluation(self->document)->result->clip)
                    ->source_step < 0
          : frame < span.first;
  double first = frame - (goes_back ? 0.9 : 0.1) * length;

  if (self->is_zoomed && self->drag.base == NULL && (frame < span.first || frame > span.last))
    ft_timeline_set_span(self, (FtFrameSpan){first, first + length});
}
