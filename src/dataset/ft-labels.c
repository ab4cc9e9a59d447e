#include "ft-labels.h"

#include "ft-atomic-file.h"
#include "ft-clip-names.h"
#include "ft-error.h"
#include "ft-path-text.h"
#include "ft-small-file.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_LABELS_MIB 64
#define FIELD " *(?|\"((?:[^\"]|\"\")*)\"|([^,;\t]*?)) *"
/* Spreadsheets separate fields with a semicolon where the decimal mark is a comma. */
#define ROW "^" FIELD "[,;\t]" FIELD "(?:[,;\t].*)?$"

struct FtLabels {
  char *name;
  GHashTable *rows; /* From a clip to its class. */
  GPtrArray *classes;
};

static char *
fetch_field(const GMatchInfo *match, int index)
{
  g_autofree char *quoted = g_match_info_fetch(match, index);
  g_auto(GStrv) parts = g_strsplit(quoted, "\"\"", -1);

  return ft_clip_name_normalise(g_strjoinv("\"", parts));
}

/* Returns what is wrong with the line, or NULL. Sets `*first` to the first row's clip. */
static const char *
add_row(FtLabels *self, const GRegex *row, const char *line, char **first)
{
  g_autoptr(GMatchInfo) match = NULL;

  /* Excel is told the separator by a first line such as "sep=;". */
  if (line[strspn(line, " ,;\t")] == '\0' ||
      (*first == NULL && g_pattern_match_simple("sep=?", line)))
    return NULL;
  if (!g_regex_match(row, line, 0, &match))
    return _("a row needs a clip’s name, a comma and a class");

  g_autofree char *clip = fetch_field(match, 1);
  g_autofree char *class = fetch_field(match, 2);
  const char *earlier = g_hash_table_lookup(self->rows, clip);

  if (earlier != NULL && !g_str_equal(earlier, class))
    return _("an earlier row gives this clip another class");
  if (*class == '\0')
    return _("the class is empty");
  if (*first == NULL)
    *first = g_strdup(clip);
  g_hash_table_insert(self->rows, g_steal_pointer(&clip), g_steal_pointer(&class));
  return NULL;
}

static gboolean
is_like(gpointer clip, gpointer class, gpointer first_class)
{
  return class != first_class && g_str_equal(class, first_class);
}

/* A heading names no clip, and its class is no other row's. */
static void
drop_heading(FtLabels *self, const char *first, const GPtrArray *inputs)
{
  for (guint i = 0; i < inputs->len; i++) {
    g_auto(GStrv) spellings = ft_input_list_spellings(inputs->pdata[i]);

    if (g_strv_contains((const char *const *)spellings, first))
      return;
  }
  if (g_hash_table_find(self->rows, is_like, g_hash_table_lookup(self->rows, first)) == NULL)
    g_hash_table_remove(self->rows, first);
}

static int
compare_texts(const void *a, const void *b)
{
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static gboolean
read_number(const char *class, gint64 *number)
{
  return g_ascii_string_to_signed(class, 10, G_MININT64, G_MAXINT64, number, NULL);
}

static void
list_classes(FtLabels *self)
{
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GList) classes = g_hash_table_get_values(self->rows);
  gboolean are_numbers = TRUE;

  for (const GList *class = classes; class != NULL; class = class->next) {
    are_numbers = are_numbers && read_number(class->data, NULL);
    if (g_hash_table_add(seen, class->data))
      g_ptr_array_add(self->classes, class->data);
  }
  if (are_numbers)
    g_ptr_array_set_size(self->classes, 0);
  g_ptr_array_sort(self->classes, compare_texts);
}

static gboolean
read_rows(FtLabels *self, char *text, const GPtrArray *inputs, GError **error)
{
  g_autoptr(GRegex) row = g_regex_new(ROW, 0, 0, NULL);
  g_autofree char *first = NULL;

  for (int number = 1; *text != '\0'; number++) {
    char *line = text;

    text += strcspn(text, "\n");
    if (*text == '\n')
      *text++ = '\0';

    const char *fault = add_row(self, row, g_strchomp(line), &first);

    if (fault != NULL) {
      g_set_error(error, FT_ERROR, FT_ERROR_FILE, "%s:%d: %s", self->name, number, fault);
      return FALSE;
    }
  }
  if (first != NULL)
    drop_heading(self, first, inputs);
  list_classes(self);
  return TRUE;
}

FtLabels *
ft_labels_load(const char *path, const GPtrArray *inputs, GError **error)
{
  g_autoptr(FtLabels) self = g_new0(FtLabels, 1);
  g_autofree char *text = ft_small_file_read_text(path, MAX_LABELS_MIB, error);

  self->name = ft_path_to_text(path);
  self->rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  self->classes = g_ptr_array_new();
  if (text == NULL) {
    ft_file_error_reword(error, self->name);
    return NULL;
  }
  return read_rows(self, text, inputs, error) ? g_steal_pointer(&self) : NULL;
}

void
ft_labels_free(FtLabels *self)
{
  g_free(self->name);
  g_hash_table_unref(self->rows);
  g_ptr_array_unref(self->classes);
  g_free(self);
}

gboolean
ft_labels_find(const FtLabels *self, const FtInput *input, gint64 *label, GError **error)
{
  g_auto(GStrv) spellings = ft_input_list_spellings(input);
  const char *class = NULL;
  guint index = 0;

  for (char **spelling = spellings; *spelling != NULL && class == NULL; spelling++)
    class = g_hash_table_lookup(self->rows, *spelling);
  if (class == NULL) {
    g_set_error(error, FT_ERROR, FT_ERROR_FILE, _("%s: no row gives a class for “%s”"), self->name,
                spellings[1]);
    return FALSE;
  }
  if (!g_ptr_array_find_with_equal_func(self->classes, class, g_str_equal, &index))
    return read_number(class, label);
  *label = index;
  return TRUE;
}

const GPtrArray *
ft_labels_get_classes(const FtLabels *self)
{
  return self->classes;
}
