import re
import subprocess

import pytest
from packages import run
from places import BUILD

PROGRAMS = {"footing": "app", "footing-cli": "cli", "bvh2resize": "cli"}


def read_page(name):
    page = BUILD / "data" / "man" / f"{name}.1"
    text = run("man", "--warnings=w", "--local-file", page, env={"MANWIDTH": "200"})
    assert "warning:" not in text
    return text


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_page_has_its_version_and_options(cli, name):
    text = read_page(name)
    usage = subprocess.check_output([BUILD / "src" / PROGRAMS[name] / name, "--help"], timeout=60)
    assert f"Footing {cli('--version').stdout.split()[1]}" in text
    assert set(re.findall(r"--(?!help)[\w-]+", usage.decode())) <= set(text.split())
    assert not re.search(r"@[A-Z_]+@", text)


@pytest.mark.parametrize("command", ["info", "convert", "check", "render", "dataset"])
def test_every_option_is_explained_under_its_command_or_the_recipe(cli, command):
    text = read_page("footing-cli")
    sections = re.findall(rf"^(?:   {command}|RECIPE)\n(.*?)(?=^ {{0,3}}\w)", text, re.M | re.S)
    words = " ".join(" ".join(sections).split())
    usage = cli(command, "--help").stdout.partition("Application Options:")[2]
    lines = [line for line in usage.splitlines() if line.startswith("  -")]
    assert len(lines) > 40
    for line in lines:
        assert " ".join(line.replace("=", " ", 1).split()) in words
