"""Input past a limit is refused by name, within a cap on memory, and never with an abort."""

import contextlib
import json
import os
import resource
import struct
import subprocess
import threading

import pytest

pytestmark = pytest.mark.unix

JOINT = "JOINT j { OFFSET 0 1 0 CHANNELS 3 Zrotation Xrotation Yrotation\n"
ROOT = "HIERARCHY\nROOT base { OFFSET 0 0 0 CHANNELS 3 Xposition Yposition Zposition\n"
HEAD = ROOT + "End Site { OFFSET 0 1 0 } }\nMOTION\n"
ROWS = HEAD + "Frames: 2\nFrame Time: 0.1\n"
ANIM = struct.pack("<HHifxffiffii", 1, 0, 3, 1, 0, 1, 0, 0, 0, 1, 1) + b"mPelvis\0\3\0\0\0"
slow = pytest.mark.slow


def feed(pipe, start, endless):
    with contextlib.suppress(BrokenPipeError), pipe:
        pipe.write(start)
        block = endless * (2**16 // max(len(endless), 1))
        while block:
            pipe.write(block)


@pytest.fixture(scope="session")
def capped(cli):
    """Runs with `mib` of memory, and `endless` repeated for ever after `start` on standard input.
    Returns the exit code and what was printed."""
    # ASan reserves terabytes of addresses, so the system's cap would stop it from starting. Its own
    # makes malloc() fail for any one block that large. The total gets more room, as its realloc()
    # copies, and is fatal: its soft limit fails even the few bytes of the message, at random.
    has_asan = b"__asan_init" in cli.path.read_bytes()

    def run(*arguments, start=b"", endless=b"", mib=1024):
        def cap():
            resource.setrlimit(resource.RLIMIT_CPU, (600, 600))
            if not has_asan:
                resource.setrlimit(resource.RLIMIT_AS, (mib << 20, mib << 20))

        asan = "allocator_may_return_null=1:quarantine_size_mb=8"
        asan += f":max_allocation_size_mb={mib}:hard_rss_limit_mb={3 * mib}"
        process = subprocess.Popen(
            [cli.path, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "", "ASAN_OPTIONS": asan},
            preexec_fn=cap,
        )
        parts = [part.encode() if isinstance(part, str) else part for part in (start, endless)]
        feeder = threading.Thread(target=feed, args=(process.stdin, *parts))
        feeder.start()
        with process.stdout:
            printed = process.stdout.read().decode()
        feeder.join()
        return process.wait(), printed

    return run


@pytest.mark.parametrize(
    ("start", "endless", "cause"),
    [
        pytest.param(ROOT, JOINT, "512", id="nesting"),
        pytest.param(ROOT, JOINT + "}", "4096", id="joints", marks=slow),
        pytest.param(ROOT, "End Site { OFFSET 0 1 0 }\n", "16384", id="end sites", marks=slow),
        pytest.param(ROWS, "1 ", "16 MiB", id="no newline"),
        pytest.param("", " ", "16 MiB", id="blanks", marks=slow),
        pytest.param("", b"\0", "16 MiB", id="zeros", marks=slow),
        pytest.param("", bytes(range(256)), "not a BVH", id="garbage"),
        pytest.param(ROOT, "x" * 999 + "\n", "2 GiB", id="garbage in the hierarchy", marks=slow),
        pytest.param(HEAD, "what is this\n", "not a number", id="garbage for rows"),
        pytest.param(HEAD, "1\n", "declares 3 channels", id="short rows"),
        pytest.param(ANIM, b"\1", "16 MiB", id="anim"),
        pytest.param(ANIM + struct.pack("<i", 2**31 - 1), b"", "cut short", id="anim keys"),
        pytest.param(ROWS, "1 2 3\n", "not enough memory", id="rows", marks=slow),
        pytest.param(ROWS, " " * 999 + "\n", "2 GiB", id="blank lines", marks=slow),
        pytest.param(ROWS + "1 2 3\n" * 2, "x" * 999 + "\n", "2 GiB", id="trailer", marks=slow),
    ],
)
def test_an_endless_clip(capped, start, endless, cause):
    status, printed = capped("info", "-", start=start, endless=endless)
    assert (status, cause in printed.replace(",", "")) == (3, True), printed


@pytest.mark.parametrize(
    ("option", "status", "limit"), [("--preset", 2, 1), ("--map", 2, 1), ("--labels", 3, 64)]
)
def test_an_endless_file_of_settings(capped, walk, tmp_path, option, status, limit):
    done = capped("dataset", walk, "-o", tmp_path / "a.npz", option, "/dev/zero")
    assert done == (status, f"/dev/zero: the file is larger than the limit of {limit} MiB\n")


@pytest.mark.parametrize("count", ["1000000000", "1e300"])
def test_a_declared_count_costs_nothing(capped, count):
    text = HEAD + f"Frames: {count}\nFrame Time: 0.1\n1 2 3\n"
    status, printed = capped("info", "-", "--json", start=text)
    assert (status, json.loads(printed.splitlines()[-1])["frames"]) == (0, 1)


@pytest.mark.parametrize(
    ("frame_time", "arguments", "cause"),
    [
        (1e6, "convert -o a.bvh --fps 2184", "limit of 300 million"),
        (1e6, "check --fps 30", "limit of 10 million"),
        (1e6, "dataset -o a.npz --fps 2184", "limit of 300 million"),
        (1e6, "dataset -o a.npz --fps 30 --foot-contacts --foot-joints base", "not enough memory"),
        (1e-6, "convert -o a.bvh --append {walk}", "not enough memory"),
    ],
)
def test_a_frame_time_that_would_explode_the_result(
    capped, walk, tmp_path, monkeypatch, frame_time, arguments, cause
):
    monkeypatch.chdir(tmp_path)
    head = walk.read_text().split("Frames")[0] if "append" in arguments else HEAD
    rows = walk.read_text().splitlines()[-2:] if "append" in arguments else ["0 1 0", "5 2 0"]
    (tmp_path / "in.bvh").write_text("\n".join([head, f"Frame Time: {frame_time}", *rows]))
    status, printed = capped(*[word.format(walk=walk) for word in arguments.split()], "in.bvh")
    assert (status, cause in printed) == (3, True), printed
    assert [path.name for path in tmp_path.iterdir()] == ["in.bvh"]


def test_a_result_within_the_limits_but_past_the_memory(capped, walk):
    text = walk.read_text().replace("Time: 0.03333333", "Time: 1000")
    status, printed = capped("info", "-", "--fps", 30, "--loop", start=text)
    assert (status, printed.splitlines()[-1]) == (3, "-: there is not enough memory")


def test_memory_that_runs_out_in_measuring(capped):
    text = HEAD + "Frames: 2\nFrame Time: 300000\n0 1 0\n5 2 0\n"
    status, printed = capped("check", "-", "--fps", 30, start=text, mib=400)
    assert (status, printed.splitlines()[-1].split(": ")[-1]) == (3, "there is not enough memory")
