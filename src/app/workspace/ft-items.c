#include "ft-items.h"

#include "ft-compare.h"
#include "ft-posing.h"

#include <glib/gi18n.h>

static const FtResult *
get_result(FtDocument *document)
{
  return ft_document_get_evaluation(document)->result;
}

FtRun
ft_items_get_extent(FtDocument *document)
{
  const FtResult *result = get_result(document);
  int first = ft_clip_get_first_motion_frame(result->source);

  return (FtRun){first,
                 MAX(ft_clip_get_info(result->source)->n_frames - 1 + result->joined, first)};
}

static int
compare_items(gconstpointer x, gconstpointer y)
{
  const FtItem *a = x, *b = y;

  if (a->frames.first != b->frames.first)
    return ft_compare(a->frames.first, b->frames.first);
  return a->frames.last != b->frames.last ? ft_compare(a->frames.last, b->frames.last)
                                          : ft_compare(a->kind, b->kind);
}

/* FT_ITEM_NONE for one that the timeline does not show. */
static FtItem
place(FtDocument *document, FtCorrection entry)
{
  if (ft_correction_is_for_whole_clip(&entry) ||
      !ft_splice_place(&get_result(document)->splice, &entry.frames))
    return (FtItem){FT_ITEM_NONE};
  return (FtItem){entry.is_key ? FT_ITEM_KEY : FT_ITEM_CORRECTION, entry.frames};
}

GArray *
ft_items_list_corrections(FtDocument *document)
{
  GArray *items = g_array_new(FALSE, FALSE, sizeof(FtItem));
  guint n_kept = 0;

  for (const char *const *setting = ft_correction_settings; *setting != NULL; setting++) {
    GVariant *list = ft_recipe_get(ft_document_get_recipe(document), *setting);

    for (int i = 0; i < ft_entries_count(list); i++) {
      FtItem item = place(document, ft_correction_get(list, i));

      if (item.kind != FT_ITEM_NONE && item.frames.first <= ft_items_get_extent(document).last)
        g_array_append_val(items, item);
    }
  }
  g_array_sort(items, compare_items);
  for (guint i = 0; i < items->len; i++) {
    FtItem *all = (FtItem *)items->data;

    if (n_kept == 0 || !ft_item_equal(all[i], all[n_kept - 1]))
      all[n_kept++] = all[i];
  }
  return g_array_set_size(items, n_kept);
}

GArray *
ft_items_list_contacts(FtDocument *document)
{
  const FtVerdict *verdict = ft_document_get_verdict(document);
  GArray *items = g_array_new(FALSE, FALSE, sizeof(FtItem));

  for (int i = 0; verdict != NULL && i < verdict->analysis->n_footprints; i++) {
    const FtFootprint *print = &verdict->analysis->footprints[i];
    /* At a lower frame rate, each frame stands for the source's on either side of it. */
    double a = ft_clip_frame_to_source(verdict->analysis->stage->clip, print->first - 0.499);
    double b = ft_clip_frame_to_source(verdict->analysis->stage->clip, print->last + 0.499);
    FtItem item = {FT_ITEM_LEFT_CONTACT + print->side,
                   {(int)fmax(round(fmin(a, b)), 0), (int)round(fmax(a, b))}};

    g_array_append_val(items, item);
  }
  g_array_sort(items, compare_items);
  return items;
}

char *
ft_item_name_joints(FtItem self, FtDocument *document, gboolean only_first)
{
  const FtResult *result = get_result(document);
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);

  for (const char *const *setting = ft_correction_settings; *setting != NULL; setting++) {
    GVariant *list = ft_recipe_get(ft_document_get_recipe(document), *setting);

    for (int i = 0; i < ft_entries_count(list) && !(only_first && names->len > 0); i++) {
      FtCorrection entry = ft_correction_get(list, i);
      int joint = ft_item_equal(place(document, entry), self) ? ft_posing_find_joint(result, entry)
                                                              : FT_NO_JOINT;
      char *name = joint != FT_NO_JOINT
                       ? ft_clip_get_info(result->unturned)->skeleton->joints[joint].label
                       : NULL;

      if (name != NULL && !g_ptr_array_find(names, name, NULL))
        g_ptr_array_add(names, name);
    }
  }
  return g_strjoinv(", ", (char **)names->pdata);
}

char *
ft_item_describe(FtItem self, FtDocument *document)
{
  g_autofree char *joints = ft_item_name_joints(self, document, FALSE);
  int first = self.frames.first, last = MIN(self.frames.last, ft_items_get_extent(document).last);

  if (self.kind == FT_ITEM_KEY)
    return g_strdup_printf(_("Key for %s at frame %d"), joints, first);
  if (self.kind == FT_ITEM_CORRECTION)
    return g_strdup_printf(_("%s corrected in frames %d to %d"), joints, first, last);
  return g_strdup_printf(
      self.kind == FT_ITEM_LEFT_CONTACT    ? _("Left foot planted in frames %d to %d")
      : self.kind == FT_ITEM_RIGHT_CONTACT ? _("Right foot planted in frames %d to %d")
                                           : _("Frames %d to %d selected"),
      first, last);
}

static void
mark_contact(FtItem self, gboolean is_planted, FtDocument *document, FtRecipe **recipe)
{
  /* The recipe speaks of the source's feet. */
  FtSide side = (self.kind == FT_ITEM_RIGHT_CONTACT) != ft_recipe_get_flag(*recipe, "mirror")
                    ? FT_RIGHT
                    : FT_LEFT;

  ft_recipe_mark_contact(
      recipe, (FtContactMark){side, is_planted,
                              ft_splice_address(&get_result(document)->splice, self.frames)});
}

void
ft_item_move(FtItem self, FtRun to, FtDocument *document, FtRecipe *base, gboolean continues)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(base);

  if (ft_item_equal(self, (FtItem){self.kind, to})) {
    /* A drag has come back to where it began. */
  } else if (ft_item_is_contact(self)) {
    mark_contact(self, FALSE, document, &recipe);
    mark_contact((FtItem){self.kind, to}, TRUE, document, &recipe);
  } else if (self.kind != FT_ITEM_RANGE) {
    ft_recipe_move_corrections(&recipe, self.frames, self.kind == FT_ITEM_KEY, &to,
                               &get_result(document)->splice);
  }
  ft_document_edit_as(document,
                      ft_item_is_contact(self)   ? _("Move Contact")
                      : self.kind == FT_ITEM_KEY ? _("Move Key")
                                                 : _("Move Correction"),
                      recipe, continues);
}

void
ft_item_remove(FtItem self, FtDocument *document)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(document));

  if (ft_item_is_contact(self))
    mark_contact(self, FALSE, document, &recipe);
  else
    ft_recipe_move_corrections(&recipe, self.frames, self.kind == FT_ITEM_KEY, NULL,
                               &get_result(document)->splice);
  ft_document_edit_as(document,
                      ft_item_is_contact(self)   ? _("Remove Contact")
                      : self.kind == FT_ITEM_KEY ? _("Remove Key")
                                                 : _("Remove Correction"),
                      recipe, FALSE);
}

void
ft_item_add_contact(FtItem self, FtDocument *document, FtRecipe *base, gboolean continues)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(base);

  mark_contact(self, TRUE, document, &recipe);
  ft_document_edit_as(document, _("Add Contact"), recipe, continues);
}
