"""A value that is NaN or infinite is held, and `check` must not take that for good motion."""

import motions
import numpy as np
import plain_bvh
import pytest
from motions import judge


@pytest.fixture
def diverged(tmp_path, walk):
    """The walk, with one of the spine's values lost in frames 20 to 24, and another in frame 60."""
    clip = plain_bvh.read(walk)
    clip.rows[20:25, 9], clip.rows[60, 10] = np.nan, -np.inf
    return motions.write(clip, tmp_path / "diverged.bvh")


def find_stretches(cli, path, *recipe):
    problems = judge(cli, path, *recipe)["problems"]
    return [run for one in problems if one["code"] == "not-finite" for run in one["stretches"]]


def test_it_is_a_problem(cli, diverged):
    [report] = cli.json("check", diverged, status=4)
    [problem] = report["problems"]

    assert (problem["code"], problem["advice"], problem["frames"]) == (
        "not-finite",
        False,
        [20, 60],
    )
    assert "Values are missing" in cli("check", diverged, status=4).stdout


@pytest.mark.parametrize(
    ("recipe", "expected"),
    [
        ("--fix --lock-feet --deglitch --smooth 6 --mirror --scale 0.5", [[20, 24], [60, 60]]),
        ("--retarget second-life --format anim --as-uploaded", [[20, 24], [60, 60]]),
        ("--trim 22:59", [[1, 3]]),
        ("--trim 11:70 --reverse", [[11, 11], [47, 51]]),
        ("--fps 60", [[39, 47], [119, 119]]),
        ("--fps 3", [[3, 3], [7, 7]]),
        ("--trim 25:59", []),
    ],
)
def test_its_frames_follow_the_edits(cli, diverged, recipe, expected):
    assert find_stretches(cli, diverged, *recipe.split()) == expected


def test_a_joined_clip_brings_its_own(cli, walk, diverged):
    last = len(plain_bvh.read(walk).rows) - 1
    found = find_stretches(cli, walk, "--append", diverged, "--blend", 0)

    # The two may share the frame at which they meet.
    assert np.array(found) - last == pytest.approx(np.array([[20, 24], [60, 60]]) - 0.5, abs=0.5)


def test_the_reference_frame_counts(cli, tmp_path, walk):
    clip = plain_bvh.read(walk)
    clip.rows[0, 9] = np.nan

    assert find_stretches(cli, motions.write(clip, tmp_path / "a.bvh")) == [[0, 0]]


def test_a_generated_clip(cli, shared):
    path = shared("corpus/mdm-nan.bvh")
    rows = path.read_text().partition("Frame Time")[2].strip().splitlines()[1:]
    found = find_stretches(cli, path, "--ground")

    assert [frame for first, last in found for frame in range(first, last + 1)] == [
        frame for frame, row in enumerate(rows) if "nan" in row.lower()
    ]
    assert found
