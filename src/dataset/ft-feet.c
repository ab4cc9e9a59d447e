#include "ft-feet.h"

#include "ft-compare.h"
#include "ft-dataset-axes.h"
#include "ft-error.h"
#include "ft-symmetry.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
  const FtNodeTree *tree;
  FtVec3 up;
} Ranking;

static gboolean
mentions(const FtTreeNode *node, const char *word)
{
  g_autofree char *lower = g_ascii_strdown(node->name, -1);

  return strstr(lower, word) != NULL;
}

static gboolean
is_named_as_foot(const FtTreeNode *node)
{
  return !node->is_tip && (mentions(node, "foot") || mentions(node, "toe"));
}

/* Of the joints named as feet, the outermost that still have something beyond them. */
static void
add_by_name(const FtNodeTree *tree, GArray *feet)
{
  g_autofree gboolean *is_kept = g_new0(gboolean, tree->n_nodes);
  g_autofree gboolean *is_above = g_new0(gboolean, tree->n_nodes);
  gboolean has_any = FALSE;

  for (const FtTreeNode *node = tree->nodes + 1; node < tree->nodes + tree->n_nodes; node++) {
    if ((node->is_tip || mentions(node, "toe")) && is_named_as_foot(&tree->nodes[node->parent]))
      has_any = is_kept[node->parent] = TRUE;
  }
  for (int n = tree->n_nodes - 1; n >= 0; n--) {
    gboolean is_foot = has_any ? is_kept[n] : is_named_as_foot(&tree->nodes[n]);

    if (is_foot && !is_above[n])
      g_array_append_val(feet, n);
    if (n > 0 && (is_foot || is_above[n]))
      is_above[tree->nodes[n].parent] = TRUE;
  }
}

static gboolean
is_within(const FtDatasetClip *clip, int node, int joint)
{
  return joint != FT_NO_JOINT &&
         ft_skeleton_is_within(ft_clip_get_info(clip->motion)->skeleton,
                               clip->root + clip->tree->nodes[node].joint, joint);
}

FtSide
ft_dataset_clip_get_foot_side(const FtDatasetClip *self, int node)
{
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    if (is_within(self, node, ft_roles_get_leg(ft_clip_get_info(self->motion)->roles, side).end))
      return side;
  }
  return FT_CENTRE;
}

/* Names also give helpers, which follow no foot, and the tip of the toes, which may point through
 * the floor or never reach it. What bears the weight is the ball of the foot. */
static void
add_for_leg(const FtDatasetClip *clip, FtSide side, const GArray *named, GArray *feet)
{
  FtLimb leg = ft_roles_get_leg(ft_clip_get_info(clip->motion)->roles, side);
  int ball = ft_limb_get_last(leg) - clip->root;
  guint start = feet->len;

  for (guint i = 0; i < named->len; i++) {
    if (ft_dataset_clip_get_foot_side(clip, g_array_index(named, int, i)) == side)
      g_array_append_val(feet, g_array_index(named, int, i));
  }
  if (feet->len == start + 1 && is_within(clip, g_array_index(feet, int, start), leg.toe))
    g_array_set_size(feet, start);
  if (feet->len == start && ball >= 0 && ball < clip->tree->n_joints)
    g_array_append_val(feet, clip->tree->joint_nodes[ball]);
}

/* An animal may have more feet than the two legs that are known. */
static void
add_likely(const FtDatasetClip *clip, GArray *feet)
{
  g_autoptr(GArray) named = g_array_new(FALSE, FALSE, sizeof(int));

  add_by_name(clip->tree, named);
  if (named->len > 0 && !ft_clip_get_info(clip->motion)->roles->is_human) {
    g_array_append_vals(feet, named->data, named->len);
    return;
  }
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++)
    add_for_leg(clip, side, named, feet);
}

static int
compare_feet(gconstpointer a, gconstpointer b, gpointer data)
{
  const Ranking *ranking = data;
  const FtTreeNode *first = &ranking->tree->nodes[*(const int *)a];
  const FtTreeNode *second = &ranking->tree->nodes[*(const int *)b];
  double above = ft_vec3_dot(ft_vec3_sub(first->rest, second->rest), ranking->up);

  return above != 0 ? ft_compare(above, 0) : strcmp(first->name, second->name);
}

static gboolean
add_named(const FtNodeTree *tree, const char *name, GArray *feet, GError **error)
{
  for (int n = 0; n < tree->n_nodes; n++) {
    if (g_str_equal(tree->nodes[n].name, name)) {
      g_array_append_val(feet, n);
      return TRUE;
    }
  }
  g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("there is no joint called “%s”"), name);
  return FALSE;
}

static GArray *
pair_up(const FtDatasetClip *clip, const GArray *nodes)
{
  g_autofree FtSymmetry *symmetry = ft_symmetry_new(clip->motion, FALSE);
  GArray *feet = g_array_new(FALSE, FALSE, sizeof(FtDatasetFoot));

  for (guint i = 0; i < nodes->len; i++) {
    FtDatasetFoot foot = {g_array_index(nodes, int, i), FT_NO_NODE};
    const FtTreeNode *own = &clip->tree->nodes[foot.node];

    for (guint k = 0; k < nodes->len; k++) {
      const FtTreeNode *other = &clip->tree->nodes[g_array_index(nodes, int, k)];

      if (other->is_tip == own->is_tip &&
          clip->root + other->joint == symmetry->images[clip->root + own->joint].twin)
        foot.twin = (int)k;
    }
    g_array_append_val(feet, foot);
  }
  return feet;
}

GArray *
ft_feet_find(const FtDatasetClip *clip, char **names, GError **error)
{
  g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(int));
  Ranking ranking = {clip->tree, ft_up_get_vector(ft_dataset_clip_get_world_up(clip))};

  for (char **name = names; name != NULL && *name != NULL; name++) {
    if (!add_named(clip->tree, *name, nodes, error))
      return NULL;
  }
  if (nodes->len > 0)
    return pair_up(clip, nodes);

  add_likely(clip, nodes);
  if (nodes->len == 0) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                        _("no joint looks like a foot; name the feet with --foot-joints"));
    return NULL;
  }
  g_array_sort_with_data(nodes, compare_feet, &ranking);
  return pair_up(clip, nodes);
}

gboolean
ft_feet_have_twins(const GArray *feet)
{
  for (guint i = 0; i < feet->len; i++) {
    if (g_array_index(feet, FtDatasetFoot, i).twin == FT_NO_NODE)
      return FALSE;
  }
  return TRUE;
}
