/* Flags and numbers are JSON's own, and lists are arrays of objects. Any other value is the text
 * that its option takes, which is accepted for those three as well. */
#include "ft-recipe-json.h"

#include "ft-error.h"
#include "ft-json-read.h"
#include "ft-json.h"
#include "ft-number.h"
#include "ft-partner-recipe.h"
#include "ft-setting-text.h"

#include <glib/gi18n.h>

static void
put_address(JsonObject *object, const char *key, int address)
{
  g_autoptr(GString) text = g_string_new(NULL);

  ft_text_append_address(text, address);
  if (ft_address_get_clip(address) > 0)
    json_object_set_string_member(object, key, text->str);
  else
    json_object_set_int_member(object, key, address);
}

static void
put_frames(JsonObject *object, FtRun frames)
{
  if (frames.first > 0 || frames.last < FT_LAST_FRAME)
    put_address(object, "first", frames.first);
  if (frames.last < FT_LAST_FRAME)
    put_address(object, "last", frames.last);
}

static void
put_correction(JsonObject *object, FtCorrection entry)
{
  json_object_set_string_member(object, "joint", entry.joint);
  ft_json_set_numbers(object, "by", entry.amount.at, 3);
  if (entry.is_key)
    put_address(object, "key", entry.frames.first);
  else
    put_frames(object, entry.frames);
}

static void
put_contact(JsonObject *object, FtContactMark entry)
{
  json_object_set_string_member(object, "foot", entry.side == FT_LEFT ? "left" : "right");
  json_object_set_boolean_member(object, "planted", entry.is_planted);
  put_frames(object, entry.frames);
}

static void
put_clip(JsonObject *object, FtJoinedClip entry)
{
  g_autoptr(GString) trim = g_string_new(NULL);

  ft_text_append_trim(trim, entry.start, entry.end);
  json_object_set_string_member(object, "path", entry.path);
  if (trim->len > 1)
    json_object_set_string_member(object, "trim", trim->str);
}

static void
put_joint(JsonObject *object, FtJointChoice entry)
{
  json_object_set_string_member(object, "joint", entry.name);
  if (entry.choice >= 0)
    json_object_set_int_member(object, "priority", entry.choice);
  else
    json_object_set_string_member(object, "state", ft_joint_choice_print(entry.choice));
}

static void
put_list(JsonObject *object, const FtSetting *setting, GVariant *list)
{
  for (int i = 0; i < ft_entries_count(list); i++) {
    JsonObject *entry = ft_json_append_object(object, setting->name, NULL);

    if (setting->type == FT_SETTING_CORRECTIONS)
      put_correction(entry, ft_correction_get(list, i));
    else if (setting->type == FT_SETTING_CONTACTS)
      put_contact(entry, ft_contact_mark_get(list, i));
    else if (setting->type == FT_SETTING_JOINTS)
      put_joint(entry, ft_joint_choice_get(list, i));
    else
      put_clip(entry, ft_joined_clip_get(list, i));
  }
}

void
ft_recipe_to_json(const FtRecipe *self, JsonObject *object)
{
  for (const FtSetting *setting = ft_settings; setting->name != NULL; setting++) {
    GVariant *value = ft_recipe_get(self, setting->name);

    if (value == NULL)
      continue;
    if (ft_setting_is_list(setting)) {
      put_list(object, setting, value);
    } else if (setting->type == FT_SETTING_EDITS) {
      g_autoptr(FtRecipe) edits = ft_recipe_unpack(value);

      ft_recipe_to_json(edits, ft_json_add_object(object, setting->name));
    } else if (setting->type == FT_SETTING_FLAG) {
      json_object_set_boolean_member(object, setting->name, TRUE);
    } else if (g_variant_is_of_type(value, G_VARIANT_TYPE_DOUBLE)) {
      json_object_set_double_member(object, setting->name, g_variant_get_double(value));
    } else {
      g_autofree char *text = ft_setting_print(setting, value);

      json_object_set_string_member(object, setting->name, text);
    }
  }
}

gboolean
ft_json_check_members(JsonObject *object, const char *const *known, GError **error)
{
  g_autoptr(GList) keys = json_object_get_members(object);

  for (const GList *key = keys; key != NULL; key = key->next) {
    if (!g_strv_contains(known, key->data)) {
      g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("“%s” does not belong there"),
                  (const char *)key->data);
      return FALSE;
    }
  }
  return TRUE;
}

/* One that is absent leaves `*address` alone. */
static gboolean
get_address(JsonObject *object, const char *key, int *address)
{
  const char *text = ft_json_get_string(object, key);
  double number = ft_json_get_number(object, key, -1);

  if (text != NULL)
    return ft_text_read_address(text, address);
  if (number < 0 || number >= FT_JOINED_START || number != floor(number))
    return !json_object_has_member(object, key);
  *address = (int)number;
  return TRUE;
}

static gboolean
get_frames(JsonObject *object, FtRun *frames)
{
  gboolean is_key = json_object_has_member(object, "key");

  *frames = FT_WHOLE_CLIP;
  return get_address(object, is_key ? "key" : "first", &frames->first) &&
         get_address(object, is_key ? "key" : "last", &frames->last) &&
         frames->first <= frames->last;
}

static GVariant *
get_correction(const FtSetting *setting, JsonObject *object)
{
  FtCorrection entry = {ft_json_get_string(object, "joint"), ft_vec3(NAN, NAN, NAN),
                        .is_key = json_object_has_member(object, "key")};

  ft_json_get_numbers(object, "by", entry.amount.at, 3);
  for (FtAxis axis = FT_X; axis <= FT_Z; axis++) {
    if (!(fabs(entry.amount.at[axis]) <= setting->maximum))
      return NULL;
  }
  return entry.joint != NULL && get_frames(object, &entry.frames) ? ft_correction_pack(entry)
                                                                  : NULL;
}

static GVariant *
get_contact(const FtSetting *setting, JsonObject *object)
{
  const char *foot = ft_json_get_string(object, "foot");
  FtContactMark entry = {g_strcmp0(foot, "left") == 0 ? FT_LEFT : FT_RIGHT,
                         ft_json_get_flag(object, "planted")};

  if ((entry.side == FT_RIGHT && g_strcmp0(foot, "right") != 0) ||
      !get_frames(object, &entry.frames))
    return NULL;
  return ft_contact_mark_pack(entry);
}

static GVariant *
get_clip(const FtSetting *setting, JsonObject *object)
{
  const char *trim =
      json_object_has_member(object, "trim") ? ft_json_get_string(object, "trim") : ":";
  FtJoinedClip entry = {ft_json_get_string(object, "path")};

  if (entry.path == NULL || trim == NULL ||
      !ft_text_read_trim(trim, &entry.start, &entry.end, NULL))
    return NULL;
  return ft_joined_clip_pack(entry);
}

static GVariant *
get_joint(const FtSetting *setting, JsonObject *object)
{
  FtJointChoice entry = {ft_json_get_string(object, "joint")};
  const char *state = ft_json_get_string(object, "state");
  g_autofree char *digit = g_strdup_printf("%g", ft_json_get_number(object, "priority", -1));

  if (entry.name == NULL || *entry.name == '\0' || strpbrk(entry.name, "=;") != NULL ||
      !ft_joint_choice_parse(state != NULL ? state : digit, &entry.choice))
    return NULL;
  return ft_joint_choice_pack(entry);
}

static const struct {
  GVariant *(*get)(const FtSetting *setting, JsonObject *object);
  const char *members[6];
} kinds[] = {
    [FT_SETTING_CORRECTIONS] = {get_correction, {"joint", "by", "key", "first", "last"}},
    [FT_SETTING_CONTACTS] = {get_contact, {"foot", "planted", "first", "last"}},
    [FT_SETTING_CLIPS] = {get_clip, {"path", "trim"}},
    [FT_SETTING_JOINTS] = {get_joint, {"joint", "state", "priority"}},
};

static gboolean
get_list(FtRecipe **recipe, const FtSetting *setting, JsonObject *parent, GError **error)
{
  g_autoptr(GPtrArray) entries = ft_entries_unpack(NULL);
  int n = ft_json_count(parent, setting->name);

  if (n > FT_MAX_ENTRIES) {
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("there are more than the limit of %d"),
                FT_MAX_ENTRIES);
    return FALSE;
  }
  for (int i = 0; i < n; i++) {
    JsonObject *object = ft_json_get_object_at(parent, setting->name, i);

    if (object != NULL && !ft_json_check_members(object, kinds[setting->type].members, error))
      return FALSE;

    GVariant *entry = object != NULL ? kinds[setting->type].get(setting, object) : NULL;

    if (entry == NULL) {
      g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("entry %d is incomplete or out of range"),
                  i + 1);
      return FALSE;
    }
    ft_entries_add(entries, entry);
  }
  ft_recipe_set(recipe, setting->name, ft_entries_pack(g_steal_pointer(&entries)));
  return TRUE;
}

static GVariant *
get_edits(JsonObject *object, GError **error)
{
  g_autoptr(GList) keys = json_object_get_members(object);

  for (const GList *key = keys; key != NULL; key = key->next) {
    if (ft_setting_find(key->data) != NULL &&
        !g_strv_contains(ft_partner_own_settings, key->data)) {
      g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("“%s” does not belong there"),
                  (const char *)key->data);
      return NULL;
    }
  }

  g_autoptr(FtRecipe) edits = ft_recipe_from_json(object, error);

  return edits != NULL ? ft_recipe_pack(edits) : NULL;
}

GVariant *
ft_text_read_edits(const char *text, GError **error)
{
  g_autoptr(JsonObject) object = ft_json_parse(text, strlen(text), NULL);

  return object != NULL ? get_edits(object, error)
                        : ft_text_refuse(text, "{\"mirror\": true}", error);
}

void
ft_text_append_edits(GString *text, GVariant *value)
{
  g_autoptr(FtRecipe) edits = ft_recipe_unpack(value);
  g_autoptr(JsonObject) object = json_object_new();

  ft_recipe_to_json(edits, object);

  g_autofree char *line = ft_json_to_text(object);

  g_string_append(text, g_strchomp(line));
}

static gboolean
get_setting(FtRecipe **recipe, JsonObject *object, const char *name, GError **error)
{
  const FtSetting *setting = ft_setting_find(name);
  JsonNode *node = json_object_get_member(object, name);
  const char *text = ft_json_get_string(object, name);
  double number = ft_json_get_number(object, name, NAN);
  char digits[FT_NUMBER_SIZE];

  if (setting != NULL && ft_setting_is_list(setting) && JSON_NODE_HOLDS_ARRAY(node))
    return get_list(recipe, setting, object, error);
  if (setting != NULL && setting->type == FT_SETTING_EDITS && JSON_NODE_HOLDS_OBJECT(node)) {
    GVariant *edits = get_edits(json_node_get_object(node), error);

    ft_recipe_set(recipe, name, edits);
    return edits != NULL;
  }
  if (json_node_get_value_type(node) == G_TYPE_BOOLEAN)
    text = json_node_get_boolean(node) ? "yes" : "no";
  if (isfinite(number)) {
    *ft_number_format(digits, number) = '\0';
    text = digits;
  }
  if (setting != NULL && text != NULL)
    return ft_recipe_set_from_text(recipe, name, text, error);
  g_set_error_literal(error, FT_ERROR, FT_ERROR_VALUE,
                      setting == NULL ? _("there is no such setting")
                                      : _("its value is of the wrong kind"));
  return FALSE;
}

FtRecipe *
ft_recipe_from_json(JsonObject *object, GError **error)
{
  g_autoptr(GList) keys = object != NULL ? json_object_get_members(object) : NULL;
  g_autoptr(FtRecipe) recipe = ft_recipe_new();

  for (const GList *key = keys; key != NULL; key = key->next) {
    if (!get_setting(&recipe, object, key->data, error)) {
      g_prefix_error(error, "%s: ", (const char *)key->data);
      return NULL;
    }
  }
  return g_steal_pointer(&recipe);
}
