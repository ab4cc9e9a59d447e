/* A skin on a stage's rig, in metres. Where there is one, it is what touches the floor; the flesh
 * under it still gives the body's weight, and its heels and toes are moved to the skin's. */
#pragma once

#include "ft-shape.h"
#include "ft-skin-bounds.h"

/* The parts of a skin, in an order that keeps together those that are searched together. */
typedef enum {
  FT_ZONE_LEFT_HAND,
  FT_ZONE_LEFT_TOES,
  FT_ZONE_LEFT_FOOT,
  FT_ZONE_TRUNK, /* With the head, arms and legs. */
  FT_ZONE_RIGHT_FOOT,
  FT_ZONE_RIGHT_TOES,
  FT_ZONE_RIGHT_HAND,
  FT_N_ZONES,
} FtZone;

/* From one to another, both included, in either order. */
typedef struct {
  FtZone first, last;
} FtZones;

#define FT_WHOLE_SKIN ((FtZones){FT_ZONE_LEFT_HAND, FT_ZONE_RIGHT_HAND})
#define FT_ALL_BUT_TOES_AND_HANDS ((FtZones){FT_ZONE_LEFT_FOOT, FT_ZONE_RIGHT_FOOT})

static inline FtZone
ft_zone_of_foot(FtSide side)
{
  return side == FT_LEFT ? FT_ZONE_LEFT_FOOT : FT_ZONE_RIGHT_FOOT;
}

static inline FtZone
ft_zone_of_toes(FtSide side)
{
  return side == FT_LEFT ? FT_ZONE_LEFT_TOES : FT_ZONE_RIGHT_TOES;
}

static inline FtZone
ft_zone_of_hand(FtSide side)
{
  return side == FT_LEFT ? FT_ZONE_LEFT_HAND : FT_ZONE_RIGHT_HAND;
}

typedef struct {
  FtModel *model;
  int n_binds;
  FtPin *binds; /* Each takes the model's vertices into a joint's frame. */
  double slack; /* Of a search that counts as exact. */

  /*< private >*/
  int *by_zone;
  int starts[FT_N_ZONES + 1];
} FtCover;

/* `scale` is the metres to one of the rig's units. Only a shape with heels has feet. */
FtCover *ft_cover_new(const FtSkin *skin, const FtClipInfo *rig, const FtShape *shape,
                      double scale);
void ft_cover_free(FtCover *self);

gboolean ft_cover_has(const FtCover *self, FtZones zones);

/* Heights along `up`, for a bind whose joint is at `joint`. */
static inline FtGauge
ft_cover_gauge(const FtAffine *frame, const FtTransform *joint, FtVec3 up)
{
  FtVec3 local = ft_quat_rotate(ft_quat_invert(joint->rotation), up);

  return (FtGauge){ft_vec3(ft_vec3_dot(local, frame->axes[0]), ft_vec3_dot(local, frame->axes[1]),
                           ft_vec3_dot(local, frame->axes[2])),
                   ft_vec3_dot(local, frame->origin) + ft_vec3_dot(up, joint->position)};
}

/* One for each bind. Free it with g_free(). */
FtGauge *ft_cover_gauge_pose(const FtCover *self, const FtTransform *pose, FtVec3 up);

/* The least height there, or up to `slack` more; but no more than `known`, which may be infinite.
 */
double ft_cover_search(const FtCover *self, const FtGauge *gauges, FtZones zones, double slack,
                       double known);

/* The point of a pose that is least far along `up`. There must be skin there. */
FtVec3 ft_cover_find_least(const FtCover *self, const FtTransform *pose, FtVec3 up, FtZones zones);

/* Where each bind takes the model's vertices in a pose. Free it with g_free(). */
FtAffine *ft_cover_place_binds(const FtCover *self, const FtTransform *pose);

/* Moves the flesh's soles to the skin's, and gives it the skin's height. */
void ft_cover_fit_shape(const FtCover *self, const FtClipInfo *rig, double scale, FtShape *shape);
