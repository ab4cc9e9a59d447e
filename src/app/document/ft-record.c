#include "ft-record.h"

#include "ft-facts.h"
#include "ft-key-file.h"
#include "ft-named-size.h"
#include "ft-stamp.h"
#include "ft-system.h"

#include <glib/gstdio.h>

#define GROUP "Footing Record"
#define VERSION 1
/* From each end of a file. With its length, that tells clips apart without reading all of them. */
#define SAMPLE_BYTES 65536

static gboolean
add_sample(GChecksum *sum, GFileInputStream *stream, gint64 start)
{
  g_autofree guchar *bytes = g_malloc(SAMPLE_BYTES);
  gsize n_read = 0;

  if (!g_seekable_seek(G_SEEKABLE(stream), start, G_SEEK_SET, NULL, NULL) ||
      !g_input_stream_read_all(G_INPUT_STREAM(stream), bytes, SAMPLE_BYTES, &n_read, NULL, NULL))
    return FALSE;
  g_checksum_update(sum, bytes, (gssize)n_read);
  return TRUE;
}

/* Where the record of a file with this content is, or would be. NULL if it cannot be read. */
static char *
find_path(GFile *file)
{
  g_autoptr(GFileInputStream) stream =
      ft_file_can_be_read_again(file) ? ft_system_read(file, NULL, NULL) : NULL;
  g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
  gint64 size = ft_file_get_stamp(file).size;

  if (stream == NULL || !add_sample(sum, stream, 0) ||
      !add_sample(sum, stream, MAX(size - SAMPLE_BYTES, 0)))
    return NULL;

  g_autofree char *name =
      g_strdup_printf("%.32s-%" G_GINT64_FORMAT, g_checksum_get_string(sum), size);

  return g_build_filename(g_get_user_state_dir(), "footing", "records", name, NULL);
}

GKeyFile *
ft_record_new(const FtResult *saved)
{
  const FtFormat *format = saved->destination.format;
  const FtClipInfo *info = ft_clip_get_info(saved->clip);

  if (format->carries_body)
    return NULL;

  GKeyFile *self = g_key_file_new();

  g_key_file_set_integer(self, GROUP, "version", VERSION);
  g_key_file_set_double(self, GROUP, "made-for",
                        ft_recipe_get_saved_size(saved->recipe, info->made_for));
  /* A file for one body is read onto that body's skeleton. */
  if (format->body != NULL)
    return self;
  g_key_file_set_double(self, GROUP, "skeleton-size", info->skeleton_size);
  g_key_file_set_double(self, GROUP, "unit", info->metres_per_unit);
  g_key_file_set_string(self, GROUP, "up", ft_up_names[info->up]);
  g_key_file_set_string(self, GROUP, "reference", info->has_reference ? "first" : "none");
  g_key_file_set_string(self, GROUP, "hips", info->skeleton->joints[info->roles->hips].label);
  return self;
}

FtClip *
ft_record_apply(GKeyFile *record, FtClip *clip)
{
  g_autoptr(FtRecipe) known = ft_recipe_new();

  for (const char *const *fact = ft_fact_settings; *fact != NULL; fact++) {
    g_autofree char *text = g_key_file_get_string(record, GROUP, *fact, NULL);

    if (text != NULL)
      ft_recipe_set_from_text(&known, *fact, text, NULL);
  }
  return ft_facts_apply(
      (FtFacts){known, g_key_file_get_double(record, GROUP, "skeleton-size", NULL)}, clip);
}

/* Most clips are saved at the size of 1 that they would open at, and read as they were found. */
static gboolean
is_worth_keeping(const FtResult *saved, const FtWarnings *warnings, GFile *file)
{
  const FtClipInfo *info = ft_clip_get_info(saved->clip);
  g_autofree char *name = g_file_get_basename(file);
  g_autoptr(FtRecipe) told = ft_recipe_select(saved->recipe, ft_fact_settings);

  return ft_recipe_get_saved_size(saved->recipe, info->made_for) != 1 || info->skeleton_size != 1 ||
         ft_name_get_size(name) > 0 || !ft_recipe_is_empty(told) ||
         ft_warnings_have(warnings, "up-unclear") ||
         ft_warnings_have(warnings, "reference-unclear");
}

void
ft_record_keep(const FtResult *saved, const FtWarnings *warnings, GFile *file, GFile *source)
{
  g_autoptr(GKeyFile) record = ft_record_new(saved);
  g_autofree char *path = record != NULL ? find_path(file) : NULL;
  g_autofree char *sources_path = path != NULL && source != NULL ? find_path(source) : NULL;

  /* A pose that resizing leaves as it was must not make its source a petite. */
  if (path == NULL || g_strcmp0(path, sources_path) == 0)
    return;

  g_autofree char *folder = g_path_get_dirname(path);

  if (!is_worth_keeping(saved, warnings, file))
    g_remove(path);
  else if (g_mkdir_with_parents(folder, 0700) == 0)
    ft_key_file_save(record, path, NULL);
}

FtClip *
ft_record_recall(GFile *file, FtClip *clip)
{
  g_autofree char *path = find_path(file);
  g_autoptr(GKeyFile) record = g_key_file_new();

  if (path == NULL || !g_key_file_load_from_file(record, path, G_KEY_FILE_NONE, NULL) ||
      g_key_file_get_integer(record, GROUP, "version", NULL) != VERSION)
    return ft_clip_ref(clip);
  return ft_record_apply(record, clip);
}
