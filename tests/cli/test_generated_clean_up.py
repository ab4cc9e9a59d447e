"""`--fix --lock-feet` on generated motion, judged from the saved file by NumPy."""

import generated
import motions
import numpy as np
import pytest
from generated import TOES
from places import shared_params

CAPTURES = "accad-walk", "assimp-01-01", "cmu-cgspeed-walk", "cmu-daz-jump", "pymo-walk", "sfu-walk"


@pytest.fixture
def clean(cli, tmp_path):
    def run(points, *options):
        np.save(tmp_path / "given.npy", points)
        path = tmp_path / "clean.bvh"
        cli(
            "convert",
            tmp_path / "given.npy",
            "-o",
            path,
            "--force",
            "--fix",
            "--lock-feet",
            *options,
        )
        return generated.read(path)

    return run


def assert_is_worth_citing(given, cleaned):
    before, after = generated.measures(given), generated.measures(cleaned)
    assert after["penetrate_mm"] < 0.9
    assert after["skating_ratio"] < 0.01
    assert after["jerk"] <= before["jerk"]
    # A body that is hoisted into the air, or frozen, would pass all of those.
    assert after["float_mm"] < before["float_mm"] + 5
    assert np.linalg.norm(cleaned - given, axis=2).mean() < 0.06
    assert np.abs(cleaned - given)[:, 0, [0, 2]].max() < 0.02


@pytest.mark.parametrize("height", [0, -0.02, 0.04])
@pytest.mark.parametrize("path", shared_params("positions/*.npy"))
def test_generated_clips(clean, path, height):
    given = np.load(path) + np.array([0, height, 0])
    cleaned = clean(given)
    assert_is_worth_citing(given, cleaned)
    assert generated.measures(cleaned)["mean_jerk"] <= generated.measures(given)["mean_jerk"]


@pytest.mark.parametrize(("travel", "height"), [(0.85, -0.015), (1.15, 0.02)])
@pytest.mark.parametrize("name", CAPTURES)
def test_captures_with_a_generators_faults(cli, clean, shared, tmp_path, name, travel, height):
    recipe = "--deglitch", "--smooth", 6
    sound = generated.from_capture(cli, shared(f"corpus/{name}.bvh"), tmp_path, *recipe)[1:197]
    given = generated.degrade(sound, travel, height)
    assert_is_worth_citing(given, clean(given))


@pytest.fixture
def dragging(cli, walk, tmp_path):
    points = generated.degrade(generated.from_capture(cli, walk, tmp_path)[1:], 0.85, -0.015)
    assert generated.measures(points)["skating_ratio"] > 0.1
    return points


def test_a_walk_that_drags_and_sinks(clean, dragging):
    cleaned = clean(dragging)
    assert_is_worth_citing(dragging, cleaned)
    steps = np.linalg.norm(np.diff(cleaned[:, TOES][..., [0, 2]], axis=0), axis=2)
    assert (steps.min(axis=1) < 0.005).mean() > 0.8


def test_steps_are_lifted_at_any_rate(clean, dragging):
    cleaned = clean(dragging, "--fps", 60)
    assert generated.measures(cleaned[::3])["skating_ratio"] < 0.01
    assert generated.measures(cleaned)["jerk"] < generated.measures(dragging)["jerk"] / 2


def test_lifting_can_be_turned_off(clean, dragging):
    assert generated.measures(clean(dragging, "--lift-steps", "no"))["skating_ratio"] > 0.05


def test_a_capture_keeps_its_own_steps_unless_asked(cli, walk):
    def ratio(*options):
        return motions.judge(cli, walk, "--lock-feet", *options)["measures"]["skating_ratio"]

    assert ratio() == ratio("--lift-steps", "no") > 0.3
    assert ratio("--lift-steps", "yes") < 0.05


def test_a_spin_keeps_a_foot_on_the_floor(clean):
    given = generated.pose({"pelvis": [("Y", 20 * np.arange(60))]}, 60)
    given[..., 1] -= given[..., 1].min()
    assert generated.measures(clean(given))["float_mm"] < 10


def test_stairs_are_kept_though_the_hips_bob_as_in_a_jump(cli, clean, walk, tmp_path):
    flat = generated.from_capture(cli, walk, tmp_path, "--lock-feet")[1:]
    given = flat.copy()
    rise = 0.2 * (flat[:, TOES, 2] - flat[0, TOES, 2].min())
    bob = 0.02 * np.sin(1.1 * np.arange(len(flat)))
    given[..., 1] += (rise.mean(axis=1) + bob - 0.1)[:, None]
    for side, (hip, knee, ankle, toe) in enumerate([(1, 4, 7, 10), (2, 5, 8, 11)]):
        given[:, [ankle, toe], 1] = flat[:, [ankle, toe], 1] + rise[:, side, None]
        leg = given[:, ankle] - given[:, hip]
        spare = np.maximum(0.4**2 - (leg**2).sum(axis=1, keepdims=True) / 4, 0)
        ahead = np.cross(leg, [1, 0, 0]) / np.linalg.norm(leg, axis=1, keepdims=True)
        given[:, knee] = given[:, hip] + leg / 2 + np.sqrt(spare) * ahead
    assert np.ptp(given[:, 0, 1]) > 0.3
    assert np.ptp(clean(given)[:, 0, 1]) == pytest.approx(np.ptp(given[:, 0, 1]), abs=0.05)


def test_a_slide_is_named_in_words(cli, dragging, tmp_path):
    np.save(tmp_path / "slides.npy", dragging)
    assert "planted feet slide" in cli("check", tmp_path / "slides.npy", status=4).stdout


def test_a_jump_keeps_its_height(clean):
    seconds = np.arange(60) / 20
    given = generated.pose({"left_shoulder": [("Z", 30 * np.sin(seconds))]}, len(seconds))
    arc = np.maximum(9.81 / 2 * (0.3**2 - (seconds - 1.5) ** 2), 0)
    given[..., 1] += arc[:, None] - given[..., 1].min() - 0.07
    pelvis = clean(given)[:, 0, 1]
    assert pelvis - pelvis[0] == pytest.approx(arc, abs=0.01)


@pytest.mark.parametrize(("height", "verdict"), [(0, "grounded"), (-45, "sinks"), (45, "floats")])
def test_the_floor_is_at_the_toe_joints_in_the_array_and_its_exports(
    cli, tmp_path, height, verdict
):
    points = generated.pose({"left_shoulder": [("Z", np.linspace(0, -60, 30))]}, 30)
    np.save(tmp_path / "stand.npy", points + np.array([0, height / 1000 - points[..., 1].min(), 0]))
    cli("convert", tmp_path / "stand.npy", "-o", tmp_path / "stand.bvh")
    cli("convert", tmp_path / "stand.npy", "-o", tmp_path / "stand.fbx", "--root-motion")
    for name in ("stand.npy", "stand.bvh", "stand.fbx"):
        report = motions.judge(cli, tmp_path / name)
        assert (report["verdict"], report["steady_mm"]) == (verdict, pytest.approx(height, abs=2))
