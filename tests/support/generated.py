"""Joint positions as motion generators write them, and the figures that their papers report. The
formulas are written from the papers, and share nothing with Footing's."""

import numpy as np
import plain_bvh

NAMES = [
    "pelvis", "left_hip", "right_hip", "spine1", "left_knee", "right_knee", "spine2", "left_ankle",
    "right_ankle", "spine3", "left_foot", "right_foot", "neck", "left_collar", "right_collar",
    "head", "left_shoulder", "right_shoulder", "left_elbow", "right_elbow", "left_wrist",
    "right_wrist", "left_hand", "right_hand",
]  # fmt: skip
PARENTS = [-1, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 12, 13, 14, 16, 17, 18, 19, 20, 21]
TOES = [10, 11]

# A made-up person, in millimetres from each joint's parent, who is not quite symmetrical.
OFFSETS = np.array([
    [0, 945, 0], [64, -88, -10], [-61, -91, -7], [3, 115, -30], [30, -380, 5], [-32, -384, 0],
    [2, 140, 15], [-12, -415, -35], [14, -412, -33], [0, 55, 12], [25, -62, 125], [-27, -58, 128],
    [-6, 210, -35], [75, 118, -25], [-80, 115, -28], [6, 80, 48], [110, 20, -12], [-108, 22, -10],
    [262, -12, -22], [-258, -12, -25], [255, 8, -3], [-260, 7, -5], [85, -8, -12], [-86, -7, -10],
]) / 1000  # fmt: skip


def pose(angles, n_frames=1, n_joints=22):
    """Positions from {joint's name: [(axis, degrees), …]}; degrees may be one for each frame."""
    points = np.zeros((n_frames, n_joints, 3))
    turns = []
    for joint, (name, parent) in enumerate(zip(NAMES[:n_joints], PARENTS, strict=False)):
        turn = turns[parent] if joint else np.tile(np.eye(3), (n_frames, 1, 1))
        points[:, joint] = (points[:, parent] if joint else 0) + turn @ OFFSETS[joint]
        for axis, degrees in angles.get(name, []):
            radians = np.radians(np.broadcast_to(degrees, n_frames).astype(float))
            turn = turn @ plain_bvh.turn_about("XYZ".index(axis), radians)
        turns.append(turn)
    return points


def read(path):
    """The positions in a BVH with SMPL's names, in SMPL's order."""
    clip = plain_bvh.read(path)
    return clip.positions()[:, [clip.names.index(name) for name in NAMES[: len(clip.names)]]]


def from_capture(cli, source, folder, *recipe):
    """A capture on the made-up person at 20 fps, with its floor at the lowest joint."""
    np.save(folder / "person.npy", pose({}))
    cli("convert", source, "-o", folder / "person.bvh", "--force", "--fps", "20", "--ground",
        "--retarget", folder / "person.npy", *recipe)  # fmt: skip
    points = read(folder / "person.bvh")
    return points - [0, np.quantile(points[..., 1].min(axis=1), 0.02), 0]


def wander(shape, frames, seed):
    """Noise with a deviation of 1, which changes over about so many frames."""
    reach = int(3 * frames) + 1
    noise = np.random.default_rng(seed).normal(size=(shape[0] + 2 * reach, *shape[1:]))
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / frames) ** 2)
    return np.apply_along_axis(np.convolve, 0, noise, kernel / np.linalg.norm(kernel), "valid")


def degrade(points, travel=0.85, height=0.0, seed=0):
    """A generator's faults: wrong travel, a height that drifts, and joints that waver."""
    points = points + (points[:, :1] - points[0, 0]) * [travel - 1, 0, travel - 1]
    points[..., 1] += height + 0.008 * wander((len(points), 1), 15, seed)
    return points + 0.003 * wander(points.shape, 1.5, seed + 1)


def measures(points, toes=TOES):
    """Of (frames, joints, 3) in metres, with Y up, at 20 frames a second."""
    points = np.asarray(points, dtype=float)
    heights = 1000 * points[..., 1]
    lowest, steps = heights.min(axis=1), np.arange(len(points) - 1)
    across = np.linalg.norm(np.diff(points[..., [0, 2]], axis=0), axis=2)

    joint = heights[:-1].argmin(axis=1)
    is_down = (heights[steps, joint] <= 5) & (heights[steps + 1, joint] <= 5)

    speeds = 20 * across[:, toes]
    means = np.stack([np.convolve(v, np.ones(5) / 5)[2:-2] for v in speeds.T], axis=1)
    is_low = heights[:, toes] < 50
    skates = is_low[:-1] & is_low[1:] & (speeds > 0.5) & (means > 0.5)

    jerks = np.abs(np.diff(points, 3, axis=0)).sum(axis=2).max(axis=1)
    return {
        "penetrate_mm": np.maximum(-lowest - 5, 0).mean(),
        "float_mm": np.maximum(lowest - 5, 0).mean(),
        "skate_mm": (1000 * across[steps, joint] * is_down).mean(),
        "skating_ratio": skates.any(axis=1).mean(),
        "jerk": jerks.max(),
        "mean_jerk": jerks.mean(),
    }
