/* Not application shortcuts, which would take these keys away from fields and sliders. */
#include "ft-slider-row.h"
#include "ft-window-private.h"

static const struct {
  const char *keys;
  const char *action;
} keys[] = {
    {"space|k", "play"},
    {"Left|comma", "step(-1)"},
    {"Right|period", "step(1)"},
    {"<Shift>Left", "step(-10)"},
    {"<Shift>Right", "step(10)"},
    {"Home", "seek(0)"},
    {"End", "seek-end"},
    {"l", "loop"},
    {"w", "go-to-worst"},

    {"1", "view::orbit"},
    {"2", "view::front"},
    {"3", "view::side"},
    {"4", "view::top"},
    {"f", "reset-view"},
    {"plus|equal", "zoom(1)"},
    {"minus", "zoom(-1)"},
    {"g", "show-ghost"},
    {"n", "show-onion-skin"},
    {"b", "show-skeleton"},

    {"<Control>plus|<Control>equal", "zoom-time(1)"},
    {"<Control>minus", "zoom-time(-1)"},
    {"<Control>0", "zoom-time-to::all"},
    {"z", "zoom-time-to::trim"},
    {"<Control>Page_Up", "pan-time(-1)"},
    {"<Control>Page_Down", "pan-time(1)"},
    {"i", "trim-here::start"},
    {"o", "trim-here::end"},
    {"bracketleft|<Shift>i", "select-here::start"},
    {"bracketright|<Shift>o", "select-here::end"},
    {"Page_Up", "pick-correction(-1)"},
    {"Page_Down", "pick-correction(1)"},
    {"<Shift>Page_Up", "pick-contact(-1)"},
    {"<Shift>Page_Down", "pick-contact(1)"},
    {"<Alt>Left", "nudge(-1)"},
    {"<Alt>Right", "nudge(1)"},
    {"Delete|BackSpace", "delete"},
    {"Escape", "deselect"},

    {"j", "choose-joint"},
    {"s", "add-key"},
    {"m", "both-sides"},
    {"<Shift>l", "plant::left"},
    {"<Shift>r", "plant::right"},
    {"c", "add-cut"},
    {"F2", "rename-cut"},
    {"<Alt>Page_Up", "next-cut(-1)"},
    {"<Alt>Page_Down", "next-cut(1)"},
};

static gboolean
key_cb(GtkWidget *editor, GVariant *arguments, gpointer detailed_name)
{
  GtkRoot *window = gtk_widget_get_root(editor);
  GtkWidget *focus = gtk_root_get_focus(window);
  g_autofree char *name = NULL;
  g_autoptr(GVariant) target = NULL;

  /* Menus have their own keys, and the space bar presses a button that has the focus. */
  if (focus != NULL && (gtk_widget_get_native(focus) != GTK_NATIVE(window) ||
                        (g_str_equal(detailed_name, "play") &&
                         gtk_widget_has_visible_focus(focus) && !FT_IS_SLIDER_ROW(focus) &&
                         gtk_widget_class_get_activate_signal(GTK_WIDGET_GET_CLASS(focus)) != 0)))
    return FALSE;
  g_action_parse_detailed_name(detailed_name, &name, &target, NULL);
  if (g_action_group_has_action(G_ACTION_GROUP(window), name))
    g_action_group_activate_action(G_ACTION_GROUP(window), name, target);
  return TRUE;
}

/* A row has the focus after its value is entered, and its list would take Home, End and space. */
static gboolean
early_key_cb(GtkWidget *editor, GVariant *arguments, gpointer detailed_name)
{
  return FT_IS_SLIDER_ROW(gtk_root_get_focus(gtk_widget_get_root(editor))) &&
         key_cb(editor, arguments, detailed_name);
}

static void
add_controller(FtWindow *self, GtkPropagationPhase phase, GtkShortcutFunc callback)
{
  GtkEventController *controller = gtk_shortcut_controller_new();

  gtk_event_controller_set_propagation_phase(controller, phase);
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(controller),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys[i].keys),
                         gtk_callback_action_new(callback, (gpointer)keys[i].action, NULL)));
  gtk_widget_add_controller(adw_application_window_get_content(ADW_APPLICATION_WINDOW(self)),
                            controller);
}

void
ft_window_add_keys(FtWindow *self)
{
  add_controller(self, GTK_PHASE_CAPTURE, early_key_cb);
  add_controller(self, GTK_PHASE_BUBBLE, key_cb);
}
