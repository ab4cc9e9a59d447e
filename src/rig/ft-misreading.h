/* Whether a clip is being read wrongly, by the user's word or for want of it. */
#pragma once

#include "ft-clip.h"

typedef enum {
  FT_MISREAD_NOTHING,
  FT_MISREAD_UP,
  FT_MISREAD_ROOT,
  FT_MISREAD_UNIT,
} FtMisreadingKind;

/* The likely reading. Where nothing speaks against the clip's own, these repeat it. */
typedef struct {
  FtMisreadingKind kind; /* The first that differs. */
  FtUp up;
  gboolean root_adds;
  double metres_per_unit;
  double height; /* About how tall the figure is in its present unit, in metres. */
} FtMisreading;

/* For a source with its overrides: an edit such as a lift can look like another reading. It looks
 * at a bounded number of frames. */
FtMisreading ft_misreading_find(const FtClip *clip);
