"""A walk that is put on a slope by the tests' own two-bone reach."""

import numpy as np
import plain_bvh
import pytest
from motions import convert, judge, write
from places import FAULTS
from pytest import approx

THIGH, SHIN = 43, 42


def on_a_ramp(degrees):
    """The trunk stays upright, and each foot lies along the slope."""
    clip = plain_bvh.read(FAULTS / "walk.bvh")
    slope, before = np.tan(np.radians(degrees)), clip.positions()
    rise = slope * before[:, 0, 2] - abs(slope) * 35
    clip.channel("Hips", "Yposition")[:] += rise
    for side in "Left", "Right":
        hip, ankle = (before[:, clip.names.index(side + name)] for name in ("UpLeg", "Foot"))
        down = hip[:, 1] + rise - ankle[:, 1] - slope * ankle[:, 2]
        ahead = ankle[:, 2] - hip[:, 2]
        span = np.hypot(down, ahead)
        knee = np.arccos((span**2 - THIGH**2 - SHIN**2) / (2 * THIGH * SHIN))
        thigh = -np.arctan2(ahead, down) - np.arcsin(SHIN * np.sin(knee) / span)
        angles = [clip.channel(side + name, "Xrotation") for name in ("UpLeg", "Leg", "Foot")]
        sole = sum(angles) - degrees
        angles[0][:], angles[1][:] = np.degrees(thigh), np.degrees(knee)
        angles[2][:] = sole - angles[0] - angles[1]
    return clip


@pytest.mark.parametrize("degrees", [6, 12, -6, -12])
@pytest.mark.parametrize("recipe", ["--ground", "--fix --lock-feet"])
def test_a_ramp_is_found_and_kept(cli, tmp_path, degrees, recipe):
    clip = on_a_ramp(degrees)
    report = judge(cli, write(clip, tmp_path / "ramp.bvh"))
    assert (report["ground"]["kind"], report["codes"]) == ("ramp", {"climbs"})
    assert report["ground"]["degrees"] == approx(abs(degrees), abs=0.5)
    result = convert(cli, tmp_path / "ramp.bvh", tmp_path / "saved.bvh", *recipe.split())
    assert result.positions("Hips") == approx(clip.positions("Hips"), abs=2)


def test_a_ramp_that_hangs_in_the_air_is_brought_down_whole(cli, tmp_path):
    clip = on_a_ramp(10)
    clip.channel("Hips", "Yposition")[:] += 40
    assert judge(cli, write(clip, tmp_path / "ramp.bvh"))["verdict"] == "floats"
    result = convert(cli, tmp_path / "ramp.bvh", tmp_path / "saved.bvh", "--fix")
    lift = (result.positions("Hips") - clip.positions("Hips"))[:, 1]
    assert (np.ptp(lift), lift[0]) == (approx(0, abs=0.01), approx(-40, abs=6))
