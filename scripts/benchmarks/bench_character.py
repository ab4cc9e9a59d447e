"""A character of 30,000 vertices: converted beside assimp and Blender, and checked and played
beside the same clip without its skin."""

import json
import subprocess
from pathlib import Path

from .bench_window import compare, measure
from .inputs import write_capture
from .timing import Bench, report

ROOT = Path(__file__).parents[2]
BLENDER = ROOT / "build-blender" / "bin" / "python"
JOBS = Path(__file__).with_name("blender_jobs.py")
A_MINUTE_MB = 7200 * 735 / 1e6


def _convert(bench: Bench, source: Path) -> None:
    output = bench.folder / "out.glb"
    ours = bench.time_cli("convert", source, "-o", output, "--force")
    assimp = bench.time_command("assimp", "export", source, output, "-fglb2")
    blender = bench.time_command(BLENDER, JOBS, "convert", source, output)
    size = source.stat().st_size
    report(
        f"Convert an FBX of {size / 1e6:.1f} MB to GLB (must be 3 times assimp, 20 times Blender)",
        ours,
        {"assimp export": assimp, "Blender": blender},
    )
    idle = bench.time_cli("--version").peak_bytes
    assert ours.peak_bytes is not None and idle is not None
    print(f"  It adds {(ours.peak_bytes - idle) / size:.1f} times the file to an idle program.")


def _check(bench: Bench, capture: Path, dense: Path, plain: Path, n_vertices: int) -> None:
    def time(*words: object) -> float:
        return bench.time_cli("check", *words, statuses=(0, 4)).wall

    worn = time(capture, "--character", dense)

    compare(
        f"Check a minute at 120 fps on {n_vertices} vertices",
        {"On the character": worn, "On its bare skeleton": time(capture, "--retarget", plain)},
        "must be within 3",
    )
    compare(
        "The same, counting the retargeting too",
        {"On the character": worn, "On the clip's own skeleton": time(capture)},
        "goal 3",
    )


def run(bench: Bench) -> None:
    if not BLENDER.exists():
        print("\nThe character's benchmark is skipped: Blender needs Python 3.11.")
        return
    capture, played, dense, plain = (
        bench.folder / name for name in ("capture.bvh", "played.glb", "dense.glb", "plain.bvh")
    )
    write_capture(capture, A_MINUTE_MB)
    sample = ROOT / "data" / "samples" / "character.glb"
    bench.run_cli(
        "convert", capture, "--character", sample, "--fps=30", "--trim=:10s", "-o", played
    )
    refine = [str(word) for word in (BLENDER, JOBS, "refine", played, dense.with_suffix(""))]
    subprocess.run(refine, check=True, capture_output=True)
    n_vertices = json.loads(bench.run_cli("info", dense, "--json"))["vertices"]
    _convert(bench, dense.with_suffix(".fbx"))

    bench.run_cli("convert", dense, "-o", plain)
    _check(bench, capture, dense, plain, n_vertices)
    compare(
        "One frame of the window while it plays, without the ghost",
        {
            "The character": measure(bench, "draw", dense),
            "The plain figure": measure(bench, "draw", plain),
        },
        "must be within 2",
    )
