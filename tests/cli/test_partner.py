"""Couples: two files that keep time, and the lines that place them."""

import json
import shutil

import numpy as np
import plain_anim
import pytest
from motions import judge, raised, stand, write
from pytest import approx

TIMING = ("duration", "loop", "loop_in", "loop_out", "ease_in", "ease_out")


def read_places(path):
    lines = [line for line in path.read_text().splitlines() if line.startswith("{")]
    numbers = [line.split("}")[1].strip("<>").replace("><", ",").split(",") for line in lines]
    return np.array(numbers, float)


@pytest.fixture
def export(cli, tmp_path):
    def run(source, partner, *options):
        cli(
            "convert",
            source,
            "-o",
            tmp_path / "hug.anim",
            "--force",
            "--partner",
            partner,
            *options,
        )
        anims = [plain_anim.read(tmp_path / f"{name}.anim") for name in ("hug", "hug_partner")]
        return *anims, read_places(tmp_path / "hug_AVpos.txt")

    return run


@pytest.mark.parametrize(
    "options",
    ["", "--looped=yes --loop-in=0.3 --ease-in=0.7", "--trim=10:50 --fps=24", "--find-loop --loop"],
)
def test_both_have_one_length_loop_and_ease(export, to_anim, walk, sit, tmp_path, options):
    own = ("--trim=120:", "--fps=17", "--looped=yes", "--loop-in=1", "--ease-out=2")
    partner = to_anim(sit, *own).write(tmp_path / "sit.anim")
    first, second, _ = export(walk, partner, *options.split())
    assert [getattr(first, key) for key in TIMING] == [getattr(second, key) for key in TIMING]
    assert first == to_anim(walk, *options.split())
    assert second.positions("mPelvis", [0])[0, 2] < -0.7


def test_a_partner_is_what_its_clip_would_be_alone(export, to_anim, walk):
    edits = json.dumps({"mirror": True, "joints": "upper-body"})
    first, second, _ = export(walk, walk, "--scale=0.3", "--partner-edits", edits)
    assert first == to_anim(walk, "--scale=0.3")
    assert second == to_anim(walk, "--scale=0.3", "--mirror", "--joints=upper-body")


@pytest.mark.parametrize("scale", [1, 0.3])
def test_resizing_both_scales_their_spacing(export, walk, scale):
    *_, (first, second) = export(
        walk, walk, "--scale", scale, "--partner-distance=400", "--partner-left=10cm"
    )
    assert first == approx([0, 0, -1.061 * (1 - scale), 0, 0, 0], abs=1e-3)
    assert second - first == approx([0.4 * scale, 0.1 * scale, 0, 0, 0, 180], abs=1e-3)


@pytest.mark.parametrize("scale", [1, 0.3])
def test_hips_start_a_hug_apart_though_the_clips_step_forward(export, walk, scale):
    options = ("--scale", scale, "--trim=5:")
    first, second, places = export(walk, walk, *options)
    steps = sum(anim.positions("mPelvis", [0])[0, 0] for anim in (first, second))
    assert steps > 0.1 * scale
    assert places[1, 0] - places[0, 0] - steps == approx(0.4 * scale, abs=0.006)
    assert export(walk, walk, *options, "--partner-distance=0")[2][1, 0] == 0


def test_one_of_another_size_stands_on_the_same_floor(export, to_anim, walk):
    _, partner, (first, second) = export(walk, walk, "--partner-scale=0.5")
    assert second[2] - first[2] == approx(-1.061 * 0.5, abs=1e-3)
    assert partner == to_anim(walk, "--scale=0.5")


def test_places_follow_the_furniture_s_own_axes(export, walk):
    *_, (first, second) = export(
        walk, walk, "--partner-distance=400", "--avpos={Hug}<1,0,0><0,0,90>"
    )
    assert second - first == approx([0, 0.4, 0, 0, 0, -180], abs=1e-3)


def test_each_is_judged_and_fixed(cli, walk, tmp_path):
    clip = raised(stand(2), 0.2)
    clip.channel("lThigh", "Xrotation")[1:] = 1
    high = write(clip, tmp_path / "high.bvh")
    [report] = cli.json("check", walk, "--partner", high, status=4)
    assert (report["verdict"], report["partner"]["verdict"]) == ("grounded", "floats")
    assert judge(cli, walk, "--partner", high, "--fix")["partner"]["verdict"] == "grounded"


def test_neither_is_written_if_one_cannot_be(cli, walk, cases, tmp_path):
    for partner in (cases / "baseline.bvh", tmp_path / "absent.bvh"):
        done = cli("convert", walk, "-o", tmp_path / "a.anim", "--partner", partner, status=None)
        assert done.returncode != 0
        assert not any(tmp_path.iterdir())


def test_the_partner_s_source_and_other_files_are_spared(cli, walk, tmp_path):
    source = shutil.copy(walk, tmp_path / "hug_partner.bvh")
    for options in (("--partner", source, "--force"), ("--partner", walk)):
        done = cli("convert", walk, "-o", tmp_path / "hug.bvh", *options, status=None)
        assert "hug_partner.bvh" in done.stderr and done.returncode != 0
        assert [*tmp_path.iterdir()] == [source]
        assert source.read_bytes() == walk.read_bytes()


def test_a_partner_takes_the_first_s_priority_until_it_has_its_own(export, walk):
    assert [anim.priority for anim in export(walk, walk, "--priority=4")[:2]] == [4, 4]
    own = export(walk, walk, "--priority=4", '--partner-edits={"priority": 1}')
    assert [anim.priority for anim in own[:2]] == [4, 1]


def test_couples_of_other_sizes_keep_their_files_apart(cli, export, walk, tmp_path):
    export(walk, walk)
    before = (tmp_path / "hug_partner.anim").read_bytes()
    options = ("--partner", walk, "--scale=0.3", "--partner-scale=1", "--priority=5", "--force")
    cli("convert", walk, "-o", tmp_path / "hug_petite-0.30.anim", *options)
    assert (tmp_path / "hug_partner.anim").read_bytes() == before
    assert judge(cli, tmp_path / "hug_partner-of-0.30.anim")["avatar"] == 1


def test_a_partner_never_takes_another_cut_s_file(cli, to_anim, walk, tmp_path):
    cuts = [{"name": "A", "edits": {"trim": "1:20"}}, {"name": "A_partner", "edits": {}}]
    project = {"format": "footing-project", "version": 1, "source": {"path": str(walk)}}
    path = tmp_path / "couple.footing"
    path.write_text(json.dumps({**project, "edits": {"partner": str(walk)}, "cuts": cuts}))
    done = cli("convert", path, "-o", f"{tmp_path}/out/", "--format=anim", "--force", status=3)
    assert "already the output" in done.stderr
    assert plain_anim.read(tmp_path / "out" / "A_partner.anim") == to_anim(walk)
