#include "ft-joint-name.h"

#include <string.h>

typedef struct {
  FtMeaning meaning;
  const char *words;
} Row;

/* The first row with a word in the name wins, so "HandIndex" is a finger and "UpLeg" a thigh. */
static const Row vocabulary[] = {
    {FT_MEANS_PROP, "prop weapon sword camera ik pole target"},
    {FT_MEANS_TAIL, "tail"},
    {FT_MEANS_APPENDAGE, "wing wings hind hair ponytail skirt cape groin breast"},
    {FT_MEANS_FACE, "face eye eyes eyebrow eyelid jaw tongue ear nose mouth lip skull"},
    {FT_MEANS_TOE, "toe toes toebase ball"},
    {FT_MEANS_FINGER, "finger fingers thumb index ring pinky little"},
    {FT_MEANS_ANKLE, "ankle foot"},
    {FT_MEANS_THIGH, "thigh femur upleg upperleg"},
    {FT_MEANS_KNEE, "knee shin calf tibia lowleg lowerleg loleg leg"},
    {FT_MEANS_WRIST, "wrist hand palm"},
    {FT_MEANS_ELBOW, "elbow forearm radius lowarm lowerarm loarm"},
    {FT_MEANS_UPPER_ARM, "humerus uparm upperarm arm shldr"},
    {FT_MEANS_COLLAR, "collar clavicle"},
    {FT_MEANS_SHOULDER, "shoulder"},
    {FT_MEANS_HEAD, "head"},
    {FT_MEANS_NECK, "neck lowerneck upperneck"},
    {FT_MEANS_HIP, "hip hips pelvis hipjoint"},
};

gsize
ft_joint_name_get_length(const char *name)
{
  const char *tag = g_strrstr(name, "__");

  return tag != NULL && tag != name && strlen(tag) == strlen("__zUA") ? (gsize)(tag - name)
                                                                      : strlen(name);
}

/* "mixamorig:LeftUpLeg2" gives left, up, leg. */
static GStrv
split_words(const char *name)
{
  g_autoptr(GString) spaced = g_string_new(NULL);
  const char *colon = strrchr(name, ':');
  const char *end = name + ft_joint_name_get_length(name);

  for (const char *c = colon != NULL ? colon + 1 : name; c < end; c++) {
    gboolean follows_letter = spaced->len > 0 && spaced->str[spaced->len - 1] != ' ';
    gboolean starts_word = follows_letter && g_ascii_isupper(c[0]) &&
                           (g_ascii_islower(c[-1]) || g_ascii_islower(c[1]));

    if (follows_letter && (starts_word || !g_ascii_isalpha(*c)))
      g_string_append_c(spaced, ' ');
    if (g_ascii_isalpha(*c))
      g_string_append_c(spaced, g_ascii_tolower(*c));
  }
  return g_strsplit(spaced->str, " ", -1);
}

static gpointer
index_vocabulary(gpointer unused)
{
  GHashTable *rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (size_t row = G_N_ELEMENTS(vocabulary); row-- > 0;) {
    g_autofree char **words = g_strsplit(vocabulary[row].words, " ", -1);

    for (char **word = words; *word != NULL; word++)
      g_hash_table_insert(rows, *word, (gpointer)&vocabulary[row]);
  }
  return rows;
}

/* G_N_ELEMENTS(vocabulary) for a word that means nothing. */
static size_t
find_row(const char *word)
{
  static GOnce once = G_ONCE_INIT;
  const Row *row = g_hash_table_lookup(g_once(&once, index_vocabulary, NULL), word);

  return row != NULL ? (size_t)(row - vocabulary) : G_N_ELEMENTS(vocabulary);
}

/* Takes a side off a word: "left" and "l" alone, or run together as in "lfemur". */
static const char *
strip_side(const char *word, FtSide *side)
{
  static const char *const marks[] = {"left", "right", "l", "r"};

  /* An animal's rear leg is not its right ear. */
  if (g_str_equal(word, "rear"))
    return word;
  for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
    if (!g_str_has_prefix(word, marks[i]))
      continue;

    const char *rest = word + strlen(marks[i]);

    if (*rest == '\0' || find_row(rest) < G_N_ELEMENTS(vocabulary)) {
      *side = i % 2 == 0 ? FT_LEFT : FT_RIGHT;
      return rest;
    }
  }
  return word;
}

FtJointName
ft_joint_name_read(const char *name)
{
  g_auto(GStrv) words = split_words(name);
  FtJointName read = {FT_MEANS_NOTHING, FT_CENTRE};
  size_t best = G_N_ELEMENTS(vocabulary);
  const char *previous = "";

  for (int i = 0; words[i] != NULL; i++) {
    FtSide side = FT_CENTRE;
    const char *word = strip_side(words[i], &side);
    g_autofree char *pair = g_strconcat(previous, word, NULL);
    size_t word_row = find_row(word);
    size_t pair_row = find_row(pair);

    /* A later lone letter may mean something else, as in "R_Foot_L". */
    if (side != FT_CENTRE && (read.side == FT_CENTRE || strlen(words[i]) > 1))
      read.side = side;
    best = MIN(best, MIN(word_row, pair_row));
    previous = word;
  }
  if (best < G_N_ELEMENTS(vocabulary))
    read.meaning = vocabulary[best].meaning;
  return read;
}
