"""`dataset` beside pybvh-ml: the same folder and options must give the same arrays and metadata."""

import contextlib
import itertools
import re

import datasets
import h5py
import numpy as np
import pytest
from datasets import EVERYTHING, as_arguments, compare, fill, retimed, sided

REPRESENTATIONS = ["euler", "quat", "6d", "axisangle"]
AXES = ["+x", "+y", "+z", "-x", "-y", "-z"]


@pytest.fixture
def clips(tmp_path, walk, sit):
    # Names whose order by code point is neither natural nor alphabetical.
    named = {"a": sided(walk), "a-1": sided(sit), "B": sided(walk), "é 走": sided(sit)}
    return fill(tmp_path / "clips", **named)


@pytest.fixture
def mixed(cli, tmp_path, walk, sit):
    """Three rates, two up axes, two sizes and several Euler orders."""
    folder = fill(tmp_path / "clips", a=sided(walk), b=retimed(sided(sit), ".0083333"))
    fill(folder, c=retimed(sided(walk), 0.02), d=retimed(sided(sit), ".0083333"))
    cli("convert", folder / "c.bvh", "-o", folder / "c.bvh", "--force", "--to-up", "z")
    cli("convert", folder / "a.bvh", "-o", folder / "e.bvh", "--euler-order", "ZXY")
    cli("convert", folder / "a.bvh", "-o", folder / "f.bvh", "--scale", "0.5")
    return folder


@pytest.mark.parametrize("ending", ["npz", "hdf5", "h5"])
def test_defaults(cli, clips, ending):
    assert compare(cli, clips, ending)["filenames"] == ["B", "a-1", "a", "é 走"]


@pytest.mark.parametrize("ending", ["npz", "hdf5"])
@pytest.mark.parametrize("representation", REPRESENTATIONS)
def test_every_array(cli, clips, representation, ending):
    ours = compare(cli, clips, ending, representation=representation, **EVERYTHING)

    assert 0.2 < ours["clips"][0]["foot_contacts"].mean() < 0.9


def test_the_files_hold_the_same_members_as_well(cli, clips, tmp_path):
    def describe(file):
        found = {"/": dict(file.attrs).keys()}
        file.visititems(
            lambda name, item: found.update(
                {name: (dict(item.attrs), getattr(item, "dtype", 0), getattr(item, "shape", 0))}
            )
        )
        return found

    compare(cli, clips, "npz", **EVERYTHING)
    compare(cli, clips, "h5", **EVERYTHING)
    with np.load(tmp_path / "ours.npz") as ours, np.load(tmp_path / "theirs.npz") as theirs:
        assert {key: (ours[key].dtype.kind, ours[key].shape) for key in ours} == {
            key: (theirs[key].dtype.kind, theirs[key].shape) for key in theirs
        }
    with h5py.File(tmp_path / "ours.h5") as ours, h5py.File(tmp_path / "theirs.h5") as theirs:
        assert describe(ours) == describe(theirs)


@pytest.mark.parametrize(
    ("space", "centring", "center_root"),
    [
        ("node", "world", True),
        ("joint", "world", False),
        ("node", "skeleton", True),
        ("joint", "first", False),
    ],
)
def test_positions(cli, clips, space, centring, center_root):
    options = {"position_space": space, "position_centering": centring}
    compare(cli, clips, center_root=center_root, **options, **EVERYTHING)


@pytest.mark.parametrize(
    ("fps", "representation"), [(12, "6d"), (30, "euler"), (29.97, "quat"), (240, "euler")]
)
def test_resampling(cli, clips, fps, representation):
    compare(cli, clips, target_fps=fps, representation=representation, **EVERYTHING)


@pytest.mark.parametrize("frame_time", [".0083333", "0.00833", "0.0333", "0.4"])
def test_frame_times(cli, tmp_path, sit, frame_time):
    compare(cli, fill(tmp_path / "clips", a=retimed(sided(sit), frame_time)), **EVERYTHING)


@pytest.mark.parametrize(
    "options",
    [
        {"target_world_up": "+z", "representation": "euler", **EVERYTHING},
        {"target_world_up": "-y", "target_rest_forward": "+x", **EVERYTHING},
        {"target_rest_up": "+z", "target_rest_forward": "-x", "include_positions": True},
        {"target_rest_forward": "-z", "representation": "axisangle"},
        {"world_up": "+z", "target_world_up": "+y"},
        {"foot_joints": ["EndSiteRightFoot", "LeftShin"], "include_foot_contacts": True},
    ],
    ids=str,
)
def test_axes_and_feet(cli, clips, options):
    compare(cli, clips, **options)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"harmonize": True, **EVERYTHING},
        {"harmonize": True, "representation": "euler"},
        {"harmonize": True, "representation": "axisangle", "target_euler_order": "YZX"},
        {"harmonize": True, "target_fps": 50, "target_world_up": "+z", "target_rest_up": "+y"},
    ],
    ids=str,
)
def test_a_mixed_folder(cli, mixed, options):
    said = compare(cli, mixed, **options)["said"]

    rates = "frame rates differ: 30 in 3 clips, 120 in 2 clips (b, d), 50 in 1 clip (c); see --fps"
    assert (rates in said) == ("target_fps" not in options)
    assert ("+y in 5 clips, +z in 1 clip (c)" in said) == ("target_world_up" not in options)


def test_the_first_clips_bones(cli, mixed):
    """pybvh gives them to the clip that has Z up before turning it, and so is no guide to that."""
    options = {"harmonize": True, "retarget": True, "include_positions": True, "target_fps": 30}
    text = (mixed / "c.bvh").read_text()
    clips = datasets.build(cli, fill(mixed, c=retimed(text, 1 / 30)), *as_arguments(options))[
        "clips"
    ]
    (mixed / "c.bvh").unlink()

    assert clips[2]["joint_pos"] == pytest.approx(clips[0]["joint_pos"], abs=1e-3)
    compare(cli, mixed, **options)


def test_a_tie_between_rates(cli, tmp_path, walk):
    folder = fill(tmp_path / "clips", a=retimed(sided(walk), ".0083333"), b=sided(walk))
    done = compare(cli, folder, harmonize=True)["uniformity"]["harmonized_to"]

    assert done["targets"] == {"target_fps": 30}


@pytest.mark.parametrize(
    ("left", "right", "n_pairs"),
    [
        (r"\1.L", r"\1.R", 7),
        (r"\1_l.001", r"\1_r.001", 7),
        (r"rig:L\1", r"rig:R\1", 7),
        (r"LEFT_\1", r"RIGHT_\1", 7),
        (r"l\1", r"r\1", 0),
    ],
)
def test_ways_to_name_sides(cli, tmp_path, walk, left, right, n_pairs):
    folder = fill(tmp_path / "clips", a=sided(walk, left, right))

    assert len(compare(cli, folder, **EVERYTHING)["skeleton_info"]["lr_pairs"]) == n_pairs


def test_sides_with_unequal_end_sites(cli, tmp_path, walk):
    text = re.sub(r"(LeftHand.*?)(End Site.*?})", r"\1\2\n\2", sided(walk), count=1, flags=re.S)
    info = compare(cli, fill(tmp_path / "clips", a=text), position_space="node", **EVERYTHING)

    assert info["skeleton_info"]["mismatched_end_site_pairs"] == [[9, 15]]


@pytest.mark.parametrize("case", ["root-offset", "rotation-orders", "euler-wrap", "gimbal-lock"])
@pytest.mark.parametrize("options", [{}, {"target_fps": 45}], ids=str)
def test_odd_files(cli, tmp_path, cases, case, options):
    folder = fill(tmp_path / "clips", a=cases / f"{case}.bvh")
    compare(cli, folder, representation="euler", include_positions=True, **options)


def test_labels_patterns_and_skipping(cli, clips, tmp_path):
    classes = {"a": 7, "a-1": -2, "B": 0}
    (tmp_path / "labels.csv").write_text("".join(f"{k},{v}\n" for k, v in classes.items()))
    fill(clips, a0="not a clip")
    theirs = datasets.build_theirs(
        clips, label_fn=classes.get, filter_fn=str.isascii, skip_errors=True
    )
    arguments = "--labels", tmp_path / "labels.csv", "--exclude", "é*", "--skip-errors"
    ours = datasets.build(cli, clips, "--keep-reference", *arguments)

    datasets.assert_same(ours, theirs)
    assert re.search(r"a0\.bvh:1: .*skipped \(warning\)", ours["said"])
    assert ours["said"].count("a0.bvh") == 1


@pytest.mark.parametrize("name", ["cmu-cgspeed-walk", "pybvh-test1", "pybvh-test3", "xsens-240hz"])
def test_real_captures(cli, tmp_path, shared, name):
    folder = fill(tmp_path / "clips", a=shared(f"corpus/{name}.bvh"))
    compare(cli, folder, **EVERYTHING)
    compare(cli, folder, harmonize=True, representation="euler", target_fps=50)


@pytest.mark.slow
@pytest.mark.parametrize("harmonize", [{}, {"harmonize": True}], ids=str)
def test_every_turn(cli, tmp_path, walk, harmonize):
    folder = fill(tmp_path / "clips", a=sided(walk))

    for up, rest_up, forward in itertools.product(AXES, repeat=3):
        options = {"target_world_up": up, "target_rest_up": rest_up, "target_rest_forward": forward}
        if up[1] != forward[1]:
            compare(cli, folder, include_positions=True, **options, **harmonize)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("representation", "rate"),
    [("euler", {"target_fps": 50}), ("quat", {"target_fps": 25}), ("6d", {}), ("axisangle", {})],
    ids=str,
)
def test_the_corpus(cli, tmp_path, shared, representation, rate):
    # pybvh keeps the first one's NaNs, and mistakes the up axis of the others.
    improved = "mdm-nan", "bvhpython-freebvh", "maya-rig-walk", "xsens-prop"
    # Resampling costs it eight digits of a joint at gimbal lock, which velocities magnify.
    improved += ("rokoko-dance",) if rate else ()
    # In these it misses a foot that stands, or takes the tips of the toes for the feet.
    other_contacts = (
        *("100style-camdm", "accad-run-jump", "bvhio-example", "cmu-daz-jump", "cmu-daz-walk"),
        *("humanml3d-momask", "kinect-mae-hash-names", "makehuman-walk", "mixamo-blender-walk"),
        *("mobu-walk", "named-end-sites", "threejs-pirouette", "video2bvh-zup-mm"),
    )
    n_compared = 0

    for path in sorted(shared("corpus").glob("*.bvh")):
        folder = fill(tmp_path / "clips", a=path)
        most = dict(EVERYTHING)
        if path.stem in other_contacts:
            del most["include_foot_contacts"]
        for arrays in [] if path.stem in improved else [most, {"include_positions": True}]:
            # pybvh-ml refuses many of the files, and finds no feet in others.
            with contextlib.suppress(ValueError):
                print(path.name)
                compare(cli, folder, representation=representation, **rate, **arrays)
                n_compared += 1
                break
    assert n_compared >= 48
