"""Projects on the command line. These are written by hand, from the manual's account of them."""

import hashlib
import json
import shutil

import glb_readers
import pytest
from places import FAULTS, native

SHARED_OPTIONS = "--scale 0.5 --face-forward --rotate LeftArm:0,0,30@10:20 --contact left=off@0:9"
CUT_OPTIONS = {"First Half": "--trim 0:30 --loop", "舞.2": "--trim 30: --append {other}@5:"}


@pytest.fixture
def content(tmp_path):
    (tmp_path / "clips").mkdir()
    shutil.copy(FAULTS / "walk-diagonal.bvh", tmp_path / "clips" / "walk.bvh")
    shutil.copy(FAULTS / "walk.bvh", tmp_path / "other.bvh")
    checksum = hashlib.sha256((tmp_path / "clips" / "walk.bvh").read_bytes()).hexdigest()
    return {
        "format": "footing-project",
        "version": 1,
        "source": {"path": "clips/walk.bvh", "sha256": checksum},
        "edits": {
            "scale": 0.5,
            "face-forward": True,
            "rotate": [{"joint": "LeftArm", "by": [0, 0, 30], "first": 10, "last": 20}],
            "contact": [{"foot": "left", "planted": False, "first": 0, "last": 9}],
        },
        "cuts": [
            {"name": "First Half", "edits": {"trim": "0:30", "loop": True}},
            {
                "name": "舞.2",
                "edits": {"trim": "30:", "append": [{"path": "other.bvh", "trim": "5:"}]},
            },
        ],
    }


@pytest.fixture
def project(tmp_path, content):
    path = tmp_path / "dance.footing"
    path.write_text(json.dumps(content))
    return path


def read_folder(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_each_cut_is_what_its_options_would_give(cli, project, tmp_path):
    cli("convert", project, "-o", f"{tmp_path}/out/")
    expected = {}
    for name, options in CUT_OPTIONS.items():
        words = f"{SHARED_OPTIONS} {options}".format(other=tmp_path / "other.bvh").split()
        done = cli("convert", tmp_path / "clips" / "walk.bvh", "-o", "-", *words, text=False)
        expected[f"{name}.bvh"] = done.stdout
    assert read_folder(tmp_path / "out") == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_project_may_come_from_notepad(cli, project, content, encoding):
    before = cli.json("info", project)
    text = json.dumps(content, indent=4, ensure_ascii=False).replace("\n", "\r\n")
    project.write_bytes(text.encode(encoding))
    assert cli.json("info", project) == before


def test_options_override_a_project_and_a_cut_can_be_chosen(cli, project):
    assert [report["size"] for report in cli.json("info", project)] == [0.5, 0.5]
    (report,) = cli.json("info", project, "--cut", "first half", "--scale", "1", "--fps", "60")
    assert (report["size"], report["frames"]) == (1, 61)
    assert "no cut called" in cli("info", project, "--cut", "Third", status=2).stderr


def test_check_judges_each_cut(cli, project):
    first, second = cli.json("check", project, status=None)
    assert first["file"].endswith("(First Half)") and second["file"].endswith("(舞.2)")
    assert all(start > 9 for start, _ in first["contacts"]["left"])


@pytest.mark.parametrize("ending", ["glb", "fbx"])
def test_all_cuts_go_into_one_file(cli, project, tmp_path, ending):
    output = tmp_path / f"all.{ending}"
    assert "--combine" in cli("convert", project, "-o", output, status=1).stderr
    cli("convert", project, "-o", output, "--combine", "--root-motion")
    takes = glb_readers.load_with_assimp(output).takes
    assert sorted(takes) == sorted(CUT_OPTIONS) and takes["First Half"] == pytest.approx(
        1, abs=0.01
    )


def test_without_cuts_the_file_is_named_after_the_project(cli, project, content, tmp_path):
    project.write_text(json.dumps({**content, "cuts": []}))
    cli("convert", project, "-o", f"{tmp_path}/out/")
    assert list(read_folder(tmp_path / "out")) == ["dance.bvh"]


@pytest.mark.parametrize(("name", "folder"), [("walk", "clips"), ("other", ".")])
def test_no_cut_replaces_a_file_that_the_project_reads(
    cli, project, content, tmp_path, name, folder
):
    content["cuts"][0]["name"] = name
    project.write_text(json.dumps(content))
    path = tmp_path / folder / f"{name}.bvh"
    before = path.read_bytes()
    assert (
        "one of the sources"
        in cli("convert", project, "-o", tmp_path / folder, "--force", status=3).stderr
    )
    assert path.read_bytes() == before


def test_a_changed_source_is_announced_and_a_missing_one_named(cli, project, tmp_path):
    source = tmp_path / "clips" / "walk.bvh"
    assert cli.json("info", project)[0]["warning_codes"] == []
    shutil.copy(FAULTS / "walk.bvh", source)
    assert cli.json("info", project)[0]["warning_codes"] == ["source-changed"]
    source.unlink()
    assert native("clips/walk.bvh") in cli("info", project, status=3).stderr


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer Footing"),
        ({"format": "other"}, "no Footing project"),
        ({"source": {}}, "“source”"),
        ({"source": {"uri": "sftp://example.invalid/a.bvh"}}, "“source”"),
        ({"partners": []}, "“partners”"),
        ({"cuts": {}}, "“cuts”"),
        ({"cuts": [7]}, "cut 1"),
        ({"cuts": [{"name": "../up"}]}, "cut 1: a cut’s name"),
        ({"cuts": [{"name": "a"}, {"name": "A"}]}, "cut 2: another cut"),
        ({"cuts": [{"name": "a", "edits": {"scale": 2}}]}, "“scale”"),
        ({"edits": {"scael": 2}}, "scael: there is no such setting"),
        ({"edits": {"scale": -1}}, "scale: "),
        ({"edits": {"trim": [1, 2]}}, "trim: "),
        ({"edits": {"move": [{"joint": "Hips", "by": [1, 2]}]}}, "move: entry 1"),
        ({"edits": {"move": [{"joint": "Hips", "by": [1, 2, 3], "first": -1}]}}, "entry 1"),
        ({"edits": {"move": [{"joint": "Hips", "by": [1, 2, 3], "frist": 1}]}}, "“frist”"),
        (None, "cut short"),
    ],
)
def test_a_damaged_or_newer_project_is_refused_with_the_cause(
    cli, project, content, tmp_path, change, cause
):
    text = json.dumps({**content, **change}) if change else json.dumps(content)[:-20]
    project.write_text(text)
    said = cli("convert", project, "-o", f"{tmp_path}/out/", status=3).stderr
    assert cause in said and "dance.footing" in said
    assert project.read_text() == text and not (tmp_path / "out").exists()
