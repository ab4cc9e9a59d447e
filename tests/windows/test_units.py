"""The Check suites, cross-built."""

import re

import pytest
from wine import CROSS_BUILD, WINDOWS, to_windows, wine


@pytest.mark.parametrize(
    "suite", sorted(CROSS_BUILD.glob("tests/test-*.exe")), ids=lambda path: path.stem
)
def test_a_suite_passes(suite):
    printed = wine(suite, env={"WINEPATH": to_windows(WINDOWS / "libraries" / "bin")})
    assert re.search(r"^1\.\.[1-9]", printed, re.MULTILINE), printed
