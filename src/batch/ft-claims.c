#include "ft-claims.h"

#include "ft-error.h"
#include "ft-recipe-files.h"
#include "ft-system.h"

#include <glib/gi18n.h>

/* Each table's values are FtInputs. */
struct FtClaims {
  GMutex lock;
  GHashTable *names;   /* By the output's key. */
  GHashTable *sources; /* By the source's id. */
  GHashTable *written; /* By the output's id. */
};

static GHashTable *
new_table(void)
{
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ft_input_unref);
}

FtClaims *
ft_claims_new(void)
{
  FtClaims *self = g_atomic_rc_box_new0(FtClaims);

  g_mutex_init(&self->lock);
  self->names = new_table();
  self->sources = new_table();
  self->written = new_table();
  return self;
}

FtClaims *
ft_claims_ref(FtClaims *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear(gpointer data)
{
  FtClaims *self = data;

  g_mutex_clear(&self->lock);
  g_hash_table_unref(self->names);
  g_hash_table_unref(self->sources);
  g_hash_table_unref(self->written);
}

void
ft_claims_unref(FtClaims *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

static void
insert(FtClaims *self, GHashTable *table, const char *key, FtInput *input)
{
  g_mutex_lock(&self->lock);
  if (key != NULL)
    g_hash_table_insert(table, g_strdup(key), ft_input_ref(input));
  g_mutex_unlock(&self->lock);
}

void
ft_claims_add_source(FtClaims *self, FtInput *input)
{
  insert(self, self->sources, input->id, input);
  if (input->recipe != NULL) {
    ft_claims_add_read(self, g_file_peek_path(input->source));
    ft_claims_add_recipe(self, input->recipe);
  }
}

void
ft_claims_add_read(FtClaims *self, const char *path)
{
  if (path == NULL)
    return;

  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(FtInput) input = ft_input_new(file, path);

  input->id = ft_file_query_id(file);
  ft_claims_add_source(self, input);
}

void
ft_claims_add_recipe(FtClaims *self, const FtRecipe *recipe)
{
  for (const FtFileSetting *setting = ft_file_settings; setting->name != NULL; setting++) {
    g_auto(GStrv) paths = ft_recipe_list_paths(recipe, setting);

    for (char **path = paths; paths != NULL && *path != NULL; path++)
      ft_claims_add_read(self, *path);
  }
}

void
ft_claims_add_preset(FtClaims *self, const FtPreset *preset)
{
  ft_claims_add_read(self, preset->path);
  ft_claims_add_recipe(self, preset->recipe);
}

void
ft_claims_add_written(FtClaims *self, GFile *output, FtInput *input)
{
  g_autofree char *id = ft_file_query_id(output);

  insert(self, self->written, id, input);
  /* A deleted source's id can pass to a new file. */
  g_mutex_lock(&self->lock);
  g_hash_table_remove(self->sources, id != NULL ? id : "");
  g_mutex_unlock(&self->lock);
}

static gboolean
refuse_sharing(const FtInput *holder, GError **error)
{
  g_set_error(error, FT_ERROR, FT_ERROR_FILE, _("it is already the output of %s"), holder->name);
  return FALSE;
}

gboolean
ft_claims_take(FtClaims *self, GFile *output, FtInput *input, GError **error)
{
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  g_autofree char *key = ft_system_get_file_key(output);
  const FtInput *holder = g_hash_table_lookup(self->names, key);

  if (holder != NULL && (holder == input || !g_file_equal(holder->file, input->file)))
    return refuse_sharing(holder, error);
  g_hash_table_insert(self->names, g_steal_pointer(&key), ft_input_ref(input));
  return TRUE;
}

static gboolean
check_is_untaken(FtClaims *self, GFile *output, GError **error)
{
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  g_autofree char *key = ft_system_get_file_key(output);
  const FtInput *holder = g_hash_table_lookup(self->names, key);

  return holder == NULL || refuse_sharing(holder, error);
}

gboolean
ft_claims_check_file(FtClaims *self, GFile *output, const FtInput *input, FtReplace replace,
                     GError **error)
{
  if (!ft_system_check_path(output, error) ||
      (input == NULL && !check_is_untaken(self, output, error)))
    return FALSE;
  if (!g_file_query_exists(output, NULL))
    return TRUE;

  g_autofree char *id = ft_file_query_id(output);
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  const FtInput *writer = id != NULL ? g_hash_table_lookup(self->written, id) : NULL;
  gboolean is_own_source = id != NULL && input != NULL && g_strcmp0(id, input->id) == 0;

  if (writer != NULL && !is_own_source &&
      (input == NULL || !g_file_equal(writer->file, input->file)))
    return refuse_sharing(writer, error);
  if (is_own_source ? replace == FT_REPLACE_OLD_FILES
                    : id != NULL && g_hash_table_contains(self->sources, id)) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_FILE, _("it is one of the sources"));
    return FALSE;
  }
  if (replace == FT_REPLACE_NOTHING)
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_EXISTS, _("the file exists"));
  return replace != FT_REPLACE_NOTHING;
}

gboolean
ft_claims_check_joint_output(FtClaims *self, const GPtrArray *inputs, GFile *output,
                             const char *name, FtReplace replace, GError **error)
{
  for (guint i = 0; i < inputs->len; i++)
    ft_claims_add_source(self, inputs->pdata[i]);
  if (ft_claims_check_file(self, output, NULL, replace, error))
    return TRUE;
  g_prefix_error(error, "%s: ", name);
  return FALSE;
}
