/* Selecting a joint by clicking it, and dragging a hand or foot. */
#include "ft-clean-up.h"
#include "ft-inspection.h"
#include "ft-posed-joints.h"
#include "ft-viewport-private.h"

/* In heights of the figure. Grabbing is the stricter, since a miss there should orbit. */
#define CLICK_SLACK 0.07
#define GRAB_SLACK 0.03
#define SHAKE_PIXELS 4

static FtActor
get_figure(FtViewport *self)
{
  return (FtActor){ft_document_get_evaluation(self->document)->stage, self->framing,
                   ft_playback_get_frame(self->playback)};
}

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
}

/* One of the clip's joints, or FT_NO_JOINT. */
static int
pick(FtViewport *self, double x, double y, double slack)
{
  if (self->scene == NULL || !shows_result(self))
    return FT_NO_JOINT;

  FtActor figure = get_figure(self);
  int joint = ft_scene_pick_joint(self->scene, &figure, x, y, slack);

  return joint != FT_NO_JOINT ? figure.stage->drivers[joint].joint : FT_NO_JOINT;
}

static int
pick_hand_or_foot(FtViewport *self, double x, double y)
{
  int joint = pick(self, x, y, GRAB_SLACK);

  if (joint == FT_NO_JOINT || !ft_move_can_apply(get_figure(self).stage->clip, joint, NULL))
    return FT_NO_JOINT;
  return ft_move_find_limb(get_figure(self).stage->clip, joint).end;
}

/* The name under which the recipe moves the selected joint, or NULL. */
static const char *
get_move_entry(FtViewport *self)
{
  int joint = ft_selection_get_joint(self->selection);

  if (joint == FT_NO_JOINT)
    return NULL;
  return ft_posed_joint_get_entry(ft_document_get_evaluation(self->document)->result,
                                  ft_document_get_recipe(self->document), "move", joint);
}

static void
begin_cb(FtViewport *self, double x, double y, GtkGesture *gesture)
{
  int joint = pick_hand_or_foot(self, x, y);

  self->grab = (FtGrab){0};
  if (joint == FT_NO_JOINT || find_on_stage(get_figure(self).stage, joint) == FT_NO_JOINT ||
      (gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)) &
       GDK_SHIFT_MASK) != 0)
    return;

  FtActor figure = get_figure(self);
  g_autofree FtTransform *pose = ft_stage_new_pose(figure.stage);
  const char *name = get_clip_joints(figure.stage)[joint].label;
  FtGrab *grab = &self->grab;

  ft_stage_read_pose(figure.stage, figure.frame, pose);
  ft_scene_get_pixel_steps(self->scene, pose[find_on_stage(figure.stage, joint)].position,
                           grab->steps);
  for (int i = 0; i < 2; i++)
    grab->steps[i] = ft_posed_joint_move_from_stage(
        ft_document_get_evaluation(self->document)->result, grab->steps[i]);
  grab->is_held = TRUE;
  gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_grab_focus(GTK_WIDGET(self));
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "grabbing");
  ft_playback_set_playing(self->playback, FALSE);
  ft_selection_set(self->selection, name);

  const char *entry = get_move_entry(self);

  if (entry != NULL)
    grab->start = ft_recipe_get_joint(ft_document_get_recipe(self->document), "move", entry);
}

static void
update_cb(FtViewport *self, double dx, double dy)
{
  FtGrab *grab = &self->grab;
  const char *name = get_move_entry(self);

  grab->has_moved |= hypot(dx, dy) >= SHAKE_PIXELS;
  if (!grab->is_held || !grab->has_moved || name == NULL)
    return;

  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(self->document));
  FtVec3 move =
      ft_vec3_add_scaled(ft_vec3_add_scaled(grab->start, grab->steps[0], dx), grab->steps[1], dy);

  ft_recipe_set_joint(&recipe, "move", name,
                      ft_vec3(round(move.x) + 0.0, round(move.y) + 0.0, round(move.z) + 0.0));
  if (ft_recipe_equal(recipe, ft_document_get_recipe(self->document)))
    return;
  ft_document_edit(self->document, recipe, grab->has_edited);
  grab->has_edited = TRUE;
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
    int joint = pick(self, x, y, CLICK_SLACK);

    ft_selection_set(self->selection, joint != FT_NO_JOINT
                                          ? get_clip_joints(get_figure(self).stage)[joint].label
                                          : NULL);
  }
}

static void
motion_cb(FtViewport *self, double x, double y)
{
  if (!self->grab.is_held)
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self),
                                    pick_hand_or_foot(self, x, y) != FT_NO_JOINT ? "grab" : NULL);
}

void
ft_viewport_attach_selection(FtViewport *self, FtSelection *selection)
{
  GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
  GtkEventController *motion = gtk_event_controller_motion_new();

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
