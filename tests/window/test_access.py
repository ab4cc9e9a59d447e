"""The keyboard, screen readers, small screens, large pixels and high contrast."""

import re
import subprocess
from itertools import pairwise

import a11y
import plain_bvh
import pyatspi
import pytest
from editor import least_size_of, search_windows, size_of
from places import LANGUAGES

PAGES = {
    "edit": {"Hips Only", "Scale", "Avatar size", "Frame rate", "Trim end", "Keep on floor"},
    "clean-up": {"Find Loop", "Mirror", "Speed value", "Choose a Joint", "Rotate X", "Move Z"},
    "second-life": {"Format", "Make Ready", "Export…", "Priority", "Ease in", "Hand pose"},
    "source": {
        "Skeleton",
        "Reference frame",
        "Unit",
        "Up axis",
        "Hips",
        "Root position",
        "Body",
        "Made for size",
    },
}
ON_EVERY_PAGE = {"3D view", "Play", "Timeline", "Export", "Main Menu", "Recent Files and Samples"}
CONTROLS = {"push button", "toggle button", "button", "check box", "switch", "slider", "text"}


@pytest.fixture
def focused():
    """The nodes that have taken the focus, in order."""
    nodes = []

    def note(event):
        if event.detail1:
            nodes.append(event.source)

    pyatspi.Registry.registerEventListener(note, "object:state-changed:focused")
    yield nodes
    pyatspi.Registry.deregisterEventListener(note, "object:state-changed:focused")


def tab(editor, focused):
    before = len(focused)
    editor.press("Tab")
    a11y.wait_for(lambda: len(focused) > before, "the focus to move")
    return focused[-1]


def tab_round(editor, focused):
    """The names of all that Tab comes to before it is back where it began."""
    first = tab(editor, focused)
    names = [first.name]
    while (node := tab(editor, focused)) != first:
        names.append(node.name)
        assert len(names) < 150, f"Tab is trapped among {set(names[-20:])}"
    return names


def is_a_name(text):
    """GTK makes do with the name of the widget's class."""
    return re.search(r"\w", text) and not re.match(r"(Gtk|Adw|Ft)[A-Z]", text)


def nameless_controls(root):
    """A menu button is a nameless wrapper around the button that takes the focus."""
    entries = a11y.wait_for(lambda: a11y.survey(root), "the tree")
    return [
        (entry.role, following.name)
        for entry, following in pairwise(entries)
        if entry.role in CONTROLS
        and not is_a_name(entry.name)
        and not (following.role in CONTROLS and is_a_name(following.name))
    ]


@pytest.mark.parametrize(
    "page",
    [page if page == "edit" else pytest.param(page, marks=pytest.mark.slow) for page in PAGES],
)
def test_tab_reaches_the_controls_and_each_has_a_name(launch, sit, focused, page):
    editor = launch(sit)
    editor.label("On the floor")
    editor.activate("win.select-joint", "'lHand'")
    editor.press(f"alt+{1 + ['edit', 'clean-up', 'source', 'second-life'].index(page)}")
    a11y.wait_for(lambda: f"'{page}'" in editor.state_of("win.panel"), "the page")
    if page == "second-life":
        editor.label("Ready to upload")

    names = tab_round(editor, focused)
    assert PAGES[page] | ON_EVERY_PAGE <= set(names)
    assert [name for name in names if not is_a_name(name)] == []


def test_no_control_of_any_window_lacks_a_name(launch, sit, walk):
    editor = launch(sit)
    editor.label("On the floor")
    editor.activate("win.select-joint", "'lHand'")
    editor.activate("win.set", "('retarget', 'second-life')")
    for page in PAGES:
        editor.activate("win.panel", repr(page))
        assert nameless_controls(editor.root) == [], page

    launch(sit, walk)
    editor.label("2 to convert")
    assert nameless_controls(editor.root) == []


def test_a_petite_is_made_with_the_keyboard_alone(launch, sit, focused, tmp_path):
    source = tmp_path / "sit.bvh"
    source.write_bytes(sit.read_bytes())
    editor = launch(source)
    editor.label("On the floor")
    while tab(editor, focused).name != "Avatar size value":
        assert len(focused) < 100
    editor.type("0.3")
    editor.press("Return")
    editor.label("Sinks")
    editor.press("ctrl+f")
    editor.label("On the floor")
    editor.press("ctrl+s")
    a11y.wait_for(lambda: editor.focused_title() == "Save As", "the chooser")
    saved = tmp_path / "sit_petite-0.30.bvh"
    a11y.wait_for(lambda: saved.exists() or editor.press("Return", "sleep", "1"), "the save")

    before, after = (plain_bvh.read(path).channel("hip", "Yposition") for path in (sit, saved))
    assert after - after[0] == pytest.approx(0.3 * (before - before[0]), abs=1e-5)


def test_the_shortcuts_and_about_windows_open(launch):
    editor = launch()
    editor.label("Drop a Clip Here")
    editor.press("ctrl+question")
    editor.label("Trim start to the playhead")
    width, height = size_of(search_windows("--name", "^Keyboard Shortcuts$").split()[0])
    assert width <= 800 and height <= 600
    editor.press("Escape")
    editor.activate("app.about")
    editor.label("The Footing contributors")


@pytest.mark.parametrize(
    "language",
    [
        code if code == "fr" else pytest.param(code, marks=pytest.mark.slow)
        for code in ["en", *LANGUAGES]
    ],
)
def test_the_windows_fit_a_small_screen(launch, sit, walk, german, language):
    editor = launch(sit, env={**german, "LANGUAGE": language})
    editor.label(r".*\b0,00\b")
    editor.activate("win.select-joint", "'lHand'")
    editor.activate("win.set", "('avatar', '0.3')")
    editor.label(r".*\b0,30\b")
    editor.activate("app.convert-files")

    def two_windows():
        found = search_windows("--pid", editor.process.pid).split()
        return found if len(found) == 2 else None

    for window in a11y.wait_for(two_windows, "the queue"):
        width, height = least_size_of(window)
        assert width <= 800 and height <= 600


def test_the_picture_follows_large_pixels_and_high_contrast(launch, sit, tmp_path):
    editor = launch(sit, env={"GDK_SCALE": "2", "ADW_DEBUG_HIGH_CONTRAST": "1"})
    editor.label("On the floor")
    width, height = least_size_of(editor.window_id())
    assert 800 < width <= 2 * 800 and height <= 2 * 600

    def sky_is_white():
        editor.screenshot(tmp_path / "window.png")
        command = ["convert", tmp_path / "window.png", "-format", "%[hex:p{20,140}]", "info:"]
        found = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True)
        return set(found.stdout) == {"F"}

    a11y.wait_for(sky_is_white, "the high-contrast sky")
