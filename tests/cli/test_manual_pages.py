import re
import subprocess

import pytest
from packages import run
from places import BUILD

PROGRAMS = {"footing": "app", "footing-cli": "cli", "bvh2resize": "cli"}

pytestmark = pytest.mark.unix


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


def test_each_command_s_options_are_explained():
    text = " ".join(read_page("footing-cli").split())
    for option in ("--json", "--output", "--csv", "--size", "--foot-contacts", "--scale"):
        assert re.search(rf"{option} (?:[A-Z][A-Z×x]* )?[A-Z][a-z]", text), option
