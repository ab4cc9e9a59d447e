"""OpenGL ES under Wayland, which is what today's GNOME gives the editor."""

import re

import a11y
import numpy as np
import pytest
from peers import CHARACTER
from places import FAULTS
from weston import BACKGROUND, HEIGHT, WIDTH, Weston

# GDK_DEBUG speaks to GTK 4.8, and GDK_DISABLE to later versions.
OPENGL_ES = {"GDK_DEBUG": "gl-gles", "GDK_DISABLE": "gl-api", "GSK_RENDERER": "gl"}
DESKTOP_OPENGL = {"GDK_DISABLE": "gles-api"}


@pytest.fixture
def weston(tmp_path_factory):
    weston = Weston(tmp_path_factory.mktemp("weston"))
    yield weston
    weston.stop()


def start(launch, weston, path, api):
    """Maximised, so that a place in the window is the same place on the desktop."""
    options = {**api, "G_MESSAGES_DEBUG": "all", "GSETTINGS_BACKEND": "memory"}
    editor = launch(path, env=weston.environment | options)
    editor.label("On the floor")
    frame = editor.find("frame")
    frame.queryAction().doAction(a11y.actions(frame).index("window.toggle-maximized"))
    a11y.wait_for(lambda: a11y.extents(frame)[2:] == (WIDTH, HEIGHT), "the window to be maximised")
    return editor


def opengl_version(editor):
    return re.search("Drawing with (.*)", editor.log.read_text()).group(1)


def view_of(editor, weston):
    """Gives a function that photographs the 3D view, less the verdict at its top."""
    view = editor.find(None, "3D view")

    def photograph():
        x, y, width, height = a11y.extents(view)
        return weston.pixels()[y + 70 : y + height, x : x + width]

    return photograph


def count_blue(picture):
    """The figure's left side is the only strong blue."""
    return np.count_nonzero(picture[..., 2] > picture[..., 0] + 90)


def is_alike(picture, other):
    """Edges may differ, being smoothed only once the picture has come to rest."""
    return picture.shape == other.shape and (abs(picture - other).max(axis=2) > 24).mean() < 0.01


def draw_on_desktop_opengl(launch, weston, path):
    editor = start(launch, weston, path, DESKTOP_OPENGL)
    photograph = view_of(editor, weston)

    def probe():
        if (weston.pixels()[[0, -1], [0, -1]] == BACKGROUND).any():
            return None
        picture = photograph()
        return picture if count_blue(picture) > 2000 and is_alike(picture, photograph()) else None

    picture = a11y.wait_for(probe, "the figure, in a window that hides the desktop")
    assert not opengl_version(editor).startswith("OpenGL ES")
    editor.quit()
    return picture


def test_the_main_job_is_done_on_opengl_es(weston, launch, cli, sit, tmp_path):
    stairs = FAULTS / "stairs.bvh"
    on_desktop_gl = draw_on_desktop_opengl(launch, weston, stairs)
    editor = start(launch, weston, stairs, OPENGL_ES)
    photograph = view_of(editor, weston)
    a11y.wait_for(lambda: is_alike(photograph(), on_desktop_gl), "the same picture")
    assert opengl_version(editor).startswith("OpenGL ES 3")
    assert count_blue(photograph()) == pytest.approx(count_blue(on_desktop_gl), rel=0.1)

    weston.drop(sit, lambda: "Open “ground-sit.bvh”" in a11y.labels(editor.root))
    editor.find("frame", "ground-sit.bvh")
    a11y.set_value(editor.slider("Avatar size"), 0.3)
    editor.label(r"Sinks \d+ mm")
    a11y.click(editor.find("button", "Fix"))
    editor.label("On the floor")
    assert a11y.get_value(editor.slider("Scale")) == pytest.approx(0.3)
    editor.save_to(tmp_path / "fixed.bvh")
    (report,) = cli.json("check", tmp_path / "fixed.bvh", "--avatar", "0.3", status=None)
    assert report["verdict"] == "grounded"
    assert not is_alike(photograph(), on_desktop_gl)
    editor.quit()


def test_a_skin_is_drawn_on_opengl_es(weston, launch):
    editor = start(launch, weston, CHARACTER, OPENGL_ES)
    photograph = view_of(editor, weston)
    editor.activate("win.show-ghost")

    def count_skin_tones():
        red, green, blue = np.moveaxis(photograph(), 2, 0)
        return np.count_nonzero((red > green + 25) & (green > blue + 10))

    a11y.wait_for(lambda: count_skin_tones() > 1000, "the face and the jumper")
    assert opengl_version(editor).startswith("OpenGL ES 3")
    assert count_blue(photograph()) < 100
    editor.activate("win.show-skeleton")
    a11y.wait_for(lambda: count_blue(photograph()) > 200, "the left side's bones")
