#include "ft-step.h"

/* What the sliders set comes as late as it can, so that they rerun as little as they can. */
const FtStep ft_steps[] = {
    {"take", ft_step_take, .reads = {"take"}},
    {"override", ft_step_override,
     .reads = {"reference", "unit", "source-fps", "up", "hips", "root-position", "made-for"}},
    {"trim", ft_step_trim, {{"trim"}}},
    {"find-loop", ft_step_find_loop, {{"find-loop"}}, {"loop-length"}, FT_DRAFT_SKIPS},
    {"join", ft_step_join, {{"append"}}, {"blend", "root-position", "source-fps"}, FT_DRAFT_SKIPS},
    {"deglitch", ft_step_deglitch, {{"deglitch"}}, .drafting = FT_DRAFT_REPEATS},
    {"speed", ft_step_speed, {{"speed"}}},
    {"reverse", ft_step_reverse, {{"reverse"}}},
    {"retarget",
     ft_step_retarget,
     {{"retarget"}, {"character"}},
     {"map", "match"},
     FT_DRAFT_REUSES},
    {"add-reference", ft_step_add_reference, {{"add-reference"}}, {"retarget", "character"}},
    {"mirror", ft_step_mirror, {{"mirror", ft_mirror_can_apply}}, {"hands"}},
    {"contacts", ft_step_contacts, {{"contact"}}, {"mirror"}},
    {"rotate",
     ft_step_rotate,
     {{"rotate"}},
     {"fade", "loop", "mirror", "retarget", "character", "map", "match"}},
    {"move",
     ft_step_move,
     {{"move"}},
     {"fade", "loop", "mirror", "retarget", "character", "map", "match"},
     FT_DRAFT_SKETCHES},
    {"joint-table", ft_step_joint_table,
     .reads = {"joints", "joint", "priority", "drop-constraints"}, .drafting = FT_DRAFT_SKETCHES},
    {"smooth", ft_step_smooth, {{"smooth"}}, .drafting = FT_DRAFT_REPEATS},
    {"level",
     ft_step_level,
     {{"level", ft_level_can_apply}},
     .drafting = FT_DRAFT_REPEATS,
     .sets_height = TRUE},
    {"recover-travel",
     ft_step_recover_travel,
     {{"recover-travel", ft_recover_travel_can_apply}},
     .drafting = FT_DRAFT_REPEATS},
    {"frame-rate", ft_step_frame_rate, .reads = {"fps", "max-fps", "loop"}},
    {"resize", ft_step_resize, {{"scale"}}, {"made-for"}},
    {"loop", ft_step_loop, {{"loop", ft_loop_can_apply}}, {FT_AVATAR_SETTINGS}, FT_DRAFT_REPEATS},
    {"face-forward", ft_step_face_forward, {{"face-forward"}}},
    {"remove-drift",
     ft_step_remove_drift,
     {{"in-place", ft_travel_can_apply}},
     .drafting = FT_DRAFT_REPEATS},
    {"ground",
     ft_step_ground,
     {{"ground", ft_grounding_can_apply}},
     {"no-floor", FT_AVATAR_SETTINGS},
     FT_DRAFT_REPEATS,
     .sets_height = TRUE},
    {"seat",
     ft_step_seat,
     {{"seat"}},
     {"ground", "no-floor", "avatar", "heels", "hover"},
     .sets_height = TRUE},
    {"lock-feet",
     ft_step_lock_feet,
     {{"lock-feet", ft_lock_feet_can_apply}},
     {"lift-steps", "ground", "no-floor", FT_AVATAR_SETTINGS},
     FT_DRAFT_REPEATS,
     .sets_height = TRUE},
    {"place",
     ft_step_place,
     {{"centre", ft_travel_can_apply}, {"in-place"}, {"turn", ft_turn_can_apply}},
     {"ground", "no-floor"}},
    {"offset", ft_step_offset, {{"offset", ft_offset_can_apply}}},
    {"remove-path", ft_step_remove_path, {{"in-place"}}, {"ground", "no-floor"}, FT_DRAFT_REPEATS},
    {"part", ft_step_part, {{"part"}}},
    {"leave-out", ft_step_leave_out, .reads = {"offset", "turn", "recover-travel"}},
    {"output-axes", ft_step_output_axes, .reads = {"to-up", "euler-order"}},
    {"t-pose", ft_step_t_pose, {{"t-pose", ft_t_pose_can_apply}}},
    {"upload-settings", ft_step_upload_settings,
     .reads = {"looped", "loop-in", "loop-out", "ease-in", "ease-out", "hands", "expression",
               "key-degrees", "key-mm", "loop", "scale"}},
    {"stay-on-ground",
     ft_step_stay_on_ground,
     {{"stay-on-ground", ft_stay_on_ground_can_apply}},
     {"ground", "no-floor", FT_AVATAR_SETTINGS}},
    {"unwind", ft_step_unwind},
    {NULL},
};

gboolean
ft_step_is_asked(const FtStep *self, const FtRecipe *recipe)
{
  for (int i = 0; self->requests[i].setting != NULL; i++) {
    if (ft_recipe_get(recipe, self->requests[i].setting) != NULL)
      return TRUE;
  }
  return self->requests[0].setting == NULL;
}

FtRecipe *
ft_step_select_settings(const FtStep *self, const FtRecipe *recipe)
{
  const char *names[FT_MAX_REQUESTS + FT_MAX_READS + 1] = {NULL};
  int n = 0;

  for (int i = 0; self->requests[i].setting != NULL; i++)
    names[n++] = self->requests[i].setting;
  for (int i = 0; self->reads[i] != NULL; i++)
    names[n++] = self->reads[i];
  return ft_recipe_select(recipe, names);
}

gboolean
ft_step_can_apply(const FtStep *self, FtClip *clip, const FtEdit *edit, GError **error)
{
  for (int i = 0; self->requests[i].setting != NULL; i++) {
    FtCanApply *can_apply = self->requests[i].can_apply;

    if (can_apply != NULL && ft_recipe_get(edit->recipe, self->requests[i].setting) != NULL &&
        !can_apply(clip, edit, error))
      return FALSE;
  }
  return TRUE;
}
