#pragma once

#include "ft-graph.h"
#include "ft-plot.h"
#include "ft-timeline.h"

#define HANDLE_WIDTH 10.0F
/* Either side of the graph, for a handle and the feet's letters. */
#define GUTTER 14.0F
#define RULER_HEIGHT 18.0F
#define ROW_HEIGHT 18.0F
#define CONTACT_HEIGHT 13.0F
#define SCROLL_HEIGHT 8.0F

/* A cut, a correction or a key, in its lane. */
typedef struct {
  FtItem item;
  int row;
  char *label;
} Bar;

/* About the least that is worth showing of its name. */
static inline float
ft_bar_get_label_width(const Bar *self)
{
  return 7 * (float)MIN(g_utf8_strlen(self->label, -1), 9);
}

/* Empty ones take no room. */
typedef struct {
  GArray *bars;
  int n_rows;
} BarLane;

/* The top of each lane, from the top down. The ruler's is 0. */
typedef struct {
  float cuts, graph, corrections, contacts, scroll;
} Layout;

typedef enum {
  GRIP_PLAYHEAD,
  GRIP_TRIM_START,
  GRIP_TRIM_END,
  GRIP_ITEM,
  GRIP_ITEM_START,
  GRIP_ITEM_END,
  GRIP_NEW_ITEM,
  GRIP_CUT,
  GRIP_VIEW,
} GripKind;

/* What is under the pointer, or held by it. */
typedef struct {
  GripKind kind;
  FtItem item;
  int cut;
} Grip;

typedef struct {
  Grip grip;
  double x, frame;  /* Where the press was. */
  FtFrameSpan span; /* The view then. */
  FtRecipe *base;   /* The recipe then; NULL while nothing is held. */
  FtRun trim;
  gboolean has_moved, has_edited, was_playing;
} Drag;

struct _FtTimeline {
  GtkWidget parent_instance;
  FtWorkspace *workspace;
  FtDocument *document;
  FtPlayback *playback;
  FtSelection *selection;
  GtkWidget *menu;

  gboolean is_zoomed;
  FtFrameSpan view; /* Only while it is. */
  BarLane cuts, corrections;
  FtRange passes;
  GArray *contacts; /* NULL until they are needed. */
  gboolean has_feet;
  GdkTexture *picture; /* All that does not follow the pointer or the playhead. */

  Drag drag;
  double pointer_x, pinch;
  double followed; /* The playhead, when it last moved. */
  gint64 last_nudge;
};

/* ft-timeline.c */
Layout ft_timeline_get_layout(FtTimeline *self);
const GArray *ft_timeline_get_contacts(FtTimeline *self);
void ft_timeline_forget_picture(FtTimeline *self);

/* Shows the cut that has this frame, or the whole take, unless the present one has it. */
void ft_timeline_leave_cut_for(FtTimeline *self, double frame);

/* Selects it, with its joint, and takes the playhead there. */
void ft_timeline_pick(FtTimeline *self, FtItem item);

/* ft-timeline-view.c */
int ft_timeline_get_graph_width(FtTimeline *self);
FtFrameSpan ft_timeline_get_whole_span(FtTimeline *self);
FtFrameSpan ft_timeline_get_span(FtTimeline *self);
void ft_timeline_set_span(FtTimeline *self, FtFrameSpan span);

/* An x is the widget's, and may be out of sight. */
float ft_timeline_x_of(FtTimeline *self, double frame);
double ft_timeline_frame_at(FtTimeline *self, double x);

/* The left and right edge of the trim, and of an item. A single pose fills the timeline. */
void ft_timeline_find_handles(FtTimeline *self, float edges[2]);
void ft_timeline_find_edges(FtTimeline *self, FtItem item, float edges[2]);

void ft_timeline_zoom(FtTimeline *self, double factor, double about_frame);
void ft_timeline_pan(FtTimeline *self, double pixels);
void ft_timeline_zoom_to(FtTimeline *self, FtRun frames, double share);
void ft_timeline_follow_playhead(FtTimeline *self);

/* Each in a file of its own. */
Grip ft_timeline_find_grip(FtTimeline *self, double x, double y, GdkModifierType keys);
GdkTexture *ft_timeline_draw_picture(FtTimeline *self, const Layout *layout);
void ft_timeline_add_gestures(FtTimeline *self);
void ft_timeline_add_actions(FtTimeline *self);
void ft_timeline_snapshot(GtkWidget *widget, GtkSnapshot *snapshot);
