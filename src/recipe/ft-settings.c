#include "ft-clip.h"
#include "ft-detect.h"
#include "ft-joint-map.h"
#include "ft-setting.h"
#include "ft-sl-animation.h"

#include <glib/gi18n.h>

static const char *const resize_modes[] = {"hips", "whole", NULL};
static const char *const references[] = {"first", "none", NULL};
static const char *const root_positions[] = {"absolute", "offset", NULL};
static const char *const output_ups[] = {"y", "z", NULL};
static const char *const bodies[] = {"file", "second-life", NULL};
static const char *const priorities[] = {"0", "1", "2", "3", "4", "5", "6", NULL};
static const char *const answers[] = {"no", "yes", NULL};

const FtSetting ft_settings[] = {
    {"take", FT_SETTING_TEXT, "NAME|N", N_("Which of the file’s animations, by name or number"),
     .effect = FT_CHOOSES_FRAMES, .phrase = N_("Take %s")},
    {"scale", FT_SETTING_NUMBER, "F", N_("Resize by a fraction, such as 0.3, 1/3 or 30%"), 0.001,
     1000, 1, .phrase = N_("Scale %s")},
    {"resize", FT_SETTING_CHOICE, "auto|hips|whole",
     N_("Scale only the hips’ travel, or the whole skeleton"), .choices = resize_modes,
     .value_phrases = {{"hips", N_("Resize hips only")},
                       {"whole", N_("Resize the whole skeleton")}}},
    {"fps", FT_SETTING_NUMBER, "N", N_("Resample to this frame rate, keeping the duration"), 1,
     2184, .effect = FT_CHOOSES_FRAMES, .phrase = N_("%s fps")},
    {"max-fps", FT_SETTING_NUMBER, "N", N_("Resample only a clip whose frame rate is higher"), 1,
     2184, .effect = FT_CHOOSES_FRAMES, .phrase = N_("At most %s fps")},
    {"trim", FT_SETTING_TRIM, "A:B", N_("Keep source frames A to B; 1.5s is a time"),
     .effect = FT_CHOOSES_FRAMES, .phrase = N_("Trim to %s")},
    {"reference", FT_SETTING_CHOICE, "auto|first|none", N_("Whether frame 0 is a reference pose"),
     .choices = references, .effect = FT_ONLY_DESCRIBES,
     .value_phrases = {{"first", N_("Frame 0 is a reference")},
                       {"none", N_("No reference frame")}}},
    {"unit", FT_SETTING_UNIT, "auto|m|dm|cm|mm|in|cmu|METRES", N_("The input’s unit of length"),
     1e-6, 1000, .effect = FT_ONLY_DESCRIBES, .phrase = N_("Unit: %s")},
    {"up", FT_SETTING_CHOICE, "auto|x|y|z|-x|-y|-z",
     N_("The input’s up axis, which may be negative"), .choices = ft_up_names,
     .effect = FT_ONLY_DESCRIBES, .phrase = N_("Up axis: %s")},
    {"hips", FT_SETTING_TEXT, "auto|JOINT", N_("The joint that carries the travel"),
     .effect = FT_ONLY_DESCRIBES, .phrase = N_("Hips: %s")},
    {"root-position", FT_SETTING_CHOICE, "auto|absolute|offset",
     N_("Whether the root’s position replaces its OFFSET, or adds to it"),
     .choices = root_positions, .effect = FT_ONLY_DESCRIBES,
     .value_phrases = {{"absolute", N_("Root position replaces its offset")},
                       {"offset", N_("Root position adds to its offset")}}},
    {"avatar", FT_SETTING_NUMBER, "S", N_("The size of the avatar that plays the result"), 0.001,
     1000, .is_trial = TRUE, .phrase = N_("Avatar size %s")},
    {"body", FT_SETTING_CHOICE, "auto|file|second-life",
     N_("The body that the result is shown, measured and grounded on"), .choices = bodies,
     .value_phrases = {{"file", N_("The file’s own body")},
                       {"second-life", N_("Second Life body")}}},
    {"made-for", FT_SETTING_NUMBER, "S", N_("The avatar size that the input already fits"), 0.001,
     1000, .is_trial = TRUE, .phrase = N_("Made for size %s")},
    {"retarget", FT_SETTING_TEXT, "second-life|FILE", N_("Move the motion to another skeleton"),
     .phrase = N_("Retarget to %s"),
     .value_phrases = {{"second-life", N_("Retarget to Second Life")}}},
    {"character", FT_SETTING_TEXT, "FILE",
     N_("Put the motion on this character; repeat for a body in parts"), .lists_paths = TRUE,
     .phrase = N_("On %s")},
    {"map", FT_SETTING_TEXT, "FILE", N_("Which joint is which bone, in place of the guesses"),
     .phrase = N_("Joint mapping from %s")},
    {"match", FT_SETTING_TEXT, FT_MAP_TEXT_FORM, N_("Lines of a map, given without a file"),
     .phrase = N_("Own joint mapping")},
    {"add-reference", FT_SETTING_FLAG, NULL,
     N_("Put a standing reference frame in front, if there is none"),
     .phrase = N_("Add reference frame")},
    {"no-floor", FT_SETTING_FLAG, NULL,
     N_("A furniture or flying clip: no floor verdict and no grounding"), .is_trial = TRUE,
     .effect = FT_ONLY_DESCRIBES, .phrase = N_("No floor")},
    {"offset", FT_SETTING_VECTOR, "X,Y,Z",
     N_("Shift the motion by millimetres along the file’s axes"), -1e6, 1e6,
     .phrase = N_("Shift by %s mm")},
    {"fix", FT_SETTING_FLAG, NULL, N_("Mend whatever the check finds, as the Fix button does"),
     .phrase = N_("Fix")},
    {"ground", FT_SETTING_FLAG, NULL, N_("Keep the body on the floor, but for jumps and stairs"),
     .phrase = N_("Keep on floor")},
    {"lock-feet", FT_SETTING_FLAG, NULL, N_("Stop planted feet from sliding"),
     .phrase = N_("Lock feet")},
    {"level", FT_SETTING_FLAG, NULL, N_("Turn the clip so that a tilted floor is level"),
     .phrase = N_("Level the floor")},
    {"deglitch", FT_SETTING_FLAG, NULL, N_("Mend brief tracking errors"),
     .phrase = N_("Mend glitches")},
    {"recover-travel", FT_SETTING_FLAG, NULL, N_("Rebuild the travel from the feet"),
     .phrase = N_("Recover travel")},
    {"find-loop", FT_SETTING_FLAG, NULL, N_("Trim to the two frames that make the best loop"),
     .phrase = N_("Trim to the best loop")},
    {"loop", FT_SETTING_FLAG, NULL, N_("Make the last pose lead smoothly into the first"),
     .phrase = N_("Loop smoothly")},
    {"mirror", FT_SETTING_FLAG, NULL, N_("Swap left and right"), .phrase = N_("Mirror")},
    {"reverse", FT_SETTING_FLAG, NULL, N_("Play backwards"), .phrase = N_("Reverse")},
    {"speed", FT_SETTING_NUMBER, "X", N_("Play this many times as fast, at the same frame rate"),
     0.01, 100, 1, .phrase = N_("%s× speed")},
    {"smooth", FT_SETTING_NUMBER, "HZ", N_("Remove jitter faster than this; 6 suits most clips"),
     0.1, 1000, .phrase = N_("Smooth at %s Hz")},
    {"in-place", FT_SETTING_FLAG, NULL, N_("Remove the travel, and keep the sway"),
     .phrase = N_("In place")},
    {"centre", FT_SETTING_FLAG, NULL, N_("Start over the origin"),
     .phrase = N_("Start over the origin")},
    {"turn", FT_SETTING_NUMBER, "DEGREES", N_("Turn about the up axis, to the figure’s left"), -360,
     360, .phrase = N_("Turn %s°")},
    {"rotate", FT_SETTING_JOINTS, "JOINT:X,Y,Z",
     N_("Add a rotation in degrees to a joint; may be repeated"), -360, 360,
     .phrase = N_("Rotated joints")},
    {"move", FT_SETTING_JOINTS, "JOINT:X,Y,Z",
     N_("Shift a hand or foot by millimetres; may be repeated"), -1e6, 1e6,
     .phrase = N_("Moved hands or feet")},
    {"append", FT_SETTING_TEXT, "FILE", N_("Join another clip on at the end"),
     .phrase = N_("Followed by %s")},
    {"blend", FT_SETTING_NUMBER, "SECONDS", N_("How long joined clips cross-fade; 0.25 by default"),
     0, 60, 0.25, .phrase = N_("Cross-fade for %s s")},
    {"format", FT_SETTING_FORMAT, "NAME",
     N_("The format that the result is for, such as anim or glb"), .effect = FT_ONLY_DESCRIBES,
     .phrase = N_("As %s")},
    {"to-up", FT_SETTING_CHOICE, "y|z", N_("The output’s up axis"), .choices = output_ups,
     .phrase = N_("Output’s up axis: %s")},
    {"euler-order", FT_SETTING_CHOICE, "XYZ|XZY|YXZ|YZX|ZXY|ZYX",
     N_("The output’s order of rotation channels"), .choices = ft_order_names,
     .phrase = N_("Rotation order %s")},
    {"priority", FT_SETTING_CHOICE, "N", N_("A .anim’s priority, from 0 to 6"),
     .choices = priorities, .phrase = N_("Priority %s")},
    {"looped", FT_SETTING_CHOICE, "auto|yes|no", N_("Whether a .anim repeats"), .choices = answers,
     .value_phrases = {{"yes", N_("Looped")}, {"no", N_("Not looped")}}},
    {"loop-in", FT_SETTING_TIME, "TIME",
     /* xgettext:no-c-format */
     N_("Where a .anim’s loop starts: seconds, 40% or frame 36f"), 0, FT_SL_MAX_SECONDS,
     .phrase = N_("Loop in: %s")},
    {"loop-out", FT_SETTING_TIME, "TIME", N_("Where a .anim’s loop ends"), 0, FT_SL_MAX_SECONDS,
     .phrase = N_("Loop out: %s")},
    {"ease-in", FT_SETTING_TIME, "SECONDS", N_("How long a .anim takes to blend in"), 0,
     FT_SL_MAX_EASE_SECONDS, .phrase = N_("Ease in: %s")},
    {"ease-out", FT_SETTING_TIME, "SECONDS", N_("How long a .anim takes to blend out"), 0,
     FT_SL_MAX_EASE_SECONDS, .phrase = N_("Ease out: %s")},
    {"hands", FT_SETTING_CHOICE, "POSE", N_("A .anim’s hand pose, such as relaxed or fist"),
     .choices = ft_sl_hand_names, .phrase = N_("Hand pose: %s")},
    {"key-degrees", FT_SETTING_NUMBER, "DEGREES", N_("How far a .anim’s rotations may stray"), 0.01,
     45, FT_SL_DEFAULT_KEY_DEGREES, .phrase = N_("Keys within %s°")},
    {"key-mm", FT_SETTING_NUMBER, "MM", N_("How far a .anim’s positions may stray"), 0.15, 1000,
     FT_SL_DEFAULT_KEY_MM, .phrase = N_("Keys within %s mm")},
    {NULL},
};

const FtUnit ft_units[] = {
    {"m", 1},
    {"dm", 0.1},
    {"cm", 0.01},
    {"mm", 0.001},
    {"in", FT_METRES_PER_INCH},
    {"cmu", FT_METRES_PER_CMU_UNIT},
    {NULL},
};

const FtSetting *
ft_setting_find(const char *name)
{
  for (const FtSetting *setting = ft_settings; setting->name != NULL; setting++) {
    if (g_str_equal(setting->name, name))
      return setting;
  }
  return NULL;
}
