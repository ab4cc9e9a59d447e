"""A root whose position adds to its OFFSET: detected, and the same motion as its absolute twin."""

import json

import numpy as np
import plain_bvh
import pytest
from motions import write
from places import FAULTS, SHARED, read_table

ADDS = FAULTS / "root-adds-offset.bvh"
OFFSET = (4, 97, -11)


def with_root(offset, adds, lift=0):
    """The clean walk with this OFFSET, `lift` centimetres off the floor in its own reading."""
    clip = plain_bvh.read(FAULTS / "walk.bvh")
    clip.joints[0].offset = tuple(map(float, offset))
    clip.rows[:, :3] += np.subtract((0, lift, 0), offset if adds else 0)
    return clip


@pytest.fixture
def twins(tmp_path):
    for name in ("adds", "plain"):
        (tmp_path / name).mkdir()
    return (
        write(with_root(OFFSET, True), tmp_path / "adds" / "walk.bvh"),
        write(with_root((0, 0, 0), False), tmp_path / "plain" / "walk.bvh"),
    )


def detect(cli, *arguments):
    return [info["root_position"] for info in cli.json("info", *arguments)]


def reopen(cli, path):
    """Where the joints are, by our own reader in the reading that Footing reports."""
    clip = plain_bvh.read(path)
    return clip.world(root_adds=detect(cli, path) == ["offset"])[0]


@pytest.mark.parametrize("lift", [-20, 0, 20])
@pytest.mark.parametrize("adds", [True, False])
def test_the_reading_that_reaches_the_floor_is_chosen(cli, tmp_path, adds, lift):
    path = write(with_root(OFFSET, adds, lift), tmp_path / "in.bvh")
    assert detect(cli, path) == ["offset" if adds else "absolute"]


def test_a_clip_that_merely_sinks_does_not_add(cli, tmp_path):
    half_way = with_root(OFFSET, False, -50)
    crouched_offset = with_root((0, 40, 0), False, -40)
    copied_frame = with_root((300, 97, 200), False, -97)
    copied_frame.rows[:, [0, 2]] += (300, 200)
    pinned = with_root((0, 0, 0), False)
    pinned.rows[:, :3] = 0
    clips = [half_way, crouched_offset, copied_frame, pinned]
    paths = [write(clip, tmp_path / f"{i}.bvh") for i, clip in enumerate(clips)]
    assert detect(cli, *paths) == ["absolute"] * 4


def test_real_files_are_read_as_their_labels_say(cli, shared):
    rows = read_table(shared("corpus/MANIFEST.tsv"))
    paths = [SHARED / "corpus" / row["file"] for row in rows]
    for row, found in zip(rows, detect(cli, *paths), strict=True):
        # In neither reading is this tracker's figure near a floor.
        if row["root_position"].startswith("unclear") or row["file"].startswith("kinect-mae"):
            continue
        assert (found == "offset") == row["root_position"].startswith("add"), row["file"]
    others = [path for name in ("floor", "second-life") for path in shared(name).rglob("*.bvh")]
    for path, found in zip(others, detect(cli, *others), strict=True):
        assert (found == "offset") == (path.parent.name == "vrm"), path


def test_a_real_sit_that_adds_is_not_taken_for_a_resized_one(cli, shared):
    path = shared("floor/vrm/sit.bvh")
    assert "made for" not in cli("check", path, status=None).stdout.lower()


def test_the_override_has_the_last_word_and_is_shown(cli, twins):
    assert "Root position:    offset" in cli("info", ADDS).stdout
    assert detect(cli, ADDS, "--root-position", "absolute") == ["absolute"]
    heights = [
        cli.json("check", twins[0], "--root-position", way, status=None)[0]["clearance_mm"]
        for way in ("offset", "absolute")
    ]
    assert np.subtract(*heights) == pytest.approx(10 * OFFSET[1], abs=1)


@pytest.mark.parametrize("edit", ["", "--trim 0:", "--scale 0.5 --resize hips", "--mirror"])
def test_a_save_keeps_the_files_own_way(cli, tmp_path, edit):
    assert not cli("convert", ADDS, "-o", tmp_path / "out.bvh", *edit.split()).stderr
    given, saved = plain_bvh.read(ADDS), plain_bvh.read(tmp_path / "out.bvh")
    assert saved.joints == given.joints
    assert edit.startswith(("--scale", "--mirror")) or np.array_equal(saved.rows, given.rows)


@pytest.mark.parametrize(
    "edit",
    [
        "--scale 0.3",
        "--scale 0.3 --resize hips",
        "--ground --lock-feet",
        "--offset 100,-900,50",
        "--offset 0,970,0",
        "--centre",
        "--turn 70",
        "--in-place",
        "--mirror",
        "--reverse --fps 20",
        "--loop",
        "--add-reference",
        "--to-up z",
        "--retarget second-life",
        "--move LeftHand:0,50,0",
    ],
)
def test_an_edit_reopens_as_that_of_the_absolute_twin(cli, twins, edit):
    saved = [path.with_name("out.bvh") for path in twins]
    for source, path in zip(twins, saved, strict=True):
        cli("convert", source, "-o", path, *edit.split())
    assert np.abs(reopen(cli, saved[0]) - reopen(cli, saved[1])).max() < 1e-3


@pytest.mark.parametrize("option", ["--append", "--retarget"])
@pytest.mark.parametrize(("first", "second"), [(0, 0), (0, 1), (1, 0)])
def test_two_files_each_keep_their_reading(cli, twins, tmp_path, option, first, second):
    cli("convert", twins[first], option, twins[second], "-o", tmp_path / "mixed.bvh")
    cli("convert", twins[1], option, twins[1], "-o", tmp_path / "plain.bvh")
    gap = reopen(cli, tmp_path / "mixed.bvh") - reopen(cli, tmp_path / "plain.bvh")
    assert np.abs(gap).max() < 1e-3


def test_a_grounded_file_is_on_the_floor_in_either_reading(cli, tmp_path):
    done = cli("convert", ADDS, "-o", tmp_path / "out.bvh", "--ground")
    clip = plain_bvh.read(tmp_path / "out.bvh")
    assert "OFFSET is written as zero" in done.stderr
    assert clip.joints[0].offset == (0, 0, 0)
    assert 0 < clip.positions()[..., 1].min() < 10


def test_an_absolute_file_that_would_seem_to_add_is_saved_plainly(cli, tmp_path):
    clip = with_root(OFFSET, False)
    source = write(clip, tmp_path / "in.bvh")
    cli("convert", source, "-o", tmp_path / "out.bvh", "--offset", "0,-970,0")
    assert np.abs(reopen(cli, tmp_path / "out.bvh") - clip.positions() + (0, 97, 0)).max() < 1e-4


def read_numbers(path):
    if path.suffix == ".csv":
        return np.loadtxt(path, delimiter=",", skiprows=1)
    return np.array([frame["root"] for frame in json.loads(path.read_text())["frames"]])


@pytest.mark.parametrize("ending", [".csv", ".json"])
def test_a_list_of_positions_is_that_of_the_twin(cli, twins, ending):
    for source in twins:
        cli("convert", source, "-o", source.with_suffix(ending))
    adds, plain = (read_numbers(source.with_suffix(ending)) for source in twins)
    assert np.abs(adds - plain).max() < 1e-4


def test_a_dataset_is_that_of_the_twin(cli, twins):
    for source in twins:
        cli("dataset", source, "-o", source.with_suffix(".npz"), "--no-center-root")
    adds, plain = (np.load(source.with_suffix(".npz")) for source in twins)
    [key] = [key for key in plain.files if key.endswith("root_pos")]
    assert np.abs(adds[key] - plain[key]).max() < 1e-4
