/* A VRMA has only the bones that VRM names. They rest in a T-pose, facing +Z, and only the hips
 * travel. */
#include "ft-calibration.h"
#include "ft-error.h"
#include "ft-glb-animation.h"
#include "ft-glb-parts.h"
#include "ft-glb.h"
#include "ft-stage.h"
#include "ft-vrm.h"

#include <glib/gi18n.h>

typedef struct {
  FtStage *stage;
  FtCalibration *calibration;
  FtTransform *t_pose; /* On the stage, standing over the origin. */
  FtSkeleton *skeleton;
  int sources[FT_N_BONES + 1]; /* By its joints: the clip's. */
} Humanoid;

static void
free_humanoid(gpointer data)
{
  Humanoid *self = data;

  ft_stage_unref(self->stage);
  ft_calibration_free(self->calibration);
  g_free(self->t_pose);
  ft_skeleton_unref(self->skeleton);
  g_free(self);
}

static FtTransform *
find_t_pose(const FtStage *stage, const FtCalibration *calibration)
{
  const FtSkeleton *skeleton = stage->rig->skeleton;
  FtTransform *pose = ft_stage_new_pose(stage);

  for (int j = 0; j < skeleton->n_joints; j++) {
    int parent = skeleton->joints[j].parent;

    pose[j].rotation = calibration->t_pose[j];
    if (parent != FT_NO_JOINT)
      pose[j].position = ft_transform_point(
          &pose[parent], ft_vec3_scale(calibration->rest[j].position, stage->scale));
  }

  FtVec3 under_hips = pose[stage->rig->roles->joints[FT_BONE_PELVIS]].position;

  under_hips.y = ft_stage_get_clearance(stage, pose);
  for (int j = 0; j < skeleton->n_joints; j++)
    pose[j].position = ft_vec3_sub(pose[j].position, under_hips);
  return pose;
}

/* Takes `name`. Returns the new joint, or `parent` if the clip has no such joint. */
static int
add_bone(Humanoid *self, char *name, int source, int parent)
{
  static const FtAxis order[] = {FT_Z, FT_X, FT_Y};
  g_autofree char *taken = name;

  if (source == FT_NO_JOINT)
    return parent;

  FtVec3 from = parent != FT_NO_JOINT ? self->t_pose[self->sources[parent]].position : (FtVec3){0};
  int joint = ft_skeleton_add_joint(self->skeleton, taken, parent,
                                    ft_vec3_sub(self->t_pose[source].position, from));

  if (parent == FT_NO_JOINT)
    ft_skeleton_add_axes(self->skeleton, FT_POSITION, FT_X);
  for (int i = 0; i < 3; i++)
    ft_skeleton_add_channel(self->skeleton, (FtChannel){FT_ROTATION, order[i]});
  self->sources[joint] = source;
  return joint;
}

/* Returns the last. */
static int
add_chain(Humanoid *self, FtBone first, int n_bones, FtSide side, int parent)
{
  for (FtBone bone = ft_bone_on_side(first, side); n_bones-- > 0; bone++)
    parent = add_bone(self, ft_vrm_name_bone(bone), self->stage->rig->roles->joints[bone], parent);
  return parent;
}

/* VRM has room for three joints, and fills them from below. Returns the highest. */
static int
add_spine(Humanoid *self, int hips)
{
  static const char *const names[] = {"spine", "chest", "upperChest"};
  const FtClipInfo *rig = self->stage->rig;
  int spine = rig->roles->joints[FT_BONE_SPINE], chest = rig->roles->joints[FT_BONE_CHEST];
  int below = chest != FT_NO_JOINT ? rig->skeleton->joints[chest].parent : FT_NO_JOINT;
  gboolean has_middle = below != spine && ft_skeleton_is_within(rig->skeleton, below, spine);
  const int sources[] = {spine, has_middle ? below : FT_NO_JOINT, chest};

  for (int i = 0, n = 0; i < 3; n += sources[i++] != FT_NO_JOINT)
    hips = add_bone(self, g_strdup(names[n]), sources[i], hips);
  return hips;
}

static void
build_skeleton(Humanoid *self)
{
  int hips = add_chain(self, FT_BONE_PELVIS, 1, FT_CENTRE, FT_NO_JOINT);
  int chest = add_spine(self, hips);

  add_chain(self, FT_BONE_NECK, 2, FT_CENTRE, chest);
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    int hand = add_chain(self, FT_BONE_COLLAR, 4, side, chest);

    for (int finger = 0; finger < FT_N_FINGERS; finger++)
      add_chain(self, FT_BONE_THUMB + finger * FT_FINGER_BONES, FT_FINGER_BONES, side, hand);
  }
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++)
    add_chain(self, FT_BONE_THIGH, 4, side, hips);
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Humanoid *self = data;
  const FtSkeleton *skeleton = self->skeleton;
  FtQuat to_front = ft_quat_invert(self->calibration->facing);
  g_autofree FtTransform *pose = ft_stage_new_pose(self->stage);
  FtQuat turns[FT_N_BONES + 1]; /* Away from the T-pose. */

  ft_stage_read_pose(self->stage, frame, pose);
  memset(row, 0, skeleton->n_columns * sizeof *row);
  ft_row_set_position(skeleton, row, 0, ft_quat_rotate(to_front, pose[self->sources[0]].position));
  for (int j = 0; j < skeleton->n_joints; j++) {
    int source = self->sources[j], parent = skeleton->joints[j].parent;

    turns[j] = ft_quat_multiply(ft_quat_multiply(to_front, pose[source].rotation),
                                ft_quat_invert(self->t_pose[source].rotation));
    ft_row_set_rotation(skeleton, row, j,
                        j > 0 ? ft_quat_multiply(ft_quat_invert(turns[parent]), turns[j])
                              : turns[j]);
  }
}

static FtClip *
new_humanoid_clip(FtClip *clip, GError **error)
{
  FtClipInfo info = *ft_clip_get_info(clip);
  const int *joints = info.roles->joints;
  gboolean is_whole = ft_roles_have_legs(info.roles) && ft_roles_have_arms(info.roles) &&
                      joints[FT_BONE_HEAD] != FT_NO_JOINT &&
                      MAX(joints[FT_BONE_SPINE], joints[FT_BONE_CHEST]) != FT_NO_JOINT;
  FtCalibration *calibration = is_whole ? ft_calibration_new(clip, info.roles) : NULL;

  if (calibration == NULL) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                        _("a VRMA needs a person: hips, spine, head, two arms and two legs"));
    return NULL;
  }

  Humanoid *self = g_new0(Humanoid, 1);

  self->stage = ft_stage_new_plain(clip);
  self->calibration = calibration;
  self->t_pose = find_t_pose(self->stage, calibration);
  self->skeleton = ft_skeleton_new();
  build_skeleton(self);
  info = (FtClipInfo){self->skeleton,       info.n_frames,
                      info.frame_time,      .has_reference = info.has_reference,
                      .metres_per_unit = 1, .up = FT_UP_Y};
  return ft_clip_new_view_full(clip, &info, read_row, self, free_humanoid);
}

static void
name_bones(FtGltf *gltf, const FtArmature *armature)
{
  static const char extension[] = "VRMC_vrm_animation";
  JsonObject *own = ft_json_add_object(ft_json_add_object(gltf->root, "extensions"), extension);
  JsonObject *bones = ft_json_add_object(ft_json_add_object(own, "humanoid"), "humanBones");

  json_array_add_string_element(ft_json_ensure_array(gltf->root, "extensionsUsed"), extension);
  json_object_set_string_member(own, "specVersion", "1.0");
  for (int i = 0; i < armature->n_nodes; i++)
    json_object_set_int_member(ft_json_add_object(bones, armature->nodes[i].name), "node", i);
}

gboolean
ft_vrma_write(FtClip *clip, const FtExportOptions *options, GOutputStream *stream,
              GCancellable *cancellable, GError **error)
{
  g_autoptr(FtClip) humanoid = new_humanoid_clip(clip, error);
  FtTransform rest[FT_N_BONES + 1];

  if (humanoid == NULL)
    return FALSE;
  ft_pose_from_row(ft_clip_get_info(humanoid)->skeleton, NULL, rest);

  g_autoptr(FtArmature) armature = ft_armature_new_plain(humanoid, rest, 1);
  g_autoptr(FtGltf) gltf = ft_gltf_new();
  FtExportOptions named = {.name = options != NULL ? options->name : NULL};

  ft_glb_add_nodes(gltf, armature, NULL);
  name_bones(gltf, armature);
  return ft_glb_add_animations(gltf, armature, NULL, &named, cancellable, error) &&
         ft_gltf_write(gltf, stream, cancellable, error);
}
