"""The Source page, in the real window."""

from places import FAULTS


def test_the_roots_reading_is_shown_and_can_be_overridden(launch):
    editor = launch(FAULTS / "root-adds-offset.bvh")
    editor.label("On the floor")
    editor.activate("win.panel", "'source'")
    editor.label("Detected: From its offset")
    editor.click(editor.find("combo box", "Root position"))
    editor.label("Absolute")
    editor.press("--delay", "400", "Down", "Return")
    editor.label("Root position replaces its offset")
