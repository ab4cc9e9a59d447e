"""The neck and the head, with its hair and a bobble hat."""

import math

from ..geometry import Curve, Rotation, Vector, orient
from . import paint
from .mesh import Mesh, Point, circle
from .weights import fade, trunk

# Height, half width, front and back. The crown is hidden under the hat.
SKULL = [
    (1.441, 0.04, 0.076, -0.01),
    (1.457, 0.067, 0.096, -0.045),
    (1.482, 0.087, 0.107, -0.074),
    (1.515, 0.099, 0.112, -0.094),
    (1.555, 0.102, 0.111, -0.104),
    (1.595, 0.1, 0.108, -0.102),
    (1.645, 0.082, 0.085, -0.085),
]
CHIN = Vector(0, 1.435, 0.035)
AROUND = 20

# The height at which the hair ends, by degrees from the front. The fringe is swept to the right.
HAIRLINE = Curve(
    {-180: 1.474, -135: 1.484, -105: 1.545, -90: 1.566, -75: 1.535, -60: 1.576, -45: 1.592}
    | {-15: 1.598, 15: 1.611, 30: 1.628, 45: 1.6, 60: 1.578, 75: 1.535, 90: 1.566, 105: 1.545}
    | {135: 1.484, 180: 1.474}
)
# Height and radius, from inside the brim.
HAT = [
    (0.006, 0.09),
    (0, 0.117),
    (0.038, 0.117),
    (0.044, 0.107),
    (0.07, 0.097),
    (0.094, 0.076),
    (0.112, 0.044),
]
HAT_HEIGHT = 0.12


def build() -> Mesh:
    mesh = Mesh()
    mesh.tube([neck_ring(y) for y in (1.41, 1.45, 1.49)], paint.SKIN)

    rings = [[on_head(CHIN)] * AROUND]
    rings += [[on_head(on_skull(y, x, z)) for x, z in circle(AROUND)] for y, *_ in SKULL]
    quarter = AROUND // 4
    for start, finish in ((-quarter, paint.FACE), (quarter, paint.SKIN)):
        columns = range(start, start + 2 * quarter + 1)
        mesh.sheet([[ring[i] for i in columns] for ring in rings], finish, [0] * len(columns))

    nose = Vector(0.015, 0.014, 0.016)
    mesh.ball(Vector(0, 1.524, 0.111), Rotation(), nose, "Head", paint.SKIN)
    for sign in (1, -1):
        axes, radii = orient(yaw=-sign * 30), Vector(0.011, 0.025, 0.018)
        mesh.ball(Vector(sign * 0.104, 1.538, 0), axes, radii, "Head", paint.SKIN)

    mesh.tube(hair_rings(), paint.HAIR)
    hat = [[on_head(on_hat(x * r, y, z * r)) for x, z in circle(AROUND)] for y, r in HAT]
    mesh.tube([*hat, [on_head(on_hat(0, HAT_HEIGHT, 0))]], paint.HAT)
    bobble = on_hat(0, HAT_HEIGHT + 0.018, 0)
    mesh.ball(bobble, paint.HAT_AXES, Vector(0.03, 0.028, 0.03), "Head", paint.BOBBLE)
    return mesh


def on_head(position: Vector) -> Point:
    return Point(position, {"Head": 1})


def neck_ring(y: float) -> list[Point]:
    weights = fade(y, trunk(0, y), ("Head", 1.43, 1.49))
    return [Point(Vector(x * 0.046, y, z * 0.046 - 0.008), weights) for x, z in circle(10)]


def on_skull(y: float, x: float, z: float, swell: float = 0) -> Vector:
    width, front, back = (Curve({row[0]: row[i] for row in SKULL})(y) for i in (1, 2, 3))
    return Vector(x * (width + swell), y, back + (front - back) * (z + 1) / 2 + z * swell)


def on_hat(x: float, y: float, z: float) -> Vector:
    return paint.HAT_CENTRE + paint.HAT_AXES.apply(Vector(x * 0.97, y, z * 1.03))


def hair_rings() -> list[list[Point]]:
    """From under the skin at the hairline to inside the brim of the hat."""

    def point(x: float, z: float, share: float, swell: float) -> Point:
        end = HAIRLINE(math.degrees(math.atan2(x, z)))
        brim = on_hat(x * 0.11, 0.014, z * 0.11).y
        return on_head(on_skull(end + (brim - end) * share, x, z, swell))

    layers = ((0, -0.005), (0.02, 0.007), (0.45, 0.012), (1, 0.007))
    return [[point(x, z, *layer) for x, z in circle(24)] for layer in layers]
