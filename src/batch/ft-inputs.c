#include "ft-inputs.h"

#include "ft-atomic-file.h"
#include "ft-cuts.h"
#include "ft-error.h"
#include "ft-path-text.h"
#include "ft-readers.h"
#include "ft-takes.h"

#include <glib/gi18n.h>
#include <string.h>

#define ATTRIBUTES "standard::name,standard::type,standard::is-symlink,standard::is-hidden,id::file"

typedef struct {
  GQueue folders; /* Those behind a link wait at the tail, so that a folder's own name wins. */
  GPtrArray *found;
  GCancellable *cancellable;
} Search;

FtInput *
ft_input_new(GFile *file, const char *name)
{
  FtInput *self = g_atomic_rc_box_new0(FtInput);

  self->file = g_object_ref(file);
  self->name = g_strdup(name);
  return self;
}

FtInput *
ft_input_ref(FtInput *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear(gpointer data)
{
  FtInput *self = data;

  g_object_unref(self->file);
  g_clear_object(&self->stream);
  g_free(self->name);
  g_free(self->place);
  g_free(self->id);
  g_clear_error(&self->error);
  g_clear_pointer(&self->takes, ft_takes_unref);
  g_free(self->cut);
  g_clear_pointer(&self->recipe, ft_recipe_unref);
  g_clear_object(&self->source);
  g_clear_pointer(&self->clip, ft_clip_unref);
  g_clear_pointer(&self->warnings, ft_warnings_unref);
}

void
ft_input_unref(FtInput *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

FtClip *
ft_input_load(const FtInput *self, FtWarnings *warnings, GCancellable *cancellable, GError **error)
{
  if (self->error != NULL) {
    g_propagate_error(error, g_error_copy(self->error));
    return NULL;
  }
  if (self->warnings != NULL)
    ft_warnings_extend(warnings, self->warnings, NULL);
  if (self->clip != NULL)
    return ft_clip_ref(self->clip);
  if (self->takes != NULL)
    return ft_takes_load(self, warnings, cancellable, error);
  return self->stream != NULL ? ft_clip_read(self->stream, self->name, warnings, cancellable, error)
                              : ft_clip_load(self->file, self->name, warnings, cancellable, error);
}

void
ft_input_choose_take(const FtInput *self, FtRecipe **recipe)
{
  if (self->takes == NULL)
    return;

  g_autofree char *take = g_strdup_printf("%d", self->take + 1);

  ft_recipe_set_string(recipe, "take", take);
}

GPtrArray *
ft_inputs_new(void)
{
  return g_ptr_array_new_with_free_func((GDestroyNotify)ft_input_unref);
}

char *
ft_file_query_id(GFile *file)
{
  g_autoptr(GFileInfo) info = g_file_query_info(file, G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);

  return info != NULL ? g_file_info_get_attribute_as_string(info, G_FILE_ATTRIBUTE_ID_FILE) : NULL;
}

gboolean
ft_files_are_one(GFile *a, GFile *b)
{
  g_autofree char *x = ft_file_query_id(a);
  g_autofree char *y = ft_file_query_id(b);

  return x != NULL && g_strcmp0(x, y) == 0;
}

static void
add_entry(Search *search, const FtInput *folder, GFileInfo *info)
{
  const char *entry = g_file_info_get_name(info);
  GFileType type = g_file_info_get_file_type(info);
  gboolean is_clip = type != G_FILE_TYPE_SPECIAL && ft_format_for_input(entry) != NULL;

  if (*entry == '.' ||
      g_file_info_get_attribute_boolean(info, G_FILE_ATTRIBUTE_STANDARD_IS_HIDDEN) ||
      (type != G_FILE_TYPE_DIRECTORY && !is_clip))
    return;

  g_autoptr(GFile) file = g_file_get_child(folder->file, entry);
  g_autofree char *shown = ft_path_to_text(entry);
  g_autofree char *name = g_build_filename(folder->name, shown, NULL);
  FtInput *input = ft_input_new(file, name);

  input->place = g_build_path("/", folder->place, entry, NULL);
  input->id = g_file_info_get_attribute_as_string(info, G_FILE_ATTRIBUTE_ID_FILE);
  if (type != G_FILE_TYPE_DIRECTORY)
    g_ptr_array_add(search->found, input);
  else if (g_file_info_get_attribute_boolean(info, G_FILE_ATTRIBUTE_STANDARD_IS_SYMLINK))
    g_queue_push_tail(&search->folders, input);
  else
    g_queue_push_head(&search->folders, input);
}

static void
read_folder(Search *search, FtInput *folder)
{
  g_autoptr(GFileEnumerator) entries =
      g_file_enumerate_children(folder->file, ATTRIBUTES, 0, search->cancellable, &folder->error);
  GFileInfo *info = NULL;

  while (entries != NULL &&
         g_file_enumerator_iterate(entries, &info, NULL, search->cancellable, &folder->error) &&
         info != NULL)
    add_entry(search, folder, info);
  if (folder->error != NULL) {
    ft_file_error_reword(&folder->error, folder->name);
    g_ptr_array_add(search->found, ft_input_ref(folder));
  }
}

static int
compare_places(gconstpointer a, gconstpointer b)
{
  return strcmp((*(FtInput *const *)a)->place, (*(FtInput *const *)b)->place);
}

static GPtrArray *
search_folder(FtInput *root, const char *skipped_id, GCancellable *cancellable)
{
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Search search = {G_QUEUE_INIT, ft_inputs_new(), cancellable};

  if (skipped_id != NULL && g_strcmp0(skipped_id, root->id) != 0)
    g_hash_table_add(seen, g_strdup(skipped_id));
  g_queue_push_head(&search.folders, ft_input_ref(root));
  while (!g_queue_is_empty(&search.folders)) {
    g_autoptr(FtInput) folder = g_queue_pop_head(&search.folders);

    if (folder->id == NULL || g_hash_table_add(seen, g_strdup(folder->id)))
      read_folder(&search, folder);
  }
  if (search.found->len == 0) {
    g_set_error(&root->error, FT_ERROR, FT_ERROR_FILE, "%s: %s", root->name,
                _("the folder holds no clips"));
    g_ptr_array_add(search.found, ft_input_ref(root));
  }
  g_ptr_array_sort(search.found, compare_places);
  return search.found;
}

static gboolean
is_folder(const FtInput *root)
{
  return root->stream == NULL &&
         g_file_query_file_type(root->file, 0, NULL) == G_FILE_TYPE_DIRECTORY;
}

/* Takes `found`. People keep arrays of features and statistics beside their captures, so those are
 * a fault only where there is nothing but arrays. */
static void
add_takes(GPtrArray *inputs, GPtrArray *found, gboolean is_whole, GCancellable *cancellable)
{
  gboolean has_other_clips = FALSE;

  for (guint i = 0; i < found->len; i++)
    has_other_clips |= !ft_input_is_array(found->pdata[i]);
  for (guint i = 0; i < found->len; i++) {
    FtInput *input = found->pdata[i];
    int n_takes = ft_input_is_array(input) ? ft_takes_count(input, cancellable) : 1;

    if (n_takes > 1 && !is_whole)
      ft_takes_list(input, n_takes, inputs);
    else if (n_takes > 0 || !has_other_clips)
      g_ptr_array_add(inputs, ft_input_ref(input));
  }
  g_ptr_array_unref(found);
}

static GPtrArray *
list_one(FtInput *input)
{
  GPtrArray *inputs = ft_inputs_new();

  g_ptr_array_add(inputs, ft_input_ref(input));
  return inputs;
}

GHashTable *
ft_places_new(void)
{
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

static char *
claim_place(GHashTable *places, GFile *folder, const char *wanted)
{
  GHashTableIter iter;
  gpointer taken, holder;

  g_hash_table_iter_init(&iter, places);
  while (g_hash_table_iter_next(&iter, &taken, &holder)) {
    if (g_file_equal(holder, folder))
      return g_strdup(taken);
  }

  char *place = g_strdup(wanted);

  for (int number = 2; g_hash_table_contains(places, place); number++) {
    g_free(place);
    place = g_strdup_printf("%s %d", wanted, number);
  }
  g_hash_table_insert(places, g_strdup(place), g_object_ref(folder));
  return place;
}

GPtrArray *
ft_inputs_find(const GPtrArray *roots, GHashTable *places, GFile *skipped,
               GCancellable *cancellable)
{
  gboolean is_first = places == NULL || g_hash_table_size(places) == 0;
  g_autofree char *skipped_id = skipped != NULL ? ft_file_query_id(skipped) : NULL;
  GPtrArray *inputs = ft_inputs_new();
  guint n_folders = 0;

  for (guint i = 0; i < roots->len; i++)
    n_folders += is_folder(roots->pdata[i]);
  for (guint i = 0; i < roots->len; i++) {
    const FtInput *given = roots->pdata[i];
    g_autoptr(FtInput) root = ft_input_new(given->file, given->name);
    g_autofree char *own_name = g_file_get_basename(root->file);
    gboolean is_searched = is_folder(given);
    gboolean is_alone = is_searched && n_folders == 1 && is_first;
    const char *wanted = own_name == NULL || is_alone ? "" : own_name;

    g_set_object(&root->stream, given->stream);
    root->id = ft_file_query_id(root->file);
    root->place =
        is_searched && places != NULL ? claim_place(places, root->file, wanted) : g_strdup(wanted);
    if (is_searched)
      add_takes(inputs, search_folder(root, skipped_id, cancellable), given->is_whole, cancellable);
    else if (ft_file_is_project(root->file))
      g_ptr_array_extend_and_steal(inputs, ft_cuts_load(root, given->cut, cancellable));
    else
      add_takes(inputs, list_one(root), given->is_whole, cancellable);
  }
  /* Files given by themselves fill the top of the output folder. */
  if (places != NULL && g_hash_table_size(places) == 0 && roots->len > 0)
    g_free(claim_place(places, ((FtInput *)roots->pdata[0])->file, ""));
  return inputs;
}
