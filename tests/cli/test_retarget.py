"""Retargeting, measured with matrix kinematics against a known performance and real captures."""

import made_rigs
import numpy as np
import plain_bvh
import pytest
from figures import (
    AXES,
    INCH,
    LONG_BONES,
    SIDES,
    SL_LEG,
    Z_UP,
    Figure,
    convert,
    degrees_apart,
    degrees_between,
    make,
)
from made_rigs import FAMILIES, second_life_name, turn


@pytest.mark.parametrize("axes", AXES)
@pytest.mark.parametrize("pose", ["t", "a", "arms-down", "along-x"])
@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.sweep
def test_a_known_performance_arrives_in_second_life(cli, tmp_path, family, pose, axes):
    path, body = make(tmp_path, family, pose, axes)
    turns, hips = made_rigs.perform(body)
    clip = convert(cli, path, "--retarget", "second-life")
    result = Figure(clip, second_life_name, metres=INCH, skip=1)

    # Zero is the T-pose there too, so twist shows as well as direction.
    for bone in body:
        if bone.startswith("spine") or "thumb" in bone:
            continue
        # Second Life's legs lean by up to 5.7° at rest, and its fingers splay by up to 44°.
        if bone[-1].isdigit() and bone[-1] != "3":
            aim = result.bone(bone, bone[:-1] + str(int(bone[-1]) + 1))
            assert degrees_between(aim, turns[bone] @ body[bone[:-1] + "2"][1]).max() < 0.1, bone
        elif not bone[-1].isdigit():
            limit = 6 if bone.endswith(("thigh", "shin")) else 2
            assert degrees_apart(result.rotation(bone), turns[bone]).max() < limit, bone
    for start, end in LONG_BONES:
        assert degrees_between(result.bone(start, end), turns[start] @ body[end][1]).max() < 0.1
    assert ("mHandIndex1Left" in clip.names) == FAMILIES[family][2]

    for side in SIDES:
        assert np.abs(result.place(side + "toes")[:, 1]).max() < 0.015
    travel = result.centre() - result.centre()[0]
    assert travel == pytest.approx((hips - hips[0]) * SL_LEG / 0.85, abs=0.005)
    assert result.place("hips")[0, [0, 2]] == pytest.approx([0, 0], abs=1e-6)


@pytest.mark.parametrize(
    ("family", "pose", "axes"),
    [
        ("daz", "a", "z-up-m"),
        ("bandai", "along-x", "y-up-cm"),
        ("motionbuilder", "along-x", "z-up-m"),
        ("mocopi", "arms-down", "facing-x-mm"),
        ("xsens", "t", "z-up-facing-back-in"),
    ],
)
@pytest.mark.parametrize("source_pose", ["a", "along-x"])
def test_another_file_gets_what_it_would_have_recorded(
    cli, tmp_path, family, pose, axes, source_pose
):
    source, body = make(tmp_path, "mixamo", source_pose)
    target, target_body = make(tmp_path, family, pose, axes, leg=0.75, stem="target")
    clip, recorded = convert(cli, source, "--retarget", target), plain_bvh.read(target)
    result, truth = (Figure(c, FAMILIES[family][0], *AXES[axes]) for c in (clip, recorded))

    assert clip.joints == recorded.joints
    for bone in target_body:
        limit = 4 if bone.startswith("spine") else 2
        assert degrees_apart(result.rotation(bone), truth.rotation(bone)).max() < limit, bone
    assert result.place("left-toes")[:, 1] == pytest.approx(0, abs=0.002)
    hips = made_rigs.perform(body)[1]
    assert result.centre()[:, [0, 2]] == pytest.approx(hips[:, [0, 2]] * 0.75 / 0.85, abs=0.001)


def test_twist_joints_hand_over_their_twist(cli, tmp_path):
    path, body = make(tmp_path, "mixamo")
    turns = made_rigs.perform(body)[0]
    clip = plain_bvh.read(path)
    hierarchy, _ = path.read_text().split("MOTION")
    # A roll joint below the upper arm takes its last turn, about Y here, which is a leg's twist.
    thigh = clip.joints[clip.names.index("mixamorig:RightUpLeg")]
    roll = "JOINT RightUpLegRoll\n{\nOFFSET 0 0 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n"
    hierarchy = hierarchy.replace("JOINT mixamorig:RightLeg\n", roll + "JOINT mixamorig:RightLeg\n")
    twist = np.linspace(0, 40, len(clip.rows))
    rows = np.insert(clip.rows, thigh.first_column + 3, [0 * twist, 0 * twist, twist], axis=1)
    lines = [" ".join(map(str, row)) for row in rows]
    path.write_text(
        f"{hierarchy}}}\nMOTION\nFrames: {len(rows)}\nFrame Time: 0.04\n" + "\n".join(lines)
    )
    result = Figure(convert(cli, path, "--retarget", "second-life"), second_life_name, skip=1)
    expected = turns["right-thigh"] @ turn("y", twist)
    assert degrees_apart(result.rotation("right-thigh"), expected).max() < 6


def corpus_names(limbs, sides=("Left{}", "Right{}")):
    words = dict(zip(made_rigs.LIMBS[1:7], limbs.split(), strict=True))
    return lambda bone: sides[bone.startswith("right")].format(words[bone.split("-", 1)[1]])


HUMANIK = corpus_names("Arm ForeArm Hand UpLeg Leg Foot")
XSENS = corpus_names("Shoulder Elbow Wrist Hip Knee Ankle")
MOCOPI = corpus_names("up_arm low_arm hand up_leg low_leg foot", ("l_{}", "r_{}"))
BANDAI = corpus_names("UpperArm LowerArm Hand UpperLeg LowerLeg Foot", ("{}_L", "{}_R"))
DAZ = corpus_names("Shldr ForeArm Hand Thigh Shin Foot", ("l{}", "r{}"))
CORPUS = {
    "cmu-cgspeed-walk": HUMANIK,
    "mixamo-blender-walk": HUMANIK,
    "mixamo-blender-6ch": HUMANIK,
    "mobu-walk": HUMANIK,
    "mobu-backflip": HUMANIK,
    "cmu-daz-walk": DAZ,
    "daz-names-boxing": DAZ,
    "rokoko-dance": HUMANIK,
    "xsens-sit": XSENS,
    "xsens-240hz": XSENS,
    "mocopi-jump": MOCOPI,
    "lafan1-walk": HUMANIK,
    "bandai-walk": BANDAI,
    "bandai-dash": BANDAI,
    "zup-metres-walk": corpus_names("humerus radius hand femur tibia foot", ("l{}", "r{}")),
}


def load_pair(cli, path):
    """The source and its retargeting, with the source turned as the result was."""
    [info] = cli.json("info", path)
    skip = int(info["reference_frame"])
    clip = convert(cli, path)
    for joint in clip.joints:
        joint.name = joint.name.split(":")[-1]
    result = Figure(
        convert(cli, path, "--retarget", "second-life"), second_life_name, None, INCH, 1
    )
    upright = Z_UP if info["up"] == "z" else np.eye(3)
    turned = [
        Figure(clip, CORPUS[path.stem], upright @ yaw, 1, skip)
        for yaw in turn("y", [0, 90, 180, 270])
    ]
    across = ("right-thigh", "left-thigh")
    return result, min(
        turned, key=lambda s: degrees_between(s.bone(*across), result.bone(*across)).mean()
    )


@pytest.mark.sweep
@pytest.mark.parametrize("stem", CORPUS)
def test_real_captures_keep_their_limbs_and_path(cli, shared, stem):
    result, source = load_pair(cli, shared(f"corpus/{stem}.bvh"))

    for bone in LONG_BONES:
        assert degrees_between(result.bone(*bone), source.bone(*bone)).max() < 0.1, bone
    for side, x in zip(SIDES, (1, -1), strict=True):
        for upper, middle, end, hinge in [
            ("thigh", "shin", "foot", (1, 0, 0)),
            ("upper-arm", "forearm", "hand", (0, -x, 0)),
        ]:
            above, below = (
                result.bone(side + a, side + b) for a, b in [(upper, middle), (middle, end)]
            )
            bent = degrees_between(above, below) > 30
            off = degrees_between(np.cross(above, below), result.rotation(side + upper) @ hinge)
            # CMU builds its elbows 30° off square.
            assert not bent.any() or off[bent].mean() < 31, (side + upper, off[bent].mean())
    path, source_path = (f.centre() - f.centre()[0] for f in (result, source))
    scaled = source_path * SL_LEG / source.leg()
    assert path[:, [0, 2]] == pytest.approx(scaled[:, [0, 2]], abs=0.002)
    assert np.abs(path - scaled)[:, 1].mean() < 0.03
    assert degrees_between(result.bone("right-thigh", "left-thigh")[0], np.array([1, 0, 0])) < 75


@pytest.mark.parametrize("stem", [stem for stem in CORPUS if "walk" in stem])
def test_real_walks_stand_flat_and_look_ahead(cli, shared, stem):
    result, _ = load_pair(cli, shared(f"corpus/{stem}.bvh"))
    up = np.array([0, 1, 0])

    for side, other in (SIDES, SIDES[::-1]):
        shin = result.bone(side + "foot", side + "shin")
        lower = result.place(side + "foot")[:, 1] < result.place(other + "foot")[:, 1]
        planted = lower & (degrees_between(shin, up) < 12)
        assert np.median(degrees_between(result.rotation(side + "foot")[planted] @ up, up)) < 11
    # LAFAN1's walker stands straight only at first, and then stoops.
    upright = slice(30 if stem == "lafan1-walk" else None)
    assert np.median(degrees_apart(*(result.rotation(b)[upright] for b in ("hips", "head")))) < 25
    for side in SIDES:
        arm = (result.rotation(side + bone)[upright] for bone in ("forearm", "hand"))
        assert np.median(degrees_apart(*arm)) < 30
