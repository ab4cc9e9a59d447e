"""A clip that Footing resized reopens at the size in its name."""

import re
from pathlib import Path

import figures
import plain_bvh
import pytest
import written
from motions import judge, write
from pytest import approx

SIZES = [0.25, 0.3, 0.5, 0.8, 2]
SCALES = [f"--scale={size}" for size in SIZES]
WORD, BARE = "{name}_petite-{scale}", "{name}_{scale}"


def split_name(path):
    stem, size, ending = re.fullmatch(r"(.*)_(?:petite-)?([\d.]+)(\.\w+)", path.name).groups()
    return stem + ending, float(size)


def read_all(cli, command, folder):
    paths = sorted(folder.iterdir())
    return dict(zip(paths, cli.json(command, *paths, status=None), strict=True))


def test_a_petite_sit_reopens_on_the_floor_and_warns_before_a_second_resize(cli, sit, tmp_path):
    assert cli("convert", sit, "-o", tmp_path, "--preset=petite").stderr.count("warning") == 0
    path = tmp_path / "ground-sit_petite-0.30.bvh"
    (report,) = cli.json("check", path)
    assert (report["verdict"], report["avatar"]) == ("grounded", 0.3)
    assert report["clearance_mm"] == approx([0] * report["motion_frames"], abs=2)

    assert "resized to 0.3 before" in cli("convert", path, "-o", tmp_path, "--preset=petite").stderr
    (twice,) = cli.json("check", tmp_path / "ground-sit_petite-0.30_petite-0.30.bvh")
    assert twice["avatar"] == approx(0.09)
    assert cli.json("info", path, "--scale=0.3", "--made-for=0.3")[0]["warning_codes"] == []


def test_a_real_walk_at_three_tenths_is_not_taken_for_inches(cli, shared, tmp_path):
    source = shared("corpus/accad-walk.bvh")
    cli("convert", source, "-o", tmp_path, "--preset=petite")
    path = tmp_path / "accad-walk_petite-0.30.bvh"
    assert cli.json("info", path)[0]["metres_per_unit"] == 0.01
    cli("convert", source, path, "-o", tmp_path, "--format=glb")
    full, petite = (written.Mannequin(path).bound for path in sorted(tmp_path.glob("*.glb")))
    assert petite == approx(0.3 * full, abs=1e-4)


@pytest.mark.parametrize("pattern", [WORD, BARE])
@pytest.mark.parametrize("resize", ["hips", "whole"])
@pytest.mark.parametrize("root", ["hip", "Hips"])
def test_a_sit_reopens_at_every_size(cli, sit, tmp_path, root, resize, pattern):
    clip = plain_bvh.read(sit)
    clip.joints[0].name = root
    source = write(clip, tmp_path / "sit.bvh")
    cli("convert", source, "-o", tmp_path / "out", *SCALES, "--resize", resize, "--name", pattern)
    height = judge(cli, source)["height_mm"]
    for path, report in read_all(cli, "check", tmp_path / "out").items():
        size = split_name(path)[1]
        assert (report["verdict"], report["avatar"]) == ("grounded", size)
        assert report["height_mm"] == approx(size * height, abs=1)


@pytest.mark.parametrize("name", ["_0.30", "_0.50", "_2.00", "_v1.25", "_1.5", "_petite-0.30"])
def test_a_number_that_the_clip_speaks_against_is_no_size(cli, sit, tmp_path, name):
    path = tmp_path / f"sit{name}.bvh"
    path.write_bytes(sit.read_bytes())
    assert cli.json("info", path)[0]["size"] == 1


@pytest.mark.parametrize(("name", "size"), [("_0.50", 0.5), ("_petite-0.50", 0.5), ("_1.02", 1)])
def test_a_clip_that_fits_any_size_takes_all_but_a_version_number(cli, sit, tmp_path, name, size):
    cli("convert", sit, "-o", tmp_path / f"stand{name}.bvh", "--reference=none", "--trim=0:2")
    assert cli.json("info", tmp_path / f"stand{name}.bvh")[0]["size"] == size


def test_a_petite_that_was_enlarged_again_reopens_at_the_product(cli, sit, tmp_path):
    cli("convert", sit, "-o", tmp_path, "--preset=petite")
    cli("convert", *tmp_path.iterdir(), "-o", tmp_path / "out", "--scale=2", "--scale=3")
    sizes = [info["size"] for info in read_all(cli, "info", tmp_path / "out").values()]
    assert sizes == approx([0.6, 0.9])


def test_a_name_that_states_another_size_draws_a_warning(cli, sit, tmp_path):
    def convert(name):
        return cli("convert", sit, "-o", tmp_path / name, "--scale=1/3").stderr

    assert "name says size 0.5, but it is made for size 0.333" in convert("a_half-0.50.bvh")
    assert convert("a_petite-0.33.bvh") == ""


def test_a_size_that_looks_like_another_unit_is_told_by_the_digits(cli, tmp_path):
    """At 0.4, a figure in centimetres has the numbers of one in inches."""
    source, _ = figures.make(tmp_path, "mixamo")
    cli("convert", source, "-o", tmp_path / "take_0.40.bvh", "--scale=0.4")
    (info,) = cli.json("info", tmp_path / "take_0.40.bvh")
    assert (info["size"], info["metres_per_unit"]) == (0.4, 0.01)


@pytest.fixture(scope="module")
def originals(cli, shared, tmp_path_factory):
    """The start of every real clip that has frames."""
    folder = tmp_path_factory.mktemp("originals")
    for name in ("corpus", "second-life", "floor", "overlays"):
        paths = [*shared(name).glob("*.bvh"), *shared(name).glob("*.anim")]
        cli("convert", *paths, "-o", folder, "--trim=:200", status=None)
    infos = {path.name: info for path, info in read_all(cli, "info", folder).items()}
    assert len(infos) > 120
    return folder, infos


def is_misread(path, info, infos):
    name, size = split_name(path)
    return (info["size"], info["metres_per_unit"]) != (size, infos[name]["metres_per_unit"])


@pytest.mark.slow
@pytest.mark.parametrize(("resize", "share"), [("auto", 0.005), ("whole", 0.005), ("hips", 0.025)])
def test_real_clips_reopen_at_a_size_with_a_word(cli, originals, tmp_path, resize, share):
    """A few are left: a face with no body, or hips resized in a clip that hardly moves them."""
    folder, infos = originals
    cli("convert", folder, "-o", tmp_path, *SCALES, "--resize", resize, "--name", WORD)
    reopened = read_all(cli, "info", tmp_path)
    wrong = [path.name for path, info in reopened.items() if is_misread(path, info, infos)]
    assert len(wrong) <= share * len(reopened), wrong


@pytest.mark.slow
@pytest.mark.parametrize("pattern", [WORD, BARE])
def test_real_clips_reopen_with_their_verdict(cli, originals, tmp_path, pattern):
    """A bare number is missed in a few clips that fit the floor no better at that size."""
    folder, _ = originals
    cli("convert", folder, "-o", tmp_path, *SCALES, "--name", pattern)
    shown = cli.json("check", folder, *SCALES, status=None)
    verdicts = {(Path(r["file"]).name, r["scale"]): r["verdict"] for r in shown}
    reopened = read_all(cli, "check", tmp_path)
    wrong = [p.name for p, r in reopened.items() if r["verdict"] != verdicts[split_name(p)]]
    assert len(wrong) <= (0.005 if pattern == WORD else 0.04) * len(reopened), wrong


@pytest.mark.slow
def test_a_bare_number_seldom_changes_a_real_clips_verdict(cli, originals, tmp_path):
    verdicts = {p.name: r["verdict"] for p, r in read_all(cli, "check", originals[0]).items()}
    for path in originals[0].iterdir():
        for size in SIZES:
            (tmp_path / f"{path.stem}_{size:.2f}{path.suffix}").hardlink_to(path)
    reopened = read_all(cli, "check", tmp_path)
    wrong = [p.name for p, r in reopened.items() if r["verdict"] != verdicts[split_name(p)[0]]]
    assert len(wrong) <= 0.04 * len(reopened), wrong


@pytest.mark.parametrize("size", [0.25, 0.5, 2])
def test_bones_with_position_channels_reopen_in_inches(cli, shared, tmp_path, size):
    path = tmp_path / "resized.bvh"
    cli("convert", shared("faults/sit-six-channels.bvh"), "-o", path, "--scale", size)
    assert cli.json("info", path)[0]["metres_per_unit"] == 0.0254
