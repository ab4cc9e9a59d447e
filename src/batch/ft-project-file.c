/* Projects on disk, and their sources. The text is ft-project-text.c's. */
#include "ft-project-file.h"

#include "ft-atomic-file.h"
#include "ft-error.h"
#include "ft-small-file.h"
#include "ft-system.h"

#include <glib/gi18n.h>

#define MAX_MIB 16

FtProjectFile *
ft_project_file_new(FtProject *project, GFile *source)
{
  FtProjectFile self = {ft_project_ref(project), g_object_ref(source), .stamp = {-1}};

  return g_memdup2(&self, sizeof self);
}

void
ft_project_file_free(FtProjectFile *self)
{
  ft_project_unref(self->project);
  g_object_unref(self->source);
  g_free(self->checksum);
  g_clear_pointer(&self->facts.settings, ft_recipe_unref);
  g_clear_object(&self->home);
  g_free(self);
}

gboolean
ft_file_is_project(GFile *file)
{
  g_autofree char *uri = g_file_get_uri(file);
  const char *ending = strrchr(uri, '.');

  return ending != NULL && g_ascii_strcasecmp(ending, FT_PROJECT_ENDING) == 0;
}

/* Where its paths count from: beside the file itself, and not beside a link to it. */
static char *
find_folder(GFile *file, GError **error)
{
  g_autoptr(GFile) target = ft_file_follow_links(file);

  if (g_file_peek_path(target) != NULL)
    return g_path_get_dirname(g_file_peek_path(target));
  g_set_error_literal(error, FT_ERROR, FT_ERROR_FILE,
                      _("a project must be a file on this computer"));
  return NULL;
}

FtProjectFile *
ft_project_file_load(GFile *file, const char *name, GError **error)
{
  g_autofree char *folder = find_folder(file, error);
  g_autofree char *text =
      folder != NULL ? ft_small_file_read_text(g_file_peek_path(file), MAX_MIB, error) : NULL;
  FtProjectFile *self = text != NULL ? ft_project_file_parse(text, folder, error) : NULL;

  if (self == NULL)
    ft_file_error_reword(error, name);
  return self;
}

static gboolean
write_text(const char *text, GFile *file, GError **error)
{
  g_autoptr(FtAtomicFile) output = ft_atomic_file_open(file, NULL, error);

  return output != NULL &&
         g_output_stream_write_all(ft_atomic_file_get_stream(output), text, strlen(text), NULL,
                                   NULL, error) &&
         ft_atomic_file_commit(output, NULL, error);
}

gboolean
ft_project_file_save(const FtProjectFile *self, GFile *file, const char *name, GError **error)
{
  g_autofree char *folder = find_folder(file, error);
  g_autofree char *text = folder != NULL ? ft_project_file_print(self, folder) : NULL;

  if (text != NULL && write_text(text, file, error))
    return TRUE;
  ft_file_error_reword(error, name);
  return FALSE;
}

/* NULL if it cannot be read. */
static char *
sum_file(GFile *file)
{
  g_autoptr(GFileInputStream) stream =
      ft_file_can_be_read_again(file) ? ft_system_read(file, NULL, NULL) : NULL;
  g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
  guchar piece[65536];
  gssize n_read = -1;

  while (stream != NULL && (n_read = g_input_stream_read(G_INPUT_STREAM(stream), piece,
                                                         sizeof piece, NULL, NULL)) > 0)
    g_checksum_update(sum, piece, n_read);
  return n_read == 0 ? g_strdup(g_checksum_get_string(sum)) : NULL;
}

void
ft_project_file_note_source(FtProjectFile *self, const FtClip *clip)
{
  self->checksum = sum_file(self->source);
  self->facts = ft_facts_of(clip);
}

FtClip *
ft_project_file_recall_source(const FtProjectFile *self, FtClip *clip, FtWarnings *warnings)
{
  g_autofree char *checksum = self->checksum != NULL ? sum_file(self->source) : NULL;
  g_autofree char *name = g_file_get_basename(self->source);
  g_autofree char *shown = g_filename_display_name(name);

  if (g_strcmp0(checksum, self->checksum) == 0)
    return ft_facts_apply(self->facts, clip);
  ft_warn(warnings, FT_SOURCE_CHANGED,
          _("“%s” has changed since the project was saved, so its edits may no longer fit"), shown);
  return ft_clip_ref(clip);
}
