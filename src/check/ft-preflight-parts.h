/* Private to the preflight's own files. */
#pragma once

#include "ft-preflight.h"

/* Takes `message`. The pointer lasts until the next finding is added. */
FtFinding *ft_preflight_add(FtPreflight *self, const char *code, const char *title, char *message);

/* Each returns FALSE if it finds that the upload would be refused. */
gboolean ft_preflight_check_joints(FtPreflight *self, const FtSlSurvey *survey);
gboolean ft_preflight_check_rules(FtPreflight *self, const FtSlSurvey *survey);
gboolean ft_preflight_check_motion(FtPreflight *self, const FtSlSurvey *survey);

/* For an upload that is accepted: sets `uploaded` and what follows it. */
void ft_preflight_check_keys(FtPreflight *self, const FtSlSurvey *survey, gboolean suggests_rate,
                             GCancellable *cancellable);

/* `wanted` has every key, and the upload settings. */
void ft_preflight_check_loop(FtPreflight *self, const FtSlAnimation *wanted);

/* For any upload, and after the keys if they were checked. */
void ft_preflight_check_rate(FtPreflight *self);

/* `result` as other residents see it, given the keys that reach them. */
FtResult *ft_preflight_play(const FtResult *result, FtSlAnimation *animation);
