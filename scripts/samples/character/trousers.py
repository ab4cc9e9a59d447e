"""The trousers: a seat that forks into two legs, which are tucked into the socks."""

from ..geometry import Curve, Vector
from . import paint
from .mesh import Mesh, Point, circle
from .rig import ANKLE, HIP, KNEE
from .weights import fade, mix, trunk

# Height, half width, front and back. The top is hidden under the jumper.
SEAT = [(0.835, 0.168, 0.092, -0.112), (0.885, 0.163, 0.098, -0.112), (0.94, 0.15, 0.095, -0.1)]
# Height and depth of the seam between the legs, from the back to the front.
CROTCH = [(0.795, -0.06), (0.782, -0.005), (0.795, 0.05)]
# Height, half width and half depth.
LEG = [
    (0.235, 0.036, 0.038),
    (0.262, 0.06, 0.063),
    (0.3, 0.065, 0.069),
    (0.365, 0.066, 0.072),
    (0.42, 0.064, 0.069),
    (0.468, 0.064, 0.067),
    (0.505, 0.065, 0.069),
    (0.542, 0.067, 0.071),
    (0.59, 0.07, 0.076),
    (0.69, 0.076, 0.086),
    (0.76, 0.079, 0.093),
]
LEG_X = Curve({ANKLE.y: ANKLE.x, KNEE.y: KNEE.x, HIP.y: HIP.x})
LEG_Z = Curve({ANKLE.y: ANKLE.z, 0.3: -0.008, KNEE.y: KNEE.z, HIP.y: -0.008})


def build() -> Mesh:
    mesh = Mesh()
    seat = [seat_row(*row) for row in SEAT]
    mesh.sheet(seat, paint.DENIM, [0] * len(seat[0]))
    crotch = [Point(Vector(0, y, z), trunk(0, y + 0.05)) for y, z in CROTCH]
    # A leg's foremost point lies under the second of the seat, whose first is on the centre line.
    fork = [*seat[0][1:], *crotch, seat[0][0]]
    mesh.tube([*(leg_ring(*ring) for ring in LEG), fork], paint.DENIM)
    mesh.add_right_half()
    return mesh


def seat_row(y: float, width: float, front: float, back: float) -> list[Point]:
    return [
        Point(Vector(x * width, y, back + (front - back) * (z + 1) / 2), trunk(x * width, y))
        for x, z in circle(16, 0.8)[:9]
    ]


def leg_ring(y: float, width: float, depth: float) -> list[Point]:
    thigh = mix(trunk(HIP.x, y), {"LeftUpperLeg": 1}, 0.3)
    weights = fade(y, thigh, ("LeftLowerLeg", KNEE.y + 0.08, KNEE.y - 0.08))
    # Turned by half a step, a ring's points lie under those of the seat.
    return [
        Point(Vector(LEG_X(y) + x * width, y, LEG_Z(y) + z * depth), weights)
        for x, z in circle(24)[-1:] + circle(24)[1:-1:2]
    ]
