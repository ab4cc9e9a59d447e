#include "ft-result.h"

#include "ft-clean-up.h"
#include "ft-recipe-files.h"
#include "ft-sl-skeleton.h"
#include "ft-step.h"

#include <glib/gi18n.h>

/* The steps in order, in runs: the result takes note of the clip between them. */
static FtStep *const cutting_steps[] = {ft_step_trim, ft_step_find_loop, NULL};
static FtStep *const joining_steps[] = {ft_step_join, NULL};
static FtStep *const shaping_steps[] = {
    ft_step_speed,  ft_step_reverse, ft_step_retarget, ft_step_add_reference, ft_step_mirror,
    ft_step_rotate, ft_step_move,    ft_step_smooth,   ft_step_frame_rate,    ft_step_resize,
    NULL,
};
static FtStep *const placing_steps[] = {
    ft_step_loop, ft_step_ground, ft_step_lock_feet, ft_step_place, ft_step_offset, NULL,
};
static FtStep *const output_steps[] = {
    ft_step_in_place, ft_step_output_axes, ft_step_upload_settings, ft_step_unwind, NULL,
};

/* A clip with the joints that the result will have. */
static const FtClip *
get_rig(const FtResult *self)
{
  const FtClip *target = ft_recipe_get_loaded(self->recipe, "retarget");

  if (ft_recipe_targets_second_life(self->recipe))
    return ft_sl_get_body();
  return target != NULL ? target : self->source;
}

static FtBody
get_usual_body(const FtClip *rig, const FtFormat *format)
{
  return !format->carries_body && (rig == ft_sl_get_body() || ft_sl_clip_matches(rig))
             ? FT_BODY_SECOND_LIFE
             : FT_BODY_FILE;
}

static FtBody
choose_body(const FtResult *self, const FtFormat *format)
{
  int chosen = ft_recipe_get_choice(self->recipe, "body");

  return chosen >= 0 ? (FtBody)chosen : get_usual_body(get_rig(self), format);
}

static FtResizeMode
choose_resize(FtResult *self, const FtFormat *format, FtBody body)
{
  int chosen = ft_recipe_get_choice(self->recipe, "resize");

  if (format->carries_body && chosen == FT_RESIZE_HIPS)
    ft_warn(self->warnings, "x", _("%s carries its own body, so the whole of it is resized"),
            format->name);
  if (format->carries_body)
    return FT_RESIZE_WHOLE;
  if (chosen >= 0)
    return chosen;
  return body == FT_BODY_SECOND_LIFE ? FT_RESIZE_HIPS : FT_RESIZE_WHOLE;
}

/* Grounding a petite's clip for a full-size avatar would make it sink on the petite. */
static void
warn_if_resized_already(FtResult *self)
{
  double named = ft_clip_get_info(self->source)->named_size;

  if (named > 0 && self->resize == FT_RESIZE_HIPS && ft_recipe_get_flag(self->recipe, "ground") &&
      ft_recipe_get(self->recipe, "made-for") == NULL &&
      ft_recipe_get(self->recipe, "avatar") == NULL)
    ft_warn(self->warnings, "resized-again",
            _("the name says that it was made for size %.2f, but it is "
              "grounded as if made for size 1"),
            named);
}

static void
choose_avatars(FtResult *self, const FtFormat *format)
{
  double scale = ft_recipe_get_number(self->recipe, "scale");
  double made_for = ft_recipe_get_number(self->recipe, "made-for");
  FtBody body = choose_body(self, format);

  self->resize = choose_resize(self, format, body);
  if (body == FT_BODY_SECOND_LIFE &&
      !ft_sl_names_match(ft_clip_get_info(get_rig(self))->skeleton)) {
    ft_warn(self->warnings, "body-ignored",
            _("the joints do not have Second Life’s names, so the "
              "clip is played by its own body"));
    body = FT_BODY_FILE;
  }
  self->source_avatar = (FtAvatar){
      get_rig(self) == self->source ? body : get_usual_body(self->source, format), made_for, 1};
  self->avatar = (FtAvatar){body, ft_recipe_get_avatar_size(self->recipe),
                            self->resize == FT_RESIZE_WHOLE ? scale : 1};
  warn_if_resized_already(self);
}

/* A .anim has no way to say which axis is up. */
static void
keep_anim_upright(FtResult *self)
{
  if (g_strcmp0(ft_recipe_get_string(self->recipe, "to-up"), "z") == 0)
    ft_warn(self->warnings, "up-ignored",
            _("Second Life’s axes are fixed, so the output’s up "
              "axis is ignored for a .anim"));
  ft_recipe_set_string(&self->recipe, "to-up",
                       ft_clip_get_info(get_rig(self))->up != FT_UP_Y ? "y" : NULL);
}

static gboolean
run(FtResult *self, FtStep *const *steps, const FtEdit *edit, GError **error)
{
  for (; *steps != NULL && self->clip != NULL; steps++) {
    g_autoptr(FtClip) before = self->clip;

    self->clip = (*steps)(before, edit, error);
  }
  return self->clip != NULL;
}

static gboolean
run_all(FtResult *self, const FtEdit *edit, GError **error)
{
  if (!run(self, cutting_steps, edit, error))
    return FALSE;

  int n_kept = ft_clip_get_info(self->clip)->n_frames;

  if (!run(self, joining_steps, edit, error))
    return FALSE;
  self->joined = ft_clip_get_info(self->clip)->n_frames - n_kept;
  if (!run(self, shaping_steps, edit, error))
    return FALSE;
  self->seam = ft_loop_get_seam(self->clip);
  if (!run(self, placing_steps, edit, error))
    return FALSE;
  self->travelling = ft_clip_ref(self->clip);
  return run(self, output_steps, edit, error);
}

FtResult *
ft_result_new(FtClip *source, FtRecipe *recipe, const FtFormat *format, GCancellable *cancellable,
              GError **error)
{
  g_autoptr(FtResult) self = g_atomic_rc_box_new0(FtResult);

  self->recipe = ft_recipe_ref(recipe);
  self->warnings = ft_warnings_new();

  if (!ft_recipe_load_files(&self->recipe, cancellable, error))
    return NULL;

  guint8 turned[FT_MAX_JOINTS] = {0};
  FtEdit edit = {.recipe = self->recipe,
                 .turned = turned,
                 .warnings = self->warnings,
                 .cancellable = cancellable};

  self->source = ft_step_override(source, &edit, error);
  if (self->source == NULL)
    return NULL;

  choose_avatars(self, format != NULL ? format : ft_formats);
  if (format == ft_format_find("anim"))
    keep_anim_upright(self);
  edit.recipe = self->recipe;
  edit.source = self->source;
  edit.source_turn = &self->source_avatar.turn;
  edit.resize = self->resize;
  edit.avatar = self->avatar;
  self->clip = ft_clip_ref(self->source);
  return run_all(self, &edit, error) ? g_steal_pointer(&self) : NULL;
}

FtResult *
ft_result_new_showing(const FtResult *other, FtClip *clip, FtClip *travelling, FtAvatar avatar)
{
  FtResult *self = g_atomic_rc_box_new0(FtResult);

  self->recipe = ft_recipe_ref(other->recipe);
  self->source = ft_clip_ref(other->source);
  self->clip = ft_clip_ref(clip);
  self->travelling = ft_clip_ref(travelling);
  self->joined = other->joined;
  self->seam = other->seam;
  self->resize = other->resize;
  self->avatar = avatar;
  self->source_avatar = other->source_avatar;
  self->warnings = ft_warnings_ref(other->warnings);
  return self;
}

FtResult *
ft_result_ref(FtResult *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear(gpointer data)
{
  FtResult *self = data;

  ft_recipe_unref(self->recipe);
  g_clear_pointer(&self->source, ft_clip_unref);
  g_clear_pointer(&self->clip, ft_clip_unref);
  g_clear_pointer(&self->travelling, ft_clip_unref);
  ft_warnings_unref(self->warnings);
}

void
ft_result_unref(FtResult *self)
{
  g_atomic_rc_box_release_full(self, clear);
}
