#include "ft-node-tree.h"

#include <glib/gi18n.h>

/* The axes that a joint lacks come last, where their zero angles change nothing. */
static int
find_order(const FtEulerOrder *order)
{
  for (int index = 0;; index++) {
    int n_same = 0;

    while (n_same < order->n_axes && ft_order_names[index][n_same] == "XYZ"[order->axes[n_same]])
      n_same++;
    if (n_same == order->n_axes)
      return index;
  }
}

static void
add_tip(FtNodeTree *self, int joint, FtVec3 offset)
{
  char *name = g_strconcat("EndSite", ft_node_tree_get_joint(self, joint)->name, NULL);

  self->nodes[self->n_nodes++] = (FtTreeNode){name, self->joint_nodes[joint], joint, TRUE, offset};
}

static void
add_joint(FtNodeTree *self, const FtJoint *joint, int root, FtVec3 offset)
{
  int index = self->n_joints++;
  int parent = index > 0 ? self->joint_nodes[joint->parent - root] : FT_NO_NODE;

  self->orders[index] = find_order(&joint->order);
  self->joint_nodes[index] = self->n_nodes;
  self->nodes[self->n_nodes++] = (FtTreeNode){g_strdup(joint->label), parent, index, FALSE, offset};
}

FtNodeTree *
ft_node_tree_new(const FtSkeleton *skeleton, int root, const FtVec3 *offsets)
{
  FtNodeTree *self = g_new0(FtNodeTree, 1);
  int tip = 0;

  self->nodes = g_new0(FtTreeNode, skeleton->n_joints + skeleton->n_tips);
  self->joint_nodes = g_new0(int, skeleton->n_joints);
  self->orders = g_new0(int, skeleton->n_joints);
  for (int j = root; j < skeleton->n_joints; j++) {
    if (j > root && skeleton->joints[j].parent == FT_NO_JOINT)
      break;
    add_joint(self, &skeleton->joints[j], root, offsets[j]);
    for (; tip < skeleton->n_tips && skeleton->tips[tip].next_joint <= j + 1; tip++) {
      if (skeleton->tips[tip].joint >= root)
        add_tip(self, skeleton->tips[tip].joint - root, skeleton->tips[tip].offset);
    }
  }
  self->pairs = ft_node_tree_find_pairs(self);
  ft_node_tree_update_rest(self);
  return self;
}

void
ft_node_tree_free(FtNodeTree *self)
{
  for (int n = 0; n < self->n_nodes; n++)
    g_free(self->nodes[n].name);
  g_free(self->nodes);
  g_free(self->joint_nodes);
  g_free(self->orders);
  g_array_unref(self->pairs);
  g_free(self);
}

guint
ft_node_tree_hash(const FtNodeTree *self)
{
  guint hash = 0;

  for (int n = 0; n < self->n_nodes; n++)
    hash = 31 * hash + (g_str_hash(self->nodes[n].name) ^ (guint)self->nodes[n].parent);
  return hash;
}

void
ft_node_tree_update_rest(FtNodeTree *self)
{
  for (FtTreeNode *node = self->nodes + 1; node < self->nodes + self->n_nodes; node++)
    node->rest = ft_vec3_add(self->nodes[node->parent].rest, node->offset);
}

char *
ft_node_tree_compare_nodes(const FtNodeTree *self, const FtNodeTree *other)
{
  if (self->n_joints != other->n_joints)
    return g_strdup_printf(
        ngettext("it has %d joint, not %d", "it has %d joints, not %d", self->n_joints),
        self->n_joints, other->n_joints);

  for (int n = 0; n < MIN(self->n_nodes, other->n_nodes); n++) {
    const FtTreeNode *own = &self->nodes[n], *wanted = &other->nodes[n];

    if (!g_str_equal(own->name, wanted->name) || own->is_tip != wanted->is_tip)
      return g_strdup_printf(_("it has “%s” in place of “%s”"), own->name, wanted->name);
    if (own->parent != wanted->parent)
      return g_strdup_printf(_("“%s” hangs from “%s”, not “%s”"), own->name,
                             self->nodes[own->parent].name, other->nodes[wanted->parent].name);
  }
  return self->n_nodes != other->n_nodes ? g_strdup(_("it has another number of End Sites")) : NULL;
}

char *
ft_node_tree_compare_orders(const FtNodeTree *self, const FtNodeTree *other)
{
  for (int j = 0; j < self->n_joints; j++) {
    if (self->orders[j] != other->orders[j])
      return g_strdup_printf(_("“%s” turns in the order %s, not %s; harmonising gives them one"),
                             ft_node_tree_get_joint(self, j)->name, ft_order_names[self->orders[j]],
                             ft_order_names[other->orders[j]]);
  }
  return NULL;
}
