"""The timeline, and corrections over a range or as keys, with the real pointer and keys."""

import json
import subprocess

import a11y
import numpy as np
import plain_bvh
import pytest
from editor import size_of

# The walk's motion is frames 1 to 115, and the timeline has a gutter at either side.
FIRST, LAST, GUTTER = 1, 115, 14
GRAPH, CORRECTIONS, LEFT_FOOT = 0.4, 0.63, 0.78


@pytest.fixture
def editor(launch, walk):
    editor = launch(walk)
    editor.label("On the floor")
    return editor


def xdotool(*words):
    subprocess.run(["xdotool", *map(str, words)], check=True, timeout=60)


def point_at_frame(editor, frame, down):
    timeline = editor.find(None, "Timeline")
    _, _, width, height = a11y.extents(timeline)
    x = GUTTER + (width - 2 * GUTTER) * (frame - FIRST) / (LAST - FIRST)
    # GTK 4.8 leaves the window's border out of every position.
    border = (size_of(editor.window_id())[0] - a11y.extents(editor.find("frame"))[2]) / 2
    if a11y.extents(editor.find(None, "3D view"))[0] > 0:
        border = 0
    editor.point_at(timeline, (x + border) / width, down + border / height)


def drag(editor, start, end, down):
    point_at_frame(editor, start, down)
    xdotool("mousedown", 1)
    for frame in ((start + end) / 2, end):
        point_at_frame(editor, frame, down)
    xdotool("mouseup", 1)


def wait_for_item(editor, words):
    timeline = editor.find(None, "Timeline")

    def probe():
        timeline.clearCache()
        return timeline.description.startswith(words)

    a11y.wait_for(probe, words)


@pytest.fixture
def edits(editor, tmp_path):
    def read():
        path = tmp_path / "now.footing"
        path.unlink(missing_ok=True)
        editor.save_to(path)
        return json.loads(path.read_text())["edits"]

    return read


def test_a_range_is_selected_corrected_moved_and_deleted(editor, edits):
    xdotool("keydown", "shift")
    drag(editor, 30, 60, GRAPH)
    xdotool("keyup", "shift")
    wait_for_item(editor, "Frames 30 to 60 selected")
    editor.activate("win.panel", "'clean-up'")
    editor.activate("win.select-joint", "'lShldr'")
    a11y.set_value(editor.slider("Rotate Z"), 40)
    wait_for_item(editor, "lShldr corrected in frames 30 to 60")
    drag(editor, 45, 65, CORRECTIONS)
    wait_for_item(editor, "lShldr corrected in frames 50 to 80")
    assert edits() == {"rotate": [{"joint": "lShldr", "by": [0, 0, 40], "first": 50, "last": 80}]}
    editor.press("Delete")
    wait_for_item(editor, "lShldr,")
    assert edits() == {}
    editor.activate("win.undo")
    editor.activate("win.undo")
    assert edits()["rotate"][0]["first"] == 30
    undo = editor.find("button", "Undo")
    undo.clearCache()
    assert undo.description == "Undo “Rotate lShldr”"


def test_the_keyboard_keys_both_arms_and_moves_the_key(editor, walk, edits, tmp_path):
    editor.press("shift+Right", "shift+Right", "m", "j")
    editor.label("abdomen")
    editor.type("lshldr")
    editor.press("Return")
    wait_for_item(editor, "lShldr,")
    editor.press("s")
    wait_for_item(editor, "Key for lShldr, rShldr at frame 21")
    a11y.set_value(editor.slider("Rotate Z"), 50)
    editor.press("alt+Right")
    wait_for_item(editor, "Key for lShldr, rShldr at frame 22")
    assert [entry["key"] for entry in edits()["rotate"]] == [22, 22]

    editor.save_to(tmp_path / "saved.bvh")
    before, after = plain_bvh.read(walk), plain_bvh.read(tmp_path / "saved.bvh")
    for hand in ("lHand", "rHand"):
        assert after.positions(hand)[22, 1] > before.positions(hand)[22, 1] + 5
    assert np.array_equal(after.rows[32:], before.rows[32:])


def test_a_contact_is_removed_and_another_drawn(editor, cli, walk, edits):
    first, last = cli.json("check", walk)[0]["contacts"]["left"][1]
    point_at_frame(editor, (first + last) / 2, LEFT_FOOT)
    xdotool("click", 1)
    wait_for_item(editor, f"Left foot planted in frames {first} to {last}")
    editor.press("Delete")
    assert edits()["contact"] == [{"foot": "left", "planted": False, "first": first, "last": last}]
    editor.label("On the floor")
    drag(editor, first + 4, last - 4, LEFT_FOOT)
    wait_for_item(editor, f"Left foot planted in frames {first + 4} to {last - 4}")
    assert {"foot": "left", "planted": True, "first": first + 4, "last": last - 4} in edits()[
        "contact"
    ]


def test_the_wheel_zooms_about_the_pointer_and_the_view_follows_the_playhead(editor):
    point_at_frame(editor, 58, GRAPH)
    xdotool("click", "--repeat", 15, "--delay", 30, 4)
    # Eight frames are left.
    point_at_frame(editor, 58 + (LAST - FIRST) / 4, GRAPH)
    xdotool("click", 1)
    editor.label("Frame 60 ")
    editor.press("End")
    editor.label("Frame 115 ")
    point_at_frame(editor, 58, GRAPH)
    xdotool("click", 1)
    editor.label("Frame 111 ")
    editor.press("ctrl+0")
    point_at_frame(editor, 20, GRAPH)
    xdotool("click", 1)
    editor.label("Frame 20 ")


def test_after_a_typed_length_the_keys_step(editor, edits):
    editor.enter("Height", "5 cm")
    editor.press("Right", "Right")
    editor.label("Frame 3 ")
    editor.press("Home")
    editor.label("Frame 1 ")
    assert edits() == {"offset": "0,50,0"}


def test_a_trim_start_typed_past_the_end_frees_the_end_and_says_so(editor):
    editor.enter("Trim end", "30")
    editor.enter("Trim start", "80")
    editor.label("That is past Trim end")
    editor.label("37 frames")
