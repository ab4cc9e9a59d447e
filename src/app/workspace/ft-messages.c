#include "ft-messages.h"

#include "ft-toast.h"

/* Short, since toasts lie over the picture. */
#define TOAST_SECONDS 4

typedef enum { KIND_ERROR, KIND_WARNING, KIND_PROBLEM } Kind;

struct _FtMessages {
  GObject parent_instance;

  char *banner;
  Kind kind;
};

G_DEFINE_FINAL_TYPE(FtMessages, ft_messages, G_TYPE_OBJECT)

enum { TOASTED, CHANGED, N_SIGNALS };

static guint signals[N_SIGNALS];

FtMessages *
ft_messages_new(void)
{
  return g_object_new(FT_TYPE_MESSAGES, NULL);
}

void
ft_messages_toast_with_button(FtMessages *self, const char *text, const char *label,
                              const char *action)
{
  g_autoptr(AdwToast) toast = ft_toast_new(text);

  adw_toast_set_timeout(toast, TOAST_SECONDS);
  adw_toast_set_button_label(toast, label);
  adw_toast_set_detailed_action_name(toast, action);
  g_signal_emit(self, signals[TOASTED], 0, toast);
}

void
ft_messages_toast(FtMessages *self, const char *text)
{
  ft_messages_toast_with_button(self, text, NULL, NULL);
}

static void
set_banner(FtMessages *self, Kind kind, const char *text)
{
  g_autofree char *old = self->banner;

  self->banner = g_strdup(text);
  self->kind = kind;
  if (old != NULL || text != NULL)
    g_signal_emit(self, signals[CHANGED], 0);
}

void
ft_messages_show_error(FtMessages *self, const char *text)
{
  set_banner(self, KIND_ERROR, text);
}

void
ft_messages_show_warning(FtMessages *self, const char *text)
{
  set_banner(self, KIND_WARNING, text);
}

void
ft_messages_show_problem(FtMessages *self, const char *text)
{
  if (text != NULL || self->kind == KIND_PROBLEM)
    set_banner(self, KIND_PROBLEM, text);
}

const char *
ft_messages_get_banner(FtMessages *self)
{
  return self->banner;
}

gboolean
ft_messages_banner_is_warning(FtMessages *self)
{
  return self->kind == KIND_WARNING;
}

static void
ft_messages_finalize(GObject *object)
{
  g_free(FT_MESSAGES(object)->banner);
  G_OBJECT_CLASS(ft_messages_parent_class)->finalize(object);
}

static void
ft_messages_class_init(FtMessagesClass *class)
{
  G_OBJECT_CLASS(class)->finalize = ft_messages_finalize;
  signals[TOASTED] = g_signal_new("toasted", FT_TYPE_MESSAGES, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, ADW_TYPE_TOAST);
  signals[CHANGED] = g_signal_new("changed", FT_TYPE_MESSAGES, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void
ft_messages_init(FtMessages *self)
{
}
