"""Where the programs and the test files are."""

import csv
import os
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FOOTING_BUILD", ROOT / "build")).resolve()
# Then its programs are scripts that start the Windows ones.
ON_WINE = "FOOTING_WINE" in os.environ
SAMPLES = ROOT / "data" / "samples"
CASES = ROOT / "tests" / "data" / "cases"
FAULTS = ROOT / "tests" / "data" / "faults"
LANGUAGES = re.sub("#.*", "", (ROOT / "po" / "LINGUAS").read_text()).split()
# Other people's files, which are not ours to distribute.
SHARED = ROOT.parent / "shared"


def native(path):
    """As the program under test spells a path that it has put together."""
    return path.replace("/", "\\") if ON_WINE else path


def read_table(path):
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def shared_params(pattern):
    """For parametrize: the paths in ../shared that match a glob, or else one visible skip."""
    absent = pytest.mark.skip(reason=f"../shared/{pattern} is absent")
    found = [pytest.param(path, id=path.name) for path in sorted(SHARED.glob(pattern))]
    return found or [pytest.param(None, id=pattern, marks=absent)]
