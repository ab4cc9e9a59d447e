/* The verdict on a sitter: how it meets its seat, and its feet the floor. */
#include "ft-verdict-parts.h"

#include <glib/gi18n.h>

static gboolean
judges_feet(const FtVerdict *self)
{
  return !ft_recipe_get_flag(self->result->recipe, "no-floor");
}

/* How far the feet are from where they should be. Above the floor, that is only where they reach.
 */
static double
get_feet_error(const FtVerdict *self)
{
  double sole = ft_seating_get_lower_sole(&self->seating);

  return judges_feet(self) && (sole < 0 || self->seating.feet == FT_FEET_REACH) ? sole : 0;
}

double
ft_verdict_get_seat_gap(const FtVerdict *self)
{
  return self->seating.place.y - self->result->avatar.seat;
}

void
ft_verdict_judge_seat(FtVerdict *self)
{
  const FtSeating *seating = &self->seating;

  self->seating = ft_seating_measure(self->analysis->stage);
  self->has_seat = TRUE;
  if (!seating->sits) {
    self->kind = FT_NO_FLOOR;
    return;
  }

  double gap = ft_verdict_get_seat_gap(self), feet = get_feet_error(self);
  double amounts[] = {
      [FT_FLOATS] = fmax(fmax(gap, feet), 0), [FT_SINKS] = fmax(-fmin(gap, feet), 0)};

  self->worst_float = amounts[FT_FLOATS];
  self->worst_sink = amounts[FT_SINKS];
  for (FtFloorKind kind = FT_FLOATS; kind <= FT_SINKS; kind++) {
    FtStretch stretch = {kind, seating->frames.first, seating->frames.last, seating->frame,
                         amounts[kind]};

    if (stretch.worst <= self->tolerance)
      continue;
    g_array_append_val(self->stretches, stretch);
    self->kind |= kind;
    self->worst_frame = seating->frame;
    self->from_source = fmax(self->from_source, stretch.worst);
  }
}

static char *
describe_seat(const FtVerdict *self, gboolean is_headline)
{
  double gap = ft_verdict_get_seat_gap(self), mm = 1000 * fabs(gap);

  if (fabs(gap) <= self->tolerance)
    return g_strdup(is_headline ? _("On the seat") : _("The body rests on the seat."));
  if (is_headline)
    return g_strdup_printf(
        gap > 0 ? _("Floats %.0f mm over the seat") : _("Sinks %.0f mm into the seat"), mm);
  return g_strdup_printf(gap > 0 ? _("The body is %.0f mm above the seat.")
                                 : _("The body is %.0f mm deep in the seat."),
                         mm);
}

static char *
describe_feet(const FtVerdict *self)
{
  double sole = ft_seating_get_lower_sole(&self->seating), mm = 1000 * fabs(sole);

  if (!judges_feet(self))
    return NULL;
  if (fabs(sole) <= self->tolerance)
    return g_strdup(_("The feet are on the floor."));
  if (sole < 0)
    return g_strdup_printf(_("The feet are %.0f mm below the floor."), mm);
  return g_strdup_printf(
      self->seating.feet == FT_FEET_DANGLE
          ? _("The feet dangle %.0f mm above the floor, which they cannot reach.")
      : self->seating.feet == FT_FEET_ARE_UP ? _("The feet are drawn up, %.0f mm above the floor.")
                                             : _("The feet are %.0f mm above the floor."),
      mm);
}

char *
ft_verdict_headline_seat(const FtVerdict *self)
{
  double feet = get_feet_error(self);

  if (!self->seating.sits)
    return g_strdup(_("Never sits"));
  if (fabs(ft_verdict_get_seat_gap(self)) > self->tolerance || fabs(feet) <= self->tolerance)
    return describe_seat(self, TRUE);
  return g_strdup_printf(feet > 0 ? _("Feet float %.0f mm") : _("Feet sink %.0f mm"),
                         1000 * fabs(feet));
}

char *
ft_verdict_explain_seat(const FtVerdict *self)
{
  if (!self->seating.sits)
    return g_strdup(_("Its thighs are never raised, so it has no use for a seat."));

  g_autofree char *seat = describe_seat(self, FALSE);
  g_autofree char *feet = describe_feet(self);

  return g_strjoin(" ", seat, feet, NULL);
}

char *
ft_verdict_describe_seat_fault(const FtVerdict *self, FtFloorKind kind)
{
  double gap = ft_verdict_get_seat_gap(self);

  return (kind == FT_FLOATS ? gap : -gap) > self->tolerance ? describe_seat(self, FALSE)
                                                            : describe_feet(self);
}
