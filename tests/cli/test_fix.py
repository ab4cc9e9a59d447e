"""--fix and its remedies, on known faults put into clean clips."""

import re

import numpy as np
import plain_bvh
import pytest
from motions import Capture, convert, judge, write
from places import FAULTS, shared_params
from pytest import approx

WALK = FAULTS / "walk.bvh"


@pytest.fixture
def saved(tmp_path):
    return tmp_path / "saved.bvh"


@pytest.fixture
def real(cli, shared, tmp_path):
    return lambda name, *recipe: Capture(cli, shared(f"{name}.bvh"), tmp_path, *recipe)


def test_a_sound_clip_is_left_as_it_is(cli, saved):
    assert "Fixed" not in cli("convert", WALK, "-o", saved, "--fix").stderr
    assert (plain_bvh.read(saved).rows == plain_bvh.read(WALK).rows).all()


@pytest.mark.parametrize(
    ("name", "code", "deed", "within"),
    [
        ("tilted-floor", "tilted", "levelled the floor", 0.2),
        ("one-frame-glitch", "glitch", "mended glitches", 3),
    ],
)
def test_fix_gives_back_the_clean_walk_and_says_how(cli, saved, name, code, deed, within):
    source = FAULTS / f"{name}.bvh"
    assert code in judge(cli, source)["codes"]
    assert f"Fixed: {deed}\n" in cli("convert", source, "-o", saved, "--fix").stderr
    assert plain_bvh.read(saved).positions() == approx(plain_bvh.read(WALK).positions(), abs=within)


def test_several_causes_are_mended_in_one_go(cli, tmp_path, saved):
    tilted = Capture(cli, FAULTS / "one-frame-glitch.bvh", tmp_path, "--euler-order=ZXY")
    done = cli("convert", tilted.tilted(6, 0), "-o", saved, "--fix")
    assert "Fixed: mended glitches, levelled the floor\n" in done.stderr
    assert judge(cli, saved)["codes"] == set()


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["lafan1-walk", "mixamo-blender-walk", "bandai-walk", "pymo-walk"])
@pytest.mark.parametrize(("degrees", "axis"), [(5, 0), (-10, 0), (8, 2)])
def test_a_real_walk_is_stood_upright_again(cli, real, saved, name, degrees, axis):
    capture = real(f"corpus/{name}", "--ground", "--euler-order=ZXY")
    path = capture.tilted(degrees, axis)
    assert "tilted" in judge(cli, path)["codes"]
    hips = capture.clip.names.index(capture.info["hips"])
    turns = [c.world()[1][-1, hips] for c in (capture.clip, convert(cli, path, saved, "--fix"))]
    assert np.degrees(np.arccos(min((turns[1] @ turns[0].T)[1, 1], 1))) < 2.5


@pytest.mark.parametrize("recipe", ["--ground", "--fix", "--ground --lock-feet --fps=15"])
@pytest.mark.parametrize("metres", [0, 0.2])
def test_stairs_are_kept(cli, tmp_path, saved, recipe, metres):
    capture = Capture(cli, FAULTS / "stairs.bvh", tmp_path)
    path = capture.raised(metres)
    report = judge(cli, path)
    assert (report["ground"]["kind"], "climbs" in report["codes"]) == ("stepped", True)
    assert report["verdict"] == ("floats" if metres else "grounded")
    heights = capture.hips(convert(cli, path, saved, *recipe.split()))[:, 1]
    assert heights[[0, -1]] == approx(capture.hips()[[0, -1], 1], abs=0.02)


@pytest.mark.parametrize("recipe", ["--ground", "--ground --speed=0.3", "--preset=second-life"])
def test_a_real_climb_is_kept(cli, shared, recipe):
    path = shared("floor/cmu-climbing.bvh")
    before, after = (judge(cli, path, *options) for options in ([], recipe.split()))
    assert "climbs" in before["codes"] & after["codes"]
    assert np.ptp(after["clearance_mm"]) / after["height_mm"] == approx(
        np.ptp(before["clearance_mm"]) / before["height_mm"], rel=0.1
    )


@pytest.mark.parametrize("name", ["floor/plates-run", "floor/accad-male2-run", "corpus/pymo-walk"])
def test_a_steady_drift_upwards_is_no_climb(cli, real, name):
    capture = real(name, "--ground")
    report = judge(cli, capture.raised(0.15 * capture.seconds))
    assert (report["verdict"], "climbs" in report["codes"]) == ("floats", False)


@pytest.mark.parametrize(
    "name", ["floor/xia-neutral-walk", "floor/plates-walk", "corpus/bandai-walk"]
)
@pytest.mark.parametrize("metres", [-0.4, 0.4])
def test_nor_is_it_a_tilt(cli, real, name, metres):
    capture = real(name, "--ground")
    assert (
        "tilted"
        not in judge(cli, capture.raised(metres * capture.seconds / capture.seconds[-1]))["codes"]
    )


@pytest.mark.parametrize("name", ["mobu-backflip", "mocopi-jump", "cmu-jumping-jacks"])
@pytest.mark.parametrize("timing", ["--speed=0.1", "--speed=0.3", "--speed=3", "--fps=10"])
def test_a_jump_is_kept_at_any_speed_or_rate(cli, real, name, timing):
    capture = real(f"corpus/{name}", "--ground")
    height = judge(cli, capture.path, timing)["clearance_mm"].max()
    report = judge(cli, capture.raised(0.2), timing, "--ground")
    assert report["clearance_mm"].max() == approx(height, abs=20)


@pytest.mark.parametrize(
    "name", ["second-life/qavimator_ground_sit", "floor/xia-neutral-walk", "floor/mingry-dance"]
)
def test_one_lift_is_used_where_it_is_enough(cli, real, saved, name):
    capture = real(name)
    lift = capture.hips(convert(cli, capture.path, saved, "--ground")) - capture.hips()
    assert np.ptp(lift, axis=0) == approx(0, abs=1e-4)
    assert abs(lift[0, 1]) > 0.02


def test_a_sit_that_sinks_on_its_way_down_starts_on_the_floor(cli, shared):
    report = judge(
        cli, shared("second-life/linden_sit_ground.anim"), "--ground", "--drop-constraints"
    )
    assert np.abs(report["clearance_mm"]).max() < 50


def test_a_sit_that_plunges_from_its_first_frame_starts_on_the_floor(cli, shared):
    report = judge(cli, shared("second-life/qavimator_lying_on_back.bvh"), "--ground")
    assert report["clearance_mm"][:2] == approx(0, abs=20)


@pytest.mark.parametrize(
    ("name", "frames"), [("cheo-floor-sit", [212, 965]), ("vrm/sit", [63, 400])]
)
def test_a_foot_is_bent_out_of_the_floor_and_the_body_stays_on_it(cli, real, saved, name, frames):
    capture = real(f"floor/{name}")
    fixed = convert(cli, capture.path, saved, "--fix")
    others = [not re.search("foot|toe|ankle", joint, re.IGNORECASE) for joint in fixed.names]
    heights = capture.unit * fixed.positions()[frames][:, others, capture.up]
    assert judge(cli, capture.path)["clearance_mm"][frames].max() < -70
    assert heights.min(axis=1).max() < 0.11
    assert judge(cli, saved)["clearance_mm"][frames] == approx(0, abs=25)


def test_a_clip_without_hips_is_not_given_them(cli, sit, saved, tmp_path):
    source = tmp_path / "legs.bvh"
    legs = convert(cli, sit, source, "--joint=hip=off")
    said = cli("check", source, status=4).stdout
    assert "leaves the hips to other animations" in said and "--joint mPelvis=hold" in said
    assert (convert(cli, source, saved, "--fix").rows == legs.rows).all()
    assert judge(cli, source, "--joint=mPelvis=hold", "--fix")["verdict"] == "grounded"


@pytest.mark.parametrize(
    "timing", ["speed=0.5", "speed=1.5", "speed=2", "fps=15", "fps=12", "fps=10"]
)
def test_stairs_that_were_saved_at_another_pace_are_stairs(cli, saved, timing):
    convert(cli, FAULTS / "stairs.bvh", saved, f"--{timing}")
    assert judge(cli, saved)["codes"] == {"climbs"}


@pytest.mark.parametrize("name", ["floor/accad-male2-run", "corpus/bandai-dash"])
@pytest.mark.parametrize("speed", [0.3, 2, 3])
def test_a_run_is_on_the_floor_at_any_speed(cli, shared, name, speed):
    assert judge(cli, shared(f"{name}.bvh"), "--speed", speed)["verdict"] == "grounded"


def test_a_quick_swing_of_the_arm_is_no_glitch(cli, shared):
    assert "glitch" not in judge(cli, shared("corpus/pybvh-test1.bvh"))["codes"]


def test_pinned_hips_are_grounded_but_their_travel_is_only_offered(cli, saved):
    source = FAULTS / "hips-pinned-walk.bvh"
    assert "pinned-hips" in judge(cli, source)["codes"]
    assert np.ptp(convert(cli, source, saved, "--fix").positions()[:, 0, ::2]) == 0
    assert "try --recover-travel" in cli("check", saved).stdout


def test_a_pinned_squat_goes_down_instead_of_lifting_its_feet(cli, saved):
    positions = convert(cli, FAULTS / "hips-pinned-squat.bvh", saved, "--fix").positions()
    assert np.ptp(positions[:, :, 1].min(axis=1)) < 1
    assert np.ptp(positions[:, 0, 1]) > 10


@pytest.mark.parametrize(
    "name", [None, "corpus/bandai-walk", "corpus/mixamo-blender-walk", "floor/plates-walk"]
)
def test_a_pinned_walk_gets_its_path_back(cli, real, tmp_path, saved, name):
    capture = real(name) if name else Capture(cli, WALK, tmp_path)
    truth = capture.hips()[:, ::2]
    found = capture.hips(convert(cli, capture.pinned(), saved, "--recover-travel"))[:, ::2]
    length = np.linalg.norm(np.diff(truth[::10], axis=0), axis=1).sum()
    assert np.linalg.norm(found - found[0] - truth + truth[0], axis=1).max() < 0.1 * length


@pytest.mark.parametrize("name", ["floor/plates-run", "floor/games105-run"])
def test_a_pinned_run_is_not_pulled_down_between_its_steps(cli, real, saved, name):
    capture = real(name)
    heights = capture.hips(convert(cli, capture.pinned(), saved, "--fix"))[:, 1]
    truth = capture.hips()[:, 1]
    assert np.std(heights - truth) < 1.1 * np.std(truth)


def test_noise_is_smoothed_towards_the_clean_clip(cli, tmp_path, saved):
    clean, shaky = plain_bvh.read(WALK), plain_bvh.read(WALK)
    shaky.rows[:, 3:] += np.random.default_rng(0).normal(0, 2, shaky.rows[:, 3:].shape)
    fixed = convert(cli, write(shaky, tmp_path / "shaky.bvh"), saved, "--fix")
    before, after = (np.std(clip.positions() - clean.positions()) for clip in (shaky, fixed))
    assert after < 0.75 * before


@pytest.mark.parametrize("path", shared_params("floor/**/*.bvh"))
def test_one_fix_leaves_nothing_to_fix(cli, path):
    report = judge(cli, path, "--fix")
    assert report["verdict"] == "grounded"
    assert not report["codes"] & {"glitch", "jitter", "tilted", "misread"}
