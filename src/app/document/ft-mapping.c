#include "ft-mapping.h"

#include "ft-recipe-files.h"
#include "ft-retarget.h"

#include <glib/gi18n.h>

static void
choose_joints(FtMapping *self, FtMapEnd end)
{
  const FtSkeleton *skeleton = ft_clip_get_info(self->clips[end])->skeleton;

  self->guessed[end] = ft_clip_get_info(self->clips[end])->roles;
  self->chosen[end] = ft_roles_copy(self->guessed[end]);
  for (FtBone bone = 0; bone < FT_N_BONES; bone++) {
    if (self->map->names[end][bone] != NULL && !(end == FT_MAP_TARGET && self->targets_second_life))
      self->chosen[end]->joints[bone] =
          ft_skeleton_find_joint(skeleton, self->map->names[end][bone]);
  }
}

FtMapping *
ft_mapping_new(FtDocument *document)
{
  const FtRecipe *recipe = ft_document_get_recipe(document);
  FtClip *target = ft_recipe_targets_second_life(recipe) ? NULL : ft_recipe_get_target(recipe);

  if (target == NULL && !ft_recipe_targets_second_life(recipe))
    return NULL;

  FtMapping *self = g_new0(FtMapping, 1);

  self->map = ft_recipe_new_joint_map(recipe, NULL);
  if (self->map == NULL)
    self->map = ft_joint_map_new();
  self->targets_second_life = target == NULL;
  self->clips[FT_MAP_SOURCE] = ft_clip_ref(ft_document_get_evaluation(document)->loaded);
  self->clips[FT_MAP_TARGET] =
      target != NULL ? ft_clip_ref(target) : ft_retarget_new_second_life(NULL);
  choose_joints(self, FT_MAP_SOURCE);
  choose_joints(self, FT_MAP_TARGET);
  return self;
}

void
ft_mapping_free(FtMapping *self)
{
  ft_joint_map_free(self->map);
  for (FtMapEnd end = FT_MAP_SOURCE; end <= FT_MAP_TARGET; end++) {
    ft_clip_unref(self->clips[end]);
    ft_roles_unref(self->chosen[end]);
  }
  g_free(self);
}

static gboolean
differs(const FtMapping *self, FtMapEnd end, FtBone bone)
{
  return self->chosen[end]->joints[bone] != self->guessed[end]->joints[bone];
}

gboolean
ft_mapping_is_corrected(const FtMapping *self, FtBone bone)
{
  return differs(self, FT_MAP_SOURCE, bone) || differs(self, FT_MAP_TARGET, bone);
}

int
ft_mapping_count_matches(const FtMapping *self, FtBone first, int n_bones)
{
  int n_matches = 0;

  for (FtBone bone = first; bone < first + n_bones; bone++)
    n_matches += self->chosen[FT_MAP_SOURCE]->joints[bone] != FT_NO_JOINT &&
                 self->chosen[FT_MAP_TARGET]->joints[bone] != FT_NO_JOINT;
  return n_matches;
}

char *
ft_mapping_describe(const FtMapping *self)
{
  int n_bones = ft_mapping_count_matches(self, 0, FT_N_BONES), n_corrected = 0;

  for (FtBone bone = 0; bone < FT_N_BONES; bone++)
    n_corrected += ft_mapping_is_corrected(self, bone);
  if (n_corrected == 0)
    return g_strdup_printf(ngettext("%d bone matched", "%d bones matched", n_bones), n_bones);
  return g_strdup_printf(
      ngettext("%d bone matched, %d changed", "%d bones matched, %d changed", n_bones), n_bones,
      n_corrected);
}

const char *
ft_mapping_get_name(const FtMapping *self, FtMapEnd end, FtBone bone)
{
  int joint = self->chosen[end]->joints[bone];

  return joint != FT_NO_JOINT ? ft_clip_get_info(self->clips[end])->skeleton->joints[joint].label
                              : "";
}

FtJointMap *
ft_mapping_to_map(const FtMapping *self)
{
  FtJointMap *map = ft_joint_map_new();
  FtMapEnd last = self->targets_second_life ? FT_MAP_SOURCE : FT_MAP_TARGET;

  for (FtMapEnd end = FT_MAP_SOURCE; end <= last; end++) {
    for (FtBone bone = 0; bone < FT_N_BONES; bone++) {
      const char *name = ft_mapping_get_name(self, end, bone);
      int named = ft_skeleton_find_joint(ft_clip_get_info(self->clips[end])->skeleton, name);

      /* A name that two joints share would not bring the guess back. */
      if (differs(self, end, bone) || (*name != '\0' && named == self->chosen[end]->joints[bone]))
        ft_joint_map_set(map, end, bone, name);
    }
  }
  return map;
}

char *
ft_document_get_target_name(FtDocument *document)
{
  const FtRecipe *recipe = ft_document_get_recipe(document);
  const char *path = ft_recipe_get_string(recipe, "retarget");
  const char *character = ft_recipe_get_string(recipe, "character");

  if (ft_recipe_targets_second_life(recipe))
    return g_strdup(_("Second Life"));
  if (character != NULL)
    return ft_paths_describe(character);
  return path != NULL ? g_filename_display_basename(path) : NULL;
}

static gboolean
have_one_skeleton(const FtRecipe *a, const FtRecipe *b)
{
  if (ft_recipe_targets_second_life(a) || ft_recipe_targets_second_life(b))
    return ft_recipe_targets_second_life(a) == ft_recipe_targets_second_life(b);
  return g_strcmp0(ft_recipe_get_string(a, "retarget"), ft_recipe_get_string(b, "retarget")) == 0 &&
         g_strcmp0(ft_recipe_get_string(a, "character"), ft_recipe_get_string(b, "character")) == 0;
}

static void
forget_target_joints(FtDocument *document, FtRecipe **recipe)
{
  g_autoptr(FtMapping) mapping = ft_mapping_new(document);
  gboolean has_target =
      ft_recipe_get(*recipe, "retarget") != NULL || ft_recipe_get(*recipe, "character") != NULL;

  for (FtBone bone = 0; bone < FT_N_BONES && mapping != NULL; bone++)
    ft_joint_map_set(mapping->map, FT_MAP_TARGET, bone, NULL);

  g_autofree char *kept = mapping != NULL && has_target ? ft_joint_map_print(mapping->map) : NULL;

  ft_recipe_set(recipe, "map", NULL);
  ft_recipe_set_string(recipe, "match", kept);
}

FtRecipe *
ft_document_aim(FtDocument *document, const char *setting, const FtRecipe *choice)
{
  const FtRecipe *before = ft_document_get_recipe(document);
  FtRecipe *recipe = ft_recipe_ref(ft_document_get_recipe(document));

  ft_recipe_change_target(&recipe, setting, choice);
  if (have_one_skeleton(before, recipe))
    return recipe;
  forget_target_joints(document, &recipe);
  /* Second Life plays nothing right without one, and little else wants one. */
  if (ft_recipe_targets_second_life(before) || ft_recipe_targets_second_life(recipe))
    ft_recipe_set_flag(&recipe, "add-reference", ft_recipe_targets_second_life(recipe));
  if (ft_recipe_targets_second_life(before) && ft_recipe_get(recipe, "character") != NULL)
    ft_recipe_set_format(&recipe, NULL);
  return recipe;
}

void
ft_document_set_map(FtDocument *document, const FtJointMap *map)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(document));
  g_autofree char *text = ft_joint_map_print(map);

  ft_recipe_set(&recipe, "map", NULL);
  ft_recipe_set_string(&recipe, "match", text);
  ft_document_edit(document, recipe, FALSE);
}
