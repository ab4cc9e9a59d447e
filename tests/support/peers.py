"""Models as other programs play them, and as Footing says that they are."""

import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from glb_readers import load_with_assimp
from places import ROOT, SAMPLES

CHARACTER = SAMPLES / "character.glb"
BLENDER = pytest.param("blender", marks=pytest.mark.slow)
PYTHONS = {"ufbx": sys.executable, "blender": ROOT / "build-blender" / "bin" / "python"}


@dataclass
class Played:
    """In metres with Y up."""

    takes: dict  # Seconds, by name.
    joints: dict  # (frames, 3), by name.
    lowest: np.ndarray | None  # Of the skin.


def _play_with_assimp(path, take, frames):
    scene = load_with_assimp(path, take)
    unit = 0.01 if path.suffix == ".fbx" else 1
    joints = {name: unit * world[frames, :3, 3] for name, world in scene.played.items()}
    lowest = [min(mesh[:, 1].min() for mesh in scene.skin(f)) for f in frames if scene.meshes]
    return Played(scene.takes, joints, np.array(lowest) if lowest else None)


def play(reader, path, take, frames, fps):
    """assimp only steps from key to key, and so needs one in each frame."""
    if reader == "assimp":
        return _play_with_assimp(path, take, frames)
    if not Path(PYTHONS[reader]).exists():
        pytest.skip("Blender needs Python 3.11, and scripts/test --full to install it")
    with tempfile.NamedTemporaryFile(suffix=".json") as output:
        command = [PYTHONS[reader], Path(__file__).with_name("peer_player.py"), reader, path, take]
        times = [str(frame / fps) for frame in frames]
        done = subprocess.run([*command, output.name, *times], capture_output=True, check=False)
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        played = json.load(output)
    poses = played["frames"]
    joints = {name: np.array([p["joints"][name] for p in poses]) for name in poses[0]["joints"]}
    lowest = np.array([pose["box"][0][1] for pose in poses]) if poses[0]["box"] else None
    return Played(played["takes"], joints, lowest)


def spread(n_frames, n=6):
    return sorted(set(np.linspace(0, n_frames - 1, n).round().astype(int).tolist()))


def find_error(played, truth, frames):
    """The farthest that any of Footing's joints is from the other program's."""
    shared = [name for name in truth.names if name in played.joints]
    assert len(shared) >= 0.8 * len(truth.names), set(truth.names) - set(shared)
    return max(
        np.linalg.norm(played.joints[name] - truth.at(name)[frames], axis=1).max()
        for name in shared
    )
