#include "ft-cuts.h"

#include "ft-error.h"
#include "ft-readers.h"
#include "ft-recipe-files.h"

#include <glib/gi18n.h>

static FtInput *
new_input(const FtInput *root, const FtProject *project, int cut, GFile *source, FtClip *clip)
{
  const char *own = cut != FT_WHOLE_TAKE ? project->cuts[cut].name : NULL;
  g_autofree char *name =
      own != NULL ? g_strdup_printf("%s (%s)", root->name, own) : g_strdup(root->name);
  FtInput *input = ft_input_new(root->file, name);

  input->place =
      own != NULL ? g_strconcat(own, FT_PROJECT_ENDING, NULL) : g_file_get_basename(root->file);
  input->id = g_strdup(root->id);
  input->cut = g_strdup(own);
  input->recipe = ft_project_get_recipe(project, cut);
  input->source = g_object_ref(source);
  input->clip = ft_clip_ref(clip);
  return input;
}

GPtrArray *
ft_cuts_list(const FtInput *root, const FtProject *project, GFile *source, FtClip *clip)
{
  GPtrArray *inputs = ft_inputs_new();

  for (int cut = project->n_cuts > 0 ? 0 : FT_WHOLE_TAKE; cut < project->n_cuts; cut++)
    g_ptr_array_add(inputs, new_input(root, project, cut, source, clip));
  return inputs;
}

static FtClip *
load_source(const FtProjectFile *file, FtWarnings *warnings, GCancellable *cancellable,
            GError **error)
{
  g_autofree char *name = g_file_get_parse_name(file->source);
  g_autoptr(FtClip) clip = ft_clip_load(file->source, name, warnings, cancellable, error);

  g_prefix_error(error, "%s", _("cannot read its source, "));
  return clip != NULL ? ft_project_file_recall_source(file, clip, warnings) : NULL;
}

static gboolean
keep_only(FtProject **project, const char *name, GError **error)
{
  if (ft_project_find_cut(*project, name) == FT_WHOLE_TAKE) {
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("there is no cut called “%s”"), name);
    return FALSE;
  }
  for (int cut = (*project)->n_cuts - 1, kept = ft_project_find_cut(*project, name); cut >= 0;
       cut--) {
    if (cut != kept)
      ft_project_remove_cut(project, cut);
  }
  return TRUE;
}

static GPtrArray *
load(const FtInput *root, FtProjectFile *file, const char *only, GCancellable *cancellable,
     GError **error)
{
  if (only != NULL && !keep_only(&file->project, only, error))
    return NULL;

  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(FtClip) clip = load_source(file, warnings, cancellable, error);
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(file->project->recipe);

  if (clip == NULL)
    return NULL;
  /* Once for all cuts. If it fails, each of them will say why. */
  ft_recipe_load_files(&recipe, cancellable, NULL);
  ft_project_set_recipe(&file->project, recipe);

  GPtrArray *inputs = ft_cuts_list(root, file->project, file->source, clip);
  FtInput *first = inputs->pdata[0];

  first->warnings = ft_warnings_new();
  ft_warnings_extend(first->warnings, warnings, root->name);
  return inputs;
}

GPtrArray *
ft_cuts_load(FtInput *root, const char *only, GCancellable *cancellable)
{
  g_autoptr(FtProjectFile) file = ft_project_file_load(root->file, root->name, &root->error);
  GPtrArray *inputs = file != NULL ? load(root, file, only, cancellable, &root->error) : NULL;

  if (inputs != NULL)
    return inputs;
  if (file != NULL)
    g_prefix_error(&root->error, "%s: ", root->name);
  inputs = ft_inputs_new();
  g_ptr_array_add(inputs, ft_input_ref(root));
  return inputs;
}
