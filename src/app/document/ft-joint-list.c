#include "ft-joint-list.h"

#include "ft-sl-left-out.h"

typedef struct {
  const FtSlAnimation *table;
  const FtRecipe *recipe;
  GHashTable *wishes;
  GArray *lines;
} Listing;

static void
clear_line(gpointer line)
{
  g_free(((FtJointLine *)line)->name);
}

static void
add_line(Listing *self, const char *name, const char *label, FtSlCurve curve)
{
  static const char *const endings[] = {".rotation", ".position", ""};
  const FtSlTrack *track = ft_sl_animation_find_track(self->table, name);
  FtJointWish wish = ft_joint_wishes_get(self->wishes, self->recipe, name);
  gboolean is_whole = curve == FT_SL_N_CURVES;
  FtJointLine line = {g_strconcat(name, endings[curve], NULL),
                      label,
                      curve,
                      wish.states[is_whole ? FT_SL_ROTATIONS : curve],
                      is_whole ? track != NULL : ft_sl_track_has(track, curve),
                      track != NULL ? ft_sl_track_get_priority(track, self->table)
                                    : self->table->priority};

  g_array_append_val(self->lines, line);
}

static gboolean
is_listed(const Listing *self, const char *name)
{
  for (guint i = 0; i < self->lines->len; i++) {
    if (g_str_equal(g_array_index(self->lines, FtJointLine, i).name, name))
      return TRUE;
  }
  return FALSE;
}

static void
add_joint(Listing *self, const char *spelling, const char *label)
{
  int known = ft_sl_find_joint(spelling);
  const char *name = known != FT_NO_JOINT ? ft_sl_joint_get_name(known) : spelling;

  if (known != FT_SL_PELVIS && !is_listed(self, name) && strpbrk(name, "=;") == NULL &&
      (known != FT_NO_JOINT || ft_sl_animation_find_track(self->table, name) != NULL))
    add_line(self, name, label, FT_SL_N_CURVES);
}

GArray *
ft_result_list_joints(const FtResult *self)
{
  const FtSkeleton *skeleton = ft_clip_get_info(self->clip)->skeleton;
  g_autoptr(GHashTable) wishes =
      ft_joint_wishes_new(self->recipe, self->clip, self->source, &self->kinship, NULL);
  Listing listing = {ft_sl_table_of(self->clip), self->recipe, wishes,
                     g_array_new(FALSE, FALSE, sizeof(FtJointLine))};

  g_array_set_clear_func(listing.lines, clear_line);
  if (listing.table == NULL || wishes == NULL)
    return listing.lines;
  add_line(&listing, "mPelvis", NULL, FT_SL_POSITIONS);
  add_line(&listing, "mPelvis", NULL, FT_SL_ROTATIONS);
  for (int j = 0; j < skeleton->n_joints; j++)
    add_joint(&listing, skeleton->joints[j].name, skeleton->joints[j].label);
  for (guint i = 0; i < listing.table->tracks->len; i++) {
    int joint = ft_sl_animation_get_track(listing.table, i)->joint;

    if (joint != FT_NO_JOINT)
      add_joint(&listing, ft_sl_joint_get_name(joint), ft_sl_joint_get_name(joint));
  }
  return listing.lines;
}

/* `name` may be NULL, for any. */
static GPtrArray *
list_others(const FtRecipe *recipe, const char *name, gboolean is_priority)
{
  GVariant *list = ft_recipe_get(recipe, "joint");
  GPtrArray *entries = ft_entries_unpack(NULL);

  for (int i = 0; i < ft_entries_count(list); i++) {
    FtJointChoice entry = ft_joint_choice_get(list, i);

    if ((entry.choice >= 0) != is_priority || (name != NULL && !g_str_equal(entry.name, name)))
      ft_entries_add(entries, ft_joint_choice_pack(entry));
  }
  return entries;
}

void
ft_recipe_choose_joint(FtRecipe **recipe, const char *name, int choice)
{
  /* Both curves of a joint have one priority. */
  const char *whole = choice >= 0 && g_str_has_prefix(name, "mPelvis.") ? "mPelvis" : name;
  GPtrArray *entries = list_others(*recipe, whole, choice >= 0);

  ft_entries_add(entries, ft_joint_choice_pack((FtJointChoice){whole, choice}));
  ft_recipe_set(recipe, "joint", ft_entries_pack(entries));
}

void
ft_recipe_forget_joints(FtRecipe **recipe, gboolean priorities)
{
  ft_recipe_set(recipe, "joint", ft_entries_pack(list_others(*recipe, NULL, priorities)));
}

void
ft_recipe_keep_priorities(FtRecipe **recipe, const FtResult *result)
{
  g_autoptr(GArray) lines = ft_result_list_joints(result);

  for (guint i = 0; i < lines->len; i++) {
    const FtJointLine *line = &g_array_index(lines, FtJointLine, i);

    if (line->is_keyed && line->priority != ft_sl_table_of(result->clip)->priority)
      ft_recipe_choose_joint(recipe, line->name, CLAMP(line->priority, 0, FT_SL_MAX_PRIORITY));
  }
}
