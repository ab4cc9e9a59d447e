/* Keeping this window's unsaved edits, and offering back those that a crash left. */
#include "ft-explain.h"
#include "ft-recipe-text.h"
#include "ft-window-private.h"

#include <glib/gi18n.h>

enum { RESPONSE_RESTORE, RESPONSE_DISCARD };

static char *
describe(const FtOffer *offer)
{
  if (offer->unsaved == NULL)
    return g_strdup(_("Some unsaved edits cannot be restored"));

  g_autofree char *name = ft_file_get_display_name(offer->unsaved->source);

  if (offer->found.size < 0)
    return g_strdup_printf(_("“%s” had unsaved edits, but the file has been moved or deleted"),
                           name);
  if (!ft_stamp_equal(offer->found, offer->unsaved->stamp))
    return g_strdup_printf(_("“%s” had unsaved edits, but the file has changed since"), name);

  g_autofree char *project =
      offer->unsaved->home != NULL ? ft_file_get_display_name(offer->unsaved->home) : NULL;

  return g_strdup_printf(_("“%s” had unsaved edits when Footing last stopped"),
                         project != NULL ? project : name);
}

static char *
describe_edits(const FtProject *project)
{
  g_autofree char *edits = ft_recipe_describe(project->recipe);
  g_autofree char *cuts =
      g_strdup_printf(ngettext("%d cut", "%d cuts", project->n_cuts), project->n_cuts);

  return project->n_cuts == 0 ? g_steal_pointer(&edits)
                              : g_strjoin(" · ", cuts, *edits != '\0' ? edits : NULL, NULL);
}

/* People often start again by opening the same file, and its window is then the one to use. */
static FtWindow *
choose_window(FtWindow *self, GFile *file)
{
  GFile *own = ft_document_get_file(self->document);

  if (ft_window_is_empty(self) ||
      (own != NULL && g_file_equal(own, file) && self->loading == NULL &&
       !ft_document_is_modified(self->document)))
    return self;
  return ft_window_get_empty(gtk_window_get_application(GTK_WINDOW(self)));
}

static void
restore(FtWindow *self, FtOffer *offer, GFile *file)
{
  FtWindow *window = choose_window(self, file);

  ft_window_load(window, file, NULL);
  window->restoring = g_object_ref(offer);
  gtk_window_present(GTK_WINDOW(window));
}

void
ft_window_restore_edits(FtWindow *self, FtOffer *offer)
{
  if (!ft_offer_withdraw(offer))
    return;
  ft_document_restore(self->document, offer->unsaved->project, offer->unsaved->home);
  ft_window_fit_trim(self);
  ft_keeper_adopt(self->keeper, offer->recovery);
}

static void
located_cb(FtWindow *self, int response, GtkFileChooser *chooser)
{
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;

  if (file != NULL)
    restore(self, g_object_get_data(G_OBJECT(chooser), "offer"), file);
}

static void
locate(FtWindow *self, FtOffer *offer)
{
  GtkFileChooser *chooser =
      ft_workspace_new_chooser(self->workspace, _("Open a Clip"), GTK_FILE_CHOOSER_ACTION_OPEN,
                               FT_PLACE_CLIPS, G_CALLBACK(located_cb), self);

  ft_chooser_offer_clips(chooser);
  g_object_set_data_full(G_OBJECT(chooser), "offer", g_object_ref(offer), g_object_unref);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

/* Closing the bar only puts the offer off until the next start. */
static void
answered_cb(GtkWidget *bar, int response, FtOffer *offer)
{
  FtWindow *self = FT_WINDOW(gtk_widget_get_root(bar));

  if (response == RESPONSE_DISCARD)
    ft_recovery_discard(offer->recovery);
  if (response != RESPONSE_RESTORE)
    ft_offer_withdraw(offer);
  else if (g_file_query_exists(offer->unsaved->source, NULL))
    restore(self, offer, offer->unsaved->source);
  else
    locate(self, offer);
}

static GtkWidget *
new_row(gpointer item, gpointer data)
{
  FtOffer *offer = item;
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/app/footing/Footing/offer.ui");
  GtkInfoBar *bar = GTK_INFO_BAR(gtk_builder_get_object(builder, "bar"));
  g_autofree char *headline = describe(offer);
  g_autofree char *details = offer->unsaved != NULL ? describe_edits(offer->unsaved->project)
                                                    : g_utf8_make_valid(offer->error->message, -1);

  g_object_set(gtk_builder_get_object(builder, "headline"), "label", headline, NULL);
  g_object_set(gtk_builder_get_object(builder, "details"), "label", details, NULL);
  ft_info_bar_name_close_button(GTK_WIDGET(bar));
  gtk_info_bar_add_button(bar, _("_Discard"), RESPONSE_DISCARD);
  if (offer->unsaved != NULL)
    gtk_info_bar_add_button(bar, offer->found.size < 0 ? _("_Locate…") : _("_Restore"),
                            RESPONSE_RESTORE);
  g_signal_connect_object(bar, "response", G_CALLBACK(answered_cb), offer, 0);
  return g_object_ref(GTK_WIDGET(gtk_builder_get_object(builder, "row")));
}

static void
show_offers(FtWindow *self)
{
  gtk_widget_set_visible(
      gtk_widget_get_ancestor(GTK_WIDGET(self->offers), GTK_TYPE_SCROLLED_WINDOW),
      g_list_model_get_n_items(ft_offer_get_all()) > 0);
}

static void
keeper_failed_cb(gpointer self, const GError *error)
{
  g_autofree char *message =
      g_strdup_printf(_("Unsaved edits would not survive a crash: %s"), error->message);

  ft_messages_show_warning(FT_WINDOW(self)->workspace->messages, message);
}

void
ft_window_set_up_recovery(FtWindow *self)
{
  self->keeper = ft_keeper_new(self->document, keeper_failed_cb, self);
  gtk_list_box_bind_model(self->offers, ft_offer_get_all(), new_row, NULL, NULL);
  g_signal_connect_object(ft_offer_get_all(), "items-changed", G_CALLBACK(show_offers), self,
                          G_CONNECT_SWAPPED);
  show_offers(self);
}
