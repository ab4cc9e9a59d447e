"""The running editor, driven from outside as a person or a screen reader would drive it."""

import os
import re
import subprocess
from contextlib import suppress
from itertools import chain
from pathlib import Path

import a11y
from places import BUILD

HERE = Path(__file__).parent
APP_ID = "app.footing.Footing"
PROGRAM = BUILD / "src" / "app" / "footing"


def _run(*command, **options):
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, timeout=60, check=False, **options
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def search_windows(*arguments):
    """Waits for visible windows. A search dies if any window closes under it, so it is retried."""
    command = ["xdotool", "search", "--onlyvisible", *map(str, arguments)]

    def probe():
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        return done.stdout if done.returncode == 0 else None

    return a11y.wait_for(probe, f"a window with {arguments}")


def size_of(window):
    found = _run("xdotool", "getwindowgeometry", window)
    return tuple(map(int, re.search(r"Geometry: (\d+)x(\d+)", found).groups()))


def least_size_of(window):
    found = _run("xprop", "-id", window, "WM_NORMAL_HINTS")
    return tuple(map(int, re.search(r"minimum size: (\d+) by (\d+)", found).groups()))


def _write_gtk_settings(config, animate):
    settings = config / "gtk-4.0" / "settings.ini"
    settings.parent.mkdir(parents=True, exist_ok=True)
    # GTK 4.8 leaks a date whenever it looks for recent files that are too old.
    settings.write_text(
        "[Settings]\ngtk-recent-files-max-age=-1\ngtk-cursor-blink=false\n"
        f"gtk-enable-animations={str(animate).lower()}\n"
    )


def _leak_checking():
    """Mesa is unloaded before LeakSanitizer reports, and then no suppression would match it."""
    linked = [line.split()[2] for line in _run("ldd", PROGRAM).splitlines() if "libasan" in line]
    drivers = [str(path) for path in Path("/usr/lib").glob("*/dri/swrast_dri.so")]
    return {
        "ASAN_OPTIONS": "detect_leaks=1",
        "LSAN_OPTIONS": f"suppressions={HERE / 'lsan.supp'}:print_suppressions=0",
        "LD_PRELOAD": " ".join(linked + drivers[:1]),
    }


class Editor:
    """Keeps its settings in `folder`, where a later Editor finds them.

    GTK itself leaks when it is read through AT-SPI or takes a drop, so `leaks` is opt-in. Only
    those runs are animated, since each frame is drawn in software.
    """

    def __init__(self, folder, *arguments, env=None, leaks=False):
        self.log = folder / f"footing-{len(list(folder.glob('footing-*.log')))}.log"
        _write_gtk_settings(folder / "system", animate=leaks)
        environment = {
            **os.environ,
            "XDG_CONFIG_HOME": str(folder / "config"),
            "XDG_CONFIG_DIRS": str(folder / "system"),
            "XDG_DATA_HOME": str(folder / "data"),
            "XDG_STATE_HOME": str(folder / "state"),
            "GSETTINGS_BACKEND": "keyfile",
            # Several times faster than GTK's GL renderer on a software driver.
            "GSK_RENDERER": "cairo",
            # Recording who allocated each block slows GTK greatly.
            "ASAN_OPTIONS": "detect_leaks=0:malloc_context_size=0",
            **(_leak_checking() if leaks else {}),
            **(env or {}),
        }
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [PROGRAM, *map(str, arguments)], cwd=folder, env=environment, stdout=log, stderr=log
            )

    @property
    def root(self):
        """The application's accessible node, once it has a window."""
        return a11y.application("footing")

    def find(self, role=None, name=None, timeout=a11y.PATIENCE):
        return a11y.find(self.root, role, name, timeout)

    def window_id(self):
        found = search_windows("--pid", self.process.pid)
        # Tooltips and dialogs come later, and so have higher numbers.
        return min(found.split(), key=int)

    def _call(self, method, action, *arguments):
        group, name = action.split(".", 1)
        path = "/" + APP_ID.replace(".", "/") + {"app": "", "win": "/window/1"}[group]
        target = ["-e", "-d", APP_ID, "-o", path, "-m", f"org.gtk.Actions.{method}"]
        return _run("gdbus", "call", *target, name, *arguments)

    def activate(self, action, parameter=None):
        """Activates "win.NAME" or "app.NAME". A parameter is GVariant text, such as "1.5"."""
        self._call("Activate", action, f"[<{parameter}>]" if parameter else "[]", "{}")

    def state_of(self, action):
        """As GVariant text."""
        return self._call("Describe", action).partition("[<")[2].partition(">]")[0]

    def press(self, *keys):
        """Types keys, such as "ctrl+z", into whichever window has the focus."""
        _run("xdotool", "key", *keys)

    def type(self, text):
        _run("xdotool", "type", "--", text)

    def drop(self, title_pattern, *paths, onto=None):
        """In the middle of the window, or of the node `onto`."""
        env = {**os.environ, "DRAG_SOURCE": BUILD / "tests" / "window" / "drag-source"}
        if onto is not None:
            a11y.wait_for(lambda: a11y.extents(onto)[2] > 0, "the control to be laid out")
            x, y, width, height = a11y.extents(onto)
            whole = size_of(self.window_id())
            env["DROP_X"] = str(round(100 * (x + width / 2) / whole[0]))
            env["DROP_Y"] = str(round(100 * (y + height / 2) / whole[1]))
        _run(HERE / "drop-files.sh", title_pattern, *paths, env=env)

    def slider(self, name):
        return self.find("slider", name)

    def label(self, pattern):
        """Waits for a label whose text starts with this regular expression."""
        return a11y.find_label(self.root, pattern)

    def title(self):
        return _run("xdotool", "getwindowname", self.window_id())

    def focused_title(self):
        """Of whichever window has the focus; None while none has."""
        command = ["xdotool", "getactivewindow", "getwindowname"]
        found = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        return found.stdout.strip() or None

    def _moves(self, node, *fractions):
        """For each place in a node, xdotool's words for going there."""
        window = self.window_id()
        a11y.wait_for(lambda: a11y.extents(node)[2] > 0, "the control to be laid out")
        x, y, width, height = a11y.extents(node)
        places = [
            (round(x + across * width), round(y + down * height)) for across, down in fractions
        ]
        return [("mousemove", "--window", window, *place, "sleep", 0.2) for place in places]

    def point_at(self, node, across=0.5, down=0.5):
        _run("xdotool", *self._moves(node, (across, down))[0])

    def click(self, node, across=0.5, down=0.5):
        self.point_at(node, across, down)
        _run("xdotool", "click", 1)

    def open_list(self, name, choice):
        """On a busy machine, a click soon after a scroll is sometimes lost."""
        for _ in range(5):
            self.click(self.find("combo box", name))
            with suppress(TimeoutError):
                return a11y.find_label(self.root, choice, timeout=5)
        raise TimeoutError(f"the list of {name!r} never showed {choice!r}")

    def scroll_to(self, node):
        """Turns the wheel at the side panel's edge, where no slider would take it."""
        width, height = size_of(self.window_id())
        where = ("mousemove", "--window", self.window_id(), width - 16, height // 2)
        a11y.wait_for(lambda: a11y.extents(node)[2] > 0, "the control to be laid out")
        while (before := a11y.extents(node)[1]) > height - 160:
            _run("xdotool", *where, "click", 5)
            a11y.wait_for(lambda: a11y.extents(node)[1] < before, "the panel to scroll")

    def drag(self, node, *stops):
        """Drags through a node, by fractions of its width."""
        first, *rest = self._moves(node, *((stop, 0.5) for stop in stops))
        # In one go, since a slider that is held still goes over to fine adjustment.
        _run("xdotool", *first, "mousedown", 1, *chain(*rest), "mouseup", 1)

    def enter(self, slider, text):
        """Types into the field beside a slider."""
        self.click(self.find(None, f"{slider} value"))
        self.press("ctrl+a")
        self.type(text)
        self.press("Return")

    def save_to(self, path):
        self.activate("win.save-to", repr(str(path)))
        a11y.wait_for(path.exists, f"{path} to be saved")

    def screenshot(self, path):
        _run("import", "-window", self.window_id(), path)

    def quit(self):
        self.activate("app.quit")
        assert self.process.wait(timeout=60) == 0, self.log.read_text(errors="replace")

    def crash(self):
        self.process.kill()
        self.process.wait()
        self.process.returncode = 0

    def stop(self):
        """Ends the program if it still runs, and fails if it crashed or complained."""
        status = self.process.poll()
        self.process.kill()
        self.process.wait()
        log = self.log.read_text(errors="replace")
        assert status in (None, 0), log
        for fault in (
            "Sanitizer",
            "runtime error:",
            "-CRITICAL **",
            "GObject-WARNING **",
            "Gtk-WARNING **",
        ):
            assert fault not in log, log
