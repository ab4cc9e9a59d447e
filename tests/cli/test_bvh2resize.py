import numpy as np
import plain_bvh
import pytest

POSITIONS = ["Xposition", "Yposition", "Zposition"]


def travel(clip):
    return np.column_stack([clip.channel(clip.names[0], channel) for channel in POSITIONS])


@pytest.mark.parametrize("arguments", [["-f", "0.25"], ["-f0.25"], ["-f", "1/4"]])
def test_it_agrees_with_hips_mode(bvh2resize, cli, sit, arguments):
    done = bvh2resize(*arguments, stdin=sit.read_bytes())
    assert done.stdout == cli("convert", sit, "-o", "-", "--scale", "0.25").stdout
    assert done.stderr == ""


@pytest.mark.parametrize("name", ["baseline", "rotation-first-root", "loose-layout"])
def test_channels_are_found_by_name(bvh2resize, cases, name):
    done = bvh2resize("-f", "0.5", stdin=(cases / f"{name}.bvh").read_bytes())
    assert travel(plain_bvh.parse(done.stdout)).tolist() == [[0, 90, 0], [1, 90.5, 2.5], [2, 91, 5]]


def test_off_the_origin_it_scales_about_the_origin_and_says_so(bvh2resize, cases):
    text = (cases / "baseline.bvh").read_text().replace("\n0.0 90.0 0.0 ", "\n8 90 6 ")
    done = bvh2resize("-f", "0.5", stdin=text)
    assert travel(plain_bvh.parse(done.stdout)).tolist() == [[8, 90, 6], [1, 90.5, 2.5], [2, 91, 5]]
    assert "off the origin" in done.stderr


@pytest.mark.parametrize("option", ["-h", "--help"])
def test_help(bvh2resize, option):
    assert "FRACTION" in bvh2resize(option).stdout


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ([], 1),
        (["-f"], 1),
        (["-f", "0.3", "in.bvh"], 1),
        (["-f", "small"], 2),
        (["-f", "-1"], 2),
        (["-f", "0.3"], 3),
    ],
)
def test_a_failure_writes_only_a_message(bvh2resize, arguments, status):
    done = bvh2resize(*arguments, stdin="not a clip\n", status=status)
    assert done.stderr
    assert not done.stdout
