#include "ft-anim.h"
#include "ft-compare.h"
#include "ft-error.h"
#include "ft-sl-keys.h"
#include "ft-sl-playback.h"
#include "ft-small-file.h"

#include <glib/gi18n.h>
#include <string.h>

/* Past what Second Life takes, so that a file that it refuses can still be opened and trimmed. */
#define MAX_SECONDS 300
#define MAX_MIB 16
#define MAX_HANDS 14
#define FALLBACK_RATE 120

/* After the first failure every read gives zero, so a run of them needs one check. */
typedef struct {
  const guint8 *bytes;
  gsize size, at;
  gboolean is_old; /* Version 0.1, whose keys are floats. */
  GError *error;
} Reader;

static const guint8 version_1_0[] = {1, 0, 0, 0};
static const guint8 version_0_1[] = {0, 0, 1, 0};

gboolean
ft_anim_probe(const void *start, gsize size)
{
  return size >= 4 && (memcmp(start, version_1_0, 4) == 0 || memcmp(start, version_0_1, 4) == 0);
}

static void
require(Reader *self, gboolean holds, const char *cause)
{
  if (!holds && self->error == NULL)
    g_set_error(&self->error, FT_ERROR, FT_ERROR_FILE, _("%s, at byte %lu"), cause,
                (gulong)self->at);
}

static void
take(Reader *self, void *into, gsize size)
{
  require(self, size <= self->size - self->at, _("the file is cut short"));
  memset(into, 0, size);
  if (self->error != NULL)
    return;
  memcpy(into, self->bytes + self->at, size);
  self->at += size;
}

static gint32
take_int(Reader *self)
{
  gint32 value = 0;

  take(self, &value, sizeof value);
  return GINT32_FROM_LE(value);
}

static float
take_float(Reader *self)
{
  gint32 bits = take_int(self);
  float value = 0;

  memcpy(&value, &bits, sizeof value);
  require(self, isfinite(value), _("the file is damaged: a value is not a number"));
  return self->error == NULL ? value : 0;
}

static int
take_within(Reader *self, int low, int high, const char *cause)
{
  int value = take_int(self);

  require(self, value >= low && value <= high, cause);
  return self->error == NULL ? value : 0;
}

static const char *
take_text(Reader *self)
{
  const char *text = (const char *)self->bytes + self->at;

  require(self, memchr(text, '\0', self->size - self->at) != NULL, _("the file is cut short"));
  if (self->error != NULL)
    return "";
  self->at += strlen(text) + 1;
  return text;
}

static FtSlKey
take_old_key(Reader *self, FtSlCurve curve)
{
  /* Second Life's X, Y and Z. */
  static const FtEulerOrder order = {3, {FT_Z, FT_X, FT_Y}};
  FtSlKey key = {.time = take_float(self)};
  double values[3];

  for (int i = 0; i < 3; i++) {
    values[i] = take_float(self);
    if (curve == FT_SL_POSITIONS)
      values[i] = CLAMP(values[i], -FT_SL_MAX_METRES, FT_SL_MAX_METRES);
  }
  if (curve == FT_SL_POSITIONS)
    key.position = ft_sl_to_bvh_axes(values);
  else
    key.rotation = ft_quat_from_euler(&order, values);
  return key;
}

static FtSlKey
take_key(Reader *self, FtSlCurve curve, double duration)
{
  FtSlCodes codes;

  take(self, &codes, sizeof codes);
  codes.time = GUINT16_FROM_LE(codes.time);
  for (int i = 0; i < 3; i++)
    codes.value[i] = GUINT16_FROM_LE(codes.value[i]);
  return ft_sl_key_decode(codes, curve, duration);
}

static int
compare_times(gconstpointer a, gconstpointer b)
{
  return ft_compare(((const FtSlKey *)a)->time, ((const FtSlKey *)b)->time);
}

static void
take_keys(Reader *self, GArray *keys, FtSlCurve curve, double duration)
{
  int n_keys = take_within(self, 0, G_MAXINT, _("the file is damaged: a key count is negative"));
  guint n_kept = 0;

  for (int i = 0; i < n_keys && self->error == NULL; i++) {
    FtSlKey key = self->is_old ? take_old_key(self, curve) : take_key(self, curve, duration);

    g_array_append_val(keys, key);
  }
  /* The sort is stable, and of two keys at one time the later wins. */
  g_array_sort(keys, compare_times);
  for (guint i = 0; i < keys->len; i++) {
    const FtSlKey *key = &g_array_index(keys, FtSlKey, i);

    if (i + 1 == keys->len || key[1].time != key->time)
      g_array_index(keys, FtSlKey, n_kept++) = *key;
  }
  g_array_set_size(keys, n_kept);
}

static int
take_priority(Reader *self)
{
  return take_within(self, FT_SL_BASE_PRIORITY, G_MAXINT,
                     _("the file is damaged: a priority is below −1"));
}

static void
take_header(Reader *self, FtSlAnimation *animation)
{
  animation->priority = take_priority(self);
  animation->duration = take_float(self);
  require(self, animation->duration >= 0 && animation->duration <= MAX_SECONDS,
          _("the duration is not from 0 to 300 seconds"));
  g_free(animation->emote);
  animation->emote = g_strdup(take_text(self));
  animation->loop_in = take_float(self);
  animation->loop_out = take_float(self);
  animation->loops = take_int(self) != 0;
  animation->ease_in = take_float(self);
  animation->ease_out = take_float(self);
  animation->hands = take_within(self, 0, MAX_HANDS, _("the file is damaged: no such hand pose"));
}

static void
take_tracks(Reader *self, FtSlAnimation *animation)
{
  int n_tracks = take_within(self, 1, FT_SL_MAX_JOINTS, _("the joint count is not from 1 to 216"));

  for (int i = 0; i < n_tracks && self->error == NULL; i++) {
    const char *name = take_text(self);

    require(self,
            g_regex_match_simple("^[!-z]([ -z]*[!-z])?$", name,
                                 G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0),
            _("the file is damaged: a joint’s name is not text"));

    FtSlTrack *track = ft_sl_animation_add_track(animation, name, take_priority(self));

    for (FtSlCurve curve = 0; curve < FT_SL_N_CURVES; curve++)
      take_keys(self, track->keys[curve], curve, animation->duration);
  }
}

static void
take_constraints(Reader *self, FtSlAnimation *animation)
{
  int n_constraints = take_int(self);

  for (int i = 0; i < n_constraints && self->error == NULL; i++) {
    FtSlConstraint constraint;

    take(self, &constraint.chain_length, 1);
    take(self, &constraint.type, 1);
    for (int v = 0; v < 3; v++) {
      if (v < 2)
        take(self, constraint.volumes[v], sizeof constraint.volumes[v]);
      for (int axis = 0; axis < 3; axis++)
        constraint.vectors[v][axis] = take_float(self);
    }
    for (int t = 0; t < 4; t++)
      constraint.times[t] = take_float(self);
    g_array_append_val(animation->constraints, constraint);
  }
}

static const char *
explain_foreign(const char *bytes, gsize size)
{
  if (size == 0)
    return _("the file is empty");
  if (size < 4)
    return _("the file is cut short");
  if (g_str_has_prefix(bytes, "%YAML"))
    return _("this is a Unity animation, not a Second Life one");
  if (g_str_has_prefix(bytes, "animVersion"))
    return _("this is a Maya animation, not a Second Life one");
  if (g_strstr_len(bytes, 64, "HIERARCHY") != NULL)
    return _("this is a BVH file, so its name should end in .bvh");
  return _("this is not a Second Life animation: it starts with no known version");
}

FtSlAnimation *
ft_anim_parse(GInputStream *stream, const char *name, FtWarnings *warnings,
              GCancellable *cancellable, GError **error)
{
  gsize size = 0;
  g_autofree char *bytes = ft_small_file_read(stream, MAX_MIB, &size, cancellable, error);
  g_autoptr(FtSlAnimation) animation = ft_sl_animation_new(0);
  Reader self = {(const guint8 *)bytes, size, sizeof version_1_0};

  if (bytes == NULL) {
    g_prefix_error(error, "%s: ", name);
    return NULL;
  }
  if (!ft_anim_probe(bytes, size)) {
    g_set_error(error, FT_ERROR, FT_ERROR_FILE, "%s: %s", name, explain_foreign(bytes, size));
    return NULL;
  }

  self.is_old = memcmp(bytes, version_0_1, sizeof version_0_1) == 0;
  take_header(&self, animation);
  take_tracks(&self, animation);
  take_constraints(&self, animation);
  if (self.error != NULL) {
    g_propagate_prefixed_error(error, self.error, "%s: ", name);
    return NULL;
  }
  if (self.at < self.size && warnings != NULL)
    ft_warn(warnings, "trailing-bytes", _("%s: what follows byte %lu is ignored"), name,
            (gulong)self.at);
  return g_steal_pointer(&animation);
}

static gboolean
holds_every_key(const FtSlAnimation *animation, int n_steps)
{
  /* The viewer rounds a time down, and does so twice. */
  double slack = 3.0 * n_steps / FT_SL_MAX_CODE;

  for (guint t = 0; t < animation->tracks->len; t++) {
    for (FtSlCurve curve = 0; curve < FT_SL_N_CURVES; curve++) {
      const GArray *keys = ft_sl_animation_get_track(animation, t)->keys[curve];

      for (guint i = 0; i < keys->len; i++) {
        double step = g_array_index(keys, FtSlKey, i).time / animation->duration * n_steps;

        if (fabs(step - round(step)) > slack)
          return FALSE;
      }
    }
  }
  return TRUE;
}

static double
find_least_gap(const FtSlAnimation *animation)
{
  double least = animation->duration;

  for (guint t = 0; t < animation->tracks->len * FT_SL_N_CURVES; t++) {
    const GArray *keys =
        ft_sl_animation_get_track(animation, t / FT_SL_N_CURVES)->keys[t % FT_SL_N_CURVES];

    for (guint i = 1; i < keys->len; i++) {
      double gap = g_array_index(keys, FtSlKey, i).time - g_array_index(keys, FtSlKey, i - 1).time;

      least = gap > 0 ? fmin(least, gap) : least;
    }
  }
  return least;
}

static int
choose_n_steps(const FtSlAnimation *animation)
{
  static const double usual_rates[] = {10, 12, 15, 20, 24, 25, 30, 40, 45, 48, 50, 60, 90, 100};

  for (size_t i = 0; i < G_N_ELEMENTS(usual_rates); i++) {
    double steps = animation->duration * usual_rates[i];

    /* The margin admits 29.97, and a frame time of 0.0333. */
    if (fabs(round(steps) / steps - 1) < 0.002 && holds_every_key(animation, (int)round(steps)))
      return (int)round(steps);
  }

  /* Any other rate shows only if some two keys are a single frame apart. */
  int n_most = MAX((int)round(animation->duration * FALLBACK_RATE), 1);
  double steps = animation->duration / find_least_gap(animation);
  double doubt = 0.5 + steps * steps / FT_SL_MAX_CODE;

  for (int n = (int)CLAMP(ceil(steps - doubt), 1, n_most); n < fmin(steps + doubt, n_most); n++) {
    if (n >= animation->duration * usual_rates[0] && holds_every_key(animation, n))
      return n;
  }
  return n_most;
}

FtAsset *
ft_anim_to_asset(FtSlAnimation *animation, int n_steps, double frame_time)
{
  g_autoptr(FtClip) rows = ft_sl_animation_sample(animation, n_steps, frame_time);
  FtAsset *asset = ft_asset_new_for_rows(rows);

  asset->stated = (FtStated){.metres_per_unit = FT_METRES_PER_INCH,
                             .states_up = TRUE,
                             .up = FT_UP_Y,
                             .states_reference = TRUE,
                             .has_reference = TRUE};
  asset->upload_settings = ft_sl_animation_wrap(animation);
  return asset;
}

FtAsset *
ft_anim_read(GInputStream *stream, const char *name, FtWarnings *warnings,
             GCancellable *cancellable, GError **error)
{
  g_autoptr(FtSlAnimation) animation = ft_anim_parse(stream, name, warnings, cancellable, error);

  if (animation == NULL)
    return NULL;

  int n_steps = animation->duration >= 0.001 ? choose_n_steps(animation) : 0;

  animation->source_rate = n_steps > 0 ? n_steps / animation->duration : 30;
  return ft_anim_to_asset(animation, n_steps, ft_round_length(1 / animation->source_rate));
}
