#include "ft-joint-name.h"
#include "ft-test.h"

static const struct {
  const char *names, *left, *right;
} styles[] = {
    {"mixamorig:Hips,mixamorig:Spine,mixamorig:Neck,mixamorig:Head,mixamorig:$Shoulder,"
     "mixamorig:$Arm,mixamorig:$ForeArm,mixamorig:$Hand,mixamorig:$UpLeg,mixamorig:$Leg,"
     "mixamorig:$Foot,mixamorig:$ToeBase",
     "Left", "Right"},
    {"Hips,Chest,Neck,Head,$Collar,$Shoulder,$Elbow,$Wrist,$Hip,$Knee,$Ankle,$Toe", "Left",
     "Right"},
    {"hip,chest,neck,head,$Collar,$Shldr,$ForeArm,$Hand,$Thigh,$Shin,$Foot,$Toe", "l", "r"},
    {"mPelvis,mChest,mNeck,mHead,mCollar$,mShoulder$,mElbow$,mWrist$,mHip$,mKnee$,mAnkle$,mFoot$",
     "Left", "Right"},
    {"root,thorax,lowerneck,head,$clavicle,$humerus,$radius,$wrist,$femur,$tibia,$foot,$toes", "l",
     "r"},
    {"Bip01 Pelvis,Bip01 Spine,Bip01 Neck,Bip01 Head,Bip01 $ Clavicle,Bip01 $ UpperArm,"
     "Bip01 $ Forearm,Bip01 $ Hand,Bip01 $ Thigh,Bip01 $ Calf,Bip01 $ Foot,Bip01 $ Toe0",
     "L", "R"},
    {"pelvis,spine_03,neck_01,head,clavicle_$,upperarm_$,lowerarm_$,hand_$,thigh_$,calf_$,foot_$,"
     "ball_$",
     "l", "r"},
    {"DEF-hips,DEF-chest,DEF-neck,DEF-head,DEF-shoulder.$,DEF-upper_arm.$,DEF-forearm.$,DEF-hand.$,"
     "DEF-thigh.$,DEF-shin.$,DEF-foot.$,DEF-toe.$",
     "L", "R"},
    {"J_Bip_C_Hips,J_Bip_C_Chest,J_Bip_C_Neck,J_Bip_C_Head,J_Bip_$_Shoulder,J_Bip_$_UpperArm,"
     "J_Bip_$_LowerArm,J_Bip_$_Hand,J_Bip_$_UpperLeg,J_Bip_$_LowerLeg,J_Bip_$_Foot,J_Bip_$_ToeBase",
     "L", "R"},
    {"root,torso_7,neck_1,head,$_shoulder,$_up_arm,$_low_arm,$_hand,$_up_leg,$_low_leg,$_foot,"
     "$_toes",
     "l", "r"},
    {"HIPS,CHEST,NECK,HEAD,$COLLAR,$UPARM,$LOWARM,$HAND,$UPLEG,$LOWLEG,$FOOT,$TOE", "LEFT",
     "RIGHT"},
    {"hip,chestUpper,neckLower,head,$Collar,$ShldrBend,$ForearmBend,$Hand,$ThighBend,$Shin,$Foot,"
     "$Toe",
     "l", "r"},
    /* These say nothing in English, so the shape must. */
    {"センター,上半身,首,頭,$肩,$腕,$ひじ,$手首,$足,$ひざ,$足首,$つま先", "左", "右"},
    {NULL},
};

static void
assert_limb(FtLimb limb, FtLimb expected)
{
  ck_assert_int_eq(limb.collar, expected.collar);
  ck_assert_int_eq(limb.upper, expected.upper);
  ck_assert_int_eq(limb.middle, expected.middle);
  ck_assert_int_eq(limb.end, expected.end);
  ck_assert_int_eq(limb.toe, expected.toe);
}

static void
assert_person(const FtTestPerson *person, FtSide first)
{
  g_autoptr(FtClip) clip = ft_test_person(person);
  const FtRoles *roles = ft_clip_get_info(clip)->roles;

  ck_assert(roles->is_human);
  ck_assert(roles->hips == 0 && roles->joints[FT_BONE_PELVIS] == 0);
  ck_assert(roles->joints[FT_BONE_CHEST] == 1 && roles->joints[FT_BONE_NECK] == 2 &&
            roles->joints[FT_BONE_HEAD] == 3);
  assert_limb(ft_roles_get_arm(roles, first), (FtLimb){4, 5, 6, 7, FT_NO_JOINT});
  assert_limb(ft_roles_get_arm(roles, 1 - first), (FtLimb){8, 9, 10, 11, FT_NO_JOINT});
  assert_limb(ft_roles_get_leg(roles, first), (FtLimb){FT_NO_JOINT, 12, 13, 14, 15});
  assert_limb(ft_roles_get_leg(roles, 1 - first), (FtLimb){FT_NO_JOINT, 16, 17, 18, 19});
  for (int j = 0; j < roles->n_joints; j++)
    ck_assert_int_eq(roles->sides[j], j < 4 ? FT_CENTRE : (j / 4 + 1 + first) % 2);
}

START_TEST(every_naming_style_gives_the_same_roles)
{
  assert_person(&(FtTestPerson){styles[_i].names, styles[_i].left, styles[_i].right, 0.01, FT_UP_Y},
                FT_LEFT);
}
END_TEST

/* The shape would give the opposite answer, so this shows that the names were understood. */
START_TEST(names_outrank_the_shape)
{
  assert_person(&(FtTestPerson){styles[_i].names, styles[_i].right, styles[_i].left, 0.01, FT_UP_Y},
                FT_RIGHT);
}
END_TEST

START_TEST(an_unnamed_rig_has_its_sides_whichever_way_is_up)
{
  assert_person(&(FtTestPerson){.metres_per_unit = 1, .up = _i}, FT_LEFT);
}
END_TEST

static const struct {
  const char *name;
  FtJointName read;
} tricky[] = {
    {"LeftHandIndex1", {FT_MEANS_FINGER, FT_LEFT}},
    {"ring", {FT_MEANS_FINGER, FT_CENTRE}},
    {"Leg", {FT_MEANS_KNEE, FT_CENTRE}},
    {"lip", {FT_MEANS_FACE, FT_CENTRE}},
    {"rear", {FT_MEANS_NOTHING, FT_CENTRE}},
    {"Armature", {FT_MEANS_NOTHING, FT_CENTRE}},
    {"foot_ik.R", {FT_MEANS_PROP, FT_RIGHT}},
    {"Left:Head", {FT_MEANS_HEAD, FT_CENTRE}},
    {"mHindLimb1Left", {FT_MEANS_APPENDAGE, FT_LEFT}},
    {"", {FT_MEANS_NOTHING, FT_CENTRE}},
    {"lEar", {FT_MEANS_FACE, FT_LEFT}},
    {"L_Rear_Foot", {FT_MEANS_ANKLE, FT_LEFT}},
    {"Bip01_R_Foot__bwL", {FT_MEANS_ANKLE, FT_RIGHT}},
};

START_TEST(a_name_is_read_by_whole_words)
{
  FtJointName read = ft_joint_name_read(tricky[_i].name);

  ck_assert_msg(read.meaning == tricky[_i].read.meaning && read.side == tricky[_i].read.side,
                "%s means %d on side %d", tricky[_i].name, read.meaning, read.side);
}
END_TEST

START_TEST(the_hips_carry_the_travel_below_a_still_root)
{
  g_autoptr(FtClip) clip = ft_test_load_case("dummy-root.bvh");
  const FtClipInfo *info = ft_clip_get_info(clip);

  ck_assert_int_eq(info->roles->hips, 1);
  ck_assert_int_eq(info->roles->parts[0], FT_PART_HELPER);
}
END_TEST

START_TEST(any_rig_has_hips_and_only_limbs_that_hang_together)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);

  for (int i = 0; i < 200; i++) {
    g_autoptr(FtClip) clip = ft_test_random_clip(rand, 1 + i % 40, i % 3);
    const FtClipInfo *info = ft_clip_get_info(clip);

    ck_assert(ft_joint_has_position(&info->skeleton->joints[info->roles->hips]));
    for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
      FtLimb leg = ft_roles_get_leg(info->roles, side);

      ck_assert(!ft_limb_is_found(leg) ||
                (ft_skeleton_is_within(info->skeleton, leg.end, leg.middle) &&
                 ft_skeleton_is_within(info->skeleton, leg.middle, leg.upper)));
    }
  }
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, every_naming_style_gives_the_same_roles, 0, G_N_ELEMENTS(styles));
  tcase_add_loop_test(tests, names_outrank_the_shape, 0, G_N_ELEMENTS(styles) - 2);
  tcase_add_loop_test(tests, an_unnamed_rig_has_its_sides_whichever_way_is_up, 0, 6);
  tcase_add_loop_test(tests, a_name_is_read_by_whole_words, 0, G_N_ELEMENTS(tricky));
  tcase_add_test(tests, the_hips_carry_the_travel_below_a_still_root);
  tcase_add_test(tests, any_rig_has_hips_and_only_limbs_that_hang_together);
}
