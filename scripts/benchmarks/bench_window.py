"""The real window on a private desktop, which draws with Mesa's software OpenGL."""

import os
import subprocess
from pathlib import Path

from .inputs import repeat_capture, write_capture
from .timing import Bench

DESKTOP = Path(__file__).parents[2] / "tests" / "window" / "headless.sh"
PROBE = Path("scripts") / "benchmarks" / "window-probe"
TEN_SECONDS_MB = 1200 * 735 / 1e6


def measure(bench: Bench, job: str, clip: Path) -> float:
    def once() -> float:
        command = [str(word) for word in (DESKTOP, bench.build / PROBE, job, clip)]
        environment = {**os.environ, "GSK_RENDERER": "cairo"}
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise SystemExit(done.stderr)
        return float(done.stdout)

    subprocess.run(["ninja", "--quiet", "-C", bench.build, PROBE], check=True)
    return min(once() for _ in range(bench.runs))


def compare(title: str, seconds: dict[str, float], target: str) -> None:
    print(f"\n{title}")
    for name, value in seconds.items():
        print(f"  {name:<28}{1000 * value:8.1f} ms")
    ours, beside = seconds.values()
    print(f"  It takes {ours / beside:.2f} times as long ({target}).", flush=True)


def run(bench: Bench) -> None:
    short, middling, long, rich = (
        bench.folder / f"{name}.bvh" for name in ("short", "middling", "long", "rich")
    )
    write_capture(short, TEN_SECONDS_MB)
    repeat_capture(short, middling, 25)
    repeat_capture(short, long, 360)
    write_capture(rich, TEN_SECONDS_MB, n_joints=130)

    compare(
        "From a slider's step to its redraw, at 120 fps",
        {
            "One hour": measure(bench, "slide", long),
            "Ten seconds": measure(bench, "slide", short),
        },
        "must be within 1.2, goal 1",
    )
    compare(
        "Drawing the timeline afresh as it is zoomed, at 120 fps",
        {"One hour": measure(bench, "zoom", long), "Ten seconds": measure(bench, "zoom", short)},
        "must be within 1.2",
    )
    compare(
        "The part of that before GTK puts it on the screen",
        {
            "One hour": measure(bench, "zoom-alone", long),
            "Ten seconds": measure(bench, "zoom-alone", short),
        },
        "the hour has 360 times the faults to mark",
    )
    compare(
        "A slider's step on 30,000 frames",
        {
            "Grounded, with feet locked": measure(bench, "slide-grounded", middling),
            "With neither": measure(bench, "slide", middling),
        },
        "must be within 1.5",
    )
    compare(
        "One frame of the window while it plays, without the ghost",
        {
            "130 joints": measure(bench, "draw", rich),
            "An empty GL area": measure(bench, "draw-nothing", rich),
        },
        "must be within 3, goal 2",
    )
    compare(
        "The same with a partner",
        {
            "Two avatars": measure(bench, "draw-couple", rich),
            "One": measure(bench, "draw", rich),
        },
        "must be within 2",
    )
    print(f"\nA paused window uses {100 * measure(bench, 'rest', short):.3f}% of one core.")
