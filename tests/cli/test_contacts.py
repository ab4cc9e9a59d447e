"""Contacts, against force plates."""

import numpy as np
import plain_bvh
import pytest
from motions import judge, noisy, stretched, write


def flags(report, n_frames):
    planted = np.zeros((n_frames, 2), bool)
    for column, side in enumerate(("left", "right")):
        for first, last in report["contacts"][side]:
            planted[first : last + 1, column] = True
    return planted


@pytest.mark.parametrize(("name", "least"), [("walk", 0.95), ("run", 0.92)])
@pytest.mark.parametrize("change", ["none", "on the spot", "noise"])
def test_contacts_agree_with_the_plates(cli, shared, tmp_path, name, least, change):
    clip = plain_bvh.read(shared(f"floor/plates-{name}.bvh"))
    truth = np.loadtxt(shared(f"floor/plates-{name}.contacts")) > 0
    if change == "on the spot":
        clip = stretched(clip, clip.names[0], 0)
    if change == "noise":
        clip, least = noisy(clip, 1), 0.85
    found = flags(judge(cli, write(clip, tmp_path / "clip.bvh")), len(truth))
    assert 2 * (found & truth).sum() / (found.sum() + truth.sum()) >= least


@pytest.mark.parametrize("offset", ["0,0,0", "0,400,0", "0,-900,0"])
def test_a_foot_is_planted_while_it_is_still_wherever_the_floor_is(cli, walk, offset):
    clip = plain_bvh.read(walk)
    found = flags(judge(cli, walk, "--offset", offset), len(clip.rows))
    for column, foot in enumerate(("lFoot", "rFoot")):
        inches = np.linalg.norm(np.gradient(clip.positions(foot), axis=0), axis=1)[3:]
        assert found[3:, column][inches < 0.05].all()
        assert not found[3:, column][inches > 2].any()
