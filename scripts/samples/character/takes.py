"""The two takes. Times are in seconds, and phases count strides as in the plain walk."""

from .. import walk
from ..geometry import Curve, Vector, X, Y, Z, about, orient, wave
from ..skeleton import FRAMES_PER_SECOND, LEFT, RIGHT, Pose, Side
from .posing import Stance

STRIDES = 2
FRAMES_PER_STRIDE = 32
STRIDE_LENGTH = 1.17
# As in the plain walk, the knee is very sensitive to these.
HIP_HEIGHT = 0.9135
HIP_BOB = 0.009
HIP_BOB_PEAK = 0.26
HEEL_STRIKE_LEAD = 0.282
FOOT_ADVANCE = Curve({0.575: 0, 0.7: 0.11, 0.8: 0.44, 0.9: 0.83, 1: 1})
FOOT_LIFT = Curve({0.575: 0, 0.7: 0.016, 0.8: 0.018, 0.92: 0.015, 1: 0})
# The toes straighten once the boot has left the ground.
TOE_GIVE = Curve({0.6: 1, 0.76: 0})

WAVE_DURATION = 2
ARM_RAISE = Curve({0.03: 0, 0.55: 1, 1.42: 1, 2: 0})
ELBOW_RAISE = Curve({0: 0, 0.45: 1, 1.5: 1, 1.97: 0})
WAVE_SIZE = Curve({0.3: 0, 0.6: 1, 1.35: 1, 1.65: 0})
WAVE_PERIOD = 0.46
LEAN = Curve({0: 0, 0.7: 1, 1.3: 1, 2: 0})


def walking() -> list[Stance]:
    frames = range(STRIDES * FRAMES_PER_STRIDE + 1)
    return [walking_at(walk.START_PHASE + frame / FRAMES_PER_STRIDE) for frame in frames]


def walking_at(phase: float) -> Stance:
    pose = walk.pose_at(phase)
    height = HIP_HEIGHT + HIP_BOB * wave(2 * phase, 2 * HIP_BOB_PEAK)
    travel = pose.hip_position.z * STRIDE_LENGTH / walk.STRIDE_LENGTH
    stance = Stance(Vector(pose.hip_position.x, height, travel))
    stance.copy_upper_body(pose)
    for side, delay in ((LEFT, 0.0), (RIGHT, 0.5)):
        stride, own = divmod(phase - delay, 1)
        strides = delay - walk.START_PHASE + stride + FOOT_ADVANCE(own)
        spot = Vector(side.sign * 0.082, FOOT_LIFT(own), HEEL_STRIKE_LEAD + strides * STRIDE_LENGTH)
        stance.place_foot(side, spot, walk.FOOT_PITCH(own), toe_out=6, give=TOE_GIVE(own))
    return stance


def waving() -> list[Stance]:
    frames = range(WAVE_DURATION * FRAMES_PER_SECOND + 1)
    return [waving_at(frame / FRAMES_PER_SECOND) for frame in frames]


def waving_at(time: float) -> Stance:
    lean, raised = LEAN(time), ARM_RAISE(time)
    swing, lagging_swing = (WAVE_SIZE(time) * wave(time / WAVE_PERIOD, lag) for lag in (0.3, 0.45))
    pose = Pose()
    pose.set_torso(
        pelvis=orient(),
        chest=orient(1 - 2 * lean, -4 * lean, 3 * lean + 0.3 * swing),
        head=orient(-3 * lean, -2 * lean, -5 * lean),
    )
    pose.set_collar(LEFT, forward=0, shrug=-5)
    pose_arm(pose, LEFT, droop=71, forward=-3, twist=-6, elbow=16, wrist=0)
    pose.set_collar(RIGHT, forward=3 * raised, shrug=-5 + 11 * raised)
    pose_arm(
        pose,
        RIGHT,
        droop=71 - 36 * raised,
        forward=-3 + 25 * raised,
        twist=-6 + 70 * raised + 3 * swing,
        elbow=16 + 80 * ELBOW_RAISE(time) + 16 * swing,
        wrist=16 * lagging_swing,
    )
    pose.rotations["rForeArm"] @= about(X, 10 * raised)
    pose.rotations["rHand"] @= about(X, 15 * raised) @ about(Z, -20 * raised)

    stance = Stance(Y * 0.9265)
    stance.copy_upper_body(pose)
    for side in (LEFT, RIGHT):
        stance.place_foot(side, Vector(side.sign * 0.115, 0, -0.025), pitch=0, toe_out=8)
    return stance


def pose_arm(
    pose: Pose, side: Side, droop: float, forward: float, twist: float, elbow: float, wrist: float
) -> None:
    """Positive angles turn the palm forward, and bend the wrist towards the thumb."""
    pose.rotations[f"{side.prefix}Shldr"] = (
        about(Y, -side.sign * forward) @ about(Z, -side.sign * droop) @ about(X, -twist)
    )
    pose.rotations[f"{side.prefix}ForeArm"] = about(Y, -side.sign * elbow)
    pose.rotations[f"{side.prefix}Hand"] = about(Y, -side.sign * wrist) @ about(Z, -side.sign * 6)
