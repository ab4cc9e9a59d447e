"""Where the Windows build is, and how to run it."""

import os
import subprocess
from pathlib import Path

from places import ROOT

WINDOWS = ROOT / "build-windows"
CROSS_BUILD = WINDOWS / "footing"
LINUX_CLI = ROOT / "build-run" / "src" / "cli" / "footing-cli"
DRIVE_C = Path(os.environ["WINEPREFIX"]) / "drive_c"


def to_windows(path):
    path = Path(path)
    drive, root = ("C:", DRIVE_C) if path.is_relative_to(DRIVE_C) else ("Z:", "/")
    return "\\".join([drive, *path.relative_to(root).parts])


def wine(*arguments, status=0, env=None, **options):
    """Returns what the program printed."""
    done = subprocess.run(
        ["wine", *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env={**os.environ, **(env or {})},
        timeout=300,
        check=False,
        **options,
    )
    printed = (done.stdout + done.stderr).decode(errors="replace")
    assert status in (None, done.returncode), printed
    return printed


def find_package(ending):
    return max(WINDOWS.glob(f"footing-*-windows{ending}"), key=lambda path: path.stat().st_mtime)
