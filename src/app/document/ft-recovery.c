#include "ft-recovery.h"

#include "ft-key-file.h"
#include "ft-recovery-1.h"
#include "ft-small-file.h"
#include "ft-system.h"

#include <glib/gstdio.h>

#define ENDING ".recovery"
#define MAX_MIB 16

struct FtRecovery {
  char *path;
  char *lock_path; /* A file of its own, since each write replaces the other. */

  GMutex mutex; /* For the files, and the rest. */
  int lock;
  gboolean is_discarded;
};

static char *
get_folder(void)
{
  return g_build_filename(g_get_user_state_dir(), "footing", "recovery", NULL);
}

static FtRecovery *
recovery_new(const char *name)
{
  FtRecovery *self = g_atomic_rc_box_new0(FtRecovery);
  g_autofree char *folder = get_folder();

  self->path = g_build_filename(folder, name, NULL);
  self->lock_path = g_strconcat(self->path, ".lock", NULL);
  self->lock = -1;
  g_mutex_init(&self->mutex);
  return self;
}

FtRecovery *
ft_recovery_new(void)
{
  g_autofree char *unique = g_uuid_string_random();
  g_autofree char *name = g_strconcat(unique, ENDING, NULL);

  return recovery_new(name);
}

FtRecovery *
ft_recovery_ref(FtRecovery *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
let_go(FtRecovery *self)
{
  if (self->lock >= 0)
    g_close(self->lock, NULL);
  self->lock = -1;
}

static void
clear(gpointer data)
{
  FtRecovery *self = data;

  let_go(self);
  g_mutex_clear(&self->mutex);
  g_free(self->path);
  g_free(self->lock_path);
}

void
ft_recovery_unref(FtRecovery *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

GPtrArray *
ft_recovery_claim_abandoned(void)
{
  g_autofree char *path = get_folder();
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  GPtrArray *claimed = g_ptr_array_new_with_free_func((GDestroyNotify)ft_recovery_unref);

  for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
    g_autoptr(FtRecovery) self = recovery_new(name);

    if (!g_str_has_suffix(name, ENDING) || !ft_system_lock(self->lock_path, &self->lock))
      continue;
    /* Its owner may have just finished with it. */
    if (g_file_test(self->path, G_FILE_TEST_EXISTS))
      g_ptr_array_add(claimed, g_steal_pointer(&self));
    else
      ft_recovery_discard(self);
  }
  return claimed;
}

void
ft_recovery_discard(FtRecovery *self)
{
  g_mutex_lock(&self->mutex);
  self->is_discarded = TRUE;
  g_remove(self->path);
  /* Windows removes no file that is open. */
  let_go(self);
  g_remove(self->lock_path);
  g_mutex_unlock(&self->mutex);
}

gboolean
ft_recovery_write(FtRecovery *self, const FtProjectFile *unsaved, GError **error)
{
  g_autofree char *text = ft_project_file_print(unsaved, NULL);
  g_autofree char *folder = get_folder();
  gboolean is_done = TRUE;

  g_mutex_lock(&self->mutex);
  if (!self->is_discarded) {
    /* If these fail, so does saving, with the better message. */
    g_mkdir_with_parents(folder, 0700);
    ft_system_lock(self->lock_path, &self->lock);
    is_done = g_file_set_contents(self->path, text, -1, error);
  }
  g_mutex_unlock(&self->mutex);
  return is_done;
}

FtProjectFile *
ft_recovery_read(FtRecovery *self, GError **error)
{
  g_autofree char *text = ft_small_file_read_text(self->path, MAX_MIB, error);
  FtProjectFile *unsaved = text == NULL              ? NULL
                           : *g_strchug(text) == '{' ? ft_project_file_parse(text, NULL, error)
                                                     : ft_recovery_parse_version_1(text, error);

  if (unsaved == NULL)
    ft_key_file_reword_error(error, self->path);
  return unsaved;
}
