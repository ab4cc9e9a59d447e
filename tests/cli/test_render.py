"""Pictures, read back with ImageMagick."""

import subprocess

import motions
import numpy as np
import plain_bvh
import pytest
from made_models import Gltf
from peers import CHARACTER
from places import FAULTS, ON_WINE

WIDTH, HEIGHT = 480, 360
SIDE = ("--view", "side", "--no-ghost")


@pytest.fixture
def render(cli):
    def draw(path, *options):
        size = f"{WIDTH}x{HEIGHT}"
        env = {} if ON_WINE else {"DISPLAY": ""}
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


def stone(picture):
    """The sides of steps and ramps, which are warmer and darker than sky, floor or earth."""
    warmth = picture[..., 0] - picture[..., 2]
    return (warmth > 12) & (warmth < 20) & (picture[..., 0] > 190) & (picture[..., 0] < 220)


def rows_of(mask):
    return np.flatnonzero(mask.any(axis=1))


def floor_row(picture):
    return picture[:, -3].sum(axis=1).argmin()


def test_from_the_front_the_left_side_is_on_the_right_and_the_feet_on_the_floor(render, sit):
    picture = render(sit, "--view", "front", "--frame", "1", "--no-ghost")
    assert np.nonzero(blue(picture))[1].mean() > np.nonzero(amber(picture))[1].mean()
    assert abs(rows_of(blue(picture) | amber(picture))[-1] - floor_row(picture)) <= 2
    assert not red(picture).any()


def test_the_result_fills_the_picture_at_any_scale(render, sit):
    full, half = (render(sit, "--view", "front", "--frame", "1", "--scale", s) for s in (1, 0.5))
    assert len(rows_of(blue(half))) == pytest.approx(len(rows_of(blue(full))), abs=3)
    assert abs(rows_of(blue(half))[-1] - floor_row(half)) <= 2


@pytest.mark.parametrize(
    ("recipe", "differs"),
    [([], False), (["--trim", "5:60", "--fps", "15"], False), (["--rotate", "head:30,0,0"], True)],
)
def test_the_ghost_is_drawn_only_when_it_differs(render, walk, recipe, differs):
    pictures = [render(walk, "--frame", "9", *recipe, *more) for more in ([], ["--no-ghost"])]
    assert np.array_equal(*pictures) != differs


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


def outline(picture):
    """For each column with stone in it, how many pixels that rises above the floor."""
    mask = stone(picture)
    return floor_row(picture) - mask.argmax(axis=0)[mask.sum(axis=0) > 2]


def test_stairs_are_six_solid_steps_that_the_feet_stand_on(render):
    picture = render(FAULTS / "stairs.bvh", *SIDE, "--frame", 45)
    heights, widths = np.unique(outline(picture), return_counts=True)
    steps = heights[widths > 10]
    assert len(steps) == 6
    # Each is 150 mm high and 500 mm deep, and the figure has one foot on the third.
    assert np.diff(steps) == pytest.approx(0.3 * np.median(widths[widths > 10]), abs=2)
    soles = floor_row(picture) - rows_of(blue(picture) | amber(picture))[-1]
    assert soles == pytest.approx(steps[2], abs=3)
    assert not stone(render(FAULTS / "walk.bvh", *SIDE)).sum(axis=0).max() > 2


def test_stairs_in_front_do_not_hide_the_legs(render):
    picture = render(FAULTS / "stairs.bvh", "--view", "front", "--no-ghost", "--frame", 0)
    bluish = picture[..., 2] - picture[..., 0] > 35
    assert rows_of(stone(picture))[0] < floor_row(picture) - 50
    assert rows_of(bluish)[-1] > floor_row(picture) - 25


def test_stairs_that_lead_down_have_not_sunk_until_the_body_is_lower_still(render, tmp_path):
    clip = plain_bvh.read(FAULTS / "stairs.bvh")
    clip.rows = clip.rows[::-1]
    clip.channel("Hips", "Yposition")[:] -= 90
    down = motions.write(clip, tmp_path / "down.bvh")
    picture = render(down, *SIDE, "--frame", 60)
    assert rows_of(blue(picture))[-1] > floor_row(picture) + 40
    assert not red(picture).any()
    assert red(render(down, *SIDE, "--frame", 60, "--offset", "0,-100,0")).any()


def walk_on_slope(slope):
    """The plain walk, upright, with its knees bent afresh to put its feet on a ramp."""
    clip = plain_bvh.read(FAULTS / "walk.bvh")
    places = clip.positions()
    places[..., 1] += slope * places[..., 2]
    clip.channel("Hips", "Yposition")[:] = places[:, 0, 1] - 6
    for side in ("Left", "Right"):
        names = [side + part for part in ("UpLeg", "Leg", "Foot")]
        hip, knee, ankle = map(clip.names.index, names)
        thigh, shin = (np.linalg.norm(clip.joints[joint].offset) for joint in (knee, ankle))
        _, down, back = (places[:, hip] - places[:, ankle] - [0, 6, 0]).T
        reach = np.hypot(down, back)
        lean, bend = (
            np.arccos(np.clip((reach**2 + a**2 - b**2) / (2 * reach * a), -1, 1))
            for a, b in ((thigh, shin), (shin, thigh))
        )
        angles = [clip.channel(name, "Xrotation") for name in names]
        pitch = sum(angles) - np.degrees(np.arctan(slope))
        angles[0][:] = np.degrees(np.arctan2(back, down) - lean)
        angles[1][:] = np.degrees(lean + bend)
        angles[2][:] = pitch - angles[0] - angles[1]
    return clip


def test_a_ramp_is_a_wedge_of_its_own_slope(render, tmp_path):
    heights = outline(render(motions.write(walk_on_slope(0.2), tmp_path / "ramp.bvh"), *SIDE))
    assert len(heights) > 150
    assert np.polyfit(range(len(heights)), heights, 1)[0] == pytest.approx(0.2, abs=0.02)


def test_a_tilted_floor_is_drawn_at_its_angle_until_it_is_levelled(render):
    def find_line(*options):
        picture = render(FAULTS / "tilted-floor.bvh", *SIDE, "--frame", 30, *options)
        return np.nonzero(np.abs(picture - [0xE6, 0x61, 0]).max(axis=2) < 25)

    rows, columns = find_line()
    assert np.degrees(np.arctan(np.polyfit(columns, rows, 1)[0])) == pytest.approx(8, abs=0.7)
    assert len(find_line("--level")[0]) == 0


def test_a_steady_offset_that_passes_is_not_painted_as_sunk(render, tmp_path):
    clip = plain_bvh.read(FAULTS / "walk.bvh")
    clip.channel("Hips", "Yposition")[:] -= 3
    clip.channel("Hips", "Yposition")[20] -= 2.5
    assert not red(render(motions.write(clip, tmp_path / "a.bvh"), *SIDE, "--frame", 20)).any()
    clip.channel("Hips", "Yposition")[:] -= 6
    assert red(render(motions.write(clip, tmp_path / "b.bvh"), *SIDE, "--frame", 20)).any()


def test_a_frame_unlike_the_rest_is_in_the_picture_from_head_to_foot(render, sit, walk, tmp_path):
    far = plain_bvh.read(walk)
    far.channel("hip", "Zposition")[1:] += 1400
    leap = motions.stand(10)
    leap.channel("hip", "Yposition")[137] += 40
    for path, *options in [
        (motions.write(far, tmp_path / "far.bvh"), "--frame", 0),
        (motions.write(leap, tmp_path / "leap.bvh"), "--frame", 137, "--body", "file"),
        (sit, "--frame", 0, "--trim", "70:"),
    ]:
        picture = render(path, "--view", "front", "--no-ghost", *options)
        assert blue(picture).sum() > 300
        # The top row is all sky.
        assert np.ptp(picture[0, 100:], axis=0).max() < 5


@pytest.mark.parametrize("option", [("--frame", "999"), ("--view", "back"), ("--size", "9x9")])
def test_bad_values_are_refused_and_leave_no_file(cli, walk, tmp_path, option):
    done = cli("render", walk, "-o", tmp_path / "a.png", *option, status=2)
    assert option[0] in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_character_is_drawn_in_its_colours_and_red_below_the_floor(render, tmp_path):
    front = ("--view", "front", "--no-ghost")
    standing = render(CHARACTER, "--take=Wave", *front)
    assert not red(standing)[floor_row(standing) + 2 :].any()
    sunk = render(CHARACTER, "--take=Wave", "--offset=0,-300,0", *front)
    assert red(sunk)[floor_row(sunk) + 2 :].sum() > 300
    assert (render(CHARACTER, "--take=Wave", "--skeleton", *front) != standing).any(
        axis=2
    ).sum() > 300

    subprocess.run(["convert", "-size", "2x2", "xc:lime", tmp_path / "lime.png"], check=True)
    model = Gltf()
    model.paint("lime.png")
    picture = render(model.write(tmp_path / "arm.gltf"), "--frame=0", "--no-ghost")
    assert (picture[..., 1] > picture[..., 0] + picture[..., 2] + 60).sum() > 300


def green(picture):
    return (picture[..., 1] - picture[..., 0] > 50) & (picture[..., 1] > picture[..., 2])


def test_what_is_left_out_is_dimmed(render, walk):
    whole, upper = (render(walk, *SIDE, "--joints", group) for group in ("all", "upper-body"))
    below = slice(2 * HEIGHT // 3, HEIGHT * 5 // 6)
    assert (blue(whole) | amber(whole))[below].sum() > 200
    assert (blue(upper) | amber(upper))[below].sum() < 20
    assert (blue(upper) | amber(upper)).sum() > 200


def test_a_sit_beneath_keeps_the_legs_until_it_is_outranked(render, walk):
    def tallness(*options):
        picture = render(walk, *SIDE, "--frame=30", *options)
        return np.ptp(rows_of(blue(picture) | amber(picture)))

    assert tallness("--over=sit", "--priority=3") < 0.8 * tallness()
    assert tallness("--over=sit", "--priority=4") == tallness()


def test_a_partner_is_drawn_where_it_is_put(render, walk):
    def find_column(distance):
        picture = render(
            walk, *SIDE, "--frame=1", "--partner", walk, "--partner-distance", distance
        )
        assert green(picture).sum() > 200
        return np.nonzero(green(picture))[1].mean() - np.nonzero(amber(picture))[1].mean()

    assert green(render(walk, *SIDE)).sum() == 0
    assert find_column(2500) * find_column(-2500) < 0


def test_a_seat_is_drawn(render, sit):
    assert stone(render(sit, *SIDE, "--seat=450", "--fix")).sum() > 500
    assert stone(render(sit, *SIDE)).sum() < 50
