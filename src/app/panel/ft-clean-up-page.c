#include "ft-clean-up-page.h"

#include "ft-binding.h"
#include "ft-explain.h"
#include "ft-join-group.h"
#include "ft-loop-group.h"
#include "ft-pose-group.h"
#include "ft-step.h"

#include <glib/gi18n.h>

#define USUAL_CUT_OFF 6

struct _FtCleanUpPage {
  GtkBox parent_instance;

  FtLoopGroup *loop_group;
  FtJoinGroup *join_group;
  FtPoseGroup *pose_group;
  GtkSwitch *in_place, *face, *centre, *mirror, *reverse, *smooth;
  GtkSwitch *level, *recover_travel, *deglitch;
  FtSliderRow *turn, *speed, *cut_off;
  FtDocument *document;
};

G_DEFINE_FINAL_TYPE(FtCleanUpPage, ft_clean_up_page, GTK_TYPE_BOX)

static char *
describe_travel(const FtResult *result)
{
  return ft_recipe_get_flag(result->recipe, "in-place")
             ? g_strdup_printf(_("Removed %.2f m/s of travel"), result->removed_speed)
             : g_strdup(_("Removes travel, keeps sway"));
}

static void
explain_all(FtCleanUpPage *self)
{
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;

  g_autofree char *travel = describe_travel(ft_document_get_evaluation(self->document)->result);

  ft_explain_setting(self->document, self->in_place, "in-place", travel);
  ft_explain_setting(self->document, self->face, "face-forward",
                     _("Whichever way it was recorded"));
  ft_explain_setting(self->document, self->recover_travel, "recover-travel",
                     _("Moves a walk on the spot along"));
  ft_explain_setting(self->document, self->level, "level",
                     _("For a floor that was recorded askew"));
  ft_explain_setting(self->document, self->deglitch, "deglitch",
                     _("Leaves all other frames as they are"));
  ft_explain_setting(self->document, self->centre, "centre", NULL);
  ft_explain_setting(self->document, self->turn, "turn", NULL);
  ft_explain_setting(self->document, self->mirror, "mirror", NULL);
}

static gboolean
is_smoothing(FtCleanUpPage *self)
{
  return ft_recipe_get(ft_document_get_recipe(self->document), "smooth") != NULL;
}

static void
refresh_smoothing(FtCleanUpPage *self)
{
  const FtRecipe *recipe = ft_document_get_recipe(self->document);
  const FtClip *source = ft_document_get_evaluation(self->document)->result->source;
  gboolean is_idle = ft_smooth_is_too_high(recipe, ft_speed_get_rate(recipe, source));

  gtk_switch_set_active(self->smooth, is_smoothing(self));
  gtk_widget_set_visible(GTK_WIDGET(self->cut_off), is_smoothing(self));
  ft_row_explain(gtk_widget_get_ancestor(GTK_WIDGET(self->smooth), ADW_TYPE_ACTION_ROW), NULL,
                 !is_smoothing(self) ? _("Removes jitter")
                 : is_idle           ? _("The cut-off is too high to have any effect")
                                     : _("A lower cut-off is smoother"));
}

static void
smooth_toggled_cb(FtCleanUpPage *self)
{
  if (gtk_switch_get_active(self->smooth) != is_smoothing(self))
    ft_document_set(self->document, "smooth",
                    is_smoothing(self) ? NULL : g_variant_new_double(USUAL_CUT_OFF), FALSE);
}

/* Once the group has grown, scrolls just far enough to show it. */
static gboolean
reveal_pose_cb(GtkWidget *page, GdkFrameClock *clock, gpointer data)
{
  GtkWidget *group = GTK_WIDGET(FT_CLEAN_UP_PAGE(page)->pose_group);
  GtkWidget *viewport = gtk_widget_get_parent(page);
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport));
  graphene_rect_t box;
  int height = 0;

  gtk_widget_measure(group, GTK_ORIENTATION_VERTICAL, gtk_widget_get_width(group), NULL, &height,
                     NULL, NULL);
  if (gtk_widget_compute_bounds(group, page, &box))
    gtk_adjustment_clamp_page(scroll, box.origin.y, box.origin.y + (float)height + 20);
  return gtk_widget_get_allocated_height(group) < height && gtk_widget_get_mapped(page);
}

static void
selected_cb(FtCleanUpPage *self, FtSelection *selection)
{
  if (ft_selection_get_name(selection) != NULL && gtk_widget_get_mapped(GTK_WIDGET(self)))
    gtk_widget_add_tick_callback(GTK_WIDGET(self), reveal_pose_cb, NULL, NULL);
}

static void
set_up_sliders(FtCleanUpPage *self)
{
  static const FtMark turns[] = {{-90}, {0}, {90}};

  ft_slider_set_range(ft_slider_row_get_slider(self->turn), -180, 180, 1, FALSE);
  ft_slider_set_marks(ft_slider_row_get_slider(self->turn), turns, G_N_ELEMENTS(turns));
  ft_slider_set_range(ft_slider_row_get_slider(self->speed), 0.25, 4, 0.05, TRUE);
  ft_slider_set_marks(ft_slider_row_get_slider(self->speed), &(FtMark){1}, 1);
  ft_slider_set_range(ft_slider_row_get_slider(self->cut_off), 1, 20, 0.5, TRUE);
  ft_slider_set_marks(ft_slider_row_get_slider(self->cut_off), &(FtMark){USUAL_CUT_OFF}, 1);
  ft_slider_rows_align(self->speed, self->cut_off, NULL);
  ft_bind_number(self->document, "turn", self->turn, 0);
  ft_bind_number(self->document, "speed", self->speed, 2);
  ft_bind_number(self->document, "smooth", self->cut_off, 1);
}

void
ft_clean_up_page_attach(FtCleanUpPage *self, FtWorkspace *workspace)
{
  FtDocument *document = self->document = workspace->document;

  ft_loop_group_attach(self->loop_group, workspace);
  ft_join_group_attach(self->join_group, workspace);
  ft_pose_group_attach(self->pose_group, workspace);
  set_up_sliders(self);
  ft_bind_flag(document, "in-place", self->in_place);
  ft_bind_flag(document, "recover-travel", self->recover_travel);
  ft_bind_flag(document, "level", self->level);
  ft_bind_flag(document, "deglitch", self->deglitch);
  ft_bind_flag(document, "centre", self->centre);
  ft_bind_flag(document, "mirror", self->mirror);
  ft_bind_flag(document, "reverse", self->reverse);
  ft_bind_flag(document, "face-forward", self->face);
  ft_follow_document(document, G_CALLBACK(refresh_smoothing), self, "edited", NULL);
  ft_follow_document(document, G_CALLBACK(explain_all), self, "evaluated", NULL);
  g_signal_connect_after(self, "map", G_CALLBACK(explain_all), NULL);
  g_signal_connect_swapped(self->smooth, "notify::active", G_CALLBACK(smooth_toggled_cb), self);
  g_signal_connect_object(workspace->selection, "changed", G_CALLBACK(selected_cb), self,
                          G_CONNECT_SWAPPED);
}

static void
ft_clean_up_page_class_init(FtCleanUpPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  g_type_ensure(FT_TYPE_JOIN_GROUP);
  g_type_ensure(FT_TYPE_LOOP_GROUP);
  g_type_ensure(FT_TYPE_POSE_GROUP);
  g_type_ensure(FT_TYPE_SLIDER_ROW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/app/footing/Footing/clean-up-page.ui");
  gtk_widget_class_bind_template_child(widget_class, FtCleanUpPage, loop_group);
  gtk_widget_class_bind_template_child(widget_class, FtCleanUpPage, join_group);
  gtk_widget_class_bind_template_child(widget_class, FtCleanUpPage, pose_group);
  gtk_widget_class_bind_template_child(widget_class, FtCleanUpPage, in_place);
  gtk_widget_class_bind_template_child(widget_class, FtCleanUpPage, centre);
  gtk_widget_class_bind_template_child(widget_class, FtCleanUpPage, mirror);
  gtk_widget_class_bind_template_child(widget_class, FtCleanUpPage, reverse);
  gtk_widget_class_bind_template_child(widget_class, FtCleanUpPage, smooth);
  gtk_widget_class_bind_template_child(widget_class, FtCleanUpPage, level);
  gtk_widget_class_bind_template_child(widget_class, FtCleanUpPage, recover_travel);
  gtk_widget_class_bind_template_child(widget_class, FtCleanUpPage, deglitch);
  gtk_widget_class_bind_template_child(widget_class, FtCleanUpPage, turn);
  gtk_widget_class_bind_template_child(widget_class, FtCleanUpPage, speed);
  gtk_widget_class_bind_template_child(widget_class, FtCleanUpPage, cut_off);
  gtk_widget_class_bind_template_child(widget_class, FtCleanUpPage, face);
}

static void
ft_clean_up_page_init(FtCleanUpPage *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
