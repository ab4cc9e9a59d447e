"""Writing and reading .anim, judged by a separate reader and by the viewer's own output."""

import struct

import numpy as np
import plain_anim
import plain_bvh
import pytest
from places import shared_params
from plain_anim import INCH, POSITIONS, ROTATIONS, Anim, Track, degrees_between, sine, write_bvh
from pytest import approx

ZERO = (32767, 32767, 32767)


@pytest.fixture
def sway(tmp_path):
    curves = {"chest Xrotation": sine(20, 60), "hip Zposition": sine(10, 60)}
    return write_bvh(tmp_path / "sway.bvh", curves, fps=60)


@pytest.fixture
def wave(tmp_path):
    """Two seconds with keys every 0.1 s, and one of everything that a BVH cannot hold."""
    swing = [(round(65535 * k / 20), 32767 + 900 * (k % 5), 32767, 32767) for k in range(21)]
    tracks = {
        "mShoulderLeft": Track(5, swing),
        "mElbowLeft": Track(-1, [(0, *ZERO)]),
        "mWristLeft": Track(-1, [(0, *ZERO)]),
        "mHead": Track(-1, [(0, *ZERO)]),
        "mPelvis": Track(1, [], [(0, 32767, 32767, 26214)]),
        "BELLY": Track(3, [], [(0, 33000, 32767, 32767)]),
        "Left Hand": Track(3, swing),
    }
    pin = (2, 0, b"L_HAND".ljust(16, b"\0"), 0, 0.5, 0, b"GROUND".ljust(16, b"\0"), *[0] * 6)
    settings = (3, "Express_Smile", 0.75, 1.5, 1, 0.25, 0.5, 5, [(*pin, 0.5, 0.75, 1.25, 2)])
    return Anim(2, tracks, *settings).write(tmp_path / "wave.anim")


def settings_of(anim):
    tracks = {n: (t.priority, bool(t.rotations), bool(t.positions)) for n, t in anim.tracks.items()}
    return {**vars(anim), "tracks": tracks}


@pytest.mark.parametrize(
    ("options", "degrees", "mm"), [((), 0.1, 0.5), (("--key-degrees=2", "--key-mm=9"), 2, 9)]
)
def test_keys_are_thinned_within_the_bound(to_anim, sway, options, degrees, mm):
    anim = to_anim(sway, *options)
    times = np.arange(481) / 60
    half = np.radians(sine(20, 60)) / 2
    # BVH's X is Second Life's Y, and its Z is X.
    wanted = np.column_stack([0 * half, np.sin(half), 0 * half, np.cos(half)])
    turn = degrees_between(anim.rotations("mChest", times), wanted).max()
    shift = 1000 * np.abs(anim.positions("mPelvis", times)[:, 0] - sine(10, 60) * INCH).max()

    assert (list(anim.tracks), anim.duration) == (["mPelvis", "mChest"], 8)
    assert degrees / 4 < turn <= degrees + 0.003
    assert mm / 4 < shift <= mm + 0.08
    assert len(anim.tracks["mChest"].rotations) < 481 / 4


def test_the_bound_loosens_only_as_far_as_the_size_limit_needs(cli, tmp_path):
    names = [f"mHand{f}{k}Left" for f in ("Index", "Ring", "Pinky", "Thumb") for k in (1, 2, 3)]
    joints = {"hip": f"{POSITIONS} {ROTATIONS}"} | dict.fromkeys(names, ROTATIONS)
    random = np.random.default_rng(1)
    curves = {f"{name} Xrotation": random.normal(0, 1, 3500) for name in names}
    source = write_bvh(tmp_path / "noise.bvh", curves, fps=60, joints=joints)
    warning = cli("convert", source, "-o", tmp_path / "out.anim").stderr
    stated = float(warning.split("within ")[1].split("°")[0])
    anim = plain_anim.read(tmp_path / "out.anim")
    played = 2 * np.degrees(np.arcsin(anim.rotations(names[0], np.arange(3500) / 60)[:, 1]))

    assert 249_000 < (tmp_path / "out.anim").stat().st_size <= 250_000
    assert 0.1 < np.abs(played - curves[f"{names[0]} Xrotation"]).max() <= stated + 0.01


def test_settings(to_anim, sway):
    anim = to_anim(sway)
    assert (anim.priority, anim.loop, anim.loop_out, anim.hands) == (2, 0, 8, 1)
    assert (anim.ease_in, anim.ease_out) == approx((0.3, 0.3))

    anim = to_anim(sway, "--priority=0", "--loop-in=1,5", "--ease-in=0", "--ease-out=2s")
    assert (anim.priority, anim.tracks["mChest"].priority, anim.loop) == (0, 0, 1)
    assert (anim.loop_in, anim.loop_out, anim.ease_in, anim.ease_out) == (1.5, 8, 0, 2)

    anim = to_anim(sway, "--trim=61:", "--loop-in=121f", "--loop-out=50%", "--hands=Fist")
    assert (anim.duration, anim.loop_in, anim.loop_out, anim.hands) == (7, 1, 3.5, 3)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--priority=7", "0|1|2"),
        ("--hands=claw", "palm-right"),
        ("--ease-in=11", "between 0 and 10"),
        ("--loop-in=150%", "between 0 and 100"),
        ("--loop-in=3 --loop-out=2", "after its end"),
    ],
)
def test_bad_settings(cli, sway, tmp_path, options, cause):
    done = cli("convert", sway, "-o", tmp_path / "out.anim", *options.split(), status=2)
    assert cause in done.stderr


def test_a_preset_holds_settings(to_anim, sway, tmp_path):
    (tmp_path / "p.preset").write_text("[Footing Preset]\npriority=4\nloop-in=25%\n")
    anim = to_anim(sway, "--preset", tmp_path / "p.preset")
    assert (anim.priority, anim.loop_in) == (4, 2)


def test_what_cannot_play_is_not_written(cli, cases, tmp_path):
    for source, cause in [
        (cases / "baseline.bvh", "retarget"),
        (write_bvh(tmp_path / "long.bvh", {"chest Xrotation": sine(9, 10, 61)}, 10), "61.00 s"),
        (write_bvh(tmp_path / "still.bvh", {"chest Xrotation": [0, 0]}), "empty"),
    ]:
        assert cause in cli("convert", source, "-o", tmp_path / "out.anim", status=3).stderr
        assert not (tmp_path / "out.anim").exists()


def test_saving_again_keeps_everything(cli, to_anim, wave):
    assert cli.json("info", wave)[0]["frame_time"] == 0.1
    assert settings_of(to_anim(wave)) == settings_of(plain_anim.read(wave))


def test_a_resize_scales_positions(to_anim, wave):
    anim = to_anim(wave, "--scale=0.3")
    assert anim.positions("mPelvis", [1])[0] == approx([0, 0, -0.3], abs=3e-4)
    assert anim.tracks["BELLY"].positions[0][1] == round(32767 + 0.3 * 233)


def test_times_follow_trim_and_frame_rate(to_anim, wave):
    anim = to_anim(wave, "--trim=0.5s:1.3s", "--fps=45")
    assert (anim.duration, anim.loop_in, anim.loop_out) == approx((0.8, 0.25, 0.8))
    assert anim.constraints[0][-4:] == approx((0, 0.25, 0.75, 1.5), abs=1e-6)


@pytest.mark.parametrize(
    ("options", "loop", "warning"),
    [
        ("--trim=0s:0.5s", (0, 0.5), "cut off"),
        ("--trim=1.6s:", (0, 0.4), "cut off"),
        ("--trim=1.6s: --reverse", (0, 0.4), "cut off"),
        ("--trim=1.6s: --looped=no", (0, 0.4), None),
        ("--loop", (0, 2), "in place of the file’s loop points"),
        ("--loop --loop-in=1", (1, 2), None),
        ("--trim=11: --loop-in=2f --loop-out=5f", (0, 1), "outside the clip"),
        ("--loop-in=3 --loop-out=4", (0, 2), "outside the clip"),
        ("--loop-in=1 --loop-out=1", (1, 1), None),
    ],
)
def test_a_loop_is_never_lost_silently(cli, wave, tmp_path, options, loop, warning):
    output = tmp_path / "out.anim"
    said = cli("convert", wave, "-o", output, "--ease-out=0", *options.split()).stderr
    anim = plain_anim.read(output)
    assert (anim.loop_in, anim.loop_out) == approx(loop)
    assert warning in said if warning else said == ""


def test_a_held_last_pose_survives_a_trim(to_anim, wave):
    held = plain_anim.read(wave)
    held.loop_in = held.loop_out = held.duration
    anim = to_anim(held.write(wave), "--trim=0s:1s")
    assert (anim.loop_in, anim.loop_out) == approx((1, 1))


@pytest.mark.parametrize(
    ("options", "warns"),
    [("--ease-out=4", False), ("--ease-out=5", True), ("--ease-out=5 --looped=yes", False)],
)
def test_ease_longer_than_the_clip(cli, sway, tmp_path, options, warns):
    done = cli("convert", sway, "-o", tmp_path / "out.anim", "--ease-in=4", *options.split())
    assert ("take 9.00 s together" in done.stderr) == warns


def test_times_follow_speed_and_reverse(to_anim, wave):
    anim = to_anim(wave, "--speed=2", "--reverse")
    assert (anim.duration, anim.loop_in, anim.loop_out) == approx((1, 0.25, 0.625))
    assert anim.constraints[0][-4:] == approx((0, 0.375, 0.625, 0.75), abs=1e-6)


def test_a_mirror_swaps_keyed_joints_hands_and_constraints(to_anim, wave):
    anim = to_anim(wave, "--mirror")
    assert (anim.tracks["mShoulderRight"].priority, anim.hands) == (5, 8)
    assert "mShoulderLeft" not in anim.tracks
    assert (anim.constraints[0][2][:7], anim.constraints[0][4]) == (b"R_HAND\0", -0.5)


def test_keys_off_every_usual_rate_are_read_at_120_fps(cli, to_anim, tmp_path):
    keys = [(0, *ZERO), (12345, 40000, 32767, 32767), (65535, *ZERO)]
    source = Anim(1.2345, {"mNeck": Track(2, keys)}).write(tmp_path / "odd.anim")
    assert cli.json("info", source)[0]["frames"] == round(1.2345 * 120) + 2
    assert to_anim(source).duration == plain_anim.read(source).duration


def test_a_joint_keyed_at_rest_survives_as_bvh(cli, to_anim, tmp_path):
    tracks = {"mHead": Track(2, [(0, *ZERO)]), "mPelvis": Track(2, [(0, *ZERO)], [(0, *ZERO)])}
    cli("convert", Anim(1, tracks).write(tmp_path / "in.anim"), "-o", tmp_path / "out.bvh")
    assert set(to_anim(tmp_path / "out.bvh").tracks) == set(tracks)


def test_the_old_version_is_read(cli, tmp_path):
    header = struct.pack("<HHifxffiffII", 0, 1, 2, 1, 0, 1, 0, 0, 0, 1, 1)
    keys = struct.pack("<ii4fi4fi", 2, 1, 0, 10, 20, 30, 1, 0, 0, 0, -0.254, 0)
    (tmp_path / "old.anim").write_bytes(header + b"hip\0" + keys)
    clip = plain_bvh.parse(cli("convert", tmp_path / "old.anim", "-o", "-").stdout)
    assert clip.rows[1, :6] - clip.rows[0, :6] == approx([0, -10, 0, 10, 20, 30], abs=1e-4)


def test_folders_and_standard_input(cli, wave, sway, tmp_path):
    cli("convert", tmp_path, "-o", tmp_path / "out")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["sway.bvh", "wave.anim"]
    assert cli.json("info", "-", stdin=wave.read_bytes())[0]["frames"] == 22


def test_every_cut_is_refused(cli, wave, tmp_path):
    data = wave.read_bytes()
    for size in range(1, len(data)):
        (tmp_path / f"cut{size}.anim").write_bytes(data[:size])
    errors = cli(
        "info", *(cut.name for cut in tmp_path.glob("cut*")), status=3, cwd=tmp_path
    ).stderr
    assert errors.count("cut short") == len(data) - 1


def test_damage_never_crashes(cli, wave, tmp_path):
    random = np.random.default_rng(2)
    for index in range(100):
        data = bytearray(wave.read_bytes())
        data[random.integers(4, len(data))] = random.choice([0, 127, 128, 255])
        (tmp_path / f"{index}.anim").write_bytes(data)
    assert "nan" not in cli("check", tmp_path, "--json", status=3).stdout.lower()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"%YAML 1.1\n", "Unity"),
        (b"HIERARCHY\n", "BVH"),
        (b"\x89PNG\r\n", "version"),
    ],
)
def test_foreign_files(cli, tmp_path, data, cause):
    (tmp_path / "x.anim").write_bytes(data)
    assert cause in cli("info", tmp_path / "x.anim", status=3).stderr


@pytest.mark.parametrize("path", shared_params("second-life/*.anim"))
def test_real_files_come_back(to_anim, path):
    before, after = plain_anim.read(path), to_anim(path)
    times = np.linspace(0, before.duration, 200)
    assert settings_of(after) == settings_of(before)
    for name, track in before.tracks.items():
        assert degrees_between(*(a.rotations(name, times) for a in (before, after))).max() < 0.5
        if track.positions:
            assert after.positions(name, times) == approx(before.positions(name, times), abs=0.001)


@pytest.mark.parametrize("path", shared_params("second-life/uploader-output/*.anim"))
def test_the_same_joints_and_poses_as_the_viewer(to_anim, path):
    theirs, ours = plain_anim.read(path), to_anim(path.parents[1] / f"{path.stem}.bvh")
    assert list(ours.tracks) == list(theirs.tracks)
    assert ours.duration == approx(theirs.duration, rel=2e-4)
    for name, track in theirs.tracks.items():
        times = np.array(track.rotations)[:, 0] / 65535
        poses = [anim.rotations(name, times * anim.duration) for anim in (ours, theirs)]
        assert degrees_between(*poses).max() < 0.5
