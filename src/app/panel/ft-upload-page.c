#include "ft-upload-page.h"

#include "ft-document-cuts.h"
#include "ft-joints-group.h"
#include "ft-lane.h"
#include "ft-mood.h"
#include "ft-output-group.h"
#include "ft-upload-finding.h"
#include "ft-upload-settings-group.h"

#include <glib/gi18n.h>

struct _FtUploadPage {
  GtkBox parent_instance;

  AdwPreferencesGroup *second_life, *advice;
  GtkListBox *findings;
  AdwActionRow *status, *preview_row, *rate_row, *split_row;
  GtkImage *status_icon;
  GtkWidget *export, *use_rate;
  GtkSwitch *preview;
  FtOutputGroup *output;
  FtJointsGroup *joints;
  FtUploadSettingsGroup *settings;

  FtDocument *document;
  FtLane *checking;
  FtPreflight *preflight;
  GPtrArray
      *rows; /* For the findings. They are reused, so that a drag does not rebuild the list. */
  gboolean is_stale;
};

G_DEFINE_FINAL_TYPE(FtUploadPage, ft_upload_page, GTK_TYPE_BOX)

static void
set_status(FtUploadPage *self, const char *icon, const char *style, const char *title,
           const char *subtitle)
{
  ft_mood_show((FtMood){icon, style}, self->status_icon);
  g_object_set(self->status, "title", title, "subtitle", subtitle, NULL);
}

static void
show_status(FtUploadPage *self, const FtPreflight *preflight)
{
  g_autofree char *size = g_format_size(preflight->size);
  g_autofree char *facts = g_strdup_printf(
      ngettext("%d joint · %.1f s · %s", "%d joints · %.1f s · %s", preflight->n_keyed),
      preflight->n_keyed, preflight->duration, size);

  if (preflight->uploaded == NULL)
    set_status(self, "dialog-error-symbolic", "error", _("Would be refused"), NULL);
  else if (ft_preflight_has_problem(preflight))
    set_status(self, "dialog-warning-symbolic", "error", _("Not ready to upload"), facts);
  else
    set_status(self, "object-select-symbolic", "success", _("Ready to upload"), facts);
  gtk_widget_set_visible(self->export, !ft_preflight_has_problem(preflight));
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self->export), "s",
                                   preflight->route == FT_SL_VIA_ANIM ? "anim" : "bvh");
}

static void
show_findings(FtUploadPage *self, const GArray *findings)
{
  while (self->rows->len < findings->len) {
    GtkWidget *row = ft_upload_finding_new(self->document);

    g_ptr_array_add(self->rows, row);
    gtk_list_box_append(self->findings, row);
  }
  while (self->rows->len > findings->len)
    gtk_list_box_remove(self->findings, g_ptr_array_remove_index(self->rows, self->rows->len - 1));
  for (guint i = 0; i < findings->len; i++)
    ft_upload_finding_show(self->rows->pdata[i], &g_array_index(findings, FtFinding, i));
}

static void
show_loss(FtUploadPage *self, const FtPreflight *preflight)
{
  gboolean is_accepted = preflight->uploaded != NULL;
  gboolean is_best =
      fabs(preflight->suggested_rate / ft_clip_get_rate(preflight->result->clip) - 1) < 1e-3;
  g_autofree char *length = ft_describe_length(preflight->loss.mm);
  g_autofree char *loss =
      g_strdup_printf(_("Worst error: %.1f° and %s"), preflight->loss.degrees, length);
  g_autofree char *rate = g_strdup_printf(
      is_best ? _("%.4g fps, as it is now") : _("%.4g fps loses least"), preflight->suggested_rate);

  /* A switch that is on can always be turned off. */
  g_object_set(self->preview_row, "subtitle", is_accepted ? loss : _("Nothing would be uploaded"),
               "sensitive", is_accepted || gtk_switch_get_active(self->preview), NULL);
  g_object_set(self->rate_row, "subtitle", rate, "visible", preflight->suggested_rate > 0, NULL);
  gtk_widget_set_visible(self->use_rate, !is_best);
}

static gpointer
check(gpointer result, GCancellable *cancellable, GError **error)
{
  return ft_preflight_new(result, cancellable);
}

static void
take_preflight(gpointer owner, gpointer output, const GError *error)
{
  FtUploadPage *self = owner;

  g_clear_pointer(&self->preflight, ft_preflight_unref);
  self->preflight = output;
  show_status(self, output);
  show_findings(self, self->preflight->findings);
  show_loss(self, output);
}

/* People who never open this page never pay for it. */
static void
check_if_shown(FtUploadPage *self)
{
  if (!self->is_stale || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;

  FtResult *result = ft_document_get_evaluation(self->document)->result;

  self->is_stale = FALSE;
  if (!result->is_draft)
    ft_lane_submit(self->checking, ft_result_ref(result));
}

static void
forget_findings(FtUploadPage *self)
{
  g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(FtFinding));

  ft_lane_cancel(self->checking);
  set_status(self, "content-loading-symbolic", "dim-label", _("Checking…"), NULL);
  show_findings(self, none);
  adw_action_row_set_subtitle(self->preview_row, "");
  gtk_widget_set_visible(self->export, FALSE);
  gtk_widget_set_visible(GTK_WIDGET(self->rate_row), FALSE);
}

static void
offer_split(FtUploadPage *self)
{
  int n_parts = ft_document_count_parts(self->document);
  g_autofree char *title =
      g_strdup_printf(ngettext("Fits in %d upload", "Fits in %d uploads", n_parts), n_parts);

  g_object_set(self->split_row, "title", title, "visible", n_parts > 1, NULL);
}

static void
evaluated_cb(FtUploadPage *self)
{
  gboolean has_problem = ft_document_get_problem(self->document) != NULL;

  /* What was found before the page was hidden must not pass for news when it comes back. */
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || has_problem)
    forget_findings(self);
  if (has_problem)
    set_status(self, "dialog-error-symbolic", "error", _("Nothing would be uploaded"), NULL);
  self->is_stale = !has_problem;
  offer_split(self);
  check_if_shown(self);
}

static void
preview_changed_cb(FtUploadPage *self)
{
  if (self->document != NULL && ft_document_get_evaluation(self->document) != NULL)
    ft_document_show_as_uploaded(self->document, gtk_switch_get_active(self->preview));
}

/* For a destination that cannot be uploaded, only the way to one that can is shown. */
static void
show_route(FtUploadPage *self)
{
  const FtFormat *format = ft_document_get_format(self->document);

  adw_preferences_group_set_description(self->second_life,
                                        format->can_upload ? NULL : _("Takes BVH or .anim"));
  gtk_widget_set_visible(GTK_WIDGET(self->findings), format->can_upload);
  gtk_widget_set_visible(GTK_WIDGET(self->advice), format->can_upload);
  gtk_widget_set_visible(GTK_WIDGET(self->settings), format->can_upload);
  if (!format->can_upload)
    gtk_switch_set_active(self->preview, FALSE);
  ft_upload_settings_group_set_route(self->settings, format->holds_upload_settings ? FT_SL_VIA_ANIM
                                                                                   : FT_SL_VIA_BVH);
}

static void
opened_cb(FtUploadPage *self)
{
  forget_findings(self);
  gtk_switch_set_active(self->preview, FALSE);
}

static void
use_rate_cb(FtUploadPage *self)
{
  ft_document_set(self->document, "fps", g_variant_new_double(self->preflight->suggested_rate),
                  FALSE);
}

void
ft_upload_page_attach(FtUploadPage *self, FtWorkspace *workspace)
{
  FtDocument *document = workspace->document;

  self->document = document;
  ft_output_group_attach(self->output, workspace);
  ft_joints_group_attach(self->joints, workspace);
  ft_upload_settings_group_attach(self->settings, workspace);
  ft_follow_document(document, G_CALLBACK(opened_cb), self, "opened", NULL);
  ft_follow_document(document, G_CALLBACK(forget_findings), self, "closed", NULL);
  ft_follow_document(document, G_CALLBACK(show_route), self, "edited", NULL);
  ft_follow_document(document, G_CALLBACK(evaluated_cb), self, "evaluated", NULL);
}

static void
ft_upload_page_dispose(GObject *object)
{
  FtUploadPage *self = FT_UPLOAD_PAGE(object);

  g_clear_pointer(&self->checking, ft_lane_free);
  g_clear_pointer(&self->preflight, ft_preflight_unref);
  g_clear_pointer(&self->rows, g_ptr_array_unref);
  G_OBJECT_CLASS(ft_upload_page_parent_class)->dispose(object);
}

static void
ft_upload_page_class_init(FtUploadPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ft_upload_page_dispose;
  g_type_ensure(FT_TYPE_JOINTS_GROUP);
  g_type_ensure(FT_TYPE_OUTPUT_GROUP);
  g_type_ensure(FT_TYPE_UPLOAD_SETTINGS_GROUP);
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/upload-page.ui");
  gtk_widget_class_bind_template_child(widget_class, FtUploadPage, output);
  gtk_widget_class_bind_template_child(widget_class, FtUploadPage, second_life);
  gtk_widget_class_bind_template_child(widget_class, FtUploadPage, advice);
  gtk_widget_class_bind_template_child(widget_class, FtUploadPage, split_row);
  gtk_widget_class_bind_template_child(widget_class, FtUploadPage, findings);
  gtk_widget_class_bind_template_child(widget_class, FtUploadPage, status);
  gtk_widget_class_bind_template_child(widget_class, FtUploadPage, status_icon);
  gtk_widget_class_bind_template_child(widget_class, FtUploadPage, export);
  gtk_widget_class_bind_template_child(widget_class, FtUploadPage, joints);
  gtk_widget_class_bind_template_child(widget_class, FtUploadPage, preview_row);
  gtk_widget_class_bind_template_child(widget_class, FtUploadPage, preview);
  gtk_widget_class_bind_template_child(widget_class, FtUploadPage, rate_row);
  gtk_widget_class_bind_template_child(widget_class, FtUploadPage, use_rate);
  gtk_widget_class_bind_template_child(widget_class, FtUploadPage, settings);
  gtk_widget_class_bind_template_callback(widget_class, check_if_shown);
  gtk_widget_class_bind_template_callback(widget_class, preview_changed_cb);
  gtk_widget_class_bind_template_callback(widget_class, use_rate_cb);
}

static void
ft_upload_page_init(FtUploadPage *self)
{
  static const FtLaneWork checking = {check, take_preflight, (GDestroyNotify)ft_result_unref,
                                      (GDestroyNotify)ft_preflight_unref, FT_LANE_CAN_WAIT};

  self->checking = ft_lane_new(&checking, self);
  self->rows = g_ptr_array_new();
  gtk_widget_init_template(GTK_WIDGET(self));
}
