#include "ft-destination.h"

#include "ft-asset.h"
#include "ft-readers.h"
#include "ft-recipe-files.h"
#include "ft-sl-animation.h"
#include "ft-sl-body.h"
#include "ft-sl-skeleton.h"

#include <glib/gi18n.h>

const FtBody *const ft_bodies[] = {&ft_file_body, &ft_sl_body, NULL};

const FtFormat *
ft_recipe_get_format(const FtRecipe *recipe)
{
  const char *name = ft_recipe_get_string(recipe, "format");

  return name != NULL ? ft_format_find(name) : NULL;
}

void
ft_recipe_set_format(FtRecipe **recipe, const FtFormat *format)
{
  ft_recipe_set_string(recipe, "format", format != NULL ? format->name : NULL);
}

gboolean
ft_recipe_asks_for_ground(const FtRecipe *recipe)
{
  return ft_recipe_get_flag(recipe, "ground") && !ft_recipe_get_flag(recipe, "no-floor") &&
         ft_recipe_get(recipe, "seat") == NULL;
}

double
ft_recipe_get_saved_size(const FtRecipe *recipe, double fitting_size)
{
  double avatar = ft_recipe_get_number(recipe, "avatar");
  gboolean is_seated =
      ft_recipe_get_flag(recipe, "ground") && ft_recipe_get(recipe, "seat") != NULL;

  return avatar > 0 && (is_seated || ft_recipe_asks_for_ground(recipe)) ? avatar : fitting_size;
}

/* The format's, or else the user's, or else the one that the skeleton was made for. */
static void
choose_body(FtDestination *self, const FtRecipe *recipe, const FtClip *source, FtWarnings *warnings)
{
  gboolean is_for_second_life = ft_recipe_targets_second_life(recipe);
  const FtClip *target = is_for_second_life ? ft_sl_get_rig() : ft_recipe_get_target(recipe);
  const FtClip *rig = target != NULL ? target : source;
  const FtSkeleton *skeleton = ft_clip_get_info(rig)->skeleton;
  const FtBody *only = self->format->body;
  int choice = ft_recipe_get_choice(recipe, "body");
  const FtBody *chosen = choice >= 0 ? ft_bodies[choice] : NULL;
  g_autoptr(GError) error = NULL;

  /* Where the format's body cannot play the clip, writing it is refused. */
  if (only != NULL && !only->can_play(skeleton, NULL))
    only = NULL;
  if (only != NULL || is_for_second_life)
    self->usual_body = only != NULL ? only : &ft_sl_body;
  else if (self->is_verbatim)
    self->usual_body = &ft_file_body;
  else if (self->format->carries_body && target == NULL && self->usual_format->body != NULL)
    self->usual_body = self->usual_format->body;
  else
    self->usual_body = ft_body_for_clip(rig);
  self->body = self->usual_body;

  if (chosen != NULL && only != NULL && chosen != only)
    ft_warn(warnings, "body-ignored",
            _("a %s file is played by one body only, so the body that was chosen is ignored"),
            self->format->ending);
  else if (chosen != NULL && chosen->can_play != NULL && !chosen->can_play(skeleton, &error))
    ft_warn(warnings, "body-ignored", _("%s, so the clip is played by its own body"),
            error->message);
  else if (chosen != NULL)
    self->body = chosen;
  self->skin = self->body->has_own_bones ? ft_recipe_get_mesh_body(recipe) : NULL;
  self->source_body = target == NULL ? self->body : ft_body_for_clip(source);
}

/* What the "format" setting means when it is absent, for a source that is saved as `own`. */
static const FtFormat *
get_usual_format(const FtRecipe *recipe, const FtFormat *own)
{
  if (ft_recipe_targets_second_life(recipe))
    return own->can_upload ? own : ft_format_find("bvh");
  return ft_recipe_get(recipe, "character") != NULL ? ft_format_find("glb") : own;
}

const FtFormat *
ft_recipe_get_format_for_input(const FtRecipe *recipe, const char *name)
{
  const FtFormat *format = ft_recipe_get_format(recipe), *own = ft_format_for_input(name);

  return format != NULL ? format : get_usual_format(recipe, own != NULL ? own : ft_formats);
}

/* The one that loses least: a BVH would lose a .anim's settings, and only a GLB holds a skin. */
static const FtFormat *
find_own_format(const FtClip *source)
{
  if (ft_skin_has_surface(ft_clip_get_info(source)->skin))
    return ft_format_find("glb");
  if (ft_asset_of(source) != NULL)
    return ft_format_find(ft_asset_of(source)->saves_as);
  return ft_format_find(ft_sl_animation_of(source) != NULL ? "anim" : "bvh");
}

FtDestination
ft_destination_resolve(const FtRecipe *recipe, const FtClip *source, FtWarnings *warnings)
{
  FtDestination self = {.usual_format = get_usual_format(recipe, find_own_format(source))};
  const FtFormat *format = ft_recipe_get_format(recipe);
  int resize = ft_recipe_get_choice(recipe, "resize");

  self.format = format != NULL ? format : self.usual_format;
  self.is_verbatim =
      self.format->lists_coordinates && ft_recipe_get_effect(recipe) != FT_CHANGES_POSES;
  choose_body(&self, recipe, source, warnings);
  self.is_upload = self.format->can_upload && self.body == &ft_sl_body;
  self.wears_shoes = !self.format->carries_body;
  if (!self.wears_shoes &&
      (ft_recipe_get(recipe, "heels") != NULL || ft_recipe_get(recipe, "hover") != NULL))
    ft_warn(warnings, "shoes-ignored",
            _("a %s file brings its own figure, so heels and hover are ignored"),
            self.format->ending);
  self.can_have_root =
      self.format->takes_root && (self.format->carries_body || !self.body->has_own_bones);
  self.has_root = self.can_have_root && ft_recipe_get_flag(recipe, "root-motion");
  if (ft_recipe_get_flag(recipe, "root-motion") && !self.has_root)
    ft_warn(warnings, "root-motion-ignored",
            _("this destination has no place for a Root joint, so root motion is ignored"));
  self.usual_resize = self.body->has_own_bones ? FT_RESIZE_HIPS : FT_RESIZE_WHOLE;
  self.resize = resize >= 0 ? (FtResizeMode)resize : self.usual_resize;
  return self;
}

gboolean
ft_destination_equal(const FtDestination *a, const FtDestination *b)
{
  return a->format == b->format && a->body == b->body && a->skin == b->skin &&
         a->resize == b->resize && a->is_verbatim == b->is_verbatim;
}

FtAvatar
ft_destination_get_avatar(const FtDestination *self, const FtRecipe *recipe, const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  double size = ft_recipe_get_number(recipe, "avatar");

  if (size == 0)
    size = self->is_verbatim ? info->skeleton_size : info->made_for;

  FtAvatar avatar = {self->body, size, .skin = self->skin,
                     .seat = ft_recipe_get_number(recipe, "seat") / 1000};

  if (self->wears_shoes) {
    avatar.heels = ft_recipe_get_number(recipe, "heels") / 1000;
    avatar.hover = ft_recipe_get_number(recipe, "hover") / 1000;
  }
  return avatar;
}
