#include "ft-document-couple.h"
#include "ft-ghost.h"
#include "ft-style.h"
#include "ft-viewport-private.h"

#define SETTLE_MILLISECONDS 180
/* From the bottom to the middle of a badge that just clears the buttons there. */
#define BADGE_FLOOR 66

G_DEFINE_FINAL_TYPE(FtViewport, ft_viewport, GTK_TYPE_GL_AREA)

enum {
  PROP_VIEW = 1,
  PROP_SHOW_GHOST,
  PROP_SHOW_FLAT_RIG,
  PROP_SHOW_ONION_SKIN,
  PROP_SHOW_SKELETON,
  PROP_FAILURE,
  N_PROPERTIES
};

static GParamSpec *properties[N_PROPERTIES];

static FtEvaluation *
get_evaluation(FtViewport *self)
{
  return self->document != NULL ? ft_document_get_evaluation(self->document) : NULL;
}

static gboolean
settle_cb(gpointer data)
{
  FtViewport *self = data;

  self->settle_id = 0;
  gtk_gl_area_queue_render(GTK_GL_AREA(self));
  return G_SOURCE_REMOVE;
}

void
ft_viewport_redraw(FtViewport *self)
{
  g_clear_handle_id(&self->settle_id, g_source_remove);
  if (self->renderer != NULL && ft_renderer_is_software(self->renderer))
    self->settle_id = g_timeout_add(SETTLE_MILLISECONDS, settle_cb, self);
  gtk_gl_area_queue_render(GTK_GL_AREA(self));
}

static void
update_flat_rig(FtViewport *self)
{
  FtView view = self->camera.view;

  g_clear_pointer(&self->flat_rig, ft_rig2d_free);
  if (!self->show_flat_rig || get_evaluation(self) == NULL ||
      (view != FT_VIEW_FRONT && view != FT_VIEW_SIDE))
    return;

  self->flat_rig = ft_rig2d_new(get_evaluation(self)->result->clip,
                                view == FT_VIEW_FRONT ? FT_RIG2D_FRONT : FT_RIG2D_SIDE, NULL);
}

void
ft_viewport_camera_moved(FtViewport *self, FtView view_before)
{
  if (self->camera.view != view_before) {
    update_flat_rig(self);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_VIEW]);
  }
  ft_viewport_redraw(self);
}

static void
look_from(FtViewport *self, FtView view)
{
  FtView before = self->camera.view;

  self->camera = ft_camera_for_view(view);
  ft_viewport_camera_moved(self, before);
}

void
ft_viewport_reset_camera(FtViewport *self)
{
  look_from(self, self->camera.view);
}

void
ft_viewport_zoom(FtViewport *self, double factor)
{
  ft_camera_zoom(&self->camera, factor);
  ft_viewport_redraw(self);
}

/* For a verdict too, since the card that tells of it may change size. */
static void
reframe_cb(FtViewport *self)
{
  /* The picture must not slide under a hand that is being dragged. */
  if (!self->grab.is_held)
    ft_viewport_reframe(self);
  ft_viewport_redraw(self);
}

static void
evaluated_cb(FtViewport *self)
{
  update_flat_rig(self);
  reframe_cb(self);
}

static void
opened_cb(FtViewport *self)
{
  self->is_framed = FALSE;
  ft_viewport_reset_camera(self);
}

/* The other avatar has axes of its own, which there is no gliding to. */
static void
switched_cb(FtViewport *self)
{
  self->is_framed = FALSE;
}

void
ft_viewport_attach(FtViewport *self, FtWorkspace *workspace)
{
  FtDocument *document = workspace->document;

  self->document = g_object_ref(document);
  self->playback = g_object_ref(workspace->playback);
  ft_follow_document(document, G_CALLBACK(opened_cb), self, "opened", NULL);
  ft_follow_document(document, G_CALLBACK(switched_cb), self, "switched", NULL);
  ft_follow_document(document, G_CALLBACK(evaluated_cb), self, "evaluated", NULL);
  ft_follow_document(document, G_CALLBACK(reframe_cb), self, "judged", NULL);
  g_signal_connect_object(workspace->playback, "moved", G_CALLBACK(ft_viewport_redraw), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(workspace->playback, "notify::over", G_CALLBACK(ft_viewport_redraw), self,
                          G_CONNECT_SWAPPED);
  if (get_evaluation(self) != NULL) {
    opened_cb(self);
    evaluated_cb(self);
  }
}

FtActor
ft_viewport_get_figure(FtViewport *self)
{
  const FtEvaluation *evaluation = get_evaluation(self);
  FtActor figure = {evaluation->stage, self->framing, ft_playback_get_frame(self->playback),
                    ft_playback_get_laps(self->playback)};

  /* A joint is posed on the clip alone. */
  if (self->selection == NULL || ft_selection_get_name(self->selection) == NULL)
    figure.mix = ft_playback_get_mix(self->playback, evaluation);
  return figure;
}

FtCompanion
ft_viewport_get_companion(FtViewport *self)
{
  const FtEvaluation *chosen = get_evaluation(self);
  const FtEvaluation *other = ft_document_get_companion(self->document);

  if (other == NULL)
    return (FtCompanion){0};

  double played = ft_playback_get_frame(self->playback) - chosen->stage->first_frame;

  return (FtCompanion){{other->stage, .frame = other->stage->first_frame + played,
                        .mix = ft_playback_get_mix(self->playback, other)},
                       chosen->place,
                       ft_document_get_companion_verdict(self->document)};
}

static FtShot
describe_shot(FtViewport *self, const FtEvaluation *evaluation)
{
  FtShot shot = {
      .figure = ft_viewport_get_figure(self),
      .companion = ft_viewport_get_companion(self),
      .verdict = ft_document_get_verdict(self->document),
      .flat_rig = self->flat_rig,
      .shows_skeleton = self->show_skeleton,
      .camera = self->camera,
      .palette = ft_style_get_palette(),
      .width = gtk_widget_get_width(GTK_WIDGET(self)),
      .height = gtk_widget_get_height(GTK_WIDGET(self)),
      .covered_width = self->covered.x,
      .covered_height = self->covered.y,
  };

  if (self->show_ghost && evaluation->differs && shot.companion.actor.stage == NULL &&
      shot.figure.mix.base == FT_SL_OVER_NOTHING &&
      ft_ghost_has_frame(evaluation->result, ft_playback_get_source_frame(self->playback)))
    shot.ghost = (FtActor){evaluation->source_stage, self->ghost_framing,
                           ft_playback_get_source_frame(self->playback)};
  return shot;
}

static gboolean
ft_viewport_render(GtkGLArea *area, GdkGLContext *context)
{
  FtViewport *self = FT_VIEWPORT(area);

  g_clear_pointer(&self->scene, ft_scene_free);
  if (self->renderer == NULL || get_evaluation(self) == NULL)
    return FALSE;
  ft_viewport_keep_up(self);

  FtShot shot = describe_shot(self, get_evaluation(self));
  gboolean is_moving = self->settle_id != 0 || ft_playback_get_playing(self->playback);

  self->scene = ft_scene_new(&shot);
  ft_viewport_add_inspection(self, &shot.figure);
  ft_renderer_draw(self->renderer, self->scene, gtk_widget_get_scale_factor(GTK_WIDGET(self)),
                   !is_moving || !ft_renderer_is_software(self->renderer));
  return TRUE;
}

/* It steps aside too, since it stood under what it points to. */
static void
lift_badge(FtLabel *label, double lowest)
{
  if (!label->is_badge || label->y <= lowest)
    return;
  label->x += label->anchor > 0 ? 28 : 0;
  label->y = lowest;
  label->anchor = 0;
}

static void
ft_viewport_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  FtViewport *self = FT_VIEWPORT(widget);

  if (self->failure != NULL)
    return;
  GTK_WIDGET_CLASS(ft_viewport_parent_class)->snapshot(widget, snapshot);

  for (guint i = 0; self->scene != NULL && i < self->scene->labels->len; i++) {
    FtLabel *label = &g_array_index(self->scene->labels, FtLabel, i);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, NULL);

    lift_badge(label, gtk_widget_get_height(widget) - BADGE_FLOOR);

    cairo_rectangle_t box = ft_label_lay_out(label, layout);
    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot,
        &GRAPHENE_RECT_INIT((float)box.x, (float)box.y, (float)box.width, (float)box.height));

    ft_label_draw(label, layout, &box, cr);
    cairo_destroy(cr);
  }
}

/* GTK 4.8's own asks for desktop OpenGL, even where the display has only OpenGL ES. */
static GdkGLContext *
ft_viewport_create_context(GtkGLArea *area)
{
  GdkSurface *surface = gtk_native_get_surface(gtk_widget_get_native(GTK_WIDGET(area)));
  g_autoptr(GError) error = NULL;
  g_autoptr(GdkGLContext) context = gdk_surface_create_gl_context(surface, &error);

  if (context == NULL || !gdk_gl_context_realize(context, &error)) {
    gtk_gl_area_set_error(area, error);
    return NULL;
  }
  return g_steal_pointer(&context);
}

static void
ft_viewport_realize(GtkWidget *widget)
{
  FtViewport *self = FT_VIEWPORT(widget);
  GtkGLArea *area = GTK_GL_AREA(widget);
  g_autoptr(GError) error = NULL;

  GTK_WIDGET_CLASS(ft_viewport_parent_class)->realize(widget);
  gtk_gl_area_make_current(area);
  if (gtk_gl_area_get_error(area) != NULL)
    error = g_error_copy(gtk_gl_area_get_error(area));
  else
    self->renderer = ft_renderer_new(&error);

  if (error != NULL) {
    g_free(self->failure);
    self->failure = g_strdup(error->message);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_FAILURE]);
  }
}

static void
ft_viewport_unrealize(GtkWidget *widget)
{
  FtViewport *self = FT_VIEWPORT(widget);

  gtk_gl_area_make_current(GTK_GL_AREA(widget));
  g_clear_pointer(&self->renderer, ft_renderer_free);
  g_clear_handle_id(&self->settle_id, g_source_remove);
  GTK_WIDGET_CLASS(ft_viewport_parent_class)->unrealize(widget);
}

static gboolean *
find_switch(FtViewport *self, guint id)
{
  gboolean *const switches[N_PROPERTIES] = {[PROP_SHOW_GHOST] = &self->show_ghost,
                                            [PROP_SHOW_FLAT_RIG] = &self->show_flat_rig,
                                            [PROP_SHOW_ONION_SKIN] = &self->show_onion_skin,
                                            [PROP_SHOW_SKELETON] = &self->show_skeleton};

  return switches[id];
}

static void
ft_viewport_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  FtViewport *self = FT_VIEWPORT(object);

  if (id == PROP_VIEW || id == PROP_FAILURE)
    g_value_set_string(value, id == PROP_VIEW ? ft_view_names[self->camera.view] : self->failure);
  else
    g_value_set_boolean(value, *find_switch(self, id));
}

static void
ft_viewport_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  FtViewport *self = FT_VIEWPORT(object);

  if (id == PROP_VIEW && ft_view_find(g_value_get_string(value)) >= 0)
    look_from(self, ft_view_find(g_value_get_string(value)));
  if (id != PROP_VIEW)
    *find_switch(self, id) = g_value_get_boolean(value);
  if (id == PROP_SHOW_FLAT_RIG) {
    if (self->show_flat_rig && self->camera.view != FT_VIEW_FRONT)
      look_from(self, FT_VIEW_SIDE);
    update_flat_rig(self);
  }
  ft_viewport_redraw(self);
}

static void
ft_viewport_finalize(GObject *object)
{
  FtViewport *self = FT_VIEWPORT(object);

  g_clear_object(&self->document);
  g_clear_object(&self->playback);
  g_clear_object(&self->selection);
  g_clear_pointer(&self->scene, ft_scene_free);
  g_clear_pointer(&self->flat_rig, ft_rig2d_free);
  g_free(self->failure);
  G_OBJECT_CLASS(ft_viewport_parent_class)->finalize(object);
}

static void
ft_viewport_class_init(FtViewportClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = ft_viewport_get_property;
  object_class->set_property = ft_viewport_set_property;
  object_class->finalize = ft_viewport_finalize;
  widget_class->realize = ft_viewport_realize;
  widget_class->unrealize = ft_viewport_unrealize;
  widget_class->snapshot = ft_viewport_snapshot;
  GTK_GL_AREA_CLASS(class)->create_context = ft_viewport_create_context;
  GTK_GL_AREA_CLASS(class)->render = ft_viewport_render;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  properties[PROP_VIEW] = g_param_spec_string("view", NULL, NULL, "orbit", flags);
  properties[PROP_SHOW_GHOST] = g_param_spec_boolean("show-ghost", NULL, NULL, TRUE, flags);
  properties[PROP_SHOW_FLAT_RIG] = g_param_spec_boolean("show-flat-rig", NULL, NULL, FALSE, flags);
  properties[PROP_SHOW_ONION_SKIN] =
      g_param_spec_boolean("show-onion-skin", NULL, NULL, FALSE, flags);
  properties[PROP_SHOW_SKELETON] = g_param_spec_boolean("show-skeleton", NULL, NULL, FALSE, flags);
  properties[PROP_FAILURE] =
      g_param_spec_string("failure", NULL, NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties(object_class, N_PROPERTIES, properties);
}

static void
ft_viewport_init(FtViewport *self)
{
  self->camera = ft_camera_for_view(FT_VIEW_ORBIT);
  self->show_ghost = TRUE;
  gtk_gl_area_set_has_depth_buffer(GTK_GL_AREA(self), TRUE);
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
  ft_viewport_add_gestures(self);
  ft_style_follow(G_CALLBACK(ft_viewport_redraw), self);
}
