"""GLB, FBX and VRMA with a character or from one, as other programs play them."""

import shutil

import numpy as np
import plain_bvh
import pytest
from exported import read_truth
from figures import degrees_between
from glb_readers import Glb
from made_models import split_glb, write_arm
from peers import BLENDER, CHARACTER, find_error, play, spread
from places import shared_params
from pytest import approx

ON_HIKER = ["--character", CHARACTER]
READERS = [("glb", "assimp"), ("fbx", "ufbx"), ("fbx", "assimp")]
READERS += [pytest.param(ending, "blender", marks=BLENDER.marks) for ending in ("glb", "fbx")]


def check_played(cli, reader, path, take, source, *recipe):
    """The other program shows what `check` and the CSV said."""
    truth = read_truth(cli, source, choice=recipe)
    frames = spread(len(truth.joints))
    played = play(reader, path, take, frames, truth.fps)
    assert find_error(played, truth, frames) < 5e-4
    (report,) = cli.json("check", source, *recipe, status=None)
    if path.suffix == ".glb":
        clearance = np.array(report["clearance_mm"][-len(truth.joints) :])
        assert 1000 * played.lowest == approx(clearance[frames], abs=1)
    return played


@pytest.mark.parametrize(("ending", "reader"), READERS)
@pytest.mark.parametrize("recipe", [[], ["--scale=0.3", "--turn=40", "--ground", "--fps=25"]])
def test_a_clip_plays_on_the_character(cli, walk, tmp_path, ending, reader, recipe):
    path = tmp_path / f"stroll.{ending}"
    cli("convert", walk, *ON_HIKER, *recipe, "-o", path)
    check_played(cli, reader, path, "stroll", walk, *ON_HIKER, *recipe)


@pytest.mark.parametrize(("ending", "reader"), READERS)
def test_combined_clips_are_named_animations(cli, walk, sit, tmp_path, ending, reader):
    path = tmp_path / f"all.{ending}"
    cli("convert", walk, sit, CHARACTER, *ON_HIKER, "--combine", "-o", path)
    played = check_played(cli, reader, path, "ground-sit", sit, *ON_HIKER)
    assert len(played.takes) >= 4
    check_played(cli, reader, path, "Wave", CHARACTER, "--take=Wave")
    names = [take["name"] for take in cli.json("info", path)[0]["takes"]]
    assert names == ["walk", "ground-sit", "Walk", "Wave"]


def test_combining_writes_all_or_nothing(cli, walk, tmp_path):
    (tmp_path / "bad.bvh").write_text("nonsense")
    cli("convert", walk, tmp_path / "bad.bvh", "--combine", "-o", tmp_path / "a.glb", status=3)
    assert ".glb" in cli("convert", walk, "--combine", "-o", tmp_path / "a.bvh", status=2).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["bad.bvh"]


@pytest.mark.parametrize("reader", ["ufbx", BLENDER])
def test_a_plain_clip_as_fbx_has_its_joints_and_rate(cli, walk, tmp_path, reader):
    cli("convert", walk, "--fps=17", "-o", tmp_path / "a.fbx")
    played = check_played(cli, reader, tmp_path / "a.fbx", "a", walk, "--fps=17")
    (info,) = cli.json("info", walk, "--fps=17")
    assert list(played.takes.values()) == approx([info["duration"]], abs=1e-3)
    assert (tmp_path / "a.fbx").read_bytes()[:27] == b"Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0"


def test_the_character_comes_back_as_it_was(cli, walk, tmp_path):
    cli("convert", walk, *ON_HIKER, "-o", tmp_path / "a.glb")
    own, made = Glb(CHARACTER), Glb(tmp_path / "a.glb")
    for part in ("nodes", "materials", "textures"):
        assert made.json[part] == own.json[part]
    assert made.list_meshes() == own.list_meshes()
    assert made.json["asset"]["copyright"] == own.json["asset"]["copyright"]
    assert [animation["name"] for animation in made.json["animations"]] == ["a"]


@pytest.mark.parametrize("ending", ["fbx", "dae"])
def test_a_skin_from_another_format_is_written_as_glb(cli, tmp_path, ending):
    source = write_arm(tmp_path / f"arm.{ending}")
    cli("convert", source, "-o", tmp_path / "a.glb")
    check_played(cli, "assimp", tmp_path / "a.glb", "a", source)
    copyright = Glb(tmp_path / "a.glb").json["asset"].get("copyright")
    assert copyright == ("© Footing contributors" if ending == "dae" else None)


@pytest.mark.parametrize(
    "name", ["mixamo-skin.fbx", "xbot.glb", "vrm0-godette.vrm", "ruth2-feet-flat.dae"]
)
@pytest.mark.parametrize("reader", [pytest.param("assimp", marks=pytest.mark.sweep), BLENDER])
def test_a_capture_plays_on_a_real_character(cli, shared, tmp_path, name, reader):
    source = shared("corpus/cmu-cgspeed-walk.bvh")
    recipe = ["--character", shared(f"characters/{name}"), "--fps=12", "--ground"]
    cli("convert", source, *recipe, "-o", tmp_path / "a.glb")
    check_played(cli, reader, tmp_path / "a.glb", "a", source, *recipe)


def test_a_vrma_rests_in_a_t_pose_and_moves_as_the_clip(cli, tmp_path):
    path = tmp_path / "a.vrma"
    cli("convert", CHARACTER, "-o", path)
    made = Glb(path).json
    extension = made["extensions"]["VRMC_vrm_animation"]
    bones = {
        name: made["nodes"][at["node"]] for name, at in extension["humanoid"]["humanBones"].items()
    }
    assert extension["specVersion"] == "1.0"
    assert all(node.get("rotation", [0, 0, 0, 1]) == [0, 0, 0, 1] for node in bones.values())
    for name, way in ("leftHand", [1, 0, 0]), ("rightLowerArm", [-1, 0, 0]):
        assert degrees_between(np.array(bones[name]["translation"]), np.array(way)) < 1
    targets = [channel["target"] for channel in made["animations"][0]["channels"]]
    moved = [(made["nodes"][t["node"]], t["path"]) for t in targets if t["path"] != "rotation"]
    assert moved == [(bones["hips"], "translation")]

    truth = read_truth(cli, CHARACTER)
    frames = spread(len(truth.joints))
    played = play("assimp", shutil.copy(path, tmp_path / "a.glb"), "Walk", frames, truth.fps)
    for name in truth.names:
        assert played.joints[name[0].lower() + name[1:]] == approx(truth.at(name)[frames], abs=1e-3)


def test_a_vrma_needs_a_person(cli, tmp_path):
    done = cli("convert", write_arm(tmp_path / "arm.glb"), "-o", tmp_path / "a.vrma", status=3)
    assert "needs a person" in done.stderr


@pytest.mark.parametrize("path", [CHARACTER, *shared_params("characters/[mu]*.fbx")])
@pytest.mark.sweep
def test_a_model_as_bvh_has_its_joints(cli, path):
    truth = read_truth(cli, path)
    clip = plain_bvh.parse(cli("convert", path, "-o", "-").stdout)
    assert clip.names == truth.names
    (info,) = cli.json("info", path)
    positions = clip.positions()[-len(truth.joints) :] * info["metres_per_unit"]
    positions = positions[..., [0, 2, 1]] * [1, 1, -1] if info["up"] == "z" else positions
    assert positions == approx(truth.joints, abs=2e-4)


@pytest.mark.parametrize("ending", ["glb", "fbx"])
def test_a_model_is_never_replaced_by_less_of_itself(cli, walk, tmp_path, ending):
    path = write_arm(tmp_path / f"arm.{ending}")
    before = path.read_bytes()
    (tmp_path / f"link.{ending}").symlink_to(path)
    for output in (path, tmp_path / f"link.{ending}", f"{tmp_path}/"):
        assert cli("convert", path, "--force", "-o", output, status=None).returncode != 0
    assert cli("convert", walk, "--character", path, "--force", "-o", path, status=None).returncode
    assert path.read_bytes() == before


def test_what_is_left_out_is_mentioned(cli, tmp_path):
    done = cli("convert", CHARACTER, "-o", tmp_path / "a.fbx")
    assert "a GLB keeps the mesh" in done.stderr
    assert "only “Walk” was written" in done.stderr
    assert cli("convert", CHARACTER, "--take=Walk", "-o", tmp_path / "a.glb").stderr == ""
    assert "meshes" in split_glb((tmp_path / "a.glb").read_bytes())[0]
