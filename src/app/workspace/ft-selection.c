#include "ft-selection.h"

#include "ft-lane.h"

struct _FtSelection {
  GObject parent_instance;

  FtDocument *document;
  char *name;
  FtLane *plotting;
  FtCurves *curves;
  FtItem item;
  gboolean is_keying, both_sides;
};

G_DEFINE_FINAL_TYPE(FtSelection, ft_selection, G_TYPE_OBJECT)

enum { CHANGED, PICKED, PLOTTED, N_SIGNALS };

static guint signals[N_SIGNALS];

typedef struct {
  FtClip *clip;
  int joint;
} Job;

static gpointer
plot(gpointer input, GCancellable *cancellable, GError **error)
{
  const Job *job = input;

  return ft_curves_new(job->clip, job->joint, cancellable);
}

static void
take_curves(gpointer owner, gpointer output, const GError *error)
{
  FtSelection *self = owner;

  g_clear_pointer(&self->curves, ft_curves_free);
  self->curves = output;
  g_signal_emit(self, signals[PLOTTED], 0);
}

static void
free_job(gpointer job)
{
  ft_clip_unref(((Job *)job)->clip);
  g_free(job);
}

static FtClip *
get_clip(FtSelection *self)
{
  return ft_document_get_evaluation(self->document)->result->clip;
}

static int
find_joint(FtSelection *self, const char *name)
{
  if (name == NULL || ft_document_get_evaluation(self->document) == NULL)
    return FT_NO_JOINT;
  return ft_skeleton_find_joint(ft_clip_get_info(get_clip(self))->skeleton, name);
}

void
ft_selection_set(FtSelection *self, const char *name)
{
  int joint = find_joint(self, name);
  const char *label =
      joint != FT_NO_JOINT ? ft_clip_get_info(get_clip(self))->skeleton->joints[joint].label : NULL;

  if (label != NULL)
    ft_lane_submit(self->plotting,
                   g_memdup2(&(Job){ft_clip_ref(get_clip(self)), joint}, sizeof(Job)));
  if (g_strcmp0(label, self->name) == 0)
    return;
  g_free(self->name);
  self->name = g_strdup(label);
  if (label == NULL) {
    ft_lane_cancel(self->plotting);
    take_curves(self, NULL, NULL);
  }
  g_signal_emit(self, signals[CHANGED], 0);
}

const char *
ft_selection_get_name(FtSelection *self)
{
  return self->name;
}

int
ft_selection_get_joint(FtSelection *self)
{
  return find_joint(self, self->name);
}

const FtCurves *
ft_selection_get_curves(FtSelection *self)
{
  return self->curves;
}

FtItem
ft_selection_get_item(FtSelection *self)
{
  return self->item;
}

void
ft_selection_set_item(FtSelection *self, FtItem item)
{
  if (ft_item_equal(item, self->item))
    return;
  self->item = item;
  self->is_keying |= item.kind == FT_ITEM_KEY;
  g_signal_emit(self, signals[PICKED], 0);
}

gboolean
ft_selection_get_range(FtSelection *self, FtRun *frames)
{
  if (self->item.kind != FT_ITEM_RANGE && self->item.kind != FT_ITEM_CORRECTION)
    return FALSE;
  *frames = self->item.frames;
  return TRUE;
}

FtScope
ft_selection_get_scope(FtSelection *self)
{
  return ft_selection_get_range(self, &(FtRun){0}) ? FT_SCOPE_RANGE
         : self->is_keying                         ? FT_SCOPE_KEY
                                                   : FT_SCOPE_CLIP;
}

void
ft_selection_set_keying(FtSelection *self, gboolean is_keying)
{
  self->item = (FtItem){FT_ITEM_NONE};
  self->is_keying = is_keying;
  g_signal_emit(self, signals[PICKED], 0);
}

gboolean
ft_selection_get_both_sides(FtSelection *self)
{
  return self->both_sides;
}

void
ft_selection_set_both_sides(FtSelection *self, gboolean both_sides)
{
  self->both_sides = both_sides;
  g_signal_emit(self, signals[PICKED], 0);
}

static void
opened_cb(FtSelection *self)
{
  ft_selection_set_keying(self, FALSE);
  ft_selection_set(self, NULL);
}

static void
evaluated_cb(FtSelection *self)
{
  ft_selection_set(self, self->name);
}

FtSelection *
ft_selection_new(FtDocument *document)
{
  FtSelection *self = g_object_new(FT_TYPE_SELECTION, NULL);

  self->document = g_object_ref(document);
  ft_follow_document(document, G_CALLBACK(opened_cb), self, "opened", "switched", NULL);
  ft_follow_document(document, G_CALLBACK(evaluated_cb), self, "evaluated", NULL);
  return self;
}

static void
ft_selection_finalize(GObject *object)
{
  FtSelection *self = FT_SELECTION(object);

  ft_lane_free(self->plotting);
  g_clear_pointer(&self->curves, ft_curves_free);
  g_clear_object(&self->document);
  g_free(self->name);
  G_OBJECT_CLASS(ft_selection_parent_class)->finalize(object);
}

static void
ft_selection_class_init(FtSelectionClass *class)
{
  static const char *const names[] = {"changed", "picked", "plotted"};

  G_OBJECT_CLASS(class)->finalize = ft_selection_finalize;
  for (int i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new(names[i], FT_TYPE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
}

static void
ft_selection_init(FtSelection *self)
{
  static const FtLaneWork work = {plot, take_curves, free_job, (GDestroyNotify)ft_curves_free,
                                  FT_LANE_CAN_WAIT};

  self->plotting = ft_lane_new(&work, self);
}
