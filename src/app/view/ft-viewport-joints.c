/* Selecting a joint by clicking it, turning it by its rings, and dragging a hand, a foot or the
 * hips. */
#include "ft-clean-up.h"
#include "ft-document-couple.h"
#include "ft-inspection.h"
#include "ft-viewport-private.h"

/* In heights of the figure. Grabbing is the stricter, since a miss there should orbit. */
#define CLICK_SLACK 0.07
#define GRAB_SLACK 0.03
#define SHAKE_PIXELS 4

/* Neither a flat rig nor the uploader's version of the clip has the result's joints. */
static gboolean
shows_result(FtViewport *self)
{
  const FtEvaluation *evaluation = ft_document_get_evaluation(self->document);

  return evaluation->shown == evaluation->result && self->flat_rig == NULL;
}

static const FtJoint *
get_clip_joints(const FtStage *stage)
{
  return ft_clip_get_info(stage->clip)->skeleton->joints;
}

static int
find_on_stage(const FtStage *stage, int clip_joint)
{
  for (int j = 0; j < stage->rig->skeleton->n_joints && clip_joint != FT_NO_JOINT; j++) {
    if (stage->drivers[j].joint == clip_joint)
      return j;
  }
  return FT_NO_JOINT;
}

/* FALSE while no joint is selected and shown. */
static gboolean
find_rings(FtViewport *self, FtRings *rings)
{
  FtActor figure = ft_viewport_get_figure(self);
  const FtResult *result = ft_document_get_evaluation(self->document)->result;
  int joint = self->selection != NULL && shows_result(self)
                  ? ft_selection_get_joint(self->selection)
                  : FT_NO_JOINT;

  if (find_on_stage(figure.stage, joint) == FT_NO_JOINT || figure.stage->n_frames == 0)
    return FALSE;

  g_autofree FtTransform *pose = ft_stage_new_pose(figure.stage);
  double frame =
      ft_clip_frame_from_source(result->unturned, ft_playback_get_source_frame(self->playback));

  ft_stage_read_pose(figure.stage, figure.frame, pose);
  rings->centre = pose[find_on_stage(figure.stage, joint)].position;
  ft_posing_get_axes(result, joint,
                     (int)CLAMP(round(frame), 0, ft_clip_get_info(result->unturned)->n_frames - 1),
                     rings->axes);
  for (FtAxis axis = FT_X; axis <= FT_Z; axis++) {
    if (!ft_rotate_can_apply(result->unturned, joint, ft_vec3_along(axis, 1), NULL))
      rings->axes[axis] = ft_vec3(0, 0, 0);
  }
  return TRUE;
}

void
ft_viewport_add_inspection(FtViewport *self, const FtActor *figure)
{
  /* A preview has no selection. */
  int joint = self->selection != NULL && shows_result(self)
                  ? find_on_stage(figure->stage, ft_selection_get_joint(self->selection))
                  : FT_NO_JOINT;

  if (self->show_onion_skin)
    ft_scene_add_onion_skin(self->scene, figure);
  if (joint != FT_NO_JOINT)
    ft_scene_mark_joint(self->scene, figure, joint, ft_selection_get_name(self->selection));

  FtRings rings;

  if (!ft_playback_get_playing(self->playback) && find_rings(self, &rings))
    ft_scene_add_rings(self->scene, &rings, self->lit_ring);
}

/* One of the clip's joints, or FT_NO_JOINT. */
static int
pick(FtViewport *self, double x, double y, double slack)
{
  if (self->scene == NULL || !shows_result(self))
    return FT_NO_JOINT;

  FtActor figure = ft_viewport_get_figure(self);
  int joint = ft_scene_pick_joint(self->scene, &figure, x, y, slack);

  return joint != FT_NO_JOINT ? figure.stage->drivers[joint].joint : FT_NO_JOINT;
}

static FtRingGrip
pick_ring(FtViewport *self, double x, double y)
{
  FtRings rings;

  if (self->scene == NULL || ft_playback_get_playing(self->playback) || !find_rings(self, &rings))
    return (FtRingGrip){-1};
  return ft_scene_pick_ring(self->scene, &rings, x, y);
}

/* The hips are in the middle of the picture, where a drag is mostly meant to orbit. So they must be
 * selected first. */
static int
pick_movable(FtViewport *self, double x, double y)
{
  const FtStage *stage = ft_viewport_get_figure(self).stage;
  const FtRoles *roles = ft_clip_get_info(stage->clip)->roles;
  FtRings rings;
  /* The selected joint's dot is drawn over all, and so comes before whatever is in front of it. */
  int joint = self->scene != NULL && find_rings(self, &rings) &&
                      ft_scene_is_on_centre(self->scene, &rings, x, y)
                  ? ft_selection_get_joint(self->selection)
                  : pick(self, x, y, GRAB_SLACK);

  if (joint == FT_NO_JOINT || !ft_move_can_apply(stage->clip, joint, NULL))
    return FT_NO_JOINT;
  joint = ft_move_find_target(stage->clip, joint);
  if ((joint == roles->hips || joint == roles->joints[FT_BONE_PELVIS]) &&
      joint != ft_selection_get_joint(self->selection))
    return FT_NO_JOINT;
  return find_on_stage(stage, joint) != FT_NO_JOINT ? joint : FT_NO_JOINT;
}

static void
take_joint(FtViewport *self, int joint)
{
  FtActor figure = ft_viewport_get_figure(self);
  g_autofree FtTransform *pose = ft_stage_new_pose(figure.stage);
  FtVec3 *steps = self->grab.steps;

  ft_stage_read_pose(figure.stage, figure.frame, pose);
  ft_scene_get_pixel_steps(self->scene, pose[find_on_stage(figure.stage, joint)].position, steps);
  for (int i = 0; i < 2; i++)
    steps[i] =
        ft_posing_move_from_stage(ft_document_get_evaluation(self->document)->result, steps[i]);
  ft_selection_set(self->selection, get_clip_joints(figure.stage)[joint].label);
}

static void
begin_cb(FtViewport *self, double x, double y, GtkGesture *gesture)
{
  FtGrab *grab = &self->grab;

  *grab = (FtGrab){.ring = pick_ring(self, x, y)};

  int joint = grab->ring.axis < 0 ? pick_movable(self, x, y) : FT_NO_JOINT;

  if ((grab->ring.axis < 0 && joint == FT_NO_JOINT) ||
      (gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)) &
       GDK_SHIFT_MASK) != 0)
    return;
  grab->is_held = TRUE;
  gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_grab_focus(GTK_WIDGET(self));
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "grabbing");
  ft_playback_set_playing(self->playback, FALSE);
  if (joint != FT_NO_JOINT)
    take_joint(self, joint);
}

static FtVec3
follow_pointer(const FtGrab *grab, const FtJoint *joint, double dx, double dy)
{
  if (grab->ring.axis < 0)
    return ft_vec3_add_scaled(ft_vec3_add_scaled(grab->start, grab->steps[0], dx), grab->steps[1],
                              dy);

  double radians = grab->ring.turns[0] * dx + grab->ring.turns[1] * dy;
  FtVec3 axis = ft_vec3_along(grab->ring.axis, 1);
  FtVec3 added = ft_vec3_add_scaled(grab->start, axis, radians / FT_RADIANS_PER_DEGREE);

  if (joint->order.n_axes < 3)
    return added;
  return ft_rotate_get_degrees(
      ft_quat_multiply(ft_quat_from_axis_angle(axis, radians), ft_rotate_get_turn(grab->start)),
      added);
}

static void
update_cb(FtViewport *self, double dx, double dy)
{
  FtGrab *grab = &self->grab;

  grab->has_moved |= hypot(dx, dy) >= SHAKE_PIXELS;
  if (!grab->is_held || !grab->has_moved)
    return;
  if (!grab->has_edited)
    ft_workspace_begin_posing(self->workspace);

  FtPosing posing =
      ft_workspace_get_posing(self->workspace, grab->ring.axis < 0 ? "move" : "rotate");

  if (posing.joint == FT_NO_JOINT)
    return;
  if (!grab->has_edited)
    grab->start = ft_workspace_get_pose(self->workspace, posing);

  FtVec3 amount = follow_pointer(
      grab, &get_clip_joints(ft_viewport_get_figure(self).stage)[posing.joint], dx, dy);

  ft_workspace_pose(self->workspace, posing,
                    ft_vec3(round(amount.x), round(amount.y), round(amount.z)), grab->has_edited);
  grab->has_edited = TRUE;
}

static void
click(FtViewport *self, double x, double y)
{
  FtActor figure = ft_viewport_get_figure(self);
  FtCompanion companion = ft_viewport_get_companion(self);
  int joint = pick(self, x, y, CLICK_SLACK);

  if (self->scene != NULL && companion.actor.stage != NULL &&
      ft_scene_picks_companion(self->scene, &figure, &companion, x, y, CLICK_SLACK))
    ft_document_choose_partner(self->document, !ft_document_is_on_partner(self->document));
  else
    ft_selection_set(self->selection,
                     joint != FT_NO_JOINT ? get_clip_joints(figure.stage)[joint].label : NULL);
}

static void
end_cb(FtViewport *self, double dx, double dy, GtkGestureDrag *gesture)
{
  FtGrab grab = self->grab;
  double x = 0, y = 0;

  self->grab = (FtGrab){0};
  if (grab.is_held) {
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "grab");
    ft_viewport_reframe(self);
  } else if (!grab.has_moved && gtk_gesture_drag_get_start_point(gesture, &x, &y)) {
    click(self, x, y);
  }
}

static void
motion_cb(FtViewport *self, double x, double y)
{
  if (self->grab.is_held)
    return;

  int ring = pick_ring(self, x, y).axis;

  gtk_widget_set_cursor_from_name(
      GTK_WIDGET(self), ring >= 0 || pick_movable(self, x, y) != FT_NO_JOINT ? "grab" : NULL);
  if (ring != self->lit_ring)
    ft_viewport_redraw(self);
  self->lit_ring = ring;
}

void
ft_viewport_allow_posing(FtViewport *self, FtWorkspace *workspace)
{
  FtSelection *selection = workspace->selection;
  GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
  GtkEventController *motion = gtk_event_controller_motion_new();

  self->workspace = workspace;
  self->lit_ring = -1;
  self->selection = g_object_ref(selection);
  g_signal_connect_object(selection, "changed", G_CALLBACK(ft_viewport_redraw), self,
                          G_CONNECT_SWAPPED);
  /* Ahead of the camera's drag, which gets whatever this one does not claim. */
  gtk_event_controller_set_propagation_phase(drag, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(begin_cb), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(update_cb), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(end_cb), self);
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(motion_cb), self);
  gtk_widget_add_controller(GTK_WIDGET(self), drag);
  gtk_widget_add_controller(GTK_WIDGET(self), motion);
}
