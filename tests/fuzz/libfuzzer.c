/* libFuzzer's way in to the target that TARGET names. Changing bytes at random seldom makes a valid
 * setting or number, so some changes here are made whole. */
#include "ft-fuzz.h"

#include <math.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const char *data, size_t size);
size_t LLVMFuzzerCustomMutator(char *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(char *data, size_t size, size_t max_size);

#define PICK(rand, list) ((list)[g_rand_int_range(rand, 0, G_N_ELEMENTS(list))])

static const char *const numbers[] = {"0",     "1",    "-1",     "2",      "90",  "-90",  "180",
                                      "360",   "0.01", "1e-6",   "1e-12",  "1e6", "1e15", "-1e15",
                                      "1e308", "nan",  "1e-160", "5e-324", "1e9", "40"};
static const char *const joints[] = {"hip",   "lFoot", "rHand", "head",      "lShin",
                                     "chest", "Hips",  "Leg",   "mAnkleLeft"};

static double
pick_number(GRand *rand, const FtSetting *setting)
{
  const double usual[] = {setting->minimum, setting->maximum, 0, 0.3, 1, 2, 15, 45, -90};
  double number = PICK(rand, usual);

  return CLAMP(number, setting->minimum, setting->maximum);
}

static char *
pick_value(GRand *rand, const FtSetting *setting)
{
  static const char *const clips[] = {"second-life", "source", "walker"};
  static const char *const moments[] = {"", "0", "1", "2", "5", "0.1s"};
  static const char *const bones[] = {"hips", "head", "left-foot", "target-right-hand"};
  static const char *const frames[] = {"", "@0:1", "@2:5", "@3:", "@2", "@4:900", "@3:1/4", "@1/2"};
  static const char *const marks[] = {"left=on", "left=off", "right=on", "right=off"};
  static const char *const states[] = {"=on", "=off", "=hold", "=4", ".position=off"};
  static const char *const time_units[] = {"", "%", "f"};
  double x = pick_number(rand, setting), y = pick_number(rand, setting);

  switch (setting->type) {
  case FT_SETTING_FLAG:
    return g_strdup("true");
  case FT_SETTING_CHOICE:
    return g_strdup(
        setting->choices[g_rand_int_range(rand, 0, (int)g_strv_length((char **)setting->choices))]);
  case FT_SETTING_TRIM:
    return g_strconcat(PICK(rand, moments), ":", PICK(rand, moments), NULL);
  case FT_SETTING_VECTOR:
    return g_strdup_printf("%g,%g,0", x, y);
  case FT_SETTING_CORRECTIONS:
    return g_strdup_printf("%s:%g,%g,0%s", PICK(rand, joints), x, y, PICK(rand, frames));
  case FT_SETTING_CONTACTS:
    return g_strconcat(PICK(rand, marks), PICK(rand, frames), NULL);
  case FT_SETTING_CLIPS:
    return g_strconcat(PICK(rand, clips), PICK(rand, frames), NULL);
  case FT_SETTING_JOINTS:
    return g_strconcat(PICK(rand, joints), PICK(rand, states), NULL);
  case FT_SETTING_SPAN:
    return g_strdup_printf("%g:%g", fmin(x, y), fmax(x, y));
  case FT_SETTING_TIME:
    return g_strdup_printf("%g%s", x, PICK(rand, time_units));
  case FT_SETTING_TEXT:
    if (g_str_equal(setting->name, "match"))
      return g_strconcat(PICK(rand, bones), "=", PICK(rand, joints), NULL);
    return g_strdup(g_str_equal(setting->name, "hips") ? PICK(rand, joints) : PICK(rand, clips));
  default:
    return g_strdup_printf("%g", x);
  }
}

/* To a preset, or to the recipe's line of a clip. */
static void
add_setting(GRand *rand, GString *input)
{
  int n_settings = 0;

  while (ft_settings[n_settings].name != NULL)
    n_settings++;

  const FtSetting *setting = &ft_settings[g_rand_int_range(rand, 0, n_settings)];
  g_autofree char *value = pick_value(rand, setting);
  g_autofree char *word = g_strconcat(" ", setting->name, "=", value, NULL);

  if (TARGET == ft_fuzz_settings) {
    g_string_append_printf(input, "%s\n", word);
    return;
  }
  if (ft_fuzz_measure_recipe(input->str, input->len) == 0)
    g_string_prepend_c(g_string_prepend_c(input, '\n'), FT_FUZZ_RECIPE_MARK);
  g_string_insert(input, (gssize)ft_fuzz_measure_recipe(input->str, input->len) - 1, word);
}

static void
replace_number(GRand *rand, GString *input)
{
  gsize at = g_rand_int_range(rand, 0, (int)input->len + 1);

  at += strcspn(input->str + at, "0123456789");
  while (at > 0 && strchr("0123456789.-", input->str[at - 1]) != NULL)
    at--;
  g_string_erase(input, (gssize)at, (gssize)strspn(input->str + at, "0123456789.-e"));
  g_string_insert(input, (gssize)at, PICK(rand, numbers));
}

size_t
LLVMFuzzerCustomMutator(char *data, size_t size, size_t max_size, unsigned seed)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
  g_autoptr(GString) input = g_string_new_len(data, (gssize)size);
  int kind = g_rand_int_range(rand, 0, 6);

  if (kind == 0)
    add_setting(rand, input);
  else if (kind == 1)
    replace_number(rand, input);
  if (kind > 1 || input->len > max_size)
    return LLVMFuzzerMutate(data, size, max_size);
  memcpy(data, input->str, input->len);
  return input->len;
}

int
LLVMFuzzerTestOneInput(const char *data, size_t size)
{
  TARGET(data, size);
  return 0;
}
