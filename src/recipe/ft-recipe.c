#include "ft-recipe.h"

/* What was read from the file that a setting names. Reference-counted. */
typedef struct {
  gpointer content;
  GDestroyNotify free;
  FtStamp stamp;
} Loaded;

struct FtRecipe {
  int n_values;
  Loaded **loaded;
  GVariant *values[]; /* Both by row of ft_settings. */
};

static int
index_of(const char *name)
{
  const FtSetting *setting = ft_setting_find(name);

  g_assert(setting != NULL);
  return (int)(setting - ft_settings);
}

FtRecipe *
ft_recipe_new(void)
{
  int n_values = 0;

  while (ft_settings[n_values].name != NULL)
    n_values++;

  FtRecipe *self = g_atomic_rc_box_alloc0(sizeof *self + n_values * sizeof(gpointer));

  self->n_values = n_values;
  self->loaded = g_new0(Loaded *, n_values + 1);
  return self;
}

FtRecipe *
ft_recipe_ref(FtRecipe *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear_loaded(gpointer data)
{
  Loaded *self = data;

  self->free(self->content);
}

static void
clear(gpointer data)
{
  FtRecipe *self = data;

  for (int i = 0; i < self->n_values; i++) {
    g_clear_pointer(&self->values[i], g_variant_unref);
    if (self->loaded[i] != NULL)
      g_atomic_rc_box_release_full(self->loaded[i], clear_loaded);
  }
  g_free(self->loaded);
}

void
ft_recipe_unref(FtRecipe *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

static gboolean
changes_nothing(const FtSetting *setting, GVariant *value)
{
  FtVec3 v;
  FtMoment start, end;

  switch (setting->type) {
  case FT_SETTING_FLAG:
    return !g_variant_get_boolean(value);
  case FT_SETTING_NUMBER:
    return g_variant_get_double(value) == setting->fallback;
  case FT_SETTING_VECTOR:
    g_variant_get(value, "(ddd)", &v.x, &v.y, &v.z);
    return ft_vec3_length(v) == 0;
  case FT_SETTING_TRIM:
    g_variant_get(value, "((db)(db))", &start.value, NULL, &end.value, NULL);
    return start.value < 0 && end.value < 0;
  default:
    return FALSE;
  }
}

void
ft_recipe_set(FtRecipe **recipe, const char *name, GVariant *value)
{
  g_autoptr(GVariant) held = value != NULL ? g_variant_ref_sink(value) : NULL;
  g_autoptr(FtRecipe) old = *recipe;
  int changed = index_of(name);

  *recipe = ft_recipe_new();
  for (int i = 0; i < old->n_values; i++) {
    GVariant *kept = i == changed ? held : old->values[i];

    if (kept != NULL && !changes_nothing(&ft_settings[i], kept))
      (*recipe)->values[i] = g_variant_ref(kept);
    if (i != changed && old->loaded[i] != NULL)
      (*recipe)->loaded[i] = g_atomic_rc_box_acquire(old->loaded[i]);
  }
}

void
ft_recipe_set_stamped(FtRecipe **recipe, const char *name, gpointer content, GDestroyNotify free,
                      FtStamp stamp)
{
  Loaded loaded = {content, free, stamp};

  ft_recipe_set(recipe, name, ft_recipe_get(*recipe, name));
  (*recipe)->loaded[index_of(name)] = g_atomic_rc_box_dup(sizeof loaded, &loaded);
}

void
ft_recipe_set_loaded(FtRecipe **recipe, const char *name, gpointer content, GDestroyNotify free)
{
  ft_recipe_set_stamped(recipe, name, content, free, (FtStamp){.size = -1});
}

static void
set_with_content(FtRecipe **recipe, const char *name, GVariant *value, const FtRecipe *holder)
{
  Loaded *loaded = holder->loaded[index_of(name)];

  /* Held first, since `holder` may be the recipe that is replaced. */
  loaded = loaded != NULL ? g_atomic_rc_box_acquire(loaded) : NULL;
  ft_recipe_set(recipe, name, value);
  (*recipe)->loaded[index_of(name)] = loaded;
}

void
ft_recipe_copy_setting(FtRecipe **recipe, const FtRecipe *other, const char *name)
{
  set_with_content(recipe, name, ft_recipe_get(other, name), other);
}

void
ft_recipe_copy_loaded(FtRecipe **recipe, const FtRecipe *other, const char *name)
{
  set_with_content(recipe, name, ft_recipe_get(*recipe, name), other);
}

FtStamp
ft_recipe_get_stamp(const FtRecipe *self, const char *name)
{
  const Loaded *loaded = self->loaded[index_of(name)];

  return loaded != NULL ? loaded->stamp : (FtStamp){.size = -1};
}

gpointer
ft_recipe_get_loaded(const FtRecipe *self, const char *name)
{
  const Loaded *loaded = self->loaded[index_of(name)];

  return loaded != NULL ? loaded->content : NULL;
}

void
ft_recipe_set_number(FtRecipe **recipe, const char *name, double number)
{
  ft_recipe_set(recipe, name, g_variant_new_double(number));
}

void
ft_recipe_set_flag(FtRecipe **recipe, const char *name, gboolean flag)
{
  ft_recipe_set(recipe, name, g_variant_new_boolean(flag));
}

void
ft_recipe_set_string(FtRecipe **recipe, const char *name, const char *string)
{
  ft_recipe_set(recipe, name, string != NULL ? g_variant_new_string(string) : NULL);
}

void
ft_recipe_set_vector(FtRecipe **recipe, const char *name, FtVec3 vector)
{
  ft_recipe_set(recipe, name, g_variant_new("(ddd)", vector.x, vector.y, vector.z));
}

void
ft_recipe_set_trim(FtRecipe **recipe, const char *name, FtMoment start, FtMoment end)
{
  ft_recipe_set(
      recipe, name,
      g_variant_new("((db)(db))", start.value, start.in_seconds, end.value, end.in_seconds));
}

gboolean
ft_recipe_set_from_text(FtRecipe **recipe, const char *name, const char *text, GError **error)
{
  g_autoptr(GVariant) value = NULL;

  if (!ft_setting_parse(&ft_settings[index_of(name)], text, &value, error))
    return FALSE;
  ft_recipe_set(recipe, name, value);
  return TRUE;
}

GVariant *
ft_recipe_get(const FtRecipe *self, const char *name)
{
  return self->values[index_of(name)];
}

const char *
ft_recipe_get_string(const FtRecipe *self, const char *name)
{
  GVariant *value = ft_recipe_get(self, name);

  return value != NULL ? g_variant_get_string(value, NULL) : NULL;
}

double
ft_recipe_get_number(const FtRecipe *self, const char *name)
{
  GVariant *value = ft_recipe_get(self, name);

  return value != NULL ? g_variant_get_double(value) : ft_settings[index_of(name)].fallback;
}

gboolean
ft_recipe_get_flag(const FtRecipe *self, const char *name)
{
  return ft_recipe_get(self, name) != NULL;
}

FtVec3
ft_recipe_get_vector(const FtRecipe *self, const char *name)
{
  GVariant *value = ft_recipe_get(self, name);
  FtVec3 vector = ft_vec3(0, 0, 0);

  if (value != NULL)
    g_variant_get(value, "(ddd)", &vector.x, &vector.y, &vector.z);
  return vector;
}

void
ft_recipe_get_trim(const FtRecipe *self, const char *name, FtMoment *start, FtMoment *end)
{
  GVariant *value = ft_recipe_get(self, name);

  *start = *end = (FtMoment){-1, FALSE};
  if (value != NULL)
    g_variant_get(value, "((db)(db))", &start->value, &start->in_seconds, &end->value,
                  &end->in_seconds);
}

int
ft_recipe_get_choice(const FtRecipe *self, const char *name)
{
  const char *const *choices = ft_settings[index_of(name)].choices;
  const char *chosen = ft_recipe_get_string(self, name);

  for (int i = 0; chosen != NULL && choices[i] != NULL; i++) {
    if (g_str_equal(choices[i], chosen))
      return i;
  }
  return -1;
}

gboolean
ft_recipe_is_empty(const FtRecipe *self)
{
  g_autoptr(FtRecipe) empty = ft_recipe_new();

  return ft_recipe_equal(self, empty);
}

FtEffect
ft_recipe_get_effect(const FtRecipe *self)
{
  FtEffect most = FT_ONLY_DESCRIBES;

  for (int i = 0; i < self->n_values; i++) {
    if (self->values[i] != NULL)
      most = MIN(most, ft_settings[i].effect);
  }
  return most;
}

const FtSetting *
ft_recipe_find_difference(const FtRecipe *a, const FtRecipe *b)
{
  for (int i = 0; i < a->n_values; i++) {
    GVariant *x = a->values[i];
    GVariant *y = b->values[i];

    if (x != y && (x == NULL || y == NULL || !g_variant_equal(x, y)))
      return &ft_settings[i];
  }
  return NULL;
}

gboolean
ft_recipe_equal(const FtRecipe *a, const FtRecipe *b)
{
  return ft_recipe_find_difference(a, b) == NULL;
}

gboolean
ft_recipe_is_same(const FtRecipe *a, const FtRecipe *b)
{
  return ft_recipe_equal(a, b) && memcmp(a->loaded, b->loaded, a->n_values * sizeof(gpointer)) == 0;
}

FtRecipe *
ft_recipe_select(const FtRecipe *self, const char *const *names)
{
  FtRecipe *part = ft_recipe_new();

  for (; *names != NULL; names++) {
    int i = index_of(*names);

    if (self->values[i] != NULL)
      part->values[i] = g_variant_ref(self->values[i]);
    if (self->loaded[i] != NULL)
      part->loaded[i] = g_atomic_rc_box_acquire(self->loaded[i]);
  }
  return part;
}

gboolean
ft_recipe_add_from_text(FtRecipe **recipe, const char *name, const char *text, GError **error)
{
  g_autoptr(FtRecipe) before = ft_recipe_ref(*recipe);

  if (!ft_recipe_set_from_text(recipe, name, text, error))
    return FALSE;
  if (ft_setting_is_list(ft_setting_find(name)))
    ft_recipe_set(
        recipe, name,
        ft_entries_concatenate(ft_recipe_get(before, name), ft_recipe_get(*recipe, name)));
  return TRUE;
}

GVariant *
ft_recipe_pack(const FtRecipe *self)
{
  GVariantBuilder builder;

  if (ft_recipe_is_empty(self))
    return NULL;
  g_variant_builder_init(&builder, G_VARIANT_TYPE_VARDICT);
  for (int i = 0; i < self->n_values; i++) {
    if (self->values[i] != NULL)
      g_variant_builder_add(&builder, "{sv}", ft_settings[i].name, self->values[i]);
  }
  return g_variant_builder_end(&builder);
}

FtRecipe *
ft_recipe_unpack(GVariant *value)
{
  FtRecipe *self = ft_recipe_new();

  for (int i = 0; i < self->n_values && value != NULL; i++)
    self->values[i] = g_variant_lookup_value(value, ft_settings[i].name, NULL);
  return self;
}
