/* assimp reads COLLADA, in a program of its own that turns it into a GLB. So it is loaded only when
 * it is needed, a file that crashes it costs no work, and what it gives is checked like any GLB. */
#include "ft-collada.h"

#include "config.h"
#include "ft-gltf-read.h"
#include "ft-mesh-body.h"
#include "ft-program.h"

#include <glib/gi18n.h>
#include <string.h>

#define MOST_QUOTED 200

gboolean
ft_collada_probe(const void *start, gsize size)
{
  return size > 0 && *(const char *)start == '<' &&
         g_strstr_len(start, (gssize)size, "<COLLADA") != NULL;
}

static void
explain_failure(FtReading *reading, GSubprocess *helper, GBytes *complaint)
{
  gsize size = 0;
  const char *text = g_bytes_get_data(complaint, &size);
  g_autofree char *cause = g_utf8_make_valid(size > 0 ? text : "", (gssize)MIN(size, MOST_QUOTED));

  if (g_subprocess_get_if_exited(helper) && *g_strstrip(g_strdelimit(cause, "\r\n", ' ')) != '\0')
    ft_reading_fail(reading, _("it cannot be read as COLLADA: %s"), cause);
  else
    ft_reading_fail_at(reading, "COLLADA");
}

static GBytes *
convert(FtReading *reading, GBytes *bytes)
{
  g_autofree char *folder = ft_program_find_folder(MODULEDIR, "src/formats");
  g_autofree char *program = g_build_filename(folder, "footing-collada" PROGRAM_ENDING, NULL);
  g_autoptr(GSubprocess) helper =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                           G_SUBPROCESS_FLAGS_STDERR_PIPE,
                       &reading->error, program, NULL);
  g_autoptr(GBytes) glb = NULL;
  g_autoptr(GBytes) complaint = NULL;

  if (helper == NULL)
    return NULL;
  if (!g_subprocess_communicate(helper, bytes, reading->cancellable, &glb, &complaint,
                                &reading->error))
    g_subprocess_force_exit(helper);
  else if (!g_subprocess_get_successful(helper))
    explain_failure(reading, helper, complaint);
  return reading->error == NULL ? g_steal_pointer(&glb) : NULL;
}

gboolean
ft_collada_read(FtReading *reading, GBytes *bytes)
{
  if (g_bytes_get_size(bytes) == 0)
    return ft_reading_fail_at(reading, "COLLADA");

  g_autoptr(GBytes) glb = convert(reading, bytes);

  if (glb == NULL || !ft_gltf_read(reading, glb))
    return FALSE;
  g_clear_pointer(&reading->asset->model->document, g_bytes_unref);
  return reading->asset->takes->len > 0 || ft_model_fit_to_second_life(reading);
}
