import os
import shutil

import pytest


def test_json_has_the_promised_keys(cli, cases):
    path = cases / "baseline.bvh"
    promised = {
        "file": str(path),
        "joints": 4,
        "channels": 15,
        "frames": 3,
        "frame_time": 0.04,
        "up": "y",
        "metres_per_unit": 0.01,
        "reference_frame": False,
        "warnings": [],
    }
    [info] = cli.json("info", path)
    assert {key: info[key] for key in promised} == promised


def test_text_gives_rate_and_duration(cli, cases):
    text = " ".join(cli("info", cases / "baseline.bvh").stdout.split())
    assert "Frames: 3 Frame rate: 25 fps Duration: 0.08 s" in text


def test_standard_input(cli, cases):
    assert cli.json("info", "-", stdin=(cases / "baseline.bvh").read_bytes())[0]["frames"] == 3


def test_a_bad_file_does_not_stop_the_others(cli, walk, sit, tmp_path):
    infos = cli.json("info", walk, tmp_path / "missing.bvh", sit, status=3)
    assert [info["file"] for info in infos] == [str(walk), str(sit)]


@pytest.mark.parametrize(
    ("option", "text", "key", "value"),
    [
        ("--unit", "mm", "metres_per_unit", 0.001),
        ("--unit", "0.5", "metres_per_unit", 0.5),
        ("--unit", "auto", "metres_per_unit", 0.0254),
        ("--up", "-z", "up", "-z"),
        ("--reference", "none", "reference_frame", False),
        ("--hips", "chest", "hips", "chest"),
    ],
)
def test_an_override_shows_and_changes_no_number(cli, walk, option, text, key, value):
    assert cli.json("info", walk, option, text)[0][key] == value
    plain = cli("convert", walk, "-o", "-").stdout
    assert cli("convert", walk, "-o", "-", option, text).stdout == plain


@pytest.mark.unix
@pytest.mark.parametrize("name", ['a "b"\\\n.bvh', "歩く %s.BVH", os.fsdecode(b"caf\xe9.bvh")])
@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_any_file_name_stays_text_in_json(cli, walk, tmp_path, name, locale):
    shutil.copy(walk, tmp_path / name)
    [info] = cli.json("info", name, cwd=tmp_path, env={"LC_ALL": locale})
    assert info["file"] == os.fsencode(name).decode(errors="backslashreplace")


def test_json_ignores_a_decimal_comma_locale(cli, cases, german):
    path = cases / "baseline.bvh"
    assert "0,08 s" in cli("info", path, env=german).stdout
    assert cli.json("info", path, env=german) == cli.json("info", path)


def test_a_folder_gives_a_line_for_each_clip(cli, sit, walk):
    found = cli.json("info", sit.parent)
    paths = [sit.with_name("character.glb"), sit, walk]
    assert found == cli.json("info", *paths)
    assert [clip["file"] for clip in found] == list(map(str, paths))


def test_help_takes_a_command(cli):
    assert cli("help", "info").stdout == cli("info", "--help").stdout
