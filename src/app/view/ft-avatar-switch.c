#include "ft-avatar-switch.h"

#include "ft-document-couple.h"
#include "ft-mood.h"

struct _FtAvatarSwitch {
  GtkBox parent_instance;

  GtkImage *first_icon, *partner_icon;
  FtWorkspace *workspace;
};

G_DEFINE_FINAL_TYPE(FtAvatarSwitch, ft_avatar_switch, GTK_TYPE_BOX)

static void
refresh(FtAvatarSwitch *self, FtDocument *document)
{
  gboolean is_on_partner = ft_document_is_on_partner(document);

  gtk_widget_set_visible(GTK_WIDGET(self), ft_document_get_companion(document) != NULL);
  g_simple_action_set_state(ft_workspace_get_action(self->workspace, "avatar"),
                            g_variant_new_string(is_on_partner ? "partner" : "first"));
  ft_mood_show(ft_verdict_get_mood(ft_document_get_verdict(document)),
               is_on_partner ? self->partner_icon : self->first_icon);
  ft_mood_show(ft_verdict_get_mood(ft_document_get_companion_verdict(document)),
               is_on_partner ? self->first_icon : self->partner_icon);
}

static void
chosen_cb(GSimpleAction *action, GVariant *name, gpointer data)
{
  FtAvatarSwitch *self = data;

  ft_workspace_commit_field(self->workspace);
  ft_document_choose_partner(self->workspace->document,
                             g_str_equal(g_variant_get_string(name, NULL), "partner"));
}

void
ft_avatar_switch_attach(FtAvatarSwitch *self, FtWorkspace *workspace)
{
  self->workspace = workspace;
  ft_workspace_add_clip_actions(
      workspace, &(GActionEntry){"avatar", NULL, "s", "'first'", chosen_cb}, 1, self);
  ft_follow_document(workspace->document, G_CALLBACK(refresh), self, "evaluated", "judged", NULL);
}

static void
ft_avatar_switch_class_init(FtAvatarSwitchClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/app/footing/Footing/avatar-switch.ui");
  gtk_widget_class_bind_template_child(widget_class, FtAvatarSwitch, first_icon);
  gtk_widget_class_bind_template_child(widget_class, FtAvatarSwitch, partner_icon);
}

static void
ft_avatar_switch_init(FtAvatarSwitch *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
