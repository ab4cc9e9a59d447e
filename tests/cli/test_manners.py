"""Options, pipes and JSON behave as other programs' do."""

import json
import os
import shutil
import signal
import struct
import subprocess

import numpy as np
import pytest

ENV = {"LC_ALL": "C.UTF-8", "LANGUAGE": "", "ASAN_OPTIONS": "detect_leaks=0"}


@pytest.mark.parametrize(
    ("command", "output"), [("convert", "a.glb"), ("render", "a.png"), ("dataset", "a.npz")]
)
def test_an_output_may_be_joined_to_its_option(cli, walk, tmp_path, command, output):
    cli(command, walk, f"-o{output}", cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == [output]


@pytest.mark.parametrize("command", ["check", "convert -o a.bvh --force", "dataset -oa.npz"])
def test_so_may_a_number_of_jobs(cli, walk, tmp_path, command):
    cli(*command.split(), "-j2", walk, cwd=tmp_path)
    assert "“0”" in cli(*command.split(), "-j0", walk, cwd=tmp_path, status=2).stderr


@pytest.mark.parametrize("option", ["-o", "--output"])
def test_a_value_or_operand_that_looks_joined_stays_whole(cli, walk, tmp_path, option):
    shutil.copy(walk, tmp_path / "-on.bvh")
    cli("convert", option, "-jump.bvh", "--", "-on.bvh", cwd=tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["-jump.bvh", "-on.bvh"]


def test_a_missing_value_or_unknown_letter_is_wrong_usage(cli, walk):
    assert "-o" in cli("convert", walk, "-o", status=1).stderr
    assert "-j2" in cli("info", walk, "-j2", status=1).stderr


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def run_into(cli, command, redirection, stdout=None, **options):
    done = subprocess.run(
        ["sh", "-c", f"exec {command} {redirection}"],
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        env={**os.environ, **ENV, "PATH": f"{cli.path.parent}{os.pathsep}{os.environ['PATH']}"},
        timeout=120,
        check=False,
        **options,
    )
    return done.returncode, done.stderr


PRINTING = [
    "footing-cli convert - -o -",
    "footing-cli info - missing.bvh",
    "footing-cli check - --json",
    "footing-cli check - missing.bvh",
    "footing-cli convert --help",
    "footing-cli dataset --help",
    "bvh2resize -f 0.3",
    "bvh2resize --help",
    *(
        pytest.param(f"footing-cli {arguments}", marks=pytest.mark.slow)
        for arguments in [
            "render - -o -",
            "--version",
            *(f"convert - -o - --format {f}" for f in ["anim", "csv", "glb", "usda", "rig2d"]),
        ]
    ),
]


@pytest.mark.unix
@pytest.mark.parametrize("command", PRINTING)
def test_a_reader_that_has_left_ends_the_program_quietly(cli, walk, closed_pipe, command):
    status, said = run_into(cli, command, "", closed_pipe, input=walk.read_text())
    assert status == -signal.SIGPIPE
    assert [line for line in said.splitlines() if not line.endswith("(warning)")] == []


@pytest.mark.unix
@pytest.mark.parametrize("command", PRINTING)
@pytest.mark.parametrize(
    ("redirection", "cause"),
    [(">/dev/full", "No space left on device"), (">&-", "Bad file descriptor")],
)
def test_output_that_is_full_or_closed_is_one_message(cli, walk, command, redirection, cause):
    status, said = run_into(cli, command, redirection, input=walk.read_text())
    errors = [line for line in said.splitlines() if not line.endswith("(warning)")]
    assert (status, [line.split(": ")[-1] for line in errors]) == (3, [cause])


@pytest.mark.unix
@pytest.mark.parametrize("redirection", ["2>&1", "<&- >&- 2>&-"])
def test_messages_that_nobody_reads_harm_no_file(cli, cases, tmp_path, closed_pipe, redirection):
    names = [f"{n}.bvh" for n in range(8)]
    (tmp_path / "in").mkdir()
    for name in names:
        shutil.copy(cases / "frames-zero.bvh", tmp_path / "in" / name)
    assert "(warning)" in cli("convert", "in", "-o", "heard/", cwd=tmp_path).stderr

    command = "footing-cli convert in -o unheard/"
    assert run_into(cli, command, redirection, closed_pipe, cwd=tmp_path) == (0, "")
    heard, unheard = (
        {path.name: path.read_bytes() for path in (tmp_path / folder).iterdir()}
        for folder in ("heard", "unheard")
    )
    assert len(heard) == len(names)
    assert unheard == heard


def assert_shortest(text):
    """Python's repr() gives the fewest digits that read back."""

    def digits(number):
        return number.split("e")[0].replace(".", "").strip("-0")

    numbers = []
    json.loads(text, parse_float=numbers.append)
    assert numbers
    assert [number for number in numbers if digits(number) != digits(repr(float(number)))] == []


@pytest.mark.parametrize("command", ["info", "check", "check --body second-life --avatar 0.3"])
def test_reports_have_no_spare_digits(cli, sit, command):
    assert_shortest(cli(*command.split(), sit, "--json", status=None).stdout)


def test_nor_has_the_json_in_any_file(cli, walk, tmp_path):
    assert_shortest(cli("convert", walk, "-o-", "--format", "rig2d").stdout)

    glb = cli("convert", walk, "-o-", "--format", "glb", text=False).stdout
    assert_shortest(glb[20 : 20 + struct.unpack_from("<I", glb, 12)[0]])

    cli("dataset", walk, "-o", tmp_path / "walk.npz")
    with np.load(tmp_path / "walk.npz") as arrays:
        assert_shortest(str(arrays["skeleton_info_json"]))


def test_a_whole_measurement_is_still_a_float(cli, walk):
    (info,) = cli.json("info", walk, "--unit", "m")
    assert (repr(info["metres_per_unit"]), type(info["frames"])) == ("1.0", int)
