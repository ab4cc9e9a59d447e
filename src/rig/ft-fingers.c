#include "ft-fingers.h"

#include <string.h>

#define UNNAMED (-1)

/* A run of joints with no fork. In a file's order they are neighbours. */
typedef struct {
  int first, last;
  int finger;
} Chain;

static int
read_finger(const char *name)
{
  /* Other fingers have a "mid" joint, so that word comes last. */
  static const struct {
    const char *word;
    int finger;
  } words[] = {{"thumb", 0}, {"index", 1}, {"pink", 4}, {"little", 4}, {"ring", 3}, {"mid", 2}};
  const char *colon = strrchr(name, ':');
  g_autofree char *lower = g_ascii_strdown(colon != NULL ? colon : name, -1);

  for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
    if (strstr(lower, words[i].word) != NULL)
      return words[i].finger;
  }
  return UNNAMED;
}

static double
distance(const FtTransform *world, int a, int b)
{
  return ft_vec3_distance(world[a].position, world[b].position);
}

/* The runs of two or more joints that end a branch of the hand. */
static GArray *
find_chains(const FtSkeleton *skeleton, int wrist)
{
  GArray *chains = g_array_new(FALSE, FALSE, sizeof(Chain));
  g_autofree int *n_children = g_new0(int, skeleton->n_joints);
  int end = wrist + 1;

  for (; end < skeleton->n_joints && skeleton->joints[end].parent >= wrist; end++)
    n_children[skeleton->joints[end].parent]++;
  for (int last = wrist + 1; last < end; last++) {
    Chain chain = {last, last, read_finger(skeleton->joints[last].label)};

    if (n_children[last] > 0)
      continue;
    while (chain.first - 1 > wrist && n_children[chain.first - 1] == 1)
      chain.first--;
    if (chain.finger == UNNAMED)
      chain.finger = read_finger(skeleton->joints[chain.first].label);
    if (chain.first < last &&
        (chain.finger == UNNAMED || chain.finger == read_finger(skeleton->joints[last - 1].label)))
      g_array_append_val(chains, chain);
  }
  return chains;
}

/* Past any bones of the palm, which are longer than their distance from the wrist. A thumb's first
 * bone is one of those, so it loses only a helper that sits on the wrist. */
static int
find_knuckle(const Chain *chain, const FtTransform *world, int wrist)
{
  int first = chain->first;

  if (chain->finger == 0)
    return first + (chain->last - first >= FT_FINGER_BONES &&
                    distance(world, wrist, first) < 0.05 * distance(world, first, first + 1));
  while (first + 1 < chain->last &&
         distance(world, wrist, first) < distance(world, first, first + 1))
    first++;
  return first;
}

/* For five fingers that are only numbered: the thumb's knuckle is nearest the wrist, and each
 * further finger's is nearest the one before. */
static void
name_by_place(Chain chains[FT_N_FINGERS], const FtTransform *world, int wrist)
{
  int previous = wrist;

  for (int i = 0; i < FT_N_FINGERS; i++)
    chains[i].finger = UNNAMED;
  for (int finger = 0; finger < FT_N_FINGERS; finger++) {
    int nearest = 0;
    double least = INFINITY;

    for (int i = 0; i < FT_N_FINGERS; i++) {
      double gap = distance(world, previous, find_knuckle(&chains[i], world, wrist));

      if (chains[i].finger == UNNAMED && gap < least) {
        nearest = i;
        least = gap;
      }
    }
    previous = find_knuckle(&chains[nearest], world, wrist);
    chains[nearest].finger = finger;
  }
}

void
ft_fingers_find(const FtSkeleton *skeleton, const FtTransform *world, int wrist,
                int joints[FT_N_FINGERS * FT_FINGER_BONES])
{
  for (int i = 0; i < FT_N_FINGERS * FT_FINGER_BONES; i++)
    joints[i] = FT_NO_JOINT;
  if (wrist == FT_NO_JOINT)
    return;

  g_autoptr(GArray) found = find_chains(skeleton, wrist);
  Chain *chains = (Chain *)found->data;

  for (guint i = 0; i < found->len && found->len == FT_N_FINGERS; i++) {
    if (chains[i].finger == UNNAMED)
      name_by_place(chains, world, wrist);
  }
  for (guint i = 0; i < found->len; i++) {
    int first = find_knuckle(&chains[i], world, wrist);

    for (int k = 0; chains[i].finger != UNNAMED && k < FT_FINGER_BONES; k++)
      joints[chains[i].finger * FT_FINGER_BONES + k] =
          first + k <= chains[i].last ? first + k : FT_NO_JOINT;
  }
}
