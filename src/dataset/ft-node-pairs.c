/* pybvh's rule for left and right, which knows fewer habits than the engine's roles. */
#include "ft-node-tree.h"

#include <string.h>

/* The first three may stand anywhere in a name. */
static const char *const words[][2] = {
    {"Left", "Right"}, {"left", "right"}, {"LEFT", "RIGHT"}, {"L", "R"}, {"l", "r"},
};

enum { WORD_CAPITALS = 2, N_WHOLE_WORDS = 3 };

/* Turns a name into its partner's, and returns the side that it was on; else FT_CENTRE. */
typedef FtSide Swap(GString *name);

static FtSide
swap_ending(GString *name)
{
  gsize start = name->len;

  while (start > 0 && name->str[start - 1] != '.' && name->str[start - 1] != '_')
    start--;
  for (size_t i = 0; start > 0 && i < G_N_ELEMENTS(words); i++) {
    for (FtSide side = FT_LEFT; i != WORD_CAPITALS && side <= FT_RIGHT; side++) {
      if (g_str_equal(name->str + start, words[i][side])) {
        g_string_append(g_string_truncate(name, start), words[i][!side]);
        return side;
      }
    }
  }
  return FT_CENTRE;
}

static FtSide
swap_words(GString *name)
{
  g_autofree char *lower = g_ascii_strdown(name->str, -1);
  FtSide side = strstr(lower, "left") != NULL ? FT_LEFT : FT_RIGHT;
  guint n_swapped = 0;

  for (int i = 0; i < N_WHOLE_WORDS; i++)
    n_swapped += g_string_replace(name, words[i][side], words[i][!side], 0);
  return n_swapped > 0 ? side : FT_CENTRE;
}

static FtSide
swap_initial(GString *name)
{
  char initial = name->str[0];

  if ((initial != 'L' && initial != 'R') || !g_ascii_isupper(name->str[1]))
    return FT_CENTRE;
  name->str[0] = initial == 'L' ? 'R' : 'L';
  return initial == 'L' ? FT_LEFT : FT_RIGHT;
}

/* Sets aside a namespace, as in "mixamorig:", and a copy's number, as in ".001". */
static char *
swap_name(const char *name, Swap *swap, FtSide *side)
{
  const char *colon = strrchr(name, ':');
  const char *start = colon != NULL ? colon + 1 : name;
  const char *end = strrchr(start, '.');

  if (end == NULL || end[1] == '\0' || end[1 + strspn(end + 1, "0123456789")] != '\0')
    end = start + strlen(start);

  g_autoptr(GString) middle = g_string_new_len(start, end - start);

  *side = swap(middle);
  return g_strdup_printf("%.*s%s%s", (int)(start - name), name, middle->str, end);
}

GArray *
ft_node_tree_find_pairs(const FtNodeTree *self)
{
  static Swap *const swaps[] = {swap_ending, swap_words, swap_initial};
  g_autoptr(GHashTable) unpaired = g_hash_table_new(g_str_hash, g_str_equal);
  GArray *pairs = g_array_new(FALSE, FALSE, sizeof(FtPair));

  for (int j = self->n_joints - 1; j >= 0; j--)
    g_hash_table_insert(unpaired, ft_node_tree_get_joint(self, j)->name,
                        &self->nodes[self->joint_nodes[j]]);

  for (int j = 0; j < self->n_joints; j++) {
    const char *name = ft_node_tree_get_joint(self, j)->name;

    for (size_t i = 0; i < G_N_ELEMENTS(swaps) && g_hash_table_contains(unpaired, name); i++) {
      FtSide side = FT_CENTRE;
      g_autofree char *wanted = swap_name(name, swaps[i], &side);
      const FtTreeNode *partner = g_hash_table_lookup(unpaired, wanted);

      if (side == FT_CENTRE || partner == NULL)
        continue;

      FtPair pair = side == FT_LEFT ? (FtPair){j, partner->joint} : (FtPair){partner->joint, j};

      g_array_append_val(pairs, pair);
      g_hash_table_remove(unpaired, name);
      g_hash_table_remove(unpaired, wanted);
    }
  }
  return pairs;
}
