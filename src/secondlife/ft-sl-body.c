#include "ft-sl-body.h"

#include "ft-error.h"
#include "ft-sl-constraints.h"
#include "ft-sl-left-out.h"
#include "ft-sl-skeleton.h"
#include "ft-stage.h"

#include <glib/gi18n.h>

static gboolean
can_play(const FtSkeleton *skeleton, GError **error)
{
  if (ft_sl_find_bone(skeleton->joints[0].name) == 0)
    return TRUE;
  g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                      _("the joints do not have Second Life’s names"));
  return FALSE;
}

static gboolean
differs(const FtTransform *a, const FtTransform *b)
{
  return ft_quat_angle_between(a->rotation, b->rotation) > 0.05 * FT_RADIANS_PER_DEGREE ||
         ft_vec3_distance(a->position, b->position) > 0.001;
}

/* The uploader drops joints that never leave frame 0, and their position channels with them. A few
 * frames are enough to tell, and keep the stage's cost fixed. */
static void
guess_positions(FtStage *stage)
{
  const FtSkeleton *skeleton = ft_clip_get_info(stage->played)->skeleton;
  g_autofree FtTransform *first = g_new(FtTransform, skeleton->n_joints);
  g_autofree FtTransform *later = g_new(FtTransform, skeleton->n_joints);
  const int n_samples = 8;

  ft_clip_read_local(stage->played, 0, first);
  for (gint64 i = 0; i < n_samples && stage->n_frames > 0; i++) {
    ft_clip_read_local(stage->played, stage->first_frame + (int)(i * stage->n_frames / n_samples),
                       later);
    for (int bone = 1; bone < FT_SL_N_BONES; bone++) {
      int j = stage->drivers[bone].joint;

      stage->drivers[bone].sets_position |= j != FT_NO_JOINT && !skeleton->positions_add &&
                                            ft_joint_has_position(&skeleton->joints[j]) &&
                                            differs(&first[j], &later[j]);
    }
  }
}

static void
follow_table(FtStage *stage, const FtSlAnimation *table)
{
  const FtSkeleton *skeleton = ft_clip_get_info(stage->played)->skeleton;

  for (int bone = 0; bone < FT_SL_N_BONES; bone++)
    stage->drivers[bone].is_left_out = TRUE;
  for (guint i = 0; i < table->tracks->len; i++) {
    const FtSlTrack *track = ft_sl_animation_get_track(table, i);

    if (track->joint == FT_NO_JOINT || track->joint >= FT_SL_N_BONES)
      continue;

    FtDriver *driver = &stage->drivers[track->joint];

    driver->is_left_out = !ft_sl_track_has(track, FT_SL_ROTATIONS);
    driver->sets_position = track->joint > 0 && driver->joint != FT_NO_JOINT &&
                            !skeleton->positions_add && ft_sl_track_has(track, FT_SL_POSITIONS);
  }
}

/* Rotations go to bones by name, and of two joints with one name the first counts. */
static void
find_drivers(FtStage *stage)
{
  const FtSkeleton *skeleton = ft_clip_get_info(stage->played)->skeleton;

  stage->drivers = g_new0(FtDriver, FT_SL_N_BONES);
  for (int bone = 0; bone < FT_SL_N_BONES; bone++)
    stage->drivers[bone].joint = FT_NO_JOINT;
  for (int j = skeleton->n_joints - 1; j >= 0; j--) {
    int bone = ft_sl_find_bone(skeleton->joints[j].name);

    if (bone != FT_NO_JOINT)
      stage->drivers[bone].joint = j;
  }
  if (ft_sl_table_of(stage->clip) != NULL)
    follow_table(stage, ft_sl_table_of(stage->clip));
  else
    guess_positions(stage);
}

/* Of the 133 bones, fingers, tail and wings get flesh only when the clip has them. */
static void
cast(FtStage *stage)
{
  FtTransform rest[FT_SL_N_BONES];

  stage->rig = ft_clip_get_info(ft_sl_get_rig());
  stage->scale = stage->avatar.size;
  stage->position_scale = ft_clip_get_info(stage->clip)->metres_per_unit;
  stage->start = ft_vec3_scale(stage->rig->skeleton->joints[0].offset, stage->scale);
  find_drivers(stage);

  FtClipInfo info = *stage->rig;
  g_autoptr(FtRoles) roles = ft_roles_copy(info.roles);

  for (int bone = 0; bone < FT_SL_N_BONES; bone++) {
    if (roles->parts[bone] != FT_PART_BODY && stage->drivers[bone].joint == FT_NO_JOINT)
      roles->parts[bone] = FT_PART_HELPER;
  }
  info.roles = roles;
  ft_clip_read_world(ft_sl_get_rig(), 0, rest);
  stage->shape = ft_shape_new(&info, rest);
}

const FtBody ft_sl_body = {
    "second-life",
    .has_own_bones = TRUE,
    .counts_from_frame_0 = TRUE,
    /* Shoes, hover and the viewer's own planting of the feet all move its floor. */
    .floor_doubt = 0.05,
    .can_play = can_play,
    .cast = cast,
    .amend = ft_sl_constrain,
};

const FtBody *
ft_body_for_clip(const FtClip *clip)
{
  return ft_sl_clip_matches(clip) ? &ft_sl_body : &ft_file_body;
}
