"""What `check` says about the floor."""

import numpy as np
import plain_bvh
import pytest
from motions import INCH, as_capture, convert, judge, jump, raised, seconds, stand, stretched, write
from places import shared_params
from pytest import approx

JUMPS = ["accad-run-jump", "assimp-01-01", "bandai-dash", "cmu-daz-jump", "cmu-jumping-jacks"]
JUMPS += ["mobu-backflip", "mocopi-jump", "named-end-sites", "zup-jump"]


@pytest.fixture
def check(cli, tmp_path):
    return lambda clip, *recipe: judge(cli, write(clip, tmp_path / "clip.bvh"), *recipe)


def hip_rise_mm(path):
    height = plain_bvh.read(path).channel("hip", "Yposition")
    return 1000 * INCH * (height[1:] - height[0])


@pytest.mark.parametrize("body", ["file", "second-life"])
def test_the_samples_are_sound(cli, walk, sit, body):
    for report in cli.json("check", walk, sit, "--body", body):
        assert report["verdict"] == "grounded"
        assert np.abs(report["clearance_mm"]).max() < 5
        assert report["slide_mm_per_s"] < 20


@pytest.mark.parametrize("body", ["file", "second-life"])
@pytest.mark.parametrize("size", [0.3, 1.5])
def test_the_wrong_avatar_is_off_by_its_share_of_the_hips_drop(cli, sit, body, size):
    report = judge(cli, sit, "--avatar", size, "--body", body)
    expected = size * judge(cli, sit, "--body", body)["clearance_mm"] + (1 - size) * hip_rise_mm(
        sit
    )
    assert report["clearance_mm"] == approx(expected, abs=0.02)
    assert report["verdict"] == ("sinks" if size < 1 else "floats")
    assert max(report["sink_mm"], report["float_mm"]) == approx(np.abs(expected).max(), abs=0.5)
    assert abs(expected[report["worst_frame"] - 1]) == approx(np.abs(expected).max(), abs=0.5)
    assert "made_for" not in report


@pytest.mark.parametrize("resize", ["hips", "whole"])
def test_the_matching_scale_gives_a_scale_model(cli, sit, resize):
    small = judge(cli, sit, "--scale", 0.3, "--resize", resize, "--body", "file")
    full = judge(cli, sit, "--body", "file")
    assert small["clearance_mm"] == approx(0.3 * full["clearance_mm"], abs=0.02)
    assert small["tolerance_mm"] == approx(0.3 * full["tolerance_mm"])


def test_a_fault_is_split_among_its_causes(check, sit):
    report = check(raised(plain_bvh.read(sit), -0.07), "--avatar", 0.3, "--offset", "0,-10,0")
    assert report["from_size_mm"] == approx(0.7 * (70 - hip_rise_mm(sit).min()), abs=1)
    assert report["from_source_mm"] == approx(0.3 * 70, abs=1)
    assert report["from_offset_mm"] == approx(10)


@pytest.mark.parametrize(
    ("mm", "recipe", "verdict"),
    [
        (50, "--body file", "grounded"),
        (-50, "--body file", "grounded"),
        (70, "--body file", "floats"),
        (-70, "--body file", "sinks"),
        (49, "", "grounded"),
        (51, "", "floats"),
        (14, "--made-for 0.3", "grounded"),
        (-16, "--made-for 0.3", "sinks"),
        (5, "--avatar 0.3", "grounded"),
        (-7, "--avatar 0.3", "sinks"),
        (0, "--offset 0,19,0", "grounded"),
        (0, "--offset 0,21,0", "floats"),
        (51, "--tolerance 52", "grounded"),
        (2, "--tolerance 0", "floats"),
        (500, "--no-floor", "no-floor"),
    ],
)
def test_the_tolerance(check, mm, recipe, verdict):
    assert check(raised(stand(1), mm / 1000), *recipe.split())["verdict"] == verdict


@pytest.mark.parametrize(("mm", "headline"), [(59, "Sinks slightly: 59 mm"), (61, "Sinks 61 mm")])
def test_a_small_fault_is_worded_calmly(cli, tmp_path, mm, headline):
    path = write(raised(stand(1), -mm / 1000), tmp_path / "low.bvh")
    assert f"low.bvh: {headline}\n" in cli("check", path, status=4).stdout


@pytest.mark.parametrize("rate", [30, 120])
@pytest.mark.parametrize(("duration", "verdict"), [(1 / 15, "grounded"), (2 / 15, "sinks")])
def test_a_dip_counts_from_a_tenth_of_a_second(check, rate, duration, verdict):
    clip = stand(2, rate)
    frames = np.arange(len(clip.rows))
    report = check(
        raised(clip, -0.1 * ((frames >= rate) & (frames < rate + round(duration * rate))))
    )
    assert report["verdict"] == verdict
    assert report["clearance_mm"].min() == approx(-100, abs=1)


def test_each_stretch_is_a_problem_with_its_frames(check):
    heights = np.zeros(121)
    heights[10:50], heights[70:100] = 0.2, -0.1
    report = check(raised(stand(4), heights))
    assert report["verdict"] == "floats-and-sinks"
    assert (report["float_mm"], report["sink_mm"]) == approx((200, 100), abs=1)
    floats, sinks = report["problems"]
    assert (floats["code"], sinks["code"], sinks["frames"]) == ("floats", "sinks", [70, 99])
    assert floats["frames"] == approx([10, 49], abs=2)


@pytest.mark.parametrize("rate", [10, 30, 120])
@pytest.mark.parametrize(("duration", "gravity"), [(0.3, 9.81), (0.7, 9.81), (1.2, 2.5)])
def test_a_jump_is_not_floating(check, rate, duration, gravity):
    clip = stand(3, rate)
    report = check(raised(clip, jump(clip, 1, duration, gravity)), "--body", "file")
    assert report["verdict"] == "grounded"
    assert report["clearance_mm"].max() == approx(1000 * gravity * duration**2 / 8, rel=0.12)


@pytest.mark.parametrize("start", [-0.2, 1.6])
def test_a_clip_may_start_or_end_in_the_air(check, start):
    clip = stand(2)
    assert check(raised(clip, jump(clip, start, 0.7)), "--body", "file")["verdict"] == "grounded"


def test_hovering_is_floating(check):
    clip = stand(4)
    time = seconds(clip)
    hops = jump(clip, time // 0.5 * 0.5, 0.4)
    for heights, least in [
        (np.minimum(jump(clip, 0.5, 3), 0.3), 300),  # Leaps up, and stays there.
        (0.3 + 0.05 * np.sin(3 * time), 300),  # Bobs.
        (0.1 + hops, 100),  # Hops on a floor that is not there.
    ]:
        report = check(raised(clip, heights))
        assert report["verdict"] == "floats"
        assert least - 1 < report["float_mm"] < least + 55


@pytest.mark.parametrize("name", JUMPS)
@pytest.mark.parametrize("fps", ["auto", 20])
def test_a_real_jump_or_run_is_not_floating(cli, shared, name, fps):
    report = judge(cli, shared(f"corpus/{name}.bvh"), "--fps", fps)
    assert report["float_mm"] < 60 < report["clearance_mm"].max()


@pytest.mark.parametrize(("unit", "up"), [(1, "y"), (0.001, "z"), (0.01, "-y"), (0.01, "-z")])
def test_unit_and_axes_change_nothing(check, walk, unit, up):
    faulty = stretched(raised(plain_bvh.read(walk), 0.08), "hip", 1.2)
    plain = check(faulty, "--body", "file")
    other = check(as_capture(faulty, unit, up), f"--up={up}")
    assert other["clearance_mm"] == approx(plain["clearance_mm"], abs=0.02)
    assert other["slide_mm_per_s"] == approx(plain["slide_mm_per_s"], abs=0.1)


@pytest.mark.parametrize("fps", [20, 30, 60, 240])
@pytest.mark.parametrize("factor", [0.8, 1.12, 2])
def test_slide_is_the_travel_that_the_steps_do_not_make(check, walk, fps, factor):
    clip = plain_bvh.read(walk)
    speed = 1000 * INCH * np.diff(clip.channel("hip", "Zposition")[1:]).mean() / clip.frame_time
    report = check(stretched(clip, "hip", factor), "--fps", fps)
    assert report["slide_mm_per_s"] == approx(abs(factor - 1) * speed, rel=0.1)
    assert "slides" in report["codes"]


def test_walking_on_the_spot_is_not_sliding(check, walk):
    report = check(stretched(plain_bvh.read(walk), "hip", 0))
    assert "slides" not in report["codes"]
    # What the belt leaves is most of the surge and sway that were taken from the hips.
    hips = 1000 * INCH * 30 * np.diff(plain_bvh.read(walk).positions("hip")[1:, ::2], axis=0)
    expected = np.linalg.norm(hips - hips.mean(axis=0), axis=1).mean()
    assert 0.6 * expected < report["slide_mm_per_s"] < expected


@pytest.mark.parametrize(
    "name", ["accad", "bandai", "cmu-cgspeed", "lafan1", "mobu", "pymo", "sfu"]
)
def test_a_real_walk_does_not_slide(cli, shared, name):
    assert "slides" not in judge(cli, shared(f"corpus/{name}-walk.bvh"))["codes"]


@pytest.mark.parametrize("body", ["file", "second-life"])
@pytest.mark.parametrize("size", [0.25, 0.3, 0.5, 1.5])
def test_a_clip_that_was_resized_before_is_recognised(cli, sit, tmp_path, body, size):
    path = tmp_path / "resized.bvh"
    convert(cli, sit, path, "--scale", size)
    assert judge(cli, path, "--body", body)["made_for"] == approx(size)
    text = cli("check", path, "--body", body, status=4).stdout
    assert f"made for size {size:.2f}?" in text
    assert f"--made-for {size:g}" in text
    assert judge(cli, path, "--body", body, "--made-for", size)["verdict"] == "grounded"


@pytest.mark.parametrize("size", [0.3, 0.5])
@pytest.mark.parametrize("name", [None, "floor/accad-male2-run", "corpus/bandai-walk"])
def test_a_walk_or_run_that_was_resized_is_known_by_its_stride(
    cli, shared, walk, tmp_path, name, size
):
    source = shared(f"{name}.bvh") if name else walk
    convert(cli, source, tmp_path / "clip.bvh", "--retarget=second-life", "--scale", size)
    assert judge(cli, tmp_path / "clip.bvh")["made_for"] == approx(size, rel=0.12)


@pytest.mark.parametrize("metres", [-0.3, -0.1, 0.15, 0.4])
def test_a_floor_at_the_wrong_height_is_not_taken_for_a_size(check, walk, sit, metres):
    for path in walk, sit:
        report = check(raised(plain_bvh.read(path), metres))
        assert report["verdict"] != "grounded"
        assert "made_for" not in report


@pytest.mark.parametrize("path", shared_params("*/*.bvh"))
@pytest.mark.sweep
def test_no_real_clip_is_taken_for_a_resized_one(cli, path):
    if path.name.startswith("refused-"):
        pytest.skip("it is no clip")
    (report,) = cli.json("check", path, status=None)
    assert report["avatar"] == 1
    assert "made_for" not in report


@pytest.mark.parametrize("size", [0.3, 0.5, 2])
@pytest.mark.parametrize("name", ["avastar_lay", "qavimator_lying_on_back", "avastar_kneel_hands"])
def test_a_real_clip_that_was_resized_is_taken_for_one(cli, shared, tmp_path, name, size):
    convert(
        cli, shared(f"second-life/{name}.bvh"), tmp_path / "clip.bvh", "--ground", "--scale", size
    )
    assert judge(cli, tmp_path / "clip.bvh")["made_for"] == approx(size, rel=0.05)


def test_the_real_ground_sit_sinks_a_little_already(cli, shared, tmp_path):
    path = tmp_path / "clean.bvh"
    convert(cli, shared("second-life/qavimator_ground_sit.bvh"), path)
    assert 30 < judge(cli, path)["sink_mm"] < 120
    report = judge(cli, path, "--avatar", 0.3)
    assert report["from_size_mm"] == approx(-0.7 * hip_rise_mm(path).min(), abs=15)
    assert 9 < report["from_source_mm"] < 36


def test_fingers_and_tails_do_not_count(check):
    clip = stand(1)
    for name, parent in ("lIndex1", "lHand"), ("Tail", "hip"):
        joint = plain_bvh.Joint(name, clip.names.index(parent), (0, -70, 0), tips=[(0, -1, 0)])
        clip.joints.append(joint)
    assert np.abs(check(clip, "--body", "file")["clearance_mm"]).max() < 1


def test_a_lone_frame_is_judged_and_no_frames_are_not(check, cli, cases):
    pose = as_capture(raised(stand(1 / 30), 0.1))
    assert check(pose)["float_mm"] == approx(100, abs=1)
    [report] = cli.json("check", cases / "frames-zero.bvh", status=4)
    assert [problem["code"] for problem in report["problems"]] == ["no-motion"]
    assert report["clearance_mm"] == []


@pytest.mark.parametrize("text", ["-1", "far", "nan"])
def test_a_bad_tolerance_is_refused(cli, walk, text):
    assert cli("check", walk, f"--tolerance={text}", status=2).stderr.startswith("--tolerance: ")


def test_json_tells_when_a_score_cannot_be_trusted(cli, cases, sit):
    files = (sit, cases / "nan-values.bvh", cases / "frames-zero.bvh")
    sound, held, empty = cli.json("check", *files, status=None)
    assert (sound["motion_frames"], sound["warnings"]) == (199, [])
    assert (sound["up"], sound["metres_per_unit"]) == ("y", 0.0254)
    assert any("NaN" in warning for warning in held["warnings"])
    assert empty["motion_frames"] == 0
