#include "ft-misreading.h"

#include "ft-detect.h"
#include "ft-root-position.h"
#include "ft-up-axis.h"

/* The lead that another axis needs over the present one. */
#define CLEAR_LEAD 2
/* In legs: less than this may be only the flesh. */
#define LEAST_GAIN 0.2
/* People, children included, are within this factor of the usual size; other rigs may be anything
 * from a mouse to a whale. */
#define MOST_PERSON_FACTOR 1.6
#define MOST_OTHER_FACTOR 25
#define USUAL_HEIGHT_METRES 1.7
#define LEGS_PER_HEIGHT 2

static FtUp
find_up(const FtGlimpse *glimpse)
{
  FtUp present = glimpse->info->up;
  double scores[FT_N_UPS];
  FtUp best = ft_up_weigh(glimpse, scores);

  return scores[best] > scores[present] + CLEAR_LEAD ? best : present;
}

static gboolean
find_root_adds(const FtGlimpse *glimpse, FtUp axis)
{
  FtVec3 up = ft_up_get_vector(axis);
  double replaced = ft_glimpse_find_floor(glimpse, up);
  double added = replaced + ft_vec3_dot(glimpse->root_offset, up);

  /* Whoever said that it adds is believed, unless that takes the body further from the floor. */
  if (glimpse->info->skeleton->root_adds)
    return fabs(added) <= fabs(replaced) + LEAST_GAIN * glimpse->leg;
  return glimpse->info->stated_unit == 0 && ft_root_seems_to_add(glimpse, axis);
}

static gboolean
fits_size(const FtClipInfo *info, double height, double size)
{
  return fabs(log(height / (USUAL_HEIGHT_METRES * size))) <
         log(info->roles->is_human ? MOST_PERSON_FACTOR : MOST_OTHER_FACTOR);
}

static double
find_unit(const FtClip *clip, double height)
{
  const FtClipInfo *info = ft_clip_get_info(clip);

  /* A size that the user gave does not say whether the skeleton was resized too. */
  if (height == 0 || info->metres_per_unit == info->stated_unit ||
      fits_size(info, height, info->skeleton_size) || fits_size(info, height, info->made_for))
    return info->metres_per_unit;

  double unit = ft_detect_unit(clip, info, FALSE, NULL);

  return fits_size(info, height * unit / info->metres_per_unit, info->skeleton_size)
             ? unit
             : info->metres_per_unit;
}

FtMisreading
ft_misreading_find(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_auto(FtGlimpse) glimpse = ft_glimpse_take(clip);
  FtMisreading self = {.up = find_up(&glimpse),
                       .height = LEGS_PER_HEIGHT * glimpse.leg * info->metres_per_unit};

  self.root_adds = find_root_adds(&glimpse, self.up);
  self.metres_per_unit = find_unit(clip, self.height);
  if (self.up != info->up)
    self.kind = FT_MISREAD_UP;
  else if (self.root_adds != info->skeleton->root_adds)
    self.kind = FT_MISREAD_ROOT;
  else if (self.metres_per_unit != info->metres_per_unit)
    self.kind = FT_MISREAD_UNIT;
  return self;
}
