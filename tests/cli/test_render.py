"""Pictures, read back with ImageMagick."""

import subprocess

import numpy as np
import pytest

WIDTH, HEIGHT = 480, 360


@pytest.fixture
def render(cli):
    def draw(path, *options):
        size = f"{WIDTH}x{HEIGHT}"
        env = {"DISPLAY": ""}
        png = cli("render", path, "-o", "-", "--size", size, *options, text=False, env=env).stdout
        raw = subprocess.run(
            ["convert", "png:-", "-depth", "8", "rgb:-"], input=png, capture_output=True, check=True
        ).stdout
        return np.frombuffer(raw, np.uint8).reshape(HEIGHT, WIDTH, 3).astype(int)

    return draw


def blue(picture):
    return picture[..., 2] - picture[..., 0] > 70


def amber(picture):
    return (picture[..., 1] - picture[..., 2] > 50) & (picture[..., 0] > picture[..., 1])


def red(picture):
    return (picture[..., 0] - picture[..., 1] > 70) & (abs(picture[..., 1] - picture[..., 2]) < 25)


def rows_of(mask):
    return np.flatnonzero(mask.any(axis=1))


def floor_row(picture):
    return picture[:, -3].sum(axis=1).argmin()


def test_from_the_front_the_left_side_is_on_the_right_and_the_feet_on_the_floor(render, sit):
    picture = render(sit, "--view", "front", "--frame", "1", "--no-ghost")
    assert np.nonzero(blue(picture))[1].mean() > np.nonzero(amber(picture))[1].mean()
    assert abs(rows_of(blue(picture) | amber(picture))[-1] - floor_row(picture)) <= 2
    assert not red(picture).any()


def test_scale_shrinks_the_figure_beside_the_ghost(render, sit):
    full, half = (render(sit, "--view", "front", "--frame", "1", "--scale", s) for s in (1, 0.5))
    assert len(rows_of(blue(half))) == pytest.approx(len(rows_of(blue(full))) / 2, abs=3)
    assert abs(rows_of(blue(half))[-1] - floor_row(half)) <= 2


def test_what_has_sunk_shows_in_the_warning_colour(render, sit):
    sunk = render(sit, "--view", "side", "--avatar", "0.3")
    assert red(sunk).sum() > 200
    assert rows_of(red(sunk))[0] >= floor_row(sunk) - 2
    assert not red(render(sit, "--view", "side", "--avatar", "0.3", "--scale", "0.3")).any()
    assert not red(render(sit, "--view", "side", "--avatar", "0.3", "--no-floor")).any()


@pytest.mark.parametrize("scale", ["0.001", "1000"])
def test_any_size_is_framed_alike(render, walk, scale):
    options = ["--no-ghost", "--resize", "whole", "--body", "file", "--view", "side"]
    usual, scaled = render(walk, *options), render(walk, *options, "--scale", scale)
    assert blue(usual).sum() > 500
    assert (blue(usual) != blue(scaled)).sum() < 0.02 * blue(usual).sum()


@pytest.mark.parametrize("height", [1e12, pytest.param(-1e12, marks=pytest.mark.slow)])
def test_a_figure_far_from_the_floor_is_still_in_the_picture(render, walk, tmp_path, height):
    lines = walk.read_text().splitlines()
    x, _, rest = lines[-2].split(maxsplit=2)
    (tmp_path / "far.bvh").write_text("\n".join([*lines[:-2], f"{x} {height} {rest}", lines[-1]]))
    picture = render(tmp_path / "far.bvh", "--frame", 114, "--view", "front", "--no-floor")
    assert blue(picture).sum() > 500
    assert amber(picture).sum() > 500


@pytest.mark.parametrize("option", [("--frame", "999"), ("--view", "back"), ("--size", "9x9")])
def test_bad_values_are_refused_and_leave_no_file(cli, walk, tmp_path, option):
    done = cli("render", walk, "-o", tmp_path / "a.png", *option, status=2)
    assert option[0] in done.stderr
    assert list(tmp_path.iterdir()) == []
