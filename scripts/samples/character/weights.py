"""Skin weights, which fade from one bone to the next."""

Weights = dict[str, float]


def ease(value: float, start: float, end: float) -> float:
    t = min(max((value - start) / (end - start), 0), 1)
    return t * t * (3 - 2 * t)


def mix(first: Weights, second: Weights, share: float) -> Weights:
    mixed = {
        bone: first.get(bone, 0) * (1 - share) + second.get(bone, 0) * share
        for bone in first | second
    }
    return {bone: weight for bone, weight in mixed.items() if weight > 0}


def fade(value: float, weights: Weights, *steps: tuple[str, float, float]) -> Weights:
    """Each step hands over to its bone as `value` goes from the step's start to its end."""
    for bone, start, end in steps:
        weights = mix(weights, {bone: 1}, ease(value, start, end))
    return weights


def swap_sides(weights: Weights) -> Weights:
    def swap(bone: str) -> str:
        return bone.replace("Left", "Right") if "Left" in bone else bone.replace("Right", "Left")

    return {swap(bone): weight for bone, weight in weights.items()}


def trunk(x: float, y: float) -> Weights:
    """The jumper and the trousers share these, so that neither pokes through the other."""
    spine = fade(y, {"Hips": 1}, ("Spine", 0.95, 1.09), ("Chest", 1.09, 1.25), ("Neck", 1.39, 1.5))
    thighs = fade(x, {"RightUpperLeg": 1}, ("LeftUpperLeg", -0.05, 0.05))
    return mix(spine, thighs, ease(y, 0.97, 0.75))


def as_bytes(weights: Weights) -> dict[str, int]:
    """The four strongest, in 255ths that add up exactly, as glTF requires."""
    # Rounding first keeps the last bit of a sine from deciding between equal weights.
    rounded = {bone: round(weight * 1e6) for bone, weight in weights.items()}
    bones = sorted(rounded, key=lambda bone: (-rounded[bone], bone))[:4]
    total = sum(rounded[bone] for bone in bones)
    shares = {bone: round(255 * rounded[bone] / total) for bone in bones}
    shares[bones[0]] += 255 - sum(shares.values())
    return {bone: share for bone, share in shares.items() if share > 0}
