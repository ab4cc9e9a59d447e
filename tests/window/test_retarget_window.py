"""Retargeting in the real window: the target, the mapping table and its files."""

import subprocess
import time

import a11y
import plain_bvh
import pytest
from editor import least_size_of, search_windows
from figures import make


@pytest.fixture
def source(tmp_path):
    return make(tmp_path, "mixamo", "a", "z-up-m")[0]


def open_page(launch, path):
    editor = launch(path)
    editor.label("Frame 0 ")
    editor.activate("win.panel", "'source'")
    return editor


def choose_skeleton(editor, steps_down):
    editor.open_list("Skeleton", "From a file…")
    editor.press("--delay", "400", *["Down"] * steps_down, "Return")


def answer_chooser(editor, title, path):
    a11y.wait_for(lambda: editor.focused_title() == title, "the chooser to have the focus")
    editor.press("ctrl+l")
    chooser = editor.find(None, title)

    def find_field():
        return next(filter(a11y.is_focused, a11y.find_all(chooser, "text")), None)

    # All at once: GTK 4.22's completion breaks if the folder changes while it is being listed.
    a11y.set_text(a11y.wait_for(find_field, "the chooser's field"), str(path))
    editor.press("--delay", "1000", "End", "Return")
    pressed = time.monotonic()

    def is_closed():
        """The chooser ignores Return while it is still looking at the folder."""
        nonlocal pressed
        if editor.focused_title() != title:
            return True
        if time.monotonic() - pressed > 5:
            editor.press("Return")
            pressed = time.monotonic()
        return False

    a11y.wait_for(is_closed, "the chooser to close")


def open_table(editor):
    a11y.click(editor.find("button", "Joint mapping"))
    a11y.wait_for(lambda: editor.focused_title() == "Joint Mapping", "the table to have the focus")
    return editor.find(None, "Joint Mapping")


def choose_joint(editor, table, bone, steps_down):
    x, y, width, height = a11y.extents(a11y.find(table, None, f"Clip’s joint, {bone}"))
    place = [str(x + width // 2), str(y + height // 2)]
    pointer = ["mousemove", "--window", "%1", *place, "sleep", "0.2", "click", "1", "sleep", "1"]
    subprocess.run(["xdotool", "getactivewindow", *pointer], check=True, timeout=60)
    editor.press("--delay", "200", *["Down"] * steps_down, "Return")


def saved(editor, path):
    editor.save_to(path)
    return path.read_text()


def test_make_ready_is_the_preset(launch, cli, source, tmp_path):
    editor = open_page(launch, source)
    editor.activate("win.make-ready")
    editor.label("51 bones matched$")
    expected = cli("convert", source, "-o", "-", "--preset", "second-life").stdout
    assert saved(editor, tmp_path / "out.bvh") == expected


def test_the_table_corrects_a_guess_and_saves_it_as_a_map(launch, cli, source, tmp_path):
    editor = open_page(launch, source)
    choose_skeleton(editor, 1)
    table = open_table(editor)

    choose_joint(editor, table, "Head", 1 + plain_bvh.read(source).names.index("mixamorig:Spine2"))
    editor.label("51 bones matched, 1 changed")
    result = saved(editor, tmp_path / "out.bvh")
    assert not plain_bvh.parse(result).channel("mHead", "Yrotation").any()

    editor.press("ctrl+s")
    answer_chooser(editor, "Save the Map", tmp_path / "rig.map")
    a11y.wait_for((tmp_path / "rig.map").exists, "the map to be saved")
    recipe = ["--retarget", "second-life", "--add-reference", "--map", tmp_path / "rig.map"]
    assert result == cli("convert", source, "-o", "-", *recipe).stdout

    a11y.click(a11y.find(table, "button", "Reset, Head"))
    editor.label("51 bones matched$")
    editor.press("ctrl+z")
    editor.label("51 bones matched, 1 changed")


def test_another_file_is_a_target_and_only_a_fitting_map_loads(launch, cli, source, tmp_path):
    target = make(tmp_path, "bandai", "along-x", stem="hero <&>")[0]
    (tmp_path / "wrong.map").write_text("[Footing Map]\nhead=<Nobody>\n")
    (tmp_path / "right.map").write_text("[Footing Map]\ntarget-head=none\n")
    editor = open_page(launch, source)
    choose_skeleton(editor, 2)
    answer_chooser(editor, "Choose a Skeleton", target)
    editor.label("21 bones matched$")
    open_table(editor)

    editor.press("ctrl+o")
    answer_chooser(editor, "Load a Map", tmp_path / "wrong.map")
    editor.label("The map gives “<Nobody>” for head")
    editor.press("ctrl+o")
    answer_chooser(editor, "Load a Map", tmp_path / "right.map")
    editor.label("20 bones matched, 1 changed")
    recipe = ["--retarget", target, "--map", tmp_path / "right.map"]
    expected = cli("convert", source, "-o", "-", *recipe).stdout

    # It was read once, and is no longer needed.
    target.unlink()
    assert saved(editor, tmp_path / "out.bvh") == expected
    editor.activate("win.undo")
    editor.activate("win.undo")
    a11y.wait_for(lambda: editor.focused_title() != "Joint Mapping", "the table to close")


def test_the_table_fits_a_small_screen_and_searches_as_you_type(launch, source, tmp_path):
    editor = open_page(launch, source)
    editor.activate("win.set", repr(("retarget", str(source))))
    table = open_table(editor)
    width, height = least_size_of(search_windows("--name", "^Joint Mapping$").split()[0])
    assert width <= 800 and height <= 600

    a11y.click(a11y.find(table, None, "Clip’s joint, Head"))
    search = a11y.find(table, None, "Search joints")
    editor.type("Spine2")
    a11y.wait_for(lambda: a11y.get_text(search) == "Spine2", "the typing to reach the search")
