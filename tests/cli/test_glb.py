"""GLB files, as assimp reads them."""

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
from glb_readers import Glb, load_with_assimp


@pytest.fixture
def export(cli, tmp_path):
    def run(source, *options, **settings):
        cli("convert", source, "-o", tmp_path / "take 1.glb", "--force", *options, **settings)
        return tmp_path / "take 1.glb"

    return run


def check_mesh(glb):
    for primitive in glb.json["meshes"][0]["primitives"]:
        attributes = primitive["attributes"]
        points, normals = glb.read_bounded(attributes["POSITION"]), glb.read(attributes["NORMAL"])
        joints, weights = glb.read(attributes["JOINTS_0"]), glb.read(attributes["WEIGHTS_0"])
        triangles = glb.read(primitive["indices"]).reshape(-1, 3)
        assert np.allclose(np.linalg.norm(normals, axis=1), 1, rtol=0, atol=1e-6)
        assert np.allclose(weights.sum(axis=1), 1, rtol=0, atol=2e-7)
        assert (weights >= 0).all()
        assert not joints[weights == 0].any()
        assert joints.max() < len(glb.json["skins"][0]["joints"])
        a, b, c = points[triangles.T].astype(float)
        assert (np.sum(np.cross(b - a, c - a) * normals[triangles[:, 0]], axis=1) > -1e-9).all()


def check_keys(glb, fps):
    (animation,) = glb.json["animations"]
    targets = [tuple(channel["target"].values()) for channel in animation["channels"]]
    assert len(set(targets)) == len(targets)
    for channel in animation["channels"]:
        sampler = animation["samplers"][channel["sampler"]]
        times, keys = glb.read_bounded(sampler["input"])[:, 0], glb.read(sampler["output"])
        assert np.allclose(times, np.arange(len(keys)) / fps, rtol=1e-6)
        if channel["target"]["path"] == "rotation":
            assert np.allclose(np.linalg.norm(keys, axis=1), 1, rtol=0, atol=1e-6)
            assert (np.sum(keys[1:] * keys[:-1], axis=1) > -1e-6).all()


def check_against(path, truth):
    glb, scene = Glb(path), load_with_assimp(path)
    check_mesh(glb)
    for primitive, bound in zip(glb.json["meshes"][0]["primitives"], scene.skin(None), strict=True):
        box = glb.json["accessors"][primitive["attributes"]["POSITION"]]
        assert np.allclose(
            [bound.min(axis=0), bound.max(axis=0)], [box["min"], box["max"]], atol=1e-3
        )
    if len(truth.joints) == 0:
        assert "animations" not in glb.json
        return
    check_keys(glb, truth.fps)
    bones = [glb.json["nodes"][node]["name"] for node in glb.json["skins"][0]["joints"]]
    played = np.stack([scene.played[name][:, :3, 3] for name in bones], axis=1)
    expected = np.concatenate([truth.joints, truth.tips], axis=1)
    assert played.shape == expected.shape
    assert np.linalg.norm(played - expected, axis=2).max() <= truth.tolerance
    assert scene.seconds == pytest.approx((len(played) - 1) / truth.fps, abs=1e-3)


@pytest.mark.parametrize("source", EVERY_CLIP)
@pytest.mark.sweep
def test_assimp_plays_the_same_motion(cli, export, source):
    check_against(export(source, "--body=file"), read_truth(cli, source))


@pytest.mark.parametrize("name", ["assimp-01-01", "vicon-ofxbvh"])
def test_a_bind_pose_built_from_many_turns_stays_within_the_schema(export, shared, name):
    nodes = Glb(export(shared(f"corpus/{name}.bvh"))).json["nodes"]
    assert max(abs(part) for node in nodes for part in node.get("rotation", [])) <= 1


@pytest.mark.parametrize("up", TO_Y_UP)
def test_any_up_axis_becomes_y(cli, export, walk, up):
    check_against(export(walk, "--body=file", f"--up={up}"), read_truth(cli, walk, up=up))


@pytest.mark.parametrize(("channels", "n_frames"), SPARSE)
def test_few_channels_and_few_frames(cli, export, tmp_path, channels, n_frames):
    source = write_sparse(tmp_path, channels, n_frames)
    check_against(export(source), read_truth(cli, source))


def test_odd_names_survive(cli, export, tmp_path):
    source = write_odd_names(tmp_path)
    path = export(source)
    check_against(path, read_truth(cli, source))
    expected = [*ODD_NAMES[:6], "Twin_3", *ODD_NAMES[7:-1], "unit_end", "unit_end_end"]
    assert [node["name"] for node in Glb(path).json["nodes"]] == [
        *expected,
        "Armature_2",
        "Figure_2",
    ]


def test_a_number_with_a_bare_exponent_is_still_json(export, tmp_path):
    source = write_chain(tmp_path / "tiny.bvh", "AB", [[1, 2, 3, 4]], offset="1e-8 1 0")
    nodes = Glb(export(source, "--unit", "m")).json["nodes"]
    assert nodes[1]["translation"] == pytest.approx([1e-8, 1, 0])


def test_the_animation_is_named_after_the_file(export, walk):
    assert Glb(export(walk)).json["animations"][0]["name"] == "take 1"


def test_the_locale_changes_nothing(export, walk, german):
    assert export(walk).read_bytes() == export(walk, env=german).read_bytes()


def test_scale_resizes_the_whole_figure(cli, export, walk):
    truth = read_truth(cli, walk)
    truth.joints, truth.tips = 0.3 * truth.joints, 0.3 * truth.tips
    check_against(export(walk, "--body=file", "--scale", "0.3"), truth)


@pytest.mark.parametrize(
    ("name", "head", "left_hand", "left_foot"),
    [
        ("lafan1-walk", "Head", "LeftHand", "LeftFoot"),
        ("bandai-walk", "Head", "Hand_L", "Foot_L"),
        ("rokoko-dance", "Head", "LeftHand", "LeftFoot"),
    ],
)
def test_rigs_along_x_are_bound_upright(export, shared, name, head, left_hand, left_foot):
    scene = load_with_assimp(export(shared(f"corpus/{name}.bvh"), "--trim", ":60"))
    head, hand, foot = (scene.bound[joint][:3, 3] for joint in (head, left_hand, left_foot))
    assert 1.1 < head[1] < 1.8
    assert np.hypot(head[0], head[2]) < 0.1
    assert hand[0] > 0.45
    assert foot[0] > 0
    assert 0.03 < foot[1] < 0.15
    assert abs(np.concatenate(scene.skin(None))[:, 1].min()) < 0.02


def test_a_zero_pose_that_stands_is_the_bind_pose(export, walk):
    nodes = Glb(export(walk, "--body=file")).json["nodes"]
    for node, joint in list(zip(nodes, plain_bvh.read(walk).joints, strict=False))[1:]:
        assert node["rotation"] == [0, 0, 0, 1]
        assert node["translation"] == pytest.approx(np.multiply(joint.offset, 0.0254))
    assert nodes[0]["rotation"] == pytest.approx([0, 0, 0, 1])


def test_the_figure_is_light_and_its_sides_differ(export, walk):
    path = export(walk)
    glb = Glb(path)
    materials = glb.json["materials"]
    left, right, _ = load_with_assimp(path).skin(None)
    assert [material["name"] for material in materials] == ["Left", "Right", "Centre"]
    assert len({tuple(m["pbrMetallicRoughness"]["baseColorFactor"]) for m in materials}) == 3
    assert left[:, 0].mean() > 0.1 > -0.1 > right[:, 0].mean()
    assert sum(len(glb.read(p["indices"])) for p in glb.json["meshes"][0]["primitives"]) < 3 * 8000


@pytest.mark.parametrize("sample", ["walk", "sit"])
def test_the_skinned_figure_is_the_body_that_check_measures(cli, export, request, sample):
    source = request.getfixturevalue(sample)
    (report,) = cli.json("check", source, "--body", "file", status=None)
    scene = load_with_assimp(export(source))
    for frame in range(0, len(report["clearance_mm"]), 10):
        lowest_mm = 1000 * np.concatenate(scene.skin(frame))[:, 1].min()
        assert lowest_mm == pytest.approx(report["clearance_mm"][frame], abs=10)
