#include "ft-named-file.h"

typedef struct {
  const FtFileSetting *setting;
  FtRecipe *holder;
  gboolean is_forced;
} Look;

typedef struct {
  FtDiskState state;
  FtRecipe *holder; /* If there is a new version to use. */
  char *problem;
  gboolean is_changing; /* It changed under the reading, so the rest means nothing. */
} Finding;

static void
look_free(gpointer data)
{
  ft_recipe_unref(((Look *)data)->holder);
  g_free(data);
}

static void
finding_free(gpointer data)
{
  Finding *finding = data;

  g_clear_pointer(&finding->holder, ft_recipe_unref);
  g_free(finding->problem);
  g_free(finding);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Finding, finding_free)

static gpointer
get_content(const FtNamedFile *self, const FtRecipe *recipe)
{
  return ft_recipe_get_loaded(recipe, self->setting->name);
}

static gboolean
is_incomplete(const Look *look, gconstpointer now, gconstpointer before)
{
  const FtFileSetting *setting = look->setting;
  g_auto(GStrv) paths = ft_recipe_list_paths(look->holder, setting);

  for (int i = 0; setting->get_clip != NULL && before != NULL && paths[i] != NULL; i++) {
    if (ft_clip_is_incomplete(setting->get_clip(now, i), setting->get_clip(before, i)))
      return TRUE;
  }
  return FALSE;
}

static void
read_again(const Look *look, Finding *finding, GCancellable *cancellable)
{
  const char *name = look->setting->name;
  gconstpointer before = ft_recipe_get_loaded(look->holder, name);
  g_autoptr(FtRecipe) holder = ft_recipe_new();
  g_autoptr(GError) error = NULL;

  ft_recipe_set(&holder, name, ft_recipe_get(look->holder, name));
  if (!ft_recipe_load_files(&holder, cancellable, &error)) {
    finding->state = FT_DISK_UNREADABLE;
    finding->problem = g_strdup(error->message);
  } else if (!look->is_forced && is_incomplete(look, ft_recipe_get_loaded(holder, name), before)) {
    finding->state = FT_DISK_INCOMPLETE;
  } else {
    finding->holder = g_steal_pointer(&holder);
  }
}

static gpointer
look_at_disk(gpointer input, GCancellable *cancellable, GError **error)
{
  const Look *look = input;
  g_auto(GStrv) paths = ft_recipe_list_paths(look->holder, look->setting);
  Finding *finding = g_new0(Finding, 1);
  FtStamp stamp = ft_paths_get_stamp((const char *const *)paths);

  if (stamp.size < 0)
    finding->state = FT_DISK_MISSING;
  else if (!ft_stamp_equal(stamp, ft_recipe_get_stamp(look->holder, look->setting->name)))
    read_again(look, finding, cancellable);
  finding->is_changing = !ft_stamp_equal(stamp, ft_paths_get_stamp((const char *const *)paths));
  return finding;
}

static void
take_finding(gpointer owner, gpointer output, const GError *error)
{
  FtNamedFile *self = owner;
  g_autoptr(Finding) finding = output;
  g_autoptr(FtRecipe) before = NULL;

  if (finding->is_changing) {
    ft_named_file_check(self);
    return;
  }
  if (finding->holder != NULL) {
    before = self->holder;
    self->holder = g_steal_pointer(&finding->holder);
  } else if (get_content(self, self->holder) == NULL ||
             (finding->state == self->state && g_strcmp0(finding->problem, self->problem) == 0)) {
    return;
  }
  self->state = finding->state;
  g_free(self->problem);
  self->problem = g_steal_pointer(&finding->problem);
  self->changed(self->owner, self, before);
}

static void
start_looking(FtNamedFile *self, gboolean is_forced)
{
  Look look = {self->setting, ft_recipe_ref(self->holder), is_forced};

  /* Or an earlier look could bring the same version, which would then be news twice. */
  ft_lane_cancel(self->reading);
  ft_lane_submit(self->reading, g_memdup2(&look, sizeof look));
}

static void
settled_cb(gpointer self)
{
  start_looking(self, FALSE);
}

FtNamedFile *
ft_named_file_new(const FtFileSetting *setting, const FtRecipe *recipe, FtNamedFileChanged changed,
                  gpointer owner)
{
  static const FtLaneWork work = {look_at_disk, take_finding, look_free, finding_free};
  FtNamedFile *self = g_new(FtNamedFile, 1);
  GStrv paths = ft_recipe_list_paths(recipe, setting);
  g_autofree char *all = ft_paths_join((const char *const *)paths);

  *self = (FtNamedFile){setting,
                        ft_paths_describe(all),
                        ft_recipe_new(),
                        .watches = g_new0(FtWatch, g_strv_length(paths)),
                        .paths = paths,
                        .reading = ft_lane_new(&work, self),
                        .changed = changed,
                        .owner = owner};
  ft_recipe_copy_setting(&self->holder, recipe, setting->name);
  for (int i = 0; paths[i] != NULL; i++) {
    g_autoptr(GFile) file = g_file_new_for_path(paths[i]);

    ft_watch_start(&self->watches[i], file, settled_cb, self);
  }
  return self;
}

void
ft_named_file_free(FtNamedFile *self)
{
  for (int i = 0; self->paths[i] != NULL; i++)
    ft_watch_stop(&self->watches[i]);
  g_free(self->watches);
  g_strfreev(self->paths);
  ft_lane_free(self->reading);
  ft_recipe_unref(self->holder);
  g_free(self->name);
  g_free(self->problem);
  g_free(self);
}

gboolean
ft_named_file_is_in(const FtNamedFile *self, const FtRecipe *recipe)
{
  g_auto(GStrv) paths = ft_recipe_list_paths(recipe, self->setting);

  return paths != NULL &&
         g_strv_equal((const char *const *)paths, (const char *const *)self->paths);
}

void
ft_named_file_adopt(FtNamedFile *self, const FtRecipe *recipe)
{
  if (get_content(self, self->holder) != NULL || get_content(self, recipe) == NULL ||
      !ft_named_file_is_in(self, recipe))
    return;
  ft_recipe_copy_setting(&self->holder, recipe, self->setting->name);
  ft_lane_cancel(self->reading);
  ft_named_file_check(self);
}

void
ft_named_file_supply(const FtNamedFile *self, FtRecipe **recipe)
{
  if (get_content(self, *recipe) != get_content(self, self->holder) &&
      ft_named_file_is_in(self, *recipe))
    ft_recipe_copy_loaded(recipe, self->holder, self->setting->name);
}

void
ft_named_file_check(FtNamedFile *self)
{
  ft_watch_poke(self->watches);
}

void
ft_named_file_reload(FtNamedFile *self)
{
  start_looking(self, TRUE);
}

static gpointer
load_files(gpointer recipe, GCancellable *cancellable, GError **error)
{
  g_autoptr(FtRecipe) loaded = ft_recipe_ref(recipe);

  return ft_recipe_load_files(&loaded, cancellable, error) ? g_steal_pointer(&loaded) : NULL;
}

FtLane *
ft_named_files_new_lane(void (*deliver)(gpointer owner, gpointer recipe, const GError *error),
                        gpointer owner)
{
  return ft_lane_new(&(FtLaneWork){load_files, deliver, (GDestroyNotify)ft_recipe_unref,
                                   (GDestroyNotify)ft_recipe_unref},
                     owner);
}
