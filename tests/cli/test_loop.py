"""Finding and closing loops."""

import numpy as np
import plain_bvh
import pytest
from glb_readers import load_with_assimp
from motions import as_capture, convert, judge, jump, raised, seconds, stand, stretched, write
from places import FAULTS


def poses(clip):
    """Of the motion frames, about the point under the hips."""
    positions = clip.positions()[1:]
    return positions - positions[:, :1] * [1, 0, 1]


def seam(clip):
    return np.linalg.norm(poses(clip)[-1] - poses(clip)[0], axis=1).mean()


def jolts(clip):
    """The joints' mean acceleration at the seam, and the most elsewhere."""
    steps = np.diff(clip.positions()[1:], axis=0)
    changes = np.linalg.norm(steps - np.roll(steps, 1, axis=0), axis=2).mean(axis=1)
    return changes[0], changes[1:].max()


@pytest.mark.parametrize("more", [[], ["--fps", "23"], ["--ground", "--lock-feet"], ["--in-place"]])
def test_a_loop_meets_itself_in_pose_and_speed(cli, walk, tmp_path, more):
    sliding = write(stretched(plain_bvh.read(walk), "hip", 1.1), tmp_path / "in.bvh")
    cut = convert(cli, sliding, tmp_path / "cut.bvh", "--trim", "30:66")
    looped = convert(cli, sliding, tmp_path / "loop.bvh", "--trim", "30:66", "--loop", *more)
    assert seam(cut) > 0.3
    assert seam(looped) < 1e-4
    assert np.greater(*jolts(cut))
    assert np.less(*jolts(looped))

    def travel(clip):
        return clip.positions("hip")[-1, 2] - clip.positions("hip")[1, 2]

    assert travel(looped) == pytest.approx(0 if "--in-place" in more else travel(cut), abs=0.1)


def test_an_idle_that_drifts_comes_back(cli, tmp_path):
    clip = stand(3)
    clip.channel("hip", "Xposition")[:] = seconds(clip)
    source = write(clip, tmp_path / "in.bvh")
    looped = convert(cli, source, tmp_path / "out.bvh", "--loop", "--reference", "first")
    assert np.allclose(looped.rows[-1], looped.rows[1], atol=1e-6)


def test_a_veering_walk_is_bent_straight(cli, tmp_path):
    clip = stand(2)
    heading = np.radians(20) * seconds(clip)
    clip.channel("hip", "Xposition")[:] = 100 * (1 - np.cos(heading))
    clip.channel("hip", "Zposition")[:] = 100 * np.sin(heading)
    clip.channel("hip", "Yrotation")[:] = np.degrees(heading)
    source = write(clip, tmp_path / "in.bvh")
    looped = convert(cli, source, tmp_path / "out.bvh", "--loop", "--reference", "none")
    assert np.allclose(looped.channel("hip", "Xposition"), 0, atol=1e-3)
    assert np.allclose(looped.channel("hip", "Zposition"), 100 * heading, atol=1e-3)
    warned = cli("convert", source, "-o", "-", "--loop", "--reference", "none").stderr
    assert "a turn of 40°" in warned
    for command in ("info", "check"):
        [said] = cli.json(command, source, "--loop", "--reference", "none", status=None)
        assert "loop-straightened" in said["warning_codes"]


def test_a_root_above_the_hips_keeps_its_travel(cli, walk, tmp_path):
    clip = as_capture(plain_bvh.read(walk))
    clip.joints[0].channels = ["Zposition"]
    clip.rows[:, 0], clip.channel("hip", "Zposition")[:] = clip.channel("hip", "Zposition"), 0
    source = write(clip, tmp_path / "in.bvh")
    looped = convert(cli, source, tmp_path / "out.bvh", "--loop", "--hips", "hip")
    assert looped.rows[-1, 0] == pytest.approx(clip.rows[-1, 0])


def test_a_jump_across_the_seam_stays_a_jump(cli, tmp_path):
    clip = stand(1.5)
    hops = raised(clip, jump(clip, -0.27, 0.6) + jump(clip, 1.2, 0.6))
    recipe = [write(hops, tmp_path / "in.bvh"), "--loop", "--reference", "first"]
    assert judge(cli, *recipe)["verdict"] == "grounded"
    assert judge(cli, *recipe, "--ground")["clearance_mm"][0] > 400


def test_the_search_finds_the_period_and_passes_over_standing_still(cli, tmp_path):
    clip = stand(8, rate=120)
    phase = 2 * np.pi * np.maximum(np.arange(len(clip.rows)) - 300, 0) / 133
    clip.channel("lThigh", "Xrotation")[:] = 30 * np.sin(phase)
    clip.channel("rShldr", "Yrotation")[:] = 20 * np.sin(2 * phase)
    source = write(clip, tmp_path / "in.bvh")
    found = convert(cli, source, tmp_path / "out.bvh", "--find-loop", "--reference", "none")
    assert len(found.rows) == 134
    assert np.ptp(found.channel("lThigh", "Xrotation")) > 59


def test_the_search_narrows_a_real_walks_seam(cli, shared, tmp_path):
    source = shared("corpus/cmu-cgspeed-walk.bvh")
    found = convert(cli, source, tmp_path / "out.bvh", "--find-loop")
    every = poses(plain_bvh.read(source))
    least = min(
        np.linalg.norm(every[lag:] - every[:-lag], axis=2).mean(axis=1).min()
        for lag in range(60, len(every))
    )
    assert seam(found) < 1.1 * least
    assert 0.9 < len(found.rows) * found.frame_time < 1.4


def test_one_command_makes_a_game_ready_cycle_of_a_raw_walk(cli, shared, tmp_path):
    source = shared("corpus/cmu-cgspeed-walk.bvh")
    recipe = ["--find-loop", "--loop", "--in-place", "--ground", "--fps", "30"]
    cli("convert", source, "-o", tmp_path / "walk.glb", *recipe)
    scene = load_with_assimp(tmp_path / "walk.glb")
    hips = scene.played["Hips"][:, :3, 3]
    assert (len(hips) - 1) / scene.seconds == pytest.approx(30, abs=0.01)
    assert np.ptp(hips, axis=0).max() < 0.1
    assert np.abs(hips[:, ::2]).max() < 0.1
    for played in scene.played.values():
        assert np.allclose(played[0], played[-1], atol=1e-4)
    for frame in range(len(hips)):
        assert abs(min(mesh[:, 1].min() for mesh in scene.skin(frame))) < 0.02


def test_a_loop_up_stairs_still_climbs(cli, tmp_path):
    stairs = FAULTS / "stairs.bvh"
    before, after = (convert(cli, stairs, tmp_path / "a.bvh", *more) for more in ([], ["--loop"]))
    was, now = (clip.positions()[-1] - clip.positions()[0] for clip in (before, after))
    assert now[0, 1] == pytest.approx(was[0, 1], rel=0.05)
    assert np.abs(now - now[0]).max() < 0.01
