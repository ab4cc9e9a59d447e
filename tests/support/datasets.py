"""Builds a dataset with Footing and with pybvh-ml, and compares what pybvh-ml's loader gives."""

import re
import warnings

import numpy as np
import pybvh_ml

OPTIONS = {
    "include_positions": "--positions",
    "include_quaternions": "--quaternions",
    "include_velocities": "--velocities",
    "include_foot_contacts": "--foot-contacts",
    "target_fps": "--fps",
    "world_up": "--up",
    "retarget": "--retarget-first",
}
EVERYTHING = {key: True for key in OPTIONS if key.startswith("include_")}
TOLERANCE = 1e-6


def as_arguments(options):
    """The command line for keyword arguments of preprocess_directory."""
    for key, value in options.items():
        option = OPTIONS.get(key, "--" + key.replace("_", "-"))
        if key == "center_root":
            yield from [] if value else ["--no-center-root"]
        elif key == "world_up":
            yield f"{option}={value.lstrip('+')}"
        elif isinstance(value, list):
            yield f"{option}={','.join(value)}"
        else:
            yield option if value is True else f"{option}={value}"


def build(cli, folder, *arguments, ending="npz"):
    """Footing's dataset as loaded, with what the command said under "said"."""
    path = folder.with_name(f"ours.{ending}")
    done = cli("dataset", folder, "-o", path, "--force", *arguments)
    return {**pybvh_ml.load_preprocessed(path), "said": done.stderr}


def build_theirs(folder, ending="npz", **options):
    path = folder.with_name(f"theirs.{ending}")
    with warnings.catch_warnings(action="ignore"):
        pybvh_ml.preprocess_directory(folder, path, **options)
    return pybvh_ml.load_preprocessed(path)


def assert_same(ours, theirs, where="dataset"):
    """Arrays of floats agree within the tolerance, and all else exactly."""
    if isinstance(theirs, dict):
        assert ours.keys() - {"said"} == theirs.keys() - {"said"}, where
        for key in theirs.keys() - {"said"}:
            assert_same(ours[key], theirs[key], f"{where}.{key}")
    elif isinstance(theirs, np.ndarray):
        assert (ours.dtype, ours.shape) == (theirs.dtype, theirs.shape), where
        np.testing.assert_allclose(ours, theirs, rtol=0, atol=TOLERANCE, err_msg=where)
    elif where == "dataset.clips":
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            assert_same(*pair, f"clip {index}")
    else:
        assert ours == theirs, where


def _half_turns(theirs):
    """Where a rotation's sign is only rounding noise, by clip."""
    for clip in theirs["clips"]:
        rotations = clip["joint_rot"]
        yield {
            "euler": lambda r: np.abs(np.abs(r) - np.pi) < TOLERANCE,
            "quat": lambda r: np.abs(r[..., :1]) < 1e-9,
            "axisangle": lambda r: np.linalg.norm(r, axis=-1, keepdims=True) > np.pi - 1e-8,
            "6d": lambda r: np.zeros(r.shape, bool),
        }[theirs["representation"]](rotations)


def _take_signs(ours, theirs, key, where):
    np.copysign(ours[key], theirs[key], out=ours[key], where=where)


def _forgive_half_turns(ours, theirs):
    noisy = np.zeros(theirs["clips"][0]["joint_rot"].shape[1:], bool)
    for own, other, where in zip(ours["clips"], theirs["clips"], _half_turns(theirs), strict=True):
        _take_signs(own, other, "joint_rot", where)
        noisy |= where.any(axis=0)
        if "joint_quats" in other:
            _take_signs(own, other, "joint_quats", np.abs(other["joint_quats"][..., :1]) < 1e-9)
    for key in ("mean", "std", "constant_channels"):
        np.copyto(ours[key][3:], theirs[key][3:], where=noisy.ravel())


def compare(cli, folder, ending="npz", **options):
    """Asserts that both programs make the same of a folder, T-poses and all; returns Footing's."""
    theirs = build_theirs(folder, ending, **options)
    ours = build(cli, folder, "--keep-reference", *as_arguments(options), ending=ending)
    _forgive_half_turns(ours, theirs)
    assert_same(ours, theirs)
    return ours


def fill(folder, **clips):
    """Makes a folder of NAME.bvh, from paths or from text."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, clip in clips.items():
        content = clip.encode() if isinstance(clip, str) else clip.read_bytes()
        (folder / f"{name}.bvh").write_bytes(content)
    return folder


def retimed(text, frame_time):
    return re.sub(r"Frame Time:.*", f"Frame Time: {frame_time}", text)


def sided(path, left=r"Left\1", right=r"Right\1"):
    """One of the samples, with left and right spelt in a way that pybvh knows."""
    text = re.sub(r"(?<=JOINT )l([A-Z]\w*)", left, path.read_text())
    return re.sub(r"(?<=JOINT )r([A-Z]\w*)", right, text)
