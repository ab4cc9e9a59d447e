#include "ft-couple.h"

#include "ft-fix.h"
#include "ft-seating.h"
#include "ft-sl-avpos.h"
#include "ft-sl-body.h"
#include "ft-sl-skeleton.h"

#include <glib/gi18n.h>

void
ft_couple_blame_partner(GError **error)
{
  /* Translators: it goes in front of a message about the second avatar. */
  g_prefix_error(error, "%s: ", _("partner"));
}

FtResult *
ft_couple_new_partner(const FtResult *lead, gboolean fixes, FtWarnings *warnings,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr(FtClip) source = ft_partner_new_source(lead, warnings, error);
  g_autoptr(FtRecipe) recipe = ft_partner_new_recipe(lead);
  g_autoptr(FtWarnings) news = ft_warnings_new();

  if (source == NULL)
    return NULL;
  ft_recipe_set_flag(&recipe, "fix", fixes);

  g_autoptr(FtResult) own = ft_result_new_fixed(source, recipe, news, cancellable, error);

  if (own == NULL) {
    ft_couple_blame_partner(error);
    return NULL;
  }
  ft_warnings_extend(warnings, own->warnings, _("partner"));
  ft_warnings_extend(warnings, news, _("partner"));
  return ft_partner_conform(own, lead, error);
}

gboolean
ft_result_has_sit_position(const FtResult *result)
{
  return result->destination.is_upload &&
         (result->avatar.seat > 0 || ft_recipe_get(result->recipe, "partner") != NULL);
}

/* The stage's floor, from the avatar's root. */
static FtVec3
get_floor(const FtAvatar *avatar)
{
  return ft_vec3(0, -FT_SL_PELVIS_METRES * avatar->size - (avatar->seat > 0 ? 0 : avatar->heels),
                 0);
}

static FtVec3
find_seat(FtClip *clip, double size)
{
  FtAvatar avatar = {&ft_sl_body, size};
  g_autoptr(FtStage) stage = ft_stage_new(clip, &avatar);

  return ft_vec3_add(get_floor(&avatar),
                     ft_stage_can_sit(stage) ? ft_seating_measure(stage).place : ft_vec3(0, 0, 0));
}

FtVec3
ft_result_get_sit_change(const FtResult *result)
{
  FtAvatar source = {.size = result->source_avatar.size};
  FtVec3 before = get_floor(&source), after = get_floor(&result->avatar);

  if (result->avatar.seat > 0) {
    after = find_seat(result->clip, result->avatar.size);
    /* A clip from another skeleton has never been sat anywhere, and counts as having had size 1. */
    before = ft_sl_clip_matches(result->source) ? find_seat(result->source, source.size)
                                                : ft_vec3_scale(after, 1 / result->avatar.size);
  }
  return ft_sl_from_bvh_axes(ft_vec3_sub(before, after));
}

static char *
describe_way(FtAxis axis, double mm)
{
  if (axis == FT_X)
    return g_strdup_printf(mm > 0 ? _("%.0f mm forward") : _("%.0f mm back"), fabs(mm));
  if (axis == FT_Y)
    return g_strdup_printf(mm > 0 ? _("%.0f mm left") : _("%.0f mm right"), fabs(mm));
  return g_strdup_printf(mm > 0 ? _("%.0f mm up") : _("%.0f mm down"), fabs(mm));
}

char *
ft_sit_change_describe(FtVec3 change)
{
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

  for (int axis = FT_Z; axis >= FT_X; axis--) {
    double mm = round(1000 * change.at[axis]);
    g_autofree char *way = describe_way(axis, mm);

    if (mm != 0)
      g_strv_builder_add(builder, way);
  }

  g_auto(GStrv) ways = g_strv_builder_end(builder);

  return ways[0] != NULL ? g_strjoinv(C_("list", ", "), ways) : g_strdup(_("No change"));
}

/* From the lead's root, along Second Life's axes. */
static FtTransform
find_partner(const FtResult *lead, const FtResult *partner)
{
  FtTransform place = ft_partner_get_place(lead, partner);
  FtVec3 rise = ft_vec3_sub(get_floor(&lead->avatar), get_floor(&partner->avatar));

  return (FtTransform){ft_sl_from_bvh_axes(ft_vec3_add(place.position, rise)),
                       {0, 0, place.rotation.y, place.rotation.w}};
}

GStrv
ft_couple_list_avpos(const FtResult *lead, const FtResult *partner, const char *name)
{
  const char *given = ft_recipe_get_string(lead->recipe, "avpos");
  g_auto(FtSlAvpos) old = {NULL, {.rotation = FT_QUAT_IDENTITY}};
  GStrv lines = g_new0(char *, 3);

  if (given != NULL)
    ft_sl_avpos_parse(&old, given, NULL);
  if (old.name != NULL)
    name = old.name;

  FtTransform root = ft_transform_multiply(
      &old.place, (FtTransform){ft_result_get_sit_change(lead), FT_QUAT_IDENTITY});

  lines[0] = ft_sl_avpos_print(name, root);
  if (partner != NULL)
    lines[1] = ft_sl_avpos_print(name, ft_transform_multiply(&root, find_partner(lead, partner)));
  return lines;
}
