"""Joint positions in the editor and the queue."""

import a11y
import generated
import numpy as np
import pytest


@pytest.fixture
def points(cli, walk, tmp_path):
    return generated.degrade(generated.from_capture(cli, walk, tmp_path)[1:], 1)


def test_a_dropped_array_is_judged_timed_and_saved(launch, cli, points, tmp_path):
    source = tmp_path / "sunk.npy"
    np.save(source, points - [0, 0.1, 0])
    editor = launch()
    editor.drop("^Footing$", source)
    editor.label("Sinks")
    editor.label("A guess")
    editor.enter("Made at", "25")
    editor.label("Source: 25 fps")
    a11y.click(editor.find("button", "Fix"))
    editor.label("On the floor")
    editor.scroll_to(editor.find("switch", "Lock feet"))
    a11y.click(editor.find("switch", "Lock feet"))
    a11y.click(editor.find("switch", "Lift steps"))
    editor.save_to(tmp_path / "saved.bvh")
    recipe = "--source-fps", 25, "--ground", "--lock-feet", "--lift-steps", "no"
    assert (tmp_path / "saved.bvh").read_text() == cli("convert", source, "-o", "-", *recipe).stdout


def test_the_queue_sorts_takes_by_a_measure(launch, points, tmp_path):
    (tmp_path / "in").mkdir()
    samples = [points - [0, depth, 0] for depth in (0.03, 0.09, 0.06)]
    np.save(tmp_path / "in" / "batch.npy", samples)
    editor = launch(tmp_path / "in")
    editor.label(r"in/batch.npy \(3\)")
    a11y.click(editor.find("button", "Convert"))
    editor.label("3 converted")

    def list_order():
        tops = [a11y.extents(editor.label(rf"in/batch.npy \({n}\)"))[1] for n in (1, 2, 3)]
        return list(np.argsort(tops) + 1)

    editor.activate("win.sort", "'penetrate_mm'")
    editor.label(f"Penetration: {generated.measures(samples[1])['penetrate_mm']:.2f} mm")
    a11y.wait_for(lambda: list_order() == [2, 3, 1], "the worst to come first")
    editor.activate("win.sort", "''")
    a11y.wait_for(lambda: list_order() == [1, 2, 3], "the order to return")
