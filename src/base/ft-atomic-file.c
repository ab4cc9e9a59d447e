#include "ft-atomic-file.h"

#include "ft-system.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#define MAX_LINKS 40

struct FtAtomicFile {
  GFile *target;
  GFile *draft; /* NULL once committed, and for a device or pipe, which is written directly. */
  GOutputStream *stream;
  gboolean replaces;
};

/* GIO settles ".." by the text of a path, which is wrong below a folder that is itself a link. */
static GFile *
resolve(GFile *link, const char *target)
{
  g_autoptr(GFile) folder = g_file_get_parent(link);

  if (!g_file_is_native(folder))
    return g_file_resolve_relative_path(folder, target);

  g_autofree char *path = g_path_is_absolute(target)
                              ? g_strdup(target)
                              : g_build_filename(g_file_peek_path(folder), target, NULL);
  g_autofree char *above = g_path_get_dirname(path);
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *real = ft_system_resolve_folder(above);

  return g_file_new_build_filename(real != NULL ? real : above, name, NULL);
}

/* Sets `*file` to where its links lead, and returns what is there, if anything. */
static GFileInfo *
follow_links(GFile **file, GCancellable *cancellable)
{
  for (int i = 0;; i++) {
    g_autoptr(GFileInfo) info = g_file_query_info(
        *file, "standard::type,standard::symlink-target,access::can-write,unix::*",
        G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, cancellable, NULL);

    if (info == NULL || g_file_info_get_file_type(info) != G_FILE_TYPE_SYMBOLIC_LINK ||
        i == MAX_LINKS)
      return g_steal_pointer(&info);

    g_autoptr(GFile) next = resolve(*file, g_file_info_get_symlink_target(info));

    g_set_object(file, next);
  }
}

GFile *
ft_file_follow_links(GFile *file)
{
  GFile *target = g_object_ref(file);
  GFileInfo *info = follow_links(&target, NULL);

  g_clear_object(&info);
  return target;
}

/* Not every file system has these, nor may every user set them, so each may fail harmlessly. */
static void
copy_permissions(GFileInfo *old, GFile *draft)
{
  static const char *const kept[] = {G_FILE_ATTRIBUTE_UNIX_GID, G_FILE_ATTRIBUTE_UNIX_UID,
                                     G_FILE_ATTRIBUTE_UNIX_MODE};

  for (size_t i = 0; i < G_N_ELEMENTS(kept); i++) {
    if (g_file_info_has_attribute(old, kept[i]))
      g_file_set_attribute_uint32(draft, kept[i], g_file_info_get_attribute_uint32(old, kept[i]), 0,
                                  NULL, NULL);
  }
}

static void
open_draft(FtAtomicFile *self, GCancellable *cancellable, GError **error)
{
  g_autoptr(GFileInfo) old = follow_links(&self->target, cancellable);
  GFileType type = old != NULL ? g_file_info_get_file_type(old) : G_FILE_TYPE_UNKNOWN;

  if (type == G_FILE_TYPE_SYMBOLIC_LINK || type == G_FILE_TYPE_DIRECTORY) {
    int cause = type == G_FILE_TYPE_DIRECTORY ? EISDIR : ELOOP;

    g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(cause), g_strerror(cause));
    return;
  }
  if (old != NULL && g_file_info_has_attribute(old, G_FILE_ATTRIBUTE_ACCESS_CAN_WRITE) &&
      !g_file_info_get_attribute_boolean(old, G_FILE_ATTRIBUTE_ACCESS_CAN_WRITE)) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                        _("the file is read-only"));
    return;
  }

  g_autoptr(GFile) folder = g_file_get_parent(self->target);
  g_autofree char *unique = g_uuid_string_random();
  g_autofree char *name = g_strconcat(".footing-", unique, ".part", NULL);

  self->replaces = old != NULL;
  self->draft = g_file_get_child(folder, name);
  self->stream = G_OUTPUT_STREAM(g_file_create(self->draft, 0, cancellable, error));
  if (self->stream != NULL && old != NULL)
    copy_permissions(old, self->draft);
}

FtAtomicFile *
ft_atomic_file_open(GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr(FtAtomicFile) self = g_new0(FtAtomicFile, 1);

  self->target = g_object_ref(file);
  if (ft_system_is_device(file, cancellable))
    self->stream = G_OUTPUT_STREAM(g_file_append_to(file, 0, cancellable, error));
  else if (ft_system_check_path(file, error))
    open_draft(self, cancellable, error);
  return self->stream != NULL ? g_steal_pointer(&self) : NULL;
}

GOutputStream *
ft_atomic_file_get_stream(FtAtomicFile *self)
{
  return self->stream;
}

const char *
ft_atomic_file_get_draft_path(FtAtomicFile *self)
{
  return self->draft != NULL ? g_file_peek_path(self->draft) : NULL;
}

/* So that a power cut just after the rename cannot leave neither the old file nor the new. */
static gboolean
sync_to_disk(GFile *file, GError **error)
{
  if (g_file_peek_path(file) == NULL)
    return TRUE;

  int descriptor = g_open(g_file_peek_path(file), O_WRONLY, 0);
  int cause = descriptor < 0 || g_fsync(descriptor) != 0 ? errno : 0;

  if (descriptor >= 0)
    g_close(descriptor, NULL);
  if (cause != 0)
    g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(cause), g_strerror(cause));
  return cause == 0;
}

gboolean
ft_atomic_file_commit(FtAtomicFile *self, GCancellable *cancellable, GError **error)
{
  if (!g_output_stream_close(self->stream, cancellable, error))
    return FALSE;
  if (self->draft == NULL)
    return TRUE;
  if ((self->replaces && !sync_to_disk(self->draft, error)) ||
      !ft_system_replace(self->draft, self->target, cancellable, error))
    return FALSE;
  g_clear_object(&self->draft);
  return TRUE;
}

void
ft_atomic_file_free(FtAtomicFile *self)
{
  g_clear_object(&self->stream);
  if (self->draft != NULL)
    g_file_delete(self->draft, NULL, NULL);
  g_clear_object(&self->draft);
  g_object_unref(self->target);
  g_free(self);
}

void
ft_file_error_reword(GError **error, const char *name)
{
  if (error == NULL || *error == NULL)
    return;

  char *old = (*error)->message;
  const char *last = (*error)->domain == G_IO_ERROR ? g_strrstr(old, ": ") : NULL;

  (*error)->message = g_strdup_printf("%s: %s", name, last != NULL ? last + strlen(": ") : old);
  g_free(old);
}
