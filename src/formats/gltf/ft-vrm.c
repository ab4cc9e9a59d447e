#include "ft-vrm.h"

#include "ft-gltf-source.h"

JsonObject *
ft_vrm_find_extension(JsonObject *root)
{
  static const char *const names[] = {"VRMC_vrm", "VRMC_vrm_animation", "VRM"};
  JsonObject *found = NULL;

  for (size_t i = 0; i < G_N_ELEMENTS(names) && found == NULL; i++)
    found = ft_json_get_object(ft_json_get_object(root, "extensions"), names[i]);
  return found;
}

/* VRM 0 names a thumb's bones like a finger's. */
static char *
name_bone(FtBone bone, gboolean is_version_0)
{
  static const char *const names[] = {"hips",     "spine",    "chest",    "neck", "head",
                                      "Shoulder", "UpperArm", "LowerArm", "Hand", "UpperLeg",
                                      "LowerLeg", "Foot",     "Toes"};
  static const char *const fingers[] = {"Thumb", "Index", "Middle", "Ring", "Little"};
  static const char *const parts[][FT_FINGER_BONES] = {{"Metacarpal", "Proximal", "Distal"},
                                                       {"Proximal", "Intermediate", "Distal"}};
  static const char *const sides[] = {"left", "right", ""};
  const char *side = sides[ft_bone_get_side(bone)];
  FtBone left = ft_bone_on_side(bone, FT_LEFT);
  int in_hand = left - FT_BONE_THUMB;

  if (in_hand < 0)
    return g_strconcat(side, names[left], NULL);
  return g_strconcat(side, fingers[in_hand / FT_FINGER_BONES],
                     parts[is_version_0 || left >= FT_BONE_INDEX][in_hand % FT_FINGER_BONES], NULL);
}

char *
ft_vrm_name_bone(FtBone bone)
{
  return name_bone(bone, FALSE);
}

/* VRM 0 has a list, and the others an object. */
static int
find_bone(const FtGltfSource *self, JsonObject *humanoid, const char *name)
{
  JsonObject *entry = ft_json_get_object(ft_json_get_object(humanoid, "humanBones"), name);

  for (int i = 0; i < ft_json_count(humanoid, "humanBones") && entry == NULL; i++) {
    JsonObject *listed = ft_json_get_object_at(humanoid, "humanBones", i);

    if (g_strcmp0(ft_json_get_string(listed, "bone"), name) == 0)
      entry = listed;
  }
  return ft_gltf_find_node(self, ft_json_get_index(entry, "node", FT_NO_NODE));
}

static gboolean
is_below(const FtModel *model, int node, int ancestor)
{
  do
    node = ft_model_get_node(model, node)->parent;
  while (node > ancestor);
  return node == ancestor;
}

/* Each bone must be its own node, under the hips, and under the bone that leads to it. */
static gboolean
is_a_body(const FtModel *model, const int *nodes)
{
  for (FtBone bone = 1; bone < FT_N_BONES; bone++) {
    if (nodes[bone] == FT_NO_NODE)
      continue;
    if (nodes[FT_BONE_PELVIS] == FT_NO_NODE || !is_below(model, nodes[bone], nodes[FT_BONE_PELVIS]))
      return FALSE;
    for (FtBone other = 1; other < bone; other++) {
      if (nodes[other] == nodes[bone] ||
          (nodes[other] != FT_NO_NODE && ft_bone_get_next(other) == bone &&
           !is_below(model, nodes[bone], nodes[other])))
        return FALSE;
    }
  }
  return nodes[FT_BONE_PELVIS] != FT_NO_NODE;
}

void
ft_gltf_read_humanoid(FtGltfSource *self)
{
  JsonObject *humanoid = ft_json_get_object(ft_vrm_find_extension(self->root), "humanoid");
  FtStated *stated = &self->reading->asset->stated;
  int upper_chest = find_bone(self, humanoid, "upperChest");

  for (FtBone bone = 0; bone < FT_N_BONES; bone++) {
    g_autofree char *name = name_bone(bone, ft_json_count(humanoid, "humanBones") > 0);
    int node = bone == FT_BONE_CHEST && upper_chest != FT_NO_NODE ? upper_chest
                                                                  : find_bone(self, humanoid, name);

    stated->joints[bone] = node;
    if (node != FT_NO_NODE)
      ft_model_get_node(self->model, node)->is_joint = TRUE;
  }
  stated->states_bones = is_a_body(self->model, stated->joints);
}
