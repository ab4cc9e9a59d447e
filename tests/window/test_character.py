"""Characters and takes in the real window, and in the queue."""

import shutil

import a11y
import pytest
from glb_readers import Glb
from peers import CHARACTER
from test_queue import focus_queue, press, wait_for_summary
from test_retarget_window import answer_chooser


@pytest.fixture
def hiker(tmp_path):
    return shutil.copy(CHARACTER, tmp_path / "hiker <b>;1.glb")


def open_body_page(launch, path):
    editor = launch(path)
    editor.label("Frame [01] ")
    editor.activate("win.panel", "'source'")
    return editor


def test_a_chosen_character_is_saved_as_the_command_line_would(launch, cli, walk, hiker, tmp_path):
    editor = open_body_page(launch, walk)
    editor.click(editor.label("Drop an FBX"))
    answer_chooser(editor, "Choose a Character", hiker)
    editor.find("label", hiker.name)
    editor.label(r"For: .*\(\.glb\)")
    editor.label(r"\d+ bones matched")
    (tmp_path / "typed").mkdir()
    editor.save_to(tmp_path / "walk.glb")
    cli("convert", walk, "--character", hiker, "-o", tmp_path / "typed" / "walk.glb")
    assert (tmp_path / "walk.glb").read_bytes() == (tmp_path / "typed" / "walk.glb").read_bytes()

    editor.activate("win.panel", "'second-life'")
    a11y.click(editor.find("button", "Make Ready"))
    editor.label("For: Second Life")
    editor.activate("win.undo")
    editor.label(r"For: .*\(\.glb\)")


def test_a_drop_on_the_row_is_remembered_and_serves_a_queue(launch, walk, sit, hiker, tmp_path):
    editor = open_body_page(launch, walk)
    editor.drop("walk.bvh", hiker, onto=editor.label("Drop an FBX"))
    editor.find("label", hiker.name)
    assert editor.title() == "• walk.bvh"
    a11y.click(editor.find("button", "Remove the Character"))
    editor.find("label", f"None. Last used: {hiker.name}")
    editor.quit()

    clips = tmp_path / "clips"
    clips.mkdir()
    for clip in walk, sit:
        shutil.copy(clip, clips)
    editor = launch(clips)
    wait_for_summary(editor, "2 to convert")
    press(editor, "Use Last")
    editor.label(r"For example, ground-sit.bvh becomes\nground-sit.glb")
    focus_queue()
    editor.press("--delay", "400", "alt+f", "Home", *["Down"] * 4, "Return")
    a11y.click(editor.find("switch", "All in One File"))
    press(editor, "Convert")
    editor.label("2 clips in Animations.glb")
    made = Glb(clips / "Converted" / "Animations.glb")
    assert [animation["name"] for animation in made.json["animations"]] == ["ground-sit", "walk"]
    assert made.list_meshes() == Glb(CHARACTER).list_meshes()


def test_a_file_that_is_no_character_changes_nothing(launch, walk, sit):
    editor = open_body_page(launch, walk)
    editor.drop("walk.bvh", sit, onto=editor.label("Drop an FBX"))
    editor.label(".*ground-sit.bvh: this is a clip")
    assert editor.title() == "walk.bvh"


def test_a_take_is_chosen_and_its_source_is_never_replaced(launch, cli, hiker):
    editor = launch(hiker)
    editor.label("Take: Walk")
    editor.activate("win.set", "('trim', '60:')")
    editor.activate("win.take", "'Wave'")
    editor.label("Take: Wave")
    assert editor.title() == hiker.name
    editor.label(f"{cli.json('info', hiker, '--take=Wave')[0]['frames']} frames")

    editor.activate("win.save-to", repr(str(hiker)))
    editor.label("Could not save .*it is the source")
    assert hiker.read_bytes() == CHARACTER.read_bytes()
