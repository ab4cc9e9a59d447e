"""Clips on a character: where its limbs point, and where its skin is."""

import shutil

import numpy as np
import plain_anim
import pytest
from exported import read_truth
from figures import degrees_between, make
from made_models import Gltf, make_mesh_body, split_glb
from peers import CHARACTER, play, spread
from pytest import approx

ON_HIKER = ["--character", CHARACTER]
MIXAMO_LIMBS = [("Arm", "ForeArm"), ("ForeArm", "Hand"), ("UpLeg", "Leg"), ("Leg", "Foot")]
HIKER_LIMBS = [("UpperArm", "LowerArm"), ("LowerArm", "Hand")]
HIKER_LIMBS += [("UpperLeg", "LowerLeg"), ("LowerLeg", "Foot")]
REAL = ["xbot.glb", "soldier.glb", "vrm0-godette.vrm", "unreal-names-male.glb", "mixamo-skin.fbx"]


def judge(cli, path, *recipe):
    return cli.json("check", path, *recipe, status=None)[0]


def find(truth, name):
    (found,) = [each for each in truth.names if each.split(":")[-1] == name]
    return truth.at(found)


def aim(truth, limbs):
    ways = [find(truth, s + b) - find(truth, s + a) for a, b in limbs for s in ("Left", "Right")]
    return np.array(ways)


@pytest.mark.parametrize("pose", ["t", "a"])
def test_limbs_point_as_the_sources_whatever_the_rest_and_the_axes(cli, tmp_path, pose):
    source = make(tmp_path, "mixamo", pose, "y-up-cm")[0]
    given, made = read_truth(cli, source), read_truth(cli, source, choice=ON_HIKER)
    assert degrees_between(aim(given, MIXAMO_LIMBS), aim(made, HIKER_LIMBS)).max() < 2


def test_limbs_of_a_capture_point_the_same_on_x_bot(cli, shared):
    source = shared("corpus/cmu-cgspeed-walk.bvh")
    made = read_truth(cli, source, choice=["--character", shared("characters/xbot.glb")])
    given = read_truth(cli, source)
    assert degrees_between(aim(given, MIXAMO_LIMBS), aim(made, MIXAMO_LIMBS)).max() < 2


@pytest.mark.parametrize("name", [None, *REAL])
@pytest.mark.sweep
def test_a_grounded_walk_has_its_soles_on_the_floor(cli, shared, walk, tmp_path, name):
    source = shared("corpus/cmu-cgspeed-walk.bvh") if name else walk
    character = shared(f"characters/{name}") if name else CHARACTER
    recipe = ["--character", character, "--ground", "--lock-feet", "--fps=30"]
    report = judge(cli, source, *recipe)
    assert report["verdict"] == "grounded"
    assert min(report["clearance_mm"]) > -8
    assert max(report["clearance_mm"]) < 15


def test_the_lowest_vertex_is_found_in_any_posture(cli, sit, tmp_path):
    """The search skips most of the skin; assimp's reading leaves out none."""
    rng = np.random.default_rng(3)
    for x, y, z in rng.uniform(-180, 180, (3, 3)):
        recipe = [*ON_HIKER, f"--rotate=Hips:{x},{y},{z}", f"--rotate=Spine:{z / 4},0,{x / 4}"]
        cli("convert", sit, *recipe, "-o", tmp_path / "a.glb", "--force")
        (info,) = cli.json("info", tmp_path / "a.glb")
        frames = spread(info["frames"])
        played = play("assimp", tmp_path / "a.glb", "a", frames, info["fps"])
        said = np.array(judge(cli, sit, *recipe)["clearance_mm"][-info["frames"] :])
        assert said[frames] == approx(1000 * played.lowest, abs=0.2)


@pytest.mark.parametrize("size", [1, 0.3])
def test_a_skin_is_judged_to_10_mm_times_its_size(cli, size):
    recipe = ["--take=Wave", f"--scale={size}"]
    assert judge(cli, CHARACTER, *recipe)["tolerance_mm"] == approx(10 * size)
    for height, verdict in (7, "grounded"), (14, "floats"), (-14, "sinks"):
        moved = judge(cli, CHARACTER, *recipe, f"--offset=0,{height * size},0")
        assert moved["verdict"] == verdict


def test_hands_that_meet_in_the_source_meet_on_a_broader_body(cli, tmp_path):
    """The source's shoulders are 12 cm apart, and its straight arms close the gap."""

    def limb(side, names, offsets):
        text = "".join(
            f"JOINT {side}{name} {{ OFFSET {offset} CHANNELS 1 Yrotation\n"
            for name, offset in zip(names.split(), offsets, strict=True)
        )
        return f"{text}End Site {{ OFFSET 0 -1 8 }}" + " }" * len(offsets) + "\n"

    sides = ("Left", ""), ("Right", "-")
    arms = [limb(s, "Arm ForeArm Hand", [f"{x}6 45 0", *[f"{x}27 0 0"] * 2]) for s, x in sides]
    legs = [limb(s, "UpLeg Leg Foot", [f"{x}9 0 0", *["0 -43 0"] * 2]) for s, x in sides]
    turn = 90 + np.degrees(np.arcsin(3 / 54))
    row = f"0 93 0 0 0 {-turn} 0 0 {turn}" + " 0" * 8 + "\n"
    (tmp_path / "clap.bvh").write_text(
        "HIERARCHY\nROOT Hips { OFFSET 0 0 0 CHANNELS 3 Xposition Yposition Zposition\n"
        "JOINT Spine { OFFSET 0 5 0 CHANNELS 1 Yrotation\n"
        f"{limb('', 'Head', ['0 60 0'])}{''.join(arms)} }}\n{''.join(legs)} }}\n"
        f"MOTION\nFrames: 3\nFrame Time: 0.04\n{row * 3}"
    )
    for choice in [], ON_HIKER:
        truth = read_truth(cli, tmp_path / "clap.bvh", choice=choice)
        gap = np.linalg.norm(find(truth, "LeftHand") - find(truth, "RightHand"), axis=1)
        assert gap == approx(0.06, abs=0.015)


@pytest.mark.parametrize("ending", ["bvh", "fbx"])
def test_a_clip_that_was_saved_from_a_character_lands_the_same_on_it(cli, walk, tmp_path, ending):
    recipe = [*ON_HIKER, "--ground"]
    cli("convert", walk, *recipe, "-o", tmp_path / f"a.{ending}")
    before = judge(cli, walk, *recipe)["clearance_mm"]
    assert judge(cli, tmp_path / f"a.{ending}", *ON_HIKER)["clearance_mm"] == approx(before, abs=2)


def test_what_a_hand_holds_does_not_hold_the_body_up(cli, tmp_path):
    model = Gltf()
    model.json, model.binary = split_glb(CHARACTER.read_bytes())
    # In centimetres along the hand, and so well under the floor.
    blade = model.add([[0, 0, 0], [2, 0, 0], [0, 150, 0]])
    model.json["meshes"].append({"primitives": [{"attributes": {"POSITION": blade}}]})
    nodes = model.json["nodes"]
    next(node for node in nodes if node["name"] == "LeftHand")["children"] = [len(nodes)]
    nodes.append({"name": "Thing", "mesh": 1})
    path = model.write(tmp_path / "armed.glb")
    assert cli.json("info", path)[0]["vertices"] == cli.json("info", CHARACTER)[0]["vertices"] + 3
    assert judge(cli, path)["clearance_mm"] == judge(cli, CHARACTER)["clearance_mm"]


@pytest.mark.parametrize(
    ("clip", "name"),
    [
        ("floor/cheo-floor-sit.bvh", "xbot.glb"),
        ("corpus/accad-run-jump.bvh", "soldier.glb"),
        ("floor/accad-male1-crouch-to-lie.bvh", "vrm0-godette.vrm"),
    ],
)
def test_fix_brings_a_skin_to_the_floor_and_adds_no_glitch(cli, shared, clip, name):
    recipe = ["--character", shared(f"characters/{name}")]
    assert "glitch" not in [p["code"] for p in judge(cli, shared(clip), *recipe)["problems"]]
    assert judge(cli, shared(clip), *recipe, "--fix")["verdict"] == "grounded"


@pytest.mark.parametrize(
    ("name", "high", "low"),
    [
        ("blender-barbarian.fbx", "tête", "bassin"),
        ("robot-expressive.glb", "UpperArm.L", "Palm2.L"),
    ],
)
def test_odd_rigs_walk_upright_with_their_arms_down(cli, shared, walk, name, high, low):
    truth = read_truth(cli, walk, choice=["--character", shared(f"characters/{name}")])
    assert (truth.at(high) - truth.at(low))[:, 1].min() > 1


def test_a_character_serves_a_folder_and_is_kept_in_a_preset(cli, walk, sit, tmp_path):
    shutil.copy(CHARACTER, tmp_path / "me.glb")
    (tmp_path / "mine.preset").write_text("[Footing Preset]\nversion=1\ncharacter=me.glb\n")
    cli("convert", walk, sit, "--preset", tmp_path / "mine.preset", "-o", tmp_path / "out")
    cli("convert", walk, *ON_HIKER, "-o", tmp_path / "walk.glb")
    assert (tmp_path / "out" / "walk.glb").read_bytes() == (tmp_path / "walk.glb").read_bytes()
    assert (tmp_path / "out" / "ground-sit.glb").exists()


def test_a_choice_that_cannot_work_is_explained(cli, walk, sit):
    assert "this is a clip" in cli("check", walk, "--character", sit, status=3).stderr
    assert "gone.glb" in cli("check", walk, "--character", "gone.glb", status=3).stderr
    both = cli("check", walk, *ON_HIKER, "--retarget=second-life", status=None)
    assert "no Second Life mesh body" in both.stderr


def test_a_mesh_body_is_bound_by_name_and_not_by_its_nodes(cli, sit, tmp_path):
    """Its nodes are 1 m up, and its triangle lies level with its joints, which are on the floor."""
    (tmp_path / "shoes.dae").write_text(make_mesh_body("mFootLeft", "mFootRight"))
    report = judge(
        cli, sit, "--trim=0:0", "--reference=none", "--character", tmp_path / "shoes.dae"
    )
    assert (report["body"], report["format"]) == ("second-life", "bvh")
    assert report["clearance_mm"] == approx([0], abs=1)


def test_heels_reach_below_second_lifes_feet(cli, shared, sit, tmp_path):
    """The depths are Blender's, with the meshes as they are stored."""
    body = ["--character", shared("characters/ruth2-body.dae")]
    standing = [sit, "--trim=0:0", "--reference=none"]
    assert "no feet" in cli("check", *standing, *body, status=None).stderr
    lowest = {}
    for feet in ("flat", "high"):
        recipe = [*body, "--character", shared(f"characters/ruth2-feet-{feet}.dae")]
        lowest[feet] = judge(cli, *standing, *recipe)["clearance_mm"][0]
    assert lowest["flat"] - lowest["high"] == approx(117 - 13, abs=2)

    # The body changes what is measured, and nothing that is uploaded.
    cli("convert", sit, *recipe, "-o", tmp_path / "worn.anim")
    cli("convert", sit, "-o", tmp_path / "plain.anim")
    assert (tmp_path / "worn.anim").read_bytes() == (tmp_path / "plain.anim").read_bytes()


@pytest.mark.parametrize("name", [None, "mixamo-no-skin.fbx", "unreal-walk.fbx"])
def test_a_model_becomes_a_petite_upload(cli, shared, tmp_path, name):
    source = shared(f"characters/{name}") if name else CHARACTER
    path, recipe = tmp_path / "petite.anim", ["--take=1", "--preset=second-life", "--scale=0.3"]
    assert cli("convert", source, *recipe, "-o", path).stderr == ""
    assert judge(cli, path, "--avatar=0.3")["verdict"] == "grounded"
    assert "mPelvis" in plain_anim.read(path).tracks


def test_a_dataset_takes_models(cli, tmp_path):
    cli("dataset", CHARACTER, "-o", tmp_path / "set.npz", "--positions")
    truth = read_truth(cli, CHARACTER)
    with np.load(tmp_path / "set.npz", allow_pickle=False) as arrays:
        (name,) = [name for name in arrays if name.endswith("root_pos")]
        unit = cli.json("info", CHARACTER)[0]["metres_per_unit"]
        assert unit * arrays[name] == approx(truth.at("Hips") - truth.at("Hips")[0], abs=1e-4)
