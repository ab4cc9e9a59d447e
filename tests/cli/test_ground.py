"""--ground and --offset."""

import numpy as np
import plain_bvh
import pytest
from motions import INCH, as_capture, convert, judge, jump, raised, seconds, stand, write
from places import CASES, shared_params
from pytest import approx

WALKS = ["accad", "bandai", "cmu-cgspeed", "mobu", "pymo", "sfu", "zup-metres"]


@pytest.fixture
def source(tmp_path):
    return tmp_path / "source.bvh"


@pytest.fixture
def saved(tmp_path):
    return tmp_path / "saved.bvh"


def drift(clip, period):
    return 0.06 * np.sin(2 * np.pi * seconds(clip) / period + 1)


def changed_columns(before, after):
    return list(np.flatnonzero((before.rows != after.rows).any(axis=0)))


@pytest.mark.parametrize("metres", [-0.3, 0.12])
def test_a_constant_offset_goes_and_only_the_hips_height_changes(cli, sit, source, saved, metres):
    sound = plain_bvh.read(sit)
    result = convert(cli, write(raised(sound, metres), source), saved, "--ground")
    assert changed_columns(sound, result) == [1]
    assert (result.rows[0] == sound.rows[0]).all()
    assert result.rows[:, 1] == approx(sound.rows[:, 1], abs=0.001 / INCH)


@pytest.mark.sweep
@pytest.mark.parametrize("name", [None, *WALKS])
@pytest.mark.parametrize("period", [2.5, 8])
def test_slow_drift_leaves_no_trace(cli, shared, walk, source, saved, name, period):
    path = shared(f"corpus/{name}-walk.bvh") if name else walk
    [info] = cli.json("info", path)
    channel, unit = (info["hips"], f"{info['up'].upper()}position"), info["metres_per_unit"]
    clip, first = convert(cli, path, source), int(info["reference_frame"])
    clip.channel(*channel)[first:] += drift(clip, period)[first:] / unit
    clean = convert(cli, path, saved, "--ground").channel(*channel)
    drifting = convert(cli, write(clip, source), saved, "--ground").channel(*channel)
    # A real walk keeps its own unevenness where one lift will do, and loses it with a drift.
    assert np.abs(drifting - clean).mean() * unit < (0.012 if name else 0.003)


@pytest.mark.parametrize("rate", [15, 120])
def test_a_jump_keeps_its_arc(cli, source, rate):
    clip = stand(4, rate)
    arc = jump(clip, 1.6, 0.6)
    report = judge(cli, write(raised(clip, arc + 0.2 + drift(clip, 8)), source), "--ground")
    assert report["clearance_mm"] == approx(1000 * arc[1:], abs=8)


@pytest.mark.parametrize("name", ["accad-run-jump", "cmu-daz-jump", "mobu-backflip", "mocopi-jump"])
def test_a_real_jump_keeps_its_height(cli, shared, name):
    path = shared(f"corpus/{name}.bvh")
    before, after = (judge(cli, path, *recipe)["clearance_mm"] for recipe in ([], ["--ground"]))
    assert after.max() == approx(before.max(), rel=0.2)


def test_the_correction_is_smooth_and_ignores_a_stray_frame(cli, source, saved):
    clip = stand(3)
    heights = 0.1 + drift(clip, 6)
    heights[[1, 40]] -= 0.5
    faulty = raised(clip, heights)
    result = convert(cli, write(faulty, source), saved, "--ground")
    lift = (result.rows - faulty.rows)[1:, 1] * INCH
    assert np.abs(np.diff(lift, 2)).max() / clip.frame_time**2 < 1


@pytest.mark.parametrize("up", ["y", "z", "-y"])
@pytest.mark.parametrize(
    "recipe", ["--avatar 1", "--avatar 0.3", "--scale 0.3 --resize hips", "--scale 2 --avatar 1"]
)
def test_a_clip_whose_first_frame_plays_is_grounded_from_there(cli, sit, source, up, recipe):
    write(as_capture(raised(plain_bvh.read(sit), 0.2), up=up), source)
    report = judge(cli, source, f"--up={up}", "--ground", *recipe.split())
    assert report["verdict"] == "grounded"
    assert np.abs(report["clearance_mm"][:10]).max() < 3


def test_second_life_keeps_frame_0_though_it_is_no_reference_pose(cli, walk, source, saved):
    clip = plain_bvh.read(walk)
    clip.rows = clip.rows[1:]
    write(raised(clip, 0.2), source)
    result = convert(cli, source, saved, "--reference", "none", "--ground")
    assert (result.rows[0] == clip.rows[0]).all()
    assert judge(cli, saved)["verdict"] == "grounded"


@pytest.mark.parametrize("path", shared_params("[cs][oe]*/*.bvh"))
@pytest.mark.sweep
def test_every_real_clip_is_grounded_when_saved(cli, path, saved):
    done = cli("convert", path, "-o", saved, "--ground", status=None)
    if done.returncode == 0:
        assert judge(cli, saved)["verdict"] == "grounded"
    else:
        causes = "no position channel", "no other frame"
        assert any(c in done.stderr for c in causes) or cli("info", path, status=3).stderr


def test_a_second_root_has_no_say(cli, cases):
    assert judge(cli, cases / "two-roots.bvh", "--ground", "--up=-y")["verdict"] == "grounded"


def test_a_petite_clip_is_grounded_when_saved(cli, sit, source, saved):
    convert(cli, write(raised(plain_bvh.read(sit), -0.1), source), saved, "--scale=0.3", "--ground")
    assert np.abs(judge(cli, saved, "--made-for", 0.3)["clearance_mm"]).max() < 1


def test_no_floor_means_no_grounding(cli, source, saved):
    write(raised(stand(1), 0.4), source)
    result = convert(cli, source, saved, "--ground", "--no-floor")
    assert changed_columns(plain_bvh.read(source), result) == []


@pytest.mark.parametrize("option", ["--ground", "--offset=0,5,0"])
def test_hips_with_no_position_channels_cannot_move(cli, source, saved, option):
    clip = stand(1)
    clip.joints[0].channels, clip.rows = clip.joints[0].channels[3:], clip.rows[:, 3:]
    done = cli("convert", write(clip, source), "-o", saved, option, status=3)
    assert "no position channel" in done.stderr
    assert not saved.exists()


@pytest.mark.parametrize("up", ["y", "z"])
def test_an_offset_is_millimetres_along_the_files_axes(cli, walk, source, saved, up):
    clip = as_capture(plain_bvh.read(walk), up=up)
    result = convert(cli, write(clip, source), saved, "--offset", "10,-20,30")
    moves = (result.positions() - clip.positions())[:, 1:]
    assert moves == approx(np.broadcast_to([1, -2, 3], moves.shape), abs=1e-5)


def test_an_offset_moves_hips_whose_channels_add_to_their_offset(cli, source, saved):
    before = convert(cli, CASES / "six-channels-add.bvh", source)
    after = convert(cli, source, saved, "--unit", "cm", "--reference", "none", "--offset", "0,50,0")
    assert (after.world(True)[0] - before.world(True)[0])[..., 1] == approx(5, abs=1e-5)


def test_an_offset_leaves_the_reference_and_comes_after_grounding(cli, walk, saved):
    result = convert(cli, walk, saved, "--ground", "--offset", "0,70,0")
    assert changed_columns(plain_bvh.read(walk), result) == [1]
    assert (result.rows[0] == plain_bvh.read(walk).rows[0]).all()
    assert judge(cli, saved)["clearance_mm"] == approx(70, abs=1)
