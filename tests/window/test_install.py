"""Footing as people get it: installed, with its source and its build gone."""

import gettext
import os
import re
import shlex
import shutil
import subprocess
from xml.etree import ElementTree

import a11y
import editor as driver
import pytest
from made_models import write_arm
from packages import APP_ID, run, validate_metainfo
from places import LANGUAGES, ROOT

BUILD_SECONDS = 3600
PROGRAMS = ["bvh2resize", "footing", "footing-cli"]
SHARED_FILES = [
    f"applications/{APP_ID}.desktop",
    "footing/help/manual.html",
    f"glib-2.0/schemas/{APP_ID}.gschema.xml",
    f"icons/hicolor/scalable/apps/{APP_ID}.svg",
    f"icons/hicolor/symbolic/apps/{APP_ID}-symbolic.svg",
    f"metainfo/{APP_ID}.metainfo.xml",
    f"mime/packages/{APP_ID}.mime.xml",
    *(f"bash-completion/completions/{name}" for name in PROGRAMS),
    *(f"man/man1/{name}.1*" for name in PROGRAMS),
    *(f"locale/{language}/LC_MESSAGES/footing.mo" for language in LANGUAGES),
]


@pytest.fixture
def repository(tmp_path):
    """The source as it stands, committed afresh: it may have changes, or have come with no git."""
    folder = tmp_path / "gone" / "repository"
    shutil.copytree(
        ROOT,
        folder,
        ignore=lambda at, names: [
            name for name in names if at == str(ROOT) and name.startswith(("build", ".git"))
        ],
    )
    shutil.copy(ROOT / ".gitignore", folder)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@footing.invalid"]
    for command in (["init"], ["add", "."], [*identity, "commit", "--message=Source"]):
        run("git", *command, cwd=folder)
    return folder


def install(source, prefix, *options):
    """Then deletes the folder that holds the source, the build and the repository."""
    run("meson", "setup", "build", f"--prefix={prefix}", "-Dtests=disabled", *options, cwd=source)
    # Where there is ccache, this lets builds in different folders share their work.
    sharing = {"CCACHE_NOHASHDIR": "1"}
    run("meson", "install", "-C", "build", cwd=source, env=sharing, timeout=BUILD_SECONDS)
    shutil.rmtree(source.parent)


def check_files(prefix):
    assert sorted(path.name for path in (prefix / "bin").iterdir()) == PROGRAMS
    assert [name for name in SHARED_FILES if not any((prefix / "share").glob(name))] == []
    assert run("desktop-file-validate", prefix / "share" / SHARED_FILES[0]) == ""
    validate_metainfo(prefix / "share" / "metainfo" / f"{APP_ID}.metainfo.xml")


def fit_a_petite_by_command(cli, prefix, sit, folder):
    cli = type(cli)(prefix / "bin" / "footing-cli")
    bvh2resize = type(cli)(prefix / "bin" / "bvh2resize")
    cli("convert", sit, "-o", folder / "petite.bvh", "--scale", "0.3")
    (folder / "filtered.bvh").write_text(bvh2resize("-f", "0.3", stdin=sit.read_text()).stdout)
    clips = [sit, folder / "petite.bvh", folder / "filtered.bvh"]
    verdicts = [each["verdict"] for each in cli.json("check", *clips, "--avatar=0.3", status=4)]
    assert verdicts == ["sinks", "grounded", "grounded"]
    cli("render", folder / "petite.bvh", "-o", folder / "petite.png", "--size", "64x48")
    assert run("identify", "-format", "%wx%h", folder / "petite.png") == "64x48"
    assert cli.json("info", write_arm(folder / "arm.dae"))[0]["vertices"] == 3


def fit_a_petite_in_the_window(editor, folder):
    editor.find("button", "Convert Files…")
    editor.activate("win.open-sample", "'ground-sit'")
    a11y.set_value(editor.slider("Avatar size"), 0.3)
    editor.label("Sinks ")
    editor.activate("win.fix")
    editor.label("On the floor")
    editor.save_to(folder / "fixed.bvh")
    assert (folder / "fixed.bvh").read_text() == (folder / "petite.bvh").read_text()
    assert "Icon (" in run("xprop", "-id", editor.window_id(), "_NET_WM_ICON")
    editor.quit()


@pytest.fixture
def use(launch, cli, sit, tmp_path, monkeypatch):
    """use(PREFIX) does the main job with the programs there."""

    def do_the_job(prefix, **options):
        monkeypatch.setattr(driver, "PROGRAM", prefix / "bin" / "footing")
        check_files(prefix)
        fit_a_petite_by_command(cli, prefix, sit, tmp_path)
        fit_a_petite_in_the_window(launch(**options), tmp_path)

    return do_the_job


@pytest.mark.slow
def test_an_install_from_an_archive_works_in_german_too(repository, use, launch, german, tmp_path):
    run("meson", "setup", "build", "-Dtests=disabled", cwd=repository)
    run("meson", "dist", "-C", "build", "--no-tests", cwd=repository)
    (archive,) = (repository / "build" / "meson-dist").glob("*.tar.xz")
    run("tar", "-xf", archive, cwd=repository.parent)
    prefix = tmp_path / "opt" / "my programs"
    install(repository.with_name(archive.name.removesuffix(".tar.xz")), prefix)

    use(prefix)
    entry = (prefix / "share" / SHARED_FILES[0]).read_text()
    assert shlex.split(re.search("^Exec=(.*)", entry, re.M)[1]) == [f"{prefix}/bin/footing", "%U"]
    assert APP_ID in (prefix / "share" / "applications" / "mimeinfo.cache").read_text()
    assert "application/x-bvh:*.bvh" in (prefix / "share" / "mime" / "globs2").read_text()

    if "de" not in LANGUAGES:
        pytest.skip("there is no German catalogue")
    translate = gettext.translation("footing", prefix / "share" / "locale", ["de"]).gettext
    assert translate("Or try a sample") != "Or try a sample"
    launch(env={**german, "LANGUAGE": ""}).find("label", translate("Or try a sample"))
    assert translate("Describe clips") in run(
        prefix / "bin" / "footing-cli", "-h", env={**german, "LANGUAGE": ""}
    )
    assert "Comment[de]=" in entry


@pytest.mark.slow
def test_an_install_from_a_clone_works_and_can_name_a_website(repository, use, tmp_path):
    run("git", "clone", repository.as_uri(), "clone", cwd=repository.parent)
    prefix, website = tmp_path / ".local", "https://footing.invalid/manual/"
    install(repository.with_name("clone"), prefix, f"-Dwebsite={website}")

    use(prefix)
    metainfo = ElementTree.parse(prefix / "share" / "metainfo" / f"{APP_ID}.metainfo.xml")
    assert metainfo.find("url").text == website
    pictures = [image.text.removeprefix(website) for image in metainfo.iter("image")]
    assert pictures
    assert all((ROOT / "docs" / name).is_file() for name in pictures)


@pytest.mark.slow
def test_the_command_line_installs_without_gtk(repository, cli, sit, tmp_path):
    prefix = tmp_path / "cluster"
    run("meson", "setup", "probe", "-Deditor=false", cwd=repository)
    found = run("meson", "introspect", "--dependencies", "probe", cwd=repository)
    assert "gio-2.0" in found
    assert not re.search("gtk4|adwaita", found)
    install(repository, prefix, "-Deditor=false")

    fit_a_petite_by_command(cli, prefix, sit, tmp_path)
    assert sorted(path.name for path in (prefix / "bin").iterdir()) == ["bvh2resize", "footing-cli"]
    assert not list(prefix.rglob(f"{APP_ID}*"))


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("dpkg-buildpackage"), reason="this is not Debian or Ubuntu")
def test_the_debian_package_is_sound_and_works_unpacked(use, tmp_path):
    log = run(ROOT / "scripts" / "make-deb", tmp_path / "out", timeout=BUILD_SECONDS)
    (package,) = (tmp_path / "out").iterdir()
    assert log.splitlines()[-1] == str(package)
    run("lintian", "--fail-on", "error,warning", package, timeout=600)
    depends = run("dpkg-deb", "--field", package, "Depends")
    for name in ("libgtk-4-1 (>= 4.", "libhdf5", "libegl1", "librsvg2-common", "gsettings-backend"):
        assert name in depends

    run("dpkg-deb", "--extract", package, tmp_path / "root")
    prefix = tmp_path / "root" / "usr"
    # What dpkg's triggers would do, and where it would have put things.
    run("glib-compile-schemas", prefix / "share" / "glib-2.0" / "schemas")
    use(prefix, env={"XDG_DATA_DIRS": f"{prefix}/share:/usr/share"})


def test_new_window_opens_one_window_each_time(launch):
    def count_windows():
        editor.root.clearCache()
        return editor.root.childCount

    editor = launch("--new-window")
    editor.find("button", "Convert Files…")
    assert count_windows() == 1
    environment = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0"}
    subprocess.run([driver.PROGRAM, "--new-window"], env=environment, check=True, timeout=60)
    a11y.wait_for(lambda: count_windows() == 2, "a second window", 20)


def test_help_gives_the_manual_to_the_browser(launch, tmp_path):
    shown = tmp_path / "shown.html"
    (tmp_path / "applications").mkdir()
    (tmp_path / "applications" / "browser.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=Browser\nExec=ln -s %f {shown}\n"
    )
    (tmp_path / "applications" / "mimeapps.list").write_text(
        "[Default Applications]\ntext/html=browser.desktop\n"
    )
    editor = launch(env={"XDG_DATA_HOME": str(tmp_path)})
    editor.find("button", "Convert Files…")
    editor.activate("app.help")
    a11y.wait_for(shown.exists, "the browser")
    assert 'id="guide-second-life"' in shown.read_text()
