#include "ft-offer.h"

G_DEFINE_FINAL_TYPE(FtOffer, ft_offer, G_TYPE_OBJECT)

static GListStore *offers;

static void
find_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_autoptr(GPtrArray) abandoned = ft_recovery_claim_abandoned();
  GPtrArray *found = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; i < abandoned->len; i++) {
    FtOffer *offer = g_object_new(FT_TYPE_OFFER, NULL);

    offer->recovery = ft_recovery_ref(abandoned->pdata[i]);
    offer->unsaved = ft_recovery_read(offer->recovery, &offer->error);
    if (offer->unsaved != NULL)
      offer->found = ft_file_get_stamp(offer->unsaved->source);
    g_ptr_array_add(found, offer);
  }
  g_task_return_pointer(task, found, (GDestroyNotify)g_ptr_array_unref);
}

static void
found_cb(GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr(GPtrArray) found = g_task_propagate_pointer(G_TASK(result), NULL);

  g_list_store_splice(offers, 0, 0, found->pdata, found->len);
}

GListModel *
ft_offer_get_all(void)
{
  if (offers == NULL) {
    g_autoptr(GTask) task = g_task_new(NULL, NULL, found_cb, NULL);

    offers = g_list_store_new(FT_TYPE_OFFER);
    g_task_run_in_thread(task, find_in_thread);
  }
  return G_LIST_MODEL(offers);
}

gboolean
ft_offer_withdraw(FtOffer *self)
{
  guint position = 0;

  if (!g_list_store_find(offers, self, &position))
    return FALSE;
  g_list_store_remove(offers, position);
  return TRUE;
}

static void
ft_offer_finalize(GObject *object)
{
  FtOffer *self = FT_OFFER(object);

  ft_recovery_unref(self->recovery);
  g_clear_pointer(&self->unsaved, ft_project_file_free);
  g_clear_error(&self->error);
  G_OBJECT_CLASS(ft_offer_parent_class)->finalize(object);
}

static void
ft_offer_class_init(FtOfferClass *class)
{
  G_OBJECT_CLASS(class)->finalize = ft_offer_finalize;
}

static void
ft_offer_init(FtOffer *self)
{
}
