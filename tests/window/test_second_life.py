"""Overlays, seats, shoes and couples, in the real window. Each file is the command line's too."""

import json
import re
import shutil
from itertools import pairwise

import a11y
import plain_anim
import pytest


@pytest.fixture
def save(tmp_path):
    def run(editor, name="saved.anim"):
        editor.save_to(tmp_path / name)
        return plain_anim.read(tmp_path / name)

    return run


def open_on(launch, path, page):
    editor = launch(path)
    editor.find("slider", "Scale")
    editor.activate("win.panel", f"'{page}'")
    return editor


def test_one_click_makes_an_overlay_and_a_row_changes_one_joint(launch, walk, save, to_anim):
    editor = open_on(launch, walk, "second-life")
    editor.click(editor.find(None, "Upper Body"))
    editor.label("Overlay")
    editor.label("A stand")
    editor.click(editor.find("label", "Each joint"))
    editor.label("12 are animated")
    a11y.click(editor.find(None, "Held"))
    editor.label("13 are animated")
    expected = to_anim(walk, "--joints=upper-body", "--joint=mPelvis.position=hold")
    assert expected.tracks["mPelvis"].positions
    assert save(editor) == expected


def test_a_table_with_nothing_in_it_gives_one_answer(launch, walk):
    editor = open_on(launch, walk, "second-life")
    editor.label("Ready to upload")
    editor.activate("win.joints", "'face'")
    editor.label("None of the chosen joints")
    editor.label("No result")
    assert not {"Ready to upload", "On the floor"} & set(a11y.labels(editor.root))
    editor.activate("win.undo")
    editor.label("Ready to upload")
    editor.label("On the floor")


def test_joints_keep_their_own_priorities_until_told(launch, walk, save, to_anim, tmp_path):
    source = to_anim(walk, "--priority=3", "--joint=mHead=0").write(tmp_path / "mixed.anim")
    editor = open_on(launch, source, "second-life")
    editor.label("Its joints keep their own: 3,.0")
    editor.label("Worst error")  # The rows move until the upload has been judged.
    editor.scroll_to(editor.find("combo box", "Priority"))
    editor.open_list("Priority", "6$")
    editor.press("--delay", "400", "End", "Return")
    editor.label("Its joints keep their own: 6,.0")
    tracks = save(editor).tracks
    assert (tracks["mHead"].priority, tracks["mChest"].priority) == (0, 6)
    a11y.click(editor.find("button", "Make Equal"))
    a11y.wait_for(lambda: "Make Equal" not in a11y.labels(editor.root), "one priority")
    assert {track.priority for track in save(editor, "equal.anim").tracks.values()} == {6}


def test_playing_goes_round_the_loop_and_not_the_clip(launch, walk, to_anim, tmp_path):
    source = to_anim(walk, "--loop-in=20f", "--loop-out=30f").write(tmp_path / "looped.anim")
    editor = open_on(launch, source, "edit")
    editor.activate("win.seek", "25")
    editor.activate("win.play")
    seen = []

    def has_come_round_twice():
        [text] = [each for each in a11y.labels(editor.root) if re.match(r"Frame \d", each)]
        seen.append(int(text.split()[1]))
        return sum(after < before for before, after in pairwise(seen)) > 1

    a11y.wait_for(has_come_round_twice, "the loop")
    assert 20 <= min(seen) <= max(seen) <= 30


def test_a_seat_and_its_sit_position(launch, cli, sit, save, to_anim):
    editor = open_on(launch, sit, "source")
    editor.activate("win.set", "('scale', '0.3')")
    editor.enter("Seat", "45 cm")
    editor.label(r"Sinks \d+ mm into the seat")
    a11y.click(editor.find("button", "Fix"))
    editor.label("On the seat")
    options = ("--scale=0.3", "--seat=450", "--fix")
    editor.label(re.escape(cli.json("check", sit, *options)[0]["avpos"][0]))
    assert save(editor) == to_anim(sit, *options)


def test_heels(launch, sit, save, to_anim):
    editor = open_on(launch, sit, "source")
    editor.enter("Heels", "10 cm")
    editor.label(r"Floats (9\d|10\d) mm")
    a11y.click(editor.find("button", "Fix"))
    editor.label("On the floor")
    assert save(editor) == to_anim(sit, "--heels=100", "--fix")


def test_a_couple_is_edited_apart_exported_together_and_kept(launch, walk, save, to_anim, tmp_path):
    source = shutil.copy(walk, tmp_path / "walk.bvh")
    editor = open_on(launch, source, "source")
    editor.activate("win.set", "('scale', '0.3')")
    a11y.click(editor.find("button", "Same Clip"))
    editor.label("120 mm apart")
    editor.activate("win.avatar", "'partner'")
    editor.activate("win.set", "('mirror', 'yes')")
    editor.activate("win.set", "('hover', '50')")
    editor.label("Partner: Floats")
    a11y.click(editor.find("button", "Fix"))
    editor.label("Partner: On the floor")

    assert save(editor, "hug.anim") == to_anim(walk, "--scale=0.3")
    editor.label("Exported “hug.anim” and its partner")
    partner = to_anim(walk, "--scale=0.3", "--mirror", "--hover=50", "--fix")
    assert plain_anim.read(tmp_path / "hug_partner.anim") == partner

    editor.save_to(tmp_path / "hug.footing")
    edits = json.loads((tmp_path / "hug.footing").read_text())["edits"]
    assert (edits["partner"], edits["partner-distance"]) == ("walk.bvh", 400)
    editor.activate("win.partner-file", "''")
    editor.label("On the floor")
    editor.activate("win.undo")
    editor.quit()

    save(open_on(launch, tmp_path / "hug.footing", "source"), "again.anim")
    a11y.wait_for((tmp_path / "again_AVpos.txt").exists, "the last of the files")
    assert plain_anim.read(tmp_path / "again_partner.anim") == partner


def test_a_partner_can_be_chosen_though_the_first_has_a_joined_clip(launch, walk):
    editor = open_on(launch, walk, "clean-up")
    editor.activate("win.join-file", repr(str(walk)))
    editor.find("slider", "Cross-fade")
    editor.activate("win.partner-same")
    editor.label("First")
    editor.activate("win.avatar", "'partner'")
    editor.label("Partner: ")
    assert "Cross-fade" not in a11y.labels(editor.root)
