"""--in-place, measured from the saved file by the tests' own kinematics."""

import dataclasses

import numpy as np
import plain_bvh
import pytest
from motions import INCH, convert, judge, seconds, stand, stretched, write
from pytest import approx

SALSA = "second-life/bvhacker_salsa_120fps.bvh"
REAL_TRAVEL = ["corpus/lafan1-walk", "corpus/mixamo-blender-walk", "corpus/pymo-walk"]
REAL_TRAVEL += ["corpus/assimp-01-01", "corpus/xsens-sit", "floor/snu-walk", "floor/plates-run"]


@pytest.fixture
def save(cli, tmp_path):
    """The saved clip and its report, which is the one that the recipe was given."""

    def run(source, *recipe):
        if isinstance(source, plain_bvh.Clip):
            source = write(source, tmp_path / "in.bvh")
        clip = convert(cli, source, tmp_path / "out.bvh", *recipe)
        said, found = judge(cli, source, *recipe), judge(cli, tmp_path / "out.bvh")
        assert said["slide_mm_per_s"] == approx(found["slide_mm_per_s"], abs=0.5)
        assert said["verdict"] == found["verdict"]
        assert ("slides" in said["codes"]) == ("slides" in found["codes"])
        return clip, said

    return run


def speeds(clip, points, unit=INCH):
    """Millimetres a second over the floor."""
    return 1000 * unit / clip.frame_time * np.linalg.norm(np.diff(points[1:, ::2], axis=0), axis=1)


def toe(clip, name):
    index = clip.names.index(name)
    positions, rotations = clip.world()
    return positions[:, index] + rotations[:, index] @ clip.joints[index].tips[0]


def replayed(walk, frames):
    """The sample walk at these of its frames, which may lie between two."""
    clip = plain_bvh.read(walk)
    rows = [np.interp(frames, np.arange(len(clip.rows)), column) for column in clip.rows.T]
    return dataclasses.replace(clip, rows=np.vstack([clip.rows[0], np.transpose(rows)]))


def dance(walk):
    """Two steps on and nearly two back, again and again, after standing for five seconds."""
    time = np.maximum(np.arange(17 * 30) / 30 - 5, 0)
    return replayed(walk, 25 - 13 * np.cos(2 * np.pi * time / 3) + 1.5 * time)


def test_a_dance_loses_its_drift_and_its_feet_stay_planted(walk, save):
    source = dance(walk)
    still, report = save(source, "--in-place")
    before, after = source.positions("hip")[1:, 2], still.positions("hip")[1:, 2]
    assert (before[-1] - before[0]) * INCH > 0.5
    assert after[-1] == approx(after[0], abs=1e-3)
    assert np.ptp(after[:90]) * INCH < 0.002
    assert np.ptp(after[-90:]) > 0.7 * np.ptp(before[-90:])
    for foot in "lFoot", "rFoot":
        planted = speeds(source, toe(source, foot)) < 10
        planted[:150] = False
        assert planted.sum() > 100
        # To take the drift back by the hips alone would add 50 mm a second.
        assert speeds(still, toe(still, foot))[planted].mean() < 12
    assert "slides" not in report["codes"]


def test_an_idle_whose_feet_drift_with_it_comes_to_rest(save):
    clip = stand(6)
    clip.channel("hip", "Xposition")[:] = 2 * seconds(clip)
    still, _ = save(clip, "--in-place")
    assert speeds(still, toe(still, "lFoot")).max() < 1


def test_to_lean_back_on_planted_feet_is_not_to_drift(save):
    clip = stand(2)
    for side in "lr":
        clip.channel(f"{side}Thigh", "Xrotation")[:] = -10 * seconds(clip)
        clip.channel(f"{side}Foot", "Xrotation")[:] = 10 * seconds(clip)
    clip.rows[:, :3] -= clip.positions("lFoot") - clip.positions("lFoot")[0]
    assert np.ptp(clip.positions("hip")[:, 2]) * INCH > 0.3
    still, _ = save(clip, "--in-place")
    assert speeds(still, toe(still, "lFoot")).max() < 1
    assert still.rows[:, 3:] == approx(clip.rows[:, 3:], abs=0.05)


@pytest.mark.parametrize("more", [[], ["--lock-feet"]])
def test_a_real_dance_slides_no_more_in_place(shared, save, more):
    recipe = ["--preset=second-life", "--loop", *more]
    free, _ = save(shared(SALSA), *recipe)
    still, report = save(shared(SALSA), *recipe, "--in-place")
    assert np.linalg.norm(free.positions()[-1, 0] - free.positions()[1, 0]) * INCH > 1
    assert still.positions()[-1, 0] == approx(still.positions()[1, 0], abs=1e-3)
    for foot in "mAnkleLeft", "mAnkleRight":
        before, after = (np.sort(speeds(clip, clip.positions(foot))) for clip in (free, still))
        # A dancer's foot is down for well over a third of the time.
        third = len(before) // 3
        assert after[:third].mean() < before[:third].mean() + 15
    assert not more or report["slide_mm_per_s"] < 30


def test_a_walk_that_starts_and_stops_loses_its_path_and_does_not_slide(walk, save):
    pace = np.concatenate([np.zeros(90), np.sin(np.linspace(0, np.pi, 170)), np.zeros(90)])
    still, report = save(replayed(walk, 1 + np.cumsum(pace)), "--in-place")
    assert np.ptp(still.positions("hip")[1:, 2]) * INCH < 0.1
    assert "slides" not in report["codes"]
    # A steady belt would leave half the walk's 1,000 mm a second.
    assert report["slide_mm_per_s"] < 40


@pytest.mark.parametrize("name", REAL_TRAVEL)
def test_real_travel_is_put_on_the_spot_and_does_not_slide(cli, shared, save, name):
    path = shared(f"{name}.bvh")
    [info] = cli.json("info", path)
    travelling = judge(cli, path)
    still, report = save(path, "--in-place")
    hips = still.positions(info["hips"])[1:, ::2] * info["metres_per_unit"]
    assert np.ptp(hips, axis=0).max() < 0.6
    assert "slides" not in travelling["codes"] | report["codes"]
    assert report["slide_mm_per_s"] < travelling["slide_mm_per_s"] + 30


@pytest.mark.parametrize("lean", [-8, 8])
def test_a_grounded_walk_keeps_its_height_though_frame_0_leans(cli, walk, save, tmp_path, lean):
    """Second Life tilts the whole path by that lean."""
    clip = plain_bvh.read(walk)
    clip.rows[0, clip.joints[0].channels.index("Xrotation")] = lean
    source = write(clip, tmp_path / "leaning.bvh")
    assert judge(cli, source)["verdict"] != "grounded"
    _, report = save(source, "--ground", "--in-place")
    assert report["clearance_mm"] == approx(judge(cli, source, "--ground")["clearance_mm"], abs=0.5)


@pytest.mark.parametrize(
    "more",
    [[], ["--lock-feet"], ["--find-loop", "--loop", "--ground"], ["--to-up=z", "--body=file"]],
)
def test_a_stride_that_was_too_short_is_no_fault_on_the_spot(cli, walk, save, tmp_path, more):
    sliding = stretched(plain_bvh.read(walk), "hip", 1.2)
    assert "slides" in judge(cli, write(sliding, tmp_path / "sliding.bvh"))["codes"]
    assert "slides" not in save(sliding, "--in-place", *more)[1]["codes"]


@pytest.mark.parametrize("name", ["floor/games105-run", "corpus/accad-run-jump"])
def test_a_cycle_with_a_flight_at_its_seam_measures_the_same_once_saved(shared, save, name):
    recipe = ["--find-loop", "--loop", "--ground", "--lock-feet", "--in-place", "--fps=30"]
    assert save(shared(f"{name}.bvh"), *recipe)[1]["verdict"] == "grounded"
