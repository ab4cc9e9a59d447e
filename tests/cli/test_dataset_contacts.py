"""A dataset's foot contacts, where pybvh's are wrong."""

import motions
import numpy as np
import plain_bvh
import pytest
from datasets import build, build_theirs, fill, sided

MIXAMO = "corpus/mixamo-blender-walk.bvh"


def by_side(dataset, index=0):
    """The left foot's column, then the right's."""
    names = [name.split(":")[-1].lower() for name in dataset["skeleton_info"]["foot_joints"]]
    return dataset["clips"][index]["foot_contacts"][:, np.argsort(names)]


def contacts_of(cli, tmp_path, clip, *options):
    folder = motions.write(clip, fill(tmp_path / "clips") / "a.bvh").parent
    return by_side(build(cli, folder, "--foot-contacts", *options))


@pytest.mark.parametrize("name", ["fair-jump-zup", "xsens-sit"])
def test_a_retargeted_clip_keeps_the_contacts_that_pybvh_finds_in_its_source(
    cli, tmp_path, shared, name
):
    folder = fill(tmp_path / "clips", a=shared(f"corpus/{name}.bvh"))
    expected = by_side(build_theirs(folder, include_foot_contacts=True))
    dataset = build(cli, folder, "--foot-contacts", "--retarget", shared(MIXAMO))
    found = by_side(dataset)

    assert all(name.endswith("ToeBase") for name in dataset["skeleton_info"]["foot_joints"])
    assert ((found == expected[-len(found) :]).mean(axis=0) > 0.8).all()


def test_a_retargeted_walk_stands_for_seven_tenths_of_the_time(cli, tmp_path, shared):
    folder = fill(tmp_path / "clips", a=shared("corpus/lafan1-walk.bvh"))
    own, found = (
        by_side(build(cli, folder, "--foot-contacts", *recipe))
        for recipe in ([], ["--retarget", shared(MIXAMO)])
    )

    assert found.mean(axis=0) == pytest.approx(0.7, abs=0.08)
    assert (found == own).mean() > 0.9


@pytest.mark.parametrize(("millimetres", "is_down"), [(15, True), (30, True), (250, False)])
def test_a_foot_that_never_lifts_is_down_unless_it_is_held_up(cli, tmp_path, millimetres, is_down):
    clip = motions.stand(2)
    [thigh] = (joint for joint in clip.joints if joint.name == "lThigh")
    thigh.offset = np.add(thigh.offset, [0, millimetres / 1000 / motions.INCH, 0])

    assert contacts_of(cli, tmp_path, clip).mean(axis=0).tolist() == [is_down, True]


@pytest.mark.parametrize("stride", [0, 1.2], ids=["on the spot", "creeping"])
@pytest.mark.parametrize("rate", [[], ["--fps", 60]], ids=str)
def test_feet_that_are_never_still_have_contacts(cli, tmp_path, walk, stride, rate):
    folder = fill(tmp_path / "sound", a=sided(walk))
    expected = by_side(build_theirs(folder, include_foot_contacts=True))[1:]
    clip = motions.stretched(plain_bvh.read(walk), "hip", stride)
    found = contacts_of(cli, tmp_path, clip, *rate)[:: 2 if rate else 1]

    assert found[expected == 1].mean() > 0.9
    # A walker's foot is in the air for four tenths of each stride.
    assert found.mean(axis=0) == pytest.approx(0.6, abs=0.15)


@pytest.mark.parametrize("name", ["cmu-daz-walk", "mobu-walk", "makehuman-walk"])
def test_real_walks_that_pybvh_leaves_in_the_air(cli, tmp_path, shared, name):
    folder = fill(tmp_path / "clips", a=shared(f"corpus/{name}.bvh"))
    dataset = build(cli, folder, "--foot-contacts")

    assert by_side(dataset).mean(axis=0) == pytest.approx(0.6, abs=0.15)
    assert by_side(dataset).any(axis=1).mean() > 0.9
    assert "in 1 clip (a), pybvh’s rule misses a foot" in dataset["said"]


def test_a_helper_that_is_named_as_a_foot_is_none(cli, tmp_path, walk):
    clip = plain_bvh.read(walk)
    clip.joints.append(plain_bvh.Joint("Footsteps", 0, (0, -40, 0), ["Zrotation"]))
    clip.rows = np.column_stack([clip.rows, np.zeros(len(clip.rows))])
    folder = motions.write(clip, fill(tmp_path / "clips") / "a.bvh").parent
    feet = build(cli, folder, "--foot-contacts")["skeleton_info"]["foot_joints"]

    assert sorted(feet) == ["lFoot", "rFoot"]


@pytest.mark.parametrize("name", ["xsens-sit", "zup-jump", "zup-metres-walk", "mobu-geno-bind"])
@pytest.mark.parametrize("options", [["--keep-reference"], ["--float32", "--fps", 25]], ids=str)
def test_a_mirror_image_has_the_originals_contacts_swapped(cli, tmp_path, shared, name, options):
    folder = fill(tmp_path / "clips", a=shared(f"corpus/{name}.bvh"))
    dataset = build(cli, folder, "--foot-contacts", "--add-mirrored", *options)

    assert by_side(dataset).any(axis=0).all()
    np.testing.assert_array_equal(by_side(dataset, 1), by_side(dataset)[:, ::-1])


def test_named_feet_swap_with_their_twins(cli, tmp_path, walk):
    folder = fill(tmp_path / "clips", a=walk)

    def mirror(feet):
        clips = build(cli, folder, "--foot-joints", feet, "--add-mirrored")["clips"]
        return [clip["foot_contacts"] for clip in clips]

    original, image = mirror("lFoot,EndSitelFoot,rFoot,EndSiterFoot")
    np.testing.assert_array_equal(image, original[:, [2, 3, 0, 1]])
    assert (mirror("lFoot")[1] == mirror("rFoot")[0]).mean() > 0.95
