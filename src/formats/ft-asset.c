#include "ft-asset.h"

#include "ft-error.h"
#include "ft-names.h"
#include "ft-sl-skeleton.h"

#include <glib/gi18n.h>
#include <string.h>

/* A stated unit is believed unless it makes a person smaller or larger than this. */
#define LEAST_HEIGHT 0.1
#define MOST_HEIGHT 20
#define USUAL_HEIGHT 1.7
#define LEGS_PER_HEIGHT 2
#define MOST_TAKES_NAMED 12

static void
clear_take(gpointer data)
{
  FtTake *take = data;

  g_free(take->name);
  g_clear_pointer(&take->rows, ft_clip_unref);
}

FtAsset *
ft_asset_new(void)
{
  FtAsset *self = g_atomic_rc_box_new0(FtAsset);

  self->takes = g_array_new(FALSE, FALSE, sizeof(FtTake));
  g_array_set_clear_func(self->takes, clear_take);
  self->remarks = ft_warnings_new();
  return self;
}

static void
clear(gpointer data)
{
  FtAsset *self = data;

  g_array_unref(self->takes);
  g_clear_pointer(&self->upload_settings, g_bytes_unref);
  g_clear_pointer(&self->model, ft_model_unref);
  ft_warnings_unref(self->remarks);
  g_clear_object(&self->file);
  if (self->curves != NULL)
    self->free_curves(self->curves);
}

void
ft_asset_unref(FtAsset *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

FtAsset *
ft_asset_new_for_rows(FtClip *rows)
{
  FtAsset *self = ft_asset_new();

  g_array_append_vals(self->takes,
                      &(FtTake){g_strdup(""), ft_clip_get_duration(rows), ft_clip_ref(rows)}, 1);
  return self;
}

void
ft_asset_add_take(FtAsset *self, const char *name, double duration, gconstpointer handle)
{
  g_array_append_vals(self->takes,
                      &(FtTake){ft_name_make_printable(name), duration, .handle = handle}, 1);
}

/* Exporters that get it wrong are off by a power of ten. */
static void
doubt_unit(const FtClip *clip, FtClipInfo *info, FtWarnings *warnings)
{
  g_autofree FtTransform *world = g_new(FtTransform, info->skeleton->n_joints);

  if (!info->roles->is_human)
    return;
  ft_clip_read_world(clip, 0, world);

  double height = LEGS_PER_HEIGHT * info->metres_per_unit *
                  ft_limb_get_length(ft_roles_get_leg(info->roles, FT_LEFT), world);

  if (height >= LEAST_HEIGHT && height <= MOST_HEIGHT)
    return;
  info->metres_per_unit *= pow(10, round(log10(USUAL_HEIGHT / fmax(height, 1e-9))));
  ft_warn(warnings, "unit-doubted",
          _("its stated unit would make the figure %.3g m tall, so a unit is taken as %g m"),
          height, info->metres_per_unit);
}

FtClip *
ft_asset_new_clip(FtAsset *self, int take, FtWarnings *warnings, GCancellable *cancellable,
                  GError **error)
{
  FtStated stated = self->stated;
  g_autoptr(FtClip) rows = self->sample != NULL
                               ? self->sample(self, take, &stated, warnings, cancellable, error)
                               : ft_clip_ref(ft_asset_get_take(self, 0)->rows);

  if (rows == NULL)
    return NULL;

  g_autoptr(FtClip) detected =
      ft_clip_detect(rows, &stated, ft_sl_names_match(ft_clip_get_info(rows)->skeleton));
  FtClipInfo info = *ft_clip_get_info(detected);
  g_autoptr(GBytes) holder = NULL;

  if (self->sample != NULL)
    holder = g_bytes_new_with_free_func(g_atomic_rc_box_acquire(self), sizeof *self,
                                        (GDestroyNotify)ft_asset_unref, self);
  if (self->model != NULL) {
    doubt_unit(detected, &info, warnings);
    info.stated_unit = info.metres_per_unit;
  }
  info.second_life = self->upload_settings;
  info.asset = holder;
  info.take = take;
  return ft_clip_new_view(rows, &info, NULL, NULL, 0);
}

FtAsset *
ft_asset_of(const FtClip *clip)
{
  GBytes *holder = ft_clip_get_info(clip)->asset;

  return holder != NULL ? (FtAsset *)g_bytes_get_data(holder, NULL) : NULL;
}

/* Blender puts the name of the armature in front, as in "Armature|Walk". */
static gboolean
is_called_roughly(const FtTake *take, const char *choice)
{
  const char *bar = strrchr(take->name, '|');

  return g_ascii_strcasecmp(take->name, choice) == 0 ||
         (bar != NULL && g_ascii_strcasecmp(bar + 1, choice) == 0);
}

static void
refuse_take(const FtAsset *self, const char *choice, GError **error)
{
  int n_takes = self != NULL ? (int)self->takes->len : 0;
  g_autoptr(GString) names = g_string_new(NULL);

  for (int i = 0; i < MIN(n_takes, MOST_TAKES_NAMED); i++) {
    g_string_append_printf(names, "%s%d", i > 0 ? ", " : "", i + 1);
    if (*ft_asset_get_take(self, i)->name != '\0')
      g_string_append_printf(names, " “%s”", ft_asset_get_take(self, i)->name);
  }
  if (n_takes > MOST_TAKES_NAMED)
    g_string_append(names, ", …");
  if (n_takes > 0)
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("there is no take “%s”; the file has %s"),
                choice, names->str);
  else
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE,
                _("there is no take “%s”; the file has none to choose from"), choice);
}

static int
find_named_take(const FtAsset *self, const char *name)
{
  for (int i = 0; self != NULL && i < (int)self->takes->len; i++) {
    if (g_str_equal(ft_asset_get_take(self, i)->name, name))
      return i;
  }
  return -1;
}

char *
ft_asset_spell_take(const FtAsset *self, int take)
{
  g_autofree char *name = g_strstrip(g_strdup(ft_asset_get_take(self, take)->name));
  GString *number = g_string_new(NULL);

  if (*name != '\0' && g_ascii_strcasecmp(name, "auto") != 0 && find_named_take(self, name) == take)
    return g_string_free(g_string_assign(number, name), FALSE);
  /* Another take may have this one's number for a name. */
  g_string_printf(number, "%d", take + 1);
  while (find_named_take(self, number->str) >= 0)
    g_string_prepend_c(number, '0');
  return g_string_free(number, FALSE);
}

int
ft_clip_find_take(const FtClip *clip, const char *choice, GError **error)
{
  const FtAsset *self = ft_asset_of(clip);
  int n_takes = self != NULL ? (int)self->takes->len : 0;
  guint64 number = 0;

  if (find_named_take(self, choice) >= 0)
    return find_named_take(self, choice);
  if (g_ascii_string_to_unsigned(choice, 10, 1, MAX(n_takes, 1), &number, NULL))
    return (int)number - 1;
  for (int i = 0; i < n_takes; i++) {
    if (is_called_roughly(ft_asset_get_take(self, i), choice))
      return i;
  }
  refuse_take(self, choice, error);
  return -1;
}
