"""The libraries for drawing and for datasets are loaded only by the commands that use them."""

import re
import shutil

import pytest
from packages import run
from places import BUILD, SAMPLES

WALK = SAMPLES / "walk.bvh"
DRAWING = {"libcairo", "libpango", "libepoxy"}
DATASETS = {"libarchive"}
# What GIO needs is its own affair. Beside that, only these and a sanitizer's may be loaded.
LIGHT = {"libjson", "libm", "libasan", "libubsan", "libgcc_s", "libstdc"}

pytestmark = pytest.mark.unix


def list_libraries(log):
    return set(re.findall(r"file=(?:\S*/)?(\w+)\S* \[\d+\];\s+generating link map", log))


def load(program, *arguments, **options):
    done = program(*arguments, env={"LD_DEBUG": "files"}, **options)
    return list_libraries(done.stderr)


@pytest.fixture(scope="module")
def light():
    return LIGHT | list_libraries(run("gio", "version", env={"LD_DEBUG": "files"}))


@pytest.mark.parametrize(
    "arguments",
    [["info", WALK], ["check", WALK], ["convert", WALK, "--format", "glb", "-o", "-"], ["--help"]],
    ids=lambda arguments: arguments[0],
)
def test_most_commands_load_little_more_than_gio(cli, light, arguments):
    loaded = load(cli, *arguments)
    assert "libgio" in loaded
    assert loaded - light == set()


def test_so_does_bvh2resize(bvh2resize, light):
    loaded = load(bvh2resize, "-f", "0.3", stdin=WALK.read_bytes())
    assert "libgio" in loaded
    assert loaded - light == set()


@pytest.mark.parametrize(("command", "own"), [("render", DRAWING), ("dataset", DATASETS)])
def test_the_other_two_load_only_their_own(cli, command, own):
    assert load(cli, "help", command) & (DRAWING | DATASETS) == own


@pytest.fixture
def moved(cli, tmp_path):
    """footing-cli in an installation that is not where it was meant to be."""
    run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", tmp_path / "root")
    (program,) = (tmp_path / "root").rglob("bin/footing-cli")
    prefix = shutil.move(program.parents[1], tmp_path / "my programs")
    return type(cli)(prefix / "bin" / "footing-cli")


def test_a_moved_installation_finds_its_modules_and_names_a_lost_one(moved, tmp_path):
    moved("render", WALK, "-o", tmp_path / "walk.png", "--size", "64x48")
    assert run("identify", "-format", "%wx%h", tmp_path / "walk.png") == "64x48"

    (module,) = tmp_path.rglob("footing-render.*")
    module.unlink()
    done = moved("render", "--help", status=3)
    assert done.stderr.startswith("footing-cli render: this command is not fully installed: ")
    assert str(module) in done.stderr
    assert "Wrote 1 clip" in moved("dataset", WALK, "-o", tmp_path / "walk.npz").stderr
