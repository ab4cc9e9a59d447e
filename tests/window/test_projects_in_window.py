"""Cuts and projects in the real window."""

import json
import shutil

import a11y
import plain_bvh
import pytest
from test_retarget_window import answer_chooser


@pytest.fixture
def source(tmp_path, walk):
    return shutil.copyfile(walk, tmp_path / "walk.bvh")


def add_cut(editor, frames, name):
    editor.activate("win.select-range", repr(frames))
    editor.press("c")
    editor.label("Name This Cut")
    editor.type(name)
    editor.press("Return")
    editor.find(None, f"Cut: {name}")


def read_folder(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def write_project(source, **more):
    content = {"format": "footing-project", "version": 1, "source": {"path": source.name}, **more}
    path = source.with_suffix(".footing")
    path.write_text(json.dumps(content))
    return path


def test_cuts_are_saved_reopened_and_exported_as_the_command_line_would(
    launch, cli, source, tmp_path
):
    editor = launch(source)
    editor.label("On the floor")
    editor.activate("win.set", "('face-forward', 'yes')")
    editor.activate("win.set", "('rotate', 'lShldr:0,0,40@20:30')")
    add_cut(editor, (5, 45), "Set_off & go")
    editor.activate("win.set", "('loop', 'yes')")
    add_cut(editor, (60, 100), "Second")
    editor.press("ctrl+s")
    project = tmp_path / "walk.footing"
    a11y.wait_for(lambda: editor.focused_title() == "Save Project", "the chooser")
    editor.press("Return")
    a11y.wait_for(lambda: editor.title() == "walk.footing", "the project to be saved")
    editor.quit()

    editor = launch(project)
    editor.find(None, "Cut: Second")
    editor.activate("win.export-all-to", repr(str(tmp_path / "window")))
    editor.label("Exported 2 cuts")
    cli("convert", project, "-o", f"{tmp_path}/shell/")
    assert read_folder(tmp_path / "window") == read_folder(tmp_path / "shell")
    assert len(plain_bvh.read(tmp_path / "window" / "Set_off & go.bvh").rows) == 1 + 41
    editor.activate("win.export-all-to", repr(str(tmp_path / "window" / "all.glb")))
    editor.label("Exported 2 cuts to “all.glb”")
    cli("convert", project, "-o", tmp_path / "shell" / "all.glb", "--combine")
    assert read_folder(tmp_path / "window") == read_folder(tmp_path / "shell")


def test_export_all_asks_before_it_replaces(launch, source, tmp_path):
    old = tmp_path / "Step.bvh"
    old.write_text("precious")
    editor = launch(write_project(source, cuts=[{"name": "Step", "edits": {"trim": "5:45"}}]))
    editor.label("On the floor")
    for answer in ("Cancel", "Replace"):
        assert old.read_text() == "precious"
        editor.activate("win.export-all")
        a11y.wait_for(lambda: editor.focused_title() == "Export All as .bvh", "the chooser")
        a11y.click(a11y.find(editor.find(None, "Export All as .bvh"), "button", "Export"))
        editor.label(r"Replace 1 File\?")
        a11y.click(editor.find("button", answer))
    editor.label("Exported 1 cut")
    assert len(plain_bvh.read(old).rows) == 1 + 41


def test_a_moved_and_changed_source_is_located_and_announced(launch, source, tmp_path):
    project = write_project(source, edits={"trim": "5:45"})
    project.write_text(project.read_text().replace('"path"', f'"sha256": "{"0" * 64}", "path"'))
    moved = source.rename(tmp_path / "moved.bvh")
    editor = launch(project)
    a11y.click(editor.find("button", "Locate…"))
    answer_chooser(editor, "Open a Clip", moved)
    editor.label("“moved.bvh” has changed since")
    editor.label("42 frames")
    assert editor.title() == "• walk.footing"
    editor.activate("win.save")
    editor.label("Saved “walk.footing”")
    assert json.loads(project.read_text())["source"]["path"] == "moved.bvh"


def test_a_newer_project_is_refused_and_left_alone(launch, source):
    project = write_project(source, version=2)
    before = project.read_bytes()
    editor = launch(project)
    editor.label(".*newer Footing")
    editor.quit()
    assert project.read_bytes() == before


def test_a_crash_loses_no_cut_and_the_project_is_still_the_one_saved(launch, source):
    project = write_project(source)
    editor = launch(project)
    editor.label("On the floor")
    editor.activate("win.set", "('contact', 'left=off@10:20')")
    add_cut(editor, (5, 45), "Kept")
    folder = editor.log.parent / "state" / "footing" / "recovery"
    a11y.wait_for(lambda: any("Kept" in p.read_text() for p in folder.glob("*.recovery")), "it")
    editor.crash()

    editor = launch()
    editor.label("1 cut")
    editor.find("button", "Dismiss")
    a11y.click(editor.find("button", "Restore"))
    editor.find(None, "Cut: Kept")
    editor.activate("win.save")
    editor.label("Saved “walk.footing”")
    saved = json.loads(project.read_text())
    assert saved["cuts"] == [{"name": "Kept", "edits": {"trim": "5:45"}}]
    assert saved["edits"]["contact"] == [
        {"foot": "left", "planted": False, "first": 10, "last": 20}
    ]


def test_a_long_dance_is_split_into_uploads_that_are_accepted(launch, cli, sit, tmp_path):
    editor = launch(sit)
    editor.label("On the floor")
    editor.activate("win.destination", "'anim'")
    editor.activate("win.set", "('speed', '0.1')")
    editor.activate("win.panel", "'second-life'")
    editor.label("Fits in 2 uploads")
    a11y.click(editor.find("button", "Split"))
    editor.find(None, "Cut: ground-sit 1")
    editor.activate("win.export-all-to", repr(str(tmp_path / "parts")))
    editor.label("Exported 2 cuts")
    durations = [report["duration"] for report in cli.json("info", tmp_path / "parts")]
    assert max(durations) <= 60
    assert sum(durations) == pytest.approx(cli.json("info", sit)[0]["duration"] / 0.1, abs=0.1)


def test_save_asks_again_once_the_trim_has_moved_to_other_frames(launch, source, tmp_path):
    editor = launch(source)
    editor.label("On the floor")
    editor.activate("win.set", "('trim', '5:40')")
    editor.save_to(tmp_path / "first.bvh")
    editor.label("Saves to first.bvh")
    before = (tmp_path / "first.bvh").read_bytes()
    editor.activate("win.set", "('trim', '60:100')")
    editor.activate("win.save")
    a11y.wait_for(lambda: editor.focused_title() == "Save As", "the chooser")
    assert (tmp_path / "first.bvh").read_bytes() == before


def test_an_exported_anim_leaves_nothing_to_save(launch, source, tmp_path):
    editor = launch(source)
    editor.label("On the floor")
    editor.activate("win.set", "('scale', '0.5')")
    editor.save_to(tmp_path / "small.anim")
    a11y.wait_for(lambda: editor.title() == "walk.bvh", "the title to lose its dot")
    editor.quit()
