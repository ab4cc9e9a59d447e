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


def judge(cli, path, *recipe):
    """The report, with the clearance as an array and the problems' codes as a set."""
    [report] = cli.json("check", path, *recipe, status=None)
    codes = {problem["code"] for problem in report["problems"]}
    return {**report, "clearance_mm": np.array(report["clearance_mm"]), "codes": codes}
