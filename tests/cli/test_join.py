"""Joins: any number of clips, each with its trim, blended where they are on the same foot."""

import itertools

import motions
import numpy as np
import plain_bvh
import pytest
from places import FAULTS, SHARED

WALK = FAULTS / "walk.bvh"
ANKLES = {
    "accad-walk": "LeftFoot RightFoot",
    "cmu-cgspeed-walk": "LeftFoot RightFoot",
    "bandai-walk": "Foot_L Foot_R",
    "sfu-walk": "LeftFoot RightFoot",
    "cmu-daz-walk": "lFoot rFoot",
    "mobu-walk": "LeftFoot RightFoot",
}


@pytest.fixture
def edit(cli, tmp_path):
    return lambda source, *recipe: motions.convert(cli, source, tmp_path / "out.bvh", *recipe)


def test_clips_join_in_order_each_with_its_trim(edit, tmp_path):
    def still(name, degrees):
        clip = plain_bvh.read(WALK)
        clip.channel("Head", "Yrotation")[:] = degrees + np.arange(61) / 100
        return motions.write(clip, tmp_path / name)

    second, third = still("a;b@c.bvh", 20), still("third.bvh", -20)
    words = ("--append", f"{second}@10:14", "--append", f"{third}@1s:", "--append", second)
    turn = edit(WALK, "--trim", ":9", "--blend", "0", *words).channel("Head", "Yrotation")
    expected = np.r_[20 + np.arange(11, 15) / 100, -20 + np.arange(31, 61) / 100]
    assert turn[10:] == pytest.approx(np.r_[expected, 20 + np.arange(1, 61) / 100], abs=1e-4)


def test_a_trim_that_keeps_nothing_names_its_clip(cli):
    assert "walk.bvh: the trim" in cli("info", WALK, "--append", f"{WALK}@90:", status=2).stderr


def test_parts_that_meet_join_to_the_clip_that_they_came_from(edit):
    joined = edit(WALK, "--trim", ":23", "--append", f"{WALK}@23:")
    assert np.abs(joined.positions() - plain_bvh.read(WALK).positions()).max() < 1e-3


def slower_foot(clip, ankles, window, skip=1):
    """How far it moves over the floor in each run of `window` steps."""
    paths = []
    for name in ankles:
        steps = np.linalg.norm(np.diff(clip.positions(name)[skip:, ::2], axis=0), axis=1)
        paths.append(np.convolve(steps, np.ones(window), "valid"))
    return np.minimum(*paths)


def check_blend(edit, first, second, ankles, *recipe):
    own = edit(first, *recipe)
    joined = edit(first, *recipe, "--append", second)
    # With no blend, the second clip is there whole, on the first one's skeleton.
    other = edit(first, *recipe, "--append", second, "--blend", "0")
    window = round(0.25 / own.frame_time)
    shared = min(len(own.rows), len(joined.rows))
    start = np.flatnonzero((joined.rows[:shared] != own.rows[:shared]).any(axis=1))[0] - 1
    next_start = len(other.rows) - len(joined.rows) + start
    blended = slower_foot(joined, ankles, window, 0)[start]
    before = slower_foot(own, ankles, window, 0)[start]
    after = slower_foot(other, ankles, window, 0)[max(next_start, len(own.rows))]
    leg = np.linalg.norm(own.positions(ankles[0]) - own.positions()[:, 0], axis=1).max()
    assert blended <= 1.3 * max(before, after) + 0.001 * leg
    assert blended <= slower_foot(own, ankles, window).max()
    for name in ankles:
        lowest = min(own.positions(name)[1:, 1].min(), other.positions(name)[1:, 1].min())
        assert joined.positions(name)[start : start + window, 1].min() > lowest - 0.002 * leg


@pytest.mark.parametrize("last", range(40, 61, 4))
def test_the_slower_foot_does_not_skid_at_any_phase(edit, walk, last):
    check_blend(edit, WALK, f"{walk}@17:", ["LeftFoot", "RightFoot"], "--trim", f":{last}")


@pytest.mark.sweep
@pytest.mark.parametrize(("first", "second"), list(itertools.product(ANKLES, repeat=2)))
def test_the_slower_foot_does_not_skid_between_real_walks(edit, first, second):
    paths = [SHARED / "corpus" / f"{name}.bvh" for name in (first, second)]
    if not paths[0].exists():
        pytest.skip("../shared is absent")
    check_blend(edit, *paths, ANKLES[first].split())
