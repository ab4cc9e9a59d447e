"""One known performance, written onto rigs with any names, zero pose, axes and unit.

The performer is defined in a T-pose, in metres with Y up, facing +Z. `perform` gives each joint's
turn away from that pose, which is the right answer for any retargeting of it.
"""

import numpy as np
from plain_bvh import turn_about

FINGERS = {"thumb": 0.035, "index": 0.03, "middle": 0.01, "ring": -0.01, "little": -0.03}
LIMBS = ["collar", "upper-arm", "forearm", "hand", "thigh", "shin", "foot", "toes"]
ANKLE_HEIGHT = 0.08
N_FRAMES = 61


def turn(axis, degrees):
    return turn_about("xyz".index(axis), np.radians(np.atleast_1d(degrees)))


def build_body(n_spine=2, fingers=True, leg=0.85):
    """{bone: (parent, offset)}, depth first."""
    body = {"hips": (None, (0, 0, 0))}
    parent = "hips"
    for bone in [*(f"spine{i}" for i in range(n_spine)), "chest"]:
        body[bone] = (parent, (0, 0.08 if parent == "hips" else 0.24 / n_spine, 0))
        parent = bone
    body["neck"], body["head"] = ("chest", (0, 0.2, 0)), ("neck", (0, 0.1, 0))
    for side, x in (("left-", 1), ("right-", -1)):
        body[side + "collar"] = ("chest", (0.04 * x, 0.15, 0))
        for above, bone, length in zip(LIMBS[:3], LIMBS[1:4], (0.14, 0.28, 0.25), strict=True):
            body[side + bone] = (side + above, (length * x, 0, 0))
        for finger, z in FINGERS.items() if fingers else ():
            is_thumb = finger == "thumb"
            step = (0.025 * x, 0, 0.025) if is_thumb else (0.03 * x, 0, 0)
            body[f"{side}{finger}-1"] = (side + "hand", ((0.02 if is_thumb else 0.09) * x, 0, z))
            for k in (2, 3):
                body[f"{side}{finger}-{k}"] = (f"{side}{finger}-{k - 1}", step)
    for side, x in (("left-", 1), ("right-", -1)):
        body[side + "thigh"] = ("hips", (0.09 * x, -0.05, 0))
        body[side + "shin"] = (side + "thigh", (0, -0.52 * leg, 0))
        body[side + "foot"] = (side + "shin", (0, -0.48 * leg, 0))
        body[side + "toes"] = (side + "foot", (0, -ANKLE_HEIGHT, 0.14))
    return body


def perform(body):
    """Knee bends on flat feet while gliding forwards, with arms, spine and head busy."""
    phase = np.linspace(0, 4 * np.pi, N_FRAMES)
    wave, squat = np.sin(phase), 15 - 15 * np.cos(phase)
    n_spine = sum(bone.startswith("spine") for bone in body)
    local = {"hips": turn("y", 20 * wave), "head": turn("y", 35 * wave) @ turn("x", 10 * wave)}
    for bone in body:
        if bone.startswith("spine") or bone == "chest":
            local[bone] = turn("x", (10 + 20 * wave) / (n_spine + 1))
    for side, x in (("left-", 1), ("right-", -1)):
        local[side + "upper-arm"] = turn("z", x * (25 * wave - 50)) @ turn("x", 40 * x * wave)
        local[side + "forearm"] = turn("y", -x * (50 + 40 * np.cos(phase)))
        local[side + "hand"] = turn("x", 50 * wave) @ turn("z", 20 * np.cos(phase))
        local[side + "thigh"] = turn("x", -squat)
        local[side + "shin"] = turn("x", 2 * squat)
        local[side + "foot"] = turn("x", -squat)
        for finger in list(FINGERS)[1:]:
            for k in (1, 2, 3):
                local[f"{side}{finger}-{k}"] = turn("z", -x * squat)

    turns, places = {None: turn("x", 0 * phase)}, {None: np.zeros((N_FRAMES, 3))}
    for bone, (parent, offset) in body.items():
        turns[bone] = turns[parent] @ local.get(bone, np.eye(3))
        places[bone] = places[parent] + turns[parent] @ np.array(offset)
    height = ANKLE_HEIGHT - places["left-foot"][:, 1]
    return turns, np.stack([0.3 + 0 * phase, height, 0.5 + phase / 10], axis=1)


def _frame_in_t_pose(body, bone, pose):
    x = -1 if bone.startswith("right-") else 1
    in_arm = "-" in bone and bone.split("-", 1)[1] not in ("collar", *LIMBS[4:])
    if pose != "along-x":
        return turn("z", x * {"t": 0, "a": 45, "arms-down": 90}[pose] * in_arm)[0]
    children = [offset for parent, offset in body.values() if parent == bone]
    along = np.array(children[0] if children else body[bone][1], dtype=float)
    if bone.endswith("hand"):
        along = np.array([x, 0.0, 0])
    along /= np.linalg.norm(along)
    across = np.array([0, 1.0, 0] if abs(along[1]) < 0.1 else [1.0, 0, 0])
    frame = np.stack([along, across, np.cross(along, across)], axis=1)
    # Riggers roll each bone as they please.
    return frame @ turn("x", 90 * (len(bone) % 4))[0]


def to_zxy_degrees(m):
    z, y = np.arctan2(-m[:, 0, 1], m[:, 1, 1]), np.arctan2(-m[:, 2, 0], m[:, 2, 2])
    x = np.arcsin(np.clip(m[:, 2, 1], -1, 1))
    locked = np.abs(m[:, 2, 1]) > 1 - 1e-12
    z, y = np.where(locked, np.arctan2(m[:, 1, 0], m[:, 0, 0]), z), np.where(locked, 0, y)
    return np.degrees(np.stack([z, x, y], axis=1))


def write(path, body, name, pose="t", axes=None, unit=0.01):
    """`name` gives a bone's joint name, and `axes` turns the performer's world into the file's."""
    axes = np.eye(3) if axes is None else axes
    turns, path_of_hips = perform(body)
    frames = {bone: _frame_in_t_pose(body, bone, pose) @ axes.T for bone in body}
    if pose == "along-x":
        frames = {bone: frame @ axes for bone, frame in frames.items()}
    frames[None] = axes.T
    lines, columns = ["HIERARCHY"], [path_of_hips @ axes.T / unit]

    def add(bone):
        parent, offset = body[bone]
        x, y, z = frames[parent].T @ offset / unit
        moves = "3" if parent else "6 Xposition Yposition Zposition"
        lines.extend([f"{'JOINT' if parent else 'ROOT'} {name(bone)}", "{"])
        lines.append(f"OFFSET {x:.7f} {y:.7f} {z:.7f}")
        lines.append(f"CHANNELS {moves} Zrotation Xrotation Yrotation")
        above = (turns[parent] @ frames[parent]).transpose(0, 2, 1)
        columns.append(to_zxy_degrees(above @ turns[bone] @ frames[bone]))
        for child in body:
            if body[child][0] == bone:
                add(child)
        lines.append("}")

    add("hips")
    lines += ["MOTION", f"Frames: {N_FRAMES}", "Frame Time: 0.033333"]
    lines += [" ".join(f"{value:.6f}" for value in row) for row in np.hstack(columns)]
    path.write_text("\n".join(lines) + "\n")
    return path


def _namer(trunk, spine, limbs, sides=("Left{}", "Right{}"), finger=None, prefix=""):
    fingers = dict(zip(FINGERS, (finger or "").split()[1:], strict=False))

    def name(bone):
        if bone.startswith("spine"):
            return prefix + spine.split()[int(bone[5:])]
        if "-" not in bone:
            return prefix + trunk.split()[["hips", "chest", "neck", "head"].index(bone)]
        side, rest = bone.split("-", 1)
        if rest in LIMBS:
            word = limbs.split()[LIMBS.index(rest)]
        else:
            word = finger.split()[0].format(fingers[rest[:-2]], rest[-1])
        return prefix + sides[side == "right"].format(word)

    return name, len(spine.split()), finger is not None


_HUMANIK = "Shoulder Arm ForeArm Hand UpLeg Leg Foot ToeBase"
_HAND = "Hand{}{} Thumb Index Middle Ring Pinky"

# Each is (name, number of spine joints, whether it has fingers).
FAMILIES = {
    "cmu": _namer("Hips Spine1 Neck Head", "LowerBack Spine", _HUMANIK),
    "mixamo": _namer(
        "Hips Spine2 Neck Head", "Spine Spine1", _HUMANIK, finger=_HAND, prefix="mixamorig:"
    ),
    "motionbuilder": _namer("Hips Spine3 Neck Head", "Spine Spine1 Spine2", _HUMANIK, finger=_HAND),
    "daz": _namer(
        "hip chestUpper neckLower head",
        "abdomenLower abdomenUpper chestLower",
        "Collar ShldrBend ForearmBend Hand ThighBend Shin Foot Toe",
        ("l{}", "r{}"),
        "{}{} Thumb Index Mid Ring Pinky",
    ),
    "rokoko": _namer(
        "Hips Spine4 Neck Head",
        "Spine1 Spine2 Spine3",
        "Shoulder Arm ForeArm Hand Thigh Shin Foot Toe",
        finger="Finger{}Joint{} 1 2 3 4 5",
    ),
    "xsens": _namer(
        "Hips Chest4 Neck Head",
        "Chest Chest2 Chest3",
        "Collar Shoulder Elbow Wrist Hip Knee Ankle Toe",
    ),
    "mocopi": _namer(
        "root torso_7 neck_1 head",
        " ".join(f"torso_{i}" for i in range(1, 7)),
        "shoulder up_arm low_arm hand up_leg low_leg foot toes",
        ("l_{}", "r_{}"),
    ),
    "lafan1": _namer("Hips Spine2 Neck Head", "Spine Spine1", _HUMANIK.removesuffix("Base")),
    "bandai": _namer(
        "Hips Chest Neck Head",
        "Spine",
        "Shoulder UpperArm LowerArm Hand UpperLeg LowerLeg Foot Toes",
        ("{}_L", "{}_R"),
    ),
}


def second_life_name(bone):
    trunk = {"hips": "mPelvis", "chest": "mChest", "neck": "mNeck", "head": "mHead"}
    if bone in trunk:
        return trunk[bone]
    side, rest = bone.split("-", 1)
    if rest in LIMBS:
        words = ["Collar", "Shoulder", "Elbow", "Wrist", "Hip", "Knee", "Ankle", "Foot"]
        word = words[LIMBS.index(rest)]
    else:
        word = "Hand" + rest[:-2].replace("little", "pinky").title() + rest[-1]
    return f"m{word}{side.title()}"
