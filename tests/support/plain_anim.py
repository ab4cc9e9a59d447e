"""Second Life's .anim format, and small BVH clips for it. It shares nothing with Footing's own."""

import io
import struct
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

HEADER = ("loop_in", "loop_out", "loop", "ease_in", "ease_out", "hands")
CONSTRAINT = "<BB16s3f16s10f"
INCH = 0.0254


@dataclass
class Track:
    """Keys are rows of four 16-bit codes: time, x, y and z."""

    priority: int
    rotations: list
    positions: list = field(default_factory=list)


@dataclass
class Anim:
    duration: float
    tracks: dict
    priority: int = 2
    emote: str = ""
    loop_in: float = 0
    loop_out: float = 0
    loop: int = 0
    ease_in: float = 0
    ease_out: float = 0
    hands: int = 1
    constraints: list = field(default_factory=list)

    def _sample(self, keys, values, times):
        key_times = np.array(keys)[:, 0] / 65535 * self.duration
        return np.stack([np.interp(times, key_times, column) for column in values.T], axis=1)

    def positions(self, name, times):
        """Metres forward, left and up."""
        keys = self.tracks[name].positions
        return self._sample(keys, np.array(keys)[:, 1:] / 65535 * 10 - 5, times)

    def rotations(self, name, times):
        """Quaternions, as x, y, z and w."""
        keys = self.tracks[name].rotations
        xyz = np.array(keys)[:, 1:] / 65535 * 2 - 1
        values = np.column_stack([xyz, np.sqrt(np.maximum(0, 1 - (xyz**2).sum(axis=1)))])
        for before, value in pairwise(values):
            value *= np.copysign(1, before @ value)
        blended = self._sample(keys, values, times)
        return blended / np.linalg.norm(blended, axis=1, keepdims=True)

    def write(self, path):
        data = struct.pack("<HHif", 1, 0, self.priority, self.duration) + self.emote.encode()
        data += struct.pack("<xffiffII", *(getattr(self, key) for key in HEADER), len(self.tracks))
        for name, track in self.tracks.items():
            data += name.encode() + struct.pack("<xi", track.priority)
            for keys in (track.rotations, track.positions):
                data += struct.pack("<i", len(keys)) + np.array(keys, "<u2").tobytes()
        data += struct.pack("<i", len(self.constraints))
        path.write_bytes(data + b"".join(struct.pack(CONSTRAINT, *c) for c in self.constraints))
        return path


def read(path):
    """Reads to the last byte."""
    file = io.BytesIO(path.read_bytes())

    def take(layout):
        return struct.unpack(layout, file.read(struct.calcsize(layout)))

    def text():
        return b"".join(iter(lambda: take("c")[0], b"\0")).decode()

    def keys():
        return [take("<4H") for _ in range(*take("<i"))]

    assert take("<HH") == (1, 0)
    priority, duration = take("<if")
    anim = Anim(duration, {}, priority, text(), *take("<ffiffI"))
    for _ in range(*take("<I")):
        name = text()
        anim.tracks[name] = Track(*take("<i"), keys(), keys())
    anim.constraints = [take(CONSTRAINT) for _ in range(*take("<i"))]
    assert file.read() == b""
    return anim


def degrees_between(a, b):
    return np.degrees(2 * np.arccos(np.minimum(1, np.abs((a * b).sum(axis=1)))))


ROTATIONS = "Zrotation Xrotation Yrotation"
POSITIONS = "Xposition Yposition Zposition"


def write_bvh(path, curves, fps=30, joints=None, first=None):
    """A chain of joints, with a reference frame and then `curves`: {"chest Xrotation": values}.

    `joints` maps names to channels; `first` overrides values of the reference frame.
    """
    joints = joints or {"hip": f"{POSITIONS} {ROTATIONS}", "abdomen": ROTATIONS, "chest": ROTATIONS}
    columns = [f"{name} {channel}" for name, text in joints.items() for channel in text.split()]
    rows = np.zeros((1 + max(map(len, curves.values())), len(columns)))
    for key, values in curves.items():
        rows[1:, columns.index(key)] = values
    for key, value in (first or {}).items():
        rows[0, columns.index(key)] = value
    rows[:, columns.index(f"{next(iter(joints))} Yposition")] += 43

    lines = ["HIERARCHY"]
    for index, (name, text) in enumerate(joints.items()):
        lines += [f"{'JOINT' if index else 'ROOT'} {name}", "{", f"OFFSET 0 {6 if index else 0} 0"]
        lines += [f"CHANNELS {len(text.split())} {text}"]
    lines += ["End Site", "{", "OFFSET 0 6 0", *"}" * (len(joints) + 1), "MOTION"]
    lines += [f"Frames: {len(rows)}", f"Frame Time: {1 / fps:.6f}"]
    path.write_text("\n".join([*lines, *(" ".join(f"{v:.5f}" for v in row) for row in rows), ""]))
    return path


def sine(amplitude, fps, seconds=8, period=4):
    return amplitude * np.sin(2 * np.pi * np.arange(seconds * fps + 1) / fps / period)


def constraint(source, length, target="GROUND", offset=(0, 0, 0), times=(0, 0, 99, 99), kind=0):
    names = [name.encode().ljust(16, b"\0") for name in (source, target)]
    return (length, kind, names[0], *offset, names[1], *[0] * 6, *times)
