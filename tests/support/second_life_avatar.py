"""The bones of Second Life's avatar that bear weight, posed as its viewer poses them."""

import numpy as np

# Name, its BVH alias, its parent, and metres forward, left and up, from avatar_skeleton.xml. The
# pelvis is at the height that puts the soles on the floor.
BONES = [
    ("mPelvis", "hip", None, (0, 0, 1.061)),
    ("mSpine1", None, "mPelvis", (0, 0, 0.084)),
    ("mSpine2", None, "mSpine1", (0, 0, -0.084)),
    ("mTorso", "abdomen", "mSpine2", (0, 0, 0.084)),
    ("mSpine3", None, "mTorso", (-0.015, 0, 0.205)),
    ("mSpine4", None, "mSpine3", (0.015, 0, -0.205)),
    ("mChest", "chest", "mSpine4", (-0.015, 0, 0.205)),
    ("mNeck", "neck", "mChest", (-0.01, 0, 0.251)),
    ("mHead", "head", "mNeck", (0, 0, 0.076)),
    ("mCollarLeft", "lCollar", "mChest", (-0.021, 0.085, 0.165)),
    ("mShoulderLeft", "lShldr", "mCollarLeft", (0, 0.079, 0)),
    ("mElbowLeft", "lForeArm", "mShoulderLeft", (0, 0.248, 0)),
    ("mWristLeft", "lHand", "mElbowLeft", (0, 0.205, 0)),
    ("mCollarRight", "rCollar", "mChest", (-0.021, -0.085, 0.165)),
    ("mShoulderRight", "rShldr", "mCollarRight", (0, -0.079, 0)),
    ("mElbowRight", "rForeArm", "mShoulderRight", (0, -0.248, 0)),
    ("mWristRight", "rHand", "mElbowRight", (0, -0.205, 0)),
    ("mHipLeft", "lThigh", "mPelvis", (0.034, 0.127, -0.041)),
    ("mKneeLeft", "lShin", "mHipLeft", (-0.001, -0.046, -0.491)),
    ("mAnkleLeft", "lFoot", "mKneeLeft", (-0.029, 0.001, -0.468)),
    ("mHipRight", "rThigh", "mPelvis", (0.034, -0.129, -0.041)),
    ("mKneeRight", "rShin", "mHipRight", (-0.001, 0.049, -0.491)),
    ("mAnkleRight", "rFoot", "mKneeRight", (-0.029, 0, -0.468)),
]


def pose(keys, n_frames, size):
    """`keys` maps names to local positions and rotations in every frame, or None for either. Gives
    names, world positions and world rotations; each bone comes under all of its names."""
    world = {None: (np.zeros((n_frames, 3)), np.tile(np.eye(3), (n_frames, 1, 1)))}
    for name, alias, parent, (forward, left, up) in BONES:
        spellings = [spelling for spelling in (name, f"avatar_{name}", alias) if spelling]
        position, rotation = next((keys[s] for s in spellings if s in keys), (None, None))
        offset = np.tile(size * np.array([left, up, forward]), (n_frames, 1))
        if position is not None:
            offset = position + (offset if parent is None else 0)
        origin, above = world[parent]
        placed = origin + np.einsum("fij,fj->fi", above, offset)
        world |= dict.fromkeys(spellings, (placed, above if rotation is None else above @ rotation))
    del world[None]
    return [*world], *(np.stack(part, axis=1) for part in zip(*world.values(), strict=True))
