"""Hands shaped like mittens, palm down and thumb forward."""

from ..geometry import Vector, X, Y, Z
from . import paint
from .mesh import Mesh, Point, circle
from .rig import ARM_LENGTH, on_arm
from .weights import fade

# A section is a centre, measured from the wrist, then half its thickness and half its width.
Section = tuple[Vector, float, float]

PALM = [
    (Vector(-0.025, 0, 0), 0.022, 0.025),
    (Vector(0.008, 0, 0), 0.021, 0.027),
    (Vector(0.042, 0, 0.002), 0.023, 0.042),
    (Vector(0.085, -0.002, 0.002), 0.02, 0.046),
    (Vector(0.124, -0.011, 0.002), 0.016, 0.041),
    (Vector(0.148, -0.02, 0.003), 0.011, 0.027),
]
FINGERTIP = Vector(0.157, -0.024, 0.003)
THUMB = [
    (Vector(0.022, -0.004, 0.012), 0.016, 0.018),
    (Vector(0.05, -0.012, 0.046), 0.015, 0.016),
    (Vector(0.074, -0.019, 0.064), 0.012, 0.013),
]
THUMB_TIP = Vector(0.085, -0.022, 0.07)


def build() -> Mesh:
    mesh = Mesh()
    mesh.tube(digit(PALM, FINGERTIP, Z, 10), paint.SKIN)
    mesh.tube(digit(THUMB, THUMB_TIP, (Z - X).unit(), 8), paint.SKIN)
    mesh.add_right_half()
    return mesh


def digit(sections: list[Section], tip: Vector, across: Vector, count: int) -> list[list[Point]]:
    rings = [
        [point(centre + Y * (up * half) + across * (out * width)) for out, up in circle(count)]
        for centre, half, width in sections
    ]
    return [*rings, [point(tip)]]


def point(offset: Vector) -> Point:
    weights = fade(offset.x, {"LeftLowerArm": 1}, ("LeftHand", -0.02, 0.025))
    return Point(on_arm(ARM_LENGTH + offset.x, offset.y, offset.z), weights)
