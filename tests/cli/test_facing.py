"""--face-forward, --root-motion, --t-pose, --part, and the speed that In place removes."""

import copy

import glb_readers
import motions
import numpy as np
import plain_bvh
import pytest
from places import FAULTS, SAMPLES, SHARED, shared_params

WALK = FAULTS / "walk.bvh"


@pytest.fixture
def edit(cli, tmp_path):
    return lambda source, *recipe: motions.convert(cli, source, tmp_path / "out.bvh", *recipe)


def bearing(vector):
    return np.degrees(np.arctan2(vector[..., 0], vector[..., 2]))


def travel(clip, skip=0):
    hips = clip.positions()[skip:, 0]
    return hips[-1] - hips[0]


def facing(clip, left, right, skip=0):
    across = (clip.positions(left) - clip.positions(right))[skip:]
    return bearing(np.cross(across, [0, 1, 0]).mean(axis=0))


@pytest.mark.parametrize("degrees", [45, -100, 180, 2])
def test_travel_is_turned_to_plus_z(cli, edit, tmp_path, degrees):
    turned = tmp_path / "turned.bvh"
    motions.convert(cli, WALK, turned, "--turn", degrees)
    clip = edit(turned, "--face-forward")
    assert abs(bearing(travel(clip))) < 0.3
    assert np.linalg.norm(travel(clip)) == pytest.approx(200, abs=0.5)


def test_a_clip_that_goes_forwards_is_left_exact(edit):
    assert (edit(WALK, "--face-forward").rows == plain_bvh.read(WALK).rows).all()


def test_without_travel_the_mean_facing_counts(cli, edit, sit, tmp_path):
    turned = tmp_path / "turned.bvh"
    motions.convert(cli, sit, turned, "--turn", 70)
    assert abs(facing(edit(turned, "--face-forward"), "lThigh", "rThigh", 1)) < 0.5


@pytest.mark.parametrize(("degrees", "goes"), [(170, 180), (-80, -90), (40, 0)])
def test_a_walk_backwards_or_sideways_keeps_facing_ahead(cli, edit, tmp_path, degrees, goes):
    clip = copy.deepcopy(plain_bvh.read(WALK))
    distance = clip.channel("Hips", "Zposition").copy()
    clip.channel("Hips", "Xposition")[:] = distance * np.sin(np.radians(degrees))
    clip.channel("Hips", "Zposition")[:] = distance * np.cos(np.radians(degrees))
    turned = tmp_path / "turned.bvh"
    motions.convert(cli, motions.write(clip, tmp_path / "crab.bvh"), turned, "--turn", 123)
    assert abs((bearing(travel(edit(turned, "--face-forward"))) - goes + 180) % 360 - 180) < 0.3


@pytest.mark.parametrize(
    "path", [FAULTS / "walk-diagonal.bvh", *shared_params("floor/games105-run.bvh")]
)
def test_the_second_life_preset_faces_forwards(edit, path):
    assert abs(bearing(travel(edit(path, "--preset", "second-life"), 1))) < 3
    clip = edit(path, "--preset", "second-life", "--in-place")
    assert (
        abs(
            facing(clip, "lThigh", "rThigh", 1)
            if "lThigh" in clip.names
            else facing(clip, "mHipLeft", "mHipRight", 1)
        )
        < 8
    )


@pytest.mark.parametrize(
    ("recipe", "speed"), [("", 1), ("--speed 2", 2), ("--scale 0.3 --turn 30", 0.3)]
)
def test_the_speed_that_in_place_removed_is_reported(cli, recipe, speed):
    for command in ("info", "check"):
        report = cli.json(command, WALK, "--in-place", *recipe.split(), status=None)[0]
        assert report["removed_speed_m_per_s"] == pytest.approx(speed, rel=0.01)
    assert f"{speed:.2f} m/s" in cli("info", WALK, "--in-place", *recipe.split()).stdout
    assert "removed_speed_m_per_s" not in cli.json("info", WALK)[0]


@pytest.mark.parametrize("degrees", [0, 130])
def test_root_motion_moves_no_joint_and_the_root_carries_the_travel(edit, degrees):
    plain, clip = edit(WALK, "--turn", degrees), edit(WALK, "--turn", degrees, "--root-motion")
    assert clip.names == ["Root", *plain.names]
    assert np.abs(clip.positions()[:, 1:] - plain.positions()).max() < 1e-3
    assert np.abs(clip.positions("Root") - plain.positions("Hips") * [1, 0, 1]).max() < 1e-3
    axes = clip.world()[1][:, 0]
    assert np.abs(bearing(axes[:, :, 2]) - degrees).max() < 2 and np.allclose(axes[:, 1, 1], 1)


def test_a_rig_that_has_a_root_keeps_it(cli, edit, tmp_path):
    once = motions.convert(cli, WALK, tmp_path / "once.bvh", "--root-motion")
    twice = edit(tmp_path / "once.bvh", "--root-motion")
    assert twice.names == once.names and np.abs(twice.positions() - once.positions()).max() < 1e-3


def test_root_motion_is_ignored_for_second_life(cli, walk):
    assert "root-motion-ignored" in cli.json("info", walk, "--root-motion")[0]["warning_codes"]


CHARACTERS = ["xbot.glb", "mixamo-skin.fbx", "unreal-names-male.glb", "stormtrooper.dae"]


@pytest.mark.sweep
@pytest.mark.parametrize("ending", ["glb", "fbx"])
@pytest.mark.parametrize("character", [None, "character.glb", *CHARACTERS])
def test_another_reader_finds_the_root_and_the_same_figure(cli, tmp_path, character, ending):
    path = character and (SHARED / "characters" if character in CHARACTERS else SAMPLES) / character
    if path and not path.exists():
        pytest.skip("../shared is absent")
    scenes = []
    for extra in ([], ["--root-motion"]):
        output = tmp_path / f"{len(extra)}.{ending}"
        cli(
            "convert", WALK, "-o", output, "--turn", 50, *extra, *["--character", path] * bool(path)
        )
        scenes.append(glb_readers.load_with_assimp(output))
    plain, rooted = scenes
    metre = 100 if ending == "fbx" else 1
    name = next((n for n in ("Root", "root") if n in rooted.played), None)
    for other in set(plain.played) - {name}:
        if "hand" in other.lower() or "foot" in other.lower():
            assert np.abs(rooted.played[other] - plain.played[other])[:, :3, 3].max() < 1e-4 * metre
    root = rooted.played[name]
    assert np.abs(root[:, 1, 3]).max() < 1e-4 * metre
    # Some characters are built facing −Z, and walk that way.
    assert bearing(root[-1, :3, 3] - root[0, :3, 3]) % 180 == pytest.approx(50, abs=1)
    turn = root[30, :3, :3] @ np.linalg.inv(rooted.bound[name][:3, :3])
    assert bearing(turn[:, 2]) == pytest.approx(50, abs=3)
    for frame in (None, 30) if ending == "glb" else ():
        for before, after in zip(plain.skin(frame), rooted.skin(frame), strict=True):
            assert np.abs(before - after).max() < 1e-4


@pytest.mark.parametrize(
    "path", [FAULTS / "bones-along-x.bvh", *shared_params("corpus/lafan1-walk.bvh")]
)
def test_a_t_pose_is_the_new_rest_and_no_joint_moves(edit, path):
    plain, clip = edit(path, "--trim", ":60"), edit(path, "--trim", ":60", "--t-pose")
    assert np.abs(clip.positions() - plain.positions()).max() < 1e-2
    for name, way in {
        "LeftForeArm": [1, 0, 0],
        "RightHand": [-1, 0, 0],
        "LeftLeg": [0, -1, 0],
        "RightFoot": [0, -1, 0],
    }.items():
        offset = np.array(clip.joints[clip.names.index(name)].offset)
        assert offset @ way / np.linalg.norm(offset) > 0.999


def test_parts_are_the_finished_clips_own_frames(edit):
    recipe = (FAULTS / "walk-diagonal.bvh", "--preset", "second-life", "--lock-feet")
    whole = edit(*recipe).rows
    assert (edit(*recipe, "--part", ":25").rows == whole[:27]).all()
    assert (edit(*recipe, "--part", "25:").rows == np.r_[whole[:1], whole[26:]]).all()


@pytest.mark.parametrize(("least", "most"), [(0.5, 1.5), (2, 2.5), (2.9, 3.5)])
def test_a_loop_is_found_within_the_lengths_given(cli, walk, least, most):
    report = cli.json("info", walk, "--find-loop", "--loop-length", f"{least}:{most}")[0]
    assert least <= report["duration"] <= most


def test_a_loop_longer_than_the_clip_is_refused(cli):
    assert (
        "no loop of 5 s" in cli("info", WALK, "--find-loop", "--loop-length=5:8", status=3).stderr
    )
