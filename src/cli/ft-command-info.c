#include "ft-asset.h"
#include "ft-cli-batch.h"
#include "ft-output.h"

#include <glib/gi18n.h>

static const char *
name_root_position(const FtClipInfo *info)
{
  return info->skeleton->root_adds ? "offset" : "absolute";
}

static void
add_take(JsonBuilder *json, const char *name, double duration)
{
  json_builder_begin_object(json);
  json_builder_add_string_value(json_builder_set_member_name(json, "name"), name);
  json_builder_add_double_value(json_builder_set_member_name(json, "duration"), duration);
  json_builder_end_object(json);
}

static void
add_takes(JsonBuilder *json, const FtClip *source)
{
  const FtAsset *asset = ft_asset_of(source);

  json_builder_begin_array(json_builder_set_member_name(json, "takes"));
  if (asset == NULL && ft_clip_get_info(source)->n_frames > 0)
    add_take(json, "", ft_clip_get_duration(source));
  for (int i = 0; asset != NULL && i < (int)asset->takes->len; i++)
    add_take(json, ft_asset_get_take(asset, i)->name, ft_asset_get_take(asset, i)->duration);
  json_builder_end_array(json);
}

static guint
count_vertices(const FtClipInfo *info)
{
  return info->skin != NULL ? info->skin->model->vertices->len : 0;
}

static void
print_json(const char *name, const FtResult *result, const FtClip *source, const FtClip *clip,
           const FtWarnings *warnings)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autoptr(JsonBuilder) json = json_builder_begin_object(json_builder_new());

  json_builder_add_string_value(json_builder_set_member_name(json, "file"), name);
  json_builder_add_int_value(json_builder_set_member_name(json, "joints"),
                             info->skeleton->n_joints);
  json_builder_add_int_value(json_builder_set_member_name(json, "channels"),
                             info->skeleton->n_columns);
  json_builder_add_int_value(json_builder_set_member_name(json, "frames"), info->n_frames);
  json_builder_add_double_value(json_builder_set_member_name(json, "frame_time"), info->frame_time);
  json_builder_add_double_value(json_builder_set_member_name(json, "fps"), ft_clip_get_rate(clip));
  json_builder_add_double_value(json_builder_set_member_name(json, "duration"),
                                ft_clip_get_duration(clip));
  json_builder_add_boolean_value(json_builder_set_member_name(json, "reference_frame"),
                                 info->has_reference);
  json_builder_add_string_value(json_builder_set_member_name(json, "hips"),
                                info->skeleton->joints[info->roles->hips].label);
  json_builder_add_string_value(json_builder_set_member_name(json, "root_position"),
                                name_root_position(info));
  json_builder_add_double_value(json_builder_set_member_name(json, "size"), info->made_for);
  json_builder_add_int_value(json_builder_set_member_name(json, "vertices"), count_vertices(info));
  add_takes(json, source);
  ft_cli_add_removed_speed(json, result);
  ft_cli_add_reading(json, clip, warnings);
  ft_cli_print_json(json_builder_end_object(json));
}

static const char *
name_unit(double metres)
{
  for (const FtUnit *unit = ft_units; unit->name != NULL; unit++) {
    if (unit->metres == metres)
      return unit->name;
  }
  return _("custom");
}

static void
print_takes(const FtClip *source)
{
  const FtAsset *asset = ft_asset_of(source);

  for (int i = 0; asset != NULL && i < (int)asset->takes->len; i++) {
    const FtTake *take = ft_asset_get_take(asset, i);

    if (*take->name != '\0')
      /* Translators: a take's number, its name and its length. */
      g_print(_("  Take %2d:          “%s”, %.2f s\n"), i + 1, take->name, take->duration);
    else if (asset->takes->len > 1)
      g_print(_("  Take %2d:          %.2f s\n"), i + 1, take->duration);
  }
}

static void
print_text(const char *name, const FtClip *source, const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);

  g_print("%s\n", name);
  g_print(_("  Joints:           %d\n"), info->skeleton->n_joints);
  g_print(_("  Channels:         %d\n"), info->skeleton->n_columns);
  g_print(_("  Frames:           %d\n"), info->n_frames);
  g_print(info->rate_is_guess
              ? _("  Frame rate:       %.5g fps (rests on a guess; see --source-fps)\n")
              : _("  Frame rate:       %.5g fps\n"),
          ft_clip_get_rate(clip));
  g_print(_("  Duration:         %.2f s\n"), ft_clip_get_duration(clip));
  g_print(_("  Reference frame:  %s\n"), info->has_reference ? _("yes") : _("no"));
  g_print(_("  Unit:             %s (%.4g m)\n"), name_unit(info->metres_per_unit),
          info->metres_per_unit);
  g_print(_("  Up axis:          %s\n"), ft_up_names[info->up]);
  g_print(_("  Hips:             %s\n"), info->skeleton->joints[info->roles->hips].label);
  g_print(_("  Root position:    %s\n"), name_root_position(info));
  if (info->made_for != 1)
    g_print(_("  Made for size:    %.3g\n"), info->made_for);
  if (count_vertices(info) > 0)
    g_print(_("  Skin’s vertices:  %u\n"), count_vertices(info));
  print_takes(source);
}

static FtExit
describe(const FtInput *input, const FtPreset *preset, gboolean as_json)
{
  g_autoptr(FtRecipe) recipe = ft_preset_lay_over(preset, 0, input->recipe);
  const char *name = input->name;
  g_autoptr(GError) error = NULL;
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(FtClip) source = ft_input_load(input, warnings, NULL, &error);

  if (source == NULL)
    return ft_cli_fail(error);

  g_autoptr(FtResult) result =
      ft_output_write(&(FtOutput){.source_name = name}, source, recipe, warnings, NULL, &error);

  ft_cli_print_warnings(warnings);
  if (result == NULL)
    return ft_cli_fail(error);

  g_autoptr(FtClip) output = ft_result_get_output(result);

  if (as_json) {
    print_json(name, result, source, output, warnings);
  } else {
    print_text(name, source, output);
    ft_cli_print_removed_speed(result);
  }
  return FT_EXIT_DONE;
}

FtExit
ft_command_info(char **arguments)
{
  gboolean as_json = FALSE;
  const GOptionEntry entries[] = {
      {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print one JSON object for each file"), NULL},
      G_OPTION_ENTRY_NULL,
  };
  g_autoptr(FtPreset) preset = NULL;
  g_autoptr(GOptionContext) context = ft_cli_new_context(
      _("INPUT…"), _("Describe clips, or what a recipe would make of them."), entries);
  g_auto(GStrv) paths = NULL;

  ft_cli_add_recipe_options(context, &preset);

  FtExit status = ft_cli_parse(context, arguments, &paths);

  if (status != FT_EXIT_DONE)
    return status;
  if (paths[0] == NULL)
    return ft_cli_fail_usage(_("no file is named"));

  preset->wants_one_take = TRUE;

  g_autoptr(GPtrArray) inputs = ft_cli_find_inputs(paths, preset, NULL);

  for (guint i = 0; i < inputs->len; i++) {
    FtExit outcome = describe(inputs->pdata[i], preset, as_json);

    status = MAX(status, outcome);
  }
  return status;
}
