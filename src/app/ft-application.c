#include "ft-application.h"

#include "config.h"
#include "ft-desktop.h"
#include "ft-program.h"
#include "ft-queue-host.h"
#include "ft-window.h"

#include <glib/gi18n.h>

struct _FtApplication {
  AdwApplication parent_instance;

  FtQueueHost *queue;
};

G_DEFINE_FINAL_TYPE(FtApplication, ft_application, ADW_TYPE_APPLICATION)

FtApplication *
ft_application_new(void)
{
  return g_object_new(FT_TYPE_APPLICATION, "application-id", APP_ID, "flags",
                      G_APPLICATION_HANDLES_OPEN, NULL);
}

/* Decides what files that were named, chosen or dropped should do. `window` is the one they were
 * given to, or NULL. */
static void
open_files(FtApplication *self, FtWindow *window, GFile **files, int n_files)
{
  if (ft_queue_host_wants(files[0], n_files)) {
    ft_queue_host_add(self->queue, files, n_files);
    return;
  }

  FtWindow *editor = window != NULL ? window : ft_window_get_empty(GTK_APPLICATION(self));

  ft_window_open(editor, files[0], NULL);
  gtk_window_present(GTK_WINDOW(editor));
}

static void
files_given_cb(FtApplication *self, GListModel *files, FtWindow *window)
{
  g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items(files); i++)
    g_ptr_array_add(list, g_list_model_get_item(files, i));
  open_files(self, window, (GFile **)list->pdata, (int)list->len);
}

static char *
describe_files_cb(FtApplication *self, GListModel *files)
{
  g_autoptr(GFile) file = g_list_model_get_item(files, 0);
  g_autofree char *name = ft_file_get_display_name(file);

  return ft_queue_host_wants(file, g_list_model_get_n_items(files))
             ? ft_queue_host_describe_drop(self->queue, files)
             : g_strdup_printf(_("Open “%s”"), name);
}

static void
ft_application_window_added(GtkApplication *application, GtkWindow *window)
{
  GTK_APPLICATION_CLASS(ft_application_parent_class)->window_added(application, window);
  if (!FT_IS_WINDOW(window))
    return;
  g_signal_connect_swapped(window, "files-given", G_CALLBACK(files_given_cb), application);
  g_signal_connect_swapped(window, "describe-files", G_CALLBACK(describe_files_cb), application);
}

static void
new_window_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_present(GTK_WINDOW(ft_window_new(self)));
}

/* Each window gets to ask about its unsaved work. */
static void
quit_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autolist(GtkWindow) windows =
      g_list_copy_deep(gtk_application_get_windows(self), (GCopyFunc)(GCallback)g_object_ref, NULL);

  ft_queue_host_cancel(FT_APPLICATION(self)->queue);
  for (GList *item = windows; item != NULL; item = item->next)
    gtk_window_close(item->data);
}

static GFile *
find_manual(void)
{
  g_autofree char *folder = ft_program_find_folder(HELPDIR, "docs");

  return g_file_new_build_filename(folder, "manual.html", NULL);
}

static void
manual_not_opened_cb(GtkWindow *window)
{
  g_autoptr(GFile) manual = find_manual();
  g_autofree char *path = g_file_get_parse_name(manual);
  GtkWidget *dialog = adw_message_dialog_new(window, _("Could Not Open the Manual"), NULL);

  adw_message_dialog_format_body(ADW_MESSAGE_DIALOG(dialog), _("Open %s in a web browser."), path);
  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
  gtk_window_present(GTK_WINDOW(dialog));
}

static void
help_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr(GFile) manual = find_manual();

  ft_desktop_show(gtk_application_get_active_window(self), manual, manual_not_opened_cb);
}

static void
about_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkWidget *about = g_object_new(
      ADW_TYPE_ABOUT_WINDOW, "transient-for", gtk_application_get_active_window(self),
      "application-name", _("Footing"), "application-icon", APP_ID, "version", PACKAGE_VERSION,
      "developer-name", _("The Footing contributors"), "license-type", GTK_LICENSE_MIT_X11,
      /* Translators: your names, one to a line. */
      "translator-credits", _("translator-credits"), "comments",
      _("Resize, retime and ground BVH motion capture"), NULL);

  adw_about_window_add_legal_section(
      ADW_ABOUT_WINDOW(about), _("Second Life skeleton"), NULL, GTK_LICENSE_CUSTOM,
      _("The skeleton’s figures come from Linden Lab’s Second Life viewer."));
  gtk_window_present(GTK_WINDOW(about));
}

/* GTK 4.8 leaves this handler on a window's surface, which may outlive the window. */
static gboolean
unrealize_hook(GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  gpointer widget = g_value_get_object(values);

  if (GTK_IS_WINDOW(widget))
    g_signal_handlers_disconnect_matched(
        gtk_native_get_surface(widget), G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_DATA,
        g_signal_lookup("compute-size", GDK_TYPE_TOPLEVEL), 0, NULL, NULL, widget);
  return TRUE;
}

/* GTK 4.8 lets a tooltip take a press, and then frees it while it still holds the pointer. */
static gboolean
map_hook(GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  gpointer widget = g_value_get_object(values);

  if (GTK_IS_NATIVE(widget) && g_str_equal(gtk_widget_get_css_name(widget), "tooltip")) {
    cairo_region_t *nowhere = cairo_region_create();

    gdk_surface_set_input_region(gtk_native_get_surface(widget), nowhere);
    cairo_region_destroy(nowhere);
  }
  return TRUE;
}

static void
ft_application_startup(GApplication *application)
{
  static const GActionEntry actions[] = {
      {"new-window", new_window_cb},
      {"help", help_cb},
      {"about", about_cb},
      {"quit", quit_cb},
  };
  static const struct {
    const char *action;
    const char *keys[3];
  } shortcuts[] = {
      {"app.new-window", {"<Control>n"}},
      {"app.quit", {"<Control>q"}},
      {"window.close", {"<Control>w"}},
      {"win.open", {"<Control>o"}},
      {"win.save", {"<Control>s"}},
      {"win.save-as", {"<Control><Shift>s"}},
      {"win.undo", {"<Control>z"}},
      {"win.redo", {"<Control><Shift>z", "<Control>y"}},
      {"win.reset", {"<Control>r"}},
      {"win.fix", {"<Control>f"}},
      {"app.convert-files", {"<Control>b"}},
      {"win.choose-export", {"<Control>e"}},
      {"win.export-all", {"<Control><Shift>e"}},
      {"app.help", {"F1"}},
      {"win.show-help-overlay", {"<Control>question"}},
      {"win.panel::edit", {"<Alt>1"}},
      {"win.panel::clean-up", {"<Alt>2"}},
      {"win.panel::source", {"<Alt>3"}},
      {"win.panel::second-life", {"<Alt>4"}},
  };

  G_APPLICATION_CLASS(ft_application_parent_class)->startup(application);
  gtk_window_set_default_icon_name(APP_ID);
  /* The class is what registers the signal. */
  g_type_class_unref(g_type_class_ref(GTK_TYPE_WINDOW));
  g_signal_add_emission_hook(g_signal_lookup("unrealize", GTK_TYPE_WIDGET), 0, unrealize_hook, NULL,
                             NULL);
  g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, map_hook, NULL, NULL);
  FT_APPLICATION(application)->queue = ft_queue_host_new(GTK_APPLICATION(application));
  g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                  application);
  for (size_t i = 0; i < G_N_ELEMENTS(shortcuts); i++)
    gtk_application_set_accels_for_action(GTK_APPLICATION(application), shortcuts[i].action,
                                          shortcuts[i].keys);
}

static void
ft_application_shutdown(GApplication *application)
{
  g_clear_pointer(&FT_APPLICATION(application)->queue, ft_queue_host_free);
  G_APPLICATION_CLASS(ft_application_parent_class)->shutdown(application);
}

static void
ft_application_activate(GApplication *application)
{
  gtk_window_present(GTK_WINDOW(ft_window_get_empty(GTK_APPLICATION(application))));
}

static void
ft_application_open(GApplication *application, GFile **files, int n_files, const char *hint)
{
  open_files(FT_APPLICATION(application), NULL, files, n_files);
}

static int
ft_application_handle_local_options(GApplication *application, GVariantDict *options)
{
  if (g_variant_dict_contains(options, "version")) {
    g_print("footing %s\n", PACKAGE_VERSION);
    return 0;
  }
  /* Activation goes on as usual, and presents this window or puts the named file in it. */
  if (g_variant_dict_contains(options, "new-window") &&
      g_application_register(application, NULL, NULL))
    g_action_group_activate_action(G_ACTION_GROUP(application), "new-window", NULL);
  return -1;
}

static void
ft_application_class_init(FtApplicationClass *class)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS(class);

  application_class->startup = ft_application_startup;
  application_class->shutdown = ft_application_shutdown;
  application_class->activate = ft_application_activate;
  application_class->open = ft_application_open;
  application_class->handle_local_options = ft_application_handle_local_options;
  GTK_APPLICATION_CLASS(class)->window_added = ft_application_window_added;
}

static void
ft_application_init(FtApplication *self)
{
  g_application_set_option_context_parameter_string(G_APPLICATION(self), _("[FILE|FOLDER…]"));
  g_application_add_main_option(G_APPLICATION(self), "new-window", 0, 0, G_OPTION_ARG_NONE,
                                _("Open a new window"), NULL);
  g_application_add_main_option(G_APPLICATION(self), "version", 0, 0, G_OPTION_ARG_NONE,
                                _("Show the version"), NULL);
}
