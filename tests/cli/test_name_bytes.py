"""Names of joints and files in encodings whose second bytes look like ASCII's punctuation."""

import csv
import io
import json
import os
import re

import pytest
from datasets import build, fill
from glb_readers import Glb
from pxr import Usd, UsdSkel

# The second bytes are those of {, }, \, [, ] and |: first, last and in between.
NAMES = {
    "shift_jis": ["ボーン1", "ボーン2", "本", "ボ", "ボ 1", "ソ", "表", "マ", "ポ", "右ボEnd"],
    "big5": ["功", "許", "蓋", "程", "程式", "開"],
    "gbk": ["亄", "倇", "亇", "乗"],
}
LAYOUTS = {"own line": b"\n{\n", "same line": b" {\n", "no gap": b"{\n", "one line": b"{"}


def write(path, names, opening=b"\n{\n"):
    joints = b"".join(
        (b"JOINT " if index else b"ROOT ")
        + name
        + opening
        + b"OFFSET 0 9 0\nCHANNELS 1 Zrotation\n"
        for index, name in enumerate(names)
    )
    tip = b"End " + names[-1] + opening + b"OFFSET 0 0 2\n"
    motion = b"MOTION\nFrames: 1\nFrame Time: 0.04\n" + b"5 " * len(names) + b"\n"
    path.write_bytes(b"HIERARCHY\n" + joints + tip + b"}\n" * (len(names) + 1) + motion)
    return path


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("encoding", [*NAMES, "utf-8", "latin-1"])
def test_a_saved_bvh_keeps_every_byte(cli, tmp_path, encoding, layout):
    words = {**NAMES, "utf-8": NAMES["shift_jis"], "latin-1": ["Pé", "Mão"]}[encoding]
    names = [word.encode(encoding) for word in words]
    source = write(tmp_path / "in.bvh", names, LAYOUTS[layout])
    done = cli("convert", source, "-o", "-", text=False)
    assert re.findall(rb"(?:ROOT|JOINT) (.*)\n", done.stdout) == names
    assert b"OFFSET 0 0 2" in done.stdout
    assert len(done.stderr.splitlines()) == (encoding != "utf-8")
    assert cli("convert", "-", "-o", "-", stdin=done.stdout, text=False).stdout == done.stdout


@pytest.mark.parametrize("encoding", NAMES)
def test_other_formats_give_each_joint_a_valid_name_of_its_own(cli, tmp_path, encoding):
    names = [word.encode(encoding) for word in NAMES[encoding]]
    assert any(name.endswith(b"{") for name in names)
    source = write(tmp_path / "in.bvh", names)
    for ending in ("csv", "json", "glb", "usda"):
        cli("convert", source, "-o", tmp_path / f"out.{ending}")

    headings = next(csv.reader(io.StringIO((tmp_path / "out.csv").read_bytes().decode())))
    labels = [heading.removesuffix(".x") for heading in headings[2::3]][: len(names)]
    assert len(set(labels)) == len(names)
    assert [node["name"] for node in Glb(tmp_path / "out.glb").json["nodes"]][
        : len(names)
    ] == labels
    stage = Usd.Stage.Open(str(tmp_path / "out.usda"))
    assert list(UsdSkel.Skeleton.Get(stage, "/Root/Skeleton").GetJointNamesAttr().Get()) == labels
    bones = json.loads((tmp_path / "out.json").read_bytes().decode())["bones"]
    assert {bone["joint"] for bone in bones} >= set(labels[:-1])
    for label in labels:
        assert cli.json("info", source, "--hips", label)[0]["hips"] == label


@pytest.mark.unix
@pytest.mark.parametrize("ending", ["npz", "h5"])
def test_files_keep_names_of_their_own(cli, tmp_path, walk, ending):
    stems = sorted(word.encode("shift_jis") for word in ("あ", "い", "歩", "走", "表"))
    folder = fill(tmp_path / "clips", **{os.fsdecode(stem): walk for stem in stems})
    spelt = [stem.decode(errors="backslashreplace") for stem in stems]
    files = [f"{folder}/{name}.bvh" for name in spelt]

    assert [info["file"] for info in cli.json("info", folder)] == files
    assert [report["file"] for report in cli.json("check", *sorted(folder.iterdir()))] == files
    assert build(cli, folder, ending=ending)["filenames"] == spelt
    patterns = "--exclude", os.fsdecode(stems[0]), "--exclude", spelt[1]
    assert build(cli, folder, *patterns, ending=ending)["filenames"] == spelt[2:]
