#include "ft-splice.h"

const char *const ft_addressed_settings[] = {"rotate", "move", "contact", NULL};

static int
count_clips(const FtSplice *self)
{
  return self != NULL ? self->n_clips : 0;
}

/* A clip's frames on the timeline. */
static FtRun
get_span(const FtSplice *self, int clip)
{
  return (FtRun){clip > 0 ? self->clips[clip - 1].start : 0,
                 clip < count_clips(self) ? self->clips[clip].start - 1 : FT_LAST_FRAME};
}

static int
place(const FtSplice *self, int address)
{
  int clip = ft_address_get_clip(address);

  return clip > 0 ? ft_address_get_frame(address) - self->clips[clip - 1].own +
                        self->clips[clip - 1].start
                  : address;
}

gboolean
ft_splice_place(const FtSplice *self, FtRun *frames)
{
  int from = ft_address_get_clip(frames->first), to = ft_address_get_clip(frames->last);

  if (from > count_clips(self))
    return FALSE;
  frames->first =
      CLAMP(place(self, frames->first), get_span(self, from).first, get_span(self, from).last + 1);
  frames->last =
      frames->last == FT_LAST_FRAME || to > count_clips(self)
          ? FT_LAST_FRAME
          : CLAMP(place(self, frames->last), get_span(self, to).first - 1, get_span(self, to).last);
  return frames->first <= frames->last;
}

static int
find_address(const FtSplice *self, int frame)
{
  int clip = count_clips(self);

  while (clip > 0 && frame < self->clips[clip - 1].start)
    clip--;
  return clip == 0 || frame == FT_LAST_FRAME
             ? frame
             : ft_address(clip, frame - self->clips[clip - 1].start + self->clips[clip - 1].own);
}

FtRun
ft_splice_address(const FtSplice *self, FtRun frames)
{
  return (FtRun){find_address(self, frames.first), find_address(self, frames.last)};
}

static gboolean
is_of_contacts(const char *setting)
{
  return ft_setting_find(setting)->type == FT_SETTING_CONTACTS;
}

static FtRun
get_frames(const char *setting, GVariant *list, int index)
{
  return is_of_contacts(setting) ? ft_contact_mark_get(list, index).frames
                                 : ft_correction_get(list, index).frames;
}

static GVariant *
pack_moved(const char *setting, GVariant *list, int index, FtRun frames)
{
  if (is_of_contacts(setting)) {
    FtContactMark mark = ft_contact_mark_get(list, index);

    mark.frames = frames;
    return ft_contact_mark_pack(mark);
  }

  FtCorrection correction = ft_correction_get(list, index);

  correction.frames = frames;
  return ft_correction_pack(correction);
}

GVariant *
ft_recipe_select_joined(const FtRecipe *self, const char *setting, gboolean are_joined)
{
  GVariant *list = ft_recipe_get(self, setting);
  GPtrArray *entries = ft_entries_unpack(NULL);

  for (int i = 0; i < ft_entries_count(list); i++) {
    FtRun frames = get_frames(setting, list, i);

    if ((ft_address_get_clip(frames.first) + ft_address_get_clip(frames.last) > 0) == are_joined)
      ft_entries_add(entries, pack_moved(setting, list, i, frames));
  }
  return ft_entries_pack(entries);
}

/* Gives each clip the number that `numbers` has for it. At −1, its entries go. */
static void
renumber(FtRecipe **recipe, const int *numbers)
{
  for (const char *const *setting = ft_addressed_settings; *setting != NULL; setting++) {
    GVariant *list = ft_recipe_get(*recipe, *setting);
    GPtrArray *entries = ft_entries_unpack(NULL);

    for (int i = 0; i < ft_entries_count(list); i++) {
      FtRun old = get_frames(*setting, list, i);
      int from = numbers[ft_address_get_clip(old.first)],
          to = numbers[ft_address_get_clip(old.last)];
      FtRun frames = {ft_address(from, ft_address_get_frame(old.first)),
                      ft_address(to, ft_address_get_frame(old.last))};

      /* It ran across a join that is no longer there. */
      if (frames.last < frames.first)
        frames.last = ft_address(from, FT_JOINED_FRAMES);
      if (from >= 0 && to >= 0)
        ft_entries_add(entries, pack_moved(*setting, list, i, frames));
    }
    ft_recipe_set(recipe, *setting, ft_entries_pack(entries));
  }
}

void
ft_recipe_remove_joined(FtRecipe **recipe, int index)
{
  int numbers[FT_MAX_SPLICES + 1];

  for (int clip = 0; clip <= FT_MAX_SPLICES; clip++)
    numbers[clip] = clip == index + 1 ? -1 : clip - (clip > index);
  ft_recipe_set(recipe, "append",
                ft_entries_replace(ft_recipe_get(*recipe, "append"), index, NULL));
  renumber(recipe, numbers);
}

void
ft_recipe_remove_all_joined(FtRecipe **recipe)
{
  ft_recipe_set(recipe, "append", NULL);
  for (const char *const *setting = ft_addressed_settings; *setting != NULL; setting++)
    ft_recipe_set(recipe, *setting, ft_recipe_select_joined(*recipe, *setting, FALSE));
}

void
ft_recipe_raise_joined(FtRecipe **recipe, int index)
{
  GPtrArray *entries = ft_entries_unpack(ft_recipe_get(*recipe, "append"));
  int numbers[FT_MAX_SPLICES + 1];

  for (int clip = 0; clip <= FT_MAX_SPLICES; clip++)
    numbers[clip] = MIN(clip + (clip == index) - (clip == index + 1), FT_MAX_SPLICES);
  g_ptr_array_insert(entries, index - 1, g_ptr_array_steal_index(entries, index));
  ft_recipe_set(recipe, "append", ft_entries_pack(entries));
  renumber(recipe, numbers);
}
