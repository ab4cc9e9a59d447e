"""Reading and writing large BVH files, beside NumPy, pybvh and assimp, and against our targets.

A race counts only if both sides did the same work, so each ends by comparing their results.
"""

import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pybvh  # type: ignore[import-untyped]
from numpy.typing import NDArray

from .inputs import repeat_capture, write_capture
from .timing import Bench, Target, Timing, report

N_JOINTS = 31
SCALE = 0.3
RATE = 45

LOAD, RESIZE, RESAMPLE = Target(10, 12), Target(8, 15), Target(8, 20)
LOAD_EVERY_DIGIT = Target(5, 10)
MEMORY, GROWTH = Target(2.5, 1.5), Target(12, 10)


class Races:
    def __init__(self, bench: Bench, title: str, spelling: str) -> None:
        self.bench, self.title = bench, title
        self.source = bench.folder / "in.bvh"
        self.ours, self.theirs = bench.folder / "ours.bvh", bench.folder / "theirs.bvh"
        self.n_header_lines = write_capture(self.source, 50, spelling=spelling)
        self.scores: list[tuple[str, float, Target]] = []

    def read_rows(self, path: Path) -> NDArray[np.float64]:
        return np.loadtxt(path, skiprows=self.n_header_lines)

    def score(self, job: str, ours: Timing, peers: dict[str, Timing], target: Target) -> None:
        size = self.source.stat().st_size
        fastest = min(peers, key=lambda name: peers[name].wall)
        report(f"{job}: {size / 1e6:.0f} MB with {self.title}", ours, peers)
        assert ours.peak_bytes is not None
        self.scores.append((f"{job}, beside {fastest}", peers[fastest].wall / ours.wall, target))
        self.scores.append(("  peak memory, over the file's size", ours.peak_bytes / size, MEMORY))

    def time_convert(self, source: Path, *options: object) -> Timing:
        return self.bench.time_cli("convert", source, "-o", self.ours, "--force", *options)

    def load(self, target: Target) -> Timing:
        assimp = ["assimp", "info", str(self.source), "--raw"]
        ours = self.bench.time_cli("info", self.source)
        peers = {
            "numpy": self.bench.time_call(lambda: self.read_rows(self.source)),
            "pybvh": self.bench.time_call(lambda: pybvh.read_bvh_file(self.source)),
            "assimp": self.bench.time_command(*assimp),
        }
        self.score("Load", ours, peers, target)

        rows = self.read_rows(self.source)
        self.bench.run_cli("convert", self.source, "-o", self.ours, "--force")
        np.testing.assert_array_equal(self.read_rows(self.ours), rows)
        assert pybvh.read_bvh_file(self.source).frame_count == len(rows)
        summary = subprocess.run(assimp, check=True, capture_output=True, text=True).stdout
        assert re.search(rf"Animation Channels: +{N_JOINTS}\n", summary)
        return ours

    def resize(self) -> Timing:
        bare_rows = self.bench.folder / "rows.txt"

        def with_numpy() -> None:
            rows = self.read_rows(self.source)
            rows[:, :3] *= SCALE
            np.savetxt(bare_rows, rows, fmt="%.6f")

        def with_pybvh() -> None:
            clip = pybvh.read_bvh_file(self.source)
            clip.scale(SCALE, inplace=True)
            clip.write(self.theirs)

        ours = self.time_convert(self.source, "--scale", SCALE)
        peers = {
            "numpy": self.bench.time_call(with_numpy),
            "pybvh": self.bench.time_call(with_pybvh),
        }
        self.score("Load, scale and save", ours, peers, RESIZE)

        rows = self.read_rows(self.ours)
        for theirs in (np.loadtxt(bare_rows), self.read_rows(self.theirs)):
            np.testing.assert_allclose(rows, theirs, rtol=0, atol=1.1e-6)
        bare_rows.unlink()
        return ours

    def resample(self) -> None:
        def with_pybvh() -> None:
            pybvh.read_bvh_file(self.source).resample(RATE).write(self.theirs)

        ours = self.time_convert(self.source, "--fps", RATE)
        peers = {"pybvh": self.bench.time_call(with_pybvh)}
        self.score(f"Resample to {RATE} fps and save", ours, peers, RESAMPLE)

        # We round the number of frames to the nearest, and pybvh rounds it down.
        rows, theirs = self.read_rows(self.ours), self.read_rows(self.theirs)
        assert len(rows) - len(theirs) in (0, 1)
        np.testing.assert_allclose(rows[: len(theirs)], theirs, rtol=0, atol=1e-5)

    def grow(self, load: Timing, resize: Timing) -> None:
        large = self.bench.folder / "large.bvh"
        repeat_capture(self.source, large, 10)
        for job, small, timing in (
            ("Load", load, self.bench.time_cli("info", large)),
            ("Load, scale and save", resize, self.time_convert(large, "--scale", SCALE)),
        ):
            report(f"{job}: ten times as much", timing, {})
            assert timing.peak_bytes is not None and small.peak_bytes is not None
            self.scores.append((f"{job} ten times as much", timing.wall / small.wall, GROWTH))
            self.scores.append(("  peak memory", timing.peak_bytes / small.peak_bytes, GROWTH))

        assert self.count_frames(self.ours) == 10 * self.count_frames(self.source)
        large.unlink()

    def count_frames(self, path: Path) -> int:
        return int(json.loads(self.bench.run_cli("info", "--json", path))["frames"])


def run(bench: Bench) -> None:
    print(f"\nNumPy {np.__version__}, pybvh {pybvh.__version__}")
    usual = Races(bench, "four decimals", "%.4f")
    load, resize = usual.load(LOAD), usual.resize()
    usual.resample()
    usual.grow(load, resize)

    scripted = Races(bench, "17 digits", "%.17g")
    scripted.load(LOAD_EVERY_DIGIT)
    scripted.resize()

    for races in (usual, scripted):
        print(f"\nRatios with {races.title}, by wall time")
        for job, ratio, target in races.scores:
            print(f"  {job:<44}{ratio:6.2f}   {target.judge(ratio)}")
