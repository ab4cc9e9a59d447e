"""A folder of generated clips to BVH, beside converting those BVH files again; and what the papers'
measures add to `check`."""

from pathlib import Path

import numpy as np

from .inputs import write_capture
from .timing import Bench, Target, Timing

ROOT = Path(__file__).resolve().parents[2]
WALK = ROOT / "data" / "samples" / "walk.bvh"
PERSON = ROOT / "tests" / "fuzz" / "inputs" / "npy" / "person.npy"
NAMES = """pelvis left_hip right_hip spine1 left_knee right_knee spine2 left_ankle right_ankle
    spine3 left_foot right_foot neck left_collar right_collar head left_shoulder right_shoulder
    left_elbow right_elbow left_wrist right_wrist"""
N_CLIPS = 1000
N_FRAMES = 196
STATUSES = 0, 4


def write_clips(bench: Bench, folder: Path, n_clips: int) -> None:
    """The sample walk over and over on SMPL's joints, each time with other noise."""
    table = bench.folder / "walk.csv"
    bench.run_cli("convert", WALK, "-o", table, "--retarget", PERSON, "--fps", "20", "--force")
    cells = np.genfromtxt(table, delimiter=",", names=True, deletechars="")[1:]
    walk = np.array([[cells[f"{name}.{axis}"] for axis in "xyz"] for name in NAMES.split()])
    walk = walk.transpose(2, 0, 1)
    laps, at = np.divmod(np.arange(N_FRAMES), len(walk) - 1)
    points = walk[at] + laps[:, None, None] * (walk[-1, 0] - walk[0, 0])
    folder.mkdir()
    for index in range(n_clips):
        noise = np.random.default_rng(index).normal(0, 0.002, points.shape)
        np.save(folder / f"{index:06}.npy", (points + noise).astype(np.float32))


def compare(job: str, ours: Timing, other: Timing, target: Target) -> None:
    ratio = ours.wall / other.wall
    times = (
        f"{ours.wall:7.3f} s {other.wall:7.3f} s {ratio:6.2f}× ({ours.cpu / other.cpu:.2f}× CPU)"
    )
    print(f"  {job:<44}{times}   {target.judge(ratio)}", flush=True)


def run(bench: Bench) -> None:
    arrays, few, first, second = (bench.folder / name for name in ("npy", "few", "1", "2"))
    capture = bench.folder / "capture.bvh"
    write_clips(bench, arrays, N_CLIPS)
    write_clips(bench, few, N_CLIPS // 10)
    write_capture(capture, 50)

    small = bench.time_cli("convert", few, "-o", f"{first}/", "--force")
    fitting = bench.time_cli("convert", arrays, "-o", f"{first}/", "--force")
    copying = bench.time_cli("convert", first, "-o", f"{second}/", "--force")
    assert len(list(second.iterdir())) == N_CLIPS
    print(f"\n{N_CLIPS} clips of {N_FRAMES} frames")
    compare(".npy to BVH, beside BVH to BVH", fitting, copying, Target(3, 2))
    frames = N_CLIPS * N_FRAMES
    print(
        f"  {frames / fitting.wall:,.0f} frames a second; {frames / fitting.cpu:,.0f} on one core"
    )
    most, least = ((timing.peak_bytes or 0) / 1e6 for timing in (fitting, small))
    print(f"  Peak memory {most:.0f} MB; for a tenth of the clips {least:.0f} MB")

    print("\n`check --csv`, which takes the measures, beside `check`")
    for job, path in {"The arrays": arrays, "Their BVH files": first, "52 MB": capture}.items():
        measuring = bench.time_cli("check", path, "--csv", statuses=STATUSES)
        compare(job, measuring, bench.time_cli("check", path, statuses=STATUSES), Target(1.2, 1.1))
