"""Clips with known faults, made by arithmetic on the rows of sound ones."""

import copy
import dataclasses

import numpy as np
import plain_bvh
from places import SAMPLES

INCH = 0.0254
TURNS = {"y": 0, "z": 90, "-y": 180, "-z": -90}


def write(clip, path):
    def lines(index):
        joint = clip.joints[index]
        yield f"{'ROOT' if joint.parent is None else 'JOINT'} {joint.name}\n{{"
        yield "OFFSET {} {} {}".format(*joint.offset)
        yield f"CHANNELS {len(joint.channels)} {' '.join(joint.channels)}"
        for child, below in enumerate(clip.joints):
            if below.parent == index:
                yield from lines(child)
        for tip in joint.tips:
            yield "End Site\n{{\nOFFSET {} {} {}\n}}".format(*tip)
        yield "}"

    header = ["HIERARCHY", *lines(0), "MOTION", f"Frames: {len(clip.rows)}"]
    header.append(f"Frame Time: {clip.frame_time}")
    np.savetxt(path, clip.rows, fmt="%.10g", header="\n".join(header), comments="")
    return path


def seconds(clip):
    return np.arange(len(clip.rows)) * clip.frame_time


def stand(duration, rate=30):
    """The samples' figure, holding its reference pose."""
    clip = plain_bvh.read(SAMPLES / "walk.bvh")
    rows = np.tile(clip.rows[0], (round(duration * rate) + 1, 1))
    return dataclasses.replace(clip, frame_time=1 / rate, rows=rows)


def raised(clip, metres):
    """One of the samples with its hips raised in every frame but the reference."""
    clip = copy.deepcopy(clip)
    clip.channel("hip", "Yposition")[1:] += np.broadcast_to(metres, len(clip.rows))[1:] / INCH
    return clip


def jump(clip, start, duration, gravity=9.81):
    """Heights for `raised`: a free fall's arc."""
    time = seconds(clip) - start
    return np.maximum(gravity / 2 * time * (duration - time), 0)


def stretched(clip, hips, factor, up="y"):
    """Goes further over the floor with the same steps, so that its feet slide."""
    clip = copy.deepcopy(clip)
    for axis in set("XYZ") - {up.upper()}:
        travel = clip.channel(hips, f"{axis}position")
        travel[:] = travel[0] + factor * (travel - travel[0])
    return clip


def noisy(clip, deviation, kind="rotation", joints=None):
    chosen = [
        channel.endswith(kind) and (joints is None or joint.name in joints)
        for joint in clip.joints
        for channel in joint.channels
    ]
    clip = copy.deepcopy(clip)
    clip.rows[1:] += np.random.default_rng(1).normal(0, deviation, clip.rows[1:].shape) * chosen
    return clip


def as_capture(clip, unit=0.01, up="y"):
    """One of the samples as a capture system might write it: no reference frame, another unit, and
    a root above the hips that turns it to another up axis."""
    clip = copy.deepcopy(clip)
    for joint in clip.joints:
        joint.offset = tuple(np.multiply(joint.offset, INCH / unit))
        joint.tips = [tuple(np.multiply(tip, INCH / unit)) for tip in joint.tips]
        joint.parent = 0 if joint.parent is None else joint.parent + 1
        joint.first_column += 1
    clip.rows[:, :3] *= INCH / unit
    root = plain_bvh.Joint("Armature", None, (0, 0, 0), ["Xrotation"])
    rows = np.insert(clip.rows[1:], 0, TURNS[up], axis=1)
    return plain_bvh.Clip([root, *clip.joints], clip.frame_time, rows)


def convert(cli, source, path, *recipe):
    cli("convert", source, "-o", path, "--force", *recipe)
    return plain_bvh.read(path)


class Capture:
    """Any clip, as Footing saves it, with what is needed to put a known fault into it."""

    def __init__(self, cli, source, folder, *recipe):
        self.path = folder / "capture.bvh"
        self.clip = convert(cli, source, self.path, *recipe)
        [self.info] = cli.json("info", self.path)
        self.first, self.unit = int(self.info["reference_frame"]), self.info["metres_per_unit"]
        self.up = "xyz".index(self.info["up"])
        self.seconds = seconds(self.clip)[self.first :]

    def hips(self, clip=None):
        """Metres in each motion frame, with the height in the middle."""
        positions = (clip or self.clip).positions(self.info["hips"])[self.first :]
        return self.unit * np.roll(positions, 1 - self.up, axis=1)

    def _channel(self, clip, axis):
        return clip.channel(self.info["hips"], f"{'XYZ'[axis]}position")[self.first :]

    def raised(self, metres):
        clip = copy.deepcopy(self.clip)
        self._channel(clip, self.up)[:] += metres / self.unit
        return write(clip, self.path)

    def pinned(self):
        clip = copy.deepcopy(self.clip)
        for axis in range(3):
            self._channel(clip, axis)[:] = 0
        return write(clip, self.path)

    def tilted(self, degrees, axis):
        """Turned about the origin. The hips must turn in the order ZXY, under a still root."""
        clip = copy.deepcopy(self.clip)
        hips = clip.joints[clip.names.index(self.info["hips"])]
        turn = plain_bvh.turn_about(axis, np.radians([degrees]))[0]
        position, rotation = (part[self.first :] for part in clip.local(hips))
        for i, values in enumerate(turn @ position.T):
            self._channel(clip, i)[:] = values
        m = turn @ rotation
        angles = {
            "Z": np.arctan2(-m[:, 0, 1], m[:, 1, 1]),
            "X": np.arcsin(m[:, 2, 1]),
            "Y": np.arctan2(-m[:, 2, 0], m[:, 2, 2]),
        }
        for name, radians in angles.items():
            clip.channel(self.info["hips"], f"{name}rotation")[self.first :] = np.degrees(radians)
        return write(clip, self.path)


def judge(cli, path, *recipe):
    """The report, with the clearance as an array and the problems' codes as a set."""
    [report] = cli.json("check", path, *recipe, status=None)
    codes = {problem["code"] for problem in report["problems"]}
    return {**report, "clearance_mm": np.array(report["clearance_mm"]), "codes": codes}
