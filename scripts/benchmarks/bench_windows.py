"""The Windows build under Wine, beside the Linux one. It needs scripts/test windows to have run."""

import json
import os
import subprocess
from pathlib import Path

from .inputs import write_capture
from .timing import Bench, Timing

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / "build-windows" / "Footing" / "bin" / "footing-cli.exe"
LOADER = Path("/usr/lib/wine/wine64")


def run(bench: Bench) -> None:
    if not (PROGRAM.exists() and LOADER.exists()):
        print("\nWindows: skipped until scripts/test windows has run")
        return

    source = bench.folder / "in.bvh"
    write_capture(source, 50)
    env = os.environ | {
        "WINEPREFIX": str(bench.folder / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
    }

    def start(*command: object) -> None:
        """Without pipes, which Wine's own programs would keep open."""
        nowhere = subprocess.DEVNULL
        subprocess.run(list(map(str, command)), env=env, stdout=nowhere, stderr=nowhere, check=True)

    def time(*command: object) -> Timing:
        return bench.time_call(lambda: start(*command))

    (bench.folder / "wine").mkdir()
    start("wineserver", "--persistent")
    try:
        start(LOADER, "wineboot", "--init")
        info = [str(word) for word in (LOADER, PROGRAM, "info", source, "--json")]
        described = subprocess.run(info, env=env, capture_output=True, check=True).stdout
        assert json.loads(described) == json.loads(bench.run_cli("info", source, "--json"))

        idle = time(LOADER, PROGRAM, "--version").wall
        print(f"\n{source.stat().st_size / 1e6:.0f} MB; Wine takes {idle:.3f} s to start a program")
        jobs: dict[str, list[object]] = {
            "Load": ["info"],
            "Load, scale and save": [
                "convert",
                "--scale=0.3",
                "--force",
                "-o",
                source.with_stem("a"),
            ],
        }
        for job, arguments in jobs.items():
            linux = time(bench.cli, *arguments, source).wall
            wine = time(LOADER, PROGRAM, *arguments, source).wall - idle
            print(
                f"  {job:<24}{wine:7.3f} s beyond that{linux:7.3f} s on Linux{wine / linux:6.1f}×"
            )
    finally:
        start("wineserver", "--kill")
        start("wineserver", "--wait")
