"""Around retargeting: maps, reference frames, the second-life preset and the files they name."""

import numpy as np
import plain_bvh
import pytest
from figures import INCH, SL_LEG, Figure, convert, degrees_apart, make
from made_rigs import FAMILIES, second_life_name
from places import FAULTS, SAMPLES, shared_params

TO_SL = ("--retarget", "second-life")
MAP = "[Footing Map]\nversion=1\n# Mended by hand\nhead=Schädel\nleft-collar=none\n"


@pytest.fixture
def source(tmp_path):
    return make(tmp_path, "xsens", "a")[0]


@pytest.fixture
def odd_head(source):
    """Its neck is called a head, and its head something that means nothing."""
    odd = source.with_name("odd.bvh")
    odd.write_text(source.read_text().replace("Head", "Schädel").replace("Neck", "Head"))
    return odd


@pytest.mark.parametrize(
    "content",
    [
        MAP.encode(),
        MAP.replace("\n", "\r\n").encode("utf-8-sig"),
        MAP.replace("\n", "\r\n").encode("utf-16"),
        MAP.encode("cp1252"),
        "[footing map]\n\n HEAD = Schädel \t\nLeft Collar=".encode(),
    ],
    ids=["plain", "bom", "utf-16", "ansi", "loose"],
)
def test_a_map_names_what_the_guess_missed(cli, source, odd_head, tmp_path, content):
    (tmp_path / "rig.map").write_bytes(content)
    expected, guessed, mapped = (
        Figure(convert(cli, *arguments, *TO_SL), second_life_name)
        for arguments in ([source], [odd_head], [odd_head, "--map", tmp_path / "rig.map"])
    )
    assert degrees_apart(guessed.rotation("head"), expected.rotation("head")).max() > 30
    assert degrees_apart(mapped.rotation("head"), expected.rotation("head")).max() < 0.01


def test_match_overrides_the_map_and_can_leave_a_bone_still(cli, source, tmp_path):
    (tmp_path / "rig.map").write_text("[Footing Map]\nhead=Nobody\n")
    clip = convert(cli, source, *TO_SL, "--map", tmp_path / "rig.map", "--match", "head=none")
    assert not clip.channel("mHead", "Yrotation").any()
    assert np.ptp(convert(cli, source, *TO_SL).channel("mHead", "Yrotation")) > 60


def test_one_wrong_joint_spoils_only_its_limb(cli, source):
    right, wrong = (
        Figure(convert(cli, source, *TO_SL, *match), second_life_name)
        for match in ([], ["--match", "left-upper-arm=RightToe"])
    )
    for bone in ("hips", "head", "right-hand", "left-foot"):
        assert degrees_apart(right.rotation(bone), wrong.rotation(bone)).max() < 0.01


def test_a_map_names_the_targets_joints_too(cli, source, odd_head):
    clip = convert(cli, source, "--retarget", odd_head, "--match", "target-head=Schädel")
    recorded = plain_bvh.read(odd_head).channel("Schädel", "Yrotation")
    assert clip.channel("Schädel", "Yrotation") == pytest.approx(recorded, abs=0.01)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[Footing Map]\nversion=2\ntail=Tail", "needs a newer Footing"),
        ("[Footing Map]\nleft-wing=Wing", "no bone called “left-wing”"),
        ("[Footing Preset]\nscale=2", "[Footing Map]"),
        ("[Footing Map]\nhead=Nobody", "“Nobody” for head"),
        ("HIERARCHY\n", "rig.map"),
    ],
)
def test_a_bad_map_is_refused_with_the_cause(cli, source, tmp_path, text, cause):
    (tmp_path / "rig.map").write_text(text)
    done = cli("convert", source, "-o", "-", *TO_SL, "--map", tmp_path / "rig.map", status=2)
    assert cause in done.stderr
    assert not done.stdout


def is_stripped(picks, prefix):
    """Whether a map leaves one end without hips, or with neither two legs nor two arms. While its
    thighs are right, the rig's own limbs still show which way it stands."""

    def lacks(*bones):
        return any(picks.get(prefix + bone) == "none" for bone in bones)

    is_limbless = lacks("left-thigh", "left-shin", "right-foot") and lacks("right-forearm")
    return lacks("hips") or (
        is_limbless and picks.get(prefix + "left-thigh", "LeftHip") != "LeftHip"
    )


def test_any_map_gives_finite_numbers_or_a_message(cli, source):
    rng = np.random.default_rng(5)
    names = plain_bvh.read(source).names
    bones = "hips spine chest neck head left-collar left-thigh left-shin right-foot right-forearm"
    bones = [*bones.split(), "left-index-1", "left-index-2", "left-little-1", "right-toes"]
    seen = set()
    for _ in range(60):
        picks = {
            f"{rng.choice(['', 'target-'])}{bone}": rng.choice(["none", rng.choice(names)])
            for bone in rng.permutation(bones)[:8]
        }
        ends = [
            end for end, key in (("clip", ""), ("target", "target-")) if is_stripped(picks, key)
        ]
        match = ";".join(f"{bone}={name}" for bone, name in picks.items())
        options = ["--retarget", source, "--match", match]
        done = cli("convert", source, "-o", "-", *options, status=3 if ends else 0)
        if ends:
            assert f"cannot retarget: the {ends[0]} needs" in done.stderr
        else:
            assert len(plain_bvh.parse(done.stdout).rows) == 61
        seen.add(ends[0] if ends else "neither")
    assert seen == {"clip", "target", "neither"}


def test_a_missing_target_is_reported_once(cli, source, odd_head, tmp_path):
    out = tmp_path / "out"
    done = cli("convert", source, odd_head, "-o", out, "--retarget", "gone.bvh", status=3)
    assert done.stderr.count("gone.bvh") == 1
    assert not out.exists()


def test_a_rig_without_limbs_is_refused(cli, cases, source):
    stick = cases / "baseline.bvh"
    assert "the clip needs" in cli("convert", stick, "-o", "-", *TO_SL, status=3).stderr
    done = cli("convert", source, "-o", "-", "--retarget", stick, status=3)
    assert "the target needs" in done.stderr


def test_a_presets_paths_count_from_its_folder(cli, source, tmp_path):
    (tmp_path / "kit").mkdir()
    target = make(tmp_path / "kit", "bandai", stem="hero")[0]
    (tmp_path / "kit" / "hero.map").write_text("[Footing Map]\nhead=\n")
    (tmp_path / "kit" / "hero.preset").write_text(
        "[Footing Preset]\nretarget=hero.bvh\nmap=hero.map"
    )
    done = cli("convert", source, "-o", "-", "--preset", "kit/hero.preset", cwd=tmp_path)
    clip = plain_bvh.parse(done.stdout)
    assert clip.names == plain_bvh.read(target).names
    assert not clip.channel("Head", "Yrotation").any()


@pytest.mark.parametrize("stem", ["bandai-walk", "ganimator-crab", "makehuman-face", "smpl-6ch"])
def test_a_clip_on_its_own_skeleton_is_unchanged(cli, shared, stem):
    path = shared(f"corpus/{stem}.bvh")
    before, after = convert(cli, path), convert(cli, path, "--retarget", path)
    size = np.ptp(before.positions()[0], axis=0).max()
    assert after.positions() == pytest.approx(before.positions(), abs=1e-5 * size)


@pytest.mark.parametrize("pose", ["t", "a", "along-x"])
def test_a_reference_frame_stands_where_the_motion_starts(cli, tmp_path, pose):
    path = make(tmp_path, "lafan1", pose, "z-up-m")[0]
    before, after = plain_bvh.read(path), convert(cli, path, "--add-reference")
    assert (after.rows[1:] == before.rows).all()

    figure = Figure(after, FAMILIES["lafan1"][0])
    assert figure.place("hips")[0, :2] == pytest.approx([0.3, -0.5], abs=0.001)
    assert figure.bone("left-toes", "hips")[0, 2] == pytest.approx(0.98, abs=0.001)
    assert 0 <= figure.place("left-toes")[0, 2] < 0.02  # The sole is under the joint.
    assert figure.bone("hips", "head")[0] == pytest.approx([0, 0, 0.62], abs=0.001)
    reach = 0.53 * np.array([0.5**0.5, 0, -(0.5**0.5)] if pose == "a" else [1, 0, 0])
    assert figure.bone("left-upper-arm", "left-hand")[0] == pytest.approx(reach, abs=0.001)


def test_a_second_reference_frame_is_not_added(cli, sit):
    assert (convert(cli, sit, "--add-reference").rows == plain_bvh.read(sit).rows).all()


def test_the_preset_scales_travel_about_a_standing_frame(cli, source):
    clip = convert(cli, source, "--preset", "second-life", "--scale", "0.3")
    assert clip.rows[0, :3] == pytest.approx([0, 1.061 / INCH, 0], abs=1e-4)
    assert not clip.rows[0, 3:].any()
    assert clip.rows[1, [0, 2]] == pytest.approx([0, 0], abs=1e-5)
    assert clip.rows[-1, 2] * INCH == pytest.approx(0.3 * 0.4 * np.pi * SL_LEG / 0.85, abs=0.001)
    knee = clip.joints[clip.names.index("mKneeLeft")]
    assert np.array(knee.offset) * INCH == pytest.approx([-0.046, -0.491, -0.001], abs=1e-6)


@pytest.mark.parametrize(
    ("rate", "options", "expected"), [(15, [], 15), (120, [], 30), (120, ["--fps", 45], 45)]
)
def test_the_preset_only_lowers_the_rate(cli, source, rate, options, expected):
    source.write_text(source.read_text().replace("0.033333", str(1 / rate)))
    clip = convert(cli, source, "--preset", "second-life", *options)
    assert 1 / clip.frame_time == pytest.approx(expected, rel=1e-4)


def test_the_preset_grounds_unless_there_is_no_floor(cli, source):
    lifted = source.with_name("lifted.bvh")
    cli("convert", source, "-o", lifted, "--offset", "0,200,0")
    plain, grounded, left = (
        convert(cli, *arguments, "--preset", "second-life").rows[1:, 1] * INCH
        for arguments in ([source], [lifted], [lifted, "--no-floor"])
    )
    assert grounded == pytest.approx(plain, abs=0.005)
    assert left - plain == pytest.approx(0.2 * SL_LEG / 0.85, abs=0.005)


@pytest.mark.parametrize("path", shared_params("second-life/[!b]*.bvh"))
def test_a_second_life_clip_is_not_retargeted(cli, path):
    assert cli("convert", path, "-o", "-", *TO_SL).stdout == cli("convert", path, "-o", "-").stdout


def test_the_preset_leaves_its_own_result_alone(cli, source, tmp_path):
    cli("convert", source, "-o", tmp_path / "once.bvh", "--preset", "second-life")
    once = plain_bvh.read(tmp_path / "once.bvh")
    twice = convert(cli, tmp_path / "once.bvh", "--preset", "second-life")
    assert twice.joints == once.joints
    assert twice.rows == pytest.approx(once.rows, abs=0.05)


def test_a_moving_unknown_joint_is_retargeted_away(cli, source, tmp_path):
    text = cli("convert", source, "-o", "-", "--preset", "second-life").stdout
    (tmp_path / "odd.bvh").write_text(text.replace("mElbowLeft", "lForeArmBend"))
    before, after = plain_bvh.parse(text), convert(cli, tmp_path / "odd.bvh", *TO_SL)
    assert after.names == before.names
    # No longer known as Second Life's, its soles are guessed, to within 20 mm.
    moved = after.positions() - before.positions()
    assert moved[..., 1] == pytest.approx(0, abs=20 / 25.4)
    assert moved[..., ::2] == pytest.approx(0, abs=0.5)


@pytest.mark.parametrize("ending", ["bvh", "anim"])
@pytest.mark.parametrize(
    "stem",
    ["cmu-cgspeed-walk", "mixamo-blender-walk", "bandai-walk", "mocopi-jump", "zup-metres-walk"],
)
def test_real_captures_pass_the_preflight_at_a_third(cli, shared, tmp_path, stem, ending):
    out = tmp_path / f"petite.{ending}"
    cli(
        "convert",
        shared(f"corpus/{stem}.bvh"),
        "-o",
        out,
        "--preset",
        "second-life",
        "--scale",
        0.3,
    )
    [report] = cli.json("check", out, "--made-for", 0.3, status=None)
    assert report["verdict"] == "grounded"
    assert {p["code"] for p in report["problems"]} <= {"upload-lossy"}, report["problems"]


@pytest.mark.parametrize("target", ["second-life", SAMPLES / "walk.bvh"])
def test_a_lean_in_frame_0_does_not_tip_the_path(cli, tmp_path, target):
    source = FAULTS / "starts-leaning.bvh"
    cli("convert", source, "-o", tmp_path / "out.bvh", "--retarget", target)
    given, clip = plain_bvh.read(source), plain_bvh.read(tmp_path / "out.bvh")
    assert len(clip.rows) == len(given.rows) + 1

    # Second Life counts the hips' place and turn from those of frame 0.
    position, rotation = clip.local(clip.joints[0])
    heights = ((position - position[0]) @ rotation[0])[1:, 1] * 2.54
    assert np.ptp(heights) < np.ptp(given.rows[:, 1]) + 5
