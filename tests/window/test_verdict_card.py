"""What the window says of a clip's faults, and its ways of mending them."""

import dataclasses
import shutil
import subprocess
from functools import partial

import a11y
import motions
import numpy as np
import plain_bvh
from places import FAULTS


def buttons(card):
    """Read afresh, since a survey takes a hidden button for the one that has its place."""
    return {node.name: node for node, _ in a11y.walk(card) if "button" in node.getRoleName()}


def find_glitch_marks(editor, folder):
    """Where the timeline has the glitches' orange, as fractions of its width."""
    x, y, width, height = a11y.extents(editor.find(None, "Timeline"))
    editor.screenshot(folder / "shot.png")
    crop = ["-crop", f"{width}x{height}+{x}+{y}", "-depth", "8", "rgb:-"]
    done = subprocess.run(["convert", folder / "shot.png", *crop], capture_output=True, check=True)
    pixels = np.frombuffer(done.stdout, np.uint8).reshape(height, width, 3).astype(int)
    return np.nonzero(np.abs(pixels - [0xE6, 0x61, 0]).max(axis=2) < 12)[1] / width


def test_one_bad_frame_in_thousands_is_marked_found_and_fixed(launch, tmp_path):
    walk = plain_bvh.read(FAULTS / "walk.bvh")
    clip = dataclasses.replace(walk, rows=np.tile(walk.rows[0], (4000, 1)))
    for frame in (1000, 3000):
        clip.channel("LeftArm", "Zrotation")[frame] += 120
    editor = launch(motions.write(clip, tmp_path / "glitch.bvh"))
    card = editor.find("button", "Tracking glitches: 2")
    a11y.wait_for(lambda: len(find_glitch_marks(editor, tmp_path)) > 60, "the marks")
    assert set(np.round(find_glitch_marks(editor, tmp_path) * 4)) == {1, 3}
    for frame in (1000, 3000, 1000):
        a11y.click(card)
        editor.label(f"Frame {frame} ")

    a11y.click(editor.find("button", "Fix"))
    editor.label("On the floor")
    a11y.wait_for(lambda: len(find_glitch_marks(editor, tmp_path)) == 0, "the marks to go")


def test_missing_values_are_named_and_found(launch, tmp_path):
    clip = plain_bvh.read(FAULTS / "walk.bvh")
    clip.rows[20:23, 9] = np.nan
    editor = launch(motions.write(clip, tmp_path / "diverged.bvh"))
    a11y.click(editor.find("button", "Values are missing"))
    editor.label("Frame 20 ")
    editor.label("The file has NaN or infinity, first in frame 20.*Trim those frames away")


def test_the_toast_undoes_the_fix_and_no_later_edit(launch):
    editor = launch(FAULTS / "tilted-floor.bvh")
    editor.label("The floor was recorded askew")
    editor.activate("win.fix")
    toast = editor.label("Fixed: levelled the floor").parent.parent
    # It would go by itself, unless the pointer were on it.
    editor.point_at(toast)
    a11y.click(a11y.find(toast, "button", "Undo"))
    editor.label("Floor tilted")

    editor.activate("win.fix")
    editor.point_at(editor.label("Fixed: levelled the floor").parent.parent)
    editor.activate("win.set", "('mirror', 'yes')")
    a11y.wait_for(lambda: "Fixed" not in str(a11y.labels(editor.root)), "the toast to go")


def test_travel_is_offered_once_the_fault_is_fixed_and_repairs_have_switches(launch, cli, tmp_path):
    pinned = FAULTS / "hips-pinned-walk.bvh"
    editor = launch(pinned)
    card = editor.label("The hips are pinned").parent
    assert "Recover Travel" not in buttons(card)
    a11y.click(buttons(card)["Fix"])
    offer = a11y.wait_for(lambda: buttons(card).get("Recover Travel"), "the offer")
    assert "Fix" not in buttons(card)
    a11y.click(offer)

    editor.activate("win.panel", "'clean-up'")
    a11y.wait_for(partial(a11y.is_checked, editor.find("switch", "Recover travel")), "the switch")
    for name in ("Mend glitches", "Level the floor"):
        switch = editor.find("switch", name)
        a11y.click(switch)
        a11y.wait_for(partial(a11y.is_checked, switch), f"{name} to be on")
    editor.save_to(tmp_path / "saved.bvh")
    recipe = ["--ground", "--recover-travel", "--deglitch", "--level"]
    assert (tmp_path / "saved.bvh").read_text() == cli("convert", pinned, "-o", "-", *recipe).stdout
    editor.activate("win.undo")
    a11y.wait_for(lambda: not a11y.is_checked(switch), "one switch to go off")
    assert a11y.is_checked(editor.find("switch", "Mend glitches"))


def test_the_queue_counts_flaws_and_tells_of_fixes_as_news(launch, tmp_path):
    for name in ("one-frame-glitch.bvh", "stairs.bvh"):
        shutil.copy(FAULTS / name, tmp_path)
    editor = launch(tmp_path)
    editor.find("label", "2 to convert")
    editor.activate("win.convert")
    editor.find("label", "2 converted · 1 badly recorded")
    editor.activate("win.only-problems")
    a11y.wait_for(lambda: "stairs.bvh" not in a11y.labels(editor.root), "advice to be hidden")
    editor.label("Tracking glitch")

    editor.activate("win.only-problems")
    for name in ("Fix each clip", "Replace Existing Files"):
        a11y.click(editor.find("switch", name))
    editor.activate("win.convert")
    editor.label("Fixed: mended glitches")
    editor.find("label", "2 converted")
    editor.activate("win.only-problems")
    a11y.wait_for(lambda: "Fixed" not in str(a11y.labels(editor.root)), "news to be no problem")
