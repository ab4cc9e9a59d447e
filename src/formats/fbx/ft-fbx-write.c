/* A bone's rest is in its own rotation, and not in a pre-rotation, which some readers count twice.
 */
#include "ft-armature.h"
#include "ft-error.h"
#include "ft-fbx-out.h"
#include "ft-fbx-scene.h"
#include "ft-fbx.h"
#include "ft-memory.h"
#include "ft-names.h"

#include <glib/gi18n.h>

#define METRES_PER_CENTIMETRE 0.01
#define FIRST_ID 1000000
#define LINEAR_KEY 0x104
#define USUAL_WEIGHTS 0x0d050d05
#define BYTES_PER_KEY 12
/* Its records count their lengths in 32 bits. */
#define MAX_KEY_BYTES ((gint64)3 << 29)

typedef struct {
  gint64 held, holder;
  const char *property;
} Link;

typedef struct {
  FtFbxOut *out;
  GPtrArray *takes; /* Of armatures. */
  GPtrArray *names;
  GArray *links;
  gint64 last_id;
  GCancellable *cancellable;
} Writer;

static gint64
to_ticks(const FtClip *clip, int k)
{
  return llround(MAX(k, 0) * FT_FBX_TICKS_PER_SECOND / ft_clip_get_rate(clip));
}

static gint64
get_end(const FtArmature *take)
{
  return to_ticks(take->clip, ft_clip_get_n_motion_frames(take->clip) - 1);
}

static int
get_time_mode(double rate)
{
  static const double rates[] = {
      [1] = 120, [2] = 100, [3] = 60, [4] = 50, [5] = 48, [6] = 30, [10] = 25, [11] = 24};

  for (int mode = 0; mode < (int)G_N_ELEMENTS(rates); mode++) {
    if (rates[mode] == rate)
      return mode;
  }
  return FT_FBX_CUSTOM_TIME_MODE;
}

static void
put_settings(FtFbxOut *out, const FtArmature *first, const char *name)
{
  static const char *const axes[] = {"CoordAxis", "UpAxis", "FrontAxis"};
  double rate = ft_clip_get_rate(first->clip);

  ft_fbx_begin(out, "GlobalSettings", "");
  ft_fbx_put(out, "Version", "I", 1000);
  ft_fbx_begin(out, "Properties70", "");
  for (FtAxis axis = FT_X; axis <= FT_Z; axis++) {
    g_autofree char *sign = g_strconcat(axes[axis], "Sign", NULL);

    ft_fbx_put_int(out, axes[axis], "int", (int)axis);
    ft_fbx_put_int(out, sign, "int", 1);
  }
  ft_fbx_put_number(out, "UnitScaleFactor", 1);
  ft_fbx_put_number(out, "OriginalUnitScaleFactor", 1);
  ft_fbx_put_int(out, "TimeMode", "enum", get_time_mode(rate));
  ft_fbx_put_time(out, "TimeSpanStart", 0);
  ft_fbx_put_time(out, "TimeSpanStop", get_end(first));
  ft_fbx_put_number(out, "CustomFrameRate", rate);
  ft_fbx_end(out);
  ft_fbx_end(out);

  ft_fbx_begin(out, "Documents", "");
  ft_fbx_put(out, "Count", "I", 1);
  ft_fbx_begin(out, "Document", "LSS", (gint64)FIRST_ID - 1, "Scene", "Scene");
  ft_fbx_begin(out, "Properties70", "");
  ft_fbx_put(out, "P", "SSSSS", "ActiveAnimStackName", "KString", "", "", name);
  ft_fbx_end(out);
  ft_fbx_put(out, "RootNode", "L", (gint64)0);
  ft_fbx_end(out);
  ft_fbx_end(out);
  ft_fbx_begin(out, "References", "");
  ft_fbx_end(out);
}

static int
count_curve_nodes(const FtArmature *take)
{
  int n = 0;

  for (int i = 0; i < 3 * take->n_nodes; i++)
    n += take->nodes[i / 3].is_keyed[i % 3];
  return n;
}

static void
put_definitions(const Writer *self, const FtArmature *armature)
{
  static const char *const types[] = {"GlobalSettings", "Model",          "NodeAttribute",
                                      "AnimationStack", "AnimationLayer", "AnimationCurveNode",
                                      "AnimationCurve"};
  int n_takes = (int)self->takes->len, n_tracks = 0, total = 0;

  for (int i = 0; i < n_takes; i++)
    n_tracks += count_curve_nodes(self->takes->pdata[i]);

  const int counts[] = {1,       armature->n_nodes, armature->n_nodes, n_takes,
                        n_takes, n_tracks,          3 * n_tracks};

  for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
    total += counts[i];
  ft_fbx_begin(self->out, "Definitions", "");
  ft_fbx_put(self->out, "Version", "I", 100);
  ft_fbx_put(self->out, "Count", "I", total);
  for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
    ft_fbx_begin(self->out, "ObjectType", "S", types[i]);
    ft_fbx_put(self->out, "Count", "I", counts[i]);
    ft_fbx_end(self->out);
  }
  ft_fbx_end(self->out);
}

/* Nodes have the first ids, and the scene itself has 0. */
static gint64
get_node_id(int node)
{
  return node != FT_NO_NODE ? FIRST_ID + node : 0;
}

static void
link_up(Writer *self, gint64 held, gint64 holder, const char *property)
{
  g_array_append_vals(self->links, &(Link){held, holder, property}, 1);
}

/* Changes `values` to those of `placing`, with the angles nearest those that they held. */
static void
spell(const FtPlacing *placing, FtVec3 values[3])
{
  FtVec3 *angles = &values[FT_ROTATION];
  double ordered[] = {angles->z, angles->y, angles->x};

  ft_quat_to_euler_near(placing->rigid.rotation, &ft_fbx_usual_order, ordered);
  *angles = ft_vec3(ordered[2], ordered[1], ordered[0]);
  values[FT_POSITION] = placing->rigid.position;
  values[FT_SCALE] = placing->scale;
}

static void
put_node(Writer *self, const FtArmatureNode *node, int index)
{
  const char *class = node->is_bone ? "LimbNode" : "Null";
  FtFbxOut *out = self->out;
  FtVec3 values[3] = {0};

  spell(&node->rest, values);
  ft_fbx_begin(out, "NodeAttribute", "LNS", ++self->last_id, node->name, "NodeAttribute", class);
  ft_fbx_put(out, "TypeFlags", "S", node->is_bone ? "Skeleton" : "Null");
  ft_fbx_end(out);
  ft_fbx_begin(out, "Model", "LNS", get_node_id(index), node->name, "Model", class);
  ft_fbx_put(out, "Version", "I", 232);
  ft_fbx_begin(out, "Properties70", "");
  ft_fbx_put_int(out, "InheritType", "enum", 1);
  ft_fbx_put_int(out, "DefaultAttributeIndex", "int", 0);
  for (FtChannelKind kind = FT_POSITION; kind <= FT_SCALE; kind++)
    ft_fbx_put(out, "P", "SSSSDDD", ft_fbx_channels[kind], ft_fbx_channels[kind], "", "A+",
               values[kind].x, values[kind].y, values[kind].z);
  ft_fbx_end(out);
  ft_fbx_put(out, "Culling", "S", "CullingOff");
  ft_fbx_end(out);
  link_up(self, get_node_id(index), get_node_id(node->parent), NULL);
  link_up(self, self->last_id, get_node_id(index), NULL);
}

/* `values` has all the keys of X, then of Y and of Z. */
static void
put_track(Writer *self, gint64 layer, int node, FtChannelKind kind, const gint64 *times,
          const float *values, int n_keys)
{
  static const char *const letters[] = {"T", "R", "S"};
  static const gint32 flags[] = {LINEAR_KEY}, attributes[] = {0, 0, USUAL_WEIGHTS, 0};
  FtFbxOut *out = self->out;
  gint64 id = ++self->last_id;

  ft_fbx_begin(out, "AnimationCurveNode", "LNS", id, letters[kind], "AnimCurveNode", "");
  ft_fbx_begin(out, "Properties70", "");
  for (gsize axis = 0; axis < 3; axis++)
    ft_fbx_put(out, "P", "SSSSD", ft_fbx_axes[axis], "Number", "", "A",
               (double)values[axis * n_keys]);
  ft_fbx_end(out);
  ft_fbx_end(out);
  link_up(self, id, layer, NULL);
  link_up(self, id, get_node_id(node), ft_fbx_channels[kind]);
  for (gsize axis = 0; axis < 3; axis++) {
    ft_fbx_begin(out, "AnimationCurve", "LNS", ++self->last_id, "", "AnimCurve", "");
    ft_fbx_put(out, "Default", "D", (double)values[axis * n_keys]);
    ft_fbx_put(out, "KeyVer", "I", 4008);
    ft_fbx_put(out, "KeyTime", "l", times, n_keys);
    ft_fbx_put(out, "KeyValueFloat", "f", values + axis * n_keys, n_keys);
    ft_fbx_put(out, "KeyAttrFlags", "i", flags, 1);
    ft_fbx_put(out, "KeyAttrDataFloat", "f", attributes, 4);
    ft_fbx_put(out, "KeyAttrRefCount", "i", &n_keys, 1);
    ft_fbx_end(out);
    link_up(self, self->last_id, id, ft_fbx_axes[axis]);
  }
}

/* Track after track, as put_track() takes them. */
static float *
sample_keys(const FtArmature *take, gsize n_keys, GCancellable *cancellable, GError **error)
{
  g_autofree float *keys = ft_allocate(3 * n_keys * count_curve_nodes(take), sizeof *keys, error);
  g_autofree FtPlacing *local = g_new0(FtPlacing, take->n_nodes);
  g_autofree FtVec3(*values)[3] = g_malloc0_n(take->n_nodes, sizeof *values);

  for (gsize k = 0; k < n_keys && keys != NULL; k++) {
    float *key = keys + k;

    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return NULL;
    ft_armature_read(take, (int)k, local);
    for (int i = 0; i < take->n_nodes; i++) {
      spell(&local[i], values[i]);
      for (int part = 0; part < 9; part++) {
        if (!take->nodes[i].is_keyed[part / 3])
          continue;
        *key = (float)values[i][part / 3].at[part % 3];
        key += n_keys;
      }
    }
  }
  return g_steal_pointer(&keys);
}

static gboolean
put_take(Writer *self, const FtArmature *take, const char *name, GError **error)
{
  int n_keys = ft_clip_get_n_motion_frames(take->clip);
  g_autofree float *keys = sample_keys(take, n_keys, self->cancellable, error);
  g_autofree gint64 *times = g_new(gint64, n_keys);
  gint64 stack = ++self->last_id, layer = ++self->last_id;
  const float *next = keys;

  if (keys == NULL)
    return FALSE;
  for (int k = 0; k < n_keys; k++)
    times[k] = to_ticks(take->clip, k);
  ft_fbx_begin(self->out, "AnimationStack", "LNS", stack, name, "AnimStack", "");
  ft_fbx_begin(self->out, "Properties70", "");
  ft_fbx_put_time(self->out, "LocalStart", 0);
  ft_fbx_put_time(self->out, "LocalStop", get_end(take));
  ft_fbx_put_time(self->out, "ReferenceStart", 0);
  ft_fbx_put_time(self->out, "ReferenceStop", get_end(take));
  ft_fbx_end(self->out);
  ft_fbx_end(self->out);
  ft_fbx_begin(self->out, "AnimationLayer", "LNS", layer, "BaseLayer", "AnimLayer", "");
  ft_fbx_end(self->out);
  link_up(self, layer, stack, NULL);
  for (int i = 0; i < 3 * take->n_nodes; i++) {
    if (!take->nodes[i / 3].is_keyed[i % 3])
      continue;
    put_track(self, layer, i / 3, i % 3, times, next, n_keys);
    next += 3 * (gsize)n_keys;
  }
  return TRUE;
}

static void
put_index(const Writer *self)
{
  FtFbxOut *out = self->out;

  ft_fbx_begin(out, "Connections", "");
  for (guint i = 0; i < self->links->len; i++) {
    const Link *link = &g_array_index(self->links, Link, i);

    ft_fbx_put(out, "C", link->property != NULL ? "SLLS" : "SLL",
               link->property != NULL ? "OP" : "OO", link->held, link->holder, link->property);
  }
  ft_fbx_end(out);
  ft_fbx_begin(out, "Takes", "");
  ft_fbx_put(out, "Current", "S", "");
  for (guint i = 0; i < self->takes->len; i++) {
    g_autofree char *file = g_strconcat(self->names->pdata[i], ".tak", NULL);

    ft_fbx_begin(out, "Take", "S", self->names->pdata[i]);
    ft_fbx_put(out, "FileName", "S", file);
    ft_fbx_put(out, "LocalTime", "LL", (gint64)0, get_end(self->takes->pdata[i]));
    ft_fbx_put(out, "ReferenceTime", "LL", (gint64)0, get_end(self->takes->pdata[i]));
    ft_fbx_end(out);
  }
  ft_fbx_end(out);
}

static gboolean
list_takes(Writer *self, const FtArmature *armature, const FtExportOptions *options, GError **error)
{
  double n_bytes = 0;

  for (int i = -1; i < options->n_others; i++) {
    FtNamedClip take = i < 0 ? (FtNamedClip){armature->clip, options->name} : options->others[i];

    if (ft_clip_get_n_motion_frames(take.clip) == 0)
      continue;
    g_ptr_array_add(self->takes, ft_armature_new_like(armature, take.clip));
    g_ptr_array_add(self->names,
                    ft_name_make_printable(take.name != NULL ? take.name : FT_UNNAMED_ANIMATION));
    n_bytes += 3.0 * BYTES_PER_KEY * ft_clip_get_n_motion_frames(take.clip) *
               count_curve_nodes(self->takes->pdata[self->takes->len - 1]);
    if (n_bytes > MAX_KEY_BYTES || ft_clip_get_duration(take.clip) > G_MAXINT32 / 100.0) {
      g_set_error_literal(
          error, FT_ERROR, FT_ERROR_LIMIT,
          _("the clip is too long for an FBX file; trim it or lower its frame rate"));
      return FALSE;
    }
  }
  return TRUE;
}

static FtArmature *
new_armature(FtClip *clip, const FtExportOptions *options)
{
  if (ft_clip_get_info(clip)->skin != NULL)
    return ft_armature_new_for_model(clip, METRES_PER_CENTIMETRE);

  g_autofree FtTransform *stance = ft_export_find_stance(clip, options);

  return ft_armature_new_plain(clip, stance, METRES_PER_CENTIMETRE);
}

gboolean
ft_fbx_write(FtClip *clip, const FtExportOptions *given, GOutputStream *stream,
             GCancellable *cancellable, GError **error)
{
  FtExportOptions options = given != NULL ? *given : (FtExportOptions){0};
  g_autoptr(FtArmature) armature = new_armature(clip, &options);
  g_autoptr(FtFbxOut) out = ft_fbx_out_new();
  g_autoptr(GPtrArray) takes = g_ptr_array_new_with_free_func((GDestroyNotify)ft_armature_free);
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
  Writer self = {out, takes, names, links, get_node_id(armature->n_nodes), cancellable};

  if (!list_takes(&self, armature, &options, error))
    return FALSE;
  put_settings(out, armature, names->len > 0 ? names->pdata[0] : "");
  put_definitions(&self, armature);
  ft_fbx_begin(out, "Objects", "");
  for (int i = 0; i < armature->n_nodes; i++)
    put_node(&self, &armature->nodes[i], i);
  for (guint i = 0; i < takes->len; i++) {
    if (!put_take(&self, takes->pdata[i], names->pdata[i], error))
      return FALSE;
  }
  ft_fbx_end(out);
  put_index(&self);
  return ft_fbx_out_write(out, stream, cancellable, error);
}
