#include "ft-character-group.h"

#include "ft-asset.h"
#include "ft-character-row.h"
#include "ft-explain.h"
#include "ft-mapping.h"

#include <string.h>

#define MAX_REMARKS 4

struct _FtCharacterGroup {
  AdwPreferencesGroup parent_instance;

  FtCharacterRow *row;
  GtkWidget *remarks;
  FtWorkspace *workspace;
};

G_DEFINE_FINAL_TYPE(FtCharacterGroup, ft_character_group, ADW_TYPE_PREFERENCES_GROUP)

/* Each starts with a whole path, for which there is no room. */
static char *
list_remarks(const FtRecipe *recipe)
{
  const FtClip *character = ft_recipe_get_loaded(recipe, "character");
  const FtWarnings *remarks = character != NULL ? ft_asset_of(character)->remarks : NULL;
  GString *text = g_string_new(NULL);

  for (guint i = 0; remarks != NULL && i < MIN(remarks->len, MAX_REMARKS); i++) {
    const char *message = remarks->at[i].message, *cause = strstr(message, ": ");
    g_autofree char *sentence = ft_make_sentence(cause != NULL ? cause + 2 : message);

    g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", sentence);
  }
  return g_string_free(text, FALSE);
}

static void
refresh(FtCharacterGroup *self)
{
  const FtRecipe *recipe = ft_document_get_recipe(self->workspace->document);
  const char *character = ft_recipe_get_string(recipe, "character");
  g_autofree char *remarks = list_remarks(recipe);

  ft_character_row_show(self->row, character);
  g_object_set(self->remarks, "visible", *remarks != '\0', "label", remarks, NULL);
}

static void
chosen_cb(FtCharacterGroup *self, const FtRecipe *choice)
{
  g_autoptr(FtRecipe) recipe = ft_document_aim(self->workspace->document, "character", choice);

  ft_messages_show_error(self->workspace->messages, NULL);
  ft_document_edit(self->workspace->document, recipe, FALSE);
}

static void
failed_cb(FtCharacterGroup *self, const char *message)
{
  ft_messages_show_error(self->workspace->messages, message);
}

void
ft_character_group_attach(FtCharacterGroup *self, FtWorkspace *workspace)
{
  self->workspace = workspace;
  ft_follow_document(workspace->document, G_CALLBACK(ft_character_row_cancel), self->row, "opened",
                     "closed", NULL);
  ft_follow_document(workspace->document, G_CALLBACK(refresh), self, "edited", "evaluated", NULL);
}

static void
ft_character_group_class_init(FtCharacterGroupClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  g_type_ensure(FT_TYPE_CHARACTER_ROW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/app/footing/Footing/character-group.ui");
  gtk_widget_class_bind_template_child(widget_class, FtCharacterGroup, row);
  gtk_widget_class_bind_template_child(widget_class, FtCharacterGroup, remarks);
  gtk_widget_class_bind_template_callback(widget_class, chosen_cb);
  gtk_widget_class_bind_template_callback(widget_class, failed_cb);
}

static void
ft_character_group_init(FtCharacterGroup *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
