"""What the Windows programs write is what the Linux ones do, to rounding."""

import re
import struct
import subprocess

import generated
import numpy as np
import pytest
from made_models import write_arm
from places import SAMPLES, shared_params
from wine import LINUX_CLI

NUMBER = re.compile(rb"-?\d+\.?\d*(?:e[-+]?\d+)?")
CHARACTER = SAMPLES / "character.glb"


@pytest.fixture
def both(cli, tmp_path):
    """both(NAME, ARGUMENT…) gives the file that each system's program writes."""

    def run(name, *arguments):
        for program, folder in ((cli, "windows"), (type(cli)(LINUX_CLI), "linux")):
            (tmp_path / folder).mkdir(exist_ok=True)
            program(*arguments, "-o", tmp_path / folder / name, "--force")
        return tmp_path / "windows" / name, tmp_path / "linux" / name

    return run


def assert_same_text(ours, theirs, tolerance=2e-4):
    """A file's last digit is the fourth decimal at the coarsest."""
    assert NUMBER.sub(b"#", ours) == NUMBER.sub(b"#", theirs)
    numbers = [np.array(NUMBER.findall(text), float) for text in (ours, theirs)]
    assert len(numbers[0]) > 10
    np.testing.assert_allclose(*numbers, rtol=1e-6, atol=tolerance)


@pytest.mark.parametrize(
    "options",
    [
        "--scale 0.3",
        "--fps 240 --trim 10:60",
        "--avatar 0.5 --fix --lock-feet",
        "--find-loop --loop --in-place --mirror --smooth 6",
        "--preset second-life --rotate lShldr:0,0,55@20:36",
    ],
)
@pytest.mark.parametrize("name", ["a.bvh", "a.csv", "a.usda", "a.json"])
def test_text_formats(both, walk, name, options):
    assert_same_text(*(path.read_bytes() for path in both(name, "convert", walk, *options.split())))


@pytest.mark.sweep
@pytest.mark.parametrize(
    "path",
    [*shared_params("corpus/cmu-*.bvh"), *shared_params("characters/*.fbx"), CHARACTER],
    ids=str,
)
def test_fixing_real_clips(both, path):
    assert_same_text(*(each.read_bytes() for each in both("a.csv", "convert", path, "--fix")))


def test_the_other_readers(both, tmp_path):
    np.save(
        tmp_path / "a.npy", generated.pose({"left_elbow": [("Y", np.linspace(0, -90, 20))]}, 20)
    )
    for source in (tmp_path / "a.npy", write_arm(tmp_path / "arm.dae")):
        assert_same_text(*(path.read_bytes() for path in both("a.csv", "convert", source)))


@pytest.mark.parametrize("name", ["a.anim", "a.glb", "a.fbx", "a.vrma"])
def test_binary_formats_hold_the_same_motion(both, cli, walk, name):
    linux = type(cli)(LINUX_CLI)
    paths = both(name, "convert", walk, "--scale", "0.3", "--fix")
    assert_same_text(
        *(linux("convert", p, "-o-", "--format=csv", text=False).stdout for p in paths)
    )


def test_a_dataset(both, walk, sit):
    paths = both("a.npz", "dataset", walk, sit, "--foot-contacts", "--velocities", "--mirror")
    with np.load(paths[0]) as ours, np.load(paths[1]) as theirs:
        assert list(ours) == list(theirs)
        for key in ours:
            if ours[key].dtype.kind == "f":
                np.testing.assert_allclose(ours[key], theirs[key], atol=1e-6, err_msg=key)
            else:
                np.testing.assert_array_equal(ours[key], theirs[key], key)


def test_a_verdict(cli, sit):
    check = ("check", sit, "--avatar", "0.3", "--json")
    programs = (cli, type(cli)(LINUX_CLI))
    assert_same_text(*(each(*check, status=4, text=False).stdout for each in programs))


def test_a_picture(both, walk):
    paths = both("a.png", "render", walk, "--character", CHARACTER, "--size", "320x200")
    assert struct.unpack_from(">II", paths[0].read_bytes(), 16) == (320, 200)
    ours, theirs = (read_pixels(path) for path in paths)
    assert theirs.std() > 10
    assert np.abs(ours - theirs).mean() < 1


def read_pixels(path):
    done = subprocess.run(
        ["convert", path, "-depth", "8", "rgb:-"], capture_output=True, check=True
    )
    return np.frombuffer(done.stdout, np.uint8).astype(float)
