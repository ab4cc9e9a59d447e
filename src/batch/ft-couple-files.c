#include "ft-couple-files.h"

#include "ft-atomic-file.h"
#include "ft-couple.h"
#include "ft-name-pattern.h"
#include "ft-named-size.h"
#include "ft-names.h"
#include "ft-path-text.h"

#include <string.h>

enum { PARTNER, AVPOS, N_FILES };

struct FtCoupleFiles {
  FtAtomicFile *drafts[N_FILES];
  char *names[N_FILES];
};

/* A size in the first one's name must not pass for the partner's, yet must keep this couple's files
 * apart from another's. */
static char *
name_partner(const char *first, const FtResult *partner)
{
  const FtFormat *format = partner->destination.format;
  double size =
      ft_recipe_get_saved_size(partner->recipe, ft_clip_get_info(partner->clip)->made_for);

  if (!ft_name_belies_size(first, size))
    return ft_name_pattern_expand("{name}_partner", &(FtNameParts){first, size, 0, format});

  const char *word = ft_size_get_word(size);
  g_autofree char *plain = ft_name_drop_size(first);
  g_autofree char *named = ft_name_print_scale(ft_name_get_size(first));
  g_autofree char *pattern = word != NULL
                                 ? g_strdup_printf("{name}_%s-{scale}_partner-of-%s", word, named)
                                 : g_strdup_printf("{name}_partner-of-%s", named);

  return ft_name_pattern_expand(pattern, &(FtNameParts){plain, size, 0, format});
}

static GOutputStream *
open_draft(FtCoupleFiles *self, int which, const FtOutput *output, const char *name,
           GCancellable *cancellable, GError **error)
{
  g_autoptr(GFile) folder = g_file_get_parent(output->file);
  g_autoptr(GFile) file = g_file_get_child(folder, name);
  /* Leave to replace the first file is leave to replace the set. */
  gboolean replaces = output->replaces || g_file_query_exists(output->file, NULL);

  self->names[which] = ft_path_to_text(name);
  if (ft_claims_check_file(output->claims, file, NULL,
                           replaces ? FT_REPLACE_OLD_FILES : FT_REPLACE_NOTHING, error))
    self->drafts[which] = ft_atomic_file_open(file, cancellable, error);
  return self->drafts[which] != NULL ? ft_atomic_file_get_stream(self->drafts[which]) : NULL;
}

static gboolean
draft_partner(FtCoupleFiles *self, const FtOutput *output, FtResult *partner, FtWarnings *warnings,
              GCancellable *cancellable, GError **error)
{
  g_autofree char *first = g_file_get_basename(output->file);
  g_autofree char *name = name_partner(first, partner);
  g_autofree char *stem = ft_name_after_file(name);
  g_autofree char *title = ft_path_to_text(stem);
  g_autoptr(FtWarnings) found = ft_warnings_new();
  FtOutput own = {.stream = open_draft(self, PARTNER, output, name, cancellable, error),
                  .view = output->view,
                  .title = title};

  if (own.stream == NULL || !ft_output_write_result(&own, partner, found, cancellable, error)) {
    ft_file_error_reword(error, self->names[PARTNER]);
    return FALSE;
  }
  ft_output_judge(partner, found, cancellable);
  ft_warnings_extend(warnings, found, self->names[PARTNER]);
  return TRUE;
}

static gboolean
draft_avpos(FtCoupleFiles *self, const FtOutput *output, const FtResult *lead,
            const FtResult *partner, GCancellable *cancellable, GError **error)
{
  g_autofree char *first = g_file_get_basename(output->file);
  g_autofree char *stem = ft_name_after_file(first);
  g_autofree char *name = g_strconcat(stem, "_AVpos.txt", NULL);
  g_autofree char *pose = ft_path_to_text(stem);
  g_auto(GStrv) lines = ft_couple_list_avpos(lead, partner, pose);
  g_autofree char *text = g_strdup_printf("SITTER 0\n%s\n\nSITTER 1\n%s\n", lines[0], lines[1]);
  GOutputStream *stream = open_draft(self, AVPOS, output, name, cancellable, error);

  if (stream != NULL &&
      g_output_stream_write_all(stream, text, strlen(text), NULL, cancellable, error))
    return TRUE;
  ft_file_error_reword(error, self->names[AVPOS]);
  return FALSE;
}

FtCoupleFiles *
ft_couple_files_new(const FtOutput *output, FtResult *lead, gboolean fixes, FtWarnings *warnings,
                    GCancellable *cancellable, GError **error)
{
  g_autoptr(FtCoupleFiles) self = g_new0(FtCoupleFiles, 1);
  g_autoptr(FtResult) partner = ft_couple_new_partner(lead, fixes, warnings, cancellable, error);

  if (partner == NULL || !draft_partner(self, output, partner, warnings, cancellable, error) ||
      (ft_result_has_sit_position(lead) &&
       !draft_avpos(self, output, lead, partner, cancellable, error)))
    return NULL;
  return g_steal_pointer(&self);
}

gboolean
ft_couple_files_commit(FtCoupleFiles *self, GError **error)
{
  for (int i = 0; i < N_FILES; i++) {
    if (self->drafts[i] != NULL && !ft_atomic_file_commit(self->drafts[i], NULL, error)) {
      ft_file_error_reword(error, self->names[i]);
      return FALSE;
    }
  }
  return TRUE;
}

void
ft_couple_files_free(FtCoupleFiles *self)
{
  for (int i = 0; i < N_FILES; i++) {
    g_clear_pointer(&self->drafts[i], ft_atomic_file_free);
    g_free(self->names[i]);
  }
  g_free(self);
}
