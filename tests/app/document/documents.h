/* Driving a document from the main loop, for the suites in this folder. */
#pragma once

#include "ft-document.h"
#include "ft-test.h"

static inline void
keep_result_cb(GObject *source, GAsyncResult *result, gpointer kept)
{
  *(GAsyncResult **)kept = g_object_ref(result);
}

static inline GAsyncResult *
wait_for(GAsyncResult **result)
{
  while (*result == NULL)
    g_main_context_iteration(NULL, TRUE);
  return *result;
}

static inline void
wait_for_verdict(FtDocument *document)
{
  while (ft_document_get_verdict(document) == NULL ||
         !ft_recipe_equal(ft_document_get_verdict(document)->result->recipe,
                          ft_document_get_recipe(document)))
    g_main_context_iteration(NULL, TRUE);
}

static inline FtDocument *
open_file(GFile *file)
{
  g_autoptr(GAsyncResult) result = NULL;
  FtDocument *document = ft_document_new();

  ft_document_open_async(document, file, NULL, NULL, keep_result_cb, &result);
  ck_assert(ft_document_open_finish(document, wait_for(&result), NULL));
  return document;
}

/* A copy of the ground sit. */
static inline FtDocument *
open_sit(void)
{
  g_autofree char *sample = ft_test_path("data/samples/ground-sit.bvh");
  g_autoptr(GFile) original = g_file_new_for_path(sample);
  g_autoptr(GFile) file = g_file_new_build_filename(ft_test_get_scratch(), "sit.bvh", NULL);

  ck_assert(g_file_copy(original, file, G_FILE_COPY_OVERWRITE | G_FILE_COPY_TARGET_DEFAULT_PERMS,
                        NULL, NULL, NULL, NULL));
  return open_file(file);
}

static inline void
set_scale(FtDocument *document, double scale, gboolean continues)
{
  ft_document_set(document, "scale", g_variant_new_double(scale), continues);
}

static inline void
set_text(FtDocument *document, const char *name, const char *text)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(document));

  ck_assert(ft_recipe_set_from_text(&recipe, name, text, NULL));
  ft_document_edit(document, recipe, FALSE);
}

static inline double
get_scale(FtDocument *document)
{
  return ft_recipe_get_number(ft_document_get_recipe(document), "scale");
}

static inline void
start_saving(FtDocument *document, GFile *file, GAsyncResult **result)
{
  ft_document_save_async(document, file, ft_formats, FT_RIG2D_FRONT, FALSE, keep_result_cb, result);
}

static inline void
finish_saving(FtDocument *document, GAsyncResult **result)
{
  g_autoptr(FtWarnings) warnings = ft_document_save_finish(document, wait_for(result), NULL);

  ck_assert_ptr_nonnull(warnings);
  g_clear_object(result);
}

static inline void
save(FtDocument *document, GFile *file)
{
  GAsyncResult *result = NULL;

  start_saving(document, file, &result);
  finish_saving(document, &result);
}
