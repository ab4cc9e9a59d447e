/* A project to and from JSON. docs/projects.md describes the format. */
#include "ft-error.h"
#include "ft-json-read.h"
#include "ft-json.h"
#include "ft-project-file.h"
#include "ft-recipe-files.h"
#include "ft-recipe-json.h"
#include "ft-system.h"

#include <glib/gi18n.h>

#define FORMAT "footing-project"

/* With forward slashes on any system. `folder` may be NULL. */
static char *
relate_path(const char *path, const char *folder)
{
  g_autofree char *whole = g_canonicalize_filename(path, NULL);
  g_autoptr(GFile) file = g_file_new_for_path(whole);
  g_autoptr(GFile) base = folder != NULL ? g_file_new_for_path(folder) : NULL;
  g_autoptr(GString) way = g_string_new(NULL);

  for (; base != NULL && !g_file_has_prefix(file, base); g_string_append(way, "../")) {
    g_autoptr(GFile) below = base;

    base = g_file_get_parent(below);
  }
  if (base == NULL)
    return g_steal_pointer(&whole);

  g_autofree char *rest = g_file_get_relative_path(base, file);

  return g_strconcat(way->str, g_strdelimit(rest, G_DIR_SEPARATOR_S, '/'), NULL);
}

static void
put_recipe(JsonObject *parent, FtRecipe *given, const char *folder)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(given);

  for (const FtFileSetting *setting = ft_file_settings; setting->name != NULL; setting++) {
    g_auto(GStrv) paths = ft_recipe_list_paths(recipe, setting);

    for (char **path = paths; paths != NULL && *path != NULL; path++) {
      g_autofree char *old = *path;

      *path = relate_path(old, folder);
    }
    if (paths != NULL)
      ft_recipe_set_paths(&recipe, setting, (const char *const *)paths);
  }
  ft_recipe_to_json(recipe, ft_json_add_object(parent, "edits"));
}

static void
put_uri(JsonObject *object, const char *key, GFile *file)
{
  g_autofree char *uri = g_file_get_uri(file);

  json_object_set_string_member(object, key, uri);
}

static void
put_source(JsonObject *object, const FtProjectFile *self, const char *folder)
{
  const char *whole = g_file_peek_path(self->source);
  g_autofree char *path = whole != NULL && folder != NULL ? relate_path(whole, folder) : NULL;

  if (path != NULL && g_utf8_validate(path, -1, NULL))
    json_object_set_string_member(object, "path", path);
  else
    put_uri(object, "uri", self->source);
  if (self->checksum != NULL)
    json_object_set_string_member(object, "sha256", self->checksum);
  if (self->stamp.size >= 0) {
    json_object_set_int_member(object, "size", self->stamp.size);
    json_object_set_int_member(object, "modified", self->stamp.modified);
  }
  if (self->facts.settings != NULL)
    ft_recipe_to_json(self->facts.settings, ft_json_add_object(object, "read-as"));
  if (self->facts.settings != NULL && self->facts.skeleton_size != 1)
    json_object_set_double_member(object, "skeleton-size", self->facts.skeleton_size);
}

char *
ft_project_file_print(const FtProjectFile *self, const char *folder)
{
  const FtProject *project = self->project;
  g_autoptr(FtRecipe) whole_take = ft_project_get_recipe(project, FT_WHOLE_TAKE);
  g_autoptr(JsonObject) root = json_object_new();

  json_object_set_string_member(root, "format", FORMAT);
  json_object_set_int_member(root, "version", FT_PROJECT_VERSION);
  if (self->home != NULL)
    put_uri(root, "saves-to", self->home);
  put_source(ft_json_add_object(root, "source"), self, folder);
  put_recipe(root, whole_take, folder);
  for (int i = 0; i < project->n_cuts; i++) {
    JsonObject *cut = ft_json_append_object(root, "cuts", NULL);

    json_object_set_string_member(cut, "name", project->cuts[i].name);
    put_recipe(cut, project->cuts[i].own, folder);
  }
  if (project->current != FT_WHOLE_TAKE)
    json_object_set_string_member(root, "shown", project->cuts[project->current].name);
  return ft_json_to_lines(root);
}

static gboolean
refuse_member(const char *key, GError **error)
{
  g_set_error(error, FT_ERROR, FT_ERROR_FILE, _("“%s” is missing or of the wrong kind"), key);
  return FALSE;
}

static gboolean
may_lack(JsonObject *parent, const char *key, JsonNodeType type, GError **error)
{
  JsonNode *node = json_object_get_member(parent, key);

  return node == NULL || JSON_NODE_TYPE(node) == type || refuse_member(key, error);
}

/* Takes `path`. A project may come from anyone, and so must not send us to a server: Windows would
 * give that the user's password hash. A file on one that is not the project's own is looked for
 * beside the project. */
static char *
keep_off_servers(char *path, const char *folder)
{
  if (folder == NULL || !ft_system_is_on_other_server(path, folder))
    return path;

  g_autofree char *given = path;
  g_autofree char *name = g_path_get_basename(given);

  return g_build_filename(folder, name, NULL);
}

static void
keep_recipe_off_servers(FtRecipe **recipe, const char *folder)
{
  for (const FtFileSetting *setting = ft_file_settings; setting->name != NULL; setting++) {
    g_auto(GStrv) paths = ft_recipe_list_paths(*recipe, setting);

    for (char **path = paths; paths != NULL && *path != NULL; path++)
      *path = keep_off_servers(*path, folder);
    if (paths != NULL)
      ft_recipe_set_paths(recipe, setting, (const char *const *)paths);
  }
}

static FtRecipe *
get_recipe(JsonObject *parent, const char *key, const char *folder, GError **error)
{
  FtRecipe *recipe = may_lack(parent, key, JSON_NODE_OBJECT, error)
                         ? ft_recipe_from_json(ft_json_get_object(parent, key), error)
                         : NULL;

  if (recipe != NULL && folder != NULL) {
    ft_recipe_resolve_paths(&recipe, folder);
    keep_recipe_off_servers(&recipe, folder);
  }
  return recipe;
}

static gboolean
get_cut(FtProject **project, JsonObject *cut, const char *folder, GError **error)
{
  const char *name = ft_json_get_string(cut, "name");

  if (name == NULL)
    return refuse_member("name", error);
  if (!ft_json_check_members(cut, (const char *[]){"name", "edits", NULL}, error) ||
      !ft_project_check_name(*project, (*project)->n_cuts, name, error))
    return FALSE;

  g_autoptr(FtRecipe) own = get_recipe(cut, "edits", folder, error);

  if (own == NULL)
    return FALSE;
  ft_project_add_cut(project, name, own);

  const FtSetting *stray =
      ft_recipe_find_difference(own, (*project)->cuts[(*project)->current].own);

  if (stray != NULL)
    g_set_error(error, FT_ERROR, FT_ERROR_FILE,
                _("“%s” is the same for all cuts, and belongs with the project’s own edits"),
                stray->name);
  return stray == NULL;
}

static FtProject *
get_project(JsonObject *root, const char *folder, GError **error)
{
  g_autoptr(FtRecipe) recipe = get_recipe(root, "edits", folder, error);
  const char *shown = ft_json_get_string(root, "shown");

  if (recipe == NULL || !may_lack(root, "cuts", JSON_NODE_ARRAY, error))
    return NULL;

  g_autoptr(FtProject) project = ft_project_new(recipe);

  for (int i = 0; i < ft_json_count(root, "cuts"); i++) {
    if (!get_cut(&project, ft_json_get_object_at(root, "cuts", i), folder, error)) {
      g_prefix_error(error, _("cut %d: "), i + 1);
      return NULL;
    }
  }
  ft_project_choose_cut(&project,
                        shown != NULL ? ft_project_find_cut(project, shown) : FT_WHOLE_TAKE);
  return g_steal_pointer(&project);
}

static GFile *
find_source(JsonObject *source, const char *folder)
{
  const char *path = ft_json_get_string(source, "path"), *uri = ft_json_get_string(source, "uri");

  if (path != NULL) {
    g_autofree char *whole = keep_off_servers(g_canonicalize_filename(path, folder), folder);

    return g_file_new_for_path(whole);
  }
  if (uri == NULL || folder == NULL || g_str_has_prefix(uri, "resource:///"))
    return uri != NULL ? g_file_new_for_uri(uri) : NULL;

  char *named = g_str_has_prefix(uri, "file:///") ? g_filename_from_uri(uri, NULL, NULL) : NULL;
  g_autofree char *kept = named != NULL ? keep_off_servers(named, folder) : NULL;

  return kept != NULL ? g_file_new_for_path(kept) : NULL;
}

static gint64
get_whole(JsonObject *object, const char *key)
{
  JsonNode *node = json_object_get_member(object, key);

  return node != NULL && json_node_get_value_type(node) == G_TYPE_INT64 ? json_node_get_int(node)
                                                                        : -1;
}

static FtProjectFile *
get_file(JsonObject *root, const char *folder, GError **error)
{
  static const char *const members[] = {"format", "version", "saves-to", "source",
                                        "edits",  "cuts",    "shown",    NULL};
  JsonObject *about = ft_json_get_object(root, "source");
  g_autoptr(GFile) source = find_source(about, folder);

  if (!ft_json_check_members(root, members, error) ||
      (source == NULL && !refuse_member("source", error)))
    return NULL;

  g_autoptr(FtProject) project = get_project(root, folder, error);
  g_autoptr(FtRecipe) facts = project != NULL ? get_recipe(about, "read-as", NULL, error) : NULL;
  double size = ft_json_get_number(about, "skeleton-size", 1);

  if (facts == NULL)
    return NULL;

  FtProjectFile *self = ft_project_file_new(project, source);

  self->checksum = g_strdup(ft_json_get_string(about, "sha256"));
  if (!ft_recipe_is_empty(facts))
    self->facts = (FtFacts){g_steal_pointer(&facts), CLAMP(size, 1e-6, 1e6)};
  if (folder != NULL)
    return self;
  self->stamp = (FtStamp){get_whole(about, "size"), get_whole(about, "modified")};
  if (ft_json_get_string(root, "saves-to") != NULL)
    self->home = g_file_new_for_uri(ft_json_get_string(root, "saves-to"));
  return self;
}

FtProjectFile *
ft_project_file_parse(const char *text, const char *folder, GError **error)
{
  g_autoptr(JsonObject) root = ft_json_parse(text, strlen(text), error);
  gint64 version = ft_json_get_index(root, "version", 0);

  if (root == NULL)
    return NULL;
  if (g_strcmp0(ft_json_get_string(root, "format"), FORMAT) != 0 || version == 0 ||
      version == FT_JSON_BAD_INDEX) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_FILE, _("it is no Footing project"));
    return NULL;
  }
  if (version > FT_PROJECT_VERSION) {
    g_set_error(error, FT_ERROR, FT_ERROR_FILE,
                _("it is of version %.0f, from a newer Footing; this one reads up to version %d"),
                (double)version, FT_PROJECT_VERSION);
    return NULL;
  }

  FtProjectFile *self = get_file(root, folder, error);

  /* A bad value here is a fault of the file, and not of an option. */
  if (self == NULL && error != NULL)
    (*error)->code = FT_ERROR_FILE;
  return self;
}
