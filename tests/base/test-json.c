#include "ft-json.h"
#include "ft-test.h"

#include <math.h>

static const struct {
  double value;
  const char *text;
} numbers[] = {
    {748.79, "748.79"},   {0.1 + 0.2, "0.30000000000000004"},
    {-2, "-2.0"},         {0, "0.0"},
    {1e-8, "0.00000001"}, {1e-20, "1e-20"},
    {1e22, "1e+22"},      {123456789012.0, "123456789012.0"},
    {NAN, "null"},        {-INFINITY, "null"},
};

START_TEST(a_double_is_short_and_looks_like_one)
{
  g_autoptr(JsonObject) root = json_object_new();

  ft_json_set_numbers(root, "x", &numbers[_i].value, 1);

  g_autofree char *text = ft_json_to_text(root);
  g_autofree char *expected = g_strdup_printf("{\"x\":[%s]}", numbers[_i].text);

  ck_assert_str_eq(text, expected);
}
END_TEST

START_TEST(every_kind_of_value_is_written_as_it_was_read)
{
  const char *given = "{\"z\":[true,false,null,-9007199254740993,1.5,[],{}],"
                      "\"a\\\"\":{\"é\":\"\\\\ / \\b\\f\\n\\r\\t \\u0001\\u001f\\u007f 踊\"}}";
  g_autoptr(JsonNode) root = json_from_string(given, NULL);
  g_autofree char *text = ft_json_to_text(json_node_get_object(root));

  ck_assert_str_eq(text, given);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, a_double_is_short_and_looks_like_one, 0, G_N_ELEMENTS(numbers));
  tcase_add_test(tests, every_kind_of_value_is_written_as_it_was_read);
}
