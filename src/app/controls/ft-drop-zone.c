#include "ft-drop-zone.h"

#include "ft-character-row.h"

#include <glib/gi18n.h>

#define ROW_MARGIN 12

struct _FtDropZone {
  AdwBin parent_instance;

  GtkWidget *hint;
};

G_DEFINE_FINAL_TYPE(FtDropZone, ft_drop_zone, ADW_TYPE_BIN)

enum { DESCRIBE, DROPPED, N_SIGNALS };

static guint signals[N_SIGNALS];

static GListStore *
list_files(const GValue *value)
{
  GListStore *files = g_list_store_new(G_TYPE_FILE);
  g_autoptr(GSList) list = gdk_file_list_get_files(g_value_get_boxed(value));

  for (const GSList *item = list; item != NULL; item = item->next)
    g_list_store_append(files, item->data);
  return files;
}

/* One that is in sight. */
static GtkWidget *
find_row(GtkWidget *widget)
{
  GtkWidget *found = FT_IS_CHARACTER_ROW(widget) ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling(child))
    found = gtk_widget_get_mapped(child) ? find_row(child) : NULL;
  return found;
}

static GtkWidget *
pick_row(FtDropZone *self, double x, double y)
{
  GtkWidget *target = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);

  return target != NULL ? gtk_widget_get_ancestor(target, FT_TYPE_CHARACTER_ROW) : NULL;
}

/* The hint keeps to its wider side. */
static void
keep_row_in_sight(FtDropZone *self)
{
  GtkWidget *zone = GTK_WIDGET(self), *row = find_row(zone);
  int left = 0, right = 0, width = gtk_widget_get_width(zone);
  gboolean is_mirrored = gtk_widget_get_direction(zone) == GTK_TEXT_DIR_RTL;
  graphene_rect_t box;

  if (row != NULL && gtk_widget_compute_bounds(row, zone, &box)) {
    int start = (int)box.origin.x, end = start + (int)box.size.width;

    left = start > width - end ? 0 : end + ROW_MARGIN;
    right = start > width - end ? width - start + ROW_MARGIN : 0;
  }
  gtk_widget_set_margin_start(self->hint, is_mirrored ? right : left);
  gtk_widget_set_margin_end(self->hint, is_mirrored ? left : right);
}

static void
light_row(FtDropZone *self, gboolean is_lit)
{
  GtkWidget *row = find_row(GTK_WIDGET(self));

  if (row != NULL)
    (is_lit ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(row, "taking");
}

static GdkDragAction
motion_cb(FtDropZone *self, double x, double y)
{
  gboolean is_over_row = pick_row(self, x, y) != NULL;

  light_row(self, is_over_row);
  gtk_widget_set_visible(self->hint, !is_over_row);
  return GDK_ACTION_COPY;
}

/* The names may come after the pointer, or not before the drop. */
static void
describe(FtDropZone *self, GtkDropTarget *target)
{
  const GValue *value = gtk_drop_target_get_value(target);
  g_autoptr(GListStore) files = value != NULL ? list_files(value) : NULL;
  g_autofree char *title = NULL;

  if (files != NULL && g_list_model_get_n_items(G_LIST_MODEL(files)) > 0)
    g_signal_emit(self, signals[DESCRIBE], 0, files, &title);
  adw_status_page_set_title(ADW_STATUS_PAGE(self->hint), title != NULL ? title : _("Drop Here"));
}

static GdkDragAction
enter_cb(FtDropZone *self, double x, double y, GtkDropTarget *target)
{
  describe(self, target);
  keep_row_in_sight(self);
  gtk_widget_insert_before(self->hint, GTK_WIDGET(self), NULL);
  return motion_cb(self, x, y);
}

static void
value_cb(FtDropZone *self, GParamSpec *spec, GtkDropTarget *target)
{
  if (gtk_drop_target_get_value(target) != NULL)
    describe(self, target);
}

static void
leave_cb(FtDropZone *self)
{
  light_row(self, FALSE);
  gtk_widget_set_visible(self->hint, FALSE);
}

static gboolean
drop_cb(FtDropZone *self, const GValue *value, double x, double y)
{
  g_autoptr(GListStore) files = list_files(value);
  GtkWidget *row = pick_row(self, x, y);

  leave_cb(self);
  if (g_list_model_get_n_items(G_LIST_MODEL(files)) == 0)
    return FALSE;
  if (row != NULL)
    ft_character_row_take_files(FT_CHARACTER_ROW(row), G_LIST_MODEL(files));
  else
    g_signal_emit(self, signals[DROPPED], 0, files);
  return TRUE;
}

static void
ft_drop_zone_dispose(GObject *object)
{
  g_clear_pointer(&FT_DROP_ZONE(object)->hint, gtk_widget_unparent);
  G_OBJECT_CLASS(ft_drop_zone_parent_class)->dispose(object);
}

static void
ft_drop_zone_class_init(FtDropZoneClass *class)
{
  G_OBJECT_CLASS(class)->dispose = ft_drop_zone_dispose;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "dropzone");
  signals[DESCRIBE] = g_signal_new("describe", FT_TYPE_DROP_ZONE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_STRING, 1, G_TYPE_LIST_MODEL);
  signals[DROPPED] = g_signal_new("dropped", FT_TYPE_DROP_ZONE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_LIST_MODEL);
}

static void
ft_drop_zone_init(FtDropZone *self)
{
  /* Never MOVE, which would tell the file manager that it may delete the file. */
  GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  self->hint = g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", "document-open-symbolic", "visible",
                            FALSE, "can-target", FALSE, NULL);
  gtk_widget_add_css_class(self->hint, "drop-hint");
  gtk_widget_set_parent(self->hint, GTK_WIDGET(self));

  gtk_drop_target_set_preload(target, TRUE);
  g_signal_connect_swapped(target, "enter", G_CALLBACK(enter_cb), self);
  g_signal_connect_swapped(target, "notify::value", G_CALLBACK(value_cb), self);
  g_signal_connect_swapped(target, "motion", G_CALLBACK(motion_cb), self);
  g_signal_connect_swapped(target, "leave", G_CALLBACK(leave_cb), self);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(drop_cb), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}
