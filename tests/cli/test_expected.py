"""Every known file against its folder's EXPECTED.tsv, as read and again after saving."""

import csv
import io
import re

import numpy as np
import plain_bvh
import pytest
from places import CASES, SHARED, read_table, shared_params

FILES = [
    *(pytest.param(path, id=path.name) for path in sorted(CASES.glob("*.bvh"))),
    *shared_params("corpus/*.bvh"),
    *shared_params("second-life/*.bvh"),
]


def expected(path):
    [row] = [row for row in read_table(path.parent / "EXPECTED.tsv") if row["file"] == path.name]
    return row


def assert_probe(position, row):
    assert list(position) == pytest.approx([float(row[axis]) for axis in "xyz"], abs=2e-4)


def describe(cli, path, row):
    [info] = cli.json("info", path)
    assert (info["joints"], info["frames"]) == (int(row["joints"]), int(row["frames"]))
    if "frame_time" in row:
        assert info["frame_time"] == pytest.approx(float(row["frame_time"]), abs=5e-8)
    return info


def probe_as_csv(cli, path, row):
    frame = row["probe_frame"]
    options = ["--format", "csv", "--reference", "none", "--trim", f"{frame}:{frame}"]
    # The table's positions replace the root's offset, whatever the file meant.
    options += ["--root-position", "absolute"]
    [cells] = csv.DictReader(io.StringIO(cli("convert", path, "-o", "-", *options).stdout))
    return [float(cells[f"{row['probe_joint']}.{axis}"]) for axis in "xyz"]


def rows_as_written(path, info):
    """The file's own rows, if they need no repair."""
    lines = re.split(rb"(?i)frame time:.*", path.read_bytes().replace(b"\r", b"\n"))[1].split(b"\n")
    words = [line.split() for line in lines if line.strip()]
    return np.array(words, dtype=float).reshape(info["frames"], info["channels"])


@pytest.mark.parametrize("path", FILES)
def test_a_file_opens_and_saves_as_expected(cli, path, tmp_path):
    row, saved = expected(path), tmp_path / "saved.bvh"
    if row.get("outcome") == "refused":
        done = cli("convert", path, "-o", saved, status=3)
        assert re.match(rf"{re.escape(str(path))}:\d+: \S", done.stderr)
        assert list(tmp_path.iterdir()) == []
        return

    info = describe(cli, path, row)
    if "outcome" in row:
        assert bool(info["warnings"]) == (row["outcome"] == "opens-with-warning")
    cli("convert", path, "-o", saved)
    again = describe(cli, saved, row)
    for key in ("channels", "frame_time", "up", "metres_per_unit", "reference_frame", "hips"):
        assert again[key] == info[key]
    assert cli("convert", saved, "-o", "-", text=False).stdout == saved.read_bytes()

    clip = plain_bvh.read(saved)
    if not info["warnings"]:
        assert np.array_equal(clip.rows, rows_as_written(path, info))
    if info["frames"] > 0:
        assert_probe(probe_as_csv(cli, path, row), row)
        clip.rows = clip.rows[[int(row["probe_frame"])]]
        positions, _ = clip.world(positions_add=any("added" in text for text in again["warnings"]))
        assert_probe(positions[0, clip.names.index(row["probe_joint"])], row)


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("frames-extra-row", r"2 frames.* 3 rows"),
        ("frames-missing-rows", r"100 frames.* 3 rows"),
        ("row-short-middle", r":34: 1 row is short"),
        ("row-cut-last", r"last row is cut off"),
        ("key-lists-after-rows", r"dropped 4 lines"),
        ("nan-values", r"3 values are NaN"),
        ("frame-time-zero", r"30 fps is assumed"),
        ("unknown-keyword", r":\d+: skipped 1 line.*“ROT”"),
        ("names-duplicate", r"called “Bone”"),
        ("refused-not-bvh", r"not a BVH file"),
        ("refused-cut-hierarchy", r"ends inside the hierarchy, in joint “Head”"),
        ("refused-row-width", r"15 channels.* 12 values"),
        ("refused-bad-number", r":34: “\[12.0,” is not a number"),
    ],
)
def test_a_message_names_the_cause(cli, name, pattern):
    assert re.search(pattern, cli("info", CASES / f"{name}.bvh", status=None).stderr)


def test_unit_and_up_axis_agree_with_the_model_labelled_manifest(cli, shared):
    units = {"m": 1, "dm": 0.1, "cm": 0.01, "mm": 0.001, "inch": 0.0254, "CMU": 0.0254 / 0.45}
    rows = read_table(shared("corpus/MANIFEST.tsv"))
    infos = cli.json("info", *(SHARED / "corpus" / row["file"] for row in rows))
    right_unit, right_up = [], []
    for row, info in zip(rows, infos, strict=True):
        if unit := units.get(row["likely_unit"].split()[0]):
            right_unit.append(info["metres_per_unit"] == pytest.approx(unit))
        if row["up_axis"] != "unclear":
            right_up.append(info["up"] == row["up_axis"].lower().lstrip("+"))
    print(f"unit {sum(right_unit)} of {len(right_unit)}, up {sum(right_up)} of {len(right_up)}")
    assert min(len(right_unit), len(right_up)) > 60
    assert min(np.mean(right_unit), np.mean(right_up)) >= 0.9


@pytest.mark.parametrize(
    ("name", "key", "value"),
    [
        ("corpus/cmu-cgspeed-walk", "reference_frame", True),
        ("corpus/cmu-daz-walk", "reference_frame", True),
        ("second-life/qavimator_ground_sit", "reference_frame", True),
        ("second-life/linden_dance1_with_reference", "reference_frame", True),
        ("second-life/linden_dance1", "reference_frame", False),
        # These two ease in from a calibration pose over several frames.
        ("corpus/100style-camdm", "reference_frame", False),
        ("second-life/bvhacker_salsa_120fps", "reference_frame", False),
        ("second-life/qavimator_lying_on_back", "up", "y"),
        ("corpus/bandai-walk", "hips", "Hips"),
        ("corpus/vicon-ofxbvh", "hips", "Hips"),
        ("corpus/smpl-6ch", "hips", "f_mosh_cmu05_0511_Pelvis"),
    ],
)
def test_what_is_detected_in_a_real_file(cli, shared, name, key, value):
    assert cli.json("info", shared(f"{name}.bvh"))[0][key] == value
