#include "ft-smpl.h"

/* An export may add a root, and a joint for each of the five tips. */
#define MOST_ADDED_JOINTS 6

/* Limbs are straight, so that a knee or an elbow turns about one axis. */
const FtSmplJoint ft_smpl_joints[] = {
    {"pelvis", FT_NO_JOINT},
    {"left_hip", FT_SMPL_PELVIS, {{0.06, -0.086, -0.014}}},
    {"right_hip", FT_SMPL_PELVIS, {{-0.06, -0.086, -0.014}}},
    {"spine1", FT_SMPL_PELVIS, {{0, 0.124, -0.038}}},
    {"left_knee", FT_SMPL_HIP, {{0, -0.39, 0}}},
    {"right_knee", FT_SMPL_HIP + 1, {{0, -0.39, 0}}},
    {"spine2", FT_SMPL_SPINE1, {{0, 0.138, 0.022}}},
    {"left_ankle", FT_SMPL_KNEE, {{0, -0.425, 0}}},
    {"right_ankle", FT_SMPL_KNEE + 1, {{0, -0.425, 0}}},
    {"spine3", FT_SMPL_SPINE2, {{0, 0.056, 0.008}}},
    {"left_foot", FT_SMPL_ANKLE, {{0, -0.052, 0.132}}, {{0, 0, 0.06}}},
    {"right_foot", FT_SMPL_ANKLE + 1, {{0, -0.052, 0.132}}, {{0, 0, 0.06}}},
    {"neck", FT_SMPL_SPINE3, {{0, 0.212, -0.03}}},
    {"left_collar", FT_SMPL_SPINE3, {{0.077, 0.113, -0.021}}},
    {"right_collar", FT_SMPL_SPINE3, {{-0.077, 0.113, -0.021}}},
    {"head", FT_SMPL_NECK, {{0, 0.087, 0.052}}, {{0, 0.17, 0}}},
    {"left_shoulder", FT_SMPL_COLLAR, {{0.125, 0, 0}}},
    {"right_shoulder", FT_SMPL_COLLAR + 1, {{-0.125, 0, 0}}},
    {"left_elbow", FT_SMPL_SHOULDER, {{0.26, 0, 0}}},
    {"right_elbow", FT_SMPL_SHOULDER + 1, {{-0.26, 0, 0}}},
    {"left_wrist", FT_SMPL_ELBOW, {{0.265, 0, 0}}, {{0.17, 0, 0}}},
    {"right_wrist", FT_SMPL_ELBOW + 1, {{-0.265, 0, 0}}, {{-0.17, 0, 0}}},
    {"left_hand", FT_SMPL_WRIST, {{0.088, 0, 0}}, {{0.08, 0, 0}}},
    {"right_hand", FT_SMPL_WRIST + 1, {{-0.088, 0, 0}}, {{-0.08, 0, 0}}},
};

gboolean
ft_smpl_names_match(const FtSkeleton *skeleton)
{
  gboolean match = skeleton->n_joints <= FT_SMPL_MOST_JOINTS + MOST_ADDED_JOINTS;

  for (int j = 0; match && j < FT_SMPL_LEAST_JOINTS; j++)
    match = ft_skeleton_find_joint(skeleton, ft_smpl_joints[j].name) != FT_NO_JOINT;
  return match;
}
