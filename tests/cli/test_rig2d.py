"""2D rigs, rebuilt from their JSON by the rule in docs/exports.md."""

import numpy as np
import plain_bvh
import pytest
from exported import (
    EVERY_CLIP,
    ODD_NAMES,
    SPARSE,
    TO_Y_UP,
    read_truth,
    write_chain,
    write_odd_names,
    write_sparse,
)
from glb_readers import parse_json
from places import ROOT

UP = np.array([0, 1, 0])


@pytest.fixture
def export(cli):
    def run(source, *options, **settings):
        done = cli("convert", source, "-o", "-", "--format", "rig2d", *options, **settings)
        return parse_json(done.stdout)

    return run


def track(rig, key):
    return np.array([frame[key] for frame in rig["frames"]])


def find_bone(rig, name):
    return [bone["name"] for bone in rig["bones"]].index(name)


def rebuild(rig):
    """Starts and ends as complex numbers, and headings in degrees, by bone and then frame."""
    shifts = (track(rig, "shift_x") + 1j * track(rig, "shift_y")).T
    angles, scales = track(rig, "angle").T, track(rig, "scale").T
    root = track(rig, "root") @ [1, 1j]
    starts, ends, headings = [], [], []
    for index, bone in enumerate(rig["bones"]):
        parent = bone["parent"]
        origin, base = (ends[parent], headings[parent]) if parent >= 0 else (root, 0)
        starts.append(origin + shifts[index] * np.exp(1j * np.radians(base)))
        headings.append(base + angles[index])
        drawn = bone["length"] * scales[index]
        ends.append(starts[-1] + drawn * np.exp(1j * np.radians(headings[-1])))
    return np.array(starts), np.array(ends), np.array(headings)


def check_against(rig, truth, names=None):
    names = names or truth.names
    assert len(rig["frames"]) == max(len(truth.joints), 1)
    assert rig["fps"] == pytest.approx(truth.fps)
    assert len({bone["name"] for bone in rig["bones"]}) == len(rig["bones"])
    assert (np.sort(track(rig, "order")) == np.arange(len(rig["bones"]))).all()
    assert np.abs(np.diff(track(rig, "angle"), axis=0)).max(initial=0) <= 180.001
    if len(truth.joints) == 0:
        return
    flat = (truth.joints - rig["origin"]) @ rig["right"] + 1j * truth.joints[:, :, 1]

    def miss(points, name):
        """Joints may share a name, and then any of them will do."""
        candidates = flat[:, [other == name for other in names]]
        return np.abs(candidates - points[:, None]).min(axis=1)

    starts, ends, _ = rebuild(rig)
    for bone, start, end, scale in zip(
        rig["bones"], starts, ends, track(rig, "scale").T, strict=True
    ):
        assert miss(start, bone["joint"]).max() <= truth.tolerance, bone
        if "end_joint" in bone:
            steadied = np.where(scale <= 0.2, 2 * scale * bone["length"], 0)
            assert (miss(end, bone["end_joint"]) <= truth.tolerance + steadied).all(), bone


# That one file is a single joint.
@pytest.mark.parametrize("source", [p for p in EVERY_CLIP if p.id != "edited-unclosed-brace.bvh"])
@pytest.mark.sweep
def test_the_json_alone_gives_the_projected_joints(cli, export, source):
    truth = read_truth(cli, source)
    names = plain_bvh.parse(cli("convert", source, "-o", "-").stdout).names
    for view in ("front", "side"):
        check_against(export(source, "--view", view), truth, names)


@pytest.mark.parametrize("up", TO_Y_UP)
def test_any_up_axis_is_up_in_the_picture(cli, export, walk, up):
    check_against(export(walk, "--body=file", f"--up={up}"), read_truth(cli, walk, up=up))


@pytest.mark.parametrize(("channels", "n_frames"), SPARSE)
def test_few_channels_and_few_frames(cli, export, tmp_path, channels, n_frames):
    source = write_sparse(tmp_path, channels, n_frames)
    check_against(export(source, "--view", "side"), read_truth(cli, source))


def test_the_manuals_example_draws_the_same(export, walk):
    example = {}
    exec((ROOT / "docs" / "exports.md").read_text().split("```python")[1].split("```")[0], example)
    rig = export(walk, "--view", "side")
    drawn = [list(example["draw"](rig, frame)) for frame in rig["frames"]]
    assert np.allclose(np.transpose(drawn), rebuild(rig)[:2])


def test_a_person_has_the_same_sixteen_bones(export, walk):
    bones = export(walk)["bones"]
    parents = {b["name"]: bones[b["parent"]]["name"] if b["parent"] >= 0 else None for b in bones}
    expected = {"hips": None, "chest": "hips", "neck": "chest", "head": "neck"}
    for side in ("left", "right"):
        for top, *limb in (
            ("chest", "upper_arm", "forearm", "hand"),
            ("hips", "thigh", "shin", "foot"),
        ):
            chain = [top] + [f"{side}_{name}" for name in limb]
            expected |= dict(zip(chain[1:], chain, strict=False))
    assert parents == expected
    assert all(bone["name"].startswith(bone["side"]) for bone in bones[4:])


@pytest.mark.parametrize("degrees", [0, 37, 180])
def test_the_views_follow_the_figures_facing(cli, export, walk, tmp_path, degrees):
    # A dummy root turns the walk, which goes along +Z.
    hierarchy, motion = walk.read_text().split("MOTION\n")
    lines = motion.splitlines()
    source = tmp_path / "turned.bvh"
    source.write_text(
        hierarchy.replace("ROOT", "ROOT Turn\n{\nOFFSET 0 0 0\nCHANNELS 1 Yrotation\nJOINT")
        + "}\nMOTION\n"
        + "\n".join(lines[:2] + [f"{degrees} {row}" for row in lines[2:]])
    )
    forward = np.array([np.sin(np.radians(degrees)), 0, np.cos(np.radians(degrees))])
    front, side = export(source), export(source, "--view", "side")
    assert np.allclose(front["right"], np.cross(UP, forward), atol=0.02)
    assert np.allclose(side["right"], forward, atol=0.02)
    assert track(side, "root")[0, 0] == 0
    assert track(side, "root")[-1, 0] > 1

    left, right = find_bone(side, "left_thigh"), find_bone(side, "right_thigh")
    assert (track(side, "order")[:, right] > track(side, "order")[:, left]).all()
    assert (rebuild(front)[0][left].real > rebuild(front)[0][right].real).all()


def test_depth_order_follows_depth(cli, export, walk):
    rig, truth = export(walk), read_truth(cli, walk)
    shins = [find_bone(rig, "left_shin"), find_bone(rig, "right_shin")]
    left, right = (
        (truth.at(rig["bones"][i]["joint"]) + truth.at(rig["bones"][i]["end_joint"]))[:, 2]
        for i in shins
    )
    clear = np.abs(left - right) > 0.02
    left_in_front = np.greater(*track(rig, "order")[:, shins].T)
    assert (left_in_front == (left > right))[clear].all()
    assert 0.3 < left_in_front.mean() < 0.7


def export_pointer(export, folder, rows):
    """Two bones along Y. Turning the first 90° about X points it at the camera."""
    source = write_chain(folder / "pointer.bvh", "AB", rows, "Zrotation Xrotation", "0 50 0")
    return export(source, "--up", "y", "--reference", "none")


def test_a_bone_that_trembles_at_the_camera_holds_still(export, tmp_path):
    rng = np.random.default_rng(3)
    tilts = np.concatenate([np.arange(0, 90, 5), 90 + rng.uniform(-3, 3, 40), np.arange(85, 0, -5)])
    rig = export_pointer(export, tmp_path, [[0, tilt, 0, -tilt] for tilt in tilts])
    assert np.allclose(rebuild(rig)[2], 90, atol=0.01)
    assert np.allclose(track(rig, "scale")[:, 0], np.abs(np.cos(np.radians(tilts))), atol=1e-4)


def test_a_bone_that_passes_the_camera_turns_evenly(export, tmp_path):
    rig = export_pointer(export, tmp_path, [[0, tilt, 0, -tilt] for tilt in range(181)])
    pointer, child = rebuild(rig)[2]
    assert abs(pointer[-1] - pointer[0]) == pytest.approx(180)
    # The scale is under 0.2 from 79° to 101°, so the half turn takes 24 steps.
    assert np.abs(np.diff(pointer)).max() == pytest.approx(180 / 24, abs=0.01)
    assert np.allclose(child, 90, atol=0.01)


def test_a_bone_that_never_shows_its_length_never_turns(export, tmp_path):
    rig = export_pointer(export, tmp_path, [[turn, 88, 0, 0] for turn in range(0, 360, 40)])
    assert np.ptp(track(rig, "angle"), axis=0).max() == 0


def test_angles_are_unwrapped(export, tmp_path):
    turns = np.arange(0, 1000, 25)
    rig = export_pointer(export, tmp_path, [[turn, 0, -turn, 0] for turn in turns])
    assert np.allclose(track(rig, "angle"), np.stack([90 + turns, -turns], axis=1))


def test_odd_names_survive_in_any_locale(cli, export, tmp_path, german):
    source = write_odd_names(tmp_path)
    rig = export(source, env=german)
    check_against(rig, read_truth(cli, source), [*ODD_NAMES[:-1], "unit_end"])
    names = [bone["name"] for bone in rig["bones"]]
    assert names == [*ODD_NAMES[:6], "Twin_3", *ODD_NAMES[7:-1], "unit_end"]


def test_a_rig_without_bones_says_so(cli, tmp_path):
    source = write_chain(tmp_path / "point.bvh", "A", [[1, 2]], offset="0 0 0")
    done = cli("convert", source, "-o", tmp_path / "out.json", status=3)
    assert "a 2D rig needs a bone" in done.stderr
    assert list(tmp_path.iterdir()) == [source]
