"""The private desktop itself, so that its faults are not taken for the editor's."""

import os
import subprocess

import a11y
from places import BUILD


def test_a_window_can_be_read_through_the_accessibility_bus(sit):
    program = BUILD / "tests" / "window" / "drag-source"
    with subprocess.Popen([program, sit], env={**os.environ, "GSK_RENDERER": "cairo"}) as source:
        try:
            assert a11y.labels(a11y.application("drag-source")) == ["Files"]
        finally:
            source.kill()
