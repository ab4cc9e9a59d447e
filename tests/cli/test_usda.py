"""USD stages, as OpenUSD reads them."""

import numpy as np
import plain_bvh
import pytest
from exported import (
    EVERY_CLIP,
    ODD_NAMES,
    SPARSE,
    TO_Y_UP,
    read_truth,
    write_odd_names,
    write_sparse,
)
from pxr import Usd, UsdGeom, UsdSkel, UsdValidation


@pytest.fixture
def export(cli, tmp_path):
    def run(source, *options, **settings):
        cli("convert", source, "-o", tmp_path / "out.usda", *options, **settings)
        stage = Usd.Stage.Open(str(tmp_path / "out.usda"))
        validators = UsdValidation.ValidationRegistry().GetOrLoadAllValidators()
        errors = UsdValidation.ValidationContext(validators).Validate(stage)
        assert [error.GetMessage() for error in errors] == []
        return stage

    return run


def get_skeleton(stage):
    return UsdSkel.Skeleton.Get(stage, "/Root/Skeleton")


def get_parents(stage):
    return list(UsdSkel.Topology(get_skeleton(stage).GetJointsAttr().Get()).GetParentIndices())


def play(stage, times):
    cache = UsdSkel.Cache()
    query = cache.GetSkelQuery(get_skeleton(stage))
    poses = [query.ComputeJointWorldTransforms(UsdGeom.XformCache(time)) for time in times]
    return np.array(poses)[:, :, 3, :3]


def check_against(stage, truth):
    assert stage.GetTimeCodesPerSecond() == pytest.approx(truth.fps)
    assert stage.GetStartTimeCode() == 1
    assert stage.GetEndTimeCode() == max(len(truth.joints), 1)
    assert UsdGeom.GetStageUpAxis(stage) == ("Z" if truth.up == "z" else "Y")
    assert UsdGeom.GetStageMetersPerUnit(stage) == pytest.approx(truth.metres_per_unit)
    if len(truth.joints) == 0:
        return
    times = range(1, len(truth.joints) + 1)
    played = play(stage, times)
    in_metres = played @ TO_Y_UP[UsdGeom.GetStageUpAxis(stage).lower()].T * truth.metres_per_unit
    assert in_metres.shape == truth.joints.shape
    assert np.linalg.norm(in_metres - truth.joints, axis=2).max() <= truth.tolerance

    extent = UsdSkel.Root(stage.GetDefaultPrim()).GetExtentAttr()
    boxes = np.stack([played.min(axis=1), played.max(axis=1)], axis=1)
    error = np.abs([np.array(extent.Get(time)) for time in times] - boxes).max()
    assert error * truth.metres_per_unit <= truth.tolerance


@pytest.mark.parametrize("source", EVERY_CLIP)
@pytest.mark.sweep
def test_openusd_plays_the_same_motion(cli, export, source):
    check_against(export(source), read_truth(cli, source))


@pytest.mark.parametrize("up", TO_Y_UP)
def test_any_up_axis_stays_up(cli, export, walk, up):
    stage = export(walk, "--body=file", f"--up={up}")
    check_against(stage, read_truth(cli, walk, up=up))
    bound = np.array(get_skeleton(stage).GetBindTransformsAttr().Get())[:, 3, :3]
    assert np.allclose(bound, play(stage, [Usd.TimeCode.Default()])[0], atol=1e-4)


def test_the_layout(export, walk):
    stage = export(walk, "--body=file")
    joints = plain_bvh.read(walk).joints
    assert [(str(prim.GetPath()), prim.GetTypeName()) for prim in stage.Traverse()] == [
        ("/Root", "SkelRoot"),
        ("/Root/Skeleton", "Skeleton"),
        ("/Root/Animation", "SkelAnimation"),
    ]
    assert get_parents(stage) == [-1 if joint.parent is None else joint.parent for joint in joints]
    rest = np.array(get_skeleton(stage).GetRestTransformsAttr().Get())
    assert np.allclose(rest[:, 3, :3], [joint.offset for joint in joints])
    assert (rest[:, :3, :3] == np.eye(3)).all()


def test_two_roots_stay_two(export, cases):
    assert get_parents(export(cases / "two-roots.bvh")) == [-1, 0, -1, 2]


def test_no_frames_gives_the_rest_pose(export, cases):
    assert play(export(cases / "frames-zero.bvh"), [1])[0, 2].tolist() == [3, 55, 3]


@pytest.mark.parametrize(("channels", "n_frames"), SPARSE)
def test_few_channels_and_few_frames(cli, export, tmp_path, channels, n_frames):
    source = write_sparse(tmp_path, channels, n_frames)
    check_against(export(source), read_truth(cli, source))


def test_odd_names_keep_their_parents_and_their_spelling(cli, export, tmp_path):
    source = write_odd_names(tmp_path)
    stage = export(source)
    check_against(stage, read_truth(cli, source))
    assert get_parents(stage) == list(range(-1, len(ODD_NAMES) - 1))
    assert get_skeleton(stage).GetJointsAttr().Get()[-1] == (
        "say__hi_/a_b/a_b_2/a_b_3/_SUM_1_/Twin/Twin_3/Twin_2/_9lives/"
        "back_slash/___/Armature/Figure/_/Tete/a_b_4/unit_end"
    )
    names = list(get_skeleton(stage).GetJointNamesAttr().Get())
    assert names == [*ODD_NAMES[:6], "Twin_3", *ODD_NAMES[7:-1], "unit_end"]


def test_scale_multiplies_lengths_in_any_locale(cli, export, walk, german):
    truth = read_truth(cli, walk)
    truth.joints = 0.3 * truth.joints
    check_against(export(walk, "--scale", "0.3", env=german), truth)
