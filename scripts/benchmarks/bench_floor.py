"""The floor check and its fixes, beside `info` on a large file, and as a clip grows tenfold."""

from pathlib import Path

import numpy as np

from .inputs import write_capture
from .timing import Bench, Target, report

WALK = Path(__file__).resolve().parents[2] / "data" / "samples" / "walk.bvh"
RATE = 120
FOUND_A_PROBLEM = 4
STATUSES = 0, FOUND_A_PROBLEM
TARGETS = {"check": Target(2.5, 2), "check --ground --lock-feet": Target(8, 6)}
COMMANDS = "info", "check", "check --ground", "check --lock-feet"
# On Second Life's body, `check` would also try the upload, but only for the shorter clip.
BODY = "--body", "file"


def write_long_walk(path: Path, minutes: int) -> None:
    """The sample walk over and over, with drift and slide for the fixes to work on."""
    hierarchy, motion = WALK.read_text(encoding="ascii").split("MOTION\n")
    reference, *keys = np.loadtxt(motion.splitlines()[2:])
    seconds = np.arange(minutes * 60 * RATE) / RATE
    laps, at = np.divmod(seconds * 30, len(keys) - 1)
    rows = np.column_stack([np.interp(at, range(len(keys)), curve) for curve in np.transpose(keys)])
    rows[:, 1] += 2.4 * np.sin(seconds)
    rows[:, 2] = 1.12 * (rows[:, 2] + laps * (keys[-1][2] - keys[0][2]))
    header = f"{hierarchy}MOTION\nFrames: {len(rows) + 1}\nFrame Time: {1 / RATE}"
    np.savetxt(path, np.vstack([reference, rows]), fmt="%.4f", header=header, comments="")


def race_info(bench: Bench) -> None:
    path = bench.folder / "capture.bvh"
    write_capture(path, 50)
    info = bench.time_cli("info", path)
    timings = {job: bench.time_cli(*job.split(), path, statuses=STATUSES) for job in TARGETS}
    report(f"Load {path.stat().st_size / 1e6:.0f} MB with `info`, and check it", info, timings)

    print("\nTimes as long as `info`, by wall time")
    for job, target in TARGETS.items():
        ratio = timings[job].wall / info.wall
        print(f"  {job:<44}{ratio:6.2f}   {target.judge(ratio)}", flush=True)


def grow(bench: Bench) -> None:
    paths = [bench.folder / "short.bvh", bench.folder / "long.bvh"]
    write_long_walk(paths[0], 1)
    write_long_walk(paths[1], 10)

    print(f"\n{f'CPU seconds at {RATE} fps':<30}   1 min   10 min    growth")
    for command in COMMANDS:
        words = [*command.split(), *BODY]
        short, long = (bench.time_cli(*words, p, statuses=STATUSES).cpu for p in paths)
        print(f"  {command:<28}{short:8.3f} {long:8.3f} {long / short:8.1f}×", flush=True)


def run(bench: Bench) -> None:
    race_info(bench)
    grow(bench)
