/* Lists to and from the text of an option or a preset's line. */
#include "ft-entries.h"
#include "ft-error.h"
#include "ft-setting-text.h"

#include <glib/gi18n.h>

/* `parts` are the groups of the entry's pattern, from 1; those that it lacks are empty. */
typedef GVariant *ReadEntry(const FtSetting *setting, char **parts, GError **error);

static gboolean
read_count(char *text, int least, int most, int *count)
{
  gint64 number = 0;
  gboolean is_read = g_ascii_string_to_signed(g_strstrip(text), 10, least, most, &number, NULL);

  *count = (int)number;
  return is_read;
}

gboolean
ft_text_read_address(const char *text, int *address)
{
  g_auto(GStrv) parts = g_strsplit(text, "/", 2);
  int clip = 0, frame = 0;

  if (g_strv_length(parts) < 2)
    return parts[0] != NULL && read_count(parts[0], 0, FT_JOINED_START - 1, address);
  if (!read_count(parts[0], 1, FT_MAX_SPLICES, &clip) ||
      !read_count(parts[1], 0, FT_JOINED_FRAMES - 1, &frame))
    return FALSE;
  *address = ft_address(clip, frame);
  return TRUE;
}

void
ft_text_append_address(GString *text, int address)
{
  if (ft_address_get_clip(address) > 0)
    g_string_append_printf(text, "%d/", ft_address_get_clip(address));
  g_string_append_printf(text, "%d", ft_address_get_frame(address));
}

/* Either end of a range may be left out. */
static gboolean
read_frames(const char *text, FtRun *frames, GError **error)
{
  g_auto(GStrv) ends = g_strsplit(text, ":", 2);
  gboolean is_range = g_strv_length(ends) == 2;

  *frames = FT_WHOLE_CLIP;

  gboolean is_read =
      is_range ? (*g_strstrip(ends[0]) == '\0' || ft_text_read_address(ends[0], &frames->first)) &&
                     (*g_strstrip(ends[1]) == '\0' || ft_text_read_address(ends[1], &frames->last))
               : ft_text_read_address(text, &frames->first);

  if (!is_range)
    frames->last = frames->first;
  if (is_read && frames->first <= frames->last)
    return TRUE;
  ft_text_refuse(text, _("source frames in order, such as 100:130"), error);
  return FALSE;
}

static GVariant *
read_correction(const FtSetting *setting, char **parts, GError **error)
{
  gboolean has_frames = *parts[3] == '@';
  FtCorrection entry = {parts[1], .frames = FT_WHOLE_CLIP,
                        .is_key = has_frames && strchr(parts[3], ':') == NULL};

  if (!ft_text_read_vector(setting, parts[2], &entry.amount, error) ||
      (has_frames && !read_frames(parts[3] + 1, &entry.frames, error)))
    return NULL;
  return ft_correction_pack(entry);
}

static GVariant *
read_contact(const FtSetting *setting, char **parts, GError **error)
{
  FtContactMark entry = {g_ascii_strcasecmp(parts[1], "left") == 0 ? FT_LEFT : FT_RIGHT,
                         g_ascii_strcasecmp(parts[2], "on") == 0};

  return read_frames(parts[3], &entry.frames, error) ? ft_contact_mark_pack(entry) : NULL;
}

static GVariant *
read_clip(const FtSetting *setting, char **parts, GError **error)
{
  FtJoinedClip entry = {parts[1]};

  if (!ft_text_read_trim(*parts[2] != '\0' ? parts[2] : ":", &entry.start, &entry.end, error))
    return NULL;
  return ft_joined_clip_pack(entry);
}

static GVariant *
read_joint(const FtSetting *setting, char **parts, GError **error)
{
  FtJointChoice entry = {parts[1]};

  if (!ft_joint_choice_parse(parts[2], &entry.choice))
    return ft_text_refuse(parts[2], "on|off|hold|0…6", error);
  return ft_joint_choice_pack(entry);
}

/* A name may hold any mark. So a joint's runs to the first colon that three numbers follow, and a
 * file's to its trim, which all but the last must have, though it be only "@:". */
static const struct {
  const char *pattern;
  ReadEntry *read;
  const char *expected;
} kinds[] = {
    [FT_SETTING_CORRECTIONS] = {"\\G\\s*(.+?)\\s*:([^:;,]*,[^:;,]*,[^:;,@]*)(@[^;]*)?(;|$)",
                                read_correction,
                                N_("a joint and three numbers, such as LeftArm:0,0,15")},
    [FT_SETTING_CONTACTS] = {"(?i)\\G\\s*(left|right)\\s*=\\s*(on|off)\\s*@([^;]*)(;|$)",
                             read_contact, N_("a foot and its frames, such as left=on@10:24")},
    [FT_SETTING_CLIPS] = {"(?s)\\G\\s*(.+?)(?:@([\\d.s ]*:[\\d.s ]*)(;|$)|$)", read_clip,
                          N_("a file’s name")},
    [FT_SETTING_JOINTS] = {"\\G\\s*([^=;]+?)\\s*=\\s*([^;]*?)\\s*(;|$)", read_joint,
                           N_("a joint and its state or priority, such as mPelvis=off")},
};

static GVariant *
read_match(const FtSetting *setting, const GMatchInfo *match, GError **error)
{
  g_auto(GStrv) parts = g_new0(char *, 5);

  for (int i = 0; i < 4; i++) {
    g_autofree char *part = g_match_info_fetch(match, i);

    parts[i] = g_strdup(part != NULL ? part : "");
  }
  return kinds[setting->type].read(setting, parts, error);
}

GVariant *
ft_text_read_list(const FtSetting *setting, const char *text, GError **error)
{
  g_autoptr(GRegex) pattern = g_regex_new(kinds[setting->type].pattern, 0, 0, NULL);
  g_autoptr(GPtrArray) entries = ft_entries_unpack(NULL);
  g_autoptr(GMatchInfo) match = NULL;
  int end = 0;

  for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    if (entries->len == FT_MAX_ENTRIES) {
      g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("there are more than the limit of %d"),
                  FT_MAX_ENTRIES);
      return NULL;
    }

    GVariant *entry = read_match(setting, match, error);

    if (entry == NULL)
      return NULL;
    ft_entries_add(entries, entry);
    g_match_info_fetch_pos(match, 0, NULL, &end);
  }
  if (end == 0 || text[end] != '\0')
    return ft_text_refuse(text, _(kinds[setting->type].expected), error);
  return ft_entries_pack(g_steal_pointer(&entries));
}

static void
append_frames(GString *text, FtRun frames)
{
  ft_text_append_address(g_string_append_c(text, '@'), frames.first);
  g_string_append_c(text, ':');
  if (frames.last < FT_LAST_FRAME)
    ft_text_append_address(text, frames.last);
}

static void
append_correction(GString *text, FtCorrection entry)
{
  g_string_append_printf(text, "%s:", entry.joint);
  ft_text_append_vector(text, entry.amount);
  if (entry.is_key)
    ft_text_append_address(g_string_append_c(text, '@'), entry.frames.first);
  else if (!ft_correction_is_for_whole_clip(&entry))
    append_frames(text, entry.frames);
}

static void
append_contact(GString *text, FtContactMark entry)
{
  g_string_append_printf(text, "%s=%s", entry.side == FT_LEFT ? "left" : "right",
                         entry.is_planted ? "on" : "off");
  append_frames(text, entry.frames);
}

static void
append_joint(GString *text, FtJointChoice entry)
{
  g_string_append_printf(text, "%s=%s", entry.name, ft_joint_choice_print(entry.choice));
}

static void
append_clip(GString *text, FtJoinedClip entry, gboolean is_last)
{
  g_string_append(text, entry.path);
  if (!is_last || entry.start.value >= 0 || entry.end.value >= 0 || strchr(entry.path, '@') != NULL)
    ft_text_append_trim(g_string_append_c(text, '@'), entry.start, entry.end);
}

void
ft_text_append_list(GString *text, const FtSetting *setting, GVariant *list)
{
  for (int i = 0, n = ft_entries_count(list); i < n; i++) {
    g_string_append(text, i > 0 ? ";" : "");
    if (setting->type == FT_SETTING_CORRECTIONS)
      append_correction(text, ft_correction_get(list, i));
    else if (setting->type == FT_SETTING_CONTACTS)
      append_contact(text, ft_contact_mark_get(list, i));
    else if (setting->type == FT_SETTING_JOINTS)
      append_joint(text, ft_joint_choice_get(list, i));
    else
      append_clip(text, ft_joined_clip_get(list, i), i == n - 1);
  }
}
