"""Crashes, files that change under the editor, and disks that fill."""

import shutil

import a11y
import pytest


@pytest.fixture
def clip(tmp_path, sit):
    return shutil.copyfile(sit, tmp_path / "舞 & <sit>.bvh")


@pytest.fixture
def state(tmp_path):
    """The environment of editors that follow one another."""
    return {"XDG_STATE_HOME": str(tmp_path / "état")}


def kept(tmp_path):
    return sorted((tmp_path / "état/footing/recovery").glob("*.recovery"))


def leave_behind(tmp_path, name, text):
    folder = tmp_path / "état/footing/recovery"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.recovery").write_text(f"[Footing Recovery]\n{text}\n")


def wait_for_title(editor, title):
    a11y.wait_for(lambda: editor.focused_title() == title, f"the title {title}", 60)


def edit(editor, **settings):
    for name, value in settings.items():
        editor.activate("win.set", repr((name, str(value))))


def press(editor, name):
    a11y.click(editor.find("button", name))


def test_edits_come_back_after_a_crash(launch, cli, tmp_path, clip, state, german):
    env = {**state, **german, "LANGUAGE": "en"}
    other = shutil.copyfile(clip, tmp_path / "déjà.bvh")
    editor = launch(clip, env=env)
    wait_for_title(editor, clip.name)
    edit(editor, append=other, scale=0.3, fps=12.5)
    a11y.wait_for(lambda: any('"fps": 12.5' in f.read_text() for f in kept(tmp_path)), "a file", 20)
    editor.crash()

    editor = launch(env=env)
    editor.label("“舞 & <sit>.bvh” had unsaved edits when")
    editor.label("Scale 0,3 · 12,5 fps · Followed by déjà.bvh")
    press(editor, "Restore")
    wait_for_title(editor, f"• {clip.name}")
    assert len(kept(tmp_path)) == 1

    editor.activate("win.undo")
    wait_for_title(editor, clip.name)
    editor.activate("win.redo")
    editor.save_to(tmp_path / "out.bvh")
    wait_for_title(editor, clip.name)
    recipe = ["--append", other, "--scale", "0.3", "--fps", "12.5"]
    assert (tmp_path / "out.bvh").read_text() == cli("convert", clip, "-o", "-", *recipe).stdout
    assert kept(tmp_path) == []


def test_offers_say_what_is_wrong_and_stay_until_discarded(launch, tmp_path, clip, state):
    leave_behind(tmp_path, "changed", f"source={clip.as_uri()}\nsource-size=1\nscale=0.5")
    leave_behind(tmp_path, "gone", f"source={(tmp_path / 'gone.bvh').as_uri()}\nscale=0.5")
    leave_behind(tmp_path, "newer", "version=2")
    editor = launch(env=state)
    editor.label(".* but the file has changed since")
    editor.label("“gone.bvh” .* moved or deleted")
    editor.label(".*newer.recovery: the file needs a newer Footing")

    press(editor, "Discard")
    a11y.wait_for(lambda: len(kept(tmp_path)) == 2, "one offer to go")
    editor.quit()
    assert len(kept(tmp_path)) == 2


@pytest.mark.slow
def test_each_window_gets_its_edits_back_and_a_moved_clip_is_located(launch, tmp_path, clip, state):
    moved = shutil.copyfile(clip, tmp_path / "moved.bvh")
    leave_behind(tmp_path, "here", f"source={clip.as_uri()}\nscale=0.5\ntrim=9000:")
    leave_behind(tmp_path, "gone", f"source={(tmp_path / 'gone.bvh').as_uri()}\nfps=10")
    editor = launch(clip, env=state)
    wait_for_title(editor, clip.name)
    press(editor, "Restore")
    editor.label("The trim was removed")

    press(editor, "Locate…")
    wait_for_title(editor, "Open a Clip")
    editor.type(str(moved))
    a11y.wait_for(
        lambda: editor.focused_title() == "• moved.bvh" or editor.press("Return"), "the clip", 60
    )
    assert {window.name for window in editor.root} == {f"• {clip.name}", "• moved.bvh"}


def test_a_new_export_keeps_edits_and_playhead_and_a_lost_file_is_asked_about(
    launch, cli, tmp_path, clip, state
):
    shorter = cli("convert", clip, "-o", "-", "--trim", ":100").stdout
    editor = launch(clip, env=state)
    position = editor.label("Frame 1 ")
    edit(editor, scale=0.3)
    editor.activate("win.seek", "40")

    clip.write_text(shorter[:-3000])
    editor.label(".* is incomplete, so the last good version is shown")
    clip.write_text(shorter)
    editor.label("101 frames")
    assert a11y.get_name(position).startswith("Frame 40 ")
    assert a11y.get_value(editor.slider("Scale")) == pytest.approx(0.3)

    editor.activate("win.undo")
    wait_for_title(editor, clip.name)
    clip.unlink()
    editor.label(".* has been moved or deleted")
    edit(editor, fps=10)
    a11y.wait_for(lambda: kept(tmp_path) != [], "a recovery file")
    editor.activate("app.quit")
    a11y.click(a11y.find(editor.find(None, "Save Changes?"), "button", "Discard"))
    assert editor.process.wait(timeout=60) == 0
    assert kept(tmp_path) == []


def test_a_joined_clip_is_reloaded_as_the_source_is(launch, cli, tmp_path, clip):
    joined = tmp_path / "joined.bvh"
    short, long = (cli("convert", clip, "-o", "-", "--trim", f":{n}").stdout for n in (40, 100))

    def frames_with(text):
        other = tmp_path / "other.bvh"
        other.write_text(text)
        written = cli("convert", clip, "-o", "-", "--append", other).stdout
        return written.partition("Frames:")[2].split()[0] + " frames"

    joined.write_text(short)
    editor = launch(clip)
    editor.label("Frame 1 ")
    editor.activate("win.join-file", f"'{joined}'")
    editor.label(frames_with(short))

    joined.write_text(long[:-3000])
    editor.label("“joined.bvh” has changed but is incomplete")
    editor.label(frames_with(short))
    joined.write_text(long)
    editor.label(frames_with(long))
    joined.unlink()
    editor.label("“joined.bvh” has been moved or deleted")
    saved = tmp_path / "saved.bvh"
    editor.save_to(saved)
    assert saved.read_text().partition("Frames:")[2].split()[0] + " frames" == frames_with(long)


@pytest.mark.slow
def test_a_full_disk_is_named_and_the_work_stays_unsaved(launch, tmp_path, clip):
    (tmp_path / "full.bvh").symlink_to("/dev/full")
    editor = launch(clip)
    wait_for_title(editor, clip.name)
    edit(editor, scale=0.3)
    editor.save_to(tmp_path / "full.bvh")
    editor.label("Could not save full.bvh: No space left on device")
    assert editor.title() == f"• {clip.name}"


def test_save_asks_before_replacing_what_another_program_wrote(launch, tmp_path, clip):
    saved = tmp_path / "mine.bvh"
    editor = launch(clip)
    wait_for_title(editor, clip.name)
    editor.save_to(saved)
    editor.label("Saves to mine.bvh")
    saved.write_text("edited by hand")
    edit(editor, fps=10)
    editor.activate("win.save")
    wait_for_title(editor, "Save As")
    assert saved.read_text() == "edited by hand"


def test_save_keeps_upload_settings_once_a_anim_is_chosen(launch, tmp_path, clip):
    editor = launch(clip)
    wait_for_title(editor, clip.name)
    editor.activate("win.panel", "'second-life'")
    editor.activate("win.destination", "'anim'")
    editor.label("The .anim file holds these")
    edit(editor, priority=5)
    editor.activate("win.save")
    a11y.click(a11y.find(editor.find(None, "Save As"), "button", "Save"))
    editor.label(r"Saves to .*\.anim$")
    (saved,) = tmp_path.glob("*.anim")
    # The priority follows the format's two version numbers.
    assert saved.read_bytes()[4] == 5
