/* What each joint of a rig is. Found once, so that nothing else needs to know a joint's name. */
#pragma once

#include "ft-pose.h"

typedef enum { FT_LEFT, FT_RIGHT, FT_CENTRE } FtSide;

/* The joints of an arm or leg. A limb is found when it has the middle three. */
typedef struct {
  int collar; /* Arms only, and optional. */
  int upper;  /* Shoulder or hip. */
  int middle; /* Elbow or knee. */
  int end;    /* Wrist or ankle. */
  int toe;    /* Legs only, and optional. */
} FtLimb;

typedef enum {
  FT_PART_BODY,
  FT_PART_FINGER,
  FT_PART_FACE,
  FT_PART_APPENDAGE, /* Tail, wings, hair and the like. */
  FT_PART_HELPER,    /* No flesh: props, and the dummy joints above the pelvis. */
} FtPart;

/* Joints are indices, or FT_NO_JOINT where the rig has none. */
typedef struct {
  int hips;   /* Carries the travel; never FT_NO_JOINT. */
  int pelvis; /* Where the legs meet, else the hips. */
  int chest;  /* Where the arms meet. */
  int neck;
  int head;
  FtLimb arms[2]; /* By FtSide. */
  FtLimb legs[2];
  gboolean is_human; /* Has two legs and a person's proportions. */

  int n_joints;
  FtSide *sides;
  FtPart *parts;
} FtRoles;

FtRoles *ft_roles_with_hips(const FtRoles *self, int hips);
FtRoles *ft_roles_ref(FtRoles *self);
void ft_roles_unref(FtRoles *self);

gboolean ft_roles_have_arms(const FtRoles *self);
gboolean ft_roles_have_legs(const FtRoles *self);

static inline gboolean
ft_limb_is_found(const FtLimb *limb)
{
  return limb->end != FT_NO_JOINT;
}

/* Upper plus lower bone, in a world pose. */
double ft_limb_get_length(const FtLimb *limb, const FtTransform *world);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtRoles, ft_roles_unref)
