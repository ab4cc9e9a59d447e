"""Every command gives the same files in any locale, with any script in its paths and names."""

import shutil

import pytest

NAME = "Größe 歩く ё"
COMMANDS = [
    "convert {0}.bvh -o {0}/ --preset {0}.preset --name {0}-{{scale}}-{{fps}}",
    "convert {0}.bvh -o {0}/a.anim --retarget second-life --map {0}.map --ease-in 0,25",
    "convert {0}.bvh -o {0}/{0}.glb --append {0}.bvh --rotate {0}:0,12.5,0 --scale 0.3",
    "dataset {0}.bvh -o {0}/{0}.hdf5 --labels {0}.csv --include {0} --fps 12.5",
    "check {0}.bvh --json --scale 0,3 --tolerance 90.5 --no-floor --body file",
    *(
        pytest.param(command, marks=pytest.mark.slow)
        for command in [
            "convert {0}.bvh -o {0}/{0}.usda --retarget {0}.bvh --match head={0}",
            "convert {0}.bvh -o {0}/{0}.json --hips hip --speed 1.5",
            "convert {0}.bvh -o {0}/{0}.csv --trim 0.1s:0,3s",
            "dataset {0}.bvh -o {0}/{0}.npz --foot-contacts --foot-joints {0},lFoot",
            "info {0}.bvh --json --unit 0,0254",
            "render {0}.bvh -o {0}/{0}.png --view top --no-floor --no-ghost --size 200x200",
        ]
    ),
]


@pytest.mark.unix
@pytest.mark.parametrize("command", COMMANDS)
def test_the_locale_changes_no_byte(cli, walk, tmp_path, german, command):
    files = {
        "bvh": walk.read_text().replace("JOINT head", f"JOINT {NAME}"),
        "preset": f"[Footing Preset]\nscale=0.25; 0,3\nfps=29.97\nappend={NAME}.bvh\n",
        "map": f"[Footing Map]\nhead={NAME}\n",
        "csv": f"{NAME},{NAME}\n",
    }
    for ending, text in files.items():
        (tmp_path / f"{NAME}.{ending}").write_bytes(text.encode())
    arguments = [word.format(NAME) for word in command.split()]

    def run(environment):
        (tmp_path / NAME).mkdir()
        # Mesa and fontconfig leave memory behind at exit.
        environment = {
            **environment,
            "ASAN_OPTIONS": f"detect_leaks={int('render' not in command)}",
        }
        printed = cli(
            arguments[0], "--trim=:20", *arguments[1:], cwd=tmp_path, env=environment
        ).stdout
        written = {path.name: path.read_bytes() for path in (tmp_path / NAME).iterdir()}
        shutil.rmtree(tmp_path / NAME)
        assert printed or written
        return printed, written

    assert run(german) == run({"LC_ALL": "C"}) == run({})


def test_bvh2resize_reads_and_writes_points(bvh2resize, sit, german):
    wanted = bvh2resize("-f", "0.3", stdin=sit.read_bytes()).stdout
    for fraction in ("0.3", "0,3"):
        assert bvh2resize("-f", fraction, stdin=sit.read_bytes(), env=german).stdout == wanted
