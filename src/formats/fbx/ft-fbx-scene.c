#include "ft-fbx-scene.h"

#include <string.h>

/* Before it come a property's name, two types and flags. */
#define FIRST_VALUE 4
/* No object has so many, and a search among more would make a large file slow. */
#define MOST_PROPERTIES 2000

const FtFbxRecord *
ft_fbx_get_section(const FtFbxScene *self, const char *name)
{
  return ft_fbx_find((const FtFbxRecord *)self->tree->records->data, name);
}

static gint64
get_id(const FtFbxTree *tree, const FtFbxRecord *record, guint i)
{
  const FtFbxValue *value = ft_fbx_get_value(tree, record, i);

  return value != NULL && value->kind == FT_FBX_INTEGER ? value->integer : 0;
}

static const FtFbxRecord *
find_defaults(const FtFbxScene *self, const FtFbxRecord *definitions, const FtFbxRecord *object)
{
  char kind[32] = "";
  int n_seen = 0;

  memcpy(kind, object->name, MIN(object->name_size, sizeof kind - 1));
  for (const FtFbxRecord *type = NULL;
       (type = ft_fbx_next(definitions, type)) != NULL && n_seen++ < 100;) {
    if (ft_fbx_says(self->tree, type, 0, kind))
      return ft_fbx_find(ft_fbx_find(type, "PropertyTemplate"), "Properties70");
  }
  return NULL;
}

static void
read_objects(FtFbxScene *self)
{
  const FtFbxRecord *objects = ft_fbx_get_section(self, "Objects");
  const FtFbxRecord *definitions = ft_fbx_get_section(self, "Definitions");

  for (const FtFbxRecord *record = NULL; (record = ft_fbx_next(objects, record)) != NULL;) {
    FtFbxObject object = {get_id(self->tree, record, 0), record,
                          ft_fbx_find(record, "Properties70"),
                          find_defaults(self, definitions, record), .index = -1};

    g_array_append_val(self->objects, object);
  }
}

static void
read_links(FtFbxScene *self)
{
  const FtFbxRecord *connections = ft_fbx_get_section(self, "Connections");
  g_autoptr(GHashTable) by_id = g_hash_table_new(g_int64_hash, g_int64_equal);

  for (guint i = 0; i < self->objects->len; i++)
    g_hash_table_add(by_id, &g_array_index(self->objects, FtFbxObject, i));
  for (const FtFbxRecord *record = NULL; (record = ft_fbx_next(connections, record)) != NULL;) {
    gint64 ids[] = {get_id(self->tree, record, 1), get_id(self->tree, record, 2)};
    FtFbxLink link = {g_hash_table_lookup(by_id, &ids[0]), g_hash_table_lookup(by_id, &ids[1]),
                      record};

    if (link.held != NULL && link.holder != NULL && ids[1] != 0)
      g_array_append_val(self->links, link);
  }
  for (guint i = self->links->len; i-- > 0;) {
    FtFbxLink *link = &g_array_index(self->links, FtFbxLink, i);

    link->next_held = link->holder->first_held;
    link->next_holder = link->held->first_holder;
    link->holder->first_held = link->held->first_holder = link;
  }
}

FtFbxScene *
ft_fbx_scene_new(FtReading *reading, GBytes *bytes)
{
  FtFbxTree *tree = ft_fbx_tree_new(reading, bytes);

  if (tree == NULL)
    return NULL;

  FtFbxScene *self = g_new(FtFbxScene, 1);

  *self = (FtFbxScene){tree, g_array_new(FALSE, FALSE, sizeof(FtFbxObject)),
                       g_array_new(FALSE, FALSE, sizeof(FtFbxLink)),
                       g_array_new(FALSE, FALSE, sizeof(FtFbxNode)), g_ptr_array_new()};
  read_objects(self);
  read_links(self);
  return self;
}

void
ft_fbx_scene_free(FtFbxScene *self)
{
  ft_fbx_tree_free(self->tree);
  g_array_unref(self->objects);
  g_array_unref(self->links);
  g_array_unref(self->nodes);
  g_ptr_array_unref(self->holders);
  g_free(self);
}

/* The text form has "Class::name". The binary one has the class after a NUL. */
char *
ft_fbx_dup_name(const FtFbxScene *self, const FtFbxObject *object)
{
  g_autofree char *whole = ft_fbx_dup_text(self->tree, object->record, 1);
  const char *colons = self->tree->is_text ? strstr(whole, "::") : NULL;

  return g_strdup(colons != NULL ? colons + 2 : whole);
}

gboolean
ft_fbx_is(const FtFbxScene *self, const FtFbxObject *object, const char *kind, const char *class)
{
  return ft_fbx_is_named(object->record, kind) &&
         (class == NULL || ft_fbx_says(self->tree, object->record, 2, class));
}

FtFbxObject *
ft_fbx_find_held(const FtFbxScene *self, const FtFbxObject *holder, const char *kind,
                 const char *class)
{
  for (const FtFbxLink *link = holder->first_held; link != NULL; link = link->next_held) {
    if (ft_fbx_is(self, link->held, kind, class))
      return link->held;
  }
  return NULL;
}

FtFbxObject *
ft_fbx_find_holder(const FtFbxScene *self, const FtFbxObject *held, const char *kind)
{
  for (const FtFbxLink *link = held->first_holder; link != NULL; link = link->next_holder) {
    if (ft_fbx_is(self, link->holder, kind, NULL) && ft_fbx_says(self->tree, link->record, 0, "OO"))
      return link->holder;
  }
  return NULL;
}

gboolean
ft_fbx_link_is_to(const FtFbxScene *self, const FtFbxLink *link, const char *property)
{
  return ft_fbx_says(self->tree, link->record, 3, property);
}

static const FtFbxRecord *
find_property(const FtFbxScene *self, const FtFbxObject *object, const char *name)
{
  const FtFbxRecord *lists[] = {object->properties, object->defaults};

  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
    int n_seen = 0;

    for (const FtFbxRecord *entry = NULL;
         (entry = ft_fbx_next(lists[i], entry)) != NULL && n_seen++ < MOST_PROPERTIES;) {
      if (ft_fbx_says(self->tree, entry, 0, name))
        return entry;
    }
  }
  return NULL;
}

double
ft_fbx_get_property(const FtFbxScene *self, const FtFbxObject *object, const char *name,
                    double fallback)
{
  return ft_fbx_get_number(self->tree, find_property(self, object, name), FIRST_VALUE, fallback);
}

FtVec3
ft_fbx_get_vector(const FtFbxScene *self, const FtFbxObject *object, const char *name,
                  double fallback)
{
  const FtFbxRecord *entry = find_property(self, object, name);
  FtVec3 vector;

  for (int i = 0; i < 3; i++)
    vector.at[i] = ft_fbx_get_number(self->tree, entry, FIRST_VALUE + i, fallback);
  return vector;
}
