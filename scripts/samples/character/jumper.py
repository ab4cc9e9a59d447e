"""The jumper: one surface, with the sleeves sewn into holes in the body."""

from ..geometry import Vector
from . import paint
from .mesh import Mesh, Point, circle
from .rig import UPPER_ARM_LENGTH, on_arm
from .weights import ease, fade, mix, trunk

# Height, half width, front and back, from inside the hem to inside the collar.
BODY = [
    (0.925, 0.13, 0.07, -0.08),
    (0.905, 0.17, 0.11, -0.12),
    (0.946, 0.167, 0.11, -0.116),
    (0.968, 0.172, 0.119, -0.12),
    (1.05, 0.161, 0.118, -0.108),
    (1.14, 0.158, 0.12, -0.11),
    (1.215, 0.16, 0.122, -0.116),
    (1.26, 0.168, 0.117, -0.117),
    (1.305, 0.174, 0.105, -0.112),
    (1.345, 0.172, 0.087, -0.101),
    (1.381, 0.148, 0.066, -0.085),
    (1.403, 0.069, 0.051, -0.072),
    (1.41, 0.073, 0.059, -0.078),
    (1.436, 0.069, 0.056, -0.075),
    (1.44, 0.04, 0.03, -0.05),
]
COLUMNS = 11
# The rows and columns that bound the armhole.
ARMPIT, ARM_TOP = 6, 10
ARM_FRONT, ARM_BACK = 4, 6

# Distance from the shoulder and radius, ending inside the cuff.
SLEEVE = [
    (0.075, 0.057),
    (0.135, 0.057),
    (0.2, 0.053),
    (0.235, 0.052),
    (0.26, 0.052),
    (0.285, 0.051),
    (0.325, 0.05),
    (0.422, 0.044),
    (0.442, 0.035),
    (0.48, 0.033),
    (0.476, 0.015),
]


def build() -> Mesh:
    mesh = Mesh()
    rows = [body_row(*row) for row in BODY]
    arounds = [column / (COLUMNS - 1) for column in range(COLUMNS)]
    mesh.sheet(rows[: ARMPIT + 1], paint.BODY, arounds)
    for part in (slice(ARM_FRONT + 1), slice(ARM_BACK, None)):
        mesh.sheet([row[part] for row in rows[ARMPIT : ARM_TOP + 1]], paint.BODY, arounds[part])
    mesh.sheet(rows[ARM_TOP:], paint.BODY, arounds)

    beside = rows[ARMPIT : ARM_TOP + 1]
    armhole = [
        rows[ARM_TOP][ARM_FRONT + 1],
        *(row[ARM_FRONT] for row in reversed(beside)),
        rows[ARMPIT][ARM_FRONT + 1],
        *(row[ARM_BACK] for row in beside),
    ]
    for point in armhole:
        share = 0.15 + 0.25 * ease(point.position.y, 1.22, 1.3)
        point.weights = mix(point.weights, {"LeftUpperArm": 1}, share)
    cap = sleeve_ring(*SLEEVE[0])
    # The top of the shoulder is longer than the armpit, and needs a ring more to be round.
    shoulder = [
        Point(inner.position.blend(outer.position, 0.5), mix(inner.weights, outer.weights, 0.5))
        for inner, outer in zip(armhole, cap, strict=True)
    ]
    for point in shoulder:
        point.position += on_arm(0, 0.003 * ease(point.position.y, 1.27, 1.35)) - on_arm(0)
    rest = [sleeve_ring(*ring) for ring in SLEEVE[1:]]
    mesh.tube([armhole, shoulder, cap, *rest], paint.SLEEVE)

    near = [row[column] for row in beside for column in (ARM_FRONT - 1, ARM_BACK + 1)]
    mesh.relax(armhole + shoulder, shape=0.45, weights=0.5)
    mesh.relax(near + armhole + shoulder + cap + rest[0], shape=0, weights=0.8)
    mesh.add_right_half()
    return mesh


def body_row(y: float, width: float, front: float, back: float) -> list[Point]:
    def point(x: float, z: float) -> Point:
        collar = 0.8 * ease(x, 0.04, 0.17) * ease(y, 1.18, 1.33)
        return Point(Vector(x, y, z), mix(trunk(x, y), {"LeftShoulder": 1}, collar))

    outline = circle(2 * (COLUMNS - 1), 0.8 + 0.2 * ease(y, 1.37, 1.4))[:COLUMNS]
    return [point(x * width, back + (front - back) * (z + 1) / 2) for x, z in outline]


def sleeve_ring(along: float, radius: float) -> list[Point]:
    elbow = ("LeftLowerArm", UPPER_ARM_LENGTH - 0.06, UPPER_ARM_LENGTH + 0.06)
    weights = fade(along, {"LeftUpperArm": 1}, elbow)
    return [Point(on_arm(along, up * radius, out * radius), weights) for out, up in circle(12)]
