#include "ft-document-cuts.h"

#include "ft-document-couple.h"
#include "ft-names.h"
#include "ft-sl-limits.h"
#include "ft-splice.h"
#include "ft-step.h"

#include <glib/gi18n.h>

static const FtResult *
get_result(FtDocument *self)
{
  return ft_document_get_lead(self)->result;
}

static const char *
choose_setting(const FtRecipe *recipe)
{
  return ft_recipe_get(recipe, "part") != NULL ? "part" : "trim";
}

/* A part may lie in a joined clip. */
static int
get_final_frame(FtDocument *self, const FtRecipe *recipe)
{
  const FtResult *result = get_result(self);

  return MAX(ft_clip_get_info(result->source)->n_frames - 1, 0) +
         (ft_recipe_get(recipe, "part") != NULL ? result->joined : 0);
}

FtRun
ft_document_get_kept(FtDocument *self, const FtRecipe *recipe)
{
  double final = get_final_frame(self, recipe), first = 0, last = 0;

  ft_trim_get_frames(recipe, choose_setting(recipe), get_result(self)->source, &first, &last);
  first = fmin(first, final);
  return (FtRun){(int)first, (int)CLAMP(last, first, final)};
}

FtRun
ft_document_get_shown(FtDocument *self)
{
  const FtRecipe *recipe = ft_document_get_project(self)->recipe;
  FtRun frames = ft_document_get_kept(self, recipe);

  if (ft_recipe_get(recipe, "part") == NULL)
    frames.last += get_result(self)->joined;
  return frames;
}

void
ft_document_keep(FtDocument *self, FtRecipe **recipe, FtRun frames)
{
  int start = ft_clip_get_first_motion_frame(get_result(self)->source),
      final = get_final_frame(self, *recipe);
  int first = CLAMP(frames.first, start, final), last = CLAMP(frames.last, first, final);
  gboolean is_part = ft_recipe_get(*recipe, "part") != NULL;

  ft_recipe_set_trim(recipe, choose_setting(*recipe),
                     (FtMoment){first > start || is_part ? first : -1},
                     (FtMoment){last < final || is_part ? last : -1});
}

FtRun
ft_document_get_cut_frames(FtDocument *self, int cut)
{
  return ft_document_get_kept(self, ft_document_get_project(self)->cuts[cut].own);
}

static gboolean
add_cut(FtProject **project, const char *stem, const FtRecipe *recipe)
{
  g_autofree char *name = ft_project_suggest_name(*project, stem);

  if (!ft_project_check_name(*project, (*project)->n_cuts, name, NULL))
    return FALSE;
  ft_project_add_cut(project, name, recipe);
  return TRUE;
}

static void
remove_settings(FtRecipe **recipe, const char *const *names)
{
  for (; *names != NULL; names++)
    ft_recipe_set(recipe, *names, NULL);
}

/* A new cut takes from the one before all but how it starts and ends. */
static void
remove_ends(FtRecipe **recipe)
{
  remove_settings(
      recipe, (const char *[]){"trim", "part", "find-loop", "loop", "loop-in", "loop-out", NULL});
  ft_recipe_remove_all_joined(recipe);
}

static FtRecipe *
start_recipe(FtDocument *self, FtRun frames)
{
  FtRecipe *recipe = ft_recipe_ref(ft_document_get_project(self)->recipe);

  remove_ends(&recipe);
  ft_document_keep(self, &recipe, frames);
  return recipe;
}

void
ft_document_add_cut(FtDocument *self, const FtRun *frames)
{
  g_autoptr(FtProject) project = ft_project_ref(ft_document_get_project(self));
  g_autoptr(FtRecipe) recipe =
      frames != NULL ? start_recipe(self, *frames) : ft_recipe_ref(project->recipe);
  g_autoptr(FtRecipe) whole = ft_recipe_ref(project->recipe);

  /* The trim moves into the cut, which leaves the whole take to choose the next from. */
  if (project->current == FT_WHOLE_TAKE && frames == NULL) {
    remove_ends(&whole);
    ft_project_set_recipe(&project, whole);
  }
  if (add_cut(&project, C_("a new cut’s name", "Cut"), recipe))
    ft_document_edit_project(self, _("Add Cut"), project, FALSE);
}

void
ft_document_add_pose(FtDocument *self, int frame)
{
  g_autoptr(FtProject) project = ft_project_ref(ft_document_get_project(self));
  g_autoptr(FtRecipe) recipe = start_recipe(self, (FtRun){frame, frame});

  /* Or a .anim would end as soon as it began. */
  ft_recipe_set_flag(&recipe, "loop", TRUE);
  ft_recipe_set(&recipe, "looped", NULL);
  if (add_cut(&project, C_("a new cut’s name", "Pose"), recipe))
    ft_document_edit_project(self, _("Add Pose"), project, FALSE);
}

gboolean
ft_document_rename_cut(FtDocument *self, const char *name, gboolean continues, GError **error)
{
  g_autoptr(FtProject) project = ft_project_ref(ft_document_get_project(self));

  if (!ft_project_check_name(project, project->current, name, error))
    return FALSE;
  ft_project_rename_cut(&project, project->current, name);
  ft_document_edit_project(self, continues ? ft_document_get_undo_name(self) : _("Rename Cut"),
                           project, continues);
  return TRUE;
}

void
ft_document_remove_cut(FtDocument *self)
{
  g_autoptr(FtProject) project = ft_project_ref(ft_document_get_project(self));

  ft_project_remove_cut(&project, project->current);
  ft_document_edit_project(self, _("Remove Cut"), project, FALSE);
}

int
ft_document_count_parts(FtDocument *self)
{
  const FtClip *clip = get_result(self)->clip;
  /* The uploader counts a frame more, and each end of a part is rounded to a source frame. */
  double spare = (2 + 1 / fabs(ft_clip_get_info(clip)->source_step)) / ft_clip_get_rate(clip);

  if (ft_clip_get_duration(clip) + 1 / ft_clip_get_rate(clip) <= FT_SL_MAX_SECONDS)
    return 1;
  return (int)fmin(ceil(ft_clip_get_duration(clip) / fmax(FT_SL_MAX_SECONDS - spare, 1)),
                   FT_MAX_CUTS);
}

static FtRecipe *
make_part(FtDocument *self, int index, int n_parts)
{
  const FtClip *clip = get_result(self)->clip;
  FtRecipe *recipe = ft_recipe_ref(ft_document_get_project(self)->recipe);
  double ends[2];

  for (int end = 0; end < 2; end++)
    ends[end] = round(ft_clip_frame_to_source(
        clip, ft_clip_get_first_motion_frame(clip) +
                  round((index + end) * (ft_clip_get_n_motion_frames(clip) - 1.0) / n_parts)));
  ft_recipe_set_trim(&recipe, "part", (FtMoment){fmin(ends[0], ends[1])},
                     (FtMoment){fmax(ends[0], ends[1])});

  /* Each must hand over to the next at once. */
  remove_settings(&recipe, (const char *[]){"loop-in", "loop-out", NULL});
  ft_recipe_set_string(&recipe, "looped", "no");
  if (index > 0)
    ft_recipe_set_from_text(&recipe, "ease-in", "0", NULL);
  if (index < n_parts - 1)
    ft_recipe_set_from_text(&recipe, "ease-out", "0", NULL);
  return recipe;
}

void
ft_document_split(FtDocument *self)
{
  g_autoptr(FtProject) project = ft_project_ref(ft_document_get_project(self));
  g_autofree char *stem = project->current != FT_WHOLE_TAKE
                              ? g_strdup(project->cuts[project->current].name)
                              : ft_name_after_file(ft_document_get_name(self));
  int n_parts = ft_document_count_parts(self);

  if (project->current != FT_WHOLE_TAKE)
    ft_project_remove_cut(&project, project->current);

  int first = project->n_cuts;

  for (int i = 0; i < n_parts; i++) {
    g_autoptr(FtRecipe) recipe = make_part(self, i, n_parts);

    if (!add_cut(&project, stem, recipe) &&
        !add_cut(&project, C_("a new cut’s name", "Cut"), recipe))
      return;
  }
  ft_project_choose_cut(&project, first);
  ft_document_edit_project(self, _("Split for Second Life"), project, FALSE);
}
