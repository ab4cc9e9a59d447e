/* A drop-in for the filter of this name that Second Life creators have in their scripts. */
#include "ft-atomic-file.h"
#include "ft-cli.h"
#include "ft-step.h"
#include "ft-system.h"

#include <glib/gi18n.h>

static void
warn_if_off_origin(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree FtTransform *world = g_new(FtTransform, info->skeleton->n_joints);

  ft_clip_read_world(clip, 0, world);

  FtVec3 hips = world[info->roles->hips].position;

  if (info->n_frames > 1 && hypot(hips.x, hips.z) > 0.001)
    g_printerr(_("%s (warning)\n"),
               _("-: frame 0 is off the origin, so the motion also shifts sideways; "
                 "“footing-cli convert --resize hips” keeps it in place"));
}

static FtExit
filter(double fraction)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(FtClip) source = ft_cli_load("-", warnings, &error);

  if (source == NULL)
    return ft_cli_fail(error);
  ft_cli_print_warnings(warnings);
  if (fraction != 1)
    warn_if_off_origin(source);

  g_autoptr(FtClip) result = ft_resize_hips(source, fraction, TRUE);
  g_autoptr(GOutputStream) output = ft_system_open_standard_output();

  if (ft_format_find("bvh")->write(result, NULL, output, NULL, &error))
    return FT_EXIT_DONE;
  ft_file_error_reword(&error, "-");
  return ft_cli_fail(error);
}

int
main(int argc, char **argv)
{
  argv = ft_cli_init(argv);
  g_set_prgname("bvh2resize");

  g_autofree char *fraction = NULL;
  const GOptionEntry entries[] = {
      {"fraction", 'f', 0, G_OPTION_ARG_FILENAME, &fraction,
       N_("The avatar’s size, such as 0.3, 1/3 or 30%"), N_("FRACTION")},
      G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context =
      ft_cli_new_context(_("-f FRACTION < IN.bvh > OUT.bvh"),
                         _("Scale the hips’ travel for a smaller or larger avatar."), entries);
  g_auto(GStrv) operands = NULL;
  g_autoptr(FtRecipe) recipe = ft_recipe_new();
  g_autoptr(GError) error = NULL;
  FtExit status = ft_cli_parse(context, argv, &operands);

  if (status != FT_EXIT_DONE)
    return status;
  if (fraction == NULL || operands[0] != NULL)
    return ft_cli_fail_usage(_("give a fraction with -f, and the clip on standard input"));
  if (!ft_recipe_set_from_text(&recipe, "scale", fraction, &error)) {
    g_prefix_error(&error, "-f: ");
    return ft_cli_fail(error);
  }
  return filter(ft_recipe_get_number(recipe, "scale"));
}
