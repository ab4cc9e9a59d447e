#include "ft-cover.h"

/* In legs. */
#define SLACK 0.0002
#define LARGEST_HAND 0.7

static FtZone
find_zone(const FtClipInfo *rig, const FtShape *shape, int joint)
{
  for (FtSide side = FT_LEFT; side <= FT_RIGHT && shape->heels[side] >= 0; side++) {
    FtLimb leg = ft_roles_get_leg(rig->roles, side);

    if (ft_skeleton_is_within(rig->skeleton, joint, leg.toe))
      return ft_zone_of_toes(side);
    if (ft_skeleton_is_within(rig->skeleton, joint, leg.end))
      return ft_zone_of_foot(side);
    if (ft_skeleton_is_within(rig->skeleton, joint, ft_roles_get(rig->roles, FT_BONE_HAND, side)))
      return ft_zone_of_hand(side);
  }
  return FT_ZONE_TRUNK;
}

/* A sword that dips under the floor must not hold the figure up. */
static gboolean
is_held(const FtCover *self, int bind, FtZone zone, double leg_length)
{
  double size = ft_skin_measure_bind(self->model, bind) *
                cbrt(fabs(ft_affine_get_volume(&self->binds[bind].frame)));

  return (zone == ft_zone_of_hand(FT_LEFT) || zone == ft_zone_of_hand(FT_RIGHT)) &&
         size > LARGEST_HAND * leg_length;
}

FtCover *
ft_cover_new(const FtSkin *skin, const FtClipInfo *rig, const FtShape *shape, double scale)
{
  int n_binds = (int)skin->model->binds->len, n_listed = 0;
  g_autofree FtZone *zones = g_new0(FtZone, n_binds);
  FtCover *self = g_new(FtCover, 1);
  gboolean has_trunk = FALSE;

  *self = (FtCover){ft_model_ref(skin->model), n_binds, g_new0(FtPin, n_binds),
                    SLACK * shape->leg_length * scale, g_new0(int, n_binds)};
  for (int i = 0; i < n_binds; i++) {
    const FtBind *bind = ft_model_get_bind(skin->model, i);
    const FtPin *pin = &skin->pins[bind->node];

    self->binds[i] =
        (FtPin){pin->joint, ft_affine_multiply(ft_affine_from_scale(scale),
                                               ft_affine_multiply(pin->frame, bind->to_node))};
    zones[i] = find_zone(rig, shape, pin->joint);
    has_trunk |= zones[i] == FT_ZONE_TRUNK && ft_skin_bind_leads(skin->model, i);
  }
  for (FtZone zone = 0; zone < FT_N_ZONES; zone++) {
    for (int i = 0; i < n_binds; i++) {
      if (zones[i] == zone && ft_skin_bind_leads(skin->model, i) &&
          !(has_trunk && is_held(self, i, zone, shape->leg_length * scale)))
        self->by_zone[n_listed++] = i;
    }
    self->starts[zone + 1] = n_listed;
  }
  return self;
}

void
ft_cover_free(FtCover *self)
{
  ft_model_unref(self->model);
  g_free(self->binds);
  g_free(self->by_zone);
  g_free(self);
}

static int
count_binds(const FtCover *self, FtZones zones)
{
  return self->starts[MAX(zones.first, zones.last) + 1] -
         self->starts[MIN(zones.first, zones.last)];
}

gboolean
ft_cover_has(const FtCover *self, FtZones zones)
{
  return count_binds(self, zones) > 0;
}

static FtSkinSearch
search(const FtCover *self, const FtGauge *gauges, FtZones zones, double slack, double known)
{
  FtSkinSearch found = {gauges, slack, known};

  ft_skin_search(&found, self->model, self->by_zone + self->starts[MIN(zones.first, zones.last)],
                 count_binds(self, zones));
  return found;
}

double
ft_cover_search(const FtCover *self, const FtGauge *gauges, FtZones zones, double slack,
                double known)
{
  return search(self, gauges, zones, slack, known).least;
}

static FtAffine
place_bind(const FtCover *self, const FtTransform *pose, guint bind)
{
  return ft_affine_multiply(ft_affine_from_transform(pose[self->binds[bind].joint]),
                            self->binds[bind].frame);
}

FtGauge *
ft_cover_gauge_pose(const FtCover *self, const FtTransform *pose, FtVec3 up)
{
  FtGauge *gauges = g_new(FtGauge, self->n_binds);

  for (int i = 0; i < self->n_binds; i++)
    gauges[i] = ft_cover_gauge(&self->binds[i].frame, &pose[self->binds[i].joint], up);
  return gauges;
}

FtVec3
ft_cover_find_least(const FtCover *self, const FtTransform *pose, FtVec3 up, FtZones zones)
{
  g_autofree FtGauge *gauges = ft_cover_gauge_pose(self, pose, up);
  const FtSkinVertex *vertex =
      ft_model_get_vertex(self->model, search(self, gauges, zones, self->slack, INFINITY).vertex);
  const FtInfluence *influences = ft_model_get_influences(self->model, vertex);
  FtVec3 point = ft_vec3(0, 0, 0);
  double weight = 0;

  for (guint i = 0; i < vertex->n_influences; i++) {
    FtAffine placed = place_bind(self, pose, influences[i].bind);

    weight += influences[i].weight;
    point = ft_vec3_lerp(point, ft_affine_point(&placed, ft_vec3_from_floats(vertex->position)),
                         influences[i].weight / weight);
  }
  return point;
}

FtAffine *
ft_cover_place_binds(const FtCover *self, const FtTransform *pose)
{
  FtAffine *placed = g_new(FtAffine, self->n_binds);

  for (int i = 0; i < self->n_binds; i++)
    placed[i] = place_bind(self, pose, i);
  return placed;
}

/* How far the skin reaches from a joint along a direction. */
static double
measure_reach(const FtCover *self, const FtTransform *pose, int joint, FtVec3 direction,
              FtZones zones)
{
  FtVec3 furthest = ft_cover_find_least(self, pose, ft_vec3_scale(direction, -1), zones);

  return ft_vec3_dot(ft_vec3_sub(furthest, pose[joint].position), direction);
}

/* Until its surface is `reach` along a direction. */
static void
slide_ball(FtBall *ball, FtVec3 direction, double reach)
{
  ball->offset =
      ft_vec3_add_scaled(ft_vec3_flatten(ball->offset, direction), direction, reach - ball->radius);
}

static void
fit_foot(const FtCover *self, const FtClipInfo *rig, const FtTransform *rest, double scale,
         FtSide side, FtShape *shape)
{
  FtZones zones = {ft_zone_of_foot(side), ft_zone_of_toes(side)};
  int ankle = ft_roles_get(rig->roles, FT_BONE_FOOT, side);
  const FtSole *sole = &rig->soles[side];
  const FtVec3 directions[] = {sole->down, sole->forward, ft_vec3_scale(sole->forward, -1)};
  FtBall *heel = &shape->balls[shape->heels[side]], *toe = &shape->balls[shape->toes[side]];
  double reaches[3];

  for (int i = 0; i < 3; i++)
    reaches[i] = measure_reach(self, rest, ankle,
                               ft_quat_rotate(rest[ankle].rotation, directions[i]), zones) /
                 scale;
  slide_ball(heel, directions[0], reaches[0]);
  slide_ball(heel, directions[2], reaches[2]);
  slide_ball(toe, directions[0], reaches[0]);
  if (ft_vec3_dot(toe->offset, sole->forward) + toe->radius > reaches[1])
    slide_ball(toe, directions[1], reaches[1]);
}

void
ft_cover_fit_shape(const FtCover *self, const FtClipInfo *rig, double scale, FtShape *shape)
{
  g_autofree FtTransform *rest = g_new(FtTransform, rig->skeleton->n_joints);
  FtVec3 up = ft_up_get_vector(rig->up);

  ft_pose_from_row(rig->skeleton, NULL, rest);
  for (int j = 0; j < rig->skeleton->n_joints; j++)
    rest[j].position = ft_vec3_scale(rest[j].position, scale);
  ft_pose_to_world(rig->skeleton, rest);
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    if (ft_cover_has(self, (FtZones){ft_zone_of_foot(side), ft_zone_of_toes(side)}))
      fit_foot(self, rig, rest, scale, side, shape);
  }

  double height = measure_reach(self, rest, 0, up, FT_WHOLE_SKIN) +
                  measure_reach(self, rest, 0, ft_vec3_scale(up, -1), FT_WHOLE_SKIN);

  /* A pair of shoes is not the figure. */
  if (rig->roles->is_human && height / scale > 0.9 * shape->span)
    shape->span = height / scale;
  else if (!rig->roles->is_human)
    shape->span = fmax(shape->span, height / scale);
}
