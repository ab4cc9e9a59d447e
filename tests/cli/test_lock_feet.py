"""--lock-feet, measured from the saved file by the tests' own kinematics."""

import dataclasses
import os

import numpy as np
import plain_bvh
import pytest
from motions import INCH, as_capture, convert, judge, jump, raised, seconds, stand, stretched, write
from pytest import approx

# Each has a left knee, ankle and toe of these names.
USUAL = "LeftLeg", "LeftFoot", "LeftToeBase"
REAL_CLIPS = {
    "corpus/accad-walk": USUAL,
    "corpus/bandai-walk": ("LowerLeg_L", "Foot_L", "Toes_L"),
    "corpus/cmu-cgspeed-walk": USUAL,
    "corpus/pymo-walk": USUAL,
    "corpus/sfu-walk": USUAL,
    "corpus/accad-run-jump": USUAL,
    "corpus/bandai-dash": ("LowerLeg_L", "Foot_L", "Toes_L"),
    "floor/accad-male2-run": USUAL,
    "floor/games105-run": ("lKnee", "lAnkle", "lToeJoint"),
    "floor/plates-run": USUAL,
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


def toe_tip(clip, toe):
    """The End Site at the end of the toes."""
    index = next(i for i in range(clip.names.index(toe), len(clip.joints)) if clip.joints[i].tips)
    positions, rotations = clip.world()
    return positions[:, index] + rotations[:, index] @ clip.joints[index].tips[0]


@pytest.mark.sweep
@pytest.mark.parametrize("factor", [0.8, 1.2])
@pytest.mark.parametrize("name", REAL_CLIPS)
def test_a_real_stride_of_the_wrong_length_loses_its_slide_without_a_pop(
    cli, shared, lock, tmp_path, name, factor
):
    knee, ankle, toe = REAL_CLIPS[name]
    sound = convert(cli, shared(f"{name}.bvh"), tmp_path / "sound.bvh", "--trim=:900")
    [info] = cli.json("info", tmp_path / "sound.bvh")
    sliding = stretched(sound, info["hips"], factor)
    locked = lock(sliding)
    planted = floor_steps(sound, toe) < 0.13 * np.median(floor_steps(sound, info["hips"]))
    assert planted.mean() > 0.1
    assert floor_steps(locked, toe)[planted].sum() < 0.15 * floor_steps(sliding, toe)[planted].sum()
    assert knee_jerk(locked, knee, ankle) < 1.4 * knee_jerk(sliding, knee, ankle)


@pytest.mark.parametrize("factor", [0.8, 1.25])
@pytest.mark.parametrize("name", ["walk", "run"])
def test_a_foot_keeps_still_while_a_force_plate_bears_it(shared, lock, name, factor):
    sliding = stretched(plain_bvh.read(shared(f"floor/plates-{name}.bvh")), "Hips", factor)
    locked = lock(sliding, "--ground")
    bears = at_30_fps(sliding, np.loadtxt(shared(f"floor/plates-{name}.contacts"), dtype=int)) > 0

    def slide(clip, side):
        toe = f"{side}ToeBase"
        points = clip.positions(f"{side}Foot"), clip.positions(toe), toe_tip(clip, toe)
        steps = [np.diff(at_30_fps(clip, point)[:, ::2], axis=0) for point in points]
        return np.linalg.norm(steps, axis=2).min(axis=0)

    for side, down in zip(("Left", "Right"), (bears[1:] & bears[:-1]).T, strict=True):
        assert slide(locked, side)[down].sum() < 0.15 * slide(sliding, side)[down].sum()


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


@pytest.mark.parametrize(("factor", "least", "most"), [(0.85, 0, 2), (1.25, 10, 60)])
def test_only_the_legs_turn_and_the_hips_dip_for_a_longer_stride(walk, lock, factor, least, most):
    sliding = stretched(plain_bvh.read(walk), "hip", factor)
    sliding.rows = sliding.rows.round(4)
    locked = lock(sliding)
    assert locked.joints == sliding.joints
    assert (locked.rows[0] == sliding.rows[0]).all()
    assert sliding.names[-6:] == ["lThigh", "lShin", "lFoot", "rThigh", "rShin", "rFoot"]
    assert set(np.nonzero(locked.rows[:, :-18] != sliding.rows[:, :-18])[1]) <= {1}
    dip = (sliding.channel("hip", "Yposition") - locked.channel("hip", "Yposition"))[1:] * INCH
    assert least <= 1000 * np.abs(dip).max() < most
    assert np.abs(np.diff(dip, 2)).max() / sliding.frame_time**2 < 9.81 / 3


def test_hips_without_a_height_channel_leave_it_to_the_legs(walk, lock):
    sliding = stretched(plain_bvh.read(walk), "hip", 1.12)
    hips = sliding.joints[0]
    hips.offset = (0, sliding.rows[1:, 1].mean(), 0)
    hips.channels.remove("Yposition")
    sliding.rows = np.delete(sliding.rows, 1, axis=1)
    for joint in sliding.joints[1:]:
        joint.first_column -= 1
    flat = floor_steps(plain_bvh.read(walk), "lFoot") < 0.01
    after, before = (floor_steps(clip, "lFoot")[flat].sum() for clip in (lock(sliding), sliding))
    assert after < 0.3 * before


def test_toes_bend_to_stay_above_the_floor(cli, shared, tmp_path):
    source = shared("corpus/humanml3d-momask.bvh")
    recipe = "--retarget", shared("corpus/mixamo-blender-walk.bvh"), "--ground"
    before = convert(cli, source, tmp_path / "before.bvh", *recipe)
    after = convert(cli, source, tmp_path / "after.bvh", *recipe, "--lock-feet")
    [info] = cli.json("info", tmp_path / "after.bvh")
    for toe in [name for name in after.names if name.endswith("ToeBase")]:
        sunk, bent = (toe_tip(c, toe)[1:, 1] * info["metres_per_unit"] for c in (before, after))
        assert sunk.min() < -0.04
        assert bent.min() > -0.006
        assert np.quantile(bent, 0.3) < 0.01
        assert np.abs(np.diff(bent, 2)).max() < 1.5 * np.abs(np.diff(sunk, 2)).max()
    assert judge(cli, tmp_path / "after.bvh")["verdict"] == "grounded"


def on_toes(duration, degrees):
    """The samples' figure with toe joints, which stands with its feet pitched down by `degrees`."""
    clip = as_capture(stand(duration), INCH)
    for foot in "rFoot", "lFoot":
        index = clip.names.index(foot)
        clip.channel(foot, "Xrotation")[:] = degrees
        column = clip.joints[index].first_column + 3
        for joint in clip.joints[index + 1 :]:
            joint.first_column += 3
            joint.parent += joint.parent > index
        channels = clip.joints[index].channels
        toe = plain_bvh.Joint(f"{foot[0]}Toe", index, (0, -2.6, 5), channels, column, [(0, 0, 3)])
        clip.joints[index].tips = []
        clip.joints.insert(index + 1, toe)
        clip.rows = np.insert(clip.rows, [column] * 3, 0, axis=1)
    return clip


@pytest.mark.parametrize("recipe", [[], ["--ground"]])
def test_toes_lie_flat_under_a_rising_heel(lock, recipe):
    degrees = np.clip(np.arange(90) - 30, 0, 40)
    clip = on_toes(3, degrees)
    clip.channel("hip", "Yposition")[:] -= clip.positions("lToe")[:, 1] - 0.4
    clip.channel("hip", "Zposition")[:] -= clip.positions("lToe")[:, 2]
    locked = lock(clip, *recipe)
    assert toe_tip(clip, "lToe")[-1, 1] == approx(0.4 - 3 * np.sin(np.radians(40)))
    assert toe_tip(locked, "lToe")[:, 1] * INCH == approx(0.007, abs=0.01)
    assert locked.channel("lToe", "Xrotation") == approx(-degrees, abs=8)
    assert not lock(clip, "--no-floor").channel("lToe", "Xrotation").any()


@pytest.mark.parametrize(("metres", "closed"), [(0.025, True), (0.17, False)])
def test_a_planted_foot_that_hovers_is_set_down_but_not_one_on_a_stair(lock, metres, closed):
    clip = as_capture(stand(3), INCH)
    leg = np.ptp(clip.positions()[0, [clip.names.index(n) for n in ("lThigh", "lFoot")], 1]) * INCH
    for side, shorter in ("l", 0.02 + metres), ("r", 0.02):
        bend = np.degrees(np.arccos(1 - shorter / leg))
        for joint, share in ("Thigh", -1), ("Shin", 2), ("Foot", -1):
            clip.channel(side + joint, "Xrotation")[:] = share * bend
    locked = lock(clip, "--ground")
    gap = (locked.positions("lFoot") - locked.positions("rFoot"))[:, 1] * INCH
    was = (clip.positions("lFoot") - clip.positions("rFoot"))[:, 1] * INCH
    assert was == approx(metres, rel=0.15)
    assert gap == approx(0 * was if closed else was, abs=0.005)


def test_a_pivot_on_the_toe_or_the_heel_is_kept(lock):
    for ahead, pitch in (5, 10), (-0.8, -10):
        clip = on_toes(3, pitch)
        clip.channel("hip", "Yrotation")[:] = 45 * (1 - np.cos(np.pi * seconds(clip) / 3))
        clip.channel("rShin", "Xrotation")[:] = 90
        positions, rotations = clip.world()
        foot = clip.names.index("lFoot")
        pivot = positions[:, foot] + rotations[:, foot] @ (0, -2, ahead)
        clip.rows[:, 1:4] -= pivot - (0, 1, 0)
        assert np.ptp(clip.positions("lToe" if ahead < 0 else "lFoot")[:, 0]) * INCH > 0.1
        assert lock(clip).positions() * INCH == approx(clip.positions() * INCH, abs=0.03), ahead


def test_a_saved_cycle_still_meets_itself(cli, walk, lock, tmp_path):
    cycle = convert(cli, walk, tmp_path / "cycle.bvh", "--trim=30:66", "--loop")
    sliding = stretched(cycle, "hip", 1.2)
    locked = lock(sliding)
    assert np.abs(locked.rows - sliding.rows).max() > 3
    assert locked.rows[-1, 3:] == approx(locked.rows[1, 3:], abs=1e-3)
    assert locked.rows[-1, 1] == approx(locked.rows[1, 1], abs=1e-3)


@pytest.mark.parametrize("recipe", [[], ["--ground"]])
def test_sound_steps_up_a_stair_stay_where_they_are(shared, lock, recipe):
    clip = plain_bvh.read(shared("faults/stairs.bvh"))
    assert lock(clip, *recipe).positions() == approx(clip.positions(), abs=1)  # Centimetres.


def test_a_jump_keeps_its_height(lock):
    still = stand(2)
    clip = raised(still, jump(still, 0.7, 0.6))
    locked = lock(clip, "--ground")
    for joint in "hip", "lFoot":
        assert np.ptp(locked.positions(joint)[:, 1]) * INCH == approx(9.81 / 2 * 0.3**2, abs=0.005)


def test_the_result_does_not_depend_on_the_number_of_cores(walk, lock):
    clip = stretched(plain_bvh.read(walk), "hip", 1.2)
    clip = dataclasses.replace(
        clip, rows=np.vstack([clip.rows, *[clip.rows[:0:-1], clip.rows[1:]] * 12])
    )
    cores = os.sched_getaffinity(0)
    on_all = lock(clip)
    try:
        os.sched_setaffinity(0, {min(cores)})
        assert (lock(clip).rows == on_all.rows).all()
    finally:
        os.sched_setaffinity(0, cores)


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
    assert judge(cli, path, "--body", "file", "--lock-feet", "--ground")["verdict"] == "grounded"


def test_a_rig_without_legs_is_refused(cli, cases, tmp_path):
    done = cli("convert", cases / "baseline.bvh", "-o", tmp_path / "o.bvh", "--lock-feet", status=3)
    assert "no legs" in done.stderr
