"""A clip's pose by the bones of a body, for comparing rigs that share no names."""

import made_rigs
import numpy as np
import plain_bvh
from made_rigs import FAMILIES, turn

INCH = 0.0254
# Second Life's thigh and shin, from its skeleton's figures.
SL_LEG = np.linalg.norm([0.001, 0.046, 0.491]) + np.linalg.norm([0.029, 0.001, 0.468])
SIDES = ("left-", "right-")
LONG_BONES = [
    (side + bone, side + end)
    for side in SIDES
    for bone, end in [
        ("upper-arm", "forearm"),
        ("forearm", "hand"),
        ("thigh", "shin"),
        ("shin", "foot"),
    ]
]
Z_UP = turn("x", 90)[0]
AXES = {
    "y-up-cm": (np.eye(3), 0.01),
    "z-up-m": (Z_UP, 1),
    "facing-x-mm": (turn("y", 90)[0], 0.001),
    "z-up-facing-back-in": (Z_UP @ turn("y", 180)[0], INCH),
}


def unit(v):
    return v / np.linalg.norm(v, axis=-1, keepdims=True)


def degrees_between(a, b):
    return np.degrees(np.arccos(np.clip(np.sum(unit(a) * unit(b), axis=-1), -1, 1)))


def degrees_apart(a, b):
    return np.degrees(np.arccos(np.clip((np.sum(a * b, axis=(-1, -2)) - 1) / 2, -1, 1)))


class Figure:
    """A clip's world pose by bone, turned back from `axes` and without its first `skip` frames."""

    def __init__(self, clip, name, axes=None, metres=1, skip=0):
        back = np.eye(3) if axes is None else axes.T
        positions, rotations = clip.world()
        self.index = lambda bone: clip.names.index(name(bone))
        self.positions, self.rotations = positions[skip:] @ back.T * metres, back @ rotations[skip:]

    def place(self, bone):
        return self.positions[:, self.index(bone)]

    def rotation(self, bone):
        return self.rotations[:, self.index(bone)]

    def bone(self, start, end):
        return self.place(end) - self.place(start)

    def centre(self):
        return (self.place("left-thigh") + self.place("right-thigh")) / 2

    def leg(self):
        return sum(np.linalg.norm(self.bone(*b)[0]) for b in LONG_BONES[2:4] + LONG_BONES[6:]) / 2


def convert(cli, path, *options):
    return plain_bvh.parse(cli("convert", path, "-o", "-", *options).stdout)


def make(folder, family, pose="t", axes="y-up-cm", leg=0.85, stem="source"):
    name, n_spine, fingers = FAMILIES[family]
    body = made_rigs.build_body(n_spine, fingers, leg)
    return made_rigs.write(folder / f"{stem}.bvh", body, name, pose, *AXES[axes]), body
