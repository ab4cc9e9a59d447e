/* Puts the user's word on the feet into the clip, where every later measurement finds it. */
#include "ft-step.h"

FtClip *
ft_step_contacts(FtClip *clip, const FtEdit *edit, GError **error)
{
  GVariant *list = ft_recipe_get(edit->recipe, "contact");
  FtContactMark *marks = g_new(FtContactMark, ft_entries_count(list));
  FtClipInfo info = *ft_clip_get_info(clip);
  gsize n = 0;

  for (int i = 0; i < ft_entries_count(list); i++) {
    marks[n] = ft_contact_mark_get(list, i);
    /* They are about the source's feet. */
    if (ft_recipe_get_flag(edit->recipe, "mirror"))
      marks[n].side = 1 - marks[n].side;
    n += ft_splice_place(&edit->notes->splice, &marks[n].frames);
  }

  g_autoptr(GBytes) bytes = g_bytes_new_take(marks, n * sizeof *marks);

  info.contact_marks = bytes;
  return ft_clip_new_view(clip, &info, NULL, NULL, 0);
}
