"""The packages, and the installed editor under a real pointer and keyboard. Wine has no screen
reader's view of it, so these go by titles and files, and leave pictures to be looked at."""

import os
import re
import shutil
import subprocess
import tarfile
import time
import zipfile
from contextlib import ExitStack

import pytest
from made_models import write_arm
from packages import run
from places import LANGUAGES, ROOT
from wine import DRIVE_C, LINUX_CLI, WINDOWS, find_package, to_windows, wine

PATIENCE = 90
LISTING = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Footing"
# From the window's top left corner, at its first size.
SCALE_FIELD, HEIGHT_FIELD, RESTORE_BUTTON = (1285, 224), (1285, 684), (1250, 125)


def wait_for(probe, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := probe()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.1)
    return found


def xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def find_window(title, *conditions):
    search = ("search", "--all", "--onlyvisible", *conditions, "--name", title)
    return wait_for(lambda: xdotool(*search), title).split()[0]


def find_in_profile(pattern):
    return list((DRIVE_C / "users").glob(f"*/{pattern}"))


class Editor:
    def __init__(self, program, title, *arguments):
        self.process = subprocess.Popen(["wine", program, *map(to_windows, arguments)])
        self.window = find_window(title, "--pid", self.process.pid)
        xdotool("windowactivate", "--sync", self.window, "sleep", 3)

    def click(self, place, n_times=1):
        xdotool("mousemove", "--window", self.window, *place, "sleep", 0.5)
        xdotool("click", "--repeat", n_times, "--delay", 60, 1, "sleep", 0.5)

    def enter(self, field, text):
        self.click(field, 3)
        xdotool("type", "--", text)
        xdotool("key", "Return", "sleep", 2)

    def save_as_suggested(self):
        xdotool("key", "ctrl+s")
        xdotool("windowactivate", "--sync", find_window("^Save As$"), "sleep", 2, "key", "Return")

    def photograph(self, name):
        xdotool("mousemove", 0, 0, "sleep", 2)
        subprocess.run(["import", "-window", self.window, WINDOWS / f"{name}.png"], check=True)

    def quit(self):
        xdotool("windowactivate", "--sync", self.window, "sleep", 1, "key", "ctrl+q")
        assert self.process.wait(PATIENCE) == 0

    def kill(self):
        self.process.kill()
        self.process.wait()


def install():
    wine(find_package("-setup.exe"), "/S")
    (folder,) = find_in_profile("AppData/Local/Programs/Footing")
    return folder


def uninstall(folder):
    wine(folder / "uninstall-footing.exe", "/S")
    # It goes on in a copy of itself, so that it can be deleted.
    wait_for(lambda: not (folder / "uninstall-footing.exe").exists(), "the uninstaller")
    time.sleep(1)


@pytest.fixture
def installed():
    folder = install()
    yield folder
    uninstall(folder)


@pytest.fixture
def launch(installed):
    """launch(TITLE, FILE…) starts the installed editor, and the test's end stops it."""
    with ExitStack() as stack:

        def start(title, *arguments):
            editor = Editor(installed / "bin" / "footing.exe", title, *arguments)
            stack.callback(editor.kill)
            return editor

        yield start
    for folder in find_in_profile("AppData/Local/footing"):
        shutil.rmtree(folder)


@pytest.fixture
def clip(sit, tmp_path):
    (tmp_path / "Zoë’s клипы").mkdir()
    return shutil.copy(sit, tmp_path / "Zoë’s клипы" / "sit down.bvh")


def convert_on_linux(*arguments):
    command = [LINUX_CLI, "convert", *arguments, "-o", "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout


def test_open_scale_fix_and_save(launch, clip):
    editor = launch("^sit down.bvh$", clip)
    editor.enter(SCALE_FIELD, "0.3")
    editor.enter(HEIGHT_FIELD, "-80")
    editor.photograph("sinks")
    xdotool("key", "ctrl+f", "sleep", 2)
    editor.save_as_suggested()

    saved = clip.with_name("sit down_petite-0.30.bvh")
    wait_for(saved.exists, saved)
    find_window("^sit down.bvh$")
    editor.photograph("saved")
    assert saved.read_bytes() == convert_on_linux(clip, "--scale=0.3")
    editor.quit()
    assert find_in_profile("AppData/Local/footing/recovery/*") == []


def test_work_is_offered_back_after_a_crash_and_not_before(launch, clip):
    first = launch("^sit down.bvh$", clip)
    first.enter(SCALE_FIELD, "0.5")
    wait_for(lambda: find_in_profile("AppData/Local/footing/recovery/*.recovery"), "a copy")
    second = launch("^Footing$")
    second.click(RESTORE_BUTTON)
    time.sleep(2)
    assert xdotool("getwindowname", second.window) == "Footing"
    second.quit()
    first.kill()

    third = launch("^Footing$")
    third.photograph("recovery")
    third.click(RESTORE_BUTTON)
    find_window("^• sit down.bvh$")
    third.save_as_suggested()
    saved = clip.with_name("sit down_half-0.50.bvh")
    wait_for(saved.exists, saved)
    assert saved.read_bytes() == convert_on_linux(clip, "--scale=0.5")


def test_a_dropped_clip_opens_and_several_go_to_the_queue(launch, clip, walk, tmp_path):
    source, gtk = tmp_path / "drag-source", run("pkg-config", "--cflags", "--libs", "gtk4").split()
    run("cc", ROOT / "tests" / "window" / "drag-source.c", "-o", source, *gtk)

    def drop(title, *paths):
        script = ROOT / "tests" / "window" / "drop-files.sh"
        subprocess.run(
            [script, title, *paths], env={**os.environ, "DRAG_SOURCE": source}, check=True
        )

    launch("^Footing$")
    drop("^Footing$", clip)
    find_window("^sit down.bvh$")
    drop("^sit down.bvh$", clip, walk)
    find_window("^Convert Files$")


def test_help_gives_the_manual_to_the_browser(launch, installed, tmp_path):
    browse = f'cmd /c copy "%1" {to_windows(tmp_path / "shown.html")}'
    for key, value in ((".html", "Browser"), (r"Browser\shell\open\command", browse)):
        wine("reg", "add", rf"HKCR\{key}", "/ve", "/d", value, "/f")
    launch("^Footing$")
    xdotool("key", "F1")
    wait_for((tmp_path / "shown.html").exists, "the browser")
    assert "<h1" in wait_for((tmp_path / "shown.html").read_text, "the page")


def read_registry():
    return wine("reg", "query", r"HKCU\Software", "/s")


def test_the_installer_adds_footing_and_the_uninstaller_only_takes_it_away(sit):
    wine("reg", "add", r"HKCU\Software\Classes\.fbx", "/ve", "/d", "Other.Model", "/f")
    wine("reg", "add", r"HKCU\Software\Classes\.fbx\OpenWithProgids", "/v", "Other.Model", "/f")
    install()
    folder = install()
    program = to_windows(folder / "bin" / "footing.exe")
    shortcuts = "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Footing.lnk"

    assert program.encode() in find_in_profile(shortcuts)[0].read_bytes()
    assert f'"{program}" "%1"' in wine("reg", "query", r"HKCU\Software\Classes\Footing.File", "/s")
    assert "uninstall-footing.exe" in wine("reg", "query", LISTING)
    offered = re.findall(r"\\\.(\w+)\\OpenWithProgids\s+(?:Other.*\s+)?Footing", read_registry())
    assert " ".join(sorted(offered)) == "anim animatn bvh dae fbx footing glb gltf npy vrm vrma"

    shutil.copy(sit, folder / "bin" / "mine.bvh")
    uninstall(folder)
    left = [str(path.relative_to(folder)) for path in folder.rglob("*")]
    shutil.rmtree(folder)
    assert sorted(left) == ["bin", "bin/mine.bvh"]
    assert find_in_profile(shortcuts) == []
    assert re.findall(r".*(?:Footing\.File|Uninstall.Footing|\.bvh\\Open).*", read_registry()) == []
    assert wine("reg", "query", r"HKCU\Software\Classes\.fbx", "/s").count("Other.Model") == 2


def test_nothing_is_replaced_under_a_running_editor(launch, installed):
    launch("^Footing$")
    (installed / "README.txt").write_text("old")
    wine(find_package("-setup.exe"), "/S", status=2)
    assert (installed / "README.txt").read_text() == "old"


def test_the_zip_works_wherever_it_is_put_and_in_every_language(walk, tmp_path):
    zipfile.ZipFile(find_package(".zip")).extractall(tmp_path / "道具 é")
    program = tmp_path / "道具 é" / "Footing" / "bin" / "footing-cli.exe"

    assert "Skin’s vertices:" in wine(program, "info", write_arm(tmp_path / "arm.dae"))
    wine(program, "dataset", walk, "-o", tmp_path / "a.npz")
    helps = {wine(program, "--help", env={"LANGUAGE": name}) for name in ["en", *LANGUAGES]}
    assert len(helps) == len(LANGUAGES) + 1


def test_every_library_has_its_licence_and_the_lgpl_s_their_source():
    table = (ROOT / "packaging" / "windows" / "libraries.txt").read_text()
    rows = [line.split() for line in table.splitlines() if line[0].isalpha()]
    with tarfile.open(find_package("-sources.tar")) as archive:
        sources = archive.getnames()
    with zipfile.ZipFile(find_package(".zip")) as archive:
        for name, _, _, licence in rows:
            if licence != "-":
                assert b"opyright" in archive.read(f"Footing/licences/{name}.txt")
            if "GPL" in licence:
                assert any(re.search(rf"/{re.escape(name)}_.*\.orig\.tar", s) for s in sources)
        assert b"LESSER GENERAL" in archive.read("Footing/licences/LGPL-2.1.txt")
    assert any(name.endswith("patches/gtk4.patch") for name in sources)
