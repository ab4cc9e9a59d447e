"""The clean-up edits, measured by a reader that shares nothing with Footing."""

import copy
import re

import numpy as np
import plain_bvh
import pytest
from motions import INCH, as_capture, convert, seconds, stand, write
from places import CASES, read_table, shared_params

FLIP_X = np.array([-1, 1, 1])
# In inches: the samples have Second Life's skeleton, whose two sides differ a little.
LOPSIDED = 0.1


@pytest.fixture
def edit(cli, tmp_path):
    """Runs a recipe on a path or on a clip in memory."""

    def run(source, *recipe):
        if isinstance(source, plain_bvh.Clip):
            source = write(source, tmp_path / "in.bvh")
        return convert(cli, source, tmp_path / "out.bvh", *recipe)

    return run


def twin(name):
    for left, right in (("Left", "Right"), ("l", "r")):
        for own, other in ((left, right), (right, left)):
            if name.startswith(own):
                return other + name.removeprefix(own)
    return name


def mirror_error(source, mirrored, flip=FLIP_X, first=0):
    twins = [source.names.index(twin(name)) for name in source.names]
    return np.abs(mirrored.positions() - source.positions()[:, twins] * flip)[first:].max()


def test_mirror_swaps_the_sides_and_twice_restores_every_value(edit, walk):
    source = plain_bvh.read(walk)
    mirrored = edit(walk, "--mirror")
    assert mirror_error(source, mirrored) < LOPSIDED
    assert not np.array_equal(mirrored.rows, source.rows)
    assert np.array_equal(edit(mirrored, "--mirror").rows, source.rows)


def test_mirror_allows_for_a_rest_pose_with_one_arm_down(edit, walk):
    clip = plain_bvh.read(walk)
    for name in ("lForeArm", "lHand"):
        joint = clip.joints[clip.names.index(name)]
        joint.offset = (joint.offset[1], -joint.offset[0], joint.offset[2])
        joint.tips = [(y, -x, z) for x, y, z in joint.tips]
    mirrored = edit(clip, "--mirror", "--body", "file", "--reference", "none")
    assert mirror_error(clip, mirrored) < LOPSIDED
    twice = edit(mirrored, "--mirror", "--body", "file", "--reference", "none")
    assert np.allclose(twice.world()[1], clip.world()[1], atol=1e-5)


def test_mirror_suits_a_rig_whose_bones_lie_along_x(edit, shared):
    source = edit(shared("corpus/lafan1-walk.bvh"), "--trim", ":60")
    assert mirror_error(source, edit(source, "--mirror"), np.array([1, 1, -1])) < 0.01


def test_mirror_goes_by_shape_where_names_mean_nothing(edit, walk):
    source = plain_bvh.read(walk)
    nameless = copy.deepcopy(source)
    for index, joint in enumerate(nameless.joints):
        joint.name = f"j{index}"
    assert mirror_error(source, edit(nameless, "--mirror")) < LOPSIDED


@pytest.mark.parametrize("path", shared_params("corpus/*walk.bvh"))
def test_mirroring_a_real_walk_twice_gives_it_back(edit, path):
    source = edit(path, "--max-fps", "4")
    twice = edit(edit(source, "--mirror"), "--mirror")
    assert np.allclose(twice.world()[1], source.world()[1], atol=1e-5)
    assert np.allclose(twice.positions(), source.positions(), atol=1e-3)


# What a rig lacks, from a look at its hierarchy.
ONE_SIDED = {"pybvh-rotation-first"}
FLAT_CASES = {"dummy-root", "euler-wrap", "gimbal-lock", "two-roots"}
PINNED = {"godot-vr-mocap"}
LEGLESS = {"blender-arm", "edited-unclosed-brace", "fairmotion-sinusoidal", "ganimator-crab"}
LEGLESS |= {"usdbvhanim-test"}


def find_refusal(path, recipe):
    """The exit code and cause that a recipe must end with, or None if it must work."""
    [row] = [row for row in read_table(path.parent / "EXPECTED.tsv") if row["file"] == path.name]
    if row.get("outcome") == "refused":
        return 3, f"{path.name}:"
    if int(row["frames"]) == 0:
        return 2, "no frames to trim"

    [frame_time] = re.findall(rb"(?i)frame time:\s*([-+.,e\d]+)", path.read_bytes())
    seconds_long = (int(row["frames"]) - 1) * float(frame_time.replace(b",", b"."))
    is_lopsided = path.stem not in FLAT_CASES if path.parent == CASES else path.stem in ONE_SIDED
    refusals = [
        ("--mirror" in recipe and is_lopsided, "no matching left and right"),
        ("--find-loop" in recipe and seconds_long < 0.499, "at least half a second"),
        ("--loop" in recipe and path.stem in PINNED, "position channel"),
        ("--lock-feet" in recipe and path.stem in LEGLESS, "no legs"),
    ]
    return next(((3, cause) for applies, cause in refusals if applies), None)


@pytest.mark.parametrize("path", [*sorted(CASES.glob("*.bvh")), *shared_params("corpus/*.bvh")])
@pytest.mark.slow
@pytest.mark.sweep
def test_any_file_gives_clean_numbers_or_a_cause(cli, path):
    for recipe in (
        "--mirror --reverse --speed 0.7 --to-up z --euler-order YXZ",
        "--smooth 4 --loop --in-place --centre --turn 50",
        "--find-loop --loop --ground --lock-feet --fps 24",
        "--append",
    ):
        words = [*recipe.split(), *[path] * (recipe == "--append")]
        status, cause = find_refusal(path, words) or (0, "")
        done = cli("convert", path, "-o", "-", "--trim", ":120", *words, status=status)
        assert cause in done.stderr
        assert len(plain_bvh.parse(done.stdout).rows) > 0 if status == 0 else not done.stdout


def test_speed_changes_the_duration_and_keeps_the_rate(edit, walk):
    source, fast = plain_bvh.read(walk), edit(walk, "--speed", "2")
    assert fast.frame_time == pytest.approx(source.frame_time)
    assert np.array_equal(fast.rows, np.vstack([source.rows[:1], source.rows[1::2]]))


def test_a_rotation_is_added_about_the_parents_axes(edit, walk):
    source = plain_bvh.read(walk)
    posed = edit(walk, "--rotate", "lShldr:0,0,90", "--rotate", "head:90,0,0")
    turns = {
        "lShldr": [[0, -1, 0], [1, 0, 0], [0, 0, 1]],
        "head": [[1, 0, 0], [0, 0, -1], [0, 1, 0]],
    }
    before, after = source.world()[1][1:], posed.world()[1][1:]
    for name, turn in turns.items():
        joint = source.names.index(name)
        parent = before[:, source.joints[joint].parent]
        wanted = parent @ turn @ parent.transpose(0, 2, 1) @ before[:, joint]
        assert np.allclose(after[:, joint], wanted, atol=1e-6)
    assert (posed.rows != source.rows).any(axis=0).sum() <= 6


@pytest.mark.parametrize("name", ["lHand", "rFoot"])
def test_a_hand_or_foot_moves_by_millimetres_and_keeps_its_bearing(edit, walk, name):
    source, moved = plain_bvh.read(walk), edit(walk, "--move", f"{name}:20,120,0")
    joint = source.names.index(name)
    shift = (moved.positions(name) - source.positions(name))[1:] * INCH * 1000
    assert np.allclose(shift, [20, 120, 0], atol=0.01)
    assert np.allclose(moved.world()[1][:, joint], source.world()[1][:, joint], atol=1e-6)


def test_straight_limbs_bend_as_a_persons_do(edit):
    moved = edit(stand(0.1), "--move", "lFoot:0,200,0", "--move", "rHand:200,0,0")
    assert moved.positions("lShin")[-1, 2] > moved.positions("lFoot")[-1, 2] + 4
    assert moved.positions("rForeArm")[-1, 2] < moved.positions("rHand")[-1, 2] - 4


def test_a_preset_stores_several_joints(edit, walk, tmp_path):
    preset = tmp_path / "arms.preset"
    preset.write_text("[Footing Preset]\nrotate=lShldr:0,0,9;rShldr:0,0,-9\n")
    options = edit(walk, "--rotate", "lShldr:0,0,9", "--rotate", "rShldr:0,0,-9")
    assert np.array_equal(edit(walk, "--preset", preset).rows, options.rows)


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        (["--rotate", "tail:0,0,5"], "no joint called “tail”"),
        (["--rotate", "head:5"], "a joint and three numbers"),
        (["--move", "head:0,5,0"], "only a hand, a foot or the hips"),
        (["--find-loop", "--trim", "5:9"], "half a second"),
        (["--append", "absent.bvh"], "absent.bvh"),
    ],
)
def test_an_edit_that_cannot_apply_says_why(cli, walk, recipe, cause):
    done = cli("convert", walk, "-o", "-", *recipe, status=None)
    assert done.returncode != 0
    assert cause in done.stderr


@pytest.mark.parametrize(("hertz", "gain"), [(1, 1), (6, 0.707), (24, 0)])
def test_smoothing_halves_the_power_at_the_cut_off_without_lag(edit, hertz, gain):
    clip = stand(3, rate=120)
    wave = 10 * np.sin(2 * np.pi * hertz * seconds(clip))
    clip.channel("head", "Yrotation")[:] = (175 + wave + 180) % 360 - 180
    smooth = edit(clip, "--smooth", "6", "--reference", "none")
    assert np.allclose(smooth.channel("head", "Yrotation"), 175 + gain * wave, atol=0.12)
    assert (smooth.rows != clip.rows).any(axis=0).sum() == 1


def test_smoothing_leaves_steady_motion_alone_to_its_ends(edit):
    clip = stand(2)
    clip.channel("hip", "Zposition")[:] = 50 * seconds(clip)
    clip.channel("hip", "Yrotation")[:] = 20 * seconds(clip)
    assert np.allclose(
        edit(clip, "--smooth", "3", "--reference", "none").rows, clip.rows, atol=0.01
    )


def test_in_place_follows_a_curve_and_keeps_the_sway(edit):
    clip = stand(12)
    angle, sway = seconds(clip) / 2, np.sin(2 * np.pi * seconds(clip))
    clip.channel("hip", "Xposition")[:] = 80 * np.cos(angle) + sway
    clip.channel("hip", "Zposition")[:] = 80 * np.sin(angle)
    still = edit(clip, "--in-place", "--reference", "none")
    x, _, z = still.positions("hip")[60:-60].T
    assert np.allclose(x, sway[60:-60], atol=0.3)
    assert np.allclose(z, 0, atol=0.3)
    assert np.array_equal(np.delete(still.rows, [0, 2], 1), np.delete(clip.rows, [0, 2], 1))


@pytest.mark.parametrize(("body", "spot"), [("file", [0, 0]), ("second-life", [7, -5])])
def test_in_place_stands_where_the_player_counts_from(edit, walk, body, spot):
    clip = plain_bvh.read(walk)
    clip.channel("hip", "Xposition")[0], clip.channel("hip", "Zposition")[0] = 7, -5
    still = edit(clip, "--trim=40:", "--in-place", f"--body={body}", "--offset=254,0,0")
    hips = still.positions("hip")[1:, ::2] - [10, 0]
    assert np.allclose(hips[0], spot, atol=1e-3)
    assert np.allclose(hips, spot, atol=4)


def test_centre_and_turn_move_the_motion_rigidly_under_a_dummy_root(edit, walk):
    clip = as_capture(plain_bvh.read(walk), up="z")
    clip.channel("hip", "Xposition")[:] += 300
    placed = edit(clip, "--centre", "--turn", "90", "--up", "z")
    x, y, z = (clip.positions() - clip.positions("hip")[0] * [1, 1, 0]).T
    assert np.allclose(placed.positions()[:, 1:], np.array([-y, x, z]).T[:, 1:], atol=1e-4)


def test_output_axes_rewrite_the_channels(edit, walk):
    x, y, z = plain_bvh.read(walk).positions().T
    turned = edit(walk, "--to-up", "z", "--euler-order", "yzx")
    assert np.allclose(turned.positions(), np.array([x, -z, y]).T, atol=1e-4)
    for joint in turned.joints:
        assert joint.channels[-3:] == ["Yrotation", "Zrotation", "Xrotation"]


@pytest.fixture
def renamed(walk, tmp_path):
    """The walk, with a left arm that Second Life would not know."""
    path = tmp_path / "renamed.bvh"
    text = walk.read_text().replace("lShldr", "LeftArm").replace("lHand", "LeftHand")
    path.write_text(text)
    return path


@pytest.mark.parametrize("retarget", [[], ["--retarget", "second-life"]])
def test_a_pose_follows_its_bone_to_another_skeleton(edit, renamed, retarget):
    def pose(arm, hand):
        return edit(renamed, *retarget, f"--rotate={arm}:0,0,40", f"--move={hand}:0,50,0").rows

    assert np.array_equal(pose("LeftArm", "LeftHand"), pose("lShldr", "mWristLeft"))
    assert not np.allclose(pose("LeftArm", "LeftHand"), edit(renamed, *retarget).rows, atol=10)


@pytest.mark.parametrize(("joint", "bone"), [("Spine", "mTorso"), ("Neck1", "mNeck")])
def test_a_pose_in_mid_spine_or_neck_goes_to_its_chain(edit, shared, joint, bone):
    recipe = [shared("corpus/cmu-cgspeed-walk.bvh"), "--trim=:9", "--retarget=second-life"]
    posed = [edit(*recipe, f"--rotate={name}:9,0,0").rows for name in (joint, bone)]
    assert np.array_equal(*posed)


def test_a_pose_follows_the_joint_map(cli, renamed):
    recipe = ["--retarget=second-life", "--match=left-collar=none", "--rotate=LeftCollar:0,0,9"]
    renamed.write_text(renamed.read_text().replace("lCollar", "LeftCollar"))
    refused = cli("convert", renamed, "-o", "-", *recipe, status=2)
    assert "“LeftCollar” is posed, but has no counterpart" in refused.stderr


def test_an_anim_has_second_lifes_axes_whatever_is_asked(cli, walk, tmp_path):
    plain, turned = tmp_path / "plain.anim", tmp_path / "turned.anim"
    assert "axes are fixed" not in cli("convert", walk, "-o", plain).stderr
    assert "axes are fixed" in cli("convert", walk, "-o", turned, "--to-up", "z").stderr
    assert turned.read_bytes() == plain.read_bytes()


def test_second_lifes_body_plays_a_z_up_clip_upright(cli, walk, tmp_path):
    saved = tmp_path / "z.bvh"
    cli("convert", walk, "-o", saved, "--to-up", "z")
    upright = cli.json("check", walk)[0]["clearance_mm"]
    for arguments in ([saved], [walk, "--to-up", "z"]):
        (report,) = cli.json("check", *arguments, status=None)
        assert report["clearance_mm"] == pytest.approx(upright, abs=0.11)
        assert "takes Y as up" in str(report)


@pytest.mark.parametrize("rig", ["same", "other"])
def test_a_joined_clip_carries_on_from_where_the_first_has_got_to(edit, walk, tmp_path, rig):
    source = plain_bvh.read(walk)
    second = edit(walk, "--turn", "130", "--offset", "900,0,0", "--fps", "60")
    path = write(second if rig == "same" else as_capture(second), tmp_path / "second.bvh")
    joined = edit(walk, "--trim", ":100", "--append", path, "--blend", "0.5")
    steps = len(source.rows) - 2
    assert np.array_equal(joined.rows[:40], source.rows[:40])

    def fastest(clip):
        return np.linalg.norm(np.diff(clip.positions()[1:], axis=0), axis=2).max()

    assert fastest(joined) < 1.3 * fastest(source)
    travel, twice = (np.ptp(clip.positions("hip")[:, 2]) for clip in (source, joined))
    assert twice == pytest.approx(travel * (len(joined.rows) - 2) / steps, rel=0.05)
    assert twice > 1.2 * travel
