import subprocess
import sys

import plain_bvh
import pytest
from places import ROOT, SAMPLES


def test_the_generator_reproduces_the_samples(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts" / "make-samples", tmp_path], check=True)
    made = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert made == {path.name: path.read_bytes() for path in SAMPLES.iterdir()}


@pytest.mark.parametrize("name", ["walk.bvh", "ground-sit.bvh"])
def test_a_sample_is_a_clean_second_life_clip(cli, name):
    [info] = cli.json("info", SAMPLES / name)
    assert info["frames"] == len(plain_bvh.read(SAMPLES / name).rows)
    assert (info["up"], info["metres_per_unit"]) == ("y", 0.0254)
    assert info["reference_frame"]
    assert info["warnings"] == []
