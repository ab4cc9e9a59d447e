import os
import shutil
import subprocess

import a11y
import motions
import plain_anim
import plain_bvh
import pytest
from editor import search_windows
from places import FAULTS

QUEUE = "^Convert Files$"


def tree(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def press(editor, name):
    a11y.click(editor.find("button", name))


def choose_preset(editor, steps_down):
    editor.find("combo box", "Preset")
    focus_queue()
    editor.press("--delay", "400", "alt+p", *["Down"] * steps_down, "Return")


def focus_queue():
    window = search_windows("--name", QUEUE).split()[0]
    subprocess.run(["xdotool", "windowactivate", "--sync", window], check=True, timeout=60)


def focus_scales(editor):
    focus_queue()
    editor.press("--delay", "400", "alt+p", "Escape", *["Tab"] * 9)


@pytest.fixture
def clips(tmp_path, walk, sit):
    folder = tmp_path / "my <clips> & 舞"
    (folder / "slow").mkdir(parents=True)
    shutil.copy(walk, folder / "walk.bvh")
    shutil.copy(sit, folder / "slow" / "sit.BVH")
    return folder


@pytest.fixture
def many(tmp_path, walk):
    """Enough clips that the queue is surely caught at work."""
    folder = tmp_path / "many"
    folder.mkdir()
    shutil.copy(walk, tmp_path / "walk.bvh")
    for number in range(1500):
        os.link(tmp_path / "walk.bvh", folder / f"{number:04}.bvh")
    return folder


def wait_for_summary(editor, ending):
    """Passes over the rows, since reading hundreds of them through the bus takes many seconds."""

    def search(node):
        node.clearCache()
        if node.name == "Clips":
            return False
        return node.name.endswith(ending) or any(
            search(child) for child in node if child is not None
        )

    a11y.wait_for(lambda: search(editor.root), ending, timeout=120)


def start_on(launch, folder):
    editor = launch(folder)
    wait_for_summary(editor, "1500 to convert")
    editor.activate("win.convert")
    a11y.wait_for(lambda: (folder / "Converted" / "0003.bvh").exists(), "the first outputs")
    return editor


def test_a_dropped_folder_is_converted_and_its_broken_clip_explained(launch, cli, clips, sit):
    (clips / "broken.bvh").write_text("HIERARCHY\nROOT hip\n{\nOFFSET 0 0 zero\n")
    editor = launch()
    editor.find("button", "Convert Files…")
    editor.drop("^Footing$", clips)
    editor.find("label", "3 to convert")
    choose_preset(editor, 2)
    editor.find("label", "For example, broken.bvh becomes\nbroken_petite-0.30.bvh")
    press(editor, "Convert")
    editor.find("label", "2 converted · 1 failed")

    out = clips / "Converted"
    assert tree(out) == ["slow/sit_petite-0.30.bvh", "walk_petite-0.30.bvh"]
    for source, name in zip([sit, clips / "walk.bvh"], tree(out), strict=True):
        alone = cli("convert", source, "-o", "-", "--scale", "0.3").stdout
        assert (out / name).read_text() == alone
    labels = a11y.labels(editor.root)
    assert labels.count("On the floor") == 2
    assert any(label.startswith("Line 4: ") and "zero" in label for label in labels)

    # Now that it is set up, even a single file converts at once.
    editor.drop(QUEUE, sit)
    editor.find("label", "3 converted · 1 failed")
    assert (out / "ground-sit_petite-0.30.bvh").exists()


def test_several_files_get_a_file_and_a_row_for_each_scale(launch, clips):
    editor = launch(clips / "walk.bvh", clips / "slow" / "sit.BVH")
    editor.find("label", "2 to convert")
    focus_scales(editor)
    editor.type("0.25, tiny")
    editor.find("label", "Cannot read “tiny”; expected a number")
    editor.press("ctrl+Return", "ctrl+a")
    editor.type("0.25, 0.30, 0.33")
    editor.press("ctrl+Return")
    editor.find("label", "6 converted")
    scales = ["0.25", "0.30", "0.33"]
    assert tree(clips / "Converted") == [f"{n}_{s}.bvh" for n in ("sit", "walk") for s in scales]


def test_an_unreadable_file_is_listed_once_whatever_the_scales(launch, clips, tmp_path):
    (clips / "broken.bvh").write_text("nonsense")
    (tmp_path / "empty").mkdir()
    editor = launch(clips, tmp_path / "empty")
    editor.find("label", "3 to convert · 1 failed")
    focus_scales(editor)
    editor.type("0.25, 0.3, 0.5")
    editor.press("ctrl+Return")
    editor.find("label", "6 converted · 2 failed")
    assert a11y.labels(editor.root).count("Failed") == 2


def test_a_folder_dropped_later_gets_its_own_subfolder(launch, clips, tmp_path, walk):
    (tmp_path / "more").mkdir()
    shutil.copy(walk, tmp_path / "more" / "walk.bvh")
    editor = launch(clips)
    editor.find("label", "2 to convert")
    press(editor, "Convert")
    editor.find("label", "2 converted")
    editor.drop(QUEUE, tmp_path / "more")
    editor.find("label", "3 converted")
    press(editor, "Convert Again")
    editor.find("label", "3 skipped")
    assert tree(clips / "Converted") == ["more/walk.bvh", "slow/sit.bvh", "walk.bvh"]


def test_a_resized_clip_is_pointed_out_and_can_be_kept_on_the_floor(launch, cli, clips, sit):
    old = clips / "old.bvh"
    # Trimmed, or it would be the very file that the queue writes and remembers.
    cli("convert", sit, "-o", old, "--scale", "0.3", "--trim", ":140")
    hint = "The source seems resized already, for size 0.30"
    editor = launch(clips)
    editor.find("label", "3 to convert")
    choose_preset(editor, 2)
    press(editor, "Convert")
    editor.find("label", "3 converted · 1 floats or sinks")
    assert a11y.labels(editor.root).count(hint) == 1

    switch = editor.find("switch", "Keep on floor")
    a11y.click(switch)
    a11y.wait_for(lambda: a11y.is_checked(switch), "the switch to slide over")
    editor.activate("win.replace")
    editor.find("label", "3 converted")
    typed = cli("convert", old, "-o", "-", "--scale", "0.3", "--ground").stdout
    assert (clips / "Converted" / "old_petite-0.30.bvh").read_text() == typed


def test_a_row_tells_of_a_second_resize_and_of_a_refused_upload(launch, cli, clips, sit):
    cli("convert", sit, "-o", clips / "old_petite-0.30.bvh", "--scale", "0.3")
    cli("convert", sit, "-o", clips / "still.bvh", "--reference=none", "--trim=0:0")
    still = plain_bvh.read(clips / "still.bvh")
    still.rows = still.rows[[0, 0]]
    motions.write(still, clips / "still.bvh")
    editor = launch(clips)
    editor.find("label", "4 to convert")
    choose_preset(editor, 2)
    press(editor, "Convert")
    editor.label("4 converted · 1 not ready to upload")
    editor.label("It was resized to 0.3 before, and now comes to size 0.09")
    editor.find("label", "Nothing moves")
    assert a11y.labels(editor.root).count("On the floor") == 3


def test_a_clip_that_the_editor_resized_is_known_under_any_name(launch, sit, tmp_path):
    (tmp_path / "mine").mkdir()
    editor = launch(sit)
    editor.enter("Scale", "0.4")
    editor.save_to(tmp_path / "mine" / "a.bvh")
    editor.find("label", "Saves to a.bvh")
    editor.quit()

    editor = launch(tmp_path / "mine")
    editor.find("label", "1 to convert")
    press(editor, "Convert")
    editor.find("label", "1 converted")
    editor.find("label", "On the floor")


@pytest.mark.parametrize(
    ("steps", "title", "note", "grounds"),
    [
        (5, "Game at 30 fps", "Resize the whole skeleton · 30 fps", False),
        (
            6,
            "Second Life",
            "At most 30 fps · Retarget to Second Life · Add reference frame · Face forwards",
            True,
        ),
    ],
)
def test_a_preset_shows_in_words_and_sets_the_switch(launch, clips, steps, title, note, grounds):
    editor = launch(clips)
    switch = editor.find("switch", "Keep on floor")
    if not grounds:
        a11y.click(switch)
    a11y.wait_for(lambda: a11y.is_checked(switch) != grounds, "the switch to be the other way")
    choose_preset(editor, steps)
    editor.find("label", title)
    editor.find("label", note)
    assert a11y.is_checked(switch) == grounds


def test_the_open_clips_recipe_is_used_less_its_trim_and_a_row_opens_with_it(launch, clips, sit):
    editor = launch(sit)
    editor.find("slider", "Scale")
    editor.find("label", "On the floor")
    for name, value in {"scale": "0.5", "avatar": "0.3", "trim": "1:5"}.items():
        editor.activate("win.set", repr((name, value)))
    editor.drop("ground-sit", clips / "slow")
    editor.find("label", "1 to convert")
    editor.label("For example, sit.BVH becomes\nsit.bvh")
    choose_preset(editor, 1)
    editor.label("For example, sit.BVH becomes\nsit_half")
    press(editor, "Convert")
    editor.find("label", "1 converted · 1 floats or sinks")
    made = plain_bvh.read(clips / "slow" / "Converted" / "sit_half-0.50.bvh")
    assert len(made.rows) == len(plain_bvh.read(sit).rows)

    queue = editor.find("frame", "Convert Files")
    [verdict] = [label for label in a11y.labels(queue) if label.startswith("Sinks")]
    focus_queue()
    click_first_row = "getactivewindow mousemove --window %1 200 80 click 1"
    subprocess.run(["xdotool", *click_first_row.split()], check=True)
    opened = editor.find("frame", "sit.BVH", timeout=60)
    a11y.find(opened, "label", verdict, timeout=30)


def test_the_setup_is_remembered_but_not_leave_to_replace(launch, clips):
    editor = launch(clips)
    editor.find("label", "2 to convert")
    choose_preset(editor, 2)
    editor.label("For example, .*\n.*_petite-0.30")
    for name in ("Keep on floor", "Replace Existing Files"):
        a11y.click(editor.find("switch", name))
        a11y.wait_for(lambda name=name: a11y.is_checked(editor.find("switch", name)), name)
    editor.quit()

    editor = launch(clips)
    editor.find("label", "2 to convert")
    editor.label("For example, .*\n.*_petite-0.30")
    assert a11y.is_checked(editor.find("switch", "Keep on floor"))
    assert not a11y.is_checked(editor.find("switch", "Replace Existing Files"))


def test_existing_files_are_replaced_only_when_asked(launch, clips, walk):
    old = clips / "Converted" / "walk.bvh"
    old.parent.mkdir()
    old.write_text("precious")
    editor = launch(clips)
    editor.find("label", "2 to convert")
    press(editor, "Convert")
    editor.find("label", "Cannot write walk.bvh: the file exists")
    editor.find("label", "1 converted · 1 skipped")
    assert old.read_text() == "precious"
    a11y.click(editor.find("switch", "Replace Existing Files"))
    press(editor, "Convert Again")
    editor.find("label", "2 converted")
    assert (plain_bvh.read(old).rows == plain_bvh.read(walk).rows).all()


def test_a_preset_saved_in_the_editor_serves_the_command_line(launch, cli, sit, tmp_path):
    env = {"XDG_CONFIG_HOME": str(tmp_path)}
    editor = launch(sit, env=env)
    editor.find("label", "On the floor")
    for name, value in {"scale": "1/3", "fps": "12", "ground": "true", "trim": "1:5"}.items():
        editor.activate("win.set", repr((name, value)))
    editor.activate("win.save-preset")
    a11y.set_text(editor.find("text", "Preset name"), "Fée & <co>")
    editor.press("Return")
    editor.find("label", "Saved the preset “Fée & <co>”")
    typed = cli("convert", sit, "-o", "-", "--scale", "1/3", "--fps", 12, "--ground").stdout
    assert cli("convert", sit, "-o", "-", "--preset", "Fée & <co>", env=env).stdout == typed


def test_a_cancelled_queue_goes_on_where_it_stopped(launch, many):
    editor = start_on(launch, many)
    editor.activate("win.cancel")
    wait_for_summary(editor, " to convert")
    assert len(tree(many / "Converted")) < 1500
    press(editor, "Continue")
    wait_for_summary(editor, "1500 converted")
    assert len(tree(many / "Converted")) == 1500


def test_quitting_in_mid_run_leaves_only_whole_files(launch, many):
    start_on(launch, many).quit()
    made = list((many / "Converted").iterdir())
    assert len(made) < 1500
    assert len({path.read_bytes() for path in made}) == 1
    assert not any(path.name.startswith(".") for path in made)


def test_closing_the_window_lets_the_queue_finish(launch, many):
    editor = start_on(launch, many)
    focus_queue()
    editor.press("ctrl+w")
    assert editor.process.wait(timeout=120) == 0
    assert len(tree(many / "Converted")) == 1500


def test_a_closed_queue_comes_back_as_it_was_left(launch, clips):
    editor = launch()
    editor.find("button", "Convert Files…")
    editor.activate("app.convert-files")
    editor.drop(QUEUE, clips)
    editor.find("label", "2 to convert")
    focus_queue()
    editor.press("ctrl+w")
    a11y.wait_for(lambda: editor.root.childCount == 1, "the queue to close")
    press(editor, "Convert Files…")
    press(editor, "Convert")
    editor.find("label", "2 converted")
    editor.quit()


def test_a_run_leaks_nothing(launch, clips):
    editor = launch(clips, leaks=True)
    focus_queue()

    def convert():
        editor.press("ctrl+Return")
        return len(tree(clips / "Converted")) == 2

    a11y.wait_for(convert, "the outputs", timeout=60)
    editor.quit()


def test_a_row_shows_that_its_clip_was_cut_short(launch, tmp_path, walk):
    folder = tmp_path / "clips"
    folder.mkdir()
    (folder / "cut.bvh").write_bytes(walk.read_bytes()[:30000])
    editor = launch(folder)
    editor.label("1 to convert")
    press(editor, "Convert")
    editor.label(r"Line \d+: the file declares \d+ frames")
    editor.find("button", "Only Problems")


def test_looped_anims_are_made_judged_and_remembered(launch, clips):
    shutil.copy(FAULTS / "misspelt-joint.anim", clips)
    editor = launch(clips)
    editor.find("label", "3 to convert")
    focus_queue()
    editor.press("--delay", "400", "alt+f", "Down", "Down", "Return")
    a11y.click(editor.find("switch", "Looped"))
    editor.scroll_to(editor.find("combo box", "Priority"))
    editor.open_list("Priority", "6$")
    editor.press("--delay", "400", *["Down"] * 4, "Return", "ctrl+Return")
    editor.find("label", "2 converted · 1 failed")
    editor.label("Ready to upload · The loop snaps back")
    editor.quit()

    shutil.rmtree(clips / "Converted")
    editor = launch(clips / "slow")
    editor.find("label", "1 to convert")
    focus_queue()
    editor.press("ctrl+Return")
    editor.find("label", "1 converted")
    anim = plain_anim.read(clips / "slow" / "Converted" / "sit.anim")
    assert (anim.loop, anim.priority) == (1, 3)
