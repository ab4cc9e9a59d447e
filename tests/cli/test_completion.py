"""Completion, by typing into a real bash."""

import re
import shlex

import pytest
from packages import run
from places import BUILD, ROOT

TAB = "\t"
ALL = "\x1b*"  # Inserts every completion.
LINE_START = "\x01"
OUTPUTS = {
    "info": [],
    "convert": ["-o", "-"],
    "check": [],
    "render": ["-o", "a.png"],
    "dataset": ["-o", "a.npz"],
}

pytestmark = pytest.mark.unix


@pytest.fixture
def type_in(tmp_path):
    """type_in(LINE…) gives, for each line, the words that follow its program's name."""
    for name in ("ground sit.bvh", "DANCE.BVH", "wave.anim", "notes.txt", "labels.csv", "old.png"):
        (tmp_path / name).touch()
    (tmp_path / "more clips").mkdir()
    presets = tmp_path / ".config" / "footing" / "presets"
    presets.mkdir(parents=True)
    (presets / "tiny fairy.preset").touch()
    script = shlex.quote(str(ROOT / "data" / "completion" / "footing.sh"))
    (tmp_path / ".rc").write_text(
        f"source /usr/share/bash-completion/bash_completion; source {script}\n"
        f"PATH={shlex.quote(f'{BUILD}/src/cli:{BUILD}/src/app')}:$PATH\n"
        "show() { (IFS='|'; echo \"$*\") >>.typed; }\n"
    )
    env = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": "", "INPUTRC": "/dev/null", "TERM": "dumb"}

    def type_lines(*lines):
        keys = "".join(f"{line}{LINE_START}show \n" for line in lines)
        (tmp_path / ".typed").write_text("")
        # Its own session keeps it from the terminal that runs the tests.
        options = {"cwd": tmp_path, "env": env, "start_new_session": True}
        run("bash", "--rcfile", ".rc", "-i", input=keys, **options)
        return [line.split("|")[1:] for line in (tmp_path / ".typed").read_text().splitlines()]

    return type_lines


def test_tab_finishes_a_word(type_in):
    expected = {
        "footing-cli conv": "convert",
        "footing-cli --v": "--version",
        "footing-cli convert gr": "ground sit.bvh",
        "footing-cli convert ground\\ s": "ground sit.bvh",
        "footing-cli convert 'ground s": "ground sit.bvh",
        "footing-cli check --ground DA": "DANCE.BVH",
        "footing-cli check mo": "more clips/",
        "footing-cli check no": "no",
        "footing-cli check --lock": "--lock-feet",
        "footing-cli convert --format g": "glb",
        "footing-cli convert --format=g": "--format=glb",
        "footing-cli convert --append=w": "--append=wave.anim",
        "footing-cli convert --scale w": "w",
        "footing-cli convert --preset ti": "tiny fairy",
        "footing-cli convert --retarget s": "second-life",
        "footing-cli render -o ol": "old.png",
        "footing-cli dataset --labels la": "labels.csv",
        "footing wa": "wave.anim",
        "footing --new": "--new-window",
        "bvh2resize --f": "--fraction",
    }
    typed = type_in(*(line + TAB for line in expected))
    assert dict(zip(expected, (words[-1] for words in typed), strict=True)) == expected


def test_commands_and_clips_are_listed(type_in):
    commands, clips = type_in(f"footing-cli {ALL}", f"footing {ALL}")
    assert set(commands) == set(OUTPUTS)
    assert set(clips) - {".config"} == {"ground sit.bvh", "DANCE.BVH", "wave.anim", "more clips"}


def list_valued_options(cli, command):
    return re.findall(r"(--[\w-]+)=", cli(command, "--help").stdout)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["convert", "dataset"])
def test_values_are_those_that_the_program_names_and_takes(cli, type_in, tmp_path, command):
    """A refusal lists what would have been right, straight from the program's tables."""
    options = [name for name in list_valued_options(cli, command) if name != "--output"]
    typed = type_in(*(f"footing-cli {command} {name} {ALL}" for name in options))
    files = {path.name for path in tmp_path.iterdir()} | {"tiny fairy"}

    def attempt(*arguments):
        # With no such input, the run ends as soon as the options have been read.
        return cli(command, "absent.bvh", *OUTPUTS[command], *arguments, status=None, cwd=tmp_path)

    n_with_choices = 0
    for name, words in zip(options, typed, strict=True):
        offered = set(words[2:]) - files
        refusal = attempt(name, "?").stderr
        found = re.search(r"expected (\S+\|\S+)|(?:not one of|presets are) (.*)", refusal)
        if found:
            n_with_choices += 1
            named = set(re.split(r"\||, ", found[1] or found[2]))
            assert named - {"METRES", "tiny fairy"} <= offered, name
            for value in offered - named:
                assert "absent.bvh" in attempt(name, value).stderr, (name, value)
    assert n_with_choices >= 12
