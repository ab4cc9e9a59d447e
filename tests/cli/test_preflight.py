"""What `check` says about an upload to Second Life."""

import numpy as np
import plain_bvh
import pytest
from places import shared_params
from plain_anim import POSITIONS, ROTATIONS, sine, write_bvh
from pytest import approx

HIP = f"{POSITIONS} {ROTATIONS}"
NOD = {"chest Xrotation": sine(20, 15)}


@pytest.fixture
def check(cli):
    def run(path, *options):
        done = cli.json("check", path, "--no-floor", *options, status=None)[0]
        # These clips have no legs.
        done["problems"] = [each for each in done["problems"] if each["code"] != "overlay"]
        done["by_code"] = {problem["code"]: problem for problem in done["problems"]}
        done["faults"] = {problem["code"] for problem in done["problems"] if not problem["advice"]}
        cli("check", path, "--no-floor", *options, status=4 if done["faults"] else 0)
        return done

    return run


@pytest.fixture
def make(tmp_path):
    return lambda curves, fps=15, **rest: write_bvh(tmp_path / "in.bvh", curves, fps, **rest)


def assert_fixable(check, path, code, *options):
    fix = check(path, *options)["by_code"][code]["fix"]
    assert code not in check(path, *options, *fix.split())["by_code"]


def test_a_clean_clip(check, make):
    report = check(make(NOD))
    assert report["problems"] == []
    assert (report["upload"]["joints"], report["upload"]["left_out"]) == (1, ["hip", "abdomen"])
    assert report["upload"]["duration"] == approx(8, abs=1e-3)


def test_other_clips_get_no_preflight_unless_asked(check, cases):
    assert "upload" not in check(cases / "baseline.bvh")
    for option in ("--body=second-life", "--as-uploaded", "--format=anim"):
        assert "upload-refused" in check(cases / "baseline.bvh", option)["faults"]


def test_an_unknown_format_is_answered_with_those_there_are(cli, walk):
    done = cli("check", walk, "--format", "?", status=2)
    assert (
        done.stderr == "--format: cannot read “?”; expected bvh|anim|csv|glb|fbx|vrma|usda|rig2d\n"
    )


def test_a_foreign_rig_is_mended_one_fix_at_a_time(check, walk, tmp_path):
    path = tmp_path / "foreign.bvh"
    path.write_text(walk.read_text().replace("ROOT ", "ROOT My"))
    options = ["--body=second-life"]
    assert "upload-refused" in check(path, *options)["faults"]
    for _ in range(3):
        faults = [p for p in check(path, *options)["problems"] if not p["advice"]]
        options += faults[0]["fix"].split() if faults else []
    assert check(path, *options)["faults"] == set()


def test_no_reference(check, make):
    path = make({"chest Xrotation": 30 + sine(20, 15)}, first={"chest Xrotation": 29})
    assert check(path)["faults"] == {"no-reference"}
    assert_fixable(check, path, "no-reference")


def test_turned_hips_in_the_reference(check, sit, tmp_path):
    clip = plain_bvh.read(sit)
    clip.channel("hip", "Yrotation")[0] = 40
    header = sit.read_text().splitlines()[: -len(clip.rows)]
    path = tmp_path / "turned.bvh"
    path.write_text("\n".join([*header, *(" ".join(map(str, row)) for row in clip.rows)]))
    assert "40°" in check(path, "--reference=first")["by_code"]["no-reference"]["message"]
    assert_fixable(check, path, "no-reference", "--reference=first")


def test_nothing_moves(check, make):
    assert check(make({"chest Xrotation": [0, 0, 0]}))["faults"] == {"upload-refused"}
    # The uploader never looks at the last frame.
    assert check(make({"chest Xrotation": [0, 0, 9]}))["faults"] == {"upload-refused"}
    assert check(make({"chest Xrotation": [0, 0.1, 0]}))["faults"] == set()


def test_unknown_joints(check, make):
    joints = {"hip": HIP, "abdomen": ROTATIONS, "chest": ROTATIONS, "Cape": ROTATIONS}
    still = check(make(NOD, joints=joints))
    assert (list(still["by_code"]), still["faults"]) == (["unknown-joint"], set())
    moving = check(make({"Cape Xrotation": sine(5, 15)} | NOD, joints=joints))
    assert (moving["faults"], moving["upload"]["accepted"]) == ({"unknown-joint"}, False)
    assert "Cape" in moving["by_code"]["unknown-joint"]["message"]


@pytest.mark.parametrize(("name", "faults"), [("neck bone", set()), ("my neck", {"unknown-joint"})])
def test_a_name_is_its_first_word(check, make, name, faults):
    joints = {"hip": HIP, "abdomen": ROTATIONS, "chest": ROTATIONS, name: ROTATIONS}
    assert check(make({f"{name} Xrotation": sine(5, 15)}, joints=joints))["faults"] == faults


@pytest.mark.parametrize(
    ("joints", "code"),
    [
        ({"hip": f"{ROTATIONS} {POSITIONS}"}, "upload-misread"),
        ({"hip": f"Zposition Yposition Xposition {ROTATIONS}"}, "upload-misread"),
        ({"abdomen": f"{POSITIONS} {ROTATIONS} Xscale Yscale Zscale"}, "upload-misread"),
        ({"abdomen": "Xrotation"}, "upload-refused"),
    ],
)
def test_channels_are_read_by_column(check, make, joints, code):
    joints = {"hip": HIP, "abdomen": ROTATIONS, "chest": ROTATIONS} | joints
    curves = NOD | {"hip Xposition": sine(3, 15)}
    path = make(curves | {key: sine(2, 15) for key in ["abdomen Xrotation"]}, joints=joints)
    assert check(path)["faults"] == {code}
    assert check(path, "--format=anim")["faults"] == set()


@pytest.mark.parametrize(
    "options", [(), ("--fps=60",), ("--fps=7",), ("--trim=20:",), ("--reverse",), ("--speed=0.5",)]
)
def test_too_long(check, make, options):
    path = make({"chest Xrotation": sine(20, 10, seconds=65)}, fps=10)
    report = check(path, *options)
    fixed = check(path, *options, *report["by_code"]["too-long"]["fix"].split())
    assert report["faults"] == {"too-long"}
    assert "30 s" in report["by_code"]["too-long"]["message"]
    assert 59.5 < fixed["upload"]["duration"] <= 60


def test_exactly_a_minute_is_allowed(check, make):
    assert check(make({"chest Xrotation": sine(20, 10, seconds=60)}, fps=10))["faults"] == set()


def test_too_far(check, make):
    path = make({"hip Zposition": np.arange(30) * 10.0})
    # 5 m is 196.85 inches, which the 21st motion frame is the first to pass.
    assert check(path)["by_code"]["too-far"]["frames"] == [21, 30]
    assert check(path)["upload"]["error_mm"] == approx(290 * 25.4 - 5000, abs=1)
    assert check(path, "--scale=0.5")["faults"] == set()
    assert_fixable(check, path, "too-far")


@pytest.mark.parametrize(("mm", "words"), [(300, "300 mm"), (4700, "4.70 m")])
def test_large_errors_are_rounded(cli, make, mm, words):
    path = make({"hip Zposition": np.linspace(0, (5000 + mm) / 25.4, 30)})
    assert f"° and {words}." in cli("check", path, status=4).stdout


@pytest.mark.parametrize("ending", ["--format=bvh", "--format=anim"])
def test_a_loop_that_travels(check, make, ending):
    # Two seconds at 30 inches a second, and then six of standing.
    path = make(NOD | {"hip Zposition": np.minimum(np.arange(121) * 2.0, 60)})
    report = check(path, ending, "--loop-in=1")
    assert "762 mm" in report["by_code"]["loop-travels"]["message"]
    assert report["faults"] == set()
    assert_fixable(check, path, "loop-travels", ending, "--looped=yes")
    for options in [(), ("--loop-in=2",), ("--loop-in=1", "--looped=no")]:
        assert "loop-travels" not in check(path, ending, *options)["by_code"]


@pytest.mark.parametrize("output", ["out.bvh", "folder/"])
def test_convert_warns_of_an_upload_that_would_fail(cli, walk, tmp_path, output):
    def warnings(*options):
        return cli("convert", walk, "-o", f"{tmp_path}/{output}", "--force", *options).stderr

    slow = ("--speed=0.03", "--fps=5")
    assert "allows 60 s" in warnings("--preset=second-life", *slow)
    assert "stops them at 5 m" in warnings("--preset=second-life", "--scale=5")
    assert "Second Life" not in warnings("--preset=second-life")
    assert "allows 60 s" in warnings(*slow)
    assert "Second Life" not in warnings("--body=file", "--scale=5", *slow)


def test_too_large(check, make):
    names = [f"mHand{f}{k}Left" for f in ("Index", "Ring", "Pinky", "Thumb") for k in (1, 2, 3)]
    curves = {f"{name} Xrotation": sine(60, 60, seconds=55, period=0.3) for name in names}
    path = make(curves, fps=60, joints={"hip": HIP} | dict.fromkeys(names, ROTATIONS))
    assert check(path)["faults"] == {"too-large"}
    assert check(path, "--format=anim")["faults"] == set()
    assert_fixable(check, path, "too-large")


# Measured with the viewer's own loader.
@pytest.mark.parametrize(
    ("fps", "degrees", "mm"),
    [(10, 0.8, 1.6), (15, 1, 1.8), (30, 5.5, 7), (45, 7.4, 9.9), (60, 26, 25.4)],
)
def test_the_optimiser_loses_more_at_higher_rates(check, make, fps, degrees, mm):
    swing = check(make({"chest Xrotation": sine(20, fps)}, fps))
    rise = check(make({"hip Yposition": sine(1, fps)}, fps))
    assert swing["upload"]["error_degrees"] == approx(degrees, rel=0.07)
    assert rise["upload"]["error_mm"] == approx(mm, abs=0.3)
    assert ("upload-lossy" in swing["by_code"], "frame-rate" in swing["by_code"]) == (
        fps >= 30,
        fps > 45,
    )
    assert swing["faults"] == set()


def test_the_suggested_rate_helps_and_stays(check, make):
    path = make({"chest Xrotation": sine(20, 60)}, fps=60)
    rate = check(path)["upload"]["suggested_fps"]
    after = check(path, f"--fps={rate}")
    assert (after["problems"], after["upload"]["suggested_fps"]) == ([], rate)
    assert after["upload"]["error_degrees"] < 1.5
    assert check(path, "--format=anim")["problems"] == []


@pytest.mark.parametrize("rate", [(), ("--fps=120",)])
@pytest.mark.parametrize("edits", [(), ("--find-loop", "--loop")])
def test_a_suggested_change_lowers_the_error(check, shared, edits, rate):
    recipe = (shared("corpus/cmu-cgspeed-walk.bvh"), "--preset=second-life", *edits)
    before = check(*recipe, *rate)["upload"]
    after = check(*recipe, f"--fps={before['suggested_fps']}")["upload"]
    assert after["suggested_fps"] == before["suggested_fps"] <= 45
    assert after["error_mm"] <= before["error_mm"]
    assert after["error_degrees"] <= before["error_degrees"] + 0.01


@pytest.mark.parametrize(("facing", "least", "most"), [(90, 0, 0.1), (180, 0.1, 0.7)])
def test_a_half_turn_is_stored_coarsely(check, make, facing, least, most):
    path = make({"hip Yrotation": facing + sine(2, 30)}, fps=30)
    upload = check(path, "--format=anim", "--key-degrees=0.05")["upload"]
    assert least < upload["error_degrees"] < most


def test_as_uploaded_judges_what_is_left(cli, make):
    path = make({"hip Yposition": sine(1, 60)}, fps=60)
    saved = cli.json("check", path, status=None)[0]["clearance_mm"]
    seen = cli.json("check", path, "--as-uploaded", status=None)[0]["clearance_mm"]
    assert len(seen) == len(saved)
    assert np.ptp(saved) == approx(50.8, abs=0.1)
    assert np.ptp(seen) < 0.5


def test_as_uploaded_in_place_is_no_slide(cli, walk):
    options = ("--preset=second-life", "--lock-feet", "--in-place", "--format=anim")
    assert cli.json("check", walk, *options, "--as-uploaded")[0]["problems"] == []


def test_render_as_uploaded(cli, make, cases):
    options = (make({"chest Xrotation": sine(20, 60)}, fps=60), "-o", "-", "--size=64x64")
    # Fontconfig and Mesa leak.
    env = {"ASAN_OPTIONS": "detect_leaks=0"}
    pictures = [
        cli("render", *options, "--frame=61", *more, text=False, env=env).stdout
        for more in ((), (), ("--as-uploaded",))
    ]
    assert pictures[0] == pictures[1] != pictures[2]
    refused = cli("render", cases / "baseline.bvh", "-o", "-", "--as-uploaded", status=3)
    assert "cannot be uploaded" in refused.stderr


@pytest.mark.parametrize("ending", ["bvh", "anim"])
@pytest.mark.parametrize(
    "name",
    ["cmu-cgspeed-walk", "mixamo-blender-walk", "bandai-walk", "mocopi-jump", "zup-metres-walk"],
)
def test_the_preset_passes(cli, check, shared, tmp_path, name, ending):
    output = tmp_path / f"out.{ending}"
    cli(
        "convert", shared(f"corpus/{name}.bvh"), "-o", output, "--preset=second-life", "--scale=0.3"
    )
    report = check(output, "--made-for=0.3")
    assert (report["faults"], report["upload"]["accepted"]) == (set(), True)


@pytest.mark.parametrize("path", shared_params("second-life/*.*[hm]"))
def test_real_files(check, path):
    faults = {
        "bvhacker_salsa_120fps.bvh": {"glitch"},
        "linden_dance1.bvh": {"no-reference"},
        "linden_female_walk.bvh": {"no-reference"},
        "qavimator_relaxed.bvh": {"no-reference", "upload-refused"},
    }
    assert check(path)["faults"] == faults.get(path.name, set())
