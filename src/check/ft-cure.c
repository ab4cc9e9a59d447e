#include "ft-cure.h"

#include "ft-jitter.h"
#include "ft-seating.h"
#include "ft-sl-constraints.h"

#include <glib/gi18n.h>

/* Changes `self->recipe` and returns TRUE, if the verdict has its cause. */
typedef gboolean Mend(FtCure *self, const FtVerdict *verdict);

static gboolean
say(FtCure *self, const char *promise, const char *deed)
{
  self->promise = g_strdup(promise);
  self->deed = g_strdup(deed);
  return TRUE;
}

static gboolean
switch_on(FtCure *self, const FtVerdict *verdict, const char *flag)
{
  if (ft_recipe_get_flag(self->recipe, flag) || !ft_result_can_apply(verdict->result, flag, NULL))
    return FALSE;
  ft_recipe_set_flag(&self->recipe, flag, TRUE);
  return TRUE;
}

/* A setting that was wrong goes back to automatic. If that is wrong too, it is set the next time.
 */
static gboolean
correct_reading(FtCure *self, const FtVerdict *verdict)
{
  const FtMisreading *likely = &verdict->misreading;
  const char *name = likely->kind == FT_MISREAD_UP     ? "up"
                     : likely->kind == FT_MISREAD_UNIT ? "unit"
                                                       : "root-position";

  if (verdict->cause != FT_CAUSE_MISREADING)
    return FALSE;
  if (ft_recipe_get(self->recipe, name) != NULL)
    ft_recipe_set(&self->recipe, name, NULL);
  else if (likely->kind == FT_MISREAD_UNIT)
    ft_recipe_set_number(&self->recipe, name, likely->metres_per_unit);
  else if (likely->kind == FT_MISREAD_UP)
    ft_recipe_set_string(&self->recipe, name, ft_up_names[likely->up]);
  else
    ft_recipe_set_string(&self->recipe, name, likely->root_adds ? "offset" : "absolute");
  return say(self, _("Read the file as it was probably meant."),
             _("corrected how the file is read"));
}

static gboolean
set_made_for(FtCure *self, const FtVerdict *verdict)
{
  if (verdict->made_for == 0)
    return FALSE;
  ft_recipe_set_number(&self->recipe, "made-for", verdict->made_for);
  self->promise = g_strdup_printf(_("Treat the clip as made for size %.2f."), verdict->made_for);
  self->deed = g_strdup_printf(_("took it as made for size %.2f"), verdict->made_for);
  return TRUE;
}

static gboolean
match_size(FtCure *self, const FtVerdict *verdict)
{
  const FtSetting *setting = ft_setting_find("scale");
  double wanted = verdict->result->avatar.size / ft_result_get_unscaled_size(verdict->result);
  double scale = CLAMP(wanted, setting->minimum, setting->maximum);

  if (!ft_verdict_is_for_another_size(verdict) ||
      (verdict->has_seat && verdict->kind == FT_GROUNDED) ||
      scale == ft_recipe_get_number(self->recipe, "scale"))
    return FALSE;
  ft_recipe_set_number(&self->recipe, "scale", scale);
  /* The avatar follows the scale again, or the next size would be grounded for this one. */
  if (scale == wanted)
    ft_recipe_set(&self->recipe, "avatar", NULL);
  self->promise = g_strdup_printf(_("Scale the clip to %.2f to fit the avatar."), scale);
  self->deed = g_strdup_printf(_("scaled it to %.2f"), scale);
  return TRUE;
}

/* The offset comes after grounding, and would lift the body off the floor again. */
static gboolean
reset_height(FtCure *self, const FtVerdict *verdict)
{
  FtVec3 up = ft_up_get_vector(ft_clip_get_info(verdict->result->unturned)->up);
  FtVec3 offset = ft_recipe_get_vector(self->recipe, "offset");

  if (!ft_verdict_has_fault(verdict) || ft_vec3_dot(offset, up) == 0)
    return FALSE;
  ft_recipe_set_vector(&self->recipe, "offset", ft_vec3_flatten(offset, up));
  return say(self, _("Reset the height."), _("reset the height"));
}

static gboolean
deglitch(FtCure *self, const FtVerdict *verdict)
{
  return verdict->glitches->len > 0 && switch_on(self, verdict, "deglitch") &&
         say(self, _("Mend the glitches, and leave all other frames as they are."),
             _("mended glitches"));
}

static gboolean
smooth(FtCure *self, const FtVerdict *verdict)
{
  double now = ft_recipe_get_number(self->recipe, "smooth");
  double hertz =
      verdict->jitters ? ft_jitter_get_cut_off(verdict->result->clip, verdict->jitter) : 0;

  if (hertz == 0 || (now > 0 && now <= hertz))
    return FALSE;
  ft_recipe_set_number(&self->recipe, "smooth", hertz);
  self->promise = g_strdup_printf(_("Smooth the motion at %g Hz."), hertz);
  self->deed = g_strdup_printf(_("smoothed it at %g Hz"), hertz);
  return TRUE;
}

static gboolean
level(FtCure *self, const FtVerdict *verdict)
{
  return verdict->is_tilted && switch_on(self, verdict, "level") &&
         say(self, _("Turn the motion so that its floor is level."), _("levelled the floor"));
}

/* Without a seat, only once grounding has failed against them. */
static gboolean
free_from_ground(FtCure *self, const FtVerdict *verdict)
{
  return (verdict->has_seat ||
          (ft_recipe_get_flag(self->recipe, "ground") && !verdict->is_slight)) &&
         ft_verdict_has_fault(verdict) &&
         ft_sl_animation_grounds_pelvis(ft_sl_animation_of(verdict->result->clip)) &&
         switch_on(self, verdict, "drop-constraints") &&
         say(self, _("Drop the constraints, which hold it on the ground."),
             _("dropped its constraints"));
}

static gboolean
ground(FtCure *self, const FtVerdict *verdict)
{
  return ft_verdict_has_fault(verdict) && verdict->cause != FT_CAUSE_HIPS_LEFT_OUT &&
         !(ft_verdict_lacks_seat(verdict) && ft_analysis_sits_on_air(verdict->analysis)) &&
         switch_on(self, verdict, "ground") &&
         (verdict->has_seat
              ? say(self, _("Rest the body on the seat, and the feet on the floor if they reach."),
                    _("put it on the seat"))
              : say(self,
                    _("Raise and lower the hips to keep the body on the floor. Jumps and stairs "
                      "are kept."),
                    _("put it on the floor")));
}

FtCure *
ft_cure_find(const FtVerdict *verdict)
{
  static Mend *const mends[] = {correct_reading, set_made_for,     match_size,
                                reset_height,    deglitch,         smooth,
                                level,           free_from_ground, ground};
  g_autoptr(FtCure) self = g_new0(FtCure, 1);

  self->recipe = ft_recipe_ref(verdict->result->recipe);
  for (size_t i = 0; i < G_N_ELEMENTS(mends); i++) {
    if (mends[i](self, verdict))
      return g_steal_pointer(&self);
  }
  return NULL;
}

void
ft_cure_free(FtCure *self)
{
  ft_recipe_unref(self->recipe);
  g_free(self->promise);
  g_free(self->deed);
  g_free(self);
}
