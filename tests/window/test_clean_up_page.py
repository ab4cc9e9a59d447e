"""The Clean Up page, and selecting and dragging joints, in the real window."""

import subprocess
from functools import partial

import a11y
import motions
import numpy as np
import plain_bvh
import pytest


@pytest.fixture
def editor(launch, walk):
    editor = launch(walk)
    editor.label("Frame 1 ")
    editor.activate("win.panel", "'clean-up'")
    return editor


def assert_saves_as_the_command_line(editor, cli, folder, *arguments):
    editor.save_to(folder / "saved.bvh")
    assert (folder / "saved.bvh").read_bytes() == cli(*arguments, "-o", "-", text=False).stdout


def wait_for_curves(editor, joint):
    timeline = editor.find(None, "Timeline")

    def probe():
        timeline.clearCache()
        return timeline.description.split(",")[0] == joint

    a11y.wait_for(probe, f"the curves of {joint!r}")


def test_find_loop_trims_and_closes_as_one_undo_step(editor, cli, walk, tmp_path):
    editor.label("The ends meet")
    editor.activate("win.set", "('trim', ':90')")
    editor.label(r"Jumps \d+ mm")
    a11y.click(editor.find("button", "Find Loop"))
    editor.label("The ends meet")
    editor.activate("win.undo")
    editor.label("91 frames")
    assert not a11y.is_checked(editor.find("switch", "Close the seam"))
    editor.activate("win.redo")
    recipe = ["--trim", ":90", "--find-loop", "--loop"]
    assert_saves_as_the_command_line(editor, cli, tmp_path, "convert", walk, *recipe)


def test_the_turn_that_a_loop_would_lose_is_said_beforehand(launch, tmp_path):
    clip = motions.stand(2)
    clip.channel("hip", "Yrotation")[1:] = np.linspace(0, 90, len(clip.rows) - 1)
    editor = launch(motions.write(clip, tmp_path / "corner.bvh"))
    editor.label("Frame 1 ")
    editor.activate("win.panel", "'clean-up'")
    editor.label("Takes out a turn of 90°.*")
    assert not a11y.is_checked(editor.find("switch", "Close the seam"))


def test_the_pages_controls_make_the_command_lines_recipe(editor, cli, walk, sit, tmp_path):
    for name in ("In place", "Start at the origin", "Mirror", "Reverse", "Smooth"):
        switch = editor.find("switch", name)
        a11y.click(switch)
        a11y.wait_for(partial(a11y.is_checked, switch), f"{name} to be on")
    editor.activate("win.join-file", repr(str(sit)))
    editor.label("ground-sit.bvh")
    for name, value in {"Turn": 90, "Speed": 2, "Cut-off": 4, "Cross-fade": 0.5}.items():
        a11y.set_value(editor.slider(name), value)
    recipe = "--in-place --centre --mirror --reverse --turn 90 --speed 2 --smooth 4 --blend 0.5"
    arguments = ["convert", walk, "--append", sit, *recipe.split()]
    assert_saves_as_the_command_line(editor, cli, tmp_path, *arguments)


def test_joined_clips_are_reordered_and_removed(editor, cli, walk, sit, tmp_path):
    for path in (sit, walk, sit):
        editor.activate("win.join-file", repr(str(path)))
    a11y.wait_for(lambda: a11y.labels(editor.root).count("ground-sit.bvh") == 2, "three rows")
    editor.activate("win.remove-joined", "2")
    editor.activate("win.raise-joined", "1")
    arguments = ["convert", walk, "--append", walk, "--append", sit]
    assert_saves_as_the_command_line(editor, cli, tmp_path, *arguments)


def test_find_loop_keeps_to_the_selected_frames_and_the_lengths(editor, cli, walk, tmp_path):
    editor.activate("win.select-range", "(20, 112)")
    a11y.set_value(editor.slider("Shortest"), 2)
    editor.activate("win.find-loop")
    editor.label("The ends meet")
    editor.find("button", "Add Cut")
    recipe = ["--trim", "20:112", "--loop-length", "2:10", "--find-loop", "--loop"]
    assert_saves_as_the_command_line(editor, cli, tmp_path, "convert", walk, *recipe)


def test_a_clip_that_cannot_be_read_is_not_joined(editor, cases):
    editor.activate("win.join-file", repr(str(cases / "refused-not-bvh.bvh")))
    editor.label(".*refused-not-bvh.bvh")
    assert editor.title() == "walk.bvh"


def test_a_joint_found_by_searching_takes_a_rotation(editor, cli, walk, tmp_path):
    editor.press("j")
    editor.label("abdomen")
    editor.type("RSH ldr")
    editor.press("Return")
    wait_for_curves(editor, "rShldr")
    a11y.set_value(editor.slider("Rotate Z"), -15)
    editor.label("Changed: rShldr")
    assert_saves_as_the_command_line(
        editor, cli, tmp_path, "convert", walk, "--rotate", "rShldr:0,0,-15"
    )
    a11y.click(editor.find("button", "Reset Pose"))
    editor.label("Drag its rings")


def test_a_pose_made_before_retargeting_is_edited_after_it(launch, cli, walk, tmp_path):
    renamed = tmp_path / "renamed.bvh"
    renamed.write_text(walk.read_text().replace("lShldr", "LeftArm"))
    editor = launch(renamed)
    editor.label("Frame 1 ")
    editor.activate("win.panel", "'clean-up'")
    editor.activate("win.set", "('rotate', 'LeftArm:0,0,40')")
    editor.label("Changed: LeftArm")
    editor.activate("win.set", "('retarget', 'second-life')")
    editor.label("Changed: mShoulderLeft")
    editor.activate("win.select-joint", "'mShoulderLeft'")
    wait_for_curves(editor, "mShoulderLeft")
    assert a11y.get_value(editor.slider("Rotate Z")) == 40
    a11y.set_value(editor.slider("Rotate Z"), 10)
    recipe = ["--retarget", "second-life", "--rotate", "lShldr:0,0,10"]
    assert_saves_as_the_command_line(editor, cli, tmp_path, "convert", renamed, *recipe)


def find_left_foot(editor, view, folder):
    """The lowest of the left side's blue in a screenshot, as fractions of the view."""
    x, y, width, height = a11y.extents(view)

    def probe():
        editor.screenshot(folder / "shot.png")
        crop = ["-crop", f"{width}x{height}+{x}+{y}", "-depth", "8", "rgb:-"]
        done = subprocess.run(
            ["convert", folder / "shot.png", *crop], capture_output=True, check=True
        )
        pixels = np.frombuffer(done.stdout, np.uint8).reshape(height, width, 3).astype(int)
        rows, columns = np.nonzero(pixels[height // 2 :, :, 2] > pixels[height // 2 :, :, 0] + 90)
        if len(rows) < 500:
            return None
        lowest = rows > rows.max() - 20
        return columns[lowest].mean() / width, 0.5 + rows[lowest].mean() / height

    return a11y.wait_for(probe, "the figure", 30)


def test_dragging_a_foot_is_one_undo_step(editor, walk, tmp_path):
    editor.activate("win.view", "'front'")
    view = editor.find(None, "3D view")
    editor.find("button", "Find Loop")
    across, down = find_left_foot(editor, view, tmp_path)
    editor.point_at(view, across, down)
    subprocess.run(["xdotool", "mousedown", "1"], check=True)
    for rise in (0.03, 0.06, 0.1):
        editor.point_at(view, across, down - rise)
    subprocess.run(["xdotool", "mouseup", "1"], check=True)
    wait_for_curves(editor, "lFoot")

    editor.save_to(tmp_path / "saved.bvh")
    shift = plain_bvh.read(tmp_path / "saved.bvh").positions("lFoot")
    shift -= plain_bvh.read(walk).positions("lFoot")
    assert np.allclose(shift[1:], [0, a11y.get_value(editor.slider("Move Y")) / 25.4, 0], atol=0.05)
    assert 7 < shift[1, 1] < 13
    editor.activate("win.undo")
    editor.label("Drag its rings")

    editor.click(view, across, down - 0.14)
    wait_for_curves(editor, "lShin")
    editor.press("Escape", "Escape")  # The first closes the toast about saving, if it still shows.
    wait_for_curves(editor, "")
