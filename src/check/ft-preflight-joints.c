/* Findings about the skeleton: names, channels and units. Retargeting mends them all. */
#include "ft-preflight-parts.h"
#include "ft-recipe-files.h"
#include "ft-sl-skeleton.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_NAMES_SHOWN 3

typedef gboolean JointTest(const FtJoint *joint, const FtSlJoint *seen);

/* The names of the joints that pass a test, or NULL if none does. */
static char *
list_joints(const FtSlSurvey *survey, JointTest *test, int *count)
{
  const FtJoint *joints = ft_clip_get_info(survey->clip)->skeleton->joints;
  GString *names = g_string_new(NULL);

  *count = 0;
  for (int j = 0; j < survey->n_joints; j++) {
    if (test(&joints[j], &survey->joints[j]) && ++*count <= MAX_NAMES_SHOWN)
      g_string_append_printf(names, *count == 1 ? _("“%s”") : _(", “%s”"), joints[j].label);
  }
  if (*count > MAX_NAMES_SHOWN)
    g_string_append_printf(names,
                           ngettext(" and %d more", " and %d more", *count - MAX_NAMES_SHOWN),
                           *count - MAX_NAMES_SHOWN);
  return g_string_free(names, *count == 0);
}

static void
add_with_retarget(FtPreflight *self, const char *code, const char *title, char *message)
{
  FtFinding *finding = ft_preflight_add(self, code, title, message);
  const FtRoles *roles = ft_clip_get_info(self->result->source)->roles;

  if ((ft_roles_have_arms(roles) || ft_roles_have_legs(roles)) &&
      !ft_recipe_targets_second_life(self->result->recipe))
    finding->remedy = (FtRemedy){_("Retarget"), "retarget", g_strdup("second-life")};
}

static gboolean
lacks_rotations(const FtJoint *joint, const FtSlJoint *seen)
{
  return joint->order.n_axes < 3;
}

/* The uploader looks for its keywords anywhere in a line. */
static gboolean
has_unreadable_name(const FtJoint *joint, const FtSlJoint *seen)
{
  return *joint->name == '\0' || strstr(joint->name, "End Site") != NULL ||
         strstr(joint->name, "MOTION") != NULL || strchr(joint->name, '}') != NULL;
}

static gboolean
is_misread(const FtJoint *joint, const FtSlJoint *seen)
{
  return seen->is_misread && seen->moves;
}

static gboolean
is_unknown_and_moves(const FtJoint *joint, const FtSlJoint *seen)
{
  return seen->known == FT_NO_JOINT && seen->moves && !seen->is_keyed;
}

static gboolean
is_unknown_and_still(const FtJoint *joint, const FtSlJoint *seen)
{
  return seen->known == FT_NO_JOINT && !seen->moves && !seen->is_keyed;
}

/* Other rigs call their bones Chest, Neck, Spine and Pelvis. */
static gboolean
is_taken_for_attachment(const FtJoint *joint, const FtSlJoint *seen)
{
  return seen->known >= FT_SL_N_BONES + FT_SL_N_VOLUMES && seen->is_keyed && seen->depth > 0;
}

static gboolean
sets_bone_length(const FtJoint *joint, const FtSlJoint *seen)
{
  return seen->known > 0 && seen->moves && seen->has_position;
}

static gboolean
check_text(FtPreflight *self, const FtSlSurvey *survey)
{
  int count = 0;
  g_autofree char *unreadable = list_joints(survey, has_unreadable_name, &count);
  g_autofree char *lacking = list_joints(survey, lacks_rotations, &count);
  g_autofree char *misread = list_joints(survey, is_misread, &count);

  if (unreadable != NULL)
    add_with_retarget(
        self, "upload-refused", _("Unreadable joint name"),
        g_strdup_printf(_("The uploader takes part of %s for a keyword."), unreadable));
  if (lacking != NULL)
    add_with_retarget(
        self, "upload-refused", _("Too few rotation channels"),
        g_strdup_printf(_("The uploader needs three on every joint, and finds fewer on %s."),
                        lacking));
  else if (misread != NULL)
    add_with_retarget(self, "upload-misread", _("Channels would be scrambled"),
                      g_strdup_printf(_("The uploader reads X, Y and Z position and then three "
                                        "rotations, whatever the labels say, so it misreads %s."),
                                      misread));
  return unreadable == NULL && lacking == NULL;
}

static void
add_wrong_way_up(FtPreflight *self)
{
  add_with_retarget(self, "upload-misread", _("Wrong way up"),
                    g_strdup(_("Second Life takes Y as up, and this clip does not.")));
  if (ft_clip_get_info(self->result->unturned)->up != FT_UP_Y)
    return;

  /* Only the recipe's output axes turned it. */
  FtRemedy *remedy = &g_array_index(self->findings, FtFinding, self->findings->len - 1).remedy;

  g_free(remedy->value);
  *remedy = (FtRemedy){_("Keep Y Up"), "to-up", g_strdup("auto")};
}

static void
check_lengths(FtPreflight *self, const FtSlSurvey *survey)
{
  const FtClipInfo *info = ft_clip_get_info(survey->clip);
  int count = 0;
  g_autofree char *fixed = list_joints(survey, sets_bone_length, &count);
  gboolean via_bvh = survey->route == FT_SL_VIA_BVH;

  if (info->up != FT_UP_Y)
    add_wrong_way_up(self);
  else if (via_bvh && fabs(info->metres_per_unit / FT_SL_METRES_PER_INCH - 1) > 0.01)
    add_with_retarget(
        self, "upload-misread", _("Not in inches"),
        g_strdup_printf(_("The uploader reads inches, so the hips would travel %.3g times as far "
                          "as they should."),
                        FT_SL_METRES_PER_INCH / info->metres_per_unit));
  else if (via_bvh && fixed != NULL && info->skeleton->positions_add)
    add_with_retarget(self, "upload-misread", _("Bones would collapse"),
                      g_strdup_printf(_("The uploader takes position channels as whole bone "
                                        "lengths, and they are near zero on %s."),
                                      fixed));
}

static gboolean
check_names(FtPreflight *self, const FtSlSurvey *survey)
{
  int n_moving = 0, n_still = 0, n_attached = 0;
  g_autofree char *moving = list_joints(survey, is_unknown_and_moves, &n_moving);
  g_autofree char *still = list_joints(survey, is_unknown_and_still, &n_still);
  g_autofree char *attached = list_joints(survey, is_taken_for_attachment, &n_attached);
  gboolean via_bvh = survey->route == FT_SL_VIA_BVH;

  if (attached != NULL)
    add_with_retarget(self, "upload-misread", _("A bone would not move"),
                      g_strdup_printf(_("Second Life takes %s for an attachment point, and moves "
                                        "only what is worn there."),
                                      attached));
  if (moving != NULL)
    add_with_retarget(
        self, "unknown-joint", ngettext("An unknown joint moves", "Unknown joints move", n_moving),
        g_strdup_printf(via_bvh ? _("Second Life has no bone called %s, so the whole upload fails.")
                                : _("Second Life has no bone called %s, so that motion is lost."),
                        moving));
  else if (still != NULL)
    ft_preflight_add(
        self, "unknown-joint", ngettext("Unknown joint", "Unknown joints", n_still),
        g_strdup_printf(ngettext("%s never moves, so it is dropped without harm.",
                                 "%s never move, so they are dropped without harm.", n_still),
                        still))
        ->problem.is_advice = TRUE;
  return moving == NULL || !via_bvh;
}

gboolean
ft_preflight_check_joints(FtPreflight *self, const FtSlSurvey *survey)
{
  const FtJoint *joints = ft_clip_get_info(survey->clip)->skeleton->joints;

  if (survey->joints[0].known != 0) {
    add_with_retarget(self, "upload-refused", _("Not Second Life’s skeleton"),
                      g_strdup_printf(_("The first joint must be “hip” or “mPelvis”, and here it "
                                        "is “%s”."),
                                      joints[0].label));
    return FALSE;
  }
  if (survey->route == FT_SL_VIA_BVH && !check_text(self, survey))
    return FALSE;

  gboolean takes_names = check_names(self, survey);

  check_lengths(self, survey);
  /* The still joints of a clip that came from a .anim are only the body that we gave it. */
  for (int j = 0; j < survey->n_joints && ft_sl_animation_of(self->result->source) == NULL; j++) {
    if (survey->joints[j].known != FT_NO_JOINT && !survey->joints[j].is_keyed)
      g_ptr_array_add(self->left_out, g_strdup(joints[j].label));
  }
  return takes_names;
}
