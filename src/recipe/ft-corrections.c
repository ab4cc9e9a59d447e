#include "ft-corrections.h"

const char *const ft_correction_settings[] = {"rotate", "move", NULL};

typedef struct {
  double frame;
  FtVec3 amount;
} Key;

static void
clear_curve(gpointer curve)
{
  g_array_unref(((FtCorrectionCurve *)curve)->keys);
}

/* The index of the first key that is later than `frame`. */
static guint
find_next_key(const GArray *keys, double frame)
{
  guint low = 0;

  for (guint high = keys->len; low < high;) {
    guint middle = (low + high) / 2;

    if (g_array_index(keys, Key, middle).frame <= frame)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void
add_key(GArray *keys, Key key)
{
  guint next = find_next_key(keys, key.frame);

  if (next > 0 && g_array_index(keys, Key, next - 1).frame == key.frame)
    g_array_index(keys, Key, next - 1) = key;
  else
    g_array_insert_val(keys, next, key);
}

static void
measure_extent(FtCorrectionCurve *self)
{
  for (guint i = 0; i < self->keys->len; i++) {
    for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
      self->extent.at[axis] =
          fmax(self->extent.at[axis], fabs(g_array_index(self->keys, Key, i).amount.at[axis]));
  }
}

GArray *
ft_correction_curves_new(GVariant *list, const FtSplice *splice)
{
  g_autoptr(GHashTable) keyed = g_hash_table_new(g_str_hash, g_str_equal);
  GArray *curves = g_array_new(FALSE, FALSE, sizeof(FtCorrectionCurve));

  g_array_set_clear_func(curves, clear_curve);
  for (int i = 0; i < ft_entries_count(list); i++) {
    FtCorrection entry = ft_correction_get(list, i);
    GArray *keys = entry.is_key ? g_hash_table_lookup(keyed, entry.joint) : NULL;

    if (!ft_splice_place(splice, &entry.frames))
      continue;
    if (keys == NULL) {
      keys = g_array_new(FALSE, FALSE, sizeof(Key));
      g_array_append_vals(
          curves, &(FtCorrectionCurve){entry.joint, ft_correction_is_for_whole_clip(&entry), keys},
          1);
    }
    if (entry.is_key)
      g_hash_table_insert(keyed, (gpointer)entry.joint, keys);
    add_key(keys, (Key){entry.frames.first, entry.amount});
    add_key(keys, (Key){entry.frames.last, entry.amount});
  }
  for (guint i = 0; i < curves->len; i++)
    measure_extent(&g_array_index(curves, FtCorrectionCurve, i));
  return curves;
}

/* Level at the ends and wherever the curve turns, so that it never overshoots a key. */
static double
get_slope(const GArray *keys, guint index, FtAxis axis)
{
  const Key *key = &g_array_index(keys, Key, index);

  if (index == 0 || index + 1 == keys->len)
    return 0;

  double before = (key->amount.at[axis] - key[-1].amount.at[axis]) / (key->frame - key[-1].frame);
  double after = (key[1].amount.at[axis] - key->amount.at[axis]) / (key[1].frame - key->frame);

  return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

static FtVec3
interpolate(const GArray *keys, guint next, double frame)
{
  const Key *from = &g_array_index(keys, Key, next - 1), *to = from + 1;
  double length = to->frame - from->frame;
  double t = (frame - from->frame) / length;
  FtVec3 amount = ft_vec3_lerp(from->amount, to->amount, ft_ease(t));

  for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
    amount.at[axis] +=
        length * t * (1 - t) *
        ((1 - t) * get_slope(keys, next - 1, axis) - t * get_slope(keys, next, axis));
  return amount;
}

FtVec3
ft_correction_curve_sample(const FtCorrectionCurve *self, double frame, double fade)
{
  guint next = find_next_key(self->keys, frame);

  if (next > 0 && next < self->keys->len)
    return interpolate(self->keys, next, frame);

  const Key *end = &g_array_index(self->keys, Key, next > 0 ? next - 1 : 0);
  double outside = fabs(frame - end->frame);

  return ft_vec3_scale(end->amount, outside < 1e-6   ? 1
                                    : outside < fade ? ft_ease(1 - outside / fade)
                                                     : 0);
}

static gboolean
has_frames(const FtCorrection *entry, const FtSplice *splice, FtRun frames, gboolean is_key)
{
  FtRun placed = entry->frames;

  return entry->is_key == is_key && ft_splice_place(splice, &placed) &&
         placed.first == frames.first && placed.last == frames.last;
}

FtVec3
ft_recipe_get_correction(const FtRecipe *self, const char *setting, FtCorrection slot,
                         const FtSplice *splice, double fade)
{
  GVariant *list = ft_recipe_get(self, setting);
  GPtrArray *own = ft_entries_unpack(NULL);
  FtVec3 sum = ft_vec3(0, 0, 0);

  for (int i = 0; i < ft_entries_count(list); i++) {
    FtCorrection entry = ft_correction_get(list, i);

    if (g_str_equal(entry.joint, slot.joint) &&
        (slot.is_key ? entry.is_key : has_frames(&entry, splice, slot.frames, FALSE)))
      ft_entries_add(own, ft_correction_pack(entry));
  }

  g_autoptr(GVariant) packed = ft_entries_pack(own);
  g_autoptr(GArray) curves = ft_correction_curves_new(packed, splice);

  for (guint i = 0; i < curves->len; i++)
    sum = ft_vec3_add(sum, ft_correction_curve_sample(&g_array_index(curves, FtCorrectionCurve, i),
                                                      slot.frames.first, fade));
  return sum;
}

void
ft_recipe_set_correction(FtRecipe **recipe, const char *setting, FtCorrection correction,
                         const FtSplice *splice)
{
  GVariant *list = ft_recipe_get(*recipe, setting);
  GPtrArray *entries = ft_entries_unpack(NULL);
  gboolean is_due = correction.is_key || ft_vec3_length(correction.amount) > 0;

  /* In the old one's place, since rotations count in their order. */
  for (int i = 0; i < ft_entries_count(list); i++) {
    FtCorrection entry = ft_correction_get(list, i);
    gboolean is_old = g_str_equal(entry.joint, correction.joint) &&
                      has_frames(&entry, splice, correction.frames, correction.is_key);

    if (is_old)
      entry.amount = correction.amount;
    if (!is_old || is_due)
      ft_entries_add(entries, ft_correction_pack(entry));
    is_due &= !is_old;
  }
  correction.frames = ft_splice_address(splice, correction.frames);
  if (is_due && entries->len < FT_MAX_ENTRIES)
    ft_entries_add(entries, ft_correction_pack(correction));
  ft_recipe_set(recipe, setting, ft_entries_pack(entries));
}

void
ft_recipe_move_corrections(FtRecipe **recipe, FtRun from, gboolean are_keys, const FtRun *to,
                           const FtSplice *splice)
{
  for (const char *const *setting = ft_correction_settings; *setting != NULL; setting++) {
    GVariant *list = ft_recipe_get(*recipe, *setting);
    GPtrArray *entries = ft_entries_unpack(NULL);

    for (int i = 0; i < ft_entries_count(list); i++) {
      FtCorrection entry = ft_correction_get(list, i);
      gboolean is_moved = has_frames(&entry, splice, from, are_keys);

      if (is_moved && to != NULL)
        entry.frames = ft_splice_address(splice, *to);
      if (!is_moved || to != NULL)
        ft_entries_add(entries, ft_correction_pack(entry));
    }
    ft_recipe_set(recipe, *setting, ft_entries_pack(entries));
  }
}

static void
add_mark(GPtrArray *entries, FtContactMark mark, int first, int last)
{
  mark.frames = (FtRun){first, last};
  if (first <= last && entries->len < FT_MAX_ENTRIES)
    ft_entries_add(entries, ft_contact_mark_pack(mark));
}

void
ft_recipe_mark_contact(FtRecipe **recipe, FtContactMark mark)
{
  GVariant *list = ft_recipe_get(*recipe, "contact");
  GPtrArray *entries = ft_entries_unpack(NULL);
  FtRun frames = mark.frames;

  for (int i = 0; i < ft_entries_count(list); i++) {
    FtContactMark old = ft_contact_mark_get(list, i);

    if (old.side != mark.side) {
      add_mark(entries, old, old.frames.first, old.frames.last);
    } else {
      add_mark(entries, old, old.frames.first, MIN(old.frames.last, frames.first - 1));
      add_mark(entries, old, MAX(old.frames.first, frames.last + 1), old.frames.last);
    }
  }
  add_mark(entries, mark, frames.first, frames.last);
  ft_recipe_set(recipe, "contact", ft_entries_pack(entries));
}

void
ft_recipe_forget_frames(FtRecipe **recipe)
{
  ft_recipe_set(recipe, "trim", NULL);
  ft_recipe_set(recipe, "part", NULL);
  ft_recipe_set(recipe, "contact", NULL);
  for (const char *const *setting = ft_correction_settings; *setting != NULL; setting++) {
    GVariant *list = ft_recipe_get(*recipe, *setting);
    GPtrArray *entries = ft_entries_unpack(NULL);

    for (int i = 0; i < ft_entries_count(list); i++) {
      FtCorrection entry = ft_correction_get(list, i);

      if (ft_correction_is_for_whole_clip(&entry))
        ft_entries_add(entries, ft_correction_pack(entry));
    }
    ft_recipe_set(recipe, *setting, ft_entries_pack(entries));
  }
}
