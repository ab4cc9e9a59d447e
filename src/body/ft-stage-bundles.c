#include "ft-stage-bundles.h"

#include "ft-parallel.h"

#define FRAMES_IN_RANGE (32 * FT_BUNDLE_SIZE)

/* A joint of the rig that must be posed. */
typedef struct {
  int joint;
  FtLink link;
} Member;

typedef struct {
  const FtStage *stage;
  FtBundleFunc *func;
  gpointer data;
  GArray *to_hips;   /* FtLink: the clip's own skeleton, from its root down. */
  GArray *members;   /* Without the hips. */
  const int *frames; /* NULL for all. */
} Job;

static FtLink
link_driver(const FtStage *stage, const FtDriver *driver)
{
  const FtSkeleton *skeleton = ft_clip_get_info(stage->played)->skeleton;

  if (driver->sets_position)
    return ft_link_for_joint(skeleton, driver->joint, stage->position_scale);
  return (FtLink){driver->joint != FT_NO_JOINT ? &skeleton->joints[driver->joint] : NULL,
                  driver->offset};
}

/* Parents first. */
static GArray *
list_members(const FtStage *stage, const FtNeed *needs)
{
  const FtSkeleton *rig = stage->rig->skeleton;
  g_autofree FtNeed *needed = g_memdup2(needs, sizeof *needs * rig->n_joints);
  GArray *members = g_array_new(FALSE, FALSE, sizeof(Member));

  for (int j = rig->n_joints - 1; j >= 0; j--) {
    if (needed[j] != FT_NEED_NOTHING && rig->joints[j].parent != FT_NO_JOINT)
      needed[rig->joints[j].parent] = FT_NEED_ALL;
  }
  for (int j = 0; j < rig->n_joints; j++) {
    if (needed[j] == FT_NEED_NOTHING || j == stage->rig->roles->hips)
      continue;

    Member member = {j, link_driver(stage, &stage->drivers[j])};

    member.link.only_moves = needed[j] == FT_NEED_PLACE;
    g_array_append_val(members, member);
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
find_anchors(const Job *job, const FtRowBundle *rows, FtTransformBundle *hips,
             FtTransformBundle *world)
{
  for (int i = 0; i < FT_BUNDLE_SIZE; i++)
    ft_bundle_set_transform(hips, i, (FtTransform){.rotation = FT_QUAT_IDENTITY});
  for (guint n = 0; n < job->to_hips->len; n++) {
    FtTransformBundle parent = *hips;

    ft_bundle_follow(&g_array_index(job->to_hips, FtLink, n), rows, &parent, hips);
  }
  for (int i = 0; i < FT_BUNDLE_SIZE; i++) {
    FtAnchors anchors = ft_stage_get_anchors(job->stage, ft_bundle_get_transform(hips, i));

    ft_bundle_set_transform(hips, i, anchors.hips);
    ft_bundle_set_transform(world, i, anchors.world);
  }
}

static void
pose_bundle(const Job *job, const FtRowBundle *rows, FtTransformBundle *pose)
{
  const FtClipInfo *rig = job->stage->rig;
  FtTransformBundle world;

  find_anchors(job, rows, &pose[rig->roles->hips], &world);
  for (guint n = 0; n < job->members->len; n++) {
    const Member *member = &g_array_index(job->members, Member, n);
    int parent = rig->skeleton->joints[member->joint].parent;

    ft_bundle_follow(&member->link, rows, parent != FT_NO_JOINT ? &pose[parent] : &world,
                     &pose[member->joint]);
  }
}

static void
pose_range(int first, int end, gpointer data)
{
  const Job *job = data;
  const FtStage *stage = job->stage;
  g_autofree FtTransformBundle *pose = g_new(FtTransformBundle, stage->rig->skeleton->n_joints);
  FtRowBundle rows;

  for (int i = 0; i < FT_BUNDLE_SIZE; i++)
    rows.at[i] = ft_clip_new_row(stage->played);
  for (int k = first; k < end; k += FT_BUNDLE_SIZE) {
    int n = MIN(FT_BUNDLE_SIZE, end - k);

    for (int i = k; i < k + n; i++)
      ft_clip_read_pose_row(stage->played,
                            stage->first_frame + (job->frames != NULL ? job->frames[i] : i),
                            rows.at[i - k]);
    pose_bundle(job, &rows, pose);
    job->func(k, n, pose, job->data);
  }
  for (int i = 0; i < FT_BUNDLE_SIZE; i++)
    g_free(rows.at[i]);
}

gboolean
ft_stage_pose_chosen(const FtStage *stage, const int *frames, int n_frames, const FtNeed *needs,
                     FtBundleFunc *func, gpointer data, GCancellable *cancellable)
{
  g_autoptr(GArray) to_hips = link_to_hips(ft_clip_get_info(stage->played));
  g_autoptr(GArray) members = list_members(stage, needs);

  return ft_parallel_for(n_frames, FRAMES_IN_RANGE, pose_range,
                         &(Job){stage, func, data, to_hips, members, frames}, cancellable);
}

gboolean
ft_stage_pose_bundles(const FtStage *stage, const FtNeed *needs, FtBundleFunc *func, gpointer data,
                      GCancellable *cancellable)
{
  return ft_stage_pose_chosen(stage, NULL, stage->n_frames, needs, func, data, cancellable);
}
