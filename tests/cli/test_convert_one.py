"""footing-cli convert on a single file."""

import csv
import io
import resource
import shutil

import numpy as np
import plain_bvh
import pytest


def convert(cli, path, *options):
    return plain_bvh.parse(cli("convert", path, "-o", "-", *options).stdout)


def table(cli, text):
    written = cli("convert", "-", "-o", "-", "--format", "csv", stdin=text).stdout
    return list(csv.reader(io.StringIO(written)))


@pytest.mark.parametrize("scale", ["0.3", "0,3", "3/10", "30%"])
def test_second_life_names_resize_only_the_hips(cli, sit, scale):
    source, result = plain_bvh.read(sit), convert(cli, sit, "--scale", scale)
    hips = source.positions("hip")
    assert result.positions("hip") == pytest.approx(hips[0] + 0.3 * (hips - hips[0]), abs=1e-6)
    assert result.joints == source.joints
    assert np.array_equal(result.rows[:, 3:], source.rows[:, 3:])


@pytest.mark.parametrize("name", ["baseline", "six-channels-replace", "two-roots", "dummy-root"])
def test_other_rigs_become_a_scale_model(cli, cases, name):
    path = cases / f"{name}.bvh"
    result = convert(cli, path, "--scale", "2.5")
    assert result.positions() == pytest.approx(2.5 * convert(cli, path).positions(), abs=1e-5)


def test_trim_then_frame_rate_then_resize(cli, sit):
    source = plain_bvh.read(sit)
    assert round(1 / source.frame_time) == 30
    result = convert(cli, sit, "--scale", "0.5", "--fps", "15", "--trim", "11:71")
    kept = source.rows[[0, *range(11, 72, 2)]]
    kept[:, :3] = (kept[:, :3] + kept[0, :3]) / 2
    assert result.rows == pytest.approx(kept, abs=1e-6)
    assert result.frame_time == pytest.approx(1 / 15, rel=1e-7)


@pytest.mark.parametrize("ending", ["bvh", "csv"])
def test_a_decimal_comma_locale_changes_no_byte(cli, cases, german, ending):
    command = ["convert", cases / "decimal-point.bvh", "-o", "-", "--format", ending]
    command += ["--scale", "0.3", "--fps", "29.97"]
    assert cli(*command, env=german).stdout == cli(*command).stdout


def test_csv_has_every_joint_and_tip_in_every_frame(cli, cases):
    source = plain_bvh.read(cases / "rotation-orders.bvh")
    header, *rows = table(cli, (cases / "rotation-orders.bvh").read_text())
    points = ["Hips", "Spine", "Head", "Head.end", "Leg", "Leg.end"]
    assert header == ["frame", "time", *(f"{point}.{axis}" for point in points for axis in "xyz")]

    cells = np.array(rows, dtype=float)
    positions, rotations = source.world()
    found = cells[:, 2:].reshape(3, 6, 3)
    assert cells[:, :2].tolist() == [[0, 0], [1, 0.04], [2, 0.08]]
    assert found[:, [0, 1, 2, 4]] == pytest.approx(positions, abs=1e-6)
    tip = positions[:, 2] + rotations[:, 2] @ source.joints[2].tips[0]
    assert found[:, 3] == pytest.approx(tip, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "heading"),
    [
        ('a,"b";c', 'a,"b";c.x'),
        ("=SUM(A1,A2)", "'=SUM(A1,A2).x"),
        ("@cmd", "'@cmd.x"),
        ("%s%n 頭", "%s%n 頭.x"),
        ("Hips", "Hips_2.x"),
        ("Leg.end", "Leg.end.x"),
    ],
)
def test_csv_keeps_a_name_as_text_in_a_column_of_its_own(cli, cases, name, heading):
    header, *rows = table(cli, (cases / "baseline.bvh").read_text().replace("Spine", name))
    assert header[5] == heading
    assert {len(set(header)), *map(len, rows)} == {20}


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        (["--nonsense"], 1, "--nonsense"),
        (["--scale"], 1, "--scale"),
        (["--scale", "big"], 2, "big"),
        (["--scale", "0"], 2, "0.001"),
        (["--scale", "1001"], 2, "1000"),
        (["--fps", "2185"], 2, "2184"),
        (["--trim", "9:3"], 2, "ends before it starts"),
        (["--trim", "9000:"], 2, "keeps no motion"),
        (["--up", "w"], 2, "x|y|z|-x|-y|-z"),
        (["--unit", "ell"], 2, "m|dm|cm|mm|in|cmu|METRES"),
        (["--hips", "tail"], 2, "tail"),
        (["--format", "doc"], 2, "doc"),
    ],
)
def test_a_bad_option_writes_nothing(cli, walk, tmp_path, options, status, cause):
    done = cli("convert", walk, "-o", tmp_path / "out.bvh", *options, status=status)
    assert cause in done.stderr
    assert (done.stdout, list(tmp_path.iterdir())) == ("", [])


@pytest.mark.parametrize("arguments", [[], ["dance"], ["info"], ["convert", "in.bvh"]])
def test_wrong_usage_points_to_the_help(cli, arguments):
    assert "--help" in cli(*arguments, status=1).stderr


def test_a_file_is_replaced_only_with_force(cli, sit, tmp_path):
    path = shutil.copy(sit, tmp_path / "sit.bvh")
    assert "--force" in cli("convert", path, "-o", path, "--trim", ":9", status=3).stderr
    assert path.read_bytes() == sit.read_bytes()
    cli("convert", path, "-o", path, "--trim", ":9", "--force")
    assert np.array_equal(plain_bvh.read(path).rows, plain_bvh.read(sit).rows[:10])


@pytest.mark.unix
def test_running_out_of_room_leaves_the_old_file(cli, sit, tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    path = tmp_path / "old.bvh"
    path.write_text("precious")
    done = cli("convert", sit, "-o", path, "--force", status=3, preexec_fn=limit_file_size)
    assert f"{path}: File too large" in done.stderr
    assert (path.read_text(), list(tmp_path.iterdir())) == ("precious", [path])


def test_a_file_past_the_size_limit_is_refused_unread(cli, tmp_path):
    with (tmp_path / "huge.bvh").open("wb") as sparse:
        sparse.truncate(2**31 + 1)
    assert "limit of 2 GiB" in cli("info", tmp_path / "huge.bvh", status=3).stderr


@pytest.mark.slow
def test_a_clip_past_the_limit_of_values_is_refused(cli):
    joint = "ROOT j { OFFSET 0 0 0 CHANNELS 1 Xrotation }\n"
    text = joint * 1000 + "MOTION\nFrame Time: 0.1\n" + ("0 " * 1000 + "\n") * 300_001
    assert "limit of 300 million" in cli("info", "-", stdin=text, status=3).stderr


@pytest.mark.parametrize(("output", "warns"), [("a.bvh", True), ("a/", True), ("a.anim", False)])
def test_upload_settings_are_not_dropped_silently(cli, sit, tmp_path, output, warns):
    options = ["--priority", 4, "--hands", "fist", "--loop"]
    done = cli("convert", sit, "-o", output, *options, cwd=tmp_path)
    assert ("these are not saved: priority, hands (warning)" in done.stderr) == warns
