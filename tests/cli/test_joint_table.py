"""Which joints an upload animates, as a separate reader finds them in what is written."""

import numpy as np
import plain_anim
import plain_bvh
import pytest
from motions import convert, judge, raised, stand, write
from places import FAULTS
from plain_anim import Anim, Track
from pytest import approx

LEGS = {f"m{bone}{side}" for bone in ("Hip", "Knee", "Ankle") for side in ("Left", "Right")}
ZERO = (32767, 32767, 32767)
EDITS = [
    "--ground",
    "--fix",
    "--preset=second-life",
    "--lock-feet --level",
    "--scale=0.3 --ground",
    "--smooth=6 --loop --in-place --centre --face-forward",
    "--seat=450 --ground",
    "--heels=100 --fix",
]


def curves(anim):
    return {name: (bool(t.rotations), bool(t.positions)) for name, t in anim.tracks.items()}


def moving(clip):
    """The joints that the uploader keeps."""
    return {
        joint.name
        for joint in clip.joints
        if any(np.ptp(clip.channel(joint.name, channel)) > 0 for channel in joint.channels)
    }


def degrees(anim, name, time):
    return np.degrees(2 * np.arccos(abs(anim.rotations(name, [time])[0, 3])))


def test_the_upper_and_lower_body_share_out_the_joints(to_anim, walk):
    whole, upper, lower = (
        to_anim(walk, f"--joints={group}") for group in ("all", "upper-body", "lower-body")
    )
    assert set(lower.tracks) == LEGS | {"mPelvis"}
    assert set(upper.tracks) == set(whole.tracks) - set(lower.tracks)
    times = np.linspace(0, whole.duration, 50)
    for name in upper.tracks:
        assert upper.rotations(name, times) == approx(whole.rotations(name, times), abs=2e-3)
    assert set(to_anim(walk, "--joints=ankles").tracks) == {"mAnkleLeft", "mAnkleRight"}


def test_a_bvh_leaves_joints_out_by_keeping_them_still(cli, walk, tmp_path):
    source = plain_bvh.read(walk)
    upper = convert(cli, walk, tmp_path / "upper.bvh", "--joints=upper-body")
    below = {"hip"} | {side + part for side in "lr" for part in ("Thigh", "Shin", "Foot")}
    assert moving(upper) == moving(source) - below
    assert upper.channel("lShldr", "Xrotation") == approx(source.channel("lShldr", "Xrotation"))


def test_another_skeleton_becomes_an_overlay(cli, to_anim):
    options = ("--preset=second-life", "--joints=upper-body")
    source = FAULTS / "wave-while-walking.bvh"
    tracks = set(to_anim(source, *options).tracks)
    assert "mShoulderRight" in tracks and not tracks & (LEGS | {"mPelvis"})
    assert "overlay" in judge(cli, source, *options)["codes"]


@pytest.mark.parametrize(
    ("choice", "pelvis"),
    [
        ("mPelvis.position=off", (True, False)),
        ("hip.rotation=OFF", (False, True)),
        ("mpelvis = off", None),
        ("mPelvis=off;mPelvis.rotation=on", (True, False)),
    ],
)
def test_the_pelvis_s_position_is_apart_from_its_rotation(to_anim, walk, choice, pelvis):
    assert curves(to_anim(walk, "--ground", "--joint", choice)).get("mPelvis") == pelvis


def test_a_held_joint_is_keyed_at_rest(cli, to_anim, tmp_path):
    source = FAULTS / "ankles-only.bvh"
    anim = to_anim(source, "--joint=mHead=hold", "--joint=mTail1=hold")
    assert set(anim.tracks) == {"mAnkleLeft", "mAnkleRight", "mHead", "mTail1"}
    assert degrees(anim, "mHead", 0.5) < 0.5
    assert len(to_anim(source, "--joints=hold-all").tracks) >= 19

    held = convert(cli, source, tmp_path / "held.bvh", "--joints=hold-all")
    assert len(moving(held)) == 19
    assert held.rows == approx(plain_bvh.read(source).rows, abs=0.11)


def test_priorities(cli, to_anim, walk, tmp_path):
    anim = to_anim(walk, "--priority=3", "--joint=lShldr=5", "--joint=mHead=0")
    own = {name: track.priority for name, track in anim.tracks.items() if track.priority != 3}
    assert own == {"mShoulderLeft": 5, "mHead": 0}

    mixed = anim.write(tmp_path / "mixed.anim")
    assert to_anim(mixed, "--scale=0.5").tracks["mShoulderLeft"].priority == 5
    said = cli("convert", mixed, "-o", tmp_path / "even.anim", "--priority=4").stderr
    assert "priorities of their own" in said


@pytest.mark.parametrize("typed", ["smile", "Smile", "express_smile"])
def test_an_expression(to_anim, walk, typed):
    assert to_anim(walk, "--expression", typed).emote == "express_smile"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--joint=mElbowLfet=off", "mElbowLfet"),
        ("--joint=mHead=7", "on|off|hold"),
        ("--joint=mHead", "mPelvis=off"),
        ("--joints=face", "nothing to animate"),
        ("--joints=ankles --joint=lFoot=off --joint=rFoot=off", "nothing to animate"),
    ],
)
@pytest.mark.parametrize("ending", ["anim", "bvh"])
def test_a_bad_table_writes_nothing(cli, walk, tmp_path, options, cause, ending):
    done = cli("convert", walk, "-o", tmp_path / f"out.{ending}", *options.split(), status=2)
    assert cause in done.stderr
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("name", ["ankles-only.bvh", "left-hand-only.anim"])
def test_no_edit_adds_a_joint(to_anim, name, edit):
    assert curves(to_anim(FAULTS / name, *edit.split())) == curves(to_anim(FAULTS / name))


@pytest.mark.parametrize("edit", EDITS[:3])
@pytest.mark.parametrize(
    "name", ["overlays/opensim_autograph_right.anim", "floor/ruth-high-heel.anim"]
)
def test_no_edit_adds_a_joint_to_a_real_overlay(to_anim, shared, name, edit):
    source = shared(name)
    assert curves(to_anim(source, edit)).keys() == curves(plain_anim.read(source)).keys()


def test_an_overlay_is_not_blamed_for_legs_that_it_leaves_alone(cli, shared):
    [report] = cli.json("check", shared("overlays/opensim_blowkiss.anim"))
    assert [(each["code"], each["advice"]) for each in report["problems"]] == [("overlay", True)]


def test_a_clip_that_sets_a_height_is_judged_though_its_legs_are_still(cli, tmp_path):
    clip = raised(stand(1), 0.1)
    clip.channel("lShldr", "Zrotation")[1:] = -60
    assert judge(cli, write(clip, tmp_path / "high.bvh"))["codes"] == {"floats"}


def test_legs_mapped_to_none_are_left_out(to_anim, walk, tmp_path):
    bones = [f"{side}-{part}" for side in ("left", "right") for part in ("thigh", "shin", "foot")]
    lines = ["[Footing Map]", *(f"{bone}=none" for bone in bones)]
    (tmp_path / "m.map").write_text("\n".join(lines))
    to_anim(walk).write(tmp_path / "walk.anim")
    anim = to_anim(tmp_path / "walk.anim", "--retarget=second-life", "--map", tmp_path / "m.map")
    assert "mShoulderLeft" in anim.tracks
    assert not [name for name in anim.tracks if name in LEGS or name.startswith(("mToe", "mFoot"))]


def test_a_resize_drops_rest_offsets_and_scales_other_positions(to_anim, tmp_path):
    six = to_anim(FAULTS / "sit-six-channels.bvh", "--scale=0.3")
    assert [name for name, track in six.tracks.items() if track.positions] == ["mPelvis"]

    long_neck = Track(3, [(0, *ZERO)], [(0, 32767, 32767, round(65535 * 0.54))])
    source = Anim(1, {"mNeck": long_neck}).write(tmp_path / "neck.anim")
    assert to_anim(source, "--scale=0.3").positions("mNeck", [0])[0, 2] == approx(0.12, abs=1e-3)


def test_a_mirror_swaps_every_kind_of_joint(to_anim):
    hand = plain_anim.read(FAULTS / "left-hand-only.anim")
    mirrored = to_anim(FAULTS / "left-hand-only.anim", "--mirror")
    assert set(mirrored.tracks) == {name.replace("Left", "Right") for name in hand.tracks}

    source = FAULTS / "one-sided-extras.anim"
    extras = to_anim(source, "--mirror")
    assert set(extras.tracks) == {"mShoulderRight", "RIGHT_PEC", "R Forearm"}
    left = plain_anim.read(source).positions("LEFT_PEC", [0.5])
    assert extras.positions("RIGHT_PEC", [0.5]) == approx(left * [1, -1, 1], abs=1e-3)


def test_a_salute_cannot_be_mirrored(cli, walk, to_anim, tmp_path):
    source = to_anim(walk, "--hands=salute-right").write(tmp_path / "salute.anim")
    assert "right hand" in cli("convert", source, "-o", tmp_path / "m.anim", "--mirror").stderr


def test_the_first_of_two_tracks_plays(to_anim):
    source = FAULTS / "two-tracks-one-joint.anim"
    # The separate reader keeps the last, which turns the other way.
    last = plain_anim.read(source).rotations("mHead", [1])[0]
    anim = to_anim(source)
    assert anim.rotations("mHead", [1])[0, :3] @ last[:3] < 0
    assert degrees(anim, "mHead", 1) == approx(30, abs=0.2)


def test_a_move_in_the_last_frame_is_written(to_anim):
    anim = to_anim(FAULTS / "moves-in-last-frame.bvh")
    assert degrees(anim, "mChest", anim.duration) == approx(40, abs=0.2)


def test_a_t_pose_with_one_small_turn_is_a_reference(cli, shared):
    assert "no-reference" not in judge(cli, shared("overlays/opencollar_jump_top.bvh"))["codes"]
