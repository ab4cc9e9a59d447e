#include "ft-recipe-text.h"
#include "ft-test.h"

static const struct {
  const char *setting;
  const char *value;
  const char *words;
} summaries[] = {
    {"ground", "true", "Keep on floor"},
    {"fps", "29.97", "29.97 fps"},
    {"avatar", "1/3", "Avatar size 0.3333"},
    {"resize", "whole", "Resize the whole skeleton"},
    {"retarget", "second-life", "Retarget to Second Life"},
    {"retarget", "/rigs/100%s <elf>.bvh", "Retarget to 100%s <elf>.bvh"},
    {"looped", "no", "Not looped"},
};

START_TEST(a_setting_is_told_in_words)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_new();

  ck_assert(ft_recipe_set_from_text(&recipe, summaries[_i].setting, summaries[_i].value, NULL));

  g_autofree char *words = ft_recipe_describe(recipe);

  ck_assert_str_eq(words, summaries[_i].words);
}
END_TEST

START_TEST(every_setting_has_words_for_every_value)
{
  for (const FtSetting *setting = ft_settings; setting->name != NULL; setting++) {
    guint n_worded = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(setting->value_phrases); i++)
      n_worded += setting->choices != NULL && setting->value_phrases[i].value != NULL &&
                  g_strv_contains(setting->choices, setting->value_phrases[i].value);
    ck_assert_msg(setting->phrase != NULL ||
                      (n_worded > 0 && n_worded == g_strv_length((char **)setting->choices)),
                  "%s lacks a phrase", setting->name);
  }
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, every_setting_has_words_for_every_value);
  tcase_add_loop_test(tests, a_setting_is_told_in_words, 0, G_N_ELEMENTS(summaries));
}
