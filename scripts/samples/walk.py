"""An easy walk. Phase counts strides, and each limb's phase is 0 when its side's heel strikes."""

from .geometry import Curve, Vector, X, Y, Z, about, orient, wave
from .skeleton import LEFT, RIGHT, Pose, Side

STRIDES = 3
FRAMES_PER_STRIDE = 38
STRIDE_LENGTH = 1.36
# With the feet passing each other, the first pose stands over the origin.
START_PHASE = 10 / FRAMES_PER_STRIDE

# The knee is very sensitive to these near full stretch: a millimetre can be two degrees.
HIP_HEIGHT = 1.034
HIP_BOB = 0.013
HIP_BOB_PEAK = 0.233
HEEL_STRIKE_LEAD = 0.308

# Keys outside 0 to 1 give the loop a matching slope at both ends.
FOOT_PITCH = Curve(
    {
        -0.02: -19.6,
        0.12: 0,
        0.28: 0,
        0.4: 1.4,
        0.5: 15.2,
        0.58: 42.9,
        0.68: 64.1,
        0.8: 20.1,
        0.9: -5,
        0.98: -19.6,
        1.12: 0,
    }
)
FOOT_ADVANCE = Curve({0.575: 0, 0.7: 0.148, 0.8: 0.553, 0.9: 0.906, 1: 1})
FOOT_LIFT = Curve({0.56: 0, 0.7: 0.063, 0.8: 0.031, 0.92: 0.02, 1: 0})


def poses() -> list[Pose]:
    frames = range(STRIDES * FRAMES_PER_STRIDE + 1)
    return [pose_at(START_PHASE + frame / FRAMES_PER_STRIDE) for frame in frames]


def pose_at(phase: float) -> Pose:
    steps = 2 * phase
    surge = 0.01 * wave(steps, 0.3)
    pose = Pose(
        Vector(
            0.02 * wave(phase, 0.3),
            HIP_HEIGHT + HIP_BOB * wave(steps, 2 * HIP_BOB_PEAK),
            travel(phase) + surge,
        )
    )
    pose.set_torso(
        pelvis=orient(3 + 0.8 * wave(steps, 0.8), -6 * wave(phase), -3 * wave(phase, 0.17)),
        chest=orient(4.5 + wave(steps, 0.25), 5 * wave(phase, 0.02), 1.5 * wave(phase, 0.2)),
        head=orient(1 + 0.6 * wave(steps, 0.55), 0.8 * wave(phase, 0.1), 0.4 * wave(phase, 0.3)),
    )
    for side, delay in ((LEFT, 0.0), (RIGHT, 0.5)):
        step(pose, side, phase - delay, travel(delay))
        swing_arm(pose, side, phase - delay)
    return pose


def travel(phase: float) -> float:
    return (phase - START_PHASE) * STRIDE_LENGTH


def step(pose: Pose, side: Side, phase: float, hip_at_first_strike: float) -> None:
    stride, phase = divmod(phase, 1)
    spot = Vector(
        side.sign * (0.068 + 0.012 * FOOT_ADVANCE(phase) * (1 - FOOT_ADVANCE(phase)) * 4),
        FOOT_LIFT(phase),
        hip_at_first_strike + HEEL_STRIKE_LEAD + (stride + FOOT_ADVANCE(phase)) * STRIDE_LENGTH,
    )
    pose.place_foot(side, spot, FOOT_PITCH(phase), toe_out=6, knee_out=-3)


def swing_arm(pose: Pose, side: Side, phase: float) -> None:
    """Each joint peaks a little after the one above it, so that the arm hangs loose."""
    forward = wave(phase, 0.51)
    pose.set_collar(side, forward=1 + 3 * forward, shrug=-5 + 0.8 * wave(2 * phase, 0.7))
    pose.rotations[f"{side.prefix}Shldr"] = (
        about(X, 5 - 16 * forward)
        @ about(Z, -side.sign * (71 + 1.5 * forward))
        @ about(X, 6 + 4 * forward)
    )
    elbow_bend = 24 + 12 * wave(phase, 0.58) + 2 * wave(2 * phase, 0.16)
    pose.rotations[f"{side.prefix}ForeArm"] = about(Y, -side.sign * elbow_bend)
    pose.rotations[f"{side.prefix}Hand"] = (
        about(X, 6) @ about(Y, -side.sign * 6 * wave(phase, 0.68)) @ about(Z, -side.sign * 9)
    )
