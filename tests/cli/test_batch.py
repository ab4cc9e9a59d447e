import os
import pty
import shutil
import signal
import subprocess
import time

import plain_bvh
import pytest
from places import native


def tree(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


@pytest.fixture
def put(tmp_path, monkeypatch):
    """put(clip, "in/a.bvh", …) copies a clip to paths below the working folder."""
    monkeypatch.chdir(tmp_path)

    def copy(clip, *paths):
        for path in paths:
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(clip, tmp_path / path)

    return copy


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def test_a_folder_is_mirrored_and_a_broken_clip_stops_nothing(cli, put, sit, tmp_path, out):
    put(sit, "in/sit.bvh", "in/deep/er/LOUD.BVH", "in/座る #1.bvh", "in/._sit.bvh", "in/notes.txt")
    (tmp_path / "in/broken.bvh").write_text("HIERARCHY\nROOT hip\n{\nOFFSET x\n")
    done = cli("convert", "in", "-o", "out", "--preset", "petite", status=3)
    stems = ["deep/er/LOUD", "sit", "座る #1"]
    assert tree(out) == [f"{stem}_petite-0.30.bvh" for stem in stems]
    cause, summary = done.stderr.splitlines()
    assert cause.startswith(native("in/broken.bvh:4: "))
    assert summary == "Wrote 3 files to out; 1 failed"
    alone = cli("convert", sit, "-o", "-", "--scale", "0.3").stdout
    assert {(out / name).read_text() for name in tree(out)} == {alone}


def test_each_scale_gives_a_file(cli, put, sit, out):
    cli("convert", sit, "-o", "out", "--scale", "0,25", "--scale", "0.3", "--scale", "1/3")
    source = plain_bvh.read(sit).channel("hip", "Yposition")
    assert len(tree(out)) == 3
    for name, scale in {"0.25": 0.25, "0.30": 0.3, "0.33": 1 / 3}.items():
        heights = plain_bvh.read(out / f"ground-sit_{name}.bvh").channel("hip", "Yposition")
        assert heights == pytest.approx(source[0] + scale * (source - source[0]), abs=1e-5)


def test_a_pattern_takes_each_clips_own_rate_and_makes_folders(cli, put, walk, out):
    cli("convert", walk, "-o", "slow.bvh", "--fps", 12)
    cli("convert", walk, "-o", "fast.bvh", "--fps", 60)
    cli("convert", "slow.bvh", "fast.bvh", "-o", "out", "--format=csv", "--name={fps}/{name}.csv")
    assert tree(out) == ["12/slow.csv", "60/fast.csv"]
    assert (out / "12/slow.csv").read_text().startswith("frame,time,")


def test_one_file_goes_into_a_folder_that_is_named_as_one(cli, put, walk, out):
    cli("convert", walk, "-o", "out/", "--preset", "half")
    cli("convert", walk, "-o", "out", "--preset", "giant")
    assert tree(out) == ["walk_giant-2.00.bvh", "walk_half-0.50.bvh"]


def test_several_folders_keep_their_names(cli, put, walk, out):
    put(walk, "a/walk.bvh", "b/walk.bvh")
    cli("convert", "a", "b/", "a/walk.bvh", "-o", "out")
    assert tree(out) == ["a/walk.bvh", "b/walk.bvh"]


@pytest.mark.parametrize("second", ["b/clip.bvh", "a/clip.BVH"])
def test_two_inputs_never_share_an_output(cli, put, walk, sit, out, second):
    put(walk, "a/clip.bvh")
    put(sit, second)
    done = cli("convert", "a/clip.bvh", second, "-o", "out", "--force", status=3)
    output = native("out/clip.bvh")
    assert f"{second}: cannot write {output}: it is already the output of a/" in done.stderr
    assert (plain_bvh.read(out / "clip.bvh").rows == plain_bvh.read(walk).rows).all()


@pytest.mark.unix
def test_two_names_for_one_output_are_noticed(cli, put, walk, sit, out):
    put(walk, "in/a.bvh", "out/a.bvh")
    put(sit, "in/b.bvh")
    (out / "b.bvh").symlink_to("a.bvh")
    cli("convert", "in", "-o", "out", "--force", "--jobs", 1, status=3)
    assert (plain_bvh.read(out / "a.bvh").rows == plain_bvh.read(walk).rows).all()


def test_two_scales_never_share_an_output(cli, put, walk):
    done = cli("convert", walk, "-o", "out", "--scale", "1/3", "--scale", "0.33", status=3)
    assert "already the output" in done.stderr


@pytest.mark.parametrize("output", ["in", "old"])
def test_only_force_replaces_a_file(cli, put, walk, tmp_path, output):
    put(walk, "in/walk.bvh", "old/walk.bvh")
    done = cli("convert", "in", "-o", output, "--fps", 10, status=3)
    assert "--force" in done.stderr
    assert (tmp_path / output / "walk.bvh").read_bytes() == walk.read_bytes()
    cli("convert", "in", "-o", output, "--fps", 10, "--force")
    assert plain_bvh.read(tmp_path / output / "walk.bvh").frame_time == pytest.approx(0.1)


def test_even_force_spares_another_source(cli, put, walk, sit, tmp_path):
    put(walk, "in/a.bvh")
    put(sit, "in/a2.bvh")
    done = cli("convert", "in", "-o", "in", "--name", "{name}2", "--force", status=3)
    assert "one of the sources" in done.stderr
    assert (tmp_path / "in/a2.bvh").read_bytes() == sit.read_bytes()


def test_an_output_folder_inside_the_input_is_not_read(cli, put, walk, tmp_path):
    put(walk, "in/walk.bvh")
    for _ in range(2):
        cli("convert", "in", "-o", "in/out", "--force")
    assert tree(tmp_path / "in") == ["out/walk.bvh", "walk.bvh"]


@pytest.mark.unix
def test_links_are_followed_and_their_loops_end(cli, put, walk, tmp_path, out):
    put(walk, "in/real/walk.bvh", "elsewhere/run.bvh")
    for link, target in {"real/up": "..", "alias": "real", "more": "../elsewhere"}.items():
        (tmp_path / "in" / link).symlink_to(target)
    os.mkfifo(tmp_path / "in/pipe.bvh")
    cli("convert", "in", "-o", "out")
    assert tree(out) == ["more/run.bvh", "real/walk.bvh"]


def test_an_empty_folder_and_a_missing_file_are_each_explained_once(cli, put, tmp_path):
    (tmp_path / "in").mkdir()
    done = cli("convert", "in", "gone.bvh", "-o", "out", "--scale=2", "--scale=3", status=3)
    assert done.stderr.splitlines()[:-1] == [
        "in: the folder holds no clips",
        "gone.bvh: No such file or directory",
    ]
    assert done.stderr.endswith("; 2 failed\n")


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["-o", "all.bvh"], 1),
        (["-o", "-"], 1),
        (["-", "-o", "out"], 1),
        (["-o", "out", "--jobs", "0"], 2),
        (["-o", "out", "--jobs", "many"], 2),
        (["-o", "out", "--format", "blend"], 2),
        (["-o", "out", "--name", "{size}"], 2),
        (["-o", "out", "--view", "top"], 2),
    ],
)
def test_a_senseless_request_writes_nothing(cli, put, walk, sit, tmp_path, arguments, status):
    cli("convert", walk, sit, *arguments, status=status)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.unix
def test_a_terminal_gets_a_progress_bar_that_is_erased(cli, put, walk, sit):
    ours, theirs = pty.openpty()
    command = [cli.path, "convert", walk, sit, "-o", "out"]
    env = {**os.environ, "TERM": "xterm", "LC_ALL": "C.UTF-8"}
    subprocess.run(command, stderr=theirs, env=env, check=True)
    shown = os.read(ours, 1 << 16).decode()
    assert "░ 0 of 2" in shown
    assert shown.endswith("\r\033[KWrote 2 files to out\r\n")


@pytest.mark.unix
@pytest.mark.parametrize("output", ["out", "out/one.csv"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_run_stopped_in_mid_write_leaves_no_partial_file(cli, put, walk, out, output, number):
    out.mkdir()
    cli("convert", walk, "-o", "long.bvh", "--fps", 1)
    header = (out.parent / "long.bvh").read_text()
    (out.parent / "long.bvh").write_text(header.replace("Frame Time: 1", "Frame Time: 100", 1))
    command = [cli.path, "convert", "long.bvh", "-o", output, "--format=csv", "--fps=2000"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while not tree(out) and process.poll() is None:
            time.sleep(0.001)
        process.send_signal(number)
        assert process.wait(timeout=60) == -number
    # Nothing can clean up after SIGKILL, but what is left is a hidden draft.
    assert [name for name in tree(out) if number != signal.SIGKILL or name[0] != "."] == []


def test_check_reports_a_folder_in_order_whichever_ends_first(cli, put, walk, tmp_path):
    names = [f"in/{number:02}.bvh" for number in range(30)]
    put(walk, *names)
    cli("convert", walk, "-o", names[0], "--fps", 2000, "--force")
    (tmp_path / names.pop(5)).write_text("junk")
    reports = cli.json("check", "in", "--jobs", 4, status=3)
    assert [report["file"] for report in reports] == [native(name) for name in names]
    assert reports == cli.json("check", "in", "--jobs", 1, status=3)


def test_check_judges_each_scale_and_sums_up(cli, sit):
    options = ["--avatar", "0.3", "--scale", "0.3", "--scale", "1"]
    reports = cli.json("check", sit, *options, status=4)
    assert [(r["scale"], r["verdict"]) for r in reports] == [(0.3, "grounded"), (1, "sinks")]
    done = cli("check", "-", *options, stdin=sit.read_text(), status=4)
    assert "- at scale 1.00: Sinks" in done.stdout
    assert done.stderr == "Checked 2 clips: 1 with problems\n"
