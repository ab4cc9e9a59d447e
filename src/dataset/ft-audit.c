#include "ft-audit.h"

#include "ft-dataset-axes.h"

#include <glib/gi18n.h>
#include <string.h>

#define UNKNOWN "unknown"
#define MAX_EXAMPLES 3
/* No two actors differ by this factor, and an inch and a centimetre do. */
#define OTHER_UNIT 2.2

/* The clips that share a trait's value. */
typedef struct {
  const char *value;
  guint count;
  const char *examples[MAX_EXAMPLES + 1];
} Group;

static const char *
name_direction(FtDirection direction)
{
  return g_intern_static_string(direction != FT_NO_DIRECTION ? ft_direction_names[direction]
                                                             : UNKNOWN);
}

static FtDirection
read_direction(const char *name)
{
  for (FtDirection direction = 0; ft_direction_names[direction] != NULL; direction++) {
    if (g_strcmp0(ft_direction_names[direction], name) == 0)
      return direction;
  }
  return FT_NO_DIRECTION;
}

FtAuditEntry
ft_audit_entry_make(const FtDatasetClip *clip, const char *source)
{
  FtDirection up = ft_dataset_clip_get_world_up(clip);
  char rate[G_ASCII_DTOSTR_BUF_SIZE];
  FtAuditEntry self = {
      NULL,
      source,
      {g_intern_string(g_ascii_formatd(rate, sizeof rate, "%.6g", 1 / clip->frame_time)),
       name_direction(up), name_direction(ft_dataset_clip_get_rest_forward(clip)),
       name_direction(ft_dataset_clip_get_rest_up(clip))},
      .has_pairs = clip->tree->pairs->len > 0,
  };

  for (int j = 0; j < clip->tree->n_joints; j++)
    self.n_orders[clip->tree->orders[j]]++;
  for (int node = 1; node < clip->tree->n_nodes; node++)
    self.size += ft_vec3_length(clip->tree->nodes[node].offset);
  return self;
}

gboolean
ft_audit_entry_is_mismatched(const FtAuditEntry *self)
{
  return !g_str_equal(self->traits[FT_TRAIT_REST_UP], UNKNOWN) &&
         self->traits[FT_TRAIT_REST_UP] != self->traits[FT_TRAIT_WORLD_UP];
}

static void
join_group(Group *group, const FtAuditEntry *entry)
{
  if (group->count < MAX_EXAMPLES)
    group->examples[group->count] = entry->name;
  group->count++;
}

static int
compare_groups(gconstpointer a, gconstpointer b)
{
  const Group *first = a, *second = b;

  if (first->count != second->count)
    return first->count > second->count ? -1 : 1;
  return strcmp(second->value, first->value);
}

/* The commonest first; among equals, the greatest text. */
static GArray *
group_by(const GArray *audit, FtTrait trait)
{
  GArray *groups = g_array_new(FALSE, TRUE, sizeof(Group));

  for (guint i = 0; i < audit->len; i++) {
    const FtAuditEntry *entry = &g_array_index(audit, FtAuditEntry, i);
    guint at = 0;

    while (at < groups->len && g_array_index(groups, Group, at).value != entry->traits[trait])
      at++;
    g_array_set_size(groups, MAX(groups->len, at + 1));
    g_array_index(groups, Group, at).value = entry->traits[trait];
    join_group(&g_array_index(groups, Group, at), entry);
  }
  g_array_sort(groups, compare_groups);
  return groups;
}

static Group
gather(const GArray *audit, gboolean (*belongs)(const FtAuditEntry *))
{
  Group group = {NULL};

  for (guint i = 0; i < audit->len; i++) {
    if (belongs(&g_array_index(audit, FtAuditEntry, i)))
      join_group(&group, &g_array_index(audit, FtAuditEntry, i));
  }
  return group;
}

/* `across` may be FT_NO_DIRECTION; else the answer is at right angles to it. */
static FtDirection
get_commonest(const GArray *groups, FtDirection across)
{
  for (guint i = 0; i < groups->len; i++) {
    FtDirection direction = read_direction(g_array_index(groups, Group, i).value);

    if (direction != FT_NO_DIRECTION && !ft_directions_are_parallel(direction, across))
      return direction;
  }
  return FT_NO_DIRECTION;
}

static int
choose_order(const GArray *audit)
{
  gint64 most = 0;
  int chosen = FT_NO_ORDER, n_in_use = 0;

  for (int order = 0; order < FT_N_ORDERS; order++) {
    gint64 count = 0;

    for (guint i = 0; i < audit->len; i++)
      count += g_array_index(audit, FtAuditEntry, i).n_orders[order];
    n_in_use += count > 0;
    chosen = count >= most ? order : chosen;
    most = MAX(most, count);
  }
  return n_in_use > 1 ? chosen : FT_NO_ORDER;
}

void
ft_audit_choose_targets(const GArray *audit, FtDatasetOptions *options)
{
  FtTargets *targets = &options->targets;
  g_autoptr(GArray) rates = group_by(audit, FT_TRAIT_FPS);
  g_autoptr(GArray) ups = group_by(audit, FT_TRAIT_WORLD_UP);
  g_autoptr(GArray) forwards = group_by(audit, FT_TRAIT_REST_FORWARD);
  g_autoptr(GArray) rest_ups = group_by(audit, FT_TRAIT_REST_UP);
  FtDirection up = targets->world_up != FT_NO_DIRECTION ? targets->world_up
                                                        : get_commonest(ups, FT_NO_DIRECTION);

  if (targets->fps == 0 && rates->len > 1)
    targets->fps = g_ascii_strtod(g_array_index(rates, Group, 0).value, NULL);
  if (ups->len > 1)
    targets->world_up = up;
  if (targets->rest_up == FT_NO_DIRECTION && gather(audit, ft_audit_entry_is_mismatched).count > 0)
    targets->rest_up = get_commonest(rest_ups, FT_NO_DIRECTION);
  if (targets->rest_forward == FT_NO_DIRECTION && forwards->len > 1)
    targets->rest_forward = get_commonest(forwards, up);
  if (targets->euler_order == FT_NO_ORDER && ft_representation_has_order(options->representation))
    targets->euler_order = choose_order(audit);
}

static char *
list_examples(const Group *group)
{
  g_autofree char *names = g_strjoinv(", ", (char **)group->examples);

  return g_strconcat(names, group->count > MAX_EXAMPLES ? "…" : "", NULL);
}

static void
note_mixture(GArray *notes, const GArray *audit, FtTrait trait, const char *remedy)
{
  static const char *const headings[] = {
      N_("the clips’ frame rates differ"), N_("the clips’ up axes differ"),
      N_("the clips’ rest poses face different ways"), N_("the clips’ rest poses’ up axes differ")};
  g_autoptr(GArray) groups = group_by(audit, trait);

  if (groups->len < 2)
    return;

  GString *text = g_string_new(_(headings[trait]));

  for (guint i = 0; i < groups->len; i++) {
    const Group *group = &g_array_index(groups, Group, i);
    g_autofree char *examples = list_examples(group);

    g_string_append(text, i == 0 ? ": " : ", ");
    g_string_append_printf(text, ngettext("%s in %u clip", "%s in %u clips", group->count),
                           group->value, group->count);
    if (i > 0)
      g_string_append_printf(text, " (%s)", examples);
  }
  g_array_append_vals(notes, &(FtNote){g_string_free(text, FALSE), remedy}, 1);
}

static void
note_clips(GArray *notes, Group group, const char *what, const char *remedy)
{
  if (group.count == 0)
    return;

  g_autofree char *examples = list_examples(&group);
  char *text = g_strdup_printf(ngettext("in %u clip (%s), %s", "in %u clips (%s), %s", group.count),
                               group.count, examples, what);

  g_array_append_vals(notes, &(FtNote){text, remedy}, 1);
}

static gboolean
has_engine_contacts(const FtAuditEntry *entry)
{
  return entry->has_engine_contacts;
}

static Group
gather_other_sizes(const GArray *audit)
{
  double first = g_array_index(audit, FtAuditEntry, 0).size;
  Group group = {NULL};

  for (guint i = 1; i < audit->len; i++) {
    const FtAuditEntry *entry = &g_array_index(audit, FtAuditEntry, i);

    if (entry->size > OTHER_UNIT * first || first > OTHER_UNIT * entry->size)
      join_group(&group, entry);
  }
  return group;
}

static void
clear_note(gpointer note)
{
  g_free(((FtNote *)note)->text);
}

GArray *
ft_audit_get_notes(const GArray *audit, const FtDatasetOptions *given)
{
  const FtTargets *targets = &given->targets;
  GArray *notes = g_array_new(FALSE, FALSE, sizeof(FtNote));

  g_array_set_clear_func(notes, clear_note);
  if (targets->fps == 0)
    note_mixture(notes, audit, FT_TRAIT_FPS, "--fps");
  if (targets->world_up == FT_NO_DIRECTION)
    note_mixture(notes, audit, FT_TRAIT_WORLD_UP, "--target-world-up");
  if (targets->rest_forward == FT_NO_DIRECTION)
    note_mixture(notes, audit, FT_TRAIT_REST_FORWARD, "--target-rest-forward");
  if (targets->rest_up == FT_NO_DIRECTION) {
    note_mixture(notes, audit, FT_TRAIT_REST_UP, "--target-rest-up");
    note_clips(notes, gather(audit, ft_audit_entry_is_mismatched),
               _("the rest pose and the motion have different up axes"), "--target-rest-up");
  }
  note_clips(notes, gather_other_sizes(audit),
             _("the lengths seem to be in another unit than the first clip’s"), "--retarget");
  note_clips(notes, gather(audit, has_engine_contacts),
             _("pybvh’s rule misses a foot that stands, so the contacts are Footing’s own"), NULL);
  if (!g_array_index(audit, FtAuditEntry, 0).has_pairs)
    g_array_append_vals(notes,
                        &(FtNote){g_strdup(_("the joints’ names give no left and right pairs, so "
                                             "the way that the rest pose faces is a guess"))},
                        1);
  return notes;
}
