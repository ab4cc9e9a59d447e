"""The Source page, in the real window."""

from places import FAULTS


def test_the_roots_reading_is_shown_and_can_be_overridden(launch, cli, tmp_path):
    source = FAULTS / "root-adds-offset.bvh"
    editor = launch(source)
    editor.label("On the floor")
    editor.activate("win.panel", "'source'")
    editor.label("Detected: From its offset")
    editor.scroll_to(editor.find("combo box", "Root position"))
    editor.open_list("Root position", "Absolute")
    editor.press("--delay", "400", "Down", "Return")
    editor.save_to(tmp_path / "saved.bvh")
    overridden = cli("convert", source, "-o", "-", "--root-position", "absolute").stdout
    assert (tmp_path / "saved.bvh").read_text() == overridden
    assert overridden != cli("convert", source, "-o", "-").stdout
