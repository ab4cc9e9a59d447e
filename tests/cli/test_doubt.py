"""How sure the verdict is: what it lets pass, what it does not, and that worse is never better."""

import numpy as np
import pytest
from motions import Capture, judge, noisy, write
from pytest import approx

FLOOR_FAULTS = {"floats", "sinks", "tilted", "pinned-hips", "misread"}
# Optical and inertial captures on a level floor that is near height 0.
GOOD = {
    "corpus": """accad-run-jump accad-walk assimp-01-01 assimp-boxing-toes bandai-dash bandai-walk
        biovision-walk bvhpython-mocapbank cmu-biped-walk cmu-cgspeed-walk cmu-daz-jump cmu-daz-walk
        cmu-jumping-jacks fair-jump-zup lafan1-walk mixamo-blender-walk mobu-backflip mobu-walk
        neuron-6ch perfume-dance pymo-walk sfu-walk threejs-pirouette vicon-ofxbvh xsens-240hz
        xsens-prop zup-jump zup-metres-walk""",
    "floor": """accad-male1-crouch-to-lie accad-male2-run cs775-dance games105-run mingry-dance
        plates-run plates-walk snu-walk tonoli-shogun-stand xia-neutral-walk""",
}
CLIPS = [None, "corpus/lafan1-walk", "corpus/bandai-walk", "corpus/perfume-dance"]


@pytest.fixture(params=CLIPS)
def capture(request, cli, shared, walk, tmp_path):
    source = shared(f"{request.param}.bvh") if request.param else walk
    last = min(cli.json("info", source)[0]["frames"] - 1, 400)
    return Capture(cli, source, tmp_path, "--ground", f"--trim=1:{last}")


def test_most_good_captures_pass(cli, shared):
    paths = [shared(f"{folder}/{name}.bvh") for folder in GOOD for name in GOOD[folder].split()]
    reports = cli.json("check", *paths, status=None)
    passed = [not FLOOR_FAULTS & {p["code"] for p in report["problems"]} for report in reports]
    assert np.mean(passed) >= 0.85


@pytest.mark.parametrize("name", ["tonoli-shogun-stand", "snu-walk", "xia-neutral-walk"])
def test_a_steady_offset_that_may_be_the_soles_is_only_advice(cli, shared, name):
    path = shared(f"floor/{name}.bvh")
    assert "floor-uncertain (advice)" in cli("check", path).stdout
    assert judge(cli, path, "--tolerance=20")["verdict"] != "grounded"


@pytest.mark.parametrize("sign", [1, -1])
def test_45_mm_passes_only_if_it_is_steady_and_70_never_does(cli, capture, sign):
    fault = "floats" if sign > 0 else "sinks"
    steady = judge(cli, capture.raised(sign * 0.045))
    assert (steady["verdict"], "floor-uncertain" in steady["codes"]) == ("grounded", True)
    assert judge(cli, capture.raised(sign * 0.07))["verdict"] == fault

    end = capture.seconds[-1]
    stretch = np.interp(capture.seconds / end, [0.25, 0.33, 0.67, 0.75], [0, 1, 1, 0])
    assert judge(cli, capture.raised(sign * 0.045 * stretch))["verdict"] == fault


def assert_worse_never_passes(passes):
    assert passes == sorted(passes, reverse=True)
    assert passes[0]
    assert not passes[-1]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.sweep
def test_more_offset_or_drift_never_turns_a_fault_into_a_pass(cli, capture, seed):
    rng = np.random.default_rng(seed)
    share = capture.seconds / capture.seconds[-1]
    wave = np.sin(2 * np.pi * (capture.seconds / rng.uniform(1.5, 6) + rng.random()))
    shape = rng.choice([-1, 1]) * [np.ones_like(share), share, wave][seed % 3]
    amounts = [0, *np.sort(rng.uniform(0.01, 0.2, 5)), 0.3, 0.6]
    assert_worse_never_passes(
        [judge(cli, capture.raised(metres * shape))["verdict"] == "grounded" for metres in amounts]
    )


def test_more_noise_never_turns_a_fault_into_a_pass(cli, capture):
    def passes(degrees):
        report = judge(cli, write(noisy(capture.clip, degrees), capture.path), "--format=glb")
        return all(problem["advice"] for problem in report["problems"])

    assert_worse_never_passes([passes(degrees) for degrees in (0, 0.5, 1, 2, 3, 4, 8, 16)])


@pytest.mark.sweep
@pytest.mark.parametrize("metres", [0.08, -0.08])
def test_noise_does_not_hide_an_offset(cli, capture, metres):
    capture.raised(metres)
    raised = Capture(cli, capture.path.rename(capture.path.with_stem("off")), capture.path.parent)
    for degrees in 1, 2, 4, 8:
        path = write(noisy(raised.clip, degrees), capture.path)
        assert judge(cli, path)["verdict"] != "grounded", degrees


def test_the_amounts_do_not_depend_on_the_tolerance(cli, capture):
    path = write(noisy(capture.clip, 3), capture.path)
    reports = [judge(cli, path, f"--tolerance={mm}") for mm in (5, 20, 50, 500)]
    for key in "float_mm", "sink_mm", "slide_mm_per_s":
        assert [report[key] for report in reports] == [reports[0][key]] * 4


def test_one_problem_covers_its_many_stretches(cli, walk, tmp_path):
    capture = Capture(cli, walk, tmp_path)
    crests = 0.05 - 0.05 * np.cos(2 * np.pi * 3 * capture.seconds / capture.seconds[-1])
    [problem] = judge(cli, capture.raised(crests), "--tolerance=50", "--format=glb")["problems"]
    middles = [np.mean(stretch) for stretch in problem["stretches"]]
    assert middles == approx(len(capture.seconds) * np.array([1, 3, 5]) / 6, abs=2)


def test_a_wrong_size_is_not_taken_for_hops(cli, shared):
    path = shared("second-life/linden_female_walk.bvh")
    assert judge(cli, path, "--avatar=0.3")["verdict"] != "grounded"
    assert "--scale 0.3" in cli("check", path, "--avatar=0.3", status=4).stdout


@pytest.mark.parametrize(("option", "cause"), [("--unit=m", "unit"), ("--up=z", "up axis")])
def test_a_wrong_reading_is_named(cli, walk, option, cause):
    said = cli("check", walk, option, "--body=file", "--offset=0,0,0", status=None).stdout
    assert f"The {cause} is probably wrong" in said
    assert "--ground" not in said


def test_a_slow_rise_is_not_taken_for_a_steady_offset(cli, walk, tmp_path):
    capture = Capture(cli, walk, tmp_path)
    rise = 0.07 * capture.seconds / capture.seconds[-1]
    assert judge(cli, capture.raised(rise))["verdict"] == "floats"
