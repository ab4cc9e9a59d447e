"""Seats, shoes and hover. What is written is measured by a separate player."""

import numpy as np
import pytest
import written
from motions import judge, raised, stand, write
from pytest import approx

PELVIS_HEIGHT = 1.061
ANKLE_HEIGHT = 0.061


def sit_down(clip, share):
    """With level thighs and upright shins, and the feet on the floor."""
    for side in "lr":
        clip.channel(f"{side}Thigh", "Xrotation")[1:] = -90 * share
        clip.channel(f"{side}Shin", "Xrotation")[1:] = 90 * share
    return raised(clip, -0.491 * (1 - np.cos(np.radians(90 * np.append(0, share)))))


@pytest.fixture
def chair(tmp_path):
    return write(sit_down(stand(1), np.ones(30)), tmp_path / "chair.bvh")


@pytest.fixture
def play(to_anim, tmp_path):
    """The pelvis's path, and the right ankle's, on an avatar without shoes."""

    def run(source, *options, size=1):
        to_anim(source, *options)
        motion = written.play_anim(tmp_path / "out.anim", 31, size)
        return [motion.positions[:, motion.names.index(name)] for name in ("hip", "rFoot")]

    return run


def test_the_verdict_is_about_the_seat(cli, chair):
    low, high = (judge(cli, chair, "--seat", height) for height in ("300", "60 cm"))
    assert (low["verdict"], high["verdict"]) == ("floats", "sinks")
    assert low["seat_mm"] - high["seat_mm"] == approx(300, abs=0.1)
    # The hip joints are 529 mm up, and the flesh under them is as thick as a thigh's.
    assert 60 < 529 - 300 - low["seat_mm"] < 130
    assert low["feet_mm"] == approx(0, abs=10)


@pytest.mark.parametrize("height", [300, 400, 500])
def test_fix_rests_the_body_on_the_seat_and_keeps_the_feet_down(cli, chair, play, height):
    gap = judge(cli, chair, "--seat", height)["seat_mm"] / 1000
    before, _ = play(chair)
    hips, ankle = play(chair, "--seat", height, "--fix")
    assert hips - before == approx(np.tile([0, -gap, 0], (31, 1)), abs=0.002)
    assert ankle[:, 1] == approx(ANKLE_HEIGHT, abs=0.012)


def test_a_petite_s_feet_dangle_as_they_were(cli, chair, play):
    options = ("--scale=0.3", "--seat=450", "--fix")
    report = judge(cli, chair, *options)
    assert (report["verdict"], report["codes"]) == ("grounded", {"dangles"})
    hips, ankle = play(chair, *options, size=0.3)
    big_hips, big_ankle = play(chair)
    assert 0.3 * 0.1 < hips[0, 1] - 0.45 < 0.3 * 0.18
    assert ankle - hips == approx(0.3 * (big_ankle - big_hips), abs=0.001)


def test_one_who_sits_down_still_starts_on_the_floor(play, tmp_path):
    share = np.interp(np.arange(90), [15, 45], [0, 1])
    source = write(sit_down(stand(3), share), tmp_path / "down.bvh")
    before, _ = play(source)
    hips, ankle = play(source, "--seat=350", "--fix")
    assert hips[0] == approx(before[0], abs=0.001)
    assert hips[-1, 1] < before[-1, 1] - 0.05
    assert ankle[:, 1] == approx(ANKLE_HEIGHT, abs=0.025)


def test_a_walk_never_sits(cli, walk, to_anim):
    assert "never-sits" in judge(cli, walk, "--seat=450")["codes"]
    assert to_anim(walk, "--seat=450", "--fix") == to_anim(walk)


@pytest.mark.parametrize("fix", [(), ("--fix",)])
def test_the_new_sit_position_keeps_a_petite_on_the_same_furniture(cli, chair, play, fix):
    options = ("--scale=0.3", "--seat=450", *fix)
    report = judge(cli, chair, *options, "--avpos", "Object: {Sit 1} <0.1, 0.2, 0.5> <0,0,90>")
    flesh = play(chair)[0][0, 1] - 0.45 - judge(cli, chair, "--seat=450")["seat_mm"] / 1000
    old_key = play(chair)[0][0, 1] - PELVIS_HEIGHT
    new_key = play(chair, *options, size=0.3)[0][0, 1] - 0.3 * PELVIS_HEIGHT
    forward, _, up = np.array(report["sit_change_mm"]) / 1000
    assert up + new_key - 0.3 * flesh == approx(old_key - flesh, abs=0.002)

    name, place, turn = report["avpos"][0].replace(">", "").split("<")
    assert (name, turn) == ("{Sit 1}", "0,0,90")
    assert [*map(float, place.split(","))] == approx([0.1, 0.2 + forward, 0.5 + up], abs=0.002)


def test_a_bad_avpos_line_is_refused(cli, chair):
    assert "<" in cli("check", chair, "--seat=450", "--avpos=sit here", status=2).stderr


def test_heels_leave_a_stand_right_and_float_a_ground_sit(cli, walk, sit):
    assert judge(cli, walk, "--heels=100")["verdict"] == "grounded"
    report = judge(cli, sit, "--heels=10cm")
    assert (report["verdict"], report["float_mm"]) == ("floats", approx(100, abs=10))


@pytest.mark.parametrize(("size", "heels"), [(1, 100), (0.3, 50)])
def test_fix_lowers_a_ground_sit_and_keeps_the_shoes_out_of_the_floor(cli, sit, play, size, heels):
    options = ("--scale", size, "--heels", heels, "--fix")
    bare_hips, bare_ankle = play(sit, "--scale", size, size=size)
    hips, ankle = play(sit, *options, size=size)
    # It stands at first, and is seated from half-way.
    assert hips[0] == approx(bare_hips[0], abs=0.001)
    assert hips[16:, 1] - bare_hips[16:, 1] == approx(-heels / 1000, abs=0.012 * size)
    assert ankle[16:, 1] == approx(bare_ankle[16:, 1], abs=0.01 * size)
    assert judge(cli, sit, *options)["verdict"] == "grounded"


def test_hover_floats_a_stand_until_it_is_fixed(cli, walk, play):
    assert judge(cli, walk, "--hover=80")["float_mm"] == approx(80, abs=10)
    lowered = play(walk, "--hover=80", "--fix")[0] - play(walk)[0]
    assert lowered[:, 1] == approx(-0.08, abs=0.01)


def test_heels_do_not_raise_a_sitter_from_its_seat(cli, chair):
    bare, shod = (judge(cli, chair, "--seat=450", "--heels", mm) for mm in (0, 100))
    assert shod["seat_mm"] == bare["seat_mm"]
    assert shod["feet_mm"] == approx(bare["feet_mm"] - 100, abs=1)


def test_a_brief_dip_is_no_sit(cli, tmp_path):
    share = np.interp(np.arange(90), [35, 45, 55], [0, 1, 0])
    source = write(sit_down(stand(3), share), tmp_path / "dip.bvh")
    assert "never-sits" in judge(cli, source, "--seat=450")["codes"]


def test_heels_are_not_taken_for_another_size(cli, shared):
    kneel, options = shared("second-life/avastar_kneel_hands.bvh"), ("--scale=0.3", "--heels=40")
    assert "made_for" not in judge(cli, kneel, *options)
    fixed = judge(cli, kneel, *options, "--fix")
    assert (fixed["verdict"], fixed["avatar"], fixed["ground"]["kind"]) == (
        "grounded",
        0.3,
        "level",
    )


def test_a_petite_may_climb_onto_its_seat(cli, sit):
    assert judge(cli, sit, "--scale=0.3", "--seat=450", "--fix")["seat_mm"] == approx(0, abs=6)


def test_a_sit_that_is_right_is_not_resized_again(cli, chair, to_anim, tmp_path):
    petite = to_anim(chair, "--scale=0.3", "--seat=450", "--fix").write(tmp_path / "sit.anim")
    assert "--fix" not in cli("check", petite, "--avatar=0.3", "--seat=450").stdout


def test_a_ground_constraint_gives_way_to_a_seat(cli, sit, to_anim, tmp_path):
    pinned = to_anim(sit, "--stay-on-ground").write(tmp_path / "pinned.anim")
    assert judge(cli, pinned, "--seat=450", "--fix")["verdict"] == "grounded"
    assert to_anim(pinned, "--seat=450", "--fix").constraints == []
    assert "seat" in cli("check", sit, "--seat=450", "--stay-on-ground", status=3).stderr


def test_fix_leaves_a_sit_whose_chair_is_missing_and_grounding_warns(cli, tmp_path):
    high = write(
        raised(sit_down(stand(1), np.ones(30)), np.append(0, [0.2] * 30)), tmp_path / "a.bvh"
    )
    assert cli("convert", high, "-o-", "--fix").stdout == cli("convert", high, "-o-").stdout
    assert "seat" in judge(cli, high, "--fix")["explanation"]
    grounded = judge(cli, high, "--ground")
    assert (grounded["verdict"], grounded["warning_codes"]) == ("grounded", ["seat-missing"])
    assert judge(cli, high, "--ground", "--seat=450")["warning_codes"] == []


def test_fix_grounds_a_dance_on_one_leg(cli, shared):
    assert judge(cli, shared("corpus/rokoko-dance.bvh"), "--fix")["verdict"] == "grounded"


def test_fix_grounds_a_squat_that_floats(cli, tmp_path):
    squat = sit_down(stand(1), np.ones(30))
    squat.channel("abdomen", "Xrotation")[1:] = 60
    high = write(raised(squat, np.append(0, [0.2] * 30)), tmp_path / "a.bvh")
    fixed = judge(cli, high, "--fix")
    assert (fixed["verdict"], fixed["warning_codes"]) == ("grounded", ["fixed"])


def test_a_ground_sit_in_the_air_needs_no_chair(cli, sit, tmp_path):
    path = tmp_path / "high.bvh"
    cli("convert", sit, "-o", path, "--trim=150:", "--offset=0,300,0")
    assert judge(cli, path)["verdict"] == "floats"
    assert judge(cli, path, "--fix")["verdict"] == "grounded"
