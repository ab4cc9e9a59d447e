"""Files that once differed from the picture, and what is said of a file as it is written."""

import json

import numpy as np
import plain_anim
import plain_bvh
import pytest
import written
from motions import judge, stand, write
from places import FAULTS
from pytest import approx

# Second Life's figure is 1.83 m tall, and its pelvis is 1.061 m up when it stands.
PELVIS = 1.061


@pytest.fixture
def export(cli, tmp_path):
    def run(source, ending, *options):
        cli("convert", source, "-o", tmp_path / f"out.{ending}", "--force", *options)
        return tmp_path / f"out.{ending}"

    return run


def lowest_vertex(path):
    figure = written.Mannequin(path)
    return figure.lowest(figure.motion, np.arange(len(figure.world)), figure.names)[0]


@pytest.mark.parametrize("name", ["avastar_hug", "avastar_neck_6channel"])
def test_a_glb_stands_on_the_floor_wherever_the_file_has_its_hips(export, shared, name):
    path = export(shared(f"second-life/{name}.bvh"), "glb")
    assert lowest_vertex(path) == approx(0, abs=0.03)
    assert written.Mannequin(path).world[0, 0, 1, 3] == approx(PELVIS, abs=0.03)


@pytest.mark.parametrize(
    ("name", "option", "size"),
    [(None, "made-for", 0.3), (None, "avatar", 0.3), ("qavimator_chair_sit", "avatar", 2)],
)
def test_a_glb_is_the_avatar_that_was_grounded(export, shared, sit, name, option, size):
    source = shared(f"second-life/{name}.bvh") if name else sit
    path = export(source, "glb", f"--{option}={size}", "--ground")
    assert lowest_vertex(path) == approx(0, abs=0.02 * size)
    assert written.Mannequin(path).bound[0, 1] == approx(size * PELVIS, abs=0.005)


@pytest.mark.parametrize("kind", ["csv", "dataset"])
def test_a_petite_sit_ends_on_the_floor(cli, export, sit, tmp_path, kind):
    if kind == "csv":
        motion = written.read_csv(export(sit, "csv", "--scale=0.3"), "y", plain_anim.INCH)
    else:
        options = "--ground", "--avatar=0.3", "--positions", "--no-center-root", "--keep-reference"
        cli("dataset", sit, "-o", tmp_path / "set.npz", *options)
        motion = written.read_dataset(tmp_path / "set.npz", "y", plain_anim.INCH)
    hips = plain_bvh.read(sit).positions("hip")[:, 1] * plain_anim.INCH
    assert motion.positions[:, 0, 1] == approx(0.3 * (PELVIS + hips - hips[0]), abs=0.005)


def test_the_csv_of_an_unedited_clip_keeps_the_files_coordinates(export, shared):
    source = shared("second-life/avastar_hug.bvh")
    motion = written.read_csv(export(source, "csv"), "y", 1)
    assert motion.positions == approx(plain_bvh.read(export(source, "bvh")).positions(), abs=1e-5)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("corpus/cmu-daz-jump", []),
        ("second-life/avastar_lay", ["--unit=cm"]),
        ("second-life/qavimator_ground_sit", ["--body=file"]),
    ],
)
def test_an_anim_is_grounded_on_second_lifes_body(export, shared, sit, name, options):
    path = export(shared(f"{name}.bvh"), "anim", "--ground", *options)
    figure = written.Mannequin(export(sit, "glb", "--trim=:1"))
    figure.local, figure.world = (np.repeat(a, 40, axis=0) for a in (figure.local, figure.world))
    bearing = [name for name in figure.names if "Hand" not in name]
    lowest, _ = figure.lowest(written.play_anim(path, 40, 1), np.arange(40), bearing)
    assert np.percentile(lowest, [5, 50]) == approx(0, abs=0.03)


@pytest.mark.parametrize("output", ["out.bvh", "out/"])
def test_convert_warns_of_a_file_that_the_uploader_refuses(cli, shared, tmp_path, output):
    source = shared("second-life/qavimator_relaxed.bvh")
    report = judge(cli, source, "--preset=petite")
    (finding,) = [problem for problem in report["problems"] if problem["code"] == "upload-refused"]
    assert not report["upload"]["accepted"]
    done = cli("convert", source, "-o", f"{tmp_path}/{output}", "--preset=petite")
    assert finding["message"] in done.stderr


def test_an_unlooped_pose_is_a_finding_before_it_is_written(cli, tmp_path):
    pose = stand(1 / 30)
    pose.channel("lShldr", "Zrotation")[1] = 30
    source = write(pose, tmp_path / "pose.bvh")
    overlay, finding = judge(cli, source, "--format=anim")["problems"]
    assert finding["fix"] == "--looped yes"
    assert finding["message"] in cli("convert", source, "-o", tmp_path / "pose.anim").stderr
    assert judge(cli, source, "--format=anim", "--looped=yes")["problems"] == [overlay]


def test_a_bvh_is_said_to_lose_an_anims_settings(cli, export, walk, tmp_path):
    plain = cli("convert", export(walk, "anim"), "-o", tmp_path / "plain.bvh")
    source = export(walk, "anim", "--priority=4", "--hands=fist")
    assert "not saved: priority, hands" in cli("convert", source, "-o", tmp_path / "a.bvh").stderr
    assert "not saved" not in plain.stderr


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ("--trim=300:400", 1),
        ("--trim=300:400 --scale=0.5", 0.5),
        ("--trim=300:400 --avatar=2 --ground --mirror", 2),
        ("--trim=300:400 --to-up=z", 1),
    ],
)
@pytest.mark.parametrize("retargets", [False, True])
def test_the_bind_pose_ignores_the_recipe(export, shared, options, size, retargets):
    source, fixed = shared("corpus/lafan1-walk.bvh"), []
    if retargets:
        source, fixed = shared("corpus/accad-walk.bvh"), ["--retarget", source]
        options = options.replace("300:400", "70:")
    first = written.Mannequin(export(source, "glb", "--trim=:60", *fixed))
    second = written.Mannequin(export(source, "glb", *options.split(), *fixed))
    assert second.bound == approx(size * first.bound, abs=1e-4)
    if "to-up" not in options:
        assert second.unbind[:, :3, :3] == approx(first.unbind[:, :3, :3], abs=1e-5)


@pytest.mark.parametrize(
    ("option", "code"), [("--trim=:9999", "trim-past-end"), ("--body=second-life", "body-ignored")]
)
def test_info_warns_of_a_doubtful_recipe(cli, cases, option, code):
    (info,) = cli.json("info", cases / "baseline.bvh", option)
    assert info["warning_codes"] == [code]
    assert info["warnings"][0] in cli("info", cases / "baseline.bvh", option).stderr


def test_a_bvh_that_no_longer_shows_its_up_axis_is_warned_of(cli, tmp_path):
    source = FAULTS / "lie-down.bvh"
    assert cli("convert", source, "-o", tmp_path / "a.bvh", "--to-up=z").stderr == ""
    # Straight along Y, with its heels at Y = 0 and nothing beneath it: just like standing.
    lying = ["--to-up=z", "--trim=29:", "--centre", "--offset=0,900,900"]
    done = cli("convert", source, "-o", tmp_path / "b.bvh", *lying)
    is_misread = cli.json("info", tmp_path / "b.bvh")[0]["up"] != "z"
    assert is_misread
    assert "set the up axis to z" in done.stderr


@pytest.mark.parametrize("fps", [17, 24, 41.5, 60])
def test_an_anim_reopens_at_its_rate(cli, export, tmp_path, fps):
    """Even if a slower one could hold all its keys."""
    source = plain_anim.write_bvh(tmp_path / "turn.bvh", {"chest Xrotation": np.linspace(0, 5, 61)})
    frames = json.loads(cli("info", source, f"--fps={fps}", "--json").stdout)["frames"]
    assert cli.json("info", export(source, "anim", f"--fps={fps}"))[0]["frames"] == frames
