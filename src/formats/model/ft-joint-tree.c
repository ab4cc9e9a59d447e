#include "ft-joint-tree.h"

#include "ft-joint-name.h"
#include "ft-names.h"

/* A node that is a joint. */
typedef struct {
  int node;
  int parent; /* Among these, or FT_NO_JOINT. */
  FtJointName name;
  int n_carried; /* Itself included. */
} Member;

static GArray *
list_members(const FtModel *model)
{
  GArray *members = g_array_new(FALSE, FALSE, sizeof(Member));
  g_autofree int *by_node = g_new(int, model->nodes->len);

  for (int i = 0; i < (int)model->nodes->len; i++) {
    const FtNode *node = ft_model_get_node(model, i);

    by_node[i] = node->is_joint ? (int)members->len : FT_NO_JOINT;
    if (node->is_joint)
      g_array_append_vals(
          members,
          &(Member){i, node->parent != FT_NO_NODE ? by_node[node->parent] : FT_NO_JOINT,
                    ft_joint_name_read(node->name), 1},
          1);
  }
  return members;
}

static gboolean
is_under(const Member *members, int member, int ancestor)
{
  while (member != FT_NO_JOINT && member != ancestor)
    member = members[member].parent;
  return member == ancestor;
}

static int
find_named(const Member *members, int n, FtMeaning meaning, FtSide side, int under)
{
  for (int i = 0; i < n; i++) {
    if (members[i].name.meaning == meaning && members[i].name.side == side &&
        is_under(members, i, under))
      return i;
  }
  return FT_NO_JOINT;
}

/* A rig that was made for inverse kinematics may hang its feet on the root. They follow the legs
 * all the same, and must go on doing so through any edit. */
static void
attach_feet(Member *members, int n)
{
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    int knee = find_named(members, n, FT_MEANS_KNEE, side, FT_NO_JOINT);
    int foot = find_named(members, n, FT_MEANS_ANKLE, side, FT_NO_JOINT);

    if (knee != FT_NO_JOINT && foot != FT_NO_JOINT && !is_under(members, knee, foot) &&
        find_named(members, n, FT_MEANS_ANKLE, side, knee) == FT_NO_JOINT)
      members[foot].parent = knee;
  }
}

static void
add_branch(FtJointTree *self, const FtModel *model, const GArray *members, int member, int parent)
{
  int joint = self->n_joints++, node = g_array_index(members, Member, member).node;
  g_autofree char *name = ft_name_make_printable(ft_model_get_node(model, node)->name);

  self->nodes[joint] = node;
  self->parents[joint] = parent;
  self->joints[node] = joint;
  g_strstrip(g_strdelimit(name, "{}", '_'));
  self->names[joint] = *name != '\0' ? g_steal_pointer(&name) : g_strdup_printf("Node%d", node);
  for (int i = 0; i < (int)members->len; i++) {
    if (g_array_index(members, Member, i).parent == member)
      add_branch(self, model, members, i, joint);
  }
}

/* The root with the most joints, which is the figure's and comes first. */
static int
find_main_root(Member *members, int n)
{
  int best = FT_NO_JOINT;

  for (int i = 0; i < n; i++) {
    int root = i;

    while (members[root].parent != FT_NO_JOINT)
      root = members[root].parent;
    members[root].n_carried++;
    if (best == FT_NO_JOINT || members[root].n_carried > members[best].n_carried)
      best = root;
  }
  return best;
}

FtJointTree
ft_joint_tree_find(const FtModel *model)
{
  g_autoptr(GArray) list = list_members(model);
  Member *members = (Member *)list->data;
  int n = (int)list->len;
  FtJointTree self = {0, g_new0(int, n), g_new0(int, n), g_new0(char *, n + 1),
                      g_new0(int, model->nodes->len)};

  attach_feet(members, n);

  int first = find_main_root(members, n);

  add_branch(&self, model, list, first, FT_NO_JOINT);
  for (int i = 0; i < n; i++) {
    if (members[i].parent == FT_NO_JOINT && i != first)
      add_branch(&self, model, list, i, FT_NO_JOINT);
  }
  for (int i = 0; i < (int)model->nodes->len; i++) {
    const FtNode *node = ft_model_get_node(model, i);

    if (!node->is_joint)
      self.joints[i] = node->parent != FT_NO_NODE ? self.joints[node->parent] : FT_NO_JOINT;
  }
  ft_names_make_unique(self.names);
  return self;
}

void
ft_joint_tree_clear(FtJointTree *self)
{
  g_free(self->nodes);
  g_free(self->parents);
  g_strfreev(self->names);
  g_free(self->joints);
}
