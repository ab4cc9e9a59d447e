"""A command on a small file, which is mostly start-up, beside the same with every module loaded."""

import os
import subprocess
from dataclasses import replace
from pathlib import Path

from .timing import Bench, Target, Timing

SAMPLE = Path(__file__).resolve().parents[2] / "data" / "samples" / "ground-sit.bvh"
# A run is so short that the best of a few is mostly luck.
REPEATS = 40
START = Target(4, 5)


def time_info(bench: Bench, modules: list[Path]) -> tuple[Timing, int]:
    """Also counts the libraries. Nothing stands between us and the program, as `time` would."""
    command = [str(word) for word in (bench.cli, "info", SAMPLE)]
    env = {**os.environ, "LD_PRELOAD": ":".join(f"./{module.name}" for module in modules)}

    def call(**more: str) -> bytes:
        return subprocess.run(
            command, env=env | more, cwd=bench.cli.parent, check=True, capture_output=True
        ).stderr

    assert call() == b""
    n_libraries = call(LD_DEBUG="files").count(b"generating link map")
    return replace(bench, runs=bench.runs * REPEATS).time_call(call), n_libraries


def run(bench: Bench) -> None:
    modules = sorted(bench.cli.parent.glob("footing-*.so"))
    (ours, n_ours), (whole, n_whole) = time_info(bench, []), time_info(bench, modules)
    assert n_whole > n_ours + len(modules)

    print(f"\nfooting-cli info on {SAMPLE.name}")
    for name, timing, n_libraries in (
        ("Footing", ours, n_ours),
        ("with every module loaded", whole, n_whole),
    ):
        print(f"  {name:<28}{1000 * timing.wall:8.1f} ms wall{n_libraries:6} libraries")
    ratio = whole.wall / ours.wall
    print(f"  {'Ratio':<28}{ratio:8.2f}   {START.judge(ratio)}")
