"""Fixtures for the end-to-end tests. FOOTING_BUILD names the build folder."""

import json
import os
import subprocess
from collections import Counter

import plain_anim
import pytest
from places import BUILD, CASES, ON_WINE, SAMPLES, SHARED


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run slow tests and whole sweeps too")


def thin_sweeps(config, items):
    """Keeps a sweep's first two cases, and every 13th: a prime, so that it misses no column of
    a grid of parameters."""
    seen = Counter()
    kept, dropped = [], []
    for item in items:
        index = seen[item.function]
        seen[item.function] += 1
        is_thinned = item.get_closest_marker("sweep") and index > 1 and index % 13 != 0
        (dropped if is_thinned else kept).append(item)
    config.hook.pytest_deselected(items=dropped)
    items[:] = kept


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        thin_sweeps(config, items)
    for item in items:
        if item.get_closest_marker("slow") and not config.getoption("--full"):
            item.add_marker(pytest.mark.skip(reason="slow: run with --full"))
        if item.get_closest_marker("unix") and ON_WINE:
            item.add_marker(pytest.mark.skip(reason="only for Unix"))


class Program:
    """Runs a built program and checks its exit code; `status=None` accepts any of ours."""

    def __init__(self, path):
        assert path.exists(), f"{path} is not built; set FOOTING_BUILD or use scripts/test"
        self.path = path

    def __call__(self, *arguments, status=0, stdin="", env=None, text=True, **options):
        if ON_WINE and any(str(word).lower().endswith((".hdf5", ".h5")) for word in arguments):
            pytest.skip("the Windows build has no HDF5")
        if isinstance(stdin, str):
            stdin = stdin.encode()
        # Mesa and fontconfig leave memory behind at exit.
        leaks = {"ASAN_OPTIONS": "detect_leaks=0"} if "render" in arguments[:1] else {}
        done = subprocess.run(
            [self.path, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            env={**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "", **leaks, **(env or {})},
            timeout=120,
            check=False,
            **options,
        )
        done.stderr = done.stderr.decode(errors="replace")
        if text:
            done.stdout = done.stdout.decode(errors="replace")
        for fault in ("Sanitizer", "runtime error:", "-CRITICAL **", "-WARNING **"):
            assert fault not in done.stderr, done.stderr
        assert done.returncode in (range(5) if status is None else [status]), done.stderr
        return done

    def json(self, *arguments, **options):
        """Adds --json, and returns the objects printed: one for each file."""
        lines = self(*arguments, "--json", **options).stdout.split("\n")
        return [json.loads(line) for line in lines if line]


@pytest.fixture(scope="session")
def cli():
    return Program(BUILD / "src" / "cli" / "footing-cli")


@pytest.fixture(scope="session")
def bvh2resize():
    return Program(BUILD / "src" / "cli" / "bvh2resize")


@pytest.fixture(scope="session")
def walk():
    return SAMPLES / "walk.bvh"


@pytest.fixture(scope="session")
def sit():
    return SAMPLES / "ground-sit.bvh"


@pytest.fixture(scope="session")
def cases():
    return CASES


@pytest.fixture(scope="session")
def shared():
    """shared("corpus/accad-walk.bvh") gives that path, or skips the test if it is absent."""

    def find(relative):
        if not (SHARED / relative).exists():
            pytest.skip(f"../shared/{relative} is absent")
        return SHARED / relative

    return find


@pytest.fixture(scope="session")
def german(tmp_path_factory):
    """Environment variables for a decimal comma, with messages left in English."""
    folder = tmp_path_factory.mktemp("locale")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", folder / "de_DE.UTF-8"], check=True)
    # glibc's newlocale() leaks its copy of LOCPATH, and a library beneath HDF5 calls it on loading.
    (folder / "lsan.supp").write_text("leak:__argz_add_sep\n")
    leaks = f"suppressions={folder / 'lsan.supp'}:print_suppressions=0"
    return {
        "LOCPATH": str(folder),
        "LC_ALL": "de_DE.UTF-8",
        "LANGUAGE": "en",
        "LSAN_OPTIONS": leaks,
    }


@pytest.fixture
def to_anim(cli, tmp_path):
    """Converts to a .anim, and gives that as a separate reader finds it."""

    def run(source, *options):
        cli("convert", source, "-o", tmp_path / "out.anim", "--force", *options)
        return plain_anim.read(tmp_path / "out.anim")

    return run
