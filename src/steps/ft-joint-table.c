/* Settles which curves an upload keys, and at what priority, before the edits that work on the
 * whole body. Those that it leaves out are put as the avatar will have them, before the floor is
 * found. */
#include "ft-joint-choices.h"
#include "ft-sl-left-out.h"
#include "ft-sl-rules.h"
#include "ft-sl-survey.h"

#include <glib/gi18n.h>

/* Watching this many takes a few milliseconds. */
#define MOST_QUICK_FRAMES 8000

typedef struct {
  FtClip *clip;
  const FtEdit *edit;
  GHashTable *wishes;
  const FtSlAnimation *given; /* With the tracks of the .anim that the clip came from, or NULL. */
  FtSlAnimation *table;
  gboolean is_anim;
} Tabling;

static FtSlMotion *
find_motion(FtClip *clip, const FtEdit *edit)
{
  gboolean is_sure = TRUE;
  FtSlMotion *motion = ft_sl_find_motion(
      clip, edit->is_sketch != NULL ? MOST_QUICK_FRAMES : G_MAXINT, &is_sure, edit->cancellable);

  if (!is_sure && edit->is_sketch != NULL)
    *edit->is_sketch = TRUE;
  return motion;
}

static int
choose_priority(const Tabling *self, const FtJointWish *wish, const FtSlTrack *old)
{
  if (wish->priority != FT_NO_PRIORITY && self->is_anim)
    return wish->priority;
  if (old != NULL && self->is_anim && ft_recipe_get(self->edit->recipe, "priority") == NULL)
    return old->priority;
  return self->table->priority;
}

/* `joint` is NULL for one that the clip lacks. */
static void
add_track(Tabling *self, const char *name, const FtJoint *joint, FtSlMotion motion)
{
  FtJointWish wish = ft_joint_wishes_get(self->wishes, self->edit->recipe, name);
  const FtSlTrack *old = self->given != NULL ? ft_sl_animation_find_track(self->given, name) : NULL;
  gboolean moves = motion.moves[FT_SL_ROTATIONS] || motion.moves[FT_SL_POSITIONS];
  gboolean has[FT_SL_N_CURVES] = {TRUE, joint != NULL && ft_joint_has_position(joint)};
  gboolean is_held = FALSE;

  for (FtSlCurve curve = 0; curve < FT_SL_N_CURVES; curve++) {
    /* As the uploader does, a joint that moves at all gets every curve that it has channels for. */
    gboolean is_used = old != NULL && self->is_anim
                           ? ft_sl_track_has(old, curve) || motion.moves[curve]
                           : moves || old != NULL;
    /* A bone's position keys would force its length on every avatar. */
    gboolean holds = wish.states[curve] == FT_JOINT_HELD &&
                     (curve == FT_SL_ROTATIONS || ft_sl_find_joint(name) == FT_SL_PELVIS);

    has[curve] &= holds || (is_used && wish.states[curve] != FT_JOINT_OFF);
    is_held |= holds && !is_used;
  }

  /* A file may list a joint with no keys, to complete a constraint's chain. */
  gboolean is_listed = old != NULL && wish.states[FT_SL_ROTATIONS] != FT_JOINT_OFF &&
                       !ft_sl_track_has(old, FT_SL_ROTATIONS) &&
                       !ft_sl_track_has(old, FT_SL_POSITIONS);

  if ((!has[FT_SL_ROTATIONS] && !has[FT_SL_POSITIONS] && !is_listed) ||
      (old == NULL && ft_sl_find_joint(name) == FT_NO_JOINT) ||
      ft_sl_animation_find_track(self->table, name) != NULL)
    return;

  FtSlTrack *track = ft_sl_animation_add_track(self->table, old != NULL ? old->name : name,
                                               choose_priority(self, &wish, old));

  track->is_held = is_held;
  track->has_rest_offset = track->joint > FT_SL_PELVIS && !motion.stretches;
  for (FtSlCurve curve = 0; curve < FT_SL_N_CURVES; curve++)
    ft_sl_track_mark(track, curve, has[curve]);
}

/* A .anim can hold a joint that the clip has no channels for. */
static void
add_absent_tracks(Tabling *self, const FtSkeleton *skeleton)
{
  for (int joint = 0; joint < FT_SL_N_JOINTS && self->is_anim; joint++) {
    const char *name = ft_sl_joint_get_name(joint);
    const FtJointWish *named = g_hash_table_lookup(self->wishes, name);
    FtJointState state = named != NULL ? named->states[FT_SL_ROTATIONS]
                                       : ft_recipe_get_group_state(self->edit->recipe, joint);

    if (state == FT_JOINT_HELD && ft_sl_skeleton_find_joint(skeleton, joint) == FT_NO_JOINT)
      add_track(self, name, NULL, (FtSlMotion){0});
  }
}

static void
warn_of_idle_wishes(const Tabling *self)
{
  g_autoptr(GList) names =
      g_list_sort(g_hash_table_get_keys(self->wishes), (GCompareFunc)g_strcmp0);

  for (const GList *name = names; name != NULL; name = name->next) {
    const FtJointWish *wish = g_hash_table_lookup(self->wishes, name->data);
    FtJointState state = wish->states[FT_SL_ROTATIONS];

    if (state != FT_JOINT_OFF && wish->states[FT_SL_POSITIONS] != FT_JOINT_OFF &&
        ft_sl_animation_find_track(self->table, name->data) == NULL)
      ft_warn(self->edit->warnings, "joint-left-out",
              state == FT_JOINT_HELD
                  ? _("“%s” cannot be held, as it is not both in the clip and in Second Life")
                  : _("“%s” does not move, and so is left out unless it is held"),
              (const char *)name->data);
  }
}

/* Those that the user's choices break must go, or the upload would fail. */
static void
choose_constraints(Tabling *self)
{
  GArray *constraints = self->table->constraints;
  guint n_given = constraints->len;

  if (self->given == NULL || !self->is_anim ||
      ft_recipe_get_flag(self->edit->recipe, "drop-constraints"))
    g_array_set_size(constraints, n_given = 0);
  for (guint i = n_given; i-- > 0 && n_given <= FT_SL_MAX_CONSTRAINTS;) {
    const FtSlConstraint *constraint = ft_sl_animation_get_constraint(self->table, i);

    if (ft_sl_constraint_is_sound(constraint, self->given) &&
        !ft_sl_constraint_is_sound(constraint, self->table))
      g_array_remove_index(constraints, i);
  }
  if (constraints->len < n_given)
    ft_warn(self->edit->warnings, "constraints-dropped",
            ngettext("%u constraint needs joints that are left out, and so is left out too",
                     "%u constraints need joints that are left out, and so are left out too",
                     n_given - constraints->len),
            n_given - constraints->len);
}

static FtSlAnimation *
new_table(const Tabling *self)
{
  const FtSlAnimation *like =
      self->given != NULL ? self->given : ft_sl_animation_of(self->edit->source);
  FtSlAnimation *table = like != NULL
                             ? ft_sl_animation_new_like(like)
                             : ft_sl_animation_new(ft_sl_get_duration(self->clip, FT_SL_VIA_ANIM));
  FtJointWish pelvis = ft_joint_wishes_get(self->wishes, self->edit->recipe, "mPelvis");
  int priority = ft_recipe_get_choice(self->edit->recipe, "priority");

  table->is_table = TRUE;
  table->priority = priority >= 0 ? priority : table->priority;
  for (FtSlCurve curve = 0; curve < FT_SL_N_CURVES; curve++)
    table->bars_pelvis[curve] = pelvis.states[curve] == FT_JOINT_OFF;
  return table;
}

/* A BVH keeps the values of a joint that is merely still. */
static FtClip *
rest_left_out(const Tabling *self)
{
  const FtSkeleton *skeleton = ft_clip_get_info(self->clip)->skeleton;
  g_autofree FtSlRestraints *restraints = g_new0(FtSlRestraints, skeleton->n_joints);

  for (int j = 0; j < skeleton->n_joints; j++) {
    const char *name = skeleton->joints[j].name;
    FtJointWish wish = ft_joint_wishes_get(self->wishes, self->edit->recipe, name);
    const FtSlTrack *track = ft_sl_animation_find_track(self->table, name);
    gboolean is_known = ft_sl_find_joint(name) != FT_NO_JOINT;

    for (FtSlCurve curve = 0; curve < FT_SL_N_CURVES; curve++) {
      if (wish.states[curve] == FT_JOINT_OFF ||
          (self->is_anim && is_known && j > 0 && !ft_sl_track_has(track, curve)))
        restraints[j].curves[curve] = FT_SL_AT_REST;
    }
  }
  return ft_sl_restrain(self->clip, restraints);
}

static gboolean
check_table(const Tabling *self, GError **error)
{
  const FtRecipe *recipe = self->edit->recipe;

  if (self->table->tracks->len == 0 && (ft_recipe_get_choice(recipe, "joints") > FT_SL_ALL ||
                                        ft_recipe_get(recipe, "joint") != NULL)) {
    g_set_error_literal(
        error, FT_ERROR, FT_ERROR_VALUE,
        _("none of the chosen joints moves or is held, so there is nothing to animate"));
    return FALSE;
  }
  warn_of_idle_wishes(self);
  if (self->is_anim && self->given != NULL && ft_sl_animation_mixes_priorities(self->given) &&
      !ft_sl_animation_mixes_priorities(self->table) && ft_recipe_get(recipe, "priority") != NULL)
    ft_warn(self->edit->warnings, "priorities-replaced",
            _("its joints had priorities of their own, and now all have %d"),
            self->table->priority);
  return TRUE;
}

FtClip *
ft_step_joint_table(FtClip *clip, const FtEdit *edit, GError **error)
{
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;
  g_autoptr(GHashTable) wishes =
      ft_joint_wishes_new(edit->recipe, clip, edit->source, &edit->notes->kinship, error);
  Tabling self = {clip, edit, wishes, ft_sl_animation_of(clip),
                  .is_anim = edit->destination->format->holds_upload_settings};

  if (wishes == NULL)
    return NULL;
  if (!edit->destination->is_upload) {
    if (ft_recipe_get_choice(edit->recipe, "joints") > FT_SL_ALL || g_hash_table_size(wishes) > 0)
      ft_warn(edit->warnings, "joints-ignored",
              _("joints are chosen only for a BVH or .anim on Second Life’s skeleton, so all are "
                "kept"));
    return ft_clip_ref(clip);
  }

  g_autofree FtSlMotion *motion = find_motion(clip, edit);
  g_autoptr(FtSlAnimation) table = self.table = new_table(&self);

  for (int j = 0; j < skeleton->n_joints; j++)
    add_track(&self, skeleton->joints[j].name, &skeleton->joints[j], motion[j]);
  add_absent_tracks(&self, skeleton);
  choose_constraints(&self);
  if (g_cancellable_set_error_if_cancelled(edit->cancellable, error) || !check_table(&self, error))
    return NULL;

  g_autoptr(FtClip) rested = rest_left_out(&self);

  return ft_sl_animation_attach(table, rested);
}
