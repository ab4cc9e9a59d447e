#include "ft-compare.h"
#include "ft-dataset-axes.h"
#include "ft-error.h"
#include "ft-foot-flags.h"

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

static void
add_by_role(const FtDatasetClip *clip, GArray *feet)
{
  const FtRoles *roles = ft_clip_get_info(clip->motion)->roles;

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    FtLimb leg = ft_roles_get_leg(roles, side);
    int joint = (leg.toe != FT_NO_JOINT ? leg.toe : leg.end) - clip->root;

    if (joint >= 0 && joint < clip->tree->n_joints)
      g_array_append_val(feet, clip->tree->joint_nodes[joint]);
  }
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

GArray *
ft_feet_find(const FtDatasetClip *clip, char **names, GError **error)
{
  g_autoptr(GArray) feet = g_array_new(FALSE, FALSE, sizeof(int));
  Ranking ranking = {clip->tree, ft_up_get_vector(ft_dataset_clip_get_world_up(clip))};

  for (char **name = names; name != NULL && *name != NULL; name++) {
    if (!add_named(clip->tree, *name, feet, error))
      return NULL;
  }
  if (feet->len > 0)
    return g_steal_pointer(&feet);

  add_by_name(clip->tree, feet);
  if (feet->len == 0)
    add_by_role(clip, feet);
  if (feet->len == 0) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                        _("no joint looks like a foot; name the feet with --foot-joints"));
    return NULL;
  }
  g_array_sort_with_data(feet, compare_feet, &ranking);
  return g_steal_pointer(&feet);
}
