#include "ft-npy.h"

#include "ft-curve.h"
#include "ft-error.h"
#include "ft-fit.h"
#include "ft-memory.h"
#include "ft-npy-array.h"

#include <glib/gi18n.h>
#include <string.h>

/* An array cannot state its rate, and this is HumanML3D's. */
#define USUAL_RATE 20

/* Samples of several lengths are padded with zeros to share an array. */
static int
count_frames(const FtNpyArray *array, int take)
{
  int n_frames = array->counts[FT_NPY_FRAMES];

  for (; n_frames > 0; n_frames--) {
    for (int j = 0; j < array->counts[FT_NPY_JOINTS]; j++) {
      if (ft_vec3_length(ft_npy_array_get(array, take, n_frames - 1, j)) != 0)
        return n_frames;
    }
  }
  return 0;
}

static gboolean
read_frame(const FtNpyArray *array, int take, int frame, FtVec3 *points)
{
  gboolean is_sound = TRUE;

  for (int j = 0; j < array->counts[FT_NPY_JOINTS]; j++) {
    points[j] = ft_npy_array_get(array, take, frame, j);
    is_sound &= ft_vec3_dot(points[j], points[j]) < FT_MAX_MAGNITUDE * FT_MAX_MAGNITUDE;
  }
  return is_sound;
}

/* A frame with a value that is no place holds the pose before it, or else the first that follows.
 * Whole frames do, since a joint that is left behind would tear the skeleton. `is_held` flags them.
 */
static gboolean
read_take(const FtNpyArray *array, int take, FtPositions *positions, guint8 *is_held,
          GError **error)
{
  int n_frames = count_frames(array, take), n_joints = array->counts[FT_NPY_JOINTS], n_held = 0;
  gsize frame_size = n_joints * sizeof(FtVec3);

  *positions = (FtPositions){n_frames, n_joints, ft_allocate(MAX(n_frames, 1), frame_size, error)};
  if (positions->points == NULL)
    return FALSE;
  for (int k = 0; k < n_frames; k++) {
    FtVec3 *points = ft_positions_get_frame(positions, k);

    is_held[k] = !read_frame(array, take, k, points);
    for (int before = 0; !is_held[k] && n_held == k && before < k; before++)
      memcpy(ft_positions_get_frame(positions, before), points, frame_size);
    if (is_held[k] && n_held < k)
      memcpy(points, points - n_joints, frame_size);
    n_held += is_held[k];
  }
  if (n_held == n_frames)
    g_set_error_literal(error, FT_ERROR, FT_ERROR_FILE,
                        n_frames > 0 ? _("every frame has a value that is NaN or infinite")
                                     : _("all its values are zero"));
  return n_held < n_frames;
}

/* As FtClipInfo's held_frames. */
static GBytes *
list_held(const guint8 *is_held, int n_frames, FtWarnings *warnings)
{
  g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(FtRun));
  int n_held = 0;

  for (FtRun run = FT_RUN_START; ft_run_next(&run, is_held, n_frames);) {
    g_array_append_val(runs, run);
    n_held += run.last - run.first + 1;
  }
  if (n_held == 0)
    return NULL;
  ft_warn(warnings, "not-finite",
          ngettext("%d frame has a value that is NaN or infinite; the one before it is held",
                   "%d frames have values that are NaN or infinite; the ones before them are held",
                   n_held),
          n_held);
  return g_bytes_new(runs->data, runs->len * sizeof(FtRun));
}

static FtClip *
fit_take(FtAsset *asset, int take, FtStated *stated, FtWarnings *warnings,
         GCancellable *cancellable, GError **error)
{
  const FtNpyArray *array = asset->curves;
  g_autofree guint8 *is_held = g_new(guint8, array->counts[FT_NPY_FRAMES]);
  g_auto(FtPositions) positions = {0};

  if (!read_take(array, take, &positions, is_held, error))
    return NULL;

  g_autoptr(GBytes) held = list_held(is_held, positions.n_frames, warnings);
  FtClipInfo info = {.frame_time = 1.0 / USUAL_RATE, .rate_is_guess = TRUE, .held_frames = held};
  FtClip *clip = ft_fit_clip(&positions, &info, cancellable, error);

  if (clip != NULL && ft_positions_are_mirrored(&positions))
    ft_warn(warnings, "mirrored",
            _("its left and right are the wrong way round, as when two axes are swapped; negate "
              "one axis"));
  *stated = (FtStated){.states_up = TRUE, .up = info.up, .states_reference = TRUE};
  return clip;
}

FtAsset *
ft_npy_read(GInputStream *stream, const char *name, FtWarnings *warnings, GCancellable *cancellable,
            GError **error)
{
  g_autoptr(FtNpyArray) array = ft_npy_array_read_header(stream, name, cancellable, error);
  g_autoptr(FtWarnings) own = ft_warnings_new();

  if (array == NULL || !ft_npy_array_read_values(array, stream, own, cancellable, error)) {
    g_prefix_error(error, "%s: ", name);
    return NULL;
  }

  FtAsset *asset = ft_asset_new();

  for (int take = 0; take < array->counts[FT_NPY_TAKES]; take++)
    ft_asset_add_take(asset, "", MAX(count_frames(array, take) - 1.0, 0) / USUAL_RATE, NULL);
  asset->sample = fit_take;
  asset->curves = g_steal_pointer(&array);
  asset->free_curves = (GDestroyNotify)ft_npy_array_free;
  ft_warnings_extend(warnings, own, name);
  return asset;
}

int
ft_npy_count_takes(GInputStream *stream, GCancellable *cancellable)
{
  g_autoptr(FtNpyArray) array = ft_npy_array_read_header(stream, "", cancellable, NULL);

  return array != NULL ? array->counts[FT_NPY_TAKES] : 0;
}

gboolean
ft_npy_is_source_of(const FtClip *clip)
{
  return ft_asset_of(clip) != NULL && ft_asset_of(clip)->sample == fit_take;
}

gboolean
ft_npy_get_positions(const FtClip *clip, FtPositions *positions)
{
  const FtNpyArray *array = ft_asset_of(clip)->curves;
  g_autofree guint8 *is_held = g_new(guint8, array->counts[FT_NPY_FRAMES]);

  return read_take(array, ft_clip_get_info(clip)->take, positions, is_held, NULL);
}
