#include "ft-take-button.h"

#include "ft-asset.h"
#include "ft-corrections.h"
#include "ft-document-couple.h"
#include "ft-explain.h"

#include <glib/gi18n.h>

/* A menu makes a widget for each. The others can be reached through the action. */
#define MAX_LISTED 500

struct _FtTakeButton {
  AdwBin parent_instance;

  GtkWidget *button;
  GtkLabel *label;
  GMenu *takes;
  FtWorkspace *workspace;
};

G_DEFINE_FINAL_TYPE(FtTakeButton, ft_take_button, ADW_TYPE_BIN)

static FtEvaluation *
get_evaluation(FtTakeButton *self)
{
  return ft_document_get_evaluation(self->workspace->document);
}

static char *
name_take(const FtAsset *asset, int take)
{
  const char *name = ft_asset_get_take(asset, take)->name;

  return *name != '\0' ? g_strdup(name) : g_strdup_printf("%d", take + 1);
}

static void
opened_cb(FtTakeButton *self)
{
  const FtAsset *asset = ft_asset_of(get_evaluation(self)->loaded);
  int n_takes = asset != NULL ? (int)asset->takes->len : 1;

  g_menu_remove_all(self->takes);
  gtk_widget_set_visible(GTK_WIDGET(self), n_takes > 1);
  for (int take = 0; n_takes > 1 && take < MIN(n_takes, MAX_LISTED); take++) {
    g_autofree char *name = name_take(asset, take);
    g_autofree char *choice = ft_asset_spell_take(asset, take);
    g_autoptr(GString) label = g_string_new(NULL);

    /* Translators: an animation's name, and its length in seconds. */
    g_string_printf(label, _("%s (%.2f s)"), name, ft_asset_get_take(asset, take)->duration);
    ft_menu_append_text(self->takes, label->str, "win.take", g_variant_new_string(choice));
  }
}

static void
evaluated_cb(FtTakeButton *self)
{
  const FtClip *source = get_evaluation(self)->result->source;
  const FtAsset *asset = ft_asset_of(source);

  if (asset == NULL || asset->takes->len < 2)
    return;

  g_autofree char *name = name_take(asset, ft_clip_get_info(source)->take);
  g_autofree char *title = g_strdup_printf(_("Take: %s"), name);
  g_autofree char *choice = ft_asset_spell_take(asset, ft_clip_get_info(source)->take);

  if (!g_str_equal(title, gtk_label_get_text(self->label))) {
    gtk_label_set_text(self->label, title);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   title, -1);
  }
  g_simple_action_set_state(ft_workspace_get_action(self->workspace, "take"),
                            g_variant_new_string(choice));
}

/* Cuts and corrections count in the old take's frames. */
static void
leave_frames_behind(FtTakeButton *self, FtRecipe *chosen)
{
  FtDocument *document = self->workspace->document;
  g_autoptr(FtRecipe) untrimmed = ft_recipe_ref(chosen);

  ft_recipe_set(&untrimmed, "trim", NULL);

  g_autoptr(FtRecipe) recipe = ft_recipe_ref(untrimmed);

  ft_recipe_forget_frames(&recipe);

  g_autoptr(FtProject) project = ft_project_new(recipe);
  gboolean drops_work =
      ft_document_get_project(document)->n_cuts > 0 || !ft_recipe_equal(recipe, untrimmed);

  ft_document_edit_project(document, _("Choose Take"), project, FALSE);
  if (drops_work)
    ft_messages_toast_with_button(self->workspace->messages,
                                  _("Removed the last take’s cuts and corrections"), _("_Undo"),
                                  "win.undo");
}

static void
chosen_cb(GSimpleAction *action, GVariant *value, gpointer data)
{
  FtTakeButton *self = data;
  const FtEvaluation *evaluation = get_evaluation(self);
  const char *choice = g_variant_get_string(value, NULL);
  int take = evaluation != NULL ? ft_clip_find_take(evaluation->loaded, choice, NULL) : -1;
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(self->workspace->document));

  if (take < 0)
    return;
  ft_recipe_set_string(&recipe, "take", take > 0 ? choice : NULL);
  if (ft_recipe_equal(recipe, ft_document_get_recipe(self->workspace->document)))
    return;
  /* A couple's cuts count in the first avatar's frames. */
  if (ft_document_is_on_partner(self->workspace->document))
    ft_document_edit(self->workspace->document, recipe, FALSE);
  else
    leave_frames_behind(self, recipe);
}

void
ft_take_button_attach(FtTakeButton *self, FtWorkspace *workspace)
{
  self->workspace = workspace;
  ft_workspace_add_actions(workspace, &(GActionEntry){"take", NULL, "s", "''", chosen_cb}, 1, self);
  ft_follow_document(workspace->document, G_CALLBACK(opened_cb), self, "opened", "reloaded",
                     "switched", NULL);
  ft_follow_document(workspace->document, G_CALLBACK(evaluated_cb), self, "evaluated", NULL);
}

static void
ft_take_button_class_init(FtTakeButtonClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/take-button.ui");
  gtk_widget_class_bind_template_child(widget_class, FtTakeButton, button);
  gtk_widget_class_bind_template_child(widget_class, FtTakeButton, label);
  gtk_widget_class_bind_template_child(widget_class, FtTakeButton, takes);
}

static void
ft_take_button_init(FtTakeButton *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
