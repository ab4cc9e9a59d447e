"""`dataset` where pybvh-ml has nothing to compare with: more dialects and options, and failures."""

import os
import pty
import re
import resource
import signal
import subprocess
import time
import zipfile
from pathlib import Path

import h5py
import motions
import numpy as np
import plain_bvh
import pybvh_ml
import pytest
from datasets import EVERYTHING, as_arguments, assert_same, build, fill, sided
from places import CASES

ALL = list(as_arguments(EVERYTHING))
RAW = ["--positions", "--no-center-root"]


@pytest.fixture
def clips(tmp_path, walk, sit):
    return fill(tmp_path / "clips", sit=sided(sit), walk=sided(walk))


@pytest.fixture
def refuse(cli, tmp_path):
    """Returns the message, having checked that nothing was left behind."""

    def run(*arguments, status, name="set.npz", **options):
        out = tmp_path / "out"
        out.mkdir(exist_ok=True)
        done = cli("dataset", "-o", out / name, *arguments, status=status, **options)
        assert list(out.iterdir()) == []
        return done.stderr

    return run


def engine_positions(cli, path, *recipe):
    """The joints' places by way of `convert`, and their names."""
    header, *rows = cli("convert", path, "-o", "-", "--format", "csv", *recipe).stdout.splitlines()
    table = np.array([row.split(",")[2:] for row in rows], float).reshape(len(rows), -1, 3)
    return dict(zip((n[:-2] for n in header.split(",")[2::3]), table.swapaxes(0, 1), strict=True))


def rebuild_positions(dataset):
    """Forward kinematics on what is stored, as a model's loss would do it."""
    tree, clip = dataset["skeleton_info"]["fk_topology"], dataset["clips"][0]
    first, second = clip["joint_rot"][..., :3], clip["joint_rot"][..., 3:]
    local = np.stack([first, second, np.cross(first, second)], axis=-1)
    world = {0: (clip["root_pos"], local[:, 0])}
    for node, (joint, parent) in enumerate(zip(tree["joint_idx"], tree["parent_idx"], strict=True)):
        if joint > 0:
            place, turn = world[parent]
            world[node] = place + turn @ tree["offsets"][node], turn @ local[:, joint]
    return np.stack([place for place, _ in world.values()], axis=1)


def test_the_worked_example(cli, tmp_path):
    root = plain_bvh.Joint("a", None, (0, 0, 0), ["Zrotation", "Xrotation", "Yrotation"])
    folder = fill(tmp_path / "clips")
    motions.write(plain_bvh.Clip([root], 0.1, np.array([[30, 20, 10]])), folder / "a.bvh")

    for name, expected in {
        "euler": np.radians([30, 20, 10]),
        "6d": [0.8232, 0.5438, -0.1632, -0.4698, 0.8138, 0.3420],
        "quat": [0.9437, 0.1449, 0.1277, 0.2685],
        "axisangle": [0.2953, 0.2603, 0.5474],
    }.items():
        [clip] = build(cli, folder, "--representation", name)["clips"]
        assert clip["joint_rot"].ravel() == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("case", ["rotation-first-root", "dummy-root", "utf8-bom", "line-ends-cr"])
def test_dialects_keep_their_positions(cli, tmp_path, case):
    dataset = build(cli, fill(tmp_path / "clips", a=CASES / f"{case}.bvh"), *RAW)
    expected = engine_positions(cli, CASES / f"{case}.bvh")
    names, stored = dataset["skeleton_info"]["joint_names"], dataset["clips"][0]["joint_pos"]

    for index, name in list(enumerate(names))[case == "dummy-root" :]:
        assert stored[:, index] == pytest.approx(expected[name], abs=1e-5), name
    assert rebuild_positions(dataset) == pytest.approx(stored)


@pytest.mark.parametrize("adds", [False, True])
def test_six_channel_joints_give_what_three_would(cli, tmp_path, walk, adds):
    expected = build(cli, fill(tmp_path / "clips", a=walk), *ALL)
    clip = plain_bvh.read(walk)
    columns = [clip.rows[:, :6]]
    for joint in clip.joints[1:]:
        joint.channels[:0] = "Xposition", "Yposition", "Zposition"
        columns.append(np.tile((0, 0, 0) if adds else joint.offset, (len(clip.rows), 1)))
        columns.append(clip.rows[:, joint.first_column : joint.first_column + 3])
    clip.rows = np.hstack(columns)
    dataset = build(cli, motions.write(clip, tmp_path / "clips" / "a.bvh").parent, *ALL)

    assert_same(dataset, expected)
    assert "rigid" not in dataset["said"]


def test_hips_below_a_still_root_give_the_root_their_travel(cli, tmp_path, walk):
    clip = motions.as_capture(plain_bvh.read(walk), up="z")
    folder = fill(tmp_path / "clips")
    dataset = build(cli, motions.write(clip, folder / "a.bvh").parent, *RAW, "--foot-contacts")
    [stored] = dataset["clips"]

    assert stored["root_pos"] == pytest.approx(clip.positions("hip"), abs=1e-5)
    assert stored["joint_pos"][:, 1:] == pytest.approx(clip.positions()[:, 1:], abs=1e-5)
    assert rebuild_positions(dataset) == pytest.approx(stored["joint_pos"])
    assert dataset["skeleton_info"]["world_up"] == "+z"
    assert 0.2 < stored["foot_contacts"].mean() < 0.9


def test_a_stretching_bone_gets_its_mean_and_a_warning(cli, tmp_path, walk):
    clip = plain_bvh.read(walk)
    foot = clip.joints[-1]
    foot.channels += ["Yposition"]
    stretch = np.linspace(-1, 1, len(clip.rows) - 1)
    clip.rows = np.column_stack([clip.rows, foot.offset[1] + np.append(0, stretch)])
    dataset = build(cli, motions.write(clip, fill(tmp_path / "clips") / "a.bvh").parent)

    assert dataset["skeleton_info"]["fk_topology"]["offsets"][-2] == pytest.approx(foot.offset)
    assert "“rFoot” loses up to 25 mm" in dataset["said"]


def test_a_second_root_is_left_out_with_a_warning(cli, tmp_path):
    dataset = build(cli, fill(tmp_path / "clips", a=CASES / "two-roots.bvh"), *RAW)

    assert dataset["skeleton_info"]["fk_topology"]["parent_idx"].count(-1) == 1
    assert "one root" in dataset["said"]


@pytest.mark.parametrize("folder", ["cases", pytest.param("corpus", marks=pytest.mark.slow)])
def test_whatever_is_read_gives_finite_arrays_that_agree(cli, tmp_path, shared, folder):
    paths = (CASES if folder == "cases" else shared(folder)).glob("*.bvh")
    readable = [info["file"] for info in cli.json("info", *paths, status=None) if info["frames"]]

    assert len(readable) >= 40
    for path in readable:
        dataset = build(cli, fill(tmp_path / "clips", a=Path(path)), *RAW)
        stored = dataset["clips"][0]["joint_pos"]
        assert np.isfinite([dataset["mean"], dataset["std"]]).all(), path
        assert np.allclose(rebuild_positions(dataset), stored, atol=1e-6), path


def test_prefixed_names_do_not_hide_the_up_axis(cli, tmp_path, walk):
    plain = sided(walk).replace("OFFSET 0.0000 7.4803 0.0000", "OFFSET 0 1 0")
    # With hands this long the arm span is the rig's longest side.
    plain = plain.replace("OFFSET 3.3465", "OFFSET 23.3465").replace("OFFSET -3.3465", "OFFSET -23")
    prefixed = plain.replace("JOINT ", "JOINT mixamorig:").replace("ROOT ", "ROOT mixamorig:")
    expected = build(cli, fill(tmp_path / "clips", a=plain), *ALL)
    dataset = build(cli, fill(tmp_path / "clips", a=prefixed), *ALL)

    assert [dataset["skeleton_info"][key] for key in ("world_up", "rest_up")] == ["+y", "+y"]
    assert_same(dataset["clips"][0], expected["clips"][0])


def test_feet_called_ankles_are_found(cli, clips, tmp_path, walk):
    expected = build(cli, clips, "--foot-contacts", "--include", "walk")["clips"][0]
    folder = fill(tmp_path / "ankles", a=sided(walk).replace("Foot", "Ankle"))
    dataset = build(cli, folder, "--foot-contacts")

    assert dataset["skeleton_info"]["foot_joints"] == ["LeftAnkle", "RightAnkle"]
    assert_same(dataset["clips"][0], expected)


def test_the_reference_frame_is_left_out_unless_asked_for(cli, clips, walk):
    kept, dropped = build(cli, clips, *RAW, "--keep-reference"), build(cli, clips, *RAW)

    assert dropped["clips"][1]["root_pos"] == pytest.approx(plain_bvh.read(walk).rows[1:, :3])
    assert_same(build(cli, clips, *RAW, "--drop-reference"), dropped)
    for whole, rest in zip(kept["clips"], dropped["clips"], strict=True):
        assert_same(rest, {key: array[1:] for key, array in whole.items()})


@pytest.mark.parametrize("ending", ["npz", "h5"])
def test_float32(cli, clips, ending):
    double = build(cli, clips, *ALL, ending=ending)
    single = build(cli, clips, *ALL, "--float32", ending=ending)

    for ours, exact in [*zip(single["clips"], double["clips"], strict=True), (single, double)]:
        for key in ours.keys() & {*double["clips"][0], "mean", "std"}:
            np.testing.assert_array_equal(ours[key], exact[key].astype("f4"), strict=True)


def test_mirrored_clips_follow_their_originals(cli, clips, tmp_path):
    (tmp_path / "l.csv").write_text("sit,4\nwalk,9\n")
    arguments = "--add-mirrored", "--labels", tmp_path / "l.csv"
    dataset = build(cli, clips, *RAW, *arguments)
    swap = np.arange(dataset["skeleton_info"]["num_joints"])
    for left, right in dataset["skeleton_info"]["lr_pairs"]:
        swap[[left, right]] = right, left
    original, image = (clip["joint_pos"] for clip in dataset["clips"][2:])

    assert dataset["filenames"] == ["sit", "sit_mirrored", "walk", "walk_mirrored"]
    assert list(dataset["labels"]) == [4, 4, 9, 9]
    # Second Life's legs differ by 0.08 inch.
    assert np.allclose(image, original[:, swap] * [-1, 1, 1], atol=0.1)
    assert dataset["mean"][0] == pytest.approx(0, abs=1e-9)


def test_the_recipe_runs_on_the_way_in(cli, tmp_path, walk):
    folder = fill(tmp_path / "clips")
    path = motions.write(motions.raised(plain_bvh.read(walk), 0.2), folder / "a.bvh")
    recipe = "--ground", "--scale", "0.5", "--trim", "10:60"
    floating, grounded = (build(cli, folder, *RAW, *r)["clips"][0] for r in (recipe[1:], recipe))
    expected = engine_positions(cli, path, *recipe)

    assert grounded["root_pos"] == pytest.approx(expected["hip"][1:], abs=1e-5)
    drop = (floating["root_pos"] - grounded["root_pos"])[:, 1] * motions.INCH
    assert drop == pytest.approx(0.1, abs=0.01)


def test_different_rigs_merge_through_a_retarget(cli, tmp_path, walk):
    folder = fill(tmp_path / "clips", a=walk)
    motions.write(motions.as_capture(plain_bvh.read(walk)), folder / "b.bvh")
    dataset = build(cli, folder, "--retarget", walk, *RAW)
    first, second = (clip["joint_pos"] for clip in dataset["clips"])

    assert np.allclose(first, second, atol=0.5)


def test_a_clip_that_starts_lying_down_keeps_its_up_axis(cli, tmp_path, walk):
    clip = plain_bvh.read(walk)
    clip.channel("hip", "Xrotation")[1:] += np.interp(motions.seconds(clip)[1:], [0, 0.5], [90, 0])
    folder = motions.write(clip, fill(tmp_path / "clips") / "a.bvh").parent

    assert build(cli, folder)["skeleton_info"]["world_up"] == "+y"


@pytest.mark.parametrize("options", [["--ground"], ["--fix"], ["--ground", "--retarget-first"]])
def test_grounded_clips_share_one_floor(cli, tmp_path, walk, options):
    folder, clip = fill(tmp_path / "clips"), motions.as_capture(plain_bvh.read(walk))
    clip.channel("hip", "Xposition")[:] += 300
    motions.write(clip, folder / "a.bvh")
    for joint in clip.joints:
        joint.offset = np.multiply(joint.offset, 0.8)
    motions.write(clip, folder / "b.bvh")
    dataset = build(cli, folder, "--position-space", "node", *options)

    for stored in dataset["clips"]:
        # In centimetres; the hips are a metre up, and the second clip came 20 too high.
        assert np.median(stored["node_pos"][..., 1].min(axis=1)) == pytest.approx(0, abs=3)
        assert stored["root_pos"][0, [0, 2]] == pytest.approx(0)
        assert stored["root_pos"] == pytest.approx(stored["node_pos"][:, 0])
    assert dataset["center_root"] is False


def test_a_mixed_folder_stands_on_one_floor_without_its_animals(cli, refuse, tmp_path, shared):
    people = ["cmu-cgspeed-walk", "fair-jump-zup", "xsens-sit", "zup-metres-walk"]
    animals = ["ganimator-elephant", "truebones-chicken-walk", "truebones-flamingo-walk"]
    folder = fill(tmp_path / "clips", **{n: shared(f"corpus/{n}.bvh") for n in people + animals})
    recipe = "--retarget", shared("corpus/mixamo-blender-walk.bvh"), "--fps", 30, "--ground"
    said = refuse(folder, *recipe, status=3)
    dataset = build(cli, folder, *recipe, "--position-space", "node", "--skip-errors")

    assert re.findall(r"([\w-]+)\.bvh: it is not built like a whole person", said) == animals
    assert dataset["filenames"] == people
    for stored in dataset["clips"]:
        assert np.median(stored["node_pos"][..., 1].min(axis=1)) == pytest.approx(0, abs=3)


def test_animals_make_a_set_of_their_own(cli, tmp_path, shared):
    chicken = shared("corpus/truebones-chicken-walk.bvh")
    folder = fill(tmp_path / "clips", a=chicken)

    assert build(cli, folder, "--retarget", chicken)["filenames"] == ["a"]


def test_no_two_clips_have_one_name(cli, clips, walk):
    fill(clips, walk_mirrored=sided(walk))
    (clips / "walk.BVH").write_text(sided(walk))
    names = build(cli, clips, "--add-mirrored")["filenames"]

    assert names[::2] == ["sit", "walk", "walk_2", "walk_mirrored"]
    assert len(set(names)) == 8


def test_a_far_away_channel_keeps_its_small_deviation(cli, tmp_path, walk):
    clip, folder = plain_bvh.read(walk), fill(tmp_path / "clips")
    for name, x in {"a": 1e6, "b": 1e6 + 0.002}.items():
        clip.rows[:, :2] = x, 1e9 / 3
        motions.write(clip, folder / f"{name}.bvh")
    dataset = build(cli, folder, "--no-center-root")

    assert dataset["std"][:2] == pytest.approx([0.001, 1])
    assert list(dataset["constant_channels"][:2]) == [False, True]


def test_subfolders_and_patterns(cli, clips, walk):
    fill(clips / "more", walk=sided(walk), run=sided(walk))

    def names(*arguments):
        return build(cli, clips, *arguments)["filenames"]

    assert names() == ["more/run", "more/walk", "sit", "walk"]
    assert names("--include", "w*.bvh", "--include", "s?t") == ["more/walk", "sit", "walk"]
    assert names("--exclude", "more/*") == ["sit", "walk"]


@pytest.mark.parametrize(
    "table",
    [
        b"sit,rest\nwalk,go\n",
        "\ufeffclip;action\r\nwalk.bvh;go;a note\r\n\r\nsit.bvh;rest\r\n;;\r\n".encode(),
        b'take,kind\n"sit" , "rest"\n"a, ""b""",go\nwalk\tgo',
        "sit\trest\r\nwalk\tgo\r\n".encode("utf-16"),
        "sep=;\rsit;rest\u00a0\rwalk;go;café\r".encode("cp1252"),
    ],
)
def test_classes_that_are_words_are_numbered(cli, clips, tmp_path, table):
    (tmp_path / "l.csv").write_bytes(table)

    assert list(build(cli, clips, "--labels", tmp_path / "l.csv")["labels"]) == [1, 0]
    assert list(np.load(tmp_path / "ours.npz")["label_names"]) == ["go", "rest"]


def test_an_accent_matches_however_it_is_composed(cli, clips, tmp_path):
    (clips / "sit.bvh").rename(clips / "cafe\u0301.bvh")
    (tmp_path / "l.csv").write_bytes("caf\u00e9,7\nwalk,8\n".encode())
    arrays = build(cli, clips, "--labels", tmp_path / "l.csv", "--include", "caf\u00e9")

    assert list(arrays["labels"]) == [7]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (b"sit,1\n", "l.csv: no row gives a class for “walk”"),
        (b"sit,1\nwalk\n", "l.csv:2: a row needs"),
        (b"sit,\nwalk,1\n", "the class is empty"),
        (b"sit,1\nwalk,2\nsit,3\n", "l.csv:3: an earlier row"),
        (b"PK\3\4\0\0", "not plain text"),
    ],
)
def test_bad_labels(refuse, clips, tmp_path, table, cause):
    (tmp_path / "l.csv").write_bytes(table)

    assert cause in refuse(clips, "--labels", tmp_path / "l.csv", status=3)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("--positions --position-centering first", 1, "--no-center-root"),
        ("--target-world-up z --target-rest-forward=-z", 1, "cannot lie along"),
        ("--target-euler-order ZXY", 1, "euler or axisangle"),
        ("--scale 1 --scale 2", 1, "one scale"),
        ("--representation 9d", 2, "“9d” is not one of euler, quat, 6d, axisangle"),
        ("--target-rest-up w", 2, "--target-rest-up"),
        ("--fps 0", 2, "--fps"),
    ],
)
def test_bad_options_are_refused_before_any_file_is_read(refuse, arguments, status, cause):
    assert cause in refuse("absent", *arguments.split(), status=status)


def test_an_unknown_ending(refuse, clips):
    assert ".npz, .hdf5 or .h5" in refuse(clips, name="set.pkl", status=2)


@pytest.mark.parametrize("name", ["set.npz", "set.h5"])
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("JOINT neck", "JOINT throat", "“throat” in place of “neck”"),
        ("3 Xrotation Zrotation Yrotation", "3 Zrotation Xrotation Yrotation", "ZXY, not XZY"),
    ],
)
def test_differing_skeletons_name_both_files(refuse, clips, walk, name, old, new, cause):
    fill(clips, x=sided(walk).replace(old, new))
    said = refuse(clips, "--representation", "euler", "--skip-errors", name=name, status=3)

    assert f"{clips}/x.bvh: the skeleton differs from that of {clips}/sit.bvh" in said
    assert cause in said


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("--velocities --trim 5:6", 3, "sit.bvh: velocities need 3 frames, and the clip has 2"),
        ("--foot-joints Paw", 2, "sit.bvh: there is no joint called “Paw”"),
        ("--foot-contacts --up=-y", 3, "feet above its root"),
        ("--target-rest-forward y", 2, "cannot face +y"),
        ("--include nothing", 3, "the patterns leave no clip"),
    ],
)
def test_what_the_clips_cannot_give(refuse, clips, arguments, status, cause):
    assert cause in refuse(clips, *arguments.split(), status=status)


@pytest.mark.parametrize("options", [[], ["--skip-errors"], ["--retarget-first", "--jobs=1"]])
def test_one_run_lists_every_clip_that_does_not_fit(refuse, clips, walk, tmp_path, options):
    text, short = sided(walk), plain_bvh.parse(sided(walk))
    short.rows = short.rows[:3]
    motions.write(short, clips / "v.bvh")
    reordered = text.replace("3 Xrotation Zrotation Yrotation", "3 Zrotation Xrotation Yrotation")
    fill(clips, a="nonsense", t=text.replace("JOINT neck", "JOINT throat"), u=reordered, x=text)
    fill(clips, y=text.replace("JOINT head", "JOINT skull"))
    (tmp_path / "l.csv").write_text("".join(f"{name},1\n" for name in ("sit", "walk", *"atuv")))
    arrays = "--representation", "euler", "--velocities", "--labels", tmp_path / "l.csv"
    said = refuse(clips, *arrays, *options, status=3)
    expected = {
        "a": "",
        "t": "“throat” in place of “neck”",
        "u": "ZXY, not XZY",
        "v": "velocities need 3 frames",
        "x": "no row gives a class",
        "y": "“skull” in place of “head”.*no row gives a class",
    }
    # The first is skipped, and the second harmonised.
    expected.pop({"--skip-errors": "a", "--retarget-first": "u"}.get("".join(options[:1])), None)
    *lines, last = (line for line in said.splitlines() if not line.endswith("(warning)"))

    for line, (name, cause) in zip(lines, expected.items(), strict=True):
        assert re.match(f"{re.escape(str(clips))}/{name}.bvh:.*{cause}", line)
    assert last.endswith(f"set.npz: not written, because of {len(expected)} files")


def test_an_odd_first_clip_is_pointed_out(refuse, clips, walk):
    fill(clips, a=sided(walk).replace("JOINT neck", "JOINT throat"))

    assert f"{clips}/a.bvh, which may be the one to leave out" in refuse(clips, status=3)


@pytest.fixture
def flawed(tmp_path, walk):
    """The first has no frames, and another skeleton. Only "sound" passes as it is."""
    folder, clip = fill(tmp_path / "clips", sound=walk), plain_bvh.read(walk)
    high = motions.write(motions.raised(clip, 0.3), folder / "high.bvh")
    motions.write(motions.stretched(clip, "hip", 1.5), folder / "skating.bvh")
    clip.rows[40, 9] = np.nan
    motions.write(clip, folder / "nan.bvh")
    return fill(folder, empty=CASES / "frames-zero.bvh", higher=high)


@pytest.mark.parametrize(
    ("recipe", "kept"),
    [
        ([], ["sound"]),
        (["--harmonize"], ["sound"]),
        (["--ground"], ["high", "higher", "sound"]),
        (["--fix", "--trim", "50:", "--fps", "24"], ["high", "higher", "nan", "sound"]),
    ],
)
def test_clips_that_fail_the_check_are_left_out(cli, flawed, recipe, kept):
    if "--trim" in recipe:
        (flawed / "empty.bvh").unlink()
    dataset = build(cli, flawed, "--skip-problems", *recipe)
    reports = cli.json("check", flawed, *(r for r in recipe if r != "--harmonize"), status=4)
    told = dict(re.findall(r"(\S+): left out, as it fails the check: (.*)", dataset["said"]))

    assert dataset["filenames"] == kept
    assert f"{len(reports) - len(kept)} left out by the check" in dataset["said"]
    for report in reports:
        problems = [problem for problem in report["problems"] if not problem["advice"]]
        assert (report["file"] in told) == bool(problems)
        for problem in problems:
            assert f"{problem['code']} ({problem['message']})" in told[report["file"]]


def test_the_check_is_of_the_clips_own_format(cli, tmp_path, walk):
    """Over a minute is too long for Second Life, though a dataset could hold it."""
    folder = fill(tmp_path / "clips", short=walk)
    cli("check", motions.write(motions.stand(70), folder / "long.bvh"), status=4)

    assert build(cli, folder, "--skip-problems")["filenames"] == ["short"]


def test_a_folder_in_which_nothing_passes(refuse, flawed):
    said = refuse(flawed, "--skip-problems", "--exclude", "sound", status=3)

    assert "no clip passes the check" in said


@pytest.mark.parametrize("harmonize", [[], ["--harmonize"]])
@pytest.mark.parametrize("name", ["a", "z"])
def test_bad_files_stop_the_run_or_are_skipped(cli, refuse, clips, name, harmonize):
    expected = build(cli, clips, *harmonize)
    fill(clips, **{name: CASES / "refused-bad-number.bvh", f"{name}2": CASES / "frames-zero.bvh"})
    dataset = build(cli, clips, "--skip-errors", *harmonize)

    assert "is not a number" in refuse(clips, *harmonize, status=3)
    assert_same(dataset, expected)
    assert dataset["said"].count("the file is skipped") == 2
    assert "2 files skipped" in dataset["said"]


def test_a_folder_with_nothing_sound(refuse, tmp_path):
    assert "holds no clips" in refuse(fill(tmp_path / "clips"), status=3)
    said = refuse(fill(tmp_path / "clips", a="nonsense"), "--skip-errors", status=3)
    assert "a.bvh:1" in said and "no clip could be read" in said


def test_an_old_file_needs_force_and_survives_a_failure(cli, clips, tmp_path):
    path = tmp_path / "set.npz"
    path.write_text("old")

    assert "--force" in cli("dataset", clips, "-o", path, status=3).stderr
    cli("dataset", fill(clips, z="nonsense"), "-o", path, "--force", status=3)
    assert path.read_text() == "old"


@pytest.mark.unix
@pytest.mark.parametrize("name", ["set.npz", "set.h5"])
def test_a_failed_write_names_its_cause(refuse, clips, name):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    # HDF5 cannot let go of a file that it failed to close.
    options = {"preexec_fn": limit, "env": {"ASAN_OPTIONS": "detect_leaks=0"}}
    assert f"{name}: File too large" in refuse(clips, name=name, status=3, **options)
    assert "No such file" in refuse(clips, name=f"absent/{name}", status=3)


@pytest.mark.parametrize("ending", ["npz", "h5"])
def test_the_bytes_depend_on_neither_workers_nor_locale(cli, clips, tmp_path, german, ending):
    one, many = (tmp_path / f"{name}.{ending}" for name in ("one", "many"))
    arguments = clips, *ALL, "--harmonize", "--fps", "29.97"
    cli("dataset", *arguments, "-o", one, "--jobs", 1)
    cli("dataset", *arguments, "-o", many, "--jobs", 8, env=german)

    assert one.read_bytes() == many.read_bytes()


def link_copies(folder, source, count):
    folder.mkdir()
    for index in range(count):
        (folder / f"{index:05}.bvh").symlink_to(source)
    return folder


@pytest.mark.unix
def test_progress_shows_on_a_terminal_and_ctrl_c_leaves_nothing(cli, tmp_path, walk):
    out = fill(tmp_path / "out")
    ours, theirs = pty.openpty()
    command = cli.path, "dataset", link_copies(tmp_path / "in", walk, 5000), "-o", out / "set.npz"
    environment = {**os.environ, "TERM": "xterm"}

    with subprocess.Popen([*command, "--fps", "500"], stderr=theirs, env=environment) as process:
        os.close(theirs)
        shown = b""
        while b"of 5000" not in shown:
            shown += os.read(ours, 1000)
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
    os.close(ours)
    assert process.returncode == -signal.SIGINT
    assert list(out.iterdir()) == []


@pytest.mark.slow
def test_more_members_than_a_plain_zip_holds(cli, tmp_path):
    folder = link_copies(tmp_path / "in", CASES / "baseline.bvh", 17000)
    cli("dataset", folder, "-o", tmp_path / "set.npz", "--positions", "--quaternions")

    with np.load(tmp_path / "set.npz") as arrays:
        assert len(arrays) > 65535
        assert (arrays["clip_16999_joint_pos"] == arrays["clip_0_joint_pos"]).all()


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["npz", "h5"])
def test_output_beyond_4_gib(cli, tmp_path, walk, ending):
    path, options = tmp_path / f"set.{ending}", [*ALL, "--fps", "2000"]
    cli("dataset", walk, "-o", path, *options)
    [expected] = pybvh_ml.load_preprocessed(path)["clips"]
    count = 2**32 // path.stat().st_size + 5
    folder = link_copies(tmp_path / "in", walk, count)

    try:
        subprocess.run([cli.path, "dataset", folder, "-o", path, "--force", *options], check=True)
        assert path.stat().st_size > 2**32
        assert ending == "h5" or zipfile.ZipFile(path).testzip() is None
        with np.load(path) if ending == "npz" else h5py.File(path) as arrays:
            prefix = f"clip_{count - 1}{'_' if ending == 'npz' else '/'}"
            assert_same({key: arrays[prefix + key][:] for key in expected}, expected)
    finally:
        path.unlink()


def test_contacts_on_the_spot_are_refused(cli, walk, tmp_path):
    options = ["--in-place", "--foot-contacts"]
    done = cli("dataset", walk.parent, "-o", tmp_path / "set.npz", *options, status=1)
    assert "kept in place" in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_pattern_that_matches_nothing_draws_a_warning(cli, clips, tmp_path):
    patterns = ("--exclude", "sit", "--exclude", "wlak")
    said = cli("dataset", clips, "-o", tmp_path / "set.npz", *patterns).stderr
    assert "“wlak” matches no clip" in said
    assert "“sit”" not in said
