"""The 19 classic Second Life joints, in metres, and the means to pose them."""

import math
from dataclasses import dataclass, field

from .geometry import Rotation, Vector, X, Y, Z, about, aim, orient

FRAMES_PER_SECOND = 30
STANDING_HIP_HEIGHT = 1.061
ANKLE_HEIGHT = 0.061
HAND_LENGTH = 0.141
TOE_TIP = Vector(0, -ANKLE_HEIGHT, 0.19)

# Footing's contact spheres. The centres are relative to the ankle.
HEEL_CENTRE = Vector(0, -0.021, -0.02)
TOE_CENTRE = Vector(0, -0.036, 0.165)
SEAT_RADIUS = 0.09


@dataclass(frozen=True)
class Side:
    prefix: str
    sign: int


LEFT, RIGHT = Side("l", 1), Side("r", -1)


@dataclass(frozen=True)
class Joint:
    parent: str | None
    offset: Vector
    # The middle axis is one the joint turns little about, which keeps it clear of gimbal lock.
    rotation_order: str = "XZY"
    end_site: Vector | None = None


def arm_joints(side: Side) -> dict[str, Joint]:
    prefix, outward = side.prefix, X * side.sign
    return {
        f"{prefix}Collar": Joint("chest", outward * 0.085 + Vector(0, 0.165, -0.021), "YXZ"),
        f"{prefix}Shldr": Joint(f"{prefix}Collar", outward * 0.079, "ZXY"),
        f"{prefix}ForeArm": Joint(f"{prefix}Shldr", outward * 0.248, "YZX"),
        f"{prefix}Hand": Joint(f"{prefix}ForeArm", outward * 0.205, "XYZ", outward * HAND_LENGTH),
    }


# Joint offsets are the figures in avatar_skeleton.xml of Linden Lab's Second Life viewer.
# The End Sites are ours: the crown, the fingertips and the toe tips.
JOINTS = {
    "hip": Joint(None, Vector()),
    "abdomen": Joint("hip", Vector(0, 0.084, 0)),
    "chest": Joint("abdomen", Vector(0, 0.205, -0.015)),
    "neck": Joint("chest", Vector(0, 0.251, -0.010)),
    "head": Joint("neck", Vector(0, 0.076, 0), end_site=Vector(0, 0.19, 0)),
    **arm_joints(LEFT),
    **arm_joints(RIGHT),
    "lThigh": Joint("hip", Vector(0.127, -0.041, 0.034)),
    "lShin": Joint("lThigh", Vector(-0.046, -0.491, -0.001)),
    "lFoot": Joint("lShin", Vector(0.001, -0.468, -0.029), end_site=TOE_TIP),
    "rThigh": Joint("hip", Vector(-0.129, -0.041, 0.034)),
    "rShin": Joint("rThigh", Vector(0.049, -0.491, -0.001)),
    "rFoot": Joint("rShin", Vector(0, -0.468, -0.029), end_site=TOE_TIP),
}


@dataclass
class Pose:
    hip_position: Vector = Y * STANDING_HIP_HEIGHT
    rotations: dict[str, Rotation] = field(
        default_factory=lambda: dict.fromkeys(JOINTS, Rotation())
    )

    def world_rotation(self, name: str | None) -> Rotation:
        if name is None:
            return Rotation()
        return self.world_rotation(JOINTS[name].parent) @ self.rotations[name]

    def set_world_rotation(self, name: str, rotation: Rotation) -> None:
        self.rotations[name] = self.world_rotation(JOINTS[name].parent).inverse() @ rotation

    def position(self, name: str) -> Vector:
        parent = JOINTS[name].parent
        if parent is None:
            return self.hip_position
        return self.position(parent) + self.world_rotation(parent).apply(JOINTS[name].offset)

    def set_torso(self, pelvis: Rotation, chest: Rotation, head: Rotation) -> None:
        """Takes world rotations, and spreads the bends between them along the spine."""
        self.set_world_rotation("hip", pelvis)
        self.set_world_rotation("abdomen", pelvis.blend(chest, 0.55))
        self.set_world_rotation("chest", chest)
        self.set_world_rotation("neck", chest.blend(head, 0.5) @ orient(pitch=6))
        self.set_world_rotation("head", head)

    def set_collar(self, side: Side, forward: float, shrug: float) -> None:
        self.rotations[f"{side.prefix}Collar"] = about(Y, -side.sign * forward) @ about(
            Z, side.sign * shrug
        )

    def place_foot(
        self, side: Side, spot: Vector, pitch: float, toe_out: float, knee_out: float
    ) -> None:
        """Rolls a foot from lying flat on `spot` onto its toe (pitch above 0) or its heel."""
        flat = orient(yaw=side.sign * toe_out)
        rolled = orient(pitch, side.sign * toe_out)
        pivot = TOE_CENTRE if pitch > 0 else HEEL_CENTRE
        ankle = spot + Y * ANKLE_HEIGHT + flat.apply(pivot) - rolled.apply(pivot)
        leg_direction = (ankle - self.position(f"{side.prefix}Thigh")).unit()
        knee_axis = about(leg_direction, -side.sign * knee_out).apply(flat.x)
        self._reach(f"{side.prefix}Foot", ankle, X, knee_axis)
        self.set_world_rotation(f"{side.prefix}Foot", rolled)

    def place_wrist(self, side: Side, wrist: Vector, elbow_direction: Vector) -> None:
        elbow_axis = elbow_direction.cross(wrist - self.position(f"{side.prefix}Shldr"))
        self._reach(f"{side.prefix}Hand", wrist, Y * -side.sign, elbow_axis)

    def _reach(self, end: str, target: Vector, hinge: Vector, world_hinge: Vector) -> None:
        """Two-bone inverse kinematics, with the middle joint bending about `hinge` alone."""
        middle = str(JOINTS[end].parent)
        base = str(JOINTS[middle].parent)
        upper, lower = JOINTS[middle].offset, JOINTS[end].offset
        span = target - self.position(base)

        # The law of cosines, in the plane of the hinge: the leg bones do not quite lie in it.
        flat_upper, flat_lower = upper.across(hinge), lower.across(hinge)
        flat_span_squared = span.dot(span) - (upper + lower).dot(hinge) ** 2
        cosine = (flat_span_squared - flat_upper.dot(flat_upper) - flat_lower.dot(flat_lower)) / (
            2 * flat_upper.length() * flat_lower.length()
        )
        if abs(cosine) > 1:
            raise ValueError(f"{end} cannot reach {target}")
        rest_bend = math.atan2(flat_upper.cross(flat_lower).dot(hinge), flat_upper.dot(flat_lower))
        bend = about(hinge, math.degrees(math.acos(cosine) - rest_bend))

        self.rotations[middle] = bend
        limb = aim(upper + bend.apply(lower), hinge)
        self.set_world_rotation(base, aim(span, world_hinge) @ limb.inverse())
