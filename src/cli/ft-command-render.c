#include "ft-atomic-file.h"
#include "ft-cli.h"
#include "ft-couple.h"
#include "ft-error.h"
#include "ft-ghost.h"
#include "ft-path-text.h"
#include "ft-picture.h"
#include "ft-preflight.h"
#include "ft-system.h"
#include "ft-textures.h"

#include <glib/gi18n.h>

#define MIN_PICTURE_SIDE 16

typedef struct {
  char *output, *frame, *view, *size, *over;
  gboolean as_uploaded, dark, no_ghost, skeleton, force;
} Options;

static void
options_clear(Options *self)
{
  g_free(self->output);
  g_free(self->frame);
  g_free(self->view);
  g_free(self->size);
  g_free(self->over);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static gboolean
parse_whole(const char *text, int minimum, int maximum, int *number)
{
  gint64 value = 0;

  if (!g_ascii_string_to_signed(text, 10, minimum, maximum, &value, NULL))
    return FALSE;
  *number = (int)value;
  return TRUE;
}

static gboolean
read_view_and_size(const Options *options, FtShot *shot, GError **error)
{
  int view = options->view != NULL ? ft_view_find(options->view) : FT_VIEW_ORBIT;
  g_auto(GStrv) sides =
      g_strsplit_set(options->size != NULL ? options->size : "1280x800", "xX", -1);

  if (view < 0) {
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("--view: “%s” is not orbit, front, side or top"),
                options->view);
    return FALSE;
  }
  if (g_strv_length(sides) != 2 ||
      !parse_whole(sides[0], MIN_PICTURE_SIDE, FT_MAX_PICTURE_SIDE, &shot->width) ||
      !parse_whole(sides[1], MIN_PICTURE_SIDE, FT_MAX_PICTURE_SIDE, &shot->height)) {
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE,
                _("--size: “%s” is not like 1280x800, with sides from %d to %d"), options->size,
                MIN_PICTURE_SIDE, FT_MAX_PICTURE_SIDE);
    return FALSE;
  }
  shot->camera = ft_camera_for_view(view);
  return TRUE;
}

static gboolean
read_base(const char *name, FtSlBase *base, GError **error)
{
  int found = name != NULL ? ft_sl_find_base(name) : FT_SL_OVER_NOTHING;

  if (found >= 0) {
    *base = found;
    return TRUE;
  }
  g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("--over: “%s” is not nothing, stand, walk or sit"),
              name);
  return FALSE;
}

/* Unless one is named: the first that is to blame, the worst frame, or else the middle one. */
static gboolean
choose_frame(const char *text, const FtVerdict *verdict, int *frame, GError **error)
{
  const FtStage *stage = verdict->analysis->stage;
  const GArray *blamed = ft_verdict_get_blamed_frames(verdict);
  int last = MAX(stage->first_frame + stage->n_frames - 1, 0);

  *frame =
      verdict->worst_frame >= 0 ? verdict->worst_frame : stage->first_frame + stage->n_frames / 2;
  if (blamed != NULL)
    *frame = g_array_index(blamed, FtRun, 0).first;
  if (text == NULL || parse_whole(text, 0, last, frame))
    return TRUE;
  g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("--frame: “%s” is not a frame from 0 to %d"), text,
              last);
  return FALSE;
}

static gboolean
save_to_file(const FtShot *shot, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(FtAtomicFile) output = ft_atomic_file_open(file, cancellable, error);

  return output != NULL && ft_picture_write(shot, ft_atomic_file_get_stream(output), error) &&
         ft_atomic_file_commit(output, cancellable, error);
}

static gboolean
save_picture(const FtShot *shot, const char *path, GError **error)
{
  if (g_str_equal(path, "-")) {
    g_autoptr(GOutputStream) output = ft_system_open_standard_output();

    return ft_picture_write(shot, output, error);
  }

  gboolean is_saved = save_to_file(shot, path, ft_cli_defer_signals(), error);

  ft_cli_resume_signals();
  return is_saved;
}

/* Takes `result`, which may be NULL. */
static FtResult *
choose_shown(FtResult *result, const FtInput *input, const Options *options, GError **error)
{
  g_autoptr(FtResult) given = result;

  if (given == NULL || !options->as_uploaded)
    return g_steal_pointer(&given);

  FtResult *uploaded = ft_preflight_as_uploaded(given, NULL, error);

  g_prefix_error(error, "%s: ", input->name);
  return uploaded;
}

/* Sets `*partner` if the recipe names one. */
static FtResult *
load(FtInput *input, const FtPreset *preset, const Options *options, FtResult **partner,
     GError **error)
{
  g_autoptr(FtRecipe) recipe = ft_preset_lay_over(preset, 0, input->recipe);
  g_autoptr(FtResult) result = ft_cli_convert(input, recipe, FT_RIG2D_FRONT, NULL, FALSE, error);
  g_autoptr(FtWarnings) warnings = ft_warnings_new();

  if (result != NULL && ft_recipe_get(recipe, "partner") != NULL) {
    *partner = choose_shown(
        ft_couple_new_partner(result, ft_recipe_get_flag(recipe, "fix"), warnings, NULL, error),
        input, options, error);
    ft_cli_print_warnings(warnings);
    if (*partner == NULL)
      return NULL;
  }
  return choose_shown(g_steal_pointer(&result), input, options, error);
}

static FtActor
make_actor(const FtStage *stage, double frame)
{
  FtFraming framing = ft_framing_measure(stage);

  return (FtActor){stage, ft_framing_include(&framing, stage, frame), frame};
}

/* As on its first time through. */
static FtSlMix
make_mix(FtSlBase base, const FtActor *actor)
{
  const FtSlAnimation *animation = ft_sl_animation_of(actor->stage->clip);
  double seconds =
      fmax(actor->frame - actor->stage->first_frame, 0) / ft_clip_get_rate(actor->stage->clip);
  gboolean eases = animation != NULL && actor->stage->n_frames > 1;

  return (FtSlMix){base, seconds, eases ? ft_sl_animation_get_ease(animation, seconds) : 1};
}

static void
add_companion(FtShot *shot, const FtStage *other, FtTransform place)
{
  FtActor *figure = &shot->figure, *actor = &shot->companion.actor;

  *actor =
      (FtActor){other, .frame = figure->frame - figure->stage->first_frame + other->first_frame};
  actor->mix = make_mix(figure->mix.base, actor);
  shot->companion.place = place;
  figure->framing = ft_framing_add_companion(&figure->framing, figure->stage, other, place);
}

static void
warn_of_textures(const FtStage *stage)
{
  g_autoptr(FtWarnings) warnings = ft_warnings_new();

  if (stage->cover != NULL)
    ft_model_decode_textures(stage->cover->model, warnings);
  ft_cli_print_warnings(warnings);
}

static gboolean
render(const char *path, const FtPreset *preset, const Options *options, GError **error)
{
  g_autoptr(FtInput) input = ft_cli_find_one(path, preset, error);
  FtShot shot = {.palette = ft_palette_get(options->dark, FALSE),
                 .shows_skeleton = options->skeleton};
  FtSlBase base = FT_SL_OVER_NOTHING;
  int frame = 0;

  if (input == NULL || !read_view_and_size(options, &shot, error) ||
      !read_base(options->over, &base, error) ||
      !ft_cli_check_is_not_read(options->output, input, preset, FT_REPLACE_OLD_FILES, error) ||
      (!options->force && !ft_cli_check_is_new(options->output, error)))
    return FALSE;

  g_autoptr(FtResult) partner = NULL;
  g_autoptr(FtResult) result = load(input, preset, options, &partner, error);
  g_autoptr(FtVerdict) verdict = result != NULL ? ft_verdict_new(result, -1, NULL) : NULL;

  if (verdict == NULL || !choose_frame(options->frame, verdict, &frame, error))
    return FALSE;

  g_autoptr(FtStage) stage = ft_stage_new(result->clip, &result->avatar);
  g_autoptr(FtStage) ghost = ft_stage_new(result->source, &result->source_avatar);
  g_autoptr(FtStage) other = partner != NULL ? ft_stage_new(partner->clip, &partner->avatar) : NULL;
  g_autoptr(FtVerdict) others = partner != NULL ? ft_verdict_new(partner, -1, NULL) : NULL;
  g_autofree char *name = ft_path_to_text(options->output);

  warn_of_textures(stage);
  shot.verdict = verdict;
  shot.companion.verdict = others;
  shot.figure = make_actor(stage, frame);
  shot.figure.mix = make_mix(base, &shot.figure);
  if (other != NULL)
    add_companion(&shot, other, ft_partner_get_place(result, partner));
  else if (!options->no_ghost && ft_ghost_differs(result, stage, ghost) &&
           ft_ghost_has_frame(result, ft_clip_frame_to_source(result->clip, frame)))
    shot.ghost = make_actor(
        ghost, frame < stage->first_frame ? 0 : ft_clip_frame_to_source(result->clip, frame));
  if (save_picture(&shot, options->output, error))
    return TRUE;
  ft_file_error_reword(error, name);
  return FALSE;
}

FtExit
ft_command_render(char **arguments)
{
  g_auto(Options) options = {0};
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output, N_("The picture to write"),
       "OUT.png"},
      {"frame", 0, 0, G_OPTION_ARG_STRING, &options.frame,
       N_("The result’s frame; by default the worst, or else the middle one"), "N"},
      {"view", 0, 0, G_OPTION_ARG_STRING, &options.view, N_("Where to look from"),
       "orbit|front|side|top"},
      {"size", 0, 0, G_OPTION_ARG_STRING, &options.size, N_("In pixels; 1280x800 by default"),
       "WxH"},
      {"as-uploaded", 0, 0, G_OPTION_ARG_NONE, &options.as_uploaded,
       N_("Draw what Second Life’s uploader would make of the result"), NULL},
      {"over", 0, 0, G_OPTION_ARG_STRING, &options.over,
       N_("Play a Second Life clip over another animation, by priority"), "nothing|stand|walk|sit"},
      {"dark", 0, 0, G_OPTION_ARG_NONE, &options.dark, N_("Use dark colours"), NULL},
      {"no-ghost", 0, 0, G_OPTION_ARG_NONE, &options.no_ghost,
       N_("Leave out the ghost of the source"), NULL},
      {"skeleton", 0, 0, G_OPTION_ARG_NONE, &options.skeleton,
       N_("Show the skeleton through the figure"), NULL},
      {"force", 0, 0, G_OPTION_ARG_NONE, &options.force, N_("Replace an existing file"), NULL},
      G_OPTION_ENTRY_NULL,
  };
  g_autoptr(FtPreset) preset = NULL;
  g_autoptr(GOptionContext) context = ft_cli_new_context(
      _("FILE -o OUT.png"), _("Draw a frame as the editor would, with no display."), entries);
  g_auto(GStrv) paths = NULL;
  g_autoptr(GError) error = NULL;

  ft_cli_add_recipe_options(context, &preset);

  FtExit status = ft_cli_parse(context, arguments, &paths);

  if (status != FT_EXIT_DONE)
    return status;
  if (g_strv_length(paths) != 1 || options.output == NULL)
    return ft_cli_fail_usage(_("name one file, and a picture with -o"));
  return render(paths[0], preset, &options, &error) ? FT_EXIT_DONE : ft_cli_fail(error);
}
