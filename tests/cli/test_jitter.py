"""Jitter, against noise of a known size."""

import plain_bvh
import pytest
from motions import INCH, convert, judge, noisy, write

LEGS = {"lThigh", "lShin", "lFoot", "rThigh", "rShin", "rFoot"}


@pytest.fixture
def report(cli, tmp_path):
    return lambda clip, *recipe: judge(cli, write(clip, tmp_path / "in.bvh"), *recipe)


@pytest.mark.parametrize("rate", [24, 30, 120])
def test_it_measures_the_noise_which_is_no_glitch(cli, walk, tmp_path, report, rate):
    clean = convert(cli, walk, tmp_path / "clean.bvh", "--fps", rate)
    assert "jitter" not in report(clean)["codes"]
    for degrees in (1, 2, 4, 8):
        found = report(noisy(clean, degrees))
        assert found["jitter_degrees"] == pytest.approx(degrees, rel=0.2)
        assert found["codes"] & {"jitter", "glitch"} == {"jitter"}


@pytest.mark.parametrize("rate", [10, 15, 30])
def test_more_noise_never_measures_less(cli, walk, tmp_path, report, rate):
    clean = convert(cli, walk, tmp_path / "clean.bvh", "--fps", rate)
    found = [
        report(noisy(clean, degrees))["jitter_degrees"] for degrees in (0, 0.5, 1, 2, 4, 8, 16)
    ]
    assert found == sorted(found)
    assert found[-1] > 10


@pytest.mark.parametrize("timing", [("--fps", 240), ("--fps", 50), ("--speed", 0.3)], ids=str)
def test_frames_put_between_the_noisy_ones_do_not_hide_it(walk, report, timing):
    found = report(noisy(plain_bvh.read(walk), 2), *timing)
    assert found["jitter_degrees"] == pytest.approx(2, rel=0.3)


def test_noise_in_only_the_legs_or_the_place_of_the_hips_counts(walk, report):
    clean = plain_bvh.read(walk)
    assert "jitter" in report(noisy(clean, 2, joints=LEGS))["codes"]
    assert "jitter" in report(noisy(clean, 0.01 / INCH, "position"))["codes"]


def test_glitches_are_no_jitter_and_noise_does_not_hide_them(walk, report):
    clip = plain_bvh.read(walk)
    clip.rows[20::30, 3:] += 90
    assert report(clip)["codes"] & {"jitter", "glitch"} == {"glitch"}
    assert report(noisy(clip, 3))["codes"] >= {"jitter", "glitch"}


@pytest.mark.parametrize("degrees", [1, 4])
def test_smoothing_at_6_hertz_cures_it(walk, report, degrees):
    assert "jitter" not in report(noisy(plain_bvh.read(walk), degrees), "--smooth", 6)["codes"]


@pytest.mark.parametrize(("rate", "degrees"), [(15, 6), (30, 2), (30, 8), (120, 2)])
def test_fix_cures_it_and_comes_nearer_the_clean_angles(cli, walk, tmp_path, rate, degrees):
    clean = convert(cli, walk, tmp_path / "clean.bvh", "--fps", rate)
    source = write(noisy(clean, degrees), tmp_path / "in.bvh")
    fixed = convert(cli, source, tmp_path / "out.bvh", "--fix")
    assert "jitter" not in judge(cli, tmp_path / "out.bvh")["codes"]
    assert (fixed.rows - clean.rows)[1:, 3:].std() < 0.75 * degrees
