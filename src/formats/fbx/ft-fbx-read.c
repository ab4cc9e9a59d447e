#include "ft-fbx-scene.h"
#include "ft-fbx.h"

#include <glib/gi18n.h>
#include <string.h>

/* From FBX 2019.5 on, a file has shorter seconds unless it says this. */
#define OLD_TICKS 127
#define NEW_TICKS_PER_SECOND 141120000.0

gboolean
ft_fbx_probe(const void *start, gsize size)
{
  return size >= FT_FBX_MAGIC_SIZE && (memcmp(start, FT_FBX_MAGIC, FT_FBX_MAGIC_SIZE - 1) == 0 ||
                                       memcmp(start, "; FBX ", 6) == 0);
}

static double
get_rate(const FtFbxScene *self, const FtFbxObject *settings)
{
  static const double rates[] = {0,          120,        100,        60, 50,   48,         30, 30,
                                 30 / 1.001, 30 / 1.001, 25,         24, 1000, 24 / 1.001, 0,  96,
                                 72,         60 / 1.001, 120 / 1.001};
  double mode = ft_fbx_get_property(self, settings, "TimeMode", 0);

  if (mode == FT_FBX_CUSTOM_TIME_MODE)
    return ft_fbx_get_property(self, settings, "CustomFrameRate", 0);
  return mode >= 0 && mode < (int)G_N_ELEMENTS(rates) ? rates[(int)mode] : 0;
}

static void
read_settings(FtFbxScene *self, FtStated *stated)
{
  FtFbxObject settings = {
      .properties = ft_fbx_find(ft_fbx_get_section(self, "GlobalSettings"), "Properties70")};
  const FtFbxRecord *flags =
      ft_fbx_find(ft_fbx_get_section(self, "FBXHeaderExtension"), "OtherFlags");
  double centimetres = ft_fbx_get_property(self, &settings, "UnitScaleFactor", 1);
  double axis = ft_fbx_get_property(self, &settings, "UpAxis", FT_Y);

  /* The number is often a float's, as in 2.5399999. */
  stated->metres_per_unit =
      centimetres > 1e-4 && centimetres <= 1e5 ? rint(centimetres * 1e5) / 1e7 : 0.01;
  stated->up = (axis == FT_X || axis == FT_Z ? (int)axis : FT_Y) +
               (ft_fbx_get_property(self, &settings, "UpAxisSign", 1) < 0 ? FT_UP_MINUS_X : 0);
  self->rate = get_rate(self, &settings);
  self->ticks_per_second =
      ft_fbx_get_number(self->tree, ft_fbx_find(flags, "TCDefinition"), 0, OLD_TICKS) == OLD_TICKS
          ? FT_FBX_TICKS_PER_SECOND
          : NEW_TICKS_PER_SECOND;
}

/* The format has no field for a copyright, so people put one in any of these. */
static void
read_credits(const FtFbxScene *self, FtReading *reading)
{
  static const char *const keys[] = {"Title", "Subject", "Author", "Keywords", "Comment"};
  const FtFbxRecord *about = ft_fbx_find(
      ft_fbx_find(ft_fbx_get_section(self, "FBXHeaderExtension"), "SceneInfo"), "MetaData");

  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
    g_autofree char *key = g_ascii_strdown(keys[i], -1);
    g_autofree char *text = ft_fbx_dup_text(self->tree, ft_fbx_find(about, keys[i]), 0);

    ft_build_credit(reading, key, text);
  }
}

/* A character's own definition is kept as a constraint too, and moves nothing. */
static void
warn_of_constraints(const FtFbxScene *self, FtReading *reading)
{
  static const char *const kinds[] = {"Aim", "Parent-Child", "Position From Positions",
                                      "Rotation From Rotations", "Single Chain IK"};

  for (guint i = 0; i < self->objects->len && reading->asset->takes->len > 0; i++) {
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++) {
      if (ft_fbx_is(self, &g_array_index(self->objects, FtFbxObject, i), "Constraint", kinds[k]))
        ft_reading_warn(reading, "constraints",
                        _("its constraints are not played; bake the animation before exporting"));
    }
  }
}

gboolean
ft_fbx_read(FtReading *reading, GBytes *bytes)
{
  FtAsset *asset = reading->asset;
  FtFbxScene *self = asset->curves = ft_fbx_scene_new(reading, bytes);

  asset->free_curves = (GDestroyNotify)ft_fbx_scene_free;
  if (self == NULL)
    return FALSE;
  read_settings(self, &asset->stated);
  read_credits(self, reading);
  if (!ft_fbx_read_nodes(self, reading) || !ft_fbx_read_takes(self, reading))
    return FALSE;
  warn_of_constraints(self, reading);
  return ft_build_joints(reading) && ft_fbx_read_meshes(self, reading);
}
