#include "ft-queue-order.h"

#include "ft-compare.h"
#include "ft-queue-row.h"

#include <glib/gi18n.h>

static int
compare_items(gconstpointer a, gconstpointer b, gpointer name)
{
  FtMeasure measure = (const FtMeasureName *)name - ft_measure_names;

  /* Those that have none come last. */
  return ft_compare(fmax(ft_queue_item_get_measure((gpointer)b, measure), -1),
                    fmax(ft_queue_item_get_measure((gpointer)a, measure), -1));
}

static void
set_rows(GtkListView *list, const FtMeasureName *shown)
{
  g_autoptr(GtkListItemFactory) factory = ft_queue_row_new_factory(shown);

  gtk_list_view_set_factory(list, factory);
}

static void
chosen_cb(GSimpleAction *action, GVariant *key, GtkListView *list)
{
  const FtMeasureName *chosen = NULL;

  for (FtMeasure measure = 0; measure < FT_N_MEASURES; measure++) {
    if (g_str_equal(ft_measure_names[measure].key, g_variant_get_string(key, NULL)))
      chosen = &ft_measure_names[measure];
  }
  g_simple_action_set_state(action, chosen != NULL ? key : g_variant_new_string(""));
  set_rows(list, chosen);
  gtk_custom_sorter_set_sort_func(g_object_get_data(G_OBJECT(action), "sorter"),
                                  chosen != NULL ? compare_items : NULL, (gpointer)chosen, NULL);
  if (g_list_model_get_n_items(G_LIST_MODEL(gtk_list_view_get_model(list))) > 0)
    gtk_widget_activate_action(GTK_WIDGET(list), "list.scroll-to-item", "u", 0);
}

static GMenuModel *
new_menu(void)
{
  GMenu *menu = g_menu_new();
  g_autoptr(GMenu) measures = g_menu_new();

  for (FtMeasure measure = 0; measure < FT_N_MEASURES; measure++) {
    g_autofree char *action = g_strconcat("win.sort::", ft_measure_names[measure].key, NULL);

    g_menu_append(measures, _(ft_measure_names[measure].title), action);
  }
  g_menu_append(menu, _("As Added"), "win.sort('')");
  g_menu_append_section(menu, _("Worst First"), G_MENU_MODEL(measures));
  return G_MENU_MODEL(menu);
}

GtkSorter *
ft_queue_order_new(GActionMap *window, GtkMenuButton *button, GtkListView *list)
{
  GtkCustomSorter *sorter = gtk_custom_sorter_new(NULL, NULL, NULL);
  g_autoptr(GMenuModel) menu = new_menu();
  g_autoptr(GSimpleAction) action =
      g_simple_action_new_stateful("sort", G_VARIANT_TYPE_STRING, g_variant_new_string(""));

  g_object_set_data_full(G_OBJECT(action), "sorter", g_object_ref(sorter), g_object_unref);
  g_signal_connect_object(action, "change-state", G_CALLBACK(chosen_cb), list, 0);
  g_action_map_add_action(window, G_ACTION(action));
  gtk_menu_button_set_menu_model(button, menu);
  set_rows(list, NULL);
  return GTK_SORTER(sorter);
}
