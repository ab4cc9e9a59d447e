"""Corrections over a range and as keys, moved hips, and corrected contacts."""

import motions
import numpy as np
import plain_bvh
import pytest
from figures import degrees_apart
from places import FAULTS, shared_params

WALK = FAULTS / "walk.bvh"  # 61 frames at 30 fps, in centimetres
FEET = ("LeftFoot", "RightFoot")


@pytest.fixture
def edit(cli, tmp_path):
    return lambda *recipe, source=WALK: motions.convert(cli, source, tmp_path / "out.bvh", *recipe)


def added(clip, plain, name="LeftArm"):
    """The degrees by which a joint is turned from the plain clip's, in each frame."""
    joint = clip.joints[clip.names.index(name)]
    return degrees_apart(clip.local(joint)[1], plain.local(joint)[1])


def test_a_range_counts_in_full_fades_outside_and_leaves_the_rest_exact(edit):
    plain, clip = plain_bvh.read(WALK), edit("--rotate", "LeftArm:0,0,40@20:30", "--fade", "0.2")
    turned = added(clip, plain)
    assert turned[20:31] == pytest.approx(40, abs=1e-3)
    assert turned[[17, 33]] == pytest.approx(20, abs=1e-3)
    assert (np.diff(turned[14:21]) > 0).all() and (np.diff(turned[30:37]) < 0).all()
    outside = np.r_[:15, 36:61]
    assert (clip.rows[outside] == plain.rows[outside]).all()
    assert (clip.rows != plain.rows).any(axis=0).sum() <= 3


def test_no_fade_is_a_step(edit):
    turned = added(edit("--rotate", "LeftArm:0,0,40@20:30", "--fade", "0"), plain_bvh.read(WALK))
    assert list(np.flatnonzero(turned > 1e-3)) == list(range(20, 31))


def test_keys_are_met_and_blended_without_overshoot_or_corners(edit):
    keys = {10: 10, 20: 30, 30: 60, 45: 0}
    words = [f"--rotate=LeftArm:0,0,{degrees}@{frame}" for frame, degrees in keys.items()]
    plain, clip = plain_bvh.read(WALK), edit(*reversed(words))
    turned = added(clip, plain)
    assert turned[list(keys)] == pytest.approx(list(keys.values()), abs=1e-3)
    assert (np.diff(turned[10:31]) > 0).all() and turned.max() < 60.001
    # It passes through a key on the way up without stopping, and straight lines would bend by 7°.
    assert turned[21] - turned[19] > 4 and np.abs(np.diff(turned, 2)).max() < 2
    assert (clip.rows[45:] == plain.rows[45:]).all() and (clip.rows[:3] == plain.rows[:3]).all()


@pytest.mark.parametrize(
    ("timing", "frames"),
    [
        ("--trim 15:50", (5, 15)),
        ("--speed 2", (10, 15)),
        ("--fps 60", (40, 60)),
        ("--reverse", (30, 40)),
        ("--trim 10: --speed 0.5 --fps 15", (10, 20)),
    ],
)
def test_a_range_belongs_to_source_frames(edit, timing, frames):
    plain = edit(*timing.split())
    turned = added(edit(*timing.split(), "--rotate", "LeftArm:0,0,40@20:30"), plain)
    full = np.flatnonzero(turned > 39.9)
    assert (full[0], full[-1]) == frames


@pytest.mark.parametrize(("trim", "first"), [(":", 30), ("4:", 26)])
def test_a_joined_clips_frames_are_its_own_wherever_it_lies(edit, trim, first):
    join = ("--trim", ":20", "--append", f"{WALK}@{trim}", "--blend", "0", "--fade", "0")
    plain = edit(*join)
    assert (edit(*join, "--rotate", "LeftArm:0,0,40@30:40").rows == plain.rows).all()
    turned = added(edit(*join, "--rotate", "LeftArm:0,0,40@1/10:1/20"), plain)
    assert list(np.flatnonzero(turned > 1)) == list(range(first, first + 11))


def test_a_range_at_the_end_of_a_loop_counts_in_full_and_fades_across_the_seam(edit):
    plain, clip = edit("--loop"), edit("--loop", "--rotate", "LeftArm:0,0,60@40:60")
    turned = added(clip, plain)
    assert turned[40:] == pytest.approx(60, abs=3)
    assert turned[0] == pytest.approx(60, abs=1)
    assert turned[10:30].max() < 1


@pytest.mark.parametrize(
    "option", ["--rotate=LeftArm:10,20,50@20:30", "--move=LeftHand:60,80,20@20:30"]
)
def test_a_range_is_mirrored_with_the_motion(cli, edit, tmp_path, option):
    cli("convert", WALK, "-o", tmp_path / "corrected.bvh", option)
    expected = edit("--mirror", source=tmp_path / "corrected.bvh")
    assert np.abs(edit("--mirror", option).positions() - expected.positions()).max() < 0.05


@pytest.mark.parametrize(
    "path", [FAULTS / "bones-along-x.bvh", *shared_params("corpus/lafan1-walk.bvh")]
)
@pytest.mark.parametrize("up", ["y", "z"])
@pytest.mark.parametrize("option", ["--rotate=LeftArm:20,0,60@10:20", "--move=LeftHand:50,90,0"])
def test_a_correction_is_the_same_pose_on_another_skeleton(cli, edit, tmp_path, path, up, option):
    source, corrected = tmp_path / "source.bvh", tmp_path / "corrected.bvh"
    cli("convert", path, "-o", source, "--trim", ":40", "--to-up", up)
    cli("convert", source, "-o", corrected, option)

    def hand(clip, *more):
        return edit("--retarget", "second-life", *more, source=clip).positions("mWristLeft")[16]

    # Its arm has another length, so only the way that the hand goes is the same.
    went, wanted = hand(source, option) - hand(source), hand(corrected) - hand(source)
    assert went @ wanted > 0.95 * np.linalg.norm(went) * np.linalg.norm(wanted) > 1


def test_a_hand_moves_over_a_range(edit):
    plain, clip = plain_bvh.read(WALK), edit("--move", "LeftHand:0,80,0@20:30")
    moved = clip.positions("LeftHand") - plain.positions("LeftHand")
    assert np.abs(moved[20:31] - [0, 8, 0]).max() < 0.01
    assert (clip.rows[:13] == plain.rows[:13]).all()


def planted(cli, path, *recipe):
    report = cli.json("check", path, *recipe, status=None)[0]
    return [
        [frame for first, last in report["contacts"][side] for frame in range(first, last + 1)]
        for side in ("left", "right")
    ]


@pytest.mark.parametrize("shift", [(0, -100, 0), (60, -50, 0), (0, 0, 120), (0, 150, 0)])
def test_planted_feet_stay_put_when_the_hips_move(cli, edit, shift):
    plain, clip = plain_bvh.read(WALK), edit("--move", "Hips:{},{},{}@15:45".format(*shift))
    for foot, frames in zip(FEET, planted(cli, WALK), strict=True):
        index = plain.names.index(foot)
        assert np.abs(clip.positions(foot) - plain.positions(foot))[frames].max() < 0.05
        assert degrees_apart(clip.world()[1][:, index], plain.world()[1][:, index]).max() < 0.01
    moved = 10 * (clip.positions("Hips") - plain.positions("Hips"))[15:46]
    if shift[1] < 0:
        assert np.abs(moved - shift).max() < 0.01
    else:
        # They go as far as the legs let them.
        assert (moved @ shift).max() > (0.8 if shift[2] else 0) * np.dot(shift, shift)


def test_feet_in_the_air_go_with_the_hips(edit, tmp_path):
    still = motions.stand(2)
    path = motions.write(motions.raised(still, motions.jump(still, 0.6, 0.8)), tmp_path / "j.bvh")
    plain, clip = plain_bvh.read(path), edit("--move", "hip:0,254,0@28:32", source=path)
    assert np.abs((clip.positions() - plain.positions())[30] - [0, 10, 0]).max() < 0.01


@pytest.mark.parametrize("path", shared_params("corpus/mixamo-blender-walk.bvh"))
def test_a_joint_is_found_without_its_rigs_prefix(edit, path):
    name = next(name for name in plain_bvh.read(path).names if name.endswith(":LeftArm"))
    short = edit("--rotate", "LeftArm:0,0,20", source=path)
    assert (short.rows == edit("--rotate", f"{name}:0,0,20", source=path).rows).all()


@pytest.mark.parametrize(
    "option",
    [
        "--rotate=LeftArm:0,0,9@30:20",
        "--rotate=LeftArm:0,0,9@1s:2s",
        "--rotate=LeftArm:0,0,9@",
        "--move=Hips:0,0,9@-4",
        "--contact=left=on",
        "--contact=middle=on@1:2",
        "--fade=-1",
    ],
)
def test_bad_frames_are_refused(cli, option):
    assert option.split("=")[0] in cli("info", WALK, option, status=2).stderr


@pytest.fixture
def skater(tmp_path):
    """It stands on the spot, but for a shove of 10 cm in frames 30 to 40."""
    clip = motions.stand(2)
    clip.channel("hip", "Xposition")[:] += np.clip(np.arange(61) - 30, 0, 10) * 0.01 / motions.INCH
    return motions.write(clip, tmp_path / "skater.bvh")


def test_the_verdict_and_foot_lock_follow_an_added_contact(cli, edit, skater):
    none = ("--joints=hold-all", "--contact", "left=off@20:50", "--contact", "right=off@20:50")
    said = (*none, "--contact", "left=on@25:45")
    left, right = planted(cli, skater, *said)
    assert 35 in left and 35 not in right
    slides = [cli.json("check", skater, *r, status=None)[0]["slide_mm_per_s"] for r in (none, said)]
    assert slides[1] > slides[0] + 30

    def travel(clip):
        return np.ptp(clip.positions("lFoot")[25:46, 0]) * motions.INCH

    assert travel(edit("--lock-feet", *none, source=skater)) > 0.09
    assert travel(edit("--lock-feet", *said, source=skater)) < 0.01


def test_a_foot_whose_contacts_are_removed_is_not_locked(edit, tmp_path):
    path = motions.write(motions.stretched(plain_bvh.read(WALK), "Hips", 1.15), tmp_path / "s.bvh")
    plain = plain_bvh.read(path).positions("LeftFoot")[:, 2]
    locked = edit("--lock-feet", source=path).positions("LeftFoot")[:, 2]
    free = edit("--lock-feet", "--contact", "left=off@0:", source=path).positions("LeftFoot")[:, 2]
    assert np.abs(locked - plain).max() > 3 and np.abs(free - plain).max() < 0.3


@pytest.mark.parametrize(
    ("timing", "side", "frames"),
    [
        ("--trim 20:", 0, range(4, 10)),
        ("--fps 60", 0, range(47, 59)),
        ("--mirror", 1, range(24, 30)),
        ("--reverse", 0, range(31, 37)),
        ("--retarget second-life", 0, range(25, 31)),
    ],
)
def test_a_contact_belongs_to_the_sources_frames_and_foot(cli, timing, side, frames):
    said = ("--contact", "left=off@0:", "--contact", "left=on@24:29")
    assert planted(cli, WALK, *said, *timing.split())[side] == list(frames)
