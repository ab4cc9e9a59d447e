"""Known glitches, put into sound clips: found in just those frames, and mended back to the clip."""

import copy
import dataclasses
import os

import numpy as np
import plain_bvh
import pytest
from motions import INCH, as_capture, convert, judge, seconds, stand, write

# The joint, its channel, degrees or inches, and for how many frames.
FAULTS = {
    "arm": ("lShldr", "Zrotation", 70, 1),
    "flipped forearm": ("rForeArm", "Xrotation", 180, 1),
    "knee": ("lShin", "Xrotation", 120, 4),
    "flipped body": ("hip", "Yrotation", 180, 2),
    "hips aside": ("hip", "Xposition", 2 / INCH, 1),
    "hips up": ("hip", "Yposition", 2 / INCH, 6),
}
# Quick, keyed by hand, or with few frames a second.
SOUND = [
    "corpus/mobu-backflip.bvh",
    "corpus/daz-names-boxing.bvh",
    "corpus/assimp-boxing-toes.bvh",
    "corpus/bandai-dash.bvh",
    "corpus/perfume-dance.bvh",
    "corpus/truebones-chicken-walk.bvh",
    "floor/accad-male2-run.bvh",
    "floor/olympe-ballet.bvh",
    "second-life/linden_dance1.bvh",
    "second-life/linden_run_with_reference.bvh",
    "second-life/qavimator_ground_sit.bvh",
]
TIMINGS = [("--fps", rate) for rate in (10, 15, 30, 60, 240)] + [("--speed", 0.3), ("--speed", 3)]


@pytest.fixture
def clean(walk):
    return plain_bvh.read(walk)


@pytest.fixture
def find(cli, tmp_path):
    """The first and last frame of each glitch, in a path or a clip in memory."""

    def run(source, *recipe):
        if isinstance(source, plain_bvh.Clip):
            source = write(source, tmp_path / "judged.bvh")
        problems = judge(cli, source, *recipe)["problems"]
        return [run for one in problems if one["code"] == "glitch" for run in one["stretches"]]

    return run


@pytest.fixture
def mend(cli, tmp_path, find):
    """Returns the clip as it was read and as it was mended, and checks that nothing is left."""

    def run(clip):
        source = write(clip, tmp_path / "in.bvh")
        mended = convert(cli, source, tmp_path / "out.bvh", "--deglitch")
        assert find(source, "--deglitch") == []
        return plain_bvh.read(source), mended

    return run


def spoil(clip, first, joint, channel, amount, length):
    clip = copy.deepcopy(clip)
    clip.channel(joint, channel)[first : first + length] += amount
    return clip


def changed_frames(before, after):
    return np.flatnonzero((before.rows != after.rows).any(axis=1)).tolist()


def changed_joints(before, after):
    owners = [joint.name for joint in before.joints for _ in joint.channels]
    return {owners[column] for column in np.flatnonzero((before.rows != after.rows).any(axis=0))}


def largest_step(clip):
    return np.linalg.norm(np.diff(clip.positions()[1:], axis=0), axis=2).max()


def error(clip, clean):
    return np.linalg.norm(clip.positions() - clean.positions(), axis=2).max()


@pytest.mark.parametrize("first", [23, 70])
@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_glitch_is_found_and_mended_in_only_its_frames_and_joint(clean, find, mend, fault, first):
    joint, *_, length = fault
    spoilt, mended = mend(spoil(clean, first, *fault))
    assert find(spoilt) == [[first, first + length - 1]]
    assert changed_frames(spoilt, mended) == list(range(first, first + length))
    assert changed_joints(spoilt, mended) == {joint}
    assert error(mended, clean) * INCH < 0.012 * length


def test_a_sound_clip_is_left_exactly_as_it_was(clean, find, mend):
    assert find(clean) == []
    assert changed_frames(*mend(clean)) == []


def test_a_glitch_fails_the_check(cli, clean, tmp_path):
    path = write(spoil(clean, 40, *FAULTS["arm"]), tmp_path / "in.bvh")
    cli("check", path, status=4)
    cli("check", path, "--deglitch")


def test_the_sound_frames_between_two_glitches_are_kept(clean, mend):
    spoilt = spoil(spoil(clean, 40, *FAULTS["arm"]), 44, *FAULTS["arm"])
    assert changed_frames(*mend(spoilt)) == [40, 44]


def test_joints_that_went_only_a_little_wrong_with_it_are_mended_too(clean, mend):
    spoilt, mended = mend(spoil(spoil(clean, 40, *FAULTS["arm"]), 40, "neck", "Xrotation", 12, 1))
    assert changed_joints(spoilt, mended) == {"lShldr", "neck"}
    assert abs(mended.channel("neck", "Xrotation") - clean.channel("neck", "Xrotation")).max() < 0.5


@pytest.mark.parametrize(("first", "length"), [(1, 1), (1, 3), (115, 1), (113, 3)])
def test_wrong_frames_at_an_end_carry_on_the_motion_beside_them(clean, find, mend, first, length):
    spoilt, mended = mend(spoil(clean, first, "hip", "Xposition", 35 / INCH, length))
    assert find(spoilt) == [[first, first + length - 1]]
    assert changed_frames(spoilt, mended) == list(range(first, first + length))
    assert error(mended, clean) * INCH < 0.01 * length


@pytest.mark.parametrize("rate", [10, 30])
def test_a_second_t_pose_is_a_glitch_and_the_reference_is_not(cli, walk, tmp_path, find, rate):
    clip = convert(cli, walk, tmp_path / "slow.bvh", "--fps", rate)
    assert find(clip) == []
    clip.rows = np.insert(clip.rows, 0, clip.rows[0], axis=0)
    assert find(clip, "--reference", "first") == [[1, 1]]


@pytest.mark.parametrize("length", [3, 5])
def test_a_blend_from_the_t_pose_is_a_glitch_though_arms_could_do_it(clean, find, mend, length):
    blend = np.linspace(clean.rows[0], clean.rows[1], length, endpoint=False)
    clip = dataclasses.replace(clean, rows=np.vstack([clean.rows[:1], blend, clean.rows[1:]]))
    assert find(clip) == [[1, length]]
    assert find(clip, "--reverse") == [[len(clip.rows) - length, len(clip.rows) - 1]]
    mended = mend(clip)[1]
    assert largest_step(mended) < 1.1 * largest_step(clean)
    assert np.ptp(mended.channel("lShldr", "Zrotation")[1 : length + 2]) < 3


@pytest.mark.parametrize("axis", "XY")
def test_a_figure_that_jumps_and_stays_is_moved_back_with_its_poses_untouched(
    clean, find, mend, axis
):
    spoilt, mended = mend(spoil(clean, 50, "hip", f"{axis}position", 2 / INCH, 999))
    assert find(spoilt) == [[50, 50]]
    assert np.array_equal(mended.rows[:50], spoilt.rows[:50])
    assert np.array_equal(mended.rows[:, 3:], spoilt.rows[:, 3:])
    assert error(mended, clean) * INCH < 0.005


@pytest.mark.parametrize(("first", "axis"), [(30, "X"), (1, "Y")])
def test_of_a_long_stay_away_only_that_stay_is_moved(clean, mend, first, axis):
    spoilt, mended = mend(spoil(clean, first, "hip", f"{axis}position", 2 / INCH, 45))
    assert changed_frames(spoilt, mended) == list(range(first, first + 45))
    assert error(mended, clean) * INCH < 0.005


def test_a_limb_that_snaps_and_stays_is_given_time_to_get_there(clean, mend):
    spoilt, mended = mend(spoil(clean, 50, "lShldr", "Zrotation", 130, 999))
    assert set(changed_frames(spoilt, mended)) <= set(range(44, 56))
    assert abs(np.diff(mended.channel("lShldr", "Zrotation")[1:])).max() < 30


@pytest.mark.parametrize(
    ("timing", "stretch"),
    [
        (("--speed", 0.3), 1 / 0.3),
        (("--fps", 240), 8),
        (("--fps", 50), 5 / 3),
        (("--speed", 3), 1 / 3),
    ],
)
@pytest.mark.parametrize("fault", ["flipped forearm", "hips aside"])
def test_the_same_glitch_is_found_at_another_speed_or_rate(clean, find, fault, timing, stretch):
    [[first, last]] = find(spoil(clean, 61, *FAULTS[fault]), *timing)
    middle = 1 + 60 * stretch
    assert middle - 2 * stretch <= first <= middle <= last <= middle + 2 * stretch


def test_a_glitch_that_was_saved_smeared_is_still_found(cli, clean, tmp_path, find):
    path = write(spoil(clean, 61, *FAULTS["arm"]), tmp_path / "in.bvh")
    assert find(convert(cli, path, tmp_path / "smeared.bvh", "--fps", 120)) == [[238, 244]]


@pytest.mark.parametrize(("unit", "up"), [(1, "z"), (0.001, "y")])
def test_units_axes_and_a_root_above_the_hips_change_nothing(clean, find, unit, up):
    assert find(as_capture(clean, unit, up)) == []
    assert find(as_capture(spoil(clean, 41, *FAULTS["hips aside"]), unit, up)) == [[40, 40]]


def test_other_angles_for_the_same_pose_are_no_glitch(clean, find):
    clip = spoil(clean, 30, "lThigh", "Yrotation", 360, 1)
    column = clip.joints[clip.names.index("rShldr")].first_column
    angles = clip.rows[50:53, column : column + 3]
    angles[:] = angles * [1, -1, 1] + 180
    assert error(clip, clean) < 1e-9
    assert find(clip) == []


def test_a_finger_that_flickers_is_no_glitch(clean, find):
    hand = clean.names.index("rFoot") - 6
    assert clean.names[hand] == "rHand"
    clip, column = copy.deepcopy(clean), clean.joints[hand + 1].first_column
    for joint in clip.joints[hand + 1 :]:
        joint.first_column += 1
        joint.parent += joint.parent > hand
    finger = plain_bvh.Joint("rIndex1", hand, (-3, 0, 0), ["Zrotation"], column, [(-4, 0, 0)])
    clip.joints.insert(hand + 1, finger)
    clip.rows = np.insert(clip.rows, column, 0, axis=1)
    assert find(spoil(clip, 40, "rIndex1", "Zrotation", 170, 1)) == []


@pytest.mark.parametrize("rate", [10, 15, 30, 60, 240])
def test_punches_are_no_glitch(find, rate):
    """The elbow opens by 120° in 0.12 s, which peaks at 1,570° a second, and is back as quickly."""
    clip = stand(4, rate)
    phase = np.clip(seconds(clip) % 0.73 - 0.3, 0, 0.24) / 0.24
    clip.channel("lForeArm", "Yrotation")[1:] = -120 * np.cos(np.pi * phase[1:]) ** 2
    assert find(clip) == []


def test_glitches_all_through_a_long_clip_are_found_alike_on_one_core(cli, tmp_path, find):
    clip = stand(140)
    frames = [*range(50, 1000, 37), 1023, 1025, 2048, 2050, 3073, 4097]
    clip.channel("lShldr", "Zrotation")[frames] = 80
    path = write(clip, tmp_path / "long.bvh")
    one_core = {min(os.sched_getaffinity(0))}
    [alone] = cli.json(
        "check", path, status=4, preexec_fn=lambda: os.sched_setaffinity(0, one_core)
    )
    [problem] = [problem for problem in alone["problems"] if problem["code"] == "glitch"]
    assert problem["stretches"] == find(path) == [[frame, frame] for frame in frames]


@pytest.mark.sweep
@pytest.mark.parametrize("timing", TIMINGS, ids=str)
@pytest.mark.parametrize("name", SOUND)
def test_real_motion_raises_no_alarm(cli, shared, name, timing):
    assert not judge(cli, shared(name), *timing)["codes"] & {"glitch", "jitter"}


@pytest.mark.parametrize(
    ("name", "recipe", "frame"),
    [
        ("floor/cs775-dance.bvh", (), 772),
        ("floor/vrm/sit.bvh", (), 2),
        ("floor/vrm/sit.bvh", ("--preset", "second-life"), 3),
        ("floor/hori-test.bvh", ("--reference", "none"), 0),
    ],
)
def test_real_glitches_are_found_and_mended(shared, find, name, recipe, frame):
    assert any(first <= frame <= last for first, last in find(shared(name), *recipe))
    assert find(shared(name), *recipe, "--deglitch") == []


@pytest.mark.parametrize(
    ("name", "joint"),
    [("corpus/cmu-cgspeed-walk.bvh", "LeftLeg"), ("corpus/accad-walk.bvh", "LeftArm")],
)
def test_a_flip_in_a_real_capture_is_mended_to_within_two_degrees(shared, mend, name, joint):
    clean = plain_bvh.read(shared(name))
    spoilt, mended = mend(spoil(clean, 80, joint, "Xrotation", 150, 2))
    assert changed_frames(spoilt, mended) == [80, 81]
    assert abs(mended.rows - clean.rows).max() < 2


def test_legs_that_turned_against_a_spinning_pelvis_stay_where_they_were(cli, shared, tmp_path):
    """In these frames the pelvis spins, and the legs and chest spin back to keep their places."""
    path = shared("floor/cs775-dance.bvh")
    source = convert(cli, path, tmp_path / "in.bvh").positions()[730:745]
    mended = convert(cli, path, tmp_path / "out.bvh", "--deglitch").positions()[730:745]
    assert 0 < np.linalg.norm(mended - source, axis=2).max() * INCH < 0.5
