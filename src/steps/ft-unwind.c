/* A view computes each row alone, so where it turns a joint far it may spell neighbouring frames'
 * rotations with distant Euler angles. This last step picks, for each joint that was turned, the
 * angles nearest the frame before. That takes a pass over the clip, which waits until angles
 * rather than poses are asked for, and keeps only the frames at which the spelling changes. */
#include "ft-step.h"

/* Angles this near the last frame's, in degrees all told, cannot be bettered. */
#define CLOSE 20
#define NOISE 1e-4

/* From `frame` on, the middle angle is multiplied by `sign`, and then `add` is added. */
typedef struct {
  int frame;
  double sign;
  FtVec3 add;
} Spelling;

typedef struct {
  int n_joints;
  guint8 *turned;
  GPtrArray *spellings; /* For each joint, an array of Spelling. NULL until first needed. */
} Unwind;

static FtVec3
get_angles(const FtJoint *joint, const double *row)
{
  FtVec3 angles = ft_vec3(0, 0, 0);

  for (int i = 0; i < joint->order.n_axes; i++)
    angles.at[i] = row[joint->rotation_columns[i]];
  return angles;
}

static FtVec3
spell(const Spelling *spelling, FtVec3 angles)
{
  angles.y *= spelling->sign;
  return ft_vec3_add(angles, spelling->add);
}

/* Only in gimbal lock do two spellings differ by other than half turns. */
static gboolean
holds_for_any_pose(const Spelling *spelling)
{
  return remainder(spelling->add.x, 180) == 0 && remainder(spelling->add.z, 180) == 0 &&
         (remainder(spelling->add.x, 360) == 0) == (spelling->sign > 0);
}

static Spelling
find_spelling(int frame, FtVec3 given, FtVec3 wanted)
{
  gboolean is_flipped = fabs(remainder(wanted.y - given.y, 360)) > NOISE;
  Spelling spelling = {frame, is_flipped ? -1 : 1};

  spelling.add = ft_vec3_sub(wanted, spell(&spelling, given));
  for (int i = 0; i < 3; i++) {
    if (fabs(remainder(spelling.add.at[i], 180)) < NOISE)
      spelling.add.at[i] = 180 * rint(spelling.add.at[i] / 180);
  }
  return spelling;
}

/* Returns the angles of this frame. */
static FtVec3
follow(GArray *spellings, const FtJoint *joint, int frame, FtVec3 given, FtVec3 before)
{
  const Spelling *current = &g_array_index(spellings, Spelling, spellings->len - 1);
  FtVec3 spelt = spell(current, given);
  FtVec3 nearest = before;

  if (holds_for_any_pose(current) && ft_vec3_distance(spelt, before) < CLOSE)
    return spelt;
  if (joint->order.n_axes == 3) {
    ft_quat_to_euler_near(ft_quat_from_euler(&joint->order, given.at), &joint->order, nearest.at);
  } else {
    for (int i = 0; i < 3; i++)
      nearest.at[i] = before.at[i] + remainder(given.at[i] - before.at[i], 360);
  }
  if (ft_vec3_distance(nearest, spelt) > NOISE) {
    Spelling spelling = find_spelling(frame, given, nearest);

    g_array_append_val(spellings, spelling);
  }
  return nearest;
}

static GPtrArray *
find_spellings(const Unwind *self, const FtClip *clip)
{
  const FtJoint *joints = ft_clip_get_info(clip)->skeleton->joints;
  GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  g_autofree FtVec3 *before = g_new0(FtVec3, self->n_joints);
  g_autofree double *row = ft_clip_new_row(clip);
  int first = ft_clip_get_first_motion_frame(clip);
  const Spelling as_given = {0, 1};

  for (int j = 0; j < self->n_joints; j++)
    g_ptr_array_add(all, g_array_append_val(g_array_new(FALSE, FALSE, sizeof as_given), as_given));
  for (int frame = first; frame < ft_clip_get_info(clip)->n_frames; frame++) {
    ft_clip_read_row(clip, frame, row);
    for (int j = 0; j < self->n_joints; j++) {
      FtVec3 given = get_angles(&joints[j], row);

      if (self->turned[j])
        before[j] =
            frame > first ? follow(all->pdata[j], &joints[j], frame, given, before[j]) : given;
    }
  }
  return all;
}

static const Spelling *
look_up(const GArray *spellings, int frame)
{
  guint low = 0;

  for (guint high = spellings->len; high - low > 1;) {
    guint middle = (low + high) / 2;

    *(g_array_index(spellings, Spelling, middle).frame <= frame ? &low : &high) = middle;
  }
  return &g_array_index(spellings, Spelling, low);
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  Unwind *self = (Unwind *)data;

  if (g_once_init_enter(&self->spellings))
    g_once_init_leave(&self->spellings, find_spellings(self, base));

  ft_clip_read_row(base, frame, row);
  for (int j = 0; j < self->n_joints; j++) {
    const FtJoint *joint = &ft_clip_get_info(base)->skeleton->joints[j];
    const Spelling *spelling = look_up(self->spellings->pdata[j], frame);
    FtVec3 angles = spell(spelling, get_angles(joint, row));

    for (int i = 0; i < joint->order.n_axes && spelling->frame > 0; i++)
      row[joint->rotation_columns[i]] = ft_round_angle(angles.at[i]);
  }
}

static void
free_unwind(gpointer data)
{
  Unwind *self = data;

  g_clear_pointer(&self->spellings, g_ptr_array_unref);
  g_free(self->turned);
  g_free(self);
}

FtClip *
ft_unwind(FtClip *clip, const guint8 *turned)
{
  int n_joints = ft_clip_get_info(clip)->skeleton->n_joints;

  if (memchr(turned, TRUE, n_joints) == NULL)
    return ft_clip_ref(clip);

  Unwind *self = g_new(Unwind, 1);

  *self = (Unwind){n_joints, g_memdup2(turned, n_joints)};
  return ft_clip_new_respelling(clip, read_row, self, free_unwind);
}

FtClip *
ft_step_unwind(FtClip *clip, const FtEdit *edit, GError **error)
{
  return ft_unwind(clip, edit->notes->turned);
}
