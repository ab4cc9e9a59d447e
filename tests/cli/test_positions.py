"""Joint positions in .npy: which shapes open, and the skeleton that is fitted to them."""

import io
import os
import pickle
import struct
import subprocess
import sys
from pathlib import Path

import generated
import numpy as np
import plain_bvh
import pytest
from generated import NAMES, PARENTS
from places import ON_WINE, shared_params

RAMP = np.linspace(0, 1, 40)


def dance(n_joints=22, seed=0):
    """Every joint wanders about every axis, on rigid bones."""
    angles = 22 * generated.wander((len(RAMP), 24, 3), 5, seed)
    angles[:, 0] *= [0.5, 4, 0.5]
    turns = {name: list(zip("XYZ", angles[:, j].T, strict=True)) for j, name in enumerate(NAMES)}
    return generated.pose(turns, len(RAMP), n_joints) + RAMP[:, None, None] * [1, 0, 2]


def mean_error_mm(a, b):
    return 1000 * np.linalg.norm(a - b, axis=2).mean()


@pytest.fixture
def save(tmp_path):
    def run(array, name="motion.npy"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        np.save(tmp_path / name, array)
        return tmp_path / name

    return run


@pytest.fixture
def fit(cli, save, tmp_path):
    """The BVH that is made of an array."""

    def run(array, *options):
        cli("convert", save(array), "-o", tmp_path / "fit.bvh", "--force", *options)
        return tmp_path / "fit.bvh"

    return run


@pytest.mark.parametrize("n_joints", [22, 24])
@pytest.mark.parametrize("seed", range(3))
def test_rigid_bones_are_met_exactly(fit, n_joints, seed):
    points = dance(n_joints, seed)
    assert np.abs(generated.read(fit(points)) - points).max() < 1e-5


@pytest.mark.parametrize("path", shared_params("positions/*.npy"))
def test_generated_clips_are_met_within_6_mm(fit, path):
    assert mean_error_mm(generated.read(fit(np.load(path))), np.load(path)) < 6


def test_wavering_bones_are_fitted_nearer_the_truth_than_the_file_is(fit):
    truth = dance()
    given = truth + np.random.default_rng(0).normal(0, 0.004, truth.shape)
    fitted = generated.read(fit(given))
    assert mean_error_mm(fitted, given) < 6
    assert mean_error_mm(fitted, truth) < 0.9 * mean_error_mm(given, truth)


LAYOUTS = {
    "float64": lambda p: p.astype(np.float64),
    "big-endian": lambda p: p.astype(">f4"),
    "big-endian-64": lambda p: p.astype(">f8"),
    "fortran": np.asfortranarray,
    "batch": lambda p: p[None],
    "mdm": lambda p: p.transpose(1, 2, 0)[None].copy(),
    "mdm-alone": lambda p: p.transpose(1, 2, 0).copy(),
    "mdm-fortran": lambda p: np.asfortranarray(p.transpose(1, 2, 0)[None]),
    "padded": lambda p: np.concatenate([p, 0 * p]),
}


@pytest.mark.parametrize("n_frames", [3, 22])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_file(fit, layout, n_frames):
    points = dance()[:n_frames].astype(np.float32)
    assert fit(points).read_bytes() == fit(LAYOUTS[layout](points)).read_bytes()


def test_a_later_header_and_a_pipe_give_the_same_file(cli, fit):
    piped = io.BytesIO()
    np.lib.format.write_array(piped, dance(), version=(3, 0))
    assert cli("convert", "-", "-o", "-", stdin=piped.getvalue()).stdout == fit(dance()).read_text()


def test_the_skeleton_has_smpls_names_and_rests_in_a_t_pose(fit):
    clip = plain_bvh.read(fit(dance(24)))
    parents = {joint.name: clip.names[joint.parent] for joint in clip.joints[1:]}
    assert parents == {name: NAMES[PARENTS[j]] for j, name in enumerate(NAMES) if j > 0}
    offsets = {joint.name: np.array(joint.offset) for joint in clip.joints}
    for side, x in (("left", 1), ("right", -1)):
        for name, way in {"elbow": [x, 0, 0], "wrist": [x, 0, 0], "knee": [0, -1, 0]}.items():
            bone = offsets[f"{side}_{name}"]
            assert bone / np.linalg.norm(bone) == pytest.approx(way)
        assert x * offsets[f"{side}_hip"][0] > 0.05
        assert offsets[f"{side}_foot"][2] > 0.1


@pytest.mark.parametrize("twist", [-50, 0, 70])
def test_knees_and_elbows_bend_forwards_about_their_hinges(fit, twist):
    bend = 45 + 90 * RAMP
    angles = {
        "left_hip": [("X", -60 * RAMP), ("Y", twist / 2)],
        "left_knee": [("X", bend)],
        "left_shoulder": [("Z", -80 * RAMP), ("X", twist)],
        "left_elbow": [("Y", -bend)],
    }
    clip = plain_bvh.read(fit(generated.pose(angles, len(RAMP))))
    for joint, axis, sign in (("left_knee", "X", 1), ("left_elbow", "Y", -1)):
        assert sign * clip.channel(joint, f"{axis}rotation") == pytest.approx(bend, abs=9)
        for other in set("XYZ") - {axis}:
            assert np.abs(clip.channel(joint, f"{other}rotation")).max() < 3


def test_a_limb_that_trembles_about_straight_does_not_spin(fit):
    points = generated.pose({"left_elbow": [("Y", -70 * np.sin(np.pi * RAMP) ** 8)]}, len(RAMP))
    points += np.random.default_rng(1).normal(0, 0.005, points.shape)
    clip = plain_bvh.read(fit(points))
    for name in ("left_shoulder", "right_shoulder", "left_hip", "right_hip"):
        turns = clip.world()[1][:, clip.names.index(name)]
        cosines = (np.einsum("fij,fij->f", turns[1:], turns[:-1]) - 1) / 2
        assert np.degrees(np.arccos(cosines.min())) < 10


def test_a_sole_stays_level_under_a_leg_that_leans_sideways(fit):
    angles = {"left_hip": [("Z", 25 * RAMP)], "left_ankle": [("Z", -25 * RAMP)]}
    clip = plain_bvh.read(fit(generated.pose(angles, len(RAMP))))
    assert np.abs(clip.world()[1][:, clip.names.index("left_ankle"), 1, 0]).max() < 0.05


def test_toes_stay_flat_on_the_floor_as_the_heel_rises(fit):
    points = generated.pose({"left_ankle": [("X", 50 * RAMP**4)]}, len(RAMP))
    points[..., 1] -= points[:, 10:11, 1]
    clip = plain_bvh.read(fit(points))
    forwards = clip.world()[1][..., 2]
    assert forwards[-1, clip.names.index("left_ankle"), 1] < -0.6
    assert np.abs(forwards[:, clip.names.index("left_foot"), 1]).max() < 0.1


@pytest.mark.parametrize(
    ("axes", "scale", "up", "unit"),
    [(np.eye(3), 100, "y", 0.01), ([[1, 0, 0], [0, 0, 1], [0, -1, 0]], 1000, "z", 0.001)],
)
def test_other_units_and_axes_are_found(cli, save, fit, axes, scale, up, unit):
    points = dance() @ axes * scale
    [info] = cli.json("info", save(points))
    assert (info["up"], info["metres_per_unit"]) == (up, unit)
    assert np.abs(generated.read(fit(points)) - points).max() * unit < 1e-5


@pytest.mark.parametrize("height", [-0.02, 0, 0.05])
@pytest.mark.parametrize("pitch", [80, 90, -90])
def test_someone_who_lies_down_throughout_still_has_y_up(cli, save, pitch, height):
    points = generated.pose({"pelvis": [("X", pitch)], "left_knee": [("X", 5 * RAMP)]}, len(RAMP))
    points[..., 1] += height - points[..., 1].min()
    points[..., 2] -= points[0, 7, 2]
    assert cli.json("info", save(points))[0]["up"] == "y"


@pytest.mark.parametrize("turn", [0, 180])
def test_someone_who_stands_at_the_origin_with_z_up_is_not_lying(cli, save, turn):
    points = generated.pose({"pelvis": [("Y", turn)], "left_elbow": [("Y", -9 * RAMP)]}, len(RAMP))
    [info] = cli.json("info", save(points @ [[1, 0, 0], [0, 0, 1], [0, -1, 0]]))
    assert (info["up"], info["warnings"]) == ("z", [])


def test_swapped_axes_are_said_to_make_a_mirror_image(cli, save):
    assert cli.json("info", save(dance()[..., [0, 2, 1]]))[0]["warning_codes"] == ["mirrored"]


def test_the_rate_is_a_guess_until_it_is_given(cli, save, fit, walk):
    [guessed] = cli.json("info", save(dance()))
    [given] = cli.json("info", save(dance()), "--source-fps", 30)
    assert (guessed["fps"], guessed["fps_guessed"], guessed["frames"]) == (20, True, 40)
    assert (given["fps"], given["fps_guessed"], given["frames"]) == (30, False, 40)
    assert "guess" in cli("info", save(dance())).stdout
    assert plain_bvh.read(fit(dance(), "--source-fps", 25)).frame_time == 0.04
    [stated] = cli.json("info", walk, "--source-fps", 60)
    assert (stated["fps"], stated["warning_codes"]) == (30, ["rate-ignored"])


def test_a_joined_array_has_the_given_rate_too(cli, save):
    options = "--source-fps", 60, "--append", save(dance(), "next.npy"), "--blend", 0
    assert cli.json("info", save(dance()), *options)[0]["frames"] in (79, 80)


def test_each_sample_of_a_batch_is_a_take(cli, save, fit, tmp_path):
    samples = np.stack([dance(seed=seed) for seed in range(10)])
    samples[1, 21:] = 0
    [info] = cli.json("info", save(samples))
    assert [take["duration"] for take in info["takes"][:3]] == [1.95, 1, 1.95]
    assert mean_error_mm(generated.read(fit(samples, "--take", 3)), samples[2]) < 0.01
    [report] = cli.json("check", save(samples), status=None)
    assert report["warning_codes"] == ["takes-left-out"]

    cli("convert", save(samples), "-o", f"{tmp_path}/all/")
    names = sorted(path.name for path in (tmp_path / "all").iterdir())
    assert names == [f"motion_{number:02}.bvh" for number in range(1, 11)]
    assert mean_error_mm(generated.read(tmp_path / "all" / "motion_10.bvh"), samples[9]) < 0.01
    cli("convert", save(samples), "-o", f"{tmp_path}/one/", "--take", 2)
    assert [path.name for path in (tmp_path / "one").iterdir()] == ["motion.bvh"]


def test_a_dataset_holds_every_take(cli, save, tmp_path):
    samples = np.stack([dance(seed=seed) for seed in range(3)])
    cli("dataset", save(samples, "in/a.npy").parent, "-o", tmp_path / "set.npz", "--no-center-root")
    data = np.load(tmp_path / "set.npz")
    assert list(data["filenames"]) == ["a_1", "a_2", "a_3"]
    assert data["clip_2_root_pos"] == pytest.approx(samples[2, :, 0], abs=1e-5)


def test_a_dataset_warns_of_mixed_units(cli, save, tmp_path):
    folder = save(dance(), "in/a.npy").parent
    save(1.3 * dance(), "in/tall.npy")
    save(100 * dance(), "in/cm.npy")
    said = cli("dataset", folder, "-o", tmp_path / "set.npz").stderr
    assert "in 1 clip (cm), the lengths seem to be in another unit" in said


def test_all_takes_combine_without_a_warning(cli, save, tmp_path):
    path = save(np.stack([dance(), dance(seed=1)]))
    assert cli("convert", path, "--combine", "-o", tmp_path / "all.glb").stderr == ""
    assert len(cli.json("info", tmp_path / "all.glb")[0]["takes"]) == 2
    assert cli("info", path, "--take", 9, status=2).stderr.endswith("the file has 1, 2\n")


def test_an_npz_is_refused_as_such(cli, tmp_path):
    np.savez(tmp_path / "motion.npz", poses=np.zeros((5, 156)))
    assert "np.savez" in cli("info", tmp_path / "motion.npz", status=3).stderr


def test_other_arrays_beside_captures_are_passed_over(cli, save, walk, tmp_path):
    folder = save(np.zeros(263), "in/Mean.npy").parent
    save(dance(), "in/motion.npy")
    assert "Mean.npy" in cli("info", folder, status=3).stderr
    (folder / "walk.bvh").write_bytes(walk.read_bytes())
    names = [Path(info["file"]).name for info in cli.json("info", folder)]
    assert names == ["motion.npy", "walk.bvh"]


def test_frames_with_nan_hold_a_whole_pose_and_fail_the_check(cli, save, fit):
    points = dance()
    broken = points.copy()
    broken[:2, 5, 0] = broken[30:33, 20, 1] = np.nan
    held = points[[2, 2, *range(2, 30), 29, 29, 29, *range(33, 40)]]
    assert np.abs(generated.read(fit(broken)) - held).max() < 1e-5
    [report] = cli.json("check", save(broken), status=4)
    [problem] = [problem for problem in report["problems"] if problem["code"] == "not-finite"]
    assert problem["stretches"] == [[0, 1], [30, 32]]


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (self.path,)


def test_a_pickle_is_never_loaded(cli, save, tmp_path):
    trap = Trap(str(tmp_path / "sprung"))
    (tmp_path / "bare.npy").write_bytes(pickle.dumps(trap))
    for path in (save({"motion": trap}), tmp_path / "bare.npy"):
        assert "pickle" in cli("info", path, status=3).stderr
    assert not (tmp_path / "sprung").exists()


def test_the_line_that_is_shown_for_mdms_pickle_works(cli, save, tmp_path):
    results = {"motion": dance().transpose(1, 2, 0)[None], "text": ["dance"], "lengths": [40]}
    message = cli("info", save(results, "a 'b.npy" if ON_WINE else 'a "b\\.npy'), status=3).stderr
    subprocess.run([sys.executable, "-c", message.split("Python: ")[1]], cwd=tmp_path, check=True)
    assert cli.json("info", tmp_path / "joints.npy")[0]["frames"] == 40


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.ones((5, 263)), "recover_from_ric"),
        (np.ones((5, 17, 3)), "(5, 17, 3)"),
        (np.ones((5, 66)), "(5, 66)"),
        (np.ones((22, 3)), "(22, 3)"),
        (np.ones((2, 2, 5, 22, 3)), "(2, 2, 5, 22, 3)"),
        (np.float32(1), "shape is ()"),
        (np.ones((0, 22, 3)), "no frames"),
        (dance().astype(np.float16), "float32"),
        (dance().astype(int), "“i8”"),
        (np.zeros((5, 22, 3)), "zero"),
        (np.full((5, 22, 3), np.nan), "NaN"),
        (np.ones((5, 22, 3)), "skeleton"),
        (0.3 * generated.wander((60, 24, 3), 5, 0), "rotations"),
        (dance()[:, ::-1], "order of joints"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_arrays_are_refused_with_the_cause(cli, save, array, cause):
    assert cause in cli("info", save(array), status=3).stderr


def claim(shape):
    text = f"{{'descr': '<f4', 'fortran_order': False, 'shape': {shape}}}".encode()
    return b"\x93NUMPY\x01\x00" + struct.pack("<H", len(text)) + text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a NumPy array"),
        (b"PK\x03\x04 and so on", "np.savez"),
        (claim((5, 22, 3))[:30], "header"),
        (claim((5, 22, 3)) + bytes(1000), "needs 1320 bytes, and it holds 1000"),
        (claim((10**7, 22, 3)), "limit"),
        (claim((10**30, 10**30, 22, 3)), "limit"),
        (claim((10**6, 1, 22, 3)), "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_short_and_oversized_files_are_refused_with_the_cause(cli, tmp_path, content, cause):
    (tmp_path / "bad.npy").write_bytes(content)
    assert cause in cli("info", tmp_path / "bad.npy", status=3).stderr


@pytest.mark.parametrize(
    "options",
    [
        ["--format", "glb"],
        ["--format", "fbx"],
        ["--format", "vrma"],
        ["--format", "anim", "--preset", "second-life"],
    ],
    ids=lambda options: options[1],
)
def test_an_export_keeps_the_length_and_the_floor(cli, save, walk, tmp_path, options):
    points = generated.degrade(generated.from_capture(cli, walk, tmp_path), 1, -0.08)
    path = tmp_path / f"out.{options[1]}"
    cli("convert", save(points), "-o", path, "--fix", *options)
    assert abs(cli.json("check", path, status=None)[0]["steady_mm"]) < 15
    assert cli.json("info", path)[0]["duration"] == pytest.approx((len(points) - 1) / 20, abs=0.06)
