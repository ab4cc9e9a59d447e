import os

import a11y
import motions
import numpy as np
import plain_bvh
import pytest
from datasets import fill, sided
from test_queue import focus_queue, press, wait_for_summary


@pytest.fixture
def clips(tmp_path, walk, sit):
    return fill(tmp_path / "clips", sit=sided(sit), walk=sided(walk))


def choose_dataset(editor, n_clips):
    wait_for_summary(editor, f"{n_clips} to convert")
    focus_queue()
    editor.press("--delay", "400", "alt+f", "End", "Return")
    wait_for_summary(editor, "for pybvh-ml")


def test_the_queue_writes_the_dataset_that_the_command_line_does(launch, cli, clips, tmp_path):
    editor = launch(fill(clips, broken="nonsense"))
    choose_dataset(editor, 3)
    for name in ("Velocities", "Foot Contacts", "Add Mirror Images"):
        a11y.click(editor.find("switch", name))
    press(editor, "Convert")
    editor.find("label", "4 clips in dataset.npz · 1 failed")

    options = "--velocities", "--foot-contacts", "--add-mirrored", "--skip-errors"
    cli("dataset", clips, "-o", tmp_path / "typed.npz", *options)
    made = clips / "Converted" / "dataset.npz"
    assert made.read_bytes() == (tmp_path / "typed.npz").read_bytes()

    made.write_text("precious")
    press(editor, "Convert Again")
    editor.find("label", "dataset.npz: the file exists")
    assert made.read_text() == "precious"
    editor.activate("win.replace")
    editor.find("label", "4 clips in dataset.npz · 1 failed")
    assert made.read_bytes() == (tmp_path / "typed.npz").read_bytes()


def test_clips_with_problems_are_left_out_as_on_the_command_line(launch, cli, tmp_path, walk):
    folder, clip = fill(tmp_path / "clips", sound=walk), plain_bvh.read(walk)
    motions.write(motions.raised(clip, 0.3), folder / "high.bvh")
    clip.rows[20, 9] = np.nan
    motions.write(clip, folder / "nan.bvh")
    cli("dataset", folder, "-o", tmp_path / "typed.npz", "--skip-problems")
    editor = launch(folder)
    choose_dataset(editor, 3)
    a11y.click(editor.find("switch", "Skip Problem Clips"))
    press(editor, "Convert")
    editor.label("1 clip in dataset.npz · 2 left out")
    editor.label("Left out, as it fails the check: floats")
    editor.label("Left out, as it fails the check: not-finite")
    editor.label("Values are missing")

    made = folder / "Converted" / "dataset.npz"
    assert made.read_bytes() == (tmp_path / "typed.npz").read_bytes()


def test_each_clip_that_does_not_fit_is_named_and_nothing_is_written(launch, clips, walk):
    fill(clips, t=sided(walk).replace("JOINT head", "JOINT skull"))
    editor = launch(fill(clips, x=sided(walk).replace("JOINT neck", "JOINT <throat>")))
    choose_dataset(editor, 4)
    press(editor, "Convert")
    editor.label("No dataset was written")
    editor.label("dataset.npz: not written, because of 2 files")
    editor.label("The skeleton differs from that of clips/sit.bvh: .*skull")
    editor.label("The skeleton differs from that of clips/sit.bvh: .*<throat>")

    assert a11y.labels(editor.root).count("Ready") == 2
    assert list((clips / "Converted").iterdir()) == []


def test_quitting_in_mid_run_leaves_no_dataset(launch, tmp_path, walk):
    folder = fill(tmp_path / "many", first=walk)
    for number in range(4999):
        os.link(folder / "first.bvh", folder / f"{number}.bvh")
    editor = launch(folder)
    choose_dataset(editor, 5000)
    editor.activate("win.convert")
    a11y.wait_for(lambda: any(p.stat().st_size for p in folder.glob("Converted/.*")), "the draft")
    editor.quit()

    assert list((folder / "Converted").iterdir()) == []
