/* Every setting of a recipe, described once. Options, presets and controls derive from this. */
#pragma once

#include <glib.h>

typedef enum {
  FT_SETTING_FLAG,   /* "b" */
  FT_SETTING_NUMBER, /* "d": 0.3, 0,3, 1/3 or 30% */
  FT_SETTING_CHOICE, /* "s": one of `choices` */
  FT_SETTING_UNIT,   /* "d": metres, typed as a number or a unit's name */
  FT_SETTING_TRIM,   /* "((db)(db))": two FtMoments */
  FT_SETTING_VECTOR, /* "(ddd)" */
  FT_SETTING_SPAN,   /* "(dd)": the least and the most */
  FT_SETTING_TIME, /* "(ds)": seconds (""), a share of the duration ("%") or a source frame ("f") */
  FT_SETTING_FORMAT, /* "s": the name of one of ft_formats */
  FT_SETTING_TEXT,   /* "s" */
  FT_SETTING_EDITS,  /* "a{sv}": settings of their own, typed as a JSON object */

  /* Lists, whose entries are in ft-entries.h. In text, semicolons part them. */
  FT_SETTING_CORRECTIONS,
  FT_SETTING_CONTACTS,
  FT_SETTING_CLIPS,
  FT_SETTING_JOINTS,
} FtSettingType;

/* From the most to the least. */
typedef enum {
  FT_CHANGES_POSES,
  FT_CHOOSES_FRAMES,
  FT_ONLY_DESCRIBES, /* What the input is, or where it goes. */
} FtEffect;

/* In the order that reads best in the table. NOLINTNEXTLINE(clang-analyzer-optin.performance.*) */
typedef struct {
  const char *name;
  FtSettingType type;
  const char *placeholder; /* Stands for the value in help; NULL for a flag. */
  const char *help;        /* To be translated. */
  double minimum, maximum;
  double fallback; /* What an absent number means; 0 if that depends on the clip, or NAN if 0 is a
                      value. */
  const char *const *choices;
  const char *const *synonyms;                         /* Another name for each of those. */
  gboolean is_millimetres;                             /* So it may be typed as "45 cm" too. */
  gboolean (*check)(const char *text, GError **error); /* For text that has a form. */
  gboolean is_trial; /* It says what to try the clip on, and so only matters to the floor steps. */
  gboolean lists_paths; /* Its text does; see ft_paths_split(). */
  gboolean is_of_cut;   /* Each cut of a project has its own. */
  FtEffect effect;
  /* For a recipe's summary, and to be translated. %s stands for the value. */
  const char *phrase;
  struct {
    const char *value, *phrase;
  } value_phrases[2]; /* For values that read better in words of their own. */
} FtSetting;

/* One end of a trim. */
typedef struct {
  double value; /* Negative for an end that is left out. */
  gboolean in_seconds;
} FtMoment;

typedef struct {
  const char *name;
  double metres;
} FtUnit;

/* Each ends with a row that has no name. */
extern const FtSetting ft_settings[];
extern const FtUnit ft_units[];

const FtSetting *ft_setting_find(const char *name);

static inline gboolean
ft_setting_is_list(const FtSetting *self)
{
  return self->type >= FT_SETTING_CORRECTIONS;
}

/* Reads a value as people type it. "auto" sets `*value` to NULL. The error, FT_ERROR_VALUE, quotes
 * the text but does not name the setting. */
gboolean ft_setting_parse(const FtSetting *self, const char *text, GVariant **value,
                          GError **error);

/* Text that ft_setting_parse() reads back as exactly `value`, in any locale. */
char *ft_setting_print(const FtSetting *self, GVariant *value);

/* A number with either decimal mark, a fraction or a percentage. */
gboolean ft_parse_fraction(const char *text, double *number);

/* A number and one of ft_units, such as "5 cm". */
gboolean ft_parse_length(const char *text, double *metres);

/* Several paths in one text have semicolons between them, and "%3B" for one in a name. */
GStrv ft_paths_split(const char *text);
char *ft_paths_join(const char *const *paths);

/* Those that the value of a setting for files holds; never none. */
GStrv ft_setting_list_paths(const FtSetting *self, GVariant *value);

/* The files' own names, for people. */
char *ft_paths_describe(const char *text);
