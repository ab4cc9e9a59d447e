"""The bones as they are bound: in an A-pose, facing +Z, with the soles at y = 0."""

from dataclasses import dataclass

from ..geometry import Rotation, Vector, X, Y, Z, about

ARM_DROOP = 45
UPPER_ARM_LENGTH = 0.26
ARM_LENGTH = 0.485

# These are the left side's.
SHOULDER = Vector(0.172, 1.322, -0.008)
ARM = about(Z, -ARM_DROOP)
HIP = Vector(0.086, 0.88, 0)
KNEE = Vector(0.098, 0.505, 0.012)
ANKLE = Vector(0.11, 0.125, -0.012)
BALL = Vector(0.11, 0.045, 0.108)


@dataclass(frozen=True)
class Bone:
    parent: str | None
    head: Vector
    tail: Vector

    def axes(self) -> Rotation:
        """Y runs along the bone, and Z faces forward, or up in a foot."""
        y = (self.tail - self.head).unit()
        z = (Y if y.z > 0.5 else Z).across(y).unit()
        return Rotation(y.cross(z), y, z)


def on_arm(along: float, up: float = 0, forward: float = 0) -> Vector:
    return SHOULDER + ARM.apply(Vector(along, up, forward))


def mirror(position: Vector) -> Vector:
    return Vector(-position.x, position.y, position.z)


def chain(parent: str | None, heads: dict[str, Vector], tip: Vector) -> dict[str, Bone]:
    tails = [*heads.values(), tip][1:]
    return {
        name: Bone(above, heads[name], tail)
        for name, above, tail in zip(heads, [parent, *heads], tails, strict=False)
    }


def both_sides(parent: str, heads: dict[str, Vector], tip: Vector) -> dict[str, Bone]:
    left = {f"Left{name}": head for name, head in heads.items()}
    right = {f"Right{name}": mirror(head) for name, head in heads.items()}
    return chain(parent, left, tip) | chain(parent, right, mirror(tip))


SPINE = {
    "Hips": Vector(0, 0.93, 0),
    "Spine": Vector(0, 1.03, -0.008),
    "Chest": Vector(0, 1.17, -0.004),
    "Neck": Vector(0, 1.385, -0.014),
    "Head": Vector(0, 1.465, -0.004),
}
LEFT_ARM = {
    "Shoulder": SHOULDER - X * 0.14 + Y * 0.02,
    "UpperArm": SHOULDER,
    "LowerArm": on_arm(UPPER_ARM_LENGTH),
    "Hand": on_arm(ARM_LENGTH),
}
LEFT_LEG = {"UpperLeg": HIP, "LowerLeg": KNEE, "Foot": ANKLE, "Toes": BALL}

# Parents come before their children.
BONES = (
    chain(None, SPINE, Vector(0, 1.68, -0.004))
    | both_sides("Chest", LEFT_ARM, on_arm(ARM_LENGTH + 0.15))
    | both_sides("Hips", LEFT_LEG, BALL + Z * 0.08)
)
