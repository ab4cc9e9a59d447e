"""The papers' measures, against NumPy; and the table of them."""

import csv
import io
import shutil

import generated
import motions
import numpy as np
import plain_bvh
import pytest
from places import native, shared_params


def measure(cli, path, *recipe):
    return motions.judge(cli, path, *recipe)["measures"]


def approximately(points, **options):
    return pytest.approx(generated.measures(points, **options), rel=1e-4, abs=1e-6)


@pytest.fixture(scope="module")
def points(cli, walk, tmp_path_factory):
    """A walk that floats, sinks and skates."""
    clean = generated.from_capture(cli, walk, tmp_path_factory.mktemp("walk"))[1:]
    faulty = generated.degrade(clean, 0.7)
    faulty[..., 1] += np.linspace(-0.03, 0.03, len(clean))[:, None]
    assert min(generated.measures(faulty).values()) > 0.01
    return faulty


@pytest.fixture
def array(points, tmp_path):
    np.save(tmp_path / "walk.npy", points)
    return tmp_path / "walk.npy"


@pytest.mark.parametrize("path", shared_params("positions/*.npy"))
def test_generated_clips(cli, path):
    assert measure(cli, path) == approximately(np.load(path))


def test_unedited_positions_are_measured_as_the_file_has_them(cli, array, points):
    assert measure(cli, array) == approximately(points)
    assert measure(cli, array, "--trim", "5:30", "--format", "glb") == approximately(points[5:31])
    assert measure(cli, array, "--source-fps", 40) == approximately(points[::2])
    np.save(array, points @ [[1, 0, 0], [0, 0, 1], [0, -1, 0]] * 100)
    assert measure(cli, array) == approximately(points)


def test_an_edited_clip_is_measured_as_it_would_be_saved(cli, array, tmp_path):
    cli("convert", array, "-o", tmp_path / "saved.bvh", "--offset", "0,-7,0")
    expected = approximately(generated.read(tmp_path / "saved.bvh"))
    assert measure(cli, array, "--offset", "0,-7,0") == expected
    assert measure(cli, tmp_path / "saved.bvh") == expected


@pytest.mark.parametrize("rate", [8, 20, 30, 120])
def test_a_capture_is_measured_in_metres_at_20_fps(cli, array, tmp_path, rate):
    path = tmp_path / "capture.bvh"
    cli("convert", array, "-o", path, "--fps", rate, "--scale", 100)
    given = generated.read(path) / 100
    times = np.arange(int((len(given) - 1) / rate * 20 + 1e-6) + 1) / 20
    expected = np.apply_along_axis(
        lambda curve: np.interp(times * rate, range(len(curve)), curve), 0, given
    )
    assert measure(cli, path) == approximately(expected)


def test_a_root_on_the_floor_is_no_joint_of_the_body(cli, array, tmp_path):
    path = tmp_path / "rooted.bvh"
    cli("convert", array, "-o", path, "--root-motion", "--offset", "0,200,0")
    assert plain_bvh.read(path).names[0] == "Root"
    assert measure(cli, path)["float_mm"] > 150


def test_second_lifes_spare_joints_are_not_measured(cli, array):
    # Its hind legs hang from the pelvis, and go through the floor as the knees bend.
    recipe = "--preset", "second-life", "--move", "pelvis:0,-150,0"
    assert measure(cli, array, *recipe)["penetrate_mm"] < 10


def test_what_a_clip_is_too_short_for_is_null(cli, array):
    absent = {key for key, value in measure(cli, array, "--trim", "0:2").items() if value is None}
    assert absent == {"jerk", "mean_jerk"}


def read_rows(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_the_table_has_a_row_for_each_take_and_the_means_are_printed(cli, points, tmp_path):
    (tmp_path / "in").mkdir()
    samples = [points + np.array([0, height, 0]) for height in (0, -0.02, 0.1)]
    np.save(tmp_path / "in" / "a.npy", samples[0])
    np.save(tmp_path / "in" / "b.npy", samples[1:])
    diverged = points.copy()
    diverged[5:] = np.nan
    np.save(tmp_path / "in" / "c.npy", diverged)
    (tmp_path / "in" / "d.npy").write_bytes(b"no array")

    done = cli("check", "in", "--csv", "table.csv", cwd=tmp_path, status=3)
    rows = read_rows((tmp_path / "table.csv").read_text())
    names = ["in/a.npy", "in/b.npy (1)", "in/b.npy (2)", "in/c.npy"]
    assert [row["file"] for row in rows] == [native(name) for name in names]
    assert "floats" in rows[2]["problems"].split()
    assert "not-finite" in rows[3]["problems"].split()
    expected = [generated.measures(sample) for sample in samples]
    for row, figures in zip(rows, expected, strict=False):
        assert {key: float(row[key]) for key in figures} == pytest.approx(figures, abs=1e-6)
    printed = dict(line.split()[:2] for line in done.stdout.splitlines() if line.startswith(" "))
    for key in expected[0]:
        half_a_digit = 0.51 * 10 ** -len(printed[key].split(".")[1])
        mean = np.mean([figures[key] for figures in expected])
        assert float(printed[key]) == pytest.approx(mean, abs=half_a_digit)
    assert "1 clip with NaNs" in done.stdout


def test_without_a_file_the_table_is_all_of_standard_output(cli, array, german):
    done = cli("check", array, "--csv", status=4, env=german)
    [row] = read_rows(done.stdout)
    assert float(row["jerk"]) == measure(cli, array)["jerk"]
    assert "skating_ratio" in done.stderr
    assert cli("check", array, "--csv", "-", status=4).stdout == done.stdout


@pytest.mark.unix
def test_names_stay_text_in_a_spreadsheet(cli, array, tmp_path):
    plain = ['a,"b";c.npy', "two\nlines.npy", "舞.npy"]
    risky = ["=1+1.npy", "+1.npy", "-1.npy", "@A1.npy", " =2.npy", "000021"]
    for name in plain + risky:
        shutil.copy(array, tmp_path / name)
    done = cli("check", "--csv", "--", *plain, *risky, cwd=tmp_path, status=4)
    assert [row["file"] for row in read_rows(done.stdout)] == plain + [f"'{n}" for n in risky]


def test_the_table_replaces_nothing_unasked_and_never_a_clip(cli, array, walk, tmp_path):
    table, before = tmp_path / "table.csv", array.read_bytes()
    table.write_text("notes")
    assert "--force" in cli("check", array, "--csv", table, status=3).stderr
    assert table.read_text() == "notes"
    cli("check", array, "--csv", table, "--force", status=4)
    assert len(read_rows(table.read_text())) == 1
    cli("check", "--csv", array, walk, "--force", status=1)
    assert array.read_bytes() == before
