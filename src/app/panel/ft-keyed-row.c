#include "ft-keyed-row.h"

#include <glib/gi18n.h>

struct _FtKeyedRow {
  GtkListBoxRow parent_instance;

  GtkLabel *title;
  GtkWidget *note;
  GtkToggleButton *off, *on, *held;
  GtkDropDown *priority;

  FtDocument *document;
  char *name; /* NULL while it is being filled in. */
};

G_DEFINE_FINAL_TYPE(FtKeyedRow, ft_keyed_row, GTK_TYPE_LIST_BOX_ROW)

GtkWidget *
ft_keyed_row_new(FtDocument *document)
{
  FtKeyedRow *self = g_object_new(FT_TYPE_KEYED_ROW, NULL);

  self->document = document;
  return GTK_WIDGET(self);
}

void
ft_keyed_row_show(FtKeyedRow *self, const FtJointLine *line, gboolean has_priorities)
{
  const char *title = line->curve == FT_SL_POSITIONS   ? _("Hips’ position")
                      : line->curve == FT_SL_ROTATIONS ? _("Hips’ rotation")
                                                       : line->label;

  g_clear_pointer(&self->name, g_free);
  gtk_label_set_text(self->title, title);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->title), line->name);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_widget_set_visible(self->note, line->state == FT_JOINT_ON && !line->is_keyed);
  gtk_toggle_button_set_active(line->state == FT_JOINT_OFF  ? self->off
                               : line->state == FT_JOINT_ON ? self->on
                                                            : self->held,
                               TRUE);
  gtk_drop_down_set_selected(self->priority, CLAMP(line->priority, 0, FT_SL_MAX_PRIORITY));
  g_object_set(self->priority, "visible", has_priorities, "sensitive", line->is_keyed, NULL);
  self->name = g_strdup(line->name);
}

static void
choose(FtKeyedRow *self, int choice)
{
  if (self->name == NULL)
    return;

  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(self->document));

  ft_recipe_choose_joint(&recipe, self->name, choice);
  ft_document_edit(self->document, recipe, FALSE);
}

static void
state_clicked_cb(FtKeyedRow *self, GtkToggleButton *button)
{
  choose(self, button == self->off  ? FT_JOINT_OFF
               : button == self->on ? FT_JOINT_ON
                                    : FT_JOINT_HELD);
}

static void
priority_chosen_cb(FtKeyedRow *self)
{
  choose(self, (int)gtk_drop_down_get_selected(self->priority));
}

/* The list loses its model as it goes, which must not count as a choice. */
static void
ft_keyed_row_dispose(GObject *object)
{
  g_clear_pointer(&FT_KEYED_ROW(object)->name, g_free);
  G_OBJECT_CLASS(ft_keyed_row_parent_class)->dispose(object);
}

static void
ft_keyed_row_class_init(FtKeyedRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ft_keyed_row_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/keyed-row.ui");
  gtk_widget_class_bind_template_child(widget_class, FtKeyedRow, title);
  gtk_widget_class_bind_template_child(widget_class, FtKeyedRow, note);
  gtk_widget_class_bind_template_child(widget_class, FtKeyedRow, off);
  gtk_widget_class_bind_template_child(widget_class, FtKeyedRow, on);
  gtk_widget_class_bind_template_child(widget_class, FtKeyedRow, held);
  gtk_widget_class_bind_template_child(widget_class, FtKeyedRow, priority);
  gtk_widget_class_bind_template_callback(widget_class, state_clicked_cb);
  gtk_widget_class_bind_template_callback(widget_class, priority_chosen_cb);
}

static void
ft_keyed_row_init(FtKeyedRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
