import re

import plain_bvh
import pytest

TEXT = "# Für Feen\n[Footing Preset]\nversion=1\nscale=0.25, 0.3\nfps=10\nname={name} é{scale}\n"


@pytest.fixture(autouse=True)
def own_presets(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "config" / "footing" / "presets"
    folder.mkdir(parents=True)
    return folder


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        ("petite", "--scale 0.3"),
        ("half", "--scale 0.5"),
        ("giant", "--scale 2"),
        ("game-30fps", "--fps 30"),
    ],
)
def test_a_built_in_preset_is_its_options(cli, walk, preset, options):
    cli("convert", walk, "-o", "slow.bvh", "--fps", 12)
    made = cli("convert", "slow.bvh", "-o", "-", "--preset", preset).stdout
    assert made == cli("convert", "slow.bvh", "-o", "-", *options.split()).stdout
    assert made != cli("convert", "slow.bvh", "-o", "-").stdout


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        ("\ufeff" + TEXT).encode("utf-16-be"),
        TEXT.rstrip().encode("cp1252"),
        TEXT.replace("=", " = ").replace("\n", " \r\n\r\n").replace("fps", "FPS").encode(),
        TEXT.replace("0.25, 0.3", "0,25; 30 %").encode(),
        TEXT.replace("\n", "\r").encode(),
        (
            "; A note\n" + re.sub("(?<!name)(=.*)", r"\1  # checked", TEXT) + "rotate=\nmap=\n"
        ).encode(),
        re.sub("(?<!name)=(.*)", r'= "\1" # checked', TEXT).encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(cli, walk, tmp_path, saved):
    (tmp_path / "mine.preset.txt").write_bytes(saved)
    cli("convert", walk, "-o", "out", "--preset", "mine.preset.txt")
    made = sorted((tmp_path / "out").iterdir())
    assert [path.name for path in made] == ["walk é0.25.bvh", "walk é0.30.bvh"]
    assert plain_bvh.read(made[0]).frame_time == pytest.approx(0.1)


@pytest.mark.unix
def test_names_and_paths_stand_as_the_first_release_saved_them(cli, walk, tmp_path):
    other = tmp_path / "take # 2.bvh"
    other.write_bytes(walk.read_bytes())
    for number, path in enumerate((other, f'"{other}"  # copied in Windows')):
        preset = tmp_path / "old.preset"
        preset.write_text(f'[Footing Preset]\nversion=1\nappend={path}\nname="{{name}}" # 2\n')
        cli("convert", walk, "-o", f"{tmp_path}/{number}/", "--preset", preset)
        made = tmp_path / str(number) / '"walk" # 2.bvh'
        assert made.read_text() == cli("convert", walk, "-o", "-", "--append", other).stdout


def test_options_override_a_preset_in_any_order(cli, walk, own_presets):
    (own_presets / "mine.preset").write_text(TEXT)
    expected = cli("convert", walk, "-o", "-", "--scale", 2).stdout
    options, preset = ["--scale", 2, "--fps", "auto"], ["--preset", "mine"]
    assert cli("convert", walk, "-o", "-", *options, *preset).stdout == expected
    assert cli("convert", walk, "-o", "-", *preset, *options).stdout == expected


def test_a_command_with_one_result_takes_one_scale(cli, walk, own_presets):
    (own_presets / "mine.preset").write_text(TEXT)
    assert "--scale" in cli("info", walk, "--preset", "mine", status=1).stderr
    assert cli.json("info", walk, "--preset", "mine", "--scale", 1)[0]["fps"] == 10


def test_a_files_ending_outranks_the_presets_format(cli, walk, own_presets, tmp_path):
    (own_presets / "table.preset").write_text("[Footing Preset]\nformat=csv\n")
    cli("convert", walk, "-o", "one.bvh", "--preset", "table")
    cli("convert", walk, "-o", "./", "--preset", "table")
    assert (tmp_path / "one.bvh").read_text().startswith("HIERARCHY")
    assert (tmp_path / "walk.csv").read_text().startswith("frame,")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT + "sacle=2\n", "sacle: there is no such setting"),
        (TEXT.replace("version=1", "version=2\nwobble=3"), "needs a newer Footing"),
        (TEXT.replace("fps=10", "fps=fast"), "fps: cannot read “fast”"),
        (TEXT + "scale=2\n", "scale: the key is given twice"),
        (TEXT + "[More]\nfps=3\n", "[Footing Preset]"),
        (TEXT + "fps 3\n", "fps 3"),
        ("", "[Footing Preset]"),
    ],
)
def test_a_faulty_preset_names_the_cause(cli, walk, tmp_path, text, cause):
    (tmp_path / "bad.preset").write_text(text)
    message = cli("convert", walk, "-o", "out/", "--preset", "bad.preset", status=2).stderr
    assert message.startswith("bad.preset: ")
    assert cause in message


def test_an_unknown_name_lists_the_presets(cli, walk, own_presets):
    (own_presets / "mine.preset").write_text(TEXT)
    message = cli("info", walk, "--preset", "tiny", status=2).stderr
    assert "petite, half, giant, game-30fps, second-life, mine" in message


def test_an_option_turns_off_a_presets_switch(cli, sit, own_presets):
    (own_presets / "fixed.preset").write_text("[Footing Preset]\nground=yes\navatar=0.3\n")
    (own_presets / "chair.preset").write_text("[Footing Preset]\nno-floor=true\navatar=0.3\n")

    def verdict(*options):
        return cli.json("check", sit, *options, status=None)[0]["verdict"]

    assert verdict("--preset", "fixed") == "grounded"
    assert verdict("--no-ground", "--preset", "fixed") == "sinks"
    assert verdict("--preset", "chair") == "no-floor"
    assert verdict("--preset", "chair", "--floor") == "sinks"
