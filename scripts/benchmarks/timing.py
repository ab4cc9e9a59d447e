"""Times commands and Python calls, and prints them side by side."""

import resource
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True)
class Timing:
    """Seconds. CPU time is the steadier figure on a busy machine."""

    wall: float
    cpu: float
    peak_bytes: int | None = None


@dataclass(frozen=True)
class Target:
    must: float
    goal: float

    def judge(self, ratio: float) -> str:
        # The goal is the harder of the two, which tells whether more is better.
        sign = 1 if self.goal > self.must else -1
        n_met = sum(sign * ratio >= sign * mark for mark in (self.must, self.goal))
        verdict = ("MISSED", "must met", "goal met")[n_met]
        return f"must {self.must:<5g}goal {self.goal:<5g}{verdict}"


def _cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


@dataclass(frozen=True)
class Bench:
    build: Path
    folder: Path  # Empty at first, and removed afterwards.
    runs: int

    @property
    def cli(self) -> Path:
        return self.build / "src" / "cli" / "footing-cli"

    def time_call(self, call: Callable[[], object]) -> Timing:
        """In this process, so a Python peer pays nothing for starting or importing."""
        walls, cpus = [], []
        for _ in range(self.runs):
            wall, cpu = time.perf_counter(), _cpu_seconds()
            call()
            walls.append(time.perf_counter() - wall)
            cpus.append(_cpu_seconds() - cpu)
        return Timing(min(walls), min(cpus))

    def time_command(self, *command: object, statuses: tuple[int, ...] = (0,)) -> Timing:
        # A direct child of this process would count our memory in its own peak.
        words = ["time", "--format", "%M", *map(str, command)]
        peaks = []

        def call() -> None:
            done = subprocess.run(words, capture_output=True, check=False)
            if done.returncode not in statuses:
                raise SystemExit(done.stderr.decode(errors="replace"))
            peaks.append(1024 * int(done.stderr.split()[-1]))

        return replace(self.time_call(call), peak_bytes=max(peaks))

    def time_cli(self, *arguments: object, statuses: tuple[int, ...] = (0,)) -> Timing:
        return self.time_command(self.cli, *arguments, statuses=statuses)

    def run_cli(self, *arguments: object) -> bytes:
        """Untimed. Returns what it prints."""
        command = [str(word) for word in (self.cli, *arguments)]
        return subprocess.run(command, check=True, capture_output=True).stdout


def report(title: str, ours: Timing, peers: dict[str, Timing]) -> None:
    print(f"\n{title}")
    for name, timing in {"Footing": ours, **peers}.items():
        line = f"  {name:<28}{timing.wall:8.3f} s wall{timing.cpu:8.3f} s CPU"
        if timing.peak_bytes is not None:
            line += f"{timing.peak_bytes / 1e6:7.0f} MB"
        if timing is not ours:
            line += f"   ratio {timing.wall / ours.wall:.1f} wall, {timing.cpu / ours.cpu:.1f} CPU"
        print(line, flush=True)
