#include "ft-shortcuts-window.h"

#include <adwaita.h>
#include <glib/gi18n.h>

/* A row without keys starts a group. */
static const struct {
  const char *title;
  const char *keys;
} rows[] = {
    {N_("Files")},
    {N_("Open"), "<Control>o"},
    {N_("Save"), "<Control>s"},
    {N_("Save as"), "<Control><Shift>s"},
    {N_("Export"), "<Control>e"},
    {N_("Convert files"), "<Control>b"},
    {N_("New window"), "<Control>n"},
    {N_("Close window"), "<Control>w"},
    {N_("Quit"), "<Control>q"},

    {N_("Editing")},
    {N_("Undo"), "<Control>z"},
    {N_("Redo"), "<Control><Shift>z"},
    {N_("Reset all edits"), "<Control>r"},
    {N_("Fix floating or sinking"), "<Control>f"},
    {N_("Trim start to the playhead"), "i"},
    {N_("Trim end to the playhead"), "o"},
    {N_("Pages of the side panel"), "<Alt>1...4"},

    {N_("Timeline")},
    {N_("Zoom in or out"), "<Control>plus <Control>minus"},
    {N_("Zoom to the trim"), "z"},
    {N_("Show all"), "<Control>0"},
    {N_("Pan"), "<Control>Page_Up <Control>Page_Down"},
    {N_("Select from or to the playhead"), "bracketleft bracketright"},
    {N_("Previous or next correction"), "Page_Up Page_Down"},
    {N_("Previous or next contact"), "<Shift>Page_Up <Shift>Page_Down"},
    {N_("Move what is selected"), "<Alt>Left <Alt>Right"},
    {N_("Delete what is selected"), "Delete"},
    {N_("Deselect"), "Escape"},

    {N_("Corrections")},
    {N_("Choose a joint"), "j"},
    {N_("Add a key"), "s"},
    {N_("Both sides"), "m"},
    {N_("Plant the left or right foot"), "<Shift>l <Shift>r"},

    {N_("Cuts")},
    {N_("Add a cut"), "c"},
    {N_("Rename the cut"), "F2"},
    {N_("Previous or next cut"), "<Alt>Page_Up <Alt>Page_Down"},
    {N_("Export all"), "<Control><Shift>e"},

    {N_("Playback")},
    {N_("Play or pause"), "space"},
    {N_("Previous or next frame"), "Left Right"},
    {N_("Ten frames back or on"), "<Shift>Left <Shift>Right"},
    {N_("Go to start or end"), "Home End"},
    {N_("Go to the worst frame"), "w"},
    {N_("Repeat playback"), "l"},

    {N_("View")},
    {N_("Orbit, front, side or top view"), "1...4"},
    {N_("Orbit, with any arrow key"), "<Control>Left"},
    {N_("Pan, with any arrow key"), "<Control><Shift>Left"},
    {N_("Zoom in or out"), "plus minus"},
    {N_("Reset view"), "f"},
    {N_("Show the source’s ghost"), "g"},
    {N_("Show onion skin"), "n"},
    {N_("Show a character’s skeleton"), "b"},
};

static GtkWidget *
new_row(const char *title, const char *keys)
{
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, NULL);

  adw_action_row_add_suffix(
      ADW_ACTION_ROW(row),
      g_object_new(GTK_TYPE_SHORTCUT_LABEL, "accelerator", keys, "valign", GTK_ALIGN_CENTER, NULL));
  return row;
}

void
ft_shortcuts_window_show(GtkWindow *parent)
{
  AdwPreferencesWindow *window =
      g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "title", _("Keyboard Shortcuts"), "transient-for",
                   parent, "destroy-with-parent", TRUE, "search-enabled", FALSE, "default-width",
                   560, "default-height", 580, NULL);
  AdwPreferencesPage *page = g_object_new(ADW_TYPE_PREFERENCES_PAGE, NULL);
  AdwPreferencesGroup *group = NULL;

  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
    if (rows[i].keys != NULL) {
      adw_preferences_group_add(group, new_row(_(rows[i].title), rows[i].keys));
    } else {
      group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _(rows[i].title), NULL);
      adw_preferences_page_add(page, group);
    }
  }
  adw_preferences_window_add(window, page);
  gtk_window_present(GTK_WINDOW(window));
}
