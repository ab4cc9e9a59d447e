#include "ft-map-window.h"

#include "ft-binding.h"
#include "ft-chooser.h"
#include "ft-explain.h"
#include "ft-map-row.h"
#include "ft-toast.h"
#include "ft-viewport.h"

#include <glib/gi18n.h>
#include <string.h>

struct _FtMapWindow {
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  AdwToastOverlay *toasts;
  FtViewport *viewport;
  GtkLabel *problem;
  GtkButton *play;
  GtkFileChooserNative *chooser;
  FtDocument *document;
  FtMapping *mapping;
  GtkStringList *joints[2];
  GtkWidget *rows[FT_N_BONES]; /* NULL for fingers that have not been unfolded. */
  AdwExpanderRow *hands[2];
};

G_DEFINE_FINAL_TYPE(FtMapWindow, ft_map_window, ADW_TYPE_WINDOW)

static GtkWidget *
new_row(FtMapWindow *self, FtBone bone)
{
  self->rows[bone] = ft_map_row_new(self->document, bone, self->joints);
  ft_map_row_show(FT_MAP_ROW(self->rows[bone]), self->mapping);
  return self->rows[bone];
}

/* Thirty more lists of joints would slow the window's opening, and most rigs have no fingers. */
static void
unfold_hand_cb(FtMapWindow *self, GParamSpec *spec, AdwExpanderRow *hand)
{
  FtBone thumb = ft_bone_on_side(FT_BONE_THUMB, hand == self->hands[FT_LEFT] ? FT_LEFT : FT_RIGHT);

  for (FtBone bone = thumb; bone < thumb + FT_N_FINGERS * FT_FINGER_BONES; bone++) {
    if (self->rows[bone] == NULL)
      adw_expander_row_add_row(hand, new_row(self, bone));
  }
}

static AdwPreferencesGroup *
add_group(FtMapWindow *self, GtkWidget *page, const char *title, FtBone first, int n_bones)
{
  AdwPreferencesGroup *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);

  for (FtBone bone = first; bone < first + n_bones; bone++)
    adw_preferences_group_add(group, new_row(self, bone));
  adw_preferences_page_add(ADW_PREFERENCES_PAGE(page), group);
  return group;
}

/* The length of a namespace, such as "mixamorig:", that every joint has. */
static size_t
measure_namespace(const FtSkeleton *skeleton)
{
  const char *first = skeleton->joints[0].label;
  const char *colon = strrchr(first, ':');
  size_t length = colon != NULL ? colon + 1 - first : 0;

  for (int j = 0; j < skeleton->n_joints; j++) {
    if (strncmp(skeleton->joints[j].label, first, length) != 0)
      return 0;
  }
  return length;
}

static GtkStringList *
list_joints(const FtClip *clip)
{
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;
  GtkStringList *joints = gtk_string_list_new((const char *[]){C_("joint", "None"), NULL});
  size_t skipped = measure_namespace(skeleton);

  for (int j = 0; j < skeleton->n_joints; j++)
    gtk_string_list_append(joints, skeleton->joints[j].label + skipped);
  return joints;
}

static void
build_table(FtMapWindow *self)
{
  const char *const arms[] = {_("Left Arm"), _("Right Arm")};
  const char *const legs[] = {_("Left Leg"), _("Right Leg")};
  GtkWidget *page = adw_preferences_page_new();

  self->joints[FT_MAP_SOURCE] = list_joints(self->mapping->clips[FT_MAP_SOURCE]);
  if (!self->mapping->targets_second_life)
    self->joints[FT_MAP_TARGET] = list_joints(self->mapping->clips[FT_MAP_TARGET]);
  adw_preferences_group_set_description(
      add_group(self, page, _("Trunk"), FT_BONE_PELVIS, FT_BONE_COLLAR),
      _("Each joint of the clip turns the target’s joint beside it. For the spine and the neck, "
        "choose the lowest; the ones above follow."));
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    self->hands[side] = g_object_new(ADW_TYPE_EXPANDER_ROW, "title", _("Fingers"), NULL);
    g_signal_connect_swapped(self->hands[side], "notify::expanded", G_CALLBACK(unfold_hand_cb),
                             self);
    adw_preferences_group_add(
        add_group(self, page, arms[side], ft_bone_on_side(FT_BONE_COLLAR, side), 4),
        GTK_WIDGET(self->hands[side]));
  }
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++)
    add_group(self, page, legs[side], ft_bone_on_side(FT_BONE_THIGH, side), 4);
  adw_toast_overlay_set_child(self->toasts, page);
}

static void
show_hand(FtMapWindow *self, FtSide side)
{
  int n_bones = ft_mapping_count_matches(self->mapping, ft_bone_on_side(FT_BONE_THUMB, side),
                                         FT_N_FINGERS * FT_FINGER_BONES);
  g_autofree char *subtitle =
      g_strdup_printf(ngettext("%d bone matched", "%d bones matched", n_bones), n_bones);

  adw_expander_row_set_subtitle(self->hands[side], n_bones > 0 ? subtitle : _("None matched"));
}

static void
show_mapping(FtMapWindow *self)
{
  g_autofree char *corrections = ft_joint_map_print(self->mapping->map);

  for (FtBone bone = 0; bone < FT_N_BONES; bone++) {
    if (self->rows[bone] != NULL)
      ft_map_row_show(FT_MAP_ROW(self->rows[bone]), self->mapping);
  }
  show_hand(self, FT_LEFT);
  show_hand(self, FT_RIGHT);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "map.reset", corrections != NULL);
}

static gboolean
has_same_rigs(const FtMapping *a, const FtMapping *b)
{
  return a->clips[FT_MAP_SOURCE] == b->clips[FT_MAP_SOURCE] &&
         (a->clips[FT_MAP_TARGET] == b->clips[FT_MAP_TARGET] ||
          (a->targets_second_life && b->targets_second_life));
}

static void
edited_cb(FtMapWindow *self)
{
  g_autoptr(FtMapping) mapping = ft_mapping_new(self->document);

  if (mapping == NULL || !has_same_rigs(mapping, self->mapping)) {
    gtk_window_destroy(GTK_WINDOW(self));
    return;
  }
  ft_mapping_free(self->mapping);
  self->mapping = g_steal_pointer(&mapping);
  show_mapping(self);
}

static void
evaluated_cb(FtMapWindow *self)
{
  const char *problem = ft_document_get_problem(self->document);
  g_autofree char *sentence = ft_make_sentence(problem != NULL ? problem : "");

  g_object_set(self->problem, "label", sentence, "visible", problem != NULL, NULL);
}

/* A map that does not fit changes nothing. */
static gboolean
load(FtMapWindow *self, const char *path, GError **error)
{
  g_autoptr(FtJointMap) map = ft_joint_map_load(path, error);
  FtMapEnd last = self->mapping->targets_second_life ? FT_MAP_SOURCE : FT_MAP_TARGET;

  if (map == NULL)
    return FALSE;
  for (FtMapEnd end = FT_MAP_SOURCE; end <= last; end++) {
    g_autoptr(FtRoles) roles = ft_joint_map_apply(map, end, self->mapping->clips[end], error);

    if (roles == NULL)
      return FALSE;
  }
  ft_document_set_map(self->document, map);
  return TRUE;
}

static void
show_failure(FtMapWindow *self, const char *message)
{
  g_autofree char *sentence = ft_make_sentence(message);

  ft_toast_show(self->toasts, ft_toast_new_failure(sentence));
}

static void
file_chosen_cb(FtMapWindow *self, int response, GtkFileChooser *chooser)
{
  if (response != GTK_RESPONSE_ACCEPT)
    return;

  g_autoptr(GFile) file = gtk_file_chooser_get_file(chooser);
  g_autofree char *path = g_file_get_path(file);
  g_autofree char *name = ft_file_get_display_name(file);
  g_autoptr(FtJointMap) table = ft_mapping_to_map(self->mapping);
  gboolean saves = gtk_file_chooser_get_action(chooser) == GTK_FILE_CHOOSER_ACTION_SAVE;
  g_autofree char *done = g_strdup_printf(saves ? _("Saved “%s”") : _("Loaded “%s”"), name);
  g_autoptr(GError) error = NULL;

  if (path == NULL)
    show_failure(self, _("A map must be a file on this computer"));
  else if (saves ? ft_joint_map_save(table, path, &error) : load(self, path, &error))
    ft_toast_show(self->toasts, ft_toast_new(done));
  else
    show_failure(self, error->message);
}

static void
choose_file_cb(GtkWidget *widget, const char *action, GVariant *parameter)
{
  FtMapWindow *self = FT_MAP_WINDOW(widget);
  gboolean saves = g_str_equal(action, "map.save");

  g_clear_object(&self->chooser);
  self->chooser = ft_chooser_new(
      GTK_WINDOW(self), saves ? _("Save the Map") : _("Load a Map"),
      saves ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, FT_PLACE_RIGS, NULL);
  ft_chooser_offer_ending(GTK_FILE_CHOOSER(self->chooser), _("Joint maps"), "map");
  if (saves)
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(self->chooser), _("joints.map"));
  g_signal_connect_object(self->chooser, "response", G_CALLBACK(file_chosen_cb), self,
                          G_CONNECT_SWAPPED);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->chooser));
}

static void
reset_cb(GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr(FtJointMap) empty = ft_joint_map_new();

  ft_document_set_map(FT_MAP_WINDOW(widget)->document, empty);
}

GtkWindow *
ft_map_window_new(FtWorkspace *workspace)
{
  FtMapWindow *self = g_object_new(FT_TYPE_MAP_WINDOW, "transient-for", workspace->window, NULL);

  self->document = g_object_ref(workspace->document);
  self->mapping = ft_mapping_new(self->document);

  g_autofree char *target = ft_document_get_target_name(self->document);
  /* Translators: a clip's name, and that of the skeleton it is moved to. */
  g_autofree char *subtitle =
      g_strdup_printf(_("%s → %s"), ft_document_get_name(self->document), target);

  adw_window_title_set_subtitle(self->heading, subtitle);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "editor", G_ACTION_GROUP(workspace->window));
  ft_viewport_attach(self->viewport, workspace);
  ft_bind_play_button(workspace->playback, self->play);
  build_table(self);
  evaluated_cb(self);
  show_mapping(self);
  ft_follow_document(self->document, G_CALLBACK(edited_cb), self, "edited", NULL);
  ft_follow_document(self->document, G_CALLBACK(evaluated_cb), self, "evaluated", NULL);
  ft_follow_document(self->document, G_CALLBACK(gtk_window_destroy), self, "closed", NULL);
  return GTK_WINDOW(self);
}

static void
ft_map_window_dispose(GObject *object)
{
  FtMapWindow *self = FT_MAP_WINDOW(object);

  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data(self->document, self);
  g_clear_object(&self->chooser);
  G_OBJECT_CLASS(ft_map_window_parent_class)->dispose(object);
  /* After the rows, which borrow them. */
  g_clear_object(&self->joints[FT_MAP_SOURCE]);
  g_clear_object(&self->joints[FT_MAP_TARGET]);
  g_clear_pointer(&self->mapping, ft_mapping_free);
  g_clear_object(&self->document);
}

static void
ft_map_window_class_init(FtMapWindowClass *class)
{
  static const char *const shortcuts[][2] = {
      {"Escape|<Control>w", "window.close"},
      {"<Control>o", "map.load"},
      {"<Control>s", "map.save"},
      {"<Control>z", "editor.undo"},
      {"<Control><Shift>z", "editor.redo"},
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ft_map_window_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/map-window.ui");
  gtk_widget_class_bind_template_child(widget_class, FtMapWindow, heading);
  gtk_widget_class_bind_template_child(widget_class, FtMapWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, FtMapWindow, viewport);
  gtk_widget_class_bind_template_child(widget_class, FtMapWindow, problem);
  gtk_widget_class_bind_template_child(widget_class, FtMapWindow, play);
  gtk_widget_class_bind_template_callback(widget_class, gtk_widget_hide);
  gtk_widget_class_install_action(widget_class, "map.load", NULL, choose_file_cb);
  gtk_widget_class_install_action(widget_class, "map.save", NULL, choose_file_cb);
  gtk_widget_class_install_action(widget_class, "map.reset", NULL, reset_cb);
  for (size_t i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
    g_autoptr(GtkShortcut) shortcut = gtk_shortcut_new(
        gtk_shortcut_trigger_parse_string(shortcuts[i][0]), gtk_named_action_new(shortcuts[i][1]));

    gtk_widget_class_add_shortcut(widget_class, shortcut);
  }
}

static void
ft_map_window_init(FtMapWindow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
