"""The manual's commands run, its links lead somewhere, and it leaves out no option."""

import os
import re
import shlex
import subprocess
import sys

import pytest
from manual import PAGES, blocks, commands, lay_out_clips
from places import BUILD, ROOT

OURS = ("footing-cli ", "bvh2resize ")
# These are run by tests/window, or would change this machine.
ELSEWHERE = ("footing ", "gdbus ", "meson ", "sudo apt ", "flatpak-builder ", "scripts/")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@each_page
def test_the_examples_run(page, cli, tmp_path):
    lay_out_clips(tmp_path)
    cli("convert", "sit.bvh", "-o", "sit.anim", cwd=tmp_path)
    cli("convert", "dance.bvh", "-o", "dance.fbx", cwd=tmp_path)
    path = os.pathsep.join([str(BUILD / "src" / "cli"), os.environ["PATH"]])
    options = {"cwd": tmp_path, "capture_output": True, "text": True, "timeout": 120}
    options["env"] = {**os.environ, "PATH": path, "LC_ALL": "C.UTF-8", "LANGUAGE": ""}

    for command, comment in commands(page):
        assert command.startswith(OURS + ELSEWHERE), f"nothing runs this: {command}"
        if command.startswith("scripts/"):
            assert os.access(ROOT / command.split()[0], os.X_OK)
        if not command.startswith(OURS):
            continue

        # Mesa and fontconfig leave memory behind at exit.
        leaks = "ASAN_OPTIONS=detect_leaks=0 " if " render " in command else ""
        done = subprocess.run(["bash", "-c", leaks + command], check=False, **options)
        words = shlex.split(command)
        assert done.returncode in ((0, 4) if words[1] == "check" else (0,)), done.stderr
        if "-o" in words:
            assert (tmp_path / words[words.index("-o") + 1]).exists()
        # A comment that starts with a capital is what the command says.
        if comment[:1].isupper():
            assert comment in done.stdout

    for code in blocks(page, "python"):
        done = subprocess.run([sys.executable, "-c", code], check=False, **options)
        assert done.returncode == 0, done.stderr


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_the_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_what_help_opens_has_every_page_and_needs_no_other_file():
    bound = (BUILD / "docs" / "manual.html").read_text()
    names = set(re.findall(r' id="([^"]+)"', bound))
    assert {page.stem for page in PAGES[1:]} <= names
    links = re.findall(r' (?:href|src)="(?!https:|data:)([^"]*)"', bound)
    assert len(links) > len(PAGES)
    assert [link for link in links if link.removeprefix("#") not in names] == []


def test_the_readme_lists_every_page():
    readme, *pages = PAGES
    assert [page.name for page in pages if f"docs/{page.name}" not in readme.read_text()] == []


@pytest.mark.parametrize("command", ["info", "convert", "check", "render", "dataset"])
def test_every_option_is_in_the_manual(cli, command):
    def options_in(text):
        return set(re.findall(r"--[a-z][a-z0-9-]+", text))

    described = options_in("".join(page.read_text() for page in PAGES))
    assert options_in(cli(command, "--help").stdout) - described <= {"--help-all"}
