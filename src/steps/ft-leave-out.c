/* Holds an upload to its table: takes back whatever the edits since then did to joints that it
 * leaves out, and has a BVH key those that it holds. */
#include "ft-sl-joints.h"
#include "ft-sl-left-out.h"
#include "ft-step.h"

/* These edits ask for the pelvis to move, as grounding does not. */
static FtSlAnimation *
admit_pelvis(const FtSlAnimation *given, const FtEdit *edit)
{
  FtSlAnimation *table = ft_sl_animation_new_outline(given);
  gboolean is_asked[FT_SL_N_CURVES] = {ft_recipe_get(edit->recipe, "turn") != NULL,
                                       ft_recipe_get(edit->recipe, "offset") != NULL ||
                                           ft_recipe_get_flag(edit->recipe, "recover-travel")};
  gboolean are_tied = !edit->destination->format->holds_upload_settings;

  for (FtSlCurve curve = 0; curve < FT_SL_N_CURVES; curve++) {
    FtSlTrack *track = (FtSlTrack *)ft_sl_animation_find_track(table, "mPelvis");

    if (table->bars_pelvis[curve] || !(is_asked[curve] || (are_tied && is_asked[1 - curve])))
      continue;
    ft_sl_track_mark(track != NULL ? track
                                   : ft_sl_animation_add_track(table, "mPelvis", table->priority),
                     curve, TRUE);
  }
  return table;
}

static void
read_nudged_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const FtClipInfo *info = ft_clip_get_info(base);
  const guint8 *is_held = data;

  ft_clip_read_row(base, frame, row);
  for (int j = 0; j < info->skeleton->n_joints && frame == 0; j++) {
    if (is_held[j])
      ft_sl_nudge(info, j, row);
  }
}

FtClip *
ft_step_leave_out(FtClip *clip, const FtEdit *edit, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);

  if (ft_sl_table_of(clip) == NULL)
    return ft_clip_ref(clip);

  g_autoptr(FtSlAnimation) table = admit_pelvis(ft_sl_table_of(clip), edit);
  g_autofree FtSlRestraints *restraints = g_new0(FtSlRestraints, info->skeleton->n_joints);
  g_autofree guint8 *is_held = g_new0(guint8, info->skeleton->n_joints);
  gboolean nudges = FALSE;

  for (int j = 0; j < info->skeleton->n_joints; j++) {
    const char *name = info->skeleton->joints[j].name;
    const FtSlTrack *track = ft_sl_animation_find_track(table, name);

    for (FtSlCurve curve = 0; curve < FT_SL_N_CURVES; curve++) {
      if (ft_sl_find_joint(name) != FT_NO_JOINT && !ft_sl_track_has(track, curve))
        restraints[j].curves[curve] = FT_SL_STILL;
    }
    is_held[j] =
        track != NULL && track->is_held && !edit->destination->format->holds_upload_settings;
    nudges |= is_held[j];
  }

  g_autoptr(FtClip) still = ft_sl_restrain(clip, restraints);
  g_autoptr(FtClip) held =
      nudges ? ft_clip_new_view(still, info, read_nudged_row, is_held, info->skeleton->n_joints)
             : ft_clip_ref(still);

  return ft_sl_animation_attach(table, held);
}
