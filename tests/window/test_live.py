"""The picture of a long clip during a drag, with grounding and foot lock on."""

import subprocess

import a11y
from editor import search_windows

N_MOVES = 200


def look(editor, node):
    """A fingerprint of the right half of a node, which the verdict's card does not reach."""
    x, y, width, height = a11y.extents(node)
    crop = f"{width // 2}x{height}+{x + width // 2}+{y}"
    command = ["import", "-window", editor.window_id(), "-crop", crop, "-depth", "8", "rgb:-"]
    return hash(subprocess.run(command, capture_output=True, check=True).stdout)


def start_dragging(editor, slider):
    """For ten seconds, never still, from the middle of the slider's right half towards its left."""
    x, y, width, height = a11y.extents(slider)
    window = editor.window_id()
    moves = [
        f"mousemove --window {window} {x + width * 2 // 3 - 12 - i // 2} "
        f"{y + height // 3 + i % 2} sleep {10 / N_MOVES}"
        for i in range(N_MOVES)
    ]
    # A slider that hardly moves in its first second goes over to fine adjustment.
    start = f"mousemove --window {window} {x + width * 2 // 3} {y + height // 3}"
    words = " ".join([start, "mousedown 1", *moves, "mouseup 1"]).split()
    return subprocess.Popen(["xdotool", *words])


def test_the_picture_keeps_moving_and_the_exact_result_follows(launch, cli, walk, tmp_path):
    long = tmp_path / "long.bvh"
    cli("convert", walk, "-o", long, "--speed=1/66", "--fps=120", "--offset=0,200,0")
    assert cli.json("info", long)[0]["frames"] > 30_000
    editor = launch(long)
    editor.label("Floats")
    for setting in ("ground", "lock-feet"):
        editor.activate("win.set", f"('{setting}', 'true')")
    editor.label("On the floor")
    a11y.wait_for(lambda: "Updating…" not in a11y.labels(editor.root), "the exact result")
    viewport, slider = editor.find(None, "3D view"), editor.slider("Scale")

    pictures, said_pending = set(), False
    with start_dragging(editor, slider) as drag:
        while drag.poll() is None:
            pictures.add(look(editor, viewport))
            said_pending = said_pending or "Updating…" in a11y.labels(editor.root)

    # One that froze would have two at most: from before the drag, and from its first moment.
    assert len(pictures) > 4
    assert said_pending
    a11y.wait_for(lambda: "Updating…" not in a11y.labels(editor.root), "the exact result")
    editor.label("On the floor")
    assert float(a11y.get_text(editor.find(None, "Scale value"))) < 0.5


def test_a_drag_that_starts_on_a_tooltip_reaches_the_slider_under_it(launch, walk):
    editor = launch(walk)
    field, slider = editor.find(None, "Scale value"), editor.slider("Scale")
    editor.point_at(field)

    def find_tooltip():
        windows = search_windows("--pid", editor.process.pid).split()
        return max(windows, key=int) if len(windows) > 1 else None

    x, y, width, height = a11y.extents(slider)
    a11y.wait_for(find_tooltip, "the field's tooltip")
    move = ["mousemove", "--window", editor.window_id()]
    x, y = x + width * 7 // 8, y + height // 2
    # GTK frees a tooltip half a second after it has hidden it.
    words = [*move, x, y, *move, x - 1, y, "mousedown", 1, "sleep", 0.2, *move, x - 30, y]
    words += ["sleep", 1, *move, x - 31, y, "mouseup", 1]
    subprocess.run(["xdotool", *map(str, words)], check=True)
    a11y.wait_for(lambda: float(a11y.get_text(field)) > 1.1, "the scale to follow", timeout=10)
