"""The command line behaves as a Windows user expects."""

import json
import os
import pty
import shutil
import signal
import subprocess
import time

import numpy as np
import pytest
from wine import WINDOWS, to_windows, wine

CLI = WINDOWS / "Footing" / "bin" / "footing-cli.exe"


@pytest.fixture
def put(walk, tmp_path, monkeypatch):
    """put(NAME…) copies the walk into the current folder, which is the test's own."""
    monkeypatch.chdir(tmp_path)

    def copy(*names):
        for name in names:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(walk, tmp_path / name)

    return copy


def tree(folder):
    return sorted(str(p.relative_to(folder)) for p in folder.rglob("*") if p.is_file())


def test_names_in_any_script_are_read_written_and_printed(cli, put, tmp_path):
    put("мои клипы/歩く é 🙂.bvh")
    done = cli("convert", "мои клипы", "-o", "für Ω\\", "--format", "glb")
    assert tree(tmp_path / "für Ω") == ["歩く é 🙂.glb"]
    assert done.stderr == "Wrote 1 file to für Ω\\\n"
    assert cli.json("info", "мои клипы")[0]["file"] == "мои клипы\\歩く é 🙂.bvh"


@pytest.mark.parametrize("slash", "/\\")
def test_either_slash_separates_and_ends_a_folder(cli, put, tmp_path, slash):
    put("in/deep/a.bvh")
    source = to_windows(tmp_path / "in/deep/a.bvh").replace("\\", slash)
    cli("convert", source, "-o", f"out{slash}", "--name", f"small{slash}{{name}}")
    assert tree(tmp_path / "out") == ["small/a.bvh"]
    assert "inside" in cli("convert", source, "-o", "out", f"--name=..{slash}a", status=2).stderr


def test_a_dataset_names_its_clips_as_on_any_system(cli, put):
    put("in/a.bvh", "in/sub/b.bvh", "in/sub/c.bvh", "in/sub0.bvh")
    cli("dataset", "in", "-o", "set.npz", "--exclude", "sub\\c*")
    with np.load("set.npz") as arrays:
        assert list(arrays["filenames"]) == ["a", "sub/b", "sub0"]


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("*.bvh", ["A.BVH", "b.bvh", "bb.bvh"]),
        ("?.BVH", ["A.BVH", "b.bvh"]),
        ("take*\\*.bvh", ["take 1\\c.bvh", "take 2\\d.bvh"]),
        ("take*/d.bvh", ["take 2/d.bvh"]),
        ("take 1\\*.*", ["take 1\\c.bvh"]),
    ],
)
def test_wildcards_are_expanded(cli, put, pattern, found):
    put("A.BVH", "b.bvh", "bb.bvh", "b.bvh_old", "._b.bvh", "take 1/c.bvh", "take 2/d.bvh")
    assert [info["file"] for info in cli.json("info", pattern)] == found


def test_a_wildcard_that_finds_nothing_says_so(cli, put):
    assert cli("info", "*.bvh", status=3).stderr == "*.bvh: no file matches\n"


def test_hidden_files_are_passed_over(cli, put, meddle, tmp_path):
    put("in/a.bvh", "in/b.bvh")
    meddle("hide", tmp_path / "in/b.bvh")
    assert [len(cli.json("info", path)) for path in ("in", "in\\*.bvh")] == [1, 1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("convert -o CON.bvh", "“CON” for a device"),
        ("convert -o lpt1.take.bvh --force", "“lpt1” for a device"),
        ("convert -o aux\\", "“aux” for a device"),
        ("convert -o out\\ --name nul", "“nul” for a device"),
        ("render -o prn.png", "“prn” for a device"),
        ("dataset -o com3.npz", "“com3” for a device"),
        ("check --csv con.csv", "“con” for a device"),
        ("info CON", "“CON” for a device"),
        # This one would be a hidden stream of a file called "take".
        ("convert -o take:1.bvh", "none of"),
        ("convert -o why?.bvh", "none of"),
        ("convert -o out.\\a.bvh", "no dot or space"),
    ],
)
def test_a_name_that_windows_forbids_is_refused_with_the_cause(
    cli, put, walk, tmp_path, arguments, cause
):
    assert cause in cli(*arguments.split(), walk, status=3).stderr
    assert list(tmp_path.iterdir()) == []


def test_nul_discards(cli, put, walk, tmp_path):
    cli("convert", walk, "-o", "NUL")
    assert list(tmp_path.iterdir()) == []


def test_outputs_that_differ_only_in_case_are_one_file(cli, put, tmp_path):
    put("one/Walk.bvh", "two/walk.bvh")
    done = cli("convert", "one\\Walk.bvh", "two\\walk.bvh", "-o", "out", "--force", status=3)
    assert "already the output of one\\Walk.bvh" in done.stderr
    assert tree(tmp_path / "out") == ["Walk.bvh"]


def test_a_source_is_known_under_another_case(cli, put, walk):
    put("a.bvh", "target.bvh")
    done = cli("convert", "a.bvh", "--retarget=target.bvh", "-o", "TARGET.BVH", "--force", status=3)
    assert "one of the sources" in done.stderr


def test_pipes_and_redirections_keep_every_byte(cli, put, walk, tmp_path):
    put("a.bvh")
    cli("convert", "a.bvh", "-o", "a.glb")
    cli("convert", "a.glb", "-o", "back.anim", "--retarget", "second-life")
    assert {b"\n", b"\r", b"\x1a"} <= {bytes([byte]) for byte in (tmp_path / "a.glb").read_bytes()}

    program = to_windows(CLI)
    to_anim = f"{program} convert - -o - --format anim --retarget second-life"
    (tmp_path / "run.bat").write_text(
        f"{program} convert - -o - --format glb < a.bvh > unnamed.glb\n"
        f"{to_anim} < a.glb > redirected.anim\n"
        f"{program} info a.bvh --json > twice.json\n{program} info a.bvh --json >> twice.json\n"
    )
    wine("cmd", "/c", "run.bat")
    glb, anim = (tmp_path / "a.glb").read_bytes(), (tmp_path / "back.anim").read_bytes()
    piped = cli(*to_anim.split()[1:], stdin=glb, text=False).stdout
    assert piped == anim == (tmp_path / "redirected.anim").read_bytes()
    piped = cli("convert", "-", "-o-", "--format=glb", stdin=walk.read_text(), text=False).stdout
    assert piped == (tmp_path / "unnamed.glb").read_bytes()
    first, second, rest = (tmp_path / "twice.json").read_bytes().split(b"\n")
    assert (json.loads(first)["frames"], second, rest) == (116, first, b"")


@pytest.mark.parametrize("arguments", ["convert -o -", "check"])
def test_a_reader_that_has_left_ends_the_program_quietly(cli, walk, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [cli.path, *arguments.split(), walk]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_console_shows_any_name(cli, put):
    put("歩く é.bvh")
    ours, theirs = pty.openpty()
    command = [cli.path, "info", "歩く é.bvh", "absent ж.bvh"]
    subprocess.run(command, stdin=theirs, stdout=theirs, stderr=theirs, check=False)
    shown = os.read(ours, 1 << 16).decode()
    assert all(text in shown for text in ("歩く", "é.bvh", "ж.bvh"))


@pytest.mark.parametrize("output", ["out\\", "out\\long.csv"])
def test_ctrl_c_leaves_the_old_file_and_no_draft(cli, put, walk, tmp_path, output):
    old = tmp_path / "out" / "long.csv"
    old.parent.mkdir()
    old.write_text("precious")
    (tmp_path / "long.bvh").write_text(walk.read_text().replace("Time: 0.03333333", "Time: 3"))
    command = [cli.path, "convert", "long.bvh", "-o", output, "--format=csv", "--fps=2000"]
    with subprocess.Popen([*command, "--force"], stderr=subprocess.DEVNULL) as process:
        while not any(old.parent.glob(".footing-*.part")) and process.poll() is None:
            time.sleep(0.001)
        process.send_signal(signal.SIGINT)
        # The low byte of STATUS_CONTROL_C_EXIT.
        assert process.wait(timeout=60) == 0x3A
    assert (tree(old.parent), old.read_text()) == (["long.csv"], "precious")


@pytest.mark.parametrize("way", ["read", "lock"])
def test_a_file_that_is_open_elsewhere_stays_whole_until_it_is_closed(
    cli, put, meddle, walk, tmp_path, way
):
    old = tmp_path / "a.bvh"
    old.write_text("precious")
    close = meddle(way, old)
    done = cli("convert", walk, "-o", "a.bvh", "--force", status=3)
    assert "a.bvh: another program has the file open" in done.stderr
    assert (tree(tmp_path), old.read_text()) == (["a.bvh"], "precious")
    close()
    cli("convert", walk, "-o", "a.bvh", "--force")
    assert (tree(tmp_path), old.read_text()[:9]) == (["a.bvh"], "HIERARCHY")


def test_a_file_that_is_open_elsewhere_is_read_if_that_allows_it(cli, put, meddle, tmp_path):
    put("shared.bvh", "locked.bvh")
    meddle("read", tmp_path / "shared.bvh")
    meddle("lock", tmp_path / "locked.bvh")
    done = cli("info", "shared.bvh", "locked.bvh", status=3)
    assert done.stdout.startswith("shared.bvh")
    assert done.stderr.startswith("locked.bvh: another program has the file open")


def test_a_read_only_file_is_not_replaced(cli, put, walk, tmp_path):
    put("a.bvh")
    (tmp_path / "a.bvh").chmod(0o444)
    assert "read-only" in cli("convert", walk, "-o", "a.bvh", "--force", status=3).stderr


@pytest.mark.parametrize(
    "root", ["\\\\nas.invalid\\mocap\\", "//nas.invalid/mocap/", "\\??\\UNC\\n\\"]
)
def test_a_project_s_files_on_another_server_are_looked_for_beside_it(cli, put, tmp_path, root):
    put("a.bvh", "b.bvh")
    project = {
        "format": "footing-project",
        "version": 1,
        "source": {"path": root + "a.bvh"},
        "edits": {"retarget": root + "b.bvh"},
    }
    (tmp_path / "p.footing").write_text(json.dumps(project))
    assert cli.json("info", "p.footing")[0]["frames"] == 116
