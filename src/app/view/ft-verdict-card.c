#include "ft-verdict-card.h"

#include "ft-document-couple.h"
#include "ft-fix.h"
#include "ft-mood.h"

#include <glib/gi18n.h>

/* A verdict that comes sooner than this seems to come at once. */
#define PENDING_MILLISECONDS 200

struct _FtVerdictCard {
  GtkBox parent_instance;

  GtkWidget *jump;
  GtkImage *icon;
  GtkLabel *headline;
  GtkLabel *explanation;
  GtkWidget *fix, *offer;
  GtkWidget *pending;

  FtDocument *document;
  guint delay;
};

G_DEFINE_FINAL_TYPE(FtVerdictCard, ft_verdict_card, GTK_TYPE_BOX)

static const struct {
  const char *setting, *label, *tooltip;
} offers[] = {
    {"seat", N_("Add a Seat"), N_("Put a seat under the hips, and judge the sit by that")},
    {"joint", N_("Hold the Hips"), N_("Take the hips over from other animations")},
    {"ground", N_("Ground Anyway"), N_("Raise or lower the clip until its soles touch the floor")},
    {"recover-travel", N_("Recover Travel"), N_("Move the hips along as the feet walk")},
    {"lock-feet", N_("Lock Feet"), N_("Stop planted feet from sliding")},
};

static void
show_offer(FtVerdictCard *self, FtAlternative offer)
{
  size_t i = 0;

  while (i < G_N_ELEMENTS(offers) && g_strcmp0(offers[i].setting, offer.setting) != 0)
    i++;
  gtk_widget_set_visible(self->offer, i < G_N_ELEMENTS(offers));
  if (i == G_N_ELEMENTS(offers))
    return;
  gtk_button_set_label(GTK_BUTTON(self->offer), _(offers[i].label));
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->offer), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _(offers[i].label), -1);
  gtk_widget_set_tooltip_text(self->offer, _(offers[i].tooltip));
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self->offer), "(ss)", offer.setting, offer.text);
}

/* The sentence is there to account for a problem, advice or Fix. Otherwise it is only a tooltip. */
static void
show_remedies(FtVerdictCard *self, const FtVerdict *verdict)
{
  gboolean can_fix = ft_fix_exists(verdict);
  g_autofree char *remedy = ft_fix_describe(verdict);
  g_autofree char *explanation =
      g_strjoin(" ", verdict->explanation, can_fix ? NULL : remedy, NULL);
  const char *destination = verdict->cause == FT_CAUSE_GLITCH       ? _("Go to the Glitch")
                            : verdict->cause == FT_CAUSE_NOT_FINITE ? _("Go to the Missing Values")
                            : verdict->worst_frame >= 0             ? _("Go to the Worst Frame")
                                                                    : NULL;
  gboolean is_explained = can_fix || verdict->problems->len > 0 || verdict->has_seat;

  gtk_label_set_text(self->explanation, explanation);
  gtk_widget_set_visible(GTK_WIDGET(self->explanation), is_explained);
  gtk_widget_set_tooltip_text(self->jump, is_explained ? destination : verdict->explanation);
  gtk_widget_set_visible(self->fix, can_fix);
  gtk_widget_set_tooltip_text(self->fix, remedy);
  show_offer(self, ft_fix_get_offer(verdict));
}

static char *
write_headline(FtDocument *document, const FtVerdict *verdict)
{
  const FtEvaluation *evaluation = ft_document_get_evaluation(document);

  if (ft_document_get_problem(document) != NULL)
    return g_strdup(_("No result"));

  g_autofree char *headline =
      g_strdup_printf(evaluation->shown != evaluation->result ? _("As uploaded: %s") : "%s",
                      verdict != NULL ? verdict->headline : _("Measuring…"));

  return g_strdup_printf(ft_document_is_on_partner(document) ? _("Partner: %s") : "%s", headline);
}

static void
judged_cb(FtVerdictCard *self, FtDocument *document)
{
  /* With a problem, the verdict would be of an earlier edit. */
  const FtVerdict *verdict =
      ft_document_get_problem(document) == NULL ? ft_document_get_verdict(document) : NULL;
  g_autofree char *headline = write_headline(document, verdict);

  ft_mood_show(ft_verdict_get_mood(verdict), self->icon);
  gtk_label_set_text(self->headline, headline);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->jump), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 headline, -1);
  if (verdict != NULL) {
    show_remedies(self, verdict);
    return;
  }
  gtk_widget_set_visible(GTK_WIDGET(self->explanation), FALSE);
  gtk_widget_set_tooltip_text(self->jump, NULL);
  gtk_widget_set_visible(self->fix, FALSE);
  show_offer(self, (FtAlternative){NULL});
}

static void
evaluated_cb(FtVerdictCard *self, FtDocument *document)
{
  if (ft_document_get_problem(document) != NULL)
    judged_cb(self, document);
}

static void
set_pending(FtVerdictCard *self, gboolean is_pending)
{
  g_clear_handle_id(&self->delay, g_source_remove);
  gtk_widget_set_visible(self->pending, is_pending);
  if (is_pending)
    gtk_widget_add_css_class(GTK_WIDGET(self), "pending");
  else
    gtk_widget_remove_css_class(GTK_WIDGET(self), "pending");
}

static void
still_pending_cb(gpointer data)
{
  FtVerdictCard *self = data;

  self->delay = 0;
  set_pending(self, ft_document_get_verdict(self->document) != NULL);
}

/* On a short clip verdicts keep coming through a drag, and each starts the wait again. */
static void
follow_progress(FtVerdictCard *self)
{
  if (!ft_document_is_pending(self->document))
    set_pending(self, FALSE);
  else if (self->delay == 0 && !gtk_widget_get_visible(self->pending))
    self->delay = g_timeout_add_once(PENDING_MILLISECONDS, still_pending_cb, self);
}

static void
stop_waiting(FtVerdictCard *self)
{
  g_clear_handle_id(&self->delay, g_source_remove);
}

void
ft_verdict_card_attach(FtVerdictCard *self, FtWorkspace *workspace)
{
  self->document = workspace->document;
  ft_follow_document(self->document, G_CALLBACK(stop_waiting), self, "judged", "closed", NULL);
  ft_follow_document(self->document, G_CALLBACK(follow_progress), self, "edited", "evaluated",
                     "judged", NULL);
  ft_follow_document(workspace->document, G_CALLBACK(judged_cb), self, "judged", NULL);
  ft_follow_document(workspace->document, G_CALLBACK(evaluated_cb), self, "evaluated", NULL);
}

static void
ft_verdict_card_class_init(FtVerdictCardClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/verdict-card.ui");
  gtk_widget_class_bind_template_child(widget_class, FtVerdictCard, jump);
  gtk_widget_class_bind_template_child(widget_class, FtVerdictCard, icon);
  gtk_widget_class_bind_template_child(widget_class, FtVerdictCard, headline);
  gtk_widget_class_bind_template_child(widget_class, FtVerdictCard, explanation);
  gtk_widget_class_bind_template_child(widget_class, FtVerdictCard, fix);
  gtk_widget_class_bind_template_child(widget_class, FtVerdictCard, offer);
  gtk_widget_class_bind_template_child(widget_class, FtVerdictCard, pending);
}

static void
ft_verdict_card_init(FtVerdictCard *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
