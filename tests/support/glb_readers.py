"""Two readings of a GLB: assimp's, and the bare file's, for rules that assimp lets pass."""

import json
import struct
import subprocess
import tempfile
from dataclasses import dataclass
from xml.etree import ElementTree

import numpy as np

COMPONENTS = {5121: "u1", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


def _refuse(constant):
    raise AssertionError(f"{constant} is not JSON")


def parse_json(text):
    return json.loads(text, parse_constant=_refuse)


def _check_not_empty(value):
    """The schema allows no empty list anywhere."""
    assert value != []
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            _check_not_empty(item)


class Glb:
    def __init__(self, path):
        data = path.read_bytes()
        magic, version, length, n_text, kind = struct.unpack_from("<4sIII4s", data)
        assert (magic, version, length, kind) == (b"glTF", 2, len(data), b"JSON")
        assert n_text % 4 == 0
        self.json = parse_json(data[20 : 20 + n_text])
        self.binary = data[28 + n_text :]
        assert struct.unpack_from("<I4s", data, 20 + n_text) == (len(self.binary), b"BIN\0")
        assert self.json["buffers"] == [{"byteLength": len(self.binary)}]
        self._check_ranges()

    def _check_ranges(self):
        """What glTF's schema asks of numbers."""
        _check_not_empty(self.json)
        for node in self.json["nodes"]:
            rotation = node.get("rotation", [0, 0, 0, 1])
            assert np.abs(rotation).max() <= 1, node
            assert abs(np.linalg.norm(rotation) - 1) < 1e-7, node
            assert np.isfinite(np.float32(node.get("translation", 0))).all(), node
        for index, accessor in enumerate(self.json["accessors"]):
            assert accessor["count"] > 0
            (self.read_bounded if "min" in accessor else self.read)(index)
        for animation in self.json.get("animations", []):
            for channel in animation["channels"]:
                sampler = animation["samplers"][channel["sampler"]]
                times = self.read_bounded(sampler["input"])[:, 0]
                assert times[0] >= 0
                assert (np.diff(times) > 0).all()
                if channel["target"]["path"] == "rotation":
                    assert np.abs(self.read(sampler["output"])).max() <= 1

    def read(self, index):
        accessor = self.json["accessors"][index]
        view = self.json["bufferViews"][accessor["bufferView"]]
        assert view["byteOffset"] % 4 == 0
        data = self.binary[view["byteOffset"] : view["byteOffset"] + view["byteLength"]]
        values = np.frombuffer(data, COMPONENTS[accessor["componentType"]])
        assert np.isfinite(values).all()
        return values.reshape(accessor["count"], WIDTHS[accessor["type"]])

    def list_meshes(self):
        """With the values in place of their accessors."""
        return [
            (mesh["name"], part["material"], name, self.read(index).tolist())
            for mesh in self.json["meshes"]
            for part in mesh["primitives"]
            for name, index in (part["attributes"] | {"indices": part["indices"]}).items()
        ]

    def read_bounded(self, index):
        values, accessor = self.read(index), self.json["accessors"][index]
        assert accessor["min"] == values.min(axis=0).tolist()
        assert accessor["max"] == values.max(axis=0).tolist()
        return values


def _numbers(elements):
    return np.array([element.text.split() for element in elements], dtype=float)


def to_matrices(quaternions):
    vector, w = quaternions[:, None, :3], quaternions[:, None, 3:]
    twice = 2 * np.cross(vector, np.eye(3))
    return (np.eye(3) + w * twice + np.cross(vector, twice)).transpose(0, 2, 1)


@dataclass
class Scene:
    """World matrices by node name: (4, 4) when bound, and (frames, 4, 4) when played."""

    bound: dict
    played: dict
    takes: dict
    meshes: list
    holders: dict  # The name of each mesh's node, by its place in `meshes`.

    @property
    def seconds(self):
        return sum(self.takes.values())

    def skin(self, frame):
        """Each mesh's vertices in a frame, or in the bind pose for None."""
        posed = []
        for index, mesh in enumerate(self.meshes):
            points = np.array(mesh.find("Positions").text.split(), dtype=float).reshape(-1, 3)
            moved, total = np.zeros_like(points), np.zeros((len(points), 1))
            if mesh.find("BoneList") is None:
                matrix = self.played[self.holders[index]][frame or 0]
                moved, total = points @ matrix[:3, :3].T + matrix[:3, 3], total + 1
            for bone in mesh.iter("Bone"):
                name, weights = bone.get("name"), list(bone.iter("Weight"))
                if not weights:
                    continue
                matrix = self.bound[name] if frame is None else self.played[name][frame]
                matrix = matrix @ _numbers([bone.find("Matrix4")]).reshape(4, 4)
                which = [int(weight.get("index")) for weight in weights]
                moved[which] += _numbers(weights) * (
                    points[which] @ matrix[:3, :3].T + matrix[:3, 3]
                )
                total[which] += _numbers(weights)
            assert np.allclose(total, 1, atol=1e-3)
            posed.append(moved)
        return posed


def _play(rest, track, n_frames):
    local = np.tile(rest, (n_frames, 1, 1))
    if track is not None:
        local[:, :3, 3] = _numbers(track.iter("PositionKey"))
        turns = _numbers(track.iter("RotationKey"))
        local[:, :3, :3] = to_matrices(turns / np.linalg.norm(turns, axis=1, keepdims=True))
        local[:, :3, :3] *= _numbers(track.iter("ScalingKey"))[:, None]
    return local


def load_with_assimp(path, take=None):
    """Plays the take of that name, or the first."""
    with tempfile.NamedTemporaryFile(suffix=".assxml") as dump:
        command = ["assimp", "export", path, dump.name, "-fassxml"]
        subprocess.run(command, check=True, capture_output=True)
        root = ElementTree.parse(dump.name).getroot()
    takes = list(root.iter("Animation"))
    chosen = [each for each in takes if take in (None, each.get("name"))][:1]
    tracks = {track.get("node"): track for each in chosen for track in each.iter("NodeAnim")}
    n_frames = max((len(k) for each in chosen for k in each.iter("RotationKeyList")), default=0)
    seconds = {a.get("name"): float(a.get("duration")) / float(a.get("tick_cnt")) for a in takes}
    scene = Scene({}, {}, seconds, list(root.iter("Mesh")), {})

    def visit(node, bound, played):
        name, rest = node.get("name"), _numbers([node.find("Matrix4")]).reshape(4, 4)
        assert name not in scene.bound
        scene.bound[name] = bound @ rest
        scene.played[name] = played @ _play(rest, tracks.get(name), n_frames)
        scene.holders |= dict.fromkeys(map(int, node.findtext("MeshRefs", "").split()), name)
        for child in node.findall("NodeList/Node"):
            visit(child, scene.bound[name], scene.played[name])

    visit(root.find("Scene/Node"), np.eye(4), np.eye(4))
    return scene
