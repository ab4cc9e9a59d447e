"""Sitting down on the ground. Keys are at times in seconds; angles are pitch, yaw and roll."""

from .geometry import Curve, Track, Vector, X, Y, Z, about, orient, wave
from .skeleton import FRAMES_PER_SECOND, HAND_LENGTH, LEFT, RIGHT, SEAT_RADIUS, Pose

DURATION = 6.6
BREATH_PERIOD = 2.8

# The body is placed by the point that it lands on and then rocks about.
LEFT_BUTTOCK = Track(
    {
        0.0: (0.14, 0.9255, 0.03),
        0.3: (0.133, 0.925, 0.03),
        0.75: (0.07, 0.907, 0.035),
        1.1: (0.08, 0.88, -0.01),
        1.65: (0.12, 0.55, -0.19),
        2.15: (0.14, 0.195, -0.205),
        2.55: (0.16, 0.075, -0.265),
        3.0: (0.17, 0, -0.35),
    }
)
PELVIS = Track(
    {
        0.0: (1, 2, -1.5),
        0.3: (1, 2, -1),
        0.75: (2, 4, 3),
        1.1: (6, 8, 2.5),
        1.65: (28, 8, 1),
        2.15: (18, 8, 5),
        2.55: (2, 7, 9),
        3.0: (-20, 5, 4),
        3.4: (-29, 4, 0.6),
        4.3: (-34, 4, 0.6),
    }
)
CHEST = Track(
    {
        0.0: (1, -1, 1),
        0.3: (1, 0, 1),
        0.8: (3, 5, -2),
        1.2: (13, 9, -1),
        1.7: (46, 10, 3),
        2.2: (54, 16, 23),
        2.55: (46, 18, 28),
        3.05: (25, 15, 23),
        3.45: (13, 15, 16),
        3.9: (6, 21, 21),
        4.4: (3, 21, 22),
        5.1: (4, 21, 21.5),
    }
)
HEAD = Track(
    {
        0.0: (1, -3, 0),
        0.25: (1, -2, 0),
        0.8: (18, 20, 1),
        1.5: (32, 26, 2),
        2.15: (42, 36, 8),
        2.6: (34, 28, 10),
        3.15: (22, 16, 6),
        3.5: (18, 22, 5),
        4.1: (12, 8, 5),
        4.7: (3, 4, 4),
        5.1: (2, 5, 4),
        5.8: (-3, -16, 6),
        6.6: (-2, -18, 7),
    }
)

RIGHT_FOOT_SPOT = Vector(-0.12, 0, 0.02)
RIGHT_KNEE_OUT = Curve({1.0: 0, 2.2: 9, 3.0: 2, 4.4: -4, 5.4: -3, 6.6: -5})
LEFT_FOOT_SPOT = Track(
    {
        0.7: (0.11, 0, 0.0),
        1.12: (0.15, 0, -0.11),
        3.35: (0.15, 0, -0.11),
        3.85: (0.21, 0, 0.3),
        4.4: (0.26, 0, 0.605),
    }
)
LEFT_FOOT_LIFT = Curve({0.62: 0, 0.88: 0.03, 1.2: 0, 3.25: 0, 3.55: 0.04, 4.25: 0.025, 4.5: 0})
LEFT_FOOT_PITCH = Curve(
    {0.45: 0, 0.85: 13, 1.25: 8, 2.15: 28, 2.95: 0, 3.3: 0, 4.0: -32, 4.6: -52, 5.3: -46}
)
LEFT_TOE_OUT = Curve({0.7: 9, 1.12: 16, 3.35: 16, 4.4: 20})
LEFT_KNEE_OUT = Curve({1.0: 0, 2.2: 4, 3.0: 8, 4.2: 12, 5.0: 20})

# A free wrist is keyed from its shoulder, and blended into its support by a grip from 0 to 1.
LEFT_WRIST = Track(
    {
        0.0: (0.105, -0.43, 0.045),
        0.8: (0.12, -0.427, 0.04),
        1.3: (0.12, -0.41, 0.1),
        1.8: (0.17, -0.38, 0.0),
        2.3: (0.09, -0.365, -0.14),
    }
)
LEFT_GRIP = Curve({2.15: 0, 2.54: 1})
LEFT_FINGERTIPS = Track({3.14: (0.47, 0.02, -0.3), 3.72: (0.46, 0.02, -0.71)})
LEFT_HAND_LIFT = Curve({2.3: 0.02, 2.56: 0, 3.05: 0, 3.45: 0.03, 3.8: 0})
LEFT_HAND_SLOPE = Curve({2.4: 62, 3.0: 34, 3.45: 34, 3.8: 22, 4.15: 8})
LEFT_HAND_HEADING = Curve({3.1: -5, 3.75: 35})
LEFT_SHRUG = Curve({1.5: -5, 2.4: -16, 2.9: -5, 3.3: -8, 3.8: -5, 4.5: 1})

RIGHT_WRIST = Track(
    {
        0.0: (-0.1, -0.43, 0.05),
        0.85: (-0.115, -0.425, 0.055),
        1.3: (-0.12, -0.38, 0.16),
        1.8: (-0.13, -0.18, 0.35),
        2.3: (-0.13, -0.07, 0.39),
        2.95: (-0.12, 0.06, 0.4),
        3.5: (-0.09, 0.08, 0.4),
    }
)
RIGHT_GRIP = Curve({3.0: 0, 4.1: 1})
RIGHT_WRIST_ON_KNEE = Vector(0.015, 0.095, 0.03)
RIGHT_ELBOW_DIRECTION = Track(
    {1.0: (-0.3, 0, -1), 1.9: (-1, -0.6, -0.4), 3.0: (-1, -0.1, 0), 4.2: (-1, -0.2, 0)}
)
RIGHT_HAND_DROOP = Curve({1.0: 9, 1.6: 18, 2.4: 6, 3.0: 2, 3.8: 12, 4.5: 44, 5.2: 48})
RIGHT_COLLAR_FORWARD = Curve({1.0: 1, 2.4: 12, 4.2: 18})


def poses() -> list[Pose]:
    frames = range(round(DURATION * FRAMES_PER_SECOND) + 1)
    return [pose_at(frame / FRAMES_PER_SECOND) for frame in frames]


def pose_at(time: float) -> Pose:
    breath = wave(time / BREATH_PERIOD, 0.1)
    pose = Pose()
    chest = CHEST.rotation(time) @ orient(pitch=-1.1 * breath)
    pose.set_torso(PELVIS.rotation(time), chest, HEAD.rotation(time))
    pose.hip_position += LEFT_BUTTOCK.vector(time) + Y * SEAT_RADIUS - pose.position("lThigh")

    pose.place_foot(RIGHT, RIGHT_FOOT_SPOT, 0, toe_out=9, knee_out=RIGHT_KNEE_OUT(time))
    pose.place_foot(
        LEFT,
        LEFT_FOOT_SPOT.vector(time) + Y * LEFT_FOOT_LIFT(time),
        LEFT_FOOT_PITCH(time),
        LEFT_TOE_OUT(time),
        LEFT_KNEE_OUT(time),
    )
    pose.set_collar(LEFT, forward=-2, shrug=LEFT_SHRUG(time) + breath)
    pose.set_collar(RIGHT, forward=RIGHT_COLLAR_FORWARD(time), shrug=-5 + breath)
    lean_on_left_hand(pose, time)
    rest_right_arm_on_knee(pose, time)
    return pose


def lean_on_left_hand(pose: Pose, time: float) -> None:
    """The fingertips land first, and the palm rolls down about them."""
    grip = LEFT_GRIP(time)
    planted = about(Y, LEFT_HAND_HEADING(time)) @ about(Z, -LEFT_HAND_SLOPE(time))
    fingertips = LEFT_FINGERTIPS.vector(time) + Y * LEFT_HAND_LIFT(time)
    planted_wrist = fingertips - planted.x * HAND_LENGTH
    free_wrist = pose.position("lShldr") + LEFT_WRIST.vector(time)
    pose.place_wrist(LEFT, free_wrist.blend(planted_wrist, grip), Vector(0.1, 0, -1))
    relaxed = pose.world_rotation("lForeArm") @ about(X, 6) @ about(Z, -9)
    pose.set_world_rotation("lHand", relaxed.blend(planted, grip))


def rest_right_arm_on_knee(pose: Pose, time: float) -> None:
    free_wrist = pose.position("rShldr") + RIGHT_WRIST.vector(time)
    resting_wrist = pose.position("rShin") + RIGHT_WRIST_ON_KNEE
    wrist = free_wrist.blend(resting_wrist, RIGHT_GRIP(time))
    pose.place_wrist(RIGHT, wrist, RIGHT_ELBOW_DIRECTION.vector(time))
    pose.rotations["rHand"] = about(X, 6) @ about(Z, RIGHT_HAND_DROOP(time))
