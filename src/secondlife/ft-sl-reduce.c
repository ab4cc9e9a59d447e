/* Thins keys within a known error, by Douglas and Peucker's method: split each span at the frame
 * that strays most. Each key is ranked by the error that it mends, so that one sort finds the
 * tightest bound that fits the size limit. */
#include "ft-compare.h"
#include "ft-sl-keys.h"
#include "ft-sl-skeleton.h"
#include "ft-sl-uploader.h"

#include <glib/gi18n.h>

/* What the pelvis and legs stray by, a planted foot slides by. While there is room they keep within
 * this share of the bound, though no closer than the file's own numbers can come. */
#define LEG_SHARE 0.1
static const double finest[FT_SL_N_CURVES] = {0.01, 0.15};

typedef struct {
  int first, last;
  double rank; /* That of the split that made it, which no key within may exceed. */
} Span;

/* Swaps each key for the one that the file can hold, at a time that the file can hold. */
static void
quantise(GArray *keys, const GArray *exact, FtSlCurve curve, double duration)
{
  for (guint i = 0; i < keys->len; i++) {
    FtSlKey *key = &g_array_index(keys, FtSlKey, i);
    FtSlKey then = ft_sl_keys_sample(exact, curve, ft_sl_key_quantise(key, curve, duration).time);

    *key = ft_sl_key_quantise(&then, curve, duration);
  }
}

/* Appends each key's rank: the multiple of `tolerance` below which it is needed, or 0 if that is
 * under `share`. */
static void
rank_keys(GArray *keys, FtSlCurve curve, double duration, double tolerance, double share,
          GArray *all_ranks)
{
  g_autoptr(GArray) exact = g_array_copy(keys);
  g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(Span));
  Span whole = {0, (int)keys->len - 1, G_MAXDOUBLE};

  g_array_set_size(all_ranks, all_ranks->len + keys->len);

  double *ranks = &g_array_index(all_ranks, double, all_ranks->len - keys->len);

  quantise(keys, exact, curve, duration);
  ranks[whole.first] = ranks[whole.last] = INFINITY;
  g_array_append_val(spans, whole);
  for (guint next = 0; next < spans->len; next++) {
    Span span = g_array_index(spans, Span, next);
    double worst = CLAMP(finest[curve], share * tolerance, tolerance);
    int split = 0;

    for (int i = span.first + 1; i < span.last; i++) {
      const FtSlKey *wanted = &g_array_index(exact, FtSlKey, i);
      FtSlKey played =
          ft_sl_key_blend(&g_array_index(keys, FtSlKey, span.first),
                          &g_array_index(keys, FtSlKey, span.last), curve, wanted->time);
      double miss = ft_sl_key_distance(&played, wanted, curve);

      if (miss > worst) {
        worst = miss;
        split = i;
      }
    }
    if (split == 0)
      continue;
    ranks[split] = fmin(worst / tolerance, span.rank);
    g_array_append_vals(
        spans, (Span[]){{span.first, split, ranks[split]}, {split, span.last, ranks[split]}}, 2);
  }
}

static int
compare_descending(gconstpointer a, gconstpointer b)
{
  return ft_compare_doubles(b, a);
}

/* The rank of the first key that there is no room for, or 0. */
static double
find_slack(const FtSlAnimation *animation, GArray *ranks)
{
  g_autoptr(GArray) sorted = g_array_copy(ranks);
  gsize overhead = ft_sl_animation_get_size(animation) - ranks->len * sizeof(FtSlCodes);
  gsize room = (FT_SL_MAX_BYTES - MIN(overhead, FT_SL_MAX_BYTES)) / sizeof(FtSlCodes);

  if (room >= ranks->len)
    return 0;
  g_array_sort(sorted, compare_descending);
  return fmin(g_array_index(sorted, double, room), G_MAXDOUBLE);
}

static void
keep_above(FtSlAnimation *animation, const double *ranks, double slack)
{
  for (guint t = 0; t < animation->tracks->len; t++) {
    for (FtSlCurve curve = 0; curve < FT_SL_N_CURVES; curve++) {
      GArray *keys = ft_sl_animation_get_track(animation, t)->keys[curve];
      guint n_kept = 0;

      for (guint i = 0; i < keys->len; i++) {
        if (*ranks++ > slack)
          g_array_index(keys, FtSlKey, n_kept++) = g_array_index(keys, FtSlKey, i);
      }
      g_array_set_size(keys, n_kept);
    }
  }
}

static gboolean
carries_a_foot(const FtSlAnimation *animation, const FtSlTrack *track)
{
  const FtClipInfo *rig = ft_clip_get_info(ft_sl_get_rig());
  gboolean is_bone = track->joint != FT_NO_JOINT && track->joint < FT_SL_N_BONES;

  for (FtSide side = FT_LEFT; side <= FT_RIGHT && is_bone; side++) {
    FtLimb leg = ft_roles_get_leg(rig->roles, side);

    if (ft_sl_animation_find_track(animation, ft_sl_bones[leg.upper].name) != NULL &&
        ft_skeleton_is_within(rig->skeleton, leg.end, track->joint))
      return TRUE;
  }
  return FALSE;
}

FtSlAnimation *
ft_sl_reduce(const FtSlSurvey *survey, gboolean *is_loosened, GCancellable *cancellable,
             GError **error)
{
  g_autoptr(FtSlAnimation) animation = ft_sl_survey_read_keys(survey);
  g_autoptr(GArray) ranks = g_array_new(FALSE, TRUE, sizeof(double));
  const double tolerances[FT_SL_N_CURVES] = {animation->key_degrees, animation->key_mm};

  for (guint t = 0; t < animation->tracks->len; t++) {
    FtSlTrack *track = ft_sl_animation_get_track(animation, t);

    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return NULL;
    for (FtSlCurve curve = 0; curve < FT_SL_N_CURVES; curve++) {
      if (track->keys[curve]->len > 0)
        rank_keys(track->keys[curve], curve, animation->duration, tolerances[curve],
                  carries_a_foot(animation, track) ? LEG_SHARE : 1, ranks);
    }
  }

  /* A .anim states no rate, so one curve keeps its second key to show how far apart frames are. */
  if (ranks->len > 1)
    g_array_index(ranks, double, 1) = INFINITY;

  double slack = find_slack(animation, ranks);

  keep_above(animation, (const double *)ranks->data, slack);
  animation->key_degrees *= fmax(slack, 1);
  animation->key_mm *= fmax(slack, 1);
  *is_loosened = slack > 1;
  return g_steal_pointer(&animation);
}

char *
ft_sl_describe_loosening(const FtSlAnimation *reduced)
{
  return g_strdup_printf(_("to fit Second Life’s limit of 250,000 bytes, the keys were thinned to "
                           "within %.2f° and %.1f mm"),
                         ceil(reduced->key_degrees * 100) / 100, ceil(reduced->key_mm * 10) / 10);
}
