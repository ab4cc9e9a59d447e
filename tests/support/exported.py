"""What the export tests share: clips to try, and where their joints should be."""

import csv
import io
import re
from dataclasses import dataclass

import numpy as np
import pytest
from places import CASES, SAMPLES, read_table, shared_params

OURS = [
    pytest.param(path, id=path.name)
    for path in sorted(SAMPLES.glob("*.bvh"))
    + [
        CASES / row["file"]
        for row in read_table(CASES / "EXPECTED.tsv")
        if row["outcome"] != "refused"
    ]
]
EVERY_CLIP = OURS + shared_params("corpus/*.bvh")

# For each up axis, the turn that takes it to Y.
TO_Y_UP = {
    "y": np.eye(3),
    "z": np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]]),
    "-z": np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]]),
    "x": np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]]),
    "-x": np.array([[0, 1, 0], [-1, 0, 0], [0, 0, 1]]),
    "-y": np.diag([1, -1, -1]),
}

ODD_NAMES = ['say "hi"', "a:b", "a b", "a_b", "=SUM(1)", "Twin", "Twin", "Twin_2", "9lives"]
ODD_NAMES += ["back\\slash", "<&>", "Armature", "Figure", "頭", "Tête", "a/b", "unit\x1fend"]

# Channels, and a number of frames, for write_sparse().
SPARSE = [("Yrotation", 1), ("Yrotation", 4), ("Xrotation Zrotation", 4), ("Yposition", 4)]


@dataclass
class Truth:
    """A clip's motion frames as its CSV gives them, in metres with Y up."""

    names: list
    joints: np.ndarray  # (frames, joints, 3)
    tips: np.ndarray
    fps: float
    up: str
    metres_per_unit: float

    @property
    def tolerance(self):
        """0.01% of the figure's longest side, within bounds: a rig may be a single point, or
        have a dummy root far away."""
        points = np.concatenate([self.joints[0], self.tips[0]])
        return 1e-4 * np.clip(np.ptp(points, axis=0).max(), 0.02, 2)

    def at(self, name):
        return self.joints[:, self.names.index(name)]


def read_truth(cli, path, *options, up=None, choice=()):
    """`choice` holds those options that change the skeleton or the rate."""
    (info,) = cli.json("info", path, *choice)
    options = (*choice, *options)
    up = up or info["up"]
    text = cli("convert", path, "-o", "-", "--format", "csv", *options).stdout
    header, *rows = csv.reader(io.StringIO(text))
    names = [heading[:-2] for heading in header[2::3]]
    points = np.array(rows, dtype=float).reshape(len(rows), len(header))[:, 2:]
    points = points.reshape(len(rows), len(names), 3)[int(info["reference_frame"]) :]
    points = points @ TO_Y_UP[up].T * info["metres_per_unit"]
    is_tip = np.array([bool(re.search(r"\.end(_\d+)?$", name)) for name in names])
    return Truth(
        [name for name, tip in zip(names, is_tip, strict=True) if not tip],
        points[:, ~is_tip],
        points[:, is_tip],
        info["fps"],
        up,
        info["metres_per_unit"],
    )


def write_chain(path, names, rows, channels="Zrotation Xrotation", offset="3 20 1"):
    """Writes joints that hang one from the next, all with the same channels, and an End Site."""
    count = len(channels.split())
    joints = "".join(
        f"{'JOINT' if index else 'ROOT'} {name}\n{{\nOFFSET {offset}\nCHANNELS {count} {channels}\n"
        for index, name in enumerate(names)
    )
    motion = "".join(" ".join(map(str, row)) + "\n" for row in rows)
    path.write_text(
        f"HIERARCHY\n{joints}End Site\n{{\nOFFSET {offset}\n"
        + "}\n" * (len(names) + 1)
        + f"MOTION\nFrames: {len(rows)}\nFrame Time: 0.04\n{motion}",
        encoding="utf-8",
    )
    return path


def write_odd_names(folder):
    rows = np.random.default_rng(1).uniform(-20, 20, (3, 2 * len(ODD_NAMES))).round(2)
    return write_chain(folder / "odd.bvh", ODD_NAMES, rows)


def write_sparse(folder, channels, n_frames):
    rows = np.random.default_rng(2).uniform(10, 80, (n_frames, 3 * len(channels.split())))
    return write_chain(folder / "sparse.bvh", "ABC", rows, channels)
