import os
import subprocess
from contextlib import ExitStack

import pytest


def pytest_pycollect_makemodule():
    if "FOOTING_WINE" not in os.environ:
        pytest.skip("run these with scripts/test windows", allow_module_level=True)


@pytest.fixture
def meddle():
    """meddle(WAY, PATH) has another Windows program use a file until the test ends, or until what
    it returns is called. meddle.c lists the ways."""
    from wine import CROSS_BUILD, to_windows

    with ExitStack() as stack:

        def start(way, path):
            command = ["wine", CROSS_BUILD / "tests/windows/meddle.exe", way, to_windows(path)]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            process = stack.enter_context(subprocess.Popen(command, **pipes))
            assert process.stdout.readline().strip() == b"done"
            return lambda: (process.stdin.close(), process.wait())

        yield start
