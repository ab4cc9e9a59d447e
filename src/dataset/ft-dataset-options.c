#include "ft-dataset-options.h"

#include "ft-error.h"

#include <glib/gi18n.h>

const char *const ft_representation_names[] = {"euler", "quat", "6d", "axisangle", NULL};
const char *const ft_position_space_names[] = {"joint", "node", NULL};
const char *const ft_centring_names[] = {"world", "skeleton", "first", NULL};
const char *const ft_direction_names[] = {"+x", "+y", "+z", "-x", "-y", "-z", NULL};

gboolean
ft_representation_has_order(FtRepresentation representation)
{
  return representation == FT_EULER || representation == FT_AXIS_ANGLE;
}

gboolean
ft_directions_are_parallel(FtDirection a, FtDirection b)
{
  return a != FT_NO_DIRECTION && b != FT_NO_DIRECTION && a % 3 == b % 3;
}

static const char *
find_contradiction(const FtDatasetOptions *self)
{
  if (self->has_positions && self->position_centring == FT_CENTRE_FIRST && self->centres_root)
    return _("--position-centering first keeps the height that centring the root takes away; add "
             "--no-center-root");
  if (ft_directions_are_parallel(self->targets.rest_forward, self->targets.world_up))
    return _("--target-rest-forward cannot lie along --target-world-up");
  if (self->targets.euler_order != FT_NO_ORDER &&
      !ft_representation_has_order(self->representation))
    return _("--target-euler-order needs --representation euler or axisangle");
  return NULL;
}

gboolean
ft_dataset_options_check(const FtDatasetOptions *self, GError **error)
{
  const char *contradiction = find_contradiction(self);

  if (contradiction != NULL)
    g_set_error_literal(error, FT_ERROR, FT_ERROR_USAGE, contradiction);
  return contradiction == NULL;
}
