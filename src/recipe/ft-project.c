#include "ft-project.h"

#include "ft-error.h"
#include "ft-splice.h"

#include <glib/gi18n.h>

static FtRecipe *
select_own(const FtRecipe *recipe)
{
  FtRecipe *own = ft_recipe_new();

  for (const FtSetting *setting = ft_settings; setting->name != NULL; setting++) {
    if (setting->is_of_cut && ft_recipe_get(recipe, setting->name) != NULL)
      ft_recipe_set(&own, setting->name, ft_recipe_get(recipe, setting->name));
  }
  for (const char *const *name = ft_addressed_settings; *name != NULL; name++)
    ft_recipe_set(&own, *name, ft_recipe_select_joined(recipe, *name, TRUE));
  return own;
}

/* Puts the entries that `own` has for joined clips after those for the source, in place of any
 * others. That order is the same whichever cut was shown before. */
static void
take_joined_entries(FtRecipe **recipe, const FtRecipe *own)
{
  for (const char *const *name = ft_addressed_settings; *name != NULL; name++) {
    g_autoptr(GVariant) shared = ft_recipe_select_joined(*recipe, *name, FALSE);

    if (ft_entries_count(shared) < ft_entries_count(ft_recipe_get(*recipe, *name)) ||
        ft_recipe_get(own, *name) != NULL)
      ft_recipe_set(recipe, *name, ft_entries_concatenate(shared, ft_recipe_get(own, *name)));
  }
}

FtProject *
ft_project_new(FtRecipe *recipe)
{
  FtProject *self = g_atomic_rc_box_new0(FtProject);

  self->recipe = ft_recipe_ref(recipe);
  self->current = FT_WHOLE_TAKE;
  self->whole_take = select_own(recipe);
  take_joined_entries(&self->recipe, self->whole_take);
  return self;
}

FtProject *
ft_project_ref(FtProject *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear_cut(FtCut *cut)
{
  g_ref_string_release(cut->name);
  ft_recipe_unref(cut->own);
}

static void
clear(gpointer data)
{
  FtProject *self = data;

  ft_recipe_unref(self->recipe);
  ft_recipe_unref(self->whole_take);
  for (int i = 0; i < self->n_cuts; i++)
    clear_cut(&self->cuts[i]);
}

void
ft_project_unref(FtProject *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

/* Puts a copy in its place, with room for one more cut, and returns that. */
static FtProject *
detach(FtProject **project)
{
  g_autoptr(FtProject) old = *project;
  FtProject *self = g_atomic_rc_box_alloc0(sizeof *self + (old->n_cuts + 1) * sizeof(FtCut));

  *self = (FtProject){ft_recipe_ref(old->recipe), old->current, ft_recipe_ref(old->whole_take),
                      old->n_cuts};
  for (int i = 0; i < old->n_cuts; i++)
    self->cuts[i] =
        (FtCut){g_ref_string_acquire(old->cuts[i].name), ft_recipe_ref(old->cuts[i].own)};
  return *project = self;
}

FtRecipe *
ft_project_get_recipe(const FtProject *self, int cut)
{
  const FtRecipe *own = cut != FT_WHOLE_TAKE ? self->cuts[cut].own : self->whole_take;
  FtRecipe *recipe = ft_recipe_ref(self->recipe);

  for (const FtSetting *setting = ft_settings; setting->name != NULL && cut != self->current;
       setting++) {
    if (setting->is_of_cut)
      ft_recipe_copy_setting(&recipe, own, setting->name);
  }
  take_joined_entries(&recipe, own);
  return recipe;
}

void
ft_project_set_recipe(FtProject **project, FtRecipe *recipe)
{
  g_autoptr(FtRecipe) held = ft_recipe_ref(recipe);
  FtProject *self = detach(project);
  FtRecipe **own =
      self->current != FT_WHOLE_TAKE ? &self->cuts[self->current].own : &self->whole_take;

  ft_recipe_unref(*own);
  *own = select_own(held);
  ft_recipe_unref(self->recipe);
  self->recipe = g_steal_pointer(&held);
  take_joined_entries(&self->recipe, *own);
}

void
ft_project_choose_cut(FtProject **project, int cut)
{
  FtProject *self = detach(project);
  g_autoptr(FtRecipe) old = self->recipe;

  self->recipe = ft_project_get_recipe(self, cut);
  self->current = cut;
}

void
ft_project_remove_cut(FtProject **project, int cut)
{
  if ((*project)->current == cut)
    ft_project_choose_cut(project, FT_WHOLE_TAKE);

  FtProject *self = detach(project);

  clear_cut(&self->cuts[cut]);
  memmove(self->cuts + cut, self->cuts + cut + 1, (--self->n_cuts - cut) * sizeof(FtCut));
  self->current -= self->current > cut;
}

void
ft_project_add_cut(FtProject **project, const char *name, const FtRecipe *recipe)
{
  FtCut cut = {g_ref_string_new(name), select_own(recipe)};
  FtProject *self = detach(project);

  self->cuts[self->n_cuts++] = cut;
  ft_project_choose_cut(project, self->n_cuts - 1);
}

void
ft_project_rename_cut(FtProject **project, int cut, const char *name)
{
  char *held = g_ref_string_new(name);
  FtProject *self = detach(project);

  g_ref_string_release(self->cuts[cut].name);
  self->cuts[cut].name = held;
}

int
ft_project_find_cut(const FtProject *self, const char *name)
{
  g_autofree char *wanted = g_utf8_casefold(name, -1);

  for (int i = 0; i < self->n_cuts; i++) {
    g_autofree char *own = g_utf8_casefold(self->cuts[i].name, -1);

    if (g_str_equal(own, wanted))
      return i;
  }
  return FT_WHOLE_TAKE;
}

gboolean
ft_project_check_name(const FtProject *self, int cut, const char *name, GError **error)
{
  int other = ft_project_find_cut(self, name);

  if (cut >= FT_MAX_CUTS)
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("there are more than the limit of %d"),
                FT_MAX_CUTS);
  else if (*name == '\0' || g_utf8_strlen(name, -1) > FT_MAX_CUT_NAME)
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("a cut’s name needs from 1 to %d characters"),
                FT_MAX_CUT_NAME);
  else if (g_regex_match_simple("^\\.|[/\\\\:*?\"<>|\\p{Cc}]", name, 0, 0))
    g_set_error(
        error, FT_ERROR, FT_ERROR_VALUE,
        _("a cut’s name is also its file’s, so it cannot start with a dot or hold any of %s"),
        "/ \\ : * ? \" < > |");
  else if (other != FT_WHOLE_TAKE && other != cut)
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("another cut is called “%s”"),
                self->cuts[other].name);
  else
    return TRUE;
  return FALSE;
}

char *
ft_project_suggest_name(const FtProject *self, const char *stem)
{
  for (int number = 1;; number++) {
    g_autofree char *name = g_strdup_printf("%s %d", stem, number);

    if (ft_project_find_cut(self, name) == FT_WHOLE_TAKE)
      return g_steal_pointer(&name);
  }
}

gboolean
ft_project_equal(const FtProject *a, const FtProject *b)
{
  if (a->n_cuts != b->n_cuts || !ft_recipe_equal(a->whole_take, b->whole_take))
    return FALSE;
  for (int i = 0; i < a->n_cuts; i++) {
    if (!g_str_equal(a->cuts[i].name, b->cuts[i].name) ||
        !ft_recipe_equal(a->cuts[i].own, b->cuts[i].own))
      return FALSE;
  }

  g_autoptr(FtRecipe) like_a = ft_project_get_recipe(b, a->current);

  return ft_recipe_equal(a->recipe, like_a);
}
