#include "ft-skeleton-info.h"

#include "ft-dataset-axes.h"
#include "ft-feet.h"
#include "ft-json.h"

static void
add_couple(JsonArray *list, int first, int second)
{
  JsonArray *couple = json_array_new();

  json_array_add_int_element(couple, first);
  json_array_add_int_element(couple, second);
  json_array_add_array_element(list, couple);
}

static void
add_joints(JsonObject *info, JsonObject *topology, const FtNodeTree *tree)
{
  JsonArray *names = ft_json_ensure_array(info, "joint_names");
  JsonArray *edges = ft_json_ensure_array(info, "edges");
  JsonArray *orders = ft_json_ensure_array(info, "euler_orders");

  json_object_set_int_member(info, "num_joints", tree->n_joints);
  for (int j = 0; j < tree->n_joints; j++) {
    const FtTreeNode *node = ft_node_tree_get_joint(tree, j);

    json_array_add_string_element(names, node->name);
    json_array_add_string_element(orders, ft_order_names[tree->orders[j]]);
    if (j > 0)
      add_couple(edges, j, tree->nodes[node->parent].joint);
  }
  json_object_set_array_member(topology, "euler_orders", json_array_ref(orders));
}

static void
add_nodes(JsonObject *info, JsonObject *topology, const FtNodeTree *tree)
{
  JsonArray *names = ft_json_ensure_array(info, "node_names");
  JsonArray *edges = ft_json_ensure_array(info, "node_edges");
  JsonArray *tips = ft_json_ensure_array(info, "end_site_indices");

  json_object_set_int_member(info, "num_nodes", tree->n_nodes);
  for (int n = 0; n < tree->n_nodes; n++) {
    const FtTreeNode *node = &tree->nodes[n];
    JsonArray *offset = json_array_new();

    json_array_add_string_element(names, node->name);
    if (n > 0)
      add_couple(edges, n, node->parent);
    if (node->is_tip)
      json_array_add_int_element(tips, n);
    for (int axis = 0; axis < 3; axis++)
      json_array_add_double_element(offset, node->offset.at[axis]);
    json_array_add_array_element(ft_json_ensure_array(topology, "offsets"), offset);
    ft_json_append_int(topology, "parent_idx", node->parent);
    ft_json_append_int(topology, "joint_idx", node->is_tip ? -1 : node->joint);
  }
}

static GArray *
find_tips(const FtNodeTree *tree, int joint)
{
  GArray *tips = g_array_new(FALSE, FALSE, sizeof(int));

  for (int n = tree->joint_nodes[joint]; n < tree->n_nodes; n++) {
    if (tree->nodes[n].is_tip && tree->nodes[n].joint == joint)
      g_array_append_val(tips, n);
  }
  return tips;
}

static void
add_pairs(JsonObject *info, const FtNodeTree *tree)
{
  JsonArray *joints = ft_json_ensure_array(info, "lr_pairs");
  JsonArray *nodes = ft_json_ensure_array(info, "node_lr_pairs");
  JsonArray *mismatched = ft_json_ensure_array(info, "mismatched_end_site_pairs");
  JsonObject *mapping = ft_json_add_object(info, "lr_mapping");

  for (guint i = 0; i < tree->pairs->len; i++) {
    FtPair pair = g_array_index(tree->pairs, FtPair, i);
    const char *left = ft_node_tree_get_joint(tree, pair.left)->name;
    const char *right = ft_node_tree_get_joint(tree, pair.right)->name;

    add_couple(joints, pair.left, pair.right);
    add_couple(nodes, tree->joint_nodes[pair.left], tree->joint_nodes[pair.right]);
    json_object_set_string_member(mapping, left, right);
    json_object_set_string_member(mapping, right, left);
  }
  for (guint i = 0; i < tree->pairs->len; i++) {
    FtPair pair = g_array_index(tree->pairs, FtPair, i);
    g_autoptr(GArray) left = find_tips(tree, pair.left);
    g_autoptr(GArray) right = find_tips(tree, pair.right);

    if (left->len != right->len)
      add_couple(mismatched, tree->joint_nodes[pair.left], tree->joint_nodes[pair.right]);
    for (guint t = 0; left->len == right->len && t < left->len; t++)
      add_couple(nodes, g_array_index(left, int, t), g_array_index(right, int, t));
  }
  if (tree->pairs->len == 0)
    json_object_set_null_member(info, "lr_mapping");
}

static void
set_direction(JsonObject *info, const char *key, FtDirection direction)
{
  if (direction == FT_NO_DIRECTION)
    json_object_set_null_member(info, key);
  else
    json_object_set_string_member(info, key, ft_direction_names[direction]);
}

char *
ft_skeleton_info_print(const FtDatasetClip *clip, const FtDatasetOptions *options,
                       const GArray *feet)
{
  g_autoptr(JsonObject) info = json_object_new();
  JsonObject *topology = ft_json_add_object(info, "fk_topology");

  add_joints(info, topology, clip->tree);
  add_nodes(info, topology, clip->tree);
  add_pairs(info, clip->tree);
  set_direction(info, "world_up", ft_dataset_clip_get_world_up(clip));
  set_direction(info, "rest_forward", ft_dataset_clip_get_rest_forward(clip));
  set_direction(info, "rest_up", ft_dataset_clip_get_rest_up(clip));
  for (guint i = 0; feet != NULL && i < feet->len; i++)
    json_array_add_string_element(ft_json_ensure_array(info, "foot_joints"),
                                  clip->tree->nodes[ft_feet_get_node(feet, i)].name);
  if (options->has_positions)
    json_object_set_string_member(info, "position_space",
                                  ft_position_space_names[options->position_space]);
  return ft_json_to_text(info);
}
