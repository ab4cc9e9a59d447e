#include "ft-audit.h"
#include "ft-json.h"

static const char *const trait_keys[] = {"fps", "world_up", "rest_forward", "rest_up"};
static const char *const change_keys[] = {"retarget", "resample",     "world_up",
                                          "rest_up",  "rest_forward", "euler_order"};

static void
add_traits(JsonObject *root, const GArray *audit)
{
  JsonArray *mismatched = ft_json_ensure_array(root, "rest_anim_mismatch");

  for (FtTrait trait = 0; trait < FT_N_TRAITS; trait++) {
    JsonObject *groups = ft_json_add_object(root, trait_keys[trait]);

    for (guint i = 0; i < audit->len; i++) {
      const FtAuditEntry *entry = &g_array_index(audit, FtAuditEntry, i);

      json_array_add_string_element(ft_json_ensure_array(groups, entry->traits[trait]),
                                    entry->name);
      if (trait == FT_TRAIT_REST_UP && ft_audit_entry_is_mismatched(entry))
        json_array_add_string_element(mismatched, entry->name);
    }
  }
}

static void
set_choice(JsonObject *parent, const char *key, const char *const *names, int choice)
{
  if (choice >= 0)
    json_object_set_string_member(parent, key, names[choice]);
}

static JsonObject *
make_targets(const FtTargets *targets)
{
  JsonObject *object = json_object_new();

  if (targets->fps > 0)
    ft_json_set_number(object, "target_fps", targets->fps);
  set_choice(object, "target_world_up", ft_direction_names, targets->world_up);
  set_choice(object, "target_rest_up", ft_direction_names, targets->rest_up);
  set_choice(object, "target_rest_forward", ft_direction_names, targets->rest_forward);
  set_choice(object, "target_euler_order", ft_order_names, targets->euler_order);
  return object;
}

static void
add_report(JsonObject *parent, const GArray *audit)
{
  JsonObject *counts = ft_json_add_object(parent, "stage_counts");
  JsonObject *report = ft_json_add_object(parent, "report");

  /* A clip that does not fit fails the run, so harmonising drops none. */
  ft_json_ensure_array(report, "dropped_indices");
  ft_json_ensure_array(report, "dropped_sources");
  ft_json_ensure_array(report, "drop_reasons");
  for (guint i = 0; i < audit->len; i++) {
    const FtAuditEntry *entry = &g_array_index(audit, FtAuditEntry, i);
    JsonObject *stages = ft_json_append_object(report, "applied_stages", NULL);

    ft_json_append_int(report, "kept_indices", (int)i);
    json_array_add_string_element(ft_json_ensure_array(report, "kept_sources"), entry->source);
    for (FtChange change = 0; change < FT_N_CHANGES; change++) {
      const char *key = change_keys[change];

      if (entry->changes.made[change] == NULL)
        continue;
      json_object_set_string_member(stages, key, entry->changes.made[change]);
      json_object_set_int_member(counts, key,
                                 json_object_get_int_member_with_default(counts, key, 0) + 1);
    }
  }
}

char *
ft_audit_print(const GArray *audit, const FtDatasetOptions *options)
{
  g_autoptr(JsonObject) root = json_object_new();
  g_autoptr(JsonObject) targets = make_targets(&options->targets);

  add_traits(root, audit);
  if (options->harmonises) {
    JsonObject *done = ft_json_add_object(root, "harmonized_to");

    json_object_set_object_member(done, "targets", json_object_ref(targets));
    json_object_set_boolean_member(done, "retarget", options->retargets);
    json_object_set_null_member(done, "reference");
    if (options->retargets)
      json_object_set_string_member(done, "reference", g_array_index(audit, FtAuditEntry, 0).name);
    add_report(done, audit);
  } else if (json_object_get_size(targets) > 0) {
    json_object_set_object_member(root, "applied_targets", json_object_ref(targets));
  }
  return ft_json_to_text(root);
}
