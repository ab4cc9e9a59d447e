"""BVH text in the line layout that the Second Life uploader insists on."""

from collections.abc import Iterable, Iterator

from .geometry import Vector
from .skeleton import FRAMES_PER_SECOND, JOINTS, Pose

METRES_PER_INCH = 0.0254


def format_clip(poses: list[Pose]) -> str:
    # The uploader never plays frame 0: it measures the hip's movement from it.
    frames = [Pose(), *poses]
    lines = [
        "HIERARCHY",
        *joint_lines("hip"),
        "MOTION",
        f"Frames: {len(frames)}",
        f"Frame Time: {1 / FRAMES_PER_SECOND:.8f}",
        *(frame_line(pose) for pose in frames),
    ]
    return "\n".join(lines) + "\n"


def joint_lines(name: str) -> Iterator[str]:
    joint = JOINTS[name]
    rotations = " ".join(f"{axis}rotation" for axis in joint.rotation_order)
    if joint.parent is None:
        yield f"ROOT {name}"
        channels = f"6 Xposition Yposition Zposition {rotations}"
    else:
        yield f"JOINT {name}"
        channels = f"3 {rotations}"
    body = [f"OFFSET {format_inches(joint.offset)}", f"CHANNELS {channels}"]
    for child in JOINTS:
        if JOINTS[child].parent == name:
            body += joint_lines(child)
    if joint.end_site is not None:
        body += ["End Site", *braced([f"OFFSET {format_inches(joint.end_site)}"])]
    yield from braced(body)


def braced(lines: list[str]) -> list[str]:
    return ["{", *(f"\t{line}" for line in lines), "}"]


def frame_line(pose: Pose) -> str:
    angles = (
        angle
        for name, joint in JOINTS.items()
        for angle in pose.rotations[name].euler_angles(joint.rotation_order)
    )
    return f"{format_inches(pose.hip_position)} {format_numbers(angles)}"


def format_inches(metres: Vector) -> str:
    inches = metres * (1 / METRES_PER_INCH)
    return format_numbers((inches.x, inches.y, inches.z))


def format_numbers(numbers: Iterable[float]) -> str:
    return " ".join(f"{number:z.4f}" for number in numbers)
