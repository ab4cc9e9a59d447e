"""The up axis of clips that lie, sit and stand, however they are cut, turned and lifted."""

import dataclasses
import itertools

import numpy as np
import plain_bvh
import pytest
from made_rigs import to_zxy_degrees, turn
from motions import write
from places import FAULTS

LIE_DOWN = FAULTS / "lie-down.bvh"
REAL = [
    "floor/accad-male1-crouch-to-lie.bvh",
    "floor/cheo-floor-sit.bvh",
    "floor/vrm/sit.bvh",
    "floor/cmu-climbing.bvh",
    "corpus/xsens-sit.bvh",
    "corpus/mobu-backflip.bvh",
    "corpus/bandai-walk.bvh",
    "corpus/zup-jump.bvh",
]
# Lying with Z up or in mid-somersault, and with no floor to go by, some stretches are misread.
NEED_THE_FLOOR = [
    (REAL[0], "z"),
    ("corpus/mobu-backflip.bvh", "y"),
    ("corpus/mobu-backflip.bvh", "z"),
]
CASES = [
    (name, up, lift_mm)
    for name, up, lift_mm in itertools.product(REAL, "yz", (0, 600))
    if lift_mm == 0 or (name, up) not in NEED_THE_FLOOR
]


def detect(cli, *paths):
    return [info["up"] for info in cli.json("info", *paths)]


def save_cuts(cli, source, folder, up, lift_mm):
    """Six stretches of the clip, each turned another way, with this up axis."""
    [info] = cli.json("info", source)
    ends = np.linspace(1, info["frames"] - 1, 7).astype(int)
    lift = f"0,{lift_mm},0" if info["up"] == "y" else f"0,0,{lift_mm}"
    paths = [folder / f"{i}.bvh" for i in range(6)]
    for i, path in enumerate(paths):
        recipe = [f"--trim={ends[i]}:{ends[i + 1]}", f"--turn={45 * i}", f"--offset={lift}"]
        cli("convert", source, "-o", path, "--to-up", up, "--reference", "none", *recipe)
    return paths


@pytest.mark.parametrize("lift_mm", [0, 600, -600])
def test_any_stretch_of_lying_down_keeps_y_up(cli, tmp_path, lift_mm):
    assert detect(cli, *save_cuts(cli, LIE_DOWN, tmp_path, "y", lift_mm)) == ["y"] * 6


@pytest.mark.parametrize(("name", "up", "lift_mm"), CASES)
@pytest.mark.sweep
def test_any_stretch_of_a_real_clip_shows_its_up_axis(cli, shared, tmp_path, name, up, lift_mm):
    assert detect(cli, *save_cuts(cli, shared(name), tmp_path, up, lift_mm)) == [up] * 6


def pitched(degrees):
    """The clean walk with its root turned about X, so that its rest pose still stands on Y."""
    clip = plain_bvh.read(FAULTS / "walk.bvh")
    position, rotation = clip.local(clip.joints[0])
    [pitch] = turn("x", [degrees])
    clip.rows[:, :3], clip.rows[:, 3:6] = position @ pitch.T, to_zxy_degrees(pitch @ rotation)
    return clip


@pytest.mark.parametrize(("degrees", "up"), [(90, "z"), (180, "-y")])
def test_a_walk_outweighs_its_rest_pose(cli, tmp_path, degrees, up):
    assert detect(cli, write(pitched(degrees), tmp_path / "in.bvh")) == [up]


def test_a_headstand_on_the_floor_is_not_upside_down(cli, tmp_path):
    clip = pitched(180)
    clip = dataclasses.replace(clip, rows=clip.rows[:1])
    clip.rows[0, 1] += 10 - clip.positions()[0, :, 1].min()
    assert detect(cli, write(clip, tmp_path / "in.bvh")) == ["y"]
