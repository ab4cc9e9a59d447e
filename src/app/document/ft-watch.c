#include "ft-watch.h"

#include "ft-atomic-file.h"
#include "ft-stamp.h"

/* An exporter that has been quiet for this long has most likely finished. */
#define SETTLE_MILLISECONDS 300

static void
settled_cb(gpointer data)
{
  FtWatch *self = data;

  self->settling = 0;
  self->settled(self->owner);
}

void
ft_watch_poke(FtWatch *self)
{
  g_clear_handle_id(&self->settling, g_source_remove);
  if (self->monitors[0] != NULL)
    self->settling = g_timeout_add_once(SETTLE_MILLISECONDS, settled_cb, self);
}

static GFileMonitor *
monitor_file(FtWatch *self, GFile *file)
{
  GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor == NULL)
    return NULL;
  /* At the usual rate, a file that is still being written would seem to have settled. */
  g_file_monitor_set_rate_limit(monitor, SETTLE_MILLISECONDS / 3);
  g_signal_connect_swapped(monitor, "changed", G_CALLBACK(ft_watch_poke), self);
  return monitor;
}

void
ft_watch_start(FtWatch *self, GFile *file, void (*settled)(gpointer), gpointer owner)
{
  ft_watch_stop(self);
  if (!ft_file_can_be_read_again(file))
    return;

  g_autoptr(GFile) target = ft_file_follow_links(file);

  self->settled = settled;
  self->owner = owner;
  self->monitors[0] = monitor_file(self, file);
  if (!g_file_equal(target, file))
    self->monitors[1] = monitor_file(self, target);
  ft_watch_poke(self);
}

void
ft_watch_stop(FtWatch *self)
{
  g_clear_handle_id(&self->settling, g_source_remove);
  for (size_t i = 0; i < G_N_ELEMENTS(self->monitors); i++) {
    if (self->monitors[i] == NULL)
      continue;
    g_signal_handlers_disconnect_by_data(self->monitors[i], self);
    g_file_monitor_cancel(self->monitors[i]);
    g_clear_object(&self->monitors[i]);
  }
}

/* Some exporters always declare a frame too many, so the measure is the version before. */
gboolean
ft_clip_is_incomplete(const FtClip *clip, const FtClip *before)
{
  const FtClipInfo *now = ft_clip_get_info(clip), *old = ft_clip_get_info(before);

  return now->n_missing_frames > old->n_missing_frames || (now->n_frames == 0 && old->n_frames > 0);
}
