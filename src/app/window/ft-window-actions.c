/* The commands for editing, playing and looking. */
#include "ft-fix.h"
#include "ft-save-preset.h"
#include "ft-shortcuts-window.h"
#include "ft-window-private.h"

#include <glib/gi18n.h>

#define ZOOM_STEP 1.25

static void
undo_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_document_undo(FT_WINDOW(self)->document);
}

static void
redo_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_document_redo(FT_WINDOW(self)->document);
}

static void
reset_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  FtDocument *document = FT_WINDOW(self)->document;
  g_autoptr(FtProject) unedited = ft_project_new(ft_document_get_unedited_recipe(document));
  gboolean had_cuts = ft_document_get_project(document)->n_cuts > 0;

  ft_document_edit_project(document, _("Reset All Edits"), unedited, FALSE);
  if (had_cuts)
    ft_messages_toast_with_button(FT_WINDOW(self)->workspace->messages,
                                  _("Removed all cuts and edits"), _("_Undo"), "win.undo");
}

/* Takes a setting's name and its value as the command line would. "add" keeps a list's entries. */
static void
set_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtWindow *self = data;
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(self->document));
  g_autoptr(GError) error = NULL;
  const char *name = NULL, *text = NULL;
  gboolean adds = g_str_equal(g_action_get_name(G_ACTION(action)), "add");

  g_variant_get(parameter, "(&s&s)", &name, &text);
  if (ft_setting_find(name) != NULL &&
      (adds ? ft_recipe_add_from_text : ft_recipe_set_from_text)(&recipe, name, text, &error))
    ft_document_edit(self->document, recipe, FALSE);
  else if (error != NULL)
    ft_messages_show_error(self->workspace->messages, error->message);
}

static void
fix_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_workspace_commit_field(FT_WINDOW(self)->workspace);
  ft_document_fix(FT_WINDOW(self)->document);
}

/* The first, unless the playhead is on one already: then the one after that. */
static int
find_next_run(const GArray *runs, double frame)
{
  for (guint i = 0; i + 1 < runs->len; i++) {
    if (g_array_index(runs, FtRun, i).first == round(frame))
      return g_array_index(runs, FtRun, i + 1).first;
  }
  return g_array_index(runs, FtRun, 0).first;
}

static void
go_to_worst_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtWindow *self = data;
  FtPlayback *playback = self->workspace->playback;
  const FtVerdict *verdict = ft_document_get_verdict(self->document);

  if (verdict == NULL)
    return;

  const GArray *blamed = ft_verdict_get_blamed_frames(verdict);
  int frame = blamed != NULL ? find_next_run(blamed, ft_playback_get_frame(playback))
                             : verdict->worst_frame;

  if (frame < 0)
    return;
  ft_playback_set_playing(playback, FALSE);
  ft_playback_seek_source(playback, ft_clip_frame_to_source(verdict->result->clip, frame));
}

static void
trim_here_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtWindow *self = data;

  ft_document_move_trim(self->document, g_str_equal(g_variant_get_string(parameter, NULL), "end"),
                        ft_playback_get_source_frame(self->workspace->playback), FALSE);
}

static void
play_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtWindow *self = data;

  ft_playback_set_playing(self->workspace->playback,
                          !ft_playback_get_playing(self->workspace->playback));
}

static void
step_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_playback_step(FT_WINDOW(self)->workspace->playback, g_variant_get_int32(parameter));
}

static void
seek_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_playback_seek(FT_WINDOW(self)->workspace->playback, g_variant_get_int32(parameter));
}

static void
seek_end_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtWindow *self = data;

  ft_playback_set_playing(self->workspace->playback, FALSE);
  ft_playback_seek(self->workspace->playback, G_MAXINT);
}

static void
zoom_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_viewport_zoom(FT_WINDOW(self)->viewport, pow(ZOOM_STEP, g_variant_get_int32(parameter)));
}

static void
reset_view_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_viewport_reset_camera(FT_WINDOW(self)->viewport);
}

static void
preset_saved_cb(GtkWindow *self, const char *name, const char *message)
{
  if (name != NULL)
    ft_messages_toast(FT_WINDOW(self)->workspace->messages, message);
  else
    ft_messages_show_error(FT_WINDOW(self)->workspace->messages, message);
}

static void
save_preset_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr(FtPreset) preset =
      ft_preset_new_for_recipe(ft_document_get_recipe(FT_WINDOW(self)->document));

  ft_save_preset_ask(self, preset, preset_saved_cb);
}

static void
choose_export_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_menu_button_popup(FT_WINDOW(self)->export_button);
}

static void
show_shortcuts_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_shortcuts_window_show(self);
}

static const GActionEntry help_entry = {"show-help-overlay", show_shortcuts_cb};

static const GActionEntry conditional_entries[] = {
    {"undo", undo_cb},
    {"redo", redo_cb},
    {"reset", reset_cb},
    {"fix", fix_cb},
};

/* These need only an open file. */
static const GActionEntry entries[] = {
    {"set", set_cb, "(ss)"},
    {"add", set_cb, "(ss)"},
    {"go-to-worst", go_to_worst_cb},
    {"trim-here", trim_here_cb, "s"},
    {"play", play_cb},
    {"step", step_cb, "i"},
    {"seek", seek_cb, "i"},
    {"seek-end", seek_end_cb},
    {"zoom", zoom_cb, "i"},
    {"reset-view", reset_view_cb},
    {"save-preset", save_preset_cb},
    {"choose-export", choose_export_cb},
};

static void
update_actions(FtWindow *self)
{
  static const char *const saving[] = {"save", "save-as", "save-to", "export"};
  FtDocument *document = self->document;
  const FtVerdict *verdict = ft_document_get_verdict(document);
  gboolean has_file = ft_document_get_file(document) != NULL;

  for (size_t i = 0; i < G_N_ELEMENTS(saving); i++)
    ft_workspace_enable_action(self->workspace, saving[i], has_file);
  for (size_t i = 0; i < G_N_ELEMENTS(entries); i++)
    ft_workspace_enable_action(self->workspace, entries[i].name, has_file);
  ft_workspace_enable_action(self->workspace, "undo", ft_document_can_undo(document));
  ft_workspace_enable_action(self->workspace, "redo", ft_document_can_redo(document));
  ft_workspace_enable_action(self->workspace, "reset",
                             ft_document_get_project(document)->n_cuts > 0 ||
                                 !ft_recipe_equal(ft_document_get_project(document)->recipe,
                                                  ft_document_get_unedited_recipe(document)));
  ft_workspace_enable_action(self->workspace, "fix",
                             verdict != NULL && ft_fix_exists(verdict) &&
                                 !ft_document_is_fixing(document));
}

static void
add_property_action(FtWindow *self, const char *name, gpointer object, const char *property)
{
  g_autoptr(GPropertyAction) action = g_property_action_new(name, object, property);

  g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
}

/* Without a skin there is nothing to see through, and the menu leaves it out. */
static void
offer_skeleton(FtWindow *self)
{
  if (ft_document_get_evaluation(self->document)->stage->cover == NULL)
    g_action_map_remove_action(G_ACTION_MAP(self), "show-skeleton");
  else if (g_action_map_lookup_action(G_ACTION_MAP(self), "show-skeleton") == NULL)
    add_property_action(self, "show-skeleton", self->viewport, "show-skeleton");
}

void
ft_window_add_actions(FtWindow *self)
{
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  g_action_map_add_action_entries(G_ACTION_MAP(self), conditional_entries,
                                  G_N_ELEMENTS(conditional_entries), self);
  g_action_map_add_action_entries(G_ACTION_MAP(self), &help_entry, 1, self);
  add_property_action(self, "loop", self->workspace->playback, "looping");
  add_property_action(self, "speed", self->workspace->playback, "speed");
  add_property_action(self, "play-over", self->workspace->playback, "over");
  add_property_action(self, "view", self->viewport, "view");
  add_property_action(self, "show-ghost", self->viewport, "show-ghost");
  add_property_action(self, "show-onion-skin", self->viewport, "show-onion-skin");
  add_property_action(self, "show-flat-rig", self->viewport, "show-flat-rig");
  add_property_action(self, "panel", self->panel, "visible-child-name");
  ft_follow_document(self->document, G_CALLBACK(update_actions), self, "edited", "judged", NULL);
  ft_follow_document(self->document, G_CALLBACK(offer_skeleton), self, "evaluated", NULL);
  update_actions(self);
}
