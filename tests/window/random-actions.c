/* The editor under a seeded stream of actions, faster than any person and in no sensible order.
 *
 *   random-actions SEED N_STEPS
 *
 * It runs in a folder that holds "originals" and "clips", and changes the latter. The seed fixes
 * the choices but not the workers' timing. It prints each step, and aborts on a fault. */
#include "ft-application.h"
#include "ft-document-couple.h"
#include "ft-map-window.h"
#include "ft-queue-window.h"
#include "ft-window.h"
#include "random-choices.h"

#include <glib/gstdio.h>
#include <stdlib.h>

static GtkApplication *application;
static GRand *dice;
static guint ticker;
static int n_steps_left;
static GtkWindow *awaited; /* Weak. Nothing is done until its document has caught up. */

static guint
roll(guint n)
{
  return g_rand_int_range(dice, 0, (int)n);
}

#define PICK(array) ((array)[roll(G_N_ELEMENTS(array))])

static gpointer
pick_from(GPtrArray *items)
{
  return items->len > 0 ? items->pdata[roll(items->len)] : NULL;
}

static GtkWindow *
pick_window(GType type)
{
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  g_autoptr(GPtrArray) found = g_ptr_array_new();

  for (const GList *item = windows; item != NULL; item = item->next) {
    if (G_TYPE_CHECK_INSTANCE_TYPE(item->data, type) && gtk_widget_get_visible(item->data))
      g_ptr_array_add(found, item->data);
  }
  return pick_from(found);
}

static void
activate(gpointer group, const char *detailed_name)
{
  g_autofree char *name = NULL;
  g_autoptr(GVariant) target = NULL;

  g_print("%s\n", detailed_name);
  if (!g_action_parse_detailed_name(detailed_name, &name, &target, NULL) ||
      !g_action_group_has_action(group, name))
    g_error("there is no such action");
  if (g_action_group_get_action_enabled(group, name))
    g_action_group_activate_action(group, name, target);
}

static void
run_command(GtkWindow *editor)
{
  activate(editor, PICK(commands));
}

static void
change_setting(GtkWindow *editor)
{
  g_autofree char *action = g_strdup_printf("set((%s))", PICK(settings));

  activate(editor, action);
}

static void
use_file(GtkWindow *editor)
{
  static const char *const verbs[] = {"open-file", "open-file", "save-to",
                                      "save-to",   "join-file", "partner-file"};
  const char *verb = PICK(verbs);
  g_autofree char *action = g_strdup_printf("%s('clips/%s')", verb, PICK(names));

  activate(editor, action);
}

static void
change_disk(GtkWindow *editor)
{
  GFile *open = ft_document_get_file(ft_window_get_document(FT_WINDOW(editor)));
  g_autofree char *from = g_build_filename("originals", names[roll(N_ORIGINALS)], NULL);
  g_autofree char *to = open != NULL && g_file_is_native(open) && roll(2)
                            ? g_file_get_path(open)
                            : g_build_filename("clips", names[roll(N_ORIGINALS)], NULL);
  g_autofree char *bytes = NULL;
  gsize size = 0;

  g_print("%s over %s\n", from, to);
  if (roll(6) == 0)
    g_remove(to);
  else if (g_file_get_contents(from, &bytes, &size, NULL))
    g_file_set_contents_full(to, bytes, (gssize)(roll(5) ? size : roll(size)),
                             roll(2) ? G_FILE_SET_CONTENTS_CONSISTENT : 0, 0644, NULL);
}

static gboolean
is_control(GtkWidget *widget)
{
  /* That one would start a file manager. */
  if (GTK_IS_BUTTON(widget))
    return g_strcmp0(gtk_actionable_get_action_name(GTK_ACTIONABLE(widget)), "win.open-output");
  return GTK_IS_SWITCH(widget) || GTK_IS_RANGE(widget) || GTK_IS_TEXT(widget) ||
         GTK_IS_LIST_VIEW(widget) || GTK_IS_DROP_DOWN(widget) || ADW_IS_COMBO_ROW(widget);
}

static void
list_controls(GtkWidget *widget, GPtrArray *controls)
{
  if (!gtk_widget_get_mapped(widget) || !gtk_widget_is_sensitive(widget) ||
      GTK_IS_WINDOW_CONTROLS(widget) || GTK_IS_POPOVER(widget) || GTK_IS_MENU_BUTTON(widget))
    return;
  if (is_control(widget))
    g_ptr_array_add(controls, widget);
  /* GTK 4.8 complains of a list that pops up from a row which is scrolled off the screen. */
  if (GTK_IS_DROP_DOWN(widget))
    return;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
       child = gtk_widget_get_next_sibling(child))
    list_controls(child, controls);
}

static void
choose_item(gpointer control)
{
  g_autoptr(GListModel) model = NULL;

  g_object_get(control, "model", &model, NULL);

  guint n_items = model != NULL ? g_list_model_get_n_items(model) : 0;

  if (n_items > 0 && GTK_IS_LIST_VIEW(control))
    g_signal_emit_by_name(control, "activate", roll(n_items));
  else if (n_items > 0)
    g_object_set(control, "selected", roll(n_items), NULL);
}

static void
use_control(GtkWindow *window)
{
  g_autoptr(GPtrArray) controls = g_ptr_array_new();

  list_controls(GTK_WIDGET(window), controls);
  if (controls->len == 0)
    return;

  g_autoptr(GObject) held = g_object_ref(pick_from(controls));
  gpointer control = held;

  g_print("%s in %s\n", G_OBJECT_TYPE_NAME(control), G_OBJECT_TYPE_NAME(window));
  if (GTK_IS_BUTTON(control)) {
    g_signal_emit_by_name(control, "clicked");
  } else if (GTK_IS_SWITCH(control)) {
    gtk_switch_set_active(control, !gtk_switch_get_active(control));
  } else if (GTK_IS_RANGE(control)) {
    g_signal_emit_by_name(control, "move-slider", GTK_SCROLL_STEP_BACKWARD + roll(4));
  } else if (GTK_IS_TEXT(control)) {
    gtk_widget_grab_focus(control);
    gtk_editable_set_text(control, PICK(typings));
  } else {
    choose_item(control);
  }
}

static void
use_queue(GtkWindow *editor)
{
  GtkWindow *queue = pick_window(FT_TYPE_QUEUE_WINDOW);
  g_autoptr(GFile) folder = g_file_new_for_path("clips");

  g_print("queue\n");
  if (queue == NULL || roll(8) == 0)
    g_application_open(G_APPLICATION(application), &folder, 1, "");
  else if (roll(2))
    activate(queue, PICK(queue_commands));
  else
    use_control(queue);
}

static void
open_or_close(GtkWindow *editor)
{
  g_print("close\n");
  if (roll(6) == 0)
    activate(application, "quit");
  else if (roll(3) == 0 && g_list_length(gtk_application_get_windows(application)) < 4)
    activate(application, "new-window");
  else
    gtk_window_close(roll(2) ? editor : pick_window(GTK_TYPE_WINDOW));
}

static void
await(GtkWindow *editor)
{
  g_print("wait\n");
  g_set_weak_pointer(&awaited, editor);
}

static gboolean
has_caught_up(FtDocument *document)
{
  const FtVerdict *verdict = ft_document_get_verdict(document);

  return ft_document_get_file(document) == NULL || ft_document_get_problem(document) != NULL ||
         (verdict != NULL && verdict->result == ft_document_get_evaluation(document)->shown &&
          ft_recipe_equal(ft_document_get_lead(document)->result->recipe,
                          ft_document_get_project(document)->recipe));
}

/* A chooser is only ever cancelled, so that nothing is written outside the folder. */
static gboolean
answer_dialog(const char *answer)
{
  GtkWindow *chooser = pick_window(GTK_TYPE_DIALOG);
  GtkWindow *question = pick_window(ADW_TYPE_MESSAGE_DIALOG);

  if (chooser != NULL) {
    gtk_window_close(chooser);
  } else if (question != NULL) {
    g_print("answer %s\n", answer);
    if (adw_message_dialog_has_response(ADW_MESSAGE_DIALOG(question), answer) &&
        adw_message_dialog_get_response_enabled(ADW_MESSAGE_DIALOG(question), answer))
      adw_message_dialog_set_close_response(ADW_MESSAGE_DIALOG(question), answer);
    gtk_window_close(question);
  }
  return chooser != NULL || question != NULL;
}

static void
take_step(void)
{
  static void (*const steps[])(GtkWindow *) = {
      run_command, run_command, run_command, change_setting, change_setting, change_setting,
      use_control, use_control, use_control, use_file,       use_file,       change_disk,
      use_queue,   use_queue,   await,       open_or_close};
  static const char *const answers[] = {"cancel", "discard", "discard", "save",
                                        "show",   "write",   "yes"};
  GtkWindow *editor = pick_window(FT_TYPE_WINDOW);
  GtkWindow *map = pick_window(FT_TYPE_MAP_WINDOW);

  /* Actions still arrive over the bus while a dialog is up. */
  if (roll(3) != 0 && answer_dialog(PICK(answers)))
    return;
  if (editor == NULL)
    activate(application, "new-window");
  else if (map != NULL && roll(2))
    use_control(map);
  else if (ft_window_is_empty(FT_WINDOW(editor)) && roll(2))
    use_file(editor);
  else
    PICK(steps)(editor);
}

static void
take_turn(void)
{
  if (awaited != NULL && !has_caught_up(ft_window_get_document(FT_WINDOW(awaited))))
    return;
  g_clear_weak_pointer(&awaited);
  if (n_steps_left == 0) {
    if (!answer_dialog("discard"))
      activate(application, "quit");
    return;
  }
  /* Steps in one burst meet each other's work still in flight. */
  for (guint burst = 1 + roll(4); burst > 0 && n_steps_left > 0 && awaited == NULL; burst--) {
    take_step();
    if (--n_steps_left == 0)
      g_application_release(G_APPLICATION(application));
  }
}

/* The pause counts from the end of a turn, so that drawing gets its own. */
static void
tick_cb(gpointer data)
{
  take_turn();
  ticker = g_timeout_add_once(10, tick_cb, NULL);
}

static void
started_cb(GApplication *self)
{
  g_application_hold(self);
  ticker = g_timeout_add_once(10, tick_cb, NULL);
}

static void
stopped_cb(GApplication *self)
{
  g_source_remove(ticker);
}

int
main(int argc, char **argv)
{
  if (argc != 3 || !g_file_test("originals", G_FILE_TEST_IS_DIR))
    return EXIT_FAILURE;
  g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
  dice = g_rand_new_with_seed(g_ascii_strtoull(argv[1], NULL, 10));
  n_steps_left = (int)g_ascii_strtoll(argv[2], NULL, 10);
  application = GTK_APPLICATION(ft_application_new());
  g_signal_connect(application, "startup", G_CALLBACK(started_cb), NULL);
  g_signal_connect(application, "shutdown", G_CALLBACK(stopped_cb), NULL);

  int status = g_application_run(G_APPLICATION(application), 1, argv);

  g_print("%d steps left\n", n_steps_left);
  return status;
}
