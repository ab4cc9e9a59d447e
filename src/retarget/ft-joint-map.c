#include "ft-joint-map.h"

#include "ft-error.h"
#include "ft-key-file.h"

#include <glib/gi18n.h>

#define GROUP "Footing Map"

FtJointMap *
ft_joint_map_new(void)
{
  return g_new0(FtJointMap, 1);
}

void
ft_joint_map_free(FtJointMap *self)
{
  for (FtBone bone = 0; bone < FT_N_BONES; bone++) {
    g_free(self->names[FT_MAP_SOURCE][bone]);
    g_free(self->names[FT_MAP_TARGET][bone]);
  }
  g_free(self);
}

void
ft_joint_map_set(FtJointMap *self, FtMapEnd end, FtBone bone, const char *name)
{
  char *copy = g_strdup(name);

  g_free(self->names[end][bone]);
  self->names[end][bone] = copy;
}

static char *
get_key(FtMapEnd end, FtBone bone)
{
  g_autofree char *key = ft_bone_get_key(bone);

  return g_strconcat(end == FT_MAP_TARGET ? "target-" : "", key, NULL);
}

static gboolean
set_by_key(FtJointMap *self, const char *typed_key, const char *name, GError **error)
{
  g_autofree char *key = g_strdelimit(g_strstrip(g_ascii_strdown(typed_key, -1)), " _", '-');
  g_autofree char *clean = g_strstrip(g_strdup(name));

  for (int i = 0; i < 2 * FT_N_BONES; i++) {
    g_autofree char *known = get_key(i / FT_N_BONES, i % FT_N_BONES);

    if (g_str_equal(key, known)) {
      ft_joint_map_set(self, i / FT_N_BONES, i % FT_N_BONES, clean);
      return TRUE;
    }
  }
  g_set_error(error, FT_ERROR, FT_ERROR_VALUE,
              _("there is no bone called “%s”; expected one such as left-upper-arm"), typed_key);
  return FALSE;
}

static gboolean
set_all(FtJointMap *self, GHashTable *names, GError **error)
{
  GHashTableIter iter;
  gpointer key, name;

  g_hash_table_iter_init(&iter, names);
  while (g_hash_table_iter_next(&iter, &key, &name)) {
    if (!set_by_key(self, key, name, error))
      return FALSE;
  }
  return TRUE;
}

FtJointMap *
ft_joint_map_new_amended(const FtJointMap *base, const char *text, GError **error)
{
  g_autoptr(FtJointMap) self = ft_joint_map_new();
  g_autoptr(GHashTable) names = g_uri_parse_params(text != NULL ? text : "", -1, ";", 0, NULL);

  for (int i = 0; base != NULL && i < 2 * FT_N_BONES; i++)
    ft_joint_map_set(self, i / FT_N_BONES, i % FT_N_BONES,
                     base->names[i / FT_N_BONES][i % FT_N_BONES]);
  if (names == NULL) {
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("cannot read “%s”; expected %s"), text,
                FT_MAP_TEXT_FORM);
    return NULL;
  }
  return set_all(self, names, error) ? g_steal_pointer(&self) : NULL;
}

char *
ft_joint_map_print(const FtJointMap *self)
{
  GString *text = g_string_new(NULL);

  for (int i = 0; i < 2 * FT_N_BONES; i++) {
    const char *name = self->names[i / FT_N_BONES][i % FT_N_BONES];

    if (name == NULL)
      continue;

    g_autofree char *key = get_key(i / FT_N_BONES, i % FT_N_BONES);

    g_string_append_printf(text, "%s%s=", text->len > 0 ? ";" : "", key);
    g_string_append_uri_escaped(text, name, ": ", TRUE);
  }
  return g_string_free(text, text->len == 0);
}

FtRoles *
ft_joint_map_apply(const FtJointMap *self, FtMapEnd end, const FtClip *clip, GError **error)
{
  g_autoptr(FtRoles) roles = ft_roles_copy(ft_clip_get_info(clip)->roles);

  for (FtBone bone = 0; self != NULL && bone < FT_N_BONES; bone++) {
    const char *name = self->names[end][bone];

    if (name == NULL)
      continue;
    roles->joints[bone] = ft_skeleton_find_joint(ft_clip_get_info(clip)->skeleton, name);
    if (roles->joints[bone] == FT_NO_JOINT && *name != '\0' &&
        g_ascii_strcasecmp(name, "none") != 0) {
      g_autofree char *key = get_key(end, bone);

      g_set_error(error, FT_ERROR, FT_ERROR_VALUE,
                  _("the map gives “%s” for %s, but there is no such joint"), name, key);
      return NULL;
    }
  }
  return g_steal_pointer(&roles);
}

FtJointMap *
ft_joint_map_load(const char *path, GError **error)
{
  g_autoptr(FtJointMap) self = ft_joint_map_new();
  g_autofree char *text = ft_key_file_read(path, error);
  g_autoptr(GHashTable) names =
      text != NULL ? ft_key_file_parse(text, GROUP, FT_MAP_VERSION, error) : NULL;

  if (names != NULL && set_all(self, names, error))
    return g_steal_pointer(&self);
  ft_key_file_reword_error(error, path);
  return NULL;
}

gboolean
ft_joint_map_save(const FtJointMap *self, const char *path, GError **error)
{
  g_autoptr(GKeyFile) file = g_key_file_new();

  g_key_file_set_integer(file, GROUP, "version", FT_MAP_VERSION);
  for (int i = 0; i < 2 * FT_N_BONES; i++) {
    const char *name = self->names[i / FT_N_BONES][i % FT_N_BONES];
    g_autofree char *key = get_key(i / FT_N_BONES, i % FT_N_BONES);

    if (name != NULL)
      g_key_file_set_value(file, GROUP, key, name);
  }
  return ft_key_file_save(file, path, error);
}
