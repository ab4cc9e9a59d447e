"""What a written file holds, read without Footing: where its joints are in each frame, in metres
with Y up. Only a GLB has flesh, so it lends that to the joints of the other formats."""

import csv
import json
import re
from dataclasses import dataclass

import numpy as np
import plain_anim
import plain_bvh
import second_life_avatar
from exported import TO_Y_UP
from glb_readers import Glb, to_matrices
from pxr import Usd, UsdGeom, UsdSkel


@dataclass
class Motion:
    names: list
    positions: np.ndarray  # (frames, joints, 3)
    rotations: np.ndarray | None = None  # (frames, joints, 3, 3)


def _number_twins(names):
    """As a GLB does."""
    numbered = []
    for name in names:
        spellings = [name, *(f"{name}_{n}" for n in range(2, len(names) + 2) if name in numbered)]
        numbered.append(next(s for s in spellings if s not in numbered))
    return numbered


def _to_transforms(rotations, positions):
    transforms = np.tile(np.eye(4), (*positions.shape[:-1], 1, 1))
    transforms[..., :3, :3], transforms[..., :3, 3] = rotations, positions
    return transforms


class Mannequin:
    """A GLB's skinned figure."""

    def __init__(self, path):
        glb = Glb(path)
        (skin,) = glb.json["skins"]
        nodes = [glb.json["nodes"][index] for index in skin["joints"]]
        assert skin["joints"] == list(range(len(nodes)))
        self.names = [node["name"] for node in nodes]
        self.parents = [None] * len(nodes)
        for index, node in enumerate(nodes):
            for child in node.get("children", []):
                self.parents[child] = index
        self.local = self._read_keys(glb, nodes)
        self.world = self.local.copy()
        for index, parent in enumerate(self.parents):
            if parent is not None:
                self.world[:, index] = self.world[:, parent] @ self.local[:, index]
        self.unbind = glb.read(skin["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)
        self.bound = np.linalg.inv(self.unbind.astype(float))[:, :3, 3]
        parts = glb.json["meshes"][0]["primitives"]
        self.points, self.joints, self.weights = (
            np.concatenate([glb.read(part["attributes"][key]) for part in parts])
            for key in ("POSITION", "JOINTS_0", "WEIGHTS_0")
        )
        self.is_central = np.repeat(
            [glb.json["materials"][part["material"]]["name"] == "Centre" for part in parts],
            [len(glb.read(part["attributes"]["POSITION"])) for part in parts],
        )

    @staticmethod
    def _read_keys(glb, nodes):
        (animation,) = glb.json["animations"]
        n_frames = len(glb.read(animation["samplers"][0]["input"]))
        keys = {
            path: np.tile([node[path] for node in nodes], (n_frames, 1, 1)).astype(float)
            for path in ("rotation", "translation")
        }
        for channel in animation["channels"]:
            output = glb.read(animation["samplers"][channel["sampler"]]["output"])
            keys[channel["target"]["path"]][:, channel["target"]["node"]] = output
        rotations = to_matrices(keys["rotation"].reshape(-1, 4)).reshape(n_frames, -1, 3, 3)
        return _to_transforms(rotations, keys["translation"])

    @property
    def motion(self):
        return Motion(self.names, self.world[..., :3, 3], self.world[..., :3, :3])

    def chain(self, name):
        """A bone, and those that it hangs from."""
        index = self.names.index(name)
        while index is not None:
            yield self.names[index]
            index = self.parents[index]

    def lowest(self, motion, frames, bearing):
        """The height of the lowest vertex on the `bearing` bones when they take `motion`, and
        whether it is on neither side of the body.
        """
        heights = np.empty((len(frames), len(self.names), 4))
        for index, (name, parent) in enumerate(zip(self.names, self.parents, strict=True)):
            # Row 1 of a bone's matrix is all that a height depends on.
            row = self.world[frames, index, 1]
            if name in motion.names:
                row[:, 3] = motion.positions[frames, motion.names.index(name), 1]
                if motion.rotations is not None:
                    row[:, :3] = motion.rotations[frames, motion.names.index(name), 1]
            elif parent is not None:
                row = np.einsum("fi,fij->fj", heights[:, parent], self.local[frames, index])
            heights[:, index] = row
        heights = np.einsum("fbi,bij->fbj", heights, self.unbind)
        kept = np.isin(self.names, bearing)[self.joints[:, 0]]
        points = np.column_stack([self.points[kept], np.ones(kept.sum())])
        moved = np.zeros((len(frames), len(points)))
        for joints, weights in zip(self.joints[kept].T, self.weights[kept].T, strict=True):
            moved += weights * np.einsum("fvi,vi->fv", heights[:, joints], points)
        return moved.min(axis=1), self.is_central[kept][moved.argmin(axis=1)]


def read_csv(path, up, unit):
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        header, *rows = csv.reader(file)
    names = [heading[:-2] for heading in header[2::3]]
    kept = [not re.search(r"\.end(_\d+)?$", name) for name in names]
    points = np.array(rows, dtype=float)[:, 2:].reshape(len(rows), -1, 3)[:, kept]
    return Motion([*np.array(names)[kept]], points @ TO_Y_UP[up].T * unit)


def read_dataset(path, up, unit):
    with np.load(path) as arrays:
        names = json.loads(str(arrays["skeleton_info_json"]))["joint_names"]
        return Motion(_number_twins(names), arrays["clip_0_joint_pos"] @ TO_Y_UP[up].T * unit)


def read_usda(path):
    stage = Usd.Stage.Open(str(path))
    skeleton = UsdSkel.Skeleton.Get(stage, "/Root/Skeleton")
    cache = UsdSkel.Cache()
    query = cache.GetSkelQuery(skeleton)
    times = np.arange(stage.GetStartTimeCode(), stage.GetEndTimeCode() + 1)
    poses = [query.ComputeJointWorldTransforms(UsdGeom.XformCache(time)) for time in times]
    paths = skeleton.GetJointsAttr().Get()
    names = skeleton.GetJointNamesAttr().Get() or [path.split("/")[-1] for path in paths]
    points = np.array(poses)[:, :, 3, :3] @ TO_Y_UP[UsdGeom.GetStageUpAxis(stage).lower()].T
    return Motion(list(names), points * UsdGeom.GetStageMetersPerUnit(stage))


def read_rig2d(path):
    """The starts of its bones, which have no depth."""
    rig = json.loads(path.read_text())
    angle, scale, shift_x, shift_y, root = (
        np.array([frame[key] for frame in rig["frames"]]).T
        for key in ("angle", "scale", "shift_x", "shift_y", "root")
    )
    placed, starts = {-1: (root[0] + 1j * root[1], 0)}, []
    for index, bone in enumerate(rig["bones"]):
        origin, base = placed[bone["parent"]]
        starts.append(origin + (shift_x[index] + 1j * shift_y[index]) * np.exp(1j * base))
        heading = base + np.radians(angle[index])
        placed[index] = starts[-1] + bone["length"] * scale[index] * np.exp(1j * heading), heading
    points = np.transpose([np.real(starts), np.imag(starts), np.zeros(np.shape(starts))])
    return Motion([bone["joint"] for bone in rig["bones"]], points)


def play_bvh(path, up, unit, hips, growth, adds):
    """On its own skeleton made `growth` times as large, which leaves the travel as it is."""
    clip, turn = plain_bvh.read(path), TO_Y_UP[up]
    positions, rotations = clip.world(*adds)
    travel = positions[:, [clip.names.index(hips)]] - positions[0, clip.names.index(hips)]
    positions = (growth * (positions - travel) + travel) @ turn.T * unit
    return Motion(_number_twins(clip.names), positions, turn @ rotations @ turn.T)


def play_bvh_in_second_life(path, up, unit, size):
    """The pelvis counts from frame 0, and a joint that never leaves that has no position keys."""
    clip, turn = plain_bvh.read(path), TO_Y_UP[up]
    keys = {}
    for joint in clip.joints:
        position, rotation = clip.local(joint)
        position, rotation = position @ turn.T * unit, turn @ rotation @ turn.T
        moves = np.ptp(position, axis=0).max() > 1e-6 or np.ptp(rotation, axis=0).max() > 1e-3
        if joint.parent is None:
            position, rotation = (position - position[0]) @ rotation[0], rotation[0].T @ rotation
        elif not (moves and "Xposition" in joint.channels):
            position = None
        keys[joint.name] = position, rotation
    return Motion(*second_life_avatar.pose(keys, len(clip.rows), size))


def play_anim(path, n_frames, size):
    anim, keys = plain_anim.read(path), {}
    times = np.linspace(0, anim.duration, n_frames)
    anim.duration = max(anim.duration, 1e-9)
    for name, track in anim.tracks.items():
        keys[name] = (
            anim.positions(name, times)[:, [1, 2, 0]] if track.positions else None,
            to_matrices(anim.rotations(name, times)[:, [1, 2, 0, 3]]) if track.rotations else None,
        )
    return Motion(*second_life_avatar.pose(keys, n_frames, size))
