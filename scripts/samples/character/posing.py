"""Poses of the character: the upper body copies a Second Life pose, and the legs are solved."""

import math
from dataclasses import dataclass, field

from ..geometry import Rotation, Vector, X, Y, Z, about, aim, orient
from ..skeleton import LEFT, RIGHT, Pose, Side
from .boots import HEEL, TOE_TIP
from .mesh import Point
from .rig import ANKLE, ARM_DROOP, BALL, BONES

SIDES = {LEFT: "Left", RIGHT: "Right"}
SPINE_SOURCES = {
    "Hips": "hip",
    "Spine": "abdomen",
    "Chest": "chest",
    "Neck": "neck",
    "Head": "head",
}
ARM_SOURCES = {"UpperArm": "Shldr", "LowerArm": "ForeArm", "Hand": "Hand"}
# A stiff boot bends no further than this, and then rolls over its tip.
TOE_BEND_LIMIT = 32


@dataclass
class Stance:
    hips: Vector
    # How far each bone has turned from the bind pose, in world space.
    turns: dict[str, Rotation] = field(default_factory=dict)

    def position(self, name: str) -> Vector:
        parent = BONES[name].parent
        if parent is None:
            return self.hips
        offset = BONES[name].head - BONES[parent].head
        return self.position(parent) + self.turns[parent].apply(offset)

    def local_rotation(self, name: str) -> Rotation:
        parent = BONES[name].parent
        world = self.turns[name] @ BONES[name].axes()
        if parent is None:
            return world
        return (self.turns[parent] @ BONES[parent].axes()).inverse() @ world

    def lowest(self, points: list[Point]) -> float:
        """The height of the lowest of the points, once they are skinned."""
        ups = {name: turn.inverse().y for name, turn in self.turns.items()}
        bases = {name: self.position(name).y - up.dot(BONES[name].head) for name, up in ups.items()}
        return min(
            sum(w * (bases[name] + ups[name].dot(p.position)) for name, w in p.weights.items())
            for p in points
        )

    def copy_upper_body(self, pose: Pose) -> None:
        for name, source in SPINE_SOURCES.items():
            self.turns[name] = pose.world_rotation(source)
        for side, word in SIDES.items():
            self.turns[f"{word}Shoulder"] = pose.world_rotation(f"{side.prefix}Collar")
            to_t_pose = about(Z, side.sign * ARM_DROOP)
            for name, source in ARM_SOURCES.items():
                self.turns[word + name] = pose.world_rotation(side.prefix + source) @ to_t_pose

    def place_foot(
        self, side: Side, spot: Vector, pitch: float, toe_out: float, give: float = 1
    ) -> None:
        """Rolls a foot that lay flat with its ankle over `spot`. Toes bear weight by `give`."""
        bend = give * TOE_BEND_LIMIT * math.tanh(max(pitch / TOE_BEND_LIMIT, 0) ** 3) ** (1 / 3)
        flat, toes, foot = (orient(p, side.sign * toe_out) for p in (0, pitch - bend, pitch))
        pivot = TOE_TIP if pitch > 0 else HEEL
        ankle = (
            spot
            + flat.apply(pivot - ANKLE + Y * ANKLE.y)
            + toes.apply(BALL - pivot)
            + foot.apply(ANKLE - BALL)
        )
        word = SIDES[side]
        self._reach(word, ankle, orient(yaw=side.sign * toe_out / 2).x)
        self.turns[f"{word}Foot"], self.turns[f"{word}Toes"] = foot, toes

    def _reach(self, word: str, ankle: Vector, hinge: Vector) -> None:
        thigh, shin = (BONES[word + name] for name in ("UpperLeg", "LowerLeg"))
        upper, lower = thigh.tail - thigh.head, shin.tail - shin.head
        span = ankle - self.position(f"{word}UpperLeg")
        along = (span.dot(span) + upper.dot(upper) - lower.dot(lower)) / (2 * span.length())
        if along > upper.length():
            raise ValueError(f"{word}Foot cannot reach {ankle}")
        forward = math.sqrt(upper.dot(upper) - along**2)
        knee = span.unit() * along + span.cross(hinge).unit() * forward
        self.turns[f"{word}UpperLeg"] = aim(knee, hinge) @ aim(upper, X).inverse()
        self.turns[f"{word}LowerLeg"] = aim(span - knee, hinge) @ aim(lower, X).inverse()
