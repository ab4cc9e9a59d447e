#include "ft-partner-recipe.h"

const char *const ft_partner_own_settings[] = {
    "take",
    "reference",
    "unit",
    "source-fps",
    "up",
    "hips",
    "root-position",
    "made-for",
    "avatar",
    "no-floor",
    "seat",
    "heels",
    "hover",
    "offset",
    "ground",
    "lock-feet",
    "lift-steps",
    "level",
    "deglitch",
    "recover-travel",
    "mirror",
    "smooth",
    "in-place",
    "centre",
    "turn",
    "face-forward",
    "rotate",
    "move",
    "fade",
    "contact",
    "priority",
    "hands",
    "expression",
    "joints",
    "joint",
    "stay-on-ground",
    "drop-constraints",
    NULL,
};

static const char *const of_the_lead[] = {"partner", "partner-edits", "append", "blend", NULL};

static gboolean
is_own(const FtRecipe *couple, const char *name)
{
  if (g_str_equal(name, "avatar") || g_str_equal(name, "scale"))
    return ft_recipe_get(couple, "partner-scale") != NULL;
  return g_strv_contains(ft_partner_own_settings, name);
}

FtRecipe *
ft_recipe_get_for_partner(const FtRecipe *couple)
{
  g_autoptr(FtRecipe) edits = ft_recipe_unpack(ft_recipe_get(couple, "partner-edits"));
  FtRecipe *self = ft_recipe_new();

  ft_recipe_set(&edits, "scale", ft_recipe_get(couple, "partner-scale"));
  if (ft_recipe_get(edits, "priority") == NULL)
    ft_recipe_copy_setting(&edits, couple, "priority");
  for (const FtSetting *setting = ft_settings; setting->name != NULL; setting++) {
    const FtRecipe *holder = is_own(couple, setting->name) ? edits : couple;

    if (ft_recipe_get(holder, setting->name) != NULL &&
        !g_strv_contains(of_the_lead, setting->name))
      ft_recipe_copy_setting(&self, holder, setting->name);
  }
  return self;
}

void
ft_recipe_set_for_partner(FtRecipe **couple, const FtRecipe *partners)
{
  g_autoptr(FtRecipe) before = ft_recipe_ref(*couple);
  g_autoptr(FtRecipe) edits = ft_recipe_new();

  for (const FtSetting *setting = ft_settings; setting->name != NULL; setting++) {
    if (!g_strv_contains(of_the_lead, setting->name))
      ft_recipe_copy_setting(is_own(before, setting->name) ? &edits : couple, partners,
                             setting->name);
  }
  if (is_own(before, "scale") &&
      ft_recipe_get_number(partners, "scale") != ft_recipe_get_number(before, "partner-scale"))
    ft_recipe_set_number(couple, "partner-scale", ft_recipe_get_number(partners, "scale"));
  ft_recipe_set(&edits, "scale", NULL);
  if (ft_recipe_get_choice(edits, "priority") == ft_recipe_get_choice(before, "priority"))
    ft_recipe_set(&edits, "priority", NULL);
  ft_recipe_set(couple, "partner-edits", ft_recipe_pack(edits));
}

void
ft_recipe_remove_partner(FtRecipe **couple)
{
  for (const FtSetting *setting = ft_settings; setting->name != NULL; setting++) {
    if (g_str_has_prefix(setting->name, "partner"))
      ft_recipe_set(couple, setting->name, NULL);
  }
}
