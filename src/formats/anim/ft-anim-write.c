#include "ft-anim.h"
#include "ft-error.h"
#include "ft-sl-keys.h"
#include "ft-sl-rules.h"
#include "ft-sl-uploader.h"

#include <glib/gi18n.h>
#include <string.h>

static void
put_short(GByteArray *out, guint16 value)
{
  guint16 stored = GUINT16_TO_LE(value);

  g_byte_array_append(out, (const guint8 *)&stored, sizeof stored);
}

static void
put_int(GByteArray *out, guint32 value)
{
  guint32 stored = GUINT32_TO_LE(value);

  g_byte_array_append(out, (const guint8 *)&stored, sizeof stored);
}

static void
put_float(GByteArray *out, double value)
{
  float single = (float)value;
  guint32 bits = 0;

  memcpy(&bits, &single, sizeof bits);
  put_int(out, bits);
}

static void
put_text(GByteArray *out, const char *text)
{
  g_byte_array_append(out, (const guint8 *)text, strlen(text) + 1);
}

static void
put_track(GByteArray *out, const FtSlTrack *track, double duration)
{
  put_text(out, track->name);
  put_int(out, track->priority);
  for (FtSlCurve curve = 0; curve < FT_SL_N_CURVES; curve++) {
    const GArray *keys = track->keys[curve];

    put_int(out, keys->len);
    for (guint i = 0; i < keys->len; i++) {
      FtSlCodes codes = ft_sl_key_encode(&g_array_index(keys, FtSlKey, i), curve, duration);

      put_short(out, codes.time);
      for (int axis = 0; axis < 3; axis++)
        put_short(out, codes.value[axis]);
    }
  }
}

static void
put_constraint(GByteArray *out, const FtSlConstraint *constraint)
{
  g_byte_array_append(out, &constraint->chain_length, 1);
  g_byte_array_append(out, &constraint->type, 1);
  for (int v = 0; v < 3; v++) {
    if (v < 2)
      g_byte_array_append(out, (const guint8 *)constraint->volumes[v],
                          sizeof constraint->volumes[v]);
    for (int axis = 0; axis < 3; axis++)
      put_float(out, constraint->vectors[v][axis]);
  }
  for (int t = 0; t < 4; t++)
    put_float(out, constraint->times[t]);
}

static GByteArray *
serialise(const FtSlAnimation *animation)
{
  GByteArray *out = g_byte_array_new();

  put_short(out, 1);
  put_short(out, 0);
  put_int(out, animation->priority);
  put_float(out, animation->duration);
  put_text(out, animation->emote);
  put_float(out, animation->loop_in);
  put_float(out, animation->loop_out);
  put_int(out, animation->loops);
  put_float(out, animation->ease_in);
  put_float(out, animation->ease_out);
  put_int(out, animation->hands);
  put_int(out, animation->tracks->len);
  for (guint i = 0; i < animation->tracks->len; i++)
    put_track(out, ft_sl_animation_get_track(animation, i), animation->duration);
  put_int(out, animation->constraints->len);
  for (guint i = 0; i < animation->constraints->len; i++)
    put_constraint(out, &g_array_index(animation->constraints, FtSlConstraint, i));
  return out;
}

static gboolean
check_is_playable(const FtSlSurvey *survey, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(survey->clip);
  g_autoptr(FtSlAnimation) tracks = ft_sl_survey_list_tracks(survey);
  g_auto(FtSlRefusal) refusal = ft_sl_find_refusal(tracks);

  if (survey->joints[0].known != 0)
    g_set_error(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                _("a .anim needs Second Life’s skeleton, but this one starts with “%s”; retarget "
                  "it to second-life"),
                info->skeleton->joints[0].label);
  else if (survey->duration > FT_SL_MAX_SECONDS)
    g_set_error(error, FT_ERROR, FT_ERROR_LIMIT,
                _("the clip lasts %.2f s, and a .anim can last 60 s; trim it"), survey->duration);
  else if (survey->n_keyed == 0)
    g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                        _("no joint differs from frame 0, so a .anim would be empty"));
  else if (survey->n_keyed > FT_SL_MAX_JOINTS)
    g_set_error_literal(error, FT_ERROR, FT_ERROR_LIMIT,
                        _("more joints move than the 216 that a .anim can hold"));
  else if (refusal.cause != NULL)
    g_set_error(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                refusal.joint == NULL ? _("%s, so the upload would fail; drop the constraints")
                : refusal.is_missing  ? _("%s, so the upload would fail; hold that joint")
                                      : _("%s, so the upload would fail; turn that joint off"),
                refusal.cause);
  else
    return TRUE;
  return FALSE;
}

gboolean
ft_anim_write(FtClip *clip, const FtExportOptions *options, GOutputStream *stream,
              GCancellable *cancellable, GError **error)
{
  g_autoptr(FtSlSurvey) survey = ft_sl_survey_new(clip, FT_SL_VIA_ANIM, cancellable, error);
  gboolean is_loosened = FALSE;

  if (survey == NULL || !check_is_playable(survey, error))
    return FALSE;

  g_autoptr(FtSlAnimation) animation = ft_sl_reduce(survey, &is_loosened, cancellable, error);

  if (animation == NULL)
    return FALSE;
  if (is_loosened && options != NULL && options->warnings != NULL) {
    g_autofree char *loosening = ft_sl_describe_loosening(animation);

    ft_warn(options->warnings, "upload-lossy", "%s", loosening);
  }

  g_autoptr(GByteArray) bytes = serialise(animation);

  return g_output_stream_write_all(stream, bytes->data, bytes->len, NULL, cancellable, error);
}
