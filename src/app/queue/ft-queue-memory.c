#include "ft-queue-memory.h"

static const struct {
  const char *key, *unset;
} fields[] = {
    {"character", "auto"}, {"fix", "false"},   {"ground", "false"},  {"scale", "1"},
    {"format", "auto"},    {"view", "front"},  {"combine", "false"}, {"name", "{name}"},
    {"no-floor", "false"}, {"looped", "auto"}, {"priority", "auto"}, {"joints", "auto"},
};

void
ft_queue_memory_store(GVariantDict *memory, const FtPreset *preset)
{
  for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
    g_autofree char *text = ft_preset_print(preset, fields[i].key);

    g_variant_dict_insert(memory, fields[i].key, "s", text != NULL ? text : fields[i].unset);
  }
}

void
ft_queue_memory_recall(GVariantDict *memory, FtPreset *preset)
{
  for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
    const char *text = NULL;

    if (g_variant_dict_lookup(memory, fields[i].key, "&s", &text))
      ft_preset_set(preset, fields[i].key, text, NULL);
  }
}
