/* Saving and exporting. */
#include "ft-asset.h"
#include "ft-document-couple.h"
#include "ft-explain.h"
#include "ft-named-size.h"
#include "ft-portal.h"
#include "ft-preset.h"
#include "ft-project-file.h"
#include "ft-window-private.h"

#include <glib/gi18n.h>

/* The banner must leave room for the picture. */
#define MAX_WARNINGS 6

typedef struct {
  FtWindow *window;
  GFile *file;
  gboolean is_export;
  char *news;
  gboolean is_of_several; /* Then each warning starts with a name. */
  FtWarnings *accepted;
} Save;

/* Returns whether there was anything to warn of. */
static gboolean
report_saved(const Save *save, const FtWarnings *warnings)
{
  FtMessages *messages = save->window->workspace->messages;
  g_autoptr(GString) text = g_string_new(save->news);
  int n_warnings = 0;

  for (guint i = 0; i < warnings->len; i++) {
    const char *message = warnings->at[i].message;
    g_autofree char *sentence = save->is_of_several ? g_strdup(message) : ft_make_sentence(message);

    /* The header bar says which take it is. */
    if (g_str_equal(warnings->at[i].code, "takes-left-out") ||
        (save->accepted != NULL && ft_warnings_have(save->accepted, warnings->at[i].code)))
      continue;
    if (++n_warnings <= MAX_WARNINGS)
      g_string_append_printf(text, "\n%s", sentence);
  }

  int n_more = n_warnings - MAX_WARNINGS;
  gboolean warns = n_warnings > 0;

  if (n_more > 0)
    g_string_append_printf(g_string_append_c(text, '\n'),
                           ngettext("And %d more warning", "And %d more warnings", n_more), n_more);
  /* A toast would be gone before a warning was read. */
  ft_messages_show_warning(messages, warns ? text->str : NULL);
  if (!warns)
    ft_messages_toast(messages, text->str);
  if (save->is_export)
    return warns;
  ft_remember_recent_file(save->file);
  if (ft_document_get_disk_state(save->window->document) == FT_DISK_MISSING &&
      !ft_file_is_project(save->file))
    gtk_widget_set_visible(save->window->disk_bar, FALSE);
  return warns;
}

/* The window outlives every save, since leaving waits for them. */
void
ft_window_saved_cb(GObject *document, GAsyncResult *result, gpointer data)
{
  g_autofree Save *save = data;
  G_GNUC_UNUSED g_autoptr(GFile) file = save->file;
  G_GNUC_UNUSED g_autofree char *news = save->news;
  G_GNUC_UNUSED g_autoptr(FtWarnings) accepted = save->accepted;
  FtWindow *self = save->window;
  g_autoptr(GError) error = NULL;
  g_autoptr(FtWarnings) warnings = ft_document_save_finish(self->document, result, &error);

  self->n_saving--;
  ft_window_update_page(self);
  if (warnings != NULL) {
    /* Leaving now would take a warning away unread, and an export leaves the work unsaved. */
    self->is_leaving &= !report_saved(save, warnings) && !save->is_export;
  } else {
    g_autofree char *message = g_strdup_printf(_("Could not save %s"), error->message);

    ft_messages_show_error(self->workspace->messages, message);
    self->is_leaving = FALSE;
  }
  if (self->is_leaving)
    ft_window_leave_document(self);
}

gpointer
ft_window_begin_save(FtWindow *self, GFile *file, gboolean is_export, const char *news)
{
  g_autofree char *name = ft_file_get_display_name(file);
  gboolean is_couple = ft_document_get_lead(self->document)->partner != NULL;
  Save save = {self, g_object_ref(file), is_export,
               news != NULL ? g_strdup(news)
                            : g_strdup_printf(!is_export  ? _("Saved “%s”")
                                              : is_couple ? _("Exported “%s” and its partner")
                                                          : _("Exported “%s”"),
                                              name),
               news != NULL};

  ft_workspace_commit_field(self->workspace);
  self->n_saving++;
  ft_window_update_page(self);
  return g_memdup2(&save, sizeof save);
}

/* Only the destination's format and the source's own count as saving, and the destination follows.
 * Neither saves a project. `accepted` may be NULL. */
static void
save_to(FtWindow *self, GFile *file, const FtFormat *format, gboolean is_export,
        FtWarnings *accepted)
{
  const FtFormat *own = ft_document_get_lead(self->document)->result->destination.usual_format;
  Save *save =
      ft_window_begin_save(self, file,
                           is_export || ft_document_is_project(self->document) ||
                               (format != own && format != ft_document_get_format(self->document)),
                           NULL);
  g_autofree char *view = NULL;

  g_object_get(self->viewport, "view", &view, NULL);
  save->accepted = accepted != NULL ? ft_warnings_ref(accepted) : NULL;
  if (!save->is_export && format != ft_document_get_format(self->document))
    ft_document_set_format(self->document, format);
  ft_document_save_async(self->document, file, format,
                         g_str_equal(view, "side") ? FT_RIG2D_SIDE : FT_RIG2D_FRONT,
                         save->is_export, ft_window_saved_cb, save);
}

static const FtFormat *
find_format(GFile *file, const FtFormat *otherwise)
{
  g_autofree char *uri = g_file_get_uri(file);
  const FtFormat *format = ft_format_for_path(uri);

  return format != NULL ? format : otherwise;
}

GFile *
ft_window_add_ending(FtWindow *self, GFile *file, const char *ending)
{
  g_autofree char *uri = g_file_get_uri(file);
  g_autofree char *lower = g_ascii_strdown(uri, -1);
  g_autofree char *ended_uri = g_strconcat(uri, ending, NULL);
  g_autoptr(GFile) ended = g_file_new_for_uri(ended_uri);

  if (g_str_has_suffix(lower, ending) || ft_portal_lends_alone(file))
    return g_object_ref(file);
  if (!g_file_query_exists(ended, NULL))
    return g_steal_pointer(&ended);

  /* The chooser did not ask about replacing this one. */
  g_autofree char *name = ft_file_get_display_name(ended);
  g_autofree char *message = g_strdup_printf(
      _("Nothing was saved: “%s” exists already. Choose it by its full name to replace it."), name);

  ft_messages_show_error(self->workspace->messages, message);
  return NULL;
}

/* Any format's ending will do. */
static GFile *
complete_name(FtWindow *self, GFile *file, const FtFormat *format)
{
  return find_format(file, NULL) != NULL ? g_object_ref(file)
                                         : ft_window_add_ending(self, file, format->ending);
}

static void
name_chosen_cb(FtWindow *self, int response, GtkFileChooser *chooser)
{
  g_autoptr(GFile) chosen =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
  const FtFormat *reviewed = self->save.format;

  if (chosen != NULL && ft_file_is_project(chosen)) {
    ft_window_save_project_to(self, chosen);
    return;
  }

  g_clear_object(&self->save.file);
  self->save.file = chosen != NULL ? complete_name(self, chosen, reviewed) : NULL;
  if (self->save.file == NULL) {
    self->is_leaving = FALSE;
    return;
  }
  /* The name's ending has the last word. */
  self->save.format = find_format(self->save.file, reviewed);
  if (self->save.format != reviewed || self->save.accepted == NULL)
    ft_window_review(self);
  else
    ft_window_go_on_saving(self);
}

/* "hero.glb", or "hero_Walk.glb" where that is one take of several. */
static char *
name_source(FtWindow *self)
{
  const char *name = ft_document_get_name(self->document), *dot = strrchr(name, '.');
  const FtClip *source = ft_document_get_evaluation(self->document)->result->source;
  const FtAsset *asset = ft_asset_of(source);

  if (asset == NULL || asset->takes->len < 2 || dot == NULL)
    return g_strdup(name);

  g_autofree char *take = ft_asset_spell_take(asset, ft_clip_get_info(source)->take);

  return g_strdup_printf("%.*s_%s%s", (int)(dot - name), name,
                         g_strdelimit(take, "/\\|:*?\"<>", '_'), dot);
}

static void
ask_for_name(FtWindow *self)
{
  const FtFormat *format = self->save.format;
  gboolean is_export = self->save.is_export;
  GtkFileChooser *chooser = ft_workspace_new_chooser(
      self->workspace, is_export ? _("Export") : _("Save As"), GTK_FILE_CHOOSER_ACTION_SAVE,
      is_export ? FT_PLACE_EXPORTS : FT_PLACE_CLIPS, G_CALLBACK(name_chosen_cb), self);
  g_autofree char *source = name_source(self);
  const FtProject *project = ft_document_get_project(self->document);
  g_autofree char *name =
      project->current != FT_WHOLE_TAKE
          ? g_strconcat(project->cuts[project->current].name, format->ending, NULL)
          : ft_preset_suggest_name(source, ft_document_get_recipe(self->document),
                                   ft_document_get_saved_size(self->document), format);

  ft_chooser_offer_ending(chooser, _(format->title), format->ending + 1);
  gtk_file_chooser_set_current_name(chooser, name);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void
ft_window_go_on_saving(FtWindow *self)
{
  if (self->save.file == NULL)
    ask_for_name(self);
  else
    save_to(self, self->save.file, self->save.format, self->save.is_export, self->save.accepted);
}

/* Findings come first, and the name after them. */
static void
start_new_file(FtWindow *self, const FtFormat *format, gboolean is_export)
{
  if (self->question != NULL)
    return;
  ft_workspace_commit_field(self->workspace);
  ft_document_choose_partner(self->document, FALSE);
  self->save.format = format;
  self->save.is_export = is_export;
  g_clear_object(&self->save.file);
  ft_window_review(self);
}

static void
save_as_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtWindow *self = data;

  if (ft_document_is_project(self->document))
    ft_window_ask_for_project_name(self);
  else
    start_new_file(self, ft_document_get_format(self->document), FALSE);
}

GFile *
ft_window_get_save_target(FtWindow *self)
{
  GFile *file = ft_document_get_saved_file(self->document);

  if (file == NULL)
    return NULL;
  if (ft_document_is_project(self->document))
    return ft_file_is_project(file) ? file : NULL;
  if (ft_document_saved_other_motion(self->document))
    return NULL;

  const FtFormat *format = ft_document_get_format(self->document);
  g_autofree char *name = g_file_get_basename(file);
  /* A file called sit_petite-0.30.bvh must not quietly become another size. */
  gboolean is_misnamed = ft_name_belies_size(name, ft_document_get_saved_size(self->document)) &&
                         !g_file_equal(file, ft_document_get_file(self->document));

  return find_format(file, format) == format && !is_misnamed ? file : NULL;
}

void
ft_window_save(FtWindow *self)
{
  ft_workspace_commit_field(self->workspace);

  GFile *file = ft_window_get_save_target(self);

  if (file == NULL || ft_document_saved_file_has_changed(self->document))
    save_as_cb(NULL, NULL, self);
  else if (ft_file_is_project(file))
    ft_window_save_project_to(self, file);
  else
    save_to(self, file, ft_document_get_format(self->document), FALSE, NULL);
}

static void
save_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_window_save(self);
}

/* For scripts, so it asks nothing, and warns afterwards. */
static void
save_to_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtWindow *self = data;
  g_autoptr(GFile) given = g_file_new_for_commandline_arg(g_variant_get_string(parameter, NULL));

  if (ft_file_is_project(given)) {
    ft_window_save_project_to(self, given);
    return;
  }

  const FtFormat *format = find_format(given, ft_document_get_format(self->document));
  g_autoptr(GFile) file = complete_name(self, given, format);

  if (file != NULL)
    save_to(self, file, format, FALSE, NULL);
}

static void
export_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const FtFormat *format = ft_format_find(g_variant_get_string(parameter, NULL));

  if (format != NULL)
    start_new_file(self, format, TRUE);
}

void
ft_window_add_save_actions(FtWindow *self)
{
  static const GActionEntry entries[] = {
      {"save", save_cb},
      {"save-as", save_as_cb},
      {"save-to", save_to_cb, "s"},
      {"export", export_cb, "s"},
  };

  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  for (const FtFormat *format = ft_formats; format->name != NULL; format++) {
    g_autofree char *label = g_strdup_printf(_("%s (%s)…"), _(format->title), format->ending);
    g_autofree char *action = g_strconcat("win.export::", format->name, NULL);

    g_menu_append(self->export_menu, label, action);
  }
}
