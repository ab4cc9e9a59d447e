#include "ft-entries.h"

int
ft_entries_count(GVariant *list)
{
  return list != NULL ? (int)g_variant_n_children(list) : 0;
}

FtCorrection
ft_correction_get(GVariant *list, int index)
{
  FtCorrection self;

  g_variant_get_child(list, index, "(&s(ddd)iib)", &self.joint, &self.amount.x, &self.amount.y,
                      &self.amount.z, &self.frames.first, &self.frames.last, &self.is_key);
  return self;
}

GVariant *
ft_correction_pack(FtCorrection self)
{
  return g_variant_new("(s(ddd)iib)", self.joint, self.amount.x, self.amount.y, self.amount.z,
                       self.frames.first, self.frames.last, self.is_key);
}

FtContactMark
ft_contact_mark_get(GVariant *list, int index)
{
  FtContactMark self;
  int side = 0;

  g_variant_get_child(list, index, "(ibii)", &side, &self.is_planted, &self.frames.first,
                      &self.frames.last);
  self.side = side;
  return self;
}

GVariant *
ft_contact_mark_pack(FtContactMark self)
{
  return g_variant_new("(ibii)", (int)self.side, self.is_planted, self.frames.first,
                       self.frames.last);
}

FtJoinedClip
ft_joined_clip_get(GVariant *list, int index)
{
  FtJoinedClip self;

  g_variant_get_child(list, index, "(&s(db)(db))", &self.path, &self.start.value,
                      &self.start.in_seconds, &self.end.value, &self.end.in_seconds);
  return self;
}

GVariant *
ft_joined_clip_pack(FtJoinedClip self)
{
  return g_variant_new("(s(db)(db))", self.path, self.start.value, self.start.in_seconds,
                       self.end.value, self.end.in_seconds);
}

FtJointChoice
ft_joint_choice_get(GVariant *list, int index)
{
  FtJointChoice self;

  g_variant_get_child(list, index, "(&si)", &self.name, &self.choice);
  return self;
}

GVariant *
ft_joint_choice_pack(FtJointChoice self)
{
  return g_variant_new("(si)", self.name, self.choice);
}

static const char *const choice_words[] = {"off", "on", "hold", "0", "1", "2", "3", "4", "5", "6"};

const char *
ft_joint_choice_print(int choice)
{
  return choice_words[choice - FT_JOINT_OFF];
}

gboolean
ft_joint_choice_parse(const char *word, int *choice)
{
  for (size_t i = 0; i < G_N_ELEMENTS(choice_words); i++) {
    *choice = FT_JOINT_OFF + (int)i;
    if (g_ascii_strcasecmp(choice_words[i], word) == 0)
      return TRUE;
  }
  return FALSE;
}

static void
add_all(GPtrArray *entries, GVariant *list)
{
  for (int i = 0; i < ft_entries_count(list); i++)
    g_ptr_array_add(entries, g_variant_get_child_value(list, i));
}

GPtrArray *
ft_entries_unpack(GVariant *list)
{
  GPtrArray *entries = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);

  add_all(entries, list);
  return entries;
}

void
ft_entries_add(GPtrArray *entries, GVariant *entry)
{
  g_ptr_array_add(entries, g_variant_ref_sink(entry));
}

GVariant *
ft_entries_pack(GPtrArray *entries)
{
  g_autoptr(GPtrArray) taken = entries;

  return taken->len > 0 ? g_variant_new_array(NULL, (GVariant **)taken->pdata, taken->len) : NULL;
}

GVariant *
ft_entries_replace(GVariant *list, int index, GVariant *entry)
{
  GPtrArray *entries = ft_entries_unpack(list);

  if (index < (int)entries->len)
    g_ptr_array_remove_index(entries, index);
  if (entry != NULL)
    g_ptr_array_insert(entries, index, g_variant_ref_sink(entry));
  return ft_entries_pack(entries);
}

GVariant *
ft_entries_concatenate(GVariant *first, GVariant *second)
{
  GPtrArray *entries = ft_entries_unpack(first);

  add_all(entries, second);
  return ft_entries_pack(entries);
}
