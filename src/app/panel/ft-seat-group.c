#include "ft-seat-group.h"

#include "ft-binding.h"
#include "ft-seating.h"

struct _FtSeatGroup {
  AdwPreferencesGroup parent_instance;

  FtSliderRow *seat, *heels, *hover;
};

G_DEFINE_FINAL_TYPE(FtSeatGroup, ft_seat_group, ADW_TYPE_PREFERENCES_GROUP)

/* One that is set stays in sight, so that it can be taken off. */
static void
refresh(FtSeatGroup *self, FtDocument *document)
{
  const FtRecipe *recipe = ft_document_get_recipe(document);
  gboolean wears_shoes = ft_document_get_evaluation(document)->result->destination.wears_shoes;

  gtk_widget_set_visible(GTK_WIDGET(self->heels),
                         wears_shoes || ft_recipe_get(recipe, "heels") != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->hover),
                         wears_shoes || ft_recipe_get(recipe, "hover") != NULL);
}

void
ft_seat_group_attach(FtSeatGroup *self, FtWorkspace *workspace)
{
  FtDocument *document = workspace->document;

  ft_bind_millimetres(document, "seat", self->seat, 0, 1000);
  ft_bind_millimetres(document, "heels", self->heels, 0, 200);
  ft_bind_millimetres(document, "hover", self->hover, -300, 300);
  ft_slider_set_marks(ft_slider_row_get_slider(self->seat), &(FtMark){FT_USUAL_SEAT_MM}, 1);
  ft_slider_set_marks(ft_slider_row_get_slider(self->hover), &(FtMark){0}, 1);
  ft_slider_rows_align(self->seat, self->heels, self->hover, NULL);
  ft_follow_document(document, G_CALLBACK(refresh), self, "evaluated", NULL);
}

static void
ft_seat_group_class_init(FtSeatGroupClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  g_type_ensure(FT_TYPE_SLIDER_ROW);
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/seat-group.ui");
  gtk_widget_class_bind_template_child(widget_class, FtSeatGroup, seat);
  gtk_widget_class_bind_template_child(widget_class, FtSeatGroup, heels);
  gtk_widget_class_bind_template_child(widget_class, FtSeatGroup, hover);
}

static void
ft_seat_group_init(FtSeatGroup *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
