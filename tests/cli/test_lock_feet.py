"""--lock-feet, measured from the saved file by the tests' own kinematics."""

import numpy as np
import plain_bvh
import pytest
from motions import as_capture, convert, judge, raised, stand, stretched, write
from pytest import approx

# Each has a left knee, ankle and toe of these names.
REAL_WALKS = {
    "accad-walk": ("LeftLeg", "LeftFoot", "LeftToeBase"),
    "bandai-walk": ("LowerLeg_L", "Foot_L", "Toes_L"),
    "cmu-cgspeed-walk": ("LeftLeg", "LeftFoot", "LeftToeBase"),
    "pymo-walk": ("LeftLeg", "LeftFoot", "LeftToeBase"),
    "sfu-walk": ("LeftLeg", "LeftFoot", "LeftToeBase"),
}


@pytest.fixture
def lock(cli, tmp_path):
    def run(clip, *recipe):
        source = write(clip, tmp_path / "source.bvh")
        return convert(cli, source, tmp_path / "locked.bvh", "--lock-feet", *recipe)

    return run


def at_30_fps(clip, values):
    return values[1 :: max(round(1 / 30 / clip.frame_time), 1)]


def floor_steps(clip, joint):
    return np.linalg.norm(np.diff(at_30_fps(clip, clip.positions(joint))[:, ::2], axis=0), axis=1)


def knee_jerk(clip, knee, ankle):
    hip = clip.names[clip.joints[clip.names.index(knee)].parent]
    thigh, shin = np.diff([clip.positions(name) for name in (hip, knee, ankle)], axis=0)
    bend = np.arctan2(np.linalg.norm(np.cross(thigh, shin), axis=1), (thigh * shin).sum(axis=1))
    return np.sqrt(np.mean(np.diff(at_30_fps(clip, bend), 3) ** 2))


@pytest.mark.parametrize("name", REAL_WALKS)
def test_a_stretched_real_walk_loses_its_slide_without_a_pop(cli, shared, lock, tmp_path, name):
    knee, ankle, toe = REAL_WALKS[name]
    sound = convert(cli, shared(f"corpus/{name}.bvh"), tmp_path / "sound.bvh")
    [info] = cli.json("info", tmp_path / "sound.bvh")
    sliding = stretched(sound, info["hips"], 1.12)
    locked = lock(sliding)
    planted = floor_steps(sound, toe) * 30 * info["metres_per_unit"] < 0.15
    assert planted.mean() > 0.3
    assert floor_steps(locked, toe)[planted].sum() < 0.2 * floor_steps(sliding, toe)[planted].sum()
    assert knee_jerk(locked, knee, ankle) < 1.6 * knee_jerk(sliding, knee, ankle)


@pytest.mark.parametrize("factor", [0.88, 1.12])
@pytest.mark.parametrize("body", ["file", "second-life"])
def test_the_stretched_sample_loses_its_slide_without_a_pop(
    cli, walk, lock, tmp_path, factor, body
):
    sound = plain_bvh.read(walk)
    sliding = stretched(sound, "hip", factor)
    locked = lock(sliding, "--body", body)
    for side in "lr":
        foot, knee = f"{side}Foot", f"{side}Shin"
        flat = floor_steps(sound, foot) < 0.01
        assert flat.mean() > 0.2
        assert floor_steps(locked, foot)[flat].sum() < 0.2 * floor_steps(sliding, foot)[flat].sum()
        assert knee_jerk(locked, knee, foot) < 1.6 * knee_jerk(sliding, knee, foot)
    before, after = (judge(cli, tmp_path / f"{name}.bvh") for name in ("source", "locked"))
    assert after["slide_mm_per_s"] < 0.2 * before["slide_mm_per_s"]
    assert after["verdict"] == "grounded"


def test_only_the_legs_turn(walk, lock):
    sliding = stretched(plain_bvh.read(walk), "hip", 1.12)
    sliding.rows = sliding.rows.round(4)
    locked = lock(sliding)
    assert locked.joints == sliding.joints
    assert (locked.rows[0] == sliding.rows[0]).all()
    assert (locked.rows[:, :-18] == sliding.rows[:, :-18]).all()
    assert sliding.names[-6:] == ["lThigh", "lShin", "lFoot", "rThigh", "rShin", "rFoot"]


def test_feet_that_are_still_are_left_exactly_alone(lock):
    clip = stand(1)
    assert (lock(clip).rows == clip.rows).all()


@pytest.mark.parametrize(
    ("unit", "up", "metres"), [(1, "z", 0), (0.001, "-y", 0), (0.01, "y", 0.3)]
)
def test_unit_axes_and_height_change_nothing(walk, lock, unit, up, metres):
    sliding = stretched(plain_bvh.read(walk), "hip", 1.12)
    plain = lock(sliding, "--body", "file")
    other = lock(as_capture(raised(sliding, metres), unit, up), f"--up={up}")
    assert other.rows[:, -18:] == approx(plain.rows[1:, -18:], abs=0.01)


def test_a_grounded_clip_stays_grounded_when_a_foot_is_out_of_reach(cli, walk, tmp_path):
    path = write(stretched(plain_bvh.read(walk), "hip", 2), tmp_path / "striding.bvh")
    assert judge(cli, path, "--body", "file", "--lock-feet")["verdict"] == "floats"
    assert judge(cli, path, "--body", "file", "--lock-feet", "--ground")["verdict"] == "grounded"


def test_a_rig_without_legs_is_refused(cli, cases, tmp_path):
    done = cli("convert", cases / "baseline.bvh", "-o", tmp_path / "o.bvh", "--lock-feet", status=3)
    assert "no legs" in done.stderr
