"""The Second Life page, in the real window."""

import a11y
import plain_anim
from plain_anim import sine, write_bvh
from pytest import approx


def open_page(launch, path):
    editor = launch(path)
    editor.find("slider", "Scale")
    editor.activate("win.panel", "'second-life'")
    return editor


def save_to(editor, path):
    editor.activate("win.save-to", f"'{path}'")
    a11y.wait_for(path.exists, path.name)
    return plain_anim.read(path)


def test_fixes_lead_to_an_upload_and_undo(launch, walk, tmp_path):
    path = tmp_path / "foreign.bvh"
    path.write_text(walk.read_text().replace("ROOT ", "ROOT My"))
    editor = open_page(launch, path)
    editor.find("label", "Would be refused")
    a11y.click(editor.find("button", "Retarget"))
    editor.find("label", "Ready to upload")
    editor.activate("win.undo")
    editor.find("label", "Would be refused")


def test_as_uploaded_is_shown_but_not_saved(launch, tmp_path):
    path = write_bvh(tmp_path / "bob.bvh", {"hip Yposition": sine(1, 60)}, fps=60)
    editor = open_page(launch, path)
    editor.find("label", "Worst error: 0.0° and 25.4 mm")
    a11y.click(editor.find("switch", "As uploaded"))
    a11y.wait_for(
        lambda: any(text.startswith("As uploaded: ") for text in a11y.labels(editor.root)),
        "the verdict on the upload",
    )
    assert save_to(editor, tmp_path / "out.anim").positions("mPelvis", [1])[0, 2] == approx(
        0.0254, abs=0.0006
    )
    a11y.click(editor.find("button", "Use"))
    a11y.wait_for(lambda: "High frame rate" not in a11y.labels(editor.root), "a lower rate")


def test_settings_are_saved_and_undone(launch, cli, tmp_path):
    source = write_bvh(tmp_path / "nod.bvh", {"chest Xrotation": sine(20, 10)}, fps=10)
    cli("convert", source, "-o", tmp_path / "nod.anim", "--priority=4")
    editor = open_page(launch, tmp_path / "nod.anim")
    editor.find("label", "The .anim file holds these.")
    a11y.click(editor.find("switch", "Looped"))
    a11y.set_value(editor.find("slider", "Loop in"), 21)
    editor.find("label", "2.00 s · 25.000%")
    a11y.set_value(editor.find("slider", "Ease out"), 1.5)
    a11y.set_value(editor.find("slider", "Ease in"), 2)
    editor.activate("win.undo")
    saved = save_to(editor, tmp_path / "out.anim")
    assert (saved.priority, saved.loop, saved.loop_in, saved.loop_out) == (4, 1, 2, 8)
    assert (saved.ease_in, saved.ease_out) == approx((0.3, 1.5))
    editor.find("label", "Saves to out.anim")


def test_a_writers_warning_comes_with_the_news_of_the_export(launch, tmp_path):
    path = write_bvh(tmp_path / "far.bvh", {"hip Zposition": [0, 100, 200, 300]})
    editor = open_page(launch, path)
    editor.find("label", "Worst error: 0.0° and 2.62 m")
    save_to(editor, tmp_path / "out.anim")
    news = "Exported “out.anim”\nTravels too far. The hips go 7.62 m"
    a11y.wait_for(
        lambda: any(text.startswith(news) for text in a11y.labels(editor.root)), "the warning"
    )
