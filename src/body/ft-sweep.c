/* ft_stage_read_pose() for a bundle of frames at a time, and only for the joints that matter. */
#include "ft-sweep.h"

#include "ft-bundle.h"
#include "ft-parallel.h"

#define FRAMES_IN_RANGE (32 * FT_BUNDLE_SIZE)

/* A joint of the rig that must be posed. */
typedef struct {
  int joint;
  FtLink link;
} Member;

typedef struct {
  const FtStage *stage;
  FtSweepFunc *func;
  gpointer data;
  GArray *to_hips; /* FtLink: the clip's own skeleton, from its root down. */
  GArray *members; /* Parents first, and without the hips. */
} Sweep;

/* What one thread works in. */
typedef struct {
  FtRowBundle rows;
  FtTransformBundle world;
  FtTransformBundle *pose; /* By the rig's joints. */
  FtVec3 *centres;         /* By frame, then by ball. */
} Room;

static gboolean
is_wanted(const FtShape *shape, int ball)
{
  return shape->balls[ball].bears_weight || ball == shape->toes[FT_LEFT] ||
         ball == shape->toes[FT_RIGHT];
}

static gboolean *
find_wanted_joints(const FtStage *stage)
{
  const FtSkeleton *rig = stage->rig->skeleton;
  gboolean *wanted = g_new0(gboolean, rig->n_joints);

  for (int ball = 0; ball < stage->shape->n_balls; ball++) {
    for (int i = 0; i < 3 && is_wanted(stage->shape, ball); i++)
      wanted[stage->shape->balls[ball].joints[i]] = TRUE;
  }
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    if (ft_stage_get_toe_joint(stage, side) != FT_NO_JOINT)
      wanted[ft_stage_get_toe_joint(stage, side)] = TRUE;
  }
  for (int j = rig->n_joints - 1; j >= 0; j--) {
    int parent = rig->joints[j].parent;

    if (wanted[j] && parent != FT_NO_JOINT)
      wanted[parent] = TRUE;
  }
  return wanted;
}

static FtLink
link_driver(const FtStage *stage, const FtDriver *driver)
{
  const FtSkeleton *skeleton = ft_clip_get_info(stage->played)->skeleton;

  if (driver->sets_position)
    return ft_link_for_joint(skeleton, driver->joint, stage->position_scale);
  return (FtLink){driver->joint != FT_NO_JOINT ? &skeleton->joints[driver->joint] : NULL,
                  driver->offset};
}

static GArray *
list_members(const FtStage *stage)
{
  g_autofree gboolean *wanted = find_wanted_joints(stage);
  GArray *members = g_array_new(FALSE, FALSE, sizeof(Member));

  for (int j = 0; j < stage->rig->skeleton->n_joints; j++) {
    if (wanted[j] && j != stage->rig->roles->hips)
      g_array_append_vals(members, &(Member){j, link_driver(stage, &stage->drivers[j])}, 1);
  }
  return members;
}

static GArray *
link_to_hips(const FtClipInfo *info)
{
  GArray *links = g_array_new(FALSE, FALSE, sizeof(FtLink));

  for (int j = info->roles->hips; j != FT_NO_JOINT; j = info->skeleton->joints[j].parent) {
    FtLink link = ft_link_for_joint(info->skeleton, j, 1);

    g_array_prepend_val(links, link);
  }
  return links;
}

static void
set_anchors(const Sweep *self, Room *room)
{
  FtTransformBundle hips;

  for (int i = 0; i < FT_BUNDLE_SIZE; i++)
    ft_bundle_set_transform(&hips, i, (FtTransform){.rotation = FT_QUAT_IDENTITY});
  for (guint n = 0; n < self->to_hips->len; n++) {
    FtTransformBundle parent = hips;

    ft_bundle_follow(&g_array_index(self->to_hips, FtLink, n), &room->rows, &parent, &hips);
  }
  for (int i = 0; i < FT_BUNDLE_SIZE; i++) {
    FtAnchors anchors = ft_stage_get_anchors(self->stage, ft_bundle_get_transform(&hips, i));

    ft_bundle_set_transform(&room->pose[self->stage->rig->roles->hips], i, anchors.hips);
    ft_bundle_set_transform(&room->world, i, anchors.world);
  }
}

/* As ft_ball_get_centre(). Most balls sit on a joint, and many others have no offset. */
static void
place_ball(const FtStage *stage, Room *room, int index)
{
  const FtBall *ball = &stage->shape->balls[index];
  const FtTransformBundle *first = &room->pose[ball->joints[0]];
  const FtVec3Bundle *second = &room->pose[ball->joints[1]].position;
  const FtVec3Bundle *third = &room->pose[ball->joints[2]].position;
  const FtVec3Bundle *centre = &first->position;
  FtVec3Bundle mixed, moved;

  if (ball->weights[0] != 1 || ball->weights[1] != 0 || ball->weights[2] != 0) {
    for (int i = 0; i < FT_BUNDLE_SIZE; i++) {
      FtVec3 sum = ft_vec3_scale(ft_bundle_get_vec3(&first->position, i), ball->weights[0]);

      sum = ft_vec3_add_scaled(sum, ft_bundle_get_vec3(second, i), ball->weights[1]);
      sum = ft_vec3_add_scaled(sum, ft_bundle_get_vec3(third, i), ball->weights[2]);
      ft_bundle_set_vec3(&mixed, i, sum);
    }
    centre = &mixed;
  }
  if (ft_vec3_dot(ball->offset, ball->offset) > 0) {
    FtVec3 offset = ft_quat_rotate(stage->rig_axes, ft_vec3_scale(ball->offset, stage->scale));

    for (int i = 0; i < FT_BUNDLE_SIZE; i++) {
      FtVec3 turned = ft_quat_rotate(ft_bundle_get_quat(&first->rotation, i), offset);

      ft_bundle_set_vec3(&moved, i, ft_vec3_add(ft_bundle_get_vec3(centre, i), turned));
    }
    centre = &moved;
  }
  for (int i = 0; i < FT_BUNDLE_SIZE; i++)
    room->centres[(gsize)i * stage->shape->n_balls + index] = ft_bundle_get_vec3(centre, i);
}

static void
pose_bundle(const Sweep *self, Room *room)
{
  const FtStage *stage = self->stage;

  set_anchors(self, room);
  for (guint n = 0; n < self->members->len; n++) {
    const Member *member = &g_array_index(self->members, Member, n);
    int parent = stage->rig->skeleton->joints[member->joint].parent;

    ft_bundle_follow(&member->link, &room->rows,
                     parent != FT_NO_JOINT ? &room->pose[parent] : &room->world,
                     &room->pose[member->joint]);
  }
  for (int ball = 0; ball < stage->shape->n_balls; ball++) {
    if (is_wanted(stage->shape, ball))
      place_ball(stage, room, ball);
  }
}

static void
report(const Sweep *self, const Room *room, int i, int k)
{
  const FtStage *stage = self->stage;
  FtSweptFrame frame = {k, ft_bundle_get_vec3(&room->pose[stage->rig->roles->hips].position, i),
                        .centres = room->centres + (gsize)i * stage->shape->n_balls};

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    int ball = stage->shape->toes[side];
    int toe = ft_stage_get_toe_joint(stage, side);

    if (ball >= 0)
      frame.toe_pivots[side] =
          toe != FT_NO_JOINT
              ? ft_stage_choose_toe_pivot(stage, frame.centres[ball],
                                          ft_bundle_get_vec3(&room->pose[toe].position, i))
              : frame.centres[ball];
  }
  self->func(&frame, self->data);
}

static void
sweep_range(int first, int end, gpointer data)
{
  const Sweep *self = data;
  const FtStage *stage = self->stage;
  g_autofree FtTransformBundle *pose = g_new(FtTransformBundle, stage->rig->skeleton->n_joints);
  g_autofree FtVec3 *centres = g_new0(FtVec3, (gsize)FT_BUNDLE_SIZE * stage->shape->n_balls);
  Room room = {.pose = pose, .centres = centres};

  for (int i = 0; i < FT_BUNDLE_SIZE; i++)
    room.rows.at[i] = ft_clip_new_row(stage->played);
  for (int k = first; k < end; k += FT_BUNDLE_SIZE) {
    int n = MIN(FT_BUNDLE_SIZE, end - k);

    for (int i = 0; i < n; i++)
      ft_clip_read_pose_row(stage->played, stage->first_frame + k + i, room.rows.at[i]);
    pose_bundle(self, &room);
    for (int i = 0; i < n; i++)
      report(self, &room, i, k + i);
  }
  for (int i = 0; i < FT_BUNDLE_SIZE; i++)
    g_free(room.rows.at[i]);
}

gboolean
ft_stage_sweep(const FtStage *stage, FtSweepFunc *func, gpointer data, GCancellable *cancellable)
{
  g_autoptr(GArray) to_hips = link_to_hips(ft_clip_get_info(stage->played));
  g_autoptr(GArray) members = list_members(stage);

  return ft_parallel_for(stage->n_frames, FRAMES_IN_RANGE, sweep_range,
                         &(Sweep){stage, func, data, to_hips, members}, cancellable);
}
