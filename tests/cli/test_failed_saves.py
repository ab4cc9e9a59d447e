"""Whatever stops a save, the old file stays whole, and the message and exit code say why."""

import ctypes
import os
import resource
import signal
import stat
import subprocess
import time

import pytest

pytestmark = pytest.mark.unix

PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1

# The file that each writes into the current folder, and its arguments but for the input.
SAVES = [
    ("walk.bvh", "convert -o walk.bvh"),
    ("walk.png", "render -o walk.png --size 320x200"),
    ("walk.anim", "convert -o walk.anim"),
    ("walk.csv", "convert -o walk.csv"),
    ("walk.glb", "convert -o walk.glb"),
    ("walk.usda", "convert -o walk.usda"),
    ("walk.json", "convert -o walk.json"),
    ("walk.bvh", "convert -o ./"),
    ("set.npz", "dataset -o set.npz"),
    ("set.hdf5", "dataset -o set.hdf5"),
]


@pytest.fixture(params=SAVES, ids=[arguments for _, arguments in SAVES])
def save(request, tmp_path, walk, monkeypatch):
    """An old file alone in its folder, and the arguments that replace it."""
    name, arguments = request.param
    if name.endswith(".png"):  # Mesa and fontconfig leave memory behind at exit.
        monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0")
    monkeypatch.setenv("MESA_SHADER_CACHE_DISABLE", "true")
    (tmp_path / name).write_text("precious")
    return tmp_path / name, [*arguments.split(), walk, "--force"]


def assert_untouched(old):
    assert (old.read_text(), list(old.parent.iterdir())) == ("precious", [old])


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))


def obey_permissions():
    """Root may write anywhere, unless the program starts without that power."""
    ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0)


def make_read_only(path):
    path.chmod(0o555)
    if subprocess.run(["test", "-w", path], preexec_fn=obey_permissions).returncode == 0:
        pytest.skip("permissions do not bind this user")


def test_a_full_disk(cli, save):
    old, arguments = save
    done = cli(*arguments, status=3, cwd=old.parent, preexec_fn=fill_the_disk)
    assert f"{old.name}: File too large" in done.stderr
    assert_untouched(old)


@pytest.mark.sweep
@pytest.mark.parametrize("is_folder", [True, False])
def test_a_read_only_place(cli, save, is_folder):
    old, arguments = save
    make_read_only(old.parent if is_folder else old)
    done = cli(*arguments, status=3, cwd=old.parent, preexec_fn=obey_permissions)
    cause = "Permission denied" if is_folder else "the file is read-only"
    assert f"{old.name}: {cause}" in done.stderr
    assert_untouched(old)


@pytest.mark.sweep
def test_a_link_is_followed_and_the_owner_and_permissions_kept(cli, save):
    link, arguments = save
    real = link.rename(link.with_name("real"))
    link.symlink_to("real")
    real.chmod(0o604)
    owner = (12345, 54321) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(real, *owner)
    cli(*arguments, cwd=link.parent)
    after = real.stat()
    assert link.is_symlink()
    assert after.st_size > 1000
    assert (stat.S_IMODE(after.st_mode), after.st_uid, after.st_gid) == (0o604, *owner)


def test_a_link_in_a_linked_folder_leads_where_the_system_says(cli, walk, tmp_path):
    (tmp_path / "far/inner").mkdir(parents=True)
    (tmp_path / "near").symlink_to("far/inner")
    (tmp_path / "near/link.bvh").symlink_to("../real.bvh")
    for name in ("far/real.bvh", "real.bvh"):
        (tmp_path / name).write_text("precious")
    cli("convert", walk, "-o", tmp_path / "near/link.bvh", "--force")
    assert (tmp_path / "near/link.bvh").read_text().startswith("HIERARCHY")
    assert (tmp_path / "real.bvh").read_text() == "precious"


@pytest.fixture(scope="module")
def long_clip(walk, tmp_path_factory):
    path = tmp_path_factory.mktemp("long") / "long.bvh"
    path.write_text(walk.read_text().replace("Time: 0.03333333", "Time: 3"))
    return path


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL], ids=["ended", "killed"])
@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("a.bvh", "convert --fps 2000"),
        *(
            pytest.param(name, arguments, marks=pytest.mark.slow)
            for arguments, names in [
                ("render --size 4000x4000", "a.png"),
                ("convert --fps 2000", "a.glb a.usda a.json"),
                ("dataset --fps 2000", "a.npz a.hdf5"),
            ]
            for name in names.split()
        ),
    ],
)
def test_a_signal_in_mid_write(cli, long_clip, tmp_path, name, arguments, number):
    old = tmp_path / name
    old.write_text("precious")
    command = [cli.path, *arguments.split(), long_clip, "-o", old, "--force"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while not any(tmp_path.glob(".footing-*.part")) and process.poll() is None:
            time.sleep(0.001)
        process.send_signal(number)
        assert process.wait(timeout=100) == -number
    assert old.read_text() == "precious"
    if number != signal.SIGKILL:
        assert_untouched(old)
