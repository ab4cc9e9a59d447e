/* Settles what a .anim holds besides motion: the source's own settings, moved to the result's time,
 * and then the recipe's. No row changes. */
#include "ft-sl-survey.h"
#include "ft-step.h"

#include <glib/gi18n.h>

/* Times closer than this are the same. */
#define SAME_SECONDS 0.001

static const char *const setting_names[] = {
    "priority", "looped",     "loop-in",        "loop-out",    "ease-in", "ease-out",
    "hands",    "expression", "stay-on-ground", "key-degrees", "key-mm",
};

static double
map_time(const FtClip *source, const FtClip *clip, double time)
{
  return ft_sl_time_from_source(clip, ft_sl_time_to_source(source, time));
}

static void
map_times(FtSlAnimation *self, const FtClip *source, const FtClip *clip)
{
  double duration = ft_sl_get_duration(clip, FT_SL_VIA_ANIM);
  gboolean is_reversed = ft_clip_get_info(clip)->source_step < 0;

  if (self->duration == 0) {
    self->loop_out = self->duration = duration;
    return;
  }
  if (duration == self->duration && map_time(source, clip, 0) == 0)
    return;

  /* A loop to the very end still runs to the end of a longer result. */
  double in = map_time(source, clip, self->loop_in);
  double out = map_time(source, clip, self->loop_out);

  if (self->loop_out >= self->duration)
    out = is_reversed ? 0 : duration;
  self->loop_in = CLAMP(fmin(in, out), 0, duration);
  self->loop_out = CLAMP(fmax(in, out), 0, duration);
  self->duration = duration;
  for (guint i = 0; i < self->constraints->len; i++) {
    FtSlConstraint *constraint = &g_array_index(self->constraints, FtSlConstraint, i);
    FtSlConstraint old = *constraint;

    for (int t = 0; t < 4; t++)
      constraint->times[t] = (float)map_time(source, clip, old.times[is_reversed ? 3 - t : t]);
  }
}

static gboolean
has_empty_loop(const FtSlAnimation *self)
{
  return self->loop_out - self->loop_in < SAME_SECONDS;
}

/* `warning` may be NULL. */
static void
loop_whole_clip(FtSlAnimation *self, const FtEdit *edit, const char *warning)
{
  self->loop_in = 0;
  self->loop_out = self->duration;
  if (warning != NULL && self->loops)
    ft_warn(edit->warnings, "loop-points", "%s", warning);
}

/* A file may hold one pose on purpose, by a loop of no length, but an edit must not make one. */
static void
settle_kept_loop(FtSlAnimation *self, const FtSlAnimation *kept, const FtEdit *edit)
{
  gboolean is_heeded = ft_recipe_get(edit->recipe, "loop-in") == NULL &&
                       ft_recipe_get(edit->recipe, "loop-out") == NULL;
  gboolean is_part = self->loop_out - self->loop_in < self->duration - SAME_SECONDS;

  /* That edit closes the whole clip into one cycle. */
  if (ft_recipe_get_flag(edit->recipe, "loop"))
    loop_whole_clip(self, edit,
                    is_heeded && is_part && kept->loops
                        ? _("the whole clip is now the loop, in place of the file’s loop points")
                        : NULL);
  else if (has_empty_loop(self) && !has_empty_loop(kept))
    loop_whole_clip(self, edit,
                    is_heeded ? _("the file’s loop was cut off, so the whole clip loops") : NULL);
}

/* Leaves `*seconds` alone, and returns FALSE, if the setting is absent. */
static gboolean
read_time(const FtRecipe *recipe, const char *name, const FtClip *clip, double *seconds)
{
  GVariant *value = ft_recipe_get(recipe, name);
  const char *unit = NULL;

  if (value == NULL)
    return FALSE;
  g_variant_get(value, "(d&s)", seconds, &unit);
  if (g_str_equal(unit, "%"))
    *seconds *= ft_sl_get_duration(clip, FT_SL_VIA_ANIM) / 100;
  else if (g_str_equal(unit, "f"))
    *seconds = ft_sl_time_from_source(clip, *seconds);
  return TRUE;
}

static gboolean
is_source_frame(const FtRecipe *recipe, const char *name)
{
  const char *unit = NULL;

  if (ft_recipe_get(recipe, name) != NULL)
    g_variant_get(ft_recipe_get(recipe, name), "(d&s)", NULL, &unit);
  return g_strcmp0(unit, "f") == 0;
}

gboolean
ft_sl_settings_imply_loop(const FtRecipe *recipe, const FtClip *source)
{
  const FtSlAnimation *kept = ft_sl_animation_of(source);

  return (kept != NULL && kept->loops) || ft_recipe_get_flag(recipe, "loop") ||
         ft_recipe_get(recipe, "loop-in") != NULL || ft_recipe_get(recipe, "loop-out") != NULL;
}

static gboolean
apply_loop(FtSlAnimation *self, const FtClip *clip, const FtEdit *edit, GError **error)
{
  const FtRecipe *recipe = edit->recipe;
  gboolean has_in = read_time(recipe, "loop-in", clip, &self->loop_in);
  gboolean has_out = read_time(recipe, "loop-out", clip, &self->loop_out);
  gboolean follows_source =
      is_source_frame(recipe, "loop-in") || is_source_frame(recipe, "loop-out");
  double in = self->loop_in;
  double out = self->loop_out;

  if (!has_in && !has_out)
    return TRUE;

  /* Source frames go with the motion, which a trim may cut off and a reverse turns round. */
  if (in > out && !follows_source) {
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE,
                _("the loop starts at %.3f s, after its end at %.3f s"), in, out);
    return FALSE;
  }
  self->loop_in = CLAMP(fmin(in, out), 0, self->duration);
  self->loop_out = CLAMP(fmax(in, out), 0, self->duration);

  /* Points on the same source frame ask for a held pose. */
  double n_frames = fabs(ft_sl_time_to_source(clip, out) - ft_sl_time_to_source(clip, in));

  if (has_empty_loop(self) && n_frames > 0.75)
    loop_whole_clip(self, edit, _("the loop points are outside the clip, so the whole clip loops"));
  else if (out > self->duration + SAME_SECONDS && !follows_source)
    ft_warn(edit->warnings, "loop-points", _("the loop ends with the clip, at %.3f s"),
            self->duration);
  return TRUE;
}

static void
apply_others(FtSlAnimation *self, const FtClip *clip, const FtRecipe *recipe)
{
  int expression = ft_recipe_get_choice(recipe, "expression");
  int hands = ft_recipe_get_choice(recipe, "hands");

  if (expression >= 0) {
    g_free(self->emote);
    self->emote = g_strdup(ft_sl_emotes[expression]);
  }
  self->hands = hands >= 0 ? hands : self->hands;
  read_time(recipe, "ease-in", clip, &self->ease_in);
  read_time(recipe, "ease-out", clip, &self->ease_out);
  self->ease_in = fmax(self->ease_in, 0);
  self->ease_out = fmax(self->ease_out, 0);
  self->key_degrees = ft_recipe_get_number(recipe, "key-degrees");
  self->key_mm = ft_recipe_get_number(recipe, "key-mm");
}

/* Whether a file has something other than what the upload dialog starts with. */
static gboolean
file_sets(const FtSlAnimation *kept, const char *name)
{
  g_autoptr(FtSlAnimation) usual = ft_sl_animation_new(kept->duration);
  gboolean has_priority = kept->priority != usual->priority;

  for (guint i = 0; i < kept->tracks->len; i++) {
    int priority = ft_sl_animation_get_track(kept, i)->priority;

    has_priority |= priority != FT_SL_BASE_PRIORITY && priority != usual->priority;
  }

  const struct {
    const char *name;
    gboolean is_set;
  } facts[] = {
      {"priority", has_priority},
      {"looped", kept->loops},
      {"loop-in", kept->loops && kept->loop_in > SAME_SECONDS},
      {"loop-out", kept->loops && kept->loop_out < kept->duration - SAME_SECONDS},
      {"ease-in", fabs(kept->ease_in - usual->ease_in) > SAME_SECONDS},
      {"ease-out", fabs(kept->ease_out - usual->ease_out) > SAME_SECONDS},
      {"hands", kept->hands != usual->hands},
      {"expression", *kept->emote != '\0'},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(facts); i++) {
    if (g_str_equal(facts[i].name, name))
      return facts[i].is_set;
  }
  return FALSE;
}

static void
add_name(GString *names, const char *name)
{
  g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", name);
}

/* The uploader gives a joint the one priority, and keys its position with its rotation. */
static gboolean
splits_a_joint(GVariant *choices)
{
  for (int i = 0; i < ft_entries_count(choices); i++) {
    FtJointChoice entry = ft_joint_choice_get(choices, i);

    if (entry.choice >= 0 || g_regex_match_simple("(?i)\\.(position|rotation)$", entry.name, 0, 0))
      return TRUE;
  }
  return FALSE;
}

char *
ft_sl_settings_list(const FtRecipe *recipe, const FtClip *source)
{
  const FtSlAnimation *kept = source != NULL ? ft_sl_animation_of(source) : NULL;
  GString *names = g_string_new(NULL);

  for (size_t i = 0; i < G_N_ELEMENTS(setting_names); i++) {
    if (ft_recipe_get(recipe, setting_names[i]) != NULL ||
        (kept != NULL && file_sets(kept, setting_names[i])))
      add_name(names, setting_names[i]);
  }
  if (splits_a_joint(ft_recipe_get(recipe, "joint")))
    add_name(names, "joint");
  if (kept != NULL && kept->constraints->len > 0 && !ft_recipe_get_flag(recipe, "drop-constraints"))
    add_name(names, _("constraints"));
  return g_string_free(names, names->len == 0);
}

/* On an avatar of another size, keys that only repeat the skeleton are best left to its own. */
static void
drop_rest_offsets(FtSlAnimation *self)
{
  for (guint i = 0; i < self->tracks->len; i++) {
    FtSlTrack *track = ft_sl_animation_get_track(self, i);

    if (track->has_rest_offset)
      ft_sl_track_mark(track, FT_SL_POSITIONS, FALSE);
  }
}

FtClip *
ft_step_upload_settings(FtClip *clip, const FtEdit *edit, GError **error)
{
  const FtSlAnimation *kept = ft_sl_animation_of(edit->source), *carried = ft_sl_animation_of(clip);
  g_autofree char *given = ft_sl_settings_list(edit->recipe, NULL);
  double duration = ft_sl_get_duration(clip, FT_SL_VIA_ANIM);

  if (carried == NULL && given == NULL && !ft_recipe_get_flag(edit->recipe, "loop"))
    return ft_clip_ref(clip);

  g_autoptr(FtSlAnimation) self =
      carried != NULL ? ft_sl_animation_new_outline(carried) : ft_sl_animation_new(duration);
  const char *looped = ft_recipe_get_string(edit->recipe, "looped");

  if (kept == NULL || carried == NULL)
    self->loop_out = self->duration = duration;
  else if (self->duration > 0 || ft_clip_get_n_motion_frames(clip) > 1)
    map_times(self, edit->source, clip);
  self->source_start = ft_sl_time_to_source(clip, 0);
  self->source_rate = ft_sl_time_to_source(clip, 1) - self->source_start;
  self->loops = looped != NULL ? g_str_equal(looped, "yes")
                               : ft_sl_settings_imply_loop(edit->recipe, edit->source);
  if (kept != NULL)
    settle_kept_loop(self, kept, edit);
  if (ft_recipe_get(edit->recipe, "scale") != NULL &&
      edit->destination->format->holds_upload_settings)
    drop_rest_offsets(self);
  apply_others(self, clip, edit->recipe);
  return apply_loop(self, clip, edit, error) ? ft_sl_animation_attach(self, clip) : NULL;
}
