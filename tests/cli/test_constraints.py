"""Constraints as they are played and written, against the viewer's arithmetic."""

import numpy as np
import plain_bvh
import pytest
import written
from motions import judge, raised, stand, write
from plain_anim import Anim, Track, constraint
from pytest import approx

ZERO = (32767, 32767, 32767)
# Its place on the pelvis, its turn and its radii, with Y up and Z forward.
PELVIS = (
    np.array([0, -0.02, -0.01]),
    plain_bvh.turn_about(0, np.radians([8]))[0],
    [0.16, 0.17, 0.12],
)
SEATED = "--trim=120:"


def locate(pin, position, rotation, size):
    place, turn, radii = PELVIS
    offset = np.array(pin[3:6])[[1, 2, 0]]
    return position + size * rotation @ (place + turn @ (offset * radii))


@pytest.fixture
def pinned(tmp_path):
    """A stand whose pelvis is drawn down to the ground between 0.5 and 1 s."""

    def make(n_constraints):
        tracks = {name: Track(3, [(0, *ZERO)]) for name in ("mKneeLeft", "mKneeRight")}
        tracks["mPelvis"] = Track(3, [(0, *ZERO)], [(0, *ZERO)])
        pin = constraint("PELVIS", 0, offset=(0, 0, -0.9), times=(0.5, 1, 9, 9))
        return Anim(2, tracks, constraints=[pin] * n_constraints).write(
            tmp_path / "pinned.anim"
        ), pin

    return make


@pytest.mark.parametrize("size", [1, 0.3])
def test_a_constraint_eases_in_and_holds_its_point_on_the_ground(cli, pinned, size):
    path, pin = pinned(1)
    drop = 1000 * locate(pin, np.array([0, 1.061 * size, 0]), np.eye(3), size)[1]
    clearance = judge(cli, path, "--avatar", size)["clearance_mm"]
    weight = np.interp(np.linspace(0, 2, len(clearance)), [0.5, 1], [0, 1])
    assert clearance - clearance[0] == approx(-drop * weight, abs=1)


def test_eleven_constraints_do_nothing_and_one_can_be_dropped(cli, pinned):
    assert np.ptp(judge(cli, pinned(11)[0])["clearance_mm"]) == 0
    assert np.ptp(judge(cli, pinned(1)[0], "--drop-constraints")["clearance_mm"]) == 0


def test_linden_s_ground_sit_fits_a_petite(cli, shared):
    path, options = shared("second-life/linden_sit_ground.anim"), ("--avatar=0.3", "--trim=250:340")
    assert judge(cli, path, *options)["verdict"] == "grounded"
    assert judge(cli, path, *options, "--drop-constraints")["verdict"] == "sinks"


def test_stay_on_the_ground_pins_a_point_that_is_on_the_ground(to_anim, sit, tmp_path):
    anim = to_anim(sit, SEATED, "--stay-on-ground")
    [pin] = anim.constraints
    assert (pin[0], pin[1], pin[2][:7], pin[6][:7]) == (0, 1, b"PELVIS\0", b"GROUND\0")
    assert pin[-4:-2] == (0, 0) and pin[-2] > anim.duration

    motion = written.play_anim(tmp_path / "out.anim", 9, 1)
    for position, rotation in zip(motion.positions[:, 0], motion.rotations[:, 0], strict=True):
        assert locate(pin, position, rotation, 1)[1] == approx(0, abs=0.01)


@pytest.mark.parametrize("size", [0.3, 0.6, 1.4])
def test_it_then_fits_every_size(cli, to_anim, sit, tmp_path, size):
    to_anim(sit, SEATED)
    assert judge(cli, tmp_path / "out.anim", "--avatar", size)["verdict"] != "grounded"
    to_anim(sit, SEATED, "--stay-on-ground")
    assert judge(cli, tmp_path / "out.anim", "--avatar", size)["verdict"] == "grounded"


def test_it_is_not_added_twice(to_anim, sit, tmp_path):
    once = to_anim(sit, "--stay-on-ground").write(tmp_path / "once.anim")
    assert len(to_anim(once, "--stay-on-ground").constraints) == 1


def test_a_bvh_cannot_hold_it_and_an_overlay_cannot_have_it(cli, sit, tmp_path):
    said = cli("convert", sit, "-o", tmp_path / "a.bvh", "--stay-on-ground").stderr
    assert "not saved: stay-on-ground" in said
    options = ("--stay-on-ground", "--joints=upper-body")
    assert "hips" in cli("convert", sit, "-o", tmp_path / "a.anim", *options, status=3).stderr


def test_it_does_not_flatten_a_rise(cli, tmp_path):
    clip = raised(stand(3), np.interp(np.arange(91), [60, 90], [0, 0.5]))
    clip.channel("lThigh", "Xrotation")[1:] = 1
    source, path = write(clip, tmp_path / "rise.bvh"), tmp_path / "rise.anim"
    assert "only from" in cli("convert", source, "-o", path, "--stay-on-ground").stderr
    assert judge(cli, path)["clearance_mm"][-1] == approx(500, abs=10)


def test_fix_drops_constraints_that_grounding_cannot_outdo(cli, shared):
    fixed = judge(cli, shared("second-life/linden_sit_ground.anim"), "--fix")
    assert fixed["verdict"] == "grounded"
    assert "dropped its constraints" in fixed["warnings"][0]
