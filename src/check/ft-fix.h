/* The remedies for a verdict's causes, as one change to its recipe. */
#pragma once

#include "ft-verdict.h"

/* The code of the warning that says what the "fix" setting did. It is news, not a fault. */
#define FT_FIXED "fixed"

/* Whether there is something to mend, and a way to. Answers at once. */
gboolean ft_fix_exists(const FtVerdict *verdict);

/* A sentence saying what the fix will begin with, or why there is none; NULL if nothing is wrong.
 */
char *ft_fix_describe(const FtVerdict *verdict);

/* A setting, and the text to give it or add to it. */
typedef struct {
  const char *setting, *text;
} FtAlternative;

/* What may be wanted though the fix leaves it alone: "seat", "joint", "lock-feet", "recover-travel"
 * or "ground". Its setting is NULL if there is nothing. */
FtAlternative ft_fix_get_offer(const FtVerdict *verdict);

/* The verdict's recipe with a remedy for each cause in turn, for as long as any is left. `source`
 * is the clip as loaded. `done`, unless it is NULL, gets a sentence saying what they were, or NULL
 * for none. This measures the whole clip, so it belongs on a worker thread. */
FtRecipe *ft_fix_floor(FtClip *source, const FtVerdict *verdict, char **done,
                       GCancellable *cancellable, GError **error);

/* The result of `recipe`, with its "fix" setting, if it has that, replaced by what the fix does. */
FtResult *ft_result_new_fixed(FtClip *source, FtRecipe *recipe, FtWarnings *warnings,
                              GCancellable *cancellable, GError **error);
