/* What other programs cannot see: the command-line tests have them read the files. */
#include "ft-error.h"
#include "ft-export-space.h"
#include "ft-figure-mesh.h"
#include "ft-rig2d.h"
#include "ft-shape.h"
#include "ft-standing.h"
#include "ft-test.h"

static const char *const formats[] = {"glb", "usda", "rig2d"};
static const char *const samples[] = {"walk.bvh", "ground-sit.bvh"};

typedef struct {
  int *n_reads;
  GCancellable *cancellable; /* Cancelled at the thousandth read. */
} Meter;

static void
read_metered(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Meter *meter = data;

  if (++*meter->n_reads == 1000 && meter->cancellable != NULL)
    g_cancellable_cancel(meter->cancellable);
  ft_clip_read_row(base, frame % ft_clip_get_info(base)->n_frames, row);
}

static FtClip *
repeat_walk(int n_frames, Meter meter)
{
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  FtClipInfo info = *ft_clip_get_info(walk);

  info.n_frames = n_frames;
  return ft_clip_new_view(walk, &info, read_metered, &meter, sizeof meter);
}

static GError *
write_and_fail(FtClip *clip, const char *format, GCancellable *cancellable)
{
  g_autoptr(GOutputStream) stream = g_memory_output_stream_new_resizable();
  GError *error = NULL;

  ck_assert(!ft_format_find(format)->write(clip, NULL, stream, cancellable, &error));
  return error;
}

START_TEST(a_cancelled_writer_stops_soon)
{
  int n_reads = 0;
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(FtClip) clip = repeat_walk(100000, (Meter){&n_reads, cancellable});
  g_autoptr(GError) error = write_and_fail(clip, formats[_i], cancellable);

  ck_assert(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
  ck_assert_int_lt(n_reads, 10000);
}
END_TEST

START_TEST(a_clip_too_long_to_hold_is_refused_at_once)
{
  int n_reads = 0;
  g_autoptr(FtClip) clip = repeat_walk(20000000, (Meter){&n_reads});
  g_autoptr(GError) error = write_and_fail(clip, _i == 0 ? "glb" : "rig2d", NULL);

  ck_assert(g_error_matches(error, FT_ERROR, FT_ERROR_LIMIT));
  ck_assert_int_lt(n_reads, 200);
}
END_TEST

START_TEST(a_preview_costs_the_same_on_any_length_of_clip)
{
  int n_reads = 0;
  g_autoptr(FtClip) clip = repeat_walk(G_MAXINT, (Meter){&n_reads});
  g_autoptr(FtRig2d) rig = ft_rig2d_new(clip, FT_RIG2D_SIDE, NULL);
  g_autofree FtRig2dSegment *segments = g_new(FtRig2dSegment, rig->n_bones);

  ck_assert_int_lt(n_reads, 200);
  n_reads = 0;
  ft_rig2d_project(rig, G_MAXINT, segments);
  ft_rig2d_project(rig, -5, segments);
  ck_assert_int_eq(n_reads, 2);
}
END_TEST

static FtVec3
get_position(const FtVertex *vertex)
{
  return ft_vec3(vertex->position[0], vertex->position[1], vertex->position[2]);
}

static FtVec3
skin(const FtVertex *vertex, const FtTransform *bound, const FtTransform *posed)
{
  FtVec3 sum = ft_vec3(0, 0, 0);

  for (int i = 0; i < 4; i++) {
    int j = vertex->joints[i];
    FtVec3 inside = ft_quat_rotate(ft_quat_invert(bound[j].rotation),
                                   ft_vec3_sub(get_position(vertex), bound[j].position));

    sum = ft_vec3_add_scaled(sum, ft_transform_point(&posed[j], inside), vertex->weights[i]);
  }
  return sum;
}

static double
miss_ball(const FtBall *ball, const FtTransform *world, double scale, FtVec3 point)
{
  return fabs(ft_vec3_distance(point, ft_ball_get_centre(ball, world, scale)) -
              ball->radius * scale);
}

/* How far skinning takes a vertex off the ball that it was made on. */
static double
measure_drift(const FtShape *shape, double scale, const FtVertex *vertex, const FtTransform *bound,
              const FtTransform *posed)
{
  double drift = INFINITY;

  for (const FtBall *ball = shape->balls; ball < shape->balls + shape->n_balls; ball++) {
    if (miss_ball(ball, bound, scale, get_position(vertex)) < 1e-6)
      drift = fmin(drift, miss_ball(ball, posed, scale, skin(vertex, bound, posed)));
  }
  return drift;
}

START_TEST(the_skin_follows_the_flesh)
{
  g_autoptr(FtClip) clip = ft_test_load_sample(samples[_i]);
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree FtTransform *bound = g_new(FtTransform, info->skeleton->n_joints);
  g_autofree FtTransform *posed = g_new(FtTransform, info->skeleton->n_joints);
  double worst[3] = {0};

  ft_clip_read_world(clip, 0, posed);
  ft_standing_pose_find(clip, bound);

  g_autoptr(FtShape) shape = ft_shape_new(info, posed);
  g_autoptr(FtFigureMesh) mesh = ft_figure_mesh_new(clip, bound);

  ft_clip_pose_to_y_up_metres(clip, bound);
  ft_pose_to_world(info->skeleton, bound);
  for (int i = 0; i < 5; i++) {
    ft_clip_read_local(clip, ft_clip_get_sample_frame(clip, i, 5), posed);
    ft_clip_pose_to_y_up_metres(clip, posed);
    ft_pose_to_world(info->skeleton, posed);
    for (FtSide side = FT_LEFT; side <= FT_CENTRE; side++) {
      const GArray *vertices = mesh->sides[side].vertices;

      for (guint v = 0; v < vertices->len; v++)
        worst[side] =
            fmax(worst[side], measure_drift(shape, info->metres_per_unit,
                                            &g_array_index(vertices, FtVertex, v), bound, posed));
    }
  }
  /* Limbs are rigid; the trunk blends several joints. */
  ft_assert_near(worst[FT_LEFT], 0, 1e-5);
  ft_assert_near(worst[FT_RIGHT], 0, 1e-5);
  ft_assert_near(worst[FT_CENTRE], 0, 0.035);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, a_cancelled_writer_stops_soon, 0, G_N_ELEMENTS(formats));
  tcase_add_loop_test(tests, a_clip_too_long_to_hold_is_refused_at_once, 0, 2);
  tcase_add_test(tests, a_preview_costs_the_same_on_any_length_of_clip);
  tcase_add_loop_test(tests, the_skin_follows_the_flesh, 0, G_N_ELEMENTS(samples));
}
