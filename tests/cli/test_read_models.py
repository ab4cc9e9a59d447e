"""FBX, glTF, VRM and COLLADA as they are read: against arithmetic, and against other programs."""

import shutil
import struct
import zlib

import numpy as np
import pytest
from exported import read_truth
from made_models import TICKS, Gltf, join_glb, make_fbx, split_glb, write_arm
from peers import CHARACTER, find_error, play
from places import SHARED, read_table, shared_params
from pytest import approx

ENDINGS = ["gltf", "glb", "fbx", "dae"]
TABLE = SHARED / "characters" / "EXPECTED.tsv"
# Its stated unit makes it 155 m tall.
WRONG_UNIT = "blender-cmu.fbx"


def clearance(cli, path, *options):
    return np.array(cli.json("check", path, *options, status=None)[0]["clearance_mm"]) / 1000


def check_arm(cli, path, unit=1):
    truth = read_truth(cli, path)
    angles = np.linspace(0, np.pi / 2, len(truth.joints))
    assert len(angles) == truth.fps + 1
    tip = np.stack([np.cos(angles), 1 + np.sin(angles), 0 * angles], axis=1)
    assert truth.at("Tip") == approx(unit * tip, abs=1e-4)
    assert clearance(cli, path) == approx(unit * (1 - 0.25 * np.cos(angles)), abs=1e-4)


def refusal(cli, path):
    message = cli("info", path, status=3).stderr
    assert path.name in message
    return message


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_arm_and_its_skin_turn_as_the_file_says(cli, tmp_path, ending, german):
    path = write_arm(tmp_path / f"Ärm 1.{ending}")
    check_arm(cli, path)
    assert cli.json("info", path, env=german) == cli.json("info", path)
    (piped,) = cli.json("info", "-", stdin=path.read_bytes())
    assert [take["duration"] for take in piped["takes"]] == [1]


@pytest.mark.parametrize("ending", ["gltf", "fbx", "dae"])
def test_text_as_windows_saves_it_reads_the_same(cli, tmp_path, ending):
    path = write_arm(tmp_path / f"arm.{ending}")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    check_arm(cli, path.rename(path.with_suffix(f".{ending.upper()}")))


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_file_cut_short_is_refused(cli, tmp_path, ending):
    whole = write_arm(tmp_path / f"arm.{ending}").read_bytes()
    for share in (0, 0.1, 0.5, 0.9):
        (tmp_path / f"cut.{ending}").write_bytes(whole[: int(share * len(whole))])
        refusal(cli, tmp_path / f"cut.{ending}")


def test_the_stated_unit_is_used(cli, tmp_path):
    (tmp_path / "feet.fbx").write_text(make_fbx(unit_cm=30.48))
    check_arm(cli, tmp_path / "feet.fbx", 0.3048)


def test_pivots_and_pre_rotations_play_as_in_ufbx(cli, tmp_path):
    rng = np.random.default_rng(1)
    spans = {"PreRotation": 90, "PostRotation": 90, "RotationPivot": 1, "RotationOffset": 1}
    spans |= {"ScalingPivot": 1, "ScalingOffset": 1}
    lines = [
        f'P: "{name}", "Vector3D", "Vector", "",' + ",".join(map(str, rng.uniform(-span, span, 3)))
        for name, span in spans.items()
    ]
    lines += ['P: "Lcl Scaling", "Lcl Scaling", "", "A",1.5,0.8,1.1']
    lines += ['P: "RotationActive", "bool", "", "",1', 'P: "RotationOrder", "enum", "", "",4']
    path = tmp_path / "pivots.fbx"
    path.write_text(make_fbx(root="\n".join(lines)))
    truth, frames = read_truth(cli, path), [0, 10, 30]
    assert find_error(play("ufbx", path, "Lift", frames, truth.fps), truth, frames) < 1e-4


@pytest.mark.parametrize("interpolation", ["STEP", "LINEAR", "CUBICSPLINE"])
def test_each_interpolation(cli, tmp_path, interpolation):
    model = Gltf()
    keys = [[0, 1, 0], [4, 1, 0]]
    # Each key stands between its two tangents.
    cubic = [[0, 0, 0], keys[0], [6, 0, 0], [0, 0, 0], keys[1], [0, 0, 0]]
    model.sampler["output"] = model.add(cubic if interpolation == "CUBICSPLINE" else keys)
    model.sampler["interpolation"] = interpolation
    model.channel["target"]["path"] = "translation"
    x = read_truth(cli, model.write(tmp_path / "a.gltf")).at("Root")[:, 0]
    t = np.linspace(0, 1, len(x))
    hermite = 6 * (t**3 - 2 * t**2 + t) + 4 * (3 * t**2 - 2 * t**3)
    expected = {"STEP": 4 * (t == 1), "LINEAR": 4 * t, "CUBICSPLINE": hermite}[interpolation]
    assert x == approx(expected, abs=1e-4)


def test_a_sparse_accessor_replaces_its_values(cli, tmp_path):
    model = Gltf()
    model.json["accessors"][model.primitive["attributes"]["POSITION"]]["sparse"] = {
        "count": 1,
        "indices": {"bufferView": model.add_view(b"\2"), "componentType": 5121},
        "values": {"bufferView": model.add_view(struct.pack("<3f", 1, 0.125, 0))},
    }
    assert clearance(cli, model.write(tmp_path / "a.glb"))[0] == approx(0.125)


def test_a_blend_shape_keeps_the_weight_that_the_file_gives_it(cli, tmp_path):
    model = Gltf()
    model.primitive["targets"] = [{"POSITION": model.add([[0, -0.5, 0]] * 3)}]
    model.json["meshes"][0]["weights"] = [0.5]
    assert clearance(cli, model.write(tmp_path / "a.glb"))[0] == approx(0.5)


def test_a_character_without_motion_opens_in_its_pose(cli, tmp_path):
    model = Gltf()
    del model.json["animations"]
    (info,) = cli.json("info", model.write(tmp_path / "a.glb"))
    assert (info["takes"], info["frames"], info["vertices"]) == ([], 1, 3)
    assert clearance(cli, tmp_path / "a.glb") == approx([0.75])


def test_takes_are_listed_and_chosen(cli):
    (info,) = cli.json("info", CHARACTER)
    assert [take["name"] for take in info["takes"]] == ["Walk", "Wave"]
    for choice in ("Wave", "2"):
        (wave,) = cli.json("info", CHARACTER, "--take", choice)
        assert wave["duration"] == approx(info["takes"][1]["duration"]) != info["duration"]
    assert "Walk" in cli("info", CHARACTER, "--take", "Run", status=2).stderr


@pytest.mark.parametrize("version", [0, 1])
def test_a_vrm_is_known_by_its_stated_bones_and_keeps_its_licence(cli, walk, tmp_path, version):
    document, binary = split_glb(CHARACTER.read_bytes())
    bones = {}
    for index in document["skins"][0]["joints"]:
        node = document["nodes"][index]
        bones[node["name"][0].lower() + node["name"][1:]] = index
        node["name"] = f"骨{index}"
    meta = {"licenseUrl": "licence.txt", "authors": ["Footing contributors"]}
    listed = [{"bone": name, "node": index} for name, index in bones.items()]
    named = {name: {"node": index} for name, index in bones.items()}
    extension = "VRMC_vrm" if version else "VRM"
    humanoid = {"humanBones": named if version else listed}
    document["extensions"] = {extension: {"meta": meta, "humanoid": humanoid}}
    document["extensionsUsed"] = [extension]
    (tmp_path / "a.vrm").write_bytes(join_glb(document, binary))

    plain = read_truth(cli, walk, choice=["--character", CHARACTER])
    stated = read_truth(cli, walk, choice=["--character", tmp_path / "a.vrm"])
    assert stated.joints == approx(plain.joints, abs=1e-4)
    cli("convert", walk, "--character", tmp_path / "a.vrm", "-o", tmp_path / "out.glb")
    written, _ = split_glb((tmp_path / "out.glb").read_bytes())
    assert written["extensions"][extension]["meta"] == meta


def test_what_cannot_be_read_rightly_is_named(cli, tmp_path):
    (tmp_path / "old.fbx").write_text(make_fbx(version=6100))
    assert "FBX 6" in refusal(cli, tmp_path / "old.fbx")
    for extension, name in ("KHR_draco_mesh_compression", "Draco"), ("EXT_unheard_of",) * 2:
        model = Gltf()
        model.json["extensionsRequired"] = [extension]
        assert name in refusal(cli, model.write(tmp_path / "packed.glb"))

    objects = f"""AnimationLayer: 20, "AnimLayer::More", "" {{\n}}
        AnimationCurveNode: 21, "AnimCurveNode::T", "" {{\n}}
        AnimationCurve: 22, "AnimCurve::", "" {{
        KeyTime: *2 {{\n a: 0,{TICKS}\n}}\nKeyValueFloat: *2 {{\n a: 0,1\n}}\n}}"""
    links = 'C: "OO",20,8\nC: "OO",21,20\nC: "OP",21,2,"Lcl Translation"\nC: "OP",22,21,"d|X"'
    (tmp_path / "layers.fbx").write_text(make_fbx(objects=objects, links=links))
    assert cli.json("info", tmp_path / "layers.fbx")[0]["warning_codes"] == ["animation-layers"]


DAMAGE = {
    "count": lambda model: model.json["accessors"][0].update(count=2**31),
    "offset": lambda model: model.json["bufferViews"][0].update(byteOffset=2**40),
    "negative": lambda model: model.json["accessors"][0].update(byteOffset=-4),
    "index": lambda model: model.primitive.update(indices=model.add([[0], [1], [3]], "u2")),
    "joint": lambda model: model.json["skins"][0].update(joints=[0, 9]),
    "cycle": lambda model: model.json["nodes"][1].update(children=[0]),
    "keys": lambda model: model.sampler.update(output=model.add([[0, 0, 0, 1]])),
    "nan": lambda model: model.sampler.update(input=model.add([[0], [np.nan]])),
    "years": lambda model: model.sampler.update(input=model.add([[0], [1e9]])),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_every_count_offset_and_index_is_checked(cli, tmp_path, fault):
    model = Gltf()
    DAMAGE[fault](model)
    refusal(cli, model.write(tmp_path / "a.glb"))


def test_input_past_a_limit_is_refused(cli, tmp_path):
    model = Gltf()
    model.json["nodes"][1]["children"] = [3]
    model.json["nodes"] += [{"children": [index + 1]} for index in range(3, 600)] + [{}]
    assert "limit" in refusal(cli, model.write(tmp_path / "deep.glb"))

    model = Gltf()
    for accessor in model.json["accessors"][:4]:
        del accessor["bufferView"]
        accessor["count"] = 3_000_000
    assert "limit" in refusal(cli, model.write(tmp_path / "dense.glb"))

    (tmp_path / "nested.gltf").write_text('{"a":' * 100_000)
    refusal(cli, tmp_path / "nested.gltf")
    (tmp_path / "nested.fbx").write_text(make_fbx(objects="A: {\n" * 1000 + "}\n" * 1000))
    assert "limit" in refusal(cli, tmp_path / "nested.fbx")


def test_an_array_that_claims_to_inflate_hugely_is_refused(cli, walk, tmp_path):
    cli("convert", walk, "-o", tmp_path / "a.fbx")
    data = bytearray((tmp_path / "a.fbx").read_bytes())
    at = data.index(b"KeyTimel") + len(b"KeyTimel")
    struct.pack_into("<II", data, at, 2**28, 1)
    packed = zlib.compress(bytes(10_000))
    data[at + 12 : at + 12 + len(packed)] = packed
    (tmp_path / "a.fbx").write_bytes(data)
    refusal(cli, tmp_path / "a.fbx")


@pytest.mark.unix
def test_links_reach_only_into_the_files_own_folder(cli, tmp_path):
    folder, model = tmp_path / "own", Gltf()
    (folder / "data dir").mkdir(parents=True)
    outside = tmp_path / "arm.bin"
    outside.write_bytes(model.binary)
    (folder / "link.bin").symlink_to(outside)
    for uri in ("../arm.bin", "%2E%2E/arm.bin", str(outside), outside.as_uri(), "link.bin"):
        assert "own folder" in refusal(cli, model.write(folder / "a.gltf", uri))

    shutil.copy(outside, folder / "data dir")
    check_arm(cli, model.write(folder / "a.gltf", "data%20dir/arm.bin"))


def test_a_texture_that_is_missing_or_elsewhere_is_only_a_warning(cli, tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "secret.png").write_bytes(b"\x89PNG\r\n\x1a\nprivate")
    model = Gltf()
    model.paint("../secret.png")
    path = model.write(tmp_path / "own" / "a.gltf")
    assert cli.json("info", path)[0]["warning_codes"] == ["texture-missing"]
    cli("convert", path, "-o", tmp_path / "out.glb")
    assert b"private" not in (tmp_path / "out.glb").read_bytes()


def list_expected():
    if not TABLE.exists():
        return shared_params("characters/EXPECTED.tsv")
    return [pytest.param(row, id=f"{row['file']}-{row['take']}") for row in read_table(TABLE)]


@pytest.mark.parametrize("row", list_expected())
def test_real_files_are_where_other_programs_put_them(cli, row):
    path = TABLE.with_name(row["file"])
    choice = ["--take", row["take"]] if row["take"] else []
    choice += ["--unit", "cm"] if path.name == WRONG_UNIT else []
    truth = read_truth(cli, path, choice=choice)
    frame = round(float(row["time"]) * truth.fps)
    for joint, prefix in ("joint", ""), ("hips", "h"):
        if row[joint]:
            wanted = [float(row[prefix + axis]) for axis in "xyz"]
            assert np.linalg.norm(truth.at(row[joint])[frame] - wanted) < 0.002
    if row["lowest_skin_m"]:
        lowest = clearance(cli, path, *choice, f"--trim={frame}:{frame}")
        assert lowest == approx([float(row["lowest_skin_m"])], abs=0.001)


@pytest.mark.parametrize("path", shared_params("characters/*.fbx"))
@pytest.mark.sweep
def test_every_frame_of_a_real_fbx_is_as_in_ufbx(cli, path):
    (info,) = cli.json("info", path)
    assert ("unit-doubted" in info["warning_codes"]) == (path.name == WRONG_UNIT)
    for take in info["takes"] if path.name != WRONG_UNIT else []:
        truth = read_truth(cli, path, choice=["--take", take["name"]])
        frames = list(range(len(truth.joints)))
        assert find_error(play("ufbx", path, take["name"], frames, truth.fps), truth, frames) < 5e-4
