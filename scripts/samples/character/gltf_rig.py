"""The bones and the takes as glTF. A bone's node has the bone's index."""

import math

from ..geometry import Rotation, Vector
from ..skeleton import FRAMES_PER_SECOND
from .glb import Buffer, Json, tidy, xyz
from .posing import Stance
from .rig import BONES

# As in a rig that came by way of FBX, the bones are in centimetres and their parent scales them.
CENTIMETRES = 100
BIND_POSE = Stance(BONES["Hips"].head, dict.fromkeys(BONES, Rotation()))


def describe(buffer: Buffer) -> Json:
    armature = {"name": "Armature", "scale": [1 / CENTIMETRES] * 3, "children": [0]}
    skin = {
        "name": "Armature",
        "joints": list(range(len(BONES))),
        "inverseBindMatrices": buffer.add([inverse_bind_matrix(name) for name in BONES]),
    }
    return {
        "scene": 0,
        "scenes": [{"nodes": [len(BONES), len(BONES) + 1]}],
        "nodes": [*map(node, BONES), armature, {"name": "Hiker", "mesh": 0, "skin": 0}],
        "skins": [skin],
    }


def node(name: str) -> Json:
    offset, parent = BONES[name].head, BONES[name].parent
    if parent is not None:
        offset = BONES[parent].axes().inverse().apply(offset - BONES[parent].head)
    children = [index for index, bone in enumerate(BONES.values()) if bone.parent == name]
    return {
        "name": name,
        "translation": tidy(xyz(offset * CENTIMETRES)),
        "rotation": tidy(quaternion(BIND_POSE.local_rotation(name))),
    } | ({"children": children} if children else {})


def inverse_bind_matrix(name: str) -> list[float]:
    inverse = BONES[name].axes().inverse()
    columns = (inverse.x, inverse.y, inverse.z, inverse.apply(Vector() - BONES[name].head))
    return [
        number
        for column, last in zip(columns, (0, 0, 0, 1), strict=True)
        for number in (*xyz(column * CENTIMETRES), last)
    ]


def animation(buffer: Buffer, name: str, stances: list[Stance]) -> Json:
    times = [[frame / FRAMES_PER_SECOND] for frame in range(len(stances))]
    every_frame = buffer.add(times, bounded=True)
    tracks = {(0, "translation"): [xyz(stance.hips * CENTIMETRES) for stance in stances]}
    for index, bone in enumerate(BONES):
        tracks[index, "rotation"] = unflipped([quaternion(s.local_rotation(bone)) for s in stances])

    # Like Blender, this gives a channel that holds still only its first and last keys.
    still = [track for track, keys in tracks.items() if all(tidy(k) == tidy(keys[0]) for k in keys)]
    ends = buffer.add([times[0], times[-1]], bounded=True) if still else None
    samplers = [
        {
            "input": ends if track in still else every_frame,
            "output": buffer.add(keys[:2] if track in still else keys),
            "interpolation": "LINEAR",
        }
        for track, keys in tracks.items()
    ]
    channels = [
        {"sampler": sampler, "target": {"node": index, "path": path}}
        for sampler, (index, path) in enumerate(tracks)
    ]
    return {"name": name, "samplers": samplers, "channels": channels}


def quaternion(rotation: Rotation) -> list[float]:
    """As x, y, z and w. Each row is a multiple of it, and the longest is the most exact."""
    x, y, z = rotation.x, rotation.y, rotation.z
    rows = [
        [1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y],
        [x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z],
        [x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x],
        [y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z],
    ]
    longest = max(rows, key=lambda row: round(math.hypot(*row), 6))
    return [part / math.hypot(*longest) for part in longest]


def unflipped(keys: list[list[float]]) -> list[list[float]]:
    """Keeps each quaternion on the same side as the one before."""
    result = keys[:1]
    for key in keys[1:]:
        flipped = sum(a * b for a, b in zip(key, result[-1], strict=True)) < 0
        result.append([-part for part in key] if flipped else key)
    return result
