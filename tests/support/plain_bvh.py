"""A strict reader of clean BVH, with matrix kinematics. It shares nothing with Footing's own."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np


@dataclass
class Joint:
    name: str
    parent: int | None
    offset: tuple = ()
    channels: list = field(default_factory=list)
    first_column: int = 0
    tips: list = field(default_factory=list)


@dataclass
class Clip:
    joints: list
    frame_time: float
    rows: np.ndarray

    @property
    def names(self):
        return [joint.name for joint in self.joints]

    def channel(self, name, channel):
        """One channel's value in every frame."""
        joint = self.joints[self.names.index(name)]
        return self.rows[:, joint.first_column + joint.channels.index(channel)]

    def world(self, positions_add=False, root_adds=False):
        """Positions (frames, joints, 3) and rotations (frames, joints, 3, 3)."""
        positions = np.empty((len(self.rows), len(self.joints), 3))
        rotations = np.empty((*positions.shape, 3))
        for index, joint in enumerate(self.joints):
            add = root_adds if joint.parent is None else positions_add
            position, rotation = self.local(joint, add)
            if joint.parent is not None:
                above = rotations[:, joint.parent]
                position = positions[:, joint.parent] + np.einsum("fij,fj->fi", above, position)
                rotation = above @ rotation
            positions[:, index], rotations[:, index] = position, rotation
        return positions, rotations

    def positions(self, name=None):
        """World positions in every frame, of one joint or of all."""
        positions = self.world()[0]
        return positions if name is None else positions[:, self.names.index(name)]

    def local(self, joint, add=False):
        """A joint's position and rotation in its parent, in every frame."""
        position = np.tile(joint.offset, (len(self.rows), 1))
        rotation = np.tile(np.eye(3), (len(self.rows), 1, 1))
        for column, channel in enumerate(joint.channels, joint.first_column):
            axis, values = "XYZ".index(channel[0]), self.rows[:, column]
            if channel[1:] == "position":
                position[:, axis] = values + (joint.offset[axis] if add else 0)
            elif channel[1:] == "rotation":
                rotation = rotation @ turn_about(axis, np.radians(values))
        return position, rotation


def turn_about(axis, radians):
    a, b = (axis + 1) % 3, (axis + 2) % 3
    matrices = np.tile(np.eye(3), (len(radians), 1, 1))
    matrices[:, a, a] = matrices[:, b, b] = np.cos(radians)
    matrices[:, b, a], matrices[:, a, b] = np.sin(radians), -np.sin(radians)
    return matrices


def _parse_hierarchy(text):
    joints, stack, columns = [], [], 0
    first, *lines = (line.strip(" \t\r") for line in text.split("\n"))
    assert first == "HIERARCHY"
    for line in lines:
        keyword, *rest = line.split(maxsplit=1)
        if keyword in ("ROOT", "JOINT"):
            joints.append(Joint(rest[0], stack[-1] if stack else None, first_column=columns))
            stack.append(len(joints) - 1)
        elif line == "End Site":
            stack.append(None)
        elif keyword == "OFFSET":
            x, y, z = map(float, rest[0].split())
            if stack[-1] is None:
                joints[stack[-2]].tips.append((x, y, z))
            else:
                joints[-1].offset = (x, y, z)
        elif keyword == "CHANNELS":
            count, *joints[-1].channels = rest[0].split()
            assert int(count) == len(joints[-1].channels)
            columns += int(count)
        elif line == "}":
            stack.pop()
        else:
            assert line == "{", line
    assert not stack
    return joints, columns


def parse(text):
    hierarchy, motion = text.replace("\r\n", "\n").split("\nMOTION\n")
    joints, columns = _parse_hierarchy(hierarchy)
    frames, frame_time, *lines = motion.splitlines()
    rows = np.array([line.split() for line in lines], dtype=float)
    rows = rows.reshape(int(frames.removeprefix("Frames:")), columns)
    assert np.isfinite(rows).all()
    return Clip(joints, float(frame_time.removeprefix("Frame Time:")), rows)


def read(path):
    return parse(Path(path).read_bytes().decode(errors="replace"))
