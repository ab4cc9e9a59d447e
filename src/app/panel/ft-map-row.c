#include "ft-map-row.h"

#include <glib/gi18n.h>

struct _FtMapRow {
  AdwActionRow parent_instance;

  GtkDropDown *source, *target;
  GtkLabel *fixed_target;
  GtkWidget *reset;
  FtDocument *document; /* NULL until the row is complete. */
  FtBone bone;
  gboolean is_refreshing;
};

G_DEFINE_FINAL_TYPE(FtMapRow, ft_map_row, ADW_TYPE_ACTION_ROW)

static char *
get_title(FtBone bone)
{
  static const char *const bones[] = {N_("Hips"), N_("Spine"),  N_("Chest"),     N_("Neck"),
                                      N_("Head"), N_("Collar"), N_("Upper arm"), N_("Forearm"),
                                      N_("Hand"), N_("Thigh"),  N_("Shin"),      N_("Foot"),
                                      N_("Toes")};
  static const char *const fingers[] = {N_("Thumb"), N_("Index"), N_("Middle"), N_("Ring"),
                                        N_("Little")};
  FtBone left = ft_bone_on_side(bone, FT_LEFT);
  int in_hand = left - FT_BONE_THUMB;

  if (in_hand < 0)
    return g_strdup(_(bones[left]));
  /* Translators: a finger, and which of its bones, counting from the palm. */
  return g_strdup_printf(C_("finger bone", "%s %d"), _(fingers[in_hand / FT_FINGER_BONES]),
                         in_hand % FT_FINGER_BONES + 1);
}

static void
chosen_cb(FtMapRow *self, GParamSpec *spec, GtkDropDown *drop_down)
{
  FtMapEnd end = drop_down == self->source ? FT_MAP_SOURCE : FT_MAP_TARGET;
  guint position = gtk_drop_down_get_selected(drop_down);

  if (self->document == NULL || self->is_refreshing || position == GTK_INVALID_LIST_POSITION)
    return;

  g_autoptr(FtMapping) mapping = ft_mapping_new(self->document);
  int joint = (int)position - 1;

  mapping->chosen[end]->joints[self->bone] = joint;
  ft_joint_map_set(mapping->map, end, self->bone,
                   joint != mapping->guessed[end]->joints[self->bone]
                       ? ft_mapping_get_name(mapping, end, self->bone)
                       : NULL);
  ft_document_set_map(self->document, mapping->map);
}

static void
reset_cb(FtMapRow *self)
{
  g_autoptr(FtMapping) mapping = ft_mapping_new(self->document);

  /* The button is about to go, and would take the focus with it. */
  gtk_widget_grab_focus(GTK_WIDGET(self->source));
  ft_joint_map_set(mapping->map, FT_MAP_SOURCE, self->bone, NULL);
  ft_joint_map_set(mapping->map, FT_MAP_TARGET, self->bone, NULL);
  ft_document_set_map(self->document, mapping->map);
}

void
ft_map_row_show(FtMapRow *self, const FtMapping *mapping)
{
  self->is_refreshing = TRUE;
  gtk_drop_down_set_selected(self->source, 1 + mapping->chosen[FT_MAP_SOURCE]->joints[self->bone]);
  if (!mapping->targets_second_life)
    gtk_drop_down_set_selected(self->target,
                               1 + mapping->chosen[FT_MAP_TARGET]->joints[self->bone]);
  self->is_refreshing = FALSE;

  gtk_label_set_text(self->fixed_target, ft_mapping_get_name(mapping, FT_MAP_TARGET, self->bone));
  gtk_widget_set_visible(GTK_WIDGET(self->fixed_target), mapping->targets_second_life);
  gtk_widget_set_visible(GTK_WIDGET(self->target), !mapping->targets_second_life);
  gtk_widget_set_visible(self->reset, ft_mapping_is_corrected(mapping, self->bone));
}

/* Joints of one rig share their beginnings, so a long name loses that end. */
static void
set_up_name_cb(GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_START,
                                  "max-width-chars", 1, "hexpand", TRUE, NULL);
  GtkExpression *name = gtk_property_expression_new(
      GTK_TYPE_STRING_OBJECT, gtk_property_expression_new(GTK_TYPE_LIST_ITEM, NULL, "item"),
      "string");

  gtk_list_item_set_child(item, label);
  gtk_expression_bind(name, label, "label", item);
}

/* Screen readers meet a control without its group, so its name says the side too. */
static void
name_control(gpointer control, FtBone bone, const char *purpose)
{
  const char *const sides[] = {_("Left"), _("Right"), NULL};
  g_autofree char *title = get_title(bone);
  g_autofree char *name = g_strjoin(", ", purpose, title, sides[ft_bone_get_side(bone)], NULL);

  /* Later versions of GTK name a drop-down after its choice, which would win. */
  gtk_accessible_reset_relation(control, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property(control, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

/* GTK 4.8 leaves the focus on the list, where typing would search for nothing. */
static void
send_typing_to_search(GtkWidget *widget)
{
  if (GTK_IS_SEARCH_ENTRY(widget)) {
    gtk_search_entry_set_key_capture_widget(GTK_SEARCH_ENTRY(widget),
                                            gtk_widget_get_ancestor(widget, GTK_TYPE_POPOVER));
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Search joints"), -1);
  }
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
       child = gtk_widget_get_next_sibling(child))
    send_typing_to_search(child);
}

static void
set_up_drop_down(GtkDropDown *drop_down, GtkStringList *joints)
{
  g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();

  g_signal_connect(factory, "setup", G_CALLBACK(set_up_name_cb), NULL);
  gtk_drop_down_set_list_factory(drop_down, gtk_drop_down_get_factory(drop_down));
  gtk_drop_down_set_factory(drop_down, factory);
  gtk_drop_down_set_model(drop_down, G_LIST_MODEL(joints));
  gtk_widget_set_hexpand(GTK_WIDGET(drop_down), FALSE);
  send_typing_to_search(GTK_WIDGET(drop_down));
}

GtkWidget *
ft_map_row_new(FtDocument *document, FtBone bone, GtkStringList *const joints[2])
{
  g_autofree char *title = get_title(bone);
  FtMapRow *self = g_object_new(FT_TYPE_MAP_ROW, "title", title, NULL);

  set_up_drop_down(self->source, joints[FT_MAP_SOURCE]);
  set_up_drop_down(self->target, joints[FT_MAP_TARGET]);
  name_control(self->source, bone, _("Clip’s joint"));
  name_control(self->target, bone, _("Target’s joint"));
  name_control(self->reset, bone, _("Reset"));
  self->bone = bone;
  self->document = document;
  return GTK_WIDGET(self);
}

static void
ft_map_row_class_init(FtMapRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/map-row.ui");
  gtk_widget_class_bind_template_child(widget_class, FtMapRow, source);
  gtk_widget_class_bind_template_child(widget_class, FtMapRow, target);
  gtk_widget_class_bind_template_child(widget_class, FtMapRow, fixed_target);
  gtk_widget_class_bind_template_child(widget_class, FtMapRow, reset);
  gtk_widget_class_bind_template_callback(widget_class, chosen_cb);
  gtk_widget_class_bind_template_callback(widget_class, reset_cb);
}

static void
ft_map_row_init(FtMapRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
