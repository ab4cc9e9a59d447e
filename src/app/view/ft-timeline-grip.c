/* What is under the pointer. */
#include "ft-timeline-private.h"

#define EDGE_SLACK 5 /* Pixels. */

/* GRIP_PLAYHEAD if it is not there. Of a narrow item, the ends are taken from outside. */
static GripKind
find_part(FtTimeline *self, FtItem item, double x)
{
  float edges[2];

  ft_timeline_find_edges(self, item, edges);

  double inside = fmin(EDGE_SLACK, (edges[1] - edges[0]) / 4);

  if (x < edges[0] - EDGE_SLACK || x > edges[1] + EDGE_SLACK)
    return GRIP_PLAYHEAD;
  if (item.kind == FT_ITEM_KEY)
    return GRIP_ITEM;
  return x < edges[0] + inside   ? GRIP_ITEM_START
         : x > edges[1] - inside ? GRIP_ITEM_END
                                 : GRIP_ITEM;
}

/* The body of one item comes before the end of its neighbour. */
static void
consider(FtTimeline *self, Grip *best, FtItem item, double x)
{
  GripKind kind = find_part(self, item, x);

  if (kind != GRIP_PLAYHEAD && (kind == GRIP_ITEM || best->kind != GRIP_ITEM))
    *best = (Grip){kind, item};
}

/* The name of a narrow one stands after it, and counts as part of it. */
static Grip
find_cut(FtTimeline *self, double x, int row)
{
  Grip best = {GRIP_NEW_ITEM, {FT_ITEM_RANGE}};
  float nearest = -INFINITY, edges[2];

  for (guint cut = 0; cut < self->cuts.bars->len; cut++) {
    const Bar *bar = &g_array_index(self->cuts.bars, Bar, cut);
    float name = ft_bar_get_label_width(bar);

    ft_timeline_find_edges(self, bar->item, edges);
    if (bar->row == row && x >= edges[0] - EDGE_SLACK && edges[0] >= nearest &&
        x <= edges[1] + EDGE_SLACK + (edges[1] - edges[0] < name ? name : 0)) {
      best = (Grip){GRIP_CUT, .cut = (int)cut};
      nearest = edges[0];
    }
  }
  return best;
}

static Grip
find_correction(FtTimeline *self, double x, int row)
{
  Grip best = {GRIP_NEW_ITEM, {FT_ITEM_RANGE}};

  for (guint i = 0; i < self->corrections.bars->len; i++) {
    if (g_array_index(self->corrections.bars, Bar, i).row == row)
      consider(self, &best, g_array_index(self->corrections.bars, Bar, i).item, x);
  }
  return best;
}

static Grip
find_contact(FtTimeline *self, double x, FtItemKind kind)
{
  const GArray *contacts = ft_timeline_get_contacts(self);
  Grip best = {GRIP_NEW_ITEM, {kind}};

  for (guint i = 0; i < contacts->len; i++) {
    if (g_array_index(contacts, FtItem, i).kind == kind)
      consider(self, &best, g_array_index(contacts, FtItem, i), x);
  }
  return best;
}

static Grip
find_on_graph(FtTimeline *self, double x, gboolean is_on_ruler)
{
  FtItem item = ft_selection_get_item(self->selection);
  GripKind part = item.kind == FT_ITEM_RANGE ? find_part(self, item, x) : GRIP_PLAYHEAD;
  float edges[2];

  ft_timeline_find_handles(self, edges);
  if (!is_on_ruler && x >= edges[0] - HANDLE_WIDTH - 4 && x <= edges[0])
    return (Grip){GRIP_TRIM_START};
  if (!is_on_ruler && x >= edges[1] && x <= edges[1] + HANDLE_WIDTH + 4)
    return (Grip){GRIP_TRIM_END};
  return part == GRIP_ITEM_START || part == GRIP_ITEM_END ? (Grip){part, item}
                                                          : (Grip){GRIP_PLAYHEAD};
}

Grip
ft_timeline_find_grip(FtTimeline *self, double x, double y, GdkModifierType keys)
{
  Layout layout = ft_timeline_get_layout(self);

  if ((keys & GDK_SHIFT_MASK) != 0)
    return (Grip){GRIP_NEW_ITEM, {FT_ITEM_RANGE}};
  if (y >= layout.scroll)
    return (Grip){self->is_zoomed ? GRIP_VIEW : GRIP_PLAYHEAD};
  if (y >= layout.contacts)
    return find_contact(self, x,
                        y < layout.contacts + CONTACT_HEIGHT ? FT_ITEM_LEFT_CONTACT
                                                             : FT_ITEM_RIGHT_CONTACT);
  if (y >= layout.corrections)
    return find_correction(self, x, (int)((y - layout.corrections) / ROW_HEIGHT));
  if (y >= layout.cuts && y < layout.graph)
    return find_cut(self, x, (int)((y - layout.cuts) / ROW_HEIGHT));
  return find_on_graph(self, x, y < layout.cuts);
}
