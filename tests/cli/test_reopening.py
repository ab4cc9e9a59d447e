"""What is detected in a saved BVH is what was detected in its source."""

import numpy as np
import plain_bvh
import pytest
from motions import write
from places import SHARED, shared_params

EDITS = [
    "--fps 30",
    "--fps 10",
    "--fps 24 --trim 8:",
    "--fps 15 --reverse",
    "--fps 60",
    "--speed 2",
    "--speed 0.5 --fps 10",
    "--mirror --fps 10",
    "--reverse",
    "--trim 20:60",
    "--trim 40: --fps 10",
]
FOLDERS = ["corpus", "floor", "second-life"]
UNFAIR = {
    # These blend out of a T-pose over a few frames, which a lower rate makes one leap.
    "corpus/100style-camdm.bvh",
    "floor/vrm/sit.bvh",
    "second-life/bvhacker_salsa_120fps.bvh",
    # Every joint leaps by half a turn on some frames.
    "corpus/unity-shadermotion.bvh",
    # Frame 0 is the last frame over again, so it is no leap once the motion is reversed.
    "floor/mpi-emotion.bvh",
}


def detect(cli, paths):
    keys = ("reference_frame", "up", "metres_per_unit")
    return [{key: info[key] for key in keys} for info in cli.json("info", *paths)]


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("folder", FOLDERS)
@pytest.mark.sweep
def test_an_edited_real_clip_reopens_alike(cli, shared, tmp_path, folder, edit):
    sources = [
        path
        for path in sorted(shared(folder).rglob("*.bvh"))
        if path.relative_to(SHARED).as_posix() not in UNFAIR
    ]
    cli("convert", *sources, "-o", tmp_path, *edit.split(), status=None)
    saved = {path: tmp_path / path.name for path in sources}
    # A clip that ends before its trim starts is refused.
    saved = {source: path for source, path in saved.items() if path.exists()}
    assert len(saved) >= len(sources) / 3
    names = [source.name for source in saved]
    before, after = detect(cli, saved), detect(cli, saved.values())
    assert dict(zip(names, after, strict=True)) == dict(zip(names, before, strict=True))


@pytest.mark.parametrize(
    ("name", "fps"),
    [
        ("corpus/cmu-daz-walk", 30),
        ("corpus/threejs-pirouette", 30),
        ("corpus/cmu-cgspeed-walk", 5),
        ("second-life/poser_walk_cr_endings", 10),
    ],
)
def test_a_real_t_pose_is_still_a_reference_at_a_lower_rate(cli, shared, tmp_path, name, fps):
    cli("convert", shared(f"{name}.bvh"), "-o", tmp_path / "out.bvh", "--fps", fps)
    assert cli.json("info", tmp_path / "out.bvh")[0]["reference_frame"]


@pytest.fixture
def capture(walk):
    """The sample's T-pose and walk, under a root whose name means nothing to Second Life."""
    clip = plain_bvh.read(walk)
    clip.joints[0].name = "Hips"
    return clip


@pytest.mark.parametrize("fps", [30, 10, 5, 3])
@pytest.mark.parametrize("has_reference", [True, False])
def test_the_rate_does_not_decide(cli, capture, tmp_path, has_reference, fps):
    capture.rows = capture.rows[0 if has_reference else 1 :]
    source = write(capture, tmp_path / "in.bvh")
    cli("convert", source, "-o", tmp_path / "out.bvh", "--fps", fps)
    assert cli.json("info", tmp_path / "out.bvh")[0]["reference_frame"] == has_reference


@pytest.mark.parametrize("power", [0.7, 1, 2], ids=["slowing", "steady", "quickening"])
def test_motion_that_flows_out_of_a_t_pose_has_no_reference(cli, capture, tmp_path, power):
    shares = np.linspace(0, 1, 4)[:, None] ** power
    capture.rows = (1 - shares) * capture.rows[0] + shares * capture.rows[1]
    assert not cli.json("info", write(capture, tmp_path / "in.bvh"))[0]["reference_frame"]


@pytest.mark.parametrize(
    "path", [*shared_params("faults/lie-down.bvh"), *shared_params("floor/*crouch-to-lie.bvh")]
)
def test_a_figure_that_lies_down_along_z_keeps_y_up(cli, path):
    assert cli.json("info", path)[0]["up"] == "y"
