#include "ft-joint-choices.h"

#include <glib/gi18n.h>
#include <string.h>

/* Holding all spares the face, fingers and tail, which other animations are meant to move. */
FtJointState
ft_recipe_get_group_state(const FtRecipe *recipe, int joint)
{
  FtSlGroup group = MAX(ft_recipe_get_choice(recipe, "joints"), FT_SL_ALL);
  gboolean is_classic = joint != FT_NO_JOINT && joint < FT_SL_N_BONES &&
                        ft_sl_bones[joint].alias != NULL && joint != ft_sl_find_bone("mSkull");

  if (group == FT_SL_HOLD_ALL && is_classic)
    return FT_JOINT_HELD;
  return ft_sl_group_has(group, joint) ? FT_JOINT_ON : FT_JOINT_OFF;
}

static const char *
spell(const char *name)
{
  int joint = ft_sl_find_joint(name);

  return joint != FT_NO_JOINT ? ft_sl_joint_get_name(joint) : name;
}

static FtSlCurve
cut_curve(char *name)
{
  static const char *const endings[] = {".rotation", ".position"};
  char *dot = strrchr(name, '.');

  for (FtSlCurve curve = 0; curve < FT_SL_N_CURVES && dot != NULL; curve++) {
    if (g_ascii_strcasecmp(dot, endings[curve]) == 0) {
      *dot = '\0';
      return curve;
    }
  }
  return FT_SL_N_CURVES;
}

/* As Second Life spells it, or else as the clip does; NULL for a name that is unknown. `*curve` is
 * the one that it names, or FT_SL_N_CURVES for both. */
static const char *
resolve(const char *name, const FtClip *clip, const FtClip *source, const FtKinship *kinship,
        FtSlCurve *curve)
{
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;
  g_autofree char *bare = g_strdup(name);

  *curve = cut_curve(bare);

  int in_source = ft_skeleton_find_joint(ft_clip_get_info(source)->skeleton, bare);
  int known = ft_sl_guess_joint(bare);

  /* A source's "Neck" or "Chest" is its bone, and not the attachment point of that name. */
  for (int i = 0; i < kinship->n; i++) {
    if (kinship->joints[i].from == in_source)
      return spell(skeleton->joints[kinship->joints[i].to].name);
  }

  int own = ft_skeleton_find_joint(skeleton, bare);

  if (own == FT_NO_JOINT)
    own = ft_skeleton_find_joint(skeleton, g_strdelimit(bare, " ", '_'));
  if (own != FT_NO_JOINT)
    return spell(skeleton->joints[own].name);
  return known != FT_NO_JOINT ? ft_sl_joint_get_name(known) : NULL;
}

FtJointWish
ft_joint_wishes_get(GHashTable *wishes, const FtRecipe *recipe, const char *name)
{
  const FtJointWish *named = g_hash_table_lookup(wishes, spell(name));
  FtJointState state = ft_recipe_get_group_state(recipe, ft_sl_find_joint(name));

  return named != NULL ? *named : (FtJointWish){{state, state}, FT_NO_PRIORITY};
}

GHashTable *
ft_joint_wishes_new(const FtRecipe *recipe, const FtClip *clip, const FtClip *source,
                    const FtKinship *kinship, GError **error)
{
  g_autoptr(GHashTable) wishes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  GVariant *list = ft_recipe_get(recipe, "joint");

  for (int i = 0; i < ft_entries_count(list); i++) {
    FtJointChoice entry = ft_joint_choice_get(list, i);
    FtSlCurve only = FT_SL_N_CURVES;
    const char *name = resolve(entry.name, clip, source, kinship, &only);

    if (name == NULL) {
      g_set_error(error, FT_ERROR, FT_ERROR_VALUE,
                  _("neither the clip nor Second Life has a joint called “%s”"), entry.name);
      return NULL;
    }

    FtJointWish wish = ft_joint_wishes_get(wishes, recipe, name);

    if (entry.choice >= 0)
      wish.priority = entry.choice;
    for (FtSlCurve curve = 0; curve < FT_SL_N_CURVES && entry.choice < 0; curve++) {
      if (only == curve || only == FT_SL_N_CURVES)
        wish.states[curve] = entry.choice;
    }
    g_hash_table_insert(wishes, (gpointer)name, g_memdup2(&wish, sizeof wish));
  }
  return g_steal_pointer(&wishes);
}
