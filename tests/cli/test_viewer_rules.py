"""What Footing calls accepted is what a separate reader of the viewer's rules loads."""

import random

import plain_anim
import pytest
from places import FAULTS, SHARED
from plain_anim import Anim, Track, constraint
from viewer_rules import Viewer

SWING = [(0, 32767, 32767, 32767), (65535, 36000, 32767, 32767)]
ARM = ["mCollarLeft", "mShoulderLeft", "mElbowLeft", "mWristLeft"]
LEG = ["mPelvis", "mHipRight", "mKneeRight", "mAnkleRight"]
WRONG_NAMES = ["mRoot", "mScreen", "mpelvis", "mElbowLfet", "left hand", "L HAND", "Hips"]


@pytest.fixture(scope="module")
def viewer(shared):
    tables = ("skeleton", "volumes", "attachments")
    return Viewer.from_tables(*(shared(f"notes/sl-{table}.tsv") for table in tables))


def find_accepted(cli, *paths):
    return [report["upload"]["accepted"] for report in cli.json("check", *paths, status=None)]


def draw_anim(rng, viewer):
    names = [name for name in ARM + LEG if rng.random() < 0.9]
    names += rng.sample(sorted(viewer.names), 2) + rng.sample(WRONG_NAMES, rng.random() < 0.15)
    pins = [
        constraint(
            rng.choices(["L_HAND", "R_FOOT", "PELVIS", "mHead", "GROUND"], [9, 9, 4, 1, 1])[0],
            rng.choice([0, 0, 1, 2, 2, 3, 4]),
            rng.choices(["GROUND", "HEAD", "Skull"], [9, 4, 1])[0],
            kind=rng.choices([0, 1, 2], [9, 4, 1])[0],
        )
        for _ in range(rng.choice([0, 1, 1, 1, 2, 10, 11]))
    ]
    return Anim(1, {name: Track(3, SWING) for name in names}, constraints=pins)


def test_made_files(cli, viewer, tmp_path):
    rng = random.Random(17)
    anims = [draw_anim(rng, viewer) for _ in range(200)]
    paths = [anim.write(tmp_path / f"{i:03}.anim") for i, anim in enumerate(anims)]
    loaded = [viewer.loads(anim) for anim in anims]
    assert 50 < sum(loaded) < 150
    assert find_accepted(cli, *paths) == loaded


def test_every_spelling_of_every_joint(cli, viewer, tmp_path):
    paths = [
        Anim(1, {name: Track(3, SWING)}).write(tmp_path / f"{i:03}.anim")
        for i, name in enumerate(viewer.names)
    ]
    assert dict(zip(viewer.names, find_accepted(cli, *paths), strict=True)) == dict.fromkeys(
        viewer.names, True
    )


def test_real_files(cli, viewer):
    folders = ("second-life", "overlays", "floor")
    paths = [path for folder in folders for path in sorted(SHARED.glob(f"{folder}/*.anim"))]
    loaded = [viewer.loads(plain_anim.read(path)) for path in paths]
    assert set(loaded) == {True, False}
    assert find_accepted(cli, *paths) == loaded


@pytest.mark.parametrize(
    "edit", ["--mirror", "--joints=upper-body", "--joint=mKneeLeft=off", "--stay-on-ground"]
)
def test_no_edit_breaks_a_file(to_anim, viewer, shared, edit):
    assert viewer.loads(to_anim(shared("second-life/linden_sit_ground.anim"), edit))


@pytest.mark.parametrize(
    ("name", "cause"), [("misspelt-joint", "mElbowLfet"), ("broken-chain", "mElbowLeft")]
)
def test_a_refusal_names_its_cause_and_its_remedy_mends_it(cli, to_anim, tmp_path, name, cause):
    source = FAULTS / f"{name}.anim"
    [report] = cli.json("check", source, status=4)
    [refusal] = [each for each in report["problems"] if each["code"] == "upload-refused"]
    assert cause in refusal["message"]
    assert cause in cli("convert", source, "-o", tmp_path / "out.anim", status=3).stderr
    assert not (tmp_path / "out.anim").exists()
    assert (cause in to_anim(source, *refusal["fix"].split()).tracks) == (name == "broken-chain")


def test_eleven_constraints_are_ignored_and_that_is_said(cli, shared):
    [report] = cli.json("check", shared("second-life/linden_clap.anim"))
    assert "constraints-ignored" in [problem["code"] for problem in report["problems"]]


def test_a_bvh_may_move_a_collision_volume(cli, to_anim):
    source = FAULTS / "collision-volume.bvh"
    assert find_accepted(cli, source) == [True]
    assert "LEFT_PEC" in to_anim(source).tracks
