#include "ft-queue-dataset-group.h"

#include "ft-error.h"
#include "ft-path-text.h"
#include "ft-store.h"

#include <glib/gi18n.h>
#include <string.h>

/* Each switch in the template, and the option that it sets. */
static const struct {
  const char *id;
  glong option;
} switches[] = {
    {"positions", G_STRUCT_OFFSET(FtDatasetOptions, has_positions)},
    {"velocities", G_STRUCT_OFFSET(FtDatasetOptions, has_velocities)},
    {"contacts", G_STRUCT_OFFSET(FtDatasetOptions, has_contacts)},
    {"skip_problems", G_STRUCT_OFFSET(FtDatasetOptions, skips_problems)},
    {"keep_reference", G_STRUCT_OFFSET(FtDatasetOptions, keeps_reference)},
    {"mirrored", G_STRUCT_OFFSET(FtDatasetOptions, adds_mirrored)},
    {"harmonise", G_STRUCT_OFFSET(FtDatasetOptions, harmonises)},
    {"float32", G_STRUCT_OFFSET(FtDatasetOptions, is_float32)},
};

struct _FtQueueDatasetGroup {
  AdwPreferencesGroup parent_instance;

  GtkEditable *name_row;
  GtkEditable *rate_row;
  AdwComboRow *rotations_row;

  FtQueueTarget target;
};

G_DEFINE_FINAL_TYPE(FtQueueDatasetGroup, ft_queue_dataset_group, ADW_TYPE_PREFERENCES_GROUP)

static guint changed_signal;

static GObject *
get_switch(FtQueueDatasetGroup *self, size_t index)
{
  return gtk_widget_get_template_child(GTK_WIDGET(self), FT_TYPE_QUEUE_DATASET_GROUP,
                                       switches[index].id);
}

static gboolean
mark(GtkEditable *row, gboolean is_right)
{
  (is_right ? gtk_widget_remove_css_class : gtk_widget_add_css_class)(GTK_WIDGET(row), "error");
  return is_right;
}

static gboolean
read_name(FtQueueDatasetGroup *self, GError **error)
{
  g_free(self->target.name);
  self->target.name = g_strstrip(g_strdup(gtk_editable_get_text(self->name_row)));
  if (strpbrk(self->target.name, FT_SLASHES) == NULL)
    return ft_store_format_for_name(self->target.name, error) != NULL;
  g_set_error_literal(error, FT_ERROR, FT_ERROR_VALUE, _("A file’s name cannot hold a slash"));
  return FALSE;
}

static gboolean
read_rate(FtQueueDatasetGroup *self, GError **error)
{
  const char *text = gtk_editable_get_text(self->rate_row);
  g_autoptr(FtRecipe) recipe = ft_recipe_new();
  gboolean is_read = *text == '\0' || ft_recipe_set_from_text(&recipe, "fps", text, error);

  self->target.options.targets.fps = ft_recipe_get_number(recipe, "fps");
  return is_read;
}

const FtQueueTarget *
ft_queue_dataset_group_read(FtQueueDatasetGroup *self)
{
  FtDatasetOptions *options = &self->target.options;
  g_autoptr(GError) error = NULL;

  *options = FT_DATASET_OPTIONS_INIT;
  /* As with any other format, a file that cannot be read fails only its own row. */
  options->skips_errors = TRUE;
  options->representation = adw_combo_row_get_selected(self->rotations_row);
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
    G_STRUCT_MEMBER(gboolean, options, switches[i].option) =
        gtk_switch_get_active(GTK_SWITCH(get_switch(self, i)));
  mark(self->name_row, read_name(self, &error));
  mark(self->rate_row, read_rate(self, error == NULL ? &error : NULL));

  g_autofree char *complaint = error != NULL ? g_markup_escape_text(error->message, -1) : NULL;

  adw_preferences_group_set_description(
      ADW_PREFERENCES_GROUP(self),
      error != NULL ? complaint : _("All the clips in one .npz or .hdf5, for pybvh-ml"));
  return error == NULL ? &self->target : NULL;
}

void
ft_queue_dataset_group_store(FtQueueDatasetGroup *self, GVariantDict *memory)
{
  g_variant_dict_insert(memory, "dataset", "(ssu)", gtk_editable_get_text(self->name_row),
                        gtk_editable_get_text(self->rate_row),
                        adw_combo_row_get_selected(self->rotations_row));
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
    g_variant_dict_insert(memory, switches[i].id, "b",
                          gtk_switch_get_active(GTK_SWITCH(get_switch(self, i))));
}

void
ft_queue_dataset_group_recall(FtQueueDatasetGroup *self, GVariantDict *memory)
{
  const char *name = NULL, *rate = NULL;
  guint rotations = 0;
  gboolean is_on = FALSE;

  if (!g_variant_dict_lookup(memory, "dataset", "(&s&su)", &name, &rate, &rotations))
    return;
  gtk_editable_set_text(self->name_row, name);
  gtk_editable_set_text(self->rate_row, rate);
  if (rotations < g_list_model_get_n_items(adw_combo_row_get_model(self->rotations_row)))
    adw_combo_row_set_selected(self->rotations_row, rotations);
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
    if (g_variant_dict_lookup(memory, switches[i].id, "b", &is_on))
      gtk_switch_set_active(GTK_SWITCH(get_switch(self, i)), is_on);
  }
}

static void
changed_cb(FtQueueDatasetGroup *self)
{
  g_signal_emit(self, changed_signal, 0);
}

static void
ft_queue_dataset_group_finalize(GObject *object)
{
  g_free(FT_QUEUE_DATASET_GROUP(object)->target.name);
  G_OBJECT_CLASS(ft_queue_dataset_group_parent_class)->finalize(object);
}

static void
ft_queue_dataset_group_class_init(FtQueueDatasetGroupClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = ft_queue_dataset_group_finalize;
  changed_signal = g_signal_new("changed", FT_TYPE_QUEUE_DATASET_GROUP, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/app/footing/Footing/queue-dataset-group.ui");
  gtk_widget_class_bind_template_child(widget_class, FtQueueDatasetGroup, name_row);
  gtk_widget_class_bind_template_child(widget_class, FtQueueDatasetGroup, rate_row);
  gtk_widget_class_bind_template_child(widget_class, FtQueueDatasetGroup, rotations_row);
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
    gtk_widget_class_bind_template_child_full(widget_class, switches[i].id, FALSE, 0);
  gtk_widget_class_bind_template_callback(widget_class, changed_cb);
}

static void
ft_queue_dataset_group_init(FtQueueDatasetGroup *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  adw_combo_row_set_selected(self->rotations_row, FT_DATASET_OPTIONS_INIT.representation);
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
    g_signal_connect_swapped(get_switch(self, i), "notify::active", G_CALLBACK(changed_cb), self);
}
