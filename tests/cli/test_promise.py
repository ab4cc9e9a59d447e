"""What Footing shows is what it saves. Each file is measured by a reader that is not Footing's, and
compared with what `check` said of that format."""

import json
import random
import re
from pathlib import Path

import figures
import numpy as np
import plain_bvh
import pytest
import written
from places import FAULTS, SAMPLES, SHARED, shared_params
from pytest import approx

WITHIN_MM = 5
ENDINGS = {
    "glb": "glb",
    "usda": "usda",
    "csv": "csv",
    "rig2d": "json",
    "bvh": "bvh",
    "anim": "anim",
}
PRESET_SCALES = {"petite": 0.3, "half": 0.5, "giant": 2}
MOST_FRAMES = 240
N_MEASURED = 8
BEARS_NO_WEIGHT = re.compile(
    "toebase|tail|wing|hair|face|eye|jaw|tongue|ear|nose|mouth|lip|finger|thumb|index|prop",
    re.IGNORECASE,
)
# No frames, or no bones.
NOTHING_TO_MEASURE = {
    "edited-unclosed-brace.bvh",
    "kinect-no-motion.bvh",
    "latin1-names.bvh",
    "neuron-zero-frames.bvh",
}
# No .anim is written with these.
UNKNOWN_JOINTS = {"opensim_aim_l_bow.anim": "bow_and_arrow", "misspelt-joint.anim": "mElbowLfet"}
REAL_CLIPS = [
    param
    for folder in ("corpus", "second-life", "overlays", "floor", "floor/vrm", "faults")
    for pattern in ("*.bvh", "*.anim")
    if not SHARED.exists() or any((SHARED / folder).glob(pattern))
    for param in shared_params(f"{folder}/{pattern}")
    if param.id not in NOTHING_TO_MEASURE
]


def as_options(recipe):
    return [f"--{key}" if value is True else f"--{key}={value}" for key, value in recipe.items()]


def draw_recipe(rng, info, target):
    """Any mixture of the settings that bear on size, height or time."""
    first = int(info["reference_frame"])
    start = rng.randint(first, max(first, info["frames"] - 20))
    end = min(start + rng.randint(20, MOST_FRAMES), info["frames"] - 1)
    chances = {
        "preset": (0.15, [*PRESET_SCALES, "second-life", "game-30fps"]),
        "scale": (0.4, [0.25, 0.3, 0.5, 0.8, 1.5, 2]),
        "resize": (0.15, ["hips", "whole"]),
        "avatar": (0.25, [0.3, 0.5, 1, 2]),
        "made-for": (0.1, [0.3, 0.5, 2]),
        "body": (0.2, ["file", "second-life"]),
        "ground": (0.4, [True]),
        "lock-feet": (0.25, [True]),
        "trim": (1 if info["frames"] > MOST_FRAMES else 0.3, [f"{start}:{end}"]),
        "fps": (0.25, [12, 24, 30, 60]),
        "speed": (0.15, [0.7, 2]),
        "mirror": (0.15, [True]),
        "reverse": (0.15, [True]),
        "loop": (0.15, [True]),
        "smooth": (0.1, [6]),
        "centre": (0.1, [True]),
        "offset": (0.15, ["0,80,0", "120,-40,60"]),
        "turn": (0.15, [90, -135]),
        "retarget": (0.2, ["second-life", "second-life", target]),
        "add-reference": (0.15, [True]),
        "to-up": (0.15, ["y", "z"]),
        "euler-order": (0.1, ["XYZ", "YZX"]),
        "unit": (0.07, [round(info["metres_per_unit"] * factor, 6) for factor in (0.8, 1.25)]),
        "in-place": (0.15, [True]),
    }
    return {key: rng.choice(values) for key, (p, values) in chances.items() if rng.random() < p}


class Trial:
    """One clip and recipe, on their way to every format."""

    def __init__(self, cli, folder, source, recipe):
        self.cli, self.folder, self.source, self.recipe = cli, folder, source, recipe
        self.options = as_options(recipe)
        self.scale = recipe.get("scale", PRESET_SCALES.get(recipe.get("preset"), 1))
        self.size = self.scale * recipe.get("made-for", 1)
        self.picture = self.check()
        self.up, self.unit, self.hips = self.find_space()
        self.figures = {}
        self.is_sample = source.parent.name == SAMPLES.name
        self.said = ""

    def check(self, *options):
        return self.cli.json("check", self.source, *self.options, *options, status=None)[0]

    def loses_flights(self):
        """In a hurried or thinned clip, they are known only from the source."""
        (source,), (result,) = (self.cli.json("info", self.source, *o) for o in ([], self.options))
        speed = self.recipe.get("speed", 1)
        return speed > 1 or result["fps"] / speed < min(20, source["fps"])

    def find_space(self):
        """The up axis, unit and hips of a file that does not state them: the rig's own."""
        recipe = self.recipe
        target = recipe.get("retarget", recipe.get("preset") == "second-life" and "second-life")
        if target == "second-life":
            return recipe.get("to-up", "y"), 0.0254, None
        unit = {key: recipe[key] for key in recipe.keys() & {"unit"} if not target}
        (info,) = self.cli.json("info", target or self.source, *as_options(unit))
        return recipe.get("to-up", info["up"]), info["metres_per_unit"], info["hips"]

    def write(self, format, *options, stem="clip"):
        """Under the name that Footing gives a resized clip."""
        word = "half" if self.size == 0.5 else "petite" if self.size < 1 else "giant"
        pattern = stem if self.size == 1 else f"{stem}_{word}-{{scale}}"
        arguments = [*self.options, *options, "--format", format, "--name", pattern]
        self.said = self.cli("convert", self.source, "-o", self.folder, *arguments).stderr
        (path,) = self.folder.glob(f"{stem}*.{ENDINGS[format]}")
        return path

    def figure(self, report):
        """The flesh of the avatar in a report, and the names of its limbs."""
        key = report["body"], report["avatar"]
        if key not in self.figures:
            options = f"--body={key[0]}", f"--avatar={key[1]}", "--to-up=y"
            stem = f"figure{len(self.figures)}"
            rig = json.loads(self.write("rig2d", *options, stem=stem).read_text())
            self.figures[key] = Figure(self.write("glb", *options, stem=stem), rig)
        return self.figures[key]

    def play(self, format, path, report):
        size, n_frames = report["avatar"], report["motion_frames"]
        if format == "anim":
            return written.play_anim(path, n_frames, size)
        if format == "csv":
            return written.read_csv(path, self.up, self.unit)
        if format != "bvh":
            return {"usda": written.read_usda, "rig2d": written.read_rig2d}[format](path)
        if report["body"] == "second-life":
            return written.play_bvh_in_second_life(path, self.up, self.unit, size)
        is_whole = self.recipe.get("resize", "whole") == "whole"
        hips = self.hips or plain_bvh.read(path).names[0]
        (info,) = self.cli.json("info", path)
        adds = "positions-add" in info["warning_codes"], info["root_position"] == "offset"
        return written.play_bvh(path, self.up, self.unit, hips, size / self.scale**is_whole, adds)


class Figure(written.Mannequin):
    def __init__(self, path, rig):
        super().__init__(path)
        self.rig = rig
        bones = {bone["name"]: bone for bone in rig["bones"]}
        limbs = [f"{side}_{part}" for side in ("left", "right") for part in ("thigh", "shin")]
        self.legs = [(bones[b]["joint"], bones[b]["end_joint"]) for b in limbs if b in bones]
        if self.legs:
            # Hands and toes are drawn, but it is the wrist and the ball of the foot that count.
            ends = [name for name in bones if re.search("head|neck|chest|forearm|foot", name)]
            self.bearing = [name for end in ends for name in self.chain(bones[end]["joint"])]
            for hand in bones.keys() & {"left_hand", "right_hand"}:
                self.bearing += [*self.chain(bones[hand]["joint"])][1:]
        else:
            self.bearing = [
                name
                for name in self.names
                if not BEARS_NO_WEIGHT.search(" ".join(self.chain(name)))
            ]


def measure_legs(figure, names, positions):
    def at(name):
        return positions[..., names.index(name), :]

    return sum(np.linalg.norm(at(a) - at(b), axis=-1) for a, b in figure.legs) / 2


def assert_stands_as_reported(motion, figure, report, leg=None):
    said = np.array(report["clearance_mm"])
    n_before = len(motion.positions) - len(said)
    assert n_before in (0, 1), "only a reference frame may be left out"
    if figure.legs:
        # A person is 1.9 legs tall. Position channels may stretch a leg as it plays.
        legs = np.array(leg or measure_legs(figure, motion.names, motion.positions), ndmin=1)
        bound = measure_legs(figure, figure.names, figure.bound)
        if np.abs(measure_legs(figure, figure.names, figure.motion.positions) - bound).max() > 1e-4:
            legs = np.append(legs, bound)
        assert 1900 * legs.min() - WITHIN_MM < report["height_mm"] < 1900 * legs.max() + WITHIN_MM
    frames = np.unique([*np.linspace(0, len(said) - 1, N_MEASURED, dtype=int), said.argmin()])
    rotations = None if motion.rotations is None else motion.rotations[n_before:]
    played = written.Motion(motion.names, motion.positions[n_before:], rotations)
    assert set(played.names) & set(figure.bearing)
    lowest, is_central = figure.lowest(played, frames, figure.bearing)
    for frame, mm, is_trunk in zip(frames, 1000 * lowest, is_central, strict=True):
        # A skin can only come near the trunk, which hangs between joints; a giant's is less near.
        within = WITHIN_MM * max(1, report["avatar"] * is_trunk)
        assert mm == approx(said[frame], abs=within), f"frame {frame}"


def assert_same_stance(report, other, within_mm=WITHIN_MM):
    assert report["avatar"] == approx(other["avatar"])
    assert report["height_mm"] == approx(other["height_mm"], abs=WITHIN_MM)
    # A .anim is read as two frames or more, and at 10 to 120 a second.
    few, many = sorted((report["clearance_mm"], other["clearance_mm"]), key=len)
    assert len(few) == len(many) or report["format"] == "anim"
    matched = np.interp(np.linspace(0, len(many) - 1, len(few)), range(len(many)), many)
    assert np.abs(matched - few).max() < within_mm


def assert_reopens_alike(trial, path, report):
    """It is told only whom to play it on, and what Footing said that the file cannot show."""
    told = {key: trial.recipe[key] for key in trial.recipe.keys() & {"avatar", "body"}}
    if "unit" in trial.recipe and path.suffix == ".bvh":
        told["unit"] = trial.unit
    if "set the up axis" in trial.said:
        told["up"] = trial.up
    if "set frame 0 to be a reference" in trial.said or "set it to have none" in trial.said:
        told["reference"] = "none" if "set it to have none" in trial.said else "first"
    if report["strict"]:
        # Rounding must not tip an amount that is just on the line.
        margin = 0.1 if report["verdict"] == "grounded" else -0.1
        told["tolerance"] = report["tolerance_mm"] + margin
    assert not (trial.is_sample and "up" in told)
    (again,) = trial.cli.json("check", path, *as_options(told), status=None)
    assert again["body"] == report["body"]
    # The soles of some rigs show only in the motion, so an edit moves the guess at them a little.
    doubt = report["tolerance_mm"] if report["body"] == "file" else 0
    assert_same_stance(again, report, max(WITHIN_MM, doubt))
    if trial.loses_flights() and not trial.is_sample:
        return
    # A lift that is just too much for a gesture may be rounded either way.
    if "offset" in trial.recipe and "overlay" in [each["code"] for each in report["problems"]]:
        return
    assert again["verdict"] == report["verdict"]
    slide = approx(again["slide_mm_per_s"], abs=WITHIN_MM, rel=0.1)
    if path.suffix == ".anim" and report["slide_mm_per_s"] != slide and not trial.is_sample:
        # Rounding the keys can tip a foot that is barely planted, and then only this sees it.
        report = trial.check("--format=anim", "--as-uploaded")
    # The figure depends a little on the rate, and an unusual one may be read as a multiple.
    if again["motion_frames"] == report["motion_frames"] or trial.is_sample:
        assert report["slide_mm_per_s"] == slide


def name_can_tell(trial, figure, report):
    """A name holds one size. It cannot give the skeleton one and the travel another, nor say that
    only the hips were resized in a rig that has no legs to show it."""
    if report["body"] != "file":
        return True
    if "made-for" in trial.recipe:
        return figure.legs and trial.scale == 1
    return figure.legs or trial.recipe.get("resize") != "hips"


def try_format(trial, format):
    report = trial.check("--format", format)
    assert report["format"] == format
    figure, path, leg = trial.figure(report), trial.write(format), None
    if format == "glb":
        figure = Figure(path, figure.rig)
    if format == "rig2d":
        bones = json.loads(path.read_text())["bones"]
        leg = sum(bone["length"] for bone in bones if re.search("_(thigh|shin)$", bone["name"])) / 2
    motion = figure.motion if format == "glb" else trial.play(format, path, report)
    assert_stands_as_reported(motion, figure, report, leg)

    if format == "anim" or (format == "bvh" and name_can_tell(trial, figure, report)):
        assert_reopens_alike(trial, path, report)
    if format in ("glb", "usda", "rig2d") and "body" not in trial.recipe:
        assert report["body"] == trial.picture["body"]
    # A .anim leaves out joints that never move, and the other formats keep them.
    is_alike = (format == "anim") == (trial.picture["format"] == "anim")
    # Second Life's grounding spares hips that a clip does not move.
    is_still = "nothing to upload" in str(trial.picture["problems"])
    if report["body"] == trial.picture["body"] and (trial.is_sample or (is_alike and not is_still)):
        assert_same_stance(report, trial.picture)


def try_anim(trial):
    done = trial.cli("check", trial.source, *trial.options, "--format=anim", "--json", status=None)
    if done.stdout and json.loads(done.stdout)["upload"]["accepted"]:
        try_format(trial, "anim")
    else:
        assert not trial.is_sample or isinstance(trial.recipe["retarget"], Path)
        assert trial.picture["format"] != "anim" or isinstance(trial.recipe["retarget"], Path)


def try_dataset(trial):
    """It resamples as pybvh does, after every edit, and so is tried at the clip's own rate. It has
    the file's own figure unless the recipe is about an avatar."""
    about_avatar = {"avatar", "made-for", "body", "ground", "lock-feet"} & trial.recipe.keys()
    is_own = not about_avatar and trial.scale == 1 and trial.recipe.get("preset") != "second-life"
    folder = trial.folder / "set"
    folder.mkdir()
    trial = Trial(trial.cli, folder, trial.source, trial.recipe | {"fps": "auto"})
    report = trial.check("--format=csv", *["--body=file"] * is_own)
    options = [*trial.options, "--positions", "--no-center-root", "--keep-reference"]
    done = trial.cli("dataset", trial.source, "-o", folder / "set.npz", *options, status=None)
    is_refused = not trial.is_sample and "not built like a whole person" in done.stderr
    assert done.returncode == (3 if is_refused else 0), done.stderr
    if not is_refused and "bones are rigid" not in done.stderr:
        motion = written.read_dataset(folder / "set.npz", trial.up, trial.unit)
        assert_stands_as_reported(motion, trial.figure(report), report)


def try_all(cli, folder, source, recipe):
    trial = Trial(cli, folder, source, recipe)
    assert trial.picture["avatar"] == approx(recipe.get("avatar", trial.size))
    for format in ("glb", "usda", "csv", "rig2d", "bvh"):
        try_format(trial, format)
    try_anim(trial)
    try_dataset(trial)


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    """A rig to retarget to, with other names, lengths and axes than Second Life's."""
    return figures.make(tmp_path_factory.mktemp("target"), "mixamo", axes="z-up-m")[0]


def make_it_true(cli, folder, source, recipe):
    """A clip that is said to be made for a size is first made for it, under its old name."""
    if "made-for" not in recipe:
        return source
    path = folder / source.parent.name / source.name
    options = ["--resize=hips", "--scale", recipe["made-for"]]
    options += as_options({key: recipe.pop(key) for key in recipe.keys() & {"joint"}})
    cli("convert", source, "-o", f"{path.parent}/", *options)
    return path


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("sample", ["walk.bvh", "ground-sit.bvh"])
@pytest.mark.sweep
def test_a_sample_is_saved_as_shown(cli, tmp_path, target, sample, seed):
    (info,) = cli.json("info", SAMPLES / sample)
    recipe = draw_recipe(random.Random(f"{sample} {seed}"), info, target)
    try_all(cli, tmp_path, make_it_true(cli, tmp_path, SAMPLES / sample, recipe), recipe)


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.sweep
def test_a_root_that_adds_is_saved_as_shown(cli, tmp_path, target, seed):
    source = FAULTS / "root-adds-offset.bvh"
    recipe = draw_recipe(random.Random(seed), cli.json("info", source)[0], target)
    try_all(cli, tmp_path, make_it_true(cli, tmp_path, source, recipe), recipe)


@pytest.mark.parametrize("source", REAL_CLIPS)
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
@pytest.mark.sweep
def test_a_real_clip_is_saved_as_shown(cli, tmp_path, target, source, seed):
    (info,) = cli.json("info", source)
    rng = random.Random(f"{source.name} {seed}")
    # Not every rig can be retargeted, turned or grounded. The samples show that none is refused.
    for _ in range(20):
        recipe = draw_recipe(rng, info, target)
        # The separate player knows only keys. Constraints have tests of their own.
        if source.suffix == ".anim":
            recipe["drop-constraints"] = True
        if source.name in UNKNOWN_JOINTS:
            recipe["joint"] = f"{UNKNOWN_JOINTS[source.name]}=off"
        command = ("info", source, *as_options(recipe))
        if not any(cli(*command, *to, status=None).returncode for to in ([], ["--format=glb"])):
            break
    try_all(cli, tmp_path, make_it_true(cli, tmp_path, source, recipe), recipe)
