#include "ft-joint-picker.h"

struct _FtJointPicker {
  GtkPopover parent_instance;

  GtkEditable *search;
  GtkStack *pages;
  GtkListView *list;
  GtkSingleSelection *rows;
  FtDocument *document;
  FtSelection *selection;
};

G_DEFINE_FINAL_TYPE(FtJointPicker, ft_joint_picker, GTK_TYPE_POPOVER)

/* An item is a GtkStringObject, which holds the list of its children if it has any. */
static GListModel *
get_children(gpointer item, gpointer data)
{
  GListModel *children = g_object_get_data(item, "children");

  return children != NULL ? g_object_ref(children) : NULL;
}

static void
adopt(GObject *parent, GObject *child)
{
  if (g_object_get_data(parent, "children") == NULL)
    g_object_set_data_full(parent, "children", g_list_store_new(GTK_TYPE_STRING_OBJECT),
                           g_object_unref);
  g_list_store_append(g_object_get_data(parent, "children"), child);
}

/* The roots of the tree or, for a search, the joints that match. */
static GListModel *
list_joints(const FtSkeleton *skeleton, const char *wanted)
{
  GListStore *top = g_list_store_new(GTK_TYPE_STRING_OBJECT);
  g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_object_unref);
  g_autofree char *key = g_strstrip(g_utf8_casefold(wanted, -1));
  g_auto(GStrv) words = g_strsplit(key, " ", -1);

  for (int j = 0; j < skeleton->n_joints; j++) {
    const FtJoint *joint = &skeleton->joints[j];
    g_autofree char *name = g_utf8_casefold(joint->label, -1);
    gboolean matches = TRUE;

    g_ptr_array_add(items, gtk_string_object_new(joint->label));
    for (char **word = words; *word != NULL; word++)
      matches &= strstr(name, *word) != NULL;
    if (*key == '\0' && joint->parent != FT_NO_JOINT)
      adopt(items->pdata[joint->parent], items->pdata[j]);
    else if (matches)
      g_list_store_append(top, items->pdata[j]);
  }
  return G_LIST_MODEL(top);
}

static void
fill(FtJointPicker *self)
{
  const FtClip *clip = ft_document_get_evaluation(self->document)->result->clip;
  const char *wanted = gtk_editable_get_text(self->search);
  g_autoptr(GtkTreeListModel) tree = gtk_tree_list_model_new(
      list_joints(ft_clip_get_info(clip)->skeleton, wanted), FALSE, TRUE, get_children, NULL, NULL);
  int joint = *wanted == '\0' ? MAX(ft_selection_get_joint(self->selection), 0) : 0;

  gtk_single_selection_set_model(self->rows, G_LIST_MODEL(tree));
  gtk_single_selection_set_selected(self->rows, joint);
  gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", joint);
  gtk_stack_set_visible_child_name(
      self->pages, g_list_model_get_n_items(G_LIST_MODEL(tree)) > 0 ? "joints" : "empty");
}

static void
show_cb(FtJointPicker *self)
{
  gtk_editable_set_text(self->search, "");
  fill(self);
}

static void
activate_cb(FtJointPicker *self, guint position)
{
  g_autoptr(GtkTreeListRow) row = g_list_model_get_item(G_LIST_MODEL(self->rows), position);
  g_autoptr(GObject) item = row != NULL ? gtk_tree_list_row_get_item(row) : NULL;

  if (item == NULL)
    return;
  ft_selection_set(self->selection, gtk_string_object_get_string(GTK_STRING_OBJECT(item)));
  gtk_popover_popdown(GTK_POPOVER(self));
}

static void
search_activated_cb(FtJointPicker *self)
{
  activate_cb(self, gtk_single_selection_get_selected(self->rows));
}

void
ft_joint_picker_attach(FtJointPicker *self, FtWorkspace *workspace)
{
  self->document = workspace->document;
  self->selection = workspace->selection;
}

static void
ft_joint_picker_class_init(FtJointPickerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/joint-picker.ui");
  gtk_widget_class_bind_template_child(widget_class, FtJointPicker, search);
  gtk_widget_class_bind_template_child(widget_class, FtJointPicker, pages);
  gtk_widget_class_bind_template_child(widget_class, FtJointPicker, list);
  gtk_widget_class_bind_template_child(widget_class, FtJointPicker, rows);
  gtk_widget_class_bind_template_callback(widget_class, fill);
  gtk_widget_class_bind_template_callback(widget_class, show_cb);
  gtk_widget_class_bind_template_callback(widget_class, activate_cb);
  gtk_widget_class_bind_template_callback(widget_class, search_activated_cb);
  gtk_widget_class_bind_template_callback(widget_class, gtk_popover_popdown);
}

static void
ft_joint_picker_init(FtJointPicker *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
