"""Thick-soled boots, each with a sock rolled over its top."""

from ..geometry import Vector
from . import paint
from .mesh import Mesh, Point, circle
from .rig import ANKLE, BALL
from .weights import ease, fade

HEEL = Vector(ANKLE.x, 0, -0.088)
TOE_TIP = Vector(ANKLE.x, 0, 0.192)

# Height, half width, front and back, from the sole to inside the sock.
SLICES = [
    (0, 0.06, TOE_TIP.z, HEEL.z),
    (0.03, 0.063, 0.198, -0.091),
    (0.042, 0.057, 0.191, -0.085),
    (0.072, 0.056, 0.183, -0.086),
    (0.094, 0.052, 0.152, -0.082),
    (0.112, 0.051, 0.088, -0.076),
    (0.145, 0.05, 0.055, -0.07),
    (0.2, 0.054, 0.049, -0.072),
    (0.208, 0.06, 0.054, -0.076),
    (0.242, 0.059, 0.053, -0.074),
    (0.25, 0.036, 0.03, -0.05),
]
AROUND = 18


def build() -> Mesh:
    mesh = Mesh()
    rings = [ring(*each) for each in SLICES]
    mesh.tube(rings, paint.BOOT)
    # Strips across the sole let it fold at the ball.
    half = range(AROUND // 2 + 1)
    sole = [[rings[0][-i] for i in half], [rings[0][i] for i in half]]
    mesh.sheet(sole, paint.BOOT, [i / half[-1] for i in half])
    mesh.add_right_half()
    return mesh


def ring(y: float, width: float, front: float, back: float) -> list[Point]:
    shaft = ease(y, 0.08, 0.15)

    def point(x: float, z: float) -> Point:
        heel_taper = 1 + 0.11 * (z - 0.4) * (1 - shaft)
        at = Vector(ANKLE.x + x * width * heel_taper, y, back + (front - back) * (z + 1) / 2)
        # The upper creases over a longer stretch than the sole does.
        crease = 0.02 + 0.3 * y
        foot = fade(at.z, {"LeftFoot": 1}, ("LeftToes", BALL.z - crease, BALL.z + crease))
        return Point(at, fade(y, foot, ("LeftLowerLeg", 0.09, 0.19)))

    squarer = zip(circle(AROUND, 0.65 + 0.35 * shaft), circle(AROUND), strict=True)
    return [point(x, z) for (x, _), (_, z) in squarer]
