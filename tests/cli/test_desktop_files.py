"""What an install tells the desktop, as the desktop's own tools read it."""

import json
import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from made_models import write_arm
from packages import APP_ID, run, validate_metainfo
from places import BUILD, ROOT, shared_params

BVH, ANIM = "application/x-bvh", "application/vnd.ll.animation"
DATA = BUILD / "data"
MANIFEST = ROOT / "flatpak" / f"{APP_ID}.json"

pytestmark = pytest.mark.unix


def make_desktop(home, types):
    """Returns what runs gio on a desktop that has these types beside the system's."""
    (home / "mime" / "packages").mkdir(parents=True)
    shutil.copy(types, home / "mime" / "packages")
    env = {"XDG_DATA_HOME": str(home), "GIO_USE_VFS": "local"}
    assert run("update-mime-database", "-n", home / "mime", env=env) == ""
    return lambda *arguments: run("gio", *arguments, env=env)


@pytest.fixture(scope="module")
def gio(tmp_path_factory):
    return make_desktop(tmp_path_factory.mktemp("data-home"), DATA / f"{APP_ID}.mime.xml")


def type_of(gio, path):
    return gio("info", "-a", "standard::content-type", path).split()[-1]


def list_opened_types():
    (types,) = re.findall("^MimeType=(.*)", (DATA / f"{APP_ID}.desktop").read_text(), re.M)
    return set(types.split(";"))


def test_the_desktop_entry_is_valid_and_opens_our_types():
    entry = DATA / f"{APP_ID}.desktop"
    assert run("desktop-file-validate", entry) == ""
    assert {BVH, ANIM} <= list_opened_types()


@pytest.mark.parametrize("ending", ["fbx", "glb", "gltf", "vrm", "vrma", "dae"])
def test_a_model_is_offered_to_the_editor(gio, tmp_path, ending):
    path = write_arm(tmp_path / f"arm.{'glb' if 'vrm' in ending else ending}")
    assert type_of(gio, path.rename(path.with_suffix(f".{ending}"))) in list_opened_types()


def test_the_metainfo_is_valid_and_names_this_release(cli):
    path = DATA / f"{APP_ID}.metainfo.xml"
    validate_metainfo(path)
    component = ElementTree.parse(path).getroot()
    assert component.find("releases/release").get("version") == cli("--version").stdout.split()[1]
    assert component.find("url") is None


def test_the_schema_is_valid():
    schema = ROOT / "data" / f"{APP_ID}.gschema.xml"
    assert run("glib-compile-schemas", "--strict", "--dry-run", f"--schema-file={schema}") == ""


@pytest.mark.parametrize(("ending", "size"), [("", 128), ("-symbolic", 16)])
def test_the_icons_draw_at_their_nominal_size(tmp_path, ending, size):
    run("rsvg-convert", ROOT / "data" / "icons" / f"{APP_ID}{ending}.svg", "-o", tmp_path / "a.png")
    facts = run("convert", tmp_path / "a.png", "-format", "%w %h %[fx:mean.a]", "info:").split()
    assert facts[:2] == [str(size)] * 2
    assert 0.25 < float(facts[2]) < 0.75


@pytest.mark.parametrize("case", ["baseline", "utf8-bom", "line-ends-cr", "line-ends-mixed"])
def test_a_bvh_is_known_without_its_ending(gio, cases, tmp_path, case):
    assert type_of(gio, shutil.copy(cases / f"{case}.bvh", tmp_path / "take 1")) == BVH


def test_a_damaged_bvh_is_known_by_its_ending(gio, cases, tmp_path):
    assert type_of(gio, shutil.copy(cases / "refused-not-bvh.bvh", tmp_path / "SIT.BVH")) == BVH


@pytest.mark.parametrize("options", [["--priority", "0"], ["--priority=6", "--hands=palm-right"]])
def test_our_own_anim_is_known(gio, cli, sit, tmp_path, options):
    cli("convert", sit, "-o", tmp_path / "sit.anim", *options)
    assert type_of(gio, tmp_path / "sit.anim") == ANIM


@pytest.mark.parametrize("path", shared_params("second-life/*.anim"))
def test_other_programs_anims_are_known(gio, path):
    assert type_of(gio, path) == ANIM


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("unity.anim", b"%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!74 &7400000\n"),
        ("maya.anim", b"animVersion 1.1;\nmayaVersion 2024;\ntimeUnit film;\n"),
        ("counter", b"\1" + bytes(200)),
        ("notes", b"HIERARCHY OF NEEDS\nFood, then shelter.\n"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_lookalikes_are_left_to_other_programs(gio, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert type_of(gio, tmp_path / name) not in (BVH, ANIM)


def test_flatpak_builder_reads_the_manifest():
    shown = subprocess.check_output(
        ["flatpak-builder", "--show-manifest", MANIFEST],
        env={**os.environ, "G_DEBUG": "fatal-warnings"},
        timeout=60,
    )
    assert json.loads(shown)["id"] == APP_ID


def test_the_manifest_holds_what_flatpak_builder_does_not_check():
    manifest = json.loads(MANIFEST.read_text())
    ours = manifest["modules"][-1]
    drawing = {"--device=dri", "--share=ipc", "--socket=fallback-x11", "--socket=wayland"}
    assert set(manifest["finish-args"]) == drawing
    assert (MANIFEST.parent / ours["sources"][0]["path"]).resolve() == ROOT


def test_the_flatpak_knows_our_files_without_magic_rules(cli, sit, tmp_path):
    options = json.loads(MANIFEST.read_text())["modules"][-1]["config-opts"]
    build, types = tmp_path / "build", f"data/{APP_ID}.mime.xml"
    assert "Unknown options" not in run("meson", "setup", build, ROOT, *options, timeout=600)
    run("ninja", "-C", build, types)
    # As Flatpak does when it exports the file.
    stripped, n_rules = re.subn("<magic.*?</magic>", "", (build / types).read_text(), flags=re.S)
    assert n_rules == 2
    (build / types).write_text(stripped)

    gio = make_desktop(tmp_path / "home", build / types)
    cli("convert", sit, "-o", tmp_path / "sit.anim")
    assert (type_of(gio, tmp_path / "sit.anim"), type_of(gio, sit)) == (ANIM, BVH)
