/* What every Check suite shares. A suite defines ft_test_add_all() and gets its main() here. */
#pragma once

#include "ft-readers.h"

#include <check.h>

void ft_test_add_all(TCase *tests);

/* Reports a skipped test. For ft_test_add_all(), in place of adding the test. */
void ft_test_skip(const char *reason);

/* For ft_test_add_all(), before a test that needs `what`. Reports a skip on Windows. */
gboolean ft_test_is_on_unix(const char *what);

#define ft_assert_near(a, b, tolerance)                                                            \
  ft_test_check_near((a), (b), (tolerance), #a, __FILE__, __LINE__)
#define ft_assert_vec3_near(a, b, tolerance)                                                       \
  ft_test_check_vec3_near((a), (b), (tolerance), #a, __FILE__, __LINE__)
#define ft_assert_no_error(error)                                                                  \
  ck_assert_msg((error) == NULL, "%s", (error) != NULL ? (error)->message : "")

/* Unlike Check's own assertions, these cost nothing when they hold, so they suit inner loops. */
void ft_test_check_near(double a, double b, double tolerance, const char *text, const char *file,
                        int line);
void ft_test_check_vec3_near(FtVec3 a, FtVec3 b, double tolerance, const char *text,
                             const char *file, int line);

/* Files. Loading fails the test if the file is refused. */

/* A path within the source tree, such as "tests/data/cases/baseline.bvh". */
char *ft_test_path(const char *relative);

/* A path within ../shared, which holds other people's files and may be absent. */
char *ft_test_shared_path(const char *relative);

/* For ft_test_add_all(): whether ../shared has this file or folder. Reports a skip if not. */
gboolean ft_test_have_shared(const char *relative);

/* The sorted paths of a folder's files with this ending. */
GPtrArray *ft_test_list_files(const char *folder, const char *ending);

/* A folder of this test's own, removed when the suite ends. */
const char *ft_test_get_scratch(void);

/* Makes writing there fail in one of several ways, and returns the cause that a message should
 * give. The first way is a lack of room. */
const char *ft_test_forbid_writing(int obstacle);
void ft_test_allow_writing(void);
extern const int ft_test_n_obstacles;

FtClip *ft_test_load(const char *path);
FtClip *ft_test_load_sample(const char *name);     /* "walk.bvh" or "ground-sit.bvh" */
FtClip *ft_test_load_case(const char *name);       /* From tests/data/cases. */
FtClip *ft_test_load_shared(const char *relative); /* "corpus/accad-walk.bvh" */

/* Clips. */

FtClip *ft_test_clip_from_text(const char *bvh);
char *ft_test_clip_to_text(FtClip *clip);

/* What the format of this name writes. */
GBytes *ft_test_write(FtClip *clip, const char *format);

/* One root with six channels, then joints in any of the six rotation orders, a few with position
 * channels too. Every leaf has an End Site. */
FtSkeleton *ft_test_random_skeleton(GRand *rand, int n_joints);

/* Unrelated poses at 30 frames a second: centimetres, Y up, no reference frame. */
FtClip *ft_test_random_clip(GRand *rand, int n_joints, int n_frames);

/* One joint, whose only channel is its X position and holds the frame's number. */
FtClip *ft_test_counting_clip(int n_frames, const char *frame_time);

/* A person 1.7 m tall, standing still on the floor in a T-pose and facing +Z. */
typedef struct {
  /* Between commas: hips, chest, neck, head; collar, shoulder, elbow, wrist; hip, knee, ankle, toe.
   * A limb's name has $ for its side. NULL gives names that mean nothing. */
  const char *names;
  const char *left, *right;
  double metres_per_unit;
  FtUp up;
} FtTestPerson;

/* Joints 0 to 3 are the trunk; then come the left arm, right arm, left leg and right leg. */
FtClip *ft_test_person(const FtTestPerson *person);

FtVec3 ft_test_random_vec3(GRand *rand, double reach);
FtQuat ft_test_random_quat(GRand *rand);

/* The world position of the joint with this name. */
FtVec3 ft_test_get_position(const FtClip *clip, int frame, const char *joint);
double ft_test_get_value(const FtClip *clip, int frame, int column);

/* The same frame count and columns, and every value within `tolerance`, which may be 0. */
void ft_test_assert_same_rows(const FtClip *a, const FtClip *b, double tolerance);
