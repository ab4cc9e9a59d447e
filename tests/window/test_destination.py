"""What the window shows is what it saves."""

import re

import a11y
import figures
import numpy as np
import plain_anim
import written
from pytest import approx

INCH = 0.0254


def test_every_export_stands_as_the_picture_did(launch, cli, shared, tmp_path):
    source = shared("second-life/avastar_lay.bvh")
    editor = launch(source)
    editor.label(r"For: Second Life \(\.bvh\)")
    editor.enter("Avatar size", "0.5")
    editor.label("Sinks")
    a11y.click(editor.find("button", "Fix"))
    editor.label("On the floor")
    editor.label("0.91 m tall")
    grounds = a11y.is_checked(editor.find("switch", "Keep on floor"))
    for ending in ("bvh", "anim", "glb", "usda", "csv"):
        editor.save_to(tmp_path / f"lay.{ending}")

    (picture,) = cli.json("check", source, "--scale=0.5", *["--ground"] * grounds, status=None)
    figure = written.Mannequin(tmp_path / "lay.glb")
    frames = np.arange(len(picture["clearance_mm"]))
    bearing = [name for name in figure.names if not re.search("_end", name)]
    motions = {
        "glb": figure.motion,
        "usda": written.read_usda(tmp_path / "lay.usda"),
        "csv": written.read_csv(tmp_path / "lay.csv", "y", INCH),
        "bvh": written.play_bvh_in_second_life(tmp_path / "lay.bvh", "y", INCH, 0.5),
        "anim": written.play_anim(tmp_path / "lay.anim", len(frames), 0.5),
    }
    for name, motion in motions.items():
        rotations = motion.rotations[-len(frames) :] if motion.rotations is not None else None
        played = written.Motion(motion.names, motion.positions[-len(frames) :], rotations)
        hip, knee, ankle = (
            played.positions[0, played.names.index(joint)] for joint in ("lThigh", "lShin", "lFoot")
        )
        lowest, _ = figure.lowest(played, frames, bearing)
        # Second Life's thigh and shin come to 0.962 m.
        assert np.linalg.norm([hip - knee, knee - ankle], axis=1).sum() == approx(0.481, abs=0.002)
        assert 1000 * lowest == approx(picture["clearance_mm"], abs=5), name
        assert np.median(lowest) == approx(0, abs=0.025), name


def test_the_verdict_fix_and_save_are_for_the_destination(launch, cli, sit, tmp_path):
    """Read as centimetres, the sit is a small figure of its own, or falls short in Second Life."""
    editor = launch(sit)
    editor.label("On the floor")
    editor.activate("win.set", "('unit', 'cm')")
    editor.activate("win.set", "('made-for', '1')")
    editor.label(r"For: BVH motion")
    editor.label("On the floor")

    editor.activate("win.export", "'anim'")
    editor.label(r"A \.anim is played differently.* Floats 5\d\d mm")
    a11y.click(editor.find("button", "Show Me"))
    editor.label(r"For: Second Life \(\.anim\)")
    editor.label(r"Floats 5\d\d mm")
    a11y.click(editor.find("button", "Fix"))
    editor.label("On the floor")

    editor.activate("win.save-to", repr(str(tmp_path / "sit")))
    editor.find("label", "Saves to sit.anim")
    assert cli.json("check", tmp_path / "sit.anim")[0]["verdict"] == "grounded"


def test_the_destination_and_the_subtitle_follow_a_save(launch, sit, tmp_path):
    editor = launch(sit)
    editor.enter("Scale", "0.3")
    editor.activate("win.destination", "'anim'")
    editor.label(r"For: Second Life \(\.anim\)")
    editor.save_to(tmp_path / "a_petite-0.30.bvh")
    editor.label(r"For: Second Life \(\.bvh\)")
    editor.label("Saves to a_petite")
    editor.enter("Scale", "0.5")
    a11y.wait_for(lambda: "Saves to" not in "".join(a11y.labels(editor.root)), "Save to ask again")


def test_a_destination_that_cannot_take_the_clip_says_so(launch, tmp_path):
    editor = launch(figures.make(tmp_path, "mixamo")[0])
    editor.label("For: BVH motion")
    editor.activate("win.destination", "'anim'")
    editor.label("Cannot be saved: the joints do not have Second Life’s names")


def test_findings_come_before_the_file(launch, cli, sit, tmp_path):
    cli("convert", sit, "-o", tmp_path / "pose.bvh", "--trim=150:150")
    editor = launch(tmp_path / "pose.bvh")
    editor.label("On the floor")
    editor.activate("win.export", "'anim'")
    editor.label("The pose is not held")
    a11y.click(editor.find("button", "Show Me"))
    a11y.click(editor.find("button", "Hold"))
    a11y.wait_for(lambda: "The pose is not held" not in a11y.labels(editor.root), "the fix")
    editor.save_to(tmp_path / "pose.anim")
    assert plain_anim.read(tmp_path / "pose.anim").loop == 1


def test_a_resized_clip_reopens_at_its_size_under_any_name(launch, sit, tmp_path):
    editor = launch(sit)
    editor.enter("Scale", "0.3")
    editor.save_to(tmp_path / "mine.bvh")
    editor.find("label", "Saves to mine.bvh")
    editor.quit()

    editor = launch((tmp_path / "mine.bvh").rename(tmp_path / "renamed.bvh"))
    editor.label("On the floor")
    editor.label("0.55 m tall")
    editor.label("Already resized to 0.30")
    editor.enter("Scale", "0.3")
    editor.label("Was 0.30, so now 0.09")
