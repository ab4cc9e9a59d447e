#include "ft-named-size.h"

#include "ft-analysis.h"
#include "ft-detect.h"
#include "ft-digits.h"
#include "ft-sl-body.h"
#include "ft-sl-skeleton.h"

#include <string.h>

#define LEAST_SIZE 0.001
#define MOST_SIZE 1000
#define MOST_FRAMES 3000

/* A misfit is in leg lengths: the distance from the floor, plus the slide in this long. */
#define SLIDE_SECONDS 0.5
#define SOUND_MISFIT 0.08
#define TELLING_GAIN 0.01
#define SLIGHT_LOSS 0.03
#define TELLING_LOSS 0.25

/* How much further from a usual height, as a logarithm, a person may be at the named size than at
 * size 1, and still be taken as resized whole: by what the digits say, for a number and a word. */
static const double doubts[][2] = {
    [FT_DIGITS_DENY] = {-INFINITY, -0.5},
    [FT_DIGITS_ARE_SILENT] = {-0.1, 0.4},
    [FT_DIGITS_CONFIRM] = {0.6, INFINITY},
};

const char *
ft_size_get_word(double size)
{
  if (fabs(size - 1) < 1e-9)
    return NULL;
  return fabs(size - 0.5) < 1e-9 ? "half" : size < 1 ? "petite" : "giant";
}

/* The length of the number at the start of `text`, or 0 if there is none that can be a size. */
static size_t
read_number(const char *text, size_t least_decimals, double *size)
{
  size_t n_whole = strspn(text, "0123456789");
  size_t n_decimals = text[n_whole] == '.' ? strspn(text + n_whole + 1, "0123456789") : 0;
  size_t length = n_whole + (n_decimals > 0) + n_decimals;
  g_autofree char *number = g_strndup(text, length);

  *size = g_ascii_strtod(number, NULL);
  return n_decimals >= least_decimals && *size >= LEAST_SIZE && *size <= MOST_SIZE ? length : 0;
}

/* The length of "_petite-0.30" or the like at the start of `text`, or 0. */
static size_t
read_mark(const char *text, double *size)
{
  static const char *const starts[] = {"_petite-", "_half-", "_giant-"};

  for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
    size_t length =
        g_str_has_prefix(text, starts[i]) ? read_number(text + strlen(starts[i]), 0, size) : 0;

    if (length > 0)
      return strlen(starts[i]) + length;
  }
  return 0;
}

double
ft_name_get_size(const char *name)
{
  double product = 0, size = 0;

  for (; *name != '\0'; name++) {
    if (read_mark(name, &size) > 0)
      product = product > 0 ? product * size : size;
  }
  return product >= LEAST_SIZE && product <= MOST_SIZE ? product : 0;
}

gboolean
ft_name_belies_size(const char *name, double size)
{
  double named = ft_name_get_size(name);

  /* A name has two decimals. */
  return named > 0 && fabs(named - size) > 0.006 * fmax(size, 1);
}

char *
ft_name_drop_size(const char *name)
{
  GString *rest = g_string_new(NULL);
  double size = 0;

  while (*name != '\0') {
    size_t length = read_mark(name, &size);

    if (length == 0)
      g_string_append_c(rest, *name);
    name += MAX(length, 1);
  }
  return g_string_free(rest, FALSE);
}

/* The last "_0.30" that stands alone, or 0. It may as well be a speed or a version. */
static double
find_bare_size(const char *name)
{
  double found = 0, size = 0;

  for (; (name = strchr(name, '_')) != NULL; name++) {
    size_t length = read_number(name + 1, 2, &size);

    if (length > 0 && !g_ascii_isalnum(name[1 + length]))
      found = size;
  }
  return found;
}

static double
measure_misfit(FtClip *clip)
{
  FtClipInfo info = *ft_clip_get_info(clip);

  info.n_frames = MIN(info.n_frames, MOST_FRAMES);

  g_autoptr(FtClip) start = ft_clip_new_view(clip, &info, NULL, NULL, 0);
  g_autoptr(FtStage) stage =
      ft_stage_new(start, &(FtAvatar){ft_body_for_clip(clip), info.made_for});
  g_autoptr(FtAnalysis) analysis = ft_analysis_new(stage, NULL);
  double misfit = analysis->slide_speed * SLIDE_SECONDS;

  for (int k = 0; k < analysis->n_frames; k++)
    misfit += fabs(analysis->footing[k]) / analysis->n_frames;
  return misfit / ft_stage_get_leg_length(stage);
}

static FtClip *
read_as_hips_only(FtClip *clip, double size)
{
  FtClipInfo info = *ft_clip_get_info(clip);

  info.made_for *= size;
  return ft_clip_new_view(clip, &info, NULL, NULL, 0);
}

/* NULL if the skeleton is likelier to be as large as it looks. */
static FtClip *
read_as_whole(FtClip *clip, double size, FtDigitsSay digits, gboolean has_word)
{
  FtClipInfo info = *ft_clip_get_info(clip);
  gboolean has_second_life_names = ft_sl_names_match(info.skeleton);
  double before = 0, after = 0;

  ft_detect_unit(clip, &info, has_second_life_names, &before);
  info.made_for *= size;
  info.skeleton_size *= size;

  FtStated stated = {ft_detect_unit(clip, &info, has_second_life_names, &after)};
  g_autoptr(FtClip) sized = ft_clip_new_view(clip, &info, NULL, NULL, 0);

  /* A creature may be of any height. */
  if (!info.roles->is_human)
    after = before;
  if (after - before > doubts[digits][has_word])
    return NULL;
  return ft_clip_detect(sized, &stated, has_second_life_names);
}

/* A word is believed unless the clip speaks against it, and a bare number only if it speaks for it.
 * The offsets' digits and the height tell whether the whole skeleton was resized, and the motion
 * whether the hips alone were. */
static FtClip *
apply_size(FtClip *clip, double size, gboolean has_word)
{
  if (size == 0 || ft_size_get_word(size) == NULL)
    return ft_clip_ref(clip);

  const FtClipInfo *info = ft_clip_get_info(clip);
  gboolean has_own_bones = ft_body_for_clip(clip)->has_own_bones;
  FtDigitsSay digits =
      ft_digits_tell_size(info->skeleton, size * info->skeleton_size, info->skeleton_size);
  /* Second Life's clips are seldom resized whole, and a .anim has no skeleton to resize. */
  gboolean may_be_whole =
      !has_own_bones || (digits == FT_DIGITS_CONFIRM && info->second_life == NULL);
  g_autoptr(FtClip) whole = may_be_whole ? read_as_whole(clip, size, digits, has_word) : NULL;

  if (whole != NULL && (digits == FT_DIGITS_CONFIRM || !info->roles->is_human))
    return g_steal_pointer(&whole);

  g_autoptr(FtClip) hips_only = read_as_hips_only(clip, size);
  double as_it_is = measure_misfit(clip);
  double as_resized = measure_misfit(hips_only);
  /* Other rigs seldom have just their hips resized, so they must show it more clearly. */
  gboolean is_clear =
      as_resized < 0.6 * as_it_is - TELLING_GAIN && (has_word || as_resized < 2 * SOUND_MISFIT);
  /* A figure that only stands fits any size. Versions and speeds are seldom under 1. */
  double least_gain = size < 1 ? -SLIGHT_LOSS : TELLING_GAIN;

  if (has_own_bones ? as_resized < as_it_is - least_gain : is_clear)
    return g_steal_pointer(&hips_only);
  if (whole != NULL)
    return g_steal_pointer(&whole);
  if (has_word && !(as_it_is < SOUND_MISFIT && as_resized > as_it_is + TELLING_LOSS))
    return g_steal_pointer(&hips_only);
  return ft_clip_ref(clip);
}

FtClip *
ft_clip_apply_named_size(FtClip *clip, const char *name)
{
  double worded = ft_name_get_size(name), bare = find_bare_size(name);
  g_autoptr(FtClip) sized = apply_size(clip, worded, TRUE);

  /* A second resize can undo so much of the first that the clip denies that one alone. */
  if (sized == clip && worded * bare > 0)
    return apply_size(clip, worded * bare, TRUE);
  return apply_size(sized, bare, FALSE);
}
